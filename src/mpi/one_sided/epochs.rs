//! Which epochs a process has open on a window, and what they allow (section 11.5).

use super::Window;
use super::problem::WindowProblem;
use super::wire::Epoch;
use crate::finding::Problem;
use crate::mpi::abi::Int;
use crate::mpi::{Error, Operation, Origin, Process, Result};
use std::rc::Rc;

#[derive(Default)]
pub struct Epochs {
    pub fences: u64,
    /// The last fence lets accesses follow. Until one does, the program may as well lock or start.
    pub is_after_fence: bool,
    /// The first access since that fence.
    pub fenced_access: Option<Origin>,
    /// That fence could complete nothing, so it was there to open an epoch, and nothing else has synchronised since.
    pub is_meant_for_fence: bool,
    /// The lock of an access since that fence.
    pub locked: Option<Origin>,
    pub start: Option<Origin>,
    /// With an operation for each origin, which its `MPI_Win_complete` finishes.
    pub post: Option<(Origin, Vec<Rc<Operation>>)>,
}

impl Window {
    /// The epoch that an access to `target` belongs to.
    pub(super) fn epoch_for(&self, mpi: &Process, target: usize) -> Result<Epoch> {
        let (epochs, lane) = (&mut *self.epochs.borrow_mut(), &self.lanes.borrow()[target]);
        let problem = match (lane.lock, &lane.start) {
            (Some(lock), _) => {
                epochs.locked = Some(lock.taken);
                return Ok(Epoch::Lock);
            }
            (_, Some(_)) => return Ok(Epoch::Exposure),
            _ if self.any_lock().is_some() => WindowProblem::TargetNotLocked { window: self.name(mpi), target },
            _ if epochs.start.is_some() => WindowProblem::TargetNotStarted { window: self.name(mpi), target },
            _ if epochs.is_after_fence => {
                epochs.fenced_access.get_or_insert(mpi.call.origin.get());
                return Ok(Epoch::Fence(epochs.fences));
            }
            _ => WindowProblem::OutsideEpoch { window: self.name(mpi) },
        };
        Err(problem.into())
    }

    /// The call that took one of the locks that this process holds.
    pub(super) fn any_lock(&self) -> Option<Origin> {
        self.lanes.borrow().iter().find_map(|lane| lane.lock).map(|lock| lock.taken)
    }

    pub(super) fn check_all_closed(&self, mpi: &Process) -> Result {
        self.check_no_fenced_access(mpi)?;
        self.check_only_fenced(mpi)
    }

    pub(super) fn check_only_fenced(&self, mpi: &Process) -> Result {
        let epochs = self.epochs.borrow();
        self.check_closed(mpi, self.any_lock().or(epochs.start).or(epochs.post.as_ref().map(|&(post, _)| post)))
    }

    pub(super) fn check_no_fenced_access(&self, mpi: &Process) -> Result {
        let Some(access) = self.epochs.borrow().fenced_access else { return Ok(()) };
        let (window, line) = (self.name(mpi), mpi.place_of(access).line);
        Err(since(mpi, access, WindowProblem::AccessNotCompleted { window, access: access.function.name, line }))
    }

    /// At a fence that may end an epoch.
    pub(super) fn check_no_lock_inside(&self, mpi: &Process) {
        let epochs = self.epochs.borrow();
        if let Some(lock) = epochs.locked.filter(|_| epochs.is_meant_for_fence) {
            let problem = WindowProblem::LockBetweenFences { window: self.name(mpi), opener: lock.function.name };
            mpi.report(
                problem.at(vec![mpi.place_of(lock), mpi.place_of(mpi.call.origin.get())]),
                mpi.call.origin.get(),
            );
        }
    }

    /// Fails if there is a call whose epoch is in the way.
    pub(super) fn check_closed(&self, mpi: &Process, opened: Option<Origin>) -> Result {
        let Some(opened) = opened else { return Ok(()) };
        let (window, opener, line) = (self.name(mpi), opened.function.name, mpi.place_of(opened).line);
        let closer = match opener {
            "MPI_Win_lock" => "MPI_Win_unlock",
            "MPI_Win_lock_all" => "MPI_Win_unlock_all",
            "MPI_Win_start" => "MPI_Win_complete",
            _ => "MPI_Win_wait",
        };
        Err(since(mpi, opened, WindowProblem::EpochStillOpen { window, opener, line, closer }))
    }

    pub(super) fn not_open(&self, mpi: &Process, opener: &'static str) -> Error {
        WindowProblem::EpochNotOpen { window: self.name(mpi), opener }.into()
    }
}

/// An error of the current call that goes back to an `earlier` one.
pub fn since(mpi: &Process, earlier: Origin, problem: WindowProblem) -> Error {
    Error::from(problem).at(vec![mpi.place_of(mpi.call.origin.get()), mpi.place_of(earlier)])
}

pub fn assertion(given: Int, allowed: i32, choices: &'static str) -> Result<i32> {
    match given.value & !allowed {
        0 => Ok(given.value),
        _ => Err(WindowProblem::BadAssertion { value: given.value, choices }.into()),
    }
}
