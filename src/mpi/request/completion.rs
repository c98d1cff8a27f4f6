//! Waiting for requests, and testing them (sections 3.7.3 and 3.7.5).

use super::{Kind, NewRequest, Request};
use crate::mpi::abi::{Given, Handle, Int, Out};
use crate::mpi::callback::Signature;
use crate::mpi::constants::{ERR_IN_STATUS, ERR_OTHER, SUCCESS, UNDEFINED};
use crate::mpi::{Error, Mpi, Operation, Process, Result, Status, functions};
use std::rc::Rc;

functions!(
    /// Waits until a request is complete.
    async fn MPI_Wait(mpi: &Mpi, request: NewRequest, status: Out<Status>) -> Result {
        complete_one(mpi, &Batch::read(mpi, request, 1)?, None, None, status).await
    }

    /// Completes a request if it is done, without waiting.
    #[is(Polls)]
    async fn MPI_Test(mpi: &Mpi, request: NewRequest, flag: Out<bool>, status: Out<Status>) -> Result {
        complete_one(mpi, &Batch::read(mpi, request, 1)?, None, Some(flag), status).await
    }

    /// Waits until one of the requests is complete.
    #[is(TakesAny)]
    async fn MPI_Waitany(mpi: &Mpi, count: Int, requests: NewRequest, index: Out<i32>, status: Out<Status>) -> Result {
        complete_one(mpi, &Batch::read_for_any(mpi, requests, count.length()?)?, Some(index), None, status).await
    }

    /// Completes one of the requests if any is done.
    #[is(Polls)]
    async fn MPI_Testany(
        mpi: &Mpi,
        count: Int,
        requests: NewRequest,
        index: Out<i32>,
        flag: Out<bool>,
        status: Out<Status>,
    ) -> Result {
        complete_one(mpi, &Batch::read_for_any(mpi, requests, count.length()?)?, Some(index), Some(flag), status).await
    }

    /// Waits until all the requests are complete.
    async fn MPI_Waitall(mpi: &Mpi, count: Int, requests: NewRequest, statuses: Out<Status>) -> Result {
        complete_all(mpi, requests, count.length()?, None, statuses).await
    }

    /// Completes the requests if all are done.
    #[is(Polls)]
    async fn MPI_Testall(
        mpi: &Mpi,
        count: Int,
        requests: NewRequest,
        flag: Out<bool>,
        statuses: Out<Status>,
    ) -> Result {
        complete_all(mpi, requests, count.length()?, Some(flag), statuses).await
    }

    /// Waits until at least one request is done, and completes those that are.
    #[is(TakesAny)]
    async fn MPI_Waitsome(
        mpi: &Mpi,
        incount: Int,
        requests: NewRequest,
        outcount: Out<i32>,
        indices: Out<i32>,
        statuses: Out<Status>,
    ) -> Result {
        complete_some(mpi, &Batch::read(mpi, requests, incount.length()?)?, true, outcount, indices, statuses).await
    }

    /// Completes those of the requests that are done.
    #[is(Polls)]
    async fn MPI_Testsome(
        mpi: &Mpi,
        incount: Int,
        requests: NewRequest,
        outcount: Out<i32>,
        indices: Out<i32>,
        statuses: Out<Status>,
    ) -> Result {
        complete_some(mpi, &Batch::read(mpi, requests, incount.length()?)?, false, outcount, indices, statuses).await
    }

    /// Tells whether a request is done, and leaves it as it is.
    #[is(Polls)]
    async fn MPI_Request_get_status(
        mpi: &Mpi,
        request: Given<Request>,
        flag: Out<bool>,
        status: Out<Status>,
    ) -> Result {
        let Some((request, operation)) =
            request.unless_null(mpi)?.and_then(|request| request.operation().map(|op| (request, op)))
        else {
            return flag.set(mpi, true).and_then(|()| status.set_empty(mpi));
        };
        let operations = [operation];
        let done = mpi.poll_for(&operations, false, || mpi.is_complete(&operations[0]).then_some(())).await.is_some();
        if done {
            mpi.observers().for_each(|observer| observer.seen_complete(mpi, &operations[0]));
        }
        flag.set(mpi, done)?;
        if done { status.set_status(mpi, request.outcome(mpi, &operations[0]).await?) } else { Ok(()) }
    }
);

/// The active requests of an array.
struct Batch {
    array: NewRequest,
    requests: Vec<(usize, Handle<Request>, Rc<Request>)>,
    operations: Vec<Rc<Operation>>,
}

impl Batch {
    fn read(mpi: &Process, array: NewRequest, length: usize) -> Result<Batch> {
        Batch::read_until(mpi, array, length, |_| false)
    }

    /// Of a long array only those up to the first that is done, or a loop of such calls would take very long.
    fn read_for_any(mpi: &Process, array: NewRequest, length: usize) -> Result<Batch> {
        const ALWAYS_CHECKED: usize = 64;
        if length <= ALWAYS_CHECKED {
            return Batch::read(mpi, array, length);
        }
        mpi.catch_up();
        Batch::read_until(mpi, array, length, |operation| mpi.is_complete(operation))
    }

    fn read_until(
        mpi: &Process,
        array: NewRequest,
        length: usize,
        is_last: impl Fn(&Operation) -> bool,
    ) -> Result<Batch> {
        let mut batch = Batch { array, requests: Vec::new(), operations: Vec::new() };
        for (index, handle) in array.read_lazily(mpi, length)?.enumerate().filter(|(_, handle)| !handle.is_null()) {
            let request = handle.object(mpi, array.argument.name)?;
            if let Some(operation) = request.operation() {
                batch.requests.push((index, handle, request));
                if is_last(batch.operations.push_mut(operation)) {
                    break;
                }
            }
        }
        Ok(batch)
    }

    async fn until<T>(&self, mpi: &Process, waits: bool, any: bool, found: impl FnMut() -> Option<T>) -> Option<T> {
        match waits {
            true => Some(mpi.wait_until(&self.operations, any, found).await),
            false => mpi.poll_for(&self.operations, any, found).await,
        }
    }

    fn done<'a>(&'a self, mpi: &'a Process) -> impl Iterator<Item = usize> {
        (0..self.operations.len()).filter(|&member| mpi.is_complete(&self.operations[member]))
    }

    /// Gives the member's outcome, and ends its request unless that is persistent.
    async fn retire(&self, mpi: &Process, member: usize) -> Result<Status> {
        let (index, handle, request) = &self.requests[member];
        // The same handle may stand twice in the array.
        handle.object(mpi, self.array.argument.name)?;
        request.active.take();
        let outcome = request.outcome(mpi, &self.operations[member]).await;
        if !matches!(request.kind, Kind::Persistent(_)) {
            handle.forget(mpi);
            self.array.at(mpi, *index).set(mpi, Handle::NULL)?;
        }
        request.free_state(mpi).await.and(outcome)
    }

    /// Retires each member into its status. If one failed, every status tells how its request fared.
    async fn retire_many(&self, mpi: &Process, members: Vec<(usize, Out<Status>)>) -> Result {
        let (mut codes, mut first_error) = (Vec::new(), None);
        for (member, status) in members {
            match self.retire(mpi, member).await {
                Ok(outcome) => status.set_status(mpi, outcome).map(|()| codes.push((status, SUCCESS)))?,
                Err(error) => codes.push((status, first_error.get_or_insert(error).class.unwrap_or(ERR_OTHER))),
            }
        }
        let Some(error) = first_error else { return Ok(()) };
        codes.into_iter().try_for_each(|(status, code)| status.set_error(mpi, code))?;
        Err(Error { class: error.class.and(Some(ERR_IN_STATUS)), ..error })
    }
}

impl Request {
    async fn outcome(&self, mpi: &Process, operation: &Rc<Operation>) -> Result<Status> {
        let status = mpi.conclude(operation)?;
        let Kind::Generalized { query: query @ 1.., state, .. } = self.kind else { return Ok(status) };
        let ask = async |address| mpi.call_back_checked(Signature::QueryRequest, query, &[state, address]).await;
        mpi.with_scratch(&status.to_bytes(), ask).await.map(|bytes| Status::from_bytes(&bytes))
    }
}

/// With a `flag` it does not wait.
async fn complete_one(
    mpi: &Process,
    batch: &Batch,
    index: Option<Out<i32>>,
    flag: Option<Out<bool>>,
    status: Out<Status>,
) -> Result {
    let member = match batch.requests.is_empty() {
        true => None,
        false => batch.until(mpi, flag.is_none(), true, || batch.done(mpi).next()).await,
    };
    flag.map_or(Ok(()), |flag| flag.set(mpi, member.is_some() || batch.requests.is_empty()))?;
    index.map_or(Ok(()), |index| index.set(mpi, member.map_or(UNDEFINED, |member| batch.requests[member].0 as i32)))?;
    match member {
        Some(member) => status.set_status(mpi, batch.retire(mpi, member).await?),
        None if batch.requests.is_empty() => status.set_empty(mpi),
        None => status.leave(mpi),
    }
}

async fn complete_all(
    mpi: &Process,
    requests: NewRequest,
    length: usize,
    flag: Option<Out<bool>>,
    statuses: Out<Status>,
) -> Result {
    let batch = Batch::read(mpi, requests, length)?;
    let mut pending = &batch.operations[..];
    let all_done = || {
        pending = &pending[pending.iter().take_while(|operation| mpi.is_complete(operation)).count()..];
        pending.is_empty().then_some(())
    };
    let done = batch.until(mpi, flag.is_none(), false, all_done).await.is_some();
    flag.map_or(Ok(()), |flag| flag.set(mpi, done))?;
    if !done {
        return Ok(());
    }
    let mut active = batch.requests.iter().map(|&(index, ..)| index).peekable();
    (0..length)
        .filter(|index| active.next_if_eq(index).is_none())
        .try_for_each(|index| statuses.nth(index).set_empty(mpi))?;
    batch.retire_many(mpi, batch.requests.iter().map(|&(index, ..)| statuses.nth(index)).enumerate().collect()).await
}

async fn complete_some(
    mpi: &Process,
    batch: &Batch,
    waits: bool,
    count: Out<i32>,
    indices: Out<i32>,
    statuses: Out<Status>,
) -> Result {
    if batch.requests.is_empty() {
        return count.set(mpi, UNDEFINED);
    }
    batch.until(mpi, waits, true, || batch.done(mpi).next()).await;
    mpi.catch_up();
    let members: Vec<usize> = batch.done(mpi).collect();
    count.set(mpi, members.len() as i32)?;
    indices.write(mpi, members.iter().map(|&member| batch.requests[member].0 as i32))?;
    batch.retire_many(mpi, members.into_iter().zip((0..).map(|index| statuses.nth(index))).collect()).await
}
