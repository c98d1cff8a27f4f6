//! Groups: ordered sets of processes (section 6.3).

use super::abi::{Handle, HandleKind, In, Int, Object, Out};
use super::constants::*;
use super::{Mistake, Mpi, Process, Rank, RankSet, Result, functions};
use crate::rank::RankList;
use serde::{Deserialize, Serialize};
use std::any::Any;
use std::cell::{OnceCell, RefCell};
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::rc::Rc;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "Vec<Rank>", into = "Vec<Rank>")]
pub struct Group(Rc<Members>);

/// With what is worked out from them at its first use, so that no call has to walk through a large group.
#[derive(Debug, Default)]
struct Members {
    ranks: Vec<Rank>,
    set: OnceCell<RankSet>,
    list: OnceCell<RankList>,
    /// The positions, in the order of their members.
    by_rank: OnceCell<Vec<u32>>,
}

impl Object for Group {
    const KIND: HandleKind = HandleKind {
        number: 2,
        c_name: "MPI_Group",
        null: "MPI_GROUP_NULL",
        error_class: ERR_GROUP,
        free: Some("MPI_Group_free"),
        predefined: |_| vec![("MPI_GROUP_EMPTY", Rc::new(Group::default()) as Rc<dyn Any>)],
    };
}

pub type NewGroup = Out<Handle<Group>>;

functions!(
    #![all(Local)]

    /// How many processes a group has.
    async fn MPI_Group_size(mpi: &Mpi, group: Rc<Group>, size: Out<i32>) -> Result {
        size.set(mpi, group.len() as i32)
    }

    /// This process's rank in a group, or `MPI_UNDEFINED`.
    async fn MPI_Group_rank(mpi: &Mpi, group: Rc<Group>, rank: Out<i32>) -> Result {
        rank.set(mpi, group.rank_of(mpi.settings.rank))
    }

    /// The ranks that processes of one group have in another.
    async fn MPI_Group_translate_ranks(
        mpi: &Mpi,
        group1: Rc<Group>,
        n: Int,
        ranks1: In<i32>,
        group2: Rc<Group>,
        ranks2: Out<i32>,
    ) -> Result {
        let translate = |rank: Int| match rank.value {
            PROC_NULL => Ok(PROC_NULL),
            _ => Ok(group2.rank_of(group1[rank.rank_in(group1.len())?])),
        };
        ranks2.write(mpi, ranks1.read_ints(mpi, n.length()?)?.into_iter().map(translate).collect::<Result<Vec<_>>>()?)
    }

    /// Whether two groups have the same members, and in the same order.
    async fn MPI_Group_compare(mpi: &Mpi, group1: Rc<Group>, group2: Rc<Group>, result: Out<i32>) -> Result {
        result.set(mpi, group1.compare(&group2))
    }

    /// The first group, and then the rest of the second.
    async fn MPI_Group_union(mpi: &Mpi, group1: Rc<Group>, group2: Rc<Group>, newgroup: NewGroup) -> Result {
        newgroup.give(mpi, group1.iter().chain(group2.without(&group1.set()).iter()).copied().collect())
    }

    /// The members of the first group that are in the second.
    async fn MPI_Group_intersection(mpi: &Mpi, group1: Rc<Group>, group2: Rc<Group>, newgroup: NewGroup) -> Result {
        newgroup.give(mpi, group1.without(&group1.set().without(&group2.set())))
    }

    /// The members of the first group that are not in the second.
    async fn MPI_Group_difference(mpi: &Mpi, group1: Rc<Group>, group2: Rc<Group>, newgroup: NewGroup) -> Result {
        newgroup.give(mpi, group1.without(&group2.set()))
    }

    /// The listed members, in the order of the list.
    async fn MPI_Group_incl(mpi: &Mpi, group: Rc<Group>, n: Int, ranks: In<i32>, newgroup: NewGroup) -> Result {
        newgroup.give(mpi, group.pick(ranks.read_ints(mpi, n.length()?)?)?)
    }

    /// The members that are not listed.
    async fn MPI_Group_excl(mpi: &Mpi, group: Rc<Group>, n: Int, ranks: In<i32>, newgroup: NewGroup) -> Result {
        newgroup.give(mpi, group.without(&group.pick(ranks.read_ints(mpi, n.length()?)?)?.set()))
    }

    /// `MPI_Group_incl` with ranges of first, last and stride.
    async fn MPI_Group_range_incl(
        mpi: &Mpi,
        group: Rc<Group>,
        n: Int,
        ranges: Out<[i32; 3]>,
        newgroup: NewGroup,
    ) -> Result {
        newgroup.give(mpi, group.pick_ranges(mpi, n, ranges)?)
    }

    /// `MPI_Group_excl` with ranges of first, last and stride.
    async fn MPI_Group_range_excl(
        mpi: &Mpi,
        group: Rc<Group>,
        n: Int,
        ranges: Out<[i32; 3]>,
        newgroup: NewGroup,
    ) -> Result {
        newgroup.give(mpi, group.without(&group.pick_ranges(mpi, n, ranges)?.set()))
    }

    /// Frees a group.
    async fn MPI_Group_free(mpi: &Mpi, group: NewGroup) -> Result {
        group.release(mpi)
    }
);

impl NewGroup {
    pub fn give(self, mpi: &Process, group: Group) -> Result {
        if group.is_empty() { self.set(mpi, Handle::predefined(1)) } else { self.create(mpi, group) }
    }
}

impl Group {
    /// The ranks of one worker share it.
    pub fn world(ranks: u32) -> Group {
        thread_local!(static LAST: RefCell<Group> = RefCell::default());
        LAST.with_borrow_mut(|last| {
            if last.len() != ranks as usize {
                *last = (0..ranks).map(Rank).collect();
            }
            last.clone()
        })
    }

    pub fn position(&self, process: Rank) -> Option<usize> {
        if self.get(process.index()) == Some(&process) {
            return Some(process.index());
        }
        let by_rank = self.0.by_rank.get_or_init(|| {
            let mut positions = Vec::from_iter(0..self.len() as u32);
            positions.sort_by_key(|&position| self[position as usize]);
            positions
        });
        let found = by_rank.binary_search_by_key(&process, |&position| self[position as usize]).ok()?;
        Some(by_rank[found] as usize)
    }

    pub fn set(&self) -> RankSet {
        self.0.set.get_or_init(|| self.iter().copied().collect()).clone()
    }

    /// Those of its members that are `among` these, in its order.
    pub fn list(&self, among: &RankSet) -> RankList {
        match among.len() {
            0 => RankList::default(),
            _ if *among == self.set() => self.0.list.get_or_init(|| self.iter().copied().collect()).clone(),
            _ => self.iter().copied().filter(|&member| among.contains(member)).collect(),
        }
    }

    /// Whether some member has another rank here than in `MPI_COMM_WORLD`.
    pub fn is_renumbered(&self) -> bool {
        !self.list(&self.set()).is_sorted() || self.last().is_some_and(|last| last.index() + 1 != self.len())
    }

    pub fn compare(&self, other: &Group) -> i32 {
        match (self == other, self.set() == other.set()) {
            (true, _) => IDENT,
            (false, true) => SIMILAR,
            (false, false) => UNEQUAL,
        }
    }

    pub fn without(&self, left_out: &RankSet) -> Group {
        self.iter().copied().filter(|&member| !left_out.contains(member)).collect()
    }

    pub fn rank_of(&self, process: Rank) -> i32 {
        self.position(process).map_or(UNDEFINED, |rank| rank as i32)
    }

    fn pick(&self, ranks: impl IntoIterator<Item = Int>) -> Result<Group> {
        let (mut picked, mut seen) = (Vec::new(), RankSet::default());
        for rank in ranks {
            let member = self[rank.rank_in(self.len())?];
            if !seen.insert(member) {
                return Err(Mistake::RepeatedRank { argument: rank.name, value: rank.value }.into());
            }
            picked.push(member);
        }
        Ok(picked.into())
    }

    fn pick_ranges(&self, mpi: &Process, count: Int, ranges: Out<[i32; 3]>) -> Result<Group> {
        let numbers = In::<i32>::to(ranges.argument).read_ints(mpi, count.length()?.saturating_mul(3))?;
        let mut ranks = Vec::new();
        for &[first, last, stride] in numbers.as_chunks().0 {
            let distance = i64::from(last.value) - first.rank_in(self.len())? as i64;
            let backwards = distance < 0 || (distance == 0 && stride.value < 0);
            let stride = stride.within(if backwards { i32::MIN.into()..=-1 } else { 1..=i32::MAX.into() })?;
            let steps = distance / stride;
            let listed = (0..=steps.min(self.len() as i64)).map(|step| (i64::from(first.value) + step * stride) as i32);
            ranks.extend(listed.map(|value| Int { value, ..first }));
        }
        self.pick(ranks)
    }
}

impl Deref for Group {
    type Target = [Rank];

    fn deref(&self) -> &[Rank] {
        &self.0.ranks
    }
}

impl FromIterator<Rank> for Group {
    fn from_iter<I: IntoIterator<Item = Rank>>(members: I) -> Group {
        Vec::from_iter(members).into()
    }
}

impl From<Vec<Rank>> for Group {
    fn from(ranks: Vec<Rank>) -> Group {
        Group(Rc::new(Members { ranks, ..Members::default() }))
    }
}

impl From<Group> for Vec<Rank> {
    fn from(group: Group) -> Vec<Rank> {
        group.to_vec()
    }
}

impl PartialEq for Group {
    fn eq(&self, other: &Group) -> bool {
        **self == **other
    }
}

impl Hash for Group {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.list(&self.set()).hash(state);
    }
}
