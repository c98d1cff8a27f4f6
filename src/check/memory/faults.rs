//! Explains the program's own bad loads, stores and calls of `free`.

use super::MemoryChecker;
use super::describe::{Measure, holdings, side};
use super::problem::{Access, Detail, MemoryProblem, Needed};
use crate::check::memory::{Object, Storage};
use crate::finding::Finding;
use crate::limits::MEMORY_PER_RANK;
use crate::mpi::Process;
use crate::program::layout::NULL_REGION;
use std::ops::Range;

impl MemoryChecker {
    pub(super) fn fault(&self, mpi: &Process, range: Range<u64>, access: Access) -> Option<Finding> {
        let is_wild = !mpi.holds(range.start, range.end - range.start);
        let address = self.objects.shadow.first_forbidden(range.clone()).or(is_wild.then_some(range.start))?;
        let site = self.objects.program.known_site(mpi.call.origin.get().site);
        let expression = site.and_then(|site| site.argument_names.first()).cloned();
        let places = vec![self.place_of_access(mpi)];
        let Some(object) = self.objects.nearest(address) else {
            let problem = match address {
                ..NULL_REGION => MemoryProblem::NullAccess { access, expression },
                _ => MemoryProblem::StrayAccess { access, expression },
            };
            return Some(problem.explained([], places));
        };
        let name = object.name.clone();
        Some(match object.storage {
            Storage::Freed { site } => {
                MemoryProblem::UseAfterFree { access, name }.explained(self.freed_on_line(site), places)
            }
            Storage::OutOfScope => MemoryProblem::UseOutOfScope { access, name }.explained([], places),
            _ => {
                // A single variable has no elements to count.
                let measure = Some(self.measure_of(&object))
                    .filter(|it| it.bytes < object.bytes.end - object.bytes.start)
                    .unwrap_or(Measure::BYTES);
                let last = if address < object.bytes.start { address } else { range.end - 1 };
                let mut details =
                    vec![Detail::ReachOfAccess { expression, index: measure.index(&object, last), unit: measure.unit }];
                details.extend(holdings(&object, name.clone(), measure));
                MemoryProblem::OutOfBounds { access, side: side(&object, address), name }.explained(details, places)
            }
        })
    }

    pub fn allocation_failed(&self, mpi: &Process) {
        let problem = MemoryProblem::AllocationFailed { mebibytes: MEMORY_PER_RANK >> 20 };
        mpi.report(problem.explained([], vec![self.place_of_access(mpi)]), mpi.call.origin.get());
    }

    pub fn null_argument(&self, mpi: &Process, needed: Needed) -> Finding {
        MemoryProblem::NullArgument { needed }.explained([], vec![self.place_of_access(mpi)])
    }

    /// Why `address` cannot be freed.
    pub fn bad_free(&self, mpi: &Process, address: u64) -> Finding {
        let places = vec![self.place_of_access(mpi)];
        match self.objects.containing(address) {
            Some(Object { storage: Storage::Freed { site }, name, .. }) => {
                MemoryProblem::DoubleFree { name }.explained(self.freed_on_line(site), places)
            }
            object => {
                let is_inside = matches!(object, Some(Object { storage: Storage::Heap { .. }, .. }));
                MemoryProblem::InvalidFree { name: object.and_then(|it| it.name), is_inside }.explained([], places)
            }
        }
    }
}
