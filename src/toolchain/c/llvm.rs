//! One run of clang or the linker, and how it ended.

use super::problem::{BuildProblem, too_large};
use super::wasi::Files;
use std::borrow::Cow;

/// Runs clang or the linker.
pub trait Llvm {
    fn run(&self, command: &[String], files: &mut Files) -> Outcome;
}

pub struct Outcome {
    pub output: Vec<u8>,
    /// Why the tool did not end by itself.
    pub crash: Option<String>,
}

impl Outcome {
    pub fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.output)
    }
}

pub fn crash_problem(outcome: &Outcome) -> Option<BuildProblem> {
    let (reason, output) = (outcome.crash.clone()?, outcome.text());
    if ["out of memory", "No space left", "bad_alloc", "length_error", "SmallVector"]
        .iter()
        .any(|sign| output.contains(sign))
    {
        return Some(too_large());
    }
    let said = output
        .lines()
        .find(|line| ["ERROR", "Assertion", "not yet implemented"].iter().any(|sign| line.contains(sign)));
    Some(BuildProblem::CompilerGaveUp { reason: said.map_or(reason, String::from) })
}
