//! Collective communication (chapter 5). Each collective is one task, which a blocking call waits for.

pub mod algorithm;
pub mod all_to_all;
mod blocks;
mod bookkeeping;
mod channel;
pub mod reduction;
pub mod rooted;

pub use algorithm::{Family, Method};
pub use blocks::Blocks;
pub use channel::Channel;

use super::abi::Int;
use super::constants::{PROC_NULL, ROOT};
use super::group::Group;
use super::op::Op;
use super::{Action, Communicator, Mistake, Mpi, Operation, Rank, Result, Status, Transfer};
use channel::Manner;
use std::cell::Cell;
use std::rc::Rc;

/// The root of a collective, as one process sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Root {
    Here,
    /// An index among the peers.
    At(usize),
}

/// A collective that is being described.
pub struct Collective<'a> {
    mpi: &'a Mpi,
    communicator: &'a Rc<Communicator>,
    peers: Group,
    manner: Manner,
    root: Option<Rank>,
    op: Option<Rc<Op>>,
    buffers: Vec<Transfer>,
}

impl<'a> Collective<'a> {
    /// On an intercommunicator its data goes to the other group.
    pub fn on(mpi: &'a Mpi, communicator: &'a Rc<Communicator>) -> Collective<'a> {
        let manner = Manner::Program(mpi.settings.algorithm.filter(|_| communicator.remote.is_none()));
        let peers = communicator.peers().clone();
        Collective { mpi, communicator, peers, manner, root: None, op: None, buffers: Vec::new() }
    }

    /// For MPI's own purposes, among the members of both groups.
    pub fn internal(mpi: &'a Mpi, communicator: &'a Rc<Communicator>) -> Collective<'a> {
        Collective { peers: communicator.everyone(), manner: Manner::Bookkeeping, ..Collective::on(mpi, communicator) }
    }

    /// `None` for a process of an intercommunicator that takes no part.
    pub fn rooted_at(&mut self, root: Int) -> Result<Option<Root>> {
        let (me, size) = (self.mpi.settings.rank, self.peers.len());
        match (root.value, &self.communicator.remote) {
            (PROC_NULL, Some(_)) => return Ok(None),
            (ROOT, Some(_)) => self.root = Some(me),
            (value, _) => {
                let index = root.index_in(size).map_err(|_| Mistake::BadRoot { value, size, last: size as i64 - 1 })?;
                self.root = Some(self.peers[index]);
            }
        }
        Ok(Some(if self.root == Some(me) { Root::Here } else { Root::At(root.value as usize) }))
    }

    /// This process's index among the peers; `None` if they are the other group.
    pub fn me(&self) -> Option<usize> {
        self.peers.position(self.mpi.settings.rank)
    }

    pub fn uses(&mut self, buffer: Transfer) {
        self.buffers.push(buffer);
    }

    pub fn start(self, work: impl AsyncFnOnce(&Channel) -> Result + 'static) -> Result<Rc<Operation>> {
        self.start_with_status(async move |channel| work(channel).await.map(|()| Status::EMPTY))
    }

    pub fn start_with_status(
        self,
        work: impl AsyncFnOnce(&Channel) -> Result<Status> + 'static,
    ) -> Result<Rc<Operation>> {
        let action = Action::Collective { sequence: self.communicator.collectives.get(), root: self.root, op: self.op };
        let operation = self.mpi.begin(Some(self.communicator), action, self.buffers)?;
        let sequence = self.communicator.collectives.replace(self.communicator.collectives.get().wrapping_add(1));
        let channel = Channel::new(self.mpi, &operation, self.communicator.context, sequence, self.peers, self.manner);
        self.mpi.spawn(&operation, async move { work(&channel).await });
        Ok(operation)
    }

    /// Starts `work`, and waits for its value.
    pub async fn run<T: 'static>(self, work: impl AsyncFnOnce(&Channel) -> Result<T> + 'static) -> Result<T> {
        let (mpi, value) = (self.mpi, Rc::new(Cell::new(None)));
        let kept = value.clone();
        mpi.wait(&self.start(async move |channel| work(channel).await.map(|value| kept.set(Some(value))))?).await?;
        Ok(value.take().unwrap_or_else(|| unreachable!("the operation succeeded")))
    }

    pub fn barrier(self) -> Result<Rc<Operation>> {
        self.start(async |channel| algorithm::barrier(channel).await)
    }
}
