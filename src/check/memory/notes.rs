//! Notes on legal programs that seem to expect something else of a collective.

use super::MemoryChecker;
use super::claims::Claim;
use super::problem::{Access, MemoryProblem};
use crate::check::memory::Object;
use crate::finding::Problem;
use crate::mpi::abi::Raw;
use crate::mpi::{Action, Operation, Origin, Process, Rank, Role};
use std::ops::Range;

/// The receive buffer of a rooted collective, on a rank that is not its root.
pub struct Unfilled {
    bytes: Range<u64>,
    object: Object,
    argument: Raw,
    origin: Origin,
    root: Rank,
    /// The collective that gives every rank the result.
    instead: &'static str,
}

/// Only the latest ones are watched.
const MOST_UNFILLED: usize = 8;
/// A program that wants the result reads its start.
const LONGEST_WATCHED: u64 = 1024;

impl MemoryChecker {
    pub(super) fn watch_unfilled(&self, mpi: &Process, operation: &Operation) -> Option<()> {
        let function = operation.origin.function;
        let instead = match function.plain_name {
            "MPI_Reduce" => "MPI_Allreduce",
            "MPI_Gather" => "MPI_Allgather",
            "MPI_Gatherv" => "MPI_Allgatherv",
            _ => return None,
        };
        let Action::Collective { root: Some(root), .. } = operation.action else { return None };
        let [sent] = &operation.buffers[..] else { return None };
        let sent = &sent.shares.first().filter(|_| sent.role == Role::Send)?.region;
        let position = function.parameters.iter().position(|parameter| parameter.name == "recvbuf")?;
        let argument = Raw { value: mpi.call.arguments.get()[position], position, name: "recvbuf" };
        // A rank that sends from the same array has values of its own there.
        let object =
            self.objects.containing(argument.address()).filter(|it| !it.bytes.contains(&sent.argument.address()))?;
        let length = if instead == "MPI_Allreduce" { sent.size() } else { LONGEST_WATCHED };
        let bytes = argument.address()..object.bytes.end.min(argument.address() + length.min(LONGEST_WATCHED));

        self.forget_unfilled(&bytes);
        let oldest = self.unfilled.borrow().iter().rev().nth(MOST_UNFILLED - 1).map(|it| it.bytes.clone());
        oldest.inspect(|bytes| drop(self.forget_unfilled(bytes)));
        self.claim(std::slice::from_ref(&bytes), Claim::Unfilled);
        self.unfilled.borrow_mut().push(Unfilled { bytes, object, argument, origin: operation.origin, root, instead });
        Some(())
    }

    /// Stops watching the unfilled buffers that reach into `range`.
    pub(super) fn forget_unfilled(&self, range: &Range<u64>) -> Vec<Unfilled> {
        let overlaps = |it: &mut Unfilled| it.bytes.start < range.end && range.start < it.bytes.end;
        let found: Vec<_> = self.unfilled.borrow_mut().extract_if(.., overlaps).collect();
        found.iter().for_each(|it| self.unclaim(std::slice::from_ref(&it.bytes), Claim::Unfilled));
        found
    }

    pub(super) fn check_unfilled(&self, mpi: &Process, range: Range<u64>, access: Access) {
        for Unfilled { bytes, object, argument, origin, root, instead } in self.forget_unfilled(&range) {
            if access == Access::Read && self.objects.containing(bytes.start) == Some(object) {
                let (name, started) = (self.argument_name(mpi, origin, argument), origin.function.name);
                let problem = MemoryProblem::ResultNeverReceived { name, started, root: root.0, instead };
                mpi.report(problem.at(vec![self.place_of_access(mpi), mpi.place_of(origin)]), origin);
            }
        }
    }

    /// Notices a count of `n / size` where the ranks do not divide `n`.
    pub(super) fn uneven_scatter(&self, mpi: &Process, operation: &Operation) -> Option<MemoryProblem> {
        let sent = operation.buffers.iter().find(|it| it.role == Role::Send);
        let sent = sent.filter(|_| operation.origin.function.plain_name == "MPI_Scatter")?;
        let (region, ranks) = (&sent.shares.first()?.region, operation.communicator.as_ref()?.peers().len() as u64);
        let object =
            self.objects.containing(sent.argument.address()).filter(|it| it.bytes.start == sent.argument.address())?;
        let total = (object.bytes.end - object.bytes.start).checked_div(region.datatype.extent() as u64)?;
        let (count, left) = (region.count, total.checked_sub(region.count.saturating_mul(ranks))?);
        let is_terminator = left == 1 && region.datatype.size == 1;
        let name = || self.object_name(mpi, operation.origin, sent.argument, &object);
        (region.datatype.is_contiguous(2) && (1..ranks).contains(&left) && !is_terminator)
            .then(|| MemoryProblem::ScatterLeavesRest { name: name(), left, total, count, ranks })
    }
}
