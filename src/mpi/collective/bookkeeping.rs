//! The collectives in which MPI tells its peers something on its own account.

use super::algorithm::{self, Combiner};
use super::{Collective, Root};
use crate::mpi::messages::Payload;
use crate::mpi::{Rank, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::collections::BTreeMap;

pub trait Told: Serialize + DeserializeOwned + 'static {}

impl<T: Serialize + DeserializeOwned + 'static> Told for T {}

impl Collective<'_> {
    /// Every peer's `mine`. That makes p² values in all, so it is for small ones.
    pub async fn share<T: Told>(self, mine: T) -> Result<Vec<T>> {
        let all = self.run(async move |channel| algorithm::all_gather(channel, Payload::encode(&mine)).await).await?;
        all.blocks().map(Payload::decode).collect()
    }

    /// All peers' `mine`, merged in their order.
    pub async fn fold<T: Told>(self, mine: T, merge: fn(T, T) -> T) -> Result<T> {
        self.run(async move |channel| {
            let merge = merging(merge);
            Payload::decode(&algorithm::all_reduce(channel, Payload::encode(&mine), Combiner::Merge(&merge)).await?)
        })
        .await
    }

    /// The first peer that gives something else than `mine`, and what it gives.
    pub async fn first_dissent<T: Told + Clone + PartialEq>(self, mine: T) -> Result<Option<(Rank, T)>> {
        // Of a run of peers: the first, and the first that differs from it.
        let own = ((self.mpi.settings.rank, mine.clone()), None);
        let (first, other) = self
            .fold(own, |(first, other), (next, later)| {
                let other = other.or(if next.1 == first.1 { later } else { Some(next) });
                (first, other)
            })
            .await?;
        Ok(if first.1 == mine { other } else { Some(first) })
    }

    /// The sum of all peers' counts for this one. Nobody has it before all have come.
    pub async fn sum_for_each(self, counts: BTreeMap<Rank, u64>) -> Result<u64> {
        let add = |mut sums: BTreeMap<Rank, u64>, more: BTreeMap<Rank, u64>| {
            more.into_iter().for_each(|(rank, count)| *sums.entry(rank).or_default() += count);
            sums
        };
        self.run(async move |channel| {
            let (root, merge) = (channel.root_at(0), merging(add));
            let sums = algorithm::reduce(channel, root, Payload::encode(&counts), Combiner::Merge(&merge)).await?;
            let sums: BTreeMap<Rank, u64> = if root == Root::Here { Payload::decode(&sums)? } else { BTreeMap::new() };
            let sum_for = |peer: usize| sums.get(&channel.peers[peer]).copied().unwrap_or(0);
            let dealt = algorithm::scatter(channel, root, |peer| Ok(Payload::encode(&sum_for(peer)))).await?;
            if root == Root::Here { Ok(sum_for(0)) } else { Payload::decode(&dealt) }
        })
        .await
    }
}

fn merging<T: Told>(merge: fn(T, T) -> T) -> impl Fn(&Payload, &Payload) -> Result<Payload> {
    move |left, right| Ok(Payload::encode(&merge(Payload::decode(left)?, Payload::decode(right)?)))
}
