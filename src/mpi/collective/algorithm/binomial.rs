//! The ranks that have the data double in each round: p − 1 messages in ⌈log₂ p⌉ rounds.
//!
//! With latency α and n bytes that take β each, it costs ⌈log₂ p⌉(α + nβ).
//! Positions count from the root. Position v hangs below v without its lowest set bit.

use super::Combiner;
use crate::mpi::Result;
use crate::mpi::collective::{Channel, Root};
use crate::mpi::messages::Payload;

pub async fn broadcast(channel: &Channel, root: Root, data: Payload) -> Payload {
    Tree::new(channel, root).spread(channel, data).await
}

pub async fn scatter(channel: &Channel, root: Root, load: impl Fn(usize) -> Result<Payload>) -> Result<Payload> {
    let tree = Tree::new(channel, root);
    let mut below = match tree.parent() {
        Some((parent, _)) => channel.receive(parent).await,
        None => {
            let blocks = (0..tree.size).map(|position| load(tree.peer(position))).collect::<Result<Vec<_>>>()?;
            Payload::bundle(blocks.iter().map(|block| &**block))
        }
    };
    for (child, level) in tree.children().rev() {
        let (nearer, given) = below.cut_after_blocks(1 << level);
        channel.send(child, tree.levels - 1 - level, &given);
        below = nearer;
    }
    Ok(below.share(below.blocks().next().unwrap_or_default()))
}

pub async fn gather(channel: &Channel, root: Root, mine: Payload, store: impl Fn(usize, &[u8]) -> Result) -> Result {
    let all = reduce(channel, root, Payload::bundle([&*mine].into_iter()), Combiner::Concatenate).await?;
    if root != Root::Here {
        return Ok(());
    }
    let tree = Tree::new(channel, root);
    all.blocks().enumerate().skip(1).try_for_each(|(position, block)| store(tree.peer(position), block))
}

/// Combines in the order of positions.
pub async fn reduce(channel: &Channel, root: Root, mine: Payload, combiner: Combiner<'_>) -> Result<Payload> {
    Tree::new(channel, root).combine(channel, mine, combiner).await
}

/// Combines runs of neighbours, (0 + 1) + (2 + 3). A run's value lies with its first rank, or with the root.
pub async fn reduce_in_order(
    channel: &Channel,
    root: Root,
    mut partial: Payload,
    combiner: Combiner<'_>,
) -> Result<Payload> {
    let (rank, root) = (channel.rank(), channel.index_of(root));
    let holder = |of: usize, level: usize| if of >> level == root >> level { root } else { of >> level << level };
    for (level, distance) in channel.distances() {
        if holder(rank, level + 1) != rank {
            channel.send(holder(rank, level + 1), level, &partial);
            break;
        }
        if let Some(other) = Some(holder(rank ^ distance, level)).filter(|&other| other < channel.size()) {
            partial = combiner.with_that_of(channel, other, partial).await?;
        }
    }
    channel.end_phase(channel.distances().count());
    Ok(partial)
}

/// The two halves of the tree swap what they have, so that its top edge is crossed at one time instead of twice.
pub async fn all_reduce(channel: &Channel, mine: Payload, combiner: Combiner<'_>) -> Result<Payload> {
    let middle = channel.size().next_power_of_two() / 2;
    let (half, other) = if channel.rank() < middle { (0..middle, middle) } else { (middle..channel.size(), 0) };
    let tree = Tree::over(channel, half.start, half.len());
    let mut partial = tree.combine(channel, mine, combiner).await?;
    if tree.position == 0 && middle > 0 {
        partial = combiner.exchange(channel, other, 0, partial).await?;
    }
    Ok(tree.spread(channel, partial).await)
}

struct Tree {
    root: usize,
    peers: usize,
    size: usize,
    position: usize,
    levels: usize,
}

impl Tree {
    fn new(channel: &Channel, root: Root) -> Tree {
        Tree::over(channel, channel.index_of(root), channel.size())
    }

    /// Of `size` peers from `root` on.
    fn over(channel: &Channel, root: usize, size: usize) -> Tree {
        let (peers, levels) = (channel.size(), size.next_power_of_two().ilog2() as usize);
        Tree { root, peers, size, position: (channel.rank() + peers - root) % peers, levels }
    }

    async fn spread(&self, channel: &Channel, mut data: Payload) -> Payload {
        if let Some((parent, _)) = self.parent() {
            // Dropped first, so that the parent can combine into it without a copy.
            drop(data);
            data = channel.receive(parent).await;
        }
        self.children().rev().for_each(|(child, level)| channel.send(child, self.levels - 1 - level, &data));
        data
    }

    async fn combine(&self, channel: &Channel, mut partial: Payload, combiner: Combiner<'_>) -> Result<Payload> {
        for (child, _) in self.children() {
            partial = combiner.combine(&partial, channel.receive(child).await).await?;
        }
        if let Some((parent, level)) = self.parent() {
            channel.send(parent, level, &partial);
        }
        channel.end_phase(self.levels);
        Ok(partial)
    }

    fn peer(&self, position: usize) -> usize {
        (position + self.root) % self.peers
    }

    fn level(&self) -> usize {
        (self.position.trailing_zeros() as usize).min(self.levels)
    }

    /// With the level of the edge.
    fn parent(&self) -> Option<(usize, usize)> {
        (self.position > 0).then(|| (self.peer(self.position - (1 << self.level())), self.level()))
    }

    /// With the levels of their edges, nearest first.
    fn children(&self) -> impl DoubleEndedIterator<Item = (usize, usize)> {
        let levels = (0..self.level()).filter(|level| self.position + (1 << level) < self.size);
        levels.map(|level| (self.peer(self.position + (1 << level)), level))
    }
}
