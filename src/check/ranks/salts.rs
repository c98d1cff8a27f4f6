//! Notes where several ranks rely on the hashes of strings. One rank alone cannot disagree with itself.

use super::problem::RanksProblem;
use crate::finding::{Finding, Place, Problem};
use crate::mpi::Rank;
use crate::trace::evidence::Salted;
use std::collections::BTreeMap;

/// By the digest of a set, or `None` for calls of `hash`.
#[derive(Default)]
pub struct Salts(BTreeMap<Option<u64>, Users>);

struct Users {
    first: Rank,
    are_several: bool,
    unreported: Vec<Place>,
}

impl Salts {
    pub fn hear(&mut self, rank: Rank, Salted { members, place }: Salted) -> Vec<Finding> {
        let users = self.0.entry(members).or_insert(Users { first: rank, are_several: false, unreported: Vec::new() });
        users.are_several |= rank != users.first;
        users.unreported.push(place);
        let problem = if members.is_some() { RanksProblem::SetOrdersDiffer } else { RanksProblem::HashesDiffer };
        let due = if users.are_several { std::mem::take(&mut users.unreported) } else { Vec::new() };
        due.into_iter().map(|place| problem.at(vec![place])).collect()
    }
}
