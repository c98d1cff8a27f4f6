//! A rank's threads, which take turns in its seat. `assets/guest/libc/threads/` is the guest's side.

pub(super) mod calls;
mod locks;
mod scheduler;
mod standstill;
mod switching;
#[cfg(test)]
mod tests;
mod waiting;

pub(super) use calls::Ledger;
pub use scheduler::{Reason, Threads};
pub(super) use switching::Aside;
