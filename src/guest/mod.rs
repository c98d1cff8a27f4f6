//! The student's program as MPI sees it: its memory, variables, lines and system calls.

pub mod layout;
mod program;

pub use program::{CodeMap, Program, Site};
