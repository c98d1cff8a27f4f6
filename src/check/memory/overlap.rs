//! Whether one call receives into memory that it also sends from, or receives into twice.

use super::describe::datatype_name;
use super::problem::{MemoryProblem, Remedy};
use super::{MemoryChecker, runs_of};
use crate::mpi::{Action, Operation, Process, Role, Share, Transfer};
use std::ops::Range;

impl MemoryChecker {
    /// `earlier` has the buffers of the call's other operations, as in `MPI_Sendrecv`.
    pub(super) fn overlap(&self, mpi: &Process, operation: &Operation, earlier: &[Transfer]) -> Option<MemoryProblem> {
        let name = |share: &Share| self.argument_name(mpi, operation.described_at, share.region.argument);
        let transfers = || earlier.iter().chain(&operation.buffers);
        // What an in-place call contributes is meant to lie in its receive buffer.
        let shares = transfers().flat_map(|it| it.shares.iter().filter(|share| share.role == it.role));
        let (first, second) = first_overlap(&shares.filter(|share| share.region.size() > 0).collect::<Vec<_>>())?;
        Some(match (first.role, first.peer, second.peer) {
            _ if first.role != second.role => {
                let (send, receive) = if first.role == Role::Send { (first, second) } else { (second, first) };
                MemoryProblem::SendOverlapsReceive {
                    send: name(send),
                    receive: name(receive),
                    remedy: remedy(operation),
                }
            }
            (_, Some(one), Some(other)) if !std::ptr::eq(first, second) => {
                MemoryProblem::PartsOverlap { name: name(first), first: one.min(other).0, second: one.max(other).0 }
            }
            _ => MemoryProblem::DatatypeOverlaps {
                name: name(first),
                datatype: datatype_name(mpi, &first.region.datatype),
            },
        })
    }
}

fn first_overlap<'a>(shares: &[&'a Share]) -> Option<(&'a Share, &'a Share)> {
    let spans = shares.iter().map(|&share| (share.region.span().start as u64..share.region.span().end as u64, share));
    let has_gaps =
        |share: &&Share| share.role == Role::Recv && !share.region.datatype.is_contiguous(share.region.count);
    if clash(spans.collect()).is_none() && !shares.iter().any(has_gaps) {
        return None;
    }
    clash(shares.iter().flat_map(|&share| runs_of(&share.region).into_iter().map(move |run| (run, share))).collect())
}

fn clash(mut runs: Vec<(Range<u64>, &Share)>) -> Option<(&Share, &Share)> {
    runs.sort_by_key(|(run, _)| run.start);
    // For each role, the run so far that ends last.
    let mut open: [Option<(u64, &Share)>; 2] = [None; 2];
    for (run, share) in runs {
        let conflicts = |other: &Share| match (other.role, share.role) {
            (Role::Recv, Role::Recv) => true,
            (Role::Send, Role::Send) => false,
            // `MPI_Sendrecv_replace` has one argument for both.
            _ => other.region.argument.position != share.region.argument.position,
        };
        if let Some((_, other)) = open.iter().flatten().find(|(end, other)| *end > run.start && conflicts(other)) {
            return Some((other, share));
        }
        let last = &mut open[share.role as usize];
        if last.is_none_or(|(end, _)| end < run.end) {
            *last = Some((run.end, share));
        }
    }
    None
}

fn remedy(operation: &Operation) -> Remedy {
    match operation.origin.function.plain_name {
        "MPI_Sendrecv" => Remedy::Replace,
        "MPI_Scatter" | "MPI_Scatterv" => Remedy::InPlaceReceive,
        name if matches!(operation.action, Action::Collective { .. }) && !name.contains("Neighbor") => {
            Remedy::InPlaceSend
        }
        _ => Remedy::Separate,
    }
}
