//! The sequence of basic types in a message, which sender and receiver must agree on (section 3.3.1).

use super::predefined::BASICS;
use super::{Basic, Piece};
use serde::{Deserialize, Serialize};

/// Runs of basic types that repeat for as long as the message lasts. Empty if it is too irregular to keep.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Signature(Vec<(u8, u64)>);

const MOST_RUNS: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Difference {
    pub sent: &'static Basic,
    pub expected: &'static Basic,
}

impl Difference {
    /// Like `MPI_LONG` and `MPI_INT64_T`: against the standard, but the values arrive whole.
    pub fn is_only_in_name(&self) -> bool {
        (self.sent.representation, self.sent.size) == (self.expected.representation, self.expected.size)
    }
}

impl Signature {
    pub(super) fn basic(id: u8) -> Signature {
        Signature(vec![(id, 1)])
    }

    /// Of pieces that all hold data.
    pub(super) fn of(pieces: &[&Piece]) -> Signature {
        let Some(first) = pieces.first() else { return Signature::default() };
        if pieces.iter().all(|piece| piece.inner.signature == first.inner.signature) {
            return first.inner.signature.clone();
        }
        let mut runs: Vec<(u8, u64)> = Vec::new();
        for piece in pieces {
            let mut covered = 0;
            for (id, count) in piece.inner.signature.runs(piece.size()).take(MOST_RUNS) {
                covered += count * u64::from(basic(id).size);
                match runs.last_mut() {
                    Some((last, total)) if *last == id => *total += count,
                    _ => runs.push((id, count)),
                }
            }
            if covered < piece.size() || runs.len() > MOST_RUNS {
                return Signature::default();
            }
        }
        Signature(runs)
    }

    /// Where the first `bytes` of a message of this signature differ from what `expected` describes.
    /// `MPI_BYTE` and `MPI_PACKED` agree with everything.
    pub fn difference(&self, expected: &Signature, bytes: u64) -> Option<Difference> {
        if self == expected {
            return None;
        }
        let (mut mine, mut theirs) = (self.runs(bytes).take(2 * MOST_RUNS), expected.runs(bytes).take(2 * MOST_RUNS));
        let (mut left, mut right) = (mine.next(), theirs.next());
        let mut mild = None;
        while let (Some((sent, sent_count)), Some((wanted, wanted_count))) = (left, right) {
            let difference = Difference { sent: basic(sent), expected: basic(wanted) };
            match sent == wanted {
                true => {}
                false if difference.sent.is_untyped() || difference.expected.is_untyped() => break,
                false if difference.is_only_in_name() => mild = mild.or(Some(difference)),
                false => return Some(difference),
            }
            let both = sent_count.min(wanted_count);
            left = if sent_count > both { Some((sent, sent_count - both)) } else { mine.next() };
            right = if wanted_count > both { Some((wanted, wanted_count - both)) } else { theirs.next() };
        }
        mild
    }

    /// The runs that cover `bytes`.
    fn runs(&self, mut bytes: u64) -> impl Iterator<Item = (u8, u64)> {
        let uniform = self.0.len() == 1;
        self.0.iter().cycle().map_while(move |&(id, count)| {
            let size = u64::from(basic(id).size).max(1);
            let count = if uniform { u64::MAX } else { count }.min(bytes.div_ceil(size));
            bytes = bytes.saturating_sub(count * size);
            (count > 0).then_some((id, count))
        })
    }
}

fn basic(id: u8) -> &'static Basic {
    BASICS.get(usize::from(id)).unwrap_or(&BASICS[0])
}
