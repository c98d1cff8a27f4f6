//! One-sided communication (chapter 11).
//!
//! An origin sends each access at once, and the target applies it during whatever call it is in. Frames between two
//! ranks keep their order, so one answer from the target confirms all accesses before it.

pub mod access;
pub mod active;
mod conflicts;
pub mod creation;
mod epochs;
mod lane;
mod locks;
pub mod passive;
mod problem;
pub mod properties;
mod shared;
mod target;
mod wire;

pub use conflicts::Owner;

use super::abi::{HandleKind, Object, Properties};
use super::constants::ERR_WIN;
use super::info::Info;
use super::{Communicator, Process, Rank, Result};
use crate::finding::Place;
use conflicts::Conflicts;
use epochs::Epochs;
use lane::{Asked, Lane};
use locks::Locks;
use serde::{Deserialize, Serialize};
use shared::Mirror;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

pub struct Window {
    /// Its own, for fences. Its properties are the window's.
    pub communicator: Rc<Communicator>,
    flavor: i32,
    /// Where this process's part lies; 0 in a dynamic window.
    base: u64,
    /// The variable or allocation of the program that it lay in at first, where known.
    holder: Option<std::ops::Range<u64>>,
    /// The call during which that was last looked for.
    holder_seen: Cell<Option<u64>>,
    /// By rank.
    parts: Vec<Part>,
    /// What the window took from the guest's heap.
    allocations: Vec<u64>,
    hints: Info,
    epochs: RefCell<Epochs>,
    /// By rank, this process as an origin.
    lanes: RefCell<Vec<Lane>>,
    /// By the operation's id, the questions that await an answer.
    asked: RefCell<BTreeMap<u64, Asked>>,
    /// The start and end of each piece of a dynamic window.
    attached: RefCell<BTreeMap<u64, u64>>,
    locks: RefCell<Locks>,
    conflicts: RefCell<Conflicts>,
    mirror: Option<Mirror>,
}

/// The memory that one process offers.
#[derive(Clone, Serialize, Deserialize)]
struct Part {
    size: u64,
    unit: u64,
    /// What its program calls it.
    name: Option<String>,
}

impl Object for Window {
    const KIND: HandleKind = HandleKind {
        number: 10,
        c_name: "MPI_Win",
        null: "MPI_WIN_NULL",
        error_class: ERR_WIN,
        free: Some("MPI_Win_free"),
        predefined: |_| Vec::new(),
    };

    fn properties(&self) -> Option<&Properties> {
        Some(&self.communicator.properties)
    }
}

/// A process's windows, by their communicator's context.
#[derive(Default)]
pub struct Windows(RefCell<BTreeMap<u64, Rc<Window>>>);

impl Windows {
    pub fn is_empty(&self) -> bool {
        self.0.borrow().is_empty()
    }

    fn all(&self) -> Vec<Rc<Window>> {
        self.0.borrow().values().cloned().collect()
    }
}

impl Window {
    fn member(&self, rank: usize) -> Rank {
        self.communicator.group[rank]
    }

    fn everyone(&self) -> std::ops::Range<usize> {
        0..self.parts.len()
    }

    fn memory_name(&self, mpi: &Process, rank: usize) -> String {
        self.parts[rank].name.clone().unwrap_or_else(|| self.name(mpi))
    }

    /// Where this process made it.
    fn place(&self, mpi: &Process) -> Option<Place> {
        self.communicator.properties.made.get().map(|(origin, _)| mpi.place_of(origin))
    }

    fn name(&self, mpi: &Process) -> String {
        self.communicator.properties.label(mpi).unwrap_or_else(|| "win".into())
    }
}

/// Before a call through which other ranks may learn how far this one has come.
pub(super) async fn release(mpi: &Process) -> Result {
    let (function, used) = (mpi.call.origin.get().function, mpi.argument_of_kind::<Window>());
    let is_access = used.is_some() && function.parameters.iter().any(|parameter| parameter.name == "target_disp");
    for window in mpi.windows.all() {
        let is_own = used.as_ref().is_some_and(|used| Rc::ptr_eq(used, &window));
        if !is_access {
            window.look_for_stores(mpi, false);
        }
        window.epochs.borrow_mut().is_meant_for_fence &= is_access || is_own;
        window.publish(mpi).await?;
    }
    mpi.catch_up();
    Ok(())
}

/// At `MPI_Finalize`.
pub(super) fn report_open_epochs(mpi: &Process) {
    mpi.windows.all().iter().for_each(|window| window.report_suspects(mpi));
    for error in mpi.windows.all().iter().filter_map(|window| window.check_all_closed(mpi).err()) {
        mpi.report(*error.finding, mpi.call.origin.get());
    }
}
