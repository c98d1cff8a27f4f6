//! Watches one process, and records its calls within its share of the limits.

use super::allowance::{self, Allowance};
use super::{Buffer, Call, CollectiveKey, CommunicatorInfo, Event, Message, Request, Route, Value, decode, snapshot};
use crate::limits;
use crate::mpi::abi::Raw;
use crate::mpi::abi::Trait;
use crate::mpi::messages::Envelope;
use crate::mpi::{Action, Communicator, Observer, Operation, Process, Rank, Remote, Result, Status};
use std::any::Any;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// Of each part, once half of the values that may be recorded are used.
const FEWEST_ELEMENTS: usize = 8;
/// Of the values that a rank may record, one part takes at most this fraction.
const SHARE_OF_A_PART: usize = 16;
const VALUES_OF_A_MESSAGE: usize = 16;

/// What the recorder needs to know beside MPI.
pub trait Scene {
    /// Since the start of the run.
    fn elapsed_ms(&self) -> f64;
    /// The same for a message that moves now, which on the simulated cluster may be while the rank is further on.
    fn message_ms(&self) -> f64;
    fn printed(&self) -> u32;
    fn last_line(&self, site: u32) -> u32;
    /// Adds to `buffer` what the program's types say of the memory that `argument` points to at `site`.
    fn locate(&self, buffer: &mut Buffer, site: u32, argument: Raw);
}

pub struct Recorder {
    scene: Rc<dyn Scene>,
    values_allowed: usize,
    allowance: RefCell<Allowance>,
    state: RefCell<State>,
}

#[derive(Default)]
struct State {
    /// By index, the calls that are still running or whose operations are.
    open: BTreeMap<u64, Open>,
    /// The open calls that the job has not seen as they now are.
    changed: BTreeSet<u64>,
    ready: Vec<Event>,
    calls_left: usize,
    values_left: usize,
    communicators: BTreeSet<u64>,
    /// The sites of the idle calls since the last call that did something.
    idle_sites: BTreeSet<u32>,
}

struct Open {
    call: Call,
    /// By id, each incomplete operation's index in the call's `requests`.
    operations: BTreeMap<u64, usize>,
    /// A failed poll or a look at the clock. A loop of them is recorded once.
    idle: bool,
}

impl Recorder {
    pub fn new(scene: Rc<dyn Scene>, ranks: u32) -> Recorder {
        let (calls_left, values_left) =
            (limits::RECORDED_CALLS / ranks as usize, limits::RECORDED_VALUES / ranks as usize);
        Recorder {
            scene,
            values_allowed: values_left,
            allowance: Allowance::new(ranks).into(),
            state: RefCell::new(State { calls_left, values_left, ..State::default() }),
        }
    }

    pub fn has_news(&self) -> bool {
        let state = self.state.borrow();
        !state.ready.is_empty() || !state.changed.is_empty()
    }

    /// Everything that is new, incomplete calls included.
    pub fn take_events(&self) -> Vec<Event> {
        let State { open, changed, ready, .. } = &mut *self.state.borrow_mut();
        let incomplete = std::mem::take(changed).into_iter().filter_map(|index| open.get(&index));
        ready.extend(incomplete.map(|open| Event::Call(Box::new(open.call.clone()))));
        std::mem::take(ready)
    }

    /// Adds an operation to its call.
    pub fn record(&self, mpi: &Process, operation: &Operation, with_values: bool) {
        if let Some(comm) = &operation.communicator {
            let State { communicators, ready, open, .. } = &mut *self.state.borrow_mut();
            if open.contains_key(&operation.origin.index) && communicators.insert(comm.context) {
                ready.push(Event::Communicator(described(mpi, comm)));
            }
        }
        self.change(operation.origin.index, |Open { call, operations, .. }, values_left| {
            call.communicator = operation.communicator.as_ref().map(|comm| comm.context);
            match &operation.action {
                Action::Collective { sequence, root, op } => {
                    call.collective =
                        call.communicator.map(|communicator| CollectiveKey { communicator, sequence: *sequence });
                    (call.root, call.op) = (*root, op.as_ref().map(|op| op.name(mpi)));
                }
                Action::OneSided { op: Some(op) } => call.op = Some(op.name(mpi)),
                _ => {}
            }
            operations.insert(operation.id, call.requests.len());
            call.requests.push(Request {
                route: route(&operation.action),
                communicator: call.communicator,
                first_buffer: call.buffers.len(),
                serial: None,
                completed_by: None,
            });
            let most = if with_values { self.elements_per_part(operation, *values_left) } else { 0 };
            let parts = allowance::parts(operation, *values_left < self.values_allowed / 2);
            self.allowance.borrow_mut().start(operation);
            for transfer in &operation.buffers {
                let mut buffer = snapshot::before(mpi, operation, transfer, most, parts);
                self.scene.locate(&mut buffer, operation.described_at.site, transfer.argument);
                // The operands of more senders have a limit of their own.
                let combined = buffer.parts.iter().filter(|part| part.senders.len() <= limits::RANKS as usize);
                let sources: usize = combined.map(|part| part.elements.len() * part.senders.len()).sum();
                let numbers = buffer.before.len() * buffer.before.first().map_or(0, Value::weight);
                let bearers = allowance::bearers(operation, call.rank, buffer.parts.len());
                *values_left = values_left.saturating_sub((2 * numbers + sources / 2 + buffer.parts.len()) / bearers);
                call.buffers.push(buffer);
            }
        });
    }

    /// Lets a Python guest say what it knows better about a call that is still open.
    pub fn amend(&self, index: u64, amend: impl FnOnce(&mut Call)) {
        self.change(index, |open, _| amend(&mut open.call));
    }

    /// Changes a call, if it is being recorded.
    fn change(&self, index: u64, change: impl FnOnce(&mut Open, &mut usize)) {
        let State { open, changed, ready, values_left, .. } = &mut *self.state.borrow_mut();
        let Some(call) = open.get_mut(&index) else { return };
        change(call, values_left);
        if call.call.end_ms.is_some() && call.operations.is_empty() {
            changed.remove(&index);
            ready.extend(open.remove(&index).map(|open| Event::Call(Box::new(open.call))));
        } else {
            changed.insert(index);
        }
    }

    /// Sender and receiver reach the same number, so that each recorded value finds its sources.
    fn elements_per_part(&self, operation: &Operation, values_left: usize) -> usize {
        let parts = operation.communicator.as_ref().filter(|_| has_part_for_each_rank(operation));
        let most = limits::RECORDED_ELEMENTS / parts.map_or(1, |comm| comm.group.len().max(comm.peers().len()));
        match values_left {
            0 => 0,
            _ if values_left < self.values_allowed / 2 => FEWEST_ELEMENTS.min(most),
            _ => most.min(self.values_allowed / SHARE_OF_A_PART),
        }
    }

    fn message(&self, peer: Rank, envelope: &Envelope) -> Message {
        let (serial, round) = (envelope.header.serial, envelope.header.round.into());
        let time_ms = self.scene.message_ms();
        Message { peer, serial, bytes: envelope.bytes, round, time_ms, values: Vec::new(), length: 0 }
    }
}

impl Observer for Recorder {
    fn entered(&self, mpi: &Process) {
        let (origin, state) = (mpi.call.origin.get(), &mut *self.state.borrow_mut());
        if state.calls_left == 0 {
            return;
        }
        state.calls_left = if self.allowance.borrow().is_spent() { 0 } else { state.calls_left - 1 };
        if state.calls_left == 0 {
            return state.ready.push(Event::TraceCut);
        }
        let place = mpi.place_of(origin);
        let call = Call {
            rank: mpi.settings.rank,
            index: origin.index,
            thread: origin.thread,
            name: origin.function.name.into(),
            traits: origin.function.traits,
            family: origin.function.family,
            file: place.file,
            line: place.line,
            last_line: self.scene.last_line(origin.site),
            start_ms: self.scene.elapsed_ms(),
            printed: self.scene.printed(),
            ..Call::default()
        };
        state.open.insert(origin.index, Open { idle: call.name == "MPI_Wtime", call, operations: BTreeMap::new() });
        state.changed.insert(origin.index);
    }

    fn returned(&self, mpi: &Process) {
        let (origin, mut state) = (mpi.call.origin.get(), self.state.borrow_mut());
        match state.open.get(&origin.index).map(|open| open.idle) {
            Some(true) if !state.idle_sites.insert(origin.site) => {
                state.open.remove(&origin.index);
                state.changed.remove(&origin.index);
                state.calls_left += 1;
            }
            Some(false) => state.idle_sites.clear(),
            _ => {}
        }
        drop(state);
        self.change(origin.index, |open, _| {
            open.call.end_ms = Some(self.scene.elapsed_ms());
            open.call.nonblocking = !open.operations.is_empty();
        });
    }

    fn starting(&self, mpi: &Process, operation: &Rc<Operation>) -> Result {
        self.record(mpi, operation, true);
        Ok(())
    }

    fn created(&self, mpi: &Process, object: &dyn Any) {
        if let Some(comm) = object.downcast_ref() {
            self.allowance.borrow_mut().create(comm);
            self.amend(mpi.call.origin.get().index, |call| call.created = Some(described(mpi, comm)));
        }
    }

    fn sent(&self, _: &Process, operation: &Operation, to: Rank, envelope: &Envelope, payload: &[u8]) {
        self.change(operation.origin.index, |open, values_left| {
            let mut message = self.message(to, envelope);
            if !self.allowance.borrow_mut().admits_message(operation, &open.call) {
                open.call.first_unrecorded_round.get_or_insert(message.round);
                return;
            }
            if let Some((request, buffer)) = open.point_to_point(operation) {
                request.serial = Some(message.serial);
                buffer.parts.iter_mut().for_each(|part| part.serial = request.serial);
            } else if let Some(share) = operation.buffers.iter().flat_map(|transfer| &transfer.shares).next() {
                let element = share.region.datatype.element();
                message.values = decode::values(element, payload).take(VALUES_OF_A_MESSAGE.min(*values_left)).collect();
                message.length = payload.len() as u64 / element.size.max(1);
                *values_left -= message.values.len();
            }
            open.call.sent.push(message);
        });
    }

    fn matched(&self, _: &Process, operation: &Operation, envelope: &Envelope) {
        self.change(operation.origin.index, |open, _| {
            if let Some((request, buffer)) = open.point_to_point(operation) {
                request.route = Route::From { rank: Some(envelope.from), tag: envelope.header.tag.try_into().ok() };
                request.serial = Some(envelope.header.serial);
                for part in &mut buffer.parts {
                    (part.peer, part.serial) = (Some(envelope.from), Some(envelope.header.serial));
                    part.moved = part.moved.min(envelope.bytes.div_ceil(buffer.element_size.max(1)));
                }
            }
            if !matches!(operation.action, Action::Probe { .. })
                && self.allowance.borrow_mut().admits_message(operation, &open.call)
            {
                open.call.received.push(self.message(envelope.from, envelope));
            }
        });
    }

    fn recorded_elements(&self, operation: &Operation) -> usize {
        let state = self.state.borrow();
        if state.open.contains_key(&operation.origin.index) {
            self.elements_per_part(operation, state.values_left)
        } else {
            0
        }
    }

    fn reached_window(&self, mpi: &Process, operation: &Operation, remote: &Remote) {
        self.change(operation.origin.index, |open, values_left| {
            let buffer = snapshot::remote(mpi, operation, remote);
            *values_left = values_left.saturating_sub(3 * buffer.before.len());
            open.call.buffers.push(buffer);
        });
    }

    fn completed(&self, mpi: &Process, operation: &Rc<Operation>, status: Option<&Status>) {
        self.change(operation.origin.index, |Open { call, operations, .. }, _| {
            let Some(request) = operations.remove(&operation.id).map(|nth| &mut call.requests[nth]) else { return };
            request.completed_by = call.nonblocking.then_some(mpi.call.origin.get().index);
            call.method = call.method.or(operation.method.get());
            let first = request.first_buffer;
            for (transfer, buffer) in
                operation.buffers.iter().zip(&mut call.buffers[first..]).filter(|_| status.is_some())
            {
                snapshot::after(mpi, transfer, buffer);
                // A read can meet the end of its file.
                if let Some(status) = status.filter(|status| status.cancelled || call.traits.has(Trait::OnFile)) {
                    let moved = status.bytes.div_ceil(buffer.element_size.max(1));
                    buffer.parts.iter_mut().for_each(|part| part.moved = part.moved.min(moved));
                }
            }
        });
    }

    fn poll_failed(&self, mpi: &Process) {
        self.change(mpi.call.origin.get().index, |open, _| open.idle = true);
    }
}

/// A collective that counts what is received apart from what is sent divides a buffer among the ranks, even where
/// this rank's own buffers have only one part.
fn has_part_for_each_rank(operation: &Operation) -> bool {
    let mut parameters = operation.origin.function.parameters.iter();
    matches!(operation.action, Action::Collective { .. })
        && parameters.any(|parameter| matches!(parameter.name, "recvcount" | "recvcounts"))
}

fn route(action: &Action) -> Route {
    match *action {
        Action::Send { to, tag, .. } => Route::To { rank: to, tag },
        Action::Receive { from, tag } => Route::From { rank: from, tag },
        Action::NoPeer(role) => Route::Nobody(role),
        _ => Route::Other,
    }
}

fn described(mpi: &Process, comm: &Communicator) -> CommunicatorInfo {
    let members = comm.everyone().to_vec();
    CommunicatorInfo {
        id: comm.context,
        name: comm.properties.label(mpi).unwrap_or_else(|| "comm".into()),
        first_group: if members.first() == comm.group.first() { comm.group.len() } else { comm.peers().len() },
        members,
    }
}

impl Open {
    /// The request and the one buffer of a point-to-point operation.
    fn point_to_point(&mut self, operation: &Operation) -> Option<(&mut Request, &mut Buffer)> {
        let has_one = matches!(operation.action, Action::Send { .. } | Action::Receive { .. } | Action::ReceiveTaken);
        let request = &mut self.call.requests[*self.operations.get(&operation.id).filter(|_| has_one)?];
        let buffer = self.call.buffers.get_mut(request.first_buffer)?;
        Some((request, buffer))
    }
}
