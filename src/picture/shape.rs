//! SVG elements as plain data. Their classes are styled in `www/style/picture.css`.

use super::geometry::{Point, Rect};
use super::values::{cut, printable};
use crate::mpi::Rank;
use std::fmt::{self, Display};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shape {
    pub tag: &'static str,
    pub attributes: Vec<(&'static str, String)>,
    pub text: String,
    pub children: Vec<Shape>,
}

/// The class that gives a shape its rank's colours. They repeat, so a rank always shows its number too.
pub fn colour(rank: Rank) -> &'static str {
    ["r0", "r1", "r2", "r3", "r4", "r5", "r6", "r7"][rank.0 as usize % 8]
}

impl Shape {
    fn new(tag: &'static str, class: &str) -> Shape {
        Shape { tag, attributes: vec![("class", class.to_owned())], ..Shape::default() }
    }

    pub fn group(class: &str, children: Vec<Shape>) -> Shape {
        Shape { children, ..Shape::new("g", class) }
    }

    pub fn rect(rect: Rect, radius: f64, class: &str) -> Shape {
        let Rect { x, y, width, height } = rect;
        Shape::new("rect", class).lengths(&[("x", x), ("y", y), ("width", width), ("height", height), ("rx", radius)])
    }

    pub fn circle(centre: Point, radius: f64, class: &str) -> Shape {
        Shape::new("circle", class).lengths(&[("cx", centre.x), ("cy", centre.y), ("r", radius)])
    }

    pub fn path(commands: String, class: &str) -> Shape {
        Shape::new("path", class).with("d", commands)
    }

    pub fn line(from: Point, to: Point, class: &str) -> Shape {
        Shape::path(format!("M{from}L{to}"), class)
    }

    /// `place` is at half the text's height; the classes `middle` and `end` move it from the text's start.
    pub fn text(place: Point, font: Font, class: &str, text: impl AsRef<str>) -> Shape {
        let baseline = place.y + font.size() * 0.35;
        Shape { tag: "text", ..Shape::span(font, class, text.as_ref()) }.lengths(&[("x", place.x), ("y", baseline)])
    }

    /// A stretch of a text, with a look of its own.
    pub fn span(font: Font, class: &str, text: &str) -> Shape {
        let shape = Shape::new("tspan", &format!("{} {class}", font.class()));
        Shape { text: printable(text), ..shape.lengths(&[("font-size", font.size())]) }
    }

    /// A rank's number in a disc of its colour. A long number stretches the disc.
    pub fn badge(centre: Point, radius: f64, rank: Rank) -> Shape {
        let font = Font::Words(radius * if rank.0 < 10 { 1.25 } else { 1.1 });
        let disc = match rank.0 {
            ..100 => Shape::circle(centre, radius, ""),
            _ => Shape::rect(Rect::around(centre, 2.0 * badge_reach(radius, rank), 2.0 * radius), radius, ""),
        };
        Shape::group("badge", vec![disc, Shape::text(centre, font, "middle", rank.0.to_string())]).of(rank)
    }

    /// A point of a plot's `nth` curve. The curves differ in form as well as in colour.
    pub fn mark(centre: Point, nth: usize) -> Shape {
        let outline = match nth % 5 {
            0 => "m-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0 -9 0",
            1 => "m-4 -4h8v8h-8z",
            2 => "m0 -6l5.5 10h-11z",
            3 => "m0 -6l6 6l-6 6l-6 -6z",
            _ => "m0 6l5.5 -10h-11z",
        };
        Shape::path(format!("M{centre}{outline}"), "solid").of(Rank(nth as u32))
    }

    pub fn of(self, rank: Rank) -> Shape {
        self.marked(colour(rank), true)
    }

    pub fn marked(mut self, class: &str, applies: bool) -> Shape {
        if let (true, Some((_, classes))) = (applies, self.attributes.first_mut()) {
            classes.extend([" ", class]);
        }
        self
    }

    pub fn with(mut self, name: &'static str, value: String) -> Shape {
        self.attributes.push((name, value));
        self
    }

    fn lengths(mut self, lengths: &[(&'static str, f64)]) -> Shape {
        self.attributes.extend(lengths.iter().map(|&(name, length)| (name, Length(length).to_string())));
        self
    }
}

/// From the middle of a rank's disc to its side.
pub fn badge_reach(radius: f64, rank: Rank) -> f64 {
    radius * (1.0 + 0.38 * f64::from(rank.0.max(10).ilog10() - 1))
}

/// Path commands for the two strokes of an arrowhead at `tip`, on a line that comes from `tail`.
pub fn arrowhead(tail: Point, tip: Point) -> String {
    let base = tip.towards(tail, 6.0);
    let (right, down) = ((tip.y - base.y) * 0.65, (base.x - tip.x) * 0.65);
    format!("M{}L{tip}L{}", base.moved(right, down), base.moved(-right, -down))
}

pub fn arrow(from: Point, to: Point) -> String {
    format!("M{from}L{to}{}", arrowhead(from, to))
}

/// Path commands for a curve that leaves and arrives level.
pub fn curve(from: Point, to: Point) -> String {
    let pull = (to.x - from.x).min(160.0) * 0.55;
    format!("M{from}C{} {} {to}", from.moved(pull, 0.0), to.moved(-pull, 0.0))
}

/// From here on a character is as wide as it is high, and a line may end after any.
pub const FIRST_FULL_WIDTH: char = '\u{2e80}';

/// With its size in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Font {
    Words(f64),
    Bold(f64),
    Code(f64),
}

impl Font {
    pub const LABEL: Font = Font::Words(13.0);
    pub const SMALL: Font = Font::Words(11.0);
    pub const STRONG: Font = Font::Bold(11.0);
    pub const NAME: Font = Font::Code(13.0);
    pub const INDEX: Font = Font::Code(10.5);

    /// An estimate that errs on the wide side, as the reader's fonts are unknown.
    pub fn width(self, text: &str) -> f64 {
        text.chars().map(|character| self.advance(character)).sum()
    }

    /// How many digits fit into `width`.
    pub fn room(self, width: f64) -> usize {
        (width / self.advance('0') + 0.01) as usize
    }

    /// `text`, with an ellipsis in place of what does not fit.
    pub fn clip(self, text: &str, width: f64) -> String {
        if self.width(text) <= width + 0.1 {
            return text.to_owned();
        }
        let mut left = width - self.advance('…');
        if left < 0.0 {
            return String::new();
        }
        let fitting = text.chars().take_while(|&character| {
            left -= self.advance(character);
            left >= 0.0
        });
        cut(text, fitting.count() + 1)
    }

    /// The shares are those of DejaVu Sans, the widest font that a system is likely to choose.
    fn advance(self, character: char) -> f64 {
        let share = match character {
            FIRST_FULL_WIDTH.. => 1.0,
            _ if self.is_code() => 0.61,
            ' ' | 'i' | 'j' | 'l' | 'I' | '.' | ',' | ':' | '·' => 0.32,
            't' | 'r' | 'f' | '(' | ')' | '[' | ']' => 0.42,
            '…' | '→' | '←' | 'm' | 'W' | 'Ж' | 'Ш' | 'Щ' | 'Ю' => 1.0,
            'w' | 'M' | '×' | '+' | '=' | 'ж' | 'ш' | 'щ' | 'ю' | 'ф' | 'ы' | 'м' | 'ω' => 0.86,
            _ if character.is_uppercase() => 0.74,
            _ => 0.64,
        };
        let is_wider = matches!(self, Font::Bold(_)) && character < FIRST_FULL_WIDTH;
        self.size() * share * if is_wider { 1.11 } else { 1.0 }
    }

    fn size(self) -> f64 {
        let (Font::Words(size) | Font::Bold(size) | Font::Code(size)) = self;
        size
    }

    fn class(self) -> &'static str {
        match self {
            Font::Words(_) => "words",
            Font::Bold(_) => "words bold",
            Font::Code(_) => "code",
        }
    }

    fn is_code(self) -> bool {
        matches!(self, Font::Code(_))
    }
}

/// Prints to the nearest half pixel with integer arithmetic, as a picture has many thousand lengths.
struct Length(f64);

impl Display for Length {
    fn fmt(&self, to: &mut fmt::Formatter) -> fmt::Result {
        let halves = (self.0 * 2.0).round() as i32;
        let (sign, half) = (if halves < 0 { "-" } else { "" }, if halves % 2 == 0 { "" } else { ".5" });
        write!(to, "{sign}{}{half}", halves.unsigned_abs() / 2)
    }
}

impl Display for Point {
    fn fmt(&self, to: &mut fmt::Formatter) -> fmt::Result {
        write!(to, "{} {}", Length(self.x), Length(self.y))
    }
}
