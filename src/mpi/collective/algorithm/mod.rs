//! How collectives move packed data: a file per pattern, and here the way to the one that `choice.rs` chooses.
//!
//! What is combined, and in which order, depends on the ranks alone, never on timing.

mod binomial;
mod choice;
mod linear;
mod recursive_doubling;
mod ring;

pub use choice::Family;
pub use linear::all_to_all;

use super::{Channel, Root};
use crate::mpi::Result;
use crate::mpi::messages::Payload;
use crate::mpi::op::Reducer;
use crate::request::Algorithm::{BinomialTree, Linear, RecursiveDoubling, Ring};
use Method::Plain;
use choice::{Circumstances, Method};
use serde::{Deserialize, Serialize};

impl Channel {
    fn method_for(&self, family: Family) -> Method {
        let (asked_for, shares_workers) = (self.algorithm, self.mpi.settings.shares_workers);
        family.choose(Circumstances { asked_for, shares_workers, is_within_group: self.me.is_some() })
    }

    /// Every peer's `mine`.
    pub async fn share<T: Serialize + for<'de> Deserialize<'de>>(&self, mine: &T) -> Result<Vec<T>> {
        all_gather(self, Payload::encode(mine)).await?.iter().map(Payload::decode).collect()
    }
}

/// How the data of two neighbouring runs of ranks becomes that of one.
#[derive(Clone, Copy)]
pub enum Combiner<'a> {
    Reduce(&'a Reducer),
    /// Of bundles.
    Concatenate,
    /// For a barrier, which has no data.
    Nothing,
}

impl Combiner<'_> {
    async fn combine(self, left: &Payload, right: Payload) -> Result<Payload> {
        match self {
            Combiner::Reduce(reducer) => reducer.combine(left, right).await,
            Combiner::Concatenate => Ok(Payload::bundle(left.blocks().chain(right.blocks()))),
            Combiner::Nothing => Ok(right),
        }
    }

    /// Swaps with `partner`. Both then combine the two in the order of their ranks, and so get the same bits.
    async fn exchange(self, channel: &Channel, partner: usize, round: usize, mine: Payload) -> Result<Payload> {
        channel.send(partner, round, &mine);
        let theirs = channel.receive(partner).await;
        let (left, right) = if partner < channel.rank() { (theirs, mine) } else { (mine, theirs) };
        self.combine(&left, right).await
    }

    fn commutes(self) -> bool {
        match self {
            Combiner::Reduce(reducer) => reducer.commutes,
            Combiner::Concatenate => false,
            Combiner::Nothing => true,
        }
    }
}

/// `data` counts only on the root.
pub async fn broadcast(channel: &Channel, root: Root, data: Payload) -> Payload {
    match channel.method_for(Family::Whole) {
        Plain(Linear) => linear::broadcast(channel, root, data).await,
        Plain(Ring) => ring::broadcast(channel, root, data).await,
        _ => binomial::broadcast(channel, root, data).await,
    }
}

/// The root gives each other peer `load(peer)`, and keeps nothing.
pub async fn scatter(channel: &Channel, root: Root, load: impl Fn(usize) -> Result<Payload>) -> Result<Payload> {
    match channel.method_for(Family::Parts) {
        Plain(BinomialTree) => binomial::scatter(channel, root, load).await,
        method => linear::scatter(channel, root, method == Method::FarthestFirst, load).await,
    }
}

/// The root calls `store` with each other peer's `mine`.
pub async fn gather(channel: &Channel, root: Root, mine: Payload, store: impl Fn(usize, &[u8]) -> Result) -> Result {
    match channel.method_for(Family::Parts) {
        Plain(BinomialTree) => binomial::gather(channel, root, mine, store).await,
        _ => linear::gather(channel, root, mine, store).await,
    }
}

/// Only the root gets a result.
pub async fn reduce(channel: &Channel, root: Root, mine: Payload, combiner: Combiner<'_>) -> Result<Payload> {
    // A tree or ring combines in its own order. Where that matters it ends at the lowest or highest rank.
    let (last, method) = (channel.size() - 1, channel.method_for(Family::Whole));
    let end_at =
        |index| if combiner.commutes() && method != Method::TreeInRankOrder { root } else { channel.root_at(index) };
    let (end, result) = match method {
        Plain(Linear) => return linear::reduce(channel, root, mine, combiner).await,
        Plain(Ring) => (end_at(last), ring::reduce(channel, end_at(last), mine, combiner).await?),
        _ => (end_at(0), binomial::reduce(channel, end_at(0), mine, combiner).await?),
    };
    match (end, root) {
        (Root::Here, Root::At(root)) => channel.send(root, 0, &result),
        (Root::At(end), Root::Here) => return Ok(channel.receive(end).await),
        _ => {}
    }
    Ok(result)
}

pub async fn all_reduce(channel: &Channel, mine: Payload, combiner: Combiner<'_>) -> Result<Payload> {
    match (channel.me, channel.method_for(Family::Everyone), combiner) {
        (None, ..) => linear::all_reduce_across(channel, &mine, combiner).await,
        (_, Method::TwoTrees, _) => binomial::all_reduce(channel, mine, combiner).await,
        (_, Plain(RecursiveDoubling), _) => recursive_doubling::all_reduce(channel, mine, combiner).await,
        (_, Plain(Ring), Combiner::Reduce(reducer)) if ring::can_divide(channel, &mine, reducer) => {
            ring::all_reduce(channel, &mine, reducer).await
        }
        (_, method, _) => {
            let root = channel.root_at(if method == Plain(Ring) { channel.size() - 1 } else { 0 });
            let result = reduce(channel, root, mine, combiner).await?;
            Ok(broadcast(channel, root, result).await)
        }
    }
}

/// Every peer's `mine`.
pub async fn all_gather(channel: &Channel, mine: Payload) -> Result<Vec<Payload>> {
    if channel.method_for(Family::Everyone) == Plain(Ring) {
        return Ok(ring::all_gather(channel, mine).await);
    }
    let all = all_reduce(channel, Payload::bundle([&*mine].into_iter()), Combiner::Concatenate).await?;
    Ok(all.blocks().map(|block| all.share(block)).collect())
}

pub async fn barrier(channel: &Channel) -> Result {
    all_reduce(channel, Payload::default(), Combiner::Nothing).await.map(drop)
}

/// What the lower ranks give together; `None` on rank 0.
pub async fn exclusive_scan(channel: &Channel, mine: &Payload, reducer: &Reducer) -> Result<Option<Payload>> {
    match channel.method_for(Family::Prefix) {
        Plain(RecursiveDoubling) => recursive_doubling::exclusive_scan(channel, mine, reducer).await,
        _ => ring::exclusive_scan(channel, mine, reducer).await,
    }
}
