//! What the unit tests share.

mod cluster;
mod guest;

pub use cluster::Cluster;
pub use guest::{TestGuest, constant};

use proptest::test_runner::{Config, RngSeed};

/// How many inputs a property test tries: `usual`, or with `EFFORT=50` fifty times as many.
pub fn cases(usual: u32) -> u32 {
    usual * std::env::var("EFFORT").map_or(1, |effort| effort.parse().expect("EFFORT is a whole number"))
}

/// Property tests try the same inputs in every run.
pub fn seeded(usual: u32) -> Config {
    Config { cases: cases(usual), rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// A small generator (SplitMix64) for schedules and data.
#[derive(Clone)]
pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) % bound as u64) as usize
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }
}
