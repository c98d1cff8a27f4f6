//! Whether a datatype describes what the memory holds, element by element and field by field.

use super::MemoryChecker;
use super::describe::datatype_name;
use super::problem::{Detail, MemoryProblem};
use crate::check::Finding;
use crate::guest::sanitizer::{Object, Storage};
use crate::guest::{CType, Form, Leaf, Program, ScalarKind, TypeId};
use crate::mpi::datatype::{Basic, Class, Representation};
use crate::mpi::{Origin, Process, Region};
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
struct Misfit<'a> {
    fit: Fit,
    address: u64,
    basic: &'static Basic,
    leaf: Leaf<'a>,
}

/// Memory that is taken for a row of values of one type.
#[derive(Clone)]
struct Row {
    bytes: Range<u64>,
    c_type: TypeId,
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
        let own = object.c_type.map(|c_type| Row { bytes: object.bytes.clone(), c_type });
        let pointee = program.known_site(origin.site).and_then(|it| *it.pointees.get(region.argument.position)?);
        let (row, misfit) = if let Storage::Heap { .. } = object.storage {
            // A heap block has no type but what the program takes it for, and may be carved into several.
            let pointed = pointee.map(|c_type| Row { bytes: region.argument.address()..object.bytes.end, c_type });
            let is_typed = |row: &Row| program.element_type(row.c_type).is_some_and(|it| it.size > 0);
            let rows = pointed.into_iter().chain(own).filter(is_typed);
            let misfits = rows.map(|row| heap_misfit(program, region, &row).map(|misfit| (row, misfit)));
            misfits.collect::<Option<Vec<_>>>()?.into_iter().next()?
        } else {
            own.and_then(|row| misfit(program, region, &row).map(|misfit| (row, misfit)))?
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
        let (problem, details) = explain(program, datatype_name(mpi, &region.datatype), name, region, &row, &misfit)?;
        Some(problem.explained(details, vec![mpi.place_of(origin)]))
    }
}

fn heap_misfit<'a>(program: &'a Program, region: &Region, row: &Row) -> Option<Misfit<'a>> {
    // A pointer to the first field of a record says nothing about the others.
    let is_record = region.datatype.predefined.is_none() && region.datatype.element().basic().is_none();
    let is_scalar = matches!(program.element_type(row.c_type)?.form, Form::Scalar(_));
    if is_record && is_scalar { None } else { misfit(program, region, row) }
}

fn misfit<'a>(program: &'a Program, region: &Region, row: &Row) -> Option<Misfit<'a>> {
    let (mut worst, mut steps): (Option<Misfit>, _) = (None, 0);
    region.datatype.for_each_basic(region.count, |offset, basic, count| {
        let mut address = region.address().wrapping_add(offset) as u64;
        let end = address.saturating_add(count.saturating_mul(basic.size.into())).min(row.bytes.end);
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
        // An array of characters is also how C says "some bytes".
        Form::Scalar(C::Character) if basic.size == 1 || leaf.run > 1 => return Fit::Right,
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

fn explain(
    program: &Program,
    datatype: String,
    name: String,
    region: &Region,
    row: &Row,
    Misfit { fit, address, basic, leaf }: &Misfit,
) -> Option<(MemoryProblem, Vec<Detail>)> {
    let element = program.element_type(row.c_type)?;
    let is_first = *address == region.span().start as u64;
    let is_plain = region.datatype.element().basic().is_some() && leaf.inside == 0 && is_first;
    let found = leaf.c_type.unwrap_or(element);
    let held = found.name.clone();
    let advice = matching_datatype(found).map(|datatype| Detail::MatchingDatatype { held: held.clone(), datatype });
    let problem = match found.form {
        Form::Container => return Some((MemoryProblem::ContainerAsBuffer { datatype, name, held }, vec![])),
        Form::Scalar(ScalarKind::Pointer) if is_plain => {
            return Some((MemoryProblem::PointerAsBuffer { datatype, name }, vec![]));
        }
        _ if is_copy_of_bytes(region, row, element) => {
            return Some((MemoryProblem::BytesAsCharacters { datatype, name, held: element.name.clone() }, vec![]));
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
            if region.datatype.basic().is_none() && region.datatype.predefined.is_some() {
                details.push(Detail::PairNeedsStruct { datatype: datatype.clone() });
            } else if region.datatype.recipe.is_some()
                && offset >= extent as u64
                && !(extent as u64).is_multiple_of(element.size)
            {
                details.push(Detail::ExtentDiffers { extent, size: element.size, held });
            }
            return Some((MemoryProblem::WrongLayout { datatype, name }, details));
        }
    };
    Some((problem, advice.into_iter().collect()))
}

/// As in `MPI_Send(&record, sizeof record, MPI_CHAR, ...)`: the count is in bytes, and not in elements.
fn is_copy_of_bytes(region: &Region, row: &Row, element: &CType) -> bool {
    let is_bytes = region.datatype.element().basic().is_some_and(|basic| basic.size == 1);
    let elements = (row.bytes.end - row.bytes.start) / element.size.max(1);
    is_bytes && region.size().is_multiple_of(element.size) && region.size() != elements
}

fn matching_datatype(held: &CType) -> Option<&'static str> {
    use ScalarKind::*;
    let Form::Scalar(kind) = held.form else { return None };
    Some(match (kind, held.size, held.name.contains("long long")) {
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
    })
}
