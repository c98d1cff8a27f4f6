//! Which of a Python program's operations carry pickled objects.

use crate::mpi::{Action, Operation};

pub fn is_object_site(site: u32) -> bool {
    site != 0 && site.is_multiple_of(2)
}

/// Before the pickles, a collective exchanges their lengths.
pub fn carries_lengths(operation: &Operation) -> bool {
    let mut shares = operation.buffers.iter().flat_map(|transfer| &transfer.shares);
    matches!(operation.action, Action::Collective { .. })
        && shares.any(|share| share.region.datatype.predefined == Some("MPI_COUNT"))
}
