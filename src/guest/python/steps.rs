//! Follows the program from step to step, and turns what goes wrong in them into findings.

use super::arrays::{self, Array};
use super::method_call::MethodCall;
use super::news::{Failure, News};
use super::objects;
use super::orders::Orders;
use super::problem::DataProblem;
use super::recording::Recording;
use crate::check::numbers::Stream;
use crate::finding::{Argument, Finding, Kind, Place, Problem, Severity, Text};
use crate::guest::pickles;
use crate::guest::{Guest, Reporter};
use crate::mpi::abi::Passing;
use crate::mpi::io::store::FileRequest;
use crate::mpi::messages::Envelope;
use crate::mpi::{
    Action, Error, Observer, Operation, Origin, Process, Rank, Remote, Result, Role, Status, Surroundings,
};
use crate::trace::{Event, Evidence, Recorder, Salted};
use futures::future::LocalBoxFuture;
use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::ops::{ControlFlow, Range};
use std::rc::Rc;

pub struct MethodCalls {
    reporter: Rc<Reporter>,
    /// `None` in fast mode.
    recording: Option<Recording>,
    /// Those below the top are running a callback.
    open: RefCell<Vec<MethodCall>>,
    count: Cell<u64>,
    /// By site, what its latest call's arguments are called.
    names: RefCell<HashMap<(u32, usize), String>>,
    /// By the index of the step that made each persistent request.
    persistent: RefCell<HashMap<u64, Vec<Array>>>,
    /// By operation, a digest of what a nonblocking send was given.
    sending: RefCell<HashMap<u64, (u64, Option<String>)>>,
    orders: Orders,
    /// What the latest `MPI.Exception` stands for, and whether the program has gone on since.
    raised: RefCell<Option<(Finding, bool)>>,
    /// Why unpickling the latest message would fail.
    suspicion: RefCell<Option<Finding>>,
    /// A finding explains whatever the current step raises.
    is_explained: Cell<bool>,
    /// The latest step has begun an operation on a communicator.
    pub(super) has_communicated: Cell<bool>,
}

impl MethodCalls {
    pub fn new(reporter: Rc<Reporter>, recorder: Option<Rc<Recorder>>) -> MethodCalls {
        let (open, count, names, persistent, sending, raised, suspicion, is_explained, has_communicated) =
            Default::default();
        let recording = recorder.map(Recording::new);
        MethodCalls {
            reporter,
            recording,
            open,
            count,
            names,
            persistent,
            sending,
            orders: Orders::default(),
            raised,
            suspicion,
            is_explained,
            has_communicated,
        }
    }

    /// Of the step under way.
    pub(super) fn index(&self) -> Option<u64> {
        self.open.borrow().last().map(|step| step.index)
    }

    /// Every call that mpi4py makes for a step has the step's site and index.
    pub fn origin(&self, call: Origin) -> Origin {
        let open = self.open.borrow();
        let Some(step) = open.last() else { return Origin { index: self.count.get(), ..call } };
        let name = step.name.filter(|_| call.function.is_mpi());
        let function = name.map_or(call.function, |name| objects::renamed(call.function, name));
        Origin { function, site: step.begin.site, index: step.index, ..call }
    }

    pub(super) fn hear(&self, guest: &Guest, news: News, bytes: Range<i64>, owner: Range<i64>) {
        let mut open = self.open.borrow_mut();
        match (news, open.last_mut()) {
            (News::Begin(begin), _) => {
                self.has_communicated.set(false);
                self.note_caught_error();
                self.is_explained.set(false);
                self.suspicion.borrow_mut().take_if(|finding| finding.kind == Kind::BufferType);
                let (index, name) =
                    (self.count.replace(self.count.get() + 1), objects::call_name(&begin.class, &begin.method));
                open.push(MethodCall { begin, index, name, ..MethodCall::default() });
            }
            (News::Failure(failure), _) => {
                self.explain(guest.mpi.settings.rank, failure);
                guest.end(None);
            }
            (News::StartAlike(names), _) => self.reporter.push(Event::StartAlike(names)),
            (News::Idle(is_idle), _) => guest.collector.hear_proof(is_idle),
            (News::Salted { members, site }, _) => {
                let place = self.place(guest.mpi.settings.rank, site);
                self.reporter.push(Event::Evidence(Evidence::Salted(Box::new(Salted { members, place }))));
            }
            (News::Empty { site, name }, _) => guest.numbers.arrays.hear_empty(site, name),
            (News::Printed { site, size, is_real }, _) => {
                let packed = guest.mpi.read_bytes("array", bytes.start as u64, bytes.end.abs_diff(bytes.start));
                guest.numbers.printed(&guest.mpi, site, &packed.unwrap_or_default(), size, is_real);
            }
            (_, None) | (News::Variables(_), _) => {}
            (News::Drawn { digest, site, object }, Some(step)) => {
                let (draws, stream) = (&guest.numbers.draws, Stream { digest, site });
                draws.stream.set(if object.is_some() { Stream::default() } else { stream });
                if let Some(object) = object.filter(|_| digest != 0) {
                    let call = self.place(guest.mpi.settings.rank, step.begin.site);
                    draws.pass_on(&guest.mpi, stream, call, object.content, &object.numbers);
                }
            }
            (News::Array(array), Some(step)) => {
                if let Some(problem) = array.has_gaps() {
                    self.suspicion
                        .replace(Some(problem.at(vec![self.place(guest.mpi.settings.rank, step.begin.site)])));
                }
                step.arrays.push(array.lying_in(bytes, owner));
            }
            (News::Pickled(text), Some(step)) => step.pickled.push(text),
            (News::Unpickled(text), Some(step)) => {
                self.suspicion.take();
                step.unpickled.push(text);
            }
            (News::Op(op), Some(step)) => step.op = Some(op),
            (News::Reduced(text), Some(step)) => step.unpickled = vec![text],
            (News::End, Some(step)) => {
                self.recording.iter().for_each(|recording| recording.end(&guest.mpi, step));
                if step.begin.method.ends_with("_init") && !step.arrays.is_empty() {
                    self.persistent.borrow_mut().insert(step.index, std::mem::take(&mut step.arrays));
                }
                open.pop();
                self.reporter.call_returned();
            }
        }
    }

    /// The program has gone on, or ended well, after an `MPI.Exception`.
    pub fn note_caught_error(&self) {
        if let Some((finding, is_caught @ false)) = &mut *self.raised.borrow_mut() {
            *is_caught = true;
            self.reporter.report(Finding { severity: Severity::Note, ..finding.clone() });
        }
    }

    fn explain(&self, rank: Rank, Failure { problem, details, sites, is_from_mpi, is_in_step }: Failure) {
        let places: Vec<Place> = sites.iter().map(|&site| self.place(rank, site)).collect();
        let is_here = |found: &Place| places.iter().any(|place| (place.line, &place.file) == (found.line, &found.file));
        let is_cause = |(finding, is_caught): &mut (Finding, bool)| {
            is_from_mpi && (!*is_caught || finding.places.iter().any(is_here))
        };
        let raised = self.raised.borrow_mut().take_if(is_cause).map(|(finding, _)| finding);
        if is_in_step && self.is_explained.get() {
            return;
        }
        let mut finding = raised.or(self.suspicion.take().filter(|_| is_in_step)).unwrap_or_else(|| Finding {
            details: details.iter().map(Text::of).collect(),
            ..problem.at(places.clone())
        });
        // Outside a step, as in `comm.rank`, only the traceback knows the line.
        if finding.places.first().is_none_or(|place| place.line == 0) && !places.is_empty() {
            finding.places = places;
        }
        self.reporter.push(Event::Finding(finding));
    }

    /// Calls `action` with the arrays among the arguments that describe `operation`.
    fn with_arrays<T>(&self, operation: &Operation, action: impl FnOnce(&[Array]) -> T) -> T {
        let (open, persistent, index) = (self.open.borrow(), self.persistent.borrow(), operation.described_at.index);
        let current = open.last().filter(|step| step.index == index).map(|step| &step.arrays);
        action(current.or(persistent.get(&index)).map_or(&[], Vec::as_slice))
    }

    fn check_arrays(&self, mpi: &Process, operation: &Operation, arrays: &[Array]) -> Result {
        let origin = operation.described_at;
        for transfer in &operation.buffers {
            let Some(array) = arrays::find(arrays, transfer.argument.value) else { continue };
            let wrong_dtype = array.wrong_dtype(mpi, transfer);
            // The call would overwrite the interpreter's own memory.
            if let Some(too_small) = array.too_small(transfer) {
                return Err(Error::fatal(wrong_dtype.unwrap_or(too_small).at(vec![mpi.place_of(origin)])));
            }
            self.orders.starting(mpi, operation, transfer, array);
            wrong_dtype.iter().for_each(|problem| mpi.report(problem.at(Vec::new()), origin));
            if matches!(operation.action, Action::Send { .. }) && origin.function.takes_request() {
                self.sending.borrow_mut().insert(operation.id, (digest(mpi, operation), array.name.clone()));
            }
        }
        Ok(())
    }

    fn name_arguments(&self, mpi: &Process, step: &MethodCall) {
        let parameters = mpi.call.origin.get().function.parameters.iter().zip(mpi.call.arguments.get());
        for (position, (parameter, value)) in parameters.enumerate() {
            let name = match (parameter.c_type.passing, parameter.c_type.name) {
                (Passing::Value, _) => continue,
                (_, "void") => arrays::find(&step.arrays, value).and_then(|array| array.name.as_ref()),
                (Passing::Pointer, "MPI_Comm" | "MPI_Datatype" | "MPI_Op" | "MPI_Win" | "MPI_File") => {
                    step.begin.target.as_ref()
                }
                _ => None,
            };
            self.names.borrow_mut().extend(name.map(|name| ((step.begin.site, position), name.clone())));
        }
    }

    fn record(&self, action: impl FnOnce(&Recording, &MethodCall)) {
        if let (Some(recording), Some(step)) = (&self.recording, self.open.borrow().last()) {
            action(recording, step);
        }
    }
}

impl Observer for MethodCalls {
    fn entered(&self, mpi: &Process) {
        self.record(|recording, step| {
            if recording.enter(mpi, step) {
                self.name_arguments(mpi, step);
            }
        });
    }

    fn starting(&self, mpi: &Process, operation: &Rc<Operation>) -> Result {
        self.has_communicated.update(|has| has || operation.communicator.is_some());
        self.with_arrays(operation, |arrays| {
            self.record(|recording, step| recording.start(mpi, operation, step, arrays));
            self.check_arrays(mpi, operation, arrays)
        })
    }

    fn created(&self, mpi: &Process, object: &dyn std::any::Any) {
        self.recording.iter().for_each(|recording| recording.recorder.created(mpi, object));
    }

    fn sent(&self, mpi: &Process, operation: &Operation, to: Rank, envelope: &Envelope, payload: &[u8]) {
        self.recording.iter().for_each(|recording| recording.sent(mpi, operation, to, envelope, payload));
    }

    fn matched(&self, mpi: &Process, operation: &Operation, envelope: &Envelope) {
        self.recording.iter().for_each(|recording| recording.matched(mpi, operation, envelope));
        let (origin, sender) = (operation.described_at, envelope.from.0);
        if !matches!(operation.action, Action::Receive { .. } | Action::ReceiveTaken) || envelope.header.site == 0 {
            return;
        }
        let places = || vec![mpi.place_of(origin), self.place(envelope.from, envelope.header.site)];
        match (pickles::is_object_site(envelope.header.site), pickles::is_object_site(origin.site)) {
            (true, false) if origin.site != 0 && expects_numbers(operation) => {
                mpi.report(DataProblem::ObjectMetBufferReceive { sender }.at(places()), origin);
                self.is_explained.set(true);
            }
            // The program may have pickled the data itself.
            (false, true) => {
                let mut finding = DataProblem::BufferMetObjectReceive { sender }.at(places());
                finding.text.set_default("function", origin.function.name);
                self.suspicion.replace(Some(finding));
            }
            _ => {}
        }
    }

    fn completed(&self, mpi: &Process, operation: &Rc<Operation>, status: Option<&Status>) {
        self.recording.iter().for_each(|recording| recording.complete(mpi, operation, status));
        self.orders.completed(mpi, operation);
        let watched = self.sending.borrow_mut().remove(&operation.id).filter(|_| status.is_some());
        if let Some((_, name)) = watched.filter(|&(before, _)| before != digest(mpi, operation)) {
            let started = operation.described_at;
            let problem =
                DataProblem::ArrayChangedWhileSending { name: name.as_deref(), started: started.function.name };
            mpi.report(problem.at(vec![mpi.place_of(operation.origin), mpi.place_of(mpi.call.origin.get())]), started);
        }
    }

    fn recorded_elements(&self, operation: &Operation) -> usize {
        self.recording.as_ref().map_or(0, |recording| recording.recorder.recorded_elements(operation))
    }

    fn reached_window(&self, mpi: &Process, operation: &Operation, remote: &Remote) {
        self.recording.iter().for_each(|recording| recording.recorder.reached_window(mpi, operation, remote));
    }

    fn seen_complete(&self, _: &Process, operation: &Operation) {
        self.sending.borrow_mut().remove(&operation.id);
    }

    fn poll_failed(&self, mpi: &Process) {
        self.record(|recording, _| recording.recorder.poll_failed(mpi));
    }
}

impl Surroundings for MethodCalls {
    fn place(&self, rank: Rank, site: u32) -> Place {
        self.reporter.place(rank, site)
    }

    fn argument_name(&self, site: u32, position: usize) -> Option<String> {
        self.names.borrow().get(&(site, position)).cloned()
    }

    /// A buffer of 64-bit integers does not tell whether it is `long` or `long long` on a cluster.
    fn report(&self, finding: Finding) {
        let names =
            |name: &str| finding.text.arguments.iter().any(|(_, it)| matches!(it, Argument::Word(it) if it == name));
        let pairs = [["MPI_LONG", "MPI_LONG_LONG"], ["MPI_UNSIGNED_LONG", "MPI_UNSIGNED_LONG_LONG"]];
        if finding.severity != Severity::Warning || !pairs.iter().any(|pair| pair.iter().all(|name| names(name))) {
            self.reporter.report(finding);
        }
    }

    /// mpi4py itself takes a window's size from its array, and keeps that alive.
    fn object_at(&self, _: u64) -> Option<Range<u64>> {
        None
    }

    fn simulated_moment(&self, site: u32, is_idle: &dyn Fn() -> bool) -> Option<LocalBoxFuture<'_, ()>> {
        self.reporter.simulated_moment(site, is_idle)
    }

    fn ask_files(&self, ticket: Option<u64>, request: FileRequest) {
        self.reporter.ask_files(ticket, request);
    }

    /// mpi4py asks for every error to be returned, and raises it. It is a mere note only if the program catches that.
    fn report_returned(&self, finding: Finding) {
        if !self.is_explained.get() {
            self.raised.replace(Some((finding, false)));
        }
    }
}

fn expects_numbers(receive: &Operation) -> bool {
    let mut expects = false;
    for share in receive.buffers.iter().flat_map(|transfer| &transfer.shares) {
        share.region.datatype.for_each_basic(1, |_, basic, _| {
            expects = basic.size > 1;
            ControlFlow::Break(())
        });
    }
    expects
}

/// Each step is one to one, so a change within one word always shows.
fn digest(mpi: &Process, send: &Operation) -> u64 {
    const PIECE: u64 = 64 << 10;
    let mix = |digest: u64, word: u64| (digest ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
    let (mut digest, mut piece) = (0, Vec::<u64>::new());
    for share in send.buffers.iter().flat_map(|transfer| &transfer.shares).filter(|share| share.role == Role::Send) {
        share.region.for_each_run(|start, length| {
            for offset in (0..length).step_by(PIECE as usize).filter(|_| mpi.holds(start, length)) {
                let bytes = PIECE.min(length - offset) as usize;
                piece.clear();
                piece.resize(bytes.div_ceil(8), 0);
                mpi.memory.read(start + offset, &mut bytemuck::cast_slice_mut(&mut piece)[..bytes]);
                digest = piece.iter().copied().fold(digest, mix);
            }
        });
    }
    digest
}
