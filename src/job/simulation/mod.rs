//! Gives the ranks of a simulated cluster their turns, so that calls take effect in the order of simulated time.
//!
//! Nothing that a program sees depends on the wall's clock, which only says when to hear the job and tell it of stalls.

mod profile;

use super::scheduler::{Next, Scheduler};
use crate::cluster::Time;
use crate::finding::Finding;
use crate::guest::{Runtime, SimulatedClock, WAIT};
use crate::trace::profile::Profile;
use crate::transport::{Network, Woken};
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

/// Some milliseconds. A rank that computes for longer lets those that are earlier go on.
const TICKS_PER_TURN: u32 = 128;
const EVENTS_PER_READING: u32 = 64;
const LOOK_EVERY_MS: f64 = 30.0;
/// While the simulation goes on, a rank has waited for this many looks before the job hears of it.
const QUIET_LOOKS: u32 = 8;

pub struct Simulation {
    network: Rc<Network>,
    seats: Vec<Seat>,
    /// Sends the events that the ranks have reported.
    tell_job: Box<dyn Fn()>,
    holder: Cell<usize>,
    /// What follows the holder's wait, if that is known already.
    decided: Cell<Option<Next>>,
    ticks: Cell<u32>,
    living: Cell<usize>,
    /// The ranks that have got a frame from the job.
    told: RefCell<VecDeque<usize>>,
    /// The rank that waits for the job's answer. That takes no simulated time, so all else stands still.
    asker: Cell<Option<usize>>,
    events_to_reading: Cell<u32>,
    look_ms: Cell<f64>,
    looks: Cell<u32>,
}

struct Seat {
    runtime: Runtime,
    state: Cell<State>,
    alarm: Cell<Option<Time>>,
    /// The look before which nothing has reached it. `None` once the job knows all about its wait.
    quiet_since: Cell<Option<u32>>,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    /// Its guest goes on at its alarm, whatever arrives before.
    Paused,
    InCall,
    Ended,
}

impl Simulation {
    /// `runtimes` has the ranks of `network` in order.
    pub fn new(network: Rc<Network>, runtimes: impl Iterator<Item = Runtime>, tell_job: Box<dyn Fn()>) -> Simulation {
        let seat =
            |runtime| Seat { runtime, state: State::Paused.into(), alarm: None.into(), quiet_since: None.into() };
        let seats: Vec<Seat> = runtimes.map(seat).collect();
        let (holder, decided, ticks, told, asker, events_to_reading, looks) = Default::default();
        let (living, look_ms) = (seats.len().into(), (seats[0].runtime.wall_ms() + LOOK_EVERY_MS).into());
        #[rustfmt::skip]
        let simulation = Simulation {
            network, seats, tell_job, holder, decided, ticks, living, told, asker, events_to_reading, look_ms, looks,
        };
        (0..simulation.seats.len()).for_each(|rank| simulation.pause(rank));
        simulation
    }

    /// Handles events until a guest must run, or the worker must rest.
    fn run_on(&self) -> Next {
        loop {
            let told = self.told.borrow_mut().pop_front();
            let woken = match told {
                Some(rank) => Woken::ByNetwork(rank),
                None if self.living.get() == 0 => return Next::Over,
                None if self.is_time_to_look() => return self.look(QUIET_LOOKS, 0.0),
                None if self.asker.get().is_some() => return self.look(u32::MAX, LOOK_EVERY_MS),
                None => match self.network.advance() {
                    Some(woken) => woken,
                    None => return self.look(0, LOOK_EVERY_MS),
                },
            };
            if let Some(rank) = self.visit(woken) {
                return Next::Turn(rank);
            }
        }
    }

    /// Gives the rank, if its guest must now go on.
    fn visit(&self, woken: Woken) -> Option<usize> {
        let (Woken::ByNetwork(rank) | Woken::ByAlarm(rank)) = woken;
        let Seat { runtime, state, alarm, .. } = &self.seats[rank];
        let is_due = woken == Woken::ByAlarm(rank) && alarm.get().is_some_and(|time| time <= self.network.now());
        let goes_on = match state.get() {
            State::Ended => false,
            State::Paused if is_due => true,
            State::Paused => {
                runtime.catch_up();
                false
            }
            State::InCall => runtime.serve(),
        };
        if goes_on {
            self.asker.update(|asker| asker.filter(|&asker| asker != rank));
            state.set(State::InCall);
            alarm.set(None);
            self.clock(rank).take_alarm();
            self.network.resume(rank);
        } else if state.get() == State::InCall {
            self.keep_waiting(rank);
        }
        goes_on.then_some(rank)
    }

    fn keep_waiting(&self, rank: usize) {
        let Seat { runtime, alarm, quiet_since, .. } = &self.seats[rank];
        let wanted = self.clock(rank).take_alarm();
        if let Some(time) = wanted.filter(|&time| alarm.get() != Some(time)) {
            self.network.set_alarm(rank, time);
        }
        alarm.set(wanted);
        quiet_since.set(Some(self.looks.get()));
        self.asker.update(|asker| if runtime.awaits_job() { Some(rank) } else { asker.filter(|&asker| asker != rank) });
    }

    fn pause(&self, rank: usize) {
        let (seat, time) = (&self.seats[rank], self.clock(rank).time());
        seat.state.set(State::Paused);
        seat.alarm.set(Some(time));
        self.network.set_alarm(rank, time);
    }

    fn is_time_to_look(&self) -> bool {
        let left = self.events_to_reading.get();
        self.events_to_reading.set(left.checked_sub(1).unwrap_or(EVENTS_PER_READING));
        left == 0 && self.runtime().wall_ms() >= self.look_ms.get()
    }

    /// Tells the job of the ranks that have been quiet for so many looks, and rests to hear from it.
    fn look(&self, quiet_looks: u32, patience_ms: f64) -> Next {
        let wall_ms = self.runtime().wall_ms();
        if wall_ms >= self.look_ms.get() {
            self.look_ms.set(wall_ms + LOOK_EVERY_MS);
            self.looks.update(|looks| looks + 1);
            for Seat { runtime, state, quiet_since, .. } in &self.seats {
                let is_quiet = quiet_since.get().is_some_and(|since| self.looks.get() - since > quiet_looks);
                if is_quiet && state.get() == State::InCall && runtime.tell_of_wait().is_infinite() {
                    quiet_since.set(None);
                }
            }
        }
        (self.tell_job)();
        self.rested();
        Next::Rest(if self.told.borrow().is_empty() { patience_ms } else { 0.0 })
    }

    fn clock(&self, rank: usize) -> &SimulatedClock {
        self.seats[rank].runtime.clock().simulated().expect("a rank on the network has its clock")
    }
}

impl Scheduler for Simulation {
    fn runtime(&self) -> &Runtime {
        &self.seats[self.holder.get()].runtime
    }

    /// Where the holder is also the next to go on, its guest never learns that it waited.
    fn stepped(&self, mut result: i64) -> i64 {
        while result == WAIT {
            self.keep_waiting(self.holder.get());
            match self.run_on() {
                next if next == Next::Turn(self.holder.get()) => result = self.runtime().resume(0),
                next => {
                    self.decided.set(Some(next));
                    break;
                }
            }
        }
        result
    }

    fn tick(&self, site: u32) -> bool {
        let (runtime, clock) = (self.runtime(), self.clock(self.holder.get()));
        let wall_ms = runtime.wall_ms();
        clock.stop_measuring(site, || wall_ms);
        runtime.tick(site, wall_ms);
        clock.start_measuring(|| wall_ms);
        self.ticks.update(|ticks| ticks + 1);
        self.ticks.get() >= TICKS_PER_TURN
    }

    /// Its turn starts anew, because there is no room for the full stacks of many ranks at once.
    fn deepen(&self) {
        self.events_to_reading.set(0);
        self.ticks.set(0);
    }

    fn wait(&self) {
        if self.decided.get().is_none() {
            self.events_to_reading.set(0);
            self.pause(self.holder.get());
        }
    }

    fn leave(&self, trap: Option<Finding>) {
        self.runtime().end(trap);
        self.seats[self.holder.get()].state.set(State::Ended);
        self.network.close(self.holder.get());
        self.living.update(|living| living - 1);
    }

    fn next(&self) -> Next {
        let next = self.decided.take().unwrap_or_else(|| self.run_on());
        if let Next::Turn(rank) = next {
            self.holder.set(rank);
            self.ticks.set(0);
            self.clock(rank).start_measuring(|| self.runtime().wall_ms());
        }
        next
    }

    fn rested(&self) {
        self.told.borrow_mut().extend(self.network.listen());
    }

    fn profile(&self) -> Option<Profile> {
        let ranks = self.seats.iter().enumerate().map(|(rank, seat)| (&seat.runtime, self.clock(rank)));
        Some(profile::of(&self.network, &ranks.collect::<Vec<_>>()))
    }
}
