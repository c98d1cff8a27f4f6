//! One MPI process: its state, and how its calls wait.

use super::abi::{Handles, Raw, Trait};
use super::call::{Awaited, CurrentCall, Origin};
use super::environment::{Environment, Phase};
use super::io::Files;
use super::io::store::FileRequest;
use super::memory::GuestMemory;
use super::messages::Messages;
use super::one_sided::{self, Windows};
use super::tasks::Tasks;
use super::{Action, Communicator, Memory, Observer, Operation, Rank, Result, Status, Transfer};
use crate::cluster::Nodes;
use crate::finding::{Finding, Place, Problem, Severity};
use crate::request::Algorithm;
use crate::transport::Link;
use futures::future::LocalBoxFuture;
use std::cell::{Cell, OnceCell, RefCell};
use std::future::poll_fn;
use std::rc::Rc;
use std::task::Poll;

pub type Mpi = Rc<Process>;

pub struct Process {
    pub settings: Settings,
    pub memory: GuestMemory,
    pub surroundings: Rc<dyn Surroundings>,
    pub messages: Messages,
    pub handles: Handles,
    pub windows: Windows,
    pub files: Files,
    pub environment: Environment,
    pub call: CurrentCall,
    pub tasks: Tasks,
    observers: OnceCell<Vec<Rc<dyn Observer>>>,
    operations: Cell<u64>,
}

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub rank: Rank,
    pub ranks: u32,
    pub pointer_size: u64,
    /// `None` leaves it to the lab.
    pub algorithm: Option<Algorithm>,
    /// Messages carry their type signature, and leftovers are reported.
    pub checking: bool,
    /// Neighbouring ranks take turns on one worker.
    pub shares_workers: bool,
    /// `Some` on the simulated cluster.
    pub nodes: Option<Nodes>,
}

impl Settings {
    /// This computer is one node.
    pub fn node_of(&self, rank: Rank) -> u32 {
        self.nodes.map_or(0, |nodes| nodes.of(rank))
    }

    pub fn host_name(&self) -> String {
        self.nodes.map_or("mpilab".into(), |nodes| format!("node{}", nodes.of(self.rank)))
    }
}

/// What a process needs to tell of mistakes in the program's own terms.
pub trait Surroundings {
    fn place(&self, rank: Rank, site: u32) -> Place;
    /// How the program spells an argument at a call site.
    fn argument_name(&self, site: u32, position: usize) -> Option<String>;
    fn report(&self, finding: Finding);
    /// The live variable or allocation at an address, where that is known.
    fn object_at(&self, address: u64) -> Option<std::ops::Range<u64>>;
    /// Whether the program's own code may use the language's atomic operations.
    fn has_atomics(&self) -> bool {
        false
    }
    /// With a ticket the request leaves at once, and a frame with that serial answers it.
    fn ask_files(&self, ticket: Option<u64>, request: FileRequest);
    /// On the simulated cluster, lets the time pass that a poll at this site takes, or all that an idle loop's do.
    fn simulated_moment(&self, site: u32, is_idle: &dyn Fn() -> bool) -> Option<LocalBoxFuture<'_, ()>>;
    /// An error whose code the program asked to be given.
    fn report_returned(&self, finding: Finding) {
        self.report(Finding { severity: Severity::Note, ..finding });
    }
}

impl Process {
    pub fn new(settings: Settings, memory: Rc<dyn Memory>, link: Rc<dyn Link>, around: Rc<dyn Surroundings>) -> Mpi {
        Rc::new(Process {
            settings,
            memory: GuestMemory::new(memory),
            surroundings: around,
            messages: Messages::new(link, settings.rank, settings.ranks),
            handles: Handles::new(&settings),
            windows: Windows::default(),
            files: Files::default(),
            environment: Environment::default(),
            call: CurrentCall::default(),
            observers: OnceCell::new(),
            operations: Cell::default(),
            tasks: Tasks::default(),
        })
    }

    /// Only the first call counts.
    pub fn watch_with(&self, observers: Vec<Rc<dyn Observer>>) {
        self.observers.get_or_init(|| observers);
    }

    pub fn observers(&self) -> impl Iterator<Item = &Rc<dyn Observer>> {
        self.observers.get().into_iter().flatten()
    }

    pub fn place_of(&self, origin: Origin) -> Place {
        Place { call: Some(origin.index), ..self.surroundings.place(self.settings.rank, origin.site) }
    }

    pub fn name_of(&self, origin: Origin, argument: Raw) -> Option<String> {
        self.surroundings.argument_name(origin.site, argument.position)
    }

    /// Reports a problem of the current call, which goes on.
    pub fn note(&self, problem: &impl Problem) {
        self.report(problem.at(Vec::new()), self.call.origin.get());
    }

    pub fn report(&self, finding: Finding, origin: Origin) {
        self.surroundings.report(self.placed(finding, origin));
    }

    /// Gives the finding the variable `$function`, and the call's place if it has none.
    pub(super) fn placed(&self, mut finding: Finding, origin: Origin) -> Finding {
        if finding.places.is_empty() {
            finding.places.push(self.place_of(origin));
        }
        finding.text.set_default("function", origin.function.name);
        finding
    }

    /// Whether [`Self::release`] may have anything to do.
    pub fn shares_more_than_messages(&self) -> bool {
        !self.windows.is_empty() || self.files.store.is_in_use()
    }

    /// Before a call can tell another rank how far this one has come, that rank must be able to see what this one
    /// has written to files and shared windows.
    pub async fn release(&self) -> Result {
        let function = self.call.origin.get().function;
        if self.environment.phase.get() != Phase::Running || function.is(Trait::Local) {
            return Ok(());
        }
        if !function.is(Trait::KeepsReads) {
            self.files.store.forget_reads();
        }
        // Those of a file's calls that synchronise see to this themselves.
        if !function.is(Trait::OnFile) {
            self.confirm_writes().await?;
        }
        one_sided::release(self).await
    }

    /// Begins an operation of the current call.
    pub fn begin(
        &self,
        on: Option<&Rc<Communicator>>,
        action: Action,
        buffers: Vec<Transfer>,
    ) -> Result<Rc<Operation>> {
        self.begin_described_at(self.call.origin.get(), on, action, buffers)
    }

    pub(super) fn begin_described_at(
        &self,
        described_at: Origin,
        communicator: Option<&Rc<Communicator>>,
        action: Action,
        buffers: Vec<Transfer>,
    ) -> Result<Rc<Operation>> {
        let operation = Rc::new(Operation {
            id: self.operations.replace(self.operations.get() + 1),
            origin: self.call.origin.get(),
            described_at,
            communicator: communicator.cloned(),
            action,
            buffers,
            request_overwritten: Cell::default(),
            method: Cell::default(),
            outcome: RefCell::default(),
            replies_due: Cell::default(),
            sent_to: RefCell::default(),
            departure: Cell::default(),
            receiving_from: Cell::default(),
            last_serial: Cell::default(),
            remarks: RefCell::default(),
        });
        self.observers().try_for_each(|observer| observer.starting(self, &operation))?;
        Ok(operation)
    }

    /// Does `work` on buffers as one operation that involves no other process.
    pub async fn locally<T>(&self, buffers: Vec<Transfer>, work: impl Future<Output = Result<T>>) -> Result<T> {
        let operation = self.begin(None, Action::Local, buffers)?;
        let result = work.await;
        let status = result.is_ok().then_some(Status::EMPTY);
        self.observers().for_each(|observer| observer.completed(self, &operation, status.as_ref()));
        result
    }

    /// Runs `work` beside the program's calls until it finishes `operation`.
    /// It is polled only when woken, so it may wait on channels but not with [`Self::wait_until`].
    pub fn spawn(&self, operation: &Rc<Operation>, work: impl Future<Output = Result<Status>> + 'static) {
        let operation = operation.clone();
        self.tasks.start(async move { operation.finish(work.await) });
    }

    /// Handles what has arrived. Tells whether there was anything.
    pub fn progress(&self) -> bool {
        let arrived = self.receive_frame();
        self.tasks.run() || arrived
    }

    /// Handles all that has arrived by now.
    pub fn catch_up(&self) {
        self.messages.listen();
        while self.progress() {}
    }

    pub fn is_complete(&self, operation: &Operation) -> bool {
        operation.needs_no_frame() && self.messages.has_sent(operation)
    }

    /// Waits until `found` gives something. `operations` says what that depends on.
    pub async fn wait_until<T>(
        &self,
        operations: &[Rc<Operation>],
        any: bool,
        mut found: impl FnMut() -> Option<T>,
    ) -> T {
        if let Some(value) = found() {
            return value;
        }
        let outer = self.call.awaited.replace(Awaited { operations: operations.to_vec(), any });
        let value = poll_fn(|_| found().map_or(Poll::Pending, Poll::Ready)).await;
        self.call.awaited.replace(outer);
        value
    }

    /// Like [`Self::wait_until`], but gives up after one look at what has arrived.
    pub async fn poll_for<T>(
        &self,
        operations: &[Rc<Operation>],
        any: bool,
        mut found: impl FnMut() -> Option<T>,
    ) -> Option<T> {
        // Simulated time passes first, so that all looks of a loop lie a whole turn of it apart.
        if self.settings.nodes.is_none() {
            self.catch_up();
            if let Some(value) = found() {
                return Some(value);
            }
        }
        self.yield_once().await;
        let value = found();
        if value.is_none() {
            let outer = self.call.awaited.replace(Awaited { operations: operations.to_vec(), any });
            self.observers().for_each(|observer| observer.poll_failed(self));
            self.call.awaited.replace(outer);
        }
        value
    }

    /// Lets messages in: over postMessage they arrive only while the guest is suspended.
    pub async fn yield_once(&self) {
        let is_idle = || self.observers().any(|observer| observer.repeats_one_poll(self));
        if let Some(moment) = self.surroundings.simulated_moment(self.call.origin.get().site, &is_idle) {
            moment.await;
        } else {
            self.call.yielding.set(true);
            poll_fn(|_| if self.call.yielding.get() { Poll::Pending } else { Poll::Ready(()) }).await;
        }
        self.catch_up();
    }

    /// Waits for the operation to complete, and concludes it.
    pub async fn wait(&self, operation: &Rc<Operation>) -> Result<Status> {
        self.wait_until(std::slice::from_ref(operation), false, || self.is_complete(operation).then_some(())).await;
        self.conclude(operation)
    }

    /// Hands a complete operation's outcome to the program.
    pub fn conclude(&self, operation: &Rc<Operation>) -> Result<Status> {
        let outcome = operation.outcome.borrow().clone().unwrap_or(Ok(Status::EMPTY));
        self.observers().for_each(|observer| observer.completed(self, operation, outcome.as_ref().ok()));
        if outcome.is_err() {
            self.call.blamed.replace(operation.communicator.clone());
        }
        outcome
    }
}
