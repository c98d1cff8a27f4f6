//! One MPI call of one rank, with its buffers. Every rank number here is a rank in `MPI_COMM_WORLD`.

use super::Value;
use crate::mpi::abi::Traits;
use crate::mpi::{Family, Method, Rank, Role};
use crate::rank::RankList;
use serde::{Deserialize, Serialize};
use std::ops::Range;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Call {
    pub rank: Rank,
    /// Counts this rank's MPI calls from 0, recorded or not.
    pub index: u64,
    /// The thread that made it; 0 is the main one.
    #[serde(default)]
    pub thread: u32,
    pub name: String,
    /// As the function is declared.
    pub traits: Traits,
    pub family: Option<Family>,
    /// The algorithm that a collective ran with.
    pub method: Option<Method>,
    /// How a Python program writes it: `comm.reduce`.
    pub spelling: Option<String>,
    pub file: String,
    pub line: u32,
    pub last_line: u32,
    pub buffers: Vec<Buffer>,
    /// Since the start of the run.
    pub start_ms: f64,
    /// `None` if the call never returned.
    pub end_ms: Option<f64>,
    /// How many bytes of standard output the rank had written before this call.
    pub printed: u32,
    /// The `id` of a [`CommunicatorInfo`].
    pub communicator: Option<u64>,
    /// The same on every rank's call of one collective.
    pub collective: Option<CollectiveKey>,
    pub root: Option<Rank>,
    pub op: Option<String>,
    /// One for each operation that it started: two in `MPI_Sendrecv`, and any number in `MPI_Startall`.
    pub requests: Vec<Request>,
    /// The call only started its work, which a later call completes.
    pub nonblocking: bool,
    /// The communicator that it made, if this rank is a member.
    pub created: Option<CommunicatorInfo>,
    /// The messages that carried this call's data, a collective's inner ones included.
    pub sent: Vec<Message>,
    pub received: Vec<Message>,
    /// From this round on, a collective's messages were too many to record.
    pub first_unrecorded_round: Option<u32>,
}

impl Call {
    /// The name that the program's language has for it.
    pub fn spelled(&self) -> &str {
        self.spelling.as_ref().unwrap_or(&self.name)
    }

    /// Which of `buffers` belong to the `nth` request.
    pub fn buffers_of(&self, nth: usize) -> Range<usize> {
        let first = |nth: usize| self.requests.get(nth).map_or(self.buffers.len(), |request| request.first_buffer);
        first(nth)..first(nth + 1)
    }

    /// A one-sided call holds both sides: these are its buffers whose values reach `buffer`. `None` for other calls.
    pub fn one_sided_suppliers<'a>(&'a self, buffer: &Buffer) -> Option<impl Iterator<Item = &'a Buffer> + use<'a>> {
        let window = self.buffers.last().filter(|last| last.window_of.is_some())?;
        let is_window = buffer.window_of.is_some();
        let combines = buffer.parts.iter().any(|part| !part.senders.is_empty());
        Some(self.buffers.first().filter(|_| is_window).into_iter().chain((!is_window || combines).then_some(window)))
    }
}

/// One operation of a call, whether or not the program holds an `MPI_Request` for it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Request {
    pub route: Route,
    /// The `id` of a [`CommunicatorInfo`].
    pub communicator: Option<u64>,
    /// An index in the call's `buffers`.
    pub first_buffer: usize,
    /// In point-to-point, the `serial` of its message.
    pub serial: Option<u64>,
    /// The `index` of the later call that completed it.
    pub completed_by: Option<u64>,
}

/// The other end of a request.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Route {
    To {
        rank: Rank,
        tag: i32,
    },
    /// As the message that arrived has them. Until then, `None` is a wildcard.
    From {
        rank: Option<Rank>,
        tag: Option<i32>,
    },
    /// `MPI_PROC_NULL`.
    Nobody(Role),
    /// It is not point-to-point.
    Other,
}

impl Route {
    pub fn tag(self) -> Option<i32> {
        match self {
            Route::To { tag, .. } => Some(tag),
            Route::From { tag, .. } => tag,
            Route::Nobody(_) | Route::Other => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct CollectiveKey {
    pub communicator: u64,
    pub sequence: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct CommunicatorInfo {
    /// The same on all its members, and different for every communicator of the run.
    pub id: u64,
    pub name: String,
    /// By rank in this communicator; both groups of an intercommunicator.
    #[serde(with = "crate::rank::in_runs")]
    pub members: Vec<Rank>,
    /// How many of `members` are in the first group. Only an intercommunicator has a second.
    pub first_group: usize,
}

impl CommunicatorInfo {
    /// The number that `member` has in its group.
    pub fn local_rank(&self, member: Rank) -> Option<usize> {
        let position = self.members.iter().position(|&other| other == member)?;
        Some(position.checked_sub(self.first_group).unwrap_or(position))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Message {
    pub peer: Rank,
    /// Counts the sender's messages, so that sender and `serial` name one message.
    pub serial: u64,
    pub bytes: u64,
    /// The round of a collective's algorithm, from 0.
    pub round: u32,
    pub time_ms: f64,
    /// The first values that a collective's message carried, on the sender's side.
    pub values: Vec<Value>,
    /// How many it carried in all.
    pub length: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Buffer {
    pub role: Role,
    /// In a one-sided call, the target in whose window this buffer lies.
    pub window_of: Option<Rank>,
    pub name: Option<String>,
    /// A predefined name, or for a derived type the variable or name that the program gave it.
    #[serde(rename = "type")]
    pub datatype: String,
    /// The recorded elements, by address, without gaps.
    pub before: Vec<Value>,
    /// Empty if the call never completed.
    pub after: Vec<Value>,
    /// For each received element, the ranks it came from and the indices in their `before`.
    /// Empty unless all of them are recorded.
    pub sources: Vec<Vec<(Rank, u32)>>,
    /// How many elements the call covers; more than `before` holds if the buffer was cut.
    pub length: u64,
    /// Of each recorded element, in bytes from the buffer argument.
    pub offsets: Vec<i64>,
    /// The predefined datatype of an element; `None` for a struct of several.
    pub element_type: Option<String>,
    /// Bytes of data in one element.
    pub element_size: u64,
    /// Bytes from one element to the next, where they lie side by side.
    pub element_extent: u64,
    /// Among hundreds of ranks, perhaps only the first.
    pub parts: Vec<Part>,
    /// Evenly spaced elements of a buffer that was cut, as `after` would hold them.
    pub samples: Vec<Value>,
    /// The dimensions of the array that the buffer lies in, where known.
    pub shape: Vec<u64>,
    /// That array, if its elements are the call's elements.
    pub array: Option<Array>,
    /// The argument points to something else than the call's elements, as where a struct is sent as bytes.
    pub is_recast: bool,
    /// Of a Python array.
    pub dtype: Option<String>,
    /// The layout of a derived datatype.
    pub type_map: Option<TypeMap>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Array {
    pub name: String,
    /// The index of the buffer argument in it, counting row after row.
    pub start: u64,
    /// It is a block of the heap. `name` got it first, and may point elsewhere by now.
    pub is_allocated: bool,
    /// How many dimensions of varying length are merged into the first of the buffer's `shape`.
    pub merged: usize,
}

/// The elements of a buffer that go to, or come from, one rank.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Part {
    /// `Send` on a `Recv` buffer marks what an in-place call contributes.
    pub role: Role,
    /// `None` if the part goes to every receiver, or combines what all senders gave.
    pub peer: Option<Rank>,
    /// Whose values a reduction combines here, in the order of its communicator.
    pub senders: RankList,
    /// In point-to-point, the `serial` of the message that carried the part.
    pub serial: Option<u64>,
    /// Tells apart several parts between the same two neighbours.
    pub lane: u32,
    /// The call's count, in units of the datatype.
    pub count: u64,
    /// In bytes from the buffer argument.
    pub displacement: i64,
    /// How many elements were really sent or received.
    pub moved: u64,
    /// The part's first elements in message order, as indices in `before`.
    pub elements: Vec<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TypeMap {
    /// Such as `MPI_Type_vector(4, 1, 8, MPI_DOUBLE)`.
    pub construction: String,
    pub size: u64,
    pub lower_bound: i64,
    pub extent: i64,
    /// The first blocks, in message order.
    pub blocks: Vec<Block>,
    pub cut: bool,
    /// The struct that the buffer argument points into.
    pub record: Option<Record>,
}

/// A struct in memory. Its offsets count from a buffer argument, and what lies between its members is padding.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub bytes: Range<i64>,
    pub members: Vec<Member>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Member {
    /// Empty if it is not known.
    pub name: String,
    pub bytes: Range<i64>,
}

/// Neighbouring elements of one predefined datatype.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Block {
    pub offset: i64,
    pub count: u64,
    pub bytes: u64,
    #[serde(rename = "type")]
    pub datatype: String,
}
