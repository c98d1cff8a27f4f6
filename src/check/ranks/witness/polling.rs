//! Recognises a loop of polls that only a message can end: the guest's state is the same at two failed polls.
//!
//! The state is the guest's memory. The lowering keeps a digest of the wasm locals there too.

use super::stall::{self, STALL_AFTER_MS};
use crate::check::ranks::evidence::{Need, Stall};
use crate::mpi::Process;
use std::hash::{DefaultHasher, Hasher};

/// Memory is compared chunk by chunk, the one that differed last time first, so most comparisons end at once.
const CHUNK: u64 = 16 << 10;
/// The longest loop that is recognised, in polls.
const MOST_POLLS: u32 = 1000;
/// After an attempt in vain, the guest runs undisturbed for this many times as long as the attempt took.
const REST: f64 = 4.0;

pub struct Polling {
    state_address: u64,
    phase: Phase,
    /// [`stall::frames`] at the last failed poll.
    frames: u64,
}

enum Phase {
    Fresh,
    Resting { until_ms: f64 },
    Comparing(Box<Attempt>),
    Told,
}

struct Attempt {
    site: u32,
    size: u64,
    /// Each chunk's address and digest.
    chunks: Vec<(u64, u64)>,
    polls: u32,
    spent_ms: f64,
    /// What the polls since then looked for.
    needs: Vec<Need>,
}

impl Polling {
    pub fn new(state_address: u64) -> Polling {
        Polling { state_address, phase: Phase::Fresh, frames: 0 }
    }

    pub fn reset(&mut self) {
        self.phase = Phase::Fresh;
    }

    pub fn poll_failed(&mut self, mpi: &Process, now_ms: &dyn Fn() -> f64) -> Option<Stall> {
        if std::mem::replace(&mut self.frames, stall::frames(mpi)) != self.frames {
            self.reset();
        }
        let started_ms = now_ms();
        match &mut self.phase {
            Phase::Fresh => self.phase = Phase::Resting { until_ms: started_ms + STALL_AFTER_MS },
            Phase::Resting { until_ms } if started_ms >= *until_ms => {
                let (size, mut room) = (mpi.memory.size(), Vec::new());
                let addresses = (self.state_address..size).step_by(CHUNK as usize);
                let chunks = addresses.map(|address| (address, digest(mpi, address, &mut room))).collect();
                let (site, spent_ms) = (mpi.origin.get().site, now_ms() - started_ms);
                self.phase =
                    Phase::Comparing(Box::new(Attempt { site, size, chunks, polls: 0, spent_ms, needs: Vec::new() }));
            }
            Phase::Comparing(attempt) => {
                mpi.awaited
                    .borrow()
                    .operations
                    .iter()
                    .for_each(|polled| stall::add_need(&mut attempt.needs, mpi, polled));
                if attempt.is_as_before(mpi) {
                    let mut needs = std::mem::take(&mut attempt.needs);
                    // Anyone can write to a window, which the loop may be watching.
                    if !mpi.windows.is_empty() {
                        needs.iter_mut().for_each(|need| need.depends_on = mpi.world().group.set());
                    }
                    self.phase = Phase::Told;
                    return Some(stall::describe(mpi, needs, true, true));
                }
                attempt.polls += 1;
                attempt.spent_ms += now_ms() - started_ms;
                if attempt.polls >= MOST_POLLS {
                    self.phase = Phase::Resting { until_ms: now_ms() + STALL_AFTER_MS.max(attempt.spent_ms * REST) };
                }
            }
            Phase::Resting { .. } | Phase::Told => {}
        }
        None
    }
}

impl Attempt {
    fn is_as_before(&mut self, mpi: &Process) -> bool {
        if (mpi.origin.get().site, mpi.memory.size()) != (self.site, self.size) {
            return false;
        }
        let mut room = Vec::new();
        let changed = self.chunks.iter().position(|&(address, before)| digest(mpi, address, &mut room) != before);
        changed.inspect(|&index| self.chunks[..=index].rotate_right(1)).is_none()
    }
}

fn digest(mpi: &Process, address: u64, room: &mut Vec<u8>) -> u64 {
    room.resize(CHUNK.min(mpi.memory.size() - address) as usize, 0);
    mpi.memory.read(address, room);
    // Most of the stack has never been used.
    if room.as_chunks().0.iter().fold(0, |bits, &word| bits | u64::from_ne_bytes(word)) == 0 {
        return 0;
    }
    let mut hasher = DefaultHasher::new();
    hasher.write(room);
    hasher.finish()
}
