//! A strip that stands for a whole long buffer: darker for larger values, and blank where nothing was recorded.

use super::Scene;
use super::area::{Area, Side};
use super::exchange::{Element, Fate};
use super::grid::Grid;
use super::style::Density;
use crate::picture::geometry::{Rect, at};
use crate::picture::shape::{Font, Shape};
use crate::picture::values::magnitude;
use crate::picture::{Pick, Picture, Reveal, values};
use crate::say;
use crate::trace::Value;
use std::ops::Range;

/// Of all strips together.
const MOST_BINS: u64 = 1600;
const ZOOM_FACTOR: u64 = 8;

/// How often the reader can zoom into the strips.
pub fn zooms(scene: &Scene) -> i32 {
    let strips = scene.exchange.areas.iter().zip(&scene.layout.grids).filter(|(_, grid)| grid.heat.is_some());
    strips.map(|(area, _)| (area.length / 16).max(1).ilog(ZOOM_FACTOR) as i32).max().unwrap_or(0)
}

/// Gives the entries that the strips add to the legend.
pub fn draw(scene: &Scene, anchors: &[u64], zoom: i32, picture: &mut Picture) -> Vec<(&'static str, String)> {
    let strips = || scene.layout.grids.iter().enumerate().filter_map(|(area, grid)| Some((area, grid, grid.heat?)));
    let count = strips().count() as u64;
    let Some((first, ..)) = strips().next() else { return Vec::new() };
    let magnification = ZOOM_FACTOR.pow(zoom.min(zooms(scene)) as u32);
    let all = || {
        strips()
            .map(|(area, ..)| &scene.exchange.areas[area])
            .flat_map(|area| area.values().iter().chain(&area.buffer.samples))
    };
    let scale = all()
        .filter_map(magnitude)
        .fold((f64::MAX, f64::MIN), |(least, most), value| (least.min(value), most.max(value)));
    for (area, grid, rect) in strips() {
        let length = scene.exchange.areas[area].length;
        let span = (length / magnification).max(length.min(8));
        let start = anchors[area].saturating_sub(span / 2).min(length - span);
        let strip = Strip { scene, area, rect, shown: start..start + span, scale };
        strip.bins((MOST_BINS / count).min(rect.width as u64 / 3).clamp(1, span.max(1)), picture);
        strip.window(grid, picture);
    }
    let [least, most] =
        [scale.0, scale.1].map(|value| scene.exchange.areas[first].notation.brief(&Value::Number(value), 11));
    let wording = scene.sheet.wording;
    let shades = (scale.0 < scale.1).then(|| ("heat", say!(wording, "legend-heat", least = least, most = most)));
    let is_cut = scene.exchange.areas.iter().any(Area::is_cut);
    shades.into_iter().chain(is_cut.then(|| ("heat sampled", say!(wording, "legend-sampled")))).collect()
}

struct Strip<'a> {
    scene: &'a Scene<'a>,
    area: usize,
    rect: Rect,
    shown: Range<u64>,
    /// The least and the greatest value of all strips.
    scale: (f64, f64),
}

impl Strip<'_> {
    fn bins(&self, count: u64, picture: &mut Picture) {
        let Scene { exchange, sheet, .. } = self.scene;
        let area = &exchange.areas[self.area];
        let is_hidden = area.side == Side::After && sheet.focus.reveal != Reveal::Result;
        picture.add(Shape::rect(self.rect, 2.0, "unrecorded"));
        let edge = |bin: u64| self.shown.start + (self.shown.end - self.shown.start) * bin / count;
        for (from, to) in (0..count).map(|bin| (edge(bin), edge(bin + 1))) {
            let rect = Rect::new(self.x(from), self.rect.y, self.x(to) - self.x(from), self.rect.height);
            let first = area.recorded(from, to).next().map(|index| Element { area: self.area, index });
            let value = first.and_then(|element| exchange.value(element)).or_else(|| sample(area, from, to));
            let is_whole = !area.is_cut() || area.recorded(from, to).len() as u64 == to - from;
            let owner = match first.map(|element| exchange.fate(element)) {
                _ if area.side == Side::Before => Some(area.rank()),
                _ if exchange.operation(self.area).is_some() => None,
                Some(Fate::From(rank)) => Some(rank),
                _ => area.peer_at(from),
            };
            let is_written = first.is_none_or(|element| exchange.fate(element) != Fate::Untouched);
            let shade = value.filter(|_| is_written && !is_hidden).map_or(0.0, |value| self.shade(value));
            // A bin that is known only from a sample is drawn at half height.
            let bar = if is_whole || shade == 0.0 {
                rect
            } else {
                Rect::new(rect.x, rect.centre().y, rect.width, rect.height / 2.0)
            };
            let shape = Shape::rect(bar, 0.0, "heat").with("fill-opacity", format!("{}%", (shade * 100.0) as u32));
            let position = first.and_then(|element| area.position(element.index)).unwrap_or(from);
            let shape = owner.into_iter().fold(shape, Shape::of);
            picture.add_target(shape, rect, Pick::Cell { area: self.area, position });
        }
        let end = |position: u64| area.index(position).and_then(|index| index.try_into().ok()).map(values::grouped);
        let ends = end(self.shown.start).zip(end(self.shown.end.saturating_sub(1)));
        let fit = |(first, last): &(String, String)| Font::INDEX.width(&format!("{first} {last}")) < self.rect.width;
        if let Some((first, last)) = ends.filter(fit).filter(|_| self.scene.layout.plan.density == Density::Roomy) {
            let y = self.rect.y - 8.0;
            picture.add(Shape::text(at(self.rect.x, y), Font::INDEX, "muted", first));
            picture.add(Shape::text(at(self.rect.right(), y), Font::INDEX, "end muted", last));
        }
    }

    /// Shows which stretch of the strip the cells beneath it enlarge or, without cells, where the selection is.
    fn window(&self, grid: &Grid, picture: &mut Picture) {
        let (left, right) = (self.x(grid.first), self.x(grid.first + grid.cells.len().max(1) as u64));
        let mark = Rect::new(left, self.rect.y - 1.0, (right - left).max(2.0), self.rect.height + 2.0);
        if grid.cells.is_empty() {
            let is_involved = self.scene.selection.as_ref().is_some_and(|selection| selection.involves(self.area));
            return picture.shapes.extend(is_involved.then(|| Shape::rect(mark, 1.0, "window")));
        }
        let (body, y) = (grid.body(), mark.bottom() + 9.0);
        let corners = [at(mark.x, mark.bottom()), at(mark.right(), mark.bottom()), at(body.right(), y), at(body.x, y)];
        picture.add(Shape::path(format!("M{}L{}L{}L{}Z", corners[0], corners[1], corners[2], corners[3]), "lens"));
        picture.add(Shape::rect(mark, 1.0, "window"));
    }

    fn x(&self, position: u64) -> f64 {
        let Range { start, end } = self.shown;
        (self.rect.x + self.rect.width * (position.clamp(start, end) - start) as f64 / (end - start).max(1) as f64)
            .round()
    }

    fn shade(&self, value: &Value) -> f64 {
        let (least, most) = self.scale;
        magnitude(value).filter(|_| most > least).map_or(0.6, |value| 0.2 + 0.8 * (value - least) / (most - least))
    }
}

/// A sample that was taken in `from..to`. Samples show the result, so an in-place buffer has none from before.
fn sample<'a>(area: &Area<'a>, from: u64, to: u64) -> Option<&'a Value> {
    let (samples, length) = (&area.buffer.samples, area.length.max(1));
    let nth = (from * samples.len() as u64).div_ceil(length);
    let is_inside = nth * length < to * samples.len() as u64;
    samples.get(nth as usize).filter(|_| is_inside && !(area.side == Side::Before && area.is_in_place()))
}
