//! A step of many ranks: a strip with all of them, above the usual picture of those in view.

use super::caption::distinct;
use super::geometry::{Rect, at};
use super::shades::{self, Shades};
use super::shape::{Font, Shape};
use super::{Chart, IN_VIEW, Pick, Picture, Reveal, Sheet, values};
use crate::mpi::Rank;
use crate::say;
use crate::trace::{Call, Role, Value};

const STRIP: f64 = 11.0;
const HEIGHT: f64 = 62.0;

/// What a strip shows of a call. A call without a number gets an even shade.
struct Strip {
    name: &'static str,
    of: fn(&Sheet, &Call) -> Option<Option<f64>>,
}

const BEFORE: Strip = Strip { name: "heading-before", of: |_, call| first_value(call, Role::Send) };
const AFTER: Strip = Strip { name: "heading-after", of: |_, call| first_value(call, Role::Recv) };
const TIME: Strip =
    Strip { name: "overview-call", of: |sheet, call| Some(Some(sheet.recording.end_ms(call) - call.start_ms)) };

fn first_value(call: &Call, role: Role) -> Option<Option<f64>> {
    let buffer = call.buffers.iter().find(|buffer| buffer.role == role)?;
    let first = if role == Role::Send { buffer.before.first() } else { buffer.after.first() };
    Some(first.and_then(values::magnitude))
}

/// `draw` gets a sheet with the calls of the ranks in view, and that of their root.
pub fn among_all(sheet: &Sheet, chart: Chart, draw: impl Fn(&Sheet) -> Picture) -> Picture {
    if !sheet.has_many_ranks() {
        return draw(sheet);
    }
    let view = sheet.in_view();
    let focus = super::Focus { rank: Some(Rank(view.start)), ..sheet.focus };
    let mut picture = draw(&Sheet { step: &sheet.step_in_view(), focus, height: sheet.height - HEIGHT, ..*sheet });
    if picture.height == 0.0 {
        return picture;
    }
    let has_values = chart == Chart::Buffers && sheet.calls().any(|call| !call.buffers.is_empty());
    let strips: &[Strip] = match sheet.focus.reveal {
        _ if !has_values => &[TIME],
        Reveal::Result => &[BEFORE, AFTER],
        _ => &[BEFORE],
    };
    picture.lower(HEIGHT);
    let simulated = sheet.simulated_fact().filter(|fact| !has_values && !picture.facts.contains(fact));
    picture.facts.extend(simulated);
    let (wording, count) = (sheet.wording, sheet.rank_count());
    let written = |number: f64| match has_values {
        true => values::Notation::default().brief(&Value::Number(number), 9),
        false => values::duration(wording, number),
    };
    // Each strip has a scale of its own, as a sum would outshine its operands.
    let scale = |strip: &Strip| {
        let numbers = sheet.calls().filter_map(|call| (strip.of)(sheet, call)?);
        let (least, most) = numbers.fold((f64::MAX, f64::MIN), |(least, most), it| (least.min(it), most.max(it)));
        let range =
            if least <= most { distinct([least, most].into_iter().map(written)).join(" … ") } else { String::new() };
        (least, most, say!(wording, strip.name), range)
    };
    let scales: Vec<_> = strips.iter().map(scale).collect();
    let widest = |(left, right): (f64, f64), (.., name, range): &(f64, f64, String, String)| {
        (left.max(Font::SMALL.width(name)), right.max(Font::SMALL.width(range)))
    };
    let (left, right) = scales.iter().fold((0.0, 0.0), widest);
    let (left, right) = (left + 7.0, if sheet.is_narrow() { 2.0 } else { right + 14.0 });
    let width = picture.width - left - right;
    let x = |rank: u32| left + width * f64::from(rank.min(count)) / f64::from(count);
    let group = (3.0 * f64::from(count) / width).ceil() as u32;
    let caption = say!(wording, if has_values { "overview-values" } else { "overview-times" }, count = count);
    picture.add(Shape::text(at(0.0, 7.0), Font::SMALL, "muted", Font::SMALL.clip(&caption, picture.width)));

    let (mut shades, mut frame, mut told) = (Shades::default(), Rect::new(left, 17.0, width, 0.0), vec![caption]);
    for (strip, (least, most, name, range)) in strips.iter().zip(scales) {
        let mut strongest = vec![None; count.div_ceil(group) as usize];
        for (call, number) in sheet.calls().filter_map(|call| Some((call, (strip.of)(sheet, call)?))) {
            let strength = number.filter(|_| most > least).map_or(0.6, |number| (number - least) / (most - least));
            let level = &mut strongest[(call.rank.0 / group) as usize];
            *level = (*level).max(Some(shades::level(strength)));
        }
        let (top, y) = (frame.bottom(), frame.bottom() + STRIP / 2.0);
        picture.add(Shape::text(at(0.0, y), Font::SMALL, "muted", &name));
        picture
            .shapes
            .extend((!sheet.is_narrow()).then(|| Shape::text(at(x(count) + 6.0, y), Font::SMALL, "muted", &range)));
        picture.add(Shape::rect(Rect::new(left, top, width, STRIP - 1.0), 0.0, "fold"));
        for (first, level) in (0..).step_by(group as usize).zip(strongest) {
            let rect = Rect::new(x(first), top, x(first + group) - x(first), STRIP - 1.0);
            level.into_iter().for_each(|level| shades.add(rect, level));
        }
        told.push(format!("{name} {range}"));
        frame.height += STRIP;
    }
    picture.shapes.extend(shades.shapes("amount"));
    picture.description.insert(0, told.join(" · "));

    let span = |ranks: std::ops::Range<u32>| Rect { x: x(ranks.start), width: x(ranks.end) - x(ranks.start), ..frame };
    let window = span(view.clone());
    let shown = wording.ranks(&view.map(Rank).collect::<Vec<_>>());
    let start = (window.centre().x - Font::STRONG.width(&shown) / 2.0).min(picture.width - Font::STRONG.width(&shown));
    picture.add(Shape::rect(window.grown(1.0), 1.0, "window"));
    picture.add(Shape::text(at(start.max(0.0), frame.bottom() + 10.0), Font::STRONG, "", &shown));
    for first in (0..count).step_by(IN_VIEW as usize) {
        let rect = span(first..first + IN_VIEW);
        picture.add_target(Shape::rect(rect, 0.0, "spot"), rect, Pick::Rank(Rank(first)));
    }
    picture
}
