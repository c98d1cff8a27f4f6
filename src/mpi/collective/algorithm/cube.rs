//! The ranks as the corners of a hypercube, for the algorithms that need a power of two.
//!
//! Where p is none, the first ranks pair up, and one of each pair stands for both. That costs a round at each end.

use super::Combiner;
use crate::mpi::Result;
use crate::mpi::collective::Channel;
use crate::mpi::messages::Payload;

pub struct Cube<'a> {
    pub channel: &'a Channel,
    pub levels: usize,
    /// The corner of this rank, or of its pair.
    pub corner: usize,
    pairs: usize,
    root: Option<usize>,
}

impl Cube<'_> {
    /// A `root` always stands on a corner.
    pub fn new(channel: &Channel, root: Option<usize>) -> Cube<'_> {
        let levels = channel.size().ilog2() as usize;
        let cube = Cube { channel, levels, corner: 0, pairs: channel.size() - (1 << levels), root };
        Cube { corner: cube.corner_of(channel.rank()), ..cube }
    }

    pub fn corner_of(&self, rank: usize) -> usize {
        if rank < 2 * self.pairs { rank / 2 } else { rank - self.pairs }
    }

    pub fn ranks_of(&self, corner: usize) -> std::ops::Range<usize> {
        corner + corner.min(self.pairs)..corner + 1 + (corner + 1).min(self.pairs)
    }

    /// The rank across the edge of this level.
    pub fn partner(&self, level: usize) -> usize {
        self.rank_on(self.corner ^ (1 << level))
    }

    pub fn is_upper(&self, level: usize) -> bool {
        self.corner >> level & 1 == 1
    }

    pub fn is_on_corner(&self) -> bool {
        self.rank_on(self.corner) == self.channel.rank()
    }

    /// What the ranks of this corner give together; `None` on one that sits out.
    pub async fn enter(&self, mine: Payload, combiner: Combiner<'_>) -> Result<Option<Payload>> {
        let joint = match self.mate() {
            None => Some(mine),
            Some(mate) if self.is_on_corner() => Some(combiner.with_that_of(self.channel, mate, mine).await?),
            Some(mate) => {
                self.channel.send(mate, 0, &mine);
                None
            }
        };
        self.channel.end_phase(usize::from(self.pairs > 0));
        Ok(joint)
    }

    /// Passes on the result to a rank that sat out.
    pub async fn leave(&self, result: Option<Payload>) -> Payload {
        match (self.mate(), &result) {
            (Some(mate), None) => return self.channel.receive(mate).await,
            (Some(mate), Some(result)) => self.channel.send(mate, 0, result),
            (None, _) => {}
        }
        result.unwrap_or_default()
    }

    fn mate(&self) -> Option<usize> {
        (self.corner < self.pairs).then(|| self.channel.rank() ^ 1)
    }

    fn rank_on(&self, corner: usize) -> usize {
        self.root.filter(|&root| self.corner_of(root) == corner).unwrap_or(self.ranks_of(corner).end - 1)
    }
}
