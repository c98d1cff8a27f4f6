//! Groups: ordered sets of processes (section 6.3).

use super::abi::{Handle, HandleKind, In, Int, Object, Out};
use super::constants::*;
use super::{Mistake, Mpi, Process, Rank, RankSet, Result, functions};
use serde::{Deserialize, Serialize};
use std::any::Any;
use std::ops::Deref;
use std::rc::Rc;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Group(Rc<[Rank]>);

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
        newgroup.give(mpi, group1.iter().copied().filter(|rank| group2.contains(rank)).collect())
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
    pub fn position(&self, process: Rank) -> Option<usize> {
        self.iter().position(|&member| member == process)
    }

    pub fn set(&self) -> RankSet {
        self.iter().copied().collect()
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
        let mut picked = Vec::new();
        for rank in ranks {
            let member = self[rank.rank_in(self.len())?];
            if picked.contains(&member) {
                return Err(Mistake::RepeatedRank { argument: rank.name, value: rank.value }.into());
            }
            picked.push(member);
        }
        Ok(Group(picked.into()))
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
        &self.0
    }
}

impl FromIterator<Rank> for Group {
    fn from_iter<I: IntoIterator<Item = Rank>>(members: I) -> Group {
        Group(members.into_iter().collect())
    }
}
