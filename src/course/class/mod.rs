//! A class's submissions: whose files they are, and the files that carry the marks away.

pub mod gradebook;
mod naming;
pub mod roster;
