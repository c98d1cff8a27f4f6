//! The collectives that combine values (sections 5.9 to 5.11).

use super::algorithm::{self, Combiner};
use super::rooted::Started;
use super::{Blocks, Collective, Root};
use crate::mpi::abi::{Given, In, Int, Source, Target};
use crate::mpi::messages::Payload;
use crate::mpi::op::{Op, Reducer};
use crate::mpi::{Communicator, Datatype, Mpi, RankSet, Region, Result, Role, Share, Transfer, functions};
use std::rc::Rc;

functions!(
    /// Combines the ranks' buffers element by element, on the root.
    #[also(MPI_Ireduce = Nonblocking)]
    #[algorithms(Whole)]
    async fn MPI_Reduce(
        mpi: &Mpi,
        sendbuf: Source,
        recvbuf: Target,
        count: Int,
        datatype: Given<Datatype>,
        op: Given<Op>,
        root: Int,
        comm: Rc<Communicator>,
    ) -> Started {
        let mut collective = Collective::on(mpi, &comm);
        let Some(root) = collective.rooted_at(root)? else { return collective.stand_by() };
        let own = collective.own_part(root, (sendbuf, count, datatype))?;
        let result = if root == Root::Here { Some(mpi.region(recvbuf, count, datatype)?) } else { None };
        let reducer = collective.reduces_with(op, datatype)?;
        let own = own.or_else(|| result.clone().filter(|_| comm.remote.is_none()));
        let given = own.iter().map(|own| Share::new(Role::Send, collective.root, own.clone())).collect();
        collective.combines(given, result.as_ref(), comm.peers().set());
        collective.start(async move |channel| {
            let mine = own.as_ref().map_or(Ok(Payload::default()), |own| channel.load(own))?;
            let total = algorithm::reduce(channel, root, mine, Combiner::Reduce(&reducer)).await?;
            result.as_ref().map_or(Ok(()), |result| channel.store(result, &total))
        })
    }

    /// Combines the ranks' buffers element by element, on every rank.
    #[also(MPI_Iallreduce = Nonblocking)]
    #[algorithms(Everyone)]
    async fn MPI_Allreduce(
        mpi: &Mpi,
        sendbuf: Source,
        recvbuf: Target,
        count: Int,
        datatype: Given<Datatype>,
        op: Given<Op>,
        comm: Rc<Communicator>,
    ) -> Started {
        let mut collective = Collective::on(mpi, &comm);
        let own = collective.input(sendbuf, recvbuf, count.count()?, datatype)?;
        let (result, reducer) = (mpi.region(recvbuf, count, datatype)?, collective.reduces_with(op, datatype)?);
        collective.combines(vec![Share::new(Role::Send, None, own.clone())], Some(&result), comm.peers().set());
        collective.start(async move |channel| {
            channel
                .store(&result, &algorithm::all_reduce(channel, channel.load(&own)?, Combiner::Reduce(&reducer)).await?)
        })
    }

    /// Combines the ranks' buffers, and deals the result out in equal parts.
    #[also(MPI_Ireduce_scatter_block = Nonblocking)]
    #[algorithms(Whole)]
    async fn MPI_Reduce_scatter_block(
        mpi: &Mpi,
        sendbuf: Source,
        recvbuf: Target,
        recvcount: Int,
        datatype: Given<Datatype>,
        op: Given<Op>,
        comm: Rc<Communicator>,
    ) -> Started {
        reduce_scatter(
            Collective::on(mpi, &comm),
            sendbuf,
            recvbuf,
            vec![recvcount.count()?; comm.group.len()],
            datatype,
            op,
        )
    }

    /// Combines the ranks' buffers, and deals the result out in parts of any sizes.
    #[also(MPI_Ireduce_scatter = Nonblocking)]
    #[algorithms(Whole)]
    async fn MPI_Reduce_scatter(
        mpi: &Mpi,
        sendbuf: Source,
        recvbuf: Target,
        recvcounts: In<i32>,
        datatype: Given<Datatype>,
        op: Given<Op>,
        comm: Rc<Communicator>,
    ) -> Started {
        reduce_scatter(
            Collective::on(mpi, &comm),
            sendbuf,
            recvbuf,
            recvcounts.read_counts(mpi, comm.group.len())?,
            datatype,
            op,
        )
    }

    /// Gives each rank the combination of its own buffer and those of the lower ranks.
    #[also(MPI_Iscan = Nonblocking)]
    #[algorithms(Prefix)]
    async fn MPI_Scan(
        mpi: &Mpi,
        sendbuf: Source,
        recvbuf: Target,
        count: Int,
        datatype: Given<Datatype>,
        op: Given<Op>,
        comm: Rc<Communicator>,
    ) -> Started {
        scan(Collective::on(mpi, comm.intra()?), sendbuf, recvbuf, count, datatype, op, true)
    }

    /// Gives each rank the combination of the lower ranks' buffers. Rank 0 gets nothing.
    #[also(MPI_Iexscan = Nonblocking)]
    #[algorithms(Prefix)]
    async fn MPI_Exscan(
        mpi: &Mpi,
        sendbuf: Source,
        recvbuf: Target,
        count: Int,
        datatype: Given<Datatype>,
        op: Given<Op>,
        comm: Rc<Communicator>,
    ) -> Started {
        scan(Collective::on(mpi, comm.intra()?), sendbuf, recvbuf, count, datatype, op, false)
    }
);

fn reduce_scatter(
    mut collective: Collective,
    sendbuf: Source,
    recvbuf: Target,
    counts: Vec<u64>,
    datatype: Given<Datatype>,
    op: Given<Op>,
) -> Started {
    let (comm, me) = (collective.communicator, collective.communicator.rank);
    let own = collective.input(sendbuf, recvbuf, counts.iter().sum(), datatype)?;
    let result = Region::new(recvbuf, 0, counts[me], own.datatype.clone())?;
    let reducer = collective.reduces_with(op, datatype)?;
    let parts = Blocks::packed(&own, &counts);
    match comm.remote {
        None => collective.combines(parts.transfer(Role::Send, &comm.group).shares, Some(&result), comm.group.set()),
        // How the other group divides this buffer is not known here.
        Some(_) => {
            collective.combines(vec![Share::new(Role::Send, None, own.clone())], Some(&result), RankSet::default())
        }
    }
    collective.start(async move |channel| {
        let (mine, mut starts) = (channel.load(&own)?, vec![0]);
        parts.regions.iter().for_each(|part| starts.push(starts[starts.len() - 1] + part.size() as usize));
        channel.store(&result, &algorithm::reduce_scatter(channel, mine, (&starts, me), &reducer).await?)
    })
}

fn scan(
    mut collective: Collective,
    sendbuf: Source,
    recvbuf: Target,
    count: Int,
    datatype: Given<Datatype>,
    op: Given<Op>,
    inclusive: bool,
) -> Started {
    let comm = collective.communicator;
    let senders: RankSet = comm.group[..comm.rank + usize::from(inclusive)].iter().copied().collect();
    let own = collective.input(sendbuf, recvbuf, count.count()?, datatype)?;
    let result = if senders.is_empty() { None } else { Some(collective.mpi.region(recvbuf, count, datatype)?) };
    let reducer = collective.reduces_with(op, datatype)?;
    collective.combines(vec![Share::new(Role::Send, None, own.clone())], result.as_ref(), senders);
    collective.start(async move |channel| {
        let mine = channel.load(&own)?;
        let lower = algorithm::exclusive_scan(channel, &mine, &reducer).await?;
        let prefix = if inclusive { reducer.after(lower.as_ref(), mine).await? } else { lower.unwrap_or_default() };
        result.as_ref().map_or(Ok(()), |result| channel.store(result, &prefix))
    })
}

impl Collective<'_> {
    /// What this process contributes: the receive buffer, if it works in place.
    fn input(&self, sendbuf: Source, recvbuf: Target, count: u64, datatype: Given<Datatype>) -> Result<Region> {
        let datatype = self.mpi.committed(datatype)?;
        match sendbuf.is_in_place() && self.me().is_some() {
            true => Region::new(recvbuf, 0, count, datatype),
            false => Region::new(sendbuf, 0, count, datatype),
        }
    }

    fn reduces_with(&mut self, op: Given<Op>, datatype: Given<Datatype>) -> Result<Reducer> {
        Reducer::new(self.mpi, self.op.insert(op.get(self.mpi)?), datatype)
    }

    /// Describes the buffers: what this process gives, and whose values its result combines.
    fn combines(&mut self, mut given: Vec<Share>, result: Option<&Region>, senders: RankSet) {
        let result = result.map(|region| {
            let mut shares = vec![Share { senders, ..Share::new(Role::Recv, None, region.clone()) }];
            shares.extend(given.extract_if(.., |share| share.region.argument.position == region.argument.position));
            Transfer { role: Role::Recv, argument: region.argument, shares }
        });
        if let Some(argument) = given.first().map(|share| share.region.argument) {
            self.uses(Transfer { role: Role::Send, argument, shares: given });
        }
        self.buffers.extend(result);
    }
}
