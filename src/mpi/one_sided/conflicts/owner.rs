//! Follows an owner's own loads and stores in its window, as far as the sanitizer passes them on.
//!
//! Each is a call through the gate, so there is an allowance. While that lasts the whole window is watched.
//! After that only the bytes that others reach are, for a few loads and stores with each access.

use super::Conflicts;
use super::log::{Use, Visit};
use super::twin::Twin;
use crate::mpi::abi::Raw;
use crate::mpi::one_sided::{Window, Windows};
use crate::mpi::{Observer, Operation, Process, Result, Role, Share};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::rc::Rc;

const ALLOWANCE: u32 = 4000;
const ALLOWANCE_PER_ACCESS: u32 = 4;
/// So often the whole window is watched anew, since filling it may use up the allowance.
const MOST_RENEWALS: u32 = 4;
const MOST_RUNS: usize = 1024;

#[derive(Default)]
pub struct Watch {
    /// The start and end of each watched run.
    runs: BTreeSet<(u64, u64)>,
    is_whole: bool,
    allowance: u32,
    renewals: u32,
    /// The visits since the last MPI call, by site and use, so that a loop over an array makes one range of the log.
    recent: BTreeMap<(u32, Use), Rc<Visit>>,
}

/// Tells the windows what their owner's MPI calls read and write.
pub struct Owner;

impl Observer for Owner {
    fn starting(&self, mpi: &Process, operation: &Rc<Operation>) -> Result {
        if mpi.windows.is_empty() {
            return Ok(());
        }
        for Share { role, region, .. } in operation.buffers.iter().flat_map(|transfer| &transfer.shares) {
            let Range { start, end } = region.span();
            for window in mpi.windows.all().iter().filter(|it| it.offsets_of(start as u64..end as u64).is_some()) {
                if *role == Role::Recv {
                    window.expect_writes();
                    continue;
                }
                let mut runs = Vec::new();
                region
                    .for_each_run(|start, length| runs.extend((runs.len() < MOST_RUNS).then(|| start..start + length)));
                runs.into_iter().for_each(|run| window.visit_own(mpi, run, Use::Read));
            }
        }
        Ok(())
    }

    fn accessing(&self, mpi: &Process, _: Raw, address: u64, length: u64, role: Role) -> Result {
        let is_written = |window: &&Rc<Window>| {
            role == Role::Recv && window.offsets_of(address..address.saturating_add(length)).is_some()
        };
        mpi.windows.0.borrow().values().filter(is_written).for_each(|window| window.expect_writes());
        Ok(())
    }

    fn returned(&self, mpi: &Process) {
        mpi.windows.0.borrow().values().for_each(|window| window.look_for_stores_again(mpi));
    }
}

impl Windows {
    /// The program itself loads from, or stores to, these addresses.
    pub fn touch(&self, mpi: &Process, addresses: Range<u64>, is_store: bool) {
        for window in self.0.borrow().values().filter(|window| window.offsets_of(addresses.clone()).is_some()) {
            window.visit_own(mpi, addresses.clone(), if is_store { Use::Write } else { Use::Read });
            let conflicts = &mut *window.conflicts.borrow_mut();
            conflicts.watch.allowance = conflicts.watch.allowance.saturating_sub(1);
            if conflicts.watch.allowance == 0 && !conflicts.watch.runs.is_empty() {
                window.stop_watching(mpi, &mut conflicts.watch);
                conflicts.lose_sight(mpi);
            }
        }
    }
}

impl Window {
    /// Once the window is made.
    pub(in crate::mpi::one_sided) fn follow_owner(&self, mpi: &Process) {
        if mpi.settings.checking && self.own_size() > 0 {
            self.conflicts.borrow_mut().twin = Twin::new(mpi, self.base, self.own_size());
            self.renew_watch(mpi);
        }
    }

    pub(in crate::mpi::one_sided) fn renew_watch(&self, mpi: &Process) {
        let (watch, size) = (&mut self.conflicts.borrow_mut().watch, self.own_size());
        if mpi.settings.checking && size > 0 && !watch.is_whole && watch.renewals < MOST_RENEWALS {
            self.stop_watching(mpi, watch);
            (watch.renewals, watch.allowance) = (watch.renewals + 1, ALLOWANCE);
            watch.is_whole = self.start_watching(mpi, watch, std::slice::from_ref(&(0..size)));
        }
    }

    /// Before the window is freed.
    pub(in crate::mpi::one_sided) fn leave_owner(&self, mpi: &Process) {
        self.stop_watching(mpi, &mut self.conflicts.borrow_mut().watch);
    }

    /// An access has reached `ranges`. The owner may be waiting for the values of a passive write.
    pub(super) fn watch_reached(&self, mpi: &Process, conflicts: &mut Conflicts, ranges: &[Range<u64>], tells: bool) {
        let watch = &mut conflicts.watch;
        if watch.is_whole {
            return;
        }
        watch.allowance = ALLOWANCE.min(watch.allowance + ALLOWANCE_PER_ACCESS);
        let has_room = self.own_size() > 0 && watch.runs.len() + ranges.len() <= MOST_RUNS;
        if !(has_room && self.start_watching(mpi, watch, ranges)) && tells {
            conflicts.lose_sight(mpi);
        }
    }

    /// Tells whether loads and stores can be watched at all.
    fn start_watching(&self, mpi: &Process, watch: &mut Watch, ranges: &[Range<u64>]) -> bool {
        let new = ranges.iter().filter(|range| !watch.runs.contains(&(range.start, range.end)));
        let new: BTreeSet<(u64, u64)> = new.map(|range| (range.start, range.end)).collect();
        let is_watched = mpi.observers().any(|observer| observer.watch_window(&self.addresses_of(&new), true));
        watch.runs.extend(new.into_iter().filter(|_| is_watched));
        is_watched
    }

    fn stop_watching(&self, mpi: &Process, watch: &mut Watch) {
        let runs = self.addresses_of(&std::mem::take(&mut watch.runs));
        mpi.observers().for_each(|observer| _ = observer.watch_window(&runs, false));
        watch.is_whole = false;
    }

    fn expect_writes(&self) {
        self.conflicts.borrow_mut().twin.iter_mut().for_each(|twin| twin.is_receiving = true);
    }

    fn visit_own(&self, mpi: &Process, addresses: Range<u64>, usage: Use) {
        let Some(offsets) = self.offsets_of(addresses) else { return };
        let (conflicts, origin) = (&mut *self.conflicts.borrow_mut(), mpi.call.origin.get());
        let recent = &mut conflicts.watch.recent;
        if recent.values().next().is_some_and(|visit| visit.call != origin.index) {
            recent.clear();
        }
        let new = || Visit::new(usage, mpi.messages.order.borrow_mut().tick(None), (origin.site, origin.index), None);
        let visit = recent.entry((origin.site, usage)).or_insert_with(new).clone();
        let knew = mpi.messages.order.borrow().known();
        self.enter(mpi, conflicts, offsets, &visit, &knew);
    }

    /// 0 where the owner is not followed: others store to a shared window too, and a dynamic one has no size.
    fn own_size(&self) -> u64 {
        if self.mirror.is_some() { 0 } else { self.parts[self.communicator.rank].size }
    }

    fn offsets_of(&self, Range { start, end }: Range<u64>) -> Option<Range<u64>> {
        let offsets = start.saturating_sub(self.base)..end.saturating_sub(self.base).min(self.own_size());
        (!offsets.is_empty()).then_some(offsets)
    }

    fn addresses_of(&self, runs: &BTreeSet<(u64, u64)>) -> Vec<Range<u64>> {
        runs.iter().map(|&(start, end)| self.base + start..self.base + end).collect()
    }
}
