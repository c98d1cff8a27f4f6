//! The guest's memory, and checked access to it.

use super::constants::LOWEST_ADDRESS;
use super::{Mistake, Process, Result};
use std::cell::Cell;
use std::ops::Deref;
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

pub struct GuestMemory {
    memory: Rc<dyn Memory>,
    /// Memory only grows, and asking for its size leaves WebAssembly.
    known_size: Cell<u64>,
}

impl GuestMemory {
    pub fn new(memory: Rc<dyn Memory>) -> GuestMemory {
        GuestMemory { memory, known_size: Cell::default() }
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
