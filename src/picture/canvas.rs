//! A finished picture, and the parts that all charts draw alike.

use super::geometry::{Rect, at};
use super::shape::{Font, Shape};
use super::{Pick, Sheet};
use crate::mpi::Rank;
use crate::say;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Picture {
    pub title: String,
    /// Short facts beside the title, such as the count, the root and the line.
    pub facts: Vec<String>,
    pub width: f64,
    pub height: f64,
    pub shapes: Vec<Shape>,
    /// What can be selected. A shape names its target by index, in `data-target`.
    pub targets: Vec<(Rect, Pick)>,
    /// The reader's selection, or the one that the picture chose to start with.
    pub picked: Option<Pick>,
    /// Selections before and after `picked` that may lie outside the part that is drawn.
    pub previous: Option<Pick>,
    pub next: Option<Pick>,
    /// The least and the greatest useful `Focus::zoom`.
    pub zooms: (i32, i32),
    pub explanation: Explanation,
    /// The picture in sentences, for those who cannot see it.
    pub description: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Explanation {
    /// Lines of arithmetic, for a font of fixed width.
    pub formulas: Vec<Vec<Token>>,
    /// Backticks enclose the program's own names.
    pub sentences: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Token {
    pub text: String,
    /// Whose value this is.
    pub rank: Option<Rank>,
    pub strong: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Direction {
    Left,
    Right,
    Up,
    Down,
}

impl Picture {
    /// What an arrow key selects.
    pub fn neighbour(&self, direction: Direction) -> Option<Pick> {
        let (beyond, along_x, along_y) = match direction {
            Direction::Left => (self.previous, -1.0, 0.0),
            Direction::Right => (self.next, 1.0, 0.0),
            Direction::Up => (None, 0.0, -1.0),
            Direction::Down => (None, 0.0, 1.0),
        };
        let Some((start, _)) = self.targets.iter().find(|(_, pick)| Some(*pick) == self.picked) else {
            return beyond.or(self.targets.first().map(|&(_, pick)| pick));
        };
        let costs = self.targets.iter().filter(|(_, pick)| Some(*pick) != self.picked).filter_map(|&(rect, pick)| {
            let (right, down) = (rect.centre().x - start.centre().x, rect.centre().y - start.centre().y);
            let (ahead, aside) = (right * along_x + down * along_y, (right * along_y + down * along_x).abs());
            (ahead > 1.0).then_some((ahead + 3.0 * aside, pick))
        });
        beyond.or_else(|| costs.min_by(|left, right| left.0.total_cmp(&right.0)).map(|(_, pick)| pick))
    }

    pub(super) fn titled(title: String, width: f64) -> Picture {
        Picture { title, width, ..Picture::default() }
    }

    pub(super) fn add(&mut self, shape: Shape) {
        self.shapes.push(shape);
    }

    pub(super) fn add_target(&mut self, shape: Shape, rect: Rect, pick: Pick) {
        self.shapes.push(shape.with("data-target", self.targets.len().to_string()));
        self.targets.push((rect, pick));
    }

    pub(super) fn explain(&mut self, sentence: String) {
        self.explanation.sentences.push(sentence);
    }

    /// "Rank ②" at the left edge, or only the badge where the sheet is narrow.
    pub(super) fn add_rank_label(&mut self, sheet: &Sheet, y: f64, row_height: f64, rank: Rank) {
        let radius = (row_height / 2.0 - 1.0).min(11.0);
        let badge = at(sheet.label_width() - 21.0, y);
        if !sheet.is_narrow() {
            let font = if radius < 9.0 { Font::SMALL } else { Font::LABEL };
            self.add(Shape::text(badge.moved(-radius - 5.0, 0.0), font, "end bold", say!(sheet.wording, "rank-word")));
        }
        self.add(Shape::badge(badge, radius, rank));
    }

    /// A key below the picture: a swatch of each class, and what it stands for.
    pub(super) fn add_legend(&mut self, entries: &[(&str, String)]) {
        let mut place = at(1.0, self.height + 14.0);
        for (class, meaning) in entries {
            let width = 38.0 + Font::SMALL.width(meaning);
            if place.x > 1.0 && place.x + width > self.width {
                place = at(1.0, place.y + 18.0);
            }
            self.add(match *class {
                "badge" => Shape::badge(place.moved(11.0, 0.0), 7.0, Rank(0)),
                _ => Shape::rect(Rect::new(place.x, place.y - 5.5, 18.0, 11.0), 3.0, class),
            });
            self.add(Shape::text(place.moved(24.0, 0.0), Font::SMALL, "muted", meaning));
            place.x += width;
        }
        self.height = place.y + 10.0;
    }
}

impl Token {
    pub(super) fn plain(text: impl Into<String>) -> Token {
        Token { text: text.into(), ..Token::default() }
    }
}
