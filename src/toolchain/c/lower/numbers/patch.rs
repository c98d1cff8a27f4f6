//! Collects the code that is to be added to a function. Each step has its arity, so that `slots.rs` can still read it.

use super::callees::Hooks;
use crate::toolchain::c::lower::function::{Function, Placed};
use std::collections::HashMap;
use wasm_encoder::{Instruction, Instruction::*, ValType};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Side {
    Before,
    Instead,
    After,
}

pub struct Patch<'h> {
    pub hooks: &'h Hooks,
    added: Vec<(usize, Side, Instruction<'static>)>,
    first_local: u32,
    locals: Vec<ValType>,
    scratch: HashMap<(ValType, u8), u32>,
}

impl<'h> Patch<'h> {
    pub fn new(function: &Function, hooks: &'h Hooks) -> Self {
        let first_local = function.locals.len() as u32;
        Patch { hooks, added: Vec::new(), first_local, locals: Vec::new(), scratch: HashMap::new() }
    }

    pub fn add(&mut self, step: usize, side: Side, code: impl IntoIterator<Item = Instruction<'static>>) {
        self.added.extend(code.into_iter().map(|instruction| (step, side, instruction)));
    }

    pub fn add_local(&mut self, kind: ValType) -> u32 {
        self.locals.push(kind);
        self.first_local + self.locals.len() as u32 - 1
    }

    /// The same local for each `number`.
    pub fn scratch(&mut self, kind: ValType, number: u8) -> u32 {
        let local = self.scratch.get(&(kind, number)).copied().unwrap_or_else(|| self.add_local(kind));
        *self.scratch.entry((kind, number)).or_insert(local)
    }

    pub fn apply(mut self, function: &mut Function) {
        function.locals.append(&mut self.locals);
        let mut added = std::mem::take(&mut self.added);
        if added.is_empty() {
            return;
        }
        added.sort_by_key(|&(step, side, _)| (step, side));
        let mut steps = Vec::with_capacity(function.steps.len() + added.len());
        let mut added = added.into_iter().peekable();
        for (at, step) in std::mem::take(&mut function.steps).into_iter().enumerate() {
            let (site, mut original) = (step.site, Some(step));
            while let Some((_, side, instruction)) = added.next_if(|(step, ..)| *step == at) {
                steps.extend(original.take_if(|_| side != Side::Before).filter(|_| side == Side::After));
                steps.push(Placed { arity: Some(self.arity(&instruction)), ..Placed::seldom(instruction, site) });
            }
            steps.extend(original);
        }
        function.steps = steps;
    }

    fn arity(&self, instruction: &Instruction) -> (u32, u32) {
        let Hooks { store, declare, receive, allocate, overflow, seed, carrying, .. } = self.hooks;
        match instruction {
            Call(callee) if callee == seed => (0, 0),
            Call(callee) if callee == allocate => (2, 0),
            Call(callee) if callee == store || callee == receive || callee == overflow => (3, 0),
            Call(callee) if callee == declare => (4, 0),
            Call(callee) => (1, u32::from(carrying.contains(callee))),
            End => (0, 0),
            I32Const(_) | I64Const(_) | F32Const(_) | F64Const(_) | LocalGet(_) | GlobalGet(_) => (0, 1),
            LocalSet(_) | GlobalSet(_) | If(_) => (1, 0),
            LocalTee(_) | I32Eqz | I32WrapI64 | I64ExtendI32S | I64Extend32S | I64ReinterpretF64 => (1, 1),
            Select => (3, 1),
            _ => (2, 1),
        }
    }
}
