//! MPI Lab: real MPI programs in the browser. `docs/architecture.md` is the map.

#[cfg(target_arch = "wasm32")]
pub mod assets;
pub mod check;
pub mod cluster;
pub mod course;
pub mod environment;
pub mod finding;
pub mod guest;
pub mod job;
pub mod language;
pub mod limits;
pub mod mpi;
pub mod picture;
pub mod program;
pub mod progress;
pub mod rank;
pub mod request;
#[cfg(test)]
mod testing;
pub mod toolchain;
pub mod trace;
pub mod transport;
pub mod ui;
pub mod wording;
