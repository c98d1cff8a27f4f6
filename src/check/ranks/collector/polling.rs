//! Recognises a loop of polls that only a message can end: the guest's state is the same at two failed polls.
//!
//! The state is the guest's memory. The lowering keeps a digest of the wasm locals there too. An interpreter's memory
//! is never the same twice, so it is asked to compare its program's objects instead.

use super::stall::{self, STALL_AFTER_MS};
use crate::mpi::Process;
use crate::mpi::abi::Trait;
use crate::trace::evidence::{Need, Stall};
use std::hash::{DefaultHasher, Hasher};

/// Memory is compared chunk by chunk, the one that differed last time first, so most comparisons end at once.
const CHUNK: u64 = 16 << 10;
/// The longest loop that is recognised, in polls.
const MOST_POLLS: u32 = 1000;
/// After an attempt in vain, the guest runs undisturbed for this many times as long as the attempt took.
const REST: f64 = 4.0;
/// A guest is asked ever more rarely, down to this.
const LONGEST_REST_MS: f64 = 800.0;

pub struct Polling {
    state_address: Option<u64>,
    rest_ms: f64,
    phase: Phase,
    /// [`stall::frames`] at the last failed poll.
    frames: u64,
}

enum Phase {
    Fresh,
    Resting {
        until_ms: f64,
    },
    Comparing(Box<Attempt>),
    /// With what the polls since then looked for.
    Asking {
        needs: Vec<Need>,
        is_proved: bool,
    },
    Told {
        has_one_poll: bool,
    },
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
    pub fn new(state_address: Option<u64>) -> Polling {
        Polling { state_address, rest_ms: STALL_AFTER_MS, phase: Phase::Fresh, frames: 0 }
    }

    pub fn reset(&mut self) {
        self.phase = Phase::Fresh;
    }

    pub fn wants_proof(&self) -> bool {
        matches!(self.phase, Phase::Asking { is_proved: false, .. })
    }

    pub fn repeats_one_poll(&self, mpi: &Process) -> bool {
        let is_poll = mpi.call.origin.get().function.is(Trait::Polls);
        is_poll && matches!(self.phase, Phase::Told { has_one_poll: true }) && self.frames == stall::frames(mpi)
    }

    pub fn hear_proof(&mut self, is_idle: bool) {
        match &mut self.phase {
            Phase::Asking { is_proved, .. } if is_idle => *is_proved = true,
            _ => self.reset(),
        }
    }

    pub fn poll_failed(&mut self, mpi: &Process, wall_ms: &dyn Fn() -> f64) -> Option<Stall> {
        if std::mem::replace(&mut self.frames, stall::frames(mpi)) != self.frames {
            self.reset();
        }
        let started_ms = wall_ms();
        match &mut self.phase {
            Phase::Fresh => self.phase = Phase::Resting { until_ms: started_ms + self.rest_ms },
            Phase::Resting { until_ms } if started_ms >= *until_ms => {
                let Some(state_address) = self.state_address else {
                    self.rest_ms = LONGEST_REST_MS.min(2.0 * self.rest_ms);
                    self.phase = Phase::Asking { needs: Vec::new(), is_proved: false };
                    return None;
                };
                let (size, mut room) = (mpi.memory.size(), Vec::new());
                let addresses = (state_address..size).step_by(CHUNK as usize);
                let chunks = addresses.map(|address| (address, digest(mpi, address, &mut room))).collect();
                let (site, spent_ms) = (mpi.call.origin.get().site, wall_ms() - started_ms);
                self.phase =
                    Phase::Comparing(Box::new(Attempt { site, size, chunks, polls: 0, spent_ms, needs: Vec::new() }));
            }
            Phase::Comparing(attempt) => {
                add_needs(&mut attempt.needs, mpi);
                if attempt.is_as_before(mpi) {
                    let needs = std::mem::take(&mut attempt.needs);
                    return Some(self.tell(mpi, needs));
                }
                attempt.polls += 1;
                attempt.spent_ms += wall_ms() - started_ms;
                if attempt.polls >= MOST_POLLS {
                    self.phase = Phase::Resting { until_ms: wall_ms() + STALL_AFTER_MS.max(attempt.spent_ms * REST) };
                }
            }
            Phase::Asking { needs, is_proved } => {
                add_needs(needs, mpi);
                let needs = is_proved.then(|| std::mem::take(needs))?;
                return Some(self.tell(mpi, needs));
            }
            Phase::Resting { .. } | Phase::Told { .. } => {}
        }
        None
    }

    fn tell(&mut self, mpi: &Process, mut needs: Vec<Need>) -> Stall {
        // Anyone can write to a window, which the loop may be watching.
        if !mpi.windows.is_empty() {
            needs.iter_mut().for_each(|need| need.depends_on = mpi.world().group.set());
        }
        // An interpreter's times are measured, so it does not matter how many polls its loop has.
        let has_one_poll = !matches!(&self.phase, Phase::Comparing(attempt) if attempt.polls > 0);
        self.phase = Phase::Told { has_one_poll };
        stall::describe(mpi, needs, true, true)
    }
}

fn add_needs(needs: &mut Vec<Need>, mpi: &Process) {
    mpi.call.awaited.borrow().operations.iter().for_each(|polled| stall::add_need(needs, mpi, polled));
}

impl Attempt {
    fn is_as_before(&mut self, mpi: &Process) -> bool {
        if (mpi.call.origin.get().site, mpi.memory.size()) != (self.site, self.size) {
            return false;
        }
        let mut room = Vec::new();
        let changed = self.chunks.iter().position(|&(address, before)| digest(mpi, address, &mut room) != before);
        changed.inspect(|&index| self.chunks[..=index].rotate_right(1)).is_none()
    }
}

fn digest(mpi: &Process, address: u64, room: &mut Vec<u8>) -> u64 {
    let length = CHUNK.min(mpi.memory.size() - address);
    if mpi.memory.is_untouched(address, length) {
        return 0;
    }
    room.resize(length as usize, 0);
    mpi.memory.read(address, room);
    // Most of the stack has never been used.
    if room.as_chunks().0.iter().fold(0, |bits, &word| bits | u64::from_ne_bytes(word)) == 0 {
        return 0;
    }
    let mut hasher = DefaultHasher::new();
    hasher.write(room);
    hasher.finish()
}
