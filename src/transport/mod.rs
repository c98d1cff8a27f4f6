//! Bytes between ranks. Knows nothing of what they mean.

#[cfg(target_arch = "wasm32")]
mod browser;
mod posted;
mod shared;

#[cfg(target_arch = "wasm32")]
pub use browser::{OuterBytes, Port, SharedBuffer};
pub use posted::{Mailbox, Ports, PostedLink};
pub use shared::{Layout, SHARED_BYTES, Shared, SharedLink};

use serde::{Deserialize, Serialize};

/// One end of reliable, ordered channels to every rank of a run, itself included.
///
/// Endpoints `0..ranks` are the ranks. Endpoint `ranks` is the job, which only sends.
/// No method waits: whoever drives the rank sleeps when it has nothing to do.
pub trait Link {
    /// Sends `head` and `body` as one frame of any size. What does not fit yet is queued.
    fn send(&self, to: usize, head: &[u8], body: &[u8]);

    /// The next whole frame and its sender. Also moves queued frames on.
    fn receive(&self) -> Option<(usize, Vec<u8>)>;

    /// Whether all that was sent to `to` will arrive without further calls on this link.
    fn has_flushed(&self, to: usize) -> bool;

    /// A body of this size passes an idle channel without being queued, which the job relies on.
    fn largest_at_once(&self) -> usize {
        4 << 20
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Transport {
    #[default]
    SharedMemory,
    PostMessage,
}
