//! Processes, and sets of them.

use serde::{Deserialize, Serialize};

const WORD: usize = u64::BITS as usize;
/// So many evenly spaced ranks are written with an ellipsis, and a list of more items is cut.
const FEWEST_ELIDED: u32 = 9;
const MOST_ITEMS: usize = 24;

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

    pub fn remove(&mut self, rank: Rank) {
        match (rank.index() / WORD).checked_sub(1) {
            None => self.first &= !(1 << rank.index()),
            Some(index) => self.rest.get_mut(index).into_iter().for_each(|word| *word &= !(1 << (rank.index() % WORD))),
        }
        while self.rest.pop_if(|word| *word == 0).is_some() {}
    }

    pub fn add_all(&mut self, other: &RankSet) {
        self.first |= other.first;
        self.rest.resize(self.rest.len().max(other.rest.len()), 0);
        self.rest.iter_mut().zip(&other.rest).for_each(|(mine, theirs)| *mine |= theirs);
    }

    /// The ranks that are in both, from the lowest.
    pub fn shared_with(&self, other: &RankSet) -> impl Iterator<Item = Rank> {
        ranks_in((0..=self.rest.len().min(other.rest.len())).map(|index| self.word(index) & other.word(index)))
    }

    pub fn meets(&self, other: &RankSet) -> bool {
        self.shared_with(other).next().is_some()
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
        ranks_in((0..=self.rest.len()).map(|index| self.word(index)))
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

fn ranks_in(words: impl Iterator<Item = u64>) -> impl Iterator<Item = Rank> {
    (0..).step_by(WORD).zip(words).flat_map(|(first, word)| bits_of(word).map(move |bit| Rank(first + bit)))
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

/// Ranks in an order, kept as evenly spaced runs. The world is one run, and so is a row or column of a grid.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct RankList(Vec<Run>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Run {
    first: u32,
    step: i32,
    count: u32,
}

impl Run {
    fn nth(self, nth: u32) -> Rank {
        Rank(self.first.wrapping_add_signed(self.step * nth as i32))
    }
}

impl RankList {
    pub fn len(&self) -> usize {
        self.0.iter().map(|run| run.count as usize).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = Rank> {
        self.0.iter().flat_map(|&run| (0..run.count).map(move |nth| run.nth(nth)))
    }

    pub fn is_sorted(&self) -> bool {
        self.0.iter().flat_map(|run| [run.nth(0), run.nth(run.count - 1)]).is_sorted()
    }
}

impl FromIterator<Rank> for RankList {
    fn from_iter<I: IntoIterator<Item = Rank>>(ranks: I) -> RankList {
        let mut runs: Vec<Run> = Vec::new();
        for rank in ranks {
            match runs.last_mut() {
                Some(run) if run.count == 1 => (run.step, run.count) = (rank.0.wrapping_sub(run.first) as i32, 2),
                Some(run) if run.nth(run.count) == rank => run.count += 1,
                _ => runs.push(Run { first: rank.0, step: 0, count: 1 }),
            }
        }
        RankList(runs)
    }
}

/// Between workers, a list of ranks travels as a [`RankList`].
pub mod in_runs {
    use super::{Rank, RankList};
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(ranks: &[Rank], to: S) -> Result<S::Ok, S::Error> {
        if to.is_human_readable() {
            ranks.serialize(to)
        } else {
            RankList::from_iter(ranks.iter().copied()).serialize(to)
        }
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Rank>, D::Error> {
        if from.is_human_readable() {
            Vec::deserialize(from)
        } else {
            Ok(RankList::deserialize(from)?.iter().collect())
        }
    }
}

/// "0–2, 5" or "0, 2, …, 98", of ranks in rising order. A long list ends with how many it leaves out: "… (+40)".
pub fn rank_ranges(ranks: impl IntoIterator<Item = Rank>) -> String {
    let ranks = Vec::from_iter(ranks.into_iter().map(|rank| rank.0));
    let (mut rest, mut items) = (&ranks[..], Vec::new());
    while let [first, others @ ..] = rest {
        if items.len() == MOST_ITEMS {
            items.push(format!("… (+{})", rest.len()));
            break;
        }
        let step = others.first().map_or(0, |second| second.wrapping_sub(*first));
        let steps = rest.windows(2).take_while(|pair| pair[1].wrapping_sub(pair[0]) == step).count();
        let (item, count) = match (step, steps as u32 + 1) {
            (1, 3..) => (format!("{first}–{}", rest[steps]), steps + 1),
            (_, FEWEST_ELIDED..) => (format!("{first}, {}, …, {}", rest[1], rest[steps]), steps + 1),
            _ => (first.to_string(), 1),
        };
        items.push(item);
        rest = &rest[count..];
    }
    items.join(", ")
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
            prop_assert!(mine.shared_with(&theirs).map(|rank| rank.0).eq(one.intersection(&other).copied()));
            let mut changed = theirs.clone();
            changed.add_all(&mine);
            prop_assert_eq!(&changed, &mine.union(&theirs));
            mine.iter().for_each(|rank| changed.remove(rank));
            prop_assert_eq!(changed, theirs.without(&mine));
        }

        #[test]
        fn a_list_keeps_any_order(ranks in prop::collection::vec((0..6u32).prop_map(Rank), 0..9)) {
            let list = RankList::from_iter(ranks.clone());
            prop_assert_eq!((list.len(), list.is_sorted()), (ranks.len(), ranks.is_sorted()));
            prop_assert!(list.iter().eq(ranks));
        }
    }

    #[test]
    fn many_ranks_take_few_words() {
        let words = |is_in: fn(&u32) -> bool| rank_ranges((0..1024).filter(is_in).map(Rank));
        assert_eq!(words(|&rank| rank != 2 && rank != 7), "0, 1, 3–6, 8–1023");
        assert_eq!(words(|&rank| rank % 2 == 1), "1, 3, …, 1023");
        assert!(words(|&rank| rank % 4 < 2).ends_with("41, 44, 45, … (+488)"));
    }
}
