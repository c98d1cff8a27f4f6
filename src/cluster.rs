//! The machine that a run on the simulated cluster is timed on, and its time.

use crate::rank::Rank;
use serde::{Deserialize, Serialize};
use std::ops::{Add, Mul, Sub};

/// One counted operation of a C or C++ program. `docs/cluster.md` says how it was calibrated.
pub const OPERATION: Time = Time(200);
/// A poll that finds nothing, or a look at the clock.
pub const CALL: Time = Time(100_000);
/// Every run starts at the same date, in seconds since 1970, so that a program which reads it repeats too.
pub const START_SECONDS: i64 = 1_767_225_600;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Cluster {
    pub cores_per_node: u32,
    /// Between nodes.
    pub latency_us: f64,
    /// A GB is 1e9 bytes.
    #[serde(rename = "bandwidthGBs")]
    pub bandwidth_gbs: f64,
    /// Inside a node.
    pub local_latency_us: f64,
    #[serde(rename = "localBandwidthGBs")]
    pub local_bandwidth_gbs: f64,
}

impl Cluster {
    pub const DEFAULT: Cluster = Cluster {
        cores_per_node: 32,
        latency_us: 2.0,
        bandwidth_gbs: 10.0,
        local_latency_us: 0.3,
        local_bandwidth_gbs: 20.0,
    };

    /// The first figure that no machine can have, by its public name, with its least and greatest value.
    pub fn bad_figure(&self) -> Option<(&'static str, f64, f64)> {
        let figures = [
            ("coresPerNode", self.cores_per_node.into(), 1.0, 65_536.0),
            ("latencyUs", self.latency_us, 0.0, 1e7),
            ("bandwidthGBs", self.bandwidth_gbs, 1e-6, 1e6),
            ("localLatencyUs", self.local_latency_us, 0.0, 1e7),
            ("localBandwidthGBs", self.local_bandwidth_gbs, 1e-6, 1e6),
        ];
        let bad = figures.into_iter().find(|(_, value, least, most)| !(least..=most).contains(&value));
        bad.map(|(name, _, least, most)| (name, least, most))
    }

    /// The latency of a message, and for how long its bytes keep a rank busy.
    pub fn message_times(&self, is_local: bool, bytes: usize) -> (Time, Time) {
        let (latency_us, bandwidth_gbs) = match is_local {
            true => (self.local_latency_us, self.local_bandwidth_gbs),
            false => (self.latency_us, self.bandwidth_gbs),
        };
        (Time::from_ms(latency_us / 1e3), Time::from_ms(bytes as f64 / bandwidth_gbs / 1e6))
    }

    /// For ranks that each take so many cores. A rank with more threads than a node has cores gets a node of its own.
    pub fn nodes(&self, cores_per_rank: u32) -> Nodes {
        Nodes { ranks_per_node: (self.cores_per_node / cores_per_rank.max(1)).max(1) }
    }
}

impl Default for Cluster {
    fn default() -> Cluster {
        Cluster::DEFAULT
    }
}

/// Which ranks share a node. They fill the nodes in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Nodes {
    pub ranks_per_node: u32,
}

impl Nodes {
    pub fn of(self, rank: Rank) -> u32 {
        rank.0 / self.ranks_per_node
    }
}

/// A duration, or the time since the start of the run, in picoseconds. It stops at 213 days.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Time(pub u64);

impl Time {
    pub const ZERO: Time = Time(0);

    pub fn from_ms(ms: f64) -> Time {
        Time((ms * 1e9 + 0.5) as u64)
    }

    pub fn ms(self) -> f64 {
        self.0 as f64 / 1e9
    }
}

impl Add for Time {
    type Output = Time;

    fn add(self, other: Time) -> Time {
        Time(self.0.saturating_add(other.0))
    }
}

impl Sub for Time {
    type Output = Time;

    fn sub(self, other: Time) -> Time {
        Time(self.0.saturating_sub(other.0))
    }
}

impl Mul<u64> for Time {
    type Output = Time;

    fn mul(self, factor: u64) -> Time {
        Time(self.0.saturating_mul(factor))
    }
}
