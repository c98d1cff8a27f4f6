//! The runtime's side of the sanitizer: the calls by which the guest asks about its memory.

use super::Guest;
use crate::check::memory::{Access, Needed};
use crate::mpi::abi::Address;
use crate::mpi::{Error, Result, functions};
use std::rc::Rc;

functions!(
    /// Judges a read (0), write (1), release (2) or read of a pointer to follow (3) that the shadow does not plainly allow.
    async fn mpilab_touch(guest: &Rc<Guest>, start: Address, length: i64, access: i32) -> Result {
        let access = match access {
            0 => Access::Read,
            1 => Access::Write,
            3 => guest.memory_checker.follow(&guest.mpi, start.0).map(|()| Access::Read)?,
            _ => Access::Free,
        };
        guest.memory_checker.touch(&guest.mpi, start.0..start.0.saturating_add(length as u64), access)
    }

    /// Ends this rank for giving the library NULL for a file (0), a string (1) or other memory (2).
    async fn mpilab_null_argument(guest: &Rc<Guest>, needed: i32) -> Result {
        let needed = match needed {
            0 => Needed::File,
            1 => Needed::String,
            _ => Needed::Memory,
        };
        Err(Error::fatal(guest.memory_checker.null_argument(&guest.mpi, needed)))
    }

    /// Notes that an allocation failed at the lab's limit, where a cluster might have had the memory.
    async fn mpilab_allocation_failed(guest: &Rc<Guest>) -> Result {
        guest.memory_checker.allocation_failed(&guest.mpi);
        Ok(())
    }

    /// Ends this rank for freeing what is no live allocation.
    async fn mpilab_bad_free(guest: &Rc<Guest>, block: Address) -> Result {
        Err(Error::fatal(guest.memory_checker.bad_free(&guest.mpi, block.0)))
    }
);
