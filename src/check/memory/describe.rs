//! Puts objects and buffer arguments in the program's own terms.

use super::MemoryChecker;
use super::problem::{Detail, Made, Side, Unit};
use crate::check::memory::{Object, Storage};
use crate::mpi::abi::Raw;
use crate::mpi::{Datatype, Origin, Process};

/// How an object's size and the positions in it are counted.
#[derive(Clone, Copy)]
pub struct Measure {
    pub unit: Unit,
    pub bytes: u64,
}

impl Measure {
    pub const BYTES: Measure = Measure { unit: Unit::Byte, bytes: 1 };

    pub fn elements_of(bytes: u64) -> Measure {
        if bytes == 0 { Measure::BYTES } else { Measure { unit: Unit::Element, bytes } }
    }

    pub fn index(self, object: &Object, address: u64) -> i64 {
        (address.wrapping_sub(object.bytes.start) as i64).div_euclid(self.bytes as i64)
    }
}

pub fn side(object: &Object, address: u64) -> Side {
    if address < object.bytes.start { Side::Start } else { Side::End }
}

/// In backticks where it is the program's own name.
pub fn datatype_name(mpi: &Process, datatype: &Datatype) -> String {
    datatype.predefined.map_or_else(|| format!("`{}`", datatype.name(mpi)), String::from)
}

/// How much an object holds, and where it comes from.
pub fn holdings(object: &Object, name: Option<String>, measure: Measure) -> Vec<Detail> {
    let made = match object.storage {
        _ if object.line == 0 => Made::Unknown,
        Storage::Heap { .. } | Storage::Freed { .. } => Made::Allocated,
        _ => Made::Declared,
    };
    let count = (object.bytes.end - object.bytes.start) / measure.bytes;
    let mut details = vec![Detail::ObjectHolds { name, count, unit: measure.unit, made, line: object.line }];
    details.extend((object.storage == Storage::Heap { has_spare_capacity: true }).then_some(Detail::SpareCapacity));
    details
}

impl MemoryChecker {
    /// The argument as the call spells it, or else the variable that it points at, or else the standard's name for it.
    pub(super) fn argument_name(&self, mpi: &Process, origin: Origin, argument: Raw) -> String {
        let variable = || self.objects.containing(argument.address())?.name;
        mpi.name_of(origin, argument).or_else(variable).unwrap_or_else(|| argument.name.into())
    }

    /// The name of the object itself, where it has one that the student would recognise.
    pub(super) fn object_name(&self, mpi: &Process, origin: Origin, argument: Raw, object: &Object) -> String {
        // An allocation helper's own `void *` says less than the argument.
        let is_typed = object.c_type.and_then(|id| self.objects.program.element_type(id)).is_some_and(|it| it.size > 0);
        object.name.clone().filter(|_| is_typed).unwrap_or_else(|| self.argument_name(mpi, origin, argument))
    }

    pub(super) fn measure_of(&self, object: &Object) -> Measure {
        let element = object.c_type.and_then(|id| self.objects.program.element_type(id));
        Measure::elements_of(element.map_or(0, |element| element.size))
    }

    pub(super) fn freed_on_line(&self, site: u32) -> Option<Detail> {
        self.objects.program.known_site(site).map(|site| Detail::FreedOnLine { line: site.line })
    }
}
