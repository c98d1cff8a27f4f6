//! Whether a call stays inside the variables and allocations that its pointers lead to.

use super::contents::advice_for;
use super::describe::{Measure, datatype_name, holdings, side};
use super::problem::{Detail, MemoryProblem};
use super::{MemoryChecker, runs_of};
use crate::check::memory::{Object, Storage};
use crate::finding::{Finding, Text};
use crate::mpi::abi::Raw;
use crate::mpi::constants::{COMBINER_HINDEXED, COMBINER_HINDEXED_BLOCK, COMBINER_HVECTOR, COMBINER_STRUCT};
use crate::mpi::{Datatype, Operation, Origin, Process, Region, Role, Share, Transfer};
use std::ops::Range;

/// An address that a call must not touch, and the object that it was meant to stay in.
pub struct Excess {
    object: Object,
    address: u64,
}

impl Excess {
    /// The buffer starts well, and is only too short.
    pub fn is_at_end(&self, region: &Region) -> bool {
        self.address >= self.object.bytes.end && self.object.bytes.contains(&(region.span().start as u64))
    }
}

impl MemoryChecker {
    /// `known` is the object at the buffer argument.
    pub(super) fn excess(&self, region: &Region, known: Option<&Object>) -> Option<Excess> {
        let span = u64::try_from(region.span().start).unwrap_or_default()..u64::try_from(region.span().end).ok()?;
        let holds_all = |object: &Object| object.bytes.start <= span.start && span.end <= object.bytes.end;
        if span.is_empty() {
            return None;
        }
        // A program may move its pointer out of an array to make up for a type's lower bound.
        let holder = known.filter(|it| holds_all(it)).cloned().or_else(|| self.objects.containing(span.start));
        match holder {
            Some(object) if holds_all(&object) && !is_live(&object) => Some(Excess { object, address: span.start }),
            Some(object)
                if holds_all(&object) && (known.is_none_or(|it| *it == object) || region.displacement == 0) =>
            {
                None
            }
            _ if is_made_of_addresses(&region.datatype) || known.is_none() => {
                let (shadow, end) = (&self.objects.shadow, self.objects.shadow.0.size());
                let forbidden =
                    |run: Range<u64>| if run.end > end { Some(run.end - 1) } else { shadow.first_forbidden(run) };
                let address = runs_of(region).into_iter().find_map(forbidden)?;
                Some(Excess { object: known.cloned().or(holder).or_else(|| self.objects.nearest(address))?, address })
            }
            _ => known.map(|object| {
                let address = if span.start < object.bytes.start { span.start } else { span.end - 1 };
                Excess { object: object.clone(), address }
            }),
        }
    }

    pub(super) fn explain_excess(
        &self,
        mpi: &Process,
        operation: &Operation,
        (transfer, share): (&Transfer, &Share),
        excess: &Excess,
    ) -> Finding {
        let datatype = &share.region.datatype;
        let measure =
            if datatype.predefined.is_some() { Measure::elements_of(datatype.extent() as u64) } else { Measure::BYTES };
        let reach = reach(mpi, transfer, share, measure);
        let argument = (transfer.argument, transfer.role);
        let mut finding = self.explain(mpi, operation.described_at, argument, excess, reach, measure);
        // Characters may stand for any bytes, but here the count suits them and the datatype does not.
        let Excess { object, .. } = excess;
        let held = object.c_type.and_then(|id| self.objects.program.element_type(id)).filter(|held| {
            let is_larger = datatype.predefined.is_some() && datatype.size > held.size;
            is_larger && share.region.count.saturating_mul(held.size) == object.bytes.end - object.bytes.start
        });
        finding.details.extend(held.and_then(advice_for).map(|advice| Text::of(&advice)));
        finding
    }

    /// Checks an output argument, or an array of counts, requests or the like.
    pub(super) fn check_argument(
        &self,
        mpi: &Process,
        argument: Raw,
        address: u64,
        length: u64,
        role: Role,
    ) -> Option<Finding> {
        let end = address.saturating_add(length);
        let forbidden = self.objects.shadow.first_forbidden(address..end)?;
        let object = self.objects.nearest(argument.address()).or_else(|| self.objects.nearest(forbidden))?;
        let measure = self.measure_of(&object);
        let count = end.saturating_sub(argument.address()).div_ceil(measure.bytes);
        let reach = Detail::ReachOfArgument { role, parameter: argument.name, count, unit: measure.unit };
        Some(self.explain(
            mpi,
            mpi.call.origin.get(),
            (argument, role),
            &Excess { object, address: forbidden },
            reach,
            measure,
        ))
    }

    fn explain(
        &self,
        mpi: &Process,
        origin: Origin,
        (argument, role): (Raw, Role),
        Excess { object, address }: &Excess,
        reach: Detail,
        measure: Measure,
    ) -> Finding {
        let (name, places) = (self.object_name(mpi, origin, argument, object), vec![mpi.place_of(origin)]);
        match object.storage {
            Storage::Freed { site } => MemoryProblem::CallOnFreed { name }.explained(self.freed_on_line(site), places),
            Storage::OutOfScope => MemoryProblem::CallOnOutOfScope { name }.explained([], places),
            _ => {
                let mut details = vec![reach];
                let index = measure.index(object, argument.address());
                details.extend(
                    (index != 0 && argument.value != 0).then_some(Detail::CallStartsAt { index, unit: measure.unit }),
                );
                details.extend(holdings(object, Some(name.clone()), measure));
                let is_row = matches!(object.storage, Storage::Heap { .. }) && name.ends_with(']');
                details.extend(is_row.then_some(Detail::SeparateRows));
                MemoryProblem::CallOutOfBounds { role, side: side(object, *address), name }.explained(details, places)
            }
        }
    }
}

fn is_live(object: &Object) -> bool {
    !matches!(object.storage, Storage::Freed { .. } | Storage::OutOfScope)
}

/// Displacements in bytes may come from `MPI_Get_address`, and so lead from one variable to another.
pub fn is_made_of_addresses(datatype: &Datatype) -> bool {
    datatype.recipe.as_ref().is_some_and(|recipe| {
        matches!(recipe.combiner, COMBINER_STRUCT | COMBINER_HINDEXED | COMBINER_HINDEXED_BLOCK | COMBINER_HVECTOR)
            || recipe.datatypes.iter().any(|inner| is_made_of_addresses(inner))
    })
}

/// Why the call reaches as far as it does.
fn reach(mpi: &Process, transfer: &Transfer, share: &Share, measure: Measure) -> Detail {
    let (role, &Region { count, displacement, .. }) = (transfer.role, &share.region);
    let (kind, datatype) = (&share.region.datatype, datatype_name(mpi, &share.region.datatype));
    let parts: Vec<&Region> = transfer.shares.iter().filter(|it| it.role == role).map(|it| &it.region).collect();
    let total = parts.iter().map(|part| part.count).sum();
    let is_even = (0..).zip(&parts).all(|(index, part)| {
        part.count == count && part.displacement == (count as i64).saturating_mul(index).saturating_mul(kind.extent())
    });
    match share.peer {
        _ if total == 1 && is_made_of_addresses(kind) => {
            Detail::ReachOfDisplacements { datatype, first: kind.bounds.true_lower, end: kind.bounds.true_upper }
        }
        _ if kind.predefined.is_none() => {
            let end = parts.iter().map(|part| part.span().end).max().unwrap_or_default();
            let bytes = end.saturating_sub(transfer.argument.value).max(0) as u64;
            Detail::ReachOfExtent { count: total, datatype, size: kind.size, extent: kind.extent(), bytes }
        }
        _ if parts.len() > 1 && is_even => {
            Detail::ReachPerRank { role, count, datatype, ranks: parts.len() as u64, total }
        }
        Some(peer) if parts.len() > 1 || displacement != 0 => {
            Detail::ReachOfPart { role, count, datatype, peer: peer.0, first: displacement / measure.bytes as i64 }
        }
        _ => Detail::ReachOfCount { role, count, datatype },
    }
}
