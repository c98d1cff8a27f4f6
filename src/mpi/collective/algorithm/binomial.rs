//! The ranks that have the data double in each round: p − 1 messages in ⌈log₂ p⌉ rounds.
//!
//! Positions count from the root. Position v hangs below v without its lowest set bit.

use super::Combiner;
use crate::mpi::Result;
use crate::mpi::collective::{Channel, Root};
use crate::mpi::post::Payload;

pub async fn broadcast(channel: &Channel, root: Root, mut data: Payload) -> Payload {
    let tree = Tree::new(channel, root);
    if let Some((parent, _)) = tree.parent() {
        data = channel.receive(parent).await;
    }
    tree.children().rev().for_each(|(child, level)| channel.send(child, tree.levels - 1 - level, &data));
    data
}

pub async fn scatter(channel: &Channel, root: Root, load: impl Fn(usize) -> Result<Payload>) -> Result<Payload> {
    let tree = Tree::new(channel, root);
    let below = match tree.parent() {
        Some((parent, _)) => channel.receive(parent).await,
        None => {
            let blocks = (0..tree.size).map(|position| load(tree.peer(position))).collect::<Result<Vec<_>>>()?;
            Payload::bundle(blocks.iter().map(|block| &**block))
        }
    };
    for (child, level) in tree.children().rev() {
        channel.send(
            child,
            tree.levels - 1 - level,
            &Payload::bundle(below.blocks().skip(1 << level).take(1 << level)),
        );
    }
    Ok(below.blocks().next().unwrap_or_default().to_vec().into())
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
pub async fn reduce(channel: &Channel, root: Root, mut partial: Payload, combiner: Combiner<'_>) -> Result<Payload> {
    let tree = Tree::new(channel, root);
    for (child, _) in tree.children() {
        partial = combiner.combine(&partial, channel.receive(child).await).await?;
    }
    if let Some((parent, level)) = tree.parent() {
        channel.send(parent, level, &partial);
    }
    channel.end_phase(tree.levels);
    Ok(partial)
}

struct Tree {
    root: usize,
    size: usize,
    position: usize,
    levels: usize,
}

impl Tree {
    fn new(channel: &Channel, root: Root) -> Tree {
        let (root, size) = (channel.index_of(root), channel.size());
        Tree {
            root,
            size,
            position: (channel.rank() + size - root) % size,
            levels: size.next_power_of_two().ilog2() as usize,
        }
    }

    fn peer(&self, position: usize) -> usize {
        (position + self.root) % self.size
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
