//! What the toolchain learnt about a program, for use while it runs.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Program {
    pub files: Vec<String>,
    /// The guest passes the index of its current site with every call. Site 0 is unknown.
    pub sites: Vec<Site>,
    pub code: CodeMap,
}

/// What the frames of a trap's stack trace stand for.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct CodeMap {
    /// Each offset in the module at which the site changes, and the new site.
    pub sites: Vec<(u32, u32)>,
    /// The function that traps when the stack is used up.
    pub stack_overflow: u32,
    /// The function that traps when the global variables do not fit in memory.
    pub out_of_memory: u32,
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
