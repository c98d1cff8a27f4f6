//! What can be wrong with numbers. `numbers.ftl` has the words. Values are text, since they may need 128 bits.

use crate::finding::{Kind, Problem, Severity};
use serde::Serialize;

type Function = &'static str;

#[derive(Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum NumberProblem {
    UnsetUsed {
        expression: Option<String>,
    },
    UnsetPrinted,
    UnsetReduced {
        function: Function,
        name: String,
        index: Option<u64>,
        rank: u32,
    },
    UnsetAccumulated {
        rank: u32,
    },
    UnsetArgument {
        function: Function,
        name: String,
    },
    ArithmeticOverflows {
        sum: String,
        held: &'static str,
        exact: String,
        wrapped: String,
    },
    MixingOverflows {
        sum: String,
        held: &'static str,
    },
    ReductionOverflows {
        function: Function,
        op: &'static str,
        datatype: &'static str,
        index: Option<u64>,
        exact: Option<String>,
        wrapped: String,
    },
}

#[derive(Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum Detail {
    UnsetSince { name: Option<String>, made: Made, rank: u32, line: u32 },
    UnsetTravelled { rank: u32 },
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Made {
    Declared,
    Allocated,
    /// By `np.empty`.
    Empty,
}

impl Problem for NumberProblem {
    fn class(&self) -> (Kind, Severity) {
        use NumberProblem::*;
        match self {
            ArithmeticOverflows { .. } | ReductionOverflows { .. } => (Kind::Overflow, Severity::Error),
            MixingOverflows { .. } => (Kind::Overflow, Severity::Note),
            _ => (Kind::UnsetValue, Severity::Error),
        }
    }
}
