//! Gives each thread its own values of the globals that describe a stack, and its own thread-local variables.
//!
//! A thread that hands its turn over keeps them in locals meanwhile. `assets/guest/libc/threads/turns.c` has the
//! functions that are named here, and the linker leaves it out of a program that starts no threads.

use super::function::{Function, Placed};
use super::globals::{Globals, restore, save};
use super::helpers::{Helper, Helpers, stored_bytes};
use super::module::{Linked, constant};
use crate::program::ThreadLayout;
use wasm_encoder::{BlockType::Empty, Instruction, Instruction::*, ValType};
use wasmparser::DataKind;

const HAND_OVER: &str = "hand_over";
/// Takes the bottom and the top of a stack. The thread's own variables lie above that.
const ADOPT: &str = "mpilab_adopt_stack";
const OVERFLOW: &str = "mpilab_overflow_thread";

#[derive(Clone, Copy)]
pub struct Threads {
    hand_over: u32,
    adopt: u32,
    /// The function that traps when a thread's stack is used up.
    pub overflow: u32,
    /// The global that counts towards the next tick.
    turns: u32,
    /// A global with the main thread's stack mark, while another has the turn.
    main_mark: u32,
}

impl Threads {
    pub fn find(linked: &Linked, turns: u32, globals: &mut Globals) -> Option<Threads> {
        let functions = linked.imports.iter().filter(|import| matches!(import.ty, wasmparser::TypeRef::Func(_)));
        let (hand_over, _) = (0..).zip(functions).find(|(_, import)| import.name == HAND_OVER)?;
        let (adopt, overflow) = (linked.function_named(ADOPT).ok()?, linked.function_named(OVERFLOW).ok()?);
        Some(Threads { hand_over, adopt, overflow, turns, main_mark: globals.add(ValType::I64) })
    }

    pub fn add_to(&self, index: u32, function: &mut Function, linked: &Linked, helpers: &Helpers) {
        let plain = |code: Vec<Instruction<'static>>| code.into_iter().map(|it| Placed::plain(it, 0));
        if index == self.adopt {
            let (bottom, top) = (LocalGet(0), LocalGet(1));
            // The mark never moves, so it is where the stack overflows.
            let mut code = self.keep_main_mark(linked, helpers);
            code.extend([bottom, GlobalSet(helpers.stack_mark), top.clone(), GlobalSet(linked.stack_pointer)]);
            code.extend(linked.locals_base.into_iter().flat_map(|global| [top.clone(), GlobalSet(global)]));
            code.extend([I64Const(0), GlobalSet(helpers.depth), End]);
            function.steps = plain(code).collect();
        }
        if let Some(at) =
            function.steps.iter().position(|it| matches!(it.instruction, Call(it) if it == self.hand_over))
        {
            // The mark comes before the pointer, which is checked against it.
            let own = [helpers.stack_mark, linked.stack_pointer, helpers.depth].into_iter().chain(linked.locals_base);
            let mut kept: Vec<(u32, u32)> = own.map(|global| (function.add_local(ValType::I64), global)).collect();
            kept.push((function.add_local(ValType::I32), self.turns));
            let mut code = self.keep_main_mark(linked, helpers);
            code.extend(restore(&kept).chain([Call(self.hand_over)]).chain(save(&kept)));
            function.steps.splice(at..=at, plain(code));
        }
    }

    /// The stacks of the other threads lie in the heap, above the main one.
    fn keep_main_mark(&self, linked: &Linked, helpers: &Helpers) -> Vec<Instruction<'static>> {
        let mark = GlobalGet(helpers.stack_mark);
        vec![mark.clone(), I64Const(linked.stack_top as i64), I64LeU, If(Empty), mark, GlobalSet(self.main_mark), End]
    }

    /// What must open a helper that knows only the main thread's stack.
    pub fn opening(&self, helper: Helper, linked: &Linked, helpers: &Helpers) -> Vec<Instruction<'static>> {
        let on_other_stack = match helper {
            Helper::DeepenStack => vec![Call(self.overflow)],
            Helper::Reset => vec![GlobalGet(self.main_mark), GlobalSet(helpers.stack_mark)],
            _ => return Vec::new(),
        };
        let test = vec![GlobalGet(helpers.stack_mark), I64Const(linked.stack_top as i64), I64GtU, If(Empty)];
        [test, on_other_stack, vec![End]].concat()
    }
}

/// How deep its stacks get is left to the caller.
pub fn layout(linked: &Linked) -> Option<ThreadLayout> {
    linked.function_named(ADOPT).ok()?;
    let base = linked.locals_base.and_then(|global| constant(&linked.globals.get(global as usize)?.init_expr).ok());
    let locals = linked.data.iter().find(|segment| match &segment.kind {
        DataKind::Active { offset_expr, .. } => base.is_some() && constant(offset_expr).ok() == base,
        DataKind::Passive => false,
    });
    let (locals, locals_size) = locals.map_or((Vec::new(), 0), |it| (stored_bytes(it).to_vec(), it.data.len() as u64));
    Some(ThreadLayout { locals, locals_size, deepest_stack: None })
}
