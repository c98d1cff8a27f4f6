//! Thousands of shaded boxes as a few paths, which a browser lays out quickly.

use super::geometry::{Rect, at};
use super::shape::Shape;
use std::fmt::Write;

const LEVELS: usize = 8;

#[derive(Default)]
pub struct Shades([String; LEVELS]);

/// Of a strength above 0 and up to 1. The least is still seen.
pub fn level(strength: f64) -> usize {
    ((strength * LEVELS as f64 - 1e-6) as usize).min(LEVELS - 1)
}

impl Shades {
    pub fn add(&mut self, rect: Rect, level: usize) {
        let (right, bottom) = (rect.right(), rect.bottom());
        let corners = [at(rect.x, rect.y), at(right, rect.y), at(right, bottom), at(rect.x, bottom)];
        let _ = write!(self.0[level], "M{} {} {} {}Z", corners[0], corners[1], corners[2], corners[3]);
    }

    pub fn shapes(self, class: &str) -> impl Iterator<Item = Shape> {
        let paths = self.0.into_iter().enumerate().filter(|(_, path)| !path.is_empty());
        paths.map(move |(level, path)| Shape::path(path, class).with("fill-opacity", format!("{}%", 16 + 12 * level)))
    }
}
