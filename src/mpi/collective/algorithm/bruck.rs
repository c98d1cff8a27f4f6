//! In round k each rank sends to the one 2ᵏ places away, which passes the blocks on: ⌈log₂ p⌉ rounds for any p.
//!
//! With latency α and blocks of n bytes that take β each, an Allgather costs α⌈log₂ p⌉ + (p − 1)nβ, and an Alltoall
//! about (α + nβp/2) log₂ p.

use crate::mpi::collective::Channel;
use crate::mpi::messages::Payload;
use crate::mpi::{Mistake, Result};

/// A bundle of all ranks' blocks, from the bundle of this rank's.
pub async fn all_gather(channel: &Channel, mut known: Payload) -> Payload {
    let (rank, size) = (channel.rank(), channel.size());
    for (round, distance) in channel.distances() {
        channel.send((rank + size - distance) % size, round, &known.cut_after_blocks(size - distance).0);
        known = known.followed_by(&channel.receive((rank + distance) % size).await);
    }
    let (from_here, lower) = known.cut_after_blocks(size - rank);
    lower.followed_by(&from_here)
}

/// Takes and gives a block for each rank, all of one length.
pub async fn all_to_all(channel: &Channel, mut blocks: Vec<u8>) -> Result<Vec<u8>> {
    let (rank, size, length) = (channel.rank(), channel.size(), blocks.len() / channel.size());
    // Block i has i places to go, and makes them bit by bit.
    blocks.rotate_left(rank * length);
    for (round, distance) in channel.distances() {
        let run = (distance * length).max(1);
        let leaving = blocks.chunks(run).skip(1).step_by(2).collect::<Vec<_>>().concat();
        let expected = leaving.len();
        channel.send((rank + distance) % size, round, &leaving.into());
        let arrived = channel.receive((rank + size - distance) % size).await;
        if arrived.len() != expected {
            let sent = (arrived.len() / (0..size).filter(|block| block & distance != 0).count()) as u64;
            return Err(Mistake::CollectiveAmount { sent, expected: length as u64 }.into());
        }
        let places = blocks.chunks_mut(run).skip(1).step_by(2);
        places.zip(arrived.chunks(run)).for_each(|(place, run)| place.copy_from_slice(run));
    }
    let from = |sender: usize| &blocks[(rank + size - sender) % size * length..][..length];
    Ok((0..size).map(from).collect::<Vec<_>>().concat())
}
