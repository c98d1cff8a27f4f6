//! The shared-memory transport: a ring of bytes for each pair of endpoints, and a doorbell for each endpoint.

mod pace;
mod ring;
#[cfg(test)]
mod tests;

pub use ring::Layout;

use super::Wire;
use pace::Pace;
use ring::{Reader, Writer};
use std::cell::RefCell;
use std::collections::VecDeque;

/// Memory that all endpoints see, addressed in bytes. The operations on words are atomic and sequentially consistent.
pub trait Shared {
    fn load(&self, word: usize) -> u32;
    fn store(&self, word: usize, value: u32);
    /// Gives the old value, as `or` does.
    fn swap(&self, word: usize, value: u32) -> u32;
    fn or(&self, word: usize, bits: u32) -> u32;
    /// Sleeps if the word holds `expected`, until `notify` or the end of the time.
    fn wait(&self, word: usize, expected: u32, timeout_ms: f64);
    fn notify(&self, word: usize);
    fn write(&self, address: usize, bytes: &[u8]);
    fn append(&self, address: usize, length: usize, to: &mut Vec<u8>);
}

/// The size of the memory for all rings. Only pages that a run writes to become real.
pub const SHARED_BYTES: usize = 257 << 20;

/// The doorbell's top bit. Each other bit says which peers wrote or made room; peers share them beyond 31.
const SLEEPING: u32 = 1 << 31;
const PEER_BITS: usize = 31;

pub struct SharedWire<S> {
    shared: S,
    layout: Layout,
    me: usize,
    pace: Pace,
    state: RefCell<State>,
}

struct State {
    /// By peer. An endpoint's own place holds `None`, as does the way to the job.
    writers: Vec<Option<Writer>>,
    readers: Vec<Option<Reader>>,
    arrived: VecDeque<Vec<u8>>,
    /// The last `receive` gave a message.
    is_handing_over: bool,
    /// The doorbell was answered, but not cleared.
    has_peeked: bool,
    scratch: Vec<u8>,
}

impl<S: Shared> SharedWire<S> {
    /// The first [`Layout::control_bytes`] of `shared` must be zero before any endpoint of the run is used.
    /// `has_core` says that the machine has a core for each worker.
    pub fn new(shared: S, layout: Layout, me: usize, has_core: bool) -> Self {
        let state = State {
            writers: (0..=layout.workers)
                .map(|to| layout.ring(me, to).map(|ring| Writer::new(ring, has_core)))
                .collect(),
            readers: (0..=layout.workers).map(|from| layout.ring(from, me).map(Reader::new)).collect(),
            arrived: VecDeque::new(),
            is_handing_over: false,
            has_peeked: false,
            scratch: Vec::new(),
        };
        SharedWire { shared, layout, me, pace: Pace::new(has_core), state: RefCell::new(state) }
    }

    /// Returns when `receive` has something to do, or after `patience_ms`.
    pub fn sleep(&self, patience_ms: f64) {
        let doorbell = self.layout.doorbell(self.me);
        let patience_ms = if patience_ms <= 0.0 { self.pace.nap_ms() } else { patience_ms };
        if patience_ms <= 0.0
            || self.state.borrow().has_peeked
            || self.pace.spin(|| self.shared.load(doorbell) & !SLEEPING != 0)
        {
            return;
        }
        if self.shared.or(doorbell, SLEEPING) & !SLEEPING == 0 {
            self.shared.wait(doorbell, SLEEPING, patience_ms);
        }
    }

    fn ring_doorbell(&self, peer: usize) {
        let doorbell = self.layout.doorbell(peer);
        if self.shared.or(doorbell, 1 << (self.me % PEER_BITS)) == SLEEPING {
            self.shared.notify(doorbell);
        }
    }

    fn answer_doorbell(&self, state: &mut State) {
        let doorbell = self.layout.doorbell(self.me);
        let mut bits = self.shared.load(doorbell);
        // Clearing the doorbell takes its cache line from the sender's core, which can wait until the next look.
        if std::mem::replace(&mut state.has_peeked, false) || bits & SLEEPING != 0 {
            bits = self.shared.swap(doorbell, 0) & !SLEEPING;
        } else {
            state.has_peeked = bits != 0;
        }
        while bits != 0 {
            for peer in (bits.trailing_zeros() as usize..=self.layout.workers).step_by(PEER_BITS) {
                if let Some(reader) = &mut state.readers[peer] {
                    let arrive = |frame| state.arrived.push_back(frame);
                    reader.read(&self.shared, arrive, || self.ring_doorbell(peer));
                }
                if let Some(writer) = &mut state.writers[peer] {
                    writer.flush(&self.shared, &mut state.scratch, || self.ring_doorbell(peer));
                }
            }
            bits &= bits - 1;
        }
    }
}

impl<S: Shared> Wire for SharedWire<S> {
    fn send(&self, to: usize, head: &[u8], body: &[u8]) {
        let state = &mut *self.state.borrow_mut();
        if let Some(writer) = &mut state.writers[to] {
            writer.send(&self.shared, head, body, &mut state.scratch, || self.ring_doorbell(to));
        }
    }

    fn receive(&self) -> Option<Vec<u8>> {
        let state = &mut *self.state.borrow_mut();
        if !state.is_handing_over {
            self.answer_doorbell(state);
        }
        state.is_handing_over = !state.arrived.is_empty();
        state.arrived.pop_front()
    }

    fn largest_at_once(&self) -> usize {
        self.layout.capacity / 2
    }

    fn has_flushed(&self, to: usize) -> bool {
        self.state.borrow().writers[to].as_ref().is_none_or(Writer::has_flushed)
    }
}
