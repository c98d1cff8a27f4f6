//! What the toolchain learnt about a program, for use while it runs.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Program {
    pub files: Vec<String>,
    /// The guest passes the index of its current site with every call. Site 0 is unknown.
    pub sites: Vec<Site>,
}

/// A place in the student's own source that calls a function or can trap.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Site {
    /// An index in [`Program::files`].
    pub file: u32,
    pub line: u32,
    pub last_line: u32,
    /// At an MPI call, each argument as the report names it: `total` for `&total`.
    pub argument_names: Vec<String>,
}
