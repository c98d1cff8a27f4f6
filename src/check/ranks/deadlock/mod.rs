//! Proves deadlock from the ranks' latest stalls.
//!
//! A stall may be out of date, so no single one proves anything. Take a set of ranks that depend only on each other,
//! and among which each has received every frame that the others had sent. The first of them to go on would need
//! a further frame from another, which would have had to go on before. So none of them ever does.

mod explain;

use crate::finding::Finding;
use crate::mpi::{Rank, RankSet};
use crate::trace::evidence::{Counts, Need, Stall};

pub struct Stalls {
    ranks: Vec<Latest>,
    /// `None` after news.
    known: Option<Standstill>,
}

#[derive(Default)]
struct Latest {
    stall: Option<Stall>,
    /// Its final counts of frames.
    left: Option<Counts>,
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

    pub fn leave(&mut self, rank: Rank, sent: Counts) {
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
            if stalled.is_empty() {
                return Standstill::None;
            }
            let quiet = self.quiet_needs();
            match self.stuck(&gone, &quiet).len() {
                stuck if stuck + gone.len() == self.ranks.len() => Standstill::Total,
                1.. if !self.stuck(&self.ended(), &quiet).is_empty() => Standstill::Partial,
                _ => Standstill::None,
            }
        });
        *self.known.insert(standstill)
    }

    pub fn finding(&self, has_followed_schedule: bool) -> Option<Finding> {
        let (ended, quiet) = (self.ended(), self.quiet_needs());
        let stuck = self.stuck(&ended, &quiet);
        let still = stuck.union(&ended);
        let waiting = stuck.iter().filter_map(|rank| {
            let stall = self.ranks[rank.index()].stall.as_ref()?;
            Some(explain::Waiting { rank, stall, needs: hopeless(&quiet[rank.index()], &still).collect() })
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
    fn stuck(&self, gone: &RankSet, quiet: &[Vec<&Need>]) -> RankSet {
        let mut stuck = Vec::from_iter(self.those(|latest| latest.stall.is_some()).iter());
        let mut still = gone.union(&stuck.iter().copied().collect());
        loop {
            let before = stuck.len();
            stuck.retain(|&rank| {
                let hopeless = hopeless(&quiet[rank.index()], &still).count();
                let stall = self.ranks[rank.index()].stall.as_ref();
                let stays = hopeless > 0 && stall.is_some_and(|stall| !stall.any || hopeless == stall.needs.len());
                if !stays && !gone.contains(rank) {
                    still.remove(rank);
                }
                stays
            });
            if stuck.len() == before {
                return stuck.into_iter().collect();
            }
            // A chain of waits then unravels in two passes, whichever way it runs.
            stuck.reverse();
        }
    }

    /// By rank, its needs among whose ranks nothing is in flight that could have an effect.
    fn quiet_needs(&self) -> Vec<Vec<&Need>> {
        let unsettled = self.unsettled();
        let senders: RankSet = (0..).map(Rank).zip(&unsettled).filter(|it| !it.1.is_empty()).map(|it| it.0).collect();
        let is_quiet = |rank: Rank, need: &Need| {
            let involved = need.depends_on.union(&RankSet::of(rank));
            !need.waits_on.is_empty()
                && !involved.shared_with(&senders).any(|it| unsettled[it.index()].meets(&involved))
        };
        let stalls = (0..).map(Rank).zip(&self.ranks).map(|(rank, latest)| (rank, latest.stall.iter()));
        stalls
            .map(|(rank, stall)| stall.flat_map(|it| &it.needs).filter(|need| is_quiet(rank, need)).collect())
            .collect()
    }

    /// By rank, the stalled peers whose count of its frames differs from its own.
    fn unsettled(&self) -> Vec<RankSet> {
        let mut unsettled = vec![RankSet::default(); self.ranks.len()];
        // The senders come in rising order, as they do in each of these.
        let mut unmatched: Vec<Option<&[(Rank, u64)]>> = self.ranks.iter().map(Latest::received).collect();
        for (sender, latest) in (0..).map(Rank).zip(&self.ranks) {
            for &(receiver, count) in latest.sent() {
                let Some(received) = &mut unmatched[receiver.index()] else { continue };
                while let Some(&(lower, _)) = received.first().filter(|first| first.0 < sender) {
                    unsettled[lower.index()].insert(receiver);
                    *received = &received[1..];
                }
                match received.split_first() {
                    Some((&first, rest)) if first == (sender, count) => *received = rest,
                    _ => _ = unsettled[sender.index()].insert(receiver),
                }
            }
        }
        for (receiver, received) in (0..).map(Rank).zip(unmatched) {
            received.into_iter().flatten().for_each(|(sender, _)| _ = unsettled[sender.index()].insert(receiver));
        }
        unsettled
    }
}

impl Latest {
    fn sent(&self) -> &[(Rank, u64)] {
        self.left.as_deref().or(self.stall.as_ref().map(|stall| &stall.sent[..])).unwrap_or_default()
    }

    /// `None` also for a rank that has left, as nothing has an effect on it.
    fn received(&self) -> Option<&[(Rank, u64)]> {
        self.stall.as_ref().filter(|_| self.left.is_none()).map(|stall| &stall.received[..])
    }
}

/// Of a rank's quiet needs, those that depend only on ranks that stand `still`.
fn hopeless<'a>(quiet: &[&'a Need], still: &RankSet) -> impl Iterator<Item = &'a Need> {
    quiet.iter().copied().filter(|need| need.depends_on.is_within(still))
}
