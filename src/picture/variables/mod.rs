//! The variables of all ranks at one moment, side by side.

mod moments;
mod table;
#[cfg(test)]
mod tests;
mod text;

pub use moments::{Iteration, Moment, iteration, stacks_at};
pub use table::{Group, Row, Section, Table};
pub use text::{Grid, grid, spelled};
