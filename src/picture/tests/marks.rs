//! Reads a picture back as a reader sees it: texts and paths, each in its place.

use crate::picture::geometry::{Point, Rect, at};
use crate::picture::shape::Font;
use crate::picture::{Picture, Shape};

#[derive(Clone, Debug, Default)]
pub struct Mark {
    /// Its own, and those of the groups that it is in.
    classes: Vec<String>,
    pub text: String,
    /// Of a text, what its letters cover.
    pub rect: Rect,
    /// Of a path, the points of each stroke.
    pub strokes: Vec<Vec<Point>>,
    /// Its index in the picture's targets, or that of the group that it is in.
    pub target: Option<usize>,
}

impl Mark {
    pub fn has(&self, class: &str) -> bool {
        self.classes.iter().any(|own| own == class)
    }

    pub fn is_text(&self) -> bool {
        !self.text.is_empty()
    }

    /// The last whole number in its text.
    pub fn number(&self) -> usize {
        self.text.rsplit(|it: char| !it.is_ascii_digit()).find_map(|digits| digits.parse().ok()).expect(&self.text)
    }
}

/// Without the values that are only seen while they travel.
pub fn marks(picture: &Picture) -> Vec<Mark> {
    let mut marks = Vec::new();
    picture.shapes.iter().for_each(|shape| collect(shape, &Mark::default(), at(0.0, 0.0), &mut marks));
    marks.retain(|mark| !mark.has("ghost"));
    marks
}

fn collect(shape: &Shape, parent: &Mark, origin: Point, marks: &mut Vec<Mark>) {
    let mut mark = parent.clone();
    mark.classes.extend(attribute(shape, "class").split(' ').map(String::from));
    mark.target = attribute(shape, "data-target").parse().ok().or(parent.target);
    let length = |name| attribute(shape, name).parse::<f64>().expect(name);
    match shape.tag {
        "g" => {
            let shift = points(attribute(shape, "transform")).first().copied().unwrap_or_default();
            return shape
                .children
                .iter()
                .for_each(|child| collect(child, &mark, origin.moved(shift.x, shift.y), marks));
        }
        "path" => mark.strokes = attribute(shape, "d").split('M').skip(1).map(points).collect(),
        "text" => {
            let spans = || [shape].into_iter().chain(&shape.children);
            let width: f64 = spans().map(|span| font(span).width(&span.text)).sum();
            let before = if mark.has("end") { width } else { width / 2.0 * f64::from(mark.has("middle")) };
            let size = length("font-size");
            mark.text = spans().map(|span| span.text.as_str()).collect();
            mark.rect =
                Rect::new(origin.x + length("x") - before, origin.y + length("y") - 0.75 * size, width, 0.8 * size);
        }
        _ => return,
    }
    marks.push(mark);
}

fn attribute<'a>(shape: &'a Shape, name: &str) -> &'a str {
    shape.attributes.iter().find(|(own, _)| *own == name).map_or("", |(_, value)| value)
}

fn font(shape: &Shape) -> Font {
    let size = attribute(shape, "font-size").parse().unwrap();
    match attribute(shape, "class") {
        class if class.starts_with("code") => Font::Code(size),
        class if class.contains("bold") => Font::Bold(size),
        _ => Font::Words(size),
    }
}

fn points(text: &str) -> Vec<Point> {
    assert!(!text.contains("NaN"), "{text}");
    let numbers = text.split(|it: char| !it.is_ascii_digit() && !"-.".contains(it)).filter_map(|it| it.parse().ok());
    numbers.collect::<Vec<f64>>().chunks_exact(2).map(|pair| at(pair[0], pair[1])).collect()
}
