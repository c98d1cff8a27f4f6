//! Which iterations a thread gets. The results are those of gcc's runtime.

use crate::environment::{Schedule, ScheduleKind};
use std::ops::Range;

/// A loop as a team divides it.
#[derive(Clone, Copy, Debug)]
pub struct Division {
    pub schedule: Schedule,
    pub iterations: u64,
    pub threads: u64,
}

/// All that a static schedule gives one thread: `length` iterations at `first`, and again after each `stride`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Share {
    pub first: u64,
    pub length: u64,
    pub stride: u64,
    /// Of the whole loop.
    end: u64,
}

impl Division {
    pub fn is_static(&self) -> bool {
        matches!(self.schedule.kind, ScheduleKind::Static | ScheduleKind::Auto)
    }

    pub fn share(&self, thread: u64) -> Share {
        let Division { schedule: Schedule { kind, chunk }, iterations: end, threads } = *self;
        if chunk == 0 || kind == ScheduleKind::Auto {
            let (each, left_over) = (end / threads, end % threads);
            let first = each * thread + thread.min(left_over);
            return Share { first, length: each + u64::from(thread < left_over), stride: end - first, end };
        }
        let first = chunk.saturating_mul(thread).min(end);
        // The compiled code adds the stride once more than it needs, which should not overflow.
        Share { first, length: chunk.min(end - first), stride: chunk.saturating_mul(threads).min(end - first), end }
    }

    /// The next chunk of a dynamic or guided loop, of which so many iterations are taken.
    pub fn chunk_after(&self, taken: u64) -> Option<Range<u64>> {
        let left = self.iterations.checked_sub(taken).filter(|&left| left > 0)?;
        let least = if self.schedule.kind == ScheduleKind::Guided { left.div_ceil(self.threads) } else { 1 };
        Some(taken..taken + self.schedule.chunk.max(least).min(left))
    }
}

impl Share {
    pub fn total(&self) -> u64 {
        self.last_chunk().map_or(0, |(earlier, last)| earlier * self.length + last.end - last.start)
    }

    pub fn ends_loop(&self) -> bool {
        self.last_chunk().is_some_and(|(_, last)| last.end == self.end)
    }

    pub fn chunk(&self, nth: u64) -> Option<Range<u64>> {
        let start = nth.checked_mul(self.stride)?.checked_add(self.first)?;
        (self.length > 0 && start < self.end).then(|| start..start + self.length.min(self.end - start))
    }

    /// With how many come before it.
    fn last_chunk(&self) -> Option<(u64, Range<u64>)> {
        let earlier = (self.end - self.first).checked_sub(1)? / self.stride;
        Some((earlier, self.chunk(earlier)?))
    }
}
