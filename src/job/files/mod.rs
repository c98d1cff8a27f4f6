//! The file system that all ranks of a run share. It starts with the request's files and `/tmp`.

#[cfg(test)]
mod tests;

use super::Contents;
use crate::limits;
use crate::mpi::io::store::{
    Entry, Errno, FileAnswer, FileReply, FileRequest, Node, Opening, Runs, reply_frame, resolve,
};
use crate::mpi::{Rank, RankSet};
use crate::transport::Frame;
use std::collections::BTreeMap;

/// So many fit the smallest frame, however long they are.
const NAMES_AT_ONCE: usize = 100;

type Result<T = ()> = std::result::Result<T, Errno>;

pub struct FileSystem {
    /// By whole path.
    names: BTreeMap<String, Node>,
    nodes: BTreeMap<Node, Content>,
    last_node: Node,
    pointers: BTreeMap<u64, u64>,
    /// What the limits still allow. The request's own files do not count.
    bytes_left: u64,
    nodes_left: usize,
    /// The ranks that have passed a limit. All their further requests fail, so that an unanswered one is not missed.
    refused: RankSet,
}

#[derive(Default)]
struct Content {
    bytes: Vec<u8>,
    is_directory: bool,
    /// Its name, and each time that it is open.
    users: u32,
    is_changed: bool,
}

impl FileSystem {
    pub fn new(files: &BTreeMap<String, Vec<u8>>) -> FileSystem {
        let (names, nodes, pointers, refused) = Default::default();
        let (bytes_left, nodes_left) = (limits::WRITTEN, usize::MAX);
        let mut system = FileSystem { names, nodes, last_node: 0, pointers, bytes_left, nodes_left, refused };
        // A name that another one has taken is left out.
        let _ = system.add("", true);
        for (path, bytes) in files.iter().filter_map(|(name, bytes)| Some((resolve("", name).ok()?, bytes))) {
            path.match_indices('/').for_each(|(end, _)| _ = system.add(&path[..end], true));
            if let Ok(content) = system.add(&path, false).and_then(|node| system.content(node)) {
                (content.bytes, content.is_changed) = (bytes.clone(), false);
            }
        }
        let _ = system.add("tmp", true);
        FileSystem { nodes_left: limits::FILES, ..system }
    }

    /// Serves a request. Gives the frame that answers it, if it has a ticket.
    pub fn frame_for(&mut self, rank: Rank, ticket: Option<u64>, request: FileRequest) -> Option<Frame> {
        let reply = self.serve(rank, request);
        Some(reply_frame(ticket?, &reply))
    }

    fn serve(&mut self, rank: Rank, request: FileRequest) -> FileReply {
        let reply = if self.refused.contains(rank) { Err(Errno::NoSpace) } else { self.answer(request) };
        if matches!(reply, Err(Errno::NoSpace)) {
            self.refused.insert(rank);
        }
        reply
    }

    /// The files that were created, changed or renamed. Past the limit, without the large ones that led there.
    pub fn into_written(mut self) -> BTreeMap<String, Contents> {
        let largest = if self.refused.is_empty() { usize::MAX } else { limits::KEPT_PAST_LIMIT };
        let written = |(path, node)| {
            let content = self.nodes.remove(&node).filter(|content| content.is_changed && !content.is_directory)?;
            (content.bytes.len() <= largest).then_some((path, Contents(content.bytes)))
        };
        self.names.into_iter().filter_map(written).collect()
    }

    fn answer(&mut self, request: FileRequest) -> FileReply {
        let mut answer = FileAnswer::default();
        match request {
            FileRequest::Open { path, how } => answer.entry = self.open(&path, how)?,
            FileRequest::Close(node) => self.let_go(node)?,
            FileRequest::Look(path) => answer.entry = self.entry(self.find(&path)?)?,
            FileRequest::Measure(node) => answer.entry = self.entry(node)?,
            FileRequest::Read(node, runs) => answer.bytes = self.read(node, &runs)?,
            FileRequest::Write(node, runs, bytes) => self.write(node, &runs, &bytes)?,
            FileRequest::Append(node, bytes) => {
                self.write(node, &[(self.entry(node)?.size, bytes.len() as u64)], &bytes)?
            }
            FileRequest::Resize(node, size) => self.resize(node, size)?,
            FileRequest::MakeDirectory(path) => self.add(&path, true).map(drop)?,
            FileRequest::Remove { path, is_directory } => self.remove(&path, is_directory)?,
            FileRequest::Rename { from, to } => self.rename(&from, &to)?,
            FileRequest::List { path, after } => answer.names = self.list(&path, &after)?,
            FileRequest::AdvancePointer { pointer, by } => {
                let position = self.pointers.entry(pointer).or_default();
                answer.position = std::mem::replace(position, position.saturating_add(by));
            }
            FileRequest::SetPointer { pointer, to } => {
                let old = if to == 0 { self.pointers.remove(&pointer) } else { self.pointers.insert(pointer, to) };
                answer.position = old.unwrap_or(0);
            }
            FileRequest::Confirm => {}
        }
        Ok(answer)
    }

    fn open(&mut self, path: &str, how: Opening) -> Result<Entry> {
        let node = match self.find(path) {
            Ok(_) if how.must_be_new => return Err(Errno::Exists),
            Err(Errno::NoEntry) if how.creates => self.add(path, false)?,
            found => found?,
        };
        match self.content(node)? {
            Content { is_directory: true, .. } if how.writes => return Err(Errno::IsDirectory),
            Content { is_directory: true, .. } => {}
            Content { users, .. } => *users += 1,
        }
        if how.empties {
            self.resize(node, 0)?;
        }
        self.entry(node)
    }

    fn read(&mut self, node: Node, runs: &Runs) -> Result<Vec<u8>> {
        let (bytes, mut read) = (&self.content(node)?.bytes, Vec::new());
        for &(offset, length) in runs {
            let [start, end] = [offset, offset.saturating_add(length)].map(|at| at.min(bytes.len() as u64) as usize);
            read.extend_from_slice(&bytes[start..end]);
            if ((end - start) as u64) < length {
                break;
            }
        }
        Ok(read)
    }

    fn write(&mut self, node: Node, runs: &[(u64, u64)], mut bytes: &[u8]) -> Result {
        let end = runs.iter().map(|&(offset, length)| offset.saturating_add(length)).max().unwrap_or(0);
        self.resize(node, end.max(self.entry(node)?.size))?;
        let content = self.content(node)?;
        for &(offset, length) in runs {
            let part = bytes.split_off(..length as usize).ok_or(Errno::Invalid)?;
            content.bytes[offset as usize..][..part.len()].copy_from_slice(part);
        }
        Ok(())
    }

    fn resize(&mut self, node: Node, size: u64) -> Result {
        self.bytes_left = (self.bytes_left + self.entry(node)?.size).checked_sub(size).ok_or(Errno::NoSpace)?;
        let content = self.content(node)?;
        content.bytes.resize(size as usize, 0);
        content.bytes.shrink_to(2 * size as usize);
        content.is_changed = true;
        Ok(())
    }

    fn add(&mut self, path: &str, is_directory: bool) -> Result<Node> {
        if self.names.contains_key(path) {
            return Err(Errno::Exists);
        }
        self.check_parent(path)?;
        self.nodes_left = self.nodes_left.checked_sub(1).ok_or(Errno::NoSpace)?;
        self.last_node += 1;
        self.nodes.insert(self.last_node, Content { is_directory, users: 1, is_changed: true, ..Content::default() });
        self.names.insert(path.into(), self.last_node);
        Ok(self.last_node)
    }

    fn remove(&mut self, path: &str, is_directory: bool) -> Result {
        let node = self.find(path)?;
        match (self.entry(node)?.is_directory, is_directory) {
            (true, false) => return Err(Errno::IsDirectory),
            (false, true) => return Err(Errno::NotDirectory),
            _ if path.is_empty() => return Err(Errno::Busy),
            _ if self.below(path, "").next().is_some() => return Err(Errno::NotEmpty),
            _ => self.names.remove(path),
        };
        self.let_go(node)
    }

    fn rename(&mut self, from: &str, to: &str) -> Result {
        let moved = self.entry(self.find(from)?)?;
        self.check_parent(to)?;
        match to.strip_prefix(from) {
            Some("") => return Ok(()),
            Some(rest) if rest.starts_with('/') || from.is_empty() => return Err(Errno::Invalid),
            _ if self.names.contains_key(to) => self.remove(to, moved.is_directory)?,
            _ => {}
        }
        let inner = self.below(from, "").map(|(rest, node)| (format!("/{rest}"), node));
        for (rest, node) in inner.chain([(String::new(), moved.node)]).collect::<Vec<_>>() {
            self.names.remove(&format!("{from}{rest}"));
            self.names.insert(format!("{to}{rest}"), node);
            self.content(node)?.is_changed = true;
        }
        Ok(())
    }

    fn list(&self, path: &str, after: &str) -> Result<Vec<(String, Entry)>> {
        let children = self.below(path, after).filter(|(name, _)| !name.contains('/')).take(NAMES_AT_ONCE);
        children.map(|(name, node)| Ok((name.into(), self.entry(node)?))).collect()
    }

    /// All that lies in a directory at any depth, by its path from there, from the first one past `after`.
    fn below(&self, directory: &str, after: &str) -> impl Iterator<Item = (&str, Node)> {
        use std::ops::Bound::{Excluded, Unbounded};
        let prefix = if directory.is_empty() { String::new() } else { format!("{directory}/") };
        let later = self.names.range((Excluded(format!("{prefix}{after}")), Unbounded));
        later.map_while(move |(path, &node)| Some((path.strip_prefix(&prefix)?, node)))
    }

    fn let_go(&mut self, node: Node) -> Result {
        let content = self.content(node)?;
        content.users -= 1;
        if content.users == 0 {
            self.resize(node, 0)?;
            self.nodes.remove(&node);
            self.nodes_left += 1;
        }
        Ok(())
    }

    fn find(&self, path: &str) -> Result<Node> {
        self.names.get(path).copied().ok_or_else(|| self.check_parent(path).err().unwrap_or(Errno::NoEntry))
    }

    fn check_parent(&self, path: &str) -> Result {
        let nearest =
            path.rmatch_indices('/').enumerate().find_map(|(up, (end, _))| Some((up, *self.names.get(&path[..end])?)));
        match nearest {
            Some((_, node)) if !self.entry(node)?.is_directory => Err(Errno::NotDirectory),
            Some((0, _)) => Ok(()),
            _ if path.contains('/') => Err(Errno::NoEntry),
            _ => Ok(()),
        }
    }

    fn entry(&self, node: Node) -> Result<Entry> {
        let content = self.nodes.get(&node).ok_or(Errno::BadDescriptor)?;
        Ok(Entry { node, size: content.bytes.len() as u64, is_directory: content.is_directory })
    }

    fn content(&mut self, node: Node) -> Result<&mut Content> {
        self.nodes.get_mut(&node).ok_or(Errno::BadDescriptor)
    }
}
