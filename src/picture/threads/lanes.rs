//! A lane for each thread of a rank: when it worked, waited, and was in MPI.

use super::rows::{Rows, named_bar, picked, window};
use crate::mpi::Rank;
use crate::picture::geometry::{Rect, at};
use crate::picture::shape::{Font, Shape};
use crate::picture::values::{duration, without_prefix};
use crate::picture::{Pick, Picture, Recording, Sheet};
use crate::say;
use crate::trace::teamwork::Activity;
use crate::wording::Wording;
use std::ops::Range;

/// Stretches too narrow for this many to fit are drawn as one.
const MOST_BARS: f64 = 1500.0;

struct Stretch<'a> {
    thread: usize,
    time: Range<f64>,
    /// A directive, or an MPI function.
    name: &'a str,
    line: u32,
    class: &'static str,
}

const WORKS: &str = "box";
const WAITS: &str = "waiting";
const IN_MPI: &str = "group";

/// By thread, first OpenMP's in order of time, and then the MPI calls that lie on top of them.
fn stretches(recording: &Recording, rank: Rank) -> Vec<Stretch<'_>> {
    let report = &recording.report;
    let mut all = Vec::new();
    if let Some(teamwork) = report.teamwork.get(rank.index()) {
        let end_ms = teamwork.cut_ms.or(report.timings.simulated_ms).unwrap_or(report.timings.run_ms);
        let mut moments: Vec<_> = teamwork.moments.iter().collect();
        moments.sort_by_key(|moment| moment.thread);
        for (index, moment) in moments.iter().enumerate().filter(|(_, it)| it.activity != Activity::Outside) {
            let next = moments.get(index + 1).filter(|next| next.thread == moment.thread);
            let time = moment.time_ms..next.map_or(end_ms, |next| next.time_ms).max(moment.time_ms);
            let (name, class) = (directive(moment.activity), if moment.activity.is_waiting() { WAITS } else { WORKS });
            all.push(Stretch { thread: moment.thread as usize, time, name, line: moment.line, class });
        }
    }
    let mut calls: Vec<_> =
        recording.lanes.get(rank.index()).into_iter().flatten().map(|&it| recording.call(it)).collect();
    calls.sort_by_key(|call| call.thread);
    all.extend(calls.into_iter().map(|call| {
        let time = call.start_ms..recording.end_ms(call);
        Stretch { thread: call.thread as usize, time, name: call.spelled(), line: call.line, class: IN_MPI }
    }));
    all
}

fn directive(activity: Activity) -> &'static str {
    match activity {
        Activity::Outside | Activity::Region => "parallel",
        Activity::Loop => "for",
        Activity::Sections => "sections",
        Activity::Single => "single",
        Activity::Task => "task",
        Activity::Barrier => "barrier",
        Activity::Taskwait => "taskwait",
        Activity::Ordered => "ordered",
        Activity::Lock => "lock",
    }
}

fn extent(stretches: &[Stretch]) -> Option<Range<f64>> {
    let times = stretches.iter().map(|stretch| stretch.time.clone());
    times.reduce(|left, right| left.start.min(right.start)..left.end.max(right.end))
}

/// From the first to the last thing that the lanes show.
pub fn period(recording: &Recording, rank: Rank) -> Option<Range<f64>> {
    extent(&stretches(recording, rank))
}

/// Below the timeline's ranks, on its axis.
pub fn add_lanes(sheet: &Sheet, rank: Rank, shown: Range<f64>, picture: &mut Picture) {
    let (stretches, heading) = (stretches(sheet.recording, rank), say!(sheet.wording, "team-opened", rank = rank.0));
    picture.add(Shape::text(at(sheet.label_width(), picture.height + 5.0), Font::STRONG, "ink", heading).of(rank));
    picture.height += 13.0;
    let rows = rows_below(sheet, &stretches, shown, 72.0, picture);
    for (stretch, rect, is_crowd) in bars(&stretches, &rows) {
        picture.add(bar(&stretches[stretch], rect, is_crowd).of(rank));
    }
}

pub fn draw(sheet: &Sheet, rank: Rank) -> Picture {
    let Sheet { recording, focus, width, height, wording, .. } = *sheet;
    let (stretches, report) = (stretches(recording, rank), &recording.report);
    let mut picture = Picture::titled(say!(wording, "team-lanes"), width);
    picture.facts = [wording.ranks(&[rank])].into_iter().chain(sheet.simulated_fact()).collect();
    let Some(whole) = extent(&stretches) else { return picture };
    let selected = picked(focus).and_then(|index| Some((index, stretches.get(index)?)));
    let centre = selected.map_or(whole.start, |(_, it)| it.time.start.midpoint(it.time.end));
    let (shown, left) = (window(&mut picture, whole, 1e-3, centre, focus.zoom), sheet.label_width());
    picture.add(Shape::text(
        at(left, 8.0),
        Font::SMALL,
        "muted",
        say!(wording, "timeline-from", time = duration(wording, shown.start)),
    ));
    let span = format!("+ {}", duration(wording, shown.end - shown.start));
    picture.add(Shape::text(at(width - 2.0, 8.0), Font::SMALL, "end muted", span));
    picture.height = 18.0;
    let rows = rows_below(sheet, &stretches, shown, height - 150.0, &mut picture);
    picture.picked = selected.map(|(index, _)| Pick::Piece(index));
    for (index, rect, is_crowd) in bars(&stretches, &rows) {
        let is_selected = !is_crowd && picture.picked == Some(Pick::Piece(index));
        let shape = bar(&stretches[index], rect, is_crowd).of(rank).marked("selected", is_selected);
        picture.add_target(shape, rect, Pick::Piece(index));
    }
    let key = [(WORKS, "team-works"), (WAITS, "team-waits"), (IN_MPI, "team-in-mpi"), ("crowd", "team-crowd")];
    let (key, drawn) = (key.map(|(class, id)| (class, say!(wording, id))), picture.shapes.len());
    picture.add_legend(&key);
    let legend = picture.shapes.split_off(drawn);
    picture.add(Shape::group("", legend).of(rank));
    if let Some((_, Stretch { thread, time, name, line, .. })) = selected {
        let time = duration(wording, time.end - time.start);
        picture.explain(say!(wording, "team-stretch", thread = *thread, name = *name, line = *line, time = time));
    }
    picture.explain(say!(wording, if sheet.is_simulated() { "team-simulated" } else { "team-in-turns" }));
    if let Some(cut_ms) = report.teamwork.get(rank.index()).and_then(|teamwork| teamwork.cut_ms) {
        picture.explain(say!(wording, "team-lanes-cut", time = duration(wording, cut_ms)));
    }
    picture.description = describe(&stretches, rows.threads, wording);
    picture
}

fn rows_below(sheet: &Sheet, all: &[Stretch], shown: Range<f64>, room: f64, picture: &mut Picture) -> Rows {
    let (left, wording) = (sheet.label_width(), sheet.wording);
    let threads = all.iter().map(|stretch| stretch.thread + 1).max().unwrap_or(1);
    let height = (room / threads as f64).clamp(3.0, 32.0) * threads as f64;
    let rows = Rows { frame: Rect::new(left, picture.height, picture.width - left - 2.0, height), threads, shown };
    rows.add_labels(picture, wording);
    picture.height += height + 2.0;
    rows
}

/// Each with the index of its first stretch, and whether it stands for several.
fn bars(stretches: &[Stretch], rows: &Rows) -> Vec<(usize, Rect, bool)> {
    let least_width = (rows.frame.width * rows.threads as f64 / MOST_BARS).max(3.0);
    let mut bars: Vec<(usize, Rect, bool)> = Vec::new();
    for (index, stretch) in stretches.iter().enumerate() {
        let Some(rect) = rows.bar(stretch.thread, &stretch.time) else { continue };
        match bars.last_mut() {
            Some((_, last, is_crowd)) if last.y == rect.y && last.joined(rect).width <= least_width => {
                (*last, *is_crowd) = (Rect { width: last.joined(rect).width, ..*last }, true)
            }
            _ => bars.push((index, rect, false)),
        }
    }
    bars
}

fn bar(stretch: &Stretch, rect: Rect, is_crowd: bool) -> Shape {
    let name = without_prefix(stretch.name);
    named_bar(
        rect,
        if is_crowd { "crowd" } else { stretch.class },
        &[format!("{name} · {}", stretch.line), name.into()],
    )
}

fn describe(stretches: &[Stretch], threads: usize, wording: &Wording) -> Vec<String> {
    let mut sums = vec![[0.0; 2]; threads];
    for stretch in stretches.iter().filter(|stretch| stretch.class != IN_MPI) {
        sums[stretch.thread][usize::from(stretch.class == WAITS)] += stretch.time.end - stretch.time.start;
    }
    sums.into_iter()
        .enumerate()
        .map(|(thread, sums)| {
            let [working, waiting] = sums.map(|sum| duration(wording, sum));
            say!(wording, "team-sums", thread = thread, working = working, waiting = waiting)
        })
        .collect()
}
