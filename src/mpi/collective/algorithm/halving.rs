//! For long buffers: in each round the pieces halve, until each rank has its own. Then they double again.
//!
//! With latency α and n bytes that take β each, either way costs α log₂ p + nβ(p − 1)/p.
//! Neighbours meet first, so operands keep the order of their ranks, and the longest messages stay inside a node.

use super::Combiner;
use super::cube::Cube;
use crate::mpi::Result;
use crate::mpi::collective::{Channel, Root};
use crate::mpi::messages::Payload;
use crate::mpi::op::Reducer;
use std::ops::Range;

/// A scatter and an allgather. The pieces hold whole elements of `unit` bytes.
pub async fn broadcast(channel: &Channel, root: Root, data: Payload, unit: usize) -> Payload {
    let cube = Cube::new(channel, Some(channel.index_of(root)));
    if !cube.is_on_corner() {
        return cube.leave(None).await;
    }
    let reached_after = (cube.corner ^ cube.corner_of(channel.index_of(root))).checked_ilog2();
    let (mut piece, first_level) = match reached_after {
        Some(level) => (channel.receive(cube.partner(level as usize)).await, level as usize + 1),
        None => (data.for_pieces(), 0),
    };
    for level in first_level..cube.levels {
        piece = give_half(&cube, level, &piece, middle(&piece, unit));
    }
    channel.end_phase(cube.levels);
    cube.leave(Some(double(&cube, piece).await)).await
}

/// Rabenseifner's algorithm: a reduce-scatter and an allgather.
pub async fn all_reduce(channel: &Channel, mine: Payload, reducer: &Reducer) -> Result<Payload> {
    let cube = Cube::new(channel, None);
    let Some(piece) = halve(&cube, mine, reducer, |piece, _| middle(piece, reducer.unit())).await? else {
        return Ok(cube.leave(None).await);
    };
    Ok(cube.leave(Some(double(&cube, piece).await)).await)
}

/// A reduce-scatter and a gather.
pub async fn reduce(channel: &Channel, root: Root, mine: Payload, reducer: &Reducer) -> Result<Payload> {
    let cube = Cube::new(channel, Some(channel.index_of(root)));
    let Some(mut piece) = halve(&cube, mine, reducer, |piece, _| middle(piece, reducer.unit())).await? else {
        return Ok(Payload::default());
    };
    let apart = cube.corner ^ cube.corner_of(channel.index_of(root));
    for (round, level) in (0..cube.levels).rev().enumerate() {
        if apart >> level & 1 == 1 {
            channel.send(cube.partner(level), round, &piece);
            break;
        }
        piece = take_half(&cube, level, &piece).await;
    }
    Ok(piece)
}

/// This rank's part of the result. Those of all ranks start at `starts`, which ends with the whole length.
pub async fn reduce_scatter(channel: &Channel, mine: Payload, starts: &[usize], reducer: &Reducer) -> Result<Payload> {
    let cube = Cube::new(channel, None);
    // The first round divides by the lowest bit of a corner, so the parts go in the order of the reversed bits.
    let corner_in = |slot: usize| slot.reverse_bits().unbounded_shr(usize::BITS - cube.levels as u32);
    let bytes_of = |ranks: Range<usize>| starts[ranks.start]..starts[ranks.end];
    let parts: Vec<&[u8]> = (0..1 << cube.levels).map(|slot| &mine[bytes_of(cube.ranks_of(corner_in(slot)))]).collect();
    let lower_half = |_: &Payload, slots: Range<usize>| parts[slots].iter().map(|part| part.len()).sum();
    let Some(joint) = halve(&cube, parts.concat().into(), reducer, lower_half).await? else {
        return Ok(cube.leave(None).await);
    };
    let (of_mate, own) = joint.cut_at(bytes_of(cube.ranks_of(cube.corner).start..channel.rank()).len());
    cube.leave(Some(of_mate)).await;
    Ok(own)
}

/// Gives this corner's piece of the result. `cut` tells how many bytes of a piece belong to these of its final pieces.
async fn halve(
    cube: &Cube<'_>,
    mine: Payload,
    reducer: &Reducer,
    cut: impl Fn(&Payload, Range<usize>) -> usize,
) -> Result<Option<Payload>> {
    let (combiner, mut first) = (Combiner::Reduce(reducer), 0);
    let Some(mut piece) = cube.enter(mine, combiner).await? else { return Ok(None) };
    for level in 0..cube.levels {
        let half = 1 << (cube.levels - 1 - level);
        piece = give_half(cube, level, &piece, cut(&piece, first..first + half));
        piece = combiner.with_that_of(cube.channel, cube.partner(level), piece).await?;
        first += if cube.is_upper(level) { half } else { 0 };
    }
    cube.channel.end_phase(cube.levels);
    Ok(Some(piece))
}

async fn double(cube: &Cube<'_>, mut piece: Payload) -> Payload {
    for (round, level) in (0..cube.levels).rev().enumerate() {
        cube.channel.send(cube.partner(level), round, &piece);
        piece = take_half(cube, level, &piece).await;
    }
    cube.channel.end_phase(cube.levels);
    piece
}

/// Sends the partner its side of the cut, and gives this rank's.
fn give_half(cube: &Cube, level: usize, piece: &Payload, cut: usize) -> Payload {
    let (lower, upper) = piece.cut_at(cut);
    let (kept, given) = if cube.is_upper(level) { (upper, lower) } else { (lower, upper) };
    cube.channel.send(cube.partner(level), level, &given);
    kept
}

async fn take_half(cube: &Cube<'_>, level: usize, piece: &Payload) -> Payload {
    let theirs = cube.channel.receive(cube.partner(level)).await;
    if cube.is_upper(level) { theirs.followed_by(piece) } else { piece.followed_by(&theirs) }
}

fn middle(piece: &Payload, unit: usize) -> usize {
    piece.len() / unit / 2 * unit
}
