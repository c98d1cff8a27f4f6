//! Runs a request: the worker pool, start, stop, limits and the report.

#[cfg(target_arch = "wasm32")]
mod lab;
mod progress;
mod report;
mod request;

#[cfg(target_arch = "wasm32")]
pub use lab::Lab;
pub use progress::{Printed, Progress};
pub use report::{RankOutput, Report, Status, Timings};
pub use request::{Mode, Request, TransportChoice};
