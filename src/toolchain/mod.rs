//! Turns sources into a runnable guest.

mod debug;
pub mod lower;

use crate::check::Finding;
use crate::guest::Program;
use serde::{Deserialize, Serialize};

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
