//! Decides what two unordered visits to the same bytes mean, and reports them.
//!
//! Under locks, the unified memory model lets a loop wait for a single value that the other side writes. A read is
//! therefore a mistake only once it is clear that it was no such loop.

use super::Conflicts;
use super::log::{Use, Visit};
use crate::finding::{Finding, Place, Problem, Severity};
use crate::mpi::Process;
use crate::mpi::messages::Knowledge;
use crate::mpi::one_sided::Window;
use crate::mpi::one_sided::problem::{Location, WindowProblem};
use std::rc::Rc;

const MOST_SUSPECTS: usize = 64;

/// A read that came too early for a write, and may yet be repeated.
pub struct Suspect {
    offset: u64,
    read: Rc<Visit>,
    write: Rc<Visit>,
}

impl Window {
    /// The visits are in the order in which they took effect, and the later one's process `knew` this much.
    pub(super) fn judge(
        &self,
        mpi: &Process,
        conflicts: &mut Conflicts,
        offset: u64,
        [earlier, later]: [&Rc<Visit>; 2],
        knew: &Knowledge,
    ) {
        let report = |severity| {
            mpi.report(Finding { severity, ..self.conflict(mpi, offset, [earlier, later]) }, mpi.call.origin.get());
        };
        let (own, access) = match (&earlier.access, &later.access) {
            (None, Some(_)) => (earlier, later),
            (Some(_), None) => (later, earlier),
            _ => return report(Severity::Warning),
        };
        access.has_met_store.update(|has_met| has_met || own.usage.writes());
        if !access.access.as_ref().is_some_and(|it| it.can_be_polled) || own.usage.writes() == access.usage.writes() {
            return report(Severity::Warning);
        }
        if access.usage == Use::AtomicRead {
            return;
        }
        if later.usage.writes() {
            return conflicts.suspect(Suspect { offset, read: earlier.clone(), write: later.clone() });
        }
        // A first look that finds the new value may be a loop that was lucky.
        let (is_first_look, is_load) = (!later.is_poll.replace(true), later.access.is_none());
        let is_under_way = knew.has_begun(&earlier.stamp) && !mpi.messages.order.borrow().is_generous;
        match (is_first_look, is_load, conflicts.has_locked_own) {
            (true, true, _) if is_under_way => report(Severity::Warning),
            (true, false, false) => report(Severity::Warning),
            (true, true, false) | (true, false, true) => report(Severity::Note),
            _ => {}
        }
        earlier.is_seen.set(true);
        if is_load {
            mpi.messages.order.borrow_mut().learn_from_value(&conflicts.writers);
        }
    }

    /// Once nobody can look again.
    pub(in crate::mpi::one_sided) fn report_suspects(&self, mpi: &Process) {
        let conflicts = &mut *self.conflicts.borrow_mut();
        conflicts.clear_suspects();
        for Suspect { offset, read, write } in conflicts.suspects.drain(..) {
            mpi.report(self.conflict(mpi, offset, [&read, &write]), mpi.call.origin.get());
        }
    }

    fn conflict(&self, mpi: &Process, offset: u64, mut visits: [&Visit; 2]) -> Finding {
        // Whichever came first in this run, the finding is the same.
        visits.sort_by_key(|visit| (visit.access.is_none(), visit.stamp.rank, visit.call));
        let [first, second] = visits;
        let (own, target) = (self.communicator.rank, mpi.settings.rank.0);
        let at = Location { memory: self.memory_name(mpi, own), target, displacement: offset / self.parts[own].unit };
        let access = first.access.as_ref().map(|access| access.function.clone()).unwrap_or_default();
        let origin = first.stamp.rank.0;
        let problem = match &second.access {
            Some(arrival) => WindowProblem::AccessesConflict {
                access: arrival.function.clone(),
                origin: second.stamp.rank.0,
                other_access: access,
                other: origin,
                other_line: first.place(mpi).map_or(0, |place| place.line),
                at,
            },
            None if second.usage.writes() => WindowProblem::StoreConflicts { access, origin, at },
            None => WindowProblem::LoadConflicts { access, origin, at },
        };
        problem.at(second.place(mpi).into_iter().chain(first.place(mpi)).collect())
    }
}

impl Conflicts {
    fn suspect(&mut self, suspect: Suspect) {
        if self.suspects.len() == MOST_SUSPECTS {
            self.clear_suspects();
        }
        if self.suspects.len() < MOST_SUSPECTS && !suspect.read.is_poll.get() {
            self.suspects.push(suspect);
        }
    }

    fn clear_suspects(&mut self) {
        let mut suspects = std::mem::take(&mut self.suspects);
        suspects.retain(|suspect| !suspect.read.is_poll.get() && !self.may_have_been_seen(&suspect.write));
        self.suspects = suspects;
    }
}

impl Visit {
    pub(super) fn place(&self, mpi: &Process) -> Option<Place> {
        let call = self.access.is_some().then_some(self.call);
        (call.is_some() || self.site != 0).then(|| Place { call, ..mpi.surroundings.place(self.stamp.rank, self.site) })
    }
}
