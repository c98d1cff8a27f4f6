//! Finds an owner's stores that no sanitizer passes on, by comparing its window with a copy.
//!
//! A store counts as early as it can have been for the accesses after it, and as late for those before it.
//! So a comparison that is left out to save time hides a conflict at worst.

use super::Conflicts;
use super::log::{Arrival, Use, Visit};
use crate::mpi::one_sided::shared::{BLOCK, differences};
use crate::mpi::one_sided::{Window, Windows};
use crate::mpi::post::Stamp;
use crate::mpi::{Process, bits_of};
use std::ops::Range;

const LARGEST_WINDOW: u64 = 256 << 10;
/// In bytes to compare: at first, and with each call.
const ALLOWANCE: u64 = 16 << 20;
const ALLOWANCE_PER_CALL: u64 = 1 << 10;

pub struct Twin {
    base: u64,
    /// What the window would hold without its owner's stores since `stamp`.
    blocks: Vec<[u8; BLOCK]>,
    stamp: Stamp,
    /// For each byte, the tick of the last store that was found.
    stored: Vec<u32>,
    /// The tick at the end of the last call that began with a comparison.
    synchronised: u64,
    allowance: u64,
    /// The current call began with a comparison.
    is_due: bool,
}

impl Twin {
    pub fn new(mpi: &Process, base: u64, size: u64) -> Option<Twin> {
        let (stamp, stored) = (mpi.post.order.borrow_mut().tick(None), vec![0; size.min(LARGEST_WINDOW) as usize]);
        let mut twin =
            Twin { base, blocks: Vec::new(), stamp, stored, synchronised: 0, allowance: ALLOWANCE, is_due: false };
        twin.blocks = twin.read(mpi);
        (size <= LARGEST_WINDOW).then_some(twin)
    }

    fn read(&self, mpi: &Process) -> Vec<[u8; BLOCK]> {
        let mut blocks = vec![[0; BLOCK]; self.stored.len().div_ceil(BLOCK)];
        mpi.memory.read(self.base, &mut blocks.as_flattened_mut()[..self.stored.len()]);
        blocks
    }

    /// Takes on the stores so far. Gives the bytes from the first to the last of them.
    fn take_stores(&mut self, mpi: &Process) -> Option<Range<u64>> {
        let (now, mut span) = (self.read(mpi), None::<Range<u64>>);
        for (start, (now, before)) in (0..).step_by(BLOCK).zip(now.iter().zip(&self.blocks)) {
            if let changed @ 1.. = differences(now, before) {
                bits_of(changed).for_each(|at| self.stored[start as usize + at as usize] = self.stamp.tick as u32);
                span = Some(span.map_or(start, |span| span.start)..start + BLOCK as u64);
            }
        }
        self.blocks = now;
        span
    }

    /// The tick up to which the stores are before an access. Between fences, not even the owner's own ones follow them.
    fn known_to(&self, visit: &Visit, arrival: &Arrival) -> u64 {
        let is_fenced = !arrival.is_passive && arrival.exposure.is_none();
        if is_fenced && visit.stamp.rank == self.stamp.rank { self.synchronised } else { arrival.knew_owner }
    }

    /// The first byte of `range` with a store after the tick `known`.
    fn first_store_after(&self, range: Range<u64>, known: u64) -> Option<u64> {
        let ticks = self.stored.get(range.start as usize..range.end as usize)?;
        range.zip(ticks).find(|&(_, &tick)| u64::from(tick) > known).map(|(offset, _)| offset)
    }
}

impl Windows {
    /// An access wrote these bytes, which may lie in several windows.
    pub(in crate::mpi::one_sided) fn note_remote_write(&self, address: u64, bytes: &[u8]) {
        for window in self.0.borrow().values() {
            let Some(twin) = &mut window.conflicts.borrow_mut().twin else { continue };
            let skipped = bytes.get(twin.base.saturating_sub(address) as usize..).unwrap_or_default();
            let copy = &mut twin.blocks.as_flattened_mut()[..twin.stored.len()];
            let reached = copy.get_mut(address.saturating_sub(twin.base) as usize..).unwrap_or_default();
            let length = reached.len().min(skipped.len());
            reached[..length].copy_from_slice(&skipped[..length]);
        }
    }
}

impl Window {
    /// Before a call that may synchronise. One that opens or closes an epoch with the owner's help always looks.
    pub(in crate::mpi::one_sided) fn look_for_stores(&self, mpi: &Process, is_active: bool) {
        let conflicts = &mut *self.conflicts.borrow_mut();
        let Some(twin) = conflicts.twin.as_mut().filter(|twin| !twin.is_due) else { return };
        let cost = if is_active { 0 } else { (twin.stored.len() + BLOCK * conflicts.log.ranges()) as u64 };
        twin.allowance += ALLOWANCE_PER_CALL;
        if let Some(left) = twin.allowance.checked_sub(cost) {
            (twin.allowance, twin.is_due) = (left, true);
            self.compare(mpi, conflicts);
        }
    }

    /// After that call, so that the next stores count as later than all that it told others.
    pub(super) fn look_for_stores_again(&self, mpi: &Process) {
        let conflicts = &mut *self.conflicts.borrow_mut();
        if conflicts.twin.as_mut().is_some_and(|twin| std::mem::take(&mut twin.is_due)) {
            self.compare(mpi, conflicts);
            conflicts.twin.iter_mut().for_each(|twin| twin.synchronised = twin.stamp.tick - 1);
        }
    }

    /// For an access that is about to reach `range`.
    pub(super) fn compare_with_stores(
        &self,
        mpi: &Process,
        conflicts: &mut Conflicts,
        range: Range<u64>,
        visit: &std::rc::Rc<Visit>,
    ) {
        let (Some(twin), Some(arrival), false) = (&mut conflicts.twin, &visit.access, visit.has_met_store.get()) else {
            return;
        };
        let now = mpi.read_bytes("base", twin.base + range.start, range.end - range.start).unwrap_or_default();
        let copy = twin.blocks.as_flattened_mut().iter_mut().zip(&mut twin.stored).skip(range.start as usize);
        for ((before, stored), now) in copy.zip(now).filter(|((before, _), now)| **before != *now) {
            (*before, *stored) = (now, twin.stamp.tick as u32);
        }
        let known = twin.known_to(visit, arrival);
        if let Some(offset) = twin.first_store_after(range, known) {
            let (store, knew) = (Visit::new(Use::Write, twin.stamp, (0, 0), None), mpi.post.order.borrow().known());
            self.judge(mpi, conflicts, offset, [&store, visit], &knew);
        }
    }

    fn compare(&self, mpi: &Process, conflicts: &mut Conflicts) {
        let Some(mut twin) = conflicts.twin.take() else { return };
        let (knew, since) = (mpi.post.order.borrow().known(), twin.stamp.tick - 1);
        let span = twin.take_stores(mpi);
        let visits = span.into_iter().flat_map(|span| conflicts.log.within(span));
        let is_rival = |visit: &Visit| {
            visit.access.as_ref().is_some_and(|arrival| twin.known_to(visit, arrival) <= since)
                && !visit.has_met_store.get()
                && !conflicts.is_before(mpi, visit, &knew)
        };
        let rivals = visits.filter(|(_, visit)| is_rival(visit));
        let rivals = rivals.filter_map(|(bytes, visit)| Some((twin.first_store_after(bytes, since)?, visit.clone())));
        for (offset, visit) in rivals.collect::<Vec<_>>() {
            self.judge(mpi, conflicts, offset, [&visit, &Visit::new(Use::Write, twin.stamp, (0, 0), None)], &knew);
        }
        twin.stamp = mpi.post.order.borrow_mut().tick(None);
        conflicts.twin = Some(twin);
    }
}
