//! Turns sources into a runnable guest.

#[cfg(target_arch = "wasm32")]
mod browser;
mod build;
mod commands;
mod debug;
mod diagnostics;
mod flags;
mod link;
pub mod lower;
mod pasted;
mod preamble;
mod problem;
mod project;
pub mod python;
mod recent;
mod repair;
mod scan;
mod standard;
mod sums;
#[cfg(test)]
mod tests;
mod text;
mod tokens;
pub mod wasi;

#[cfg(target_arch = "wasm32")]
pub use browser::{Compiler, compile_ahead, prebuilt_name_for, serve};
pub use build::{Llvm, Outcome, Toolchain};
pub use pasted::mend_pasted_characters;
pub use project::{Language, Project, foreign_language, is_header};
pub use scan::defines_main;
pub use text::source_text;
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
        Compiled { executable: None, findings: vec![finding] }
    }
}

/// The same in every module of one build.
fn fingerprint(value: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
