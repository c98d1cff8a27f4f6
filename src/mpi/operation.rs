//! One piece of communication from its start to its completion: what a request stands for.

use super::abi::Raw;
use super::collective::Method;
use super::constants::{ANY_SOURCE, ANY_TAG, PROC_NULL};
use super::op::Op;
use super::remarks::Remarks;
use super::{Communicator, Origin, Rank, RankSet, Region, Result};
use crate::cluster::Time;
use serde::{Deserialize, Serialize};
use std::cell::{Cell, RefCell};
use std::rc::Rc;

pub struct Operation {
    /// Counts this process's operations.
    pub id: u64,
    /// The call that started it.
    pub origin: Origin,
    /// The call whose arguments describe it: `origin`, except after `MPI_Start`.
    pub described_at: Origin,
    pub communicator: Option<Rc<Communicator>>,
    pub action: Action,
    pub buffers: Vec<Transfer>,
    /// The call that stored another request over this one's while it was open.
    pub request_overwritten: Cell<Option<Origin>>,
    /// The algorithm of a collective, once it has been chosen.
    pub method: Cell<Option<Method>>,
    pub remarks: RefCell<Remarks>,
    pub(super) outcome: RefCell<Option<Result<Status>>>,
    /// Replies that peers still owe.
    pub(super) replies_due: Cell<u32>,
    pub(super) sent_to: RefCell<RankSet>,
    /// On a simulated network, when the last byte of its messages will have left.
    pub(super) departure: Cell<Time>,
    /// The peer whose message a collective needs next.
    pub(super) receiving_from: Cell<Option<Rank>>,
    pub(super) last_serial: Cell<u64>,
}

/// A peer of `None` is `MPI_ANY_SOURCE`, and a tag of `None` is `MPI_ANY_TAG`.
#[derive(Clone)]
pub enum Action {
    Send {
        to: Rank,
        tag: i32,
        mode: SendMode,
    },
    Receive {
        from: Option<Rank>,
        tag: Option<i32>,
    },
    /// `takes` marks a matched probe, which removes the message.
    Probe {
        from: Option<Rank>,
        tag: Option<i32>,
        takes: bool,
    },
    /// `MPI_Mrecv`, whose message a probe took.
    ReceiveTaken,
    /// `sequence` counts the communicator's collectives. On an intercommunicator, bystanders know no `root`.
    Collective {
        sequence: u32,
        root: Option<Rank>,
        op: Option<Rc<Op>>,
    },
    /// An access to a window or, without buffers, a wait for another process of it.
    OneSided {
        op: Option<Rc<Op>>,
    },
    /// The other side is `MPI_PROC_NULL`.
    NoPeer(Role),
    /// Involves no other process: packing, a file, a generalized request.
    Local,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SendMode {
    Standard,
    Buffered,
    Synchronous,
    Ready,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    #[default]
    Send,
    Recv,
}

/// A buffer argument, and what an operation does with it.
#[derive(Clone)]
pub struct Transfer {
    pub role: Role,
    pub argument: Raw,
    pub shares: Vec<Share>,
}

/// The part of a buffer that goes to, or comes from, one peer.
#[derive(Clone)]
pub struct Share {
    /// `Send` in a `Recv` transfer is what an in-place call contributes.
    pub role: Role,
    /// `None` if it goes to every receiver, comes from a wildcard, or combines `senders`.
    pub peer: Option<Rank>,
    /// Whose values a reduction combines here.
    pub senders: RankSet,
    /// Tells apart several shares between the same two neighbours.
    pub lane: u32,
    pub region: Region,
}

impl Share {
    pub fn new(role: Role, peer: Option<Rank>, region: Region) -> Share {
        Share { role, peer, senders: RankSet::default(), lane: 0, region }
    }
}

impl Transfer {
    pub fn whole(role: Role, peer: Option<Rank>, region: &Region) -> Transfer {
        Transfer { role, argument: region.argument, shares: vec![Share::new(role, peer, region.clone())] }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Status {
    /// The sender's rank in the communicator.
    pub source: i32,
    pub tag: i32,
    pub bytes: u64,
    pub cancelled: bool,
}

impl Status {
    pub const EMPTY: Status = Status { source: ANY_SOURCE, tag: ANY_TAG, bytes: 0, cancelled: false };
    pub const FROM_NOBODY: Status = Status { source: PROC_NULL, ..Status::EMPTY };
    pub const CANCELLED: Status = Status { cancelled: true, ..Status::EMPTY };
}

impl Operation {
    /// Its own work is done. It completes once its messages have left and its peers have replied.
    pub fn finish(&self, outcome: Result<Status>) {
        *self.outcome.borrow_mut() = Some(outcome);
    }

    /// Nothing is left but for its messages to leave.
    pub fn needs_no_frame(&self) -> bool {
        self.is_finished() && self.replies_due.get() == 0
    }

    pub fn is_finished(&self) -> bool {
        self.outcome.borrow().is_some()
    }
}
