//! Shared windows (section 11.2.3) for guests that share no memory.
//!
//! Each process has a copy of the whole window, and a twin of that copy as all others know it. Before a call that
//! could order its stores before another's loads, it sends the differences to everyone and waits until they have them.
//! So a program without races sees what it would see in shared memory.

use super::Window;
use super::lane::wait_for_all;
use super::problem::WindowProblem;
use super::wire::{self, Message, Runs};
use crate::check::Problem;
use crate::mpi::{Operation, Process, Result};
use std::cell::RefCell;
use std::rc::Rc;

/// The guest's memory is compared in pieces that stay in the cache.
const PIECE: usize = 32 << 10;

pub struct Mirror {
    /// Of the first process's part.
    pub start: u64,
    twin: RefCell<Vec<u8>>,
    /// The stores on their way, with each other process's confirmation.
    publishing: RefCell<(Runs, Vec<Rc<Operation>>)>,
}

impl Mirror {
    /// All copies start as zeros.
    pub fn new(mpi: &Process, start: u64, size: u64) -> Mirror {
        let twin = vec![0; size as usize];
        mpi.memory.write(start, &twin);
        Mirror { start, twin: twin.into(), publishing: RefCell::default() }
    }

    /// The bytes that differ from the twin, which takes them on.
    fn take_stores(&self, mpi: &Process) -> (Runs, Vec<u8>) {
        let (mut runs, mut bytes, mut piece) = (Runs::new(), Vec::new(), Vec::new());
        for (offset, known) in (0..).step_by(PIECE).zip(self.twin.borrow_mut().chunks_mut(PIECE)) {
            piece.resize(known.len(), 0);
            mpi.memory.read(self.start + offset, &mut piece);
            if piece != known {
                for (at, (&new, _)) in (offset..).zip(piece.iter().zip(&*known)).filter(|(_, (new, old))| new != old) {
                    wire::extend(&mut runs, at, 1);
                    bytes.push(new);
                }
                known.copy_from_slice(&piece);
            }
        }
        (runs, bytes)
    }

    /// Writes to the copy and the twin. Gives the first byte that this process has stored to as well, without
    /// `sender` knowing of it, and whether the two stored the same.
    fn apply(&self, mpi: &Process, sender: crate::mpi::Rank, runs: &Runs, packed: &[u8]) -> Option<(u64, bool)> {
        let (twin, (sent, confirmations)) = (&mut *self.twin.borrow_mut(), &*self.publishing.borrow());
        let has_crossed =
            confirmations.iter().any(|one| one.receiving_from.get() == Some(sender) && !mpi.is_complete(one));
        let was_sent = |at: u64| {
            sent[..sent.partition_point(|&(start, _)| start <= at)]
                .last()
                .is_some_and(|(start, length)| at < start + length)
        };
        // Many short runs cost less with one copy of their span.
        let first = runs.iter().map(|&(start, _)| start).min()?;
        let length = runs.iter().map(|&(start, length)| start + length).max()? - first;
        let (mut span, mut clash) = (mpi.read_bytes("base", self.start + first, length).ok()?, None);
        for (offset, bytes) in wire::spread(runs, packed) {
            let own = &mut span[(offset - first) as usize..][..bytes.len()];
            let known = twin.get_mut(offset as usize..)?.get_mut(..bytes.len())?;
            if has_crossed || own != known {
                let stored = (0..bytes.len())
                    .filter(|&at| own[at] != known[at] || (has_crossed && was_sent(offset + at as u64)));
                clash = stored.map(|at| (own[at] == bytes[at], offset + at as u64)).chain(clash).min();
            }
            own.copy_from_slice(bytes);
            known.copy_from_slice(bytes);
        }
        mpi.memory.write(self.start + first, &span);
        clash.map(|(is_same, offset)| (offset, is_same))
    }
}

impl Window {
    /// Makes this process's stores visible to all others.
    pub(super) async fn publish(&self, mpi: &Process) -> Result {
        let Some(mirror) = self.mirror.as_ref().filter(|_| self.parts.len() > 1) else { return Ok(()) };
        let (runs, bytes) = mirror.take_stores(mpi);
        if runs.is_empty() {
            return Ok(());
        }
        let update = |ticket| Message::Update { ticket: Some(ticket), runs: runs.clone(), bytes: &bytes };
        let confirmations = self.others().map(|peer| self.ask(mpi, peer, 1, update)).collect::<Result<Vec<_>>>()?;
        mirror.publishing.replace((runs, confirmations.clone()));
        let confirmed = wait_for_all(mpi, &confirmations).await;
        mirror.publishing.take();
        confirmed
    }

    /// Passes on what an access wrote to this process's part. The origin's flush waits until all have it.
    pub(super) fn share_access(&self, mpi: &Process, runs: &Runs, bytes: &[u8]) {
        let Some(mirror) = &self.mirror else { return };
        let runs: Runs = runs.iter().map(|&(offset, length)| (self.base - mirror.start + offset, length)).collect();
        mirror.apply(mpi, mpi.settings.rank, &runs, bytes);
        let update = Message::Update { ticket: None, runs, bytes };
        self.others().for_each(|peer| self.send(mpi, peer, &update));
    }

    pub(super) fn hear_update(&self, mpi: &Process, peer: usize, ticket: Option<u64>, runs: &Runs, bytes: &[u8]) {
        let Some(mirror) = &self.mirror else { return };
        if let Some((offset, is_same)) = mirror.apply(mpi, self.member(peer), runs, bytes) {
            let (window, rank, other) = (self.name(mpi), mpi.settings.rank.0, self.member(peer).0);
            let problem = match is_same {
                true => WindowProblem::SharedStoresCoincide { window, rank, other, offset },
                false => WindowProblem::SharedStoresRace { window, rank, other, offset },
            };
            mpi.report(problem.at(Vec::from_iter(self.place(mpi))), mpi.origin.get());
        }
        ticket.into_iter().for_each(|ticket| self.send(mpi, peer, &Message::Answer { ticket }));
    }

    fn others(&self) -> impl Iterator<Item = usize> {
        self.everyone().filter(|&peer| peer != self.communicator.rank)
    }
}
