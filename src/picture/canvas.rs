//! A finished picture, and the parts that all charts draw alike.

use super::geometry::{Point, Rect, at};
use super::paragraph::{self, Span};
use super::shape::{Font, Shape, badge_reach};
use super::values::ROUNDED;
use super::{Pick, Sheet};
use crate::mpi::Rank;
use crate::say;

/// The height that a lane needs for its rank's number and a line of text.
pub const NAMED_LANE: f64 = 17.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Picture {
    pub title: String,
    /// Short facts beside the title, such as the count, the root and the line.
    pub facts: Vec<String>,
    pub width: f64,
    pub height: f64,
    /// How much the page should magnify it, so that it fills its room or fits into it.
    pub scale: f64,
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

/// What stands before a rank's disc.
#[derive(Clone, Copy)]
pub(super) enum Word<'a> {
    Rank(&'a str),
    Note(&'a str),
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
        Picture { title, width, scale: 1.0, ..Picture::default() }
    }

    pub(super) fn add(&mut self, shape: Shape) {
        self.shapes.push(shape);
    }

    pub(super) fn add_target(&mut self, shape: Shape, rect: Rect, pick: Pick) {
        self.shapes.push(shape.with("data-target", self.targets.len().to_string()));
        self.targets.push((rect, pick));
    }

    /// Makes room above all that it has.
    pub(super) fn lower(&mut self, distance: f64) {
        let all = Shape::group("", std::mem::take(&mut self.shapes));
        self.add(all.with("transform", format!("translate({})", at(0.0, distance))));
        self.targets.iter_mut().for_each(|(rect, _)| *rect = rect.moved(0.0, distance));
        self.height += distance;
    }

    pub(super) fn explain(&mut self, sentence: String) {
        self.explanation.sentences.push(sentence);
    }

    /// "Rank ②" at the left edge, or only the badge where the sheet is narrow.
    pub(super) fn add_rank_label(&mut self, sheet: &Sheet, y: f64, row_height: f64, rank: Rank) {
        let word = (!sheet.is_narrow()).then(|| say!(sheet.wording, "rank-word"));
        self.add_badge(at(sheet.label_width() - 21.0, y), row_height, rank, word.as_deref().map(Word::Rank));
    }

    /// Labels as many of the lanes as have room. This is the `nth`, and they are `pitch` apart.
    pub(super) fn add_lane_label(&mut self, sheet: &Sheet, nth: usize, y: f64, pitch: f64, rank: Rank) {
        if nth.is_multiple_of((NAMED_LANE / pitch).ceil() as usize) {
            self.add_rank_label(sheet, y, (pitch - 2.0).max(NAMED_LANE), rank);
        }
    }

    /// A rank's disc, perhaps with a word before it.
    pub(super) fn add_badge(&mut self, centre: Point, row_height: f64, rank: Rank, word: Option<Word>) {
        let radius = (row_height / 2.0 - 0.5).min(11.0);
        let (end, large) = (centre.moved(-badge_reach(radius, rank) - 4.0, 0.0), Font::Bold(13.0));
        self.shapes.extend(word.map(|word| match word {
            Word::Rank(word) if radius > 10.0 && large.width(word) <= end.x => Shape::text(end, large, "end", word),
            Word::Rank(word) => Shape::text(end, Font::STRONG, "end", word),
            Word::Note(note) => Shape::text(end, Font::SMALL, "end muted", note),
        }));
        self.add(Shape::badge(centre, radius, rank));
    }

    /// The frame around the ranks of a communicator.
    pub(super) fn add_frame(&mut self, frame: Rect, title: &str) {
        let title = Font::STRONG.clip(title, frame.width - 16.0);
        self.add(Shape::rect(frame, 10.0, "group"));
        self.add(Shape::text(at(frame.x + 8.0, frame.y + 12.0), Font::STRONG, "muted", title));
    }

    /// A key below the picture: a swatch of each class, and what it stands for.
    pub(super) fn add_legend(&mut self, entries: &[(&str, String)]) {
        const PITCH: f64 = 17.0;
        let mut place = at(1.0, self.height + 14.0);
        for (class, meaning) in entries {
            let width = 38.0 + Font::SMALL.width(meaning);
            if place.x > 1.0 && place.x + width > self.width {
                place = at(1.0, place.y + PITCH);
            }
            self.add(match *class {
                "badge" => Shape::badge(place.moved(11.0, 0.0), 7.0, Rank(0)),
                "rounded" => Shape::text(place.moved(9.0, 0.0), Font::NAME, "middle", ROUNDED.to_string()),
                "part" => Shape::rect(Rect::new(place.x, place.y - 1.5, 18.0, 3.0), 1.5, "solid r0"),
                "ideal" | "fit" | "marker" | "critical" => Shape::line(place, place.moved(18.0, 0.0), class),
                _ if let Some(Ok(nth)) = class.strip_prefix("mark ").map(str::parse) => {
                    Shape::mark(place.moved(9.0, 0.0), nth)
                }
                _ => Shape::rect(Rect::new(place.x, place.y - 5.5, 18.0, 11.0), 3.0, class),
            });
            let words = [Span { text: meaning, font: Font::SMALL, class: "muted".into() }];
            let lines = paragraph::lines(&words, place.moved(24.0, 0.0), self.width - 25.0, PITCH);
            place = place.moved(width, lines.len().saturating_sub(1) as f64 * PITCH);
            self.shapes.extend(lines);
        }
        self.height = place.y + 10.0;
    }
}

impl Token {
    pub(super) fn plain(text: impl Into<String>) -> Token {
        Token { text: text.into(), ..Token::default() }
    }
}
