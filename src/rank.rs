//! Processes, and sets of them.

use serde::{Deserialize, Serialize};

/// A process, by its rank in `MPI_COMM_WORLD`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Rank(pub u32);

impl Rank {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct RankSet(u64);

const _: () = assert!(crate::limits::RANKS <= u64::BITS);

impl RankSet {
    #[must_use]
    pub fn with(self, rank: Rank) -> RankSet {
        RankSet(self.0 | 1 << rank.0)
    }

    #[must_use]
    pub fn union(self, other: RankSet) -> RankSet {
        RankSet(self.0 | other.0)
    }

    #[must_use]
    pub fn without(self, other: RankSet) -> RankSet {
        RankSet(self.0 & !other.0)
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn contains(self, rank: Rank) -> bool {
        self.0 >> rank.0 & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn iter(self) -> impl Iterator<Item = Rank> {
        bits_of(self.0).map(Rank)
    }
}

/// The positions of the set bits, from the lowest.
pub fn bits_of(word: u64) -> impl Iterator<Item = u32> {
    let without_lowest = |&bits: &u64| Some(bits & bits.wrapping_sub(1));
    std::iter::successors(Some(word), without_lowest).take_while(|&bits| bits != 0).map(u64::trailing_zeros)
}

impl FromIterator<Rank> for RankSet {
    fn from_iter<I: IntoIterator<Item = Rank>>(ranks: I) -> RankSet {
        ranks.into_iter().fold(RankSet::default(), RankSet::with)
    }
}

/// "0–2, 5", of ranks in rising order.
pub fn rank_ranges(ranks: impl IntoIterator<Item = Rank>) -> String {
    let ranks = Vec::from_iter(ranks);
    let runs = ranks.chunk_by(|left, right| left.0 + 1 == right.0).flat_map(|run| match run {
        [first, _, .., last] => vec![format!("{}–{}", first.0, last.0)],
        few => few.iter().map(|rank| rank.0.to_string()).collect(),
    });
    runs.collect::<Vec<_>>().join(", ")
}
