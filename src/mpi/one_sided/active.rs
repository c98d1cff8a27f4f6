//! Synchronisation in which the target takes part: fences, and post, start, complete and wait (sections 11.5.1, 11.5.2).

use super::Window;
use super::epochs::{Epochs, assertion, since};
use super::lane::{Reach, wait_for_all};
use super::problem::WindowProblem;
use super::wire::Message;
use crate::mpi::abi::{Int, Out};
use crate::mpi::collective::Collective;
use crate::mpi::constants::*;
use crate::mpi::group::Group;
use crate::mpi::{Mpi, Operation, Process, Result, Status, functions};
use std::rc::Rc;

functions!(
    /// Completes all ranks' accesses since the last fence, and lets new ones follow.
    async fn MPI_Win_fence(mpi: &Mpi, assert: Int, win: Rc<Window>) -> Result {
        let choices = "MPI_MODE_NOSTORE, MPI_MODE_NOPUT, MPI_MODE_NOPRECEDE, MPI_MODE_NOSUCCEED";
        let assert = assertion(assert, MODE_NOSTORE | MODE_NOPUT | MODE_NOPRECEDE | MODE_NOSUCCEED, choices)?;
        win.check_only_fenced(mpi)?;
        if let Some(access) = win.epochs.borrow().fenced_access.filter(|_| assert & MODE_NOPRECEDE != 0) {
            let line = mpi.place_of(access).line;
            return Err(since(mpi, access, WindowProblem::BrokenNoPrecede { access: access.function.name, line }));
        }
        if assert & MODE_NOPRECEDE == 0 {
            win.check_no_lock_inside(mpi);
        }
        let fences = win.epochs.borrow().fences + 1;
        win.look_for_stores(mpi, true);
        win.note_fence(mpi, fences, assert & MODE_NOPUT != 0);
        let completed = win.complete(mpi, win.everyone(), Reach::Target).await;
        meet(mpi, &win, assert).await?;
        let is_after_fence = assert & MODE_NOSUCCEED == 0;
        let is_meant_for_fence = is_after_fence && (fences == 1 || assert & MODE_NOPRECEDE != 0);
        win.epochs.replace(Epochs { fences, is_after_fence, is_meant_for_fence, ..Epochs::default() });
        if is_after_fence {
            win.renew_watch(mpi);
        }
        completed.map(drop)
    }

    /// Opens this rank's window to a group of origins.
    async fn MPI_Win_post(mpi: &Mpi, group: Rc<Group>, assert: Int, win: Rc<Window>) -> Result {
        let choices = "MPI_MODE_NOCHECK, MPI_MODE_NOSTORE, MPI_MODE_NOPUT";
        let assert = assertion(assert, MODE_NOCHECK | MODE_NOSTORE | MODE_NOPUT, choices)?;
        let origins = win.ranks_of(&group)?;
        win.check_no_fenced_access(mpi)?;
        win.check_closed(mpi, win.epochs.borrow().post.as_ref().map(|&(post, _)| post))?;
        let completions = origins.iter().map(|&origin| win.expect(mpi, origin)).collect::<Result<_>>()?;
        win.epochs.borrow_mut().post = Some((mpi.call.origin.get(), completions));
        win.look_for_stores(mpi, true);
        win.renew_watch(mpi);
        win.conflicts.borrow_mut().expose((assert & MODE_NOPUT != 0).then(|| mpi.call.origin.get()));
        origins.into_iter().for_each(|origin| win.send(mpi, origin, &Message::Posted));
        Ok(())
    }

    /// Begins accesses to a group of targets. Each waits for that target's `MPI_Win_post`.
    async fn MPI_Win_start(mpi: &Mpi, group: Rc<Group>, assert: Int, win: Rc<Window>) -> Result {
        assertion(assert, MODE_NOCHECK, "MPI_MODE_NOCHECK")?;
        let targets = win.ranks_of(&group)?;
        win.check_no_fenced_access(mpi)?;
        win.check_closed(mpi, win.epochs.borrow().start.or(win.any_lock()))?;
        win.epochs.borrow_mut().start = Some(mpi.call.origin.get());
        for target in targets {
            win.lanes.borrow_mut()[target].start = Some(win.expect(mpi, target)?);
            win.match_post(target);
        }
        Ok(())
    }

    /// Completes the accesses since `MPI_Win_start`.
    async fn MPI_Win_complete(mpi: &Mpi, win: Rc<Window>) -> Result {
        win.epochs.borrow().start.ok_or_else(|| win.not_open(mpi, "MPI_Win_start"))?;
        let start_of = |target: usize| Some((target, win.lanes.borrow()[target].start.clone()?));
        let (targets, starts): (Vec<usize>, Vec<Rc<Operation>>) = win.everyone().filter_map(start_of).unzip();
        wait_for_all(mpi, &starts).await?;
        let completed = win.complete(mpi, win.everyone(), Reach::Target).await;
        for target in targets {
            win.lanes.borrow_mut()[target].start = None;
            win.send(mpi, target, &Message::Completed);
        }
        win.epochs.borrow_mut().start = None;
        completed.map(drop)
    }

    /// Waits until every origin of `MPI_Win_post` has completed its accesses.
    async fn MPI_Win_wait(mpi: &Mpi, win: Rc<Window>) -> Result {
        win.look_for_stores(mpi, true);
        wait_for_all(mpi, &win.completions(mpi)?).await?;
        win.epochs.borrow_mut().post = None;
        win.conflicts.borrow_mut().end_exposure(mpi);
        Ok(())
    }

    /// `MPI_Win_wait`, if that would not wait.
    #[is(Polls)]
    async fn MPI_Win_test(mpi: &Mpi, win: Rc<Window>, flag: Out<bool>) -> Result {
        let completions = win.completions(mpi)?;
        let all_done = || completions.iter().all(|operation| operation.is_finished()).then_some(());
        let is_done = mpi.poll_for(&completions, false, all_done).await.is_some();
        flag.set(mpi, is_done)?;
        if is_done { MPI_Win_wait(mpi, win).await } else { Ok(()) }
    }
);

/// A barrier. In check mode it also compares the assertions that all ranks must make alike.
async fn meet(mpi: &Mpi, win: &Window, assert: i32) -> Result {
    let collective = Collective::internal(mpi, &win.communicator);
    if !mpi.settings.checking {
        return mpi.wait(&collective.barrier()?).await.map(drop);
    }
    let assertions = [("MPI_MODE_NOPRECEDE", MODE_NOPRECEDE), ("MPI_MODE_NOSUCCEED", MODE_NOSUCCEED)];
    let own = assertions.map(|(_, bit)| (assert & bit == 0).then_some(mpi.settings.rank.0));
    let first_without =
        collective.fold(own, |[one, two], [later_one, later_two]| [one.or(later_one), two.or(later_two)]);
    for ((assertion, bit), without) in assertions.into_iter().zip(first_without.await?) {
        if let Some(without) = without.filter(|_| assert & bit != 0) {
            let with = mpi.settings.rank.0;
            mpi.note(&WindowProblem::AssertionsDiffer { assertion, with, without });
        }
    }
    Ok(())
}

impl Window {
    pub(super) fn hear_posted(&self, target: usize) {
        self.lanes.borrow_mut()[target].posts += 1;
        self.match_post(target);
    }

    pub(super) fn hear_completed(&self, origin: usize) {
        let epochs = self.epochs.borrow();
        let mut completions = epochs.post.iter().flat_map(|(_, completions)| completions);
        if let Some(completion) = completions.find(|one| one.receiving_from.get() == Some(self.member(origin))) {
            completion.finish(Ok(Status::EMPTY));
        }
    }

    /// In an epoch of `MPI_Win_start`, waits until the target has opened its window.
    pub(super) async fn await_post(&self, mpi: &Process, target: usize) {
        let Some(start) = self.lanes.borrow()[target].start.clone() else { return };
        mpi.wait_until(std::slice::from_ref(&start), false, || start.is_finished().then_some(())).await;
    }

    fn match_post(&self, target: usize) {
        let lane = &mut self.lanes.borrow_mut()[target];
        if let Some(start) = lane.start.as_ref().filter(|start| lane.posts > 0 && !start.is_finished()) {
            start.finish(Ok(Status::EMPTY));
            lane.posts -= 1;
        }
    }

    fn completions(&self, mpi: &Process) -> Result<Vec<Rc<Operation>>> {
        let completions = self.epochs.borrow().post.as_ref().map(|(_, completions)| completions.clone());
        completions.ok_or_else(|| self.not_open(mpi, "MPI_Win_post"))
    }

    fn ranks_of(&self, group: &Group) -> Result<Vec<usize>> {
        self.communicator.check_holds(group)?;
        Ok(group.iter().filter_map(|&member| self.communicator.group.position(member)).collect())
    }
}
