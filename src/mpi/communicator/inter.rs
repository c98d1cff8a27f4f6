//! Intercommunicators, which join two groups (section 6.6).

use super::{Communicator, NewCommunicator, context_from};
use crate::mpi::abi::{Given, Int, Out};
use crate::mpi::collective::{Collective, Root, algorithm};
use crate::mpi::group::{Group, NewGroup};
use crate::mpi::messages::Payload;
use crate::mpi::{Mistake, Mpi, Result, functions};
use std::rc::Rc;

functions!(
    /// Whether a communicator joins two groups.
    async fn MPI_Comm_test_inter(mpi: &Mpi, comm: Rc<Communicator>, flag: Out<bool>) -> Result {
        flag.set(mpi, comm.remote.is_some())
    }

    /// How many ranks the other group has.
    async fn MPI_Comm_remote_size(mpi: &Mpi, comm: Rc<Communicator>, size: Out<i32>) -> Result {
        size.set(mpi, remote_of(&comm)?.len() as i32)
    }

    /// The other group.
    async fn MPI_Comm_remote_group(mpi: &Mpi, comm: Rc<Communicator>, group: NewGroup) -> Result {
        group.give(mpi, remote_of(&comm)?.clone())
    }

    /// Joins two groups, whose leaders meet in `peer_comm`.
    async fn MPI_Intercomm_create(
        mpi: &Mpi,
        local_comm: Rc<Communicator>,
        local_leader: Int,
        peer_comm: Given<Communicator>,
        remote_leader: Int,
        tag: Int,
        newintercomm: NewCommunicator,
    ) -> Result {
        let mut collective = Collective::internal(mpi, local_comm.intra()?);
        let leader = collective.rooted_at(local_leader)?.unwrap_or(Root::Here);
        let meeting = match leader {
            Root::Here => Some((peer_comm.get(mpi)?.context, peer_comm.get(mpi)?.peer(remote_leader)?, tag.tag()?)),
            Root::At(_) => None,
        };
        let ours = context_from((local_comm.context, local_comm.collectives.get()));
        let mut card = Payload::encode(&(ours, &local_comm.group));
        let card = collective.run(async move |channel| {
            if let Some((context, other, tag)) = meeting {
                let leaders =
                    channel.beside(context_from(("leaders", context)), tag as u32, [other].into_iter().collect());
                leaders.send(0, 0, &card);
                card = leaders.receive(0).await;
            }
            Ok(algorithm::broadcast(channel, leader, card, None).await)
        });
        let (theirs, remote): (u64, Group) = Payload::decode(&card.await?)?;
        if remote.set().meets(&local_comm.group.set()) {
            return Err(Mistake::OverlappingGroups.into());
        }
        let context = context_from((ours.min(theirs), ours.max(theirs)));
        let joined = local_comm.child(mpi, local_comm.group.clone(), Some(remote));
        newintercomm.create_or_null(mpi, joined.map(|joined| Communicator { context, ..joined }))
    }

    /// Makes one group of the two. The group that passes `high` comes second.
    async fn MPI_Intercomm_merge(
        mpi: &Mpi,
        intercomm: Rc<Communicator>,
        high: bool,
        newintracomm: NewCommunicator,
    ) -> Result {
        remote_of(&intercomm)?;
        let highs = Collective::internal(mpi, &intercomm).share(high).await?;
        let mut members: Vec<_> = highs.into_iter().zip(intercomm.everyone().iter().copied()).collect();
        members.sort_by_key(|&(high, _)| high);
        newintracomm
            .create_or_null(mpi, intercomm.child(mpi, members.into_iter().map(|(_, member)| member).collect(), None))
    }
);

fn remote_of(communicator: &Communicator) -> Result<&Group> {
    Ok(communicator.remote.as_ref().ok_or(Mistake::WrongCommunicator { needs: "inter" })?)
}
