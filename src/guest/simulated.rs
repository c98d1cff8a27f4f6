//! A rank's clock on the simulated cluster, and on which lines its time was spent.
//!
//! The rank computes ahead of the network. A call that concerns others waits until the network has caught up.

use crate::cluster::{CALL, OPERATION, Time};
use crate::transport::Present;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::future::poll_fn;
use std::task::Poll;

/// Between two ticks lie at least so many turns of a loop, each of which counts; see `lower/ticks.rs`.
const OPERATIONS_PER_TICK: u64 = 1 << 12;

const FREE_READINGS: u32 = 16;

pub struct SimulatedClock {
    present: Box<dyn Present>,
    /// An interpreter's work is not counted, but measured.
    is_measured: bool,
    /// On the wall's clock, since when such a guest has been computing.
    computing_since_ms: Cell<Option<f64>>,
    /// Until its next call, such a guest works for the lab, which takes no time.
    pub is_excused: Cell<bool>,
    pub reading: Cell<Reading>,
    /// The earliest time that a call is waiting for.
    alarm: Cell<Option<Time>>,
    by_site: RefCell<BTreeMap<u32, Spent>>,
}

/// All that belongs to one thread.
#[derive(Clone, Copy, Default)]
pub struct Reading {
    pub time: Time,
    /// The operations that `time` includes, and how many there will at least be at the next tick.
    counted: u64,
    least: u64,
    /// Of the latest tick, if no call has followed it.
    tick_site: Option<u32>,
    readings: u32,
    /// When it last polled.
    polled: Time,
    /// [`Present::busy`] when the current call took effect.
    busy: Time,
    /// Only the main thread's time is in the profile, so that a rank's lines add up to its own time.
    is_left_out: bool,
}

impl Reading {
    pub fn of_new_thread(time: Time) -> Reading {
        Reading { time, is_left_out: true, ..Reading::default() }
    }
}

/// When a guest tells its count.
#[derive(Clone, Copy, PartialEq)]
pub enum Occasion {
    Tick,
    Call,
    Poll,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spent {
    pub computing: Time,
    pub transferring: Time,
    pub waiting: Time,
}

impl SimulatedClock {
    pub fn new(present: Box<dyn Present>, is_measured: bool) -> SimulatedClock {
        let (computing_since_ms, is_excused, reading, alarm, by_site) = Default::default();
        SimulatedClock { present, is_measured, computing_since_ms, is_excused, reading, alarm, by_site }
    }

    pub fn time(&self) -> Time {
        self.reading.get().time
    }

    /// The time up to which all messages have arrived.
    pub fn network_time(&self) -> Time {
        self.present.now()
    }

    /// The guest has done so many operations since its last poll.
    ///
    /// Optimised code keeps its count in a register until a loop ends, so at a tick the count may be too low.
    pub fn count(&self, site: u32, operations: u64, occasion: Occasion) {
        let Reading { counted, least, tick_site, .. } = self.reading.get();
        let total = operations.max(counted).max(if occasion == Occasion::Tick { least } else { 0 });
        self.compute(tick_site.unwrap_or(site), OPERATION * (total - counted));
        let (counted, least, tick_site) = match occasion {
            Occasion::Tick => (total, least.saturating_add(OPERATIONS_PER_TICK), Some(site)),
            Occasion::Call => (total, operations, None),
            Occasion::Poll => (0, 0, None),
        };
        self.reading.update(|reading| Reading { counted, least, tick_site, ..reading });
    }

    /// The guest begins to compute.
    pub fn start_measuring(&self, wall_ms: impl FnOnce() -> f64) {
        self.computing_since_ms.set((self.is_measured && !self.is_excused.take()).then(wall_ms));
    }

    pub fn stop_measuring(&self, site: u32, wall_ms: impl FnOnce() -> f64) {
        if let Some(since_ms) = self.computing_since_ms.take() {
            self.compute(site, Time::from_ms(wall_ms() - since_ms));
        }
    }

    /// Also for a sleep.
    pub fn compute(&self, site: u32, duration: Time) {
        self.pass(site, duration, |spent| spent.computing = spent.computing + duration);
    }

    /// Of readings that follow each other with no message between, all but the first few take time.
    pub fn read(&self, site: u32) -> Time {
        self.reading.update(|reading| Reading { readings: reading.readings.saturating_add(1), ..reading });
        if self.reading.get().readings > FREE_READINGS {
            self.compute(site, CALL);
        }
        self.time()
    }

    /// A poll takes time, so that a loop of them gets somewhere. An idle loop skips its turns up to the next news.
    pub async fn poll(&self, site: u32, is_idle: bool) {
        self.wait(site, CALL);
        let Reading { time, polled, .. } = self.reading.get();
        if is_idle {
            futures::pending!();
            let period = (time - polled).max(CALL);
            self.wait(site, period * (self.present.now() - time).0.div_ceil(period.0));
        }
        self.take_turn().await;
        self.reading.update(|reading| Reading { polled: reading.time, ..reading });
    }

    pub fn wait(&self, site: u32, duration: Time) {
        self.pass(site, duration, |spent| spent.waiting = spent.waiting + duration);
    }

    /// Waits until all that comes before the rank's own time has happened.
    pub async fn take_turn(&self) {
        let time = self.time();
        poll_fn(|_| {
            if time <= self.present.now() {
                return Poll::Ready(());
            }
            self.set_alarm(time);
            Poll::Pending
        })
        .await;
        self.reading.update(|reading| Reading { busy: self.present.busy(), readings: 0, ..reading });
    }

    /// The rank's call must be looked at again by then. Each look that finds it too early sets the alarm anew.
    pub fn set_alarm(&self, time: Time) {
        self.alarm.update(|alarm| Some(alarm.map_or(time, |alarm| alarm.min(time))));
    }

    pub fn take_alarm(&self) -> Option<Time> {
        self.alarm.take()
    }

    /// A call at `site` gives the guest its turn back, at the network's time or later.
    pub fn catch_up(&self, site: u32) {
        let (Reading { time, busy, .. }, now) = (self.reading.get(), self.present.now());
        if time < now {
            let busy_now = self.present.busy();
            let transferring = (busy_now - busy).min(now - time);
            self.pass(site, now - time, |spent| {
                spent.transferring = spent.transferring + transferring;
                spent.waiting = spent.waiting + (now - time - transferring);
            });
            self.reading.update(|reading| Reading { busy: busy_now, ..reading });
        }
    }

    pub fn take_spent(&self) -> BTreeMap<u32, Spent> {
        self.by_site.take()
    }

    fn pass(&self, site: u32, duration: Time, record: impl FnOnce(&mut Spent)) {
        if duration > Time::ZERO {
            self.reading.update(|reading| Reading { time: reading.time + duration, ..reading });
            if !self.reading.get().is_left_out {
                record(self.by_site.borrow_mut().entry(site).or_default());
            }
        }
    }
}
