//! Numbers a rank's uses of `MPI_ANY_SOURCE`, and narrows those that the run's schedule names to one source.

use crate::finding::Choice;
use crate::mpi::Rank;
use crate::trace::evidence::{Evidence, Label, Wanted};
use std::collections::BTreeMap;

pub struct Steering {
    /// By wildcard.
    sources: BTreeMap<u32, Rank>,
    /// A probe counts once it has found something.
    wildcards: u32,
    /// The receive or probe that is starting has been narrowed.
    has_chosen: bool,
    /// By operation, what the narrowed receives that have met no message yet really accept.
    narrowed: BTreeMap<u64, Wanted>,
}

impl Steering {
    pub fn new(rank: Rank, schedule: &[Choice]) -> Steering {
        let own = schedule.iter().filter(|choice| choice.rank == rank);
        let sources = own.map(|choice| (choice.wildcard, choice.source)).collect();
        Steering { sources, wildcards: 0, has_chosen: false, narrowed: BTreeMap::new() }
    }

    pub fn choose(&mut self) -> Option<Rank> {
        let source = self.sources.get(&self.wildcards).copied();
        self.has_chosen = source.is_some();
        source
    }

    pub fn forget_choice(&mut self) {
        self.has_chosen = false;
    }

    /// The number of the wildcard, if the program used one.
    pub fn post(&mut self, operation: u64, wanted: Wanted) -> Option<u32> {
        if std::mem::take(&mut self.has_chosen) {
            self.narrowed.insert(operation, Wanted { from: None, ..wanted });
        } else if wanted.from.is_some() {
            return None;
        }
        self.wildcards = self.wildcards.wrapping_add(1);
        Some(self.wildcards.wrapping_sub(1))
    }

    pub fn matched(&mut self, operation: u64, label: &Label, tell: &dyn Fn(Evidence)) {
        if self.narrowed.range(..operation).any(|(_, earlier)| earlier.accepts(label)) {
            tell(Evidence::ScheduleBroken);
        }
        if self.narrowed.remove(&operation).is_some() {
            tell(Evidence::ScheduleFollowed);
        }
    }
}
