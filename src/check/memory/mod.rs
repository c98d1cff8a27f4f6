//! Checks MPI calls against the program's memory, and judges the accesses that the sanitizer passes on.
//!
//! The shadow is only a filter, with a grain of 8 bytes: `claims` decides what touches a pending buffer.

mod bounds;
mod claims;
mod contents;
mod describe;
mod faults;
mod heap;
mod notes;
mod objects;
mod overlap;
mod pending;
mod pointers;
mod problem;
mod shadow;
#[cfg(test)]
mod tests;
mod unset;

pub use objects::{Object, Objects, Storage};
pub use shadow::{Watch, whole_granules};
pub use unset::FOREIGN_BIRTHS;

pub use problem::{Access, Needed};

use crate::finding::{Finding, Place, Problem, Severity, Text};
use crate::limits;
use crate::mpi::abi::Raw;
use crate::mpi::messages::Envelope;
use crate::mpi::{Action, Datatype, Error, Observer, Operation, Process, Region, Result, Role, Status, Transfer};
use claims::{Claim, Claims};
use notes::Unfilled;
use pending::Pending;
use problem::{Detail, MemoryProblem};
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::{ControlFlow, Range};
use std::rc::Rc;

pub struct MemoryChecker {
    objects: Rc<Objects>,
    claims: RefCell<Claims>,
    /// By the operation's `id`.
    pending: RefCell<BTreeMap<u64, Pending>>,
    unfilled: RefCell<Vec<Unfilled>>,
    pointers: RefCell<pointers::Pointers>,
    /// The operations that the current call of each thread began and has not completed.
    begun: RefCell<Vec<Rc<Operation>>>,
    /// The operation that became pending last, until the next call.
    newest: Cell<Option<u64>>,
    /// Receives whose count is too large, which only the message can turn into an error.
    oversized: RefCell<BTreeMap<u64, Finding>>,
    conflicting_sites: RefCell<HashSet<u32>>,
    /// Where the program keeps requests, and the operation whose request was last put there.
    request_variables: RefCell<HashMap<u64, u64>>,
}

impl MemoryChecker {
    pub fn new(objects: Rc<Objects>) -> Self {
        let (claims, pending, unfilled, begun, newest, oversized, conflicting_sites, request_variables) =
            Default::default();
        MemoryChecker {
            objects,
            claims,
            pending,
            unfilled,
            pointers: RefCell::default(),
            begun,
            newest,
            oversized,
            conflicting_sites,
            request_variables,
        }
    }

    /// Judges an access of the program's own that the shadow does not plainly allow.
    pub fn touch(&self, mpi: &Process, range: Range<u64>, access: Access) -> Result {
        if access != Access::Free
            && let Some(fault) = self.fault(mpi, range.clone(), access)
        {
            return Err(Error::fatal(fault));
        }
        self.check_touch(mpi, range.clone(), access);
        if access != Access::Free {
            mpi.windows.touch(mpi, range.clone(), access == Access::Write);
        }
        self.touch_pointers(&range, access);
        self.check_unfilled(mpi, range, access);
        Ok(())
    }

    fn check_bounds_and_contents(&self, mpi: &Process, operation: &Operation, transfer: &Transfer) -> Result {
        let (origin, object) = (operation.described_at, self.objects.nearest(transfer.argument.address()));
        let mut shares = transfer.shares.iter().filter(|share| share.region.size() > 0);
        let mut misfits = Vec::new();
        // The shares of one buffer nearly always have one datatype; the last shows a wrong extent.
        for share in shares.clone().next().into_iter().chain(shares.clone().skip(1).last()) {
            let holder = self.objects_of(&share.region, object.as_ref());
            misfits.extend(holder.iter().find_map(|object| self.check_contents(mpi, origin, &share.region, object)));
        }
        let excess = shares.find_map(|it| Some((it, self.excess(&it.region, object.as_ref())?)));
        // A wrong datatype is why the call reaches too far.
        let is_cause = |it: &Finding| it.severity == Severity::Error && excess.is_some();
        let cause = misfits.iter().position(is_cause).map(|at| misfits.swap_remove(at));
        if cause.is_none() {
            misfits.into_iter().for_each(|finding| mpi.report(finding, origin));
        }
        let Some((share, excess)) = excess else { return Ok(()) };
        let may_fit = cause.is_none() && matches!(operation.action, Action::Receive { .. });
        let mut finding = cause.unwrap_or_else(|| self.explain_excess(mpi, operation, (transfer, share), &excess));
        if may_fit && excess.is_at_end(&share.region) {
            self.oversized.borrow_mut().insert(operation.id, finding);
            return Ok(());
        }
        finding.text.set_default("function", origin.function.name);
        Err(Error::fatal(finding))
    }

    /// The objects that the first blocks of a region lie in: usually just the one at its argument.
    fn objects_of(&self, region: &Region, known: Option<&Object>) -> Vec<Object> {
        const MOST_BLOCKS: usize = 16;
        let (mut objects, mut blocks) = (Vec::from_iter(known.cloned()), 0);
        if known.is_none() || bounds::is_made_of_addresses(&region.datatype) {
            region.datatype.for_each_basic(1, |offset, _, _| {
                let address = region.address().wrapping_add(offset) as u64;
                if !objects.iter().any(|object| object.bytes.contains(&address)) {
                    objects.extend(self.objects.containing(address));
                }
                blocks += 1;
                if blocks < MOST_BLOCKS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
        }
        objects
    }

    fn check_against_pending(&self, mpi: &Process, transfer: &Transfer) {
        for share in &transfer.shares {
            let span = share.region.span();
            if self.claims.borrow().within(span.start as u64..span.end as u64).next().is_some() {
                for run in self.usable_runs(share) {
                    self.forget_unfilled(&run);
                    self.check_use(mpi, run, share.role, true);
                }
            }
        }
    }

    /// Where the program is now: in an MPI call, or at an access of its own.
    fn place_of_access(&self, mpi: &Process) -> Place {
        let origin = mpi.call.origin.get();
        Place { call: origin.function.is_mpi().then_some(origin.index), ..mpi.place_of(origin) }
    }
}

impl Observer for MemoryChecker {
    fn entered(&self, mpi: &Process) {
        // A helper that posts a receive into its own variable is caught before the message lands on the stack.
        if let Some(id) = self.newest.take() {
            self.check_scope(mpi, id);
        }
    }

    fn returned(&self, mpi: &Process) {
        let thread = mpi.call.origin.get().thread;
        let begun: Vec<_> = self.begun.borrow_mut().extract_if(.., |it| it.origin.thread == thread).collect();
        for operation in begun {
            self.hold(mpi, &operation);
            self.newest.set(Some(operation.id));
        }
    }

    fn accessing(&self, mpi: &Process, argument: Raw, address: u64, length: u64, role: Role) -> Result {
        if self.objects.program.is_sanitized
            && let Some(finding) = self.check_argument(mpi, argument, address, length, role)
        {
            return Err(Error::fatal(finding));
        }
        if !self.claims.borrow().is_empty() {
            let range = address..address.saturating_add(length);
            self.forget_unfilled(&range);
            self.check_use(mpi, range, role, false);
        }
        Ok(())
    }

    fn starting(&self, mpi: &Process, operation: &Rc<Operation>) -> Result {
        if operation.buffers.is_empty() {
            return Ok(());
        }
        if self.objects.program.is_sanitized {
            self.check_indirect(mpi, operation)?;
            operation
                .buffers
                .iter()
                .try_for_each(|transfer| self.check_bounds_and_contents(mpi, operation, transfer))?;
        }
        let of_call = self.begun.borrow().iter().rfind(|it| it.origin.thread == operation.origin.thread).cloned();
        let earlier: Vec<_> = of_call.map(|it| it.buffers.clone()).unwrap_or_default();
        let problems = self.overlap(mpi, operation, &earlier).into_iter().chain(self.uneven_scatter(mpi, operation));
        problems.for_each(|it| mpi.report(it.at(Vec::new()), operation.described_at));
        operation.buffers.iter().for_each(|transfer| self.check_against_pending(mpi, transfer));
        self.watch_unfilled(mpi, operation);
        // The operations of one `MPI_Startall` are strangers to each other.
        if operation.described_at.index == operation.origin.index {
            self.begun.borrow_mut().push(operation.clone());
        } else {
            self.hold(mpi, operation);
        }
        Ok(())
    }

    fn storing_request(&self, mpi: &Process, operation: &Rc<Operation>, address: u64) {
        // The program may have kept a copy, so this only explains a request that is still open at the end.
        let earlier = self.request_variables.borrow_mut().insert(address, operation.id);
        if let Some(pending) = self.pending.borrow().get(&earlier.unwrap_or(operation.id)).filter(|_| earlier.is_some())
        {
            pending.operation.request_overwritten.set(Some(mpi.call.origin.get()));
        }
    }

    fn watch_window(&self, runs: &[Range<u64>], is_watched: bool) -> bool {
        match (self.objects.program.is_sanitized, is_watched) {
            (false, _) => return false,
            (_, true) => self.claim(runs, Claim::Window),
            (_, false) => self.unclaim(runs, Claim::Window),
        }
        true
    }

    fn seen_complete(&self, _: &Process, operation: &Operation) {
        self.release(operation.id);
    }

    fn matched(&self, mpi: &Process, operation: &Operation, envelope: &Envelope) {
        let Some(mut finding) = self.oversized.borrow_mut().remove(&operation.id) else { return };
        let Some(region) = operation.buffers.first().and_then(|it| it.shares.first()).map(|it| &it.region) else {
            return;
        };
        let filled = region.part(0, envelope.bytes.div_ceil(region.datatype.size).min(region.count));
        if self.excess(&filled, self.objects.nearest(region.argument.address()).as_ref()).is_some() {
            finding.details.push(Text::of(&Detail::MessageTooLong { bytes: envelope.bytes }));
        } else {
            let name = self.argument_name(mpi, operation.described_at, region.argument);
            finding =
                Finding { details: finding.details, ..MemoryProblem::ReceiveMayOverflow { name }.at(finding.places) };
        }
        mpi.report(finding, operation.described_at);
    }

    fn completed(&self, mpi: &Process, operation: &Rc<Operation>, status: Option<&Status>) {
        self.begun.borrow_mut().retain(|begun| begun.id != operation.id);
        self.oversized.borrow_mut().remove(&operation.id);
        self.check_scope(mpi, operation.id);
        self.check_unchanged(mpi, operation);
        self.release(operation.id);
        status.into_iter().for_each(|status| self.watch_pointers(mpi, operation, status));
    }
}

/// The first runs of a region's bytes, with neighbours joined.
pub(super) fn runs_of(region: &Region) -> Vec<Range<u64>> {
    let (mut runs, mut visited): (Vec<Range<u64>>, _) = (Vec::new(), 0);
    let _ = region.datatype.walk(0, region.count, &Datatype::is_contiguous, &mut |offset, leaf, count| {
        let start = region.address().wrapping_add(offset).wrapping_add(leaf.bounds.true_lower).clamp(0, 1 << 32) as u64;
        let end = start.saturating_add(leaf.size_of(count)).min(1 << 32);
        match runs.last_mut() {
            Some(last) if last.end == start => last.end = end,
            _ => runs.extend(Some(start..end).filter(|run| !run.is_empty())),
        }
        visited += 1;
        if visited < limits::CHECKED_BLOCKS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    runs
}
