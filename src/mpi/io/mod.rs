//! Parallel I/O (chapter 13), on the file system that the job keeps for all ranks.
//!
//! Every call moves its data before it returns, and the collective ones also synchronise. Each request to the file
//! system is atomic.

pub mod ahead;
mod errno;
pub mod errors;
pub mod manipulation;
pub mod pointers;
mod problem;
pub mod store;
pub mod transfer;
pub mod view;

pub use problem::FileProblem;

use super::abi::{HandleKind, Object, Properties};
use super::collective::Collective;
use super::constants::*;
use super::{Communicator, Mpi, Operation, Process, Result};
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use store::{FileAnswer, FileRequest, Node};
use view::View;

/// A process's side of the files.
#[derive(Default)]
pub struct Files {
    pub store: store::Store,
    pub(super) no_file: errors::NoFile,
}

pub struct File {
    /// Its own, for collective calls. Its properties are the file's, and its context names the shared pointer.
    pub communicator: Rc<Communicator>,
    /// As the program spelt it.
    name: String,
    path: String,
    node: Node,
    mode: i32,
    view: RefCell<Rc<View>>,
    /// The individual file pointer, in etypes.
    position: Cell<u64>,
    is_atomic: Cell<bool>,
    ahead: ahead::ReadAhead,
    /// The split collective that has begun.
    split: RefCell<Option<Rc<Operation>>>,
}

impl Object for File {
    const KIND: HandleKind = HandleKind {
        number: 11,
        c_name: "MPI_File",
        null: "MPI_FILE_NULL",
        error_class: ERR_FILE,
        free: Some("MPI_File_close"),
        predefined: |_| Vec::new(),
    };

    fn properties(&self) -> Option<&Properties> {
        Some(&self.communicator.properties)
    }
}

impl File {
    fn view(&self) -> Rc<View> {
        self.view.borrow().clone()
    }

    fn is_leader(&self) -> bool {
        self.communicator.rank == 0
    }

    async fn ask(&self, mpi: &Process, request: FileRequest) -> Result<FileAnswer> {
        Ok(mpi.ask_files(request).await?.map_err(|errno| FileProblem::of(errno, &self.name))?)
    }

    async fn size(&self, mpi: &Process) -> Result<u64> {
        Ok(self.ask(mpi, FileRequest::Measure(self.node)).await?.entry.size)
    }

    /// Afterwards each rank sees what all have written.
    async fn meet(&self, mpi: &Mpi) -> Result {
        mpi.confirm_writes().await?;
        mpi.wait(&Collective::internal(mpi, &self.communicator).barrier()?).await.map(drop)
    }

    /// One rank does `work` for all, after their earlier calls and before their later ones.
    async fn once(&self, mpi: &Mpi, work: impl Future<Output = Result>) -> Result {
        self.meet(mpi).await?;
        let done = if self.is_leader() { work.await } else { Ok(()) };
        self.meet(mpi).await.and(done)
    }

    fn check_writable(&self) -> Result {
        if self.mode & MODE_RDONLY == 0 {
            Ok(())
        } else {
            Err(FileProblem::ReadOnlyFile { path: self.name.clone() }.into())
        }
    }

    fn check_readable(&self) -> Result {
        if self.mode & MODE_WRONLY == 0 {
            Ok(())
        } else {
            Err(FileProblem::WriteOnlyFile { path: self.name.clone() }.into())
        }
    }

    fn check_seekable(&self) -> Result {
        match self.mode & MODE_SEQUENTIAL {
            0 => Ok(()),
            _ => Err(FileProblem::SequentialFile { path: self.name.clone() }.into()),
        }
    }

    fn check_no_split(&self) -> Result {
        let begun = self.split.borrow().as_ref().map(|operation| operation.origin.function.name);
        begun.map_or(Ok(()), |begun| Err(FileProblem::SplitUnderWay { begun }.into()))
    }
}

fn not_negative(value: i64) -> Result<u64> {
    Ok(value.try_into().map_err(|_| FileProblem::NegativeFilePosition { value })?)
}
