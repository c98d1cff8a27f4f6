//! What decides which of a worker's ranks runs next, by the wall's clock or by a simulated one.

use crate::finding::Finding;
use crate::guest::Runtime;
use crate::trace::profile::Profile;

/// The rank whose turn it is is the holder.
pub trait Scheduler {
    /// The holder's.
    fn runtime(&self) -> &Runtime;

    /// Hears what a step of the holder's call gave, and gives what its guest is to be told.
    fn stepped(&self, result: i64) -> i64;

    /// The holder's guest computes. Tells whether it must now call `wait`, to let the others run.
    fn tick(&self, site: u32) -> bool;

    /// The holder's guest has gone deeper into a recursion than ever before, by a whole stack.
    fn deepen(&self) {}

    /// The holder's guest has called `wait`.
    fn wait(&self);

    /// The holder's guest has returned, or thrown for the reason in `trap`.
    fn leave(&self, trap: Option<Finding>);

    fn next(&self) -> Next;

    /// The rest that `next` asked for is over.
    fn rested(&self);

    /// Once all have ended.
    fn profile(&self) -> Option<Profile> {
        None
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Next {
    Turn(usize),
    /// Let frames in, sleep for at most this many milliseconds, and call [`Scheduler::rested`].
    Rest(f64),
    /// All have ended.
    Over,
}
