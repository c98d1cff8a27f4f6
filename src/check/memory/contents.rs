//! Whether a datatype describes what the memory holds, element by element and field by field.

use super::MemoryChecker;
use super::describe::datatype_name;
use super::problem::{Detail, MemoryProblem};
use crate::check::memory::{Object, Storage};
use crate::finding::Finding;
use crate::mpi::datatype::{Basic, Class, Representation};
use crate::mpi::{Origin, Process, Region};
use crate::program::{CType, Form, Leaf, Program, ScalarKind, TypeId};
use std::ops::{ControlFlow, Range};

/// Layouts repeat, so a wrong one shows early.
const MOST_STEPS: usize = 256;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Fit {
    Right,
    OtherSign,
    Wrong,
}

/// The first place where a datatype and the memory disagree most.
pub struct Misfit<'a> {
    fit: Fit,
    pub address: u64,
    basic: &'static Basic,
    pub leaf: Leaf<'a>,
}

/// Memory that is taken for a row of values of one type.
pub struct Row {
    pub bytes: Range<u64>,
    pub c_type: TypeId,
}

impl MemoryChecker {
    pub(super) fn check_contents(
        &self,
        mpi: &Process,
        origin: Origin,
        region: &Region,
        object: &Object,
    ) -> Option<Finding> {
        let program = &self.objects.program;
        let pointee = program.known_site(origin.site).and_then(|it| *it.pointees.get(region.argument.position)?);
        let (row, misfit) = if let Storage::Heap { .. } = object.storage {
            self.heap_misfit(mpi, region, object, pointee)?
        } else {
            let row = Row { bytes: object.bytes.clone(), c_type: object.c_type? };
            misfit(program, region, &row).map(|misfit| (row, misfit))?
        };
        // A short string keeps its text inside the object, so only the argument's own type shows that mistake.
        let is_container = |held: Option<&CType>| held.is_some_and(|held| matches!(held.form, Form::Container));
        let may_be_text = misfit.basic.size == 1 || misfit.basic.class == Class::Character;
        if may_be_text
            && is_container(misfit.leaf.c_type)
            && !is_container(pointee.and_then(|it| program.element_type(it)))
        {
            return None;
        }
        let name = self.argument_name(mpi, origin, region.argument);
        let datatype = datatype_name(mpi, &region.datatype);
        let element = program.element_type(row.c_type)?;
        let (problem, details) = if is_copy_of_bytes(region, object, element) && !is_indirect(region, &misfit) {
            (MemoryProblem::BytesAsCharacters { datatype, name, held: element.name.clone() }, Vec::new())
        } else {
            explain(datatype, name, region, element, &misfit)
        };
        Some(problem.explained(details, vec![mpi.place_of(origin)]))
    }
}

pub fn misfit<'a>(program: &'a Program, region: &Region, row: &Row) -> Option<Misfit<'a>> {
    let (mut worst, mut steps): (Option<Misfit>, _) = (None, 0);
    let is_lone_value = region.datatype.value_of_pair().is_some_and(|value| {
        let is_scalar = program.element_type(row.c_type).is_some_and(|it| matches!(it.form, Form::Scalar(_)));
        is_scalar && row.bytes.end - row.bytes.start == u64::from(value.size)
    });
    region.datatype.for_each_basic(region.count, |offset, basic, count| {
        let mut address = region.address().wrapping_add(offset) as u64;
        let end = address.saturating_add(count.saturating_mul(basic.size.into())).min(row.bytes.end);
        // The index of a pair lies past the end of a lone value.
        if address == row.bytes.end && steps > 0 && worst.is_none() && is_lone_value {
            worst = program.leaf_at(row.c_type, 0).map(|leaf| Misfit { fit: Fit::Wrong, address, basic, leaf });
        }
        steps += 1;
        while !basic.is_untyped() && row.bytes.start <= address && address < end && steps < MOST_STEPS {
            let Some(leaf) = program.leaf_at(row.c_type, address - row.bytes.start) else { break };
            let (fit, rest) = (fit(basic, &leaf), leaf.run - leaf.inside);
            if fit > worst.as_ref().map_or(Fit::Right, |worst| worst.fit) {
                worst = Some(Misfit { fit, address, basic, leaf });
            }
            (address, steps) = (address.saturating_add(rest), steps + 1);
        }
        if steps < MOST_STEPS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    worst
}

fn fit(basic: &Basic, leaf: &Leaf) -> Fit {
    use {Representation as Mpi, ScalarKind as C};
    let Some(held) = leaf.c_type else { return Fit::Wrong };
    let kind = match held.form {
        // An array of characters is also how C says "some bytes", and C++ says it with the enumeration `std::byte`.
        Form::Scalar(C::Character | C::Enumeration) if held.size == 1 && (basic.size == 1 || leaf.run > 1) => {
            return Fit::Right;
        }
        Form::Scalar(kind) => kind,
        Form::Container => return Fit::Wrong,
        _ => return Fit::Right,
    };
    let size = if kind == C::Complex { held.size / 2 } else { held.size };
    if size != basic.scalar_size() as u64 || !leaf.inside.is_multiple_of(size) {
        return Fit::Wrong;
    }
    match (kind, basic.representation) {
        (C::Floating | C::Complex, Mpi::Real | Mpi::Complex) => Fit::Right,
        (C::Floating | C::Complex, _) | (_, Mpi::Real | Mpi::Complex) => Fit::Wrong,
        (C::Pointer, Mpi::Signed) if basic.class == Class::Integer => Fit::Wrong,
        (C::Signed, Mpi::Unsigned) | (C::Unsigned, Mpi::Signed) if basic.class == Class::Integer => Fit::OtherSign,
        _ => Fit::Right,
    }
}

/// Whether the misfit is at the very start of a datatype that has one basic type.
fn is_plain(region: &Region, misfit: &Misfit) -> bool {
    let is_first = misfit.address == region.span().start as u64;
    region.datatype.element().basic().is_some() && misfit.leaf.inside == 0 && is_first
}

/// Whether the call is given what leads to the values, and not the values.
fn is_indirect(region: &Region, misfit: &Misfit) -> bool {
    match misfit.leaf.c_type.map(|held| &held.form) {
        Some(Form::Container) => true,
        Some(Form::Scalar(ScalarKind::Pointer)) => is_plain(region, misfit),
        _ => false,
    }
}

fn explain(
    datatype: String,
    name: String,
    region: &Region,
    element: &CType,
    misfit: &Misfit,
) -> (MemoryProblem, Vec<Detail>) {
    let (Misfit { fit, address, basic, leaf }, is_plain) = (misfit, is_plain(region, misfit));
    let found = leaf.c_type.unwrap_or(element);
    let held = found.name.clone();
    let problem = match found.form {
        Form::Container => return (MemoryProblem::ContainerAsBuffer { datatype, name, held }, vec![]),
        _ if is_indirect(region, misfit) => return (MemoryProblem::PointerAsBuffer { datatype, name }, vec![]),
        _ if region.datatype.value_of_pair().is_some() && matches!(element.form, Form::Scalar(_)) => {
            let details = [Detail::PairNeedsStruct { datatype: datatype.clone() }].into_iter();
            return (MemoryProblem::WrongType { datatype, name, held }, details.chain(advice_for(found)).collect());
        }
        _ if *fit == Fit::OtherSign => MemoryProblem::WrongSign { datatype: basic.name.into(), name, held },
        _ if is_plain && leaf.c_type.is_some() => MemoryProblem::WrongType { datatype, name, held },
        _ => {
            let (offset, basic) = (address.wrapping_sub(region.argument.address()), basic.name);
            let mut details = vec![match (leaf.c_type, leaf.member) {
                (None, _) => Detail::LayoutMeetsPadding { offset, basic },
                _ if leaf.inside != 0 => Detail::LayoutMeetsMiddle { offset, basic, held },
                (_, Some((_, Some(field)))) => {
                    Detail::LayoutMeetsField { offset, basic, field: field.name.clone(), held }
                }
                _ => Detail::LayoutMeetsElement { offset, basic, held },
            }];
            let (held, extent) = (element.name.clone(), region.datatype.extent());
            if region.datatype.value_of_pair().is_some() {
                details.push(Detail::PairNeedsStruct { datatype: datatype.clone() });
            } else if region.datatype.recipe.is_some()
                && offset >= extent as u64
                && !(extent as u64).is_multiple_of(element.size)
            {
                details.push(Detail::ExtentDiffers { extent, size: element.size, held });
            }
            return (MemoryProblem::WrongLayout { datatype, name }, details);
        }
    };
    (problem, advice_for(found).into_iter().collect())
}

/// As in `MPI_Send(&record, sizeof record, MPI_CHAR, ...)`: the count is in bytes, and not in elements.
fn is_copy_of_bytes(region: &Region, object: &Object, element: &CType) -> bool {
    let is_bytes = region.datatype.element().basic().is_some_and(|basic| basic.size == 1);
    let elements = (object.bytes.end - object.bytes.start) / element.size.max(1);
    // In a heap block, anything may follow a header.
    let is_open = matches!(object.storage, Storage::Heap { .. }) && region.size() > element.size;
    let is_whole = region.size().is_multiple_of(element.size) || is_open;
    is_bytes && is_whole && region.size() != elements
}

pub fn advice_for(held: &CType) -> Option<Detail> {
    use ScalarKind::*;
    let Form::Scalar(kind) = held.form else { return None };
    let datatype = match (kind, held.size, held.name.contains("long long")) {
        (Character, ..) => "MPI_CHAR",
        (Boolean, ..) => "MPI_C_BOOL",
        (Signed, 2, _) => "MPI_SHORT",
        (Signed | Enumeration, 4, _) => "MPI_INT",
        (Signed, 8, false) => "MPI_LONG",
        (Signed, 8, true) => "MPI_LONG_LONG",
        (Unsigned, 2, _) => "MPI_UNSIGNED_SHORT",
        (Unsigned, 4, _) => "MPI_UNSIGNED",
        (Unsigned, 8, false) => "MPI_UNSIGNED_LONG",
        (Unsigned, 8, true) => "MPI_UNSIGNED_LONG_LONG",
        (Floating, 4, _) => "MPI_FLOAT",
        (Floating, 8, _) => "MPI_DOUBLE",
        (Floating, 16, _) => "MPI_LONG_DOUBLE",
        (Complex, 8, _) => "MPI_C_FLOAT_COMPLEX",
        (Complex, 16, _) => "MPI_C_DOUBLE_COMPLEX",
        _ => return None,
    };
    Some(Detail::MatchingDatatype { held: held.name.clone(), datatype })
}
