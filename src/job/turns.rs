//! Turns by the wall's clock. A rank keeps the worker until it waits, or has computed for a slice of time.
//!
//! The calls of waiting ranks go on without their guests, so a guest gets a turn only when its call needs it.

use super::scheduler::{Next, Scheduler};
use crate::finding::Finding;
use crate::guest::{Runtime, WAIT};
use crate::transport::Node;
use std::cell::Cell;
use std::rc::Rc;

/// Reading the clock takes as long as a turn, so while ranks are ready it is read only at every this many.
const TURNS_PER_READING: u32 = 8;

const SLICE_MS: f64 = 0.5;

/// Sets of seats are bits.
pub struct Turns {
    node: Rc<Node>,
    seats: Vec<Seat>,
    holder: Cell<usize>,
    /// The last seat whose turn came in the usual order.
    cursor: Cell<usize>,
    /// When the holder's slice ends, once it has had a tick.
    slice_end_ms: Cell<Option<f64>>,
    ready: Cell<u64>,
    /// The ready seats whose slice ran out, and whether the holder's just did.
    paused: Cell<u64>,
    is_pausing: Cell<bool>,
    waiting: Cell<u64>,
    /// No waiting seat is due before this.
    earliest_ms: Cell<f64>,
    /// As last read. A wait that counts from an earlier time only ends early, which any wait may.
    wall_ms: Cell<f64>,
    /// No guest has run, and the worker has not rested, since that reading.
    is_fresh: Cell<bool>,
    turns: Cell<u32>,
}

struct Seat {
    runtime: Runtime,
    /// When its wait ends, if nothing comes.
    due_ms: Cell<f64>,
    /// Since when it could have run, if its program reads the clock.
    ready_ms: Cell<Option<f64>>,
}

impl Turns {
    /// `runtimes` has the seats of `node` in order.
    pub fn new(node: Rc<Node>, runtimes: impl Iterator<Item = Runtime>) -> Turns {
        let seat = |runtime| Seat { runtime, due_ms: Cell::default(), ready_ms: Cell::default() };
        let seats: Vec<Seat> = runtimes.map(seat).collect();
        Turns {
            node,
            holder: Cell::default(),
            cursor: Cell::new(seats.len() - 1),
            slice_end_ms: Cell::default(),
            ready: Cell::new(u64::MAX >> (64 - seats.len())),
            paused: Cell::default(),
            is_pausing: Cell::default(),
            waiting: Cell::default(),
            earliest_ms: f64::INFINITY.into(),
            wall_ms: seats[0].runtime.wall_ms().into(),
            is_fresh: Cell::default(),
            turns: Cell::default(),
            seats,
        }
    }

    fn begin_turn(&self, seat: usize) {
        self.holder.set(seat);
        self.slice_end_ms.set(None);
        [&self.ready, &self.paused].into_iter().for_each(|seats| seats.update(|seats| seats & !(1 << seat)));
        if let Some(ready_ms) = self.seats[seat].ready_ms.take() {
            self.runtime().clock().stood_still(self.fresh_wall_ms() - ready_ms);
        }
    }

    /// All that happens between two steps of guests shares one reading.
    fn fresh_wall_ms(&self) -> f64 {
        if !self.is_fresh.replace(true) {
            self.wall_ms.set(self.runtime().wall_ms());
        }
        self.wall_ms.get()
    }

    /// A rank that does not wait looks for its news itself.
    fn serve_waiting(&self) {
        while self.waiting.get() != 0
            && let news @ 1.. = self.node.take_news() & self.waiting.get()
        {
            for seat in seats_in(news) {
                if self.seats[seat].runtime.serve() {
                    self.make_ready(seat)
                } else {
                    self.keep_waiting(seat)
                }
                self.node.dispatch();
            }
        }
    }

    fn keep_waiting(&self, seat: usize) {
        let due_ms = self.seats[seat].runtime.due_ms(self.wall_ms.get());
        self.seats[seat].due_ms.set(due_ms);
        self.earliest_ms.update(|earliest_ms| earliest_ms.min(due_ms));
        self.waiting.update(|waiting| waiting | 1 << seat);
    }

    fn make_ready(&self, seat: usize) {
        self.waiting.update(|waiting| waiting & !(1 << seat));
        self.ready.update(|ready| ready | 1 << seat);
        let Seat { runtime, ready_ms, .. } = &self.seats[seat];
        ready_ms.set((self.seats.len() > 1 && runtime.clock().is_in_use()).then(|| self.fresh_wall_ms()));
    }
}

impl Scheduler for Turns {
    fn runtime(&self) -> &Runtime {
        &self.seats[self.holder.get()].runtime
    }

    /// Before its guest computes again, the neighbours pass on what it has sent.
    fn stepped(&self, result: i64) -> i64 {
        self.is_fresh.set(false);
        self.node.dispatch();
        if result != WAIT {
            self.serve_waiting();
        }
        result
    }

    fn tick(&self, site: u32) -> bool {
        self.is_fresh.set(false);
        let wall_ms = self.fresh_wall_ms();
        self.runtime().tick(site, wall_ms);
        let end_ms = self.slice_end_ms.get().unwrap_or(wall_ms + SLICE_MS);
        self.slice_end_ms.set(Some(end_ms));
        self.is_pausing.set(wall_ms >= end_ms && self.ready.get() | self.waiting.get() != 0);
        self.is_pausing.get()
    }

    fn wait(&self) {
        let holder = self.holder.get();
        if !self.is_pausing.get() {
            return self.keep_waiting(holder);
        }
        self.paused.update(|paused| paused | 1 << holder);
        self.make_ready(holder);
        // A rest of no length lets the other workers' frames in.
        self.earliest_ms.update(|earliest_ms| earliest_ms.min(self.wall_ms.get()));
    }

    fn leave(&self, trap: Option<Finding>) {
        self.is_fresh.set(false);
        self.runtime().end(trap);
        self.node.close(self.holder.get());
    }

    fn next(&self) -> Next {
        self.node.listen();
        self.serve_waiting();
        let ready = self.ready.get();
        if ready == 0 || self.turns.replace((self.turns.get() + 1) % TURNS_PER_READING) == 0 {
            self.fresh_wall_ms();
        }
        let patience_ms = self.earliest_ms.get() - self.wall_ms.get();
        if ready == 0 || patience_ms <= 0.0 {
            return if ready | self.waiting.get() == 0 { Next::Over } else { Next::Rest(patience_ms) };
        }
        // A rank that hands out work must not queue behind all those that compute.
        let urgent = if self.is_pausing.take() { ready & !self.paused.get() } else { 0 };
        let after = self.cursor.get() as u32 + 1;
        let first_of = |seats: u64| ((seats.rotate_right(after).trailing_zeros() + after) % u64::BITS) as usize;
        let seat = first_of(if urgent == 0 { ready } else { urgent });
        if urgent == 0 {
            self.cursor.set(seat);
        }
        self.begin_turn(seat);
        Next::Turn(seat)
    }

    /// Ends the waits that were due when the rest began.
    fn rested(&self) {
        self.is_fresh.set(false);
        let wall_ms = self.wall_ms.get();
        if wall_ms < self.earliest_ms.get() {
            return;
        }
        self.earliest_ms.set(f64::INFINITY);
        for seat in seats_in(self.waiting.get()) {
            match self.seats[seat].due_ms.get() {
                due_ms if due_ms <= wall_ms => self.make_ready(seat),
                due_ms => self.earliest_ms.update(|earliest_ms| earliest_ms.min(due_ms)),
            }
        }
    }
}

fn seats_in(set: u64) -> impl Iterator<Item = usize> {
    crate::rank::bits_of(set).map(|bit| bit as usize)
}
