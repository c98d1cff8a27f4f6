//! The record of a run, and where each value came from.

mod allowance;
mod call;
pub mod decode;
mod event;
pub mod evidence;
pub mod profile;
mod recorder;
mod snapshot;
mod sources;
pub mod teamwork;
mod value;
pub mod variables;

pub use call::{
    Array, Block, Buffer, Call, CollectiveKey, CommunicatorInfo, Member, Message, Part, Record, Request, Route, TypeMap,
};
pub use decode::{LONGEST_FIELD, scalar};
pub use event::Event;
pub use evidence::{Evidence, Salted};
pub use recorder::{Recorder, Scene};
pub use snapshot::{index_in, subscripts};
pub use sources::link_sources;
pub use value::Value;

pub use crate::mpi::Role;
