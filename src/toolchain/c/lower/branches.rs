//! Keeps branches on their targets where a pass adds blocks around them.

use wasm_encoder::{Instruction, Instruction::*};

/// `moved` gives the new depth of the label at an old one.
pub fn retarget(instruction: Instruction<'_>, moved: impl Fn(u32) -> u32) -> Instruction<'_> {
    match instruction {
        Br(depth) => Br(moved(depth)),
        BrIf(depth) => BrIf(moved(depth)),
        Rethrow(depth) => Rethrow(moved(depth)),
        Delegate(depth) => Delegate(moved(depth)),
        BrTable(depths, other) => BrTable(depths.iter().copied().map(&moved).collect(), moved(other)),
        other => other,
    }
}
