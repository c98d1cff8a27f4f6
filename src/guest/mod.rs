//! The student's program as MPI sees it: its memory, variables, lines and system calls.

mod c_type;
pub mod catalogue;
mod clock;
mod files;
pub mod header;
pub mod layout;
mod locate;
mod program;
pub mod python;
mod reporter;
mod runtime;
pub mod sanitizer;
mod system;
mod trap;

pub use c_type::{CType, Field, Form, Leaf, ScalarKind, TypeId};
pub use program::{CodeMap, Program, Site, Variable};
pub use reporter::{Host, Reporter};
pub use runtime::{CALLBACK, Guest, Launch, Runtime, STOP, WAIT};
pub use trap::trap_finding;
