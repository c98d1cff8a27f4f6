//! An exact map of the bytes that MPI has a claim on. Claims may overlap, and are counted.

use crate::guest::sanitizer::Watch;
use std::collections::BTreeMap;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    Send,
    Receive,
    /// The program may think that a collective put its result here, and it did not.
    Unfilled,
}

/// How many claims of each kind lie on some bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Counts([u32; 3]);

impl Counts {
    pub fn has(self, claim: Claim) -> bool {
        self.0[claim as usize] > 0
    }

    pub fn watch(self) -> Watch {
        if self.has(Claim::Receive) || self.has(Claim::Unfilled) { Watch::All } else { Watch::Writes }
    }
}

#[derive(Default)]
pub struct Claims {
    /// Disjoint segments by their start: each one's end and its claims.
    segments: BTreeMap<u64, (u64, Counts)>,
}

impl Claims {
    pub fn is_empty(&self) -> bool {
        self.segments.is_empty()
    }

    pub fn add(&mut self, range: Range<u64>, claim: Claim) {
        self.change(range, |counts| counts.0[claim as usize] += 1);
    }

    pub fn remove(&mut self, range: Range<u64>, claim: Claim) {
        self.change(range, |counts| counts.0[claim as usize] = counts.0[claim as usize].saturating_sub(1));
    }

    /// The claimed segments that reach into `range`, from the highest down.
    pub fn within(&self, range: Range<u64>) -> impl Iterator<Item = (Range<u64>, Counts)> {
        let below = self.segments.range(..range.end).rev();
        below.map(|(&start, &(end, counts))| (start..end, counts)).take_while(move |(it, _)| it.end > range.start)
    }

    /// An address in `range` with this claim.
    pub fn find(&self, range: Range<u64>, claim: Claim) -> Option<u64> {
        self.within(range.clone()).find(|(_, counts)| counts.has(claim)).map(|(it, _)| it.start.max(range.start))
    }

    fn change(&mut self, range: Range<u64>, change: impl Fn(&mut Counts)) {
        self.split_at(range.start);
        self.split_at(range.end);
        let mut at = range.start;
        while at < range.end {
            let (end, mut counts) = match self.segments.range(at..range.end).next() {
                Some((&start, &segment)) if start == at => segment,
                next => (next.map_or(range.end, |(&start, _)| start), Counts::default()),
            };
            change(&mut counts);
            if counts == Counts::default() {
                self.segments.remove(&at);
            } else {
                self.segments.insert(at, (end, counts));
            }
            at = end;
        }
    }

    fn split_at(&mut self, address: u64) {
        if let Some((_, segment)) = self.segments.range_mut(..address).next_back().filter(|(_, it)| it.0 > address) {
            let upper = *segment;
            segment.0 = address;
            self.segments.insert(address, upper);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn agrees_with_a_plain_list(steps in prop::collection::vec((0..40u64, 1..12u64, any::<bool>(), any::<bool>()), 0..30)) {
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
                for (byte, claim) in (0..52).flat_map(|byte| [(byte, Claim::Send), (byte, Claim::Receive)]) {
                    let listed = list.iter().any(|(range, kind)| *kind == claim && range.contains(&byte));
                    prop_assert_eq!(claims.find(byte..byte + 1, claim), listed.then_some(byte));
                }
                prop_assert_eq!(claims.is_empty(), list.is_empty());
            }
        }
    }
}
