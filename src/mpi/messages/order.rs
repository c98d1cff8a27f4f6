//! What happened before what: a vector clock that travels with the frames.
//!
//! Only windows in check mode make it tick. Until then it adds nothing to a frame.

use crate::mpi::Rank;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::rc::Rc;

/// By process, its latest moment that is known.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Knowledge(BTreeMap<Rank, Rc<Moment>>);

#[derive(Clone, Default, Serialize, Deserialize)]
struct Moment {
    tick: u64,
    /// The streams with accesses that were not complete then, each with the tick of its first.
    open: Vec<(Stream, u64)>,
}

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
        self.0.is_empty()
    }

    pub fn tick_of(&self, rank: Rank) -> u64 {
        self.0.get(&rank).map_or(0, |moment| moment.tick)
    }

    pub fn has_begun(&self, stamp: &Stamp) -> bool {
        self.tick_of(stamp.rank) >= stamp.tick
    }

    pub fn has_ended(&self, stamp: &Stamp) -> bool {
        let holds_it = |&(stream, since): &(Stream, u64)| Some(stream) == stamp.stream && since <= stamp.tick;
        self.0.get(&stamp.rank).is_some_and(|moment| moment.tick >= stamp.tick && !moment.open.iter().any(holds_it))
    }

    pub fn join(&mut self, other: &Knowledge) {
        self.0.extend(other.beyond(self).0);
    }

    /// The part that is news to one who knows `other`.
    #[must_use]
    pub fn beyond(&self, other: &Knowledge) -> Knowledge {
        self.part(|rank, moment| moment.tick > other.tick_of(rank))
    }

    fn part(&self, is_wanted: impl Fn(Rank, &Moment) -> bool) -> Knowledge {
        let wanted = self.0.iter().filter(|&(&rank, moment)| is_wanted(rank, moment));
        Knowledge(wanted.map(|(&rank, moment)| (rank, moment.clone())).collect())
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
    changed: BTreeMap<Rank, u64>,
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
        let (stamp, own) = (self.next(stream), self.advance());
        let opened = stream.filter(|stream| own.open.iter().all(|(open, _)| open != stream));
        own.open.extend(opened.map(|stream| (stream, stamp.tick)));
        stamp
    }

    pub fn complete(&mut self, is_complete: impl Fn(&Stream) -> bool) {
        if self.known.0.get(&self.me).is_some_and(|own| own.open.iter().any(|(stream, _)| is_complete(stream))) {
            self.advance().open.retain(|(stream, _)| !is_complete(stream));
        }
    }

    /// All that `other` knows happened before what this process does next.
    pub fn learn(&mut self, other: &Knowledge) {
        for (rank, moment) in other.beyond(&self.known).0 {
            self.note_change(rank);
            Rc::make_mut(&mut self.known).0.insert(rank, moment);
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
        let news = postcard::to_stdvec(&self.known.part(|rank, _| self.changed[&rank] > told)).unwrap_or_default();
        annex.extend(&news);
        annex.extend((news.len() as u32).to_le_bytes());
        true
    }

    /// Takes off what [`Self::write_news`] appended.
    pub(super) fn read_news(&mut self, peer: Rank, annex: &mut Vec<u8>) {
        let Some((rest, &length)) = annex.split_last_chunk() else { return };
        let start = rest.len().saturating_sub(u32::from_le_bytes(length) as usize);
        let news: Knowledge = postcard::from_bytes(&rest[start..]).unwrap_or_default();
        Rc::make_mut(self.heard.entry(peer).or_default()).0.extend(news.0);
        annex.truncate(start);
    }

    fn advance(&mut self) -> &mut Moment {
        self.note_change(self.me);
        let own = Rc::make_mut(Rc::make_mut(&mut self.known).0.entry(self.me).or_default());
        own.tick += 1;
        own
    }

    fn note_change(&mut self, rank: Rank) {
        self.version += 1;
        self.changed.insert(rank, self.version);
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
