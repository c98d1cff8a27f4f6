//! A row for each thread, along an axis of iterations or of time.

use crate::picture::canvas::NAMED_LANE;
use crate::picture::geometry::{Rect, at};
use crate::picture::shape::{Font, Shape};
use crate::picture::{Focus, Pick, Picture};
use crate::say;
use crate::wording::Wording;
use std::ops::Range;

const ZOOM_FACTOR: f64 = 3.0;

pub struct Rows {
    /// Holds all rows.
    pub frame: Rect,
    pub threads: usize,
    pub shown: Range<f64>,
}

impl Rows {
    pub fn pitch(&self) -> f64 {
        self.frame.height / self.threads.max(1) as f64
    }

    pub fn x(&self, along: f64) -> f64 {
        let Range { start, end } = self.shown;
        self.frame.x + self.frame.width * (along.max(start).min(end) - start) / (end - start)
    }

    pub fn y(&self, thread: usize) -> f64 {
        self.frame.y + (thread as f64 + 0.5) * self.pitch()
    }

    /// `None` if it is out of sight.
    pub fn bar(&self, thread: usize, along: &Range<f64>) -> Option<Rect> {
        let (left, height) = (self.x(along.start), (self.pitch() * 0.76).max(2.0));
        let rect = Rect::new(left, self.y(thread) - height / 2.0, (self.x(along.end) - left).max(0.5), height);
        (along.end > self.shown.start && along.start < self.shown.end).then_some(rect)
    }

    /// Whether a row gets texts of its own.
    pub fn is_named(&self, thread: usize) -> bool {
        thread.is_multiple_of(((NAMED_LANE - 4.0) / self.pitch()).ceil() as usize)
    }

    pub fn add_labels(&self, picture: &mut Picture, wording: &Wording) {
        for thread in 0..self.threads {
            let (y, name) = (self.y(thread), say!(wording, "team-thread", thread = thread));
            picture.add(Shape::line(at(self.frame.x, y), at(self.frame.right(), y), "rule"));
            let name = if Font::SMALL.width(&name) + 6.0 < self.frame.x { name } else { thread.to_string() };
            if self.is_named(thread) {
                picture.add(Shape::text(at(self.frame.x - 6.0, y), Font::SMALL, "end", name));
            }
        }
    }
}

/// A bar with the first of its names that fits.
pub fn named_bar(rect: Rect, class: &str, names: &[String]) -> Shape {
    let name = names.iter().find(|name| rect.height >= 11.0 && Font::SMALL.width(name) + 2.0 < rect.width);
    let text = name.map(|name| Shape::text(rect.centre(), Font::SMALL, "middle", name));
    Shape::group("", [Shape::rect(rect, 2.0, class)].into_iter().chain(text).collect())
}

/// The index of the chunk or moment that the reader has selected.
pub fn picked(focus: Focus) -> Option<usize> {
    if let Some(Pick::Piece(piece)) = focus.pick { Some(piece) } else { None }
}

/// The part of `whole` around `centre` that a zoom shows, which is never shorter than `closest`.
pub fn window(picture: &mut Picture, whole: Range<f64>, closest: f64, centre: f64, zoom: i32) -> Range<f64> {
    let length = (whole.end - whole.start).max(1e-6);
    picture.zooms = (0, (length / closest).max(1.0).log(ZOOM_FACTOR) as i32);
    let span = length / ZOOM_FACTOR.powi(zoom.clamp(0, picture.zooms.1));
    let start = (centre - span / 2.0).min(whole.end - span).max(whole.start);
    start..start + span
}
