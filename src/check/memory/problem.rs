//! What can be wrong with memory. `memory.ftl` has the words.

use crate::finding::{Bearing, Finding, Kind, Place, Problem, Severity, Text};
use crate::mpi::Role;
use serde::Serialize;

type Function = &'static str;

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum MemoryProblem {
    CallOutOfBounds { role: Role, side: Side, name: String },
    ReceiveMayOverflow { name: String },
    CallOnFreed { name: String },
    CallOnOutOfScope { name: String },

    WrongType { datatype: String, name: String, held: String },
    WrongSign { datatype: String, name: String, held: String },
    BytesAsCharacters { datatype: String, name: String, held: String },
    PointerAsBuffer { datatype: String, name: String },
    ContainerAsBuffer { datatype: String, name: String, held: String },
    WrongLayout { datatype: String, name: String },
    ContainerAsBytes { function: Function, datatype: String, name: String, held: String },
    ForeignPointer { name: String, started: Function },

    SendOverlapsReceive { send: String, receive: String, remedy: Remedy },
    PartsOverlap { name: String, first: u32, second: u32 },
    DatatypeOverlaps { name: String, datatype: String },

    PendingTouched { access: Access, name: String, started: Function, role: Role },
    PendingUsed { name: String, started: Function, role: Role },
    PendingOverlap { name: String, started: Function },
    PendingChanged { name: String, started: Function },
    PendingOutOfScope { name: String, started: Function },

    NullAccess { access: Access, expression: Option<String> },
    NullArgument { needed: Needed },
    OutOfBounds { access: Access, side: Side, name: Option<String> },
    UseAfterFree { access: Access, name: Option<String> },
    UseOutOfScope { access: Access, name: Option<String> },
    StrayAccess { access: Access, expression: Option<String> },
    AllocationFailed { mebibytes: u64 },
    DoubleFree { name: Option<String> },
    InvalidFree { name: Option<String>, is_inside: bool },

    ResultNeverReceived { name: String, started: Function, root: u32, instead: Function },
    ScatterLeavesRest { name: String, left: u64, total: u64, count: u64, ranks: u64 },
}

/// The further sentences of a finding.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum Detail {
    ReachOfCount { role: Role, count: u64, datatype: String },
    ReachPerRank { role: Role, count: u64, datatype: String, ranks: u64, total: u64 },
    ReachOfPart { role: Role, count: u64, datatype: String, peer: u32, first: i64 },
    ReachOfExtent { count: u64, datatype: String, size: u64, extent: i64, bytes: u64 },
    ReachOfDisplacements { datatype: String, first: i64, end: i64 },
    ReachOfArgument { role: Role, parameter: &'static str, count: u64, unit: Unit },
    ReachOfAccess { expression: Option<String>, index: i64, unit: Unit },
    ObjectHolds { name: Option<String>, count: u64, unit: Unit, made: Made, line: u32 },
    CallStartsAt { index: i64, unit: Unit },
    SpareCapacity,
    SeparateRows,
    FreedOnLine { line: u32 },
    MessageTooLong { bytes: u64 },
    LayoutMeetsField { offset: u64, basic: &'static str, field: String, held: String },
    LayoutMeetsElement { offset: u64, basic: &'static str, held: String },
    LayoutMeetsPadding { offset: u64, basic: &'static str },
    LayoutMeetsMiddle { offset: u64, basic: &'static str, held: String },
    PairNeedsStruct { datatype: String },
    ExtentDiffers { extent: i64, size: u64, held: String },
    MatchingDatatype { held: String, datatype: &'static str },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Access {
    Read,
    Write,
    Free,
}

/// What a library function was to be given. `assets/guest/libc/lab.h` numbers these.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Needed {
    File,
    String,
    Memory,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Start,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Unit {
    Element,
    Byte,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Made {
    Declared,
    Allocated,
    Unknown,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Remedy {
    InPlaceSend,
    InPlaceReceive,
    Replace,
    Separate,
}

impl Problem for MemoryProblem {
    fn class(&self) -> (Kind, Severity) {
        use {MemoryProblem::*, Severity::*};
        match self {
            CallOutOfBounds { .. } => (Kind::BufferTooSmall, Error),
            ReceiveMayOverflow { .. } => (Kind::BufferTooSmall, Warning),
            WrongType { .. } | PointerAsBuffer { .. } | ContainerAsBuffer { .. } | WrongLayout { .. } => {
                (Kind::BufferType, Error)
            }
            ContainerAsBytes { .. } | ForeignPointer { .. } => (Kind::BufferType, Error),
            AllocationFailed { .. } => (Kind::Limit, Note),
            WrongSign { .. } => (Kind::BufferType, Warning),
            BytesAsCharacters { .. } => (Kind::BufferType, Note),
            SendOverlapsReceive { .. } | PartsOverlap { .. } | DatatypeOverlaps { .. } | PendingOverlap { .. } => {
                (Kind::BufferOverlap, Error)
            }
            PendingTouched { .. } | PendingUsed { .. } | PendingChanged { .. } | PendingOutOfScope { .. } => {
                (Kind::PendingBuffer, Error)
            }
            ResultNeverReceived { .. } | ScatterLeavesRest { .. } => (Kind::Misunderstanding, Note),
            _ => (Kind::ProgramError, Error),
        }
    }

    fn bearing(&self) -> Bearing {
        match self {
            MemoryProblem::AllocationFailed { .. } => Bearing::MayCauseFailure,
            _ => Bearing::Independent,
        }
    }
}

impl MemoryProblem {
    pub fn explained(&self, details: impl IntoIterator<Item = Detail>, places: Vec<Place>) -> Finding {
        Finding { details: details.into_iter().map(|detail| Text::of(&detail)).collect(), ..self.at(places) }
    }
}
