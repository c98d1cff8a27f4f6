//! Shared windows (section 11.2.3) for guests that share no memory.
//!
//! Each process has a copy of the whole window, and a twin of that copy as all others know it. Before a call that
//! could order its stores before another's loads, it sends the differences to everyone and waits until they have them.
//! So a program without races sees what it would see in shared memory.

use super::Window;
use super::lane::wait_for_all;
use super::problem::WindowProblem;
use super::wire::{Message, Runs};
use crate::finding::Problem;
use crate::mpi::{Operation, Process, Rank, Result};
use bytemuck::{Pod, Zeroable};
use std::cell::RefCell;
use std::rc::Rc;

/// A window's copies are padded to whole blocks.
pub const BLOCK: usize = u64::BITS as usize;
/// The guest's memory is compared in pieces that stay in the cache.
const PIECE: usize = 512 * BLOCK;

pub struct Mirror {
    /// Of the first process's part.
    pub start: u64,
    twin: RefCell<Vec<[u8; BLOCK]>>,
    publishing: RefCell<Publication>,
}

/// The stores on their way, in order, with each other process's confirmation.
type Publication = (Rc<[Change]>, Vec<Rc<Operation>>);

/// New values for some bytes of a block. Its other bytes may be another process's to write.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
struct Change {
    block: u32,
    /// A bit for each byte.
    changed: u64,
    bytes: [u8; BLOCK],
}

/// A byte that two processes stored to without knowing of each other.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Clash {
    is_same_value: bool,
    offset: u64,
}

impl Mirror {
    /// All copies start as zeros.
    pub fn new(mpi: &Process, start: u64, size: u64) -> Mirror {
        let twin = vec![[0; BLOCK]; (size as usize).div_ceil(BLOCK)];
        mpi.memory.write(start, twin.as_flattened());
        Mirror { start, twin: twin.into(), publishing: RefCell::default() }
    }

    /// The bytes that differ from the twin, which takes them on.
    fn take_stores(&self, mpi: &Process) -> Vec<Change> {
        let (mut changes, mut piece) = (Vec::new(), Vec::new());
        for (first, known) in (0..).step_by(PIECE / BLOCK).zip(self.twin.borrow_mut().chunks_mut(PIECE / BLOCK)) {
            piece.resize(known.len(), [0; BLOCK]);
            mpi.memory.read(self.address_of(first), piece.as_flattened_mut());
            for (block, (&bytes, known)) in (first..).zip(piece.iter().zip(known)) {
                if let changed @ 1.. = differences(&bytes, known) {
                    changes.push(Change { block, changed, bytes });
                    *known = bytes;
                }
            }
        }
        changes
    }

    /// Writes to the copy and the twin. Gives the worst clash with this process's own stores.
    fn apply(&self, mpi: &Process, sender: Rank, changes: &[Change]) -> Option<Clash> {
        let (twin, (sent, confirmations)) = (&mut *self.twin.borrow_mut(), &*self.publishing.borrow());
        let is_unaware = |one: &Rc<Operation>| one.receiving_from.get() == Some(sender) && !mpi.is_complete(one);
        let crossed: &[Change] = if confirmations.iter().any(is_unaware) { sent } else { &[] };
        let (mut own, mut worst) = (Vec::new(), None);
        for neighbours in changes.chunk_by(|one, next| one.block + 1 == next.block) {
            own.resize(neighbours.len(), [0; BLOCK]);
            mpi.memory.read(self.address_of(neighbours[0].block), own.as_flattened_mut());
            for (&Change { block, changed, bytes }, own) in neighbours.iter().zip(&mut own) {
                let known = twin.get_mut(block as usize)?;
                let sent = crossed.binary_search_by_key(&block, |sent| sent.block).map_or(0, |at| crossed[at].changed);
                let both = changed & (sent | differences(own, known));
                for at in (0..BLOCK).filter(|at| changed >> at & 1 == 1) {
                    if both >> at & 1 == 1 {
                        let clash =
                            Clash { is_same_value: own[at] == bytes[at], offset: (block as usize * BLOCK + at) as u64 };
                        worst = Some(clash.min(worst.unwrap_or(clash)));
                    }
                    (own[at], known[at]) = (bytes[at], bytes[at]);
                }
            }
            mpi.memory.write(self.address_of(neighbours[0].block), own.as_flattened());
        }
        worst
    }

    fn address_of(&self, block: u32) -> u64 {
        self.start + u64::from(block) * BLOCK as u64
    }
}

/// A bit for each byte that differs.
pub fn differences(one: &[u8; BLOCK], other: &[u8; BLOCK]) -> u64 {
    // Nearly all blocks are equal, and words compare far faster than bytes.
    let [words, other_words]: [[u64; BLOCK / 8]; 2] = [*one, *other].map(bytemuck::cast);
    if words.iter().zip(other_words).fold(0, |bits, (word, other)| bits | (word ^ other)) == 0 {
        return 0;
    }
    const LOW: u64 = u64::from_ne_bytes([0x7f; 8]);
    words.iter().zip(other_words).rev().fold(0, |bits, (word, other)| {
        // The top bit of each byte that is not zero; the product then gathers these in the top byte.
        let unequal = u64::from_le(word ^ other);
        let tops = (((unequal & LOW) + LOW) | unequal) & !LOW;
        bits << 8 | (tops >> 7).wrapping_mul(0x0102_0408_1020_4080) >> 56
    })
}

impl Window {
    /// Makes this process's stores visible to all others.
    pub(super) async fn publish(&self, mpi: &Process) -> Result {
        let Some(mirror) = self.mirror.as_ref().filter(|_| self.parts.len() > 1) else { return Ok(()) };
        let changes: Rc<[Change]> = mirror.take_stores(mpi).into();
        if changes.is_empty() {
            return Ok(());
        }
        let update = |ticket| Message::Update { ticket: Some(ticket), changes: bytemuck::cast_slice(&changes) };
        let confirmations = self.others().map(|peer| self.ask(mpi, peer, 1, update)).collect::<Result<Vec<_>>>()?;
        mirror.publishing.replace((changes, confirmations.clone()));
        let confirmed = wait_for_all(mpi, &confirmations).await;
        mirror.publishing.take();
        confirmed
    }

    /// Passes on what an access wrote to this process's part. The origin's flush waits until all have it.
    pub(super) fn share_access(&self, mpi: &Process, runs: &Runs, packed: &[u8]) {
        let Some(mirror) = &self.mirror else { return };
        let mut changes: Vec<Change> = Vec::new();
        let offsets = runs.iter().flat_map(|&(offset, length)| offset..offset + length);
        for (offset, &byte) in offsets.map(|offset| (self.base - mirror.start + offset) as usize).zip(packed) {
            let (block, at) = ((offset / BLOCK) as u32, offset % BLOCK);
            let mut change = changes.pop_if(|last| last.block == block).unwrap_or(Change { block, ..Change::zeroed() });
            (change.changed, change.bytes[at]) = (change.changed | 1 << at, byte);
            changes.push(change);
        }
        mirror.apply(mpi, mpi.settings.rank, &changes);
        let update = Message::Update { ticket: None, changes: bytemuck::cast_slice(&changes) };
        self.others().for_each(|peer| self.send(mpi, peer, &update));
    }

    pub(super) fn hear_update(&self, mpi: &Process, peer: usize, ticket: Option<u64>, changes: &[u8]) {
        let (Some(mirror), Ok(changes)) = (&self.mirror, bytemuck::try_cast_slice(changes)) else { return };
        // Any load may see the new values.
        mpi.messages.follow(self.member(peer));
        if let Some(Clash { is_same_value, offset }) = mirror.apply(mpi, self.member(peer), changes) {
            let (window, rank, other) = (self.name(mpi), mpi.settings.rank.0, self.member(peer).0);
            let (rank, other) = (rank.min(other), rank.max(other));
            let problem = match is_same_value {
                _ if mpi.surroundings.has_atomics() => WindowProblem::SharedAtomics { window, rank, other, offset },
                true => WindowProblem::SharedStoresCoincide { window, rank, other, offset },
                false => WindowProblem::SharedStoresRace { window, rank, other, offset },
            };
            mpi.report(problem.at(Vec::from_iter(self.place(mpi))), mpi.call.origin.get());
        }
        ticket.into_iter().for_each(|ticket| self.send(mpi, peer, &Message::Answer { ticket }));
    }

    fn others(&self) -> impl Iterator<Item = usize> {
        self.everyone().filter(|&peer| peer != self.communicator.rank)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(200))]

        #[test]
        fn each_changed_byte_has_its_bit(changes in prop::collection::btree_map(0..BLOCK, 1..=u8::MAX, 0..BLOCK), old: u8) {
            let mut block = [old; BLOCK];
            changes.iter().for_each(|(&at, flipped)| block[at] ^= flipped);
            prop_assert_eq!(differences(&block, &[old; BLOCK]), changes.keys().map(|at| 1u64 << at).sum::<u64>());
        }
    }
}
