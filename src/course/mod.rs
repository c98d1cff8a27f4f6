//! Lessons, exercises, links and exports.

pub mod cluster;
mod lesson;
pub mod zip;

pub use lesson::Lesson;
