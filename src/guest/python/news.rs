//! What `mpilab_guest` tells the runtime.

use super::arrays::Array;
use super::problem::{Detail, PythonProblem};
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
    Failure(Failure),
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
    /// It polls in a loop that changes nothing. An interpreter's memory is never the same twice, so this stands in.
    pub is_in_idle_loop: bool,
}

/// An exception that the program did not catch.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Failure {
    pub problem: PythonProblem,
    pub details: Vec<Detail>,
    /// Of the program's own frames, the innermost first.
    pub sites: Vec<u32>,
    /// It is an `MPI.Exception`.
    pub is_from_mpi: bool,
    pub is_in_step: bool,
}
