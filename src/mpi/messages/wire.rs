//! The layout of a frame: a header, an annex that describes the data, and the data.

use super::pieces;
use crate::mpi::{Mistake, Result};
use crate::transport::Frame;
use bytemuck::{CheckedBitPattern, NoUninit};
use bytes::{Bytes, BytesMut};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::ops::Deref;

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
    pub round: u16,
    pub kind: Kind,
    /// The annex ends with news for the receiver's `Order`.
    pub has_news: bool,
}

impl Header {
    pub const fn bare(kind: Kind, serial: u64) -> Header {
        Header { context: 0, tag: 0, serial, site: 0, round: 0, kind, has_news: false }
    }

    pub fn frame(self, Payload { annex, data }: Payload) -> Frame {
        Frame { head: bytemuck::cast(self), annex, body: data }
    }

    /// `None` for a head that is no header.
    pub fn split(Frame { head, annex, body }: Frame) -> Option<(Header, Payload)> {
        Some((bytemuck::checked::try_cast(head).ok()?, Payload { annex, data: body }))
    }
}

/// From the job: the rank ends at its next wait.
pub fn stop_frame() -> Frame {
    Header::bare(Kind::Stop, 0).frame(Payload::default())
}

/// Packed data, which clones share.
#[derive(Clone, Debug, Default)]
pub struct Payload {
    pub annex: Vec<u8>,
    data: Bytes,
}

impl Payload {
    /// Several blocks as one payload, with their lengths in the annex.
    pub fn bundle<'a>(blocks: impl Iterator<Item = &'a [u8]> + Clone) -> Payload {
        let annex = blocks.clone().flat_map(|block| (block.len() as u32).to_le_bytes()).collect();
        let mut data = Vec::with_capacity(blocks.clone().map(<[u8]>::len).sum());
        blocks.for_each(|block| data.extend_from_slice(block));
        Payload { annex, data: data.into() }
    }

    /// The blocks of a bundle.
    pub fn blocks(&self) -> impl Iterator<Item = &[u8]> + Clone {
        let mut rest: &[u8] = self;
        self.annex.as_chunks().0.iter().map_while(move |&length| rest.split_off(..u32::from_le_bytes(length) as usize))
    }

    /// `part` must lie in this payload, whose bytes the result shares.
    #[must_use]
    pub fn share(&self, part: &[u8]) -> Payload {
        Payload { annex: Vec::new(), data: self.data.slice_ref(part) }
    }

    /// The first `bytes`, or all if there are fewer, and the rest. Both share this payload's data.
    pub fn cut_at(&self, bytes: usize) -> (Payload, Payload) {
        let (first, rest) = self.split_at(bytes.min(self.len()));
        (self.share(first), self.share(rest))
    }

    /// The same for the first `blocks` of a bundle.
    pub fn cut_after_blocks(&self, blocks: usize) -> (Payload, Payload) {
        let (first, rest) = self.cut_at(self.blocks().take(blocks).map(<[u8]>::len).sum());
        let (lengths, others) = self.annex.split_at(self.annex.len().min(blocks * size_of::<u32>()));
        (Payload { annex: lengths.into(), ..first }, Payload { annex: others.into(), ..rest })
    }

    /// Of two bundles, one with the blocks of both.
    #[must_use]
    pub fn followed_by(&self, next: &Payload) -> Payload {
        Payload { annex: [&self.annex[..], &next.annex].concat(), data: pieces::joined(&self.data, &next.data) }
    }

    /// For data that will be cut, and put together again.
    #[must_use]
    pub fn for_pieces(self) -> Payload {
        Payload { annex: self.annex, data: pieces::remembered(self.data) }
    }

    /// All of it as the annex of a payload without data.
    #[must_use]
    pub fn in_annex(&self) -> Payload {
        Payload { annex: [&self.annex[..], self, &(self.len() as u32).to_le_bytes()].concat(), data: Bytes::new() }
    }

    /// Undoes [`Self::in_annex`].
    #[must_use]
    pub fn out_of_annex(self) -> Payload {
        let Some((both, &length)) = self.annex.split_last_chunk() else { return self };
        let (annex, data) = both.split_at(both.len().saturating_sub(u32::from_le_bytes(length) as usize));
        Payload { annex: annex.into(), data: Bytes::copy_from_slice(data) }
    }

    /// Copies the data only if a clone still uses it.
    #[must_use]
    pub fn changed(self, change: impl FnOnce(&mut [u8])) -> Payload {
        let mut data = BytesMut::from(self.data);
        change(&mut data);
        Payload { annex: self.annex, data: data.freeze() }
    }

    /// For what MPI tells its peers on its own account.
    pub fn encode(value: &impl Serialize) -> Payload {
        postcard::to_stdvec(value).unwrap_or_default().into()
    }

    pub fn decode<T: DeserializeOwned>(data: &[u8]) -> Result<T> {
        postcard::from_bytes(data)
            .map_err(|_| Mistake::CollectiveAmount { sent: data.len() as u64, expected: 0 }.into())
    }
}

impl From<Vec<u8>> for Payload {
    fn from(data: Vec<u8>) -> Payload {
        Payload { annex: Vec::new(), data: data.into() }
    }
}

impl Deref for Payload {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.data
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(500))]

        #[test]
        fn any_frame_splits_whole_or_not_at_all(mut head: [u64; 4], kind in 0..20u64, annex: Vec<u8>, body: Vec<u8>) {
            head[3] = head[3] >> 16 | kind << 48;
            let frame = Frame { head, annex, body: body.into() };
            let split = Header::split(frame.clone());
            prop_assert_eq!(split.is_some(), kind <= Kind::File as u64);
            if let Some((header, payload)) = split {
                prop_assert!(payload.starts_with(&payload.blocks().collect::<Vec<_>>().concat()));
                prop_assert_eq!(header.frame(payload), frame);
            }
        }
    }
}
