//! Pointers and C++ containers that travel as bytes. Only the addresses arrive, and they mean nothing to the receiver.
//!
//! A struct may rightly be sent with a pointer in it, if the receiver gives that a new value. So a pointer that has
//! arrived is watched, and reported only when the program goes by it.

use super::MemoryChecker;
use super::claims::Claim;
use super::describe::datatype_name;
use super::problem::{Access, MemoryProblem};
use crate::check::memory::Object;
use crate::finding::{Finding, Problem};
use crate::mpi::{Action, Error, Operation, Origin, Process, Region, Result, Role, Share, Status};
use crate::program::layout::NULL_REGION;
use crate::program::{CType, Form, Program, ScalarKind, TypeId};
use std::collections::{BTreeSet, VecDeque};
use std::ops::Range;

const POINTER: u64 = 8;
/// Of one buffer, and of those that are watched.
const MOST_POINTERS: usize = 64;
const MOST_STEPS: usize = 1024;
const MOST_SENT: usize = 4096;

#[derive(Default)]
pub struct Pointers {
    arrived: VecDeque<Arrived>,
    /// The values that this rank has sent. They are good when they come back.
    sent: BTreeSet<u64>,
}

struct Arrived {
    address: u64,
    value: u64,
    object: Object,
    name: String,
    origin: Origin,
}

/// A pointer or a container in a buffer.
struct Indirect<'a> {
    address: u64,
    c_type: &'a CType,
    /// As in `.name`; empty for an element.
    member: String,
}

impl MemoryChecker {
    pub(super) fn check_indirect(&self, mpi: &Process, operation: &Operation) -> Result {
        let origin = operation.described_at;
        for Share { role, region, .. } in travelling(operation).take(MOST_POINTERS) {
            let name = || self.argument_name(mpi, origin, region.argument);
            if let Some(finding) = self.follow_value(mpi, region.argument.address()) {
                return Err(Error::fatal(finding));
            }
            for Indirect { address, c_type, member } in self.indirect(origin, region, region.size()) {
                if matches!(c_type.form, Form::Container) {
                    let (datatype, held) = (datatype_name(mpi, &region.datatype), c_type.name.clone());
                    let (name, function) = (name() + &member, origin.function.name);
                    let problem = MemoryProblem::ContainerAsBytes { function, datatype, name, held };
                    return Err(Error::fatal(problem.at(vec![mpi.place_of(origin)])));
                }
                let pointers = &mut *self.pointers.borrow_mut();
                if *role == Role::Send && pointers.sent.len() < MOST_SENT {
                    pointers.sent.extend(pointer_at(mpi, address));
                }
            }
        }
        Ok(())
    }

    pub(super) fn watch_pointers(&self, mpi: &Process, operation: &Operation, status: &Status) {
        let (origin, me) = (operation.described_at, Some(mpi.settings.rank));
        let arrived = if matches!(operation.action, Action::Receive { .. } | Action::ReceiveTaken) {
            status.bytes
        } else {
            u64::MAX
        };
        for Share { region, .. } in
            travelling(operation).filter(|it| it.role == Role::Recv && it.peer != me).take(MOST_POINTERS)
        {
            for Indirect { address, member, .. } in self.indirect(origin, region, region.size().min(arrived)) {
                let bytes = address..address + POINTER;
                self.forget_pointers(&bytes);
                // A pointer to a function or to a global means the same on each rank here, and an unset one is none.
                let lowest = self.objects.program.globals.keys().next_back().map_or(NULL_REGION, |last| last + 1);
                let is_foreign =
                    |value: &u64| (lowest..1 << 32).contains(value) && !self.pointers.borrow().sent.contains(value);
                let Some((value, object)) =
                    pointer_at(mpi, address).filter(is_foreign).zip(self.objects.containing(address))
                else {
                    continue;
                };
                if self.pointers.borrow().arrived.len() < MOST_POINTERS {
                    let name = self.argument_name(mpi, origin, region.argument) + &member;
                    self.claim(&[bytes], Claim::Unfilled);
                    self.pointers.borrow_mut().arrived.push_back(Arrived { address, value, object, name, origin });
                }
            }
        }
    }

    /// The program reads the pointer at `address` in order to go by it.
    pub fn follow(&self, mpi: &Process, address: u64) -> Result {
        self.followed(mpi, |it| it.address == address).map_or(Ok(()), |finding| Err(Error::fatal(finding)))
    }

    pub(super) fn touch_pointers(&self, range: &Range<u64>, access: Access) {
        if access != Access::Read || range.end - range.start > POINTER {
            self.forget_pointers(range);
        }
    }

    fn follow_value(&self, mpi: &Process, value: u64) -> Option<Finding> {
        self.followed(mpi, |it| it.value == value && self.objects.containing(value).is_none())
    }

    fn followed(&self, mpi: &Process, is_it: impl Fn(&Arrived) -> bool) -> Option<Finding> {
        let pointers = self.pointers.borrow();
        let is_still_there = |it: &&Arrived| {
            pointer_at(mpi, it.address) == Some(it.value)
                && self.objects.containing(it.address).as_ref() == Some(&it.object)
        };
        let Arrived { name, origin, .. } = pointers.arrived.iter().filter(|it| is_it(it)).find(is_still_there)?;
        let problem = MemoryProblem::ForeignPointer { name: name.clone(), started: origin.function.name };
        Some(problem.at(vec![self.place_of_access(mpi), mpi.place_of(*origin)]))
    }

    fn forget_pointers(&self, range: &Range<u64>) {
        self.pointers.borrow_mut().arrived.retain(|it| {
            let is_apart = it.address >= range.end || it.address + POINTER <= range.start;
            if !is_apart {
                self.unclaim(std::slice::from_ref(&(it.address..it.address + POINTER)), Claim::Unfilled);
            }
            is_apart
        });
    }

    /// Those that lie whole in the first `size` bytes of a region that is a row of bytes.
    fn indirect(&self, origin: Origin, region: &Region, size: u64) -> Vec<Indirect<'_>> {
        let program = &self.objects.program;
        let is_bytes = region.datatype.element().basic().is_some_and(|basic| basic.size == 1);
        if !program.is_sanitized || size < POINTER || !is_bytes || !region.datatype.is_contiguous(region.count) {
            return Vec::new();
        }
        let argument = region.argument.address();
        let pointee = program.known_site(origin.site).and_then(|it| *it.pointees.get(region.argument.position)?);
        let has_parts = |id: &TypeId| program.element_type(*id).is_some_and(|it| it.size >= POINTER);
        let holder = || self.objects.containing(argument).and_then(|it| Some((it.c_type?, it.bytes.start)));
        let row = pointee.filter(has_parts).zip(Some(argument)).or_else(holder).filter(|(id, _)| has_parts(id));
        let start = region.span().start as u64;
        let mut search = Search { program, bytes: start..start.saturating_add(size), steps: 0, found: Vec::new() };
        row.into_iter().for_each(|(c_type, first)| search.row(c_type, first..search.bytes.end, ""));
        search.found
    }
}

fn travelling(operation: &Operation) -> impl Iterator<Item = &Share> {
    let travels = !matches!(operation.action, Action::Local | Action::NoPeer(_));
    operation.buffers.iter().filter(move |_| travels).flat_map(|transfer| &transfer.shares)
}

fn pointer_at(mpi: &Process, address: u64) -> Option<u64> {
    Some(u64::from_le_bytes(mpi.read_bytes("buf", address, POINTER).ok()?.try_into().ok()?))
}

struct Search<'a> {
    program: &'a Program,
    bytes: Range<u64>,
    steps: usize,
    found: Vec<Indirect<'a>>,
}

impl Search<'_> {
    fn row(&mut self, id: TypeId, row: Range<u64>, member: &str) {
        let Some(c_type) = self.program.element_type(id).filter(|it| it.size >= POINTER) else { return };
        let first = row.start + self.bytes.start.saturating_sub(row.start) / c_type.size * c_type.size;
        for address in (first..row.end.min(self.bytes.end)).step_by(c_type.size as usize) {
            let before = self.found.len();
            self.steps += 1;
            match &c_type.form {
                _ if self.steps > MOST_STEPS || before >= MOST_POINTERS => return,
                Form::Container | Form::Scalar(ScalarKind::Pointer) => {
                    if address >= self.bytes.start && address + c_type.size <= self.bytes.end {
                        self.found.push(Indirect { address, c_type, member: member.into() });
                    }
                }
                Form::Struct(fields) => {
                    for field in fields {
                        let (start, size) =
                            (address + field.offset, self.program.c_type(field.c_type).map_or(0, |it| it.size));
                        let dot = if field.name.is_empty() { "" } else { "." };
                        self.row(field.c_type, start..start + size, &format!("{member}{dot}{}", field.name));
                    }
                }
                _ => {}
            }
            // The other elements are like this one.
            if self.found.len() == before && address >= self.bytes.start {
                return;
            }
        }
    }
}
