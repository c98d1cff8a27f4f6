//! Carries the events of a worker's ranks to the job.

use super::home;
use crate::guest::Host;
use crate::job::channel::{self, FromRank, wall_ms};
use crate::limits;
use crate::mpi::Rank;
use crate::trace::Event;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

/// A message costs as much as a dozen events do, so those of many ranks wait until there are this many.
const BATCH: usize = 512;

pub struct Outbox {
    batch: usize,
    unsent: RefCell<Vec<(Rank, Vec<Event>)>>,
    unsent_events: Cell<usize>,
    living: Cell<usize>,
    /// Held back until the worker is free, because the job may start the next run as soon as it hears of the end.
    last_events: RefCell<(Rank, Vec<Event>)>,
}

struct RankHost(Rank, Rc<Outbox>);

impl Outbox {
    pub fn new(ranks: usize) -> Outbox {
        let batch = if ranks > limits::SIMULATED_PYTHON_RANKS as usize { BATCH } else { 0 };
        let (unsent, unsent_events, last_events) = Default::default();
        Outbox { batch, unsent, unsent_events, living: ranks.into(), last_events }
    }

    pub fn host_of(self: &Rc<Self>, rank: Rank) -> Rc<dyn Host> {
        Rc::new(RankHost(rank, self.clone()))
    }

    pub fn send(&self) {
        if self.unsent_events.take() > 0 {
            tell_job(&FromRank::Events(self.unsent.take()));
        }
    }

    pub fn take_last_events(&self) -> (Rank, Vec<Event>) {
        self.last_events.take()
    }
}

impl Host for RankHost {
    fn wall_ms(&self) -> f64 {
        wall_ms()
    }

    fn report(&self, events: Vec<Event>) {
        let (rank, Outbox { batch, unsent, unsent_events, living, last_events }) = (self.0, &*self.1);
        if events.iter().any(|event| matches!(event, Event::Ended { .. })) && living.replace(living.get() - 1) == 1 {
            last_events.replace((rank, events));
            return;
        }
        unsent_events.update(|count| count + events.len());
        unsent.borrow_mut().push((rank, events));
        if unsent_events.get() > *batch {
            self.1.send();
        }
    }
}

pub fn tell_job(message: &FromRank) {
    channel::send(&home(), message, &[], &[]);
}
