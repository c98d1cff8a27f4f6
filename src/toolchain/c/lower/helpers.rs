//! The small functions and globals that the lowering adds to a guest.
//!
//! They let one memory serve run after run: the guest sees only the pages that it asked for, and
//! knows how much of them it has used.

use super::LowerError;
use super::globals::CALLS_MASK;
use super::module::{Linked, constant};
use crate::limits::STACK_PER_RANK;
use crate::program::layout::{GLOBAL_BASE, GRANULE, MAXIMUM_PAGES, NULL_REGION, PAGE, STACK_ROOM};
use wasm_encoder::{BlockType, Function, Instruction, InstructionSink, ValType};
use wasmparser::DataKind;

#[derive(Clone, Copy, PartialEq)]
pub enum Helper {
    /// Stands for `memory.grow`.
    Grow,
    /// Moves the stack mark below the stack pointer, or traps if the stack is used up.
    DeepenStack,
    Overflow,
    /// Makes, on a fresh stack, the recursive call that found the last one full.
    ResumeCall,
    /// Clears the shadow of the frames that an exception or `longjmp` has left.
    Unwound,
    /// Grows the memory for the globals, and fills them.
    Start,
    Reset,
}

impl Helper {
    pub const ALL: [Helper; 7] = [
        Helper::Grow,
        Helper::DeepenStack,
        Helper::Overflow,
        Helper::ResumeCall,
        Helper::Unwound,
        Helper::Start,
        Helper::Reset,
    ];

    /// The types of its parameters, and also of its results.
    pub fn signature(self) -> &'static [ValType] {
        if self == Helper::Grow { &[ValType::I64] } else { &[] }
    }
}

/// How far the stack mark moves at a time.
const STACK_STEP: i64 = 16 << 10;
/// A leaf function may use this much below the stack pointer without moving it.
const RED_ZONE: i64 = 128;
/// What a recursive call may take beyond a cluster's stack, because the sanitizer makes its frame larger.
const ALLOWANCE_PER_CALL: i64 = 128;

pub struct Helpers {
    first_function: u32,
    /// A global with the size of the memory, as the guest sees it.
    pub pages: u32,
    /// A global with an address that the stack pointer has never been below.
    pub stack_mark: u32,
    /// A global that says how deep the current call is; see `depth.rs`.
    pub depth: u32,
}

impl Helpers {
    pub fn after(linked: &Linked) -> Self {
        let (first_function, pages) = (linked.function_types.len() as u32, linked.globals.len() as u32);
        Helpers { first_function, pages, stack_mark: pages + 1, depth: pages + 2 }
    }

    pub fn index(&self, helper: Helper) -> u32 {
        self.first_function + helper as u32
    }

    /// The first values of `pages`, `stack_mark` and `depth`.
    pub fn initial_globals(linked: &Linked) -> [i64; 3] {
        [0, linked.stack_top as i64, 0]
    }

    pub fn body(&self, helper: Helper, linked: &Linked, opening: &[Instruction]) -> Result<Vec<u8>, LowerError> {
        let mut function = Function::new([(1, ValType::I32)]);
        opening.iter().for_each(|it| _ = function.instruction(it));
        let code = &mut function.instructions();
        let stack_bottom = linked.stack_top.saturating_sub(STACK_ROOM).max(GLOBAL_BASE) as i64;
        match helper {
            Helper::Grow => self.grow(code),
            Helper::DeepenStack => self.deepen_stack(code, linked.stack_pointer, stack_bottom),
            Helper::Overflow => _ = code.unreachable(),
            Helper::ResumeCall => {}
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
        let ample = |code: &mut InstructionSink| {
            code.memory_size(0).i32_const((GLOBAL_BASE / PAGE) as i32).i32_sub().i32_const(2).i32_shr_u();
            code.local_get(lacking).i32_add();
        };
        ample(code);
        ample(code.local_get(lacking));
        code.memory_size(0).i32_add().i32_const(MAXIMUM_PAGES as i32).i32_le_u().select();
        code.memory_grow(0).i32_const(0).i32_lt_s().if_(BlockType::Empty);
        fail(code.local_get(lacking).memory_grow(0).i32_const(0).i32_lt_s());
        code.end().end();
        code.global_get(self.pages).global_get(self.pages).local_get(more).i64_add().global_set(self.pages);
    }

    fn deepen_stack(&self, code: &mut InstructionSink, pointer: u32, bottom: i64) {
        let (floor, most) = (0, (STACK_ROOM - STACK_PER_RANK) as i64);
        let allowance = |code: &mut InstructionSink| {
            code.global_get(self.depth).i64_const(CALLS_MASK).i64_and().i64_const(ALLOWANCE_PER_CALL).i64_mul();
        };
        code.i64_const(bottom + RED_ZONE + most);
        allowance(code);
        allowance(code.i64_const(most));
        code.i64_const(most).i64_lt_s().select().i64_sub().i32_wrap_i64().local_set(floor);
        code.global_get(pointer).local_get(floor).i64_extend_i32_u().i64_lt_s();
        code.if_(BlockType::Empty).call(self.index(Helper::Overflow)).end();
        code.global_get(pointer).i64_const(STACK_STEP).i64_sub().local_get(floor).i64_extend_i32_u();
        code.global_get(pointer)
            .i64_const(STACK_STEP)
            .i64_sub()
            .local_get(floor)
            .i64_extend_i32_u()
            .i64_gt_s()
            .select();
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
