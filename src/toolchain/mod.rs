//! Turns sources into a runnable guest, with a folder for each engine.

#[cfg(target_arch = "wasm32")]
mod browser;
pub mod c;
pub mod python;
mod recent;
mod text;

#[cfg(target_arch = "wasm32")]
pub use browser::{Compiler, compile_ahead, prebuilt_name_for, serve};
pub use c::pasted::mend_pasted_characters;
pub use c::project::Project;
pub use c::tokens::defines_main;
pub use c::wasi::normal_path;
pub use text::source_text;

use crate::finding::Finding;
use crate::program::Program;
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
