//! A rank's side of the file system, which the job owns: what it can ask, and how it waits for the answer.
//!
//! Writes get no answer. A rank has them confirmed before any call that could tell another rank about them.

pub use super::errno::Errno;
use super::problem::FileProblem;
use crate::finding::Problem;
use crate::limits;
use crate::mpi::messages::{Header, Kind, Payload};
use crate::mpi::{Error, Process, Result};
use crate::transport::Frame;
use serde::{Deserialize, Serialize};
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

/// A rank that has written so much waits for the job to catch up.
const MOST_UNCONFIRMED: usize = 2 << 20;
const BYTES_TO_KEEP_A_REQUEST: usize = 128;

/// Stands for a file or directory under any name.
pub type Node = u64;

/// Offsets and lengths.
pub type Runs = Vec<(u64, u64)>;

/// Paths are as [`resolve`] gives them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum FileRequest {
    Open {
        path: String,
        how: Opening,
    },
    Close(Node),
    Look(String),
    Measure(Node),
    /// Ends at the first run that reaches past the end of the file.
    Read(Node, Runs),
    Write(Node, Runs, #[serde(with = "serde_bytes")] Vec<u8>),
    Append(Node, #[serde(with = "serde_bytes")] Vec<u8>),
    Resize(Node, u64),
    MakeDirectory(String),
    Remove {
        path: String,
        is_directory: bool,
    },
    Rename {
        from: String,
        to: String,
    },
    /// The directory's next few entries.
    List {
        path: String,
        after: String,
    },
    /// The shared file pointers of MPI-IO start at 0. Both give the old position.
    AdvancePointer {
        pointer: u64,
        by: u64,
    },
    SetPointer {
        pointer: u64,
        to: u64,
    },
    Confirm,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Opening {
    pub writes: bool,
    pub creates: bool,
    pub must_be_new: bool,
    pub empties: bool,
}

/// Each request fills in what it is about.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FileAnswer {
    pub entry: Entry,
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
    pub names: Vec<(String, Entry)>,
    pub position: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub node: Node,
    pub size: u64,
    pub is_directory: bool,
}

pub type FileReply = std::result::Result<FileAnswer, Errno>;

#[derive(Default)]
pub struct Store {
    /// The working directory.
    pub directory: RefCell<String>,
    /// Changes whenever what this rank has read ahead may have become stale.
    pub generation: Cell<u64>,
    is_in_use: Cell<bool>,
    tickets: Cell<u64>,
    answers: Cell<u64>,
    replies: RefCell<BTreeMap<u64, FileReply>>,
    unconfirmed: Cell<usize>,
}

impl Store {
    pub fn is_in_use(&self) -> bool {
        self.is_in_use.get()
    }

    pub fn awaits_reply(&self) -> bool {
        self.answers.get() < self.tickets.get()
    }

    pub fn forget_reads(&self) {
        self.generation.update(|generation| generation + 1);
    }

    pub(in crate::mpi) fn hear(&self, ticket: u64, frame: &[u8]) {
        self.answers.update(|answers| answers + 1);
        self.replies.borrow_mut().extend(postcard::from_bytes(frame).map(|reply| (ticket, reply)));
    }
}

impl Process {
    pub async fn ask_files(&self, request: FileRequest) -> Result<FileReply> {
        let ticket = self.files.store.tickets.replace(self.files.store.tickets.get() + 1);
        self.files.store.is_in_use.update(|is_in_use| is_in_use || !matches!(request, FileRequest::Confirm));
        self.files.store.unconfirmed.set(0);
        self.surroundings.ask_files(Some(ticket), request);
        match self.wait_until(&[], false, || self.files.store.replies.borrow_mut().remove(&ticket)).await {
            Err(Errno::NoSpace) => {
                let problem = FileProblem::FileLimit { mebibytes: limits::WRITTEN >> 20, files: limits::FILES };
                Err(Error::fatal(problem.at(Vec::new())))
            }
            reply => Ok(reply),
        }
    }

    /// For a write or a close, which only the limit can fail.
    pub async fn tell_files(&self, request: FileRequest) -> Result {
        let bytes = match &request {
            FileRequest::Write(.., bytes) | FileRequest::Append(_, bytes) => bytes.len(),
            _ => 0,
        };
        self.files.store.unconfirmed.update(|so_far| so_far + bytes + BYTES_TO_KEEP_A_REQUEST);
        self.surroundings.ask_files(None, request);
        if self.files.store.unconfirmed.get() > MOST_UNCONFIRMED { self.confirm_writes().await } else { Ok(()) }
    }

    pub async fn confirm_writes(&self) -> Result {
        if self.files.store.unconfirmed.get() > 0 { self.wait_for_job().await } else { Ok(()) }
    }

    /// Until the job has handled all that this process has told it.
    pub async fn wait_for_job(&self) -> Result {
        self.ask_files(FileRequest::Confirm).await.map(drop)
    }

    /// Reads as much of `runs` as the file has, up to `length` bytes.
    pub async fn read_file(&self, node: Node, runs: impl Iterator<Item = (u64, u64)>, length: u64) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        for (batch, size) in batches(runs, length, self.messages.largest_from_job() as u64) {
            let read = self.ask_files(FileRequest::Read(node, batch)).await?.unwrap_or_default().bytes;
            let is_short = (read.len() as u64) < size;
            if bytes.is_empty() {
                bytes = read
            } else {
                bytes.extend(read)
            }
            if is_short {
                break;
            }
        }
        Ok(bytes)
    }

    pub async fn write_file(&self, node: Node, runs: impl Iterator<Item = (u64, u64)>, mut bytes: &[u8]) -> Result {
        self.files.store.forget_reads();
        for (batch, size) in batches(runs, bytes.len() as u64, MOST_UNCONFIRMED as u64) {
            let part = bytes.split_off(..size as usize).unwrap_or_default();
            self.tell_files(FileRequest::Write(node, batch, part.to_vec())).await?;
        }
        Ok(())
    }
}

/// The first `length` bytes of `runs`, in requests of at most `room` bytes, each with its size.
fn batches(
    mut runs: impl Iterator<Item = (u64, u64)>,
    mut length: u64,
    room: u64,
) -> impl Iterator<Item = (Runs, u64)> {
    const MOST_RUNS: usize = 1 << 16;
    let mut rest = None;
    std::iter::from_fn(move || {
        let (mut batch, mut size, room) = (Runs::new(), 0, room.min(length));
        while size < room
            && batch.len() < MOST_RUNS
            && let Some((offset, whole)) = rest.take().or_else(|| runs.next())
        {
            let taken = whole.min(room - size);
            batch.push((offset, taken));
            size += taken;
            rest = (taken < whole).then(|| (offset.saturating_add(taken), whole - taken));
        }
        length -= size;
        (size > 0).then_some((batch, size))
    })
}

/// From the job: the answer to a request.
pub fn reply_frame(ticket: u64, reply: &FileReply) -> Frame {
    Header::bare(Kind::File, ticket).frame(Payload::encode(reply))
}

/// `path` as seen from `directory`: the names from the root, joined by `/`. The root itself is empty.
pub fn resolve(directory: &str, path: &str) -> std::result::Result<String, Errno> {
    const LONGEST_NAME: usize = 255;
    const LONGEST_PATH: usize = 4095;
    let mut names = Vec::new();
    for name in if path.starts_with('/') { "" } else { directory }.split('/').chain(path.split('/')) {
        match name {
            "" | "." => {}
            ".." => drop(names.pop()),
            _ if name.len() > LONGEST_NAME => return Err(Errno::NameTooLong),
            _ => names.push(name),
        }
    }
    match names.join("/") {
        _ if path.is_empty() => Err(Errno::NoEntry),
        joined if joined.len().max(path.len()) > LONGEST_PATH => Err(Errno::NameTooLong),
        joined => Ok(joined),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_resolve_as_in_a_shell() {
        let cases =
            [("", "./a//b/", "a/b"), ("a/b", "../c", "a/c"), ("a", "/c", "c"), ("", "../../c", "c"), ("a", "..", "")];
        for (directory, path, resolved) in cases {
            assert_eq!(resolve(directory, path).as_deref(), Ok(resolved));
        }
        assert_eq!(resolve("a", ""), Err(Errno::NoEntry));
        assert_eq!(resolve("", &"n".repeat(256)), Err(Errno::NameTooLong));
    }

    #[test]
    fn batches_cut_runs_at_their_room_and_at_the_end() {
        let all: Vec<_> = batches([(0, 3), (10, 6), (20, u64::MAX)].into_iter(), 11, 4).collect();
        assert_eq!(all, [(vec![(0, 3), (10, 1)], 4), (vec![(11, 4)], 4), (vec![(15, 1), (20, 2)], 3)]);
    }
}
