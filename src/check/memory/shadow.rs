//! Reads and marks the guest's shadow. `assets/guest/sanitizer/shadow.h` has the same values.

use crate::mpi::Memory;
use crate::program::layout::{GLOBAL_BASE, GRANULE};
use std::ops::Range;
use std::rc::Rc;

pub const ARRAY_LEFT: u8 = 0xca;
pub const ARRAY_RIGHT: u8 = 0xcb;
pub const FRAME_LEFT: u8 = 0xf1;
pub const FRAME_RIGHT: u8 = 0xf3;
pub const OUT_OF_SCOPE: u8 = 0xf8;
pub const HEAP_LEFT: u8 = 0xfa;
pub const HEAP_RIGHT: u8 = 0xfb;

/// Which accesses to a granule the runtime wants to hear of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Watch {
    Nothing,
    Writes,
    All,
}

const WATCH_WRITES: u8 = 0xe0;
const WATCH_ALL: u8 = 0xd0;
/// With some of its words unset, a granule has one of these values: 24 for each watch, and of those 8 for each set of words.
const MARKED: Range<u8> = 0x80..0xc8;
const WATCHES: [u8; 3] = [0, WATCH_ALL, WATCH_WRITES];
/// The bits that say how much of a granule is usable.
const USABLE: u8 = 7;
/// The shadow describes the addresses below this.
pub const END: u64 = GLOBAL_BASE * GRANULE;
/// So many values are looked at in one step.
const WORD: usize = 8;

#[derive(Clone)]
pub struct Shadow(pub Rc<dyn Memory>);

impl Shadow {
    pub fn at(&self, address: u64) -> u8 {
        let mut value = [0];
        if address < END {
            self.0.read(address / GRANULE, &mut value);
        }
        value[0]
    }

    pub fn is_watched(&self, address: u64) -> bool {
        is_watch(self.at(address))
    }

    /// The first address in `range` that belongs to no live object.
    pub fn first_forbidden(&self, range: Range<u64>) -> Option<u64> {
        let values = self.read(&range);
        let allowed = WORD * values.as_chunks().0.iter().take_while(|&&word| word == [0; WORD]).count();
        (range.start / GRANULE + allowed as u64..).zip(&values[allowed..]).find_map(|(granule, &value)| {
            let usable = match without_watch(value) {
                0 => return None,
                count @ 1..=USABLE => count.into(),
                _ => 0,
            };
            Some((granule * GRANULE + usable).max(range.start)).filter(|&address| address < range.end)
        })
    }

    /// Whether no live object reaches into `range`, which may start where one ends.
    pub fn is_all_forbidden(&self, range: Range<u64>) -> bool {
        let whole = range.start.next_multiple_of(GRANULE)..range.end;
        self.first_forbidden(range.start..range.start + 1).is_some()
            && (whole.is_empty() || self.read(&whole).into_iter().all(|value| without_watch(value) > USABLE))
    }

    /// The address of the nearest granule from `address` down to `lowest` for which `wanted` holds, and its value.
    pub fn search_down(&self, address: u64, lowest: u64, wanted: impl Fn(u8) -> bool) -> Option<(u64, u8)> {
        let (mut end, mut step) = ((address / GRANULE + 1) * GRANULE, 1 << 10);
        while end > lowest && end <= END {
            let start = end.saturating_sub(step).max(lowest) / GRANULE * GRANULE;
            let values = self.read(&(start..end));
            if let Some(index) = values.iter().rposition(|&value| wanted(value)) {
                return Some((start + index as u64 * GRANULE, values[index]));
            }
            (end, step) = (start, step * 4);
        }
        None
    }

    /// Changes which granules of `area` are watched, with one access to the guest's memory each way.
    pub fn change(&self, area: Range<u64>, change: impl FnOnce(&mut Marks)) {
        let mut marks = Marks { first: area.start / GRANULE, values: self.read(&area) };
        if !marks.values.is_empty() {
            change(&mut marks);
            self.0.write(marks.first, &marks.values);
        }
    }

    pub(super) fn read(&self, range: &Range<u64>) -> Vec<u8> {
        let (first, end) = (range.start / GRANULE, range.end.min(END).div_ceil(GRANULE));
        let mut values = vec![0; end.saturating_sub(first) as usize];
        if !values.is_empty() {
            self.0.read(first, &mut values);
        }
        values
    }
}

/// A copy of a part of the shadow.
pub struct Marks {
    first: u64,
    values: Vec<u8>,
}

impl Marks {
    pub fn update(&mut self, address: u64, change: impl FnOnce(u8) -> u8) {
        let value = (address / GRANULE).checked_sub(self.first).and_then(|index| self.values.get_mut(index as usize));
        if let Some(value) = value {
            *value = change(*value);
        }
    }

    /// `Nothing` ends a watch. Otherwise a granule keeps the stricter one.
    pub fn watch(&mut self, range: &Range<u64>, watch: Watch) {
        let watched = |value: u8| match watch {
            Watch::Nothing => without_watch(value),
            Watch::All if without_watch(value) <= USABLE => value & USABLE | WATCH_ALL,
            Watch::Writes if value <= USABLE => value | WATCH_WRITES,
            _ => value,
        };
        let marked = |value: u8| with_marks(watched(with_marks(value, 0)), marked_words(value));
        let index = |granule: u64| granule.saturating_sub(self.first).min(self.values.len() as u64) as usize;
        let granules = index(range.start / GRANULE)..index(range.end.div_ceil(GRANULE));
        let (words, rest) = self.values[granules].as_chunks_mut::<WORD>();
        rest.iter_mut().for_each(|value| *value = marked(*value));
        // The shadow of a long buffer is the same throughout.
        for alike in words.chunk_by_mut(|one, next| one == next) {
            alike.fill(alike[0].map(marked));
        }
    }
}

/// From the start of its first granule to the end of its last.
pub fn whole_granules(range: &Range<u64>) -> Range<u64> {
    range.start / GRANULE * GRANULE..range.end.next_multiple_of(GRANULE)
}

fn is_watch(value: u8) -> bool {
    matches!(with_marks(value, 0) & !USABLE, WATCH_WRITES | WATCH_ALL)
}

fn without_watch(value: u8) -> u8 {
    if is_watch(value) || MARKED.contains(&value) { value & USABLE } else { value }
}

/// Bit 0 for a granule's first word, and bit 1 for its second.
pub fn marked_words(value: u8) -> u8 {
    if MARKED.contains(&value) { (value - MARKED.start) / 8 % 3 + 1 } else { 0 }
}

/// A granule that belongs to no object stays as it is.
pub fn with_marks(value: u8, words: u8) -> u8 {
    let watch = match MARKED.contains(&value) {
        true => Some((value - MARKED.start) / 24),
        false => WATCHES.iter().position(|&watch| watch == value & !USABLE).map(|nth| nth as u8),
    };
    match (watch, words) {
        (None, _) => value,
        (Some(watch), 0) => WATCHES[usize::from(watch)] | value & USABLE,
        (Some(watch), _) => MARKED.start + (3 * watch + words - 1) * 8 + (value & USABLE),
    }
}
