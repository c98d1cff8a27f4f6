//! Lessons, exercises, links and exports.

pub mod class;
pub mod cluster;
pub mod embed;
pub mod files;
pub mod formats;
pub mod language;
pub mod lesson;
pub mod link;
pub mod machine;
pub mod marking;
pub mod notebook;
pub mod plan;
pub mod storage;
pub mod syllabus;
#[cfg(test)]
pub mod tests;
