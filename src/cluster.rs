//! The machine that a run on the simulated cluster is timed on.

use crate::rank::Rank;
use serde::{Deserialize, Serialize};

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
