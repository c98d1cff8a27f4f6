//! What happened before what: a vector clock that travels with the frames.
//!
//! Only windows in check mode make it tick. Until then it adds nothing to a frame.

use crate::mpi::Rank;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::rc::Rc;

/// By process, its latest moment that is known.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Knowledge {
    /// Ends with the last that is not 0.
    ticks: Vec<u64>,
    /// Of the few moments that have any.
    open: BTreeMap<Rank, Rc<Open>>,
}

/// The streams with accesses that were not complete at a moment, each with the tick of its first.
type Open = Vec<(Stream, u64)>;

/// The accesses of one origin that complete together.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Stream {
    /// The context of its communicator.
    pub window: u64,
    pub target: Rank,
    /// They bring values back, so they have taken effect once they are complete at the origin.
    pub fetches: bool,
}

/// When a process did something.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Stamp {
    pub rank: Rank,
    pub tick: u64,
    /// `None` for what ends as it begins.
    pub stream: Option<Stream>,
}

impl Knowledge {
    pub fn is_empty(&self) -> bool {
        self.ticks.is_empty()
    }

    pub fn tick_of(&self, rank: Rank) -> u64 {
        self.ticks.get(rank.index()).copied().unwrap_or(0)
    }

    pub fn has_begun(&self, stamp: &Stamp) -> bool {
        self.tick_of(stamp.rank) >= stamp.tick
    }

    pub fn has_ended(&self, stamp: &Stamp) -> bool {
        let holds_it = |&(stream, since): &(Stream, u64)| Some(stream) == stamp.stream && since <= stamp.tick;
        self.tick_of(stamp.rank) >= stamp.tick.max(1) && !self.open_of(stamp.rank).iter().any(holds_it)
    }

    pub fn join(&mut self, other: &Knowledge) {
        self.take_news(other, drop);
    }

    /// The part that is news to one who knows `other`.
    #[must_use]
    pub fn beyond(&self, other: &Knowledge) -> Knowledge {
        self.part(|rank| self.tick_of(rank) > other.tick_of(rank))
    }

    fn open_of(&self, rank: Rank) -> &[(Stream, u64)] {
        self.open.get(&rank).map_or(&[], |open| open)
    }

    fn take_news(&mut self, other: &Knowledge, mut changed: impl FnMut(Rank)) {
        self.open.retain(|&rank, _| other.tick_of(rank) <= self.ticks[rank.index()]);
        self.ticks.resize(self.ticks.len().max(other.ticks.len()), 0);
        let later = other.open.iter().filter(|&(&rank, _)| other.tick_of(rank) > self.ticks[rank.index()]);
        self.open.extend(later.map(|(&rank, open)| (rank, open.clone())));
        for (rank, (own, &tick)) in (0..).map(Rank).zip(self.ticks.iter_mut().zip(&other.ticks)) {
            if tick > *own {
                *own = tick;
                changed(rank);
            }
        }
    }

    fn part(&self, is_wanted: impl Fn(Rank) -> bool) -> Knowledge {
        let tick = |(rank, &tick): (u32, &u64)| if is_wanted(Rank(rank)) { tick } else { 0 };
        let mut ticks: Vec<u64> = (0..).zip(&self.ticks).map(tick).collect();
        ticks.truncate(ticks.iter().rposition(|&tick| tick > 0).map_or(0, |last| last + 1));
        let open = self.open.iter().filter(|&(&rank, _)| is_wanted(rank));
        Knowledge { ticks, open: open.map(|(&rank, open)| (rank, open.clone())).collect() }
    }
}

/// One process's clock. Frames between two ranks keep their order, so each carries only what the last one did not.
#[derive(Default)]
pub struct Order {
    me: Rank,
    known: Rc<Knowledge>,
    /// Counts the changes of `known`.
    version: u64,
    /// By process, the version in which its moment last changed.
    changed: Vec<u64>,
    /// By peer, the version that it was last sent.
    told: BTreeMap<Rank, u64>,
    /// By peer, what it knew when it sent its latest frame.
    heard: BTreeMap<Rank, Rc<Knowledge>>,
    /// It has learnt from values in windows, which may have told it more than the program knows.
    pub is_generous: bool,
}

impl Order {
    pub fn new(me: Rank) -> Order {
        Order { me, ..Order::default() }
    }

    pub fn known(&self) -> Rc<Knowledge> {
        self.known.clone()
    }

    /// The stamp that the next [`Self::tick`] makes.
    pub fn next(&self, stream: Option<Stream>) -> Stamp {
        Stamp { rank: self.me, tick: self.known.tick_of(self.me) + 1, stream }
    }

    pub fn tick(&mut self, stream: Option<Stream>) -> Stamp {
        let (stamp, known) = (self.next(stream), self.advance());
        if let Some(stream) = stream.filter(|stream| known.open_of(stamp.rank).iter().all(|(open, _)| open != stream)) {
            Rc::make_mut(known.open.entry(stamp.rank).or_default()).push((stream, stamp.tick));
        }
        stamp
    }

    pub fn complete(&mut self, is_complete: impl Fn(&Stream) -> bool) {
        let (me, open) = (self.me, self.known.open_of(self.me));
        if open.iter().any(|(stream, _)| is_complete(stream)) {
            match open.iter().copied().filter(|(stream, _)| !is_complete(stream)).collect::<Open>() {
                rest if rest.is_empty() => self.advance().open.remove(&me),
                rest => self.advance().open.insert(me, rest.into()),
            };
        }
    }

    /// All that `other` knows happened before what this process does next.
    pub fn learn(&mut self, other: &Knowledge) {
        if (0..).map(Rank).zip(&other.ticks).any(|(rank, &tick)| tick > self.known.tick_of(rank)) {
            self.begin_version(other.ticks.len());
            Rc::make_mut(&mut self.known).take_news(other, |rank| self.changed[rank.index()] = self.version);
        }
    }

    /// Like [`Self::learn`], for what a value in a window may have told the program.
    pub fn learn_from_value(&mut self, other: &Knowledge) {
        self.is_generous = true;
        self.learn(other);
    }

    pub fn heard_from(&self, peer: Rank) -> Option<Rc<Knowledge>> {
        self.heard.get(&peer).cloned()
    }

    /// Appends what `peer` has not been told, and its length. Tells whether there was any.
    pub(super) fn write_news(&mut self, peer: Rank, annex: &mut Vec<u8>) -> bool {
        let told = self.told.get(&peer).copied().unwrap_or(0);
        if told == self.version {
            return false;
        }
        self.told.insert(peer, self.version);
        let news = postcard::to_stdvec(&self.known.part(|rank| self.changed[rank.index()] > told)).unwrap_or_default();
        annex.extend(&news);
        annex.extend((news.len() as u32).to_le_bytes());
        true
    }

    /// Takes off what [`Self::write_news`] appended.
    pub(super) fn read_news(&mut self, peer: Rank, annex: &mut Vec<u8>) {
        let Some((rest, &length)) = annex.split_last_chunk() else { return };
        let start = rest.len().saturating_sub(u32::from_le_bytes(length) as usize);
        let news: Knowledge = postcard::from_bytes(&rest[start..]).unwrap_or_default();
        Rc::make_mut(self.heard.entry(peer).or_default()).join(&news);
        annex.truncate(start);
    }

    fn advance(&mut self) -> &mut Knowledge {
        let me = self.me.index();
        self.begin_version(me + 1);
        self.changed[me] = self.version;
        let known = Rc::make_mut(&mut self.known);
        known.ticks.resize(self.changed.len(), 0);
        known.ticks[me] += 1;
        known
    }

    /// One in which processes below `ranks` may change.
    fn begin_version(&mut self, ranks: usize) {
        self.version += 1;
        self.changed.resize(self.changed.len().max(ranks), 0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Gives how many bytes the frame grew.
    fn send(from: &mut Order, to: &mut Order) -> usize {
        let mut annex = vec![7];
        let has_news = from.write_news(to.me, &mut annex);
        let added = annex.len() - 1;
        if has_news {
            to.read_news(from.me, &mut annex);
        }
        assert_eq!(annex, [7]);
        to.learn(&to.heard_from(from.me).unwrap_or_default());
        added
    }

    #[test]
    fn an_access_ends_for_those_who_hear_of_its_completion_through_others() {
        let [mut origin, mut relay, mut last] = [0, 1, 2].map(|rank| Order::new(Rank(rank)));
        assert_eq!(send(&mut origin, &mut relay), 0);
        let stream = Some(Stream { window: 9, target: Rank(2), fetches: false });
        let first = origin.tick(stream);
        send(&mut origin, &mut relay);
        send(&mut relay, &mut last);
        assert!(last.known.has_begun(&first) && !last.known.has_ended(&first));

        origin.complete(|_| true);
        let second = origin.tick(stream);
        send(&mut origin, &mut relay);
        assert!(!last.known.has_ended(&first));
        send(&mut relay, &mut last);
        assert!(last.known.has_ended(&first) && !last.known.has_ended(&second));
        assert_eq!(send(&mut relay, &mut last), 0);
    }
}
