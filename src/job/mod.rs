//! Runs a request: the worker pool, start, stop, limits and the report.

#[cfg(target_arch = "wasm32")]
mod channel;
mod files;
#[cfg(target_arch = "wasm32")]
mod page;
pub mod pager;
mod problem;
mod published;
mod published_stops;
mod report;
mod run;
mod scheduler;
mod simulation;
mod turns;
#[cfg(target_arch = "wasm32")]
pub mod workers;

pub use files::FileSystem;
#[cfg(target_arch = "wasm32")]
pub use page::{Lab, record_ahead, recorded_report};
pub use problem::JobProblem;
pub use published::published;
pub use report::{Contents, Portion, RankOutput, Report, Status, Timings};
pub use run::{Command, Outcome, Retrials, Run};
pub use scheduler::{Next, Scheduler};
pub use simulation::Simulation;
pub use turns::Turns;
