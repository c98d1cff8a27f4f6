//! The Requests picture: each request's life from start to wait, its other end, and the memory that it owns meanwhile.

use super::buffers::{Area, Side};
use super::geometry::{Rect, at};
use super::recording::RequestId;
use super::shape::{Font, Shape};
use super::{Pick, Picture, Recording, Sheet, values};
use crate::say;
use crate::trace::{Call, Role, Route};
use crate::wording::in_python;

/// Those nearest to the current step, shared evenly among the ranks.
const MOST_REQUESTS: usize = 24;
/// However many ranks there are, the sends and receives of one halo exchange in a line stay together.
const FEWEST_EACH: usize = 4;
const ROW_HEIGHT: f64 = 44.0;

pub fn draw(sheet: &Sheet) -> Picture {
    let Sheet { recording, wording, .. } = sheet;
    let mut picture = Picture::titled(say!(wording, "view-requests"), sheet.width);
    let total: usize = recording.report.calls.iter().filter(|call| call.nonblocking).map(|it| it.requests.len()).sum();
    let requests = nearest(sheet);
    if requests.is_empty() {
        picture.explain(say!(wording, "requests-none"));
        return picture;
    }
    picture.facts.push(say!(wording, "fact-requests", shown = requests.len(), count = total));
    picture.facts.extend(sheet.simulated_fact());
    let first = requests.iter().map(|id| recording.ties[id.call].span.first).min().unwrap_or(0);
    let last = requests.iter().map(|&id| last_column(recording, id)).max().unwrap_or(first);
    let (left, columns) = (sheet.label_width(), f64::from(last - first + 1));
    let x = |column: u32| left + (sheet.width - left - 8.0) * f64::from(column - first) / columns;
    if (first..=last).contains(&sheet.step.column) {
        let band = Rect::new(x(sheet.step.column), 0.0, x(first + 1) - left, requests.len() as f64 * ROW_HEIGHT + 4.0);
        picture.add(Shape::rect(band, 6.0, "band"));
    }
    for (row, &id) in requests.iter().enumerate() {
        let (call, ties) = (recording.call(id.call), &recording.ties[id.call]);
        let (start, end) = (x(ties.span.first) + 2.0, x(last_column(recording, id) + 1) - 2.0);
        let bar = Rect::new(start, row as f64 * ROW_HEIGHT + 20.0, (end - start).max(6.0), 21.0);
        if row == 0 || recording.call(requests[row - 1].call).rank != call.rank {
            let rule = Shape::line(at(0.0, bar.y - 19.0), at(sheet.width, bar.y - 19.0), "rule");
            picture.add_rank_label(sheet, bar.centre().y, 24.0, call.rank);
            picture.shapes.extend((row > 0).then_some(rule));
        }
        let mut calls = [id.call].into_iter().chain(recording.completer(id));
        let is_current = calls.any(|call| recording.ties[call].step == Some(sheet.focus.step));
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

fn nearest(sheet: &Sheet) -> Vec<RequestId> {
    let recording = sheet.recording;
    let share = (MOST_REQUESTS / sheet.in_view().len().max(1)).max(FEWEST_EACH);
    let mut nearest = Vec::new();
    for lane in sheet.in_view().map(|rank| &recording.lanes[rank as usize]) {
        let starts = lane.iter().filter(|&&call| recording.call(call).nonblocking);
        let requests: Vec<RequestId> = starts.flat_map(|&call| recording.requests_of(call)).collect();
        // First come those that are open at this step, and what room is left goes to both sides of them.
        let begun = requests.partition_point(|id| recording.ties[id.call].span.first <= sheet.step.column);
        let recent = requests[..begun].iter().rev().take(share);
        let open = recent.take_while(|&&id| last_column(recording, id) >= sheet.step.column).count();
        let earlier = (share - open) / 2 / FEWEST_EACH * FEWEST_EACH;
        let first = (begun - open).saturating_sub(earlier).min(requests.len().saturating_sub(share));
        nearest.extend(requests.into_iter().skip(first).take(share));
    }
    nearest
}

/// A request that nothing completes lives to the end of its rank's lane.
fn last_column(recording: &Recording, id: RequestId) -> u32 {
    let lane = &recording.lanes[recording.call(id.call).rank.index()];
    recording.ties[recording.completer(id).or(lane.last().copied()).unwrap_or(id.call)].span.last
}

fn life(sheet: &Sheet, id: RequestId, bar: Rect) -> Shape {
    let Sheet { recording, wording, .. } = sheet;
    let (call, end) = (recording.call(id.call), recording.completer(id).map(|end| recording.call(end)));
    let spelled = |text: String| if call.spelling.is_some() { in_python(&text) } else { text }.replace('`', "");
    let place =
        |call: &Call| say!(wording, "request-call", call = values::without_prefix(call.spelled()), line = call.line);
    let unfinished = if recording.report.calls_cut { "request-unrecorded" } else { "request-unfinished" };
    let calls = format!("{} → {}", place(call), end.map_or_else(|| say!(wording, unfinished), place));
    let caption = other_end(sheet, id).into_iter().chain([calls]).collect::<Vec<_>>().join(" · ");
    let caption = Font::SMALL.clip(&spelled(caption), sheet.width - sheet.label_width());
    let caption_x = bar.x.min(sheet.width - Font::SMALL.width(&caption));
    let mut children = vec![
        Shape::rect(bar, 10.5, if end.is_some() { "box" } else { "box stuck" }),
        Shape::text(at(caption_x, bar.y - 8.0), Font::SMALL, if end.is_some() { "muted" } else { "danger" }, caption),
    ];
    if bar.width > 40.0 {
        let finish = Rect::around(at(bar.right() - 12.0, bar.centre().y), 8.0, 8.0);
        children.push(Shape::circle(at(bar.x + 11.0, bar.centre().y), 4.0, "solid"));
        children.extend(end.map(|_| Shape::rect(finish, 1.0, "solid")));
    }
    // The words stand in the bar or, where there is more room, beside it.
    let owned = spelled(ownership(sheet, id));
    let places = [
        (bar.x - 6.0, "end", bar.x - 6.0 - sheet.label_width()),
        (bar.right() + 6.0, "", sheet.width - bar.right() - 6.0),
        (bar.x + 22.0, "", bar.width - 44.0),
    ];
    let fitting = |room: f64| room.min(Font::SMALL.width(&owned));
    let best = places.into_iter().max_by(|left, right| fitting(left.2).total_cmp(&fitting(right.2)));
    let words =
        |(x, class, room)| Shape::text(at(x, bar.centre().y), Font::SMALL, class, Font::SMALL.clip(&owned, room));
    children.extend(best.map(words));
    Shape::group("request", children)
}

/// "to rank 2, tag 7". `None` for a request that is not point-to-point.
fn other_end(sheet: &Sheet, id: RequestId) -> Option<String> {
    let wording = sheet.wording;
    let (peer, tag) = match sheet.recording.request(id).route {
        Route::To { rank, tag } => (say!(wording, "part-to-rank", rank = rank.0), Some(tag)),
        Route::From { rank: Some(rank), tag } => (say!(wording, "part-from-rank", rank = rank.0), tag),
        Route::From { rank: None, tag } => (say!(wording, "part-from", rank = "MPI_ANY_SOURCE"), tag),
        Route::Nobody(Role::Send) => return Some(say!(wording, "part-to", rank = "MPI_PROC_NULL")),
        Route::Nobody(Role::Recv) => return Some(say!(wording, "part-from", rank = "MPI_PROC_NULL")),
        Route::Other => return None,
    };
    Some(format!("{peer}, {}", tag.map_or_else(|| "MPI_ANY_TAG".into(), |tag| say!(wording, "fact-tag", tag = tag))))
}

fn ownership(sheet: &Sheet, id: RequestId) -> String {
    let own = sheet.recording.buffers(id).iter().filter(|buffer| buffer.window_of.is_none() && buffer.length > 0);
    let Some(buffer) = own.max_by_key(|buffer| buffer.role == Role::Recv) else {
        return say!(sheet.wording, "request-owns-nothing");
    };
    let name = Area::new(sheet.recording, id, buffer, Side::of(buffer.role), 1).covered(sheet.wording);
    let count =
        values::grouped(buffer.parts.iter().filter(|part| part.role == buffer.role).map(|part| part.count).sum());
    let id = if buffer.role == Role::Recv { "request-owns-recv" } else { "request-owns-send" };
    say!(sheet.wording, id, name = name, count = count, datatype = &buffer.datatype)
}

fn describe(sheet: &Sheet, id: RequestId) -> String {
    let Sheet { recording, wording, .. } = sheet;
    let call = recording.call(id.call);
    let owns = other_end(sheet, id).into_iter().chain([ownership(sheet, id)]).collect::<Vec<_>>().join("; ");
    let start =
        say!(wording, "describe-request", rank = call.rank.0, call = call.spelled(), line = call.line, owns = owns);
    let end = match recording.completer(id).map(|end| recording.call(end)) {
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
