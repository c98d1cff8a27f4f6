//! Finds wildcards that could have matched another message, and the schedule that makes them do so.
//!
//! A message is a rival if the wildcard accepts it, a later receive took it, and its sender knew nothing of the
//! wildcard's outcome. Vector clocks that count only wildcards track that, and cost nothing in a program without any.

use super::Sent;
use crate::check::ranks::Spots;
use crate::check::ranks::problem::RanksProblem;
use crate::finding::{Choice, Finding, Place, Problem};
use crate::mpi::{Rank, RankSet};
use crate::trace::evidence::{At, Communication, CommunicationKind, Wanted};
use std::cell::RefCell;
use std::collections::{BTreeSet, VecDeque};
use std::rc::Rc;

/// How many of its latest wildcards a rank's messages are held against.
const RECENT: usize = 64;
/// Outcomes kept of each rank. A race beyond them is noted, but not tried.
const LONGEST_SCHEDULE: usize = 10_000;
const MOST_RACES: usize = 32;

/// By rank, how many outcomes of its wildcards can have had an effect here. It ends with the last that has any.
#[derive(Clone, Default)]
pub struct Knowledge(Rc<Vec<u32>>);

impl Knowledge {
    pub fn is_beyond(&self, other: &Knowledge) -> bool {
        !Rc::ptr_eq(&self.0, &other.0) && (0..self.0.len()).any(|index| self.of(index) > other.of(index))
    }

    /// Shares `news` where it can, so that the next comparison with it is quick.
    pub fn learn(&mut self, news: &Knowledge) {
        if !self.is_beyond(news) {
            *self = news.clone();
        } else if news.is_beyond(self) {
            let joint = (0..self.0.len().max(news.0.len())).map(|index| self.of(index).max(news.of(index)));
            self.0 = Rc::new(joint.collect());
        }
    }

    fn of(&self, index: usize) -> u32 {
        self.0.get(index).copied().unwrap_or(0)
    }

    fn count_outcome(&mut self, rank: Rank) {
        let counts = Rc::make_mut(&mut self.0);
        counts.resize(counts.len().max(rank.index() + 1), 0);
        counts[rank.index()] += 1;
    }
}

pub struct Races {
    ranks: Vec<History>,
    /// Races that differ only in their ranks or their iteration count as one. Each is the lines of its four calls.
    seen: BTreeSet<[u32; 4]>,
    found: Vec<Race>,
}

struct History {
    knowledge: Knowledge,
    outcomes: Vec<Choice>,
    recent: VecDeque<Wildcard>,
}

struct Wildcard {
    operation: u64,
    at: At,
    wanted: Wanted,
    choice: Choice,
    sent_at: At,
    /// The rank's knowledge before this outcome.
    before: Knowledge,
    /// The senders whose first rival has been seen. Their later messages cannot overtake it.
    rivals: RefCell<RankSet>,
}

pub struct Race {
    function: String,
    outcome: Choice,
    rival: Rank,
    /// The wildcard, and the rival's send.
    places: Vec<Place>,
    /// Leads to the other outcome; `None` if that lies too deep in the run.
    pub schedule: Option<Vec<Choice>>,
    /// Both messages are sent on one line and received on one line, as in a loop over the workers.
    pub is_symmetric: bool,
}

impl Race {
    pub fn as_note(&self) -> Finding {
        let (function, Choice { rank, source, .. }) = (&*self.function, self.outcome);
        RanksProblem::RaceHarmless { function, rank: rank.0, taken: source.0, other: self.rival.0 }
            .at(self.places[..1].to_vec())
    }

    /// `failure` is the error that a run under its schedule met.
    pub fn as_warning(&self, failure: &Finding) -> Finding {
        let (function, Choice { rank, source, .. }) = (&*self.function, self.outcome);
        let problem = RanksProblem::RaceFails { function, rank: rank.0, taken: source.0, other: self.rival.0 };
        // The failure's calls are those of another run.
        let elsewhere = failure.places.iter().map(|place| Place { call: None, ..place.clone() });
        Finding {
            details: vec![failure.text.clone()],
            waits: failure.waits.clone(),
            schedule: self.schedule.clone().unwrap_or_default(),
            ..problem.at(self.places.iter().cloned().chain(elsewhere).collect())
        }
    }

    pub fn has_wildcard_of(&self, other: &Race) -> bool {
        let line = |race: &Race| race.places.first().map(|place| (place.file.clone(), place.line));
        line(self) == line(other)
    }
}

impl Races {
    pub fn new(ranks: u32) -> Races {
        let history = |_| History { knowledge: Knowledge::default(), outcomes: Vec::new(), recent: VecDeque::new() };
        Races { ranks: (0..ranks).map(history).collect(), seen: BTreeSet::new(), found: Vec::new() }
    }

    pub fn knowledge_of(&self, rank: Rank) -> Knowledge {
        self.ranks[rank.index()].knowledge.clone()
    }

    pub fn learn(&mut self, rank: Rank, news: &Knowledge) {
        self.ranks[rank.index()].knowledge.learn(news);
    }

    /// The receive or probe has completed with this message.
    pub fn receive(&mut self, rank: Rank, receive: &Communication, sent: &Sent, takes: bool, spots: &Spots) {
        if takes {
            self.find_rivalry(sent, Some(receive), spots);
        }
        if let CommunicationKind::Receive { wanted, wildcard: Some(wildcard) } = receive.kind {
            let (history, choice) = (&mut self.ranks[rank.index()], Choice { rank, wildcard, source: sent.label.from });
            let (operation, at, before) = (receive.operation, receive.at, history.knowledge.clone());
            history.recent.push_front(Wildcard {
                operation,
                at,
                wanted,
                choice,
                sent_at: sent.at,
                before,
                rivals: RefCell::default(),
            });
            history.recent.truncate(RECENT);
            if history.outcomes.len() < LONGEST_SCHEDULE {
                history.outcomes.push(choice);
            }
            history.knowledge.count_outcome(rank);
        }
        self.learn(rank, &sent.knowledge);
    }

    pub fn find_rivalry(&mut self, rival: &Sent, taken_by: Option<&Communication>, spots: &Spots) {
        let (rank, sender) = (rival.to, rival.label.from);
        let unknown = |wildcard: &&Wildcard| wildcard.before.of(rank.index()) >= rival.knowledge.of(rank.index());
        for wildcard in self.ranks[rank.index()].recent.iter().take_while(unknown) {
            let is_earlier = taken_by.is_none_or(|receive| wildcard.operation < receive.operation);
            if !is_earlier || wildcard.choice.source == sender || !wildcard.wanted.accepts(&rival.label) {
                continue;
            }
            if !wildcard.rivals.borrow_mut().insert(sender) {
                continue;
            }
            let line = |rank, at| spots.get(rank, at).place.line;
            let receives = [line(rank, wildcard.at), taken_by.map_or(0, |receive| line(rank, receive.at))];
            let sends = [line(wildcard.choice.source, wildcard.sent_at), line(sender, rival.at)];
            if self.found.len() < MOST_RACES && self.seen.insert([receives[0], receives[1], sends[0], sends[1]]) {
                self.found.push(Race {
                    function: spots.get(rank, wildcard.at).function.clone(),
                    outcome: wildcard.choice,
                    rival: sender,
                    places: vec![spots.place(rank, wildcard.at), spots.place(sender, rival.at)],
                    schedule: self.schedule(wildcard, rival),
                    is_symmetric: receives[0] == receives[1] && sends[0] == sends[1],
                });
            }
        }
    }

    /// Repeats every outcome that led to the wildcard or to the rival, and then lets the two meet.
    fn schedule(&self, wildcard: &Wildcard, rival: &Sent) -> Option<Vec<Choice>> {
        let counts = (0..).map(|index| wildcard.before.of(index).max(rival.knowledge.of(index)) as usize);
        let past: Option<Vec<&[Choice]>> =
            self.ranks.iter().zip(counts).map(|(rank, count)| rank.outcomes.get(..count)).collect();
        Some([past?.concat(), vec![Choice { source: rival.label.from, ..wildcard.choice }]].concat())
    }

    pub fn into_sorted(mut self) -> Vec<Race> {
        self.found.sort_by_key(|race| race.is_symmetric);
        self.found
    }
}
