//! The student's program as MPI sees it: its memory, variables, lines and system calls.

mod program;

pub use program::{Program, Site};
