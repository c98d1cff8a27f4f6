//! Lessons, exercises, links and exports.

mod lesson;

pub use lesson::Lesson;
