//! Mistakes that no single rank can see: mismatched collectives, deadlock, and programs that work by luck.
//!
//! A [`Collector`] in each rank streams [`Evidence`], and the [`Checker`] in the job weighs it.

mod collectives;
mod collector;
mod deadlock;
mod problem;
mod replay;
mod rings;
mod salts;
mod streams;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod tests_among_many;

pub use collector::Collector;
pub use deadlock::Standstill;
pub use replay::Race;

use crate::finding::{Choice, Finding, Place};
use crate::mpi::Rank;
use crate::trace::evidence::{At, Evidence, Spot};
use collectives::Collectives;
use deadlock::Stalls;
use replay::Replay;
use salts::Salts;

pub struct Checker {
    spots: Spots,
    collectives: Collectives,
    stalls: Stalls,
    replay: Replay,
    salts: Salts,
    streams: streams::Streams,
    /// `None` once the schedule is broken.
    choices_due: Option<usize>,
    found: Vec<Finding>,
}

/// By rank, then by number.
struct Spots(Vec<Vec<Spot>>);

impl Spots {
    fn get(&self, rank: Rank, at: At) -> &Spot {
        &self.0[rank.index()][at.spot as usize]
    }

    fn place(&self, rank: Rank, at: At) -> Place {
        Place { call: Some(at.call), ..self.get(rank, at).place.clone() }
    }
}

impl Checker {
    pub fn new(ranks: u32, schedule: &[Choice]) -> Checker {
        Checker {
            spots: Spots(vec![Vec::new(); ranks as usize]),
            collectives: Collectives::default(),
            stalls: Stalls::new(ranks),
            replay: Replay::new(ranks),
            salts: Salts::default(),
            streams: streams::Streams::default(),
            choices_due: Some(schedule.len()),
            found: Vec::new(),
        }
    }

    pub fn hear(&mut self, rank: Rank, evidence: Evidence) {
        match evidence {
            Evidence::Spot(spot) => self.spots.0[rank.index()].push(*spot),
            Evidence::Communication(step) => self.replay.hear(rank, step),
            Evidence::Contribution(given) => self.found.extend(self.collectives.hear(rank, *given, &self.spots)),
            Evidence::Stall(stall) => self.stalls.stall(rank, *stall),
            Evidence::Drawn(drawn) => self.streams.hear(rank, *drawn),
            Evidence::Salted(salted) => self.found.extend(self.salts.hear(rank, *salted)),
            Evidence::Left(sent) => self.stalls.leave(rank, sent),
            Evidence::ScheduleFollowed => self.choices_due = self.choices_due.and_then(|due| due.checked_sub(1)),
            Evidence::CallsOverlap => self.replay.give_up(),
            Evidence::ScheduleBroken => self.choices_due = None,
        }
    }

    /// An error ended the rank. That others then wait for it is no further mistake.
    pub fn fail(&mut self, rank: Rank) {
        self.stalls.fail(rank);
    }

    /// What has been found since the last call.
    pub fn findings(&mut self) -> Vec<Finding> {
        self.replay.advance(&self.spots, &mut self.found);
        std::mem::take(&mut self.found)
    }

    pub fn standstill(&mut self) -> Standstill {
        self.stalls.standstill()
    }

    pub fn deadlock(&self) -> Option<Finding> {
        self.stalls.finding(self.has_followed_schedule())
    }

    pub fn has_followed_schedule(&self) -> bool {
        self.choices_due == Some(0)
    }

    /// The last findings, and the races, the most suspect first. A run that `has_finished` was not stopped.
    pub fn conclude(mut self, has_finished: bool) -> (Vec<Finding>, Vec<Race>) {
        self.replay.finish(&self.spots, &mut self.found);
        let mut findings = self.findings();
        findings.extend(self.collectives.disputes(&self.spots));
        findings.extend(self.streams.conclude());
        match has_finished {
            true => findings.extend(self.collectives.never_joined(&self.spots)),
            false => findings.extend(self.replay.pile_up(&self.spots)),
        }
        (findings, self.replay.into_races(&self.spots))
    }
}
