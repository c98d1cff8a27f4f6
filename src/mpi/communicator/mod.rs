//! Communicators, and what a program can ask of one (sections 6.4.1, 6.6.1 and 6.8).

pub mod constructors;
pub mod inter;

use super::abi::{Chars, Given, Handle, HandleKind, In, Int, Object, Out, Properties};
use super::constants::*;
use super::group::{Group, NewGroup};
use super::info::Info;
use super::topology::Topology;
use super::{Mistake, Mpi, Process, Rank, Result, Settings, attribute, functions};
use std::any::Any;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::rc::Rc;

pub struct Communicator {
    /// The same on all its members, and on no other communicator.
    pub context: u64,
    pub group: Group,
    /// The other group of an intercommunicator.
    pub remote: Option<Group>,
    /// This process's index in `group`.
    pub rank: usize,
    pub properties: Properties,
    pub(super) topology: Option<Topology>,
    /// How many collectives this process has started on it.
    pub(super) collectives: Cell<u32>,
    /// How often each context was asked for by a constructor that only some members call.
    private_uses: RefCell<BTreeMap<u64, u32>>,
}

impl Object for Communicator {
    const KIND: HandleKind = HandleKind {
        number: 1,
        c_name: "MPI_Comm",
        null: "MPI_COMM_NULL",
        error_class: ERR_COMM,
        free: Some("MPI_Comm_free"),
        predefined,
    };

    fn properties(&self) -> Option<&Properties> {
        Some(&self.properties)
    }
}

const WORLD: Handle<Communicator> = Handle::predefined(1);
pub(super) const SELF: Handle<Communicator> = Handle::predefined(2);

fn predefined(settings: &Settings) -> Vec<(&'static str, Rc<dyn Any>)> {
    let make = |name, handle: Handle<Communicator>, context, group: Group| {
        let rank = group.position(settings.rank).unwrap_or_default();
        let properties = Properties::predefined(name, handle.0);
        (name, Rc::new(Communicator { properties, ..Communicator::new(context, group, None, rank) }) as Rc<dyn Any>)
    };
    vec![
        make("MPI_COMM_WORLD", WORLD, 0, Group::world(settings.ranks)),
        make("MPI_COMM_SELF", SELF, 1 + u64::from(settings.rank.0), [settings.rank].into_iter().collect()),
    ]
}

pub type NewCommunicator = Out<Handle<Communicator>>;

functions!(
    /// How many ranks a communicator has.
    #[is(Local, Asks)]
    async fn MPI_Comm_size(mpi: &Mpi, comm: Rc<Communicator>, size: Out<i32>) -> Result {
        size.set(mpi, comm.group.len() as i32)
    }

    /// This process's rank, from 0.
    #[is(Local, Asks)]
    async fn MPI_Comm_rank(mpi: &Mpi, comm: Rc<Communicator>, rank: Out<i32>) -> Result {
        rank.set(mpi, comm.rank as i32)
    }

    /// A communicator's group.
    async fn MPI_Comm_group(mpi: &Mpi, comm: Rc<Communicator>, group: NewGroup) -> Result {
        group.give(mpi, comm.group.clone())
    }

    /// Whether two communicators are the same, or have the same members.
    async fn MPI_Comm_compare(mpi: &Mpi, comm1: Rc<Communicator>, comm2: Rc<Communicator>, result: Out<i32>) -> Result {
        let groups = comm1.group.compare(&comm2.group).max(comm1.peers().compare(comm2.peers()));
        result.set(mpi, if Rc::ptr_eq(&comm1, &comm2) { IDENT } else { groups.max(CONGRUENT) })
    }

    /// Frees a communicator. Calls under way on it go on.
    #[also(MPI_Comm_disconnect = Alias)]
    async fn MPI_Comm_free(mpi: &Mpi, comm: NewCommunicator) -> Result {
        attribute::delete_all(mpi, &comm.freeable(mpi)?.properties).await?;
        comm.release(mpi)
    }

    /// Names a communicator.
    async fn MPI_Comm_set_name(mpi: &Mpi, comm: Rc<Communicator>, name: In<Chars>) -> Result {
        comm.properties.set_name(mpi, name)
    }

    /// A communicator's name.
    async fn MPI_Comm_get_name(mpi: &Mpi, comm: Rc<Communicator>, name: Out<Chars>, resultlen: Out<i32>) -> Result {
        comm.properties.get_name(mpi, name, resultlen)
    }

    /// Offers hints. The lab acts on none, as the standard allows.
    async fn MPI_Comm_set_info(mpi: &Mpi, _comm: Rc<Communicator>, info: Given<Info>) -> Result {
        info.unless_null(mpi).map(drop)
    }

    /// The hints in use, which are none.
    async fn MPI_Comm_get_info(mpi: &Mpi, _comm: Rc<Communicator>, info_used: Out<Handle<Info>>) -> Result {
        info_used.create(mpi, Info::default())
    }

    /// `MPI_COMM_NULL`, as no program here was spawned.
    async fn MPI_Comm_get_parent(mpi: &Mpi, parent: NewCommunicator) -> Result {
        parent.set(mpi, Handle::NULL)
    }
);

impl Process {
    pub fn world(&self) -> Rc<Communicator> {
        WORLD.object(self, "").unwrap_or_else(|_| unreachable!("it cannot be freed"))
    }
}

impl Communicator {
    fn new(context: u64, group: Group, remote: Option<Group>, rank: usize) -> Communicator {
        let (properties, collectives, private_uses) = Default::default();
        Communicator { context, group, remote, rank, properties, topology: None, collectives, private_uses }
    }

    /// The processes that its ranks name in a send or receive.
    pub fn peers(&self) -> &Group {
        self.remote.as_ref().unwrap_or(&self.group)
    }

    pub fn peer(&self, rank: Int) -> Result<Rank> {
        Ok(self.peers()[rank.rank_in(self.peers().len())?])
    }

    /// The members of both groups, in the same order on all of them.
    pub fn everyone(&self) -> Group {
        let Some(remote) = &self.remote else { return self.group.clone() };
        let (first, second) = if remote[0] < self.group[0] { (remote, &self.group) } else { (&self.group, remote) };
        first.iter().chain(second.iter()).copied().collect()
    }

    pub fn intra(self: &Rc<Self>) -> Result<&Rc<Self>> {
        if self.remote.is_none() { Ok(self) } else { Err(Mistake::WrongCommunicator { needs: "intra" }.into()) }
    }

    pub(super) fn with_topology(self, topology: Topology) -> Communicator {
        Communicator { topology: Some(topology), ..self }
    }

    /// A communicator made from this one in its latest collective; `None` if this process is not in it.
    pub fn child(&self, mpi: &Process, group: Group, remote: Option<Group>) -> Option<Communicator> {
        let rank =
            group.position(mpi.settings.rank).filter(|_| remote.as_ref().is_none_or(|remote| !remote.is_empty()))?;
        let mut child = Communicator::new(0, group, remote, rank);
        child.context = context_from((self.context, self.collectives.get(), child.everyone()));
        child.properties.error_handler.replace(self.properties.error_handler.borrow().clone());
        Some(child)
    }
}

/// Members reach the same context without a message. It has 52 bits, so JSON holds it exactly.
fn context_from(ancestry: impl Hash) -> u64 {
    digest_of(&ancestry) >> 12
}

/// Stands for a value that ranks compare, and that may be as long as there are ranks.
pub(super) fn digest_of(value: &impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}
