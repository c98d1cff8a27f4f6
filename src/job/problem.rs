//! What can end a run, other than the program itself.

use crate::finding::{Kind, Problem, Severity};
use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum JobProblem {
    TooManyRanks {
        ranks: u32,
        limit: u32,
    },
    TimeLimit {
        seconds: f64,
    },
    MemoryLimit {
        gibibytes: u64,
    },
    /// Paged ranks have stored to more pages than the limit, or the browser, allows.
    MemoryFull {
        ranks: u32,
        mebibytes: u64,
        each: f64,
    },
    OutputLimit {
        mebibytes: usize,
    },
    /// The browser refused memory or a worker.
    NoRoomToStart {
        ranks: u32,
        reason: String,
    },
    /// The runtime's own memory, which holds the messages that wait for a receive.
    RuntimeOutOfMemory,
    WorkerDied {
        reason: String,
    },
    /// The browser's engine does not accept the compiled program.
    GuestRefused {
        reason: String,
    },
    RunnerNotLoaded {
        reason: String,
    },
    NoSharedMemory,
    PythonCannotWait,
}

impl Problem for JobProblem {
    fn class(&self) -> (Kind, Severity) {
        use JobProblem::*;
        let kind = match self {
            TooManyRanks { .. }
            | TimeLimit { .. }
            | MemoryLimit { .. }
            | MemoryFull { .. }
            | OutputLimit { .. }
            | NoRoomToStart { .. }
            | RuntimeOutOfMemory => Kind::Limit,
            WorkerDied { .. } | GuestRefused { .. } | RunnerNotLoaded { .. } | NoSharedMemory | PythonCannotWait => {
                Kind::Unsupported
            }
        };
        (kind, Severity::Error)
    }
}
