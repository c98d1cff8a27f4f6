//! Where things lie in a C guest's memory: shadow, globals, stack, heap, in that order.

use crate::limits::{MEMORY, MEMORY_PER_RANK, STACK_PER_RANK};
use std::ops::Range;

pub const PAGE: u64 = 1 << 16;
/// One shadow byte, at `address / GRANULE`, describes this many bytes.
pub const GRANULE: u64 = 8;
/// A cluster's stack, and room for the larger frames of a deep recursion in check mode.
pub const STACK_ROOM: u64 = 4 * STACK_PER_RANK;
/// The shadow lies below, and is large enough to describe itself too. Fast mode leaves it untouched.
const SHADOW_END: u64 = (MEMORY_PER_RANK + 2 * STACK_ROOM).div_ceil(GRANULE - 1).next_multiple_of(1 << 20);
/// Where a guest that waits by unwinding keeps its locals.
pub const SAVED_FRAMES: Range<u64> = SHADOW_END..SHADOW_END + (4 << 20);
pub const GLOBAL_BASE: u64 = SAVED_FRAMES.end;
/// Addresses below this count as a null pointer plus an index.
pub const NULL_REGION: u64 = 1 << 20;

/// The `initial` of the memory that a guest imports. A guest grows it as far as it needs.
pub const INITIAL_PAGES: u32 = ((GLOBAL_BASE + STACK_ROOM + (2 << 20)) / PAGE) as u32;
/// The `maximum` of that memory, which paged guests fill together. An access to the last page of all must trap.
pub const SHARED_PAGES: u32 = (MEMORY / PAGE) as u32 - 1;
/// As far as one guest may grow.
pub const MAXIMUM_PAGES: u32 = ((GLOBAL_BASE + STACK_ROOM + MEMORY_PER_RANK) / PAGE) as u32;
/// A guest's export that zeroes what its run used, so that the memory can serve the next run.
/// It takes no arguments, and may be called after a trap.
pub const RESET_EXPORT: &str = "mpilab_reset";
/// `www/worker/guest.js` looks for these: the first in a recursive guest, and the second in one that unwinds.
pub const RESUME_EXPORT: &str = "mpilab_resume_call";
pub const UNWINDING_EXPORT: &str = "mpilab_unwinding";
/// The end of what such a guest has put in `SAVED_FRAMES`.
pub const SAVED_EXPORT: &str = "mpilab_saved_end";
/// Tells the guest's frames in a stack trace from the runtime's.
pub const MODULE_NAME: &str = "mpilab-guest";
