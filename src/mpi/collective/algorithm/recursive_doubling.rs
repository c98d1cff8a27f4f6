//! In round k ranks that are 2ᵏ apart exchange what they have: all know the result after log₂ p rounds.
//!
//! With latency α and n bytes that take β each, it costs (α + nβ) log₂ p, and two more rounds if p is no power of 2.

use super::Combiner;
use crate::mpi::Result;
use crate::mpi::collective::Channel;
use crate::mpi::messages::Payload;
use crate::mpi::op::Reducer;

/// Where p is no power of two, the first ranks pair up, and one of each pair sits the exchanges out.
pub async fn all_reduce(channel: &Channel, mut partial: Payload, combiner: Combiner<'_>) -> Result<Payload> {
    let (rank, levels) = (channel.rank(), channel.size().ilog2() as usize);
    let pairs = channel.size() - (1 << levels);
    let is_paired = rank < 2 * pairs;
    if is_paired && rank.is_multiple_of(2) {
        channel.send(rank + 1, 0, &partial);
        return Ok(channel.receive(rank + 1).await);
    }
    if is_paired {
        partial = combiner.combine(&channel.receive(rank - 1).await, partial).await?;
    }
    channel.end_phase(usize::from(pairs > 0));

    let position = if is_paired { rank / 2 } else { rank - pairs };
    for level in 0..levels {
        let other = position ^ (1 << level);
        let partner = if other < pairs { 2 * other + 1 } else { other + pairs };
        partial = combiner.exchange(channel, partner, level, partial).await?;
    }
    if is_paired {
        channel.send(rank - 1, levels, &partial);
    }
    Ok(partial)
}

/// After round k a rank has combined the 2ᵏ⁺¹ − 1 ranks below it.
pub async fn exclusive_scan(channel: &Channel, mine: &Payload, reducer: &Reducer) -> Result<Option<Payload>> {
    let (rank, mut lower) = (channel.rank(), None);
    for (round, distance) in
        (0..).map(|round| (round, 1 << round)).take_while(|&(_, distance)| distance < channel.size())
    {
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
