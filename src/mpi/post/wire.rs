//! The layout of a frame: a header, an annex that describes the data, and the data.

use crate::mpi::{Mistake, Result};
use bytemuck::{CheckedBitPattern, NoUninit};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::ops::{Deref, DerefMut};

#[derive(Clone, Copy, Debug, PartialEq, Eq, NoUninit, CheckedBitPattern)]
#[repr(u8)]
pub enum Kind {
    Message,
    /// A message whose sender waits to hear that it was matched.
    Synchronous,
    /// A message whose receive should be posted already.
    Ready,
    Matched,
    Cancel,
    Cancelled,
    NotCancelled,
    Stop,
    OneSided,
    /// From the job's file system.
    File,
}

#[derive(Clone, Copy, Debug, NoUninit, CheckedBitPattern)]
#[repr(C)]
pub struct Header {
    pub context: u64,
    pub tag: i64,
    /// Counts the sender's messages. A reply carries that of the message it answers.
    pub serial: u64,
    /// Where the sender's program sent it.
    pub site: u32,
    pub annex_length: u16,
    pub round: u8,
    pub kind: Kind,
}

const HEADER_SIZE: usize = size_of::<Header>();

impl Header {
    pub const fn bare(kind: Kind, serial: u64) -> Header {
        Header { context: 0, tag: 0, serial, site: 0, annex_length: 0, round: 0, kind }
    }

    /// `None` for bytes that are no frame.
    pub fn split(frame: Vec<u8>) -> Option<(Header, Payload)> {
        let header: Header = bytemuck::checked::try_pod_read_unaligned(frame.get(..HEADER_SIZE)?).ok()?;
        let start = HEADER_SIZE + usize::from(header.annex_length);
        (start <= frame.len()).then_some((header, Payload { bytes: frame, start }))
    }
}

/// From the job: the rank ends at its next wait.
pub fn stop_frame() -> Vec<u8> {
    bytemuck::bytes_of(&Header::bare(Kind::Stop, 0)).to_vec()
}

/// Packed data, left inside the frame that brought it.
#[derive(Clone, Debug, Default)]
pub struct Payload {
    bytes: Vec<u8>,
    start: usize,
}

impl Payload {
    pub fn annex(&self) -> &[u8] {
        self.bytes.get(HEADER_SIZE..self.start).unwrap_or_default()
    }

    /// Several blocks as one payload, with their lengths in the annex.
    pub fn bundle<'a>(blocks: impl Iterator<Item = &'a [u8]> + Clone) -> Payload {
        let mut bytes = vec![0; HEADER_SIZE];
        bytes.extend(blocks.clone().flat_map(|block| (block.len() as u32).to_le_bytes()));
        let start = bytes.len();
        bytes.reserve_exact(blocks.clone().map(<[u8]>::len).sum());
        blocks.for_each(|block| bytes.extend_from_slice(block));
        Payload { bytes, start }
    }

    /// The blocks of a bundle.
    pub fn blocks(&self) -> impl Iterator<Item = &[u8]> + Clone {
        let mut rest: &[u8] = self;
        self.annex()
            .as_chunks()
            .0
            .iter()
            .map_while(move |&length| rest.split_off(..u32::from_le_bytes(length) as usize))
    }

    /// For what MPI tells its peers on its own account.
    pub fn encode(value: &impl Serialize) -> Payload {
        postcard::to_stdvec(value).unwrap_or_default().into()
    }

    pub fn decode<T: DeserializeOwned>(&self) -> Result<T> {
        postcard::from_bytes(self)
            .map_err(|_| Mistake::CollectiveAmount { sent: self.len() as u64, expected: 0 }.into())
    }
}

impl From<Vec<u8>> for Payload {
    fn from(bytes: Vec<u8>) -> Payload {
        Payload { bytes, start: 0 }
    }
}

impl Deref for Payload {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes[self.start..]
    }
}

impl DerefMut for Payload {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.bytes[self.start..]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(500))]

        #[test]
        fn any_bytes_split_whole_or_not_at_all(mut frame in prop::collection::vec(0..10u8, 0..80)) {
            if let Some(high_byte_of_annex_length) = frame.get_mut(29) {
                *high_byte_of_annex_length /= 9;
            }
            if let Some((header, payload)) = Header::split(frame.clone()) {
                prop_assert_eq!([bytemuck::bytes_of(&header), payload.annex(), &payload].concat(), frame);
            }
        }
    }
}
