//! Why a request to the files fails.

use serde::{Deserialize, Serialize};

/// As Linux numbers them, like the guest's `errno.h`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Errno {
    BadDescriptor = 9,
    Busy = 16,
    Exists = 17,
    Invalid = 22,
    IsDirectory = 21,
    TooManyOpen = 24,
    NameTooLong = 36,
    NoEntry = 2,
    /// The lab's limit, which ends the run. It may be about an earlier write.
    NoSpace = 28,
    NotDirectory = 20,
    NotEmpty = 39,
    Range = 34,
    NotSeekable = 29,
}
