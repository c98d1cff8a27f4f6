//! The guest's memory, and checked access to it.

use super::constants::LOWEST_ADDRESS;
use super::remarks::Hole;
use super::{Mistake, Process, Region, Result};
use std::cell::{Cell, OnceCell};
use std::ops::{Deref, Range};
use std::rc::Rc;

/// Callers keep within `size`.
pub trait Memory {
    fn size(&self) -> u64;
    fn read(&self, address: u64, into: &mut [u8]);
    fn write(&self, address: u64, bytes: &[u8]);

    /// True only where the bytes are known to be zeros, which saves reading them.
    fn is_untouched(&self, _address: u64, _length: u64) -> bool {
        false
    }

    /// Worth overriding, to save the zeroing.
    fn append(&self, address: u64, length: usize, to: &mut Vec<u8>) {
        let start = to.len();
        to.resize(start + length, 0);
        self.read(address, &mut to[start..]);
    }
}

/// In check mode: which bytes nothing has set. `runs` are addresses, in the order of the packed data.
pub trait UnsetBytes {
    fn holes(&self, _runs: &[Range<u64>]) -> Vec<Hole> {
        Vec::new()
    }

    /// Among the first `bytes` of a region.
    fn holes_in(&self, _: &Process, region: &Region, bytes: u64) -> Vec<Hole> {
        self.holes(&region.runs(bytes))
    }

    /// MPI has written to these.
    fn set(&self, _runs: &[Range<u64>]) {}

    /// What it wrote had these holes.
    fn mark(&self, _runs: &[Range<u64>], _holes: &[Hole]) {}
}

pub struct GuestMemory {
    unset: OnceCell<Rc<dyn UnsetBytes>>,
    memory: Rc<dyn Memory>,
    /// Memory only grows, and asking for its size leaves WebAssembly.
    known_size: Cell<u64>,
}

impl GuestMemory {
    pub fn new(memory: Rc<dyn Memory>) -> GuestMemory {
        GuestMemory { unset: OnceCell::new(), memory, known_size: Cell::default() }
    }

    pub fn follow(&self, unset: Rc<dyn UnsetBytes>) {
        self.unset.get_or_init(|| unset);
    }

    pub fn unset(&self) -> Option<&dyn UnsetBytes> {
        self.unset.get().map(|unset| &**unset)
    }

    pub fn write(&self, address: u64, bytes: &[u8]) {
        self.memory.write(address, bytes);
        self.unset()
            .into_iter()
            .for_each(|unset| unset.set(std::slice::from_ref(&(address..address + bytes.len() as u64))));
    }

    fn reaches(&self, end: u64) -> bool {
        if end > self.known_size.get() {
            self.known_size.set(self.memory.size());
        }
        end <= self.known_size.get()
    }
}

impl Deref for GuestMemory {
    type Target = dyn Memory;

    fn deref(&self) -> &Self::Target {
        &*self.memory
    }
}

impl Process {
    /// Whether the guest's memory has these addresses.
    pub fn holds(&self, address: u64, length: u64) -> bool {
        address >= LOWEST_ADDRESS && self.memory.reaches(address.saturating_add(length))
    }

    pub fn read_bytes(&self, argument: &'static str, address: u64, length: u64) -> Result<Vec<u8>> {
        if length == 0 {
            return Ok(Vec::new());
        }
        self.check_pointer(argument, address, length)?;
        let mut bytes = Vec::with_capacity(length as usize);
        self.memory.append(address, length as usize, &mut bytes);
        Ok(bytes)
    }

    pub fn write_bytes(&self, argument: &'static str, address: u64, bytes: &[u8]) -> Result {
        if !bytes.is_empty() {
            self.check_pointer(argument, address, bytes.len() as u64)?;
            self.memory.write(address, bytes);
        }
        Ok(())
    }

    pub fn check_pointer(&self, argument: &'static str, address: u64, length: u64) -> Result {
        match address {
            _ if self.holds(address, length) => Ok(()),
            0 => Err(Mistake::NullPointer { argument }.into()),
            _ => Err(Mistake::WildPointer { argument }.into()),
        }
    }
}
