//! Pairs messages with receives in the standard's order (section 3.5), in logarithmic time.

use crate::mpi::Rank;
use std::collections::{BTreeMap, BTreeSet};

/// What a receive accepts. `None` is a wildcard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pattern {
    pub context: u64,
    pub from: Option<Rank>,
    pub tag: Option<i64>,
}

/// What a message is matched by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Label {
    pub context: u64,
    pub from: Rank,
    pub tag: i64,
}

impl Label {
    /// Every pattern that accepts it. Only the program's own messages meet wildcards.
    fn patterns(self) -> impl Iterator<Item = Pattern> {
        let (context, from, tag) = (self.context, Some(self.from), Some(self.tag));
        let all = [(from, tag), (from, None), (None, tag), (None, None)];
        all.into_iter().take(if self.tag < 0 { 1 } else { 4 }).map(move |(from, tag)| Pattern { context, from, tag })
    }
}

/// Messages that no receive has asked for yet.
pub struct Unexpected<Message> {
    by_arrival: BTreeMap<u64, (Label, Message)>,
    by_pattern: BTreeSet<(Pattern, u64)>,
    arrivals: u64,
}

impl<Message> Default for Unexpected<Message> {
    fn default() -> Self {
        Unexpected { by_arrival: BTreeMap::new(), by_pattern: BTreeSet::new(), arrivals: 0 }
    }
}

impl<Message> Unexpected<Message> {
    pub fn push(&mut self, label: Label, message: Message) {
        self.arrivals += 1;
        self.by_pattern.extend(label.patterns().map(|pattern| (pattern, self.arrivals)));
        self.by_arrival.insert(self.arrivals, (label, message));
    }

    pub fn peek(&self, pattern: Pattern) -> Option<&Message> {
        self.by_arrival.get(&self.arrivals_of(pattern).next()?).map(|(_, message)| message)
    }

    /// The first message that `pattern` accepts, among those that are `wanted`.
    pub fn take(&mut self, pattern: Pattern, wanted: impl Fn(&Message) -> bool) -> Option<Message> {
        let arrival = self.arrivals_of(pattern).find(|arrival| wanted(&self.by_arrival[arrival].1))?;
        let (label, message) = self.by_arrival.remove(&arrival)?;
        for pattern in label.patterns() {
            self.by_pattern.remove(&(pattern, arrival));
        }
        Some(message)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Message> {
        self.by_arrival.values().map(|(_, message)| message)
    }

    fn arrivals_of(&self, pattern: Pattern) -> impl Iterator<Item = u64> {
        self.by_pattern.range((pattern, 0)..=(pattern, u64::MAX)).map(|&(_, arrival)| arrival)
    }
}

/// Receives that no message has met yet.
pub struct Posted<Receive>(BTreeMap<(Pattern, u64), Receive>);

impl<Receive> Default for Posted<Receive> {
    fn default() -> Self {
        Posted(BTreeMap::new())
    }
}

impl<Receive> Posted<Receive> {
    /// Of two receives that accept a message, the one with the lower `order` gets it.
    pub fn push(&mut self, pattern: Pattern, order: u64, receive: Receive) {
        self.0.insert((pattern, order), receive);
    }

    pub fn take(&mut self, label: Label) -> Option<Receive> {
        let first = |pattern| self.0.range((pattern, 0)..=(pattern, u64::MAX)).next().map(|(&key, _)| key);
        let key = label.patterns().filter_map(first).min_by_key(|&(_, order)| order)?;
        self.0.remove(&key)
    }

    pub fn withdraw(&mut self, pattern: Pattern, order: u64) -> Option<Receive> {
        self.0.remove(&(pattern, order))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn accepts(pattern: Pattern, label: Label) -> bool {
        pattern.context == label.context
            && pattern.from.is_none_or(|from| from == label.from)
            && pattern.tag.is_none_or(|tag| tag == label.tag)
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(200))]

        #[test]
        fn matches_like_two_plain_queues(steps in prop::collection::vec((any::<bool>(), 0..2u64, 0..3u32, 0..3i64), 0..60)) {
            let (mut unexpected, mut posted) = (Unexpected::default(), Posted::default());
            let (mut messages, mut receives) = (Vec::<(Label, u64)>::new(), Vec::<(Pattern, u64)>::new());
            for (id, (is_message, context, from, tag)) in (0..).zip(steps) {
                if is_message {
                    let label = Label { context, from: Rank(from % 2), tag: tag % 2 };
                    let wanted = receives.iter().position(|&(pattern, _)| accepts(pattern, label));
                    prop_assert_eq!(posted.take(label), wanted.map(|at| receives.remove(at).1));
                    if wanted.is_none() {
                        messages.push((label, id));
                        unexpected.push(label, id);
                    }
                } else {
                    let pattern = Pattern { context, from: (from < 2).then_some(Rank(from)), tag: (tag < 2).then_some(tag) };
                    let wanted = messages.iter().position(|&(label, _)| accepts(pattern, label));
                    prop_assert_eq!(unexpected.take(pattern, |_| true), wanted.map(|at| messages.remove(at).1));
                    if wanted.is_none() {
                        receives.push((pattern, id));
                        posted.push(pattern, id, id);
                    }
                }
            }
        }
    }
}
