//! Finds where the replay has locked up, and whether an MPI without buffers would lock up there too.

use super::{Replay, Sent};
use crate::check::ranks::Spots;
use crate::check::ranks::problem::{Detail, MANY_RANKS, Ranks, RanksProblem};
use crate::check::ranks::rings::{disjoint_circles, ring_in_words};
use crate::finding::{Finding, Place, Problem, Text, Wait};
use crate::mpi::{Rank, RankSet, SendMode};
use crate::trace::evidence::{CommunicationKind, Completion};
use std::collections::BTreeMap;

/// Ranks of a circle that get a sentence each.
const MOST_TOLD: usize = 4;
/// With more receives posted, looking through them costs more than the finding is worth.
const MOST_SEARCHED: usize = 1000;
/// Unreceived messages between two ranks that no MPI can be expected to buffer.
const PILE_MESSAGES: usize = 100_000;
const PILE_BYTES: u64 = 16 << 20;

impl Replay {
    /// Where ranks wait for each other, lets through those that the real run let through.
    pub(super) fn break_circles(&mut self, spots: &Spots, found: &mut Vec<Finding>) {
        let ranks = (0..self.lanes.len() as u32).map(Rank);
        let obstacles: Vec<RankSet> = ranks.map(|rank| self.obstacle(rank).unwrap_or_default()).collect();
        found.extend(disjoint_circles(&obstacles).into_iter().filter_map(|circle| self.break_circle(circle, spots)));
    }

    fn break_circle(&mut self, mut circle: Vec<Rank>, spots: &Spots) -> Option<Finding> {
        let lucky: Vec<Rank> = circle.iter().copied().filter(|&rank| self.may_pass(rank)).collect();
        let is_sending = |&rank: &Rank| matches!(self.completing(rank), Some((step, _)) if matches!(step.kind, CommunicationKind::Send { .. }));
        let blamed = lucky.iter().copied().min_by_key(|rank| (!is_sending(rank), *rank));
        let is_send = blamed.as_ref().is_some_and(is_sending);
        let finding =
            blamed.filter(|_| circle.iter().all(|&rank| self.is_surely_stuck(rank, spots))).and_then(|blamed| {
                let start = circle.iter().position(|&rank| rank == blamed)?;
                circle.rotate_left(start);
                let spot = self.completing(blamed)?.0.at.spot;
                self.reported.insert((blamed, spot)).then(|| self.describe(&circle, is_send, spots))?
            });
        self.step(blamed.unwrap_or(circle[0]), spots);
        self.woken.insert(blamed.unwrap_or(circle[0]));
        finding
    }

    /// Whether the rank would go on if MPI buffered.
    fn may_pass(&self, rank: Rank) -> bool {
        self.completing(rank).is_some_and(|(started, _)| match started.kind {
            CommunicationKind::Send { mode, .. } => mode == SendMode::Standard,
            CommunicationKind::Collective { key, ref needs, .. } => {
                self.collectives.get(&key).is_some_and(|collective| needs.is_within(&collective.started))
            }
            _ => false,
        })
    }

    /// Not if the program polls, or if a wildcard could match otherwise than it did in the real run.
    fn is_surely_stuck(&self, rank: Rank, spots: &Spots) -> bool {
        let Some((started, Completion::Awaited)) = self.completing(rank) else { return false };
        match started.kind {
            CommunicationKind::Send { to, label, .. } => {
                let receiver = &self.lanes[to.index()];
                let is_free = |operation: &u64| {
                    let matched = receiver.matches.get(operation).and_then(|(id, _)| self.messages.get(id));
                    matched.is_none_or(|message| message.sent.is_none())
                };
                receiver.open.len() <= MOST_SEARCHED
                    && !receiver.open.iter().any(|(operation, posted)| {
                        matches!(posted.kind, CommunicationKind::Receive { wanted, .. } if wanted.accepts(&label) && is_free(operation))
                    })
            }
            CommunicationKind::Receive { wanted, .. } => wanted.from.is_some(),
            // What is left at MPI_Finalize has findings of its own.
            _ => spots.get(rank, started.at).function != "MPI_Finalize",
        }
    }

    fn describe(&self, circle: &[Rank], is_send: bool, spots: &Spots) -> Option<Finding> {
        let (blamed, waiting_at) = (circle[0], |rank: Rank| self.lanes[rank.index()].queue.front().map(|step| step.at));
        let started = self.completing(blamed)?.0.at;
        let (function, rank) = (&*spots.get(blamed, waiting_at(blamed)?).function, blamed.0);
        let problem = match is_send {
            true => RanksProblem::NeedsSendBuffered { function, rank },
            false => RanksProblem::NeedsLooseCollective { function, rank },
        };
        let mut finding = problem.at(Vec::new());
        for (index, (&rank, &peer)) in circle.iter().zip(circle.iter().cycle().skip(1)).enumerate() {
            let (function, place) =
                (&spots.get(rank, waiting_at(rank)?).function, spots.place(rank, waiting_at(rank)?));
            if index < MOST_TOLD {
                finding.details.push(Text::of(&Detail::WouldWait {
                    rank: rank.0,
                    function,
                    line: place.line,
                    peer: peer.0,
                }));
            }
            finding.places.push(place);
            finding.waits.push(Wait { rank, function: Some(function.clone()), on: vec![peer] });
        }
        if let count @ 1.. = circle.len().saturating_sub(MOST_TOLD) {
            finding.details.push(Text::of(&Detail::MoreRanksWait { count }));
        }
        let Place { file, line, .. } = finding.places[0].clone();
        if circle.len() > MANY_RANKS && finding.places.iter().all(|place| (&place.file, place.line) == (&file, line)) {
            let (ranks, ring) = (Ranks(circle.iter().copied().collect()), ring_in_words(circle));
            finding.details = vec![Text::of(&Detail::ManyWouldWaitInRing { ranks, function, line, ring })];
        }
        if Some(started) != waiting_at(blamed) {
            finding.places.push(spots.place(blamed, started));
        }
        Some(finding)
    }

    /// For a run that was stopped: a sender that had run far ahead of its receiver.
    pub fn pile_up(&self, spots: &Spots) -> Option<Finding> {
        let unreceived = self.messages.values().filter(|message| message.taken_by.is_none() && message.completions > 0);
        let replayed = unreceived.filter_map(|message| message.sent.as_ref());
        let replayed = replayed.map(|&Sent { at, to, label, bytes, .. }| (label.from, to, at, bytes));
        let queued = self.lanes.iter().flat_map(|lane| &lane.queue).filter_map(|step| match step.kind {
            CommunicationKind::Send { to, serial, label, bytes, mode: SendMode::Standard } => {
                (!self.messages.contains_key(&(label.from, serial))).then_some((label.from, to, step.at, bytes))
            }
            _ => None,
        });
        let mut piles = BTreeMap::new();
        for (from, to, at, bytes) in
            replayed.chain(queued).filter(|&(.., bytes)| bytes <= crate::mpi::messages::EAGER_LIMIT as u64)
        {
            let (_, messages, total) = piles.entry((from, to)).or_insert((at, 0, 0));
            (*messages, *total) = (*messages + 1, *total + bytes);
        }
        let ((rank, peer), (at, messages, bytes)) =
            piles.into_iter().find(|&(_, (_, messages, bytes))| messages >= PILE_MESSAGES || bytes >= PILE_BYTES)?;
        let function = &spots.get(rank, at).function;
        let problem =
            RanksProblem::SendsPileUp { function, rank: rank.0, peer: peer.0, messages, mebibytes: bytes >> 20 };
        Some(problem.at(vec![spots.place(rank, at)]))
    }
}
