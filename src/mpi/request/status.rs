//! `MPI_Status` in the guest's memory (sections 3.2.5 and 12.3).

use crate::mpi::abi::{Count, In, Int, Out, Pointer};
use crate::mpi::constants::{STATUS_IGNORE, SUCCESS, UNDEFINED};
use crate::mpi::{Datatype, Mistake, Mpi, Process, Result, Status, functions};
use bytemuck::{Pod, Zeroable};
use std::rc::Rc;

/// As `mpi.h` declares it. The error comes last, as most calls must leave it alone.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Layout {
    source: i32,
    tag: i32,
    bytes: u64,
    cancelled: i32,
    error: i32,
}

const ERROR_OFFSET: usize = std::mem::offset_of!(Layout, error);

functions!(
    /// How many elements a message held.
    #[is(Local)]
    async fn MPI_Get_count(mpi: &Mpi, status: In<Status>, datatype: Rc<Datatype>, count: Out<i32>) -> Result {
        let (bytes, size) = (status.get_status(mpi)?.bytes, datatype.size);
        let whole =
            if size == 0 { (bytes == 0).then_some(0) } else { bytes.is_multiple_of(size).then(|| bytes / size) };
        count.set(mpi, whole.and_then(|whole| whole.try_into().ok()).unwrap_or(UNDEFINED))
    }

    /// How many basic elements a message held.
    async fn MPI_Get_elements(mpi: &Mpi, status: In<Status>, datatype: Rc<Datatype>, count: Out<i32>) -> Result {
        let elements = datatype.basic_elements_in(status.get_status(mpi)?.bytes);
        count.set(mpi, elements.and_then(|elements| elements.try_into().ok()).unwrap_or(UNDEFINED))
    }

    /// `MPI_Get_elements` for large messages.
    async fn MPI_Get_elements_x(mpi: &Mpi, status: In<Status>, datatype: Rc<Datatype>, count: Out<Count>) -> Result {
        let elements = datatype.basic_elements_in(status.get_status(mpi)?.bytes);
        count.set(mpi, Count(elements.map_or(UNDEFINED.into(), |elements| elements as i64)))
    }

    /// Whether `MPI_Cancel` called the operation off.
    async fn MPI_Test_cancelled(mpi: &Mpi, status: In<Status>, flag: Out<bool>) -> Result {
        flag.set(mpi, status.get_status(mpi)?.cancelled)
    }

    /// Sets what `MPI_Get_elements` gives for a status.
    async fn MPI_Status_set_elements(mpi: &Mpi, status: Out<Status>, datatype: Rc<Datatype>, count: Int) -> Result {
        status.set_status(
            mpi,
            Status { bytes: datatype.bytes_of_basic_elements(count.count()?), ..status.get_status(mpi)? },
        )
    }

    /// `MPI_Status_set_elements` for large counts.
    async fn MPI_Status_set_elements_x(mpi: &Mpi, status: Out<Status>, datatype: Rc<Datatype>, count: Count) -> Result {
        let count = u64::try_from(count.0).map_err(|_| Mistake::NegativeCount { argument: "count", value: count.0 })?;
        status.set_status(mpi, Status { bytes: datatype.bytes_of_basic_elements(count), ..status.get_status(mpi)? })
    }

    /// Sets what `MPI_Test_cancelled` gives for a status.
    async fn MPI_Status_set_cancelled(mpi: &Mpi, status: Out<Status>, flag: bool) -> Result {
        status.set_status(mpi, Status { cancelled: flag, ..status.get_status(mpi)? })
    }
);

impl Status {
    pub fn to_bytes(self) -> [u8; size_of::<Layout>()] {
        let Status { source, tag, bytes, cancelled } = self;
        bytemuck::cast(Layout { source, tag, bytes, cancelled: cancelled.into(), error: SUCCESS })
    }

    pub fn from_bytes(bytes: &[u8]) -> Status {
        let Layout { source, tag, bytes, cancelled, .. } = bytemuck::pod_read_unaligned(bytes);
        Status { source, tag, bytes, cancelled: cancelled != 0 }
    }
}

impl<const WRITABLE: bool> Pointer<Status, WRITABLE> {
    fn get_status(self, mpi: &Process) -> Result<Status> {
        self.read_bytes(mpi, size_of::<Layout>() as u64).map(|bytes| Status::from_bytes(&bytes))
    }
}

impl Out<Status> {
    pub fn set_status(self, mpi: &Process, status: Status) -> Result {
        self.write_unless_ignored(mpi, &status.to_bytes()[..ERROR_OFFSET])
    }

    /// For a null or inactive request.
    pub fn set_empty(self, mpi: &Process) -> Result {
        self.write_unless_ignored(mpi, &Status::EMPTY.to_bytes())
    }

    /// For a poll that found nothing. A null pointer is a mistake however the timing falls.
    pub fn leave(self, mpi: &Process) -> Result {
        self.write_unless_ignored(mpi, &[])
    }

    pub fn set_error(self, mpi: &Process, code: i32) -> Result {
        self.offset_by(ERROR_OFFSET as u64).write_unless_ignored(mpi, &code.to_le_bytes())
    }

    #[must_use]
    pub fn nth(self, index: usize) -> Self {
        self.offset_by(index as u64 * size_of::<Layout>() as u64)
    }

    fn write_unless_ignored(self, mpi: &Process, bytes: &[u8]) -> Result {
        match self.argument.address() {
            STATUS_IGNORE => Ok(()),
            0 => {
                mpi.note(&Mistake::NullStatus { argument: self.argument.name });
                Ok(())
            }
            _ => self.write_bytes(mpi, bytes),
        }
    }
}
