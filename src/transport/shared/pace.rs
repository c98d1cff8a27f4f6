//! When a rank spins instead of sleeping, and when a polling rank gives its core away.

use std::cell::Cell;

/// Looks at the doorbell: several times as long as falling asleep and waking takes.
const MOST_SPINS: u32 = 4000;
/// A rank whose spinning fails spins less, but tries in full again at every this many waits.
const WAITS_PER_TRIAL: u32 = 64;
const POLLS_PER_NAP: u32 = 128;
const NAP_MS: f64 = 0.05;

pub struct Pace {
    has_core: bool,
    spins: Cell<u32>,
    waits: Cell<u32>,
    polls: Cell<u32>,
}

impl Pace {
    pub fn new(has_core: bool) -> Pace {
        Pace { has_core, spins: MOST_SPINS.into(), waits: 0.into(), polls: 0.into() }
    }

    /// Whether `has_rung` came true. It will not if other programs keep the peer from its core.
    pub fn spin(&self, has_rung: impl Fn() -> bool) -> bool {
        if !self.has_core {
            return false;
        }
        self.waits.update(|waits| (waits + 1) % WAITS_PER_TRIAL);
        let spins = if self.waits.get() == 0 { MOST_SPINS } else { self.spins.get() };
        let succeeded = (0..spins).any(|_| has_rung());
        self.spins.update(|spins| if succeeded { MOST_SPINS } else { spins / 2 });
        succeeded
    }

    /// A browser has no `sched_yield`, and the rank that a poll waits for may need this core.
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
        assert!(total <= 12 * MOST_SPINS, "{total}");
        assert!((0..WAITS_PER_TRIAL).any(|_| spin(1000)) && spin(1000));
        assert!(!Pace::new(false).spin(|| true));
    }
}
