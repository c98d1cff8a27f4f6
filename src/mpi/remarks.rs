//! What the checker of one rank says of a buffer to those that get it. Remarks travel with the operation's messages,
//! and a collective passes on those that it has heard, so they reach every rank that the data reaches.

use crate::rank::Rank;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// The declaration or allocation with which an unset value began.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Birth {
    pub rank: Rank,
    pub site: u32,
}

/// A stretch of packed data that nothing has set.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hole {
    pub bytes: Range<u64>,
    pub birth: Birth,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Remark {
    pub from: Rank,
    /// The `peer` and the `lane` of the share that it is about.
    pub to: Option<Rank>,
    pub lane: u32,
    pub says: Says,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Says {
    Holes(Vec<Hole>),
    /// By index, the operands that could make a reduction overflow. The list is whole for the indices below `judged`.
    Large {
        elements: Vec<(u64, i64)>,
        judged: u64,
    },
    Array(Arrangement),
}

/// How a numpy array lies in memory.
#[derive(Clone, Serialize, Deserialize)]
pub struct Arrangement {
    pub name: Option<String>,
    pub shape: Vec<u64>,
    pub is_by_columns: bool,
    pub site: u32,
}

/// With thousands of ranks, more would cost more than the data.
const MOST_PASSED_ON: usize = 64;

/// Those of one operation.
#[derive(Default)]
pub struct Remarks {
    list: Vec<Remark>,
    known: BTreeSet<(Rank, Option<Rank>, u32, u8)>,
    /// By peer, how much of the list it has been offered.
    told: BTreeMap<Rank, usize>,
}

impl Remarks {
    pub fn add(&mut self, remark: Remark) {
        let kind = match remark.says {
            Says::Holes(_) => 0,
            Says::Large { .. } => 1,
            Says::Array(_) => 2,
        };
        if self.known.insert((remark.from, remark.to, remark.lane, kind)) {
            self.list.push(remark);
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Remark> {
        self.list.iter()
    }

    /// Appends what is new to `peer`, and tells whether there was any. A peer that `relays` data also gets what is
    /// meant for others.
    pub(super) fn write(&mut self, peer: Rank, relays: bool, annex: &mut Vec<u8>) -> bool {
        if self.list.is_empty() {
            return false;
        }
        let start = self.told.insert(peer, self.list.len()).unwrap_or(0);
        let is_due = |&(nth, it): &(usize, &Remark)| {
            let is_for_peer = it.to == Some(peer);
            // A sum is judged by all of its operands.
            let is_affordable = is_for_peer || nth < MOST_PASSED_ON || matches!(it.says, Says::Large { .. });
            it.from != peer && is_affordable && (is_for_peer || relays || it.to.is_none())
        };
        let due: Vec<&Remark> = self.list.iter().enumerate().skip(start).filter(is_due).map(|(_, it)| it).collect();
        if !due.is_empty() {
            let bytes = postcard::to_stdvec(&due).unwrap_or_default();
            annex.extend(bytes.iter().chain(&(bytes.len() as u32).to_le_bytes()));
        }
        !due.is_empty()
    }

    /// Takes off what [`Self::write`] appended.
    pub(super) fn read(annex: &mut Vec<u8>) -> Vec<Remark> {
        let Some((rest, &length)) = annex.split_last_chunk() else { return Vec::new() };
        let start = rest.len().saturating_sub(u32::from_le_bytes(length) as usize);
        let remarks = postcard::from_bytes(&rest[start..]).unwrap_or_default();
        annex.truncate(start);
        remarks
    }
}
