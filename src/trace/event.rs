//! What a rank tells the job while it runs.

use super::profile::Profile;
use super::{Call, CommunicatorInfo};
use crate::finding::{Finding, Place};
use crate::mpi::io::store::FileRequest;
use crate::progress::Stream;
use crate::trace::Evidence;
use crate::trace::teamwork::TeamEvent;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    /// With the time of its first byte, on a clock that all ranks share.
    Output(Stream, #[serde(with = "serde_bytes")] Vec<u8>, f64),
    Finding(Finding),
    /// Replaces an earlier event with the same `index`: a call is sent again when it completes.
    Call(Box<Call>),
    Evidence(Evidence),
    Variables(super::variables::Insight),
    Communicator(CommunicatorInfo),
    /// Only a request with a ticket gets an answer.
    File {
        ticket: Option<u64>,
        request: FileRequest,
    },
    /// The Python files that, when open, start the program that this run starts.
    StartAlike(Vec<String>),
    /// The rank has computed for long without waiting, and is at this place. `None` once it waits again.
    Computing(Option<Place>),
    /// The rank is about to hold so many bytes in all.
    Memory(u64, Place),
    /// The turns of loops and recursions that the rank has made, told as it exits.
    Work(u64),
    /// Of a simulated run, from the rank that ends last.
    Profile(Box<Profile>),
    /// The rank has asked for more standard input than there was.
    InputEnded,
    /// What its OpenMP threads do.
    Team(TeamEvent),
    /// This rank records no more calls.
    TraceCut,
    /// The last event of a rank. `None` if an error or the job stopped it.
    Ended {
        exit_code: Option<i32>,
    },
}
