//! Sending and receiving (chapter 3).

mod plan;
pub mod probe;

pub use plan::Plan;

use super::abi::{Address, Given, Int, Opaque, Out, Source, Target};
use super::request::{NewRequest, Request};
use super::{Communicator, Datatype, Mistake, Mpi, Result, SendMode, Status, functions};
use std::rc::Rc;

functions!(
    /// Sends a message. It may wait for the receive, or buffer the message and return.
    #[also(MPI_Isend = Nonblocking, MPI_Send_init = Persistent)]
    async fn MPI_Send(
        mpi: &Mpi,
        buf: Source,
        count: Int,
        datatype: Given<Datatype>,
        dest: Int,
        tag: Int,
        comm: Rc<Communicator>,
    ) -> Result<Plan> {
        Plan::send(mpi, &mpi.region(buf, count, datatype)?, dest, tag, &comm, SendMode::Standard)
    }

    /// Sends a message, and completes only when its receive has started.
    #[also(MPI_Issend = Nonblocking, MPI_Ssend_init = Persistent)]
    async fn MPI_Ssend(
        mpi: &Mpi,
        buf: Source,
        count: Int,
        datatype: Given<Datatype>,
        dest: Int,
        tag: Int,
        comm: Rc<Communicator>,
    ) -> Result<Plan> {
        Plan::send(mpi, &mpi.region(buf, count, datatype)?, dest, tag, &comm, SendMode::Synchronous)
    }

    /// Sends a message through the attached buffer, without waiting.
    #[also(MPI_Ibsend = Nonblocking, MPI_Bsend_init = Persistent)]
    async fn MPI_Bsend(
        mpi: &Mpi,
        buf: Source,
        count: Int,
        datatype: Given<Datatype>,
        dest: Int,
        tag: Int,
        comm: Rc<Communicator>,
    ) -> Result<Plan> {
        Plan::send(mpi, &mpi.region(buf, count, datatype)?, dest, tag, &comm, SendMode::Buffered)
    }

    /// Sends a message whose receive has been posted already.
    #[also(MPI_Irsend = Nonblocking, MPI_Rsend_init = Persistent)]
    async fn MPI_Rsend(
        mpi: &Mpi,
        buf: Source,
        count: Int,
        datatype: Given<Datatype>,
        dest: Int,
        tag: Int,
        comm: Rc<Communicator>,
    ) -> Result<Plan> {
        Plan::send(mpi, &mpi.region(buf, count, datatype)?, dest, tag, &comm, SendMode::Ready)
    }

    /// Waits for a message of at most `count` elements.
    async fn MPI_Recv(
        mpi: &Mpi,
        buf: Target,
        count: Int,
        datatype: Given<Datatype>,
        source: Int,
        tag: Int,
        comm: Rc<Communicator>,
        status: Out<Status>,
    ) -> Result {
        let receive = Plan::receive(mpi, &mpi.region(buf, count, datatype)?, source, tag, &comm)?.start(mpi)?;
        status.set_status(mpi, mpi.wait(&receive).await?)
    }

    /// Starts a receive, which a Wait or Test completes.
    async fn MPI_Irecv(
        mpi: &Mpi,
        buf: Target,
        count: Int,
        datatype: Given<Datatype>,
        source: Int,
        tag: Int,
        comm: Rc<Communicator>,
        request: NewRequest,
    ) -> Result {
        request.track(mpi, Plan::receive(mpi, &mpi.region(buf, count, datatype)?, source, tag, &comm)?.start(mpi)?)
    }

    /// Prepares a receive that `MPI_Start` can start many times.
    async fn MPI_Recv_init(
        mpi: &Mpi,
        buf: Target,
        count: Int,
        datatype: Given<Datatype>,
        source: Int,
        tag: Int,
        comm: Rc<Communicator>,
        request: NewRequest,
    ) -> Result {
        request.create(
            mpi,
            Request::persistent(Plan::receive(mpi, &mpi.region(buf, count, datatype)?, source, tag, &comm)?),
        )
    }

    /// Sends and receives at once, so that a shift or an exchange cannot deadlock.
    async fn MPI_Sendrecv(
        mpi: &Mpi,
        sendbuf: Source,
        sendcount: Int,
        sendtype: Given<Datatype>,
        dest: Int,
        sendtag: Int,
        recvbuf: Target,
        recvcount: Int,
        recvtype: Given<Datatype>,
        source: Int,
        recvtag: Int,
        comm: Rc<Communicator>,
        status: Out<Status>,
    ) -> Result {
        let send =
            Plan::send(mpi, &mpi.region(sendbuf, sendcount, sendtype)?, dest, sendtag, &comm, SendMode::Standard)?;
        let receive = Plan::receive(mpi, &mpi.region(recvbuf, recvcount, recvtype)?, source, recvtag, &comm)?;
        exchange(mpi, &send, &receive, status).await
    }

    /// Sends a buffer, and receives into the same one.
    async fn MPI_Sendrecv_replace(
        mpi: &Mpi,
        buf: Target,
        count: Int,
        datatype: Given<Datatype>,
        dest: Int,
        sendtag: Int,
        source: Int,
        recvtag: Int,
        comm: Rc<Communicator>,
        status: Out<Status>,
    ) -> Result {
        let region = mpi.region(buf, count, datatype)?;
        let send = Plan::send(mpi, &region, dest, sendtag, &comm, SendMode::Standard)?;
        exchange(mpi, &send, &Plan::receive(mpi, &region, source, recvtag, &comm)?, status).await
    }

    /// Gives MPI room for buffered sends.
    async fn MPI_Buffer_attach(mpi: &Mpi, buffer: Out<Opaque>, size: Int) -> Result {
        if mpi.environment.attached_buffer.get().is_some() {
            return Err(Mistake::AlreadyAttached.into());
        }
        buffer.read_bytes(mpi, size.count()?)?;
        mpi.environment.attached_buffer.set(Some((buffer.address, size.count()?)));
        Ok(())
    }

    /// Takes the room back, once the buffered messages have left.
    async fn MPI_Buffer_detach(mpi: &Mpi, buffer_addr: Out<Address>, size: Out<i32>) -> Result {
        let everyone = mpi.world().group.iter().copied().collect();
        mpi.wait_until(&[], false, || mpi.messages.has_flushed(&everyone).then_some(())).await;
        let (address, bytes) = mpi.environment.attached_buffer.take().unwrap_or_default();
        buffer_addr.set(mpi, Address(address))?;
        size.set(mpi, bytes as i32)
    }
);

/// The send has copied its data before the receive starts, so the two may share a buffer.
async fn exchange(mpi: &Mpi, send: &Plan, receive: &Plan, status: Out<Status>) -> Result {
    let both = [send.start(mpi)?, receive.start(mpi)?];
    mpi.wait_until(&both, false, || both.iter().all(|operation| mpi.is_complete(operation)).then_some(())).await;
    mpi.conclude(&both[0])?;
    status.set_status(mpi, mpi.conclude(&both[1])?)
}
