//! The record of a run, and where each value came from.

mod call;
mod event;
mod value;

pub use call::{Block, Buffer, Call, CollectiveKey, CommunicatorInfo, Message, Part, Role, TypeMap};
pub use event::{Event, Stream};
pub use value::Value;
