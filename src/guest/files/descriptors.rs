//! The system calls on descriptors. Each gives `-errno` when it fails.

use super::{ACCESS_MODE, APPEND, Attempt, Description, MOST_DESCRIPTORS, Object, READ_ONLY, WRITE_ONLY};
use crate::guest::Guest;
use crate::mpi::abi::{In, Opaque, Out};
use crate::mpi::io::store::{Errno, FileRequest};
use crate::mpi::{Process, functions};
use crate::trace::Event;
use std::iter::once;
use std::rc::Rc;

functions!(
    /// Writes to a descriptor.
    #[is(TellsNothing)]
    async fn mpilab_write(guest: &Rc<Guest>, fd: i32, bytes: In<Opaque>, length: i64) -> Attempt {
        let (mpi, description) = (&guest.mpi, guest.descriptors.get(fd)?.unless(READ_ONLY)?);
        let bytes = mpi.read_bytes("bytes", bytes.address, length as u64)?;
        match &description.object {
            Object::Output(stream) => guest.reporter.print(*stream, bytes),
            Object::File(file) if description.flags.get() & APPEND != 0 => file.append(mpi, &bytes).await?,
            Object::File(file) => file.write(mpi, &bytes).await?,
            Object::Null | Object::Zeros | Object::Random => {}
            Object::Input | Object::Directory(_) => return Err(Errno::BadDescriptor.into()),
        }
        Ok(length)
    }

    /// Reads from a descriptor.
    async fn mpilab_read(guest: &Rc<Guest>, fd: i32, bytes: Out<Opaque>, room: i64) -> Attempt {
        let (mpi, description) = (&guest.mpi, guest.descriptors.get(fd)?.unless(WRITE_ONLY)?);
        let room = (room as u64).min(crate::limits::MEMORY_PER_RANK);
        let read = match &description.object {
            Object::Input => {
                let mut stdin = guest.stdin.borrow_mut();
                if stdin.is_empty() && guest.mpi.settings.rank.0 == 0 {
                    guest.reporter.push(Event::InputEnded);
                    guest.reporter.call_returned();
                }
                let length = stdin.len().min(room as usize);
                stdin.drain(..length).collect()
            }
            Object::File(file) => file.read(mpi, room).await?,
            Object::Null => Vec::new(),
            Object::Zeros => vec![0; room as usize],
            Object::Random => guest.random_bytes(room as usize),
            Object::Directory(_) => return Err(Errno::IsDirectory.into()),
            Object::Output(_) => return Err(Errno::BadDescriptor.into()),
        };
        mpi.write_bytes("bytes", bytes.address, &read)?;
        Ok(read.len() as i64)
    }

    /// Writes at an offset, and leaves the position alone.
    async fn mpilab_write_at(guest: &Rc<Guest>, fd: i32, bytes: In<Opaque>, length: i64, offset: i64) -> Attempt {
        let (mpi, node) = (&guest.mpi, guest.descriptors.get(fd)?.unless(READ_ONLY)?.file()?.node);
        let bytes = mpi.read_bytes("bytes", bytes.address, length as u64)?;
        mpi.write_file(node, once((not_negative(offset)?, u64::MAX)), &bytes).await?;
        Ok(length)
    }

    /// Reads at an offset, and leaves the position alone.
    async fn mpilab_read_at(guest: &Rc<Guest>, fd: i32, bytes: Out<Opaque>, room: i64, offset: i64) -> Attempt {
        let (mpi, node) = (&guest.mpi, guest.descriptors.get(fd)?.unless(WRITE_ONLY)?.file()?.node);
        let read = mpi.read_file(node, once((not_negative(offset)?, u64::MAX)), room as u64).await?;
        mpi.write_bytes("bytes", bytes.address, &read)?;
        Ok(read.len() as i64)
    }

    /// Moves the position from the start (0), from where it is (1) or from the end (2), and gives it.
    async fn mpilab_seek(guest: &Rc<Guest>, fd: i32, offset: i64, whence: i32) -> Attempt {
        let description = guest.descriptors.get(fd)?;
        let file = match &description.object {
            Object::Directory(directory) if (offset, whence) == (0, 0) => {
                directory.listing.take();
                return Ok(0);
            }
            Object::Null | Object::Zeros | Object::Random => return Ok(0),
            _ => description.file()?,
        };
        let from = match whence {
            0 => 0,
            1 => file.position(&guest.mpi).await?,
            2 => file.entry(&guest.mpi).await?.size,
            _ => return Err(Errno::Invalid.into()),
        };
        let position = offset.checked_add_unsigned(from).ok_or(Errno::Invalid)?;
        file.seek(not_negative(position)?);
        Ok(position)
    }

    /// Cuts a file, or lengthens it with zeros.
    async fn mpilab_resize(guest: &Rc<Guest>, fd: i32, size: i64) -> Attempt {
        let description = guest.descriptors.get(fd)?.unless(READ_ONLY).or(Err(Errno::Invalid))?;
        let node = description.file().or(Err(Errno::Invalid))?.node;
        guest.mpi.files.store.forget_reads();
        guest.mpi.ask_files(FileRequest::Resize(node, not_negative(size)?)).await??;
        Ok(0)
    }

    /// Waits until other ranks can see what this one has written.
    async fn mpilab_sync(guest: &Rc<Guest>, fd: i32) -> Attempt {
        guest.descriptors.get(fd)?;
        guest.mpi.confirm_writes().await?;
        Ok(0)
    }

    /// Closes a descriptor.
    async fn mpilab_close(guest: &Rc<Guest>, fd: i32) -> Attempt {
        guest.descriptors.get(fd)?;
        close(&guest.mpi, guest.descriptors.replace(fd as usize, None)).await?;
        Ok(0)
    }

    /// Gives a second descriptor: `wanted` itself if it `replaces`, or else the first free one from there.
    async fn mpilab_duplicate(guest: &Rc<Guest>, fd: i32, wanted: i32, replaces: bool) -> Attempt {
        let description = guest.descriptors.get(fd)?;
        let wanted =
            usize::try_from(wanted).ok().filter(|&wanted| wanted < MOST_DESCRIPTORS).ok_or(Errno::BadDescriptor)?;
        let new = if replaces { wanted } else { guest.descriptors.first_free(wanted)? };
        close(&guest.mpi, guest.descriptors.replace(new, Some(description))).await?;
        Ok(new as i64)
    }

    /// Gives a descriptor's flags. Unless `flags` is negative, it takes `O_APPEND` from them.
    async fn mpilab_flags(guest: &Rc<Guest>, fd: i32, flags: i32) -> Attempt {
        let description = guest.descriptors.get(fd)?;
        if flags >= 0 {
            description.flags.update(|old| old & !APPEND | flags & APPEND);
        }
        Ok(description.flags.get().into())
    }
);

impl Description {
    fn unless(self: Rc<Self>, access_mode: i32) -> Result<Rc<Description>, Errno> {
        if self.flags.get() & ACCESS_MODE == access_mode { Err(Errno::BadDescriptor) } else { Ok(self) }
    }
}

/// A file stays open while it has another descriptor.
async fn close(mpi: &Process, description: Option<Rc<Description>>) -> crate::mpi::Result {
    match description.and_then(Rc::into_inner).map(|description| description.object) {
        Some(Object::File(file)) => mpi.tell_files(FileRequest::Close(file.node)).await,
        _ => Ok(()),
    }
}

fn not_negative(value: i64) -> Result<u64, Errno> {
    value.try_into().or(Err(Errno::Invalid))
}
