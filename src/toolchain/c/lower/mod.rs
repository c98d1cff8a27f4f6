//! Turns the linker's wasm64 module into a guest: 32-bit memory and table, sites, and no debug sections.
//!
//! Pointers stay 64 bits wide in the program, and are cut to 32 where they are used.

mod atomics;
mod branches;
mod callbacks;
mod callers;
mod code;
mod depth;
mod emit;
mod flags;
mod frames;
mod function;
mod globals;
mod helpers;
mod loops;
mod module;
mod numbers;
mod paging;
mod polls;
mod races;
mod sections;
mod slots;
mod threads;
mod ticks;
mod unwind;

pub use flags::{compiler_flags, linker_flags};
pub use paging::make_paged;
pub use unwind::make_unwindable;

use super::debug::DebugInfo;
use crate::request::{Breakpoint, Mode};
use crate::toolchain::Executable;
use module::Linked;
use std::collections::BTreeMap;

/// `sources` has the student's files by their path from the compiler's working directory.
pub fn lower(
    linked_wasm64: &[u8],
    sources: &BTreeMap<String, String>,
    mode: Mode,
    breakpoints: &[Breakpoint],
) -> Result<Executable, LowerError> {
    let linked = Linked::parse(linked_wasm64)?;
    let mut debug = DebugInfo::read(&linked.custom_sections, sources, mode)?;
    debug.breakpoints = breakpoints;
    let (wasm, code) = sections::write(&linked, &mut debug)?;
    let mut program = debug.into_program(code, linked.stack_top);
    (program.threads, program.has_atomics) = (threads::layout(&linked), linked.has_atomics.get());
    program.has_atomics |= races::calls_atomics(&linked);
    Ok(Executable { wasm, program })
}

#[derive(Debug, thiserror::Error)]
pub enum LowerError {
    #[error("the linked module is damaged: {0}")]
    Parse(#[from] wasmparser::Error),
    #[error("the linked module cannot be rewritten: {0}")]
    Encode(#[from] wasm_encoder::reencode::Error),
    #[error("the debug information is damaged: {0}")]
    Debug(#[from] gimli::Error),
    #[error("the linked module lacks {0}")]
    Missing(&'static str),
    #[error("the program uses {0}, which the lab does not support")]
    Unsupported(&'static str),
}

#[cfg(test)]
mod tests;
