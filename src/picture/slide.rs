//! A picture as it is saved: with its title, its facts and its explanation as shapes.

use super::geometry::{Rect, at};
use super::paragraph::{self, Span};
use super::shape::{Font, Shape, colour};
use super::{Picture, Token};

const MARGIN: f64 = 20.0;
/// Around the explanation.
const PADDING: f64 = 12.0;
const NARROWEST: f64 = 420.0;

pub fn slide(picture: &Picture) -> Picture {
    let inner = picture.width.max(NARROWEST).ceil();
    let mut slide = Picture::titled(picture.title.clone(), inner + 2.0 * MARGIN);
    slide.height = MARGIN;
    let plain = |text, font, class: &str| [Span { text, font, class: class.into() }];
    write(&mut slide, &plain(&picture.title, Font::Code(18.0), "bold"), MARGIN, 25.0);
    write(&mut slide, &plain(&picture.facts.join(" · "), Font::LABEL, "muted"), MARGIN, 19.0);
    let corner = at(MARGIN, slide.height + 10.0);
    slide.add(Shape::group("", picture.shapes.clone()).with("transform", format!("translate({corner})")));
    slide.height = corner.y + picture.height;
    if picture.explanation != Default::default() {
        explanation(picture, &mut slide);
    }
    slide.height = (slide.height + MARGIN).ceil();
    slide.shapes.insert(0, Shape::rect(Rect::new(0.0, 0.0, slide.width, slide.height + 2.0), 0.0, "paper"));
    slide
}

fn explanation(picture: &Picture, slide: &mut Picture) {
    let (top, first) = (slide.height + 10.0, slide.shapes.len());
    slide.height = top + PADDING / 2.0;
    for formula in &picture.explanation.formulas {
        write(slide, &formula.iter().map(token).collect::<Vec<_>>(), MARGIN + PADDING, 22.0);
    }
    let sentences = picture.explanation.sentences.join(" ");
    let fonts = [Font::LABEL, Font::Code(12.5)].into_iter().cycle();
    let spans = sentences.split('`').zip(fonts).map(|(text, font)| Span { text, font, class: String::new() });
    write(slide, &spans.collect::<Vec<_>>(), MARGIN + PADDING, 20.0);
    slide.height += PADDING / 2.0;
    let panel = Rect::new(MARGIN, top, slide.width - 2.0 * MARGIN, slide.height - top);
    slide.shapes.insert(first, Shape::rect(panel, 8.0, "group"));
}

fn token(token: &Token) -> Span<'_> {
    let classes = [Some("ink"), token.rank.map(colour), token.strong.then_some("bold")];
    Span {
        text: &token.text,
        font: Font::Code(14.0),
        class: classes.into_iter().flatten().collect::<Vec<_>>().join(" "),
    }
}

/// Adds a paragraph beneath all else, `indent` from both edges.
fn write(slide: &mut Picture, spans: &[Span], indent: f64, pitch: f64) {
    let lines = paragraph::lines(spans, at(indent, slide.height + pitch / 2.0), slide.width - 2.0 * indent, pitch);
    slide.height += lines.len() as f64 * pitch;
    slide.shapes.extend(lines);
}
