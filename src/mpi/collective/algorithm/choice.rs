//! Which algorithms each collective has, and the one place that chooses among them.

use crate::request::Algorithm::{self, BinomialTree, Linear, RecursiveDoubling, Ring};
use serde::{Deserialize, Serialize};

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

/// What runs: an algorithm that the student can ask for, or a variant for ranks that share workers.
/// The variants give the bits of the linear algorithm.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Plain(Algorithm),
    /// The usual root's neighbours come last: they cannot go on before it does, and other workers can.
    FarthestFirst,
    /// Most edges of a tree join neighbours, which share a worker. It combines from rank 0, whatever the root.
    TreeInRankOrder,
    /// Two such trees that swap their results, so that all workers combine at once.
    TwoTrees,
}

/// What the choice depends on.
#[derive(Clone, Copy, Debug)]
pub struct Circumstances {
    pub asked_for: Algorithm,
    pub shares_workers: bool,
    /// Not between the two groups of an intercommunicator.
    pub is_within_group: bool,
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

    /// The one that stands for `asked_for`.
    pub fn nearest(self, asked_for: Algorithm) -> Algorithm {
        match (self, asked_for) {
            _ if self.algorithms().contains(&asked_for) => asked_for,
            (Family::Whole, RecursiveDoubling) => BinomialTree,
            _ => Linear,
        }
    }

    pub fn choose(self, given: Circumstances) -> Method {
        match given {
            Circumstances { is_within_group: false, .. } => Method::Plain(Linear),
            Circumstances { shares_workers: true, .. } => self.row().1,
            Circumstances { asked_for, .. } => Method::Plain(self.nearest(asked_for)),
        }
    }
}
