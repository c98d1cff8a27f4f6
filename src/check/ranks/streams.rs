//! Notes ranks that draw the same random numbers, and pass on the same results.
//!
//! Ranks may build the same data on purpose, and then each work on a part of it. Something that they pass on then
//! differs, or is so small a count that it may agree by chance.

use crate::finding::{Finding, Kind, Place, Problem, Severity};
use crate::mpi::Rank;
use crate::trace::evidence::Drawn;
use serde::Serialize;
use std::collections::BTreeMap;

/// In bits: the results would agree by chance less than once in 50 runs.
const LEAST_SURPRISE: f64 = 5.7;

#[derive(Serialize)]
#[serde(tag = "id", rename = "same-random-numbers")]
struct SameNumbers {
    count: usize,
    line: u32,
}

impl Problem for SameNumbers {
    fn class(&self) -> (Kind, Severity) {
        (Kind::Misunderstanding, Severity::Note)
    }
}

/// By the stream and the line of the call: what each rank passed on there, in order.
#[derive(Default)]
pub struct Streams(BTreeMap<(u64, String, u32), BTreeMap<Rank, Vec<Drawn>>>);

impl Streams {
    pub fn hear(&mut self, rank: Rank, drawn: Drawn) {
        let key = (drawn.stream, drawn.call.file.clone(), drawn.call.line);
        self.0.entry(key).or_default().entry(rank).or_default().push(drawn);
    }

    pub fn conclude(&self) -> Option<Finding> {
        let mut alike: Option<Vec<&Drawn>> = None;
        for ranks in self.0.values() {
            for nth in 0..ranks.values().map(Vec::len).max()? {
                let told: Vec<&Drawn> = ranks.values().filter_map(|all| all.get(nth)).collect();
                let is_time = told.iter().all(|it| it.may_be_time);
                match told.iter().all(|it| it.content == told[0].content) {
                    true if (told.len() - 1) as f64 * told[0].surprise >= LEAST_SURPRISE => {
                        _ = alike.get_or_insert(told)
                    }
                    false if !is_time => return None,
                    _ => {}
                }
            }
        }
        let alike = alike?;
        let (seeds, calls) = (alike.iter().filter_map(|it| it.seeded.clone()), alike.iter().map(|it| it.call.clone()));
        let places: Vec<Place> = seeds.chain(calls).collect();
        Some(SameNumbers { count: alike.len(), line: alike[0].call.line }.at(places))
    }
}
