//! Keeps the record of collectives small where they have more ranks than one computer runs.
//!
//! Each of p ranks may have p parts in a buffer, and send p messages. Ranks that make the same calls are charged alike,
//! so that their records end at the same call.

use super::Call;
use crate::limits;
use crate::mpi::{Action, Communicator, Operation, Rank};

/// Once half of the values that may be recorded are used.
const FEWEST_PARTS: usize = 8;
/// A new communicator weighs as much as a message for each so many of its members.
const MEMBERS_PER_MESSAGE: usize = 32;

#[derive(Default)]
pub struct Allowance {
    messages_left: usize,
}

impl Allowance {
    pub fn new(ranks: u32) -> Allowance {
        Allowance { messages_left: limits::RECORDED_MESSAGES / ranks as usize }
    }

    pub fn is_spent(&self) -> bool {
        self.messages_left == 0
    }

    /// Charges what the average rank sends and receives in an algorithm that scales.
    pub fn start(&mut self, operation: &Operation) {
        if let Some((comm, root)) = among_many(operation) {
            self.spend(if root.is_some() { 2 } else { 2 * levels(comm) });
        }
    }

    pub fn create(&mut self, comm: &Communicator) {
        if is_large(comm) {
            self.spend(comm.group.len() / MEMBERS_PER_MESSAGE);
        }
    }

    /// Whether `call` may record another message. The root may always, as there is only one.
    pub fn admits_message(&mut self, operation: &Operation, call: &Call) -> bool {
        let Some((comm, root)) = among_many(operation) else { return true };
        if call.sent.len() + call.received.len() < 4 * levels(comm) + 4 || call.rank == root.unwrap_or(comm.group[0]) {
            return true;
        }
        self.spend(1);
        !self.is_spent()
    }

    fn spend(&mut self, messages: usize) {
        self.messages_left = self.messages_left.saturating_sub(messages);
    }
}

/// How many parts of each buffer to record.
pub fn parts(operation: &Operation, is_short_of_values: bool) -> usize {
    match among_many(operation) {
        Some((_, None)) if is_short_of_values => FEWEST_PARTS,
        Some((comm, None)) => limits::RECORDED_PARTS / comm.peers().len(),
        _ => usize::MAX,
    }
}

/// How many ranks bear the cost of `rank`'s buffers: a root holds a part for each of them.
pub fn bearers(operation: &Operation, rank: Rank, parts: usize) -> usize {
    if among_many(operation).is_some_and(|(_, root)| root == Some(rank)) { parts.max(1) } else { 1 }
}

/// The communicator and the root of a collective with many ranks.
fn among_many(operation: &Operation) -> Option<(&Communicator, Option<Rank>)> {
    let Action::Collective { root, .. } = operation.action else { return None };
    Some((operation.communicator.as_deref().filter(|comm| is_large(comm))?, root))
}

fn is_large(comm: &Communicator) -> bool {
    comm.peers().len() > limits::RANKS as usize
}

fn levels(comm: &Communicator) -> usize {
    comm.peers().len().next_power_of_two().ilog2() as usize
}
