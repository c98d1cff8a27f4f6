//! A buffer that is divided among peers: evenly, or as the v and w forms say.

use super::Channel;
use crate::mpi::abi::{Buffer, Given, Handle, In, Int, Raw, Scalar};
use crate::mpi::datatype::BYTE;
use crate::mpi::{Datatype, Process, Rank, Region, Result, Role, Share, Transfer};

#[derive(Clone)]
pub struct Blocks {
    argument: Raw,
    pub regions: Vec<Region>,
    /// All blocks as one, where they are alike and follow each other.
    whole: Option<Region>,
}

impl Blocks {
    pub fn even<const W: bool>(
        mpi: &Process,
        buffer: Buffer<W>,
        count: Int,
        datatype: Given<Datatype>,
        peers: usize,
    ) -> Result<Blocks> {
        let first = mpi.region(buffer, count, datatype)?;
        let whole = Some(first.part(0, first.count * peers as u64));
        Ok(Blocks { whole, ..Blocks::packed(&first, &vec![first.count; peers]) })
    }

    /// One after another, from the start of `whole`.
    pub fn packed(whole: &Region, counts: &[u64]) -> Blocks {
        let regions = counts
            .iter()
            .scan(0, |next, &count| Some(whole.part(std::mem::replace(next, *next + count as i64), count)));
        Blocks { argument: whole.argument, regions: regions.collect(), whole: None }
    }

    /// The same block for every peer.
    pub fn repeated(block: &Region, peers: usize) -> Blocks {
        Blocks { argument: block.argument, regions: vec![block.clone(); peers], whole: None }
    }

    /// Displacements count extents of the datatype.
    pub fn varied<const W: bool>(
        mpi: &Process,
        buffer: Buffer<W>,
        counts: In<i32>,
        displacements: In<i32>,
        datatype: Given<Datatype>,
        peers: usize,
    ) -> Result<Blocks> {
        let datatype = mpi.committed(datatype)?;
        let blocks = counts.read_counts(mpi, peers)?.into_iter().zip(displacements.read(mpi, peers)?);
        let regions = blocks.map(|(count, at)| Region::new(buffer, datatype.bytes_for(at), count, datatype.clone()));
        Ok(Blocks { argument: buffer.0, regions: regions.collect::<Result<_>>()?, whole: None })
    }

    /// Each block has its own datatype, and displacements count bytes.
    pub fn typed<const W: bool, D: Scalar>(
        mpi: &Process,
        buffer: Buffer<W>,
        counts: In<i32>,
        displacements: In<D>,
        datatypes: In<Handle<Datatype>>,
        peers: usize,
    ) -> Result<Blocks> {
        let blocks = counts
            .read_counts(mpi, peers)?
            .into_iter()
            .zip(displacements.read(mpi, peers)?)
            .zip(datatypes.read(mpi, peers)?);
        let regions = blocks.map(|((count, at), handle)| {
            // MPICH ignores the datatype of an empty block, and programs rely on it.
            let handle = if count == 0 { BYTE } else { handle };
            Region::new(buffer, at.word(), count, mpi.committed(Given { handle, name: datatypes.argument.name })?)
        });
        Ok(Blocks { argument: buffer.0, regions: regions.collect::<Result<_>>()?, whole: None })
    }

    pub fn whole(&self) -> Option<&Region> {
        self.whole.as_ref()
    }

    /// Stores each peer's block of `all`, with one access to the guest's memory if they fit exactly.
    pub fn store<'a>(&self, channel: &Channel, all: &[u8], blocks: impl Iterator<Item = &'a [u8]> + Clone) -> Result {
        let mut pairs = self.regions.iter().zip(blocks);
        match self.whole() {
            Some(whole) if pairs.clone().all(|(region, block)| region.size() == block.len() as u64) => {
                channel.store(whole, all)
            }
            _ => pairs.try_for_each(|(region, block)| channel.store(region, block)),
        }
    }

    pub fn transfer(&self, role: Role, peers: &[Rank]) -> Transfer {
        let shares = self.regions.iter().zip(peers).map(|(region, &peer)| Share::new(role, Some(peer), region.clone()));
        self.transfer_of(role, shares.collect())
    }

    pub fn transfer_of(&self, role: Role, shares: Vec<Share>) -> Transfer {
        Transfer { role, argument: self.argument, shares }
    }
}
