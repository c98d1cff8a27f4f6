//! The small functions and globals that the lowering adds to a guest.
//!
//! They let one memory serve run after run: the guest sees only the pages that it asked for, and
//! knows how much of them it has used.

use super::LowerError;
use super::module::{Linked, constant};
use crate::guest::layout::{GLOBAL_BASE, GRANULE, MAXIMUM_PAGES, NULL_REGION, PAGE};
use crate::limits::STACK_PER_RANK;
use wasm_encoder::{BlockType, Function, InstructionSink, ValType};
use wasmparser::DataKind;

#[derive(Clone, Copy, PartialEq)]
pub enum Helper {
    /// Stands for `memory.grow`.
    Grow,
    /// Moves the stack mark below the stack pointer, or traps if the stack is used up.
    DeepenStack,
    /// Clears the shadow of the frames that an exception or `longjmp` has left.
    Unwound,
    /// Grows the memory for the globals, and fills them.
    Start,
    Reset,
}

impl Helper {
    pub const ALL: [Helper; 5] = [Helper::Grow, Helper::DeepenStack, Helper::Unwound, Helper::Start, Helper::Reset];

    /// The types of its parameters, and also of its results.
    pub fn signature(self) -> &'static [ValType] {
        if self == Helper::Grow { &[ValType::I64] } else { &[] }
    }
}

/// How far the stack mark moves at a time.
const STACK_STEP: i64 = 16 << 10;
/// A leaf function may use this much below the stack pointer without moving it.
const RED_ZONE: i64 = 128;

pub struct Helpers {
    first_function: u32,
    /// A global with the size of the memory, as the guest sees it.
    pub pages: u32,
    /// A global with an address that the stack pointer has never been below.
    pub stack_mark: u32,
}

impl Helpers {
    pub fn after(linked: &Linked) -> Self {
        let globals = linked.globals.len() as u32;
        Helpers { first_function: linked.function_types.len() as u32, pages: globals, stack_mark: globals + 1 }
    }

    pub fn index(&self, helper: Helper) -> u32 {
        self.first_function + helper as u32
    }

    /// The first values of `pages` and `stack_mark`.
    pub fn initial_globals(linked: &Linked) -> [i64; 2] {
        [0, linked.stack_top as i64]
    }

    pub fn body(&self, helper: Helper, linked: &Linked) -> Result<Vec<u8>, LowerError> {
        let mut function = Function::new([(1, ValType::I32)]);
        let code = &mut function.instructions();
        let stack_bottom = linked.stack_top.saturating_sub(STACK_PER_RANK).max(GLOBAL_BASE) as i64;
        match helper {
            Helper::Grow => self.grow(code),
            Helper::DeepenStack => self.deepen_stack(code, linked.stack_pointer, stack_bottom),
            Helper::Unwound => self.unwound(code, linked.stack_pointer),
            Helper::Start => self.start(code, linked)?,
            Helper::Reset => self.reset(code, stack_bottom),
        }
        code.end();
        Ok(function.into_raw_body())
    }

    fn grow(&self, code: &mut InstructionSink) {
        let (more, lacking) = (0, 1);
        let fail = |code: &mut InstructionSink| _ = code.if_(BlockType::Empty).i64_const(-1).return_().end();
        fail(code.local_get(more).i64_const(MAXIMUM_PAGES.into()).global_get(self.pages).i64_sub().i64_gt_u());
        code.global_get(self.pages).local_get(more).i64_add().i32_wrap_i64().memory_size(0).i32_sub();
        code.local_tee(lacking).i32_const(0).i32_gt_s().if_(BlockType::Empty);
        // Browsers are slow to grow a memory, so take a quarter more than is needed where that fits.
        code.memory_size(0).i32_const((GLOBAL_BASE / PAGE) as i32).i32_sub().i32_const(2).i32_shr_u();
        code.local_get(lacking).i32_add().memory_grow(0).i32_const(0).i32_lt_s().if_(BlockType::Empty);
        fail(code.local_get(lacking).memory_grow(0).i32_const(0).i32_lt_s());
        code.end().end();
        code.global_get(self.pages).global_get(self.pages).local_get(more).i64_add().global_set(self.pages);
    }

    fn deepen_stack(&self, code: &mut InstructionSink, pointer: u32, bottom: i64) {
        code.global_get(pointer).i64_const(bottom + RED_ZONE).i64_lt_s().if_(BlockType::Empty).unreachable().end();
        code.global_get(pointer).i64_const(STACK_STEP).i64_sub().i64_const(bottom + RED_ZONE);
        code.global_get(pointer).i64_const(bottom + RED_ZONE + STACK_STEP).i64_gt_s().select();
        code.global_set(self.stack_mark);
    }

    fn unwound(&self, code: &mut InstructionSink, pointer: u32) {
        let (from, shift) = (0, GRANULE.ilog2() as i32);
        code.global_get(self.stack_mark).i32_wrap_i64().i32_const(shift).i32_shr_u().local_tee(from).i32_const(0);
        code.global_get(pointer).i32_wrap_i64().i32_const(shift).i32_shr_u().local_get(from).i32_sub().memory_fill(0);
    }

    fn start(&self, code: &mut InstructionSink, linked: &Linked) -> Result<(), LowerError> {
        code.i64_const(linked.pages as i64).call(self.index(Helper::Grow));
        code.i64_const(0).i64_lt_s().if_(BlockType::Empty).unreachable().end();
        for (index, segment) in (0..).zip(&linked.data) {
            if let DataKind::Active { offset_expr, .. } = &segment.kind {
                code.i32_const(constant(offset_expr)? as i32).i32_const(0);
                code.i32_const(stored_bytes(segment).len() as i32).memory_init(0, index).data_drop(index);
            }
        }
        if let Some(start) = linked.start {
            code.call(start);
        }
        Ok(())
    }

    fn reset(&self, code: &mut InstructionSink, stack_bottom: i64) {
        code.i32_const(0).i32_const(0).i32_const((NULL_REGION / GRANULE) as i32).memory_fill(0);
        code.global_get(self.pages).i64_eqz().br_if(0);
        let from = 0;
        // The memory itself, then its shadow; each time the globals, then the used stack with the heap.
        for shift in [0, GRANULE.ilog2() as i32] {
            let (base, bottom) = (GLOBAL_BASE as i32 >> shift, stack_bottom as i32 >> shift);
            code.i32_const(base).i32_const(0).i32_const(bottom - base).memory_fill(0);
            code.global_get(self.stack_mark).i64_const(RED_ZONE).i64_sub().i32_wrap_i64();
            code.i32_const(shift).i32_shr_u().local_tee(from).i32_const(0);
            code.global_get(self.pages).i32_wrap_i64().i32_const(PAGE as i32 >> shift).i32_mul();
            code.local_get(from).i32_sub().memory_fill(0);
        }
    }
}

/// A run starts with zeroed memory, so the zeros that end an active segment need not be stored.
pub fn stored_bytes<'a>(segment: &wasmparser::Data<'a>) -> &'a [u8] {
    match segment.kind {
        DataKind::Passive => segment.data,
        DataKind::Active { .. } => &segment.data[..segment.data.iter().rposition(|&it| it != 0).map_or(0, |at| at + 1)],
    }
}
