//! What a run tells the page before its report is ready.

use crate::rank::Rank;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Progress {
    /// An earlier run has not ended yet.
    Queued,
    /// In bytes; `total` is 0 where it is unknown.
    Downloading {
        done: u64,
        total: u64,
    },
    Compiling,
    Running,
    /// What the ranks printed since the last such progress. The report holds all of it again.
    Printed(Vec<Printed>),
    /// The program has ended, and runs again with other wildcard matches.
    TryingSchedules,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Printed {
    pub rank: Rank,
    pub stream: Stream,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stream {
    Stdout,
    Stderr,
}
