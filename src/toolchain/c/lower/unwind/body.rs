//! Makes one function able to leave at a call that waits, and to come back to it.
//!
//! Such calls are numbered in order. A *stop* is one of them, or a block with one inside. Each run of instructions
//! gets an added block that ends just before each of its stops, so that a branch can lead there. The operands that
//! are pending at a stop pass through locals, and are saved with the others.

use super::{REWINDING, UNWINDING};
use crate::program::CodeMap;
use crate::program::layout::SAVED_FRAMES;
use crate::toolchain::c::lower::LowerError;
use crate::toolchain::c::lower::branches::retarget;
use crate::toolchain::c::lower::callers::{Callee, Callers};
use crate::toolchain::c::lower::emit::{Body, Narrow, UNALIGNED};
use std::collections::HashMap;
use wasm_encoder::BlockType::Empty;
use wasm_encoder::reencode::Reencode;
use wasm_encoder::{Encode, Function, InstructionSink, MemArg, ValType};
use wasmparser::{FrameKind, FuncToValidate, FuncType, FunctionBody, Operator, ValidatorResources};

pub struct Context<'a> {
    pub waiting: Callers,
    /// The globals with the guest's state, and with the end of the saved frames.
    pub state: u32,
    pub top: u32,
    pub code: &'a CodeMap,
}

struct Analysed<'a> {
    operator: Operator<'a>,
    site: u32,
    /// Of a call that may wait and of a block: the operands in its own block. `None` where it cannot be come back to.
    pending: Option<Vec<ValType>>,
    may_wait: bool,
    is_stop: bool,
    /// Of a step that opens a run: the operands that the run starts with, and the first call in each of its stops.
    parameters: Vec<ValType>,
    stops: Vec<u32>,
}

pub fn rewrite(
    function: FuncToValidate<ValidatorResources>,
    body: &FunctionBody,
    signature: &FuncType,
    context: &Context,
) -> Result<Body, LowerError> {
    let (locals, mut steps) = read(function, body, context)?;
    let stops = find_stops(&mut steps);
    let resume = locals.len() as u32;
    let (locals, (spilled, added, body)) = ([locals, vec![ValType::I32]].concat(), Default::default());
    let mut writer = Writer { context, locals, resume, spilled, added, body, calls: 0, saves: !stops.is_empty() };
    writer.open(&[], &stops);
    steps.into_iter().try_for_each(|step| writer.step(step))?;
    writer.finish(signature)
}

fn read<'a>(
    function: FuncToValidate<ValidatorResources>,
    body: &FunctionBody<'a>,
    context: &Context,
) -> Result<(Vec<ValType>, Vec<Analysed<'a>>), LowerError> {
    let mut validator = function.into_validator(Default::default());
    validator.read_locals(&mut body.get_binary_reader())?;
    let locals = (0..validator.len_locals()).filter_map(|local| validator.get_local_type(local)).collect();
    let operands = |validator: &wasmparser::FuncValidator<_>| {
        let mut frames = (0..).map_while(|depth| validator.get_control_frame(depth));
        // A handler cannot be entered without its exception.
        if frames
            .any(|frame| frame.unreachable || matches!(frame.kind, FrameKind::LegacyCatch | FrameKind::LegacyCatchAll))
        {
            return None;
        }
        let count = validator.operand_stack_height() as usize - validator.get_control_frame(0)?.height;
        (0..count).rev().map(|depth| Narrow.val_type(validator.get_operand_type(depth)??).ok()).collect()
    };
    let (mut steps, mut operators) = (Vec::new(), body.get_operators_reader()?);
    while !operators.eof() {
        let (operator, offset) = operators.read_with_offset()?;
        let may_wait = Callee::of(&operator).is_some_and(|callee| context.waiting.include_callee(callee));
        let pending = if may_wait || opens_block(&operator) { operands(&validator) } else { None };
        validator.op(offset, &operator)?;
        let opens_run = opens_block(&operator) || operator == Operator::Else;
        let parameters = if opens_run { operands(&validator).unwrap_or_default() } else { Vec::new() };
        let site = context.code.site_at(offset as u32);
        steps.push(Analysed { operator, site, pending, may_wait, is_stop: false, parameters, stops: Vec::new() });
    }
    Ok((Narrow.val_types(locals)?, steps))
}

fn opens_block(operator: &Operator) -> bool {
    matches!(operator, Operator::Block { .. } | Operator::Loop { .. } | Operator::If { .. } | Operator::Try { .. })
}

/// Marks the stops, and gives those of the function's own run.
fn find_stops(steps: &mut [Analysed]) -> Vec<u32> {
    // For each open block, the step that opens it and the one that opens its current run.
    let (mut open, mut outermost, mut calls): (Vec<(usize, usize)>, _, _) = (Vec::new(), Vec::new(), 0);
    for at in 0..steps.len() {
        match steps[at].operator {
            ref operator if opens_block(operator) => open.push((at, at)),
            Operator::Else => open.last_mut().into_iter().for_each(|(_, run)| *run = at),
            Operator::End | Operator::Delegate { .. } => drop(open.pop()),
            _ if steps[at].may_wait && steps[at].pending.is_some() => {
                calls += 1;
                let mut stop = at;
                for &(block, run) in open.iter().rev() {
                    if !std::mem::replace(&mut steps[stop].is_stop, true) {
                        steps[run].stops.push(calls);
                    }
                    stop = block;
                }
                outermost.extend((!std::mem::replace(&mut steps[stop].is_stop, true)).then_some(calls));
            }
            _ => {}
        }
    }
    outermost
}

struct Writer<'a> {
    context: &'a Context<'a>,
    locals: Vec<ValType>,
    /// The local with the number of the call to come back to, or 0.
    resume: u32,
    /// The locals for pending operands, by the depth of their block, their position and their type.
    spilled: HashMap<(usize, usize, ValType), u32>,
    /// For each open label, how many added blocks are open inside it.
    added: Vec<u32>,
    calls: u32,
    /// One more added block holds the whole function, and the saving follows it.
    saves: bool,
    body: Body,
}

impl Writer<'_> {
    fn code(&mut self) -> InstructionSink<'_> {
        InstructionSink::new(&mut self.body.bytes)
    }

    fn step(&mut self, step: Analysed) -> Result<(), LowerError> {
        use wasm_encoder::Instruction::*;
        if self.body.sites.last().map_or(0, |&(_, site)| site) != step.site {
            self.body.sites.push((self.body.bytes.len() as u32, step.site));
        }
        if let Some(pending) = step.pending.as_ref().filter(|_| step.is_stop) {
            self.across(pending, |writer| _ = writer.code().end());
            self.added.last_mut().into_iter().for_each(|added| *added -= 1);
        }
        let (resume, state, is_call_stop) = (self.resume, self.context.state, step.is_stop && step.may_wait);
        if is_call_stop {
            self.code().i32_const(0).local_set(resume);
        }
        if matches!(step.operator, Operator::End | Operator::Delegate { .. } | Operator::Else) {
            self.added.pop();
        }
        let opens_run = opens_block(&step.operator) || step.operator == Operator::Else;
        match Narrow.instruction(step.operator)? {
            End if self.added.is_empty() => Return,
            other => retarget(other, |depth| self.depth(depth)),
        }
        .encode(&mut self.body.bytes);
        if opens_run {
            self.open(&step.parameters, &step.stops);
        } else if is_call_stop {
            self.calls += 1;
            let (call, saving) = (self.calls as i32, self.depth(self.added.len() as u32 - 1));
            self.code().global_get(state).if_(Empty).i32_const(call).local_set(resume).br(saving).end();
        } else if step.may_wait {
            self.code().global_get(state).if_(Empty).unreachable().end();
        }
        Ok(())
    }

    /// Starts a run. If the function is coming back, it leads to the stop that holds the call.
    fn open(&mut self, parameters: &[ValType], stops: &[u32]) {
        self.added.push(stops.len() as u32);
        if stops.is_empty() {
            return;
        }
        self.across(parameters, |writer| {
            let (resume, mut code) = (writer.resume, writer.code());
            stops.iter().for_each(|_| _ = code.block(Empty));
            code.local_get(resume).if_(Empty);
            for (index, &first) in stops.iter().enumerate().skip(1).rev() {
                code.local_get(resume).i32_const(first as i32).i32_ge_u().br_if(index as u32 + 1);
            }
            code.br(1).end();
        });
    }

    /// Carries the operands over the start or end of a block.
    fn across(&mut self, operands: &[ValType], border: impl FnOnce(&mut Self)) {
        let locals: Vec<u32> = (operands.iter().enumerate())
            .map(|(position, &kind)| {
                *self.spilled.entry((self.added.len(), position, kind)).or_insert_with(|| {
                    self.locals.push(kind);
                    self.locals.len() as u32 - 1
                })
            })
            .collect();
        locals.iter().rev().for_each(|&local| _ = self.code().local_set(local));
        border(self);
        locals.iter().for_each(|&local| _ = self.code().local_get(local));
    }

    /// What a branch depth of the original becomes.
    fn depth(&self, depth: u32) -> u32 {
        let leaves_function = depth as usize + 1 >= self.added.len();
        depth + self.added.iter().rev().take(depth as usize + 1).sum::<u32>() + u32::from(leaves_function && self.saves)
    }

    fn finish(self, signature: &FuncType) -> Result<Body, LowerError> {
        let Context { state, top, .. } = *self.context;
        let size = |kind: &ValType| if *kind == ValType::V128 { 16 } else { 8 };
        let offsets = self.locals.iter().scan(0, |end, kind| Some(std::mem::replace(end, *end + size(kind))));
        let slots: Vec<_> = (0..).zip(&self.locals).zip(offsets.map(|offset| MemArg { offset, ..UNALIGNED })).collect();
        let frame = self.locals.iter().map(size).sum::<u64>() as i32;

        let mut function = Function::new_with_locals_types(self.locals.iter().skip(signature.params().len()).copied());
        if self.saves {
            let code = &mut function.instructions();
            code.global_get(state).i32_const(REWINDING).i32_eq().if_(Empty);
            code.global_get(top).i32_const(frame).i32_sub().global_set(top);
            for &((local, &kind), slot) in &slots {
                load(code.global_get(top), kind, slot).local_set(local);
            }
            code.end().block(Empty);
        }
        let start = function.byte_len() as u32;
        let code = &mut function.raw(self.body.bytes).instructions();
        if self.saves {
            code.end().global_get(top).i32_const(SAVED_FRAMES.end as i32 - frame).i32_gt_s();
            code.global_get(state).i32_const(UNWINDING).i32_ne().i32_or().if_(Empty).unreachable().end();
            for &((local, &kind), slot) in &slots {
                store(code.global_get(top).local_get(local), kind, slot);
            }
            code.global_get(top).i32_const(frame).i32_add().global_set(top);
            // Nobody uses the result.
            for kind in Narrow.val_types(signature.results().to_vec())? {
                load(code.i32_const(0), kind, UNALIGNED);
            }
        }
        code.end();
        let mut sites: Vec<_> = self.body.sites.into_iter().map(|(offset, site)| (start + offset, site)).collect();
        sites.push((function.byte_len() as u32, 0));
        Ok(Body { bytes: function.into_raw_body(), sites, rare: Vec::new() })
    }
}

fn load<'a, 'b>(code: &'a mut InstructionSink<'b>, kind: ValType, slot: MemArg) -> &'a mut InstructionSink<'b> {
    match kind {
        ValType::I32 => code.i32_load(slot),
        ValType::I64 => code.i64_load(slot),
        ValType::F32 => code.f32_load(slot),
        ValType::F64 => code.f64_load(slot),
        _ => code.v128_load(slot),
    }
}

fn store(code: &mut InstructionSink, kind: ValType, slot: MemArg) {
    match kind {
        ValType::I32 => code.i32_store(slot),
        ValType::I64 => code.i64_store(slot),
        ValType::F32 => code.f32_store(slot),
        ValType::F64 => code.f64_store(slot),
        _ => code.v128_store(slot),
    };
}
