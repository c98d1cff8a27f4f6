//! Runs a request: the worker pool, start, stop, limits and the report.

mod report;
mod request;

pub use report::{RankOutput, Report, Status, Timings};
pub use request::{Mode, Request, TransportChoice};
