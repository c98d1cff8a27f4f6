//! Finds the variable or allocation that an address belongs to.

use super::shadow::{self, Shadow};
use crate::mpi::Memory;
use crate::program::layout::{GLOBAL_BASE, GRANULE, NULL_REGION, STACK_ROOM};
use crate::program::{Program, TypeId, Variable};
use bytemuck::{Pod, Zeroable};
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub struct Object {
    /// Without the spare capacity of a vector.
    pub bytes: Range<u64>,
    pub storage: Storage,
    /// For a heap block, that of the variable which got it.
    pub name: Option<String>,
    /// The object is a row of one or more values of this type.
    pub c_type: Option<TypeId>,
    /// Where it was declared or allocated; 0 if unknown.
    pub line: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Storage {
    Global,
    Stack,
    OutOfScope,
    Heap { has_spare_capacity: bool },
    Freed { site: u32 },
}

/// Fills the left redzone of a heap block or a variable-length array.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct BlockHeader {
    state: u32,
    site: u32,
    freed_site: u32,
    offset: u32,
    size: u64,
    used: u64,
}

/// Starts the part of a stack frame that AddressSanitizer guards.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct FrameHeader {
    magic: u64,
    description: u64,
    function: u64,
}

pub(super) const LIVE_BLOCK: u32 = 0x4c69_7665;
pub(super) const FREED_BLOCK: u32 = 0x4672_6565;
pub(super) const STACK_ARRAY: u32 = 0x4172_7279;
pub(super) const LIVE_FRAME: u64 = 0x41b5_8ab3;
const BLOCK_HEADER: u64 = size_of::<BlockHeader>() as u64;
/// A header that is further than this from an address is worth remembering.
const FAR: u64 = 4096;

pub struct Objects {
    pub program: Rc<Program>,
    pub shadow: Shadow,
    /// The bottom and the top of the stack of each thread but the main one. They lie in the heap.
    pub thread_stacks: RefCell<BTreeMap<u64, u64>>,
    /// Where the headers of large objects were, which spares a search through their shadow.
    far_headers: RefCell<BTreeSet<u64>>,
}

impl Objects {
    pub fn new(program: impl Into<Rc<Program>>, memory: Rc<dyn Memory>) -> Self {
        Objects {
            program: program.into(),
            shadow: Shadow(memory),
            thread_stacks: RefCell::default(),
            far_headers: RefCell::default(),
        }
    }

    pub fn containing(&self, address: u64) -> Option<Object> {
        self.nearest(address).filter(|object| object.bytes.contains(&address))
    }

    /// The object at `address`, or else the one whose redzone is there.
    pub fn nearest(&self, address: u64) -> Option<Object> {
        // From a null buffer, the way to the first global leads through the whole shadow.
        if !self.program.is_sanitized || !(NULL_REGION..shadow::END).contains(&address) {
            return None;
        }
        let stack_bottom = self.program.stack_top.saturating_sub(STACK_ROOM);
        let object = if address < stack_bottom {
            self.global(address)
        } else {
            let lowest = if address < self.program.stack_top { stack_bottom } else { self.program.stack_top };
            self.remembered(address).or_else(|| self.searched(address, lowest))
        };
        // A temporary has no variable, and its neighbour must not take the blame for it.
        object.filter(|object| {
            let between =
                if address < object.bytes.start { address..object.bytes.start } else { object.bytes.end..address + 1 };
            between.is_empty() || self.shadow.is_all_forbidden(between)
        })
    }

    pub fn is_on_stack(&self, address: u64) -> bool {
        (self.program.stack_top.saturating_sub(STACK_ROOM)..self.program.stack_top).contains(&address)
            || self.thread_stacks.borrow().range(..=address).next_back().is_some_and(|(_, &top)| address < top)
    }

    pub fn is_among_globals(&self, address: u64) -> bool {
        address < self.program.stack_top.saturating_sub(STACK_ROOM)
    }

    fn global(&self, address: u64) -> Option<Object> {
        let before = self.program.globals.range(GLOBAL_BASE.min(address)..=address).next_back();
        let after = self.program.globals.range(address..).next();
        self.closest(address, before.into_iter().chain(after).map(|(&start, it)| (start, it)), Storage::Global)
    }

    fn remembered(&self, address: u64) -> Option<Object> {
        let header = *self.far_headers.borrow().range(..=address).next_back()?;
        let object = self.with_header(header, self.shadow.at(header), address);
        if object.is_none() {
            self.far_headers.borrow_mut().remove(&header);
        }
        object.filter(|object| object.bytes.contains(&address))
    }

    fn searched(&self, address: u64, lowest: u64) -> Option<Object> {
        let is_left = |value| matches!(value, shadow::HEAP_LEFT | shadow::ARRAY_LEFT | shadow::FRAME_LEFT);
        let is_right = |value| matches!(value, shadow::HEAP_RIGHT | shadow::ARRAY_RIGHT | shadow::FRAME_RIGHT);
        // From outside every object, the search ends at the right redzone of another.
        let starts_inside = !is_right(self.shadow.at(address));
        let found = self.shadow.search_down(address, lowest, |it| is_left(it) || (starts_inside && is_right(it)));
        let (redzone, marker) = found.filter(|&(_, marker)| is_left(marker))?;
        let (before, _) = self.shadow.search_down(redzone, GLOBAL_BASE, |value| value != marker)?;
        let header = before + GRANULE;
        if address - header > FAR {
            self.far_headers.borrow_mut().insert(header);
        }
        self.with_header(header, marker, address)
    }

    fn with_header(&self, header: u64, marker: u8, address: u64) -> Option<Object> {
        match marker {
            shadow::FRAME_LEFT => self.in_frame(header, address),
            shadow::HEAP_LEFT | shadow::ARRAY_LEFT => self.block(header),
            _ => None,
        }
    }

    fn in_frame(&self, frame: u64, address: u64) -> Option<Object> {
        let header = self.read::<FrameHeader>(frame).filter(|header| header.magic == LIVE_FRAME)?;
        let variables = self.program.frames.get(&header.function)?;
        let variables = variables.iter().map(|(offset, variable)| (frame.saturating_add(*offset), variable));
        let object = self.closest(address, variables, Storage::Stack)?;
        let is_gone = self.shadow.at(object.bytes.start) == shadow::OUT_OF_SCOPE;
        Some(if is_gone { Object { storage: Storage::OutOfScope, ..object } } else { object })
    }

    fn block(&self, at: u64) -> Option<Object> {
        let header = self.read::<BlockHeader>(at)?;
        let (storage, size) = match header.state {
            LIVE_BLOCK => (Storage::Heap { has_spare_capacity: header.used < header.size }, header.used),
            FREED_BLOCK => (Storage::Freed { site: header.freed_site }, header.size),
            STACK_ARRAY => (Storage::Stack, header.size),
            _ => return None,
        };
        let site = self.program.known_site(header.site);
        let holder = site.and_then(|site| site.holder.as_ref());
        Some(Object {
            bytes: at + BLOCK_HEADER..(at + BLOCK_HEADER).saturating_add(size),
            storage,
            name: holder.map(|holder| holder.name.clone()),
            c_type: holder.and_then(|holder| holder.c_type),
            line: holder.map(|holder| holder.line).or(site.map(|site| site.line)).unwrap_or_default(),
        })
    }

    fn closest<'a>(
        &self,
        address: u64,
        variables: impl Iterator<Item = (u64, &'a Variable)>,
        storage: Storage,
    ) -> Option<Object> {
        let sized = variables.filter_map(|(start, variable)| {
            Some((start..start.saturating_add(self.program.c_type(variable.c_type?)?.size), variable))
        });
        // Indices run past the end more often than before the start.
        let distance = |bytes: &Range<u64>| match address.checked_sub(bytes.start) {
            Some(_) => (address + 1).saturating_sub(bytes.end),
            None => (bytes.start - address) * 3,
        };
        let (bytes, variable) = sized.min_by_key(|(bytes, _)| distance(bytes))?;
        let name = Some(variable.name.clone()).filter(|name| !name.is_empty());
        Some(Object { bytes, storage, name, c_type: variable.c_type, line: variable.line })
    }

    fn read<T: Pod>(&self, address: u64) -> Option<T> {
        let (memory, mut value) = (&self.shadow.0, T::zeroed());
        (address + size_of::<T>() as u64 <= memory.size()).then(|| {
            memory.read(address, bytemuck::bytes_of_mut(&mut value));
            value
        })
    }
}
