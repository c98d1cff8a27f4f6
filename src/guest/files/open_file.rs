//! An open regular file and its position.

use super::Attempt;
use crate::mpi::Process;
use crate::mpi::io::ahead::ReadAhead;
use crate::mpi::io::store::{Entry, FileRequest, Node};
use std::cell::Cell;
use std::iter::once;

/// Of one request to append.
const LONGEST_APPEND: usize = 1 << 20;

pub struct OpenFile {
    pub node: Node,
    /// `None` after an append, until someone asks.
    position: Cell<Option<u64>>,
    ahead: ReadAhead,
}

impl OpenFile {
    pub fn new(node: Node) -> OpenFile {
        OpenFile { node, position: Cell::new(Some(0)), ahead: ReadAhead::default() }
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

    pub fn seek(&self, to: u64) {
        self.position.set(Some(to));
    }

    pub async fn read(&self, mpi: &Process, length: u64) -> Attempt<Vec<u8>> {
        let position = self.position(mpi).await?;
        let bytes = self.ahead.read(mpi, self.node, position, length).await?;
        self.position.set(Some(position + bytes.len() as u64));
        Ok(bytes)
    }

    pub async fn write(&self, mpi: &Process, bytes: &[u8]) -> Attempt<()> {
        let position = self.position(mpi).await?;
        self.position.set(Some(position.saturating_add(bytes.len() as u64)));
        Ok(mpi.write_file(self.node, once((position, u64::MAX)), bytes).await?)
    }

    pub async fn append(&self, mpi: &Process, bytes: &[u8]) -> Attempt<()> {
        mpi.files.store.forget_reads();
        self.position.set(None);
        for part in bytes.chunks(LONGEST_APPEND) {
            mpi.tell_files(FileRequest::Append(self.node, part.to_vec())).await?;
        }
        Ok(())
    }
}
