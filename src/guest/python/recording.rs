//! Shows the recorder one call for each step, whatever mpi4py does inside it.

use super::arrays::{self, Array};
use super::method_call::MethodCall;
use super::objects;
use crate::guest::pickles;
use crate::mpi::messages::Envelope;
use crate::mpi::{Action, Observer, Operation, Origin, Process, Rank, Role, Status};
use crate::trace::{Buffer, Call, Recorder};
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

/// What mpi4py asks and sets around the call that a method stands for, without `MPI_`.
const INCIDENTAL: &str = "Initialized Finalized Get_version Comm_test_inter Comm_size Comm_rank Comm_remote_size \
    Comm_get_attr Comm_set_attr Comm_create_keyval Comm_set_errhandler Win_set_errhandler File_set_errhandler \
    Win_get_attr Win_set_attr Win_create_keyval Win_get_group Group_size Group_rank Group_free Topo_test Cartdim_get \
    Graph_neighbors_count Dist_graph_neighbors_count Type_get_extent Type_get_extent_x Type_size Type_size_x \
    Type_get_envelope Get_count Get_elements_x Error_class Error_string";

pub struct Recording {
    pub recorder: Rc<Recorder>,
    /// The steps under way that have reached their call.
    entered: RefCell<Vec<Entered>>,
    /// By id, the recorded operations that have not completed.
    operations: RefCell<HashMap<u64, Content>>,
}

struct Entered {
    origin: Origin,
    has_collective: bool,
    /// Their objects are known only once mpi4py has unpickled them.
    completed: Vec<(Rc<Operation>, Content, bool)>,
}

#[derive(Clone, Copy)]
enum Content {
    Numbers,
    Objects { first_buffer: usize, buffers: usize },
}

impl Recording {
    pub fn new(recorder: Rc<Recorder>) -> Recording {
        Recording { recorder, entered: RefCell::default(), operations: RefCell::default() }
    }

    /// Tells whether the current call is the one that stands for the step.
    pub fn enter(&self, mpi: &Process, step: &MethodCall) -> bool {
        let (origin, method) = (mpi.call.origin.get(), &step.begin.method);
        let is_asked_for = || crate::wording::python_name(origin.function.name).ends_with(&format!(".{method}"));
        let is_incidental = || INCIDENTAL.split_whitespace().any(|name| origin.function.name.get(4..) == Some(name));
        if self.has_entered(step) || step.name.is_none() && is_incidental() && !is_asked_for() {
            return false;
        }
        self.entered.borrow_mut().push(Entered { origin, has_collective: false, completed: Vec::new() });
        self.recorder.entered(mpi);
        self.recorder.amend(step.index, |call| {
            call.last_line = step.begin.last_line.max(call.line);
            call.spelling = Some(crate::wording::python_name(origin.function.name));
            call.name = step.name.map_or_else(|| origin.function.name.into(), objects::standard_name);
        });
        true
    }

    pub fn start(&self, mpi: &Process, operation: &Rc<Operation>, step: &MethodCall, arrays: &[Array]) {
        let mut entered = self.entered.borrow_mut();
        let Some(entered) = entered.last_mut().filter(|entered| entered.origin.index == step.index) else { return };
        let is_collective = matches!(operation.action, Action::Collective { .. });
        // A scan of objects scatters what it has gathered.
        if step.name.is_some() && (pickles::carries_lengths(operation) || is_collective && entered.has_collective) {
            return;
        }
        entered.has_collective |= is_collective;
        self.recorder.record(mpi, operation, step.name.is_none());
        self.recorder.amend(step.index, |call| {
            let first_buffer = call.buffers.len().saturating_sub(operation.buffers.len());
            let content = match step.name {
                Some(name) => show_objects(call, first_buffer, name, operation, step),
                None => show_arrays(&mut call.buffers[first_buffer..], operation, arrays),
            };
            self.operations.borrow_mut().insert(operation.id, content);
        });
    }

    pub fn sent(&self, mpi: &Process, operation: &Operation, to: Rank, envelope: &Envelope, payload: &[u8]) {
        match self.content(operation) {
            Some(Content::Numbers) => self.recorder.sent(mpi, operation, to, envelope, payload),
            Some(Content::Objects { .. }) => self.recorder.sent(mpi, operation, to, envelope, &[]),
            None => {}
        }
    }

    pub fn matched(&self, mpi: &Process, operation: &Operation, envelope: &Envelope) {
        if self.content(operation).is_some() {
            self.recorder.matched(mpi, operation, envelope);
        }
    }

    pub fn complete(&self, mpi: &Process, operation: &Rc<Operation>, status: Option<&Status>) {
        let content = self.operations.borrow_mut().remove(&operation.id);
        match (content, self.entered.borrow_mut().last_mut()) {
            (Some(Content::Numbers), _) => self.recorder.completed(mpi, operation, status),
            (Some(content), Some(entered)) => {
                entered.completed.push((operation.clone(), content, status.is_some_and(|status| !status.cancelled)));
            }
            (Some(_), None) => self.recorder.completed(mpi, operation, None),
            (None, _) => {}
        }
    }

    pub fn end(&self, mpi: &Process, step: &mut MethodCall) {
        let Some(entered) = self.entered.borrow_mut().pop_if(|entered| entered.origin.index == step.index) else {
            return;
        };
        mpi.call.origin.set(entered.origin);
        let mut unpickled = std::mem::take(&mut step.unpickled).into_iter();
        for (operation, content, has_succeeded) in entered.completed {
            if let (Content::Objects { first_buffer, buffers }, true) = (content, has_succeeded) {
                self.recorder.amend(operation.origin.index, |call| {
                    for buffer in call.buffers.iter_mut().skip(first_buffer).take(buffers) {
                        let is_sent = buffer.role == Role::Send;
                        buffer.after =
                            if is_sent { buffer.before.clone() } else { objects::values(buffer, &mut unpickled) };
                        // The name of an `irecv`'s result is that of its request.
                        if !is_sent && operation.origin.index != step.index {
                            buffer.name = step.begin.target.clone();
                        }
                    }
                });
            }
            // Without a status the recorder leaves the buffers as they are.
            self.recorder.completed(mpi, &operation, None);
        }
        self.recorder.returned(mpi);
    }

    fn has_entered(&self, step: &MethodCall) -> bool {
        self.entered.borrow().last().is_some_and(|entered| entered.origin.index == step.index)
    }

    fn content(&self, operation: &Operation) -> Option<Content> {
        self.operations.borrow().get(&operation.id).copied()
    }
}

fn show_arrays(buffers: &mut [Buffer], operation: &Operation, arrays: &[Array]) -> Content {
    for (buffer, transfer) in buffers.iter_mut().zip(&operation.buffers) {
        if let Some(array) = arrays::find(arrays, transfer.argument.value) {
            array.locate(buffer, transfer.argument.address());
        }
    }
    Content::Numbers
}

fn show_objects(call: &mut Call, first_buffer: usize, name: &str, operation: &Operation, step: &MethodCall) -> Content {
    let mut pickles = call.buffers.split_off(first_buffer);
    if let Some(buffers) = objects::reduction_buffers(name, operation, call.rank) {
        (pickles, call.op, call.root) = (buffers, step.op.clone(), call.root.filter(|_| name == "MPI_reduce"));
    }
    let mut pickled = step.pickled.iter().cloned();
    for pickles in &pickles {
        let is_sent = pickles.role == Role::Send;
        let name = if is_sent { &step.begin.sent } else { &step.begin.target };
        let mut buffer = objects::as_objects(pickles, name.as_ref());
        if is_sent {
            buffer.before = objects::values(&buffer, &mut pickled);
        }
        call.buffers.push(buffer);
    }
    Content::Objects { first_buffer, buffers: pickles.len() }
}
