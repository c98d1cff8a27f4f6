//! Builds C and C++ with clang and lld. `docs/guests.md` describes the way.

mod bitcode;
pub mod build;
mod commands;
mod debug;
mod diagnostics;
mod flags;
mod headers;
mod leniency;
mod link;
pub mod llvm;
pub mod lower;
pub mod pasted;
mod preamble;
pub mod problem;
pub mod project;
mod stack_usage;
mod standard;
#[cfg(test)]
mod tests;
pub mod tokens;
mod unit;
pub mod wasi;
