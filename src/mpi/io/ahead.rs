//! Reads ahead in a file. Programs read a record at a time, and each request takes a round trip between workers.

use super::store::Node;
use crate::mpi::{Process, Result};
use std::cell::RefCell;
use std::iter::once;

const MOST_AHEAD: u64 = 1 << 20;
/// A read that skips no more than this still goes through the file in order.
const LONGEST_SKIP: u64 = 4096;

#[derive(Default)]
pub struct ReadAhead(RefCell<Known>);

#[derive(Default)]
struct Known {
    generation: u64,
    start: u64,
    bytes: Vec<u8>,
    /// Where the last read ended. A program that goes back may be looking for another rank's changes.
    reached: u64,
}

impl ReadAhead {
    pub async fn read(&self, mpi: &Process, node: Node, position: u64, length: u64) -> Result<Vec<u8>> {
        let generation = mpi.files.store.generation.get();
        let is_fresh = |known: &Known| known.generation == generation && known.reached <= position;
        let mut known = Some(self.0.take()).filter(is_fresh).unwrap_or_default();
        let mut bytes = first(known.from(position), length).to_vec();
        if let missing @ 1.. = length - bytes.len() as u64 {
            // It reads further ahead only while that pays off.
            let is_in_order = position - known.reached <= LONGEST_SKIP;
            let further = if is_in_order { MOST_AHEAD.min(4 * known.bytes.len() as u64) } else { 0 };
            let (start, wanted) = (position + bytes.len() as u64, missing.max(further));
            let read = mpi.read_file(node, once((start, wanted)), wanted).await?;
            known = Known { generation, start, ..Known::default() };
            if wanted > MOST_AHEAD {
                return Ok(if bytes.is_empty() { read } else { [bytes, read].concat() });
            }
            bytes.extend_from_slice(first(&read, missing));
            known.bytes = read;
        }
        self.0.replace(Known { reached: position + bytes.len() as u64, ..known });
        Ok(bytes)
    }
}

impl Known {
    fn from(&self, position: u64) -> &[u8] {
        let skipped = position.checked_sub(self.start).and_then(|skipped| usize::try_from(skipped).ok());
        skipped.and_then(|skipped| self.bytes.get(skipped..)).unwrap_or_default()
    }
}

fn first(bytes: &[u8], most: u64) -> &[u8] {
    &bytes[..most.min(bytes.len() as u64) as usize]
}
