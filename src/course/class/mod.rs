//! A class's submissions: whose files they are, how each fared, and the files that carry the marks away.

pub mod gradebook;
mod naming;
pub mod roster;
pub mod row;
