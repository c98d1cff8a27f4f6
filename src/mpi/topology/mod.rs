//! Process topologies (chapter 7). Ranks are never reordered, which the standard allows.

pub mod cartesian;
pub mod graph;
pub mod neighbours;

use super::abi::Handle;
use super::collective::Collective;
use super::communicator::{NewCommunicator, digest_of};
use super::{Communicator, Mistake, Mpi, Result};
use std::rc::Rc;

#[derive(Clone, Hash)]
pub enum Topology {
    Cartesian(cartesian::Grid),
    /// The neighbours of each rank.
    Graph(Vec<Vec<usize>>),
    Distributed(graph::Edges),
}

/// Gives the first `size` ranks a communicator with a topology that all ranks must describe alike.
async fn create(mpi: &Mpi, parent: &Rc<Communicator>, size: i64, topology: Topology, new: NewCommunicator) -> Result {
    let Some(members) = usize::try_from(size).ok().and_then(|size| parent.group.get(..size)) else {
        return Err(Mistake::GridTooLarge { cells: size, size: parent.group.len() }.into());
    };
    if let Some((other, _)) = Collective::internal(mpi, parent.intra()?).first_dissent(digest_of(&topology)).await? {
        return Err(Mistake::TopologiesDiffer { other: other.0 }.into());
    }
    let group = if members.len() == parent.group.len() { parent.group.clone() } else { members.to_vec().into() };
    match parent.child(mpi, group, None) {
        Some(child) => new.create(mpi, child.with_topology(topology)),
        None => new.set(mpi, Handle::NULL),
    }
}
