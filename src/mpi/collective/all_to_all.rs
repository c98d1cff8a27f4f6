//! The collectives in which every rank receives from every other (sections 5.7 and 5.8).

use super::rooted::{Described, Started};
use super::{Blocks, Collective, algorithm};
use crate::mpi::abi::{Given, Handle, In, Int, Source, Target};
use crate::mpi::{Communicator, Datatype, Mpi, Result, Role, Share, Transfer, functions};
use std::rc::Rc;

functions!(
    /// Collects an equal part from each rank on every rank.
    #[also(MPI_Iallgather = Nonblocking)]
    #[algorithms(Everyone)]
    async fn MPI_Allgather(
        mpi: &Mpi,
        sendbuf: Source,
        sendcount: Int,
        sendtype: Given<Datatype>,
        recvbuf: Target,
        recvcount: Int,
        recvtype: Given<Datatype>,
        comm: Rc<Communicator>,
    ) -> Started {
        let all = Blocks::even(mpi, recvbuf, recvcount, recvtype, comm.peers().len())?;
        all_gather(Collective::on(mpi, &comm), (sendbuf, sendcount, sendtype), all)
    }

    /// Collects parts of any sizes on every rank.
    #[also(MPI_Iallgatherv = Nonblocking)]
    #[is(Varied)]
    #[algorithms(Everyone)]
    async fn MPI_Allgatherv(
        mpi: &Mpi,
        sendbuf: Source,
        sendcount: Int,
        sendtype: Given<Datatype>,
        recvbuf: Target,
        recvcounts: In<i32>,
        displs: In<i32>,
        recvtype: Given<Datatype>,
        comm: Rc<Communicator>,
    ) -> Started {
        let all = Blocks::varied(mpi, recvbuf, recvcounts, displs, recvtype, comm.peers().len())?;
        all_gather(Collective::on(mpi, &comm), (sendbuf, sendcount, sendtype), all)
    }

    /// Each rank sends its own part to each rank: a transpose.
    #[also(MPI_Ialltoall = Nonblocking)]
    #[algorithms(Pairs)]
    async fn MPI_Alltoall(
        mpi: &Mpi,
        sendbuf: Source,
        sendcount: Int,
        sendtype: Given<Datatype>,
        recvbuf: Target,
        recvcount: Int,
        recvtype: Given<Datatype>,
        comm: Rc<Communicator>,
    ) -> Started {
        let peers = comm.peers().len();
        let out = || Blocks::even(mpi, sendbuf, sendcount, sendtype, peers);
        all_to_all(Collective::on(mpi, &comm), sendbuf, out, Blocks::even(mpi, recvbuf, recvcount, recvtype, peers)?)
    }

    /// `MPI_Alltoall` with parts of any sizes and places.
    #[also(MPI_Ialltoallv = Nonblocking)]
    #[is(Varied)]
    #[algorithms(Pairs)]
    async fn MPI_Alltoallv(
        mpi: &Mpi,
        sendbuf: Source,
        sendcounts: In<i32>,
        sdispls: In<i32>,
        sendtype: Given<Datatype>,
        recvbuf: Target,
        recvcounts: In<i32>,
        rdispls: In<i32>,
        recvtype: Given<Datatype>,
        comm: Rc<Communicator>,
    ) -> Started {
        let peers = comm.peers().len();
        let out = || Blocks::varied(mpi, sendbuf, sendcounts, sdispls, sendtype, peers);
        all_to_all(
            Collective::on(mpi, &comm),
            sendbuf,
            out,
            Blocks::varied(mpi, recvbuf, recvcounts, rdispls, recvtype, peers)?,
        )
    }

    /// `MPI_Alltoallv` with a datatype for each part, and displacements in bytes.
    #[also(MPI_Ialltoallw = Nonblocking)]
    #[is(Varied, InBytes)]
    #[algorithms(Pairs)]
    async fn MPI_Alltoallw(
        mpi: &Mpi,
        sendbuf: Source,
        sendcounts: In<i32>,
        sdispls: In<i32>,
        sendtypes: In<Handle<Datatype>>,
        recvbuf: Target,
        recvcounts: In<i32>,
        rdispls: In<i32>,
        recvtypes: In<Handle<Datatype>>,
        comm: Rc<Communicator>,
    ) -> Started {
        let peers = comm.peers().len();
        let out = || Blocks::typed(mpi, sendbuf, sendcounts, sdispls, sendtypes, peers);
        all_to_all(
            Collective::on(mpi, &comm),
            sendbuf,
            out,
            Blocks::typed(mpi, recvbuf, recvcounts, rdispls, recvtypes, peers)?,
        )
    }
);

fn all_gather(mut collective: Collective, (buffer, count, datatype): Described<false>, all: Blocks) -> Started {
    let mut received = all.transfer(Role::Recv, &collective.peers);
    let own = match collective.me().filter(|_| buffer.is_in_place()) {
        Some(me) => {
            received.shares.push(Share::new(Role::Send, None, all.regions[me].clone()));
            all.regions[me].clone()
        }
        None => collective
            .mpi
            .region(buffer, count, datatype)
            .inspect(|own| collective.uses(Transfer::whole(Role::Send, None, own)))?,
    };
    collective.uses(received);
    collective.start(async move |channel| {
        let bundle = algorithm::all_gather(channel, channel.load(&own)?).await?;
        all.store(channel, &bundle, bundle.blocks())
    })
}

fn all_to_all(
    mut collective: Collective,
    sendbuf: Source,
    out: impl FnOnce() -> Result<Blocks>,
    into: Blocks,
) -> Started {
    let mut received = into.transfer(Role::Recv, &collective.peers);
    let out = if sendbuf.is_in_place() && collective.me().is_some() {
        received.shares.extend(into.transfer(Role::Send, &collective.peers).shares);
        into.clone()
    } else {
        out().inspect(|out| collective.uses(out.transfer(Role::Send, &collective.peers)))?
    };
    collective.uses(received);
    collective.start(async move |channel| algorithm::all_to_all(channel, &out, &into).await)
}
