//! Who calls whom: which functions may lead to certain others, and which to themselves.

use super::LowerError;
use super::module::Linked;
use std::collections::{HashMap, HashSet};
use wasm_encoder::{Instruction, Instruction::*};
use wasmparser::Operator;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Callee {
    Function(u32),
    /// Whichever function of this type a pointer names.
    OfType(u32),
}

/// For each callee, its direct callers.
#[derive(Default)]
pub struct CallGraph(HashMap<Callee, Vec<Callee>>);

/// Some functions, and all that call them, however indirectly.
#[derive(Default)]
pub struct Callers(HashSet<Callee>);

impl CallGraph {
    pub fn read(linked: &Linked) -> Result<CallGraph, LowerError> {
        let mut graph = CallGraph::default();
        for (index, body) in (linked.imported_functions()..).zip(&linked.bodies) {
            for operator in body.get_operators_reader()? {
                if let Some(callee) = Callee::of(&operator?) {
                    graph.add(Callee::Function(index), callee);
                }
            }
        }
        for (_, function) in linked.function_pointers()? {
            if let Some(&signature) = linked.function_types.get(function as usize) {
                graph.add(Callee::OfType(signature), Callee::Function(function));
            }
        }
        Ok(graph)
    }

    pub fn add(&mut self, caller: Callee, callee: Callee) {
        self.0.entry(callee).or_default().push(caller);
    }

    pub fn callers_of(&self, functions: impl IntoIterator<Item = u32>) -> Callers {
        self.climb(functions.into_iter().map(Callee::Function).collect(), None)
    }

    /// Whether `function` may call itself, other than by way of `excluded`.
    pub fn is_recursive(&self, function: u32, excluded: Option<u32>) -> bool {
        let direct = self.0.get(&Callee::Function(function)).cloned().unwrap_or_default();
        self.climb(direct, excluded.map(Callee::Function)).include(function)
    }

    fn climb(&self, mut pending: Vec<Callee>, excluded: Option<Callee>) -> Callers {
        let mut found = HashSet::new();
        while let Some(callee) = pending.pop() {
            if Some(callee) != excluded && found.insert(callee) {
                pending.extend(self.0.get(&callee).into_iter().flatten());
            }
        }
        Callers(found)
    }
}

impl Callee {
    pub fn of(operator: &Operator) -> Option<Callee> {
        match *operator {
            Operator::Call { function_index } => Some(Callee::Function(function_index)),
            Operator::CallIndirect { type_index, .. } => Some(Callee::OfType(type_index)),
            _ => None,
        }
    }
}

impl Callers {
    pub fn include(&self, function: u32) -> bool {
        self.include_callee(Callee::Function(function))
    }

    pub fn include_callee(&self, callee: Callee) -> bool {
        self.0.contains(&callee)
    }

    pub fn are_called_by(&self, instruction: &Instruction) -> bool {
        match *instruction {
            Call(function) => self.include(function),
            CallIndirect { type_index, .. } => self.include_callee(Callee::OfType(type_index)),
            _ => false,
        }
    }
}
