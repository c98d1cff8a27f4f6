//! The MPI standard. Does no I/O, and knows neither the browser nor clocks.

use serde::{Deserialize, Serialize};

/// A process, by its rank in `MPI_COMM_WORLD`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Rank(pub u32);

/// How collectives move their data. One that has no such form uses `Linear`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Algorithm {
    #[default]
    Linear,
    BinomialTree,
    Ring,
    RecursiveDoubling,
}
