//! A typed area of the guest's memory, and copying between it and packed bytes.

use super::{Datatype, Shape};
use crate::limits;
use crate::mpi::abi::{Buffer, Given, Int, Raw};
use crate::mpi::constants::LOWEST_ADDRESS;
use crate::mpi::remarks::Hole;
use crate::mpi::{Mistake, Process, Result};
use std::ops::Range;
use std::rc::Rc;

#[derive(Clone)]
pub struct Region {
    /// The buffer argument that it lies in.
    pub argument: Raw,
    /// In bytes from that argument.
    pub displacement: i64,
    pub count: u64,
    pub datatype: Rc<Datatype>,
}

impl Process {
    /// Checks the usual three arguments.
    pub fn region<const W: bool>(&self, buffer: Buffer<W>, count: Int, datatype: Given<Datatype>) -> Result<Region> {
        Region::new(buffer, 0, count.count()?, self.committed(datatype)?)
    }

    pub fn committed(&self, given: Given<Datatype>) -> Result<Rc<Datatype>> {
        let datatype = given.get(self)?;
        if datatype.committed.get() { Ok(datatype) } else { Err(Mistake::Uncommitted { argument: given.name }.into()) }
    }
}

impl Region {
    pub fn new<const W: bool>(
        buffer: Buffer<W>,
        displacement: i64,
        count: u64,
        datatype: Rc<Datatype>,
    ) -> Result<Region> {
        let (region, argument) = (Region { argument: buffer.0, displacement, count, datatype }, buffer.0.name);
        if buffer.is_in_place() {
            return Err(Mistake::MisplacedInPlace { argument }.into());
        }
        // `MPI_BOTTOM` is null too, but comes with absolute addresses.
        if buffer.0.value == 0
            && region.size() > 0
            && region.datatype.bounds.true_lower.max(displacement) < LOWEST_ADDRESS as i64
        {
            return Err(Mistake::NullBuffer { argument, count }.into());
        }
        Ok(region)
    }

    /// Memory that is no argument of the current call.
    pub fn unnamed(address: i64, count: u64, datatype: Rc<Datatype>) -> Region {
        Region {
            argument: Raw { value: address, position: usize::MAX, name: "buffer" },
            displacement: 0,
            count,
            datatype,
        }
    }

    pub fn address(&self) -> i64 {
        self.argument.value.saturating_add(self.displacement)
    }

    /// Bytes of data.
    pub fn size(&self) -> u64 {
        self.datatype.size_of(self.count)
    }

    /// `count` instances, from instance `first` of this region's layout.
    #[must_use]
    pub fn part(&self, first: i64, count: u64) -> Region {
        let displacement = self.displacement.saturating_add(first.saturating_mul(self.datatype.extent()));
        Region { displacement, count, ..self.clone() }
    }

    /// From the lowest address of its data to past the highest.
    pub fn span(&self) -> Range<i64> {
        if self.size() == 0 {
            return self.address()..self.address();
        }
        let (bounds, last) = (self.datatype.bounds, (self.count as i64 - 1).saturating_mul(self.datatype.extent()));
        let at = |edge: i64, shift: i64| self.address().saturating_add(edge).saturating_add(shift);
        at(bounds.true_lower, last.min(0))..at(bounds.true_upper, last.max(0))
    }

    /// Gives `visit` the address and length of each run of bytes, in message order.
    pub fn for_each_run(&self, mut visit: impl FnMut(u64, u64)) {
        self.datatype.for_each_run(self.count, self.size(), |offset, length| {
            visit(self.address().wrapping_add(offset) as u64, length)
        });
    }

    /// Those of its first `bytes`.
    pub fn runs(&self, bytes: u64) -> Vec<Range<u64>> {
        let mut runs = Vec::new();
        self.copy_runs(bytes.min(self.size()), |address, run| {
            runs.push(address..address.saturating_add(run.len() as u64))
        });
        runs
    }

    /// What nothing has set among its first `bytes`.
    pub fn holes(&self, mpi: &Process, bytes: u64) -> Vec<Hole> {
        let span = self.span();
        let is_there = span.start >= 0 && mpi.holds(span.start as u64, span.end.abs_diff(span.start));
        let unset = mpi.memory.unset().filter(|_| is_there && self.size() <= limits::MEMORY_PER_RANK);
        unset.map(|unset| unset.holes_in(mpi, self, bytes)).unwrap_or_default()
    }

    pub fn read(&self, mpi: &Process) -> Result<Vec<u8>> {
        self.read_first(mpi, self.size())
    }

    pub fn read_first(&self, mpi: &Process, bytes: u64) -> Result<Vec<u8>> {
        let bytes = bytes.min(self.size());
        let window = self.window(mpi, bytes)?;
        let mut packed = Vec::with_capacity(bytes as usize);
        self.copy_runs(bytes, |address, run| match &window {
            Some((start, copy)) => packed.extend_from_slice(&copy[(address - start) as usize..][..run.len()]),
            None => mpi.memory.append(address, run.len(), &mut packed),
        });
        Ok(packed)
    }

    /// Writes as much of `packed` as fits, and leaves gaps and the rest alone.
    pub fn write(&self, mpi: &Process, packed: &[u8]) -> Result {
        let bytes = self.size().min(packed.len() as u64);
        let mut window = self.window(mpi, bytes)?;
        self.copy_runs(bytes, |address, run| match &mut window {
            Some((start, copy)) => copy[(address - *start) as usize..][..run.len()].copy_from_slice(&packed[run]),
            None => mpi.memory.write(address, &packed[run]),
        });
        if let Some((start, copy)) = window {
            // The gaps stay as unset as they were.
            (*mpi.memory).write(start, &copy);
            mpi.memory.unset().into_iter().for_each(|unset| unset.set(&self.runs(bytes)));
        }
        Ok(())
    }

    fn copy_runs(&self, bytes: u64, mut copy: impl FnMut(u64, Range<usize>)) {
        let mut done = 0;
        self.datatype.for_each_run(self.count, bytes, |offset, length| {
            copy(self.address().wrapping_add(offset) as u64, done..done + length as usize);
            done += length as usize;
        });
    }

    /// Checks that the instances with the first `bytes` lie in memory. Where they have many small gaps, one copy of
    /// the whole span is far cheaper than an access to the guest's memory for each run, and this gives that copy.
    fn window(&self, mpi: &Process, bytes: u64) -> Result<Option<(u64, Vec<u8>)>> {
        const SPARSEST: u64 = 16;
        /// Copying this many bytes costs less than an access does.
        const BYTES_PER_ACCESS: u64 = 512;
        if bytes == 0 {
            return Ok(None);
        }
        let instances = bytes.div_ceil(self.datatype.size);
        let span = self.part(0, instances).span();
        let (start, length) = (span.start as u64, span.end.abs_diff(span.start));
        if span.start < 0 || !mpi.holds(start, length) {
            return Err(Mistake::OutsideMemory { argument: self.argument.name }.into());
        }
        if bytes > limits::MEMORY_PER_RANK {
            return Err(Mistake::OutOfMemory { bytes }.into());
        }
        let runs = if let Shape::Strided { count, .. } = self.datatype.shape { count.min(bytes) } else { 0 };
        if self.datatype.is_contiguous(instances) || length > (SPARSEST * bytes).max(BYTES_PER_ACCESS * runs) {
            return Ok(None);
        }
        Ok(Some((start, mpi.read_bytes(self.argument.name, start, length)?)))
    }
}
