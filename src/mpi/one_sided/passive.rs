//! Synchronisation by the origin alone: locks and flushes (sections 11.5.3 and 11.5.4).

use super::Window;
use super::epochs::assertion;
use super::lane::{Lock, Reach, wait_for_all};
use super::problem::WindowProblem;
use super::wire::Message;
use crate::mpi::abi::Int;
use crate::mpi::constants::*;
use crate::mpi::{Mpi, Process, Result, functions};
use std::ops::Range;
use std::rc::Rc;

functions!(
    /// Begins accesses to one target, alone or together with other shared locks.
    #[is(Waits)]
    async fn MPI_Win_lock(mpi: &Mpi, lock_type: i32, rank: Int, assert: Int, win: Rc<Window>) -> Result {
        if !matches!(lock_type, LOCK_EXCLUSIVE | LOCK_SHARED) {
            return Err(WindowProblem::BadLockType { value: lock_type }.into());
        }
        win.lock(mpi, win.only(rank)?, lock_type == LOCK_EXCLUSIVE, assert).await
    }

    /// A shared lock on every rank.
    #[is(Waits)]
    async fn MPI_Win_lock_all(mpi: &Mpi, assert: Int, win: Rc<Window>) -> Result {
        win.lock(mpi, win.everyone(), false, assert).await
    }

    /// Completes the accesses to a target, and gives its lock back.
    async fn MPI_Win_unlock(mpi: &Mpi, rank: Int, win: Rc<Window>) -> Result {
        win.unlock(mpi, win.only(rank)?, "MPI_Win_lock").await
    }

    /// Completes all accesses, and gives back the locks of `MPI_Win_lock_all`.
    async fn MPI_Win_unlock_all(mpi: &Mpi, win: Rc<Window>) -> Result {
        win.unlock(mpi, win.everyone(), "MPI_Win_lock_all").await
    }

    /// Completes the accesses to a locked target, and keeps the lock.
    async fn MPI_Win_flush(mpi: &Mpi, rank: Int, win: Rc<Window>) -> Result {
        win.flush_locked(mpi, win.only(rank)?, Reach::Target).await
    }

    /// `MPI_Win_flush` for every target.
    async fn MPI_Win_flush_all(mpi: &Mpi, win: Rc<Window>) -> Result {
        win.flush_locked(mpi, win.everyone(), Reach::Target).await
    }

    /// Frees the origin buffers of the accesses to a locked target, which may not have their data yet.
    async fn MPI_Win_flush_local(mpi: &Mpi, rank: Int, win: Rc<Window>) -> Result {
        win.flush_locked(mpi, win.only(rank)?, Reach::Origin).await
    }

    /// `MPI_Win_flush_local` for every target.
    async fn MPI_Win_flush_local_all(mpi: &Mpi, win: Rc<Window>) -> Result {
        win.flush_locked(mpi, win.everyone(), Reach::Origin).await
    }

    /// Lets this rank's loads and stores meet the other ranks' accesses.
    async fn MPI_Win_sync(mpi: &Mpi, _win: Rc<Window>) -> Result {
        mpi.yield_once().await;
        Ok(())
    }
);

impl Window {
    /// One rank, or none for `MPI_PROC_NULL`.
    fn only(&self, rank: Int) -> Result<Range<usize>> {
        if rank.value == PROC_NULL { Ok(0..0) } else { rank.rank_in(self.parts.len()).map(|rank| rank..rank + 1) }
    }

    async fn lock(&self, mpi: &Process, targets: Range<usize>, is_exclusive: bool, assert: Int) -> Result {
        let is_known_to_target = assertion(assert, MODE_NOCHECK, "MPI_MODE_NOCHECK")? == 0;
        self.check_no_fenced_access(mpi)?;
        let held = self.lanes.borrow()[targets.clone()].iter().find_map(|lane| lane.lock);
        self.check_closed(mpi, held.map(|lock| lock.taken).or(self.epochs.borrow().start))?;
        // A loop that locks its own window to look at it must let the others' accesses in.
        if targets.contains(&self.communicator.rank) {
            self.conflicts.borrow_mut().has_locked_own = true;
            mpi.yield_once().await;
        }
        let ask = |target| self.ask(mpi, target, 1, |ticket| Message::Lock { ticket, is_exclusive });
        wait_for_all(mpi, &targets.clone().filter(|_| is_known_to_target).map(ask).collect::<Result<Vec<_>>>()?)
            .await?;
        let lock = Lock { taken: mpi.call.origin.get(), is_known_to_target };
        self.lanes.borrow_mut()[targets].iter_mut().for_each(|lane| lane.lock = Some(lock));
        Ok(())
    }

    async fn unlock(&self, mpi: &Process, targets: Range<usize>, opener: &'static str) -> Result {
        let is_held =
            |target: usize| self.lanes.borrow()[target].lock.is_some_and(|lock| lock.taken.function.name == opener);
        match targets.clone().find(|&target| !is_held(target)) {
            Some(target) if opener == "MPI_Win_lock" && self.lanes.borrow()[target].lock.is_none() => {
                return Err(WindowProblem::TargetNotLocked { window: self.name(mpi), target }.into());
            }
            Some(_) => return Err(self.not_open(mpi, opener)),
            None => {}
        }
        let completed = self.complete(mpi, targets.clone(), Reach::Target).await;
        for target in targets {
            if self.lanes.borrow_mut()[target].lock.take().is_some_and(|lock| lock.is_known_to_target) {
                self.send(mpi, target, &Message::Unlock);
            }
        }
        // Others may be waiting for the lock on this process's own window.
        mpi.catch_up();
        completed.map(drop)
    }

    async fn flush_locked(&self, mpi: &Process, targets: Range<usize>, reach: Reach) -> Result {
        let is_locked = self.lanes.borrow()[targets.clone()].iter().any(|lane| lane.lock.is_some());
        match (targets.len(), is_locked) {
            (0, _) | (_, true) => {}
            (1, _) => {
                return Err(WindowProblem::TargetNotLocked { window: self.name(mpi), target: targets.start }.into());
            }
            _ => return Err(self.not_open(mpi, "MPI_Win_lock_all")),
        }
        if !self.complete(mpi, targets, reach).await? {
            mpi.yield_once().await;
        }
        Ok(())
    }
}
