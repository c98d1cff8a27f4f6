//! The runtime's side of the gate: drives a guest's calls one step at a time. `gate.c` is the other side.

use super::catalogue::{Body, CATALOGUE, Entry};
use super::clock::Clock;
use super::files::Descriptors;
use super::openmp::OpenMp;
use super::python::MethodCalls;
use super::spoiler::Spoiler;
use super::threads::{Aside, Ledger, Threads};
use super::variables::Inspector;
use super::{Host, Reporter, SimulatedClock};
use crate::check::memory::{MemoryChecker, Objects};
use crate::check::numbers::{Arrivals, NumberChecker};
use crate::check::ranks::Collector;
use crate::check::threads::RaceChecker;
use crate::cluster::{Cluster, Nodes};
use crate::finding::{Choice, Finding, Place};
use crate::mpi::abi::{Form, MAX_ARGUMENTS, Trait};
use crate::mpi::callback::Callback;
use crate::mpi::{Memory, Mistake, Mpi, Observer, Origin, Process, Rank, Result, Settings};
use crate::program::Program;
use crate::program::layout::GLOBAL_BASE;
use crate::request::{Algorithm, Breakpoint, Mode};
use crate::trace::{Event, Recorder};
use crate::transport::Link;
use futures::future::LocalBoxFuture;
use serde::{Deserialize, Serialize};
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

/// The guest calls `wait`, and then `resume`.
pub const WAIT: i64 = i64::MIN + 1;
/// The guest runs one of its own functions, and then calls `resume` with the result.
pub const CALLBACK: i64 = i64::MIN + 2;
/// The guest traps.
pub const STOP: i64 = i64::MIN + 3;
/// Plus a thread's number: the guest runs that thread, and calls `resume` when the turn comes back.
pub const SWITCH: i64 = i64::MIN + (1 << 16);

/// After a wait this long, a rank tells the job what it has.
const SHORT_WAIT_MS: f64 = 15.0;
const LONG_WAIT_MS: f64 = 1000.0;
/// A rank that does not wait tells the job this often where it is.
const COMPUTING_MS: f64 = 100.0;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Launch {
    pub rank: Rank,
    pub ranks: u32,
    pub mode: Mode,
    pub algorithm: Option<Algorithm>,
    pub shares_workers: bool,
    /// As `OMP_NUM_THREADS`.
    pub threads: u32,
    /// OpenMP's other environment variables, as `NAME=value`.
    pub variables: Vec<String>,
    pub cluster: Option<Cluster>,
    pub breakpoints: Vec<Breakpoint>,
    /// With `argv[0]`.
    pub args: Vec<String>,
    pub stdin: Vec<u8>,
    pub pointer_size: u64,
    /// Since 1970.
    pub started_ms: f64,
    pub schedule: Vec<Choice>,
    /// As in the request.
    pub spoil: Option<u8>,
    pub program: Rc<Program>,
}

impl Launch {
    /// Only on the simulated cluster.
    pub fn nodes(&self) -> Option<Nodes> {
        self.cluster.map(|cluster| cluster.nodes(if self.program.threads.is_some() { self.threads } else { 1 }))
    }
}

/// One rank of one run: the context of system calls.
pub struct Guest {
    pub mpi: Mpi,
    pub reporter: Rc<Reporter>,
    pub(super) memory_checker: Rc<MemoryChecker>,
    /// In check mode, for a program that can start threads.
    pub(super) race_checker: Option<Rc<RaceChecker>>,
    pub(super) numbers: Rc<NumberChecker>,
    pub(super) python: Option<Rc<MethodCalls>>,
    /// `None` in fast mode.
    pub(super) inspector: Option<Rc<Inspector>>,
    pub(super) args: Vec<String>,
    pub(super) stdin: RefCell<VecDeque<u8>>,
    pub(super) descriptors: Descriptors,
    /// Until when it sleeps.
    pub(super) wake_ms: Cell<Option<f64>>,
    pub(super) slept_seconds: Cell<f64>,
    pub(super) clock: Rc<Clock>,
    pub(super) claimed_memory: Cell<u64>,
    pub(super) collector: Rc<Collector>,
    pub(super) threads: Threads,
    pub(super) ledger: Ledger,
    pub(super) openmp: OpenMp,
    /// As `OMP_NUM_THREADS`.
    pub(super) cores: u32,
    pub(super) ended: Cell<bool>,
}

pub struct Runtime {
    pub(super) guest: Rc<Guest>,
    /// The current thread's calls under way. Those below the top are running a callback.
    pub(super) frames: RefCell<Vec<Frame>>,
    /// By thread.
    pub(super) asides: RefCell<Vec<Aside>>,
    mpi_calls: Cell<u64>,
    /// How many waits in a row brought nothing.
    pub(super) idle_waits: Cell<u32>,
    longest_wait_ms: Cell<f64>,
    /// Of a rank that has had a tick since it last waited: when it next tells where it is, and whether it has done so.
    computing: Cell<Option<(f64, bool)>>,
}

pub(super) struct Frame {
    pub(super) origin: Origin,
    pub(super) arguments: [i64; MAX_ARGUMENTS],
    work: LocalBoxFuture<'static, Result<i64>>,
    /// Kept while callbacks that other work asked for are served.
    result: Option<i64>,
    callback: Option<Callback>,
}

impl Runtime {
    pub fn new(launch: Launch, memory: Rc<dyn Memory>, link: Rc<dyn Link>, host: Rc<dyn Host>) -> Runtime {
        let nodes = launch.nodes();
        let Launch { rank, ranks, algorithm, shares_workers, pointer_size, .. } = launch;
        let Launch { mode, args, stdin, started_ms, schedule, spoil, program, .. } = launch;
        let objects = Rc::new(Objects::new(program, memory.clone()));
        let memory_checker = Rc::new(MemoryChecker::new(objects.clone()));
        let is_measured = objects.program.script.is_some();
        let clock = Rc::new(Clock::new(link.present().map(|present| SimulatedClock::new(present, is_measured))));
        let reporter = Rc::new(Reporter::new(host, objects, started_ms, clock.clone(), ranks));
        let checking = mode == Mode::Check;
        let settings = Settings { rank, ranks, pointer_size, algorithm, checking, shares_workers, nodes };
        let recorder = settings.checking.then(|| Rc::new(Recorder::new(reporter.clone(), ranks)));
        if let Some(recorder) = &recorder {
            reporter.recorder.get_or_init(|| Rc::downgrade(recorder));
        }
        let python = reporter
            .objects
            .program
            .script
            .as_ref()
            .map(|_| Rc::new(MethodCalls::new(reporter.clone(), recorder.clone())));
        let openmp = OpenMp::new(&settings, launch.threads, launch.variables, &reporter);
        let mpi = Process::new(settings, memory, link, python.clone().map_or(reporter.clone(), |steps| steps));

        let inspector =
            settings.checking.then(|| Rc::new(Inspector::new(reporter.clone(), &settings, launch.breakpoints)));
        let told = reporter.clone();
        let numbers =
            Rc::new(NumberChecker::new(reporter.objects.clone(), &mpi, move |it| told.push(Event::Evidence(it))));
        let mut observers: Vec<Rc<dyn Observer>> = Vec::new();
        observers.extend(inspector.clone().map(|inspector| inspector as Rc<dyn Observer>));
        if let Some(recorder) = recorder {
            observers.push(Rc::new(Arrivals(numbers.clone())));
            // The recorder comes first, so that a call which a checker fails still shows its buffers.
            observers.push(python.clone().map_or(recorder, |steps| steps));
            observers.push(memory_checker.clone());
            observers.push(numbers.clone());
            observers.push(Rc::new(crate::mpi::one_sided::Owner));
        }
        let race_checker = RaceChecker::new(&reporter.objects, ranks).map(Rc::new);
        observers.extend(race_checker.clone().map(|checker| checker as Rc<dyn Observer>));
        observers.extend(shares_workers.then(|| clock.clone() as Rc<dyn Observer>));
        // The collector comes last, so that it sees only the operations that really start.
        let collector = Rc::new(collector(&reporter, rank, &schedule));
        observers.push(collector.clone());
        let is_python = python.is_some();
        observers.extend(spoil.map(|filler| Rc::new(Spoiler { filler, is_python }) as Rc<dyn Observer>));
        mpi.watch_with(observers);

        let (stdin, (wake_ms, slept_seconds, ended)) = (RefCell::new(stdin.into()), Default::default());
        let descriptors = Descriptors::default();
        let guest = Rc::new(Guest {
            descriptors,
            python,
            inspector,
            mpi,
            reporter,
            memory_checker,
            race_checker,
            numbers,
            args,
            stdin,
            wake_ms,
            slept_seconds,
            clock,
            claimed_memory: Cell::new(0),
            collector,
            threads: Threads::default(),
            ledger: Ledger::default(),
            openmp,
            cores: launch.threads.max(1),
            ended,
        });
        Runtime {
            guest,
            frames: RefCell::default(),
            asides: RefCell::default(),
            mpi_calls: Cell::new(0),
            idle_waits: Cell::new(0),
            longest_wait_ms: Cell::new(0.0),
            computing: Cell::new(None),
        }
    }

    /// Gives the function's result, or [`WAIT`], [`CALLBACK`], [`SWITCH`] or [`STOP`].
    pub fn call(&self, function: u32, site: u32, arguments: [i64; MAX_ARGUMENTS]) -> i64 {
        let (Some(entry), false) = (CATALOGUE.get(function as usize), self.guest.ended.get()) else { return STOP };
        let (mpi, is_mpi) = (&self.guest.mpi, entry.declaration.is_mpi());
        let index = self.mpi_calls.replace(self.mpi_calls.get() + u64::from(is_mpi));
        let origin = Origin { function: &entry.declaration, site, index, thread: self.guest.threads.current() };
        let origin = self.guest.python.as_ref().map_or(origin, |steps| steps.origin(origin));
        mpi.call.origin.set(origin);
        mpi.call.arguments.set(arguments);
        if let Some(clock) = self.clock().simulated() {
            clock.stop_measuring(origin.site, || self.wall_ms());
        }
        if is_mpi {
            mpi.observers().for_each(|observer| observer.entered(mpi));
        }
        if matches!(entry.body, Body::System(_)) && !entry.declaration.is(Trait::TellsNothing) {
            self.guest.collector.saw_outside();
        }
        self.idle_waits.set(0);
        self.drive(
            Frame {
                origin,
                arguments,
                work: Box::pin(perform(entry, self.guest.clone())),
                result: None,
                callback: None,
            },
            false,
        )
    }

    /// `value` is the result of a callback.
    pub fn resume(&self, value: i64) -> i64 {
        if !self.guest.threads.is_running() {
            self.guest.mpi.call.yielding.set(false);
            return self.pass_turn();
        }
        let Some(mut frame) = self.frames.borrow_mut().pop() else { return STOP };
        let mpi = &self.guest.mpi;
        mpi.call.origin.set(frame.origin);
        mpi.call.arguments.set(frame.arguments);
        match frame.callback.take() {
            Some(callback) => callback.result.send(value).unwrap_or_default(),
            None => mpi.call.yielding.set(false),
        }
        self.drive(frame, true)
    }

    /// While the guest is in `wait`: handles what has arrived, and tells whether the guest must go on.
    pub fn serve(&self) -> bool {
        if !self.guest.threads.is_running() {
            return self.find_ready_thread();
        }
        self.frames.borrow_mut().last_mut().is_none_or(|frame| self.advance(frame, true))
    }

    /// While the guest is paused: handles what has arrived.
    pub fn catch_up(&self) {
        self.guest.mpi.catch_up();
    }

    pub fn awaits_job(&self) -> bool {
        self.guest.mpi.files.store.awaits_reply()
    }

    /// Sends the job all that it needs to know of a rank that waits. Gives how soon there may be more to tell.
    pub fn tell_of_wait(&self) -> f64 {
        let Guest { mpi, reporter, collector, .. } = &*self.guest;
        let patience_ms = self.as_one_call(|| collector.idle(mpi));
        reporter.flush();
        patience_ms
    }

    pub fn place(&self, site: u32) -> Place {
        let mpi = &self.guest.mpi;
        mpi.surroundings.place(mpi.settings.rank, site)
    }

    pub fn callback_argument(&self, index: u32) -> i64 {
        let frames = self.frames.borrow();
        frames.last().and_then(|frame| frame.callback.as_ref()?.arguments.get(index as usize).copied()).unwrap_or(0)
    }

    /// The guest computes, at this site if it is not 0.
    pub fn tick(&self, site: u32, wall_ms: f64) {
        let reporter = &self.guest.reporter;
        match self.computing.get() {
            None => self.computing.set(Some((wall_ms + COMPUTING_MS, false))),
            Some((due_ms, _)) if due_ms <= wall_ms && site != 0 => {
                self.computing.set(Some((wall_ms + COMPUTING_MS, true)));
                reporter.push(Event::Computing(Some(self.place(site))));
                self.guest.inspector.iter().for_each(|inspector| inspector.computing(&self.guest.mpi, site));
                reporter.flush();
            }
            Some(_) => {}
        }
    }

    pub fn clock(&self) -> &Clock {
        &self.guest.clock
    }

    pub fn wall_ms(&self) -> f64 {
        self.guest.reporter.host.wall_ms()
    }

    /// Until when a `wait` that begins now may sleep, if no frame arrives.
    pub fn due_ms(&self, wall_ms: f64) -> f64 {
        let latest_ms = wall_ms + if self.idle_waits.get() > 1 { self.longest_wait_ms.get() } else { SHORT_WAIT_MS };
        match self.guest.wake_ms.get() {
            _ if self.guest.mpi.call.yielding.get() => wall_ms,
            wake_ms => wake_ms.map_or(latest_ms, |wake_ms| wake_ms.min(latest_ms)),
        }
    }

    /// After the guest's entry returned, or threw for the reason in `trap`. Nothing happens if the rank has ended.
    pub fn end(&self, trap: Option<Finding>) {
        let exit_code = trap.is_none().then_some(0);
        if let (Some(finding), false) = (trap, self.guest.ended.get()) {
            self.guest.inspector.iter().for_each(|inspector| inspector.trapped(&self.guest.mpi, &finding));
            self.guest.reporter.push(Event::Finding(finding));
        }
        self.guest.end(exit_code);
        if self.guest.inspector.as_ref().is_some_and(|inspector| inspector.hear_last_words(&self.guest.mpi)) {
            self.guest.take_leave(None);
        }
    }

    fn drive(&self, mut frame: Frame, looks_for_frames: bool) -> i64 {
        let (needs_guest, threads) = (self.advance(&mut frame, looks_for_frames), &self.guest.threads);
        // A system call keeps the turn unless it gives it up, since the C library may be in the middle of something.
        if !needs_guest && (!threads.is_running() || threads.are_several() && frame.origin.function.is_mpi()) {
            self.frames.borrow_mut().push(frame);
            return self.pass_turn();
        }
        frame.callback = self.guest.mpi.call.callbacks.borrow_mut().pop_front();
        if let Some(clock) = self.clock().simulated().filter(|_| needs_guest) {
            clock.catch_up(frame.origin.site);
        }
        let step = match frame.result {
            _ if !needs_guest => self.before_waiting(),
            _ if self.guest.ended.get() => return STOP,
            Some(result) if frame.callback.is_none() => return self.finish(frame.origin, result),
            _ => CALLBACK,
        };
        self.frames.borrow_mut().push(frame);
        step
    }

    /// Works on a call until nothing more has arrived, or until the guest is needed, which it tells.
    pub(super) fn advance(&self, frame: &mut Frame, mut looks_for_frames: bool) -> bool {
        let Guest { mpi, ended, threads, .. } = &*self.guest;
        while frame.result.is_none() && !ended.get() {
            let progressed = !looks_for_frames || mpi.progress();
            match frame.work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
                Poll::Ready(Ok(result)) => frame.result = Some(result),
                Poll::Ready(Err(error)) => {
                    mpi.report(*error.finding, frame.origin);
                    self.guest.end(None);
                }
                Poll::Pending if !threads.is_running() => return false,
                Poll::Pending if !mpi.call.callbacks.borrow().is_empty() => break,
                Poll::Pending if progressed => self.idle_waits.set(0),
                Poll::Pending if mpi.messages.stopped.get() => self.guest.end(None),
                Poll::Pending => return false,
            }
            looks_for_frames = true;
        }
        true
    }

    fn finish(&self, origin: Origin, result: i64) -> i64 {
        let Guest { mpi, reporter, .. } = &*self.guest;
        if reporter.has_erred.take() {
            self.guest.inspector.iter().for_each(|inspector| inspector.end(mpi));
        }
        if origin.function.is_mpi() {
            mpi.observers().for_each(|observer| observer.returned(mpi));
            reporter.call_returned();
        }
        if let Some(clock) = self.clock().simulated() {
            clock.start_measuring(|| self.wall_ms());
        }
        result
    }

    pub(super) fn before_waiting(&self) -> i64 {
        if let Some((_, true)) = self.computing.take() {
            self.guest.reporter.push(Event::Computing(None));
        }
        self.idle_waits.update(|waits| waits.saturating_add(1));
        if self.idle_waits.get() > 1 && self.clock().simulated().is_none() {
            self.longest_wait_ms.set(self.tell_of_wait().min(LONG_WAIT_MS));
        }
        WAIT
    }
}

impl Drop for Runtime {
    fn drop(&mut self) {
        self.guest.mpi.tasks.abandon();
    }
}

impl Guest {
    /// Sends the rank's last events.
    pub fn end(&self, exit_code: Option<i32>) {
        if !self.ended.replace(true) {
            self.python.iter().for_each(|steps| steps.note_caught_error());
            self.collector.leave(&self.mpi);
            let failed = self.inspector.as_ref().filter(|_| exit_code.is_none());
            if !failed.is_some_and(|inspector| inspector.stopped(&self.mpi)) {
                self.take_leave(exit_code);
            }
        }
    }

    fn take_leave(&self, exit_code: Option<i32>) {
        self.reporter.push(Event::Ended { exit_code });
        self.reporter.flush();
    }
}

fn collector(reporter: &Rc<Reporter>, rank: Rank, schedule: &[Choice]) -> Collector {
    let state_address = match &*reporter.objects.program {
        Program { script: Some(_), .. } => None,
        // Only a guest from the C toolchain has a known stack, and it keeps nothing but the shadow below its globals.
        Program { stack_top: 1.., .. } => Some(GLOBAL_BASE),
        _ => Some(0),
    };
    let (host, reporter) = (reporter.host.clone(), reporter.clone());
    Collector::new(
        rank,
        schedule,
        state_address,
        move || host.wall_ms(),
        move |told| reporter.push(Event::Evidence(told)),
    )
}

async fn perform(entry: &'static Entry, guest: Rc<Guest>) -> Result<i64> {
    let (mpi, declaration) = (guest.mpi.clone(), &entry.declaration);
    if declaration.is_mpi() {
        if guest.ledger.has_started_thread.get() {
            Box::pin(guest.enter_mpi()).await?;
        }
        mpi.check_phase()?;
        if let Some(clock) = guest.clock.simulated().filter(|_| !declaration.is(Trait::Local)) {
            clock.take_turn().await;
        }
        if guest.reporter.must_wait_for_job() {
            Box::pin(mpi.wait_for_job()).await?;
        }
        if mpi.shares_more_than_messages() {
            Box::pin(mpi.release()).await?;
        }
    }
    if declaration.form == Form::Removed {
        mpi.note(&Mistake::OldName { modern: declaration.plain_name });
    }
    match entry.body {
        Body::System(function) => (function.start)(guest, mpi).await,
        Body::Mpi(function) => match (function.start)(mpi.clone(), mpi.clone()).await {
            Err(error) => mpi.handle(error).await,
            done => done,
        },
    }
}
