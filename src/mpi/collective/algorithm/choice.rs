//! Which algorithms each collective has, and which of them runs.

use crate::request::Algorithm::{self, BinomialTree, Linear, RecursiveDoubling, Ring};

/// The collectives that have the same algorithms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// One buffer spreads from a root, or is combined on the way to it.
    Whole,
    /// Each rank has its own part of the root's buffer.
    Parts,
    /// Each rank needs something of every other.
    Everyone,
    Prefix,
    Pairs,
}

impl Family {
    /// `None` for a function that is not in the standard's chapter on collectives, or moves no data between ranks.
    pub fn of(function: &str) -> Option<Family> {
        let name = function.strip_prefix("MPI_")?.to_ascii_lowercase();
        Some(match name.trim_start_matches('i').trim_start_matches("neighbor_").trim_end_matches(['v', 'w']) {
            "allgather" | "alltoall" if name.contains("neighbor") => Family::Pairs,
            "bcast" | "reduce" | "reduce_scatter" | "reduce_scatter_block" => Family::Whole,
            "scatter" | "gather" => Family::Parts,
            "allreduce" | "allgather" | "barrier" => Family::Everyone,
            "scan" | "exscan" => Family::Prefix,
            "alltoall" => Family::Pairs,
            _ => return None,
        })
    }

    pub fn algorithms(self) -> &'static [Algorithm] {
        match self {
            Family::Whole => &[Linear, BinomialTree, Ring],
            Family::Parts => &[Linear, BinomialTree],
            Family::Everyone => &[Linear, BinomialTree, Ring, RecursiveDoubling],
            Family::Prefix => &[Linear, RecursiveDoubling],
            Family::Pairs => &[Linear],
        }
    }

    /// The one that runs when `chosen` is asked for.
    pub fn nearest(self, chosen: Algorithm) -> Algorithm {
        match (self, chosen) {
            _ if self.algorithms().contains(&chosen) => chosen,
            (Family::Whole, RecursiveDoubling) => BinomialTree,
            _ => Linear,
        }
    }
}
