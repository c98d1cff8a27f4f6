//! Which functions may lead to a call of certain MPI functions.

use super::LowerError;
use super::emit::Narrow;
use super::module::Linked;
use std::collections::{HashMap, HashSet};
use wasm_encoder::reencode::Reencode;
use wasm_encoder::{Instruction, Instruction::*};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Callee {
    Function(u32),
    /// Whichever function of this type a pointer names.
    OfType(u32),
}

/// The MPI functions themselves, and all that call them, however indirectly.
#[derive(Default)]
pub struct Callers(HashSet<Callee>);

impl Callers {
    pub fn find(linked: &Linked, is_wanted: impl Fn(&str) -> bool) -> Result<Callers, LowerError> {
        let wanted = linked.function_names.iter().filter(|(_, name)| is_wanted(name.trim_start_matches('P')));
        let mut pending: Vec<Callee> = wanted.map(|(&index, _)| Callee::Function(index)).collect();
        if pending.is_empty() {
            return Ok(Callers::default());
        }
        let mut callers: HashMap<Callee, Vec<Callee>> = HashMap::new();
        for (index, body) in (linked.imported_functions()..).zip(&linked.bodies) {
            for operator in body.get_operators_reader()? {
                if let Some(callee) = callee(&Narrow.instruction(operator?)?) {
                    callers.entry(callee).or_default().push(Callee::Function(index));
                }
            }
        }
        for (_, function) in linked.function_pointers()? {
            let by_pointer = linked.function_types.get(function as usize).copied().map(Callee::OfType);
            callers.entry(Callee::Function(function)).or_default().extend(by_pointer);
        }
        let mut found = HashSet::new();
        while let Some(callee) = pending.pop() {
            found.insert(callee);
            pending.extend(callers.remove(&callee).unwrap_or_default());
        }
        Ok(Callers(found))
    }

    pub fn include(&self, function: u32) -> bool {
        self.0.contains(&Callee::Function(function))
    }

    pub fn are_called_by(&self, instruction: &Instruction) -> bool {
        callee(instruction).is_some_and(|callee| self.0.contains(&callee))
    }
}

fn callee(instruction: &Instruction) -> Option<Callee> {
    match *instruction {
        Call(function) | ReturnCall(function) => Some(Callee::Function(function)),
        CallIndirect { type_index, .. } | ReturnCallIndirect { type_index, .. } => Some(Callee::OfType(type_index)),
        _ => None,
    }
}
