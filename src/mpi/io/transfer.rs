//! Reads and writes (section 13.4): one way for all positions, alone or together, blocking or not.

use super::view::View;
use super::{File, FileProblem, not_negative};
use crate::mpi::abi::{Buffer, Given, Int, Offset, Out, Source, Target};
use crate::mpi::collective::{Collective, algorithm};
use crate::mpi::datatype::packing::{from_external, to_external};
use crate::mpi::request::NewRequest;
use crate::mpi::{Action, Datatype, Mpi, Operation, Process, Region, Result, Role, Status, Transfer, functions};
use futures::channel::oneshot;
use std::rc::Rc;

#[derive(Clone, Copy)]
enum Position {
    At(Offset),
    Own,
    Shared,
    /// The shared pointer, rank after rank.
    Ordered,
}

#[derive(Clone, Copy, PartialEq)]
enum Company {
    Alone,
    Together,
}

/// How the program learns that the transfer is over.
enum Ending {
    Blocking(Out<Status>),
    Nonblocking(NewRequest),
    Split,
}

/// The first rows name a transfer's blocking, nonblocking and split forms; the last ones the ends of the split forms.
macro_rules! transfers {
    (
        $($summary:literal $name:ident($([$offset:ident])? $buffer:ident; $($last:ident: $kind:ty)?) $position:expr, $company:ident, $ending:ident $(, $trait:ident)?;)+
        ends: $($end:ident($end_buffer:ident) $begin:literal;)+
    ) => {
        functions!(
            #![all(OnFile)]
            $(
                #[doc = $summary]
                $(#[is($trait)])?
                async fn $name(
                    mpi: &Mpi,
                    fh: Rc<File>,
                    $($offset: Offset,)?
                    buf: $buffer,
                    count: Int,
                    datatype: Given<Datatype>,
                    $($last: $kind,)?
                ) -> Result {
                    use Position::*;
                    fh.transfer(mpi, (buf, count, datatype), $position, Company::$company, Ending::$ending $(($last))?).await
                }
            )+
            $(
                #[doc = " Completes the split collective that began with the same name."]
                async fn $end(mpi: &Mpi, fh: Rc<File>, _buf: $end_buffer, status: Out<Status>) -> Result {
                    let begun = fh.split.borrow_mut().take_if(|operation| operation.origin.function.name == $begin);
                    status.set_status(mpi, mpi.wait(&begun.ok_or(FileProblem::SplitNotBegun)?).await?)
                }
            )+
        );
    };
}

transfers! {
    " Reads at an offset in the view." MPI_File_read_at([offset] Target; status: Out<Status>) At(offset), Alone, Blocking, KeepsReads;
    " Writes at an offset in the view." MPI_File_write_at([offset] Source; status: Out<Status>) At(offset), Alone, Blocking;
    " All ranks read, each at its offset." MPI_File_read_at_all([offset] Target; status: Out<Status>) At(offset), Together, Blocking;
    " All ranks write, each at its offset." MPI_File_write_at_all([offset] Source; status: Out<Status>) At(offset), Together, Blocking;
    " Reads at this rank's file pointer." MPI_File_read(Target; status: Out<Status>) Own, Alone, Blocking, KeepsReads;
    " Writes at this rank's file pointer." MPI_File_write(Source; status: Out<Status>) Own, Alone, Blocking;
    " All ranks read, each at its file pointer." MPI_File_read_all(Target; status: Out<Status>) Own, Together, Blocking;
    " All ranks write, each at its file pointer." MPI_File_write_all(Source; status: Out<Status>) Own, Together, Blocking;
    " Reads at the shared file pointer." MPI_File_read_shared(Target; status: Out<Status>) Shared, Alone, Blocking;
    " Writes at the shared file pointer." MPI_File_write_shared(Source; status: Out<Status>) Shared, Alone, Blocking;
    " All ranks read at the shared file pointer, in rank order." MPI_File_read_ordered(Target; status: Out<Status>) Ordered, Together, Blocking;
    " All ranks write at the shared file pointer, in rank order." MPI_File_write_ordered(Source; status: Out<Status>) Ordered, Together, Blocking;

    " Starts `MPI_File_read_at`." MPI_File_iread_at([offset] Target; request: NewRequest) At(offset), Alone, Nonblocking;
    " Starts `MPI_File_write_at`." MPI_File_iwrite_at([offset] Source; request: NewRequest) At(offset), Alone, Nonblocking;
    " Starts `MPI_File_read_at_all`." MPI_File_iread_at_all([offset] Target; request: NewRequest) At(offset), Together, Nonblocking;
    " Starts `MPI_File_write_at_all`." MPI_File_iwrite_at_all([offset] Source; request: NewRequest) At(offset), Together, Nonblocking;
    " Starts `MPI_File_read`." MPI_File_iread(Target; request: NewRequest) Own, Alone, Nonblocking;
    " Starts `MPI_File_write`." MPI_File_iwrite(Source; request: NewRequest) Own, Alone, Nonblocking;
    " Starts `MPI_File_read_all`." MPI_File_iread_all(Target; request: NewRequest) Own, Together, Nonblocking;
    " Starts `MPI_File_write_all`." MPI_File_iwrite_all(Source; request: NewRequest) Own, Together, Nonblocking;
    " Starts `MPI_File_read_shared`." MPI_File_iread_shared(Target; request: NewRequest) Shared, Alone, Nonblocking;
    " Starts `MPI_File_write_shared`." MPI_File_iwrite_shared(Source; request: NewRequest) Shared, Alone, Nonblocking;

    " Begins `MPI_File_read_at_all`." MPI_File_read_at_all_begin([offset] Target;) At(offset), Together, Split;
    " Begins `MPI_File_write_at_all`." MPI_File_write_at_all_begin([offset] Source;) At(offset), Together, Split;
    " Begins `MPI_File_read_all`." MPI_File_read_all_begin(Target;) Own, Together, Split;
    " Begins `MPI_File_write_all`." MPI_File_write_all_begin(Source;) Own, Together, Split;
    " Begins `MPI_File_read_ordered`." MPI_File_read_ordered_begin(Target;) Ordered, Together, Split;
    " Begins `MPI_File_write_ordered`." MPI_File_write_ordered_begin(Source;) Ordered, Together, Split;

    ends:
    MPI_File_read_at_all_end(Target) "MPI_File_read_at_all_begin";
    MPI_File_write_at_all_end(Source) "MPI_File_write_at_all_begin";
    MPI_File_read_all_end(Target) "MPI_File_read_all_begin";
    MPI_File_write_all_end(Source) "MPI_File_write_all_begin";
    MPI_File_read_ordered_end(Target) "MPI_File_read_ordered_begin";
    MPI_File_write_ordered_end(Source) "MPI_File_write_ordered_begin";
}

impl File {
    async fn transfer<const READS: bool>(
        &self,
        mpi: &Mpi,
        (buffer, count, datatype): (Buffer<READS>, Int, Given<Datatype>),
        position: Position,
        company: Company,
        ending: Ending,
    ) -> Result {
        let (region, view) = (mpi.region(buffer, count, datatype)?, self.view());
        if READS { self.check_readable() } else { self.check_writable() }?;
        if company == Company::Together {
            self.check_no_split()?;
        }
        let bytes = view.size_in_file(&region.datatype).saturating_mul(region.count);
        let start = self.locate(mpi, position, view.etypes_in(mpi, bytes)?).await?;

        let (done, outcome) = oneshot::channel();
        let buffer = Transfer::whole(if READS { Role::Recv } else { Role::Send }, None, &region);
        let operation = self.begin(mpi, company, buffer, outcome)?;
        let moved = match READS {
            true => self.read(mpi, &view, start, &region, bytes).await,
            false => self.write(mpi, &view, start, &region).await,
        };
        if let (Position::Own, Ok(moved)) = (position, &moved) {
            self.position.set(start.saturating_add(moved.div_ceil(view.unit)));
        }
        if company == Company::Together || self.is_atomic.get() {
            mpi.confirm_writes().await?;
        }
        let in_memory = |moved: u64| (u128::from(moved) * u128::from(region.size()) / u128::from(bytes.max(1))) as u64;
        let _ = done.send(moved.map(|moved| Status { bytes: in_memory(moved), ..Status::EMPTY }));
        mpi.progress();
        match ending {
            Ending::Blocking(status) => status.set_status(mpi, mpi.wait(&operation).await?),
            Ending::Nonblocking(request) => request.track(mpi, operation),
            Ending::Split => {
                self.split.replace(Some(operation));
                Ok(())
            }
        }
    }

    async fn locate(&self, mpi: &Mpi, position: Position, etypes: u64) -> Result<u64> {
        match position {
            Position::At(Offset(offset)) => self.check_seekable().and(not_negative(offset)),
            Position::Own => self.check_seekable().map(|()| self.position.get()),
            Position::Shared => self.advance_shared_pointer(mpi, etypes).await,
            Position::Ordered => self.take_turn(mpi, etypes).await,
        }
    }

    /// The operation ends with `outcome`: in company, once all ranks have theirs.
    fn begin(
        &self,
        mpi: &Mpi,
        company: Company,
        buffer: Transfer,
        outcome: oneshot::Receiver<Result<Status>>,
    ) -> Result<Rc<Operation>> {
        let outcome = async { outcome.await.unwrap_or(Ok(Status::EMPTY)) };
        if company == Company::Alone {
            let operation = mpi.begin(Some(&self.communicator), Action::Local, vec![buffer])?;
            mpi.spawn(&operation, outcome);
            return Ok(operation);
        }
        let mut collective = Collective::internal(mpi, &self.communicator);
        collective.uses(buffer);
        collective.start_with_status(async move |channel| {
            let outcome = outcome.await;
            algorithm::barrier(channel).await.and(outcome)
        })
    }

    /// Gives how many of the file's bytes there were.
    async fn read(&self, mpi: &Process, view: &View, start: u64, region: &Region, bytes: u64) -> Result<u64> {
        let bytes = bytes.min(crate::limits::MEMORY_PER_RANK);
        let data = match view.runs(start).next() {
            Some((offset, length)) if length >= bytes && !self.is_atomic.get() => {
                self.ahead.read(mpi, self.node, offset, bytes).await?
            }
            _ => mpi.read_file(self.node, view.runs(start), bytes).await?,
        };
        match view.is_external() && !data.is_empty() {
            true => {
                let whole = data.len() as u64 / view.size_in_file(&region.datatype);
                region.write(mpi, &from_external(&region.part(0, whole), &data))?;
            }
            false => region.write(mpi, &data)?,
        }
        Ok(data.len() as u64)
    }

    async fn write(&self, mpi: &Process, view: &View, start: u64, region: &Region) -> Result<u64> {
        let native = region.read(mpi)?;
        let data = if view.is_external() { to_external(region, &native) } else { native };
        let has_room = view.runs(start).next().is_some();
        mpi.write_file(self.node, view.runs(start), &data).await?;
        Ok(if has_room { data.len() as u64 } else { 0 })
    }
}
