//! Replays the run as its steps arrive, as if every standard send and every collective synchronised.
//!
//! Where the replay locks up, the program relied on buffering. The replay then lets that call through, as the real run
//! did, and goes on. It also visits the steps in an order of cause and effect, which the search for races needs.

mod buffering;
mod races;

pub use races::Race;

use super::Spots;
use crate::finding::Finding;
use crate::mpi::{Rank, RankSet, SendMode};
use crate::trace::CollectiveKey;
use crate::trace::evidence::{At, Communication, CommunicationKind, Completion, Label};
use races::{Knowledge, Races};
use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// A rank with more steps queued is let through, which can hide a finding but never makes one.
const LONGEST_QUEUE: usize = 20_000;
/// With more messages or collectives under way the replay ends, so that its memory stays bounded.
const MOST_OPEN: usize = 300_000;

pub struct Replay {
    lanes: Vec<Lane>,
    messages: BTreeMap<MessageId, Message>,
    collectives: BTreeMap<CollectiveKey, Collective>,
    races: Races,
    /// The spots of calls that were reported.
    reported: BTreeSet<(Rank, u32)>,
    /// The ranks whose next step may have become free.
    woken: RankSet,
    /// Steps heard or taken since the last search for circles.
    news: usize,
    has_given_up: bool,
}

/// The sender and its serial.
type MessageId = (Rank, u64);

#[derive(Default)]
struct Lane {
    queue: VecDeque<Communication>,
    /// The operations that have started in the replay and not completed.
    open: BTreeMap<u64, Communication>,
    /// Those with a lower number have started.
    started_below: u64,
    /// What each receive met in the real run, and whether it took it. Known ahead of the replay.
    matches: BTreeMap<u64, (MessageId, bool)>,
}

#[derive(Default)]
struct Message {
    /// Once the replay has started its send.
    sent: Option<Sent>,
    /// The receiver's operation that took it.
    taken_by: Option<u64>,
    /// How many of its send and its receive have completed.
    completions: u8,
}

#[derive(Clone)]
struct Sent {
    at: At,
    to: Rank,
    label: Label,
    bytes: u64,
    knowledge: Knowledge,
}

#[derive(Default)]
struct Collective {
    started: RankSet,
    /// What each had seen when it started.
    knowledge: BTreeMap<Rank, Knowledge>,
    /// What they all had together.
    joint: Knowledge,
    /// Those who poll for it, and may need only some of the others.
    pollers: RankSet,
    completed: RankSet,
}

impl Replay {
    pub fn new(ranks: u32) -> Replay {
        Replay {
            lanes: (0..ranks).map(|_| Lane::default()).collect(),
            messages: BTreeMap::new(),
            collectives: BTreeMap::new(),
            races: Races::new(ranks),
            reported: BTreeSet::new(),
            woken: RankSet::default(),
            news: 0,
            has_given_up: false,
        }
    }

    pub fn hear(&mut self, rank: Rank, step: Communication) {
        let lane = &mut self.lanes[rank.index()];
        self.has_given_up |= self.messages.len() + self.collectives.len() + lane.open.len() > MOST_OPEN;
        if self.has_given_up {
            return;
        }
        self.news += 1;
        self.woken.insert(rank);
        let CommunicationKind::Matched { from, serial, takes } = step.kind else { return lane.queue.push_back(step) };
        self.woken.insert(from);
        lane.matches.insert(step.operation, ((from, serial), takes));
        if takes {
            self.messages.entry((from, serial)).or_default().taken_by = Some(step.operation);
        }
    }

    /// Hears no further step.
    pub fn give_up(&mut self) {
        self.has_given_up = true;
    }

    /// A search for circles looks at every rank, so it waits until as many steps have come.
    pub fn advance(&mut self, spots: &Spots, found: &mut Vec<Finding>) {
        self.take_free_steps(spots);
        if self.news >= self.lanes.len() {
            self.finish(spots, found);
        }
    }

    /// Goes as far as the steps that it has heard allow.
    pub fn finish(&mut self, spots: &Spots, found: &mut Vec<Finding>) {
        self.take_free_steps(spots);
        while std::mem::take(&mut self.news) > 0 {
            self.break_circles(spots, found);
            self.take_free_steps(spots);
        }
    }

    fn take_free_steps(&mut self, spots: &Spots) {
        while !self.woken.is_empty() {
            for rank in std::mem::take(&mut self.woken).iter() {
                while self.lanes[rank.index()].queue.len() > LONGEST_QUEUE || self.can_step(rank) {
                    self.step(rank, spots);
                }
                if let Some((
                    &Communication { kind: CommunicationKind::Collective { key, .. }, .. },
                    Completion::Noticed,
                )) = self.completing(rank)
                {
                    self.collectives
                        .get_mut(&key)
                        .into_iter()
                        .for_each(|collective| _ = collective.pollers.insert(rank));
                }
            }
        }
    }

    /// Messages that nobody received are rivals for a wildcard too.
    pub fn into_races(mut self, spots: &Spots) -> Vec<Race> {
        let unreceived = self.messages.values().filter(|message| message.taken_by.is_none());
        for sent in unreceived.filter_map(|message| message.sent.as_ref()).filter(|_| !self.has_given_up) {
            self.races.find_rivalry(sent, None, spots);
        }
        self.races.into_sorted()
    }

    fn can_step(&self, rank: Rank) -> bool {
        !self.lanes[rank.index()].queue.is_empty() && self.obstacle(rank).is_none()
    }

    /// The open operation that the rank's next step completes, and how.
    fn completing(&self, rank: Rank) -> Option<(&Communication, Completion)> {
        let lane = &self.lanes[rank.index()];
        let Communication { operation, kind: CommunicationKind::Completed(how), .. } = lane.queue.front()? else {
            return None;
        };
        Some((lane.open.get(operation)?, *how))
    }

    /// The ranks that must all go on before this one can.
    fn obstacle(&self, rank: Rank) -> Option<RankSet> {
        let (started, how) =
            self.completing(rank).filter(|&(_, how)| matches!(how, Completion::Awaited | Completion::Noticed))?;
        let peers = match started.kind {
            CommunicationKind::Send { to, serial, mode, .. } => {
                let waits = mode == SendMode::Synchronous || mode == SendMode::Standard && how == Completion::Awaited;
                let receive = self.messages.get(&(rank, serial))?.taken_by;
                let is_posted = receive.is_some_and(|receive| receive < self.lanes[to.index()].started_below);
                (waits && !is_posted).then(|| RankSet::of(to))?
            }
            CommunicationKind::Receive { .. } => {
                let &(id, _) = self.lanes[rank.index()].matches.get(&started.operation)?;
                self.messages.get(&id).is_none_or(|message| message.sent.is_none()).then(|| RankSet::of(id.0))?
            }
            CommunicationKind::Collective { key, ref members, ref needs } => {
                if how == Completion::Awaited { members } else { needs }.without(&self.collectives.get(&key)?.started)
            }
            CommunicationKind::Matched { .. } | CommunicationKind::Completed(_) => return None,
        };
        (!peers.is_empty()).then_some(peers)
    }

    /// Takes the rank's next step, whether or not something stands in its way.
    fn step(&mut self, rank: Rank, spots: &Spots) {
        let lane = &mut self.lanes[rank.index()];
        let Some(step) = lane.queue.pop_front() else { return };
        self.news += 1;
        match step.kind {
            // Such a receive can still take a message.
            CommunicationKind::Completed(Completion::Freed) => return,
            CommunicationKind::Completed(how) => {
                if let Some(started) = lane.open.remove(&step.operation) {
                    self.complete(rank, &started, how, spots);
                }
                return;
            }
            CommunicationKind::Send { to, serial, label, bytes, .. } => {
                let sent = Sent { at: step.at, to, label, bytes, knowledge: self.races.knowledge_of(rank) };
                self.messages.entry((rank, serial)).or_default().sent = Some(sent);
                self.woken.insert(to);
            }
            CommunicationKind::Collective { key, ref members, .. } => {
                let collective = self.collectives.entry(key).or_default();
                collective.started.insert(rank);
                collective.knowledge.insert(rank, self.races.knowledge_of(rank));
                collective.joint.learn(&self.races.knowledge_of(rank));
                self.woken.add_all(if members.is_within(&collective.started) { members } else { &collective.pollers });
            }
            CommunicationKind::Receive { .. } => {
                lane.matches.get(&step.operation).into_iter().for_each(|&((from, _), _)| _ = self.woken.insert(from));
            }
            CommunicationKind::Matched { .. } => {}
        }
        lane.started_below = step.operation + 1;
        lane.open.insert(step.operation, step);
    }

    fn complete(&mut self, rank: Rank, started: &Communication, how: Completion, spots: &Spots) {
        match started.kind {
            CommunicationKind::Send { to, serial, mode, .. } => {
                if mode == SendMode::Synchronous && how != Completion::Dropped {
                    self.races.learn(rank, &self.races.knowledge_of(to));
                }
                self.release((rank, serial));
            }
            CommunicationKind::Receive { .. } => {
                let Some((id, takes)) = self.lanes[rank.index()].matches.remove(&started.operation) else { return };
                if let Some(sent) = self.messages.get(&id).and_then(|message| message.sent.as_ref()) {
                    self.races.receive(rank, started, sent, takes, spots);
                }
                if takes {
                    self.release(id);
                }
            }
            CommunicationKind::Collective { key, ref members, ref needs } => {
                let Some(collective) = self.collectives.get_mut(&key) else { return };
                if collective.started.is_within(needs) {
                    self.races.learn(rank, &collective.joint);
                } else if collective.joint.is_beyond(&self.races.knowledge_of(rank)) {
                    needs
                        .iter()
                        .filter_map(|peer| collective.knowledge.get(&peer))
                        .for_each(|it| self.races.learn(rank, it));
                }
                collective.completed.insert(rank);
                if collective.completed == *members {
                    self.collectives.remove(&key);
                }
            }
            CommunicationKind::Matched { .. } | CommunicationKind::Completed(_) => {}
        }
    }

    fn release(&mut self, id: MessageId) {
        let message = self.messages.entry(id).or_default();
        message.completions += 1;
        if message.completions == 2 {
            self.messages.remove(&id);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::trace::evidence::{Spot, Wanted};

    /// Rank 0's first message is received only at the very end, so its later steps cannot be replayed in time.
    #[test]
    fn memory_stays_bounded_on_a_long_run() {
        let (mut replay, spots, mut found) = (Replay::new(3), Spots(vec![vec![Spot::default()]; 3]), Vec::new());
        let (from, wanted) = (Rank(0), Wanted { context: 0, from: None, tag: None });
        let (label, done) = (Label { context: 0, from, tag: 0 }, CommunicationKind::Completed(Completion::Awaited));
        for serial in 0..100_000 {
            let to = Rank(if serial == 0 { 2 } else { 1 });
            let send =
                [CommunicationKind::Send { to, serial, label, bytes: 4, mode: SendMode::Standard }, done.clone()];
            let matched = CommunicationKind::Matched { from, serial, takes: true };
            let receive = [CommunicationKind::Receive { wanted, wildcard: Some(serial as u32) }, matched, done.clone()];
            let steps = send.map(|kind| (from, kind)).into_iter().chain(receive.map(|kind| (to, kind)));
            for (rank, kind) in steps.filter(|&(rank, _)| rank != Rank(2)) {
                replay.hear(rank, Communication { operation: serial, at: At::default(), kind });
            }
            replay.advance(&spots, &mut found);
            assert!(replay.lanes.iter().all(|lane| lane.queue.len() + lane.open.len() <= LONGEST_QUEUE + 1));
        }
        assert!(found.is_empty() && !replay.has_given_up);
        assert_eq!((replay.messages.len(), replay.lanes[1].matches.len()), (1, 0));
    }
}
