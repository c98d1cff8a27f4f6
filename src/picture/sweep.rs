//! Speed-up over rank counts, beside the ideal and the machine's cores.

use super::geometry::{Rect, at};
use super::shape::{Font, Shape};
use super::{Picture, values};
use crate::wording::Wording;
use crate::{limits, say};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sweep {
    pub cores: u32,
    /// Rank counts in ascending order, and the milliseconds that each took; `None` where the program failed.
    pub times: Vec<(u32, Option<f64>)>,
}

impl Sweep {
    /// Doubles up to twice the cores, to show where the gain ends, and includes the reader's own count.
    pub fn rank_counts(cores: u32, ranks: u32) -> Vec<u32> {
        let most = (2 * cores).max(ranks).clamp(4, limits::RANKS);
        (1..=most).filter(|count| count.is_power_of_two() || [3, cores, ranks].contains(count)).collect()
    }

    /// Against the smallest rank count that worked.
    fn speed_ups(&self) -> Vec<(u32, f64, f64)> {
        let timed = || self.times.iter().filter_map(|&(ranks, time)| Some((ranks, time?.max(1e-3))));
        let base = timed().next().map_or(1.0, |(_, time)| time);
        timed().map(|(ranks, time)| (ranks, time, base / time)).collect()
    }
}

pub fn draw(sweep: &Sweep, width: f64, wording: &Wording) -> Picture {
    let mut picture = Picture::titled(say!(wording, "sweep-title"), width);
    picture.facts.push(say!(wording, "fact-cores", count = sweep.cores));
    let points = sweep.speed_ups();
    if let (Some(&(base, base_time, _)), Some(&(most, ..))) = (points.first(), points.last()) {
        plot(sweep, &points, (base, most.max(base + 1)), wording, &mut picture);
        picture.explain(say!(wording, "explain-sweep", base = base, cores = sweep.cores));
        if base_time < 100.0 {
            picture.explain(say!(wording, "explain-sweep-short"));
        }
    }
    let failed: Vec<_> =
        sweep.times.iter().filter(|(_, time)| time.is_none()).map(|(ranks, _)| ranks.to_string()).collect();
    if !failed.is_empty() {
        picture.explain(say!(wording, "explain-sweep-failed", list = failed.join(", ")));
    }
    picture
}

fn plot(sweep: &Sweep, points: &[(u32, f64, f64)], (base, most): (u32, u32), wording: &Wording, picture: &mut Picture) {
    let frame = Rect::new(40.0, 24.0, (picture.width - 76.0).min(620.0), 190.0);
    let highest = points.iter().map(|point| point.2).fold(f64::from(sweep.cores.min(most)) / f64::from(base), f64::max);
    let top = (highest * 1.15).ceil();
    // Rank counts double, so each doubling gets the same room.
    let x = |ranks: f64| {
        frame.x + 20.0 + (frame.width - 20.0) * (ranks / f64::from(base)).log(f64::from(most) / f64::from(base))
    };
    let y = |speed_up: f64| frame.bottom() - frame.height * speed_up / top;
    for level in (0..=top as u32).step_by((top / 5.0).ceil() as usize) {
        picture.add(Shape::line(at(frame.x, y(level.into())), at(frame.right(), y(level.into())), "rule"));
        picture.add(Shape::text(at(frame.x - 7.0, y(level.into())), Font::SMALL, "end muted", format!("{level}×")));
    }
    let ideal = (0..=32).map(|nth| 1.0 + (top.min(f64::from(most) / f64::from(base)) - 1.0) * f64::from(nth) / 32.0);
    let through = |places: Vec<String>| format!("M{}", places.join("L"));
    picture.add(Shape::path(
        through(ideal.map(|gain| at(x(gain * f64::from(base)), y(gain)).to_string()).collect()),
        "ideal",
    ));
    if (base..=most).contains(&sweep.cores) {
        let x = x(sweep.cores.into());
        picture.add(Shape::line(at(x, frame.y - 6.0), at(x, frame.bottom()), "marker"));
        picture.add(Shape::text(at(x, 8.0), Font::STRONG, "middle", say!(wording, "sweep-cores", count = sweep.cores)));
    }
    let place = |&(ranks, _, speed_up): &(u32, f64, f64)| at(x(ranks.into()), y(speed_up));
    picture.add(Shape::path(through(points.iter().map(|point| place(point).to_string()).collect()), "link strong r0"));
    // Points that lie close together are not all labelled.
    let (mut counts_end, mut times_end) = (0.0, 0.0);
    let claim = |end: &mut f64, x: f64, width: f64| (x - width / 2.0 >= *end).then(|| *end = x + width / 2.0 + 2.0);
    for point @ &(ranks, time, speed_up) in points {
        let (place, time, speed_up) = (place(point), values::duration(wording, time), format!("{speed_up:.2}"));
        let (count, gain) = (ranks.to_string(), format!("{speed_up}×"));
        picture.add(Shape::circle(place, 4.5, "solid r0"));
        if claim(&mut counts_end, place.x, Font::STRONG.width(&count)).is_some() {
            picture.add(Shape::text(at(place.x, frame.bottom() + 13.0), Font::STRONG, "middle", count));
        }
        if claim(&mut times_end, place.x, Font::STRONG.width(&gain).max(Font::SMALL.width(&time))).is_some() {
            picture.add(Shape::text(place.moved(0.0, -14.0), Font::STRONG, "middle halo", gain));
            picture.add(Shape::text(at(place.x, frame.bottom() + 28.0), Font::SMALL, "middle muted", &time));
        }
        picture.description.push(say!(wording, "describe-sweep", ranks = ranks, time = time, gain = speed_up));
    }
    picture.add(Shape::text(
        at(frame.centre().x, frame.bottom() + 44.0),
        Font::SMALL,
        "middle muted",
        say!(wording, "ranks"),
    ));
    picture.height = frame.bottom() + 48.0;
    picture.add_legend(&[("solid r0", say!(wording, "legend-measured")), ("ideal", say!(wording, "legend-ideal"))]);
}
