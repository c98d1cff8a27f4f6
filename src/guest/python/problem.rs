//! The mistakes that only a Python program can make. `assets/locales/en/python.ftl` has the words.

use crate::finding::{Kind, Problem, Severity};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[serde(tag = "id")]
pub enum PythonProblem {
    #[serde(rename = "python-exception")]
    Exception { exception: String, message: Option<String> },
    #[serde(rename = "python-syntax")]
    Syntax { exception: String, message: Option<String> },
    #[serde(rename = "python-two")]
    VersionTwo { file: String, has_run: bool },
    #[serde(rename = "python-package-missing")]
    PackageMissing { name: String },
    #[serde(rename = "python-method-missing")]
    MethodMissing { name: String },
    #[serde(rename = "python-service-missing")]
    ServiceMissing { what: String },
    #[serde(rename = "python-too-wide")]
    TooWide { what: Option<String> },
    #[serde(rename = "python-start-ambiguous")]
    StartAmbiguous { names: Vec<String> },
    #[serde(rename = "python-out-of-memory")]
    OutOfMemory {
        #[serde(skip_deserializing, default = "memory_per_rank")]
        mebibytes: u64,
    },
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "id")]
pub enum Detail {
    #[serde(rename = "python-frame")]
    Frame { file: String, line: Option<u32>, name: String },
    #[serde(rename = "python-change")]
    Change { old: String, new: String, lines: Vec<u32>, count: u32 },
}

#[derive(Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum DataProblem<'a> {
    DtypeDiffers { name: Option<&'a str>, dtype: &'a str, datatype: String, matching: Option<&'static str> },
    ArrayOrdersDiffer { name: Option<&'a str>, other: Option<&'a str> },
    ArraySentByColumns { name: Option<&'a str> },
    ArrayHasGaps { name: Option<&'a str> },
    ArrayTooSmall { name: Option<&'a str>, holds: u64, needed: u64, unit: &'a str },
    ArrayChangedWhileSending { name: Option<&'a str>, started: &'static str },
    ObjectMetBufferReceive { sender: u32 },
    BufferMetObjectReceive { sender: u32 },
}

impl Problem for PythonProblem {
    fn class(&self) -> (Kind, Severity) {
        use PythonProblem::*;
        let kind = match self {
            Syntax { .. } | StartAmbiguous { .. } | VersionTwo { has_run: false, .. } => Kind::CompileError,
            Exception { .. } | VersionTwo { .. } => Kind::ProgramError,
            PackageMissing { .. } | MethodMissing { .. } | ServiceMissing { .. } | TooWide { .. } => Kind::Unsupported,
            OutOfMemory { .. } => Kind::Limit,
        };
        (kind, Severity::Error)
    }
}

impl Problem for DataProblem<'_> {
    fn class(&self) -> (Kind, Severity) {
        use DataProblem::*;
        let kind = match self {
            ArraySentByColumns { .. } => return (Kind::BufferType, Severity::Note),
            DtypeDiffers { .. } | ArrayOrdersDiffer { .. } | ArrayHasGaps { .. } => Kind::BufferType,
            ArrayTooSmall { .. } => Kind::BufferTooSmall,
            ArrayChangedWhileSending { .. } => Kind::PendingBuffer,
            ObjectMetBufferReceive { .. } | BufferMetObjectReceive { .. } => Kind::MessageMismatch,
        };
        (kind, Severity::Error)
    }
}

fn memory_per_rank() -> u64 {
    crate::limits::MEMORY_PER_RANK >> 20
}
