//! Turns sources into a runnable guest.

mod atomics;
mod bitcode;
#[cfg(target_arch = "wasm32")]
mod browser;
mod build;
mod commands;
mod debug;
mod diagnostics;
mod flags;
mod headers;
mod leniency;
mod link;
pub mod lower;
mod pasted;
mod preamble;
mod problem;
mod project;
pub mod python;
mod recent;
mod standard;
#[cfg(test)]
mod tests;
mod text;
mod tokens;
mod unit;
pub mod wasi;

#[cfg(target_arch = "wasm32")]
pub use browser::{Compiler, compile_ahead, prebuilt_name_for, serve};
pub use build::{Llvm, Outcome, Toolchain};
pub use pasted::mend_pasted_characters;
pub use project::{Language, Project, foreign_language, is_header};
pub use text::source_text;
pub use tokens::defines_main;
pub use wasi::normal_path;

use crate::check::Finding;
use crate::guest::Program;
use serde::{Deserialize, Serialize};
use std::hash::{DefaultHasher, Hash, Hasher};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Compiled {
    /// `None` if the sources did not compile.
    pub executable: Option<Executable>,
    pub findings: Vec<Finding>,
    /// The sources that have a `main`, or may have one since they did not compile, and that no other includes.
    pub programs: Vec<String>,
    /// The sources that are not linked: another includes them, or they are other programs.
    pub left_out: Vec<String>,
    /// Whether another program is among those.
    pub has_rivals: bool,
    /// The names in `#include` lines that led to no file of the [`Project`].
    pub missing: Vec<String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Executable {
    /// A module with one 32-bit memory, which it imports as `env.memory`.
    #[serde(with = "serde_bytes")]
    pub wasm: Vec<u8>,
    pub program: Program,
}

impl Compiled {
    pub fn failed(finding: Finding) -> Compiled {
        Compiled { findings: vec![finding], ..Compiled::default() }
    }
}

/// The same in every module of one build.
fn fingerprint(value: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
