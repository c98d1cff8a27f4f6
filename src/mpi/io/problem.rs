//! What can go wrong with files.

use super::errno::Errno;
use crate::finding::{Kind, Problem, Severity};
use crate::mpi::Error;
use crate::mpi::constants::*;
use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum FileProblem {
    FileLimit {
        mebibytes: u64,
        files: usize,
    },
    /// For the C library, where it is no more than a note.
    MissingFile {
        path: String,
    },
    NoSuchFile {
        path: String,
    },
    FileExists {
        path: String,
    },
    UnusablePath {
        path: String,
    },
    BadAccessMode {
        value: i32,
    },
    OpensDiffer {
        other: u32,
        path: String,
        other_path: String,
    },
    ReadOnlyFile {
        path: String,
    },
    WriteOnlyFile {
        path: String,
    },
    SequentialFile {
        path: String,
    },
    NegativeFilePosition {
        value: i64,
    },
    PartialEtype {
        bytes: u64,
        etype: String,
        size: u64,
    },
    FiletypeOfOtherEtypes {
        filetype: String,
        etype: String,
    },
    FiletypeGoesBackwards {
        filetype: String,
    },
    SplitUnderWay {
        begun: &'static str,
    },
    SplitNotBegun,
    ExternalLayout {
        datatype: String,
    },
}

impl Problem for FileProblem {
    fn class(&self) -> (Kind, Severity) {
        match self {
            FileProblem::FileLimit { .. } => (Kind::Limit, Severity::Error),
            FileProblem::MissingFile { .. } => (Kind::Misunderstanding, Severity::Note),
            FileProblem::OpensDiffer { .. } => (Kind::CollectiveMismatch, Severity::Error),
            FileProblem::ExternalLayout { .. } => (Kind::Unsupported, Severity::Error),
            _ => (Kind::InvalidArgument, Severity::Error),
        }
    }
}

impl FileProblem {
    pub fn of(errno: Errno, path: &str) -> FileProblem {
        match (errno, path.into()) {
            (Errno::NoEntry, path) => FileProblem::NoSuchFile { path },
            (Errno::Exists, path) => FileProblem::FileExists { path },
            (_, path) => FileProblem::UnusablePath { path },
        }
    }
}

impl From<FileProblem> for Error {
    fn from(problem: FileProblem) -> Error {
        use FileProblem::*;
        let class = match problem {
            FileLimit { .. } | ExternalLayout { .. } => return Error::fatal(problem.at(Vec::new())),
            MissingFile { .. } | NoSuchFile { .. } => ERR_NO_SUCH_FILE,
            FileExists { .. } => ERR_FILE_EXISTS,
            UnusablePath { .. } => ERR_BAD_FILE,
            BadAccessMode { .. } => ERR_AMODE,
            OpensDiffer { .. } => ERR_NOT_SAME,
            ReadOnlyFile { .. } => ERR_READ_ONLY,
            WriteOnlyFile { .. } => ERR_ACCESS,
            SequentialFile { .. } => ERR_UNSUPPORTED_OPERATION,
            NegativeFilePosition { .. } | FiletypeOfOtherEtypes { .. } => ERR_ARG,
            PartialEtype { .. } | FiletypeGoesBackwards { .. } | SplitUnderWay { .. } | SplitNotBegun => ERR_IO,
        };
        Error::new(&problem, class)
    }
}
