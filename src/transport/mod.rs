//! Bytes between ranks. Knows nothing of what they mean.
//!
//! A [`Wire`] joins workers. Over it, a [`Node`] gives each rank of its worker a [`Link`] to all ranks.

#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(target_arch = "wasm32")]
mod copier;
mod node;
mod placement;
mod posted;
mod shared;
mod simulated;

#[cfg(target_arch = "wasm32")]
pub use browser::{OuterBytes, Port, SharedBuffer};
pub use node::Node;
pub use placement::Placement;
pub use posted::{Mailbox, Ports, PostedWire};
pub use shared::{Layout, SHARED_BYTES, Shared, SharedWire};
pub use simulated::{Hop, Network, Woken};

use crate::cluster::Time;
use bytes::Bytes;
use serde::{Deserialize, Serialize};

/// What a queue needs to keep a frame, beside the frame's own bytes.
const BYTES_TO_QUEUE_A_FRAME: usize = 256;

/// One end of reliable, ordered channels to every rank of a run, itself included.
///
/// Endpoints `0..ranks` are the ranks. Endpoint `ranks` is the job, which only sends.
/// No method waits: whoever drives the rank sleeps when it has nothing to do.
pub trait Link {
    /// What does not fit yet is queued.
    fn send(&self, to: usize, frame: Frame);

    /// A simulated network carries it as so many bytes, or else in no time. Gives when the last byte will have left.
    fn send_timed(&self, to: usize, frame: Frame, _bytes: Option<usize>) -> Time {
        self.send(to, frame);
        Time::ZERO
    }

    /// Whether that time has come.
    fn has_reached(&self, _departure: Time) -> bool {
        true
    }

    /// Only a simulated network has a time of its own.
    fn present(&self) -> Option<Box<dyn Present>> {
        None
    }

    /// Takes in what other workers have sent, and moves queued frames on. A rank that waits need not call it.
    fn listen(&self);

    /// The next frame that has been taken in, and its sender.
    fn receive(&self) -> Option<(usize, Frame)>;

    /// Whether all that was sent to `to` will arrive without further calls on this link.
    fn has_flushed(&self, to: usize) -> bool;

    /// A body of this size passes an idle channel without being queued, which the job relies on.
    fn largest_at_once(&self) -> usize;
}

/// A rank's view of a simulated network's time.
pub trait Present {
    fn now(&self) -> Time;
    /// For how long so far a message to or from the rank was on its way.
    fn busy(&self) -> Time;
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Frame {
    pub head: Head,
    /// Short, and usually empty.
    pub annex: Vec<u8>,
    /// Between the ranks of one worker it is shared, not copied.
    pub body: Bytes,
}

pub type Head = [u64; 4];

/// Like a [`Link`], but between workers, and of plain bytes. The job comes after the last worker.
pub trait Wire {
    /// Sends `head` and `body` as one message of any size, to another worker.
    fn send(&self, to: usize, head: &[u8], body: &[u8]);
    /// Gives `None` after each portion, so that a loop over it ends even in a flood.
    fn receive(&self) -> Option<Vec<u8>>;
    fn has_flushed(&self, to: usize) -> bool;
    fn largest_at_once(&self) -> usize;
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Transport {
    #[default]
    SharedMemory,
    PostMessage,
}
