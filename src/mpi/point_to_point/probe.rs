//! Looks at a message before receiving it (section 3.8).

use super::plan::accepted;
use crate::mpi::abi::{Given, Handle, HandleKind, Int, Object, Out, Target};
use crate::mpi::constants::ERR_ARG;
use crate::mpi::messages::Arrival;
use crate::mpi::request::NewRequest;
use crate::mpi::{
    Action, Communicator, Datatype, Mpi, Operation, Process, Region, Result, Role, Status, Transfer, functions,
};
use std::any::Any;
use std::rc::Rc;

/// A message that a matched probe took; `None` for `MPI_MESSAGE_NO_PROC`.
pub struct Taken(pub Option<(Rc<Communicator>, Arrival)>);

impl Object for Taken {
    const KIND: HandleKind = HandleKind {
        number: 6,
        c_name: "MPI_Message",
        null: "MPI_MESSAGE_NULL",
        error_class: ERR_ARG,
        free: Some("MPI_Mrecv"),
        predefined: |_| vec![("MPI_MESSAGE_NO_PROC", Rc::new(Taken(None)) as Rc<dyn Any>)],
    };
}

type Message = Out<Handle<Taken>>;

functions!(
    /// Waits for a message, and tells its source, tag and size without receiving it.
    #[is(Waits)]
    async fn MPI_Probe(mpi: &Mpi, source: Int, tag: Int, comm: Rc<Communicator>, status: Out<Status>) -> Result {
        probe(mpi, source, tag, &comm, None, None, status).await
    }

    /// Tells whether a message has arrived, without receiving it.
    #[is(Polls)]
    async fn MPI_Iprobe(
        mpi: &Mpi,
        source: Int,
        tag: Int,
        comm: Rc<Communicator>,
        flag: Out<bool>,
        status: Out<Status>,
    ) -> Result {
        probe(mpi, source, tag, &comm, Some(flag), None, status).await
    }

    /// Waits for a message, and sets it aside for `MPI_Mrecv`.
    #[is(Waits)]
    async fn MPI_Mprobe(
        mpi: &Mpi,
        source: Int,
        tag: Int,
        comm: Rc<Communicator>,
        message: Message,
        status: Out<Status>,
    ) -> Result {
        probe(mpi, source, tag, &comm, None, Some(message), status).await
    }

    /// Sets a message aside for `MPI_Mrecv`, if one has arrived.
    #[is(Polls)]
    async fn MPI_Improbe(
        mpi: &Mpi,
        source: Int,
        tag: Int,
        comm: Rc<Communicator>,
        flag: Out<bool>,
        message: Message,
        status: Out<Status>,
    ) -> Result {
        probe(mpi, source, tag, &comm, Some(flag), Some(message), status).await
    }

    /// Receives a message that was set aside.
    async fn MPI_Mrecv(
        mpi: &Mpi,
        buf: Target,
        count: Int,
        datatype: Given<Datatype>,
        message: Message,
        status: Out<Status>,
    ) -> Result {
        let receive = receive_taken(mpi, &mpi.region(buf, count, datatype)?, message)?;
        status.set_status(mpi, mpi.wait(&receive).await?)
    }

    /// Starts to receive a message that was set aside.
    async fn MPI_Imrecv(
        mpi: &Mpi,
        buf: Target,
        count: Int,
        datatype: Given<Datatype>,
        message: Message,
        request: NewRequest,
    ) -> Result {
        request.track(mpi, receive_taken(mpi, &mpi.region(buf, count, datatype)?, message)?)
    }
);

/// With a `flag` it does not wait, and with a `message` it takes what it finds.
async fn probe(
    mpi: &Process,
    source: Int,
    tag: Int,
    comm: &Rc<Communicator>,
    flag: Option<Out<bool>>,
    message: Option<Message>,
    status: Out<Status>,
) -> Result {
    let set_flag = |found| flag.map_or(Ok(()), |flag| flag.set(mpi, found));
    let Some((from, tag)) = accepted(source, tag, comm)? else {
        set_flag(true)?;
        message.map_or(Ok(()), |message| message.set(mpi, Handle::predefined(1)))?;
        return status.set_status(mpi, Status::FROM_NOBODY);
    };
    let from = mpi.narrowed(from);
    let probe = [mpi.begin(Some(comm), Action::Probe { from, tag, takes: message.is_some() }, Vec::new())?];
    let pattern = comm.pattern(from, tag);
    let found = match flag {
        Some(_) => mpi.poll_for(&probe, false, || mpi.messages.peek(pattern)).await,
        None => Some(mpi.wait_until(&probe, false, || mpi.messages.peek(pattern)).await),
    };
    let [probe] = probe;
    let Some(envelope) = found else {
        mpi.observers().for_each(|observer| observer.completed(mpi, &probe, None));
        return set_flag(false).and_then(|()| status.leave(mpi));
    };
    match message {
        Some(message) => {
            message.create(mpi, Taken(mpi.take_message(&probe, pattern).map(|arrival| (comm.clone(), arrival))))?
        }
        None => mpi.observers().for_each(|observer| observer.matched(mpi, &probe, &envelope)),
    }
    probe.finish(Ok(comm.status_of(&envelope)));
    set_flag(true)?;
    status.set_status(mpi, mpi.wait(&probe).await?)
}

fn receive_taken(mpi: &Process, region: &Region, message: Message) -> Result<Rc<Operation>> {
    let taken = message.object(mpi)?;
    message.release(mpi)?;
    let Some((communicator, arrival)) = &taken.0 else {
        return mpi
            .begin(None, Action::NoPeer(Role::Recv), Vec::new())
            .inspect(|nothing| nothing.finish(Ok(Status::FROM_NOBODY)));
    };
    let buffer = Transfer::whole(Role::Recv, Some(arrival.envelope.from), region);
    let receive = mpi.begin(Some(communicator), Action::ReceiveTaken, vec![buffer])?;
    mpi.observers().for_each(|observer| observer.matched(mpi, &receive, &arrival.envelope));
    mpi.deliver(&receive, arrival);
    Ok(receive)
}
