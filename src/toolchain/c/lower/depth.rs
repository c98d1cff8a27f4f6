//! Lets recursion go as deep as on a cluster, and equally deep in every run.
//!
//! A browser's stack holds only some thousands of calls. So the functions on the way to a recursion count what they
//! use of it, and a recursive one that finds it full has the runtime call it again on a fresh stack.

use super::callers::{CallGraph, Callers};
use super::emit::Narrow;
use super::function::{Function, Placed};
use super::globals::{BYTES_SHIFT, CALLS_MASK, Globals, STACKS_SHIFT, save};
use super::helpers::{Helper, Helpers};
use super::module::Linked;
use super::{LowerError, callbacks};
use crate::limits::NESTED_CALLS;
use std::collections::BTreeSet;
use wasm_encoder::reencode::Reencode;
use wasm_encoder::{BlockType::Empty, Instruction, Instruction::*, ValType};

/// In `gate.c`.
pub const ON_FRESH_STACK: &str = "mpilab_on_fresh_stack";

/// A quarter of Chromium's stack, which leaves room for the frames that are not counted.
const BYTES_PER_STACK: i64 = 256 << 10;
const MOST_STACKS: i64 = 4096;

pub struct Depth {
    recursive: BTreeSet<u32>,
    /// Each of these adds its frame to the depth, and hands that on before it calls another.
    callers: Callers,
    on_fresh_stack: u32,
    /// The global that says which function to call on the fresh stack, and the code that does.
    callee: u32,
    resumption: Vec<Instruction<'static>>,
}

impl Depth {
    pub fn new(
        linked: &Linked,
        graph: &CallGraph,
        own: &BTreeSet<u32>,
        globals: &mut Globals,
    ) -> Result<Depth, LowerError> {
        // By their types alone, MPI's callbacks could be nearly any function.
        let call_back = linked.function_named(callbacks::GATE).ok();
        let recursive: BTreeSet<u32> = own.iter().copied().filter(|&it| graph.is_recursive(it, call_back)).collect();
        Ok(Depth {
            callers: graph.callers_of(recursive.iter().copied()),
            recursive,
            on_fresh_stack: linked.function_named(ON_FRESH_STACK)?,
            callee: globals.add(ValType::I32),
            resumption: Vec::new(),
        })
    }

    pub fn is_recursive(&self, function: u32) -> bool {
        self.recursive.contains(&function)
    }

    pub fn add_to(
        &mut self,
        index: u32,
        function: &mut Function,
        linked: &Linked,
        helpers: &Helpers,
        globals: &mut Globals,
    ) -> Result<(), LowerError> {
        if !self.callers.include(index) {
            return Ok(());
        }
        let (depth, site) = (function.add_local(ValType::I64), function.first_site());
        let frame = I64Const(frame_bytes(function) << BYTES_SHIFT | 1);
        let mut head = vec![GlobalGet(helpers.depth), frame, I64Add, LocalSet(depth)];
        if self.is_recursive(index) {
            let results = globals.carriers(Narrow.val_types(linked.signature(index)?.results().to_vec())?);
            let parameters = globals.carriers(function.locals[..function.parameters].iter().copied());
            head.extend([LocalGet(depth), I64Const(BYTES_PER_STACK << BYTES_SHIFT), I64GtU, If(Empty)]);
            head.extend(save(&(0..).zip(parameters.clone()).collect::<Vec<_>>()));
            head.extend([I32Const(index as i32), GlobalSet(self.callee), Call(self.on_fresh_stack)]);
            head.extend(results.iter().map(|&global| GlobalGet(global)).chain([Return, End]));

            self.resumption.extend([GlobalGet(self.callee), I32Const(index as i32), I32Eq, If(Empty)]);
            self.resumption.extend(parameters.into_iter().map(GlobalGet).chain([Call(index)]));
            self.resumption.extend(results.into_iter().rev().map(GlobalSet).chain([Return, End]));
        }
        let mut steps: Vec<Placed> = head.into_iter().map(|it| Placed::seldom(it, site)).collect();
        for step in std::mem::take(&mut function.steps) {
            if self.callers.are_called_by(&step.instruction) {
                steps.extend([LocalGet(depth), GlobalSet(helpers.depth)].map(|it| Placed::plain(it, step.site)));
            }
            steps.push(step);
        }
        function.steps = steps;
        Ok(())
    }

    /// What runs on a fresh stack. `None` if no function is recursive.
    pub fn resumption(self, helpers: &Helpers) -> Option<Vec<Instruction<'static>>> {
        let (get, older) = (GlobalGet(helpers.depth), (1 << BYTES_SHIFT) - 1);
        let mut code = vec![get.clone(), I64Const(older), I64And, I64Const(1 << STACKS_SHIFT), I64Add];
        code.extend([GlobalSet(helpers.depth), get.clone(), I64Const(MOST_STACKS << STACKS_SHIFT), I64GtU]);
        code.extend([get, I64Const(CALLS_MASK), I64And, I64Const(NESTED_CALLS.into()), I64GtU, I32Or]);
        code.extend([If(Empty), Call(helpers.index(Helper::Overflow)), End]);
        (!self.recursive.is_empty()).then(|| [code, self.resumption].concat())
    }
}

/// What unoptimised code needs of the browser's stack. A loop may go on in a function of its own.
fn frame_bytes(function: &Function) -> i64 {
    let locals: i64 = function.locals.iter().map(|&kind| if kind == ValType::V128 { 16 } else { 8 }).sum();
    let frames = if function.steps.iter().any(|step| matches!(step.instruction, Loop(_))) { 2 } else { 1 };
    (frames * (locals + 128)).min(BYTES_PER_STACK / 2)
}
