//! The words of a C guest that nothing has set. `assets/guest/sanitizer/unset.h` explains the marks and the patterns.

use super::Objects;
use super::shadow::{marked_words, with_marks};
use crate::program::layout::GRANULE;
use std::ops::Range;

pub const WORD: u64 = 4;
/// Births from here on stand for those of other ranks; the lower ones are sites.
pub const FOREIGN_BIRTHS: Range<u16> = 0x3000..0x4000;

const HIGH_BITS: u32 = 0x8080;
const TWIST: u32 = 0x3535;

fn pattern_of(birth: u16) -> [u8; 4] {
    let half = HIGH_BITS | u32::from(birth & 0x7f | birth >> 7 << 8);
    (half | (half ^ TWIST) << 16).to_le_bytes()
}

/// A pattern that was moved by some bytes is still one, though of another birth.
fn birth_in(word: [u8; 4]) -> Option<u16> {
    let birth = u16::from(word[0] & 0x7f) | u16::from(word[1] & 0x7f) << 7;
    (word == pattern_of(birth)).then_some(birth)
}

fn bit_of(word: u64) -> u8 {
    if word.is_multiple_of(GRANULE) { 1 } else { 2 }
}

/// The words that `bytes` reaches into.
fn words(bytes: &Range<u64>) -> impl Iterator<Item = u64> + use<> {
    (if bytes.is_empty() { 0..0 } else { bytes.start / WORD * WORD..bytes.end }).step_by(WORD as usize)
}

impl Objects {
    /// The unset parts of `bytes` in order, each with its birth.
    pub fn unset(&self, bytes: Range<u64>) -> Vec<(Range<u64>, u16)> {
        let mut found: Vec<(Range<u64>, u16)> = Vec::new();
        for marked in self.marked(&bytes) {
            let mut content = Vec::new();
            self.shadow.0.append(marked.start, (marked.end - marked.start) as usize, &mut content);
            for (word, &held) in words(&marked).zip(content.as_chunks().0) {
                let part = word.max(bytes.start)..(word + WORD).min(bytes.end);
                match (birth_in(held).filter(|&birth| birth != 0 && !part.is_empty()), found.last_mut()) {
                    (Some(birth), Some((last, same))) if birth == *same && last.end == part.start => {
                        last.end = part.end
                    }
                    (birth, _) => found.extend(birth.map(|birth| (part, birth))),
                }
            }
        }
        found
    }

    /// Whether nothing has set any of these bytes.
    pub fn is_unset(&self, bytes: Range<u64>) -> bool {
        let unset: u64 = self.unset(bytes.clone()).iter().map(|(part, _)| part.end - part.start).sum();
        unset > 0 && unset == bytes.end - bytes.start
    }

    /// Takes the marks off the words that `runs` reach into, which lie in order and close together.
    pub fn mark_set(&self, runs: &[Range<u64>]) {
        let Some(area) = runs.first().zip(runs.last()).map(|(first, last)| first.start..last.end) else { return };
        let marked = self.marked(&area);
        let Some(area) = marked.first().zip(marked.last()).map(|(first, last)| first.start..last.end) else { return };
        self.shadow.change(area.clone(), |marks| {
            for word in runs.iter().flat_map(|run| words(&(run.start.max(area.start)..run.end.min(area.end)))) {
                marks.update(word, |value| with_marks(value, marked_words(value) & !bit_of(word)));
            }
        });
    }

    /// Marks the whole words of `bytes` that hold a pattern, as they do when they have just arrived from unset ones.
    pub fn mark_unset(&self, bytes: Range<u64>, birth: u16) {
        let whole = bytes.start.next_multiple_of(WORD)..bytes.end / WORD * WORD;
        if whole.is_empty() || whole.end > self.shadow.0.size() {
            return;
        }
        let mut content = Vec::new();
        self.shadow.0.append(whole.start, (whole.end - whole.start) as usize, &mut content);
        self.shadow.change(whole.clone(), |marks| {
            for (word, held) in
                words(&whole).zip(content.as_chunks_mut().0).filter(|(_, held)| birth_in(**held).is_some())
            {
                *held = pattern_of(birth);
                marks.update(word, |value| with_marks(value, marked_words(value) | bit_of(word)));
            }
        });
        self.shadow.0.write(whole.start, &content);
    }

    /// The runs of marked words in the granules that `bytes` reaches into.
    fn marked(&self, bytes: &Range<u64>) -> Vec<Range<u64>> {
        const SKIPPED: usize = 16;
        let mut runs: Vec<Range<u64>> = Vec::new();
        if !self.program.is_sanitized || bytes.is_empty() {
            return runs;
        }
        let (values, first) = (self.shadow.read(bytes), bytes.start / GRANULE * GRANULE);
        let chunks = (first..).step_by(SKIPPED * GRANULE as usize).zip(values.chunks(SKIPPED));
        for (start, chunk) in chunks.filter(|(_, chunk)| <[u8; SKIPPED]>::try_from(*chunk).ok() != Some([0; SKIPPED])) {
            for (granule, &value) in (start..).step_by(GRANULE as usize).zip(chunk) {
                for word in
                    [granule, granule + WORD].into_iter().filter(|&word| marked_words(value) & bit_of(word) != 0)
                {
                    match runs.last_mut() {
                        Some(last) if last.end == word => last.end += WORD,
                        _ => runs.push(word..word + WORD),
                    }
                }
            }
        }
        // The guest can overwrite its shadow.
        let size = runs.first().map_or(0, |_| self.shadow.0.size());
        runs.retain(|run| run.end <= size);
        runs
    }
}
