//! The globals that the lowering adds, among them those that carry values from one function to another.

use std::collections::HashMap;
use wasm_encoder::{Instruction, Instruction::*, ValType};

/// The depth of calls is one number of three fields: the nested calls, the stacks, and the bytes on the newest stack.
pub const CALLS_MASK: i64 = (1 << STACKS_SHIFT) - 1;
pub const STACKS_SHIFT: i64 = 24;
pub const BYTES_SHIFT: i64 = 40;

/// Each starts at zero.
pub struct Globals {
    first: u32,
    pub added: Vec<ValType>,
    /// Those that carry the first, second and further value of each type.
    carriers: HashMap<(ValType, usize), u32>,
}

/// Locals, each with the global that carries it.
pub type Carried = [(u32, u32)];

impl Globals {
    pub fn from(first: u32) -> Globals {
        Globals { first, added: Vec::new(), carriers: HashMap::new() }
    }

    pub fn add(&mut self, kind: ValType) -> u32 {
        self.added.push(kind);
        self.first + self.added.len() as u32 - 1
    }

    pub fn carriers(&mut self, kinds: impl IntoIterator<Item = ValType>) -> Vec<u32> {
        let mut counts: HashMap<ValType, usize> = HashMap::new();
        let carrier = |kind| {
            let key = (kind, *counts.entry(kind).and_modify(|count| *count += 1).or_default());
            let global = self.carriers.get(&key).copied().unwrap_or_else(|| self.add(kind));
            *self.carriers.entry(key).or_insert(global)
        };
        kinds.into_iter().map(carrier).collect()
    }
}

pub fn save<'a>(carried: &Carried) -> impl Iterator<Item = Instruction<'a>> {
    carried.iter().flat_map(|&(local, global)| [LocalGet(local), GlobalSet(global)])
}

pub fn restore<'a>(carried: &Carried) -> impl Iterator<Item = Instruction<'a>> {
    carried.iter().flat_map(|&(local, global)| [GlobalGet(global), LocalSet(local)])
}
