//! Finds the student's mistakes. Findings are data; `wording` turns them into sentences.

mod finding;
pub mod memory;
pub mod ranks;

pub use finding::{Argument, Bearing, Choice, Finding, Kind, Place, Problem, Severity, Text, Wait};
