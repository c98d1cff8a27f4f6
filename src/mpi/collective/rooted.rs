//! Barrier, and the collectives that move data from or to one root (sections 5.3 to 5.6).

use super::{Blocks, Collective, Root, algorithm};
use crate::mpi::abi::{Buffer, Given, In, Int, Source, Target};
use crate::mpi::messages::Payload;
use crate::mpi::{Communicator, Datatype, Mpi, Operation, Region, Result, Role, Share, Transfer, functions};
use std::rc::Rc;

pub type Started = Result<Rc<Operation>>;

functions!(
    /// Waits until every rank has arrived.
    #[also(MPI_Ibarrier = Nonblocking)]
    #[algorithms(Everyone)]
    async fn MPI_Barrier(mpi: &Mpi, comm: Rc<Communicator>) -> Started {
        Collective { peers: comm.everyone(), ..Collective::on(mpi, &comm) }.barrier()
    }

    /// Copies the root's buffer to every rank.
    #[also(MPI_Ibcast = Nonblocking)]
    #[algorithms(Whole)]
    async fn MPI_Bcast(
        mpi: &Mpi,
        buffer: Target,
        count: Int,
        datatype: Given<Datatype>,
        root: Int,
        comm: Rc<Communicator>,
    ) -> Started {
        let mut collective = Collective::on(mpi, &comm);
        let Some(root) = collective.rooted_at(root)? else { return collective.stand_by() };
        let region = mpi.region(buffer, count, datatype)?;
        collective.uses(match root {
            Root::Here => Transfer::whole(Role::Send, None, &region),
            Root::At(_) => Transfer::whole(Role::Recv, collective.root, &region),
        });
        collective.start(async move |channel| {
            let mine = if root == Root::Here { channel.load(&region)? } else { Payload::default() };
            let data = algorithm::broadcast(channel, root, mine, Some(&region)).await;
            if root == Root::Here { Ok(()) } else { channel.store(&region, &data) }
        })
    }

    /// Deals the root's buffer out in equal parts, one to each rank.
    #[also(MPI_Iscatter = Nonblocking)]
    #[algorithms(Parts)]
    async fn MPI_Scatter(
        mpi: &Mpi,
        sendbuf: Source,
        sendcount: Int,
        sendtype: Given<Datatype>,
        recvbuf: Target,
        recvcount: Int,
        recvtype: Given<Datatype>,
        root: Int,
        comm: Rc<Communicator>,
    ) -> Started {
        let all = |peers| Blocks::even(mpi, sendbuf, sendcount, sendtype, peers);
        scatter(Collective::on(mpi, &comm), root, all, (recvbuf, recvcount, recvtype))
    }

    /// Deals the root's buffer out in parts of any sizes and places.
    #[also(MPI_Iscatterv = Nonblocking)]
    #[is(Varied)]
    #[algorithms(Parts)]
    async fn MPI_Scatterv(
        mpi: &Mpi,
        sendbuf: Source,
        sendcounts: In<i32>,
        displs: In<i32>,
        sendtype: Given<Datatype>,
        recvbuf: Target,
        recvcount: Int,
        recvtype: Given<Datatype>,
        root: Int,
        comm: Rc<Communicator>,
    ) -> Started {
        let all = |peers| Blocks::varied(mpi, sendbuf, sendcounts, displs, sendtype, peers);
        scatter(Collective::on(mpi, &comm), root, all, (recvbuf, recvcount, recvtype))
    }

    /// Collects an equal part from each rank on the root, in rank order.
    #[also(MPI_Igather = Nonblocking)]
    #[algorithms(Parts)]
    async fn MPI_Gather(
        mpi: &Mpi,
        sendbuf: Source,
        sendcount: Int,
        sendtype: Given<Datatype>,
        recvbuf: Target,
        recvcount: Int,
        recvtype: Given<Datatype>,
        root: Int,
        comm: Rc<Communicator>,
    ) -> Started {
        let all = |peers| Blocks::even(mpi, recvbuf, recvcount, recvtype, peers);
        gather(Collective::on(mpi, &comm), root, (sendbuf, sendcount, sendtype), all)
    }

    /// Collects parts of any sizes on the root, at any places.
    #[also(MPI_Igatherv = Nonblocking)]
    #[is(Varied)]
    #[algorithms(Parts)]
    async fn MPI_Gatherv(
        mpi: &Mpi,
        sendbuf: Source,
        sendcount: Int,
        sendtype: Given<Datatype>,
        recvbuf: Target,
        recvcounts: In<i32>,
        displs: In<i32>,
        recvtype: Given<Datatype>,
        root: Int,
        comm: Rc<Communicator>,
    ) -> Started {
        let all = |peers| Blocks::varied(mpi, recvbuf, recvcounts, displs, recvtype, peers);
        gather(Collective::on(mpi, &comm), root, (sendbuf, sendcount, sendtype), all)
    }
);

/// A buffer, its count and its datatype, not yet checked.
pub type Described<const WRITABLE: bool> = (Buffer<WRITABLE>, Int, Given<Datatype>);

fn scatter(
    mut collective: Collective,
    root: Int,
    all: impl FnOnce(usize) -> Result<Blocks>,
    own: Described<true>,
) -> Started {
    let Some(root) = collective.rooted_at(root)? else { return collective.stand_by() };
    let all = if root == Root::Here { Some(all(collective.peers.len())?) } else { None };
    let own = collective.own_part(root, own)?;
    collective.buffers.extend(all.iter().map(|all| all.transfer(Role::Send, &collective.peers)));
    collective.buffers.extend(own.iter().map(|own| Transfer::whole(Role::Recv, collective.root, own)));
    collective.start(async move |channel| {
        let load = |peer: usize| all.as_ref().map_or(Ok(Payload::default()), |all| channel.load(&all.regions[peer]));
        let received = algorithm::scatter(channel, root, load).await?;
        let Some(own) = &own else { return Ok(()) };
        channel.store(own, &if root == Root::Here { load(channel.rank())? } else { received })
    })
}

fn gather(
    mut collective: Collective,
    root: Int,
    own: Described<false>,
    all: impl FnOnce(usize) -> Result<Blocks>,
) -> Started {
    let Some(root) = collective.rooted_at(root)? else { return collective.stand_by() };
    let own = collective.own_part(root, own)?;
    let all = if root == Root::Here { Some(all(collective.peers.len())?) } else { None };
    collective.buffers.extend(own.iter().map(|own| Transfer::whole(Role::Send, collective.root, own)));
    if let Some(all) = &all {
        let mut transfer = all.transfer(Role::Recv, &collective.peers);
        let in_place = collective.me().filter(|_| own.is_none());
        transfer.shares.extend(in_place.map(|me| Share::new(Role::Send, collective.root, all.regions[me].clone())));
        collective.uses(transfer);
    }
    collective.start(async move |channel| {
        let store =
            |peer: usize, data: &[u8]| all.as_ref().map_or(Ok(()), |all| channel.store(&all.regions[peer], data));
        let mut mine = own.as_ref().map(|own| channel.load(own)).transpose()?;
        if let Some(mine) = mine.take_if(|_| root == Root::Here) {
            store(channel.rank(), &mine)?;
        }
        algorithm::gather(channel, root, mine.unwrap_or_default(), store).await
    })
}

impl Collective<'_> {
    /// `None` on a root that works in place, or whose peers are the other group.
    pub(super) fn own_part<const W: bool>(
        &self,
        root: Root,
        (buffer, count, datatype): Described<W>,
    ) -> Result<Option<Region>> {
        let has_none = root == Root::Here && (buffer.is_in_place() || self.me().is_none());
        if has_none { Ok(None) } else { self.mpi.region(buffer, count, datatype).map(Some) }
    }

    pub(super) fn stand_by(self) -> Started {
        self.start(async |_| Ok(()))
    }
}
