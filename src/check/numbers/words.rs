//! The unset bytes of a C guest as MPI moves them: from runs of memory to holes in packed data, and back.

use crate::check::memory::{FOREIGN_BIRTHS, Objects};
use crate::mpi::remarks::{Birth, Hole};
use crate::mpi::{Rank, UnsetBytes};
use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

/// Runs that lie this close together share one look at the shadow.
const NEAR: u64 = 256;

pub struct Words {
    objects: Rc<Objects>,
    rank: Rank,
    /// The births on other ranks, in the order of their numbers.
    foreign: RefCell<Vec<Birth>>,
}

impl Words {
    pub fn new(objects: Rc<Objects>, rank: Rank) -> Words {
        Words { objects, rank, foreign: RefCell::default() }
    }

    /// What the number in a pattern stands for.
    pub fn birth(&self, number: u16) -> Option<Birth> {
        match number.checked_sub(FOREIGN_BIRTHS.start) {
            Some(nth) => self.foreign.borrow().get(usize::from(nth)).copied(),
            None => {
                self.objects.program.known_site(number.into()).map(|_| Birth { rank: self.rank, site: number.into() })
            }
        }
    }

    fn number(&self, birth: Birth) -> Option<u16> {
        if birth.rank == self.rank {
            return birth.site.try_into().ok();
        }
        let foreign = &mut *self.foreign.borrow_mut();
        let nth = foreign.iter().position(|known| *known == birth).unwrap_or(foreign.len());
        let number = FOREIGN_BIRTHS.clone().nth(nth)?;
        foreign.extend((nth == foreign.len()).then_some(birth));
        Some(number)
    }
}

fn close_together(runs: &[Range<u64>]) -> impl Iterator<Item = &[Range<u64>]> {
    runs.chunk_by(|one, next| (one.end..one.end + NEAR).contains(&next.start))
}

/// Where the holes of packed data lie, if that data lies in `runs`.
pub fn places_of(runs: &[Range<u64>], holes: &[Hole]) -> Vec<(Range<u64>, Birth)> {
    let (mut places, mut done) = (Vec::new(), 0);
    for run in runs {
        let (start, end) = (done, done + (run.end - run.start));
        let reaching = &holes[holes.partition_point(|hole| hole.bytes.end <= start)..];
        for Hole { bytes, birth } in reaching.iter().take_while(|hole| hole.bytes.start < end) {
            places
                .push((run.start + (bytes.start.max(start) - start)..run.start + (bytes.end.min(end) - start), *birth));
        }
        done = end;
    }
    places
}

impl UnsetBytes for Words {
    fn holes(&self, runs: &[Range<u64>]) -> Vec<Hole> {
        let (mut holes, mut done): (Vec<Hole>, _) = (Vec::new(), 0);
        for close in close_together(runs) {
            let unset = self.objects.unset(close[0].start..close[close.len() - 1].end);
            for run in close {
                let reaching = &unset[unset.partition_point(|(bytes, _)| bytes.end <= run.start)..];
                for (bytes, number) in reaching.iter().take_while(|(bytes, _)| bytes.start < run.end) {
                    let packed =
                        done + (bytes.start.max(run.start) - run.start)..done + (bytes.end.min(run.end) - run.start);
                    match (self.birth(*number), holes.last_mut()) {
                        (Some(birth), Some(last)) if last.birth == birth && last.bytes.end == packed.start => {
                            last.bytes.end = packed.end
                        }
                        (birth, _) => holes.extend(birth.map(|birth| Hole { bytes: packed, birth })),
                    }
                }
                done += run.end - run.start;
            }
        }
        holes
    }

    fn set(&self, runs: &[Range<u64>]) {
        close_together(runs).for_each(|close| self.objects.mark_set(close));
    }

    fn mark(&self, runs: &[Range<u64>], holes: &[Hole]) {
        for (bytes, birth) in places_of(runs, holes) {
            self.number(birth).into_iter().for_each(|number| self.objects.mark_unset(bytes.clone(), number));
        }
    }
}
