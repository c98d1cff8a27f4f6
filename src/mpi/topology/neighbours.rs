//! Collectives among neighbours in a topology (sections 7.6 and 7.7).

use super::Topology;
use crate::mpi::abi::{Aint, Given, Handle, In, Int, Source, Target};
use crate::mpi::collective::rooted::Started;
use crate::mpi::collective::{Blocks, Collective};
use crate::mpi::{Communicator, Datatype, Mistake, Mpi, Result, Role, Share, functions};
use std::rc::Rc;

functions!(
    /// Sends one buffer to all neighbours, and collects an equal part from each.
    #[also(MPI_Ineighbor_allgather = Nonblocking)]
    #[algorithms(Pairs)]
    async fn MPI_Neighbor_allgather(
        mpi: &Mpi,
        sendbuf: Source,
        sendcount: Int,
        sendtype: Given<Datatype>,
        recvbuf: Target,
        recvcount: Int,
        recvtype: Given<Datatype>,
        comm: Rc<Communicator>,
    ) -> Started {
        let out = |peers| Ok(Blocks::repeated(&mpi.region(sendbuf, sendcount, sendtype)?, peers));
        exchange(mpi, &comm, out, |peers| Blocks::even(mpi, recvbuf, recvcount, recvtype, peers))
    }

    /// `MPI_Neighbor_allgather` with parts of any sizes.
    #[also(MPI_Ineighbor_allgatherv = Nonblocking)]
    #[is(Varied)]
    #[algorithms(Pairs)]
    async fn MPI_Neighbor_allgatherv(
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
        let out = |peers| Ok(Blocks::repeated(&mpi.region(sendbuf, sendcount, sendtype)?, peers));
        exchange(mpi, &comm, out, |peers| Blocks::varied(mpi, recvbuf, recvcounts, displs, recvtype, peers))
    }

    /// Sends each neighbour its own part, and receives one from each: a halo exchange.
    #[also(MPI_Ineighbor_alltoall = Nonblocking)]
    #[algorithms(Pairs)]
    async fn MPI_Neighbor_alltoall(
        mpi: &Mpi,
        sendbuf: Source,
        sendcount: Int,
        sendtype: Given<Datatype>,
        recvbuf: Target,
        recvcount: Int,
        recvtype: Given<Datatype>,
        comm: Rc<Communicator>,
    ) -> Started {
        let out = |peers| Blocks::even(mpi, sendbuf, sendcount, sendtype, peers);
        exchange(mpi, &comm, out, |peers| Blocks::even(mpi, recvbuf, recvcount, recvtype, peers))
    }

    /// `MPI_Neighbor_alltoall` with parts of any sizes and places.
    #[also(MPI_Ineighbor_alltoallv = Nonblocking)]
    #[is(Varied)]
    #[algorithms(Pairs)]
    async fn MPI_Neighbor_alltoallv(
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
        let out = |peers| Blocks::varied(mpi, sendbuf, sendcounts, sdispls, sendtype, peers);
        exchange(mpi, &comm, out, |peers| Blocks::varied(mpi, recvbuf, recvcounts, rdispls, recvtype, peers))
    }

    /// `MPI_Neighbor_alltoallv` with a datatype for each part, and displacements in bytes.
    #[also(MPI_Ineighbor_alltoallw = Nonblocking)]
    #[is(Varied, InBytes)]
    #[algorithms(Pairs)]
    async fn MPI_Neighbor_alltoallw(
        mpi: &Mpi,
        sendbuf: Source,
        sendcounts: In<i32>,
        sdispls: In<Aint>,
        sendtypes: In<Handle<Datatype>>,
        recvbuf: Target,
        recvcounts: In<i32>,
        rdispls: In<Aint>,
        recvtypes: In<Handle<Datatype>>,
        comm: Rc<Communicator>,
    ) -> Started {
        let out = |peers| Blocks::typed(mpi, sendbuf, sendcounts, sdispls, sendtypes, peers);
        exchange(mpi, &comm, out, |peers| Blocks::typed(mpi, recvbuf, recvcounts, rdispls, recvtypes, peers))
    }
);

/// For each block of a buffer, the neighbour and the lane between the two; `None` past a grid's edge.
type Lanes = Vec<Option<(usize, u32)>>;

fn exchange(
    mpi: &Mpi,
    comm: &Rc<Communicator>,
    out: impl FnOnce(usize) -> Result<Blocks>,
    into: impl FnOnce(usize) -> Result<Blocks>,
) -> Started {
    let (sources, destinations) = lanes(comm)?;
    let (out, into) = (out(destinations.len())?, into(sources.len())?);
    let mut collective = Collective::on(mpi, comm);
    for (role, blocks, lanes) in [(Role::Send, &out, &destinations), (Role::Recv, &into, &sources)] {
        let shares = blocks.regions.iter().zip(lanes).filter_map(|(region, lane)| {
            lane.map(|(peer, lane)| Share { lane, ..Share::new(role, Some(comm.group[peer]), region.clone()) })
        });
        collective.uses(blocks.transfer_of(role, shares.collect()));
    }
    collective.start(async move |channel| {
        for (region, (peer, lane)) in
            out.regions.iter().zip(destinations).filter_map(|(region, lane)| Some((region, lane?)))
        {
            channel.lane(lane).send(peer, 0, &channel.load(region)?);
        }
        for (region, (peer, lane)) in
            into.regions.iter().zip(sources).filter_map(|(region, lane)| Some((region, lane?)))
        {
            channel.store(region, &channel.lane(lane).receive(peer).await)?;
        }
        Ok(())
    })
}

/// Of the sources and of the destinations.
fn lanes(comm: &Communicator) -> Result<(Lanes, Lanes)> {
    // Parallel edges pair up in their order.
    let in_order = |peers: Vec<usize>| -> Lanes {
        let mut seen = vec![0; comm.group.len()];
        let lane = |peer: usize| {
            seen[peer] += 1;
            Some((peer, seen[peer]))
        };
        peers.into_iter().map(lane).collect()
    };
    let ranks = |ends: &[(usize, u64)]| ends.iter().map(|&(rank, _)| rank).collect();
    Ok(match comm.topology.as_ref().ok_or(Mistake::WrongCommunicator { needs: "topology" })? {
        // What a rank sends upwards, its neighbour receives from below.
        Topology::Cartesian(grid) => {
            let flipped = |flip: u32| {
                grid.neighbours(comm.rank)
                    .into_iter()
                    .zip(0u32..)
                    .map(|(peer, lane)| Some((peer?, lane ^ flip)))
                    .collect()
            };
            (flipped(1), flipped(0))
        }
        Topology::Graph(graph) => (in_order(graph[comm.rank].clone()), in_order(graph[comm.rank].clone())),
        Topology::Distributed(edges) => (in_order(ranks(&edges.sources)), in_order(ranks(&edges.destinations))),
    })
}
