//! No text of a picture overlaps another or is clipped, and many ranks fit a small screen.

use super::marks::marks;
use super::programs::{Program, Task, programs};
use crate::mpi::Rank;
use crate::picture::geometry::Rect;
use crate::picture::*;
use crate::testing::seeded;
use proptest::prelude::*;

const CHARTS: [Chart; 8] = [
    Chart::Buffers,
    Chart::Rounds,
    Chart::Datatype,
    Chart::Requests,
    Chart::Traffic,
    Chart::Load,
    Chart::Timeline(Axis::Steps),
    Chart::Timeline(Axis::Time),
];
/// What a picture gets of a window of 1280 × 720 with the whole page, and of one of 390 × 844.
const WHOLE_PAGE: Size = Size { width: 1205.0, height: 420.0 };
const PHONE: Size = Size { width: 360.0, height: 714.0 };

pub fn wording(language: &str) -> Wording {
    let source = |file: &str| std::fs::read_to_string(format!("assets/locales/{language}/{file}.ftl")).unwrap();
    Wording::translated(language.parse().unwrap(), ["picture", "finding", "ui", "scaling"].map(source).concat())
}

/// By more than the half pixel that lengths are rounded to.
fn overlap(one: Rect, other: Rect) -> bool {
    one.x.max(other.x) + 0.6 < one.right().min(other.right())
        && one.y.max(other.y) + 0.6 < one.bottom().min(other.bottom())
}

fn holds(outer: Rect, inner: Rect) -> bool {
    outer.grown(0.6).joined(inner).width <= outer.width + 1.3
        && outer.grown(0.6).joined(inner).height <= outer.height + 1.3
}

pub fn assert_legible(picture: &Picture, what: &str) {
    let frame = Rect::new(0.0, 0.0, picture.width, picture.height + 2.0);
    let mut texts = marks(picture);
    texts.retain(|mark| mark.is_text());
    texts.sort_by(|one, other| one.rect.y.total_cmp(&other.rect.y));
    for (nth, mark) in texts.iter().enumerate() {
        assert!(holds(frame, mark.rect), "{what}: {mark:?} is clipped by {frame:?}");
        let mut level = texts[nth + 1..].iter().take_while(|other| other.rect.y < mark.rect.bottom());
        let other = level.find(|other| overlap(mark.rect, other.rect));
        assert!(other.is_none(), "{what}: {mark:?} overlaps {other:?}");
        let cell = mark.target.filter(|_| mark.has("value")).and_then(|target| picture.targets.get(target));
        assert!(cell.is_none_or(|&(cell, _)| holds(cell, mark.rect)), "{what}: {mark:?} is wider than its cell");
    }
    let cells = picture.targets.iter().filter(|(_, pick)| matches!(pick, Pick::Cell { .. }));
    for (nth, &(cell, pick)) in cells.clone().enumerate() {
        assert!(!cells.clone().take(nth).any(|&(other, _)| overlap(cell, other)), "{what}: {pick:?} overlaps");
    }
    for &(target, pick) in &picture.targets {
        assert!(holds(frame, target), "{what}: {pick:?} at {target:?} is clipped by {frame:?}");
    }
    let sentences = picture.facts.iter().chain(&picture.description).chain(&picture.explanation.sentences);
    for text in sentences.chain(texts.iter().map(|mark| &mark.text)) {
        assert!(!text.contains("NaN") && !text.contains("{$") && !text.starts_with("explain-"), "{what}: {text}");
    }
}

/// Each step of each task on `ranks` ranks, with the task and the chart.
fn pictures(ranks: usize, room: Size) -> impl Iterator<Item = (Task, Chart, Picture)> {
    let wide = [Task::Broadcast, Task::Reduce, Task::Allreduce, Task::Shift].map(|task| (task, 4));
    let tasks = wide.into_iter().chain([Task::Gatherv, Task::Allgather, Task::Alltoall].map(|task| (task, 1)));
    tasks.flat_map(move |(task, count)| {
        let (run, wording) = (Program { ranks, task, count, ..Program::default() }.run().recording, Wording::english());
        let charts = [Chart::Buffers, Chart::Rounds, Chart::Timeline(Axis::Steps)];
        let all = (0..run.steps.len()).flat_map(|step| charts.map(|chart| (chart, Focus { step, ..Focus::default() })));
        all.map(|(chart, focus)| (task, chart, draw(&Subject::Run(run.clone(), chart, focus), room, &wording)))
            .collect::<Vec<_>>()
    })
}

#[test]
fn all_of_48_ranks_are_in_sight_at_once() {
    for room in [WHOLE_PAGE, PHONE] {
        for (task, chart, picture) in pictures(48, room) {
            // The counts of a v collective stand below the ranks.
            let bottom = picture.targets.iter().map(|(rect, _)| rect.bottom()).fold(0.0, f64::max);
            let bottom = if task == Task::Gatherv { bottom } else { picture.height };
            let (width, height) = (picture.width * picture.scale, bottom * picture.scale);
            assert!(width <= room.width + 0.5 && height <= room.height, "{task:?}, {chart:?}: {width} × {height}");
        }
    }
}

#[test]
fn all_of_16_ranks_are_named_and_their_values_can_be_read() {
    for (task, chart, picture) in pictures(16, WHOLE_PAGE).filter(|(.., picture)| picture.height > 0.0) {
        let marks = marks(&picture);
        let in_sight =
            || marks.iter().filter(|mark| mark.is_text() && mark.rect.bottom() * picture.scale <= WHOLE_PAGE.height);
        let named = |rank| in_sight().any(|mark| mark.has("badge") && mark.target.is_none() && mark.number() == rank);
        assert!((0..16).all(named), "{task:?}, {chart:?}");
        let readable = in_sight().filter(|mark| mark.has("value") && mark.rect.height / 0.8 * picture.scale >= 10.9);
        let values = match task {
            Task::Broadcast => 64,
            Task::Reduce => 68,
            Task::Allreduce => 128,
            Task::Shift => 120,
            Task::Gatherv => 48,
            Task::Allgather => 272,
            _ => 512,
        };
        assert!(chart != Chart::Buffers || picture.targets.is_empty() || readable.count() == values, "{task:?}");
    }
}

#[test]
fn a_deadlock_is_legible_at_any_size() {
    let sizes =
        [1, 2, 3, 4, 5, 8, 12, 13, 48].into_iter().flat_map(|ranks| [260.0, 340.0, 700.0].map(|it| (ranks, it)));
    for (wording, (ranks, width)) in
        ["en", "el", "fr", "ja", "ru"].map(wording).iter().flat_map(|it| sizes.clone().map(move |size| (it, size)))
    {
        let function = Some("MPI_Sendrecv_replace".to_owned());
        let wait = |rank| Wait { rank: Rank(rank), function: function.clone(), on: vec![Rank((rank + 1) % ranks)] };
        let subject = Subject::Waits((0..ranks).map(wait).collect());
        assert_legible(&draw(&subject, Size { width, height: 420.0 }, wording), &format!("{ranks} ranks at {width}"));
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn no_text_overlaps_or_is_clipped(
        program in programs(),
        width in prop_oneof![240.0..400.0, 400.0..1300.0],
        height in 320.0..750.0,
        zoom in prop_oneof![Just(0), -3..5],
        reveal in prop::sample::select(vec![Reveal::Result, Reveal::Result, Reveal::OldValues, Reveal::Nothing]),
        language in prop::sample::select(vec!["en", "el", "fr", "ja", "ru"]),
    ) {
        let (run, wording) = (program.run().recording, wording(language));
        for (step, chart) in (0..run.steps.len()).flat_map(|step| CHARTS.map(|chart| (step, chart))) {
            let focus = Focus { step, zoom, reveal, ..Focus::default() };
            let picture = draw(&Subject::Run(run.clone(), chart, focus), Size { width, height }, &wording);
            assert_legible(&picture, &format!("{chart:?} at step {step}"));
            assert_legible(&slide(&picture), &format!("the slide of {chart:?} at step {step}"));
        }
    }
}
