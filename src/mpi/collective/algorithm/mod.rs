//! How collectives move packed data: a file per pattern, and here the way to the one that `choice.rs` chooses.
//!
//! What is combined, and in which order, depends on the ranks alone, never on timing.

mod binomial;
mod bruck;
mod choice;
mod cube;
mod halving;
mod linear;
mod recursive_doubling;
mod ring;

pub use choice::{Family, Method};

use super::{Blocks, Channel, Root};
use crate::mpi::messages::Payload;
use crate::mpi::op::Reducer;
use crate::mpi::{Region, Result};
use crate::request::Algorithm::{BinomialTree, Linear, RecursiveDoubling, Ring};
use Method::Plain;
use choice::{Circumstances, Task};

impl Channel {
    fn method_for(&self, task: Task) -> Method {
        let settings = &self.mpi.settings;
        let method = task.choose(Circumstances {
            asked_for: self.asked_for(),
            shares_workers: settings.shares_workers,
            is_simulated: settings.nodes.is_some(),
            is_within_group: self.me.is_some(),
            ranks: self.size(),
        });
        // The first counts: the others are its parts.
        self.operation.method.update(|first| first.or(Some(method)));
        method
    }

    /// `bytes`, if they make an element of `unit` bytes for each rank.
    fn divisible(&self, bytes: usize, unit: usize) -> Option<usize> {
        (bytes.checked_div(unit)? >= self.size()).then_some(bytes)
    }

    /// Each round in which distances double, with its distance.
    fn distances(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..).map(|round| (round, 1 << round)).take_while(|&(_, distance)| distance < self.size())
    }
}

/// How the data of two neighbouring runs of ranks becomes that of one.
#[derive(Clone, Copy)]
pub enum Combiner<'a> {
    Reduce(&'a Reducer),
    /// Of bundles.
    Concatenate,
    /// Of what MPI tells its peers on its own account.
    Merge(&'a dyn Fn(&Payload, &Payload) -> Result<Payload>),
    /// For a barrier, which has no data.
    Nothing,
}

impl Combiner<'_> {
    async fn combine(self, left: &Payload, right: Payload) -> Result<Payload> {
        match self {
            Combiner::Reduce(reducer) => reducer.combine(left, right).await,
            Combiner::Concatenate => Ok(left.followed_by(&right)),
            Combiner::Merge(merge) => merge(left, &right),
            Combiner::Nothing => Ok(right),
        }
    }

    /// Swaps with `partner`. Both then combine the two in the order of their ranks, and so get the same bits.
    async fn exchange(self, channel: &Channel, partner: usize, round: usize, mine: Payload) -> Result<Payload> {
        channel.send(partner, round, &mine);
        self.with_that_of(channel, partner, mine).await
    }

    /// Receives from `partner`, and combines in the order of their ranks.
    async fn with_that_of(self, channel: &Channel, partner: usize, mine: Payload) -> Result<Payload> {
        let theirs = channel.receive(partner).await;
        let (left, right) = if partner < channel.rank() { (theirs, mine) } else { (mine, theirs) };
        self.combine(&left, right).await
    }

    fn commutes(self) -> bool {
        match self {
            Combiner::Reduce(reducer) => reducer.commutes,
            Combiner::Concatenate | Combiner::Merge(_) => false,
            Combiner::Nothing => true,
        }
    }

    fn divisible(self, channel: &Channel, data: &Payload) -> Option<usize> {
        let Combiner::Reduce(reducer) = self else { return None };
        channel.divisible(data.len(), reducer.unit())
    }
}

/// `data` counts only on the root. Where all ranks know its size, it is that of their `region`.
pub async fn broadcast(channel: &Channel, root: Root, data: Payload, region: Option<&Region>) -> Payload {
    let unit = region.map_or(1, |region| region.datatype.element().size.max(1) as usize);
    // The ranks' datatypes may differ, so only the bytes decide.
    match channel.method_for(Task::Broadcast(region.and_then(|region| region.size().try_into().ok()))) {
        Plain(Linear) => linear::broadcast(channel, root, data).await,
        Plain(Ring) => ring::broadcast(channel, root, data).await,
        Method::ScatterAllgather => Box::pin(halving::broadcast(channel, root, data, unit)).await,
        _ => binomial::broadcast(channel, root, data).await,
    }
}

/// The root gives each other peer `load(peer)`, and keeps nothing.
pub async fn scatter(channel: &Channel, root: Root, load: impl Fn(usize) -> Result<Payload>) -> Result<Payload> {
    match channel.method_for(Task::ScatterOrGather) {
        Plain(BinomialTree) => binomial::scatter(channel, root, load).await,
        method => linear::scatter(channel, root, method == Method::FarthestFirst, load).await,
    }
}

/// The root calls `store` with each other peer's `mine`.
pub async fn gather(channel: &Channel, root: Root, mine: Payload, store: impl Fn(usize, &[u8]) -> Result) -> Result {
    match channel.method_for(Task::ScatterOrGather) {
        Plain(BinomialTree) => binomial::gather(channel, root, mine, store).await,
        _ => linear::gather(channel, root, mine, store).await,
    }
}

/// Only the root gets a result.
pub async fn reduce(channel: &Channel, root: Root, mine: Payload, combiner: Combiner<'_>) -> Result<Payload> {
    // A tree or ring combines in its own order. Where that matters it ends at the lowest or highest rank.
    let (last, method) = (channel.size() - 1, channel.method_for(Task::Reduce(combiner.divisible(channel, &mine))));
    let end_at = |index| if combiner.commutes() { root } else { channel.root_at(index) };
    let (end, result) = match (method, combiner) {
        (Plain(Linear), _) => return linear::reduce(channel, root, mine, combiner).await,
        (Method::TreeInRankOrder, _) => return binomial::reduce_in_order(channel, root, mine, combiner).await,
        (Method::Rabenseifner, Combiner::Reduce(reducer)) => {
            return Box::pin(halving::reduce(channel, root, mine, reducer)).await;
        }
        (Plain(Ring), _) => (end_at(last), ring::reduce(channel, end_at(last), mine, combiner).await?),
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
    match (channel.me, channel.method_for(Task::AllReduce(combiner.divisible(channel, &mine))), combiner) {
        (None, ..) => linear::all_reduce_across(channel, &mine, combiner).await,
        (_, Method::TwoTrees, _) => binomial::all_reduce(channel, mine, combiner).await,
        (_, Plain(RecursiveDoubling), _) => recursive_doubling::all_reduce(channel, mine, combiner).await,
        (_, Method::Rabenseifner, Combiner::Reduce(reducer)) => {
            Box::pin(halving::all_reduce(channel, mine, reducer)).await
        }
        (_, Plain(Ring), Combiner::Reduce(reducer)) if ring::can_divide(channel, &mine, reducer) => {
            ring::all_reduce(channel, &mine, reducer).await
        }
        (_, method, _) => {
            let root = channel.root_at(if method == Plain(Ring) { channel.size() - 1 } else { 0 });
            let result = reduce(channel, root, mine, combiner).await?;
            Ok(broadcast(channel, root, result, None).await)
        }
    }
}

/// The part of the result that is `own` among those that start at `starts`, which ends with the whole length.
pub async fn reduce_scatter(
    channel: &Channel,
    mine: Payload,
    (starts, own): (&[usize], usize),
    reducer: &Reducer,
) -> Result<Payload> {
    if channel.method_for(Task::ReduceScatter) == Method::RecursiveHalving {
        return halving::reduce_scatter(channel, mine, starts, reducer).await;
    }
    let part =
        |total: &Payload, rank: usize| total.share(total.get(starts[rank]..starts[rank + 1]).unwrap_or_default());
    if channel.me.is_none() {
        return Ok(part(&all_reduce(channel, mine, Combiner::Reduce(reducer)).await?, own));
    }
    let total = reduce(channel, channel.root_at(0), mine, Combiner::Reduce(reducer)).await?;
    let dealt = scatter(channel, channel.root_at(0), |rank| Ok(part(&total, rank))).await?;
    Ok(if own == 0 { part(&total, own) } else { dealt })
}

/// A bundle of every peer's `mine`.
pub async fn all_gather(channel: &Channel, mine: Payload) -> Result<Payload> {
    let bundled = || Payload::bundle([&*mine].into_iter());
    match channel.method_for(Task::AllGather) {
        Plain(Ring) => Ok(Payload::bundle(ring::all_gather(channel, mine).await.iter().map(|block| &**block))),
        Method::Bruck => Ok(bruck::all_gather(channel, bundled()).await),
        _ => all_reduce(channel, bundled(), Combiner::Concatenate).await,
    }
}

pub async fn all_to_all(channel: &Channel, out: &Blocks, into: &Blocks) -> Result {
    let each = out.whole().and_then(|_| out.regions[0].size().try_into().ok());
    if let (Method::Bruck, Some(whole), Some(each)) = (channel.method_for(Task::AllToAll(each)), out.whole(), each) {
        let arrived = bruck::all_to_all(channel, whole.read(&channel.mpi)?).await?;
        return into.store(channel, &arrived, (0..channel.size()).map(|peer| &arrived[peer * each..][..each]));
    }
    // Among many ranks, most parts of the varied forms are often empty.
    let sends_all = each.is_some() || channel.mpi.settings.nodes.is_none();
    let [sends_to, hears] = [out, into].map(|blocks| move |peer: usize| sends_all || blocks.regions[peer].size() > 0);
    let store = |peer: usize, data: &[u8]| channel.store(&into.regions[peer], data);
    linear::all_to_all(channel, |peer| channel.load(&out.regions[peer]), store, sends_to, hears).await
}

pub async fn barrier(channel: &Channel) -> Result {
    all_reduce(channel, Payload::default(), Combiner::Nothing).await.map(drop)
}

/// What the lower ranks give together; `None` on rank 0.
pub async fn exclusive_scan(channel: &Channel, mine: &Payload, reducer: &Reducer) -> Result<Option<Payload>> {
    match channel.method_for(Task::Scan) {
        Plain(RecursiveDoubling) => recursive_doubling::exclusive_scan(channel, mine, reducer).await,
        _ => ring::exclusive_scan(channel, mine, reducer).await,
    }
}
