//! A rank's threads: what each did over time, and which iterations of a parallel loop it took.

mod iterations;
mod lanes;
mod rows;

pub use iterations::loop_name;
pub(super) use lanes::{add_lanes, period};

use super::fold::Fold;
use super::shape::Shape;
use super::{Pick, Picture, Recording, Sheet};
use crate::mpi::Rank;

/// Whether there was a parallel region, or a second thread that called MPI.
pub fn has_threads(recording: &Recording) -> bool {
    !recording.report.teamwork.is_empty() || recording.report.calls.iter().any(|call| call.thread > 0)
}

pub(super) fn draw(sheet: &Sheet, rank: Rank, nth: usize) -> Picture {
    match sheet.recording.report.teamwork.get(rank.index()).and_then(|teamwork| teamwork.loops.get(nth)) {
        Some(shown) => iterations::draw(sheet, shown, rank),
        None => lanes::draw(sheet, rank),
    }
}

/// Lets the reader open a rank of the timeline by its label.
pub(super) fn add_openers(sheet: &Sheet, fold: &Fold, picture: &mut Picture) {
    if has_threads(sheet.recording) {
        for row in fold.rows.iter().filter(|row| !row.is_thin) {
            let rect = row.across(0.0, sheet.label_width() - 4.0);
            picture.add_target(Shape::rect(rect, 0.0, "spot"), rect, Pick::Threads(Rank(row.ranks.start)));
        }
    }
}
