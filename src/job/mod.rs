//! Runs a request: the worker pool, start, stop, limits and the report.

#[cfg(target_arch = "wasm32")]
mod channel;
mod files;
#[cfg(target_arch = "wasm32")]
mod page;
mod problem;
mod progress;
mod published;
mod report;
mod request;
mod run;
mod turns;
#[cfg(target_arch = "wasm32")]
pub mod workers;

pub use files::FileSystem;
#[cfg(target_arch = "wasm32")]
pub use page::{Lab, record_ahead, recorded_report};
pub use problem::JobProblem;
pub use progress::{Printed, Progress};
pub use published::published;
pub use report::{Contents, Portion, RankOutput, Report, Status, Timings};
pub use request::{Mode, Request, TransportChoice};
pub use run::{Outcome, Retrials, Run, Step};
pub use turns::{Next, Turns};
