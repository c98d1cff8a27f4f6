//! What a race is said to be. `races.ftl` has the words.

use super::step::Construct;
use crate::check::memory::Access;
use crate::finding::{Kind, Problem, Severity};
use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum RaceProblem {
    /// `name` is the element, and `variable` what a clause would name.
    ThreadRace { name: Option<String>, variable: String, advice: Advice },
}

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum Detail {
    RacingAccess { thread: usize, access: Access, name: Option<String>, line: u32, construct: Construct, guard: Guard },
    RacingOnOneThread,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Guard {
    Unguarded,
    Locked,
    Atomic,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Advice {
    Reduction,
    Critical,
    Private,
    Threadprivate,
    SameElement,
    Dependence,
    Nowait,
    Barrier,
    Sections,
    Depend,
    Taskwait,
    SameLock,
    AllAtomic,
    Argument,
    Join,
    MutexInC,
    MutexInCpp,
}

impl Problem for RaceProblem {
    fn class(&self) -> (Kind, Severity) {
        (Kind::ThreadRace, Severity::Error)
    }
}
