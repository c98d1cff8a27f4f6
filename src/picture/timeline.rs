//! The Timeline: a lane per rank with its calls, its waiting and its messages.

use super::canvas::NAMED_LANE;
use super::caption::call_names;
use super::fold::{Fold, Row};
use super::geometry::{Point, Rect, at};
use super::shades::{self, Shades};
use super::shape::{Font, Shape, arrow};
use super::{Pick, Picture, Recording, Sheet, critical, threads, values};
use crate::mpi::Rank;
use crate::say;
use crate::trace::{Message, Route};
use std::ops::Range;

/// Calls too narrow for this many to fit are drawn as one.
const MOST_BOXES: f64 = 1200.0;
const MOST_ARROWS: usize = 200;
const COLUMN_WIDTH: f64 = 92.0;
const WIDEST_COLUMN: f64 = 150.0;
const ZOOM_FACTOR: f64 = 2.5;
/// The height of a row that holds several ranks, and the width that has one shade in it.
const GRAIN: f64 = 3.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Axis {
    /// A column for each thing that must happen after another.
    #[default]
    Steps,
    Time,
}

struct Timeline<'a> {
    sheet: &'a Sheet<'a>,
    recording: &'a Recording,
    axis: Axis,
    /// In columns or milliseconds.
    shown: Range<f64>,
    left: f64,
    pitch: f64,
    fold: Fold,
}

pub fn draw(sheet: &Sheet, axis: Axis) -> Picture {
    let recording = sheet.recording;
    let ranks = sheet.in_view().len();
    // Few ranks leave the screen to the picture above. Many have filled it anyway, and get a screen of their own.
    let pitch = (128.0 / ranks as f64).clamp(19.0, 32.0).min((sheet.height - 44.0) / ranks as f64).max(4.0);
    // Lanes too thin for names leave room above them for the names of the first rank's calls.
    let fold = Fold::new(sheet, if pitch >= NAMED_LANE { 4.0 } else { 20.0 }, pitch, GRAIN);
    let mut timeline = Timeline { sheet, recording, axis, shown: 0.0..1.0, left: sheet.label_width(), pitch, fold };
    let mut picture = Picture::titled(say!(sheet.wording, "view-timeline"), sheet.width);
    picture.height = timeline.fold.bottom() + 6.0;
    picture.zooms = timeline.choose_window();
    timeline.band(&mut picture);
    timeline.fold.add_labels(sheet, sheet.width, &mut picture);
    let mut shades = Shades::default();
    for row in &timeline.fold.rows {
        match row.is_thin {
            true => timeline.thin_row(row, &mut shades),
            false => timeline.lane(row.ranks.start as usize, &mut picture),
        }
    }
    picture.shapes.extend(shades.shapes("heat"));
    timeline.fold.add_targets(false, sheet.width, &mut picture);
    timeline.arrows(&mut picture);
    threads::add_openers(sheet, &timeline.fold, &mut picture);
    if let Some(rank) = timeline.opened() {
        threads::add_lanes(sheet, rank, timeline.shown.clone(), &mut picture);
    }
    if axis == Axis::Time {
        timeline.ruler(&mut picture);
    }
    let profile = recording.profile().filter(|_| axis == Axis::Time);
    let path = |legs| critical::path(legs, timeline.shown.clone(), &timeline.fold, |moment| timeline.x(moment));
    picture.shapes.extend(profile.map(|profile| path(&profile.critical_path)));
    let legend =
        [profile.map(|_| ("critical", "legend-critical")), sheet.has_many_ranks().then_some(("crowd", "legend-thin"))];
    let legend: Vec<_> = legend.into_iter().flatten().map(|(class, id)| (class, say!(sheet.wording, id))).collect();
    if !legend.is_empty() {
        picture.add_legend(&legend);
    }
    let step = sheet.focus.step;
    picture.picked = Some(Pick::Step(step));
    picture.previous = step.checked_sub(1).map(Pick::Step);
    picture.next = (step + 1 < recording.steps.len()).then_some(Pick::Step(step + 1));
    picture.description = describe(sheet);
    picture
}

impl Timeline<'_> {
    fn opened(&self) -> Option<Rank> {
        self.sheet.focus.opened.filter(|_| self.axis == Axis::Time)
    }

    /// Centres the current step, and gives the range of useful zooms.
    fn choose_window(&mut self) -> (i32, i32) {
        let ends = self.recording.lanes.iter().flat_map(|lane| lane.first().into_iter().chain(lane.last()));
        let mut whole = self.extent(ends.copied());
        if let Some(period) = self.opened().and_then(|rank| threads::period(self.recording, rank)) {
            whole = whole.start.min(period.start)..whole.end.max(period.end);
        }
        // The critical path starts before the first call.
        if self.axis == Axis::Time && self.sheet.is_simulated() {
            whole.start = 0.0;
        }
        let length = (whole.end - whole.start).max(1e-3);
        let (natural, closest) = match self.axis {
            Axis::Steps => (length.min((self.sheet.width - self.left) / COLUMN_WIDTH), 3.0),
            Axis::Time => (length, if self.sheet.is_simulated() { 0.0005 } else { 0.01 }),
        };
        let levels = |ratio: f64| ratio.max(1.0).log(ZOOM_FACTOR);
        let zooms = (-levels(length / natural).ceil() as i32, levels(natural / closest) as i32);
        let mut span = (natural / ZOOM_FACTOR.powi(self.sheet.focus.zoom.clamp(zooms.0, zooms.1))).min(length);
        if self.axis == Axis::Steps {
            span = span.max((self.sheet.width - self.left) / WIDEST_COLUMN);
        }
        let current = self.extent(self.sheet.step.calls.iter().copied());
        let centre = current.end - (current.end - current.start).min(span / 2.0) / 2.0;
        let start = (centre - span / 2.0).min(whole.end - span).max(whole.start);
        self.shown = start..start + span;
        zooms
    }

    fn extent(&self, calls: impl Iterator<Item = usize>) -> Range<f64> {
        let join = |left: Range<f64>, right: Range<f64>| left.start.min(right.start)..left.end.max(right.end);
        calls.map(|call| self.interval(call)).reduce(join).unwrap_or(0.0..1.0)
    }

    fn interval(&self, id: usize) -> Range<f64> {
        let (call, span) = (self.recording.call(id), self.recording.ties[id].span);
        match self.axis {
            Axis::Steps => f64::from(span.first)..f64::from(span.last + 1),
            Axis::Time => call.start_ms..self.recording.end_ms(call),
        }
    }

    /// Until when a call had nothing to do: the last message that it needed arrived then.
    fn waited_until(&self, id: usize) -> f64 {
        let Range { start, end } = self.interval(id);
        let call = self.recording.call(id);
        let recording = self.recording;
        let sends = recording.awaited_by(id).filter(|&request| recording.sender(request).is_none());
        let receives = sends.filter_map(|send| Some(recording.call(recording.partner(send)?.call).start_ms));
        let moments = self.arrivals(id).map(|message| message.time_ms).chain(receives);
        match self.axis {
            Axis::Steps => end - 1.0,
            Axis::Time if call.end_ms.is_none() => end,
            Axis::Time => moments.filter(|&moment| moment <= end).fold(start, f64::max),
        }
    }

    /// The messages that a call may have to wait for.
    fn arrivals(&self, id: usize) -> impl Iterator<Item = &Message> {
        self.recording.awaited_by(id).flat_map(|awaited| {
            let (call, request) = (self.recording.call(awaited.call), self.recording.request(awaited));
            let is_its = move |message: &&Message| match request.route {
                Route::From { rank, .. } => (rank, request.serial) == (Some(message.peer), Some(message.serial)),
                route => route == Route::Other,
            };
            call.received.iter().filter(is_its)
        })
    }

    fn x(&self, moment: f64) -> f64 {
        let Range { start, end } = self.shown;
        self.left + (self.sheet.width - self.left - 2.0) * (moment.max(start).min(end) - start) / (end - start)
    }

    fn y(&self, rank: usize) -> f64 {
        self.fold.y(Rank(rank as u32))
    }

    fn has_names(&self) -> bool {
        self.pitch >= NAMED_LANE
    }

    fn box_height(&self) -> f64 {
        (self.pitch * 0.72).max(3.0)
    }

    fn visible(&self, rank: usize) -> &[usize] {
        let lane = &self.recording.lanes[rank];
        let lane = &lane[lane.partition_point(|&call| self.interval(call).end <= self.shown.start)..];
        &lane[..lane.partition_point(|&call| self.interval(call).start < self.shown.end)]
    }

    /// Leaves a margin in a column, so that neighbouring calls stay apart.
    fn span(&self, interval: Range<f64>) -> Range<f64> {
        let margin = if self.axis == Axis::Steps { 0.08 } else { 0.0 };
        self.x(interval.start + margin)..self.x(interval.end - margin)
    }

    fn bar(&self, rank: usize, interval: Range<f64>) -> Rect {
        let Range { start: left, end: right } = self.span(interval);
        Rect::new(left, self.y(rank) - self.box_height() / 2.0, (right - left).max(2.0), self.box_height())
    }

    fn band(&self, picture: &mut Picture) {
        let mut extent = self.extent(self.sheet.step.calls.iter().copied());
        if self.axis == Axis::Steps {
            extent.start = self.sheet.step.calls.iter().map(|&call| self.waited_until(call)).fold(extent.end, f64::min);
        }
        let width = (self.x(extent.end) - self.x(extent.start)).max(4.0);
        picture.add(Shape::rect(Rect::new(self.x(extent.start), 0.0, width, picture.height), 6.0, "band"));
    }

    fn lane(&self, rank: usize, picture: &mut Picture) {
        let owner = Rank(rank as u32);
        let least_width = (self.sheet.width * self.sheet.in_view().len() as f64 / MOST_BOXES).max(3.0);
        let mut rest = self.visible(rank);
        while let Some(&first) = rest.first() {
            let limit = self.x(self.interval(first).start) + least_width;
            let (crowd, later) =
                rest.split_at(rest.partition_point(|&call| self.x(self.interval(call).end) <= limit).max(1));
            rest = later;
            let Some(step) = self.recording.ties[first].step else { continue };
            let rect = self.bar(rank, self.interval(first).start..self.interval(crowd[crowd.len() - 1]).end);
            let shape = match crowd {
                [call] if rect.width > 8.0 => {
                    self.call(rank, *call, rect).marked("current", self.has_names() && step == self.sheet.focus.step)
                }
                _ => Shape::rect(rect, 0.0, "crowd"),
            };
            picture.add_target(shape.of(owner), rect, Pick::Step(step));
        }
    }

    /// It is the stronger, the more of its ranks are in a call.
    fn thin_row(&self, row: &Row, shades: &mut Shades) {
        // For each grain, how much more of it is covered than of the one before.
        let mut changes = vec![0.0; (self.sheet.width / GRAIN) as usize + 3];
        for rank in row.ranks.clone() {
            for &call in self.visible(rank as usize) {
                let bar = self.span(self.interval(call));
                for (grain, change) in [(bar.start / GRAIN, 1.0), (bar.end / GRAIN, -1.0)] {
                    changes[grain as usize] += change * (1.0 - grain.fract());
                    changes[grain as usize + 1] += change * grain.fract();
                }
            }
        }
        let mut covered = 0.0;
        let level = |change: f64| {
            covered += change;
            (covered > 1e-6).then(|| shades::level(0.45 * covered / row.ranks.len() as f64))
        };
        let (levels, mut x): (Vec<_>, f64) = (changes.into_iter().map(level).collect(), 0.0);
        for run in levels.chunk_by(|one, next| one == next) {
            let right = x + GRAIN * run.len() as f64;
            run[0].into_iter().for_each(|level| shades.add(row.across(x, right), level));
            x = right;
        }
    }

    fn call(&self, rank: usize, id: usize, whole: Rect) -> Shape {
        let (call, interval) = (self.recording.call(id), self.interval(id));
        let (busy, radius) = (self.bar(rank, self.waited_until(id)..interval.end), self.box_height() / 5.0);
        let has_waited = self.axis == Axis::Time || self.arrivals(id).next().is_some();
        let waiting = (has_waited && busy.x > whole.x + 2.0).then(|| Shape::rect(whole, radius, "waiting"));
        let labelled = if waiting.is_some() && busy.width < 50.0 { whole } else { busy };
        let mut children = Vec::from_iter(waiting);
        children.push(Shape::rect(busy, radius, if call.end_ms.is_some() { "box" } else { "box stuck" }));
        if (self.has_names() || rank == 0) && labelled.width > 26.0 {
            let y = if self.has_names() { whole.centre().y } else { 10.0 };
            let name = Font::SMALL.clip(values::without_prefix(call.spelled()), labelled.width - 5.0);
            children.push(Shape::text(at(labelled.x + 5.0, y), Font::SMALL, "", name));
        }
        if self.has_names() && busy.x - labelled.x < 1.0 && busy.x - whole.x > 64.0 && has_waited {
            let word = Font::SMALL.clip(&say!(self.sheet.wording, "timeline-waits"), busy.x - whole.x - 8.0);
            children.push(Shape::text(at(whole.x + 6.0, whole.centre().y), Font::SMALL, "muted", word));
        }
        Shape::group("call", children)
    }

    /// Messages between calls, and for the current step also those inside a collective.
    fn arrows(&self, picture: &mut Picture) {
        let recording = self.recording;
        let view = self.sheet.in_view();
        let visible = view.clone().flat_map(|rank| self.visible(rank as usize));
        let is_crowded = visible.clone().nth(2 * MOST_ARROWS).is_some();
        let is_in_view = |call: usize| view.contains(&recording.call(call).rank.0);
        let mut receivers: Vec<usize> = self.sheet.step.calls.clone();
        if !is_crowded {
            receivers.retain(|&call| !is_in_view(call));
            receivers.extend(visible);
        }
        let mut pairs: Vec<(usize, usize)> = Vec::new();
        for &end in &receivers {
            let senders = recording.awaited_by(end).filter_map(|request| recording.sender(request));
            pairs.extend(senders.map(|start| (start.call, end)));
        }
        for &start in &self.sheet.step.calls {
            let call = recording.call(start);
            let member = |rank: Rank| self.sheet.step.calls.iter().find(|&&other| recording.call(other).rank == rank);
            let inner = call
                .sent
                .iter()
                .filter(|_| call.collective.is_some() && !call.buffers.is_empty() && recording.lanes.len() <= 8);
            pairs.extend(inner.filter_map(|message| Some((start, *member(message.peer)?))));
        }
        for (start, end) in
            pairs.into_iter().filter(|&(start, end)| is_in_view(start) || is_in_view(end)).take(MOST_ARROWS)
        {
            let Some((from, to)) = self.ends(start, end) else { continue };
            let is_current = [start, end].iter().any(|&call| recording.ties[call].step == Some(self.sheet.focus.step));
            let commands = if self.pitch >= 10.0 { arrow(from, to) } else { format!("M{from}L{to}") };
            picture
                .add(Shape::path(commands, "link message").of(recording.call(start).rank).marked("faint", !is_current));
        }
    }

    fn ends(&self, start: usize, end: usize) -> Option<(Point, Point)> {
        let [sender, receiver] = [start, end].map(|call| self.recording.call(call).rank.0 as usize);
        let (sent, arrived) = match self.axis {
            Axis::Steps => {
                let (sent, arrived) = (self.waited_until(start).min(self.waited_until(end)), self.waited_until(end));
                // The arrows of one step stand side by side, to the right of the calls' names.
                let lanes = self.sheet.in_view().len();
                let place = 0.6 + 0.28 * ((sender + receiver) % lanes) as f64 / lanes as f64;
                let place = place + if sender < receiver { 0.0 } else { 0.035 };
                (sent + place, arrived + place)
            }
            Axis::Time => (self.interval(start).start, self.waited_until(end).max(self.interval(start).start)),
        };
        let edge = self.box_height() / 2.0 * if sender < receiver { 1.0 } else { -1.0 };
        let is_shown = sender != receiver && sent >= self.shown.start && arrived <= self.shown.end;
        is_shown.then(|| {
            (at(self.x(sent), self.y(sender) + edge * 0.3), at(self.x(arrived), self.y(receiver) - edge * 0.3))
        })
    }

    fn ruler(&self, picture: &mut Picture) {
        let wording = self.sheet.wording;
        let y = picture.height + 8.0;
        let from = if self.sheet.is_simulated() { "timeline-from-simulated" } else { "timeline-from" };
        let start = say!(wording, from, time = values::duration(wording, self.shown.start));
        let span = values::duration(wording, self.shown.end - self.shown.start);
        let taken = Font::SMALL.width(&start).max(80.0) + 10.0;
        picture.add(Shape::text(at(self.left, y), Font::SMALL, "muted", start));
        picture.add(Shape::text(at(self.sheet.width - 2.0, y), Font::SMALL, "end muted", format!("+ {span}")));
        let key = say!(wording, "timeline-key");
        if Font::SMALL.width(&key) + 2.0 * taken < self.sheet.width - self.left {
            picture.add(Shape::text(at((self.left + self.sheet.width) / 2.0, y), Font::SMALL, "middle muted", key));
        }
        picture.height = y + 8.0;
    }
}

/// The steps around the current one.
fn describe(sheet: &Sheet) -> Vec<String> {
    let steps = sheet.recording.steps.iter().enumerate().skip(sheet.focus.step.saturating_sub(4)).take(9);
    let describe = |(number, step): (usize, _)| {
        let sheet = Sheet { step, ..*sheet };
        let ranks = sheet.wording.ranks(&sheet.calls().map(|call| call.rank).collect::<Vec<_>>());
        say!(sheet.wording, "describe-step", step = number + 1, calls = call_names(&sheet), ranks = ranks)
    };
    steps.map(describe).collect()
}
