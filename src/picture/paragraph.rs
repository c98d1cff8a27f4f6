//! Breaks a text into lines, as SVG does not.

use super::geometry::Point;
use super::shape::{FIRST_FULL_WIDTH, Font, Shape};

/// A stretch of text with one look.
pub struct Span<'a> {
    pub text: &'a str,
    pub font: Font,
    pub class: String,
}

/// A text for each line, the first at `start` and the others `pitch` apart.
pub fn lines(spans: &[Span], start: Point, width: f64, pitch: f64) -> Vec<Shape> {
    let mut lines: Vec<Vec<(usize, String)>> = Vec::new();
    let mut left = 0.0;
    for (nth, span) in spans.iter().enumerate() {
        for piece in pieces(span, width) {
            if lines.is_empty() || span.font.width(piece.trim_end()) > left {
                lines.push(Vec::new());
                left = width;
            }
            left -= span.font.width(piece);
            let Some(line) = lines.last_mut() else { continue };
            match line.last_mut().filter(|(last, _)| *last == nth) {
                Some((_, text)) => text.push_str(piece),
                None => line.push((nth, piece.to_owned())),
            }
        }
    }
    let text = |(number, line): (usize, &Vec<(usize, String)>)| {
        let stretch = |(place, (nth, text)): (usize, &(usize, String))| {
            let text = if place + 1 == line.len() { text.trim_end() } else { text };
            Shape::span(spans[*nth].font, &spans[*nth].class, text)
        };
        let whole = Shape::text(start.moved(0.0, number as f64 * pitch), spans[0].font, "", "");
        Shape { children: line.iter().enumerate().map(stretch).collect(), ..whole }
    };
    lines.iter().enumerate().map(text).collect()
}

/// Its words, and the single characters of a word that is longer than a line.
fn pieces<'a>(span: &Span<'a>, width: f64) -> impl Iterator<Item = &'a str> + use<'a> {
    let font = span.font;
    span.text.split_inclusive(|character| character == ' ' || character >= FIRST_FULL_WIDTH).flat_map(move |word| {
        let is_too_long = font.width(word) > width;
        word.split_inclusive(move |_| is_too_long)
    })
}
