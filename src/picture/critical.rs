//! The critical path: the chain of work and messages that decided when a simulated run ended.

use super::fold::Fold;
use super::geometry::{Point, at};
use super::shape::{Font, Shape};
use super::{Picture, Sheet, values};
use crate::mpi::Rank;
use crate::say;
use crate::trace::profile::Leg;
use std::fmt::Write;
use std::ops::Range;

/// The part of it that lies in the time `shown`, over the rows of `fold`.
pub fn path(legs: &[Leg], shown: Range<f64>, fold: &Fold, x: impl Fn(f64) -> f64) -> Shape {
    let legs = &legs[legs.partition_point(|leg| leg.end_ms < shown.start)..];
    let (mut commands, mut last, mut reached) = (String::new(), None::<Point>, 0.0..0.0);
    for leg in legs.iter().take_while(|leg| leg.start_ms <= shown.end) {
        let (from, to) = (fold.y(leg.from), fold.y(leg.to));
        for (moment, end) in [(leg.start_ms.max(shown.start), from), (leg.end_ms.min(shown.end), to)] {
            let length = leg.end_ms - leg.start_ms;
            let y = if length > 0.0 { from + (to - from) * (moment - leg.start_ms) / length } else { end };
            let point = at(x(moment).round(), y);
            // Thousands of legs may share a pixel, and then only how far they reach is seen.
            let is_beside = last.is_some_and(|last| last.x == point.x);
            let is_covered = is_beside && (reached.start..=reached.end).contains(&y);
            if let Some(last) = last.filter(|_| !is_beside) {
                let _ = write!(commands, "L{last}");
            }
            if !is_covered {
                let _ = write!(commands, "{}{point}", if last.is_some() { 'L' } else { 'M' });
            }
            reached = if is_beside { y.min(reached.start)..y.max(reached.end) } else { y..y };
            last = Some(point);
        }
    }
    Shape::path(commands, "critical")
}

/// `None` without a profile. Unlike the timeline, it needs no recorded calls.
pub fn draw(sheet: &Sheet) -> Option<Picture> {
    let (wording, profile) = (sheet.wording, sheet.recording.profile()?);
    let legs = &profile.critical_path;
    let end = legs.last()?.end_ms.max(f64::MIN_POSITIVE);
    let mut picture = Picture::titled(say!(wording, "critical-title"), sheet.width);
    picture.facts.extend(sheet.simulated_fact());
    let fold = Fold::new(sheet, 2.0, (240.0 / sheet.in_view().len() as f64).clamp(5.0, 20.0), 4.0);
    let (left, right) = (sheet.label_width(), sheet.width - 3.0);
    fold.add_labels(sheet, right, &mut picture);
    picture.add(path(legs, 0.0..end, &fold, |moment| left + (right - left) * moment / end));
    fold.add_targets(false, right, &mut picture);
    let y = fold.bottom() + 14.0;
    picture.add(Shape::text(at(left, y), Font::SMALL, "muted", "0"));
    picture.add(Shape::text(at(right, y), Font::SMALL, "end muted", values::exact_duration(wording, end)));
    picture.height = y + 8.0;

    let (mut own, mut travel, mut messages) = (vec![0.0; sheet.rank_count() as usize], 0.0, 0);
    for leg in legs {
        match own.get_mut(leg.from.index()).filter(|_| leg.from == leg.to) {
            Some(own) => *own += leg.end_ms - leg.start_ms,
            None => (travel, messages) = (travel + leg.end_ms - leg.start_ms, messages + 1),
        }
    }
    let (rank, &most) = own.iter().enumerate().rev().max_by(|one, other| one.1.total_cmp(other.1))?;
    let [own, travel, most] = [own.iter().sum(), travel, most].map(|time| values::exact_duration(wording, time));
    picture.facts.push(say!(wording, "fact-messages", count = messages));
    let ranks = wording.ranks(&[Rank(rank as u32)]);
    picture.explain(say!(wording, "explain-critical", own = own, travel = travel, ranks = ranks, most = most));
    picture.explanation.sentences.extend(profile.critical_path_cut.then(|| say!(wording, "explain-critical-cut")));
    picture.description = picture.explanation.sentences.clone();
    Some(picture)
}
