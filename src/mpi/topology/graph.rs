//! Ranks in a graph, which every rank or only its neighbours know (sections 7.5.3 to 7.5.5).

use super::Topology;
use crate::mpi::abi::{Given, In, Int, Out};
use crate::mpi::collective::Collective;
use crate::mpi::communicator::NewCommunicator;
use crate::mpi::constants::{CART, DIST_GRAPH, GRAPH, UNDEFINED, UNWEIGHTED};
use crate::mpi::info::Info;
use crate::mpi::{Communicator, Mistake, Mpi, Process, Result, functions};
use std::rc::Rc;

/// One rank's neighbours, each with the weight of its edge.
#[derive(Clone, Hash)]
pub struct Edges {
    pub sources: Vec<(usize, u64)>,
    pub destinations: Vec<(usize, u64)>,
    weighted: bool,
}

functions!(
    /// Which kind of topology a communicator has.
    async fn MPI_Topo_test(mpi: &Mpi, comm: Rc<Communicator>, status: Out<i32>) -> Result {
        let kind = match comm.topology {
            Some(Topology::Cartesian(_)) => CART,
            Some(Topology::Graph(_)) => GRAPH,
            Some(Topology::Distributed(_)) => DIST_GRAPH,
            None => UNDEFINED,
        };
        status.set(mpi, kind)
    }

    /// Arranges the ranks in a graph that every rank describes in full.
    async fn MPI_Graph_create(
        mpi: &Mpi,
        comm_old: Rc<Communicator>,
        nnodes: Int,
        index: In<i32>,
        edges: In<i32>,
        _reorder: bool,
        comm_graph: NewCommunicator,
    ) -> Result {
        let (nodes, mut start) = (nnodes.length()?, 0);
        let lists = index.read_ints(mpi, nodes)?.into_iter().map(|end| {
            let degree = end.within(start as i64..=i32::MAX.into())? as usize - start;
            let list = edges.at(mpi, start).read_ints(mpi, degree)?;
            start += degree;
            list.into_iter().map(|node| node.rank_in(nodes)).collect()
        });
        super::create(mpi, &comm_old, nodes as i64, Topology::Graph(lists.collect::<Result<_>>()?), comm_graph).await
    }

    /// How many nodes and edges a graph has.
    async fn MPI_Graphdims_get(mpi: &Mpi, comm: Rc<Communicator>, nnodes: Out<i32>, nedges: Out<i32>) -> Result {
        nnodes.set(mpi, graph_of(&comm)?.len() as i32)?;
        nedges.set(mpi, graph_of(&comm)?.iter().map(|list| list.len() as i32).sum())
    }

    /// The arrays that a graph was made from.
    async fn MPI_Graph_get(
        mpi: &Mpi,
        comm: Rc<Communicator>,
        maxindex: Int,
        maxedges: Int,
        index: Out<i32>,
        edges: Out<i32>,
    ) -> Result {
        let ends = graph_of(&comm)?.iter().scan(0, |end, list| {
            *end += list.len() as i32;
            Some(*end)
        });
        index.write(mpi, ends.take(maxindex.length()?))?;
        edges.write(mpi, graph_of(&comm)?.iter().flatten().map(|&node| node as i32).take(maxedges.length()?))
    }

    /// How many neighbours a rank has in a graph.
    async fn MPI_Graph_neighbors_count(mpi: &Mpi, comm: Rc<Communicator>, rank: Int, nneighbors: Out<i32>) -> Result {
        nneighbors.set(mpi, graph_of(&comm)?[rank.rank_in(comm.group.len())?].len() as i32)
    }

    /// A rank's neighbours in a graph.
    async fn MPI_Graph_neighbors(
        mpi: &Mpi,
        comm: Rc<Communicator>,
        rank: Int,
        maxneighbors: Int,
        neighbors: Out<i32>,
    ) -> Result {
        let list = &graph_of(&comm)?[rank.rank_in(comm.group.len())?];
        neighbors.write(mpi, list.iter().map(|&node| node as i32).take(maxneighbors.length()?))
    }

    /// The rank that this process would have in a graph.
    async fn MPI_Graph_map(
        mpi: &Mpi,
        comm: Rc<Communicator>,
        nnodes: Int,
        _index: In<i32>,
        _edges: In<i32>,
        newrank: Out<i32>,
    ) -> Result {
        newrank.set(mpi, if comm.rank < nnodes.length()? { comm.rank as i32 } else { UNDEFINED })
    }

    /// Arranges the ranks in a graph of which each rank gives its own edges.
    async fn MPI_Dist_graph_create_adjacent(
        mpi: &Mpi,
        comm_old: Rc<Communicator>,
        indegree: Int,
        sources: In<i32>,
        sourceweights: In<i32>,
        outdegree: Int,
        destinations: In<i32>,
        destweights: In<i32>,
        info: Given<Info>,
        _reorder: bool,
        comm_dist_graph: NewCommunicator,
    ) -> Result {
        info.unless_null(mpi)?;
        let edges = Edges {
            sources: read_ends(mpi, &comm_old, indegree.length()?, sources, sourceweights)?,
            destinations: read_ends(mpi, &comm_old, outdegree.length()?, destinations, destweights)?,
            weighted: sourceweights.address != UNWEIGHTED,
        };
        mpi.wait(&Collective::internal(mpi, comm_old.intra()?).barrier()?).await?;
        distribute(mpi, &comm_old, edges, comm_dist_graph)
    }

    /// Arranges the ranks in a graph of which any rank may give any edges.
    async fn MPI_Dist_graph_create(
        mpi: &Mpi,
        comm_old: Rc<Communicator>,
        n: Int,
        sources: In<i32>,
        degrees: In<i32>,
        destinations: In<i32>,
        weights: In<i32>,
        info: Given<Info>,
        _reorder: bool,
        comm_dist_graph: NewCommunicator,
    ) -> Result {
        info.unless_null(mpi)?;
        let degrees = degrees.read_counts(mpi, n.length()?)?;
        let total = usize::try_from(degrees.iter().sum::<u64>()).unwrap_or(usize::MAX);
        let mut ends = read_ends(mpi, &comm_old, total, destinations, weights)?.into_iter();
        let mut given = Vec::new();
        for (source, degree) in sources.read_ints(mpi, n.length()?)?.into_iter().zip(degrees) {
            let source = source.rank_in(comm_old.group.len())?;
            given
                .extend(ends.by_ref().take(degree as usize).map(|(destination, weight)| (source, destination, weight)));
        }
        let (all, me) = (Collective::internal(mpi, comm_old.intra()?).share(given).await?.concat(), comm_old.rank);
        let edges = Edges {
            sources: all.iter().filter(|&&(_, to, _)| to == me).map(|&(from, _, weight)| (from, weight)).collect(),
            destinations: all.iter().filter(|&&(from, ..)| from == me).map(|&(_, to, weight)| (to, weight)).collect(),
            weighted: weights.address != UNWEIGHTED,
        };
        distribute(mpi, &comm_old, edges, comm_dist_graph)
    }

    /// How many edges come to this rank, and leave it.
    async fn MPI_Dist_graph_neighbors_count(
        mpi: &Mpi,
        comm: Rc<Communicator>,
        indegree: Out<i32>,
        outdegree: Out<i32>,
        weighted: Out<bool>,
    ) -> Result {
        let edges = edges_of(&comm)?;
        indegree.set(mpi, edges.sources.len() as i32)?;
        outdegree.set(mpi, edges.destinations.len() as i32)?;
        weighted.set(mpi, edges.weighted)
    }

    /// The edges that come to this rank, and leave it.
    async fn MPI_Dist_graph_neighbors(
        mpi: &Mpi,
        comm: Rc<Communicator>,
        maxindegree: Int,
        sources: Out<i32>,
        sourceweights: Out<i32>,
        maxoutdegree: Int,
        destinations: Out<i32>,
        destweights: Out<i32>,
    ) -> Result {
        let edges = edges_of(&comm)?;
        let sides = [
            (&edges.sources, maxindegree, sources, sourceweights),
            (&edges.destinations, maxoutdegree, destinations, destweights),
        ];
        for (ends, most, ranks, weights) in sides {
            let ends = ends.iter().take(most.length()?);
            ranks.write(mpi, ends.clone().map(|&(rank, _)| rank as i32))?;
            if edges.weighted && weights.address != UNWEIGHTED {
                weights.write(mpi, ends.map(|&(_, weight)| weight as i32))?;
            }
        }
        Ok(())
    }
);

fn read_ends(
    mpi: &Process,
    comm: &Communicator,
    count: usize,
    ranks: In<i32>,
    weights: In<i32>,
) -> Result<Vec<(usize, u64)>> {
    let ranks = ranks.read_ints(mpi, count)?;
    let weights = if weights.address == UNWEIGHTED { vec![1; count] } else { weights.read_counts(mpi, count)? };
    ranks.into_iter().zip(weights).map(|(rank, weight)| Ok((rank.rank_in(comm.group.len())?, weight))).collect()
}

fn distribute(mpi: &Process, parent: &Communicator, edges: Edges, new: NewCommunicator) -> Result {
    new.create_or_null(
        mpi,
        parent.child(mpi, parent.group.clone(), None).map(|child| child.with_topology(Topology::Distributed(edges))),
    )
}

fn graph_of(communicator: &Communicator) -> Result<&[Vec<usize>]> {
    match &communicator.topology {
        Some(Topology::Graph(graph)) => Ok(graph),
        _ => Err(Mistake::WrongCommunicator { needs: "graph" }.into()),
    }
}

fn edges_of(communicator: &Communicator) -> Result<&Edges> {
    match &communicator.topology {
        Some(Topology::Distributed(edges)) => Ok(edges),
        _ => Err(Mistake::WrongCommunicator { needs: "distributed" }.into()),
    }
}
