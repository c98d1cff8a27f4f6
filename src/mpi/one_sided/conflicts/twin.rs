//! Finds an owner's stores that no sanitizer passes on, by comparing its window with a copy.
//!
//! A store counts as early as it can have been for the accesses after it, and as late for those before it.
//! So a comparison that is left out to save time hides a conflict at worst.

use super::Conflicts;
use super::log::{Arrival, Use, Visit};
use crate::mpi::Process;
use crate::mpi::messages::Stamp;
use crate::mpi::one_sided::shared::{BLOCK, differences};
use crate::mpi::one_sided::{Window, Windows};
use crate::rank::bits_of;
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
    size: usize,
    /// For each block, the last stores that were found: their tick, and a bit for each of their bytes.
    stored: Vec<(u64, u64)>,
    /// The tick at the end of the last call that began with a comparison.
    synchronised: u64,
    allowance: u64,
    /// The current call began with a comparison.
    is_due: bool,
    /// Some MPI call has been given a part of the window to write to.
    pub is_receiving: bool,
}

impl Twin {
    pub fn new(mpi: &Process, base: u64, size: u64) -> Option<Twin> {
        let (size, stamp) =
            ((size <= LARGEST_WINDOW).then_some(size as usize)?, mpi.messages.order.borrow_mut().tick(None));
        let (blocks, stored) = (vec![[0; BLOCK]; size.div_ceil(BLOCK)], vec![(0, 0); size.div_ceil(BLOCK)]);
        let (synchronised, is_due, is_receiving) = Default::default();
        let mut twin =
            Twin { base, blocks, stamp, size, stored, synchronised, allowance: ALLOWANCE, is_due, is_receiving };
        mpi.memory.read(base, &mut twin.blocks.as_flattened_mut()[..size]);
        Some(twin)
    }

    /// Takes on the stores so far to the blocks of `range`. Gives the bytes from the first to the last of them.
    fn take_stores(&mut self, mpi: &Process, range: Range<u64>) -> Option<Range<u64>> {
        let blocks = blocks_of(&range);
        let (mut now, start) = (vec![[0; BLOCK]; blocks.len()], blocks.start * BLOCK);
        let length = self.size.min(blocks.end * BLOCK) - start;
        mpi.memory.read(self.base + start as u64, &mut now.as_flattened_mut()[..length]);
        let mut span = None::<Range<u64>>;
        for (block, now) in blocks.zip(&now) {
            if let changed @ 1.. = differences(now, &self.blocks[block]) {
                let (tick, bytes) = self.stored[block];
                self.stored[block] = (self.stamp.tick, changed | if tick == self.stamp.tick { bytes } else { 0 });
                self.blocks[block] = *now;
                let start = (block * BLOCK) as u64;
                span = Some(span.map_or(start, |span| span.start)..start + BLOCK as u64);
            }
        }
        span
    }

    /// The tick up to which the stores are before an access. Between fences, not even the owner's own ones follow them.
    fn known_to(&self, visit: &Visit, arrival: &Arrival) -> u64 {
        let is_fenced = !arrival.is_passive && arrival.exposure.is_none();
        if is_fenced && visit.stamp.rank == self.stamp.rank { self.synchronised } else { arrival.knew_owner }
    }

    /// The first byte of `range` with a store after the tick `known`.
    fn first_store_after(&self, range: Range<u64>, known: u64) -> Option<u64> {
        let later = blocks_of(&range).filter(|&block| self.stored[block].0 > known);
        let bytes_of =
            |block: usize| bits_of(self.stored[block].1).map(move |at| (block * BLOCK) as u64 + u64::from(at));
        later.flat_map(bytes_of).find(|offset| range.contains(offset))
    }
}

fn blocks_of(range: &Range<u64>) -> Range<usize> {
    range.start as usize / BLOCK..(range.end as usize).div_ceil(BLOCK)
}

impl Windows {
    /// An access wrote these bytes, which may lie in several windows.
    pub(in crate::mpi::one_sided) fn note_remote_write(&self, address: u64, bytes: &[u8]) {
        for window in self.0.borrow().values() {
            let Some(twin) = &mut window.conflicts.borrow_mut().twin else { continue };
            let skipped = bytes.get(twin.base.saturating_sub(address) as usize..).unwrap_or_default();
            let copy = &mut twin.blocks.as_flattened_mut()[..twin.size];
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
        let cost = if is_active { 0 } else { (twin.size + BLOCK * conflicts.log.ranges()) as u64 };
        twin.allowance += ALLOWANCE_PER_CALL;
        if let Some(left) = twin.allowance.checked_sub(cost) {
            (twin.allowance, twin.is_due) = (left, true);
            self.compare(mpi, conflicts);
        }
    }

    /// After that call, so that the next stores count as later than all that it told others.
    pub(super) fn look_for_stores_again(&self, mpi: &Process) {
        let conflicts = &mut *self.conflicts.borrow_mut();
        let Some(twin) = conflicts.twin.as_mut().filter(|twin| twin.is_due) else { return };
        if twin.is_receiving {
            self.compare(mpi, conflicts);
        }
        if let Some(twin) = &mut conflicts.twin {
            twin.stamp = mpi.messages.order.borrow_mut().tick(None);
            (twin.synchronised, twin.is_due) = (twin.stamp.tick - 1, false);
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
        twin.take_stores(mpi, range.clone());
        let known = twin.known_to(visit, arrival);
        if let Some(offset) = twin.first_store_after(range, known) {
            let (store, knew) = (Visit::new(Use::Write, twin.stamp, (0, 0), None), mpi.messages.order.borrow().known());
            self.judge(mpi, conflicts, offset, [&store, visit], &knew);
        }
    }

    fn compare(&self, mpi: &Process, conflicts: &mut Conflicts) {
        let Some(mut twin) = conflicts.twin.take() else { return };
        let (knew, since) = (mpi.messages.order.borrow().known(), twin.stamp.tick - 1);
        let span = twin.take_stores(mpi, 0..twin.size as u64);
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
        conflicts.twin = Some(twin);
    }
}
