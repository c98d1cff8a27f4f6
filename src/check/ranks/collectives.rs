//! Compares what the ranks pass to one collective (sections 5.1 and 5.13).

use super::Spots;
use super::problem::{Detail, Exchange, MANY_RANKS, Ranks, RanksProblem};
use crate::finding::{Finding, Problem, Severity, Text};
use crate::mpi::{Rank, RankSet, Role};
use crate::trace::CollectiveKey;
use crate::trace::evidence::{Amount, Contribution};
use std::collections::BTreeMap;

/// Contributions that wait for other ranks'. Beyond this, ranks are so far apart that the comparison ends.
const MOST_KEPT: usize = 200_000;
/// Among more amounts than this, those of a peer are found through an index.
const MOST_SEARCHED: usize = 8;

#[derive(Default)]
pub struct Collectives {
    open: BTreeMap<CollectiveKey, Meeting>,
    kept: usize,
    /// Communicators with an error, after which later collectives are out of step too.
    spoilt: BTreeMap<u64, Option<Dispute>>,
}

/// The contributions to one collective so far. A new one is held against as few of them as can differ from it.
#[derive(Default)]
struct Meeting {
    given: BTreeMap<Rank, Given>,
    present: RankSet,
    /// The first rank with each function, root and operation.
    speakers: Vec<Rank>,
    /// The first of all amounts, and whether any other has differed from it.
    usual: Option<Amount>,
    is_uneven: bool,
}

struct Given {
    contribution: Contribution,
    /// Each peer with the index of each of its amounts, in order. Empty where the amounts are few.
    by_peer: Vec<(Rank, u32)>,
}

/// A collective with an error. It is still heard, to learn which ranks take which side.
struct Dispute {
    key: CollectiveKey,
    meeting: Meeting,
    finding: Finding,
    sides: [Rank; 2],
}

type Side<'a> = (Rank, &'a Given);

impl Collectives {
    pub fn hear(&mut self, rank: Rank, new: Contribution, spots: &Spots) -> Option<Finding> {
        let (key, members) = (new.key, new.members.len());
        if let Some(dispute) = self.spoilt.get_mut(&key.communicator) {
            dispute.as_mut().filter(|dispute| dispute.key == key)?.meeting.given.insert(rank, Given::new(new));
            return None;
        }
        let meeting = self.open.entry(key).or_default();
        let found = meeting.add(rank, new, spots);
        self.kept += 1;
        let error = found.clone().filter(|(finding, _)| finding.severity == Severity::Error);
        if self.kept > MOST_KEPT || error.is_some() {
            let meeting = std::mem::take(meeting);
            let dispute = error.map(|(finding, sides)| Dispute { key, meeting, finding, sides });
            self.spoilt.insert(key.communicator, dispute);
            self.open.retain(|other, _| other.communicator != key.communicator);
            self.kept = self.open.values().map(|meeting| meeting.given.len()).sum();
        } else if meeting.given.len() == members {
            self.kept -= members;
            self.open.remove(&key);
        }
        found.map(|(finding, _)| finding)
    }

    /// After all ranks have ended.
    pub fn never_joined(&self, spots: &Spots) -> Option<Finding> {
        let Meeting { given: joined, present, .. } = self.open.values().next()?;
        let (rank, Given { contribution: given, .. }) = joined.first_key_value()?;
        let (absent, function) = (given.members.without(present), &spots.get(*rank, given.at).function);
        let problem =
            RanksProblem::CollectiveNeverJoined { function, rank: rank.0, count: absent.len(), absent: Ranks(absent) };
        Some(problem.at(joined.iter().map(|(rank, given)| spots.place(*rank, given.contribution.at)).collect()))
    }

    /// The errors among many ranks once more, now with all that take each side.
    pub fn disputes(&self, spots: &Spots) -> impl Iterator<Item = Finding> {
        let among_many = self.spoilt.values().flatten().filter(|dispute| dispute.meeting.given.len() > MANY_RANKS);
        among_many.map(|Dispute { meeting: Meeting { given, .. }, finding, sides, .. }| {
            let (mut finding, mut told) = (finding.clone(), RankSet::from_iter(*sides));
            for &side in sides {
                let is_alike = |other: &Side| are_alike((side, &given[&side]), *other, spots) && told.insert(other.0);
                let alike: Vec<Side> = given.iter().map(|(&rank, given)| (rank, given)).filter(is_alike).collect();
                finding.places.extend(alike.iter().map(|&(rank, given)| spots.place(rank, given.contribution.at)));
                if !alike.is_empty() {
                    let ranks = Ranks(alike.iter().map(|&(rank, _)| rank).collect());
                    finding.details.push(Text::of(&Detail::CallLikewise { ranks, count: alike.len(), rank: side.0 }));
                }
            }
            finding
        })
    }
}

impl Meeting {
    /// The first disagreement that this brings, and between whom.
    fn add(&mut self, rank: Rank, new: Contribution, spots: &Spots) -> Option<(Finding, [Rank; 2])> {
        let mut others: RankSet = self.speakers.iter().copied().chain([rank]).collect();
        for amount in &new.amounts {
            let usual = self.usual.get_or_insert_with(|| amount.clone());
            self.is_uneven |= (usual.bytes, &usual.signature) != (amount.bytes, &amount.signature);
        }
        if self.is_uneven {
            new.amounts.iter().for_each(|amount| others.add_all(&amount.peers));
        }
        self.present.insert(rank);
        self.given.insert(rank, Given::new(new));
        let side = |rank: Rank| (rank, &self.given[&rank]);
        if self.speakers.iter().all(|&speaker| heading(side(speaker), spots) != heading(side(rank), spots)) {
            self.speakers.push(rank);
        }
        let mut pairs = others.shared_with(&self.present).map(|other| [other.min(rank), other.max(rank)]);
        pairs.find_map(|pair| Some((compare(side(pair[0]), side(pair[1]), spots)?, pair)))
    }
}

impl Given {
    fn new(contribution: Contribution) -> Given {
        let indexed = (0..).zip(&contribution.amounts).filter(|_| contribution.amounts.len() > MOST_SEARCHED);
        let mut by_peer =
            Vec::from_iter(indexed.flat_map(|(index, it)| it.peers.iter().map(move |peer| (peer, index))));
        by_peer.sort_unstable();
        Given { contribution, by_peer }
    }

    fn amounts(&self, role: Role, peer: Rank) -> impl Iterator<Item = &Amount> {
        let all = &self.contribution.amounts;
        let from_peer_on = &self.by_peer[self.by_peer.partition_point(|&(other, _)| other < peer)..];
        let indexed = from_peer_on.iter().take_while(move |it| it.0 == peer).map(|&(_, index)| &all[index as usize]);
        let few = if self.by_peer.is_empty() { &all[..] } else { &[] };
        let searched = few.iter().filter(move |amount| amount.peers.contains(peer));
        indexed.chain(searched).filter(move |amount| amount.role == role)
    }
}

/// What all ranks must give alike.
fn heading<'a>((rank, given): Side<'a>, spots: &'a Spots) -> impl PartialEq + use<'a> {
    let Contribution { at, root, op, op_is_predefined, .. } = &given.contribution;
    (&spots.get(rank, *at).function, root, op, op_is_predefined)
}

/// Whether two ranks make the same call on the same line, with the same counts and datatypes.
fn are_alike(one: Side, other: Side, spots: &Spots) -> bool {
    let [place, other_place] = [one, other].map(|(rank, given)| &spots.get(rank, given.contribution.at).place);
    let [amounts, other_amounts] =
        [one, other].map(|(_, given)| given.contribution.amounts.iter().map(|it| (it.role, it.count, &it.datatype)));
    heading(one, spots) == heading(other, spots)
        && (&place.file, place.line) == (&other_place.file, other_place.line)
        && amounts.eq(other_amounts)
}

fn compare(lower: Side, higher: Side, spots: &Spots) -> Option<Finding> {
    let ([Rank(rank), Rank(other)], [one, two]) = ([lower.0, higher.0], [lower, higher].map(|it| &it.1.contribution));
    let [function, other_function] =
        [lower, higher].map(|(rank, given)| spots.get(rank, given.contribution.at).function.as_str());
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
    let mut places = Vec::from([lower, higher].map(|(rank, given)| spots.place(rank, given.contribution.at)));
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
    receives.amounts(Role::Recv, sender).find_map(|expected| {
        let sent = sends.amounts(Role::Send, receiver).find(|sent| sent.lane == expected.lane)?;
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
            _ if sent.bytes != expected.bytes && sends.contribution.op.is_some() => {
                Some(RanksProblem::ReductionLengthsDiffer(exchange))
            }
            _ if sent.bytes != expected.bytes => Some(RanksProblem::AmountsDiffer(exchange)),
            Some(_) => Some(RanksProblem::CollectiveTypeNamesDiffer(exchange)),
            None => None,
        }
    })
}
