//! Finds, at the target, accesses to the same bytes that nothing orders (section 11.7).
//!
//! Only epochs decide, never the order of arrival, so a program gets the same findings in every run.

use super::Window;
use super::problem::{Location, WindowProblem};
use super::wire::{self, Access, Effect, Epoch, Runs};
use crate::check::{Place, Problem};
use crate::mpi::{Origin, Process, Rank};
use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

/// Ranges of one use in one epoch. Later ones are compared with these, but not kept.
const MOST_RANGES: usize = 1 << 16;
/// A larger window is not copied at each fence to find its owner's stores.
const MOST_WATCHED: u64 = 256 << 10;

#[derive(Default)]
pub struct Conflicts {
    /// Of all origins, in an epoch that the target takes part in.
    active: Log,
    /// By origin.
    locked: BTreeMap<usize, Log>,
    /// The calls that promised `MPI_MODE_NOPUT` for an epoch.
    promises: Vec<(Epoch, Origin)>,
    /// What the window would hold in this epoch without the owner's own stores.
    watched: Option<(Epoch, Vec<u8>)>,
}

#[derive(Default)]
struct Log {
    epoch: Option<Epoch>,
    /// By use.
    ranges: [Ranges<Rc<Visitor>>; 4],
}

struct Visitor {
    function: String,
    origin: Rank,
    site: u32,
    call: u64,
}

#[derive(Clone, Copy, PartialEq)]
enum Use {
    Write,
    Read,
    AtomicWrite,
    AtomicRead,
}

impl Use {
    fn of(effect: Effect) -> Use {
        match effect {
            Effect::Put => Use::Write,
            Effect::Get => Use::Read,
            Effect::Accumulate { .. } | Effect::CompareAndSwap => Use::AtomicWrite,
            Effect::AtomicGet => Use::AtomicRead,
        }
    }

    fn rivals(self) -> &'static [Use] {
        match self {
            Use::Write => &[Use::Write, Use::Read, Use::AtomicWrite, Use::AtomicRead],
            Use::Read => &[Use::Write, Use::AtomicWrite],
            Use::AtomicWrite => &[Use::Write, Use::Read],
            Use::AtomicRead => &[Use::Write],
        }
    }
}

impl Window {
    /// Before the access is applied.
    pub(super) fn check_access(&self, mpi: &Process, origin: usize, access: &Access) {
        let (Some(caller), conflicts) = (access.caller, &mut *self.conflicts.borrow_mut()) else { return };
        let (function, origin_rank) = (caller.function.into(), self.member(origin));
        let visitor = Rc::new(Visitor { function, origin: origin_rank, site: caller.site, call: caller.call });
        let (usage, ranges) =
            (Use::of(access.effect), || access.runs.iter().map(|&(start, length)| start..start + length));

        if self.has_lost_memory(mpi) {
            let (access, memory) = (visitor.function.clone(), self.memory_name(mpi, self.communicator.rank));
            let problem = WindowProblem::AccessToLostMemory { access, memory, target: mpi.settings.rank.0 };
            mpi.report(problem.at([visitor.place(mpi)].into_iter().chain(self.place(mpi)).collect()), mpi.origin.get());
        }
        let promise = conflicts.promises.iter().find(|(epoch, _)| *epoch == access.epoch);
        if let Some(&(_, promised)) = promise.filter(|_| matches!(usage, Use::Write | Use::AtomicWrite)) {
            let problem = WindowProblem::BrokenNoPut { access: visitor.function.clone(), target: mpi.settings.rank.0 };
            mpi.report(problem.at(vec![visitor.place(mpi), mpi.place_of(promised)]), promised);
        }
        ranges().for_each(|range| self.check_stores(mpi, conflicts, access.epoch, range, &visitor));

        let log = match access.epoch {
            Epoch::Lock(_) => conflicts.locked.entry(origin).or_default(),
            _ => &mut conflicts.active,
        };
        if log.epoch != Some(access.epoch) {
            *log = Log { epoch: Some(access.epoch), ..Log::default() };
        }
        let rival_in =
            |range: Range<u64>| usage.rivals().iter().find_map(|&rival| log.ranges[rival as usize].find(&range));
        if let Some((offset, rival)) = ranges().find_map(rival_in) {
            self.report_conflict(mpi, offset, [&visitor, rival]);
        }
        let may_be_over = caller.has_request && usage != Use::Write;
        let kept = &mut log.ranges[usage as usize];
        if !may_be_over && kept.0.len() < MOST_RANGES {
            ranges().for_each(|range| kept.insert(range, visitor.clone()));
        }
    }

    /// Ends the search for stores, and notes what the fence promises for the epoch after it.
    pub(super) fn check_before_fence(&self, mpi: &Process, fences: u64, promises_no_put: bool) {
        let (conflicts, ending) = (&mut *self.conflicts.borrow_mut(), Epoch::Fence(fences - 1));
        if conflicts.active.epoch == Some(ending) && conflicts.watched.is_some() {
            for (&start, (end, visitor)) in conflicts.active.ranges.iter().flat_map(|ranges| &ranges.0) {
                self.check_stores(mpi, conflicts, ending, start..*end, visitor);
            }
        }
        conflicts.promises.retain(|&(epoch, _)| epoch == ending);
        conflicts.promises.extend(promises_no_put.then(|| (Epoch::Fence(fences), mpi.origin.get())));
    }

    /// After a fence.
    pub(super) fn watch_stores(&self, mpi: &Process, fences: u64) {
        let size = self.parts[self.communicator.rank].size;
        let is_worth_it = mpi.settings.checking && size <= MOST_WATCHED && self.mirror.is_none();
        let copy = is_worth_it.then(|| mpi.read_bytes("base", self.base, size).ok()).flatten();
        self.conflicts.borrow_mut().watched = copy.map(|copy| (Epoch::Fence(fences), copy));
    }

    fn check_stores(&self, mpi: &Process, conflicts: &Conflicts, epoch: Epoch, range: Range<u64>, visitor: &Visitor) {
        let Some((_, copy)) = conflicts.watched.as_ref().filter(|(watched, _)| *watched == epoch) else { return };
        let Some(expected) = copy.get(range.start as usize..range.end as usize) else { return };
        let found = mpi.read_bytes("base", self.base + range.start, range.end - range.start).unwrap_or_default();
        if found != expected {
            let offset =
                range.start + found.iter().zip(expected).take_while(|(one, other)| one == other).count() as u64;
            let (access, origin, at) = (visitor.function.clone(), visitor.origin.0, self.location(mpi, offset));
            mpi.report(
                WindowProblem::StoreConflicts { access, origin, at }.at(vec![visitor.place(mpi)]),
                mpi.origin.get(),
            );
        }
    }

    fn report_conflict(&self, mpi: &Process, offset: u64, mut visitors: [&Visitor; 2]) {
        visitors.sort_by_key(|visitor| (visitor.origin, visitor.call));
        let [first, second] = visitors;
        let problem = WindowProblem::AccessesConflict {
            access: second.function.clone(),
            origin: second.origin.0,
            other_access: first.function.clone(),
            other: first.origin.0,
            other_line: first.place(mpi).line,
            at: self.location(mpi, offset),
        };
        mpi.report(problem.at(vec![second.place(mpi), first.place(mpi)]), mpi.origin.get());
    }

    fn location(&self, mpi: &Process, offset: u64) -> Location {
        let (own, target) = (self.communicator.rank, mpi.settings.rank.0);
        Location { memory: self.memory_name(mpi, own), target, displacement: offset / self.parts[own].unit }
    }
}

impl Conflicts {
    /// At `MPI_Win_post`, which may promise `MPI_MODE_NOPUT`.
    pub fn expose(&mut self, promise: Option<Origin>) {
        self.active = Log::default();
        self.promises = Vec::from_iter(promise.map(|origin| (Epoch::Exposure, origin)));
    }

    /// The program may have ordered its stores and the others' accesses by other means.
    pub fn stop_watching_stores(&mut self) {
        self.watched = None;
    }

    pub fn note_remote_write(&mut self, runs: &Runs, packed: &[u8]) {
        let Some((_, copy)) = &mut self.watched else { return };
        for (offset, bytes) in wire::spread(runs, packed) {
            copy.get_mut(offset as usize..offset as usize + bytes.len())
                .into_iter()
                .for_each(|to| to.copy_from_slice(bytes));
        }
    }
}

impl Visitor {
    fn place(&self, mpi: &Process) -> Place {
        Place { call: Some(self.call), ..mpi.surroundings.place(self.origin, self.site) }
    }
}

/// Disjoint ranges, by their start. A byte belongs to the first value that covered it.
struct Ranges<T>(BTreeMap<u64, (u64, T)>);

impl<T> Default for Ranges<T> {
    fn default() -> Self {
        Ranges(BTreeMap::new())
    }
}

impl<T: Clone> Ranges<T> {
    /// The first covered byte of `range`.
    fn find(&self, range: &Range<u64>) -> Option<(u64, &T)> {
        let around = self.0.range(..=range.start).next_back().filter(|(_, (end, _))| *end > range.start);
        let (&start, (_, value)) = around.or_else(|| self.0.range(range.clone()).next())?;
        Some((start.max(range.start), value))
    }

    fn insert(&mut self, mut range: Range<u64>, value: T) {
        while !range.is_empty() {
            let free_until = self.find(&range).map_or(range.end, |(covered, _)| covered);
            if free_until > range.start {
                self.0.insert(range.start, (free_until, value.clone()));
            }
            range.start = self.0.range(..=range.start).next_back().map_or(range.end, |(_, (end, _))| *end);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(200))]

        #[test]
        fn ranges_act_like_a_row_of_bytes(added in prop::collection::vec((0..40u64, 1..8u64), 0..20)) {
            let (mut ranges, mut bytes) = (Ranges::default(), [None; 48]);
            for (value, (start, length)) in added.into_iter().enumerate() {
                let range = start..start + length;
                let first = range.clone().find_map(|at| Some((at, bytes[at as usize].as_ref()?)));
                prop_assert_eq!(ranges.find(&range), first);
                range.clone().for_each(|at| _ = bytes[at as usize].get_or_insert(value));
                ranges.insert(range, value);
            }
        }
    }
}
