//! Adds the checks for wrong numbers to unoptimised code: unset values, signed overflow and random draws.
//!
//! Memory has its marks in the shadow, which the sanitizer's checks meet anyway (`assets/guest/sanitizer/unset.h`).
//! What is left for this pass is to say what becomes of each value that is loaded, and to follow the variables that
//! the sanitizer does not guard. Each of those gets a *flag*: a local that holds the site of the value's birth while it
//! is unset, and 0 otherwise.

mod callees;
mod flags;
mod patch;
mod reading;
mod signed;

use super::function::Function;
use super::globals::Globals;
use super::module::Linked;
use crate::toolchain::c::debug::DebugInfo;
use callees::{Callees, Hooks};
use flags::Passing;
use patch::Patch;
use std::collections::{BTreeMap, BTreeSet};
use wasm_encoder::ValType;

pub struct Numbers {
    callees: Callees,
    hooks: Hooks,
    passing: Passing,
}

impl Numbers {
    /// `None` for a module without the sanitizer.
    pub fn new(linked: &Linked, own: &BTreeSet<u32>, globals: &mut Globals) -> Option<Numbers> {
        let hooks = Hooks::find(linked)?;
        let passing = Passing { argument: globals.add(ValType::I32), result: globals.add(ValType::I32) };
        Some(Numbers { callees: Callees::new(linked, own), hooks, passing })
    }

    /// Gives the flags of the variables, by their offset in the frame.
    pub fn add_to(
        &self,
        index: u32,
        function: &mut Function,
        linked: &Linked,
        debug: &mut DebugInfo,
    ) -> BTreeMap<u64, u32> {
        let code = linked.code_of(index);
        if !debug.is_compiled_here(code.clone()) {
            return BTreeMap::new();
        }
        let subject = reading::Subject {
            is_own: self.callees.is_own(index),
            has_result: linked.signature(index).is_ok_and(|it| !it.results().is_empty()),
            frame_pointer: debug.scalar_slots(code.start).map(|(pointer, _)| pointer),
            stack_pointer: linked.stack_pointer,
            births: debug.births(code.start),
        };
        let mut patch = Patch::new(function, &self.hooks);
        let story = reading::read(function, &subject, &self.callees, &mut patch);
        let flags = flags::add(&function.steps, &story, self.passing, &mut patch);
        patch.apply(function);
        flags
    }
}
