//! The mistakes that one process can see in its own calls.

use super::constants::*;
use crate::finding::{Bearing, Finding, Kind, Place, Problem, Severity};
use serde::Serialize;

pub type Result<T = ()> = std::result::Result<T, Error>;

/// Why a call failed. The call's own place is added if the finding has none.
#[derive(Clone, Debug)]
pub struct Error {
    pub finding: Box<Finding>,
    /// The MPI error class; `None` ends the rank whatever error handler is set.
    pub class: Option<i32>,
}

impl Error {
    pub fn new(problem: &impl Problem, class: i32) -> Error {
        Error { finding: Box::new(problem.at(Vec::new())), class: Some(class) }
    }

    pub fn fatal(finding: Finding) -> Error {
        Error { finding: Box::new(finding), class: None }
    }

    #[must_use]
    pub fn at(mut self, places: Vec<Place>) -> Error {
        self.finding.places = places;
        self
    }
}

type Name = &'static str;

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum Mistake {
    NullPointer { argument: Name },
    WildPointer { argument: Name },
    NullStatus { argument: Name },
    NullBuffer { argument: Name, count: u64 },
    OutsideMemory { argument: Name },
    MisplacedInPlace { argument: Name },
    NullHandle { argument: Name, null: Name, class: i32 },
    BadHandle { argument: Name, expected: Name, class: i32 },
    FreedHandle { argument: Name, class: i32 },
    FreesPredefined { name: Name, class: i32 },
    NegativeCount { argument: Name, value: i64 },
    OutOfRange { argument: Name, value: i64, low: i64, high: i64 },
    NotOneOf { argument: Name, value: i64, choices: Name },
    BadRank { argument: Name, value: i32, size: usize, last: i64 },
    BadRoot { value: i32, size: usize, last: i64 },
    BadTag { argument: Name, value: i32, largest: i32 },
    MisplacedWildcard { argument: Name, wildcard: Name, class: i32 },
    RepeatedRank { argument: Name, value: i32 },
    NotASubgroup,
    TopologiesDiffer { other: u32 },
    GroupsDiffer { other: u32 },
    OverlappingGroups,
    WrongCommunicator { needs: Name },
    GridTooLarge { cells: i64, size: usize },
    GridDoesNotDivide { nodes: i32, fixed: i64 },
    Uncommitted { argument: Name },
    TypeTooLarge,
    NoContents,
    PredefinedAttribute,
    UnknownRepresentation { name: String },
    OpNotDefined { op: String, datatype: String },
    OpOnPairs { op: String, datatype: String, single: Name },
    OpNeedsPairs { op: String, datatype: String },
    OpOnDerivedType { op: String },
    OpOnlyForWindows { op: String },
    OpOnCharacters { op: String, datatype: String },
    PackOverrun { argument: Name, needed: u64, left: u64 },
    NoAttachedRoom { needed: u64, attached: u64 },
    AlreadyAttached,
    WrongRequest { needs: Name },
    BadInfoText { argument: Name, longest: i32 },
    NoSuchInfoKey { key: String },
    CallbackFailed { code: i32 },
    Raised { code: i32 },
    Truncated { sender: u32, sent: u64, room: u64, datatype: String, elements: u64, count: u64 },
    TypesDiffer { sender: u32, sent: Name, expected: Name },
    TypeNamesDiffer { sender: u32, sent: Name, expected: Name },
    ReadySendTooEarly { sender: u32 },
    CollectiveAmount { sent: u64, expected: u64 },
    BeforeInit,
    AfterFinalize,
    ClockOutsideMpi,
    InitTwice,
    NoFinalize,
    Aborted { code: i32 },
    UnreceivedMessage { sender: u32, receiver: u32, tag: i64, bytes: u64 },
    UnfinishedRequest { started: Name },
    RequestOverwritten { started: Name, by: Name, line: u32 },
    FreesActiveReceive,
    Leaked { made: Name, free: Name },
    OldName { modern: Name },
    OldBoundMarker,
    Unsupported,
    OutOfMemory { bytes: u64 },
    TooManyHandles { expected: Name },
}

impl Problem for Mistake {
    fn class(&self) -> (Kind, Severity) {
        use {Mistake::*, Severity::*};
        match self {
            NullStatus { .. } => (Kind::InvalidArgument, Warning),
            OpOnCharacters { .. } => (Kind::InvalidArgument, Note),
            OutsideMemory { .. } | PackOverrun { .. } | NoAttachedRoom { .. } => (Kind::BufferTooSmall, Error),
            Truncated { .. } | TypesDiffer { .. } => (Kind::MessageMismatch, Error),
            TypeNamesDiffer { .. } => (Kind::MessageMismatch, Warning),
            ReadySendTooEarly { .. } => (Kind::MessageRace, Warning),
            CollectiveAmount { .. } | GroupsDiffer { .. } | TopologiesDiffer { .. } => {
                (Kind::CollectiveMismatch, Error)
            }
            BeforeInit | AfterFinalize | InitTwice | NoFinalize => (Kind::Lifecycle, Error),
            ClockOutsideMpi => (Kind::Lifecycle, Note),
            Aborted { .. } | CallbackFailed { .. } | Raised { .. } => (Kind::ProgramError, Error),
            UnreceivedMessage { .. } => (Kind::UnreceivedMessage, Error),
            UnfinishedRequest { .. } | RequestOverwritten { .. } => (Kind::UnfinishedRequest, Error),
            FreesActiveReceive => (Kind::UnfinishedRequest, Note),
            Leaked { .. } => (Kind::Leak, Note),
            OldName { .. } | OldBoundMarker => (Kind::OldName, Note),
            Unsupported => (Kind::Unsupported, Error),
            OutOfMemory { .. } | TooManyHandles { .. } | TypeTooLarge => (Kind::Limit, Error),
            _ => (Kind::InvalidArgument, Error),
        }
    }

    fn bearing(&self) -> Bearing {
        if matches!(self, Mistake::CollectiveAmount { .. }) { Bearing::Partial } else { Bearing::Independent }
    }
}

impl From<Mistake> for Error {
    fn from(mistake: Mistake) -> Error {
        use Mistake::*;
        let class = match mistake {
            BeforeInit | AfterFinalize | InitTwice | Aborted { .. } | Unsupported => {
                return Error::fatal(mistake.at(Vec::new()));
            }
            NullHandle { class, .. } | BadHandle { class, .. } | FreedHandle { class, .. } => class,
            FreesPredefined { class, .. } | MisplacedWildcard { class, .. } => class,
            CallbackFailed { code } | Raised { code } => code,
            NullBuffer { .. } | OutsideMemory { .. } | MisplacedInPlace { .. } => ERR_BUFFER,
            NoAttachedRoom { .. } | AlreadyAttached => ERR_BUFFER,
            NegativeCount { .. } => ERR_COUNT,
            BadRank { .. } | RepeatedRank { .. } => ERR_RANK,
            BadRoot { .. } => ERR_ROOT,
            BadTag { .. } => ERR_TAG,
            NotASubgroup | GroupsDiffer { .. } => ERR_GROUP,
            OverlappingGroups | WrongCommunicator { needs: "intra" | "inter" } => ERR_COMM,
            WrongCommunicator { .. } => ERR_TOPOLOGY,
            GridDoesNotDivide { .. } => ERR_DIMS,
            Uncommitted { .. } | TypeTooLarge | NoContents => ERR_TYPE,
            UnknownRepresentation { .. } => ERR_UNSUPPORTED_DATAREP,
            OpNotDefined { .. } | OpOnPairs { .. } | OpNeedsPairs { .. } => ERR_OP,
            OpOnDerivedType { .. } | OpOnlyForWindows { .. } => ERR_OP,
            Truncated { .. } | CollectiveAmount { .. } | PackOverrun { .. } => ERR_TRUNCATE,
            WrongRequest { .. } => ERR_REQUEST,
            PredefinedAttribute => ERR_KEYVAL,
            BadInfoText { argument: "key", .. } => ERR_INFO_KEY,
            BadInfoText { .. } => ERR_INFO_VALUE,
            NoSuchInfoKey { .. } => ERR_INFO_NOKEY,
            OutOfMemory { .. } | TooManyHandles { .. } => ERR_NO_MEM,
            _ => ERR_ARG,
        };
        Error::new(&mistake, class)
    }
}
