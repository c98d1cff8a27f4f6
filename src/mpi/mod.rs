//! The MPI standard, a module per chapter. Does no I/O, and knows neither the browser nor clocks.
//!
//! Each MPI function is an `async fn` inside [`functions!`]. Whoever drives a [`Process`] polls the
//! current call, and calls [`Process::progress`] whenever that call cannot go on.

pub mod abi;
pub mod attribute;
mod call;
pub mod callback;
pub mod collective;
pub mod communicator;
pub mod constants;
pub mod datatype;
mod environment;
mod error;
pub mod error_handler;
mod error_words;
pub mod group;
pub mod info;
pub mod io;
mod memory;
pub mod messages;
pub mod names;
mod observer;
pub mod one_sided;
pub mod op;
mod operation;
pub mod point_to_point;
mod process;
pub mod remarks;
pub mod request;
mod tasks;
#[cfg(test)]
mod tests;
mod thread_level;
mod topology;
mod unsupported;

pub use crate::rank::{Rank, RankSet};
pub use call::{Awaited, CurrentCall, Origin};
pub use collective::{Family, Method};
pub use communicator::Communicator;
pub use datatype::{Datatype, Region};
pub use environment::Phase;
pub use error::{Error, Mistake, Result};
pub use memory::{Memory, UnsetBytes};
pub use messages::stop_frame;
pub use observer::{Observer, Remote};
pub use operation::{Action, Operation, Role, SendMode, Share, Status, Transfer};
pub use process::{Mpi, Process, Settings, Surroundings};

pub(crate) use abi::functions;

/// Every function that the standard's chapters declare, under the chapter's name in the manual.
pub const CHAPTERS: &[(&str, &[&[abi::Function<Process>]])] = &[
    ("Environment", &[environment::FUNCTIONS, error_handler::FUNCTIONS, info::FUNCTIONS]),
    ("Point-to-point", &[point_to_point::FUNCTIONS, point_to_point::probe::FUNCTIONS]),
    ("Requests", &[request::FUNCTIONS, request::completion::FUNCTIONS, request::status::FUNCTIONS]),
    (
        "Collectives",
        &[
            collective::rooted::FUNCTIONS,
            collective::all_to_all::FUNCTIONS,
            collective::reduction::FUNCTIONS,
            op::FUNCTIONS,
        ],
    ),
    (
        "Datatypes",
        &[
            datatype::constructors::FUNCTIONS,
            datatype::arrays::FUNCTIONS,
            datatype::queries::FUNCTIONS,
            datatype::packing::FUNCTIONS,
        ],
    ),
    (
        "Groups and communicators",
        &[
            group::FUNCTIONS,
            communicator::FUNCTIONS,
            communicator::constructors::FUNCTIONS,
            communicator::inter::FUNCTIONS,
            attribute::FUNCTIONS,
        ],
    ),
    ("Topologies", &[topology::cartesian::FUNCTIONS, topology::graph::FUNCTIONS, topology::neighbours::FUNCTIONS]),
    (
        "One-sided communication",
        &[
            one_sided::creation::FUNCTIONS,
            one_sided::access::FUNCTIONS,
            one_sided::active::FUNCTIONS,
            one_sided::passive::FUNCTIONS,
            one_sided::properties::FUNCTIONS,
        ],
    ),
    (
        "Files",
        &[
            io::manipulation::FUNCTIONS,
            io::view::FUNCTIONS,
            io::transfer::FUNCTIONS,
            io::pointers::FUNCTIONS,
            io::errors::FUNCTIONS,
        ],
    ),
    ("Unsupported", &[unsupported::FUNCTIONS]),
];
