//! Who last reached each byte of a window, and how.

use crate::mpi::messages::Stamp;
use crate::mpi::one_sided::wire::Effect;
use std::cell::Cell;
use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Use {
    Write,
    Read,
    AtomicWrite,
    AtomicRead,
}

impl Use {
    pub fn of(effect: Effect) -> Use {
        match effect {
            Effect::Put => Use::Write,
            Effect::Get => Use::Read,
            Effect::Accumulate { .. } | Effect::CompareAndSwap => Use::AtomicWrite,
            Effect::AtomicGet => Use::AtomicRead,
        }
    }

    pub fn writes(self) -> bool {
        matches!(self, Use::Write | Use::AtomicWrite)
    }

    pub fn is_atomic(self) -> bool {
        matches!(self, Use::AtomicWrite | Use::AtomicRead)
    }

    pub fn conflicts_with(self, other: Use) -> bool {
        (self.writes() || other.writes()) && !(self.is_atomic() && other.is_atomic())
    }
}

/// An access, or a load or store of the window's owner.
pub struct Visit {
    pub usage: Use,
    pub stamp: Stamp,
    /// 0 where it is unknown.
    pub site: u32,
    /// How many MPI calls its process had made before.
    pub call: u64,
    /// `None` for the owner's loads and stores.
    pub access: Option<Arrival>,
    /// A read whose site looks at these bytes again and again.
    pub is_poll: Cell<bool>,
    /// A write whose value someone has read, which proves that it has taken effect.
    pub is_seen: Cell<bool>,
    /// It has been compared with a store of the owner's whose line is known.
    pub has_met_store: Cell<bool>,
}

pub struct Arrival {
    pub function: String,
    /// The owner's tick when it came.
    pub tick: u64,
    /// The owner's latest tick that its origin knew.
    pub knew_owner: u64,
    /// The number of the owner's `MPI_Win_post` that let it in.
    pub exposure: Option<u64>,
    pub is_passive: bool,
    /// It is passive, and each of its values changes in one step, so a loop may wait for one (section 11.7).
    pub can_be_polled: bool,
}

impl Visit {
    pub fn new(usage: Use, stamp: Stamp, (site, call): (u32, u64), access: Option<Arrival>) -> Rc<Visit> {
        let (is_poll, is_seen, has_met_store) = Default::default();
        Rc::new(Visit { usage, stamp, site, call, access, is_poll, is_seen, has_met_store })
    }

    /// Of two such visits, whatever follows the later one's end also follows the earlier one's.
    pub fn is_like(&self, other: &Visit) -> bool {
        let kind = |visit: &Visit| (visit.stamp.rank, visit.usage, visit.access.is_some());
        kind(self) == kind(other)
    }
}

/// Disjoint ranges by their start, each with its end and its values.
pub struct Log<T>(BTreeMap<u64, (u64, Vec<Rc<T>>)>);

impl<T> Default for Log<T> {
    fn default() -> Self {
        Log(BTreeMap::new())
    }
}

impl<T> Log<T> {
    pub fn ranges(&self) -> usize {
        self.0.len()
    }

    /// Each value in `range`, with the bytes of `range` that have it.
    pub fn within(&self, Range { start, end }: Range<u64>) -> impl Iterator<Item = (Range<u64>, &Rc<T>)> {
        let around = self.0.range(..start).next_back().filter(|(_, (reach, _))| *reach > start);
        around.into_iter().chain(self.0.range(start..end)).flat_map(move |(&from, (to, values))| {
            values.iter().map(move |value| (from.max(start)..end.min(*to), value))
        })
    }

    /// Gives each byte of `range` the value, in place of those that it `replaces`.
    pub fn add(&mut self, range: Range<u64>, value: &Rc<T>, replaces: impl Fn(&T) -> bool) {
        self.split(range.start);
        self.split(range.end);
        let mut start = range.start;
        while start < range.end {
            let next = self.0.range(start..range.end).next().map_or(range.end, |(&next, _)| next);
            let (end, values) = self.0.entry(start).or_insert((next, Vec::new()));
            values.retain(|old| !replaces(old));
            values.push(value.clone());
            let end = *end;
            self.join(start);
            start = end;
        }
        self.join(range.end);
    }

    fn split(&mut self, at: u64) {
        if let Some((_, (end, values))) = self.0.range_mut(..at).next_back().filter(|(_, (end, _))| *end > at) {
            let upper = (std::mem::replace(end, at), values.clone());
            self.0.insert(at, upper);
        }
    }

    /// Makes one range of the two that meet here, if they are alike.
    fn join(&mut self, at: u64) {
        let mut neighbours = self.0.range_mut(..=at).rev();
        if let (Some((&start, (end, values))), Some((_, (reach, lower)))) = (neighbours.next(), neighbours.next())
            && (start, *reach) == (at, at)
            && values.iter().map(Rc::as_ptr).eq(lower.iter().map(Rc::as_ptr))
        {
            *reach = *end;
            self.0.remove(&at);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(200))]

        #[test]
        fn acts_like_a_row_of_bytes(added in prop::collection::vec((0..40u64, 1..8u64, 0..6usize), 0..20)) {
            let values: Vec<Rc<usize>> = (0..6).map(Rc::new).collect();
            let (mut log, mut bytes) = (Log::default(), vec![Vec::new(); 48]);
            for (start, length, value) in added {
                let replaces = |old: &usize| old % 3 == value % 3;
                log.add(start..start + length, &values[value], replaces);
                for byte in &mut bytes[start as usize..][..length as usize] {
                    byte.retain(|old| !replaces(old));
                    byte.push(value);
                }
                for (at, byte) in (0..).zip(&bytes) {
                    prop_assert_eq!(&log.within(at..at + 1).map(|(_, value)| **value).collect::<Vec<_>>(), byte);
                }
                prop_assert_eq!(log.ranges(), bytes.chunk_by(|one, next| one == next).filter(|run| !run[0].is_empty()).count());
            }
        }
    }
}
