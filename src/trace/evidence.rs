//! What each rank tells the checker in the job. Every rank number is a rank in `MPI_COMM_WORLD`.

use crate::finding::{Place, Text};
use crate::mpi::datatype::Signature;
use crate::mpi::{Rank, RankSet, Role, SendMode};
use crate::trace::CollectiveKey;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Evidence {
    /// The rank's next spot, which later evidence names by its number.
    Spot(Box<Spot>),
    /// In check mode, in the order of the rank's program.
    Communication(Communication),
    Contribution(Box<Contribution>),
    Stall(Box<Stall>),
    /// The rank sends nothing more. With the frames that it has sent.
    Left(Counts),
    /// A wildcard matched as the schedule asked.
    ScheduleFollowed,
    /// Holding a wildcard back for the schedule let a later receive take a message that was the wildcard's.
    ScheduleBroken,
    Salted(Box<Salted>),
    /// From now on several threads may be in calls at once, so the order of the rank's steps is no program's.
    CallsOverlap,
    Drawn(Box<Drawn>),
}

/// A rank that has drawn random numbers passes something on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Drawn {
    /// Digests of all that it has drawn, and of what it passes on.
    pub stream: u64,
    pub content: u64,
    pub seeded: Option<Place>,
    pub call: Place,
    /// In bits, how unlikely it is that another rank gets this result by chance.
    pub surprise: f64,
    pub may_be_time: bool,
}

/// Frames, by peer in rising order. Peers without any are left out.
pub type Counts = Vec<(Rank, u64)>;

/// What concerns other ranks depends on the hashes of strings, which each Python process salts in its own way.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Salted {
    /// A digest of the set whose order it takes; `None` if it calls `hash` itself.
    pub members: Option<u64>,
    pub place: Place,
}

/// An MPI function on a line of the program.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Spot {
    pub function: String,
    pub place: Place,
}

/// One call of one rank.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct At {
    pub spot: u32,
    pub call: u64,
}

/// Each rank numbers its operations in the order in which they start.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Communication {
    pub operation: u64,
    pub at: At,
    pub kind: CommunicationKind,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum CommunicationKind {
    Send {
        to: Rank,
        serial: u64,
        label: Label,
        bytes: u64,
        mode: SendMode,
    },
    /// Or a probe that found something. `wildcard` counts the rank's uses of `MPI_ANY_SOURCE`.
    Receive {
        wanted: Wanted,
        wildcard: Option<u32>,
    },
    /// `takes` is false for a probe that leaves the message where it is.
    Matched {
        from: Rank,
        serial: u64,
        takes: bool,
    },
    /// It cannot complete before the ranks in `needs` have started theirs.
    Collective {
        key: CollectiveKey,
        members: RankSet,
        needs: RankSet,
    },
    Completed(Completion),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Completion {
    /// The program would have waited for this operation for ever.
    Awaited,
    /// By a Test, Iprobe or Waitany: had it not been done, the program might have gone on otherwise.
    Noticed,
    /// Its request was freed, and it goes on.
    Freed,
    /// Cancelled or failed.
    Dropped,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Label {
    pub context: u64,
    pub from: Rank,
    /// Negative inside a collective.
    pub tag: i64,
}

/// What a receive accepts; `None` is a wildcard.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wanted {
    pub context: u64,
    pub from: Option<Rank>,
    pub tag: Option<i32>,
}

impl Wanted {
    pub fn accepts(&self, label: &Label) -> bool {
        self.context == label.context && self.accepts_sender(label) && self.accepts_tag(label)
    }

    pub fn accepts_sender(&self, label: &Label) -> bool {
        self.from.is_none_or(|from| from == label.from)
    }

    pub fn accepts_tag(&self, label: &Label) -> bool {
        self.tag.map_or(label.tag >= 0, |tag| i64::from(tag) == label.tag)
    }
}

/// One rank's arguments to one collective.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contribution {
    pub at: At,
    pub key: CollectiveKey,
    pub members: RankSet,
    pub root: Option<Rank>,
    pub op: Option<String>,
    /// The program's own operations may have other names on other ranks.
    pub op_is_predefined: bool,
    pub amounts: Vec<Amount>,
}

/// What goes to, or comes from, each of `peers`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Amount {
    pub role: Role,
    pub peers: RankSet,
    pub lane: u32,
    pub count: u64,
    pub bytes: u64,
    pub datatype: String,
    pub signature: Signature,
}

/// A rank that does nothing until a frame reaches it. The counts tell whether that has happened since.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stall {
    pub call: Spot,
    pub is_polling: bool,
    pub needs: Vec<Need>,
    /// One of the needs is enough.
    pub any: bool,
    pub sent: Counts,
    pub received: Counts,
    /// The first messages that have arrived and that no receive accepts, with their sends.
    pub unreceived: Vec<(Label, Place)>,
    /// Where several threads wait, sentences about them, each with its line.
    pub threads: Vec<(Text, Place)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Need {
    pub kind: NeedKind,
    pub started: Spot,
    /// Its communicator numbers the ranks otherwise than `MPI_COMM_WORLD` does.
    pub is_renumbered: bool,
    pub waits_on: RankSet,
    /// Also those who could make a stalled peer pass something on.
    pub depends_on: RankSet,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum NeedKind {
    Send { bytes: u64, mode: SendMode },
    Receive(Wanted),
    Collective,
    Other,
}
