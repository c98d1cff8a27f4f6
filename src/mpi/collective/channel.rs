//! The messages of one collective, which nothing else can match.

use super::Root;
use crate::finding::Problem;
use crate::mpi::group::Group;
use crate::mpi::messages::{EAGER_LIMIT, Header, Kind, Pattern, Payload, Receive};
use crate::mpi::{Mistake, Mpi, Operation, Region, Result};
use crate::request::Algorithm;
use futures::channel::oneshot;
use std::cell::Cell;
use std::rc::Rc;

/// A rank that only sends in a loop of collectives waits for its peer after this many bytes.
const MOST_AHEAD: usize = 1 << 20;
const BYTES_TO_KEEP_A_MESSAGE: usize = 256;
const FUNCTION_BITS: u32 = 12;
const LANE_BITS: u32 = 16;

#[derive(Clone, Copy, PartialEq)]
pub enum Manner {
    /// With the algorithm that the student asks for.
    Program(Option<Algorithm>),
    /// On the simulated cluster its bytes take no time, so neither names nor checks can change a run's times.
    Bookkeeping,
}

#[derive(Clone)]
pub struct Channel {
    pub mpi: Mpi,
    pub peers: Group,
    /// This process's index among the peers; `None` if they are an intercommunicator's other group.
    pub me: Option<usize>,
    manner: Manner,
    pub(super) operation: Rc<Operation>,
    context: u64,
    key: i64,
    /// The rounds of the phases so far.
    rounds: Cell<usize>,
}

impl Channel {
    /// The key includes the function, so ranks that disagree about it never get each other's data.
    pub(super) fn new(
        mpi: &Mpi,
        operation: &Rc<Operation>,
        context: u64,
        sequence: u32,
        peers: Group,
        manner: Manner,
    ) -> Channel {
        let key = (i64::from(sequence) << FUNCTION_BITS | i64::from(operation.origin.function.id)) << LANE_BITS;
        let me = peers.position(mpi.settings.rank);
        Channel {
            mpi: mpi.clone(),
            peers,
            me,
            manner,
            operation: operation.clone(),
            context,
            key,
            rounds: Cell::new(0),
        }
    }

    /// Another channel of the same operation.
    pub fn beside(&self, context: u64, sequence: u32, peers: Group) -> Channel {
        Channel::new(&self.mpi, &self.operation, context, sequence, peers, self.manner)
    }

    /// For one of several messages between the same two peers.
    #[must_use]
    pub fn lane(&self, lane: u32) -> Channel {
        Channel { key: self.key | i64::from(lane % (1 << LANE_BITS)), ..self.clone() }
    }

    pub(super) fn asked_for(&self) -> Option<Algorithm> {
        if let Manner::Program(algorithm) = self.manner { algorithm } else { None }
    }

    fn is_weightless(&self) -> bool {
        self.manner == Manner::Bookkeeping && self.mpi.settings.nodes.is_some()
    }

    pub fn size(&self) -> usize {
        self.peers.len()
    }

    /// This process's index, in an algorithm that only runs within one group.
    pub fn rank(&self) -> usize {
        self.me.unwrap_or_default()
    }

    pub fn others(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.size()).filter(|&peer| Some(peer) != self.me)
    }

    pub fn root_at(&self, index: usize) -> Root {
        if self.me == Some(index) { Root::Here } else { Root::At(index) }
    }

    pub fn index_of(&self, root: Root) -> usize {
        if let Root::At(index) = root { index } else { self.rank() }
    }

    /// Rounds count from the end of the last phase.
    pub fn end_phase(&self, rounds: usize) {
        self.rounds.update(|so_far| so_far + rounds);
    }

    pub fn send(&self, to: usize, round: usize, data: &Payload) {
        let (to, data) = (self.peers[to], if self.is_weightless() { data.in_annex() } else { data.clone() });
        let ahead = &self.mpi.messages.peers.of(to).unconfirmed_bytes;
        ahead.update(|bytes| bytes + data.len() + BYTES_TO_KEEP_A_MESSAGE);
        let kind = if data.len() > EAGER_LIMIT || ahead.get() > MOST_AHEAD { Kind::Synchronous } else { Kind::Message };
        if kind == Kind::Synchronous {
            ahead.set(0);
        }
        let round = (self.rounds.get() + round).try_into().unwrap_or(u16::MAX);
        let header = Header { context: self.context, tag: !self.key, round, ..Header::bare(kind, 0) };
        self.mpi.send_message(&self.operation, to, header, data);
    }

    pub async fn receive(&self, from: usize) -> Payload {
        let unpack = |payload: Payload| if self.is_weightless() { payload.out_of_annex() } else { payload };
        let pattern = Pattern { context: self.context, from: Some(self.peers[from]), tag: Some(!self.key) };
        if let Some(arrival) = self.mpi.take_message(&self.operation, pattern) {
            return unpack(arrival.payload);
        }
        let (to_task, arrived) = oneshot::channel();
        self.mpi.post_receive(pattern, Receive { operation: self.operation.clone(), to_task: Some(to_task) });
        self.operation.receiving_from.set(pattern.from);
        let payload = arrived.await.unwrap_or_default();
        self.operation.receiving_from.set(None);
        unpack(payload)
    }

    /// Data that is too short for the region is reported and stored; data that is too long is an error.
    pub fn store(&self, region: &Region, data: &[u8]) -> Result {
        let (sent, expected) = (data.len() as u64, region.size());
        if sent > expected {
            return Err(Mistake::CollectiveAmount { sent, expected }.into());
        } else if sent < expected {
            self.mpi.report(Mistake::CollectiveAmount { sent, expected }.at(Vec::new()), self.operation.origin);
        }
        region.write(&self.mpi, data)
    }

    pub fn load(&self, region: &Region) -> Result<Payload> {
        region.read(&self.mpi).map(Payload::from)
    }
}
