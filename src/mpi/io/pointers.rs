//! A file's individual and shared pointers (sections 13.4.3 and 13.4.4). They count in etypes.

use super::store::FileRequest;
use super::{File, not_negative};
use crate::mpi::abi::{Int, Offset, Out};
use crate::mpi::collective::Collective;
use crate::mpi::constants::{SEEK_CUR, SEEK_END, SEEK_SET};
use crate::mpi::{Mpi, Process, Result, functions};
use std::rc::Rc;

functions!(
    #![all(OnFile)]

    /// Moves this rank's file pointer.
    #[is(KeepsReads)]
    async fn MPI_File_seek(mpi: &Mpi, fh: Rc<File>, offset: Offset, whence: Int) -> Result {
        fh.sought(mpi, fh.position.get(), offset, whence).await.map(|position| fh.position.set(position))
    }

    /// This rank's file pointer.
    async fn MPI_File_get_position(mpi: &Mpi, fh: Rc<File>, offset: Out<Offset>) -> Result {
        fh.check_seekable().and_then(|()| offset.set(mpi, Offset(fh.position.get() as i64)))
    }

    /// Moves the file pointer that all ranks share. They all call it.
    async fn MPI_File_seek_shared(mpi: &Mpi, fh: Rc<File>, offset: Offset, whence: Int) -> Result {
        fh.meet(mpi).await?;
        let position = fh.sought(mpi, fh.advance_shared_pointer(mpi, 0).await?, offset, whence).await?;
        fh.once(mpi, fh.set_shared_pointer(mpi, position)).await
    }

    /// The file pointer that all ranks share.
    async fn MPI_File_get_position_shared(mpi: &Mpi, fh: Rc<File>, offset: Out<Offset>) -> Result {
        fh.check_seekable()?;
        offset.set(mpi, Offset(fh.advance_shared_pointer(mpi, 0).await? as i64))
    }
);

impl File {
    async fn sought(&self, mpi: &Process, current: u64, Offset(offset): Offset, whence: Int) -> Result<u64> {
        self.check_seekable()?;
        let from = match whence.value {
            SEEK_SET => 0,
            SEEK_CUR => current,
            SEEK_END => self.view().end(self.size(mpi).await?),
            _ => whence.none_of("MPI_SEEK_SET, MPI_SEEK_CUR, MPI_SEEK_END")?,
        };
        not_negative(offset.saturating_add_unsigned(from))
    }

    /// Gives its old position.
    pub(super) async fn advance_shared_pointer(&self, mpi: &Process, by: u64) -> Result<u64> {
        Ok(self.ask(mpi, FileRequest::AdvancePointer { pointer: self.communicator.context, by }).await?.position)
    }

    pub(super) async fn set_shared_pointer(&self, mpi: &Process, to: u64) -> Result {
        self.ask(mpi, FileRequest::SetPointer { pointer: self.communicator.context, to }).await.map(drop)
    }

    /// Advances the shared pointer past all ranks' data, and gives this rank's place among them.
    pub(super) async fn take_turn(&self, mpi: &Mpi, etypes: u64) -> Result<u64> {
        let total = |amounts: &[u64]| amounts.iter().fold(0, |total: u64, &amount| total.saturating_add(amount));
        let amounts = Collective::internal(mpi, &self.communicator).share(etypes).await?;
        let start = if self.is_leader() { self.advance_shared_pointer(mpi, total(&amounts)).await? } else { 0 };
        let start = Collective::internal(mpi, &self.communicator).fold(start, u64::max).await?;
        Ok(start.saturating_add(total(&amounts[..self.communicator.rank])))
    }
}
