//! Says where a buffer lies in the program's variables, from its address and their types.

use crate::check::memory::{Object, Objects, Storage};
use crate::mpi::abi::Raw;
use crate::program::{Form, Program, TypeId};
use crate::trace::{Array, Buffer, Member, Record, index_in, subscripts};
use std::ops::Range;

/// A struct with more members than this is too wide to draw.
const MOST_MEMBERS: usize = 256;

/// A variable, a block of the heap, or a member of a struct in one.
struct Place {
    name: Option<String>,
    bytes: Range<u64>,
    /// Of its innermost elements.
    element: Option<TypeId>,
    shape: Vec<u64>,
    /// See [`Array::merged`].
    merged: usize,
}

pub fn locate(objects: &Objects, buffer: &mut Buffer, site: u32, argument: Raw) {
    let (program, address) = (&objects.program, argument.address());
    let object = objects.containing(address);
    let pointee = program.known_site(site).and_then(|site| *site.pointees.get(argument.position)?);
    let mut sizes = levels(program, pointee).filter_map(|level| program.c_type(level)).map(|level| level.size);
    buffer.is_recast = pointee.is_some() && !sizes.any(|size| [0, buffer.element_extent].contains(&size));
    if let Some(map) = &mut buffer.type_map {
        let holder = object.as_ref().and_then(|object| Some((object.c_type?, address - object.bytes.start)));
        map.record = holder.or(pointee.zip(Some(0))).and_then(|(c_type, offset)| record(program, c_type, offset));
    }
    let Some(object) = object else { return };
    let is_allocated = matches!(object.storage, Storage::Heap { .. } | Storage::Freed { .. });
    buffer.name = buffer.name.take().or_else(|| object.name.clone());
    let mut place = Place::new(program, object.name, object.bytes, object.c_type, is_allocated);
    while index_in(buffer, &place.shape, place.bytes.clone(), address).is_none() {
        let Some(member) = place.member_at(program, address) else { break };
        // A call that runs on from one member into the next counts in neither.
        let is_inside = |offset: &i64| member.bytes.contains(&address.wrapping_add_signed(*offset));
        if ![buffer.offsets.first(), buffer.offsets.last()].into_iter().flatten().all(is_inside) {
            buffer.is_recast = true;
            break;
        }
        place = member;
    }
    let Place { name, bytes, shape, merged, .. } = place;
    let start = index_in(buffer, &shape, bytes, address);
    buffer.array = name.zip(start).map(|(name, start)| Array { name, start, is_allocated, merged });
    buffer.shape = shape;
}

/// The element or member of an object that lies at `address`, such as `bodies[2].mass`.
pub fn element_at(program: &Program, object: &Object, address: u64) -> Option<String> {
    let is_allocated = matches!(object.storage, Storage::Heap { .. } | Storage::Freed { .. });
    let mut place = Place::new(program, object.name.clone(), object.bytes.clone(), object.c_type, is_allocated);
    while let Some(member) = place.member_at(program, address) {
        place = member;
    }
    // The lengths of an array's rows may be known only to the program.
    let element = program.c_type(place.element?).filter(|_| place.merged == 0)?;
    let index = (address - place.bytes.start).checked_div(element.size)?;
    let which = if place.shape.is_empty() { String::new() } else { subscripts(&place.shape, index as i64).concat() };
    Some(place.name? + &which)
}

/// A type, the type of its elements if it is an array, and so on.
fn levels(program: &Program, c_type: Option<TypeId>) -> impl Iterator<Item = TypeId> {
    std::iter::successors(c_type, |&c_type| match program.c_type(c_type)?.form {
        Form::Array(element) => Some(element),
        _ => None,
    })
}

impl Place {
    /// A block of the heap is a row of values of its type, and anything else is one value.
    fn new(program: &Program, name: Option<String>, bytes: Range<u64>, c_type: Option<TypeId>, is_row: bool) -> Place {
        let inner = levels(program, c_type).skip(usize::from(!is_row)).filter_map(|level| program.c_type(level));
        let (varying, fixed): (Vec<u64>, Vec<u64>) = inner.map(|level| level.size).partition(|&size| size == 0);
        let outer = std::iter::once(bytes.end - bytes.start).chain(fixed.iter().copied());
        let shape = outer.zip(&fixed).map(|(outer, inner)| outer / inner).collect();
        Place { name, bytes, element: levels(program, c_type).last(), shape, merged: varying.len() }
    }

    /// The member at `address`, if the elements are structs.
    fn member_at(&self, program: &Program, address: u64) -> Option<Place> {
        let element = program.c_type(self.element?).filter(|_| self.merged == 0)?;
        let Form::Struct(fields) = &element.form else { return None };
        let index = (address - self.bytes.start).checked_div(element.size)?;
        let (field, bytes) = fields.iter().find_map(|field| {
            let start = self.bytes.start + index * element.size + field.offset;
            let bytes = start..start + program.c_type(field.c_type)?.size;
            bytes.contains(&address).then_some((field, bytes))
        })?;
        let which = if self.shape.is_empty() { String::new() } else { subscripts(&self.shape, index as i64).concat() };
        let dot = if field.name.is_empty() { "" } else { "." };
        let name = self.name.as_ref().map(|name| format!("{name}{which}{dot}{}", field.name));
        Some(Place::new(program, name, bytes, Some(field.c_type), false))
    }
}

/// The struct that lies `offset` bytes into a row of values of `c_type`.
fn record(program: &Program, c_type: TypeId, offset: u64) -> Option<Record> {
    let outermost = program.element_type(c_type).filter(|element| matches!(element.form, Form::Struct(_)))?;
    let start = -(offset.checked_rem(outermost.size)? as i64);
    let mut members = Vec::new();
    add_members(program, &outermost.form, start, &mut members);
    (members.len() <= MOST_MEMBERS).then(|| Record { bytes: start..start + outermost.size as i64, members })
}

fn add_members(program: &Program, of: &Form, start: i64, members: &mut Vec<Member>) {
    let Form::Struct(fields) = of else { return };
    for (field, c_type) in fields.iter().filter_map(|field| Some((field, program.c_type(field.c_type)?))) {
        let start = start + field.offset as i64;
        match c_type.form {
            _ if members.len() > MOST_MEMBERS => return,
            Form::Struct(_) => add_members(program, &c_type.form, start, members),
            _ => members.push(Member { name: field.name.clone(), bytes: start..start + c_type.size as i64 }),
        }
    }
}
