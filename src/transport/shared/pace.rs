//! When a worker spins instead of sleeping, and when a polling worker gives its core away.

use std::cell::Cell;

/// In looks at the doorbell: what falling asleep and waking costs.
const SLEEP: u32 = 1000;
/// A peer that has fallen asleep answers within a spin of this length.
const FEWEST_SPINS: u32 = 4 * SLEEP;
const MOST_SPINS: u32 = 20 * SLEEP;
/// A worker whose spinning fails tries again after this many waits.
const WAITS_PER_TRIAL: u32 = 64;
const POLLS_PER_NAP: u32 = 128;
const NAP_MS: f64 = 0.05;

pub struct Pace {
    has_core: bool,
    /// What spinning has saved, and so may waste.
    credit: Cell<u32>,
    polls: Cell<u32>,
}

impl Pace {
    pub fn new(has_core: bool) -> Pace {
        Pace { has_core, credit: MOST_SPINS.into(), polls: 0.into() }
    }

    /// Whether `has_rung` came true. It will not if other programs keep the peer from its core.
    pub fn spin(&self, has_rung: impl Fn() -> bool) -> bool {
        let credit = self.credit.get();
        let spins = if self.has_core && credit >= FEWEST_SPINS { credit.min(MOST_SPINS) } else { 0 };
        let succeeded = (0..spins).any(|_| has_rung());
        let credit = if succeeded { credit + SLEEP } else { credit - spins + FEWEST_SPINS.div_ceil(WAITS_PER_TRIAL) };
        self.credit.set(credit.min(2 * MOST_SPINS));
        succeeded
    }

    /// A browser has no `sched_yield`, and the worker that a poll waits for may need this core.
    pub fn nap_ms(&self) -> f64 {
        self.polls.update(|polls| (polls + 1) % POLLS_PER_NAP);
        if self.polls.get() == 0 && !self.has_core { NAP_MS } else { 0.0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spinning_in_vain_dwindles_and_comes_back_once_it_works() {
        let (pace, looks) = (Pace::new(true), Cell::new(0));
        let spin = |needed: u32| {
            looks.set(0);
            pace.spin(|| looks.replace(looks.get() + 1) == needed)
        };
        let total: u32 = (0..640).map(|_| u32::from(spin(u32::MAX)) + looks.get()).sum();
        assert!(total <= MOST_SPINS + 10 * FEWEST_SPINS + SLEEP, "{total}");
        assert!((0..WAITS_PER_TRIAL).any(|_| spin(1000)) && spin(1000));
        assert!(!Pace::new(false).spin(|| true));
    }
}
