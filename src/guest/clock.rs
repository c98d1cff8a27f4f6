//! The clock that a program reads: the wall's, less the time for which a neighbour kept the rank from its worker.
//!
//! So a rank that times its own work gets what it would on a core of its own. On the cluster it is a simulated clock.

use super::SimulatedClock;
use crate::mpi::messages::Envelope;
use crate::mpi::{Observer, Operation, Process};
use std::cell::Cell;

/// A rank that reads the clock this often in one turn is waiting for a time, and the wait goes on without it.
const WATCHING: u32 = 64;

#[derive(Default)]
pub struct Clock {
    simulated: Option<SimulatedClock>,
    lag_ms: Cell<f64>,
    /// `None` until the program reads it.
    last_ms: Cell<Option<f64>>,
    readings: Cell<u32>,
}

impl Clock {
    pub fn new(simulated: Option<SimulatedClock>) -> Clock {
        Clock { simulated, ..Clock::default() }
    }

    pub fn simulated(&self) -> Option<&SimulatedClock> {
        self.simulated.as_ref()
    }

    pub fn read(&self, wall_ms: f64) -> f64 {
        let time_ms = (wall_ms - self.lag_ms.get()).max(self.last_ms.get().unwrap_or(f64::MIN));
        self.last_ms.set(Some(time_ms));
        self.readings.update(|readings| readings.saturating_add(1));
        time_ms
    }

    pub fn is_in_use(&self) -> bool {
        self.last_ms.get().is_some()
    }

    /// At the start of a turn: the rank could have run for so long already.
    pub fn stood_still(&self, duration_ms: f64) {
        if self.readings.take() < WATCHING {
            self.lag_ms.update(|lag_ms| lag_ms + duration_ms);
        }
    }
}

/// No message arrives before it was sent, so its receiver catches up with the wall.
impl Observer for Clock {
    fn matched(&self, _: &Process, _: &Operation, _: &Envelope) {
        self.lag_ms.set(0.0);
    }
}
