//! The Requests picture: each nonblocking call's life from start to wait, and the buffer that it owns meanwhile.

use super::geometry::{Rect, at};
use super::shape::{Font, Shape};
use super::{Pick, Picture, Recording, Sheet, values};
use crate::say;
use crate::trace::{Call, Role};

/// Those nearest to the current step, shared evenly among the ranks.
const MOST_REQUESTS: usize = 24;
const ROW_HEIGHT: f64 = 48.0;

pub fn draw(sheet: &Sheet) -> Picture {
    let Sheet { recording, wording, .. } = sheet;
    let mut picture = Picture::titled(say!(wording, "view-requests"), sheet.width);
    let total = recording.report.calls.iter().filter(|call| call.nonblocking).count();
    let requests = nearest(sheet);
    if requests.is_empty() {
        picture.explain(say!(wording, "requests-none"));
        return picture;
    }
    picture.facts.push(say!(wording, "fact-requests", shown = requests.len(), count = total));
    let first = requests.iter().map(|&id| recording.ties[id].span.first).min().unwrap_or(0);
    let last = requests.iter().map(|&id| last_column(recording, id)).max().unwrap_or(first);
    let (left, columns) = (sheet.label_width(), f64::from(last - first + 1));
    let x = |column: u32| left + (sheet.width - left - 4.0) * f64::from(column - first) / columns;
    if (first..=last).contains(&sheet.step.column) {
        let band = Rect::new(x(sheet.step.column), 0.0, x(first + 1) - left, requests.len() as f64 * ROW_HEIGHT + 4.0);
        picture.add(Shape::rect(band, 6.0, "band"));
    }
    for (row, &id) in requests.iter().enumerate() {
        let (call, ties) = (recording.call(id), &recording.ties[id]);
        let (start, end) = (x(ties.span.first) + 3.0, x(last_column(recording, id) + 1) - 3.0);
        let bar = Rect::new(start, row as f64 * ROW_HEIGHT + 22.0, (end - start).max(6.0), 22.0);
        if row == 0 || recording.call(requests[row - 1]).rank != call.rank {
            picture.add_rank_label(sheet, bar.centre().y, 24.0, call.rank);
            picture
                .shapes
                .extend((row > 0).then(|| Shape::line(at(0.0, bar.y - 21.0), at(sheet.width, bar.y - 21.0), "rule")));
        }
        let is_current = [Some(id), ties.completed_by]
            .iter()
            .flatten()
            .any(|&call| recording.ties[call].step == Some(sheet.focus.step));
        let shape = life(sheet, id, bar).of(call.rank).marked("current", is_current);
        picture.add_target(shape, bar, Pick::Step(ties.step.unwrap_or(0)));
        let sentence = describe(sheet, id);
        if is_current && picture.explanation.sentences.is_empty() {
            picture.explain(sentence.clone());
        }
        picture.description.push(sentence);
    }
    picture.explain(say!(wording, "explain-requests"));
    picture.picked = Some(Pick::Step(sheet.focus.step));
    picture.height = requests.len() as f64 * ROW_HEIGHT + 4.0;
    picture
}

fn nearest(sheet: &Sheet) -> Vec<usize> {
    let recording = sheet.recording;
    let share = (MOST_REQUESTS / recording.lanes.len().max(1)).max(2);
    let mut nearest = Vec::new();
    for lane in &recording.lanes {
        let requests: Vec<usize> = lane.iter().copied().filter(|&call| recording.call(call).nonblocking).collect();
        let next = requests.partition_point(|&call| recording.ties[call].span.first < sheet.step.column);
        let first = next.saturating_sub(share / 2).min(requests.len().saturating_sub(share));
        nearest.extend(requests.into_iter().skip(first).take(share));
    }
    nearest
}

/// A request that nothing completes lives to the end of its rank's lane.
fn last_column(recording: &Recording, id: usize) -> u32 {
    let lane = &recording.lanes[recording.call(id).rank.0 as usize];
    recording.ties[recording.ties[id].completed_by.or(lane.last().copied()).unwrap_or(id)].span.last
}

fn life(sheet: &Sheet, id: usize, bar: Rect) -> Shape {
    let Sheet { recording, wording, .. } = sheet;
    let (call, end) = (recording.call(id), recording.ties[id].completed_by.map(|end| recording.call(end)));
    let place =
        |call: &Call| say!(wording, "request-call", call = values::without_prefix(call.spelled()), line = call.line);
    let unfinished = if recording.report.calls_cut { "request-unrecorded" } else { "request-unfinished" };
    let caption = format!("{} → {}", place(call), end.map_or_else(|| say!(wording, unfinished), place));
    let caption = Font::SMALL.clip(&caption, sheet.width - sheet.label_width());
    let caption_x = bar.x.min(sheet.width - Font::SMALL.width(&caption));
    let owned = ownership(sheet, call).replace('`', "");
    let mut children = vec![
        Shape::rect(bar, 11.0, if end.is_some() { "box" } else { "box stuck" }),
        Shape::circle(at(bar.x + 11.0, bar.centre().y), 4.0, "solid"),
        Shape::text(at(caption_x, bar.y - 9.0), Font::SMALL, if end.is_some() { "muted" } else { "danger" }, caption),
    ];
    if bar.width > 60.0 {
        children.push(Shape::text(
            at(bar.x + 22.0, bar.centre().y),
            Font::SMALL,
            "",
            Font::SMALL.clip(&owned, bar.width - 44.0),
        ));
        children.extend(
            end.map(|_| Shape::rect(Rect::around(at(bar.right() - 12.0, bar.centre().y), 8.0, 8.0), 1.0, "solid")),
        );
    }
    Shape::group("request", children)
}

fn ownership(sheet: &Sheet, call: &Call) -> String {
    let Some(buffer) = call.buffers.iter().max_by_key(|buffer| buffer.role == Role::Recv) else {
        return say!(sheet.wording, "request-owns-nothing");
    };
    let name = buffer.name.clone().unwrap_or_else(|| say!(sheet.wording, "unnamed-buffer"));
    let count =
        values::grouped(buffer.parts.iter().filter(|part| part.role == buffer.role).map(|part| part.count).sum());
    let id = if buffer.role == Role::Recv { "request-owns-recv" } else { "request-owns-send" };
    say!(sheet.wording, id, name = name, count = count, datatype = &buffer.datatype)
}

fn describe(sheet: &Sheet, id: usize) -> String {
    let Sheet { recording, wording, .. } = sheet;
    let call = recording.call(id);
    let start = say!(
        wording,
        "describe-request",
        rank = call.rank.0,
        call = call.spelled(),
        line = call.line,
        owns = ownership(sheet, call)
    );
    let end = match recording.ties[id].completed_by.map(|end| recording.call(end)) {
        Some(end) => say!(
            wording,
            "describe-request-end",
            call = end.spelled(),
            line = end.line,
            time = values::duration(wording, recording.end_ms(end) - call.start_ms)
        ),
        None => say!(wording, "describe-request-open"),
    };
    format!("{start} {end}")
}
