//! Compares what the ranks pass to one collective (sections 5.1 and 5.13).

use super::Spots;
use super::problem::{Exchange, Ranks, RanksProblem};
use crate::finding::{Finding, Problem, Severity};
use crate::mpi::{Rank, RankSet, Role};
use crate::trace::CollectiveKey;
use crate::trace::evidence::{Amount, Contribution};
use std::collections::{BTreeMap, BTreeSet};

/// Contributions that wait for other ranks'. Beyond this, ranks are so far apart that the comparison ends.
const MOST_KEPT: usize = 200_000;

#[derive(Default)]
pub struct Collectives {
    open: BTreeMap<CollectiveKey, Vec<(Rank, Contribution)>>,
    kept: usize,
    /// Communicators with an error, after which later collectives are out of step too.
    spoilt: BTreeSet<u64>,
}

type Side<'a> = (Rank, &'a Contribution);

impl Collectives {
    pub fn hear(&mut self, rank: Rank, new: Contribution, spots: &Spots) -> Option<Finding> {
        let key = new.key;
        if self.spoilt.contains(&key.communicator) {
            return None;
        }
        let earlier = self.open.entry(key).or_default();
        let finding = earlier.iter().map(|(rank, given)| (*rank, given)).chain([(rank, &new)]).find_map(|other| {
            match other.0 < rank {
                true => compare(other, (rank, &new), spots),
                false => compare((rank, &new), other, spots),
            }
        });
        if earlier.len() + 1 == new.members.len() {
            self.kept -= earlier.len();
            self.open.remove(&key);
        } else {
            earlier.push((rank, new));
            self.kept += 1;
        }
        if self.kept > MOST_KEPT || finding.as_ref().is_some_and(|finding| finding.severity == Severity::Error) {
            self.spoilt.insert(key.communicator);
            self.open.retain(|other, _| other.communicator != key.communicator);
            self.kept = self.open.values().map(Vec::len).sum();
        }
        finding
    }

    /// After all ranks have ended.
    pub fn never_joined(&self, spots: &Spots) -> Option<Finding> {
        let joined = self.open.values().next()?;
        let (rank, given) = joined.iter().min_by_key(|(rank, _)| rank)?;
        let absent = given.members.without(&joined.iter().map(|&(rank, _)| rank).collect::<RankSet>());
        let function = &spots.get(*rank, given.at).function;
        let problem =
            RanksProblem::CollectiveNeverJoined { function, rank: rank.0, count: absent.len(), absent: Ranks(absent) };
        Some(problem.at(joined.iter().map(|(rank, given)| spots.place(*rank, given.at)).collect()))
    }
}

fn compare(lower: Side, higher: Side, spots: &Spots) -> Option<Finding> {
    let ((Rank(rank), one), (Rank(other), two)) = (lower, higher);
    let [function, other_function] = [lower, higher].map(|(rank, given)| spots.get(rank, given.at).function.as_str());
    let problem = match ((one.root, two.root), (&one.op, &two.op)) {
        _ if function != other_function => RanksProblem::CollectivesDiffer { rank, function, other, other_function },
        ((Some(Rank(root)), Some(Rank(other_root))), _) if root != other_root => {
            RanksProblem::RootsDiffer { function, rank, root, other, other_root }
        }
        (_, (Some(op), Some(other_op))) if op != other_op && (one.op_is_predefined || two.op_is_predefined) => {
            RanksProblem::OpsDiffer { function, rank, op, other, other_op }
        }
        _ => compare_data(function, lower, higher).or_else(|| compare_data(function, higher, lower))?,
    };
    let mut places = Vec::from([lower, higher].map(|(rank, given)| spots.place(rank, given.at)));
    places.dedup();
    if function == "MPI_Finalize" {
        places.reverse();
    }
    Some(problem.at(places))
}

fn compare_data<'a>(
    function: &'a str,
    (sender, sends): Side<'a>,
    (receiver, receives): Side<'a>,
) -> Option<RanksProblem<'a>> {
    let with = |role, peer| move |amount: &&Amount| amount.role == role && amount.peers.contains(peer);
    receives.amounts.iter().filter(with(Role::Recv, sender)).find_map(|expected| {
        let sent = sends.amounts.iter().filter(with(Role::Send, receiver)).find(|sent| sent.lane == expected.lane)?;
        let exchange = Exchange {
            function,
            sender: sender.0,
            sent_count: sent.count,
            sent_type: &sent.datatype,
            sent_bytes: sent.bytes,
            receiver: receiver.0,
            expected_count: expected.count,
            expected_type: &expected.datatype,
            expected_bytes: expected.bytes,
        };
        match sent.signature.difference(&expected.signature, sent.bytes.min(expected.bytes)) {
            Some(difference) if !difference.is_only_in_name() => Some(RanksProblem::CollectiveTypesDiffer(exchange)),
            _ if sent.bytes != expected.bytes && sends.op.is_some() => {
                Some(RanksProblem::ReductionLengthsDiffer(exchange))
            }
            _ if sent.bytes != expected.bytes => Some(RanksProblem::AmountsDiffer(exchange)),
            Some(_) => Some(RanksProblem::CollectiveTypeNamesDiffer(exchange)),
            None => None,
        }
    })
}
