//! Studies, profiles, and runs with more ranks than a picture has rows.

use super::fit::{assert_legible, wording};
use super::*;
use crate::cluster::Cluster as Machine;
use crate::mpi::Rank;
use crate::picture::study::{Kind, Look, Measure, Point, Sample, Study, Variant};
use crate::testing::seeded;
use crate::text;
use crate::trace::profile::{Leg, LineTimes, Profile, Traffic};
use proptest::prelude::*;

const ROOM: Size = Size { width: 760.0, height: 420.0 };

fn study(kind: Kind, times: impl IntoIterator<Item = (u32, Option<f64>)>) -> Study {
    let sample = |(ranks, time): (u32, Option<f64>)| Sample {
        point: Point { ranks, size: Some(u64::from(ranks).pow(2)), variant: Variant::default() },
        time_ms: time.ok_or(text!("study-too-short")),
    };
    let samples = times.into_iter().map(sample).collect();
    Study { kind, name: "a.c".into(), cluster: Some(Machine::DEFAULT), cores: 2, samples, planned: 0 }
}

#[test]
fn a_study_names_its_serial_fraction_and_plots_no_failed_run() {
    let times = [1, 2, 3, 4, 16].map(|ranks| (ranks, (ranks != 3).then_some(20.0 + 80.0 / f64::from(ranks))));
    let look = Look { measure: Measure::SpeedUp, is_log: true };
    let picture = draw(&Subject::Studies(vec![study(Kind::Strong, times).into()], look), ROOM, &Wording::english());
    assert_eq!(texts(&picture, "halo"), ["1×", "1.67×", "2.5×", "4×"]);
    let said = picture.explanation.sentences.join(" ");
    assert!(said.contains("if 20% of the work is serial, which would limit the speed-up to 5×"), "{said}");
    assert!(said.contains("not plotted (Ranks: 3)") && picture.facts[0].starts_with("simulated"), "{said}");
}

/// Rank 0 computes for 3 ms and then sends to the last rank, which has waited for it.
fn with_profile(report: Report) -> Rc<Recording> {
    let last = report.ranks.len() as u32 - 1;
    let line = |line, [computing_ms, transferring_ms, waiting_ms]: [f64; 3]| LineTimes {
        file: "a.c".into(),
        line,
        computing_ms,
        transferring_ms,
        waiting_ms,
    };
    let lines = (0..=last).map(|rank| match rank {
        0 => vec![line(1, [3.0, 0.0, 0.0]), line(2, [0.0, 1.0, 0.0])],
        _ => vec![line(2, [0.0, 1.0, 3.0])],
    });
    let leg = |to, start_ms, end_ms| Leg { from: Rank(0), to: Rank(to), start_ms, end_ms };
    let sent = |to, bytes| Traffic { from: Rank(0), to: Rank(to), messages: 1, bytes };
    let profile = Profile {
        lines: lines.collect(),
        traffic: vec![sent(1, 300), sent(last, 500)],
        critical_path: vec![leg(0, 0.0, 3.0), leg(last, 3.0, 4.0)],
        ..Profile::empty(Machine::DEFAULT)
    };
    let timings = crate::job::Timings { simulated_ms: Some(4.0), ..report.timings };
    let mut recording = Recording::new(Report { profile: Some(profile), timings, ..report });
    recording.files.push(("a.c".into(), "  work();\n  talk();".as_bytes().into()));
    Rc::new(recording)
}

#[test]
fn a_profile_is_drawn_without_recorded_calls_and_adds_up() {
    let run = with_profile(Report::without_run(Status::Finished, 1000, Vec::new()));
    let of = |chart, rank| picture(&run, chart, Focus { rank, ..Focus::default() });
    let by_rank = of(Chart::Load, None);
    assert_eq!(by_rank.description[0], "rank 0: computing 3 ms, transferring 1 ms, waiting 0 µs");
    assert_eq!(by_rank.explanation.sentences[1], "Rank 0 computes longest: 3 ms, against a mean of 3 µs.");
    assert_eq!(of(Chart::Lines, None).description[0], "a.c:1: computing 3 µs, transferring 0 µs, waiting 0 µs");
    let own = of(Chart::Lines, Some(Rank(999)));
    assert_eq!(own.description, ["a.c:2: computing 0 µs, transferring 1 ms, waiting 3 ms"]);
    assert!(texts(&own, "code").contains(&"talk();".into()) && own.facts == ["rank 999", "simulated time"]);
    assert!(of(Chart::CriticalPath, None).description[0].contains("1 ms in messages and 3 ms on ranks"));
    assert_eq!(of(Chart::Traffic, None).facts, ["2 messages", "800 B", "500 B between nodes"]);
}

#[test]
fn of_many_ranks_any_can_be_seen_and_no_sum_leaves_operands_out_in_silence() {
    let run = with_profile(report(Cluster::of(60), async |guest| {
        reduce(guest, &[guest.rank as i32], 1, "MPI_INT", "MPI_SUM").await;
        reduce(guest, &[guest.rank as i32 * 7 % 60], 1, "MPI_INT", "MPI_MAX").await;
        if guest.rank / 2 == 20 {
            point_to_point(guest, if guest.rank == 40 { "MPI_Send" } else { "MPI_Recv" }, guest.rank ^ 1).await;
        }
    }));
    let at = |step, rank| picture(&run, Chart::Buffers, Focus { step, rank: Some(Rank(rank)), ..Focus::default() });
    assert_eq!(formulas(&at(0, 59)), ["buffer = 0 + … + 56 + 57 + 58 + 59 = 1770"]);
    // 17 × 7 is 119.
    assert_eq!(at(1, 0).explanation.sentences[1], "The result is the value of rank 17.");
    assert!(at(2, 0).description.iter().any(|line| line.starts_with("Rank 40 sends")));

    let whole = [Chart::Load, Chart::Lines, Chart::CriticalPath, Chart::Traffic];
    let stepped = [Chart::Buffers, Chart::Rounds, Chart::Timeline(Axis::Steps), Chart::Timeline(Axis::Time)];
    for (language, width, rank, zoom) in [("en", 760.0, 0, 0), ("el", 340.0, 30, 0), ("ru", 600.0, 59, 1)] {
        let wording = wording(language);
        for (step, chart) in
            (0..run.steps.len()).flat_map(|step| stepped.map(|it| (step, it))).chain(whole.map(|it| (0, it)))
        {
            let focus = Focus { step, zoom, rank: Some(Rank(rank)), ..Focus::default() };
            let picture = draw(&Subject::Run(run.clone(), chart, focus), Size { width, ..ROOM }, &wording);
            assert_legible(&picture, &format!("{chart:?} at step {step} in {language}"));
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_study_is_legible(
        kind in prop::sample::select(vec![Kind::Strong, Kind::Weak, Kind::PingPong, Kind::Collective]),
        versions in prop::collection::vec(prop::collection::btree_map(1..1025u32, prop::option::weighted(0.9, -4.0..5.0), 1..12), 1..3),
        (measure, is_log, width) in (0..3usize, any::<bool>(), 260.0..1300.0),
        language in prop::sample::select(vec!["en", "el", "fr", "ja", "ru"]),
    ) {
        let time = |(ranks, power): (u32, Option<f64>)| (ranks, power.map(|power| 10_f64.powf(power)));
        let studies = versions.into_iter().map(|times| study(kind, times.into_iter().map(time)).into()).collect();
        let look = Look { measure: kind.measures()[measure % kind.measures().len()], is_log };
        let picture = draw(&Subject::Studies(studies, look), Size { width, ..ROOM }, &wording(language));
        assert_legible(&picture, "the study");
        assert_legible(&slide(&picture), "its slide");
    }
}
