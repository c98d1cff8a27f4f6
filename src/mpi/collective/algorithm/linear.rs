//! The root talks to each peer in turn: p − 1 messages in p − 1 rounds.
//!
//! With latency α and n bytes that take β each, it costs (p − 1)(α + nβ).

use super::Combiner;
use crate::mpi::Result;
use crate::mpi::collective::{Channel, Root};
use crate::mpi::messages::Payload;

pub async fn broadcast(channel: &Channel, root: Root, data: Payload) -> Payload {
    if let Root::At(root) = root {
        return channel.receive(root).await;
    }
    channel.others().enumerate().for_each(|(round, peer)| channel.send(peer, round, &data));
    data
}

pub async fn scatter(
    channel: &Channel,
    root: Root,
    is_reversed: bool,
    load: impl Fn(usize) -> Result<Payload>,
) -> Result<Payload> {
    if let Root::At(root) = root {
        return Ok(channel.receive(root).await);
    }
    let send = |(round, peer)| load(peer).map(|part| channel.send(peer, round, &part));
    match is_reversed {
        true => channel.others().rev().enumerate().try_for_each(send)?,
        false => channel.others().enumerate().try_for_each(send)?,
    }
    Ok(Payload::default())
}

pub async fn gather(channel: &Channel, root: Root, mine: Payload, store: impl Fn(usize, &[u8]) -> Result) -> Result {
    match root {
        Root::At(root) => send_in_turn(channel, root, &mine),
        Root::Here => {
            for peer in channel.others() {
                store(peer, &channel.receive(peer).await)?;
            }
        }
    }
    Ok(())
}

pub async fn reduce(channel: &Channel, root: Root, mine: Payload, combiner: Combiner<'_>) -> Result<Payload> {
    let result = match root {
        Root::At(root) => {
            send_in_turn(channel, root, &mine);
            mine
        }
        Root::Here => combine_all(channel, mine, combiner).await?,
    };
    channel.end_phase(channel.size() - 1);
    Ok(result)
}

/// Between the groups of an intercommunicator, each process combines the other group's data itself.
pub async fn all_reduce_across(channel: &Channel, mine: &Payload, combiner: Combiner<'_>) -> Result<Payload> {
    channel.others().for_each(|peer| channel.send(peer, peer, mine));
    combine_all(channel, Payload::default(), combiner).await
}

/// In round k each rank sends to the one k places after it. All is loaded before anything is stored.
/// There is a message only for the peers that it `sends_to`, and from those that it `hears`.
pub async fn all_to_all(
    channel: &Channel,
    load: impl Fn(usize) -> Result<Payload>,
    store: impl Fn(usize, &[u8]) -> Result,
    sends_to: impl Fn(usize) -> bool,
    hears: impl Fn(usize) -> bool,
) -> Result {
    let peers = (1..=channel.size()).map(|distance| (channel.rank() + distance) % channel.size());
    for (round, peer) in peers.clone().enumerate() {
        if Some(peer) == channel.me {
            store(peer, &load(peer)?)?;
        } else if sends_to(peer) {
            channel.send(peer, round, &load(peer)?);
        }
    }
    // In the order in which they arrive.
    for peer in peers.rev().filter(|&peer| Some(peer) != channel.me && hears(peer)) {
        store(peer, &channel.receive(peer).await)?;
    }
    Ok(())
}

fn send_in_turn(channel: &Channel, root: usize, data: &Payload) {
    channel.send(root, channel.rank() - usize::from(channel.rank() > root), data);
}

/// Combines neighbours pairwise, (0 + 1) + (2 + 3), as a tree would: sums then round as they do in MPICH.
async fn combine_all(channel: &Channel, mut mine: Payload, combiner: Combiner<'_>) -> Result<Payload> {
    let mut partial = Vec::new();
    for peer in 0..channel.size() {
        let mut right = if Some(peer) == channel.me { std::mem::take(&mut mine) } else { channel.receive(peer).await };
        let finished = if peer + 1 == channel.size() { partial.len() } else { peer.trailing_ones() as usize };
        for left in partial.drain(partial.len() - finished..).rev() {
            right = combiner.combine(&left, right).await?;
        }
        partial.push(right);
    }
    Ok(partial.pop().unwrap_or_default())
}
