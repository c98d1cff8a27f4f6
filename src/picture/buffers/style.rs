//! The size of the cells on one side, and of the labels around them.

use super::area::{Area, Side};
use crate::picture::shape::Font;
use crate::picture::{Reveal, values};

/// Of a value in the smallest cells. Selecting it shows the rest.
const DENSE_CHARACTERS: usize = 7;
const PAIR_HEIGHT: f64 = 44.0;

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Density {
    Roomy,
    Medium,
    /// The digits of `Medium`, in cells that are only just high enough for them.
    Low,
    Dense,
}

/// What all cells on one side have in common.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub density: Density,
    pub font: Font,
    pub width: f64,
    pub height: f64,
    pub gap: f64,
    /// On both sides of a value together.
    margins: f64,
}

impl Density {
    pub fn cell_height(self) -> f64 {
        match self {
            Density::Roomy => 36.0,
            Density::Medium => 27.0,
            Density::Low => 19.0,
            Density::Dense => 17.0,
        }
    }

    pub fn is_tight(self) -> bool {
        self > Density::Medium
    }

    /// Of a line of indices or names above the cells.
    pub fn index_height(self) -> f64 {
        if self.is_tight() { 14.0 } else { 16.0 }
    }

    /// Of the line beneath a part, together with its label.
    pub fn part_height(self) -> f64 {
        if self.is_tight() { 18.0 } else { 24.0 }
    }
}

impl Style {
    pub fn new<'a>(areas: impl Iterator<Item = &'a Area<'a>> + Clone, density: Density, reveal: Reveal) -> Style {
        let (size, least_width, gap) = match density {
            Density::Roomy => (15.0, 42.0_f64, 4.0),
            Density::Medium => (13.0, 30.0, 3.0),
            Density::Low => (13.0, 26.0, 2.0),
            Density::Dense => (11.0, 20.0, 2.0),
        };
        // In a low cell the disc of the sender would cover the first digit.
        let has_discs = areas.clone().any(|area| area.side == Side::After && area.parts().count() == 1);
        let margins = 2.0 * gap + if has_discs && density.is_tight() { 7.0 } else { 3.0 };
        let mut style =
            Style { density, font: Font::Code(size), width: 0.0, height: density.cell_height(), gap, margins };
        for area in areas {
            let mut width = if area.text.is_some() { style.font.width("\\0") + 4.0 } else { least_width };
            if area.text.is_none() && area.columns.is_none() && (1..=8).contains(&area.length) && area.is_array() {
                width = width.max(Font::INDEX.width(&area.subscript(area.length - 1)) + 4.0 - gap);
            }
            let mut longest = area.longest;
            let mut pairs = area.values().iter().filter_map(|value| values::located(area.buffer, value)).peekable();
            if density == Density::Roomy && pairs.peek().is_some() {
                longest = pairs.map(|(value, _)| area.longest_of(std::slice::from_ref(value))).max().unwrap_or(0);
                (width, style.height) = (width.max(56.0), PAIR_HEIGHT);
            } else if reveal == Reveal::OldValues {
                longest = longest.max(area.longest_of(&area.buffer.before));
            }
            if density == Density::Dense && area.buffer.before.first().is_some_and(|it| values::number(it).is_some()) {
                longest = longest.min(DENSE_CHARACTERS);
            }
            let margins = if area.text.is_some() { 4.0 } else { margins };
            style.width = style.width.max(width.max(style.font.width("0") * longest as f64 + margins).ceil());
        }
        style.width = if style.width > 0.0 { style.width } else { least_width };
        style
    }

    pub fn widened(self, width: f64) -> Style {
        Style { width, ..self }
    }

    /// How many characters a cell holds.
    pub fn room(&self) -> usize {
        self.font.room(self.width - self.margins)
    }

    pub fn pitch(&self) -> f64 {
        self.width + self.gap
    }

    /// The width that `area` takes if nothing makes it wrap.
    pub fn natural_width(&self, area: &Area) -> f64 {
        let labels = if area.columns.is_some() { area.row_label_width() } else { 0.0 };
        labels + area.columns.unwrap_or(area.length).max(1) as f64 * self.pitch() - self.gap
    }
}
