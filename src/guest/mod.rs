//! The student's program as MPI sees it: its memory, variables, lines and system calls.

pub mod catalogue;
mod clock;
mod files;
pub mod header;
mod locate;
mod numbers;
mod openmp;
mod pickles;
mod png;
pub mod python;
mod races;
mod reporter;
mod runtime;
mod sanitizer;
mod simulated;
mod spoiler;
mod system;
mod threads;
mod trap;
mod variables;

pub use reporter::{Host, Reporter};
pub use runtime::{CALLBACK, Guest, Launch, Runtime, STOP, SWITCH, WAIT};
pub use simulated::{Occasion, SimulatedClock};
pub use trap::{innermost_site, trap_finding};
