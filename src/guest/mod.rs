//! The student's program as MPI sees it: its memory, variables, lines and system calls.

mod c_type;
pub mod layout;
mod program;
mod trap;

pub use c_type::{CType, Field, Form, Leaf, ScalarKind, TypeId};
pub use program::{CodeMap, Program, Site, Variable};
pub use trap::trap_finding;
