//! What a paged guest and the pager agree on. Such a guest keeps its addresses, but shares one memory with all other
//! ranks: each *page* of its addresses lies in some *frame* of that memory.

use super::layout::SAVED_FRAMES;

pub const PAGE_BITS: u32 = 14;
/// Of a page and of a frame.
pub const PAGE_BYTES: u32 = 1 << PAGE_BITS;
/// Lies beyond every memory, so that an access to it traps. It is also the page of an entry that is not in use.
pub const NO_FRAME: u32 = PAGE_BYTES.wrapping_neg();

/// A rank's first frame is its cache. Each entry there has the address of a page, and then that of its frame.
pub const ENTRY_BYTES: u32 = 8;
/// The first half of the cache is for loads and the second for stores, because ranks share frames that they only read.
pub const HALF_CACHE: u32 = PAGE_BYTES / 2;
/// A half has this many entries that go by the instruction, and then as many that go by the page.
pub const ENTRIES: u32 = HALF_CACHE / 2 / ENTRY_BYTES;

/// A value that lies across two pages passes through here. The shadow ends further down.
pub const RELAY: u32 = SAVED_FRAMES.start as u32 - 16;

/// A paged guest's export that says where in the memory it stores to an address, for `www/worker/guest.js`.
pub const PLACE_EXPORT: &str = "mpilab_place";

/// The global that a paged guest imports from module `mpilab`: the address of its cache.
pub const CACHE_IMPORT: &str = "cache";

/// The functions that it imports. Each takes the address of the cache first, and stands for a method of the pager.
#[derive(Clone, Copy)]
pub enum Service {
    Frame,
    Copy,
    Fill,
    Grow,
}

impl Service {
    /// The name of each, and the number of its parameters. Those and its result are 32-bit integers.
    pub const ALL: [(&str, usize); 4] = [("page_frame", 3), ("page_copy", 4), ("page_fill", 4), ("page_grow", 2)];
}
