//! Handles the frames of windows as they arrive, during any call.

use super::Window;
use super::locks::Claim;
use super::wire::{self, Access, Effect, Message, Runs};
use crate::finding::Place;
use crate::mpi::abi::{Handle, Scalar};
use crate::mpi::constants::WIN_FLAVOR_DYNAMIC;
use crate::mpi::messages::Knowledge;
use crate::mpi::op::{Predefined, kernels};
use crate::mpi::remarks::Hole;
use crate::mpi::{Datatype, Process, Rank};
use std::ops::Range;
use std::rc::Rc;

impl Process {
    pub(in crate::mpi) fn serve_window(&self, from: Rank, context: u64, frame: &[u8]) {
        // An unlock can arrive after the window was freed.
        let Some(window) = self.windows.0.borrow().get(&context).cloned() else { return };
        if let (Some(peer), Ok(message)) = (window.communicator.group.position(from), postcard::from_bytes(frame)) {
            window.hear(self, peer, message);
        }
    }
}

impl Window {
    fn hear(&self, mpi: &Process, peer: usize, message: Message) {
        match message {
            Message::Access(access) => self.serve(mpi, peer, &access),
            Message::Accessed { ticket, before, after, holes, told } => {
                if !told.is_empty() {
                    mpi.messages.order.borrow_mut().learn_from_value(&told);
                }
                self.hear_accessed(mpi, peer, ticket, [before, after], &holes);
            }
            Message::Granted { ticket, told } => {
                mpi.messages.order.borrow_mut().learn(&told);
                self.hear_answer(ticket);
            }
            Message::NotAttached { ticket } => self.hear_not_attached(mpi, peer, ticket),
            Message::Flush { ticket } if self.mirror.is_some() => {
                self.everyone().for_each(|member| self.send(mpi, member, &Message::Relay { origin: peer, ticket }));
            }
            Message::Flush { ticket } => self.send(mpi, peer, &Message::Answer { ticket }),
            Message::Relay { origin, ticket } => self.send(mpi, origin, &Message::Answer { ticket }),
            Message::Answer { ticket } => self.hear_answer(ticket),
            Message::Lock { ticket, is_exclusive } => {
                if let Some(behind) = self.locks.borrow_mut().claim(Claim { origin: peer, ticket, is_exclusive }) {
                    self.send(mpi, peer, &Message::Queued { ticket, behind });
                }
                self.grant_locks(mpi);
            }
            Message::Queued { ticket, behind } => {
                if let Some(asked) = self.asked.borrow().get(&ticket) {
                    asked.operation.receiving_from.set(Some(self.member(behind)));
                }
            }
            Message::Unlock => {
                self.locks.borrow_mut().release(peer, &self.knowledge_of(mpi, peer));
                self.grant_locks(mpi);
            }
            Message::Posted => {
                mpi.messages.follow(self.member(peer));
                self.hear_posted(peer);
            }
            Message::Completed => {
                self.conflicts.borrow_mut().hear_completed(&self.knowledge_of(mpi, peer));
                self.hear_completed(peer);
            }
            Message::Update { ticket, changes } => self.hear_update(mpi, peer, ticket, changes),
        }
    }

    fn grant_locks(&self, mpi: &Process) {
        let locks = &mut *self.locks.borrow_mut();
        while let Some(Claim { origin, ticket, is_exclusive }) = locks.grant() {
            let told = locks.known_before(is_exclusive).beyond(&self.knowledge_of(mpi, origin));
            self.send(mpi, origin, &Message::Granted { ticket, told });
        }
    }

    /// When it sent its latest frame.
    fn knowledge_of(&self, mpi: &Process, peer: usize) -> Rc<Knowledge> {
        mpi.messages.order.borrow().heard_from(self.member(peer)).unwrap_or_default()
    }

    fn serve(&self, mpi: &Process, origin: usize, access: &Access) {
        let Access { effect, runs, data, wanted, .. } = access;
        if self.flavor == WIN_FLAVOR_DYNAMIC && !runs.iter().all(|&(start, length)| self.has_attached(start, length)) {
            return wanted
                .iter()
                .for_each(|wanted| self.send(mpi, origin, &Message::NotAttached { ticket: wanted.ticket }));
        }
        let told = self.check_access(mpi, access);
        let needed = if *effect == Effect::Put { wanted.map_or(0, |wanted| wanted.before) } else { u64::MAX };
        let holes = self.holes(mpi, origin, access);
        let before = self.read(mpi, runs, needed);
        let combined;
        let written = match *effect {
            Effect::Put => Some(*data),
            Effect::Get | Effect::AtomicGet => None,
            Effect::Accumulate { op, element } => {
                combined = combine(mpi, op, element, data, &before);
                combined.as_deref()
            }
            Effect::CompareAndSwap => {
                data.split_at_checked(before.len()).filter(|(_, old)| *old == before).map(|(new, _)| new)
            }
        };
        if let Some(written) = written {
            for (offset, bytes) in wire::spread(runs, written) {
                mpi.memory.write(self.base + offset, bytes);
                mpi.windows.note_remote_write(self.base + offset, bytes);
            }
            mpi.memory.unset().into_iter().for_each(|unset| unset.mark(&self.addresses(runs), &access.holes));
            self.share_access(mpi, runs, written);
        }
        if let Some(wanted) = wanted {
            let first = |bytes: &[u8], most: u64| (bytes.len() as u64).min(most) as usize;
            let after = written.unwrap_or(&before);
            let (before, after) = (&before[..first(&before, wanted.before)], &after[..first(after, wanted.after)]);
            // Where nothing is fetched, the answer is for the lab's checks and pictures.
            let timed_bytes = wanted.fetches.then_some(before.len());
            self.send_timed(
                mpi,
                origin,
                &Message::Accessed { ticket: wanted.ticket, before, after, holes, told },
                timed_bytes,
            );
        }
    }

    fn addresses(&self, runs: &Runs) -> Vec<Range<u64>> {
        runs.iter().map(|&(offset, length)| self.base + offset..self.base + offset + length).collect()
    }

    /// What nothing has set of the memory that an access meets.
    fn holes(&self, mpi: &Process, origin: usize, access: &Access) -> Vec<Hole> {
        let holes = mpi.memory.unset().map(|unset| unset.holes(&self.addresses(&access.runs))).unwrap_or_default();
        let computes = matches!(access.effect, Effect::Accumulate { op, .. } if op != Predefined::Replace as usize);
        if let Some((hole, caller)) = holes.first().zip(access.caller).filter(|_| computes) {
            let place = Place { call: Some(caller.call), ..mpi.surroundings.place(self.member(origin), caller.site) };
            mpi.observers().for_each(|observer| observer.accumulated_onto(mpi, hole, place.clone()));
        }
        holes
    }

    /// At most `most` bytes, packed.
    fn read(&self, mpi: &Process, runs: &Runs, most: u64) -> Vec<u8> {
        let mut packed = vec![0; most.min(runs.iter().map(|&(_, length)| length).sum()) as usize];
        let mut rest = &mut packed[..];
        for &(offset, length) in runs {
            let length = rest.len().min(length as usize);
            let Some(into) = rest.split_off_mut(..length).filter(|into| !into.is_empty()) else { break };
            mpi.memory.read(self.base + offset, into);
        }
        packed
    }

    /// Pieces that touch count as one.
    fn has_attached(&self, mut start: u64, length: u64) -> bool {
        let (attached, end) = (self.attached.borrow(), start + length);
        while let Some((_, &reached)) = attached.range(..=start).next_back().filter(|&(_, &reached)| reached > start) {
            start = reached;
            if start >= end {
                break;
            }
        }
        start >= end
    }
}

/// The origin has made sure that the operation is defined for the element.
fn combine(mpi: &Process, op: usize, element: i64, data: &[u8], old: &[u8]) -> Option<Vec<u8>> {
    let element = Handle::<Datatype>::from_word(element).object(mpi, "").ok()?;
    let kernel = kernels::find(Predefined::ALL.get(op)?.1, &element)?;
    let mut combined = old.to_vec();
    kernel(data, combined.get_mut(..data.len())?);
    Some(combined)
}
