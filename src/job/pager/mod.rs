//! Deals the frames of one memory to the pages that paged guests store to; see `program/paging.rs`.
//!
//! A page whose bytes are all the same has no frame of its own. So a large array costs only the parts that a rank
//! really uses, also after `calloc`, and the memory's size is an exact bound on what all ranks take.

mod table;
#[cfg(test)]
mod tests;

use crate::mpi::Memory;
use crate::program::layout::{INITIAL_PAGES, MAXIMUM_PAGES, PAGE};
use crate::program::paging::{HALF_CACHE, NO_FRAME, PAGE_BYTES};
use std::ops::Range;
use std::rc::Rc;
use table::{Page, Table};

/// The memory. An earlier run may have left anything in it.
pub trait Frames {
    fn bytes(&self) -> &dyn Memory;
    /// Tells whether it has grown.
    fn grow(&self) -> bool;
}

/// The memory has no frame left.
#[derive(Debug, PartialEq)]
pub struct Full;

pub struct Pager {
    frames: Rc<dyn Frames>,
    /// The frames below this address are taken, and the memory reaches at least to the second.
    used: u64,
    known_size: u64,
    /// By seat.
    ranks: Vec<Space>,
    /// By value, the frame that is full of it.
    uniform: [Option<u32>; 256],
    empty_cache: Vec<u8>,
    /// A page's worth of room.
    scratch: Vec<u8>,
}

struct Space {
    /// As `memory.size` gives it.
    size: u32,
    table: Table,
}

impl Pager {
    pub fn new(frames: Rc<dyn Frames>, seats: usize) -> Result<Pager, Full> {
        let mut pager = Pager {
            frames,
            used: 0,
            known_size: 0,
            ranks: (0..seats).map(|_| Space { size: INITIAL_PAGES, table: Table::default() }).collect(),
            uniform: [None; 256],
            empty_cache: NO_FRAME.to_le_bytes().repeat(PAGE_BYTES as usize / 4),
            scratch: vec![0; PAGE_BYTES as usize],
        };
        for _ in 0..seats {
            let cache = pager.take_frame(0)?;
            pager.frames.bytes().write(cache.into(), &pager.empty_cache);
        }
        Ok(pager)
    }

    pub fn cache_of(seat: usize) -> u32 {
        seat as u32 * PAGE_BYTES
    }

    pub fn seat_of(cache: u32) -> usize {
        (cache / PAGE_BYTES) as usize
    }

    /// The bytes that the frames take, from the start of the memory.
    pub fn used(&self) -> u64 {
        self.used
    }

    /// Of the rank's own addresses.
    pub fn size(&self, seat: usize) -> u64 {
        u64::from(self.ranks[seat].size) * PAGE
    }

    /// As `memory.grow`.
    pub fn grow(&mut self, seat: usize, more: u32) -> Option<u32> {
        let size = &mut self.ranks[seat].size;
        let grown = size.checked_add(more).filter(|&grown| grown <= MAXIMUM_PAGES)?;
        Some(std::mem::replace(size, grown))
    }

    /// The frame in which the guest may itself read or write the page at this address.
    pub fn frame(&mut self, seat: usize, address: u32, writes: bool) -> Result<u32, Full> {
        match self.ranks[seat].table.get(address) {
            _ if !self.holds(seat, address, 1) => Ok(NO_FRAME),
            Page::Own(frame) => Ok(frame),
            Page::Uniform { value, .. } if writes => {
                let frame = self.take_frame(value)?;
                self.replace(seat, address, Page::Own(frame));
                Ok(frame)
            }
            Page::Uniform { value, .. } => {
                self.ranks[seat].table.set(address, Page::Uniform { value, is_cached: true });
                let frame = self.uniform[usize::from(value)].map_or_else(|| self.take_frame(value), Ok)?;
                Ok(*self.uniform[usize::from(value)].insert(frame))
            }
        }
    }

    /// As `memory.fill`. False where that traps.
    pub fn fill(&mut self, seat: usize, to: u32, value: u8, length: u32) -> Result<bool, Full> {
        if !self.holds(seat, to, length) {
            return Ok(false);
        }
        for part in by_page(to, length) {
            match self.ranks[seat].table.get(part.start) {
                Page::Uniform { value: before, .. } if before == value => {}
                Page::Uniform { .. } if part.len() == PAGE_BYTES as usize => {
                    self.replace(seat, part.start, Page::Uniform { value, is_cached: false });
                }
                _ => {
                    let place = self.place(seat, part.start)?;
                    self.fill_frame(place, value, part.len());
                }
            }
        }
        Ok(true)
    }

    /// As `memory.copy`. False where that traps.
    pub fn copy(&mut self, seat: usize, to: u32, from: u32, length: u32) -> Result<bool, Full> {
        if !(self.holds(seat, to, length) && self.holds(seat, from, length)) {
            return Ok(false);
        }
        // Where the two overlap, each part is read before another is written over it.
        let mut parts = by_page(from, length);
        while let Some(part) = if to > from { parts.next_back() } else { parts.next() } {
            let to = to + (part.start - from);
            if let Page::Uniform { value, .. } = self.ranks[seat].table.get(part.start) {
                self.fill(seat, to, value, part.len() as u32)?;
            } else {
                // Taking a frame needs the scratch too.
                by_page(to, part.len() as u32).try_for_each(|page| self.place(seat, page.start).map(drop))?;
                let mut scratch = std::mem::take(&mut self.scratch);
                self.read(seat, part.start, &mut scratch[..part.len()]);
                let written = self.write(seat, to, &scratch[..part.len()]);
                self.scratch = scratch;
                written?;
            }
        }
        Ok(true)
    }

    pub fn read(&self, seat: usize, address: u32, into: &mut [u8]) {
        for part in by_page(address, into.len() as u32) {
            let into = &mut into[(part.start - address) as usize..][..part.len()];
            match self.ranks[seat].table.get(part.start) {
                Page::Own(frame) => self.frames.bytes().read((frame + part.start % PAGE_BYTES).into(), into),
                Page::Uniform { value, .. } => into.fill(value),
            }
        }
    }

    pub fn write(&mut self, seat: usize, address: u32, bytes: &[u8]) -> Result<(), Full> {
        for part in by_page(address, bytes.len() as u32) {
            let place = self.place(seat, part.start)?;
            self.frames.bytes().write(place, &bytes[(part.start - address) as usize..][..part.len()]);
        }
        Ok(())
    }

    /// Whether these bytes are known to be zeros, without a look at them.
    pub fn is_untouched(&self, seat: usize, address: u32, length: u32) -> bool {
        let table = &self.ranks[seat].table;
        by_page(address, length).all(|part| matches!(table.get(part.start), Page::Uniform { value: 0, .. }))
    }

    fn holds(&self, seat: usize, address: u32, length: u32) -> bool {
        u64::from(address) + u64::from(length) <= self.size(seat)
    }

    /// Where in the memory a store to this address goes.
    fn place(&mut self, seat: usize, address: u32) -> Result<u64, Full> {
        Ok((self.frame(seat, address, true)? + address % PAGE_BYTES).into())
    }

    fn replace(&mut self, seat: usize, address: u32, page: Page) {
        if let Page::Uniform { is_cached: true, .. } = self.ranks[seat].table.set(address, page) {
            self.frames.bytes().write(Pager::cache_of(seat).into(), &self.empty_cache[..HALF_CACHE as usize]);
        }
    }

    fn take_frame(&mut self, value: u8) -> Result<u32, Full> {
        let (frame, end) = (self.used, self.used + u64::from(PAGE_BYTES));
        if end > self.known_size {
            if end > self.frames.bytes().size() && !self.frames.grow() {
                return Err(Full);
            }
            self.known_size = self.frames.bytes().size();
        }
        self.used = end;
        self.fill_frame(frame, value, PAGE_BYTES as usize);
        Ok(frame as u32)
    }

    fn fill_frame(&mut self, place: u64, value: u8, length: usize) {
        self.scratch[..length].fill(value);
        self.frames.bytes().write(place, &self.scratch[..length]);
    }
}

/// The parts of these addresses that each lie in one page.
fn by_page(start: u32, length: u32) -> impl DoubleEndedIterator<Item = Range<u32>> {
    let end = start + length;
    let pages = if length == 0 { 0..0 } else { start / PAGE_BYTES..end.div_ceil(PAGE_BYTES) };
    pages.map(move |page| start.max(page * PAGE_BYTES)..end.min((page + 1) * PAGE_BYTES))
}
