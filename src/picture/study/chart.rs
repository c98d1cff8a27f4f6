//! Draws studies of one kind side by side, and says what their curves show.

use super::series::{Series, series};
use super::{Kind, Look, Measure, Study, version_letter};
use crate::picture::caption::{distinct, machine_fact};
use crate::picture::plot::{Axis, Guide, Plot, curve_colour};
use crate::picture::values::{self, significant};
use crate::picture::{Picture, Size};
use crate::say;
use crate::wording::Wording;
use std::rc::Rc;

/// On this computer, starting the ranks outweighs a program that is shorter.
const SHORT_MS: f64 = 100.0;
/// No cache is simulated, so a study that is this far above the ideal has not made the problem grow.
const TOO_EFFICIENT: f64 = 1.5;
const MOST_FAILURES_TOLD: usize = 3;

struct Chart<'a> {
    kind: Kind,
    look: Look,
    wording: &'a Wording,
    /// Each with its name, which is empty for the only one.
    curves: Vec<(Series<'a>, String)>,
}

pub fn draw(studies: &[Rc<Study>], look: Look, room: Size, wording: &Wording) -> Picture {
    let Some(last) = studies.last() else { return Picture::default() };
    let machine = |study: &Study| match &study.cluster {
        Some(cluster) => machine_fact(wording, cluster),
        None => say!(wording, "fact-cores", count = study.cores),
    };
    let machines = distinct(studies.iter().map(|study| machine(study)));
    let mut curves = Vec::new();
    for (nth, study) in studies.iter().enumerate() {
        let version = (studies.len() > 1).then(|| format!("{}: {}", version_letter(nth), study.name));
        let shared = [version, (machines.len() > 1).then(|| machine(study))];
        curves.extend(series(study).map(|series| {
            let parts = shared.clone().into_iter().chain(variant_names(&series, wording));
            let name = parts.flatten().collect::<Vec<_>>().join(", ");
            (series, name)
        }));
    }
    let chart = Chart { kind: last.kind, look, wording, curves };
    let mut picture = Picture::titled(say!(wording, look.measure.id()), room.width);
    picture.facts.extend(machines.first().filter(|_| machines.len() == 1).cloned());
    picture.facts.push(say!(wording, last.kind.id()));
    picture.facts.extend(Some(last.name.clone()).filter(|name| studies.len() == 1 && !name.is_empty()));
    if chart.curves.iter().any(|(series, _)| !series.times().is_empty()) {
        chart.plot(last, (room.height - 190.0).clamp(190.0, 340.0), &mut picture);
        chart.explain(&mut picture);
    }
    chart.failures(&mut picture);
    chart.describe(&mut picture);
    if last.samples.len() < last.planned {
        picture.facts.push(say!(wording, "study-progress", done = last.samples.len(), count = last.planned));
    }
    picture
}

fn variant_names(series: &Series, wording: &Wording) -> [Option<String>; 3] {
    let id = if series.study.kind == Kind::Weak { "series-size-per-core" } else { "series-size" };
    [
        series.variant.size.map(|size| say!(wording, id, size = values::grouped(size))),
        series.variant.threads.map(|count| say!(wording, "series-threads", count = count)),
        series.variant.way.as_ref().map(|id| say!(wording, id)),
    ]
}

/// To within the thickness of a line.
fn are_alike(one: &[(f64, f64)], other: &[(f64, f64)]) -> bool {
    one.len() == other.len() && one.iter().zip(other).all(|(a, b)| a.0 == b.0 && (a.1 / b.1 - 1.0).abs() < 0.005)
}

impl Chart<'_> {
    fn written(&self, measure: Measure, value: f64) -> String {
        match measure {
            Measure::Time => values::exact_duration(self.wording, value),
            Measure::SpeedUp => format!("{}×", significant(value)),
            Measure::Efficiency => format!("{}%", significant(100.0 * value)),
            Measure::Bandwidth => values::rate(self.wording, value),
        }
    }

    fn written_place(&self, place: f64) -> String {
        if self.kind.is_over_sizes() { values::exact_size(self.wording, place) } else { place.to_string() }
    }

    fn places_title(&self) -> String {
        let has_threads = self.curves.iter().any(|(series, _)| series.variant.threads.is_some());
        let counts = if has_threads { "study-cores" } else { "ranks" };
        say!(self.wording, if self.kind.is_over_sizes() { "study-message-size" } else { counts })
    }

    fn plot(&self, last: &Study, height: f64, picture: &mut Picture) {
        let (Look { measure, is_log }, wording) = (self.look, self.wording);
        let (mut guides, mut legend) = (Vec::new(), Vec::new());
        let mut curves = Vec::new();
        for (nth, (series, name)) in self.curves.iter().enumerate() {
            let times = series.times();
            // Only the ideal time differs from curve to curve.
            if self.kind.is_scaling() && !times.is_empty() && (guides.is_empty() || measure == Measure::Time) {
                let value_at = Box::new(move |cores| series.value(measure, cores, series.ideal_ms(cores)));
                guides.push(Guide { class: "ideal".into(), value_at });
            }
            let fit = series.amdahl();
            guides.extend(fit.map(|fit| Guide {
                class: format!("fit {}", curve_colour(nth)),
                value_at: Box::new(move |cores| series.value(measure, cores, fit.time_ms(cores))),
            }));
            let usual = if series.study.cluster.is_some() { "legend-simulated" } else { "legend-timed" };
            let name = if name.is_empty() { say!(wording, usual) } else { name.clone() };
            let percent = fit.map(|fit| self.written(Measure::Efficiency, fit.serial_fraction()));
            let name = percent.map_or(name.clone(), |share| say!(wording, "series-serial", name = name, share = share));
            // It hides a curve that it lies on.
            let twin =
                self.curves[..nth].iter().find(|(other, _)| !times.is_empty() && are_alike(&other.times(), &times));
            legend.push((format!("mark {nth}"), twin.map_or(name.clone(), |(_, twin)| format!("{name} = {twin}"))));
            curves.push(times.into_iter().map(|(place, time)| (place, series.value(measure, place, time))).collect());
        }
        let marker = (last.cluster.is_none() && !self.kind.is_over_sizes()).then_some(f64::from(last.cores));
        let has_fit = guides.iter().any(|guide| guide.class.starts_with("fit"));
        legend.extend(self.kind.is_scaling().then(|| ("ideal".into(), say!(wording, "legend-ideal"))));
        legend.extend(has_fit.then(|| ("fit".into(), say!(wording, "legend-amdahl"))));
        legend.extend(marker.map(|_| ("marker".into(), say!(wording, "fact-cores", count = last.cores))));
        let is_simulated = self.curves.iter().all(|(series, _)| series.study.cluster.is_some());
        let title = say!(wording, measure.id());
        let title = if is_simulated { say!(wording, "measure-simulated", measure = title) } else { title };
        let up =
            Axis { title, is_log: is_log && measure != Measure::Efficiency, label: &|it| self.written(measure, it) };
        let across = Axis { title: self.places_title(), is_log, label: &|place| self.written_place(place) };
        Plot { across, up, curves, guides, marker }.draw(height, picture);
        picture.add_legend(&Vec::from_iter(legend.iter().map(|(class, name)| (class.as_str(), name.clone()))));
    }

    fn explain(&self, picture: &mut Picture) {
        let wording = self.wording;
        let timed = || self.curves.iter().filter(|(series, _)| !series.times().is_empty());
        let Some((newest, _)) = timed().next_back() else { return };
        let sample = &newest.samples[0].point;
        let bases = distinct(timed().map(|(series, _)| series.base.0.to_string())).join(", ");
        picture.explain(match self.kind {
            Kind::Strong => say!(wording, "explain-strong"),
            Kind::Weak => say!(wording, "explain-weak"),
            Kind::PingPong => say!(wording, "explain-ping-pong"),
            Kind::Collective => {
                say!(wording, "explain-collective", size = values::exact_size(wording, sample.size.unwrap_or(0) as f64))
            }
            Kind::CollectiveBySize => say!(wording, "explain-collective-by-size", ranks = sample.ranks),
        });
        if !self.kind.is_scaling() {
            return;
        }
        if bases != "1" {
            picture.explain(say!(wording, "explain-base", base = bases));
        }
        if let (Some(fit), 1) = (newest.amdahl(), self.curves.len()) {
            let fraction = fit.serial_fraction();
            let (share, most) =
                (self.written(Measure::Efficiency, fraction), self.written(Measure::SpeedUp, 1.0 / fraction));
            picture.explain(match fraction > 0.0 {
                true => say!(wording, "explain-amdahl", share = share, most = most),
                false => say!(wording, "explain-amdahl-none"),
            });
            let (gaining, all) = (newest.gaining(), newest.times());
            if newest.study.cluster.is_some() && gaining.len() < all.len() {
                picture.explain(say!(wording, "explain-decline", count = gaining[gaining.len() - 1].0));
            }
        }
        if newest.study.cluster.is_none() {
            picture.explain(say!(wording, "explain-own-cores", cores = newest.study.cores));
            picture
                .explanation
                .sentences
                .extend((newest.base.1 < SHORT_MS).then(|| say!(wording, "explain-sweep-short")));
        }
        if self.ignores_size(newest) {
            picture.explain(say!(wording, "explain-size-unused"));
        }
    }

    /// Whether the times say that the program does not read its size.
    fn ignores_size(&self, series: &Series) -> bool {
        let siblings =
            self.curves.iter().map(|(other, _)| other).filter(|other| std::ptr::eq(other.study, series.study));
        let mut other_sizes = siblings.filter(|other| other.variant.size != series.variant.size);
        let is_too_good = |&(cores, time): &(f64, f64)| series.value(Measure::Efficiency, cores, time) > TOO_EFFICIENT;
        other_sizes.any(|other| are_alike(&other.times(), &series.times()))
            || (self.kind == Kind::Weak && series.study.cluster.is_some() && series.times().iter().any(is_too_good))
    }

    fn failures(&self, picture: &mut Picture) {
        let mut told = Vec::new();
        for (series, name) in &self.curves {
            let failed =
                series.samples.iter().filter_map(|it| Some((series.place(&it.point), it.time_ms.as_ref().err()?)));
            let Some((_, reason)) = failed.clone().next() else { continue };
            let list = failed.map(|(place, _)| self.written_place(place)).collect::<Vec<_>>().join(", ");
            let runs = format!("{name}{}{}: {list}", if name.is_empty() { "" } else { "; " }, self.places_title());
            let reason = if told.len() < MOST_FAILURES_TOLD { self.wording.text(reason) } else { String::new() };
            told.push(format!("{} {reason}", say!(self.wording, "explain-failed", runs = runs)));
        }
        picture.explanation.sentences.extend(told);
    }

    fn describe(&self, picture: &mut Picture) {
        for (series, name) in &self.curves {
            for (place, time) in series.times() {
                let fact = |&measure: &Measure| {
                    format!(
                        "{}: {}",
                        say!(self.wording, measure.id()),
                        self.written(measure, series.value(measure, place, time))
                    )
                };
                let opening = [name.clone(), format!("{}: {}", self.places_title(), self.written_place(place))];
                let facts =
                    opening.into_iter().filter(|part| !part.is_empty()).chain(self.kind.measures().iter().map(fact));
                picture.description.push(facts.collect::<Vec<_>>().join(" · "));
            }
        }
    }
}
