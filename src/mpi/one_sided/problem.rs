//! The mistakes of one-sided communication.

use crate::finding::{Kind, Problem, Severity};
use crate::mpi::Error;
use crate::mpi::constants::*;
use serde::Serialize;

type Name = &'static str;

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum WindowProblem {
    OutsideEpoch {
        window: String,
    },
    TargetNotLocked {
        window: String,
        target: usize,
    },
    TargetNotStarted {
        window: String,
        target: usize,
    },
    EpochNotOpen {
        window: String,
        opener: Name,
    },
    EpochStillOpen {
        window: String,
        opener: Name,
        line: u32,
        closer: Name,
    },
    AccessNotCompleted {
        window: String,
        access: Name,
        line: u32,
    },
    LockBetweenFences {
        window: String,
        opener: Name,
    },
    RequestOutsideLock,
    BrokenNoPrecede {
        access: Name,
        line: u32,
    },
    BrokenNoPut {
        access: String,
        target: u32,
    },
    AssertionsDiffer {
        assertion: Name,
        with: u32,
        without: u32,
    },
    BadAssertion {
        value: i32,
        choices: Name,
    },
    BadLockType {
        value: i32,
    },
    BadWindowSize {
        value: i64,
    },
    BadDisplacementUnit {
        value: i32,
    },
    OutsideWindow {
        window: String,
        target: usize,
        start: i64,
        end: i64,
        size: u64,
        displacement: i64,
        unit: u64,
    },
    NotAttached {
        access: Name,
        window: String,
        target: usize,
    },
    WindowMemoryGone {
        window: String,
        memory: String,
    },
    AccessToLostMemory {
        access: String,
        memory: String,
        target: u32,
    },
    AttachedTwice,
    DetachesUnknown,
    WrongFlavor {
        needs: Name,
    },
    SharedAcrossNodes {
        rank: u32,
        node: u32,
        other: u32,
        other_node: u32,
    },
    AccessTruncated {
        sent: u64,
        sent_type: String,
        room: u64,
        room_type: String,
    },
    AccessTypesDiffer {
        origin: Name,
        target: Name,
    },
    AccessTypeNamesDiffer {
        origin: Name,
        target: Name,
    },
    AccumulatesOwnOp {
        op: String,
    },
    AccumulatesNothing,
    AccumulatesMixedType {
        datatype: String,
    },
    AtomicNeedsPredefined {
        datatype: String,
    },
    ComparesNoInteger {
        datatype: String,
    },
    AccessesConflict {
        access: String,
        origin: u32,
        other_access: String,
        other: u32,
        other_line: u32,
        #[serde(flatten)]
        at: Location,
    },
    StoreConflicts {
        access: String,
        origin: u32,
        #[serde(flatten)]
        at: Location,
    },
    LoadConflicts {
        access: String,
        origin: u32,
        #[serde(flatten)]
        at: Location,
    },
    SharedStoresRace {
        window: String,
        rank: u32,
        other: u32,
        offset: u64,
    },
    SharedAtomics {
        window: String,
        rank: u32,
        other: u32,
        offset: u64,
    },
    SharedStoresCoincide {
        window: String,
        rank: u32,
        other: u32,
        offset: u64,
    },
}

/// Which part of whose window.
#[derive(Clone, Debug, Serialize)]
pub struct Location {
    pub memory: String,
    pub target: u32,
    pub displacement: u64,
}

impl Problem for WindowProblem {
    fn class(&self) -> (Kind, Severity) {
        use {Severity::*, WindowProblem::*};
        match self {
            BadAssertion { .. } | BadLockType { .. } | BadWindowSize { .. } | BadDisplacementUnit { .. } => {
                (Kind::InvalidArgument, Error)
            }
            WrongFlavor { .. } | AccumulatesOwnOp { .. } | AccumulatesNothing | AccumulatesMixedType { .. } => {
                (Kind::InvalidArgument, Error)
            }
            AtomicNeedsPredefined { .. } | ComparesNoInteger { .. } => (Kind::InvalidArgument, Error),
            SharedAcrossNodes { .. } => (Kind::InvalidArgument, Error),
            RequestOutsideLock | AssertionsDiffer { .. } | AccessTypeNamesDiffer { .. } => (Kind::OneSided, Warning),
            AccessesConflict { .. } | StoreConflicts { .. } | SharedStoresRace { .. } => (Kind::OneSided, Warning),
            LoadConflicts { .. } | LockBetweenFences { .. } => (Kind::OneSided, Warning),
            // Harmless while nobody reaches for it, and common even in MPI's own test suites.
            WindowMemoryGone { .. } => (Kind::OneSided, Note),
            SharedStoresCoincide { .. } => (Kind::OneSided, Note),
            SharedAtomics { .. } => (Kind::Unsupported, Error),
            _ => (Kind::OneSided, Error),
        }
    }
}

impl From<WindowProblem> for Error {
    fn from(problem: WindowProblem) -> Error {
        use WindowProblem::*;
        let class = match problem {
            BadAssertion { .. } => ERR_ASSERT,
            BadLockType { .. } => ERR_LOCKTYPE,
            BadWindowSize { .. } => ERR_SIZE,
            BadDisplacementUnit { .. } => ERR_DISP,
            OutsideWindow { displacement: ..0, .. } => ERR_DISP,
            OutsideWindow { .. } | NotAttached { .. } => ERR_RMA_RANGE,
            AttachedTwice | DetachesUnknown => ERR_RMA_ATTACH,
            WrongFlavor { .. } => ERR_RMA_FLAVOR,
            SharedAcrossNodes { .. } => ERR_RMA_SHARED,
            AccessTruncated { .. } => ERR_TRUNCATE,
            AccumulatesOwnOp { .. } | AccumulatesNothing => ERR_OP,
            AccumulatesMixedType { .. } | AtomicNeedsPredefined { .. } | ComparesNoInteger { .. } => ERR_TYPE,
            _ => ERR_RMA_SYNC,
        };
        Error::new(&problem, class)
    }
}
