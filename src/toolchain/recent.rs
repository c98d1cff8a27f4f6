//! Remembers the results that were used last.

use std::collections::VecDeque;

pub struct Recent<T> {
    /// Key, size and value, the latest first.
    entries: VecDeque<(u64, usize, T)>,
    room: usize,
}

const MOST_ENTRIES: usize = 64;

impl<T: Clone> Recent<T> {
    /// `room` is in bytes.
    pub fn new(room: usize) -> Recent<T> {
        Recent { entries: VecDeque::new(), room }
    }

    pub fn get(&mut self, key: u64) -> Option<T> {
        self.find(key, |_| true)
    }

    pub fn find(&mut self, key: u64, holds: impl Fn(&T) -> bool) -> Option<T> {
        let position = self.entries.iter().position(|(other, _, value)| *other == key && holds(value))?;
        let entry = self.entries.remove(position)?;
        self.entries.push_front(entry);
        self.entries.front().map(|(.., value)| value.clone())
    }

    pub fn insert(&mut self, key: u64, size: usize, value: T) {
        if size <= self.room {
            self.entries.push_front((key, size, value));
        }
        while self.entries.len() > MOST_ENTRIES
            || self.entries.iter().map(|(_, size, _)| size).sum::<usize>() > self.room
        {
            self.entries.pop_back();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_recently_used_makes_room() {
        let mut recent = Recent::new(10);
        recent.insert(1, 4, 'a');
        recent.insert(2, 4, 'b');
        recent.get(1);
        recent.insert(3, 4, 'c');
        recent.insert(4, 11, 'd');
        assert_eq!([1, 2, 3, 4].map(|key| recent.get(key)), [Some('a'), None, Some('c'), None]);
    }
}
