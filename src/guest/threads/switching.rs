//! Passes a rank's turn from thread to thread. The rank itself waits only when none of them can go on.
//!
//! The calls of threads that wait in MPI go on without them, so such a thread runs again only when its call needs it.

use super::scheduler::Outcome;
use crate::cluster::Time;
use crate::guest::runtime::{Frame, Runtime, STOP, SWITCH};
use crate::guest::simulated::Reading;
use crate::mpi::{Awaited, CurrentCall, Origin};
use crate::trace::Event;
use std::cell::Cell;

/// What the runtime keeps of a thread while it is another's turn.
#[derive(Default)]
pub struct Aside {
    frames: Vec<Frame>,
    call: CurrentCall,
    reading: Cell<Reading>,
}

impl Runtime {
    /// The current thread's call cannot go on. Gives the guest's next step.
    pub(in crate::guest) fn pass_turn(&self) -> i64 {
        let (guest, earlier) = (&*self.guest, self.guest.threads.current());
        if guest.threads.is_running() {
            // It only wants the worker to let messages in.
            if guest.mpi.call.yielding.get() {
                return self.before_waiting();
            }
            guest.threads.wait_in_call(guest.thread_time());
        }
        let is_any_ready = self.find_ready_thread();
        if !is_any_ready && guest.threads.are_others_asleep() {
            guest.reporter.push(Event::Finding(guest.deadlock_of_threads()));
            guest.end(None);
        }
        if guest.ended.get() {
            return STOP;
        }
        let Some(time) = is_any_ready.then(|| guest.threads.next()).flatten() else {
            guest.wake_ms.set(guest.threads.earliest_timeout().map(|time| guest.reporter.started_ms + time.ms()));
            return self.before_waiting();
        };
        guest.wake_ms.set(None);
        let next = guest.threads.current();
        if next == earlier {
            return self.resume(0);
        }
        let has_ended = guest.threads.has_ended(earlier);
        if has_ended {
            self.frames.borrow_mut().clear();
        }
        let in_mpi = self.frames.borrow().iter().map(|frame| frame.origin).find(|origin| origin.function.is_mpi());
        guest.mpi.environment.threads.switch(in_mpi, next);
        self.exchange(earlier);
        self.exchange(next);
        // Only a thread that has yet to run is in no call.
        if let Some(clock) = guest.clock.simulated().filter(|_| self.frames.borrow().is_empty()) {
            clock.reading.set(Reading::of_new_thread(time));
        }
        i64::from(next) + if has_ended { 0 } else { SWITCH }
    }

    /// Readies the threads whose call needs them or whose time is up. Tells whether the guest can now go on.
    pub(in crate::guest) fn find_ready_thread(&self) -> bool {
        let (guest, threads) = (&*self.guest, &self.guest.threads);
        self.advance_calls();
        let Some(clock) = guest.clock.simulated() else {
            while threads.earliest_timeout().is_some_and(|time| time <= guest.waiting_time()) {
                threads.time_out(Time::ZERO);
            }
            return guest.ended.get() || threads.earliest_ready().is_some();
        };
        let Some(time) = [threads.earliest_ready(), threads.earliest_timeout()].into_iter().flatten().min() else {
            return guest.ended.get();
        };
        // A message may still give one of those in calls an earlier turn.
        if threads.is_any_in_call() && time > clock.network_time() {
            clock.set_alarm(time);
            return guest.ended.get();
        }
        if threads.earliest_ready() != Some(time) {
            threads.time_out(time);
        }
        true
    }

    /// Messages also keep moving while all threads sleep.
    fn advance_calls(&self) {
        let (guest, threads) = (&*self.guest, &self.guest.threads);
        while threads.is_any_in_call() || threads.earliest_ready().is_none() {
            for number in threads.in_calls() {
                let is_done = self.in_call_of(number, |frame| self.advance(frame, false)) == Some(true);
                if is_done || !guest.mpi.call.callbacks.borrow().is_empty() {
                    let time = guest.clock.simulated().map_or(Time::ZERO, |clock| clock.network_time());
                    threads.end_wait(number, Outcome::Woken, time);
                }
            }
            if guest.mpi.messages.stopped.get() {
                guest.end(None);
            }
            if guest.ended.get() || !guest.mpi.progress() {
                break;
            }
            self.idle_waits.set(0);
        }
    }

    /// Shows `look` a rank that waits as if it were in one call, which any message for one of its threads may end.
    /// That call waits for nothing known if a thread can go on without a message.
    pub(in crate::guest) fn as_one_call<T>(&self, look: impl FnOnce() -> T) -> T {
        let (threads, call) = (&self.guest.threads, &self.guest.mpi.call);
        if threads.is_running() {
            return look();
        }
        let call_of = |number| self.in_call_of(number, |frame| (frame.origin, call.awaited.borrow().clone()));
        let (origins, mut all): (Vec<Origin>, Vec<Awaited>) =
            threads.in_calls().into_iter().filter_map(call_of).unzip();
        if threads.earliest_ready().or(threads.earliest_timeout()).is_some()
            || all.iter().any(|awaited| awaited.operations.is_empty())
        {
            all.clear();
        } else {
            call.threads.replace(self.guest.waiting_threads(&origins));
        }
        let any = all.len() > 1 || all.iter().any(|awaited| awaited.any);
        let operations = all.into_iter().flat_map(|awaited| awaited.operations).collect();
        let (origin, awaited) = (call.origin.get(), call.awaited.replace(Awaited { operations, any }));
        call.origin.set(origins.first().copied().unwrap_or(origin));
        let seen = look();
        call.origin.set(origin);
        call.awaited.replace(awaited);
        call.threads.take();
        seen
    }

    /// Lends `action` the innermost call of a thread, as the process's current call.
    fn in_call_of<T>(&self, number: u32, action: impl FnOnce(&mut Frame) -> T) -> Option<T> {
        let (call, is_aside) = (&self.guest.mpi.call, number != self.guest.threads.current());
        let own = (call.origin.get(), call.arguments.get());
        if is_aside {
            self.exchange(number);
        }
        let result = self.frames.borrow_mut().last_mut().map(|frame| {
            call.origin.set(frame.origin);
            call.arguments.set(frame.arguments);
            action(frame)
        });
        if is_aside {
            self.exchange(number);
        }
        call.origin.set(own.0);
        call.arguments.set(own.1);
        result
    }

    /// Swaps the calls under way and the clock with those that are kept for a thread. Nothing is kept for the current one.
    fn exchange(&self, number: u32) {
        let asides = &mut *self.asides.borrow_mut();
        asides.resize_with(asides.len().max(number as usize + 1), Aside::default);
        let Aside { frames, call, reading } = &mut asides[number as usize];
        std::mem::swap(frames, &mut *self.frames.borrow_mut());
        self.guest.mpi.call.exchange(call);
        self.guest.clock.simulated().inspect(|clock| clock.reading.swap(reading));
    }
}
