//! Where the time of a run on the simulated cluster went. It covers the whole run, in both modes.

use crate::cluster::{Cluster, Nodes};
use crate::mpi::Rank;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Profile {
    pub cluster: Cluster,
    pub nodes: Nodes,
    /// When the last rank ended.
    pub end_ms: f64,
    /// By rank. A rank's lines add up to the time at which it ended.
    pub lines: Vec<Vec<LineTimes>>,
    /// Each pair of ranks between which anything was sent, a collective's inner messages included.
    pub traffic: Vec<Traffic>,
    /// The chain of work and messages that decided when the run ended, from the start on.
    pub critical_path: Vec<Leg>,
    /// The path had more legs than are kept, and only the first are there.
    pub critical_path_cut: bool,
}

impl Profile {
    pub fn empty(cluster: Cluster) -> Profile {
        let (end_ms, lines, traffic, critical_path, critical_path_cut) = Default::default();
        Profile { cluster, nodes: cluster.nodes(1), end_ms, lines, traffic, critical_path, critical_path_cut }
    }
}

/// What one rank spent on one line. Computing counts for the line of its loop, or else of the call that it leads to.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LineTimes {
    /// Empty if the line is not known.
    pub file: String,
    pub line: u32,
    /// With sleeping.
    pub computing_ms: f64,
    /// In a call, while a message to or from the rank was on its way.
    pub transferring_ms: f64,
    /// In a call, while none was.
    pub waiting_ms: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Traffic {
    pub from: Rank,
    pub to: Rank,
    pub messages: u64,
    pub bytes: u64,
}

/// A message's way from one rank to another, or where both are the same, a stretch of that rank's own time.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Leg {
    pub from: Rank,
    pub to: Rank,
    pub start_ms: f64,
    pub end_ms: f64,
}
