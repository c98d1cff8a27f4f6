//! What the processes of a window tell each other. A `ticket` is the id of the operation that awaits the answer.

use super::Window;
use crate::mpi::Process;
use crate::mpi::messages::{Header, Kind, Knowledge, Payload, Stamp};
use crate::mpi::remarks::Hole;
use serde::{Deserialize, Serialize};

/// Offsets and lengths, in message order.
pub type Runs = Vec<(u64, u64)>;

#[derive(Serialize, Deserialize)]
pub enum Message<'a> {
    Access(#[serde(borrow)] Access<'a>),
    /// The target's memory around an access, as far as it was asked for.
    Accessed {
        ticket: u64,
        #[serde(with = "serde_bytes")]
        before: &'a [u8],
        #[serde(with = "serde_bytes")]
        after: &'a [u8],
        /// Of `before`.
        holes: Vec<Hole>,
        /// What those who wrote the values knew.
        told: Knowledge,
    },
    NotAttached {
        ticket: u64,
    },
    Flush {
        ticket: u64,
    },
    /// From a shared window's target, behind its updates: answer `origin`'s flush.
    Relay {
        origin: usize,
        ticket: u64,
    },
    Answer {
        ticket: u64,
    },
    Lock {
        ticket: u64,
        is_exclusive: bool,
    },
    /// With what those who held the lock before knew.
    Granted {
        ticket: u64,
        told: Knowledge,
    },
    /// The lock is not free. `behind` must let go of it first.
    Queued {
        ticket: u64,
        behind: usize,
    },
    Unlock,
    Posted,
    Completed,
    /// New contents of a shared window. With a ticket they are the program's own stores.
    Update {
        ticket: Option<u64>,
        #[serde(with = "serde_bytes")]
        changes: &'a [u8],
    },
}

#[derive(Serialize, Deserialize)]
pub struct Access<'a> {
    pub effect: Effect,
    pub epoch: Epoch,
    /// From the base of the target's part.
    pub runs: Runs,
    /// For `CompareAndSwap`, followed by the value to compare with.
    #[serde(with = "serde_bytes")]
    pub data: &'a [u8],
    pub holes: Vec<Hole>,
    pub wanted: Option<Wanted>,
    /// Only in check mode.
    pub caller: Option<Caller<'a>>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Effect {
    Put,
    Get,
    /// An index in `Predefined::ALL`, and the handle of a predefined datatype.
    Accumulate {
        op: usize,
        element: i64,
    },
    /// With `MPI_NO_OP`.
    AtomicGet,
    CompareAndSwap,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Epoch {
    /// How many fences came before.
    Fence(u64),
    /// Between the target's post and wait.
    Exposure,
    Lock,
}

/// How many bytes of the target's memory the origin needs.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Wanted {
    pub ticket: u64,
    pub before: u64,
    pub after: u64,
    /// The program itself gets them.
    pub fetches: bool,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Caller<'a> {
    pub function: &'a str,
    pub site: u32,
    pub call: u64,
    pub stamp: Stamp,
    pub fetches: bool,
}

impl Window {
    pub(super) fn send(&self, mpi: &Process, to: usize, message: &Message) {
        let timed_bytes = match message {
            Message::Access(access) => Some(access.data.len()),
            Message::Update { .. } => None,
            _ => Some(0),
        };
        self.send_timed(mpi, to, message, timed_bytes);
    }

    /// As `Messages::transmit`.
    pub(super) fn send_timed(&self, mpi: &Process, to: usize, message: &Message, bytes: Option<usize>) {
        let header = Header { context: self.communicator.context, ..Header::bare(Kind::OneSided, 0) };
        mpi.messages.transmit(self.member(to), header, Payload::encode(message), bytes);
    }
}

/// Adds a run, or lengthens the last one.
pub fn extend(runs: &mut Runs, offset: u64, length: u64) {
    match runs.last_mut() {
        Some((start, so_far)) if *start + *so_far == offset => *so_far += length,
        _ => runs.push((offset, length)),
    }
}

/// Each run's offset with its share of `packed`.
pub fn spread<'a>(runs: &'a Runs, mut packed: &'a [u8]) -> impl Iterator<Item = (u64, &'a [u8])> {
    runs.iter().map_while(move |&(offset, length)| Some((offset, packed.split_off(..length as usize)?)))
}
