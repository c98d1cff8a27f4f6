//! Which algorithms the reader can choose for a collective. It mirrors `mpi::collective::algorithm`.

use crate::mpi::Algorithm::{self, BinomialTree, Linear, RecursiveDoubling, Ring};

/// The algorithms that differ for the MPI function `name`, and the one of them that runs when `chosen` is asked for.
pub fn algorithms(name: &str, chosen: Algorithm) -> (&'static [Algorithm], Algorithm) {
    let name = super::values::without_prefix(name).to_ascii_lowercase();
    let offered: &[Algorithm] = match name.trim_start_matches('i').trim_end_matches('v') {
        "bcast" | "reduce" | "reduce_scatter" | "reduce_scatter_block" => &[Linear, BinomialTree, Ring],
        "scatter" | "gather" => &[Linear, BinomialTree],
        "allreduce" | "allgather" | "barrier" => &[Linear, BinomialTree, Ring, RecursiveDoubling],
        "scan" | "exscan" => &[Linear, RecursiveDoubling],
        _ => &[Linear],
    };
    let used = match chosen {
        _ if offered.contains(&chosen) => chosen,
        RecursiveDoubling if offered.contains(&Ring) => BinomialTree,
        _ => Linear,
    };
    (offered, used)
}
