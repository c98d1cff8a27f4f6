//! The chain of messages that led to an event. Chains share their beginnings.

use crate::cluster::Time;
use crate::limits;
use crate::rank::Rank;
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hop {
    pub from: Rank,
    pub to: Rank,
    pub sent: Time,
    pub arrived: Time,
}

#[derive(Clone, Default)]
pub struct Path(Option<Rc<Last>>);

struct Last {
    before: Path,
    hop: Hop,
    length: usize,
}

impl Path {
    #[must_use]
    pub fn then(self, hop: Hop) -> Path {
        match self.length() {
            limits::CRITICAL_MESSAGES => self,
            length => Path(Some(Rc::new(Last { before: self, hop, length: length + 1 }))),
        }
    }

    /// From the first on, and whether there may have been more.
    pub fn hops(&self) -> (Vec<Hop>, bool) {
        let backwards = std::iter::successors(self.0.as_ref(), |last| last.before.0.as_ref());
        let mut hops: Vec<Hop> = backwards.map(|last| last.hop).collect();
        hops.reverse();
        (hops, self.length() == limits::CRITICAL_MESSAGES)
    }

    fn length(&self) -> usize {
        self.0.as_ref().map_or(0, |last| last.length)
    }
}

/// In a loop, because a recursion as deep as the chain would overflow the stack.
impl Drop for Path {
    fn drop(&mut self) {
        while let Some(mut last) = self.0.take().and_then(Rc::into_inner) {
            self.0 = last.before.0.take();
        }
    }
}
