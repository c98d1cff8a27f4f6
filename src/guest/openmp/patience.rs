//! When a thread lets the others go first before it takes a chunk or a task, off the simulated cluster.
//!
//! Threads take turns, so without this the first would take all pieces of work that fit into its turn.

/// Once a thread has taken so many pieces of a loop, it takes two in a turn, and so on. That bounds the switches.
const TAKEN_SINGLY: u32 = 256;
const MOST_DOUBLINGS: u32 = 20;

#[derive(Clone, Copy, Debug, Default)]
pub struct Patience {
    taken: u32,
    /// How many more it may take in this turn.
    left: u32,
    doublings: u32,
    has_given_way: bool,
}

impl Patience {
    /// Whether the thread may take a piece now. If not, it gives way and asks again.
    ///
    /// A thread in the middle of a long piece gets a whole slice of time in each round. So that short pieces keep up
    /// with it, as they would on cores of their own, the others take twice as many for each such round.
    pub fn allows(&mut self, is_another_busy: impl FnOnce() -> bool) -> bool {
        if std::mem::take(&mut self.has_given_way) {
            self.doublings = if is_another_busy() { (self.doublings + 1).min(MOST_DOUBLINGS) } else { 0 };
            self.left = (1 << self.doublings.saturating_sub(1)) + self.taken / TAKEN_SINGLY;
        }
        self.has_given_way = self.left == 0;
        if !self.has_given_way {
            (self.left, self.taken) = (self.left - 1, self.taken.saturating_add(1));
        }
        !self.has_given_way
    }
}
