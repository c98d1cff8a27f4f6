//! What OpenMP's runtime can prove wrong. `assets/locales/en/openmp.ftl` has the words.

use crate::finding::{Kind, Problem, Severity};
use serde::Serialize;

#[derive(Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum OpenMpProblem {
    BarrierNotReached { waiting: String, count: usize, absent: String, absent_count: usize, line: u32 },
    OpenmpLockNotHeld,
}

impl Problem for OpenMpProblem {
    fn class(&self) -> (Kind, Severity) {
        match self {
            OpenMpProblem::BarrierNotReached { .. } => (Kind::Deadlock, Severity::Error),
            OpenMpProblem::OpenmpLockNotHeld => (Kind::ProgramError, Severity::Error),
        }
    }
}
