//! What the checker across ranks finds, and the further sentences that explain it.

use crate::finding::{Kind, Problem, Severity};
use crate::mpi::RankSet;
use serde::Serialize;

/// More ranks than this that do the same are told of as one group.
pub const MANY_RANKS: usize = 8;

/// Where two ranks disagree, `rank` is the lower one.
#[derive(Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum RanksProblem<'a> {
    CollectivesDiffer { rank: u32, function: &'a str, other: u32, other_function: &'a str },
    CollectiveNeverJoined { function: &'a str, rank: u32, absent: Ranks, count: usize },
    RootsDiffer { function: &'a str, rank: u32, root: u32, other: u32, other_root: u32 },
    OpsDiffer { function: &'a str, rank: u32, op: &'a str, other: u32, other_op: &'a str },
    AmountsDiffer(Exchange<'a>),
    ReductionLengthsDiffer(Exchange<'a>),
    CollectiveTypesDiffer(Exchange<'a>),
    CollectiveTypeNamesDiffer(Exchange<'a>),
    DeadlockInCircle { ranks: Ranks, count: usize },
    DeadlockOnAbsent { rank: u32, function: &'a str, absent: Ranks, count: usize },
    DeadlockOfManyOnAbsent { ranks: Ranks, function: &'a str, absent: Ranks, count: usize },
    NeedsSendBuffered { function: &'a str, rank: u32 },
    NeedsLooseCollective { function: &'a str, rank: u32 },
    SendsPileUp { function: &'a str, rank: u32, peer: u32, messages: usize, mebibytes: u64 },
    RaceHarmless { function: &'a str, rank: u32, taken: u32, other: u32 },
    RaceFails { function: &'a str, rank: u32, taken: u32, other: u32 },
    HashesDiffer,
    SetOrdersDiffer,
}

#[derive(Serialize)]
pub struct Exchange<'a> {
    pub function: &'a str,
    pub sender: u32,
    pub sent_count: u64,
    pub sent_type: &'a str,
    pub sent_bytes: u64,
    pub receiver: u32,
    pub expected_count: u64,
    pub expected_type: &'a str,
    pub expected_bytes: u64,
}

impl Problem for RanksProblem<'_> {
    fn class(&self) -> (Kind, Severity) {
        use RanksProblem::*;
        match self {
            CollectivesDiffer { .. }
            | CollectiveNeverJoined { .. }
            | RootsDiffer { .. }
            | OpsDiffer { .. }
            | AmountsDiffer(_)
            | ReductionLengthsDiffer(_)
            | CollectiveTypesDiffer(_) => (Kind::CollectiveMismatch, Severity::Error),
            CollectiveTypeNamesDiffer(_) => (Kind::CollectiveMismatch, Severity::Warning),
            DeadlockInCircle { .. } | DeadlockOnAbsent { .. } | DeadlockOfManyOnAbsent { .. } => {
                (Kind::Deadlock, Severity::Error)
            }
            NeedsSendBuffered { .. } | NeedsLooseCollective { .. } | SendsPileUp { .. } => {
                (Kind::NeedsBuffering, Severity::Warning)
            }
            HashesDiffer | SetOrdersDiffer => (Kind::Misunderstanding, Severity::Note),
            RaceHarmless { .. } => (Kind::MessageRace, Severity::Note),
            RaceFails { .. } => (Kind::MessageRace, Severity::Warning),
        }
    }
}

#[derive(Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum Detail<'a> {
    WaitsToReceive { rank: u32, function: &'a str, line: u32, peer: Option<u32>, tag: Option<i32> },
    WaitsToSend { rank: u32, function: &'a str, line: u32, peer: u32 },
    WaitsForOthers { rank: u32, function: &'a str, line: u32, peers: Ranks, count: usize },
    ManyWaitToReceive { ranks: Ranks, function: &'a str, line: u32, peer: Option<u32>, tag: Option<i32> },
    ManyWaitToSend { ranks: Ranks, function: &'a str, line: u32, peer: u32 },
    ManyWaitForOthers { ranks: Ranks, function: &'a str, line: u32, peers: Ranks, count: usize },
    ManyWaitForOneEach { ranks: Ranks, function: &'a str, line: u32, pairs: String },
    ManyWaitInsideCollective { ranks: Ranks, function: &'a str, line: u32 },
    ManyWaitInRing { ranks: Ranks, function: &'a str, line: u32, ring: String },
    ManyWouldWaitInRing { ranks: Ranks, function: &'a str, line: u32, ring: String },
    CallLikewise { ranks: Ranks, count: usize, rank: u32 },
    WaitsLikewise { ranks: Ranks, count: usize },
    WaitsInFinalize { ranks: Ranks, count: usize },
    HasEnded { ranks: Ranks, count: usize },
    RequestStartedAt { function: &'a str, line: u32 },
    PollsInVain,
    TooLargeToBuffer { bytes: u64, kibibytes: usize },
    NearMissTag { sender: u32, line: u32, sent: i64, rank: u32, wanted: i32 },
    NearMissSource { sender: u32, line: u32, rank: u32, wanted: u32 },
    NearMissCommunicator { sender: u32, line: u32, rank: u32 },
    NearMissCollective { sender: u32, line: u32, rank: u32 },
    NearMissDestination { sender: u32, line: u32, receiver: u32, rank: u32 },
    RanksOfWorld,
    ScheduleNotFollowed,
    WouldWait { rank: u32, function: &'a str, line: u32, peer: u32 },
    MoreRanksWait { count: usize },
}

/// Worded as "0–3, 5".
pub struct Ranks(pub RankSet);

impl Serialize for Ranks {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        crate::rank::rank_ranges(self.0.iter()).serialize(to)
    }
}
