//! What `mpilab_guest` tells the runtime.

use super::arrays::Array;
use super::problem::{Detail, PythonProblem};
use crate::guest::variables::Described;
use crate::request::Breakpoint;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum News {
    Begin(Begin),
    /// One of the step's arguments.
    Array(Array),
    /// The `repr` of an object that the step is about to send.
    Pickled(String),
    Unpickled(String),
    /// The operation of a reduction of objects, and at its end the `repr` of its result.
    Op(String),
    Reduced(String),
    End,
    /// The first call of `np.empty` at this site.
    Empty {
        site: u32,
        name: Option<String>,
    },
    /// The program prints an array of numbers of this size.
    #[serde(rename_all = "camelCase")]
    Printed {
        site: u32,
        size: usize,
        is_real: bool,
    },
    /// A digest of the rank's random numbers, or 0, with what the step sends if that is an object.
    Drawn {
        digest: u64,
        site: u32,
        #[serde(default)]
        object: Option<SentObject>,
    },
    Failure(Failure),
    StartAlike(Vec<String>),
    Variables(VariableNews),
    /// Whether the loop of polls that the runtime asked about would go on for ever.
    Idle(bool),
    /// The hash of a string, or the order of a set with this digest, decides something for other ranks.
    Salted {
        members: Option<u64>,
        site: u32,
    },
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum VariableNews {
    /// Comes with the bytes in which a rank that is stopped describes its stack.
    LastWords,
    /// Where it stops.
    Breakpoint(Breakpoint, Option<u32>),
    /// To the breakpoint at this site.
    Visit(u32),
    AtStep(Described),
    AtBreakpoint(Described),
    AtEnd(Described),
    Computing(Described),
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Begin {
    pub site: u32,
    pub last_line: u32,
    pub class: String,
    pub method: String,
    /// How the program spells the object that it sends.
    pub sent: Option<String>,
    /// What it assigns the result to.
    pub target: Option<String>,
}

/// What ends a rank, such as an exception that the program did not catch.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Failure {
    pub problem: PythonProblem,
    #[serde(default)]
    pub details: Vec<Detail>,
    /// Of the program's own frames, the innermost first.
    pub sites: Vec<u32>,
    /// It is an `MPI.Exception`.
    #[serde(default)]
    pub is_from_mpi: bool,
    #[serde(default)]
    pub is_in_step: bool,
}

#[derive(Deserialize)]
pub struct SentObject {
    pub content: u64,
    pub numbers: Vec<f64>,
}
