//! The machine that a run on the simulated cluster is timed on, and its time.

use crate::rank::Rank;
use serde::{Deserialize, Serialize};
use std::ops::{Add, Mul, Sub};

/// One counted operation of a C or C++ program. `docs/simulated-cluster.md` says how it was calibrated.
pub const OPERATION: Time = Time(100);
/// A poll, or one of many looks at the clock in a row.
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

    /// The machines that the page offers, by the names that addresses, lessons and commands have for them.
    pub const NAMED: [(&str, Cluster); 4] = [
        ("default", Cluster::DEFAULT),
        ("ethernet", Cluster { cores_per_node: 4, latency_us: 50.0, bandwidth_gbs: 0.125, ..Cluster::DEFAULT }),
        ("supercomputer", Cluster { cores_per_node: 128, latency_us: 1.0, bandwidth_gbs: 25.0, ..Cluster::DEFAULT }),
        ("classroom", Cluster { cores_per_node: 1, latency_us: 10.0, bandwidth_gbs: 1.0, ..Cluster::DEFAULT }),
    ];

    pub fn named(name: &str) -> Option<Cluster> {
        Cluster::NAMED.into_iter().find(|(known, _)| *known == name).map(|(_, cluster)| cluster)
    }

    pub fn name(&self) -> Option<&'static str> {
        Cluster::NAMED.into_iter().find(|(_, known)| known == self).map(|(name, _)| name)
    }

    /// The names, for a message.
    pub fn names() -> String {
        Cluster::NAMED.map(|(name, _)| name).join(", ")
    }

    /// The first figure that no machine can have, by its public name, with its least and greatest value.
    pub fn bad_figure(&self) -> Option<(&'static str, f64, f64)> {
        let bad = self.figures().into_iter().find(|(_, value, least, most)| !(least..=most).contains(&value));
        bad.map(|(name, _, least, most)| (name, least, most))
    }

    /// With the `nth` of [`Cluster::figures`] changed. `None` if it cannot have that value.
    pub fn with_figure(mut self, nth: usize, value: f64) -> Option<Cluster> {
        match nth {
            0 => self.cores_per_node = Some(value).filter(|cores| cores.fract() == 0.0)? as u32,
            1 => self.latency_us = value,
            2 => self.bandwidth_gbs = value,
            3 => self.local_latency_us = value,
            _ => self.local_bandwidth_gbs = value,
        }
        self.bad_figure().is_none().then_some(self)
    }

    /// Each with its public name, its value, and its least and greatest value.
    pub fn figures(&self) -> [(&'static str, f64, f64, f64); 5] {
        [
            ("coresPerNode", self.cores_per_node.into(), 1.0, 65_536.0),
            ("latencyUs", self.latency_us, 0.0, 1e7),
            ("bandwidthGBs", self.bandwidth_gbs, 1e-6, 1e6),
            ("localLatencyUs", self.local_latency_us, 0.0, 1e7),
            ("localBandwidthGBs", self.local_bandwidth_gbs, 1e-6, 1e6),
        ]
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
