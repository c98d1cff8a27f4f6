//! Keeps branches on their targets while blocks are added around them.

use crate::toolchain::c::lower::branches::retarget;
use crate::toolchain::c::lower::function::Placed;
use wasm_encoder::Instruction::*;

/// For each open label of the original: how many added blocks lie outside it.
#[derive(Default)]
pub struct Labels(pub Vec<u32>);

impl Labels {
    /// What a branch depth of the original becomes.
    pub fn depth(&self, depth: u32) -> u32 {
        let added_outside = |depth: u32| self.0.iter().rev().nth(depth as usize).copied().unwrap_or(0);
        depth + added_outside(0) - added_outside(depth)
    }

    /// `is_wrapped` says that a block was just opened around the label that `step` opens.
    pub fn copy<'a>(&mut self, mut step: Placed<'a>, is_wrapped: bool, into: &mut Vec<Placed<'a>>) {
        let added = self.0.last().copied().unwrap_or(0);
        match step.instruction {
            Block(_) | Loop(_) | If(_) | Try(_) => self.0.push(added + u32::from(is_wrapped)),
            End | Delegate(_) => drop(self.0.pop()),
            _ => {}
        }
        step.instruction = retarget(step.instruction, |depth| self.depth(depth));
        let (closes_wrapper, site) = (self.0.last().copied().unwrap_or(0) < added, step.site);
        into.push(step);
        into.extend(closes_wrapper.then(|| Placed::plain(End, site)));
    }
}
