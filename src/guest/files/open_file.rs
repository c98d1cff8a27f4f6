//! An open regular file: its position, and the bytes that were read ahead.
//!
//! The C library reads a kilobyte at a time, and each request to the job takes a round trip between workers.

use super::Attempt;
use crate::mpi::Process;
use crate::mpi::io::store::{Entry, FileRequest, Node};
use std::cell::{Cell, RefCell};
use std::iter::once;

const MOST_AHEAD: u64 = 1 << 20;
/// Of one request to append.
const LONGEST_APPEND: usize = 1 << 20;

pub struct OpenFile {
    pub node: Node,
    /// `None` after an append, until someone asks.
    position: Cell<Option<u64>>,
    ahead: RefCell<Ahead>,
}

#[derive(Default)]
struct Ahead {
    generation: u64,
    start: u64,
    bytes: Vec<u8>,
}

impl OpenFile {
    pub fn new(node: Node) -> OpenFile {
        OpenFile { node, position: Cell::new(Some(0)), ahead: RefCell::default() }
    }

    pub async fn entry(&self, mpi: &Process) -> Attempt<Entry> {
        Ok(mpi.ask_files(FileRequest::Measure(self.node)).await??.entry)
    }

    pub async fn position(&self, mpi: &Process) -> Attempt<u64> {
        if let Some(position) = self.position.get() {
            return Ok(position);
        }
        let end = self.entry(mpi).await?.size;
        self.position.set(Some(end));
        Ok(end)
    }

    /// A program that goes back may be looking for another rank's changes.
    pub fn seek(&self, to: u64) {
        if self.position.replace(Some(to)).is_none_or(|old| to < old) {
            self.ahead.take();
        }
    }

    pub async fn read(&self, mpi: &Process, length: u64) -> Attempt<Vec<u8>> {
        let (position, generation) = (self.position(mpi).await?, mpi.store.generation.get());
        let mut ahead = Some(self.ahead.take()).filter(|ahead| ahead.generation == generation).unwrap_or_default();
        let known =
            position.checked_sub(ahead.start).and_then(|skipped| ahead.bytes.get(usize::try_from(skipped).ok()?..));
        let mut bytes = known.map_or(Vec::new(), |known| known[..(known.len() as u64).min(length) as usize].to_vec());
        if let missing @ 1.. = length - bytes.len() as u64 {
            // It reads further ahead only while that pays off.
            let further = known.map_or(0, |_| MOST_AHEAD.min(4 * ahead.bytes.len() as u64));
            let (start, wanted) = (position + bytes.len() as u64, missing.max(further));
            let read = mpi.read_file(self.node, once((start, wanted)), wanted).await?;
            bytes.extend_from_slice(&read[..(read.len() as u64).min(missing) as usize]);
            ahead = if wanted <= MOST_AHEAD { Ahead { generation, start, bytes: read } } else { Ahead::default() };
        }
        self.ahead.replace(ahead);
        self.position.set(Some(position + bytes.len() as u64));
        Ok(bytes)
    }

    pub async fn write(&self, mpi: &Process, bytes: &[u8]) -> Attempt<()> {
        let position = self.position(mpi).await?;
        self.position.set(Some(position.saturating_add(bytes.len() as u64)));
        Ok(mpi.write_file(self.node, once((position, u64::MAX)), bytes).await?)
    }

    pub async fn append(&self, mpi: &Process, bytes: &[u8]) -> Attempt<()> {
        mpi.store.forget_reads();
        self.position.set(None);
        for part in bytes.chunks(LONGEST_APPEND) {
            mpi.tell_files(FileRequest::Append(self.node, part.to_vec())).await?;
        }
        Ok(())
    }
}
