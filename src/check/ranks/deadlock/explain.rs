//! Tells a deadlock from its cause outwards, and points at messages that nearly matched.

use crate::check::ranks::problem::{Detail, MANY_RANKS, Ranks, RanksProblem};
use crate::check::ranks::rings::{disjoint_circles, in_circles, pairs_in_words, ring_in_words};
use crate::finding::{Finding, Place, Problem, Text, Wait};
use crate::mpi::messages::EAGER_LIMIT;
use crate::mpi::{Rank, RankSet, SendMode};
use crate::trace::evidence::{Label, Need, NeedKind, Stall, Wanted};
use std::collections::BTreeMap;
use std::mem::discriminant;

/// Source lines that get a sentence of their own.
const MOST_LINES: usize = 6;
/// Up to this many ranks on one line each get a sentence.
const FEW_RANKS: usize = 2;

pub struct Waiting<'a> {
    pub rank: Rank,
    pub stall: &'a Stall,
    /// Those that can never be met; at least one.
    pub needs: Vec<&'a Need>,
}

impl Waiting<'_> {
    fn on(&self) -> RankSet {
        self.needs.iter().fold(RankSet::default(), |on, need| on.union(&need.waits_on))
    }

    fn line(&self) -> (u32, &str, &str) {
        let call = &self.stall.call;
        (call.place.line, &call.place.file, &call.function)
    }

    fn is_finalizing(&self) -> bool {
        self.stall.call.function == "MPI_Finalize"
    }
}

pub fn explain(waiting: &[Waiting], ended: &RankSet, has_followed_schedule: bool) -> Option<Finding> {
    let finalizing: RankSet = waiting.iter().filter(|one| one.is_finalizing()).map(|one| one.rank).collect();
    let mut told: Vec<&Waiting> = waiting.iter().filter(|one| !one.is_finalizing()).collect();
    // Ranks in MPI_Finalize are only the story if nobody else waits.
    let finished = if told.is_empty() { ended.clone() } else { ended.union(&finalizing) };
    if told.is_empty() {
        told = waiting.iter().collect();
    }
    let circle = with_their_crowds(in_circles(told.iter().map(|one| (one.rank, one.on())).collect()), &told);
    let is_abandoned = |one: &Waiting| one.needs.iter().any(|need| need.waits_on.is_within(&finished));
    told.sort_by_key(|one| (!is_abandoned(one), !circle.contains(one.rank)));
    let first = told.first()?;
    let problem = match first.needs.iter().find(|need| need.waits_on.is_within(&finished)) {
        Some(Need { waits_on: absent, .. }) => {
            let function = &first.stall.call.function;
            let is_alike = |one: &&&Waiting| {
                one.stall.call.function == *function && one.needs.iter().any(|it| it.waits_on == *absent)
            };
            let alike: RankSet = told.iter().filter(is_alike).map(|one| one.rank).collect();
            let (absent, count) = (Ranks(absent.clone()), absent.len());
            match alike.len() > MANY_RANKS {
                true => RanksProblem::DeadlockOfManyOnAbsent { ranks: Ranks(alike), function, absent, count },
                false => RanksProblem::DeadlockOnAbsent { rank: first.rank.0, function, absent, count },
            }
        }
        None => RanksProblem::DeadlockInCircle { ranks: Ranks(circle.clone()), count: circle.len() },
    };

    let mut finding = problem.at(told.iter().map(|one| one.stall.call.place.clone()).collect());
    tell_lines(&told, &mut finding);
    let in_finalize = finished.without(ended);
    let mut remarks = Vec::new();
    remarks.extend(
        (!in_finalize.is_empty())
            .then(|| Detail::WaitsInFinalize { ranks: Ranks(in_finalize.clone()), count: in_finalize.len() }),
    );
    remarks.extend((!ended.is_empty()).then(|| Detail::HasEnded { ranks: Ranks(ended.clone()), count: ended.len() }));
    if let Some((detail, place)) = told.iter().find_map(|one| near_miss(one, waiting)) {
        remarks.push(detail);
        finding.places.push(place.clone());
    }
    let in_circle = told.iter().filter(|one| circle.contains(one.rank));
    remarks.extend(in_circle.flat_map(|one| &one.needs).find_map(|need| match need.kind {
        NeedKind::Send { bytes, mode: SendMode::Standard } if bytes > EAGER_LIMIT as u64 => {
            Some(Detail::TooLargeToBuffer { bytes, kibibytes: EAGER_LIMIT >> 10 })
        }
        _ => None,
    }));
    remarks
        .extend(told.iter().flat_map(|one| &one.needs).any(|need| need.is_renumbered).then_some(Detail::RanksOfWorld));
    remarks.extend((!has_followed_schedule).then_some(Detail::ScheduleNotFollowed));
    finding.details.extend(remarks.iter().map(Text::of));

    let wait = |one: &Waiting| Wait {
        rank: one.rank,
        function: Some(one.stall.call.function.clone()),
        on: one.on().iter().collect(),
    };
    finding.waits = waiting
        .iter()
        .map(wait)
        .chain(ended.iter().map(|rank| Wait { rank, function: None, on: Vec::new() }))
        .collect();
    finding.waits.sort_by_key(|wait| wait.rank);
    Some(finding)
}

/// Which of many ranks in a collective lie on a circle is a matter of the algorithm, so they all count.
fn with_their_crowds(mut circle: RankSet, told: &[&Waiting]) -> RankSet {
    let mut crowds: BTreeMap<_, RankSet> = BTreeMap::new();
    for one in told.iter().filter(|one| one.needs.iter().all(|need| need.kind == NeedKind::Collective)) {
        crowds.entry(one.line()).or_default().insert(one.rank);
    }
    crowds.retain(|_, crowd| crowd.len() > MANY_RANKS && crowd.meets(&circle));
    crowds.values().for_each(|crowd| circle.add_all(crowd));
    circle
}

fn tell_lines(told: &[&Waiting], finding: &mut Finding) {
    let mut lines: Vec<Vec<&Waiting>> = Vec::new();
    for &one in told {
        match lines.iter_mut().find(|line| line[0].line() == one.line()) {
            Some(line) => line.push(one),
            None => lines.push(vec![one]),
        }
    }
    for line in lines.iter().take(MOST_LINES) {
        if line.len() > MANY_RANKS {
            tell_crowd(line, finding);
            continue;
        }
        let (own, alike) = line.split_at(if line.len() <= FEW_RANKS { line.len() } else { 1 });
        own.iter().for_each(|one| tell_wait(one, finding));
        if !alike.is_empty() {
            let ranks = Ranks(alike.iter().map(|one| one.rank).collect());
            finding.details.push(Text::of(&Detail::WaitsLikewise { ranks, count: alike.len() }));
        }
    }
    if let count @ 1.. = lines.iter().skip(MOST_LINES).map(Vec::len).sum() {
        finding.details.push(Text::of(&Detail::MoreRanksWait { count }));
    }
}

fn tell_wait(one: &Waiting, finding: &mut Finding) {
    let Some(need) = one.needs.first() else { return };
    let (rank, function, line) = (one.rank.0, &*one.stall.call.function, one.stall.call.place.line);
    finding.details.push(Text::of(&match (&need.kind, need.waits_on.iter().next()) {
        (&NeedKind::Receive(Wanted { from, tag, .. }), _) => {
            Detail::WaitsToReceive { rank, function, line, peer: from.map(|from| from.0), tag }
        }
        (NeedKind::Send { .. }, Some(Rank(peer))) => Detail::WaitsToSend { rank, function, line, peer },
        _ => Detail::WaitsForOthers {
            rank,
            function,
            line,
            peers: Ranks(need.waits_on.clone()),
            count: need.waits_on.len(),
        },
    }));
    tell_request(one, need, finding);
}

/// Many ranks on one line: those that wait for the same as a group, and the others together.
fn tell_crowd(line: &[&Waiting], finding: &mut Finding) {
    let mut groups: Vec<Vec<&Waiting>> = Vec::new();
    for &one in line.iter().filter(|one| !one.needs.is_empty()) {
        match groups.iter_mut().find(|group| is_same_wait(group[0].needs[0], one.needs[0])) {
            Some(group) => group.push(one),
            None => groups.push(vec![one]),
        }
    }
    let is_large = |group: &Vec<&Waiting>| group.len() > MANY_RANKS;
    let are_few = groups.iter().filter(|group| is_large(group)).count() <= FEW_RANKS;
    let (large, small): (Vec<_>, Vec<_>) = groups.into_iter().partition(|group| are_few && is_large(group));
    large.iter().for_each(|group| tell_group(group, finding));
    match small.concat() {
        few if few.len() <= FEW_RANKS => few.iter().for_each(|one| tell_wait(one, finding)),
        rest => tell_group(&rest, finding),
    }
}

/// In a collective, whom a rank waits for is a matter of the algorithm.
fn is_same_wait(one: &Need, other: &Need) -> bool {
    match (&one.kind, &other.kind) {
        (NeedKind::Receive(one), NeedKind::Receive(other)) => one == other,
        (NeedKind::Collective, NeedKind::Collective) => true,
        _ => one.waits_on == other.waits_on && discriminant(&one.kind) == discriminant(&other.kind),
    }
}

fn tell_group(group: &[&Waiting], finding: &mut Finding) {
    let (need, (line, _, function)) = (group[0].needs[0], group[0].line());
    let members: RankSet = group.iter().map(|one| one.rank).collect();
    let all = group.iter().fold(RankSet::default(), |all, one| all.union(&one.on()));
    let peers = all.without(&members);
    let is_uniform = group.iter().all(|one| is_same_wait(need, one.needs[0]));
    let ranks = Ranks(members);
    finding.details.push(Text::of(&match (&need.kind, need.waits_on.iter().next(), sole_peers(group)) {
        (&NeedKind::Receive(Wanted { from, tag, .. }), ..) if is_uniform => {
            Detail::ManyWaitToReceive { ranks, function, line, peer: from.map(|from| from.0), tag }
        }
        (NeedKind::Send { .. }, Some(Rank(peer)), _) if is_uniform => {
            Detail::ManyWaitToSend { ranks, function, line, peer }
        }
        (.., Some(pairs)) if !is_uniform => match ring_of(&pairs) {
            Some(ring) => Detail::ManyWaitInRing { ranks, function, line, ring: ring_in_words(&ring) },
            None => Detail::ManyWaitForOneEach { ranks, function, line, pairs: pairs_in_words(&pairs) },
        },
        (NeedKind::Collective, ..) if peers.is_empty() => Detail::ManyWaitInsideCollective { ranks, function, line },
        _ if peers.is_empty() => {
            Detail::ManyWaitForOthers { ranks, function, line, count: all.len(), peers: Ranks(all) }
        }
        _ => Detail::ManyWaitForOthers { ranks, function, line, count: peers.len(), peers: Ranks(peers) },
    }));
    tell_request(group[0], need, finding);
}

/// Each rank with the one that it waits for, in order, unless some wait for several.
fn sole_peers(group: &[&Waiting]) -> Option<Vec<(Rank, Rank)>> {
    let pair = |one: &&Waiting| Some((one.rank, Some(one.on()).filter(|on| on.len() == 1)?.iter().next()?));
    let mut pairs = group.iter().map(pair).collect::<Option<Vec<_>>>()?;
    pairs.sort_unstable();
    Some(pairs)
}

/// If they all make one circle.
fn ring_of(pairs: &[(Rank, Rank)]) -> Option<Vec<Rank>> {
    let mut waits_on = vec![RankSet::default(); pairs.last()?.0.index() + 1];
    pairs.iter().for_each(|&(rank, peer)| waits_on[rank.index()] = RankSet::of(peer));
    disjoint_circles(&waits_on).pop().filter(|circle| circle.len() == pairs.len())
}

fn tell_request(one: &Waiting, need: &Need, finding: &mut Finding) {
    if need.started.function != one.stall.call.function {
        let started = Detail::RequestStartedAt { function: &need.started.function, line: need.started.place.line };
        finding.details.push(Text::of(&started));
        finding.places.push(need.started.place.clone());
    }
    if one.stall.is_polling {
        finding.details.push(Text::of(&Detail::PollsInVain));
    }
    for (sentence, place) in &one.stall.threads {
        finding.details.push(sentence.clone());
        finding.places.extend((!finding.places.contains(place)).then(|| place.clone()));
    }
}

/// A message that differs in one respect from what the rank asks for, and where it was sent.
fn near_miss<'a>(one: &Waiting<'a>, all: &[Waiting<'a>]) -> Option<(Detail<'a>, &'a Place)> {
    let rank = one.rank.0;
    let receives = one.needs.iter().filter_map(|need| match need.kind {
        NeedKind::Receive(wanted) => Some(wanted),
        _ => None,
    });
    let arrived_here = |wanted: Wanted| {
        one.stall.unreceived.iter().find_map(move |(label @ Label { from: Rank(sender), .. }, place)| {
            let (sender, line) = (*sender, place.line);
            let detail =
                match (wanted.context == label.context, wanted.accepts_sender(label), wanted.accepts_tag(label)) {
                    (true, true, false)
                        if label.tag < 0
                            && all.iter().any(|it| it.rank == label.from && it.stall.call.place.line == line) =>
                    {
                        return None;
                    }
                    (true, true, false) if label.tag < 0 => Detail::NearMissCollective { sender, line, rank },
                    (true, true, false) => {
                        Detail::NearMissTag { sender, line, sent: label.tag, rank, wanted: wanted.tag? }
                    }
                    (true, false, true) => Detail::NearMissSource { sender, line, rank, wanted: wanted.from?.0 },
                    (false, true, true) => Detail::NearMissCommunicator { sender, line, rank },
                    _ => return None,
                };
            Some((detail, place))
        })
    };
    let arrived_elsewhere = |wanted: Wanted| {
        all.iter().filter(|other| other.is_finalizing()).find_map(|other| {
            let (label, place) = other.stall.unreceived.iter().find(|(label, _)| wanted.accepts(label))?;
            Some((
                Detail::NearMissDestination { sender: label.from.0, line: place.line, receiver: other.rank.0, rank },
                place,
            ))
        })
    };
    receives.clone().find_map(arrived_here).or_else(|| receives.clone().find_map(arrived_elsewhere))
}
