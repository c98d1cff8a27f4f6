//! Finds the loops that can move to a function of their own, and the locals that must go with them.

use crate::toolchain::c::lower::function::Placed;
use std::collections::BTreeSet;
use std::ops::Range;
use wasm_encoder::BlockType::Empty;
use wasm_encoder::Instruction::*;

/// Bounds how often one instruction is copied.
const DEEPEST_NEST: usize = 5;

pub struct LoopInfo {
    /// From its `loop` to past its `end`.
    pub steps: Range<usize>,
    /// The labels that it branches to, counting from the first one around it.
    pub exits: BTreeSet<u32>,
    /// Those that it delegates exceptions to.
    pub handlers: BTreeSet<u32>,
    pub is_nest: bool,
    /// An exception from it may be caught in the same function.
    pub is_in_try: bool,
}

/// The loops that are left only by plain branches and by exceptions.
pub fn movable_loops(steps: &[Placed]) -> Vec<LoopInfo> {
    // For each open label: whether a branch to it carries no value, and whether it is a `try`.
    let mut labels: Vec<(bool, bool)> = Vec::new();
    // For each open loop: the index of its label, and its description while it is movable.
    let mut open: Vec<(usize, Option<LoopInfo>)> = Vec::new();
    let mut found = Vec::new();
    for (at, step) in steps.iter().enumerate() {
        match &step.instruction {
            Block(kind) | If(kind) => labels.push((matches!(kind, Empty), false)),
            Try(kind) => labels.push((matches!(kind, Empty), true)),
            Loop(kind) => {
                open.iter_mut().flat_map(|(_, info)| info).for_each(|outer| outer.is_nest = true);
                let is_in_try = labels.iter().any(|&(_, is_try)| is_try);
                let info = LoopInfo {
                    steps: at..at,
                    exits: BTreeSet::new(),
                    handlers: BTreeSet::new(),
                    is_nest: false,
                    is_in_try,
                };
                open.push((labels.len(), (matches!(kind, Empty) && open.len() < DEEPEST_NEST).then_some(info)));
                labels.push((true, false));
            }
            End | Delegate(_) => {
                labels.pop();
                let closed = open.pop_if(|(label, _)| *label == labels.len()).and_then(|(_, info)| info);
                found.extend(closed.map(|info| LoopInfo { steps: info.steps.start..at + 1, ..info }));
            }
            _ => {}
        }
        let depths = match &step.instruction {
            Br(depth) | BrIf(depth) | Rethrow(depth) | Delegate(depth) => vec![*depth],
            BrTable(depths, other) => [depths, &[*other][..]].concat(),
            Return | ReturnCall(_) | ReturnCallIndirect { .. } => vec![labels.len() as u32],
            _ => continue,
        };
        for depth in depths {
            if depth as usize > labels.len() {
                // The module is damaged, and the browser will say so.
                return Vec::new();
            }
            for (label, slot) in &mut open {
                let outward = depth.checked_sub((labels.len() - *label) as u32);
                let (Some(outward), Some(info)) = (outward, slot.as_mut()) else { continue };
                let is_plain = labels.iter().rev().nth(depth as usize).is_some_and(|&(is_plain, _)| is_plain);
                match step.instruction {
                    Delegate(_) => info.is_in_try |= info.handlers.insert(outward),
                    Br(_) | BrIf(_) | BrTable(..) if is_plain => drop(info.exits.insert(outward)),
                    _ => *slot = None,
                }
            }
        }
    }
    found
}

/// The locals whose value may last from one stretch of straight code to another.
pub fn lasting_locals(steps: &[Placed]) -> BTreeSet<u32> {
    let (mut lasting, mut written) = (BTreeSet::new(), BTreeSet::new());
    for step in steps {
        match step.instruction {
            LocalSet(local) | LocalTee(local) => drop(written.insert(local)),
            LocalGet(local) if !written.contains(&local) => drop(lasting.insert(local)),
            // It closes an added check, which leaves the locals as they were.
            End if step.arity.is_some() => {}
            Loop(_) | End | Else | Catch(_) | CatchAll | Delegate(_) => written.clear(),
            _ => {}
        }
    }
    lasting
}

pub fn local_of(step: &Placed) -> Option<u32> {
    if let LocalGet(local) | LocalSet(local) | LocalTee(local) = step.instruction { Some(local) } else { None }
}
