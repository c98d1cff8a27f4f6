//! In round k ranks that are 2ᵏ apart exchange what they have: all know the result after log₂ p rounds.
//!
//! With latency α and n bytes that take β each, it costs (α + nβ) log₂ p, and two more rounds if p is no power of 2.

use super::Combiner;
use super::cube::Cube;
use crate::mpi::Result;
use crate::mpi::collective::Channel;
use crate::mpi::messages::Payload;
use crate::mpi::op::Reducer;

pub async fn all_reduce(channel: &Channel, mine: Payload, combiner: Combiner<'_>) -> Result<Payload> {
    let cube = Cube::new(channel, None);
    let Some(mut partial) = cube.enter(mine, combiner).await? else { return Ok(cube.leave(None).await) };
    for level in 0..cube.levels {
        partial = combiner.exchange(channel, cube.partner(level), level, partial).await?;
    }
    channel.end_phase(cube.levels);
    Ok(cube.leave(Some(partial)).await)
}

/// After round k a rank has combined the 2ᵏ⁺¹ − 1 ranks below it.
pub async fn exclusive_scan(channel: &Channel, mine: &Payload, reducer: &Reducer) -> Result<Option<Payload>> {
    let (rank, mut lower) = (channel.rank(), None);
    for (round, distance) in channel.distances() {
        if rank + distance < channel.size() {
            channel.send(rank + distance, round, &reducer.after(lower.as_ref(), mine.clone()).await?);
        }
        if rank >= distance {
            let further = channel.receive(rank - distance).await;
            lower = Some(match lower {
                Some(nearer) => reducer.combine(&further, nearer).await?,
                None => further,
            });
        }
    }
    Ok(lower)
}
