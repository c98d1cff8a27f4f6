//! Processes, and sets of them.

use serde::{Deserialize, Serialize};

const WORD: usize = u64::BITS as usize;

/// A process, by its rank in `MPI_COMM_WORLD`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Rank(pub u32);

impl Rank {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A set of any size. One of the first 64 ranks needs no allocation.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct RankSet {
    first: u64,
    /// Never ends in 0, so that equal sets are equal here too.
    rest: Vec<u64>,
}

impl RankSet {
    pub fn of(rank: Rank) -> RankSet {
        RankSet::from_iter([rank])
    }

    /// Tells whether it is new.
    pub fn insert(&mut self, rank: Rank) -> bool {
        let word = match (rank.index() / WORD).checked_sub(1) {
            None => &mut self.first,
            Some(index) => {
                self.rest.resize(self.rest.len().max(index + 1), 0);
                &mut self.rest[index]
            }
        };
        let before = *word;
        *word |= 1 << (rank.index() % WORD);
        *word != before
    }

    #[must_use]
    pub fn union(&self, other: &RankSet) -> RankSet {
        self.combine(other, |mine, theirs| mine | theirs)
    }

    #[must_use]
    pub fn without(&self, other: &RankSet) -> RankSet {
        self.combine(other, |mine, theirs| mine & !theirs)
    }

    pub fn is_within(&self, other: &RankSet) -> bool {
        (0..=self.rest.len()).all(|index| self.word(index) & !other.word(index) == 0)
    }

    pub fn len(&self) -> usize {
        (0..=self.rest.len()).map(|index| self.word(index).count_ones() as usize).sum()
    }

    pub fn contains(&self, rank: Rank) -> bool {
        self.word(rank.index() / WORD) >> (rank.index() % WORD) & 1 == 1
    }

    pub fn is_empty(&self) -> bool {
        self.first == 0 && self.rest.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = Rank> {
        let ranks_in = |index: usize| bits_of(self.word(index)).map(move |bit| Rank((index * WORD) as u32 + bit));
        (0..=self.rest.len()).flat_map(ranks_in)
    }

    fn word(&self, index: usize) -> u64 {
        index.checked_sub(1).map_or(self.first, |index| self.rest.get(index).copied().unwrap_or(0))
    }

    fn combine(&self, other: &RankSet, words: impl Fn(u64, u64) -> u64) -> RankSet {
        let word = |index| words(self.word(index), other.word(index));
        let last = (1..=self.rest.len().max(other.rest.len())).rfind(|&index| word(index) != 0).unwrap_or(0);
        RankSet { first: word(0), rest: (1..=last).map(word).collect() }
    }
}

/// The positions of the set bits, from the lowest.
pub fn bits_of(word: u64) -> impl Iterator<Item = u32> {
    let without_lowest = |&bits: &u64| Some(bits & bits.wrapping_sub(1));
    std::iter::successors(Some(word), without_lowest).take_while(|&bits| bits != 0).map(u64::trailing_zeros)
}

impl FromIterator<Rank> for RankSet {
    fn from_iter<I: IntoIterator<Item = Rank>>(ranks: I) -> RankSet {
        let mut set = RankSet::default();
        ranks.into_iter().for_each(|rank| _ = set.insert(rank));
        set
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

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::collection::btree_set;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(256))]

        #[test]
        fn sets_of_any_size_act_like_the_librarys(one in btree_set(0..1100u32, 0..9), other in btree_set(0..200u32, 0..9)) {
            let set = |ranks: &mut dyn Iterator<Item = &u32>| ranks.map(|&rank| Rank(rank)).collect::<RankSet>();
            let (mine, theirs) = (set(&mut one.iter()), set(&mut other.iter()));
            prop_assert!(mine.iter().map(|rank| rank.0).eq(one.iter().copied()) && mine.len() == one.len());
            prop_assert_eq!(mine.union(&theirs), set(&mut one.union(&other)));
            prop_assert_eq!(mine.without(&theirs), set(&mut one.difference(&other)));
            prop_assert_eq!((mine.without(&mine), mine.is_within(&theirs)), (RankSet::default(), one.is_subset(&other)));
        }
    }
}
