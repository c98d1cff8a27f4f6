//! Lessons, exercises, links and exports.
