//! The call that a process is making.

use super::abi::{Declaration, MAX_ARGUMENTS};
use super::callback::Callback;
use super::{Communicator, Operation};
use crate::finding::{Place, Text};
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

#[derive(Default)]
pub struct CurrentCall {
    pub origin: Cell<Origin>,
    pub arguments: Cell<[i64; MAX_ARGUMENTS]>,
    /// What it waits or polls for.
    pub awaited: RefCell<Awaited>,
    /// It only wants its driver to look for messages, without sleeping.
    pub yielding: Cell<bool>,
    /// The program's functions that must run before it returns.
    pub callbacks: RefCell<VecDeque<Callback>>,
    /// The communicator of a request that failed in it.
    pub(super) blamed: RefCell<Option<Rc<Communicator>>>,
    /// While it stands for the calls of several threads: what each thread waits for.
    pub threads: RefCell<Vec<(Text, Place)>>,
}

impl CurrentCall {
    /// Swaps what a call keeps while it waits with that of another thread's. Any thread may run the callbacks.
    pub fn exchange(&self, other: &CurrentCall) {
        self.awaited.swap(&other.awaited);
        self.blamed.swap(&other.blamed);
    }
}

/// Which call this is, and where the program made it.
#[derive(Clone, Copy)]
pub struct Origin {
    pub function: &'static Declaration,
    pub site: u32,
    /// Counts this process's MPI calls.
    pub index: u64,
    /// 0 is the thread that the program started on.
    pub thread: u32,
}

impl Default for Origin {
    fn default() -> Origin {
        Origin { function: &Declaration::NONE, site: 0, index: 0, thread: 0 }
    }
}

#[derive(Clone, Default)]
pub struct Awaited {
    pub operations: Vec<Rc<Operation>>,
    /// One of them is enough.
    pub any: bool,
}
