//! Curves between two axes, each of which is linear or logarithmic.

use super::Picture;
use super::geometry::{Point, Rect, at};
use super::shape::{Font, Shape, colour};
use crate::mpi::Rank;

/// So many points make a guide look smooth, also where it leaves the frame.
const GUIDE_POINTS: u32 = 120;

pub struct Axis<'a> {
    pub title: String,
    pub is_log: bool,
    pub label: &'a dyn Fn(f64) -> String,
}

/// A line that was not measured.
pub struct Guide<'a> {
    pub class: String,
    pub value_at: Box<dyn Fn(f64) -> f64 + 'a>,
}

pub struct Plot<'a> {
    pub across: Axis<'a>,
    pub up: Axis<'a>,
    /// Measured points, from the left. All are above 0.
    pub curves: Vec<Vec<(f64, f64)>>,
    pub guides: Vec<Guide<'a>>,
    /// Where a vertical line stands.
    pub marker: Option<f64>,
}

/// The class that gives the `nth` curve its colour.
pub fn curve_colour(nth: usize) -> &'static str {
    colour(Rank(nth as u32))
}

/// How far `value` is on the way from `least` to `most`.
pub fn share(value: f64, (least, most): (f64, f64), is_log: bool) -> f64 {
    match is_log {
        _ if most <= least => 0.5,
        true => (value / least).ln() / (most / least).ln(),
        false => (value - least) / (most - least),
    }
}

/// Round numbers, the first at or below `least` and the last at or above `most`.
fn levels(least: f64, most: f64, is_log: bool) -> Vec<f64> {
    let round = |nth: i32| [1.0, 2.0, 5.0][nth.rem_euclid(3) as usize] * 10_f64.powi(nth.div_euclid(3));
    let above = |value: f64| (-60..60).find(|&nth| round(nth) >= value * 0.999).unwrap_or(60);
    if !is_log {
        let step = round(above(most / 6.0));
        return (0..=(most / step - 0.001).ceil() as u32).map(|nth| f64::from(nth) * step).collect();
    }
    let (first, last) = (above(least * 1.003) - 1, above(most));
    let step = if last - first <= 8 { 1 } else { 3 * (last - first + 23).div_euclid(24) };
    let first = first.div_euclid(step) * step;
    (first..last.max(first + 1) + step).step_by(step as usize).map(round).collect()
}

impl Plot<'_> {
    /// It needs at least one point.
    pub fn draw(&self, height: f64, picture: &mut Picture) {
        let points = || self.curves.iter().flatten();
        let bounds = |(least, most): (f64, f64), value: f64| (least.min(value), most.max(value));
        let wide = points().map(|point| point.0).fold((f64::MAX, 0.0), bounds);
        let (least, most) = points().map(|point| point.1).fold((f64::MAX, 0.0), bounds);
        // A guide gets some room beyond the points, but must not flatten them.
        let slack = if self.up.is_log { 4.0 } else { 1.3 };
        let guided = self.guides.iter().flat_map(|guide| [wide.0, wide.1].map(&guide.value_at));
        let (least, most) = guided.map(|value| value.clamp(least / slack, most * slack)).fold((least, most), bounds);
        let levels = levels(least, most, self.up.is_log);
        let high = (levels[0], levels[levels.len() - 1]);

        let labels: Vec<String> = levels.iter().map(|&level| (self.up.label)(level)).collect();
        let left = labels.iter().map(|label| Font::SMALL.width(label)).fold(20.0, f64::max) + 9.0;
        let frame = Rect::new(left, 38.0, picture.width - left - 4.0, height);
        let place = |(x, y): (f64, f64)| {
            let right = 26.0 + (frame.width - 56.0) * share(x, wide, self.across.is_log);
            at(frame.x + right, frame.bottom() - frame.height * share(y, high, self.up.is_log))
        };
        picture.add(Shape::text(
            at(0.0, 8.0),
            Font::STRONG,
            "heading",
            Font::STRONG.clip(&self.up.title, picture.width),
        ));
        for (&level, label) in levels.iter().zip(labels) {
            let y = place((wide.0, level)).y;
            picture.add(Shape::line(at(frame.x, y), at(frame.right(), y), "rule"));
            picture.add(Shape::text(at(frame.x - 7.0, y), Font::SMALL, "end muted", label));
        }
        let mut places: Vec<f64> = points().map(|point| point.0).collect();
        places.sort_by(f64::total_cmp);
        let mut free_from = 0.0;
        for x in places {
            let (label, foot) = ((self.across.label)(x), place((x, high.0)));
            if claim(&mut free_from, foot.x, Font::STRONG.width(&label), picture.width) {
                picture.add(Shape::line(at(foot.x, frame.y), foot, "rule"));
                picture.add(Shape::text(foot.moved(0.0, 15.0), Font::STRONG, "middle", label));
            }
        }
        if let Some(x) = self.marker.filter(|x| (wide.0..=wide.1).contains(x)) {
            picture.add(Shape::line(place((x, high.0)), place((x, high.1)), "marker"));
        }
        for guide in &self.guides {
            let x = |nth: u32| match (f64::from(nth) / f64::from(GUIDE_POINTS), self.across.is_log) {
                (way, true) => wide.0 * (wide.1 / wide.0).powf(way),
                (way, false) => wide.0 + (wide.1 - wide.0) * way,
            };
            let all = (0..=GUIDE_POINTS).map(x).map(|x| (x, (guide.value_at)(x)));
            let inside = all.filter(|(_, y)| (high.0 * 0.999..=high.1 * 1.001).contains(y));
            picture.shapes.extend(through(inside.map(place), &guide.class));
        }
        for (nth, curve) in self.curves.iter().enumerate() {
            picture
                .shapes
                .extend(through(curve.iter().copied().map(place), &format!("link strong {}", curve_colour(nth))));
            picture.shapes.extend(curve.iter().map(|&point| Shape::mark(place(point), nth)));
        }
        if let [curve] = &self.curves[..] {
            let mut free_from = frame.x;
            for &point in curve {
                let (label, place) = ((self.up.label)(point.1), place(point));
                if claim(&mut free_from, place.x, Font::STRONG.width(&label), picture.width) {
                    picture.add(Shape::text(place.moved(0.0, -14.0), Font::STRONG, "middle halo", label));
                }
            }
        }
        let title = Font::STRONG.clip(&self.across.title, frame.width);
        picture.add(Shape::text(at(frame.centre().x, frame.bottom() + 32.0), Font::STRONG, "middle heading", title));
        picture.height = frame.bottom() + 38.0;
    }
}

/// Takes the room for a label around `x`, if it is free.
fn claim(free_from: &mut f64, x: f64, width: f64, edge: f64) -> bool {
    let fits = x - width / 2.0 >= *free_from && x + width / 2.0 <= edge;
    if fits {
        *free_from = x + width / 2.0 + 4.0;
    }
    fits
}

pub fn through(points: impl Iterator<Item = Point>, class: &str) -> Option<Shape> {
    let points: Vec<String> = points.map(|point| point.to_string()).collect();
    (points.len() > 1).then(|| Shape::path(format!("M{}", points.join("L")), class))
}
