//! Which algorithms each collective has, and the one place that chooses among them.
//!
//! `docs/cluster-collectives.md` states the defaults of the simulated cluster for users.

use crate::request::Algorithm::{self, BinomialTree, Linear, RecursiveDoubling, Ring};
use serde::{Deserialize, Serialize};

/// With more bytes, and at least so many ranks, it pays to move a buffer in pieces.
const LONGEST_WHOLE: usize = 64 << 10;
const FEWEST_FOR_PIECES: usize = 4;
/// Up to this many bytes for each peer, an Alltoall passes them on through others.
const LONGEST_RELAYED: usize = 256;

/// The collectives that have the same algorithms. A declaration names its own with `#[algorithms(…)]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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

/// What is to be done. A size is one that all ranks know alike, and `None` where there is no such.
#[derive(Clone, Copy, Debug)]
pub enum Task {
    /// With the bytes of the buffer.
    Broadcast(Option<usize>),
    /// With the bytes of a buffer that has an element for each rank.
    Reduce(Option<usize>),
    AllReduce(Option<usize>),
    ReduceScatter,
    AllGather,
    ScatterOrGather,
    Scan,
    /// With the bytes for each peer.
    AllToAll(Option<usize>),
}

/// What runs: an algorithm that the student can ask for, a variant of one, or a default of the simulated cluster.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Method {
    Plain(Algorithm),
    /// The usual root's neighbours come last: they cannot go on before it does, and other workers can.
    FarthestFirst,
    /// Most edges of a tree join neighbours. It gives the bits of the linear algorithm, whatever the root.
    TreeInRankOrder,
    /// Two such trees that swap their results, so that all workers combine at once.
    TwoTrees,
    ScatterAllgather,
    Rabenseifner,
    RecursiveHalving,
    Bruck,
}

/// What the choice depends on.
#[derive(Clone, Copy, Debug)]
pub struct Circumstances {
    pub asked_for: Option<Algorithm>,
    pub shares_workers: bool,
    pub is_simulated: bool,
    /// Not between the two groups of an intercommunicator.
    pub is_within_group: bool,
    pub ranks: usize,
}

impl Family {
    /// The algorithms that a student can ask for, and what runs where ranks share workers.
    fn row(self) -> (&'static [Algorithm], Method) {
        match self {
            Family::Whole => (&[Linear, BinomialTree, Ring], Method::TreeInRankOrder),
            Family::Parts => (&[Linear, BinomialTree], Method::FarthestFirst),
            Family::Everyone => (&[Linear, BinomialTree, Ring, RecursiveDoubling], Method::TwoTrees),
            Family::Prefix => (&[Linear, RecursiveDoubling], Method::Plain(Linear)),
            Family::Pairs => (&[Linear], Method::Plain(Linear)),
        }
    }

    pub fn algorithms(self) -> &'static [Algorithm] {
        self.row().0
    }

    /// The one that stands for `asked_for`, if any does.
    fn nearest(self, asked_for: Algorithm) -> Option<Algorithm> {
        match (self, asked_for) {
            (Family::Whole, RecursiveDoubling) => Some(BinomialTree),
            _ => self.algorithms().contains(&asked_for).then_some(asked_for),
        }
    }
}

impl Task {
    pub fn choose(self, given: Circumstances) -> Method {
        match (given, given.asked_for.and_then(|asked_for| self.family().nearest(asked_for))) {
            (Circumstances { is_within_group: false, .. }, _) => Method::Plain(Linear),
            (Circumstances { is_simulated: true, ranks, .. }, None) => self.scalable(ranks),
            (Circumstances { is_simulated: false, shares_workers: true, .. }, _) => self.family().row().1,
            (_, algorithm) => Method::Plain(algorithm.unwrap_or(Linear)),
        }
    }

    fn family(self) -> Family {
        match self {
            Task::Broadcast(_) | Task::Reduce(_) | Task::ReduceScatter => Family::Whole,
            Task::AllReduce(_) | Task::AllGather => Family::Everyone,
            Task::ScatterOrGather => Family::Parts,
            Task::Scan => Family::Prefix,
            Task::AllToAll(_) => Family::Pairs,
        }
    }

    fn scalable(self, ranks: usize) -> Method {
        let is_long = |bytes: usize| bytes > LONGEST_WHOLE && ranks >= FEWEST_FOR_PIECES;
        match self {
            Task::Broadcast(Some(bytes)) if is_long(bytes) => Method::ScatterAllgather,
            Task::Reduce(Some(bytes)) | Task::AllReduce(Some(bytes)) if is_long(bytes) => Method::Rabenseifner,
            Task::Broadcast(_) | Task::ScatterOrGather => Method::Plain(BinomialTree),
            Task::Reduce(_) => Method::TreeInRankOrder,
            Task::ReduceScatter => Method::RecursiveHalving,
            Task::AllGather if !ranks.is_power_of_two() => Method::Bruck,
            Task::AllReduce(_) | Task::AllGather | Task::Scan => Method::Plain(RecursiveDoubling),
            Task::AllToAll(Some(..=LONGEST_RELAYED)) => Method::Bruck,
            Task::AllToAll(_) => Method::Plain(Linear),
        }
    }
}

impl Method {
    /// The algorithm that it is, or is a variant of.
    pub fn algorithm(self) -> Option<Algorithm> {
        match self {
            Method::Plain(algorithm) => Some(algorithm),
            Method::FarthestFirst => Some(Linear),
            Method::TreeInRankOrder | Method::TwoTrees => Some(BinomialTree),
            Method::ScatterAllgather | Method::Rabenseifner | Method::RecursiveHalving | Method::Bruck => None,
        }
    }
}
