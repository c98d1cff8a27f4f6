//! Moves the plain variables of unoptimised code from its stack frame into locals.
//!
//! Check mode compiles without optimisation, so that every access and line stays as it was written. Such code keeps
//! each variable in memory, which is the one cost that is worth taking back here.

use super::function::{Function, Placed};
use std::collections::{BTreeMap, HashSet};
use wasm_encoder::{Instruction, Instruction::*, ValType};

/// Starts the part of a frame that AddressSanitizer guards.
const GUARDED_FRAME: i64 = 0x41b5_8ab3;
/// That part begins with a header of this size, and its variables are aligned to half of it.
const GUARD_HEADER: u64 = 32;

/// A load or store at a constant offset from the frame pointer.
struct Access {
    /// The index of the step, and of the one that gets the frame pointer for it.
    step: usize,
    pointer_step: usize,
    bytes: u64,
    kind: ValType,
}

/// What has become of a function's frame.
#[derive(Default)]
pub struct Promoted {
    pub slots: Vec<Slot>,
    /// Nothing is left of it, and the function no longer moves the stack pointer.
    pub is_frameless: bool,
}

/// Some bytes of the frame, and the local that stands for them.
pub struct Slot {
    pub offset: u64,
    pub bytes: u64,
    pub local: u32,
    pub kind: ValType,
}

/// `declared` has the frame pointer's local and the offsets of the scalar variables, where debug information gave them.
pub fn promote(function: &mut Function, stack_pointer: u32, declared: Option<(u32, Vec<u64>)>) -> Option<Promoted> {
    let steps = &function.steps;
    let pointer = declared.as_ref().map(|(pointer, _)| *pointer).or_else(|| frame_pointer(steps, stack_pointer))?;
    let writes =
        steps.iter().filter(|it| matches!(it.instruction, LocalSet(local) | LocalTee(local) if local == pointer));
    if !matches!(writes.collect::<Vec<_>>()[..], [Placed { instruction: LocalSet(_), .. }]) {
        return None;
    }
    let slots = accesses(steps, pointer)?;
    let accessing: HashSet<usize> = slots.values().flatten().map(|access| access.pointer_step).collect();
    let gets = (0..steps.len()).filter(|&at| matches!(steps[at].instruction, LocalGet(local) if local == pointer));
    let (moves, escapes): (Vec<_>, Vec<_>) = gets
        .filter(|at| !accessing.contains(at))
        .partition(|&at| stack_move(&steps[at + 1..], stack_pointer).is_some());
    let private = match declared {
        _ if escapes.is_empty() => slots.keys().copied().collect(),
        Some((_, variables)) => without_escaping(variables, steps, &escapes),
        None => return None,
    };

    let (mut end_of_last, mut promoted) = (0, Vec::new());
    let mut ordered = slots.iter().peekable();
    while let Some((&offset, accesses)) = ordered.next() {
        let end = offset + accesses.iter().map(|access| access.bytes).max()?;
        let is_alone = end_of_last <= offset && ordered.peek().is_none_or(|(next, _)| **next >= end);
        if is_alone && private.contains(&offset) && accesses.iter().all(|access| offset + access.bytes == end) {
            promoted.push((offset, accesses));
        }
        end_of_last = end_of_last.max(end);
    }

    let mut replacements: BTreeMap<usize, Vec<Instruction>> = BTreeMap::new();
    // Without a frame, a small function is cheap enough for the browser to inline.
    // One that catches exceptions must still restore the stack pointer.
    let catches = steps.iter().any(|step| matches!(step.instruction, Try(_)));
    let is_frameless = escapes.is_empty() && promoted.len() == slots.len() && !catches;
    if is_frameless {
        for at in moves {
            replacements.extend((at..=at + stack_move(&steps[at + 1..], stack_pointer)?).map(|at| (at, Vec::new())));
        }
    }
    let mut moved = Vec::new();
    for (offset, accesses) in promoted {
        let (local, kind) = (function.locals.len() as u32, accesses[0].kind);
        function.locals.push(kind);
        moved.push(Slot { offset, bytes: accesses[0].bytes, local, kind });
        for access in accesses {
            replacements.insert(access.pointer_step, Vec::new());
            replacements.insert(access.step, on_local(&steps[access.step].instruction, access.kind, local, kind));
        }
    }
    let mut rewritten = Vec::with_capacity(steps.len());
    for (at, step) in std::mem::take(&mut function.steps).into_iter().enumerate() {
        match replacements.remove(&at) {
            Some(instructions) => rewritten.extend(instructions.into_iter().map(|it| Placed::plain(it, step.site))),
            None => rewritten.push(step),
        }
    }
    function.steps = rewritten;
    Some(Promoted { slots: moved, is_frameless })
}

fn frame_pointer(steps: &[Placed], stack_pointer: u32) -> Option<u32> {
    match steps.first_chunk::<4>()?.each_ref().map(|step| &step.instruction) {
        [GlobalGet(global), I64Const(_), I64Sub, LocalSet(local)] if *global == stack_pointer => Some(*local),
        _ => None,
    }
}

/// If `steps` make the frame pointer before them the stack pointer, or the frame's end: how many do so.
fn stack_move(steps: &[Placed], stack_pointer: u32) -> Option<usize> {
    let instruction = |at: usize| steps.get(at).map(|step| &step.instruction);
    let sets = |at| matches!(instruction(at), Some(GlobalSet(global)) if *global == stack_pointer);
    match (instruction(0)?, instruction(1)) {
        (I64Const(_), Some(I64Add)) if sets(2) => Some(3),
        _ => sets(0).then_some(1),
    }
}

/// Leaves out each variable whose address the function may compute.
fn without_escaping(variables: Vec<u64>, steps: &[Placed], escapes: &[usize]) -> HashSet<u64> {
    let constant = |step: &Placed| if let I64Const(value) = step.instruction { Some(value as u64) } else { None };
    let mut taken: HashSet<u64> = escapes.iter().map(|&at| steps.get(at + 1).and_then(constant).unwrap_or(0)).collect();
    // The offset of a guarded variable may reach its addition through a local.
    if steps.iter().any(|step| constant(step) == Some(GUARDED_FRAME as u64)) {
        taken
            .extend(steps.iter().filter_map(constant).filter(|it| *it >= GUARD_HEADER && it % (GUARD_HEADER / 2) == 0));
    }
    variables.into_iter().filter(|offset| !taken.contains(offset)).collect()
}

/// The accesses by their offset; `None` if the frame pointer is used in a way that cannot be followed.
fn accesses(steps: &[Placed], pointer: u32) -> Option<BTreeMap<u64, Vec<Access>>> {
    let mut slots: BTreeMap<u64, Vec<Access>> = BTreeMap::new();
    // For each operand, the step that pushed it if it is the frame pointer.
    let mut operands: Vec<Option<usize>> = Vec::new();
    for (at, step) in steps.iter().enumerate() {
        let Some((takes, gives)) = step.arity else {
            operands.drain(..).all(|operand| operand.is_none()).then_some(())?;
            continue;
        };
        let kept = operands.len().checked_sub(takes as usize);
        if let (Some(pointer_step), true) = (kept.and_then(|kept| *operands.get(kept)?), step.has_address()) {
            let (offset, bytes, kind) = shape(&step.instruction)?;
            slots.entry(offset).or_default().push(Access { step: at, pointer_step, bytes, kind });
        }
        operands.truncate(kept.unwrap_or(0));
        let is_pointer = matches!(step.instruction, LocalGet(local) if local == pointer);
        operands.extend(std::iter::repeat_n(is_pointer.then_some(at), gives as usize));
    }
    Some(slots)
}

/// The offset and size of a scalar load or store, and the type of a local that can stand for that memory.
pub fn shape(instruction: &Instruction) -> Option<(u64, u64, ValType)> {
    Some(match instruction {
        I32Load8S(it) | I32Load8U(it) | I64Load8S(it) | I64Load8U(it) | I32Store8(it) | I64Store8(it) => {
            (it.offset, 1, ValType::I32)
        }
        I32Load16S(it) | I32Load16U(it) | I64Load16S(it) | I64Load16U(it) | I32Store16(it) | I64Store16(it) => {
            (it.offset, 2, ValType::I32)
        }
        I32Load(it) | I64Load32S(it) | I64Load32U(it) | I32Store(it) | I64Store32(it) => (it.offset, 4, ValType::I32),
        I64Load(it) | I64Store(it) => (it.offset, 8, ValType::I64),
        F32Load(it) | F32Store(it) => (it.offset, 4, ValType::F32),
        F64Load(it) | F64Store(it) => (it.offset, 8, ValType::F64),
        _ => return None,
    })
}

/// What does to a local of type `held` what `access` did to memory that it took for a `seen`.
fn on_local<'a>(access: &Instruction, seen: ValType, local: u32, held: ValType) -> Vec<Instruction<'a>> {
    let reinterpret = |from, to| match (from, to) {
        (ValType::I32, ValType::F32) => vec![F32ReinterpretI32],
        (ValType::F32, ValType::I32) => vec![I32ReinterpretF32],
        (ValType::I64, ValType::F64) => vec![F64ReinterpretI64],
        (ValType::F64, ValType::I64) => vec![I64ReinterpretF64],
        _ => Vec::new(),
    };
    let store = |narrow: Vec<_>| [narrow, reinterpret(seen, held), vec![LocalSet(local)]].concat();
    let load = |widen: Vec<_>| [vec![LocalGet(local)], reinterpret(held, seen), widen].concat();
    match access {
        I32Store(_) | I32Store8(_) | I32Store16(_) | I64Store(_) | F32Store(_) | F64Store(_) => store(vec![]),
        I64Store8(_) | I64Store16(_) | I64Store32(_) => store(vec![I32WrapI64]),
        I32Load8S(_) => load(vec![I32Extend8S]),
        I32Load16S(_) => load(vec![I32Extend16S]),
        I32Load8U(_) => load(vec![I32Const(0xff), I32And]),
        I32Load16U(_) => load(vec![I32Const(0xffff), I32And]),
        I64Load8S(_) => load(vec![I32Extend8S, I64ExtendI32S]),
        I64Load16S(_) => load(vec![I32Extend16S, I64ExtendI32S]),
        I64Load8U(_) => load(vec![I32Const(0xff), I32And, I64ExtendI32U]),
        I64Load16U(_) => load(vec![I32Const(0xffff), I32And, I64ExtendI32U]),
        I64Load32S(_) => load(vec![I64ExtendI32S]),
        I64Load32U(_) => load(vec![I64ExtendI32U]),
        _ => load(vec![]),
    }
}
