//! The calls by which a C guest tells of wrong numbers; see `assets/guest/sanitizer/`.

use super::Guest;
use crate::limits;
use crate::mpi::abi::Address;
use crate::mpi::{Result, functions};
use crate::program::Arithmetic;
use std::rc::Rc;

functions!(
    /// Reports the use of a value that has been unset since this birth.
    #[is(TellsNothing)]
    async fn mpilab_unset_used(guest: &Rc<Guest>, birth: i32) -> Result {
        guest.numbers.used(&guest.mpi, birth as u16);
        Ok(())
    }

    /// How many bytes at each end of a large block are marked as unset.
    #[is(TellsNothing)]
    async fn mpilab_marked_bytes(guest: &Rc<Guest>) -> Result<i64> {
        let is_paged = guest.mpi.settings.ranks > limits::RANKS;
        Ok(if is_paged { limits::UNSET_BYTES_OF_MANY_RANKS } else { limits::UNSET_BYTES } as i64)
    }

    /// Reports a signed operation, if it overflows.
    #[is(TellsNothing)]
    async fn mpilab_overflow(guest: &Rc<Guest>, left: i64, right: i64, arithmetic: i32) -> Result {
        Arithmetic::unpacked(arithmetic)
            .into_iter()
            .for_each(|it| guest.numbers.overflowed(&guest.mpi, it, left, right));
        Ok(())
    }

    /// The guest keeps a digest of its random numbers here.
    #[is(TellsNothing)]
    async fn mpilab_draws_at(guest: &Rc<Guest>, stream: Address) -> Result {
        guest.numbers.draws.address.set(Some(stream.0));
        Ok(())
    }
);
