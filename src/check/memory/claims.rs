//! An exact map of the bytes that MPI has a claim on. Claims may overlap, and are counted.

use crate::check::memory::Watch;
use crate::program::layout;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    Send,
    Receive,
    /// The program may think that a call put something of use here, and it did not.
    Unfilled,
    /// Part of a window, whose checker follows the program's loads and stores.
    Window,
}

/// How many claims of each kind lie on some bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Counts([u32; 4]);

impl Counts {
    pub fn has(self, claim: Claim) -> bool {
        self.0[claim as usize] > 0
    }

    pub fn watch(self) -> Watch {
        if [Claim::Receive, Claim::Unfilled, Claim::Window].into_iter().any(|claim| self.has(claim)) {
            Watch::All
        } else {
            Watch::Writes
        }
    }
}

/// A strided buffer brings thousands of segments at once, and a short list takes them far faster than one tree does.
const PAGE: u64 = 4096;
/// The pages of a group. A thousand ranks have no room for a list of all their pages each.
const GROUP: usize = 256;
/// No guest has memory from here on.
const END: u64 = layout::MAXIMUM_PAGES as u64 * layout::PAGE;

type Segment = (Range<u64>, Counts);

#[derive(Default)]
pub struct Claims {
    /// For each page of each group, disjoint segments in order.
    groups: Vec<Vec<Vec<Segment>>>,
    segments: usize,
}

impl Claims {
    pub fn is_empty(&self) -> bool {
        self.segments == 0
    }

    pub fn add(&mut self, range: Range<u64>, claim: Claim) {
        self.change(range, |counts| counts.0[claim as usize] += 1);
    }

    pub fn remove(&mut self, range: Range<u64>, claim: Claim) {
        self.change(range, |counts| counts.0[claim as usize] = counts.0[claim as usize].saturating_sub(1));
    }

    /// The claimed parts of `range`, in order.
    pub fn within(&self, range: Range<u64>) -> impl Iterator<Item = Segment> {
        let known = range.start..range.end.min((self.groups.len() * GROUP) as u64 * PAGE);
        by_page(known).flat_map(|(page, Range { start, end })| {
            let segments = self.groups[page / GROUP].get(page % GROUP).map_or(&[][..], Vec::as_slice);
            let reaching = segments[segments.partition_point(|(bytes, _)| bytes.end <= start)..].iter();
            let inside = reaching.take_while(move |(bytes, _)| bytes.start < end);
            inside.map(move |(bytes, counts)| (bytes.start.max(start)..bytes.end.min(end), *counts))
        })
    }

    /// The first address in `range` with this claim.
    pub fn find(&self, range: Range<u64>, claim: Claim) -> Option<u64> {
        self.within(range).find(|(_, counts)| counts.has(claim)).map(|(bytes, _)| bytes.start)
    }

    fn change(&mut self, range: Range<u64>, change: impl Fn(&mut Counts)) {
        for (page, bytes) in by_page(range.start..range.end.min(END)) {
            let segments = grown_to(grown_to(&mut self.groups, page / GROUP), page % GROUP);
            self.segments -= segments.len();
            change_segments(segments, bytes, &change);
            self.segments += segments.len();
        }
    }
}

fn grown_to<T>(lists: &mut Vec<Vec<T>>, index: usize) -> &mut Vec<T> {
    lists.resize_with(lists.len().max(index + 1), Vec::new);
    &mut lists[index]
}

/// The pages that `range` reaches into, each with its part of it.
fn by_page(Range { start, end }: Range<u64>) -> impl Iterator<Item = (usize, Range<u64>)> {
    let pages = if start < end { start / PAGE..end.div_ceil(PAGE) } else { 0..0 };
    pages.map(move |page| (page as usize, start.max(page * PAGE)..end.min((page + 1) * PAGE)))
}

fn change_segments(segments: &mut Vec<Segment>, Range { mut start, end }: Range<u64>, change: impl Fn(&mut Counts)) {
    let mut index = segments.partition_point(|(bytes, _)| bytes.end <= start);
    index += usize::from(split(segments, index, start));
    while start < end {
        match segments.get(index).map_or(end, |(bytes, _)| bytes.start.min(end)) {
            next if next > start => segments.insert(index, (start..next, Counts::default())),
            _ => drop(split(segments, index, end)),
        }
        let (bytes, counts) = &mut segments[index];
        change(counts);
        start = bytes.end;
        if *counts == Counts::default() {
            segments.remove(index);
        } else {
            index += 1;
        }
    }
}

/// Cuts a segment in two, if `address` lies inside it.
fn split(segments: &mut Vec<Segment>, index: usize, address: u64) -> bool {
    let around = segments.get_mut(index).filter(|(bytes, _)| bytes.start < address && address < bytes.end);
    let Some((bytes, counts)) = around else { return false };
    let upper = (address..std::mem::replace(&mut bytes.end, address), *counts);
    segments.insert(index + 1, upper);
    true
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(256))]

        #[test]
        fn agrees_with_a_plain_list(steps in prop::collection::vec((PAGE - 20..PAGE + 20, 1..12u64, any::<bool>(), any::<bool>()), 0..30)) {
            let (mut claims, mut list) = (Claims::default(), Vec::<(Range<u64>, Claim)>::new());
            for (start, length, is_send, removes) in steps {
                if removes && !list.is_empty() {
                    let (range, claim) = list.swap_remove(start as usize % list.len());
                    claims.remove(range, claim);
                } else {
                    let claim = if is_send { Claim::Send } else { Claim::Receive };
                    claims.add(start..start + length, claim);
                    list.push((start..start + length, claim));
                }
                for (byte, claim) in (PAGE - 20..PAGE + 32).flat_map(|byte| [(byte, Claim::Send), (byte, Claim::Receive)]) {
                    let listed = list.iter().any(|(range, kind)| *kind == claim && range.contains(&byte));
                    prop_assert_eq!(claims.find(byte..byte + 1, claim), listed.then_some(byte));
                }
                let lowest = list.iter().map(|(range, _)| range.start).min();
                prop_assert_eq!(claims.within(0..u64::MAX).next().map(|(bytes, _)| bytes.start), lowest);
                prop_assert_eq!(claims.is_empty(), list.is_empty());
            }
        }
    }
}
