//! Proves deadlock from the ranks' latest stalls.
//!
//! A stall may be out of date, so no single one proves anything. Take a set of ranks that depend only on each other,
//! and among which each has received every frame that the others had sent. The first of them to go on would need
//! a further frame from another, which would have had to go on before. So none of them ever does.

mod explain;

use crate::finding::Finding;
use crate::mpi::{Rank, RankSet};
use crate::trace::evidence::{Need, Stall};

pub struct Stalls {
    ranks: Vec<Latest>,
    /// `None` after news.
    known: Option<Standstill>,
}

#[derive(Default)]
struct Latest {
    stall: Option<Stall>,
    /// Its final counts of frames.
    left: Option<Vec<u64>>,
    has_failed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standstill {
    None,
    /// Some ranks are in a deadlock, and others may still run.
    Partial,
    /// No rank can go on, whether from a deadlock or from waiting for one that failed.
    Total,
}

impl Stalls {
    pub fn new(ranks: u32) -> Stalls {
        Stalls { ranks: (0..ranks).map(|_| Latest::default()).collect(), known: Some(Standstill::None) }
    }

    pub fn stall(&mut self, rank: Rank, stall: Stall) {
        self.news_of(rank).stall = Some(stall);
    }

    pub fn leave(&mut self, rank: Rank, sent: Vec<u64>) {
        *self.news_of(rank) = Latest { stall: None, left: Some(sent), has_failed: false };
    }

    pub fn fail(&mut self, rank: Rank) {
        let latest = self.news_of(rank);
        (latest.stall, latest.has_failed) = (None, true);
    }

    pub fn standstill(&mut self) -> Standstill {
        let standstill = self.known.unwrap_or_else(|| {
            let stalled = self.those(|latest| latest.stall.is_some());
            let gone = self.those(|latest| latest.left.is_some());
            match stalled.is_empty() {
                true => Standstill::None,
                false if self.stuck(&gone).len() + gone.len() == self.ranks.len() => Standstill::Total,
                false if self.stuck(&self.ended()).is_empty() => Standstill::None,
                false => Standstill::Partial,
            }
        });
        *self.known.insert(standstill)
    }

    pub fn finding(&self, has_followed_schedule: bool) -> Option<Finding> {
        let (ended, stuck) = (self.ended(), self.stuck(&self.ended()));
        let quiet = self.quiet_peers();
        let waiting = stuck.iter().filter_map(|rank| {
            let stall = self.ranks[rank.index()].stall.as_ref()?;
            let is_hopeless = |need: &&Need| is_hopeless(rank, need, &stuck.union(&ended), &quiet);
            Some(explain::Waiting { rank, stall, needs: stall.needs.iter().filter(is_hopeless).collect() })
        });
        explain::explain(&waiting.collect::<Vec<_>>(), &ended, has_followed_schedule)
    }

    fn news_of(&mut self, rank: Rank) -> &mut Latest {
        self.known = None;
        &mut self.ranks[rank.index()]
    }

    fn those(&self, test: impl Fn(&Latest) -> bool) -> RankSet {
        (0..).map(Rank).zip(&self.ranks).filter(|(_, latest)| test(latest)).map(|(rank, _)| rank).collect()
    }

    fn ended(&self) -> RankSet {
        self.those(|latest| latest.left.is_some() && !latest.has_failed)
    }

    /// The largest set of stalled ranks that depend only on each other and on those that are `gone`.
    fn stuck(&self, gone: &RankSet) -> RankSet {
        let quiet = self.quiet_peers();
        let mut stuck = self.those(|latest| latest.stall.is_some());
        loop {
            let stays = |&rank: &Rank| {
                let is_hopeless = |need| is_hopeless(rank, need, &stuck.union(gone), &quiet);
                self.ranks[rank.index()].stall.as_ref().is_some_and(|stall| match stall.any {
                    true => !stall.needs.is_empty() && stall.needs.iter().all(is_hopeless),
                    false => stall.needs.iter().any(is_hopeless),
                })
            };
            match stuck.iter().filter(stays).collect() {
                same if same == stuck => return stuck,
                fewer => stuck = fewer,
            }
        }
    }

    /// By rank, the peers to which it has nothing in flight that could have an effect.
    fn quiet_peers(&self) -> Vec<RankSet> {
        let quiet = |(sender, latest): (usize, &Latest)| {
            let Some(sent) = latest.left.as_ref().or(latest.stall.as_ref().map(|stall| &stall.sent)) else {
                return RankSet::default();
            };
            let has_all = |(receiver, count): &(Rank, &u64)| {
                let receiver = &self.ranks[receiver.index()];
                receiver.left.is_some()
                    || receiver.stall.as_ref().is_some_and(|stall| stall.received[sender] == **count)
            };
            (0..).map(Rank).zip(sent).filter(has_all).map(|(rank, _)| rank).collect()
        };
        self.ranks.iter().enumerate().map(quiet).collect()
    }
}

fn is_hopeless(rank: Rank, need: &Need, still: &RankSet, quiet: &[RankSet]) -> bool {
    let involved = need.depends_on.union(&RankSet::of(rank));
    !need.waits_on.is_empty()
        && involved.is_within(still)
        && involved.iter().all(|sender| involved.is_within(&quiet[sender.index()]))
}
