//! Opens, closes, resizes and describes files (sections 13.2 and 13.6.1).

use super::store::{FileRequest, Opening, resolve};
use super::view::View;
use super::{File, FileProblem, not_negative};
use crate::mpi::abi::{Chars, Given, Handle, In, Offset, Out};
use crate::mpi::collective::Collective;
use crate::mpi::constants::*;
use crate::mpi::group::NewGroup;
use crate::mpi::info::Info;
use crate::mpi::{Communicator, Mpi, Process, Result, functions};
use std::rc::Rc;

type NewFile = Out<Handle<File>>;

functions!(
    #![all(OnFile)]

    /// Opens one file on all ranks of a communicator.
    async fn MPI_File_open(
        mpi: &Mpi,
        comm: Rc<Communicator>,
        filename: In<Chars>,
        amode: i32,
        info: Given<Info>,
        fh: NewFile,
    ) -> Result {
        fh.set(mpi, Handle::NULL)?;
        info.unless_null(mpi)?;
        check_mode(amode)?;
        let file = open(mpi, comm.intra()?, filename.text(mpi)?, amode).await?;
        fh.create(mpi, file.clone())?;
        let to = file.position.get();
        file.once(mpi, file.set_shared_pointer(mpi, to)).await
    }

    /// Closes a file on all its ranks.
    async fn MPI_File_close(mpi: &Mpi, fh: NewFile) -> Result {
        let file = fh.object(mpi)?;
        file.check_no_split().inspect_err(|_| drop(mpi.call.blamed.replace(Some(file.communicator.clone()))))?;
        mpi.tell_files(FileRequest::Close(file.node)).await?;
        let forget = async {
            if file.mode & MODE_DELETE_ON_CLOSE != 0 {
                file.ask(mpi, FileRequest::Remove { path: file.path.clone(), is_directory: false }).await?;
            }
            file.set_shared_pointer(mpi, 0).await
        };
        let closed = file.once(mpi, forget).await;
        fh.release(mpi).and(closed)
    }

    /// Deletes a file.
    async fn MPI_File_delete(mpi: &Mpi, filename: In<Chars>, info: Given<Info>) -> Result {
        info.unless_null(mpi)?;
        let name = filename.text(mpi)?;
        let removed = mpi.ask_files(FileRequest::Remove { path: path_of(mpi, &name)?, is_directory: false }).await?;
        Ok(removed.map(drop).map_err(|errno| FileProblem::of(errno, &name))?)
    }

    /// Cuts a file, or lengthens it with zeros.
    async fn MPI_File_set_size(mpi: &Mpi, fh: Rc<File>, size: Offset) -> Result {
        fh.resize(mpi, size, |_, wanted| wanted).await
    }

    /// Makes a file at least so long.
    async fn MPI_File_preallocate(mpi: &Mpi, fh: Rc<File>, size: Offset) -> Result {
        fh.resize(mpi, size, u64::max).await
    }

    /// A file's size in bytes.
    async fn MPI_File_get_size(mpi: &Mpi, fh: Rc<File>, size: Out<Offset>) -> Result {
        size.set(mpi, Offset(fh.size(mpi).await? as i64))
    }

    /// The ranks that opened a file.
    async fn MPI_File_get_group(mpi: &Mpi, fh: Rc<File>, group: NewGroup) -> Result {
        group.give(mpi, fh.communicator.group.clone())
    }

    /// The mode that a file was opened with.
    async fn MPI_File_get_amode(mpi: &Mpi, fh: Rc<File>, amode: Out<i32>) -> Result {
        amode.set(mpi, fh.mode)
    }

    /// Offers hints. The lab acts on none, as the standard allows.
    async fn MPI_File_set_info(mpi: &Mpi, _fh: Rc<File>, info: Given<Info>) -> Result {
        info.unless_null(mpi).map(drop)
    }

    /// The hints in use: only the file's name.
    async fn MPI_File_get_info(mpi: &Mpi, fh: Rc<File>, info_used: Out<Handle<Info>>) -> Result {
        info_used.create(mpi, Info::of(&[("filename", &fh.name)]))
    }

    /// Asks that accesses of different ranks do not mix.
    async fn MPI_File_set_atomicity(mpi: &Mpi, fh: Rc<File>, flag: bool) -> Result {
        fh.is_atomic.set(flag);
        fh.meet(mpi).await
    }

    /// What `MPI_File_set_atomicity` set.
    async fn MPI_File_get_atomicity(mpi: &Mpi, fh: Rc<File>, flag: Out<bool>) -> Result {
        flag.set(mpi, fh.is_atomic.get())
    }

    /// Makes all ranks' writes visible to each other.
    async fn MPI_File_sync(mpi: &Mpi, fh: Rc<File>) -> Result {
        fh.check_no_split()?;
        fh.meet(mpi).await
    }
);

/// The first rank opens the file first, as only it may create it.
async fn open(mpi: &Mpi, comm: &Rc<Communicator>, name: String, mode: i32) -> Result<Rc<File>> {
    let (path, has) = (path_of(mpi, &name)?, |bit: i32| mode & bit != 0);
    mpi.confirm_writes().await?;
    if let Some((other, (other_path, _))) = Collective::internal(mpi, comm).first_dissent((path.clone(), mode)).await? {
        return Err(FileProblem::OpensDiffer { other: other.0, path, other_path }.into());
    }
    let open = async |creates: bool| {
        // As for writing, a directory is refused.
        let how = Opening { writes: true, creates, must_be_new: creates && has(MODE_EXCL), empties: false };
        mpi.ask_files(FileRequest::Open { path: path.clone(), how }).await.map(|reply| reply.map(|answer| answer.entry))
    };
    let own = if comm.rank == 0 { Some(open(has(MODE_CREATE)).await?) } else { None };
    let first = Collective::internal(mpi, comm).fold(own, Option::or).await?;
    let opened = match first {
        Some(first) if comm.rank == 0 || first.is_err() => first,
        _ => open(false).await?,
    };
    let entry = opened.map_err(|errno| FileProblem::of(errno, &name))?;
    let communicator = comm.child(mpi, comm.group.clone(), None).unwrap_or_else(|| unreachable!("it is a member"));
    communicator.properties.error_handler.replace(mpi.files.no_file.properties.error_handler.borrow().clone());
    Ok(Rc::new(File {
        communicator: Rc::new(communicator),
        name,
        path,
        node: entry.node,
        mode,
        view: Rc::new(View::of_bytes(mpi)?).into(),
        position: if has(MODE_APPEND) { entry.size } else { 0 }.into(),
        is_atomic: false.into(),
        ahead: Default::default(),
        split: None.into(),
    }))
}

impl File {
    async fn resize(&self, mpi: &Mpi, Offset(size): Offset, choose: fn(u64, u64) -> u64) -> Result {
        let wanted = not_negative(size)?;
        self.check_writable().and(self.check_seekable()).and(self.check_no_split())?;
        let resize = async {
            self.ask(mpi, FileRequest::Resize(self.node, choose(self.size(mpi).await?, wanted))).await.map(drop)
        };
        self.once(mpi, resize).await
    }
}

fn check_mode(mode: i32) -> Result {
    let options = MODE_DELETE_ON_CLOSE | MODE_UNIQUE_OPEN | MODE_APPEND;
    let allowed = match mode & (MODE_RDONLY | MODE_WRONLY | MODE_RDWR) {
        MODE_RDONLY => MODE_RDONLY | options | MODE_SEQUENTIAL,
        MODE_WRONLY => MODE_WRONLY | options | MODE_SEQUENTIAL | MODE_CREATE | MODE_EXCL,
        MODE_RDWR => MODE_RDWR | options | MODE_CREATE | MODE_EXCL,
        _ => 0,
    };
    if mode != 0 && mode & !allowed == 0 { Ok(()) } else { Err(FileProblem::BadAccessMode { value: mode }.into()) }
}

/// MPICH lets a prefix name the kind of file system.
fn path_of(mpi: &Process, name: &str) -> Result<String> {
    let plain = ["ufs:", "nfs:"].iter().find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(name);
    Ok(resolve(&mpi.files.store.directory.borrow(), plain).map_err(|errno| FileProblem::of(errno, name))?)
}
