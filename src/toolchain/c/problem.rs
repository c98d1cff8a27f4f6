//! What the toolchain can find. `assets/locales/en/toolchain.ftl` has the words.

use crate::finding::{Finding, Kind, Place, Problem, Severity};
use crate::limits::MEMORY_PER_RANK;
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum BuildProblem {
    CompilerError {
        message: String,
    },
    CompilerWarning {
        message: String,
    },
    CompilerNote {
        message: String,
    },
    UndeclaredFunction {
        name: String,
    },
    /// The guess `int f()` loses the function's result, or garbles an argument.
    MustBeDeclared {
        name: String,
    },
    /// x86-64 keeps integers and floating-point numbers apart, and prints whatever the other kind's register holds.
    FormatOfAnotherKind {
        wanted: String,
        given: String,
    },
    InitialisedVariableArray,
    ConstantFromCall {
        message: String,
    },
    NotText {
        file: String,
    },
    PastedCharacter {
        name: String,
        code: String,
        plain: String,
    },
    PastedSpace {
        name: String,
        code: String,
    },
    NeedsHeader {
        header: String,
    },
    NameOfHeader {
        message: String,
        name: &'static str,
        header: &'static str,
    },
    NoSource {
        files: Vec<String>,
    },
    NoMain,
    UnknownFlag {
        flag: String,
    },
    FlagLacksValue {
        flag: String,
    },
    UndefinedSymbol {
        name: String,
    },
    DuplicateSymbol {
        name: String,
    },
    SeveralMains,
    UnsupportedLanguage {
        file: String,
        language: &'static str,
    },
    UnsupportedLibrary {
        name: String,
    },
    UnsupportedMpiName {
        name: String,
    },
    UnsupportedCppBindings,
    UnsupportedFeature {
        message: String,
    },
    UnknownOpenmpVariable {
        name: String,
        known: Vec<&'static str>,
    },
    UnfitOpenmpValue {
        name: String,
        value: String,
        example: &'static str,
    },
    StaticDataTooLarge {
        mebibytes: u64,
    },
    CompilingTooLong {
        seconds: u64,
    },
    CompilerGaveUp {
        reason: String,
    },
    CompilerDidNotStart {
        reason: String,
    },
}

impl Problem for BuildProblem {
    fn class(&self) -> (Kind, Severity) {
        use BuildProblem::*;
        match self {
            CompilerWarning { .. } | UndeclaredFunction { .. } | PastedSpace { .. } => {
                (Kind::CompileWarning, Severity::Warning)
            }
            NeedsHeader { .. } => (Kind::CompileWarning, Severity::Warning),
            NameOfHeader { .. } => (Kind::CompileError, Severity::Error),
            CompilerNote { .. } => (Kind::CompileWarning, Severity::Note),
            CompilerError { .. } | PastedCharacter { .. } | NoSource { .. } | NoMain | UnknownFlag { .. } => {
                (Kind::CompileError, Severity::Error)
            }
            MustBeDeclared { .. } | FormatOfAnotherKind { .. } | NotText { .. } => {
                (Kind::CompileError, Severity::Error)
            }
            // gcc accepts these, so they are not the student's mistake.
            InitialisedVariableArray | ConstantFromCall { .. } => (Kind::Unsupported, Severity::Error),
            FlagLacksValue { .. } | UndefinedSymbol { .. } | DuplicateSymbol { .. } | SeveralMains => {
                (Kind::CompileError, Severity::Error)
            }
            UnsupportedLanguage { .. } | UnsupportedLibrary { .. } | UnsupportedMpiName { .. } => {
                (Kind::Unsupported, Severity::Error)
            }
            UnsupportedCppBindings | UnsupportedFeature { .. } => (Kind::Unsupported, Severity::Error),
            UnknownOpenmpVariable { .. } | UnfitOpenmpValue { .. } => (Kind::CompileError, Severity::Error),
            StaticDataTooLarge { .. } | CompilingTooLong { .. } | CompilerGaveUp { .. } => {
                (Kind::Limit, Severity::Error)
            }
            CompilerDidNotStart { .. } => (Kind::Unsupported, Severity::Error),
        }
    }
}

impl BuildProblem {
    pub fn on(&self, file: &str, line: u32) -> Finding {
        self.at(vec![place(file, line)])
    }

    pub fn anywhere(&self) -> Finding {
        self.at(Vec::new())
    }
}

pub fn place(file: &str, line: u32) -> Place {
    Place { file: file.into(), line, ..Place::default() }
}

pub fn too_large() -> BuildProblem {
    BuildProblem::StaticDataTooLarge { mebibytes: MEMORY_PER_RANK >> 20 }
}
