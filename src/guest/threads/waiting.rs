//! How a call gives up its thread's turn, and gets it back.

use super::scheduler::{Outcome, Reason, Wait};
use crate::cluster::Time;
use crate::guest::Guest;
use crate::mpi::Result;
use crate::mpi::abi::Trait;
use crate::mpi::constants::{THREAD_MULTIPLE, THREAD_SERIALIZED};
use crate::trace::Event;
use crate::trace::evidence::Evidence;
use std::future::poll_fn;
use std::task::Poll;

/// While threads compute and another waits in MPI, messages are let in this often.
const LISTENING_MS: f64 = 0.5;

impl Guest {
    /// The current thread's clock, as far as it decides whose turn it is.
    pub(super) fn thread_time(&self) -> Time {
        self.clock.simulated().map_or(Time::ZERO, |clock| clock.time())
    }

    /// Now, on the clock by which waits end: the simulated one, or the wall's since the start of the run.
    pub(in crate::guest) fn waiting_time(&self) -> Time {
        let on_wall = || Time::from_ms(self.reporter.host.wall_ms() - self.reporter.started_ms);
        self.clock.simulated().map_or_else(on_wall, |clock| clock.time())
    }

    /// A time of `mpilab_clock`, on that clock.
    pub(super) fn deadline(&self, seconds: f64) -> Option<Time> {
        let left_ms = || seconds * 1e3 - self.start_ms() - self.read_clock_ms();
        seconds.is_finite().then(|| Time::from_ms(left_ms()) + self.waiting_time())
    }

    /// Lets the others run until a wake at `address`, or until that time.
    pub(in crate::guest) async fn wait_on(&self, address: u64, reason: Reason, until: Option<Time>) -> Outcome {
        self.wait(Wait { address, reason, until, site: self.mpi.call.origin.get().site, is_repeated: false }).await
    }

    pub(super) async fn wait(&self, wait: Wait) -> Outcome {
        self.threads.wait(wait, self.thread_time());
        self.next_turn().await;
        let (outcome, time) = self.threads.outcome();
        match self.clock.simulated() {
            Some(clock) if wait.reason == Reason::Time => clock.compute(wait.site, time - clock.time()),
            Some(clock) => clock.wait(wait.site, time - clock.time()),
            None => {}
        }
        outcome
    }

    /// Wakes those that have waited longest, and gives how many.
    pub(in crate::guest) fn wake(&self, address: u64, most: u32) -> u32 {
        let time = self.thread_time();
        (0..most).map_while(|_| self.threads.wake_one(address, time)).count() as u32
    }

    /// On the cluster, lets all happen that the other threads do before this one's time.
    pub(in crate::guest) async fn take_turn(&self) {
        let (Some(clock), threads) = (self.clock.simulated(), &self.threads) else { return };
        let in_calls = threads.is_any_in_call().then(|| clock.network_time());
        let mut others = [threads.earliest_ready(), threads.earliest_timeout(), in_calls].into_iter().flatten();
        if others.any(|time| time < clock.time()) {
            threads.give_way(clock.time());
            self.next_turn().await;
        }
    }

    pub(in crate::guest) async fn give_way(&self) {
        let (wall_ms, next_ms) = (|| self.reporter.host.wall_ms(), &self.ledger.next_listening_ms);
        if self.threads.is_any_in_call() && self.clock.simulated().is_none() && wall_ms() >= next_ms.get() {
            self.mpi.yield_once().await;
            next_ms.set(wall_ms() + LISTENING_MS);
        }
        if !self.threads.are_others_asleep() {
            self.collector.saw_outside();
            self.threads.give_way(self.thread_time());
            self.next_turn().await;
        }
    }

    fn next_turn(&self) -> impl Future<Output = ()> {
        poll_fn(|_| if self.threads.is_running() { Poll::Ready(()) } else { Poll::Pending })
    }

    /// What comes before an MPI call once there have been several threads.
    pub(in crate::guest) async fn enter_mpi(&self) -> Result {
        let (function, level) = (self.mpi.call.origin.get().function, self.mpi.environment.threads.level.get());
        self.take_turn().await;
        self.mpi.check_thread()?;
        if level == THREAD_MULTIPLE
            && !self.ledger.has_told_of_overlap.get()
            && !function.is(Trait::Local)
            && !self.threads.are_others_idle()
        {
            self.ledger.has_told_of_overlap.set(true);
            self.reporter.push(Event::Evidence(Evidence::CallsOverlap));
        }
        // Any call may take a while, so a thread that nothing keeps from calling meanwhile is found on the first run.
        if function.is(Trait::Polls) || level == THREAD_SERIALIZED {
            self.give_way().await;
        }
        Ok(())
    }
}
