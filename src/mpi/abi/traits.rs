//! What a declaration says about its function, beyond its parameters.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug)]
pub enum Trait {
    /// It tells no other rank anything, and learns nothing from one.
    Local,
    /// It looks for something and returns at once, found or not.
    Polls,
    /// It returns when any one of its requests is done.
    TakesAny,
    /// It can wait for another rank without moving data.
    Waits,
    /// It may be called before `MPI_Init` and after `MPI_Finalize`.
    AnyTime,
    /// It reads the clock, which works at those times too, but is not portable.
    ReadsClock,
    /// Any thread may call it, at every level.
    AnyThread,
    /// It only tells the caller where it is. That works on any thread too, but the standard does not promise it.
    Asks,
    /// It starts MPI.
    Initialises,
    /// Each of its parts has a count and a displacement of its own.
    Varied,
    /// Those displacements count in bytes.
    InBytes,
    /// It works on a file, whose handler takes its errors.
    OnFile,
    /// It leaves what was read ahead from a file as fresh as it was.
    KeepsReads,
    /// It shows where another rank's memory lies, so that data can move without a call.
    SharesMemory,
    /// A system call that tells the guest nothing new, so that a loop of polls with it still cannot end by itself.
    TellsNothing,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Traits(u32);

impl Traits {
    pub const NONE: Traits = Traits(0);

    #[must_use]
    pub const fn and(self, traits: &[Trait]) -> Traits {
        match traits {
            [first, rest @ ..] => Traits(self.0 | 1 << *first as u32).and(rest),
            [] => self,
        }
    }

    pub fn has(self, wanted: Trait) -> bool {
        self.0 >> wanted as u32 & 1 == 1
    }
}
