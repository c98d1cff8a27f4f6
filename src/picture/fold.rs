//! A row for each rank. Of many ranks, only those in view have one, and the others are folded into thin rows.

use super::geometry::{Rect, at};
use super::shape::{Font, Shape};
use super::{Pick, Picture, Sheet};
use crate::mpi::Rank;
use std::ops::Range;

/// About so many rows hold the ranks that are not in view.
const THIN_ROWS: u32 = 32;

pub struct Fold {
    /// From the top.
    pub rows: Vec<Row>,
    pitch: f64,
}

pub struct Row {
    pub ranks: Range<u32>,
    pub is_thin: bool,
    pub top: f64,
    pub height: f64,
}

impl Row {
    pub fn middle(&self) -> f64 {
        self.top + self.height / 2.0
    }

    pub fn across(&self, left: f64, right: f64) -> Rect {
        Rect::new(left, self.top, right - left, self.height)
    }
}

impl Fold {
    /// `pitch` is the height of a rank in view, and `thin` that of a thin row.
    pub fn new(sheet: &Sheet, mut top: f64, pitch: f64, thin: f64) -> Fold {
        let (view, count) = (sheet.in_view(), sheet.rank_count());
        let (group, mut first, mut rows) = (count.div_ceil(THIN_ROWS), 0, Vec::new());
        while first < count {
            let is_thin = !view.contains(&first);
            let limit = if first < view.start { view.start } else { count };
            let (end, height) = if is_thin { ((first / group + 1) * group, thin) } else { (first + 1, pitch) };
            rows.push(Row { ranks: first..end.min(limit), is_thin, top, height });
            (first, top) = (end.min(limit), top + height);
        }
        Fold { rows, pitch }
    }

    /// The index of its row.
    pub fn row_of(&self, rank: Rank) -> usize {
        self.rows.partition_point(|row| row.ranks.end <= rank.0).min(self.rows.len() - 1)
    }

    pub fn y(&self, rank: Rank) -> f64 {
        self.rows[self.row_of(rank)].middle()
    }

    pub fn bottom(&self) -> f64 {
        self.rows.last().map_or(0.0, |row| row.top + row.height)
    }

    /// Names the ranks, and rules their rows up to `right`.
    pub fn add_labels(&self, sheet: &Sheet, right: f64, picture: &mut Picture) {
        let left = sheet.label_width();
        for rows in self.rows.chunk_by(|one, next| one.is_thin == next.is_thin) {
            let (first, last) = (&rows[0], &rows[rows.len() - 1]);
            let whole = first.across(left, right).joined(last.across(left, right));
            if !first.is_thin {
                for (nth, row) in rows.iter().enumerate() {
                    picture.add_lane_label(sheet, nth, row.middle(), self.pitch, Rank(row.ranks.start));
                    picture.add(Shape::line(at(left, row.middle()), at(right, row.middle()), "rule"));
                }
                continue;
            }
            picture.add(Shape::rect(whole, 0.0, "fold"));
            let mut label =
                |y: f64, text: String| picture.add(Shape::text(at(left - 6.0, y), Font::INDEX, "end muted", text));
            let (start, end) = (first.ranks.start, last.ranks.end - 1);
            if whole.height >= 26.0 {
                label(whole.y + 6.0, start.to_string());
                label(whole.bottom() - 6.0, end.to_string());
            } else if whole.height >= 10.0 && !sheet.is_narrow() {
                label(whole.centre().y, format!("{start}–{end}"));
            }
        }
    }

    /// Lets the reader select a thin row, or with `all` any row, up to `right`. It must come after what the rows hold.
    pub fn add_targets(&self, all: bool, right: f64, picture: &mut Picture) {
        for row in self.rows.iter().filter(|row| all || row.is_thin) {
            let rect = row.across(0.0, right);
            picture.add_target(Shape::rect(rect, 0.0, "spot"), rect, Pick::Rank(Rank(row.ranks.start)));
        }
    }
}
