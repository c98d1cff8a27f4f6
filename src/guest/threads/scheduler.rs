//! Which thread runs next: the one whose clock is earliest, and of several such the one that has been ready longest.
//!
//! Only on the simulated cluster do the clocks differ. This knows neither the guest nor MPI.

use crate::cluster::Time;
use serde::Serialize;
use std::cell::{Cell, RefCell};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

/// What a thread waits for, as `threads.h` numbers it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    Work,
    Thread,
    Mutex,
    Rwlock,
    Condition,
    Barrier,
    Semaphore,
    Initialiser,
    Atomic,
    Critical,
    OpenmpLock,
    Ordered,
    Tasks,
    Time,
}

impl Reason {
    pub fn numbered(number: i32) -> Reason {
        use Reason::*;
        let of_pthreads = [Work, Thread, Mutex, Rwlock, Condition, Barrier, Semaphore, Initialiser, Atomic];
        of_pthreads.into_iter().chain([Critical, OpenmpLock, Ordered, Tasks]).nth(number as usize).unwrap_or(Time)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wait {
    pub address: u64,
    pub reason: Reason,
    /// `None` if only a wake ends it.
    pub until: Option<Time>,
    pub site: u32,
    /// It has been woken for this before, and another thread was quicker.
    pub is_repeated: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Status {
    Running,
    Ready,
    /// In an MPI call that cannot go on yet.
    InCall,
    /// With its place in the queue.
    Waiting(Wait, u64),
    /// It keeps its number until it is joined.
    Ended,
    Unused,
}

/// How a wait ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Woken,
    TimedOut,
    Cancelled,
}

struct Thread {
    status: Status,
    /// When it last stopped running, or could have run again.
    time: Time,
    outcome: Outcome,
}

pub struct Threads {
    current: Cell<u32>,
    /// Whether the current one may go on. If not, it only holds the seat until another can.
    is_running: Cell<bool>,
    living: Cell<u32>,
    state: RefCell<State>,
}

#[derive(Default)]
struct State {
    threads: Vec<Thread>,
    /// By time and ticket.
    ready: BinaryHeap<Reverse<(Time, u64, u32)>>,
    /// By address and ticket.
    waiting: BTreeMap<(u64, u64), u32>,
    timeouts: BTreeSet<(Time, u32)>,
    in_calls: Vec<u32>,
    tickets: u64,
}

impl Default for Threads {
    fn default() -> Threads {
        let main = Thread { status: Status::Running, time: Time::ZERO, outcome: Outcome::Woken };
        let state = RefCell::new(State { threads: vec![main], ..State::default() });
        Threads { current: Cell::new(0), is_running: Cell::new(true), living: Cell::new(1), state }
    }
}

impl Threads {
    /// The number of the thread whose turn it is; 0 for the main thread.
    pub fn current(&self) -> u32 {
        self.current.get()
    }

    pub fn is_running(&self) -> bool {
        self.is_running.get()
    }

    pub fn living(&self) -> u32 {
        self.living.get()
    }

    pub fn are_several(&self) -> bool {
        self.living() > 1
    }

    /// A new thread, ready from that time on.
    pub fn start(&self, time: Time) -> u32 {
        let state = &mut *self.state.borrow_mut();
        let new = Thread { status: Status::Unused, time, outcome: Outcome::Woken };
        // Only the main thread is ever number 0.
        let number = (1..state.threads.len()).find(|&it| state.threads[it].status == Status::Unused);
        match number {
            Some(number) => state.threads[number] = new,
            None => state.threads.push(new),
        }
        let number = number.unwrap_or(state.threads.len() - 1) as u32;
        state.make_ready(number, time);
        self.living.update(|living| living + 1);
        number
    }

    /// Frees the number of a thread that has ended.
    pub fn forget(&self, number: u32) {
        let threads = &mut self.state.borrow_mut().threads;
        if let Some(thread) = threads.get_mut(number as usize).filter(|thread| thread.status == Status::Ended) {
            thread.status = Status::Unused;
        }
    }

    /// The current thread could go on, but queues.
    pub fn give_way(&self, time: Time) {
        self.stop(Status::Ready, time).make_ready(self.current(), time);
    }

    pub fn wait_in_call(&self, time: Time) {
        self.stop(Status::InCall, time).in_calls.push(self.current());
    }

    pub fn wait(&self, wait: Wait, time: Time) {
        let ticket = self.state.borrow_mut().ticket();
        let mut state = self.stop(Status::Waiting(wait, ticket), time);
        state.waiting.insert((wait.address, ticket), self.current());
        state.timeouts.extend(wait.until.map(|until| (until, self.current())));
    }

    pub fn end(&self, time: Time) {
        drop(self.stop(Status::Ended, time));
        self.living.update(|living| living - 1);
    }

    fn stop(&self, status: Status, time: Time) -> std::cell::RefMut<'_, State> {
        let mut state = self.state.borrow_mut();
        state.threads[self.current() as usize] = Thread { status, time, outcome: Outcome::Woken };
        self.is_running.set(false);
        state
    }

    /// Wakes the thread that has waited longest at an address, and gives it with its wait.
    pub fn wake_one(&self, address: u64, time: Time) -> Option<(u32, Wait)> {
        let state = &mut *self.state.borrow_mut();
        let (_, &number) = state.waiting.range((address, 0)..=(address, u64::MAX)).next()?;
        let wait = state.wait_of(number)?;
        state.make_ready(number, time);
        Some((number, wait))
    }

    /// Ends the wait of a thread, on an address or in a call.
    pub fn end_wait(&self, number: u32, outcome: Outcome, time: Time) {
        let state = &mut *self.state.borrow_mut();
        state.make_ready(number, time);
        state.threads[number as usize].outcome = outcome;
    }

    pub fn earliest_timeout(&self) -> Option<Time> {
        self.state.borrow().timeouts.first().map(|&(time, _)| time)
    }

    /// Ends the wait whose time is up first.
    pub fn time_out(&self, time: Time) {
        let first = self.state.borrow().timeouts.first().copied();
        first.inspect(|&(_, number)| self.end_wait(number, Outcome::TimedOut, time));
    }

    /// How and when the current thread's last wait ended.
    pub fn outcome(&self) -> (Outcome, Time) {
        let Thread { outcome, time, .. } = self.state.borrow().threads[self.current() as usize];
        (outcome, time)
    }

    /// The clock of the thread that would run next.
    pub fn earliest_ready(&self) -> Option<Time> {
        self.state.borrow().ready.peek().map(|&Reverse((time, ..))| time)
    }

    /// Gives the turn to the next ready thread, and tells its clock.
    pub fn next(&self) -> Option<Time> {
        let state = &mut *self.state.borrow_mut();
        let Reverse((time, _, number)) = state.ready.pop()?;
        state.threads[number as usize].status = Status::Running;
        self.current.set(number);
        self.is_running.set(true);
        Some(time)
    }

    pub fn has_ended(&self, number: u32) -> bool {
        let threads = &self.state.borrow().threads;
        threads.get(number as usize).is_none_or(|thread| matches!(thread.status, Status::Ended | Status::Unused))
    }

    pub fn wait_of(&self, number: u32) -> Option<Wait> {
        self.state.borrow().wait_of(number)
    }

    /// In the order of their numbers.
    pub fn waits(&self) -> Vec<(u32, Wait)> {
        let state = self.state.borrow();
        (0..state.threads.len() as u32).filter_map(|number| Some((number, state.wait_of(number)?))).collect()
    }

    /// Those that wait in MPI calls, the longest waiting first.
    pub fn in_calls(&self) -> Vec<u32> {
        self.state.borrow().in_calls.clone()
    }

    pub fn is_any_in_call(&self) -> bool {
        !self.state.borrow().in_calls.is_empty()
    }

    /// Whether only the current thread can get another going.
    pub fn are_others_asleep(&self) -> bool {
        let state = self.state.borrow();
        state.ready.is_empty() && state.in_calls.is_empty() && state.timeouts.is_empty()
    }

    /// Whether all but the current thread are in a pool, without work.
    pub fn are_others_idle(&self) -> bool {
        let is_idle = |thread: &Thread| match thread.status {
            Status::Waiting(wait, _) => wait.reason == Reason::Work,
            status => !matches!(status, Status::Ready | Status::InCall),
        };
        self.state.borrow().threads.iter().all(is_idle)
    }
}

impl State {
    fn ticket(&mut self) -> u64 {
        self.tickets += 1;
        self.tickets
    }

    fn wait_of(&self, number: u32) -> Option<Wait> {
        match self.threads.get(number as usize)?.status {
            Status::Waiting(wait, _) => Some(wait),
            _ => None,
        }
    }

    fn make_ready(&mut self, number: u32, time: Time) {
        let (ticket, thread) = (self.ticket(), &mut self.threads[number as usize]);
        match std::mem::replace(&mut thread.status, Status::Ready) {
            Status::Waiting(wait, ticket) => {
                self.waiting.remove(&(wait.address, ticket));
                wait.until.inspect(|&until| _ = self.timeouts.remove(&(until, number)));
            }
            Status::InCall => self.in_calls.retain(|&other| other != number),
            _ => {}
        }
        thread.time = thread.time.max(time);
        self.ready.push(Reverse((thread.time, ticket, number)));
    }
}
