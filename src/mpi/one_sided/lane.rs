//! An origin's accesses to one target, from their start until a synchronisation completes them.

use super::Window;
use super::problem::WindowProblem;
use super::wire::Message;
use crate::mpi::remarks::Hole;
use crate::mpi::{Action, Error, Operation, Origin, Process, Region, Remote, Result, Role, Status, Transfer};
use std::rc::Rc;

/// With more bytes on their way, an origin waits for its target to catch up.
const MOST_AHEAD: u64 = 4 << 20;
/// With more accesses it completes them early, which no correct program can tell.
const MOST_PENDING: usize = 1 << 14;

#[derive(Default)]
pub struct Lane {
    pending: Vec<Rc<Operation>>,
    /// Bytes since the target last confirmed all accesses.
    ahead: u64,
    /// The target is yet to confirm some access.
    needs_flush: bool,
    pub lock: Option<Lock>,
    /// The target's posts that no start has met.
    pub posts: u32,
    /// In an access epoch that includes the target; finished by its post.
    pub start: Option<Rc<Operation>>,
}

#[derive(Clone, Copy)]
pub struct Lock {
    pub taken: Origin,
    /// Not so with `MPI_MODE_NOCHECK`.
    pub is_known_to_target: bool,
}

pub struct Asked {
    pub operation: Rc<Operation>,
    /// Where the target's old values go.
    pub result: Option<Region>,
    /// The target's side, if the access is being recorded.
    pub shown: Option<Transfer>,
}

/// How far a synchronisation takes the accesses.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    Origin,
    Target,
}

impl Window {
    /// An operation that stands for waiting on `peer`, until someone finishes it.
    pub(super) fn expect(&self, mpi: &Process, peer: usize) -> Result<Rc<Operation>> {
        let operation = mpi.begin(Some(&self.communicator), Action::OneSided { op: None }, Vec::new())?;
        operation.receiving_from.set(Some(self.member(peer)));
        Ok(operation)
    }

    /// Sends `peer` a question. The operation completes with the last of its `answers`.
    pub(super) fn ask<'a>(
        &self,
        mpi: &Process,
        peer: usize,
        answers: usize,
        question: impl FnOnce(u64) -> Message<'a>,
    ) -> Result<Rc<Operation>> {
        let operation = self.expect(mpi, peer)?;
        operation.replies_due.set(answers as u32);
        operation.finish(Ok(Status::EMPTY));
        self.asked.borrow_mut().insert(operation.id, Asked { operation: operation.clone(), result: None, shown: None });
        self.send(mpi, peer, &question(operation.id));
        Ok(operation)
    }

    pub(super) fn hear_answer(&self, ticket: u64) {
        let mut asked = self.asked.borrow_mut();
        let Some(Asked { operation, .. }) = asked.get(&ticket) else { return };
        operation.replies_due.update(|due| due.saturating_sub(1));
        if operation.replies_due.get() == 0 {
            asked.remove(&ticket);
        }
    }

    pub(super) fn hear_accessed(
        &self,
        mpi: &Process,
        target: usize,
        ticket: u64,
        [before, after]: [&[u8]; 2],
        holes: &[Hole],
    ) {
        let Some(Asked { operation, result, shown }) = self.asked.borrow_mut().remove(&ticket) else { return };
        if let Some(mut transfer) = shown {
            if operation.origin.function.name == "MPI_Compare_and_swap" && before == after {
                transfer.shares.retain(|share| share.role == Role::Send);
            }
            let name = self.memory_name(mpi, target);
            let remote = Remote { rank: self.member(target), name, transfer, before, after, holes };
            mpi.observers().for_each(|observer| observer.reached_window(mpi, &operation, &remote));
        }
        let written = result.as_ref().map_or(Ok(()), |result| result.write(mpi, before));
        if let Some((result, unset)) = result.zip(mpi.memory.unset()).filter(|_| !holes.is_empty()) {
            unset.mark(&result.runs(before.len() as u64), holes);
        }
        let placed = |error: Error| error.at(vec![mpi.place_of(operation.origin)]);
        operation.finish(written.map(|()| Status::EMPTY).map_err(placed));
    }

    pub(super) fn hear_not_attached(&self, mpi: &Process, target: usize, ticket: u64) {
        let Some(Asked { operation, .. }) = self.asked.borrow_mut().remove(&ticket) else { return };
        let problem =
            WindowProblem::NotAttached { access: operation.origin.function.name, window: self.name(mpi), target };
        operation.finish(Err(Error::from(problem).at(vec![mpi.place_of(operation.origin)])));
    }

    /// Before another access, keeps the memory that a long epoch needs bounded.
    pub(super) async fn make_room(&self, mpi: &Process, target: usize) -> Result {
        let (pending, ahead) = (self.lanes.borrow()[target].pending.len(), self.lanes.borrow()[target].ahead);
        if pending >= MOST_PENDING {
            self.complete(mpi, target..target + 1, Reach::Target).await?;
        } else if ahead >= MOST_AHEAD {
            wait_for_all(mpi, &Vec::from_iter(self.flush(mpi, target)?)).await?;
        }
        Ok(())
    }

    /// The access has been sent. A read that the target answers needs no further confirmation.
    pub(super) fn add_pending(&self, target: usize, operation: &Rc<Operation>, bytes: u64, is_answered: bool) {
        let lane = &mut self.lanes.borrow_mut()[target];
        lane.pending.push(operation.clone());
        lane.ahead += bytes;
        lane.needs_flush |= !is_answered || self.mirror.is_some() || lane.ahead >= MOST_AHEAD;
        operation.sent_to.borrow_mut().insert(self.member(target));
    }

    /// Completes the accesses to `targets`. Tells whether that took an answer from another process.
    pub(super) async fn complete(&self, mpi: &Process, targets: std::ops::Range<usize>, reach: Reach) -> Result<bool> {
        let (mut operations, mut has_listened) = (Vec::new(), false);
        for target in targets.clone() {
            let first = operations.len();
            if reach == Reach::Target || self.mirror.is_some() {
                operations.extend(self.flush(mpi, target)?);
            }
            let lane = &mut self.lanes.borrow_mut()[target];
            operations.append(&mut lane.pending);
            let is_awaited = |operation: &Rc<Operation>| !mpi.is_complete(operation);
            has_listened |= target != self.communicator.rank && operations[first..].iter().any(is_awaited);
        }
        wait_for_all(mpi, &operations).await?;
        mpi.messages.order.borrow_mut().complete(|stream| {
            stream.window == self.communicator.context
                && (stream.fetches || reach == Reach::Target)
                && targets.clone().any(|target| self.member(target) == stream.target)
        });
        // A result buffer may lie in the shared window.
        if !operations.is_empty() {
            self.publish(mpi).await?;
        }
        Ok(has_listened)
    }

    fn flush(&self, mpi: &Process, target: usize) -> Result<Option<Rc<Operation>>> {
        if !std::mem::take(&mut self.lanes.borrow_mut()[target].needs_flush) {
            return Ok(None);
        }
        self.lanes.borrow_mut()[target].ahead = 0;
        let answers = if self.mirror.is_some() { self.parts.len() } else { 1 };
        self.ask(mpi, target, answers, |ticket| Message::Flush { ticket }).map(Some)
    }
}

/// Concludes all of them, and gives the first error.
pub async fn wait_for_all(mpi: &Process, operations: &[Rc<Operation>]) -> Result {
    let mut pending = operations;
    let all_done = || {
        pending = &pending[pending.iter().take_while(|operation| mpi.is_complete(operation)).count()..];
        pending.is_empty().then_some(())
    };
    mpi.wait_until(operations, false, all_done).await;
    let outcomes: Vec<Result<Status>> = operations.iter().map(|operation| mpi.conclude(operation)).collect();
    outcomes.into_iter().try_for_each(|outcome| outcome.map(drop))
}
