//! A step that moves no data, such as a barrier: when each rank came, and when it went on.

use super::canvas::NAMED_LANE;
use super::caption::{call_names, line_fact, without_peer};
use super::geometry::{Rect, at};
use super::shape::{Font, Shape};
use super::{Picture, Sheet, values};
use crate::say;

pub fn draw(sheet: &Sheet) -> Picture {
    let Sheet { recording, wording, .. } = sheet;
    let mut picture = Picture::titled(call_names(sheet), sheet.width);
    picture.facts.extend(line_fact(sheet).into_iter().chain(sheet.simulated_fact()));
    let start = sheet.calls().map(|call| call.start_ms).fold(f64::MAX, f64::min);
    let end = sheet.calls().map(|call| recording.end_ms(call)).fold(start + 1e-3, f64::max);
    let (left, lanes) = (sheet.label_width(), sheet.step.calls.len());
    let pitch = sheet.pitch(lanes, sheet.height - 30.0, 34.0);
    picture.zooms.1 = i32::from(lanes as f64 * NAMED_LANE > sheet.height - 30.0);
    let room = (sheet.width - left - 110.0).min(520.0);
    picture.add(Shape::text(
        at(left, 9.0),
        Font::SMALL,
        "muted",
        Font::SMALL.clip(&say!(wording, "pause-heading"), sheet.width - left),
    ));
    picture.height = 24.0;
    for (nth, call) in sheet.calls().enumerate() {
        let (y, length) = (picture.height + pitch / 2.0, recording.end_ms(call) - call.start_ms);
        let scale = room / (end - start);
        let bar =
            Rect::new(left + (call.start_ms - start) * scale, y - pitch * 0.35, (length * scale).max(3.0), pitch * 0.7);
        let time =
            if call.end_ms.is_some() { values::duration(wording, length) } else { say!(wording, "never-returned") };
        picture.add_lane_label(sheet, nth, y, pitch, call.rank);
        picture.add(Shape::line(at(left, y), at(bar.x, y), "rule"));
        picture.add(Shape::rect(bar, 4.0, if call.end_ms.is_some() { "box" } else { "box stuck" }).of(call.rank));
        if pitch >= NAMED_LANE {
            let time = Font::SMALL.clip(&time, sheet.width - bar.right() - 8.0);
            picture.add(Shape::text(at(bar.right() + 8.0, y), Font::SMALL, "muted", time));
        }
        picture.description.push(say!(
            wording,
            "describe-pause",
            rank = call.rank.0,
            call = call.spelled(),
            time = time
        ));
        picture.height += pitch;
    }
    picture.height += 5.0;
    picture.explanation.sentences = without_peer(sheet);
    let id = match picture.title.as_str() {
        _ if sheet.calls().any(|call| call.end_ms.is_none()) => "explain-never-returned",
        _ if !picture.explanation.sentences.is_empty() => return picture,
        "MPI_Barrier" => "explain-barrier",
        "MPI_Finalize" => "explain-finalize",
        _ if recording.report.calls.iter().all(|call| call.buffers.is_empty()) => "explain-no-buffers",
        _ => "explain-no-data",
    };
    picture.explain(say!(wording, id, call = picture.title.clone()));
    picture
}
