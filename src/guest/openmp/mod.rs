//! OpenMP's decisions: teams, schedules and the order of tasks. `assets/guest/libc/openmp/` carries them out.

mod calls;
mod controls;
mod loops;
mod patience;
mod problem;
mod record;
mod schedule;
mod tasks;
mod teams;
#[cfg(test)]
mod tests;
mod waits;

pub use calls::{FUNCTIONS, OpenMp};
