//! Which thread took which iterations of a parallel loop, or which sections.

use super::rows::{Rows, named_bar, picked, window};
use crate::environment::{Schedule, ScheduleKind};
use crate::mpi::Rank;
use crate::picture::geometry::{Rect, at};
use crate::picture::shape::{Font, Shape};
use crate::picture::values::grouped;
use crate::picture::{Pick, Picture, Sheet};
use crate::say;
use crate::trace::teamwork::{Chunk, ParallelLoop};
use crate::wording::Wording;

const TOP: f64 = 18.0;
const TOTALS_WIDTH: f64 = 74.0;
/// Zooming ends with about so many iterations in sight.
const FEWEST: f64 = 8.0;
const DESCRIBED_CHUNKS: usize = 12;

/// As the directive has it, with its line.
pub fn loop_name(shown: &ParallelLoop, wording: &Wording) -> String {
    let directive = match shown.schedule {
        None => "sections".into(),
        Some(Schedule { kind, chunk }) if chunk == 0 || kind == ScheduleKind::Auto => {
            format!("for schedule({})", kind.name())
        }
        Some(Schedule { kind, chunk }) => format!("for schedule({}, {chunk})", kind.name()),
    };
    say!(wording, "team-loop", directive = directive, line = shown.line)
}

pub fn draw(sheet: &Sheet, shown: &ParallelLoop, rank: Rank) -> Picture {
    let Sheet { focus, width, height, wording, .. } = *sheet;
    let mut chunks: Vec<Chunk> = shown.chunks.iter().copied().filter(|chunk| chunk.count > 0).collect();
    chunks.sort_by_key(|chunk| chunk.first);
    let (threads, unit) = (shown.totals.len(), if shown.schedule.is_some() { "iterations" } else { "sections" });
    let recorded = chunks.last().map_or(0, |chunk| chunk.first + chunk.count);
    let mut picture = Picture::titled(loop_name(shown, wording), width);
    picture.facts = vec![shown.file.clone(), wording.ranks(&[rank])];
    picture.facts.push(say!(wording, "team-size", unit = unit, count = grouped(shown.iterations), threads = threads));

    let selected = picked(focus).filter(|&index| index < chunks.len());
    let centre = selected.map_or(0, |index| chunks[index].first) as f64;
    let (left, pitch) = (sheet.label_width(), ((height - 110.0) / threads as f64).clamp(4.0, 32.0));
    let frame = Rect::new(left, TOP, width - left - TOTALS_WIDTH, pitch * threads as f64);
    let rows =
        Rows { frame, threads, shown: window(&mut picture, 0.0..recorded.max(1) as f64, FEWEST, centre, focus.zoom) };
    rows.add_labels(&mut picture, wording);
    for (index, chunk) in chunks.iter().enumerate() {
        let along = chunk.first as f64..(chunk.first + chunk.count) as f64;
        let Some(rect) = rows.bar(chunk.thread as usize, &along) else { continue };
        let bar = named_bar(rect, if rect.width < 4.0 { "solid" } else { "box" }, &[numbers(chunk)]);
        picture.add_target(bar.of(rank).marked("selected", selected == Some(index)), rect, Pick::Piece(index));
    }
    let right = width - 2.0;
    picture.add(Shape::text(at(right, 8.0), Font::SMALL, "end muted", say!(wording, "team-total")));
    for (thread, total) in shown.totals.iter().enumerate() {
        let total = total.map_or("?".into(), grouped);
        let own = chunks.iter().filter(|chunk| chunk.thread as usize == thread).map(numbers);
        let mut list: Vec<String> = own.take(DESCRIBED_CHUNKS + 1).collect();
        list.iter_mut().skip(DESCRIBED_CHUNKS).for_each(|last| *last = "…".into());
        let (list, count) = (list.join(", "), &total);
        picture.description.push(say!(wording, "team-took-all", thread = thread, count = count, list = list));
        if rows.is_named(thread) {
            picture.add(Shape::text(at(right, rows.y(thread)), Font::INDEX, "end", total));
        }
    }
    let (first, last) = (rows.shown.start as u64, rows.shown.end.ceil() as u64 - 1);
    picture.add(Shape::text(at(left, 8.0), Font::INDEX, "muted", grouped(first)));
    picture.add(Shape::text(at(frame.right(), 8.0), Font::INDEX, "end muted", grouped(last)));
    picture.height = frame.bottom() + 4.0;

    picture.picked = selected.map(Pick::Piece);
    picture.previous = selected.and_then(|index| index.checked_sub(1)).map(Pick::Piece);
    picture.next = Some(selected.map_or(0, |index| index + 1)).filter(|&next| next < chunks.len()).map(Pick::Piece);
    if let Some(chunk) = selected.map(|index| &chunks[index]) {
        picture.explain(say!(wording, "team-took", thread = chunk.thread, list = numbers(chunk)));
    }
    picture.explain(say!(wording, "team-numbering", unit = unit));
    if recorded < shown.iterations {
        picture.explain(say!(wording, "team-loop-cut", count = grouped(recorded)));
    }
    picture
}

fn numbers(chunk: &Chunk) -> String {
    match chunk.count {
        1 => grouped(chunk.first),
        count => format!("{}–{}", grouped(chunk.first), grouped(chunk.first + count - 1)),
    }
}
