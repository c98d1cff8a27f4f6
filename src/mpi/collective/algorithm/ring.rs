//! Each rank sends only to the next: p − 1 rounds for one trip, and no rank is a bottleneck.
//!
//! With latency α and n bytes that take β each, a trip costs (p − 1)(α + nβ), and an Allreduce in p segments
//! 2(p − 1)(α + nβ/p).

use super::Combiner;
use crate::mpi::Result;
use crate::mpi::collective::{Channel, Root};
use crate::mpi::messages::Payload;
use crate::mpi::op::Reducer;

pub async fn broadcast(channel: &Channel, root: Root, mut data: Payload) -> Payload {
    let position = before(channel, channel.index_of(root));
    if position > 0 {
        data = channel.receive(before(channel, 1)).await;
    }
    if position + 1 < channel.size() {
        channel.send(next(channel), position, &data);
    }
    data
}

/// Starts after the root, and ends there.
pub async fn reduce(channel: &Channel, root: Root, mut partial: Payload, combiner: Combiner<'_>) -> Result<Payload> {
    let position = before(channel, channel.index_of(root) + 1);
    if position > 0 {
        partial = combiner.combine(&channel.receive(before(channel, 1)).await, partial).await?;
    }
    if root != Root::Here {
        channel.send(next(channel), position, &partial);
    }
    channel.end_phase(channel.size() - 1);
    Ok(partial)
}

/// In each round every rank passes on the block that it last received.
pub async fn all_gather(channel: &Channel, mine: Payload) -> Vec<Payload> {
    let mut blocks = vec![Payload::default(); channel.size()];
    blocks[channel.rank()] = mine;
    for round in 0..channel.size() - 1 {
        channel.send(next(channel), round, &blocks[before(channel, round)]);
        blocks[before(channel, round + 1)] = channel.receive(before(channel, 1)).await;
    }
    blocks
}

pub fn can_divide(channel: &Channel, data: &Payload, reducer: &Reducer) -> bool {
    reducer.commutes && data.len() >= channel.size() * reducer.unit().max(1)
}

/// One segment per rank goes round once to be combined, and once more to be shared.
pub async fn all_reduce(channel: &Channel, mine: &Payload, reducer: &Reducer) -> Result<Payload> {
    let (size, elements) = (channel.size(), mine.len() / reducer.unit());
    let start = |segment: usize| (segment as u64 * elements as u64 / size as u64) as usize * reducer.unit();
    let segment = |index: usize| Payload::from(mine[start(index)..start(index + 1)].to_vec());
    let mut partial = segment(before(channel, 1));
    for round in 0..size - 1 {
        channel.send(next(channel), round, &partial);
        partial =
            reducer.combine(&channel.receive(before(channel, 1)).await, segment(before(channel, round + 2))).await?;
    }
    channel.end_phase(size - 1);
    Ok(all_gather(channel, partial).await.iter().map(|block| &**block).collect::<Vec<_>>().concat().into())
}

pub async fn exclusive_scan(channel: &Channel, mine: &Payload, reducer: &Reducer) -> Result<Option<Payload>> {
    let rank = channel.rank();
    let lower = if rank > 0 { Some(channel.receive(rank - 1).await) } else { None };
    if rank + 1 < channel.size() {
        channel.send(rank + 1, rank, &reducer.after(lower.as_ref(), mine.clone()).await?);
    }
    Ok(lower)
}

fn next(channel: &Channel) -> usize {
    (channel.rank() + 1) % channel.size()
}

/// The rank `steps` places back, for at most a full turn.
fn before(channel: &Channel, steps: usize) -> usize {
    (channel.rank() + channel.size() - steps) % channel.size()
}
