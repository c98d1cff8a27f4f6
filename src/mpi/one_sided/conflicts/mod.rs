//! Finds, at the target, visits to the same bytes that nothing orders (section 11.7).
//!
//! One visit is before another if the second's process knew of the first's end. Messages, collectives, fences, locks
//! and values that a loop waited for pass such knowledge on. Where the lab cannot tell whether it was passed on, it
//! takes it that it was, so a conflict that it reports is real.

mod log;
mod owner;
mod twin;
mod verdict;

pub use owner::Owner;

use super::Window;
use super::problem::WindowProblem;
use super::wire::{Access, Epoch};
use crate::finding::Problem;
use crate::mpi::messages::Knowledge;
use crate::mpi::{Origin, Process};
use log::{Arrival, Log, Use, Visit};
use owner::Watch;
use std::ops::Range;
use std::rc::Rc;
use twin::Twin;
use verdict::Suspect;

/// With more ranges, the log starts again.
const MOST_RANGES: usize = 1 << 16;
/// The largest value that a machine reads and writes in one step.
const WORD: u64 = 8;

#[derive(Default)]
pub struct Conflicts {
    log: Log<Visit>,
    /// The calls that promised `MPI_MODE_NOPUT` for an epoch.
    promises: Vec<(Epoch, Origin)>,
    posts: u64,
    /// Between `MPI_Win_post` and the end of its wait, what the origins knew as they completed.
    exposure: Option<Knowledge>,
    /// What the origins of passive writes knew. Whoever sees one of the values learns that.
    writers: Knowledge,
    /// The owner may have read the passive writes that came up to this tick without the lab's knowledge.
    unwatched_until: u64,
    /// The owner has locked its own window, as it does to poll or to be polled.
    pub has_locked_own: bool,
    suspects: Vec<Suspect>,
    watch: Watch,
    twin: Option<Twin>,
}

impl Window {
    /// Before the access is applied. Gives what the values that it fetches may tell its origin.
    pub(super) fn check_access(&self, mpi: &Process, access: &Access) -> Knowledge {
        let (Some(caller), conflicts) = (access.caller, &mut *self.conflicts.borrow_mut()) else {
            return Knowledge::default();
        };
        let (usage, me) = (Use::of(access.effect), mpi.settings.rank);
        let knew = mpi.messages.order.borrow().heard_from(caller.stamp.rank).unwrap_or_default();
        let ranges: Vec<Range<u64>> = access.runs.iter().map(|&(start, length)| start..start + length).collect();
        let is_word = matches!(access.runs[..], [(_, ..=WORD)]);
        let is_passive = access.epoch == Epoch::Lock;
        let can_be_polled = is_passive && (is_word || usage.is_atomic());
        let arrival = Arrival {
            function: caller.function.into(),
            tick: mpi.messages.order.borrow_mut().tick(None).tick,
            knew_owner: knew.tick_of(me),
            exposure: (access.epoch == Epoch::Exposure).then_some(conflicts.posts),
            is_passive,
            can_be_polled,
        };
        let visit = Visit::new(usage, caller.stamp, (caller.site, caller.call), Some(arrival));

        let function = || caller.function.to_owned();
        if self.has_lost_memory(mpi) {
            let memory = self.memory_name(mpi, self.communicator.rank);
            let problem = WindowProblem::AccessToLostMemory { access: function(), memory, target: me.0 };
            mpi.report(
                problem.at(visit.place(mpi).into_iter().chain(self.place(mpi)).collect()),
                mpi.call.origin.get(),
            );
            conflicts.twin = None;
        }
        let promise = conflicts.promises.iter().find(|(epoch, _)| *epoch == access.epoch);
        if let Some(&(_, promised)) = promise.filter(|_| usage.writes()) {
            let problem = WindowProblem::BrokenNoPut { access: function(), target: me.0 };
            mpi.report(problem.at(visit.place(mpi).into_iter().chain([mpi.place_of(promised)]).collect()), promised);
        }

        let fetches = caller.fetches;
        for range in &ranges {
            if fetches && usage.is_atomic() && is_passive {
                let written = conflicts.log.within(range.clone()).filter(|(_, it)| it.usage == Use::AtomicWrite);
                written.for_each(|(_, write)| write.is_seen.set(true));
            }
            self.enter(mpi, conflicts, range.clone(), &visit, &knew);
            self.compare_with_stores(mpi, conflicts, range.clone(), &visit);
        }
        if is_passive && usage.writes() {
            conflicts.writers.join(&knew);
        }
        self.watch_reached(mpi, conflicts, &ranges, is_passive && usage.writes());

        let mut told = Knowledge::default();
        if fetches && can_be_polled {
            told = conflicts.writers.beyond(&knew);
            told.join(&mpi.messages.order.borrow().known().beyond(&knew));
        }
        told
    }

    /// Compares a visit, whose process `knew` this much, with the earlier ones to `range`, and logs it.
    fn enter(&self, mpi: &Process, conflicts: &mut Conflicts, range: Range<u64>, visit: &Rc<Visit>, knew: &Knowledge) {
        let mut rivals = Vec::new();
        for (bytes, earlier) in conflicts.log.within(range.clone()) {
            if earlier.is_like(visit) && earlier.site == visit.site && earlier.call != visit.call {
                [earlier, visit].iter().for_each(|look| look.is_poll.set(true));
            }
            if earlier.usage.conflicts_with(visit.usage) && !conflicts.is_before(mpi, earlier, knew) {
                rivals.push((bytes.start, earlier.clone()));
            }
        }
        for (offset, earlier) in &rivals {
            if visit.access.is_some() || earlier.access.is_some() {
                self.judge(mpi, conflicts, *offset, [earlier, visit], knew);
            }
        }
        if conflicts.log.ranges() > MOST_RANGES {
            conflicts.log = Log::default();
            conflicts.lose_sight(mpi);
        }
        // A read that a write follows can conflict with nothing that the write does not conflict with.
        let is_covered = |old: &Visit| visit.usage == Use::Write && knew.has_ended(&old.stamp) && !old.usage.writes();
        conflicts.log.add(range, visit, |old| old.is_like(visit) || is_covered(old));
    }

    /// Notes what the fence promises for the epoch after it.
    pub(super) fn note_fence(&self, mpi: &Process, fences: u64, promises_no_put: bool) {
        let promises = &mut self.conflicts.borrow_mut().promises;
        promises.retain(|&(epoch, _)| epoch == Epoch::Fence(fences - 1));
        promises.extend(promises_no_put.then(|| (Epoch::Fence(fences), mpi.call.origin.get())));
    }
}

impl Conflicts {
    /// At `MPI_Win_post`, which may promise `MPI_MODE_NOPUT`.
    pub fn expose(&mut self, promise: Option<Origin>) {
        (self.posts, self.exposure) = (self.posts + 1, Some(Knowledge::default()));
        self.promises = Vec::from_iter(promise.map(|origin| (Epoch::Exposure, origin)));
    }

    pub fn hear_completed(&mut self, origin_knew: &Knowledge) {
        self.exposure.iter_mut().for_each(|known| known.join(origin_knew));
    }

    /// At the end of `MPI_Win_wait`, which completes the epoch's accesses here.
    pub fn end_exposure(&mut self, mpi: &Process) {
        mpi.messages.order.borrow_mut().learn(&self.exposure.take().unwrap_or_default());
    }

    fn is_before(&self, mpi: &Process, earlier: &Visit, knew: &Knowledge) -> bool {
        let Some(arrival) = &earlier.access else { return knew.has_ended(&earlier.stamp) };
        let is_exposed = self.exposure.is_some() && arrival.exposure == Some(self.posts);
        let owner = mpi.settings.rank;
        (!is_exposed && knew.has_ended(&earlier.stamp))
            || (earlier.stamp.rank != owner && self.may_have_been_seen(earlier) && knew.tick_of(owner) >= arrival.tick)
    }

    fn may_have_been_seen(&self, write: &Visit) -> bool {
        let is_unwatched = |arrival: &Arrival| arrival.is_passive && arrival.tick <= self.unwatched_until;
        write.is_seen.get() || (write.usage.writes() && write.access.as_ref().is_some_and(is_unwatched))
    }

    /// From now on the owner may read, unobserved, what has been written so far.
    fn lose_sight(&mut self, mpi: &Process) {
        let order = &mut *mpi.messages.order.borrow_mut();
        order.learn_from_value(&self.writers);
        self.unwatched_until = order.known().tick_of(mpi.settings.rank);
    }
}
