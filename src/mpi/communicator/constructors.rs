//! Makes communicators from communicators (section 6.4.2).

use super::{Communicator, NewCommunicator, context_from, digest_of};
use crate::mpi::abi::{Given, Handle, Int};
use crate::mpi::collective::Collective;
use crate::mpi::collective::rooted::Started;
use crate::mpi::constants::{COMM_TYPE_SHARED, UNDEFINED};
use crate::mpi::group::Group;
use crate::mpi::info::Info;
use crate::mpi::{Mistake, Mpi, Rank, Result, attribute, functions};
use std::rc::Rc;

functions!(
    /// A communicator with the same ranks, whose messages stay apart.
    #[also(MPI_Comm_idup = Nonblocking)]
    async fn MPI_Comm_dup(mpi: &Mpi, comm: Rc<Communicator>, newcomm: NewCommunicator) -> Started {
        let barrier = Collective::internal(mpi, &comm).barrier()?;
        let copy = comm.child(mpi, comm.group.clone(), comm.remote.clone());
        if let Some(copy) = &copy {
            attribute::copy_all(mpi, &comm.properties, &copy.properties).await?;
        }
        newcomm.create_or_null(mpi, copy.map(|copy| Communicator { topology: comm.topology.clone(), ..copy }))?;
        Ok(barrier)
    }

    /// `MPI_Comm_dup` with hints.
    async fn MPI_Comm_dup_with_info(
        mpi: &Mpi,
        comm: Rc<Communicator>,
        info: Given<Info>,
        newcomm: NewCommunicator,
    ) -> Started {
        info.unless_null(mpi)?;
        MPI_Comm_dup(mpi, comm, newcomm).await
    }

    /// One communicator for each colour, with its ranks in the order of their keys.
    async fn MPI_Comm_split(
        mpi: &Mpi,
        comm: Rc<Communicator>,
        color: Int,
        key: i32,
        newcomm: NewCommunicator,
    ) -> Result {
        if color.value != UNDEFINED {
            color.within(0..=i32::MAX.into())?;
        }
        newcomm.create_or_null(mpi, split(mpi, &comm, color.value, key).await?)
    }

    /// Splits by node. Only the simulated cluster has more than one.
    async fn MPI_Comm_split_type(
        mpi: &Mpi,
        comm: Rc<Communicator>,
        split_type: Int,
        key: i32,
        info: Given<Info>,
        newcomm: NewCommunicator,
    ) -> Result {
        info.unless_null(mpi)?;
        match split_type.value {
            COMM_TYPE_SHARED => {
                let node = Int { value: mpi.settings.node_of(mpi.settings.rank) as i32, ..split_type };
                MPI_Comm_split(mpi, comm, node, key, newcomm).await
            }
            UNDEFINED => MPI_Comm_split(mpi, comm, split_type, key, newcomm).await,
            _ => split_type.none_of("MPI_COMM_TYPE_SHARED, MPI_UNDEFINED"),
        }
    }

    /// A communicator for a group. All ranks of `comm` call it.
    async fn MPI_Comm_create(mpi: &Mpi, comm: Rc<Communicator>, group: Rc<Group>, newcomm: NewCommunicator) -> Result {
        comm.check_holds(&group)?;
        // The other side of an intercommunicator hears the whole group, from this side's first rank.
        let (digest, everyone) = (digest_of(&group), comm.everyone());
        let whole = (comm.remote.is_some() && comm.rank == 0).then(|| Group::clone(&group));
        let given = Collective::internal(mpi, &comm).share((digest, whole)).await?;
        let given_by = |process: Rank| everyone.position(process).and_then(|index| given.get(index));
        if let Some(other) = group.iter().find(|&&member| given_by(member).is_none_or(|theirs| theirs.0 != digest)) {
            return Err(Mistake::GroupsDiffer { other: other.0 }.into());
        }
        let remote =
            comm.remote.as_ref().map(|remote| given_by(remote[0]).and_then(|it| it.1.clone()).unwrap_or_default());
        newcomm.create_or_null(mpi, comm.child(mpi, Group::clone(&group), remote))
    }

    /// A communicator for a group. Only the group's members call it.
    async fn MPI_Comm_create_group(
        mpi: &Mpi,
        comm: Rc<Communicator>,
        group: Rc<Group>,
        tag: Int,
        newcomm: NewCommunicator,
    ) -> Result {
        comm.intra()?.check_holds(&group)?;
        let purpose = context_from((comm.context, tag.tag()?, &group));
        let Some(child) = comm.child(mpi, Group::clone(&group), None) else { return newcomm.set(mpi, Handle::NULL) };
        let earlier = *comm.private_uses.borrow_mut().entry(purpose).and_modify(|uses| *uses += 1).or_default();
        let child = Rc::new(Communicator { context: context_from((purpose, earlier)), ..child });
        newcomm.create(mpi, child.clone())?;
        mpi.wait(&Collective::internal(mpi, &child).barrier()?).await.map(drop)
    }
);

pub async fn split(mpi: &Mpi, comm: &Rc<Communicator>, colour: i32, key: i32) -> Result<Option<Communicator>> {
    let (choices, everyone) = (Collective::internal(mpi, comm).share((colour, key)).await?, comm.everyone());
    let choice = |process: Rank| everyone.position(process).and_then(|index| choices.get(index).copied());
    let alike = |group: &Group| -> Group {
        let is_alike =
            |&member: &Rank| choice(member).is_some_and(|(theirs, _)| theirs == colour && colour != UNDEFINED);
        let mut members: Vec<Rank> = group.iter().copied().filter(is_alike).collect();
        members.sort_by_key(|&member| choice(member));
        members.into_iter().collect()
    };
    Ok(comm.child(mpi, alike(&comm.group), comm.remote.as_ref().map(alike)))
}

impl Communicator {
    pub fn check_holds(&self, group: &Group) -> Result {
        if group.set().is_within(&self.group.set()) { Ok(()) } else { Err(Mistake::NotASubgroup.into()) }
    }
}
