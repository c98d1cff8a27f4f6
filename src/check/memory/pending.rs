//! The buffers that requests own, and what the program does to them before it waits.

use super::claims::{Claim, Claims};
use super::problem::{Access, MemoryProblem};
use super::{MemoryChecker, runs_of};
use crate::check::memory::{Object, Watch, whole_granules};
use crate::finding::{Finding, Problem};
use crate::mpi::abi::Raw;
use crate::mpi::{Action, Operation, Process, Role, Share};
use std::ops::Range;
use std::rc::Rc;

pub struct Pending {
    pub operation: Rc<Operation>,
    buffers: Vec<Owned>,
}

struct Owned {
    argument: Raw,
    role: Role,
    runs: Vec<Range<u64>>,
    /// The local variable that the first run lies in.
    local: Option<Object>,
    /// How a send's first run began.
    opening: Vec<u8>,
}

/// Runs that are closer than this share one update of the shadow.
const NEAR: u64 = 16 << 10;

/// So many bytes of a send are compared at its end.
const OPENING: u64 = 256;

fn claim_of(role: Role) -> Claim {
    if role == Role::Send { Claim::Send } else { Claim::Receive }
}

fn opening_of(mpi: &Process, runs: &[Range<u64>]) -> Vec<u8> {
    let read = |run: &Range<u64>| mpi.read_bytes("buf", run.start, OPENING.min(run.end - run.start)).ok();
    runs.first().and_then(read).unwrap_or_default()
}

/// Tells the help what completes the operation.
fn until_end_of(operation: &Operation, mut finding: Finding) -> Finding {
    let is_synchronised =
        matches!(operation.action, Action::OneSided { .. }) && !operation.origin.function.takes_request();
    finding.text.set_default("until", if is_synchronised { "synchronisation" } else { "wait" });
    finding
}

impl MemoryChecker {
    /// From now on the operation owns its buffers.
    pub(super) fn hold(&self, mpi: &Process, operation: &Rc<Operation>) {
        let mut buffers = Vec::new();
        for transfer in &operation.buffers {
            let runs: Vec<_> = transfer.shares.iter().flat_map(|share| self.usable_runs(share)).collect();
            // Marking the shadow again would hide that an earlier request's variable has come and gone.
            if let Some(address) = runs.first().map(|run| run.start).filter(|&it| self.has_lost_mark(it)) {
                let claimed = self.claims.borrow().find(address..address + 1, Claim::Send);
                claimed.inspect(|&address| self.report_conflict(mpi, address, Claim::Send, |_| None));
            }
            self.claim(&runs, claim_of(transfer.role));
            let local = runs.first().filter(|run| self.objects.is_on_stack(run.start));
            let local = local.and_then(|run| self.objects.containing(run.start));
            let is_compared = self.objects.program.is_sanitized
                && transfer.role == Role::Send
                && !matches!(operation.action, Action::OneSided { .. });
            let opening = if is_compared { opening_of(mpi, &runs) } else { Vec::new() };
            buffers.push(Owned { argument: transfer.argument, role: transfer.role, runs, local, opening });
        }
        self.pending.borrow_mut().insert(operation.id, Pending { operation: operation.clone(), buffers });
    }

    /// A receive whose count is too large has no claim on the variables after its buffer.
    pub(super) fn usable_runs(&self, share: &Share) -> Vec<Range<u64>> {
        let mut runs = runs_of(&share.region);
        if let ([run], Role::Recv) = (&mut runs[..], share.role) {
            run.end = self.objects.containing(run.start).map_or(run.end, |object| run.end.min(object.bytes.end));
        }
        runs
    }

    pub(super) fn release(&self, id: u64) {
        let Some(pending) = self.pending.borrow_mut().remove(&id) else { return };
        pending.buffers.iter().for_each(|buffer| self.unclaim(&buffer.runs, claim_of(buffer.role)));
    }

    pub(super) fn claim(&self, runs: &[Range<u64>], claim: Claim) {
        let mut claims = self.claims.borrow_mut();
        runs.iter().for_each(|run| claims.add(run.clone(), claim));
        self.update_shadow(&claims, runs);
    }

    pub(super) fn unclaim(&self, runs: &[Range<u64>], claim: Claim) {
        let mut claims = self.claims.borrow_mut();
        runs.iter().for_each(|run| claims.remove(run.clone(), claim));
        self.update_shadow(&claims, runs);
    }

    fn update_shadow(&self, claims: &Claims, runs: &[Range<u64>]) {
        if !self.objects.program.is_sanitized {
            return;
        }
        for close in runs.chunk_by(|one, next| (one.end..one.end + NEAR).contains(&next.start)) {
            self.objects.shadow.change(close[0].start..close[close.len() - 1].end, |marks| {
                for granules in close.iter().map(whole_granules) {
                    marks.watch(&granules, Watch::Nothing);
                    claims.within(granules).for_each(|(bytes, counts)| marks.watch(&bytes, counts.watch()));
                }
            });
        }
    }

    /// Reports an operation whose buffer is a local variable that no longer exists.
    pub(super) fn check_scope(&self, mpi: &Process, id: u64) {
        let finding = self.pending.borrow().get(&id).and_then(|pending| {
            let gone = pending.buffers.iter().find(|it| self.is_gone(it))?;
            Some(self.out_of_scope(mpi, &pending.operation, gone))
        });
        if let Some(finding) = finding {
            self.release(id);
            mpi.report(finding, mpi.call.origin.get());
        }
    }

    /// Finds the stores that no check saw, such as those of `std::string`'s compiled functions.
    pub(super) fn check_unchanged(&self, mpi: &Process, operation: &Operation) -> Option<()> {
        let pending = self.pending.borrow();
        let has_changed = |it: &&Owned| !it.opening.is_empty() && it.opening != opening_of(mpi, &it.runs);
        let changed = pending.get(&operation.id)?.buffers.iter().find(has_changed)?;
        // A store that has been reported may have changed the buffers of many requests.
        self.conflicting_sites.borrow().is_empty().then(|| {
            let name = self.argument_name(mpi, operation.described_at, changed.argument);
            let problem = MemoryProblem::PendingChanged { name, started: operation.origin.function.name };
            mpi.report(
                problem.at(vec![self.place_of_access(mpi), mpi.place_of(operation.origin)]),
                mpi.call.origin.get(),
            );
        })
    }

    /// The compiler rewrites a variable's shadow where its scope begins and ends.
    fn has_lost_mark(&self, address: u64) -> bool {
        self.objects.program.is_sanitized
            && self.objects.is_on_stack(address)
            && !self.objects.shadow.is_watched(address)
    }

    fn is_gone(&self, buffer: &Owned) -> bool {
        let (Some(local), Some(run)) = (&buffer.local, buffer.runs.first()) else { return false };
        // A parameter has no scope of its own, so its mark outlives its frame.
        self.has_lost_mark(run.start) || self.objects.containing(run.start).as_ref() != Some(local)
    }

    fn out_of_scope(&self, mpi: &Process, operation: &Operation, buffer: &Owned) -> Finding {
        let name =
            buffer.local.as_ref().and_then(|local| local.name.clone()).unwrap_or_else(|| buffer.argument.name.into());
        let problem = MemoryProblem::PendingOutOfScope { name, started: operation.origin.function.name };
        until_end_of(operation, problem.at(vec![mpi.place_of(operation.origin)]))
    }

    /// Checks a load, store or `free` of the program's own.
    pub(super) fn check_touch(&self, mpi: &Process, range: Range<u64>, access: Access) {
        if let Some((address, claim)) = self.conflict(range, access != Access::Read) {
            self.report_conflict(mpi, address, claim, |(name, started, role)| {
                Some(MemoryProblem::PendingTouched { access, name, started, role })
            });
        }
    }

    /// Checks memory that an MPI call is about to read (`Send`) or write (`Recv`).
    pub(super) fn check_use(&self, mpi: &Process, range: Range<u64>, using: Role, is_buffer: bool) {
        if let Some((address, claim)) = self.conflict(range, using == Role::Recv) {
            self.report_conflict(mpi, address, claim, |(name, started, role)| match (using, role) {
                (Role::Recv, Role::Recv) if is_buffer => Some(MemoryProblem::PendingOverlap { name, started }),
                _ => Some(MemoryProblem::PendingUsed { name, started, role }),
            });
        }
    }

    fn conflict(&self, range: Range<u64>, writes: bool) -> Option<(u64, Claim)> {
        let find = |claim| self.claims.borrow().find(range.clone(), claim).map(|address| (address, claim));
        find(Claim::Receive).or_else(|| find(Claim::Send).filter(|_| writes))
    }

    /// Finds the owner of `address`, which takes a search, so each site does it once.
    fn report_conflict(
        &self,
        mpi: &Process,
        address: u64,
        claim: Claim,
        problem: impl FnOnce((String, &'static str, Role)) -> Option<MemoryProblem>,
    ) {
        let here = mpi.call.origin.get();
        if !self.conflicting_sites.borrow_mut().insert(here.site) {
            return;
        }
        let owns = |it: &&Owned| claim_of(it.role) == claim && it.runs.iter().any(|run| run.contains(&address));
        let found = self.pending.borrow().values().find_map(|Pending { operation, buffers }| {
            let buffer = buffers.iter().find(owns)?;
            Some((
                operation.clone(),
                buffer.argument,
                buffer.role,
                self.is_gone(buffer).then(|| self.out_of_scope(mpi, operation, buffer)),
            ))
        });
        let Some((owner, argument, role, out_of_scope)) = found else { return };
        let variable =
            self.objects.containing(address).map(|it| self.object_name(mpi, owner.described_at, argument, &it));
        let name = variable.unwrap_or_else(|| self.argument_name(mpi, owner.described_at, argument));
        let places = vec![self.place_of_access(mpi), mpi.place_of(owner.origin)];
        let finding = out_of_scope.or_else(|| Some(problem((name, owner.origin.function.name, role))?.at(places)));
        finding.into_iter().for_each(|finding| mpi.report(until_end_of(&owner, finding), here));
        // One finding is enough for this request, and a loop over its buffer should not crawl.
        self.release(owner.id);
    }
}
