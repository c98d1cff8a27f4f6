//! Finds the student's mistakes. Findings are data; `wording` turns them into sentences.

mod finding;

pub use finding::{Argument, Finding, Kind, Place, Problem, Severity, Text, Wait};
