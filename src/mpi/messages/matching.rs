//! Pairs messages with receives in the standard's order (section 3.5), in logarithmic time.
//!
//! Most queues are short, so the first few entries lie in a plain list.

use crate::mpi::Rank;
use std::collections::{BTreeMap, BTreeSet};

const FEW: usize = 8;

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

impl Pattern {
    fn accepts(self, label: Label) -> bool {
        match (self.from, self.tag) {
            _ if self.context != label.context => false,
            (Some(from), Some(tag)) => (from, tag) == (label.from, label.tag),
            (from, tag) => {
                label.tag >= 0 && from.is_none_or(|it| it == label.from) && tag.is_none_or(|it| it == label.tag)
            }
        }
    }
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
    /// They are older than all the others.
    few: Vec<(Label, Message)>,
    by_arrival: BTreeMap<u64, (Label, Message)>,
    by_pattern: BTreeSet<(Pattern, u64)>,
    arrivals: u64,
}

impl<Message> Default for Unexpected<Message> {
    fn default() -> Self {
        Unexpected { few: Vec::new(), by_arrival: BTreeMap::new(), by_pattern: BTreeSet::new(), arrivals: 0 }
    }
}

impl<Message> Unexpected<Message> {
    pub fn push(&mut self, label: Label, message: Message) {
        if self.few.len() < FEW && self.by_arrival.is_empty() {
            return self.few.push((label, message));
        }
        self.arrivals += 1;
        self.by_pattern.extend(label.patterns().map(|pattern| (pattern, self.arrivals)));
        self.by_arrival.insert(self.arrivals, (label, message));
    }

    pub fn peek(&self, pattern: Pattern) -> Option<&Message> {
        let early = self.few.iter().find(|&&(label, _)| pattern.accepts(label));
        early.or_else(|| self.by_arrival.get(&self.arrivals_of(pattern).next()?)).map(|(_, message)| message)
    }

    /// The first message that `pattern` accepts, among those that are `wanted`.
    pub fn take(&mut self, pattern: Pattern, wanted: impl Fn(&Message) -> bool) -> Option<Message> {
        if let Some(index) = self.few.iter().position(|(label, message)| pattern.accepts(*label) && wanted(message)) {
            return Some(self.few.remove(index).1);
        }
        let arrival = self.arrivals_of(pattern).find(|arrival| wanted(&self.by_arrival[arrival].1))?;
        let (label, message) = self.by_arrival.remove(&arrival)?;
        for pattern in label.patterns() {
            self.by_pattern.remove(&(pattern, arrival));
        }
        Some(message)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Message> {
        self.few.iter().chain(self.by_arrival.values()).map(|(_, message)| message)
    }

    fn arrivals_of(&self, pattern: Pattern) -> impl Iterator<Item = u64> {
        self.by_pattern.range((pattern, 0)..=(pattern, u64::MAX)).map(|&(_, arrival)| arrival)
    }
}

/// Receives that no message has met yet.
pub struct Posted<Receive> {
    few: Vec<((Pattern, u64), Receive)>,
    others: BTreeMap<(Pattern, u64), Receive>,
}

impl<Receive> Default for Posted<Receive> {
    fn default() -> Self {
        Posted { few: Vec::new(), others: BTreeMap::new() }
    }
}

impl<Receive> Posted<Receive> {
    /// Of two receives that accept a message, the one with the lower `order` gets it.
    pub fn push(&mut self, pattern: Pattern, order: u64, receive: Receive) {
        match self.few.len() {
            ..FEW => self.few.push(((pattern, order), receive)),
            _ => drop(self.others.insert((pattern, order), receive)),
        }
    }

    pub fn take(&mut self, label: Label) -> Option<Receive> {
        let first = |pattern| self.others.range((pattern, 0)..=(pattern, u64::MAX)).next().map(|(&key, _)| key);
        let of_others = label.patterns().take_while(|_| !self.others.is_empty()).filter_map(first);
        let of_few = self.few.iter().map(|&(key, _)| key).filter(|(pattern, _)| pattern.accepts(label));
        let (pattern, order) = of_few.chain(of_others).min_by_key(|&(_, order)| order)?;
        self.withdraw(pattern, order)
    }

    pub fn withdraw(&mut self, pattern: Pattern, order: u64) -> Option<Receive> {
        match self.few.iter().position(|&(key, _)| key == (pattern, order)) {
            Some(index) => Some(self.few.swap_remove(index).1),
            None => self.others.remove(&(pattern, order)),
        }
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
        fn matches_like_two_plain_queues(steps in prop::collection::vec((any::<bool>(), 0..2u64, 0..3u32, 0..3i64), 0..120)) {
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
