use super::*;
use crate::finding::{Kind, Severity, Text};
use crate::progress::Stream;

fn start(ranks: u32) -> Run {
    Run::new(&Request { ranks, time_limit_ms: Some(1000.0), ..Request::default() }, 0.0)
}

fn print(bytes: &[u8]) -> Event {
    Event::Output(Stream::Stdout, bytes.to_vec(), 0.0)
}

fn exit(code: i32) -> Event {
    Event::Ended { exit_code: Some(code) }
}

fn mistake(id: &str, severity: Severity, rank: u32, line: u32) -> Event {
    let place = Place { rank: Some(Rank(rank)), file: "main.c".into(), line, call: None };
    let sample = JobProblem::NoSharedMemory.at(vec![place]);
    let text = Text { id: id.into(), arguments: vec![("rank".into(), crate::finding::Argument::Number(rank.into()))] };
    Event::Finding(Finding { kind: Kind::ProgramError, severity, text, ..sample })
}

#[test]
fn output_is_put_in_the_order_of_its_writing_not_of_its_arrival() {
    let mut run = start(2);
    let writes = [(1, Stream::Stdout, "d", 4.0), (0, Stream::Stdout, "a", 1.0), (0, Stream::Stderr, "b", 2.0)];
    for (rank, stream, text, at_ms) in writes.into_iter().chain([(0, Stream::Stdout, "c", 2.0)]) {
        run.hear(Rank(rank), Event::Output(stream, text.into(), at_ms), 5.0);
    }
    let report = run.end(6.0).report;
    assert_eq!(report.portions.iter().map(|portion| report.text_of(portion)).collect::<String>(), "abcd");
}

#[test]
fn a_run_ends_with_its_last_rank_and_keeps_characters_that_writes_split() {
    let mut run = start(2);
    run.hear(Rank(0), print(&"é".as_bytes()[..1]), 1.0);
    run.hear(Rank(1), print(b"cut \xc3"), 1.0);
    run.hear(Rank(0), print(&"é".as_bytes()[1..]), 2.0);
    run.hear(Rank(0), exit(0), 2.0);
    assert_eq!(run.step(2.0), Command::WaitUntil(1.0 + SHOW_MS));
    let Command::Show(shown) = run.step(60.0) else { panic!() };
    assert_eq!(shown.iter().map(|printed| &*printed.text).collect::<Vec<_>>(), ["cut ", "é"]);
    assert_eq!(run.step(60.0), Command::WaitUntil(1000.0));
    run.hear(Rank(1), exit(3), 70.0);
    assert_eq!(run.step(70.0), Command::End { unanswered: Vec::new() });
    let report = run.end(70.0).report;
    assert_eq!(report.status, Status::Finished);
    let ranks: Vec<_> = report.ranks.iter().map(|rank| (&*rank.stdout, rank.exit_code)).collect();
    assert_eq!(ranks, [("é", Some(0)), ("cut \u{fffd}", Some(3))]);
}

#[test]
fn at_the_time_limit_only_ranks_that_do_not_answer_are_terminated() {
    let mut run = start(3);
    run.hear(Rank(0), exit(0), 5.0);
    assert_eq!(run.step(1000.0), Command::SendStop(vec![Rank(1), Rank(2)]));
    run.hear(Rank(1), Event::Ended { exit_code: None }, 1001.0);
    assert_eq!(run.step(1001.0), Command::WaitUntil(1000.0 + ANSWER_MS));
    assert_eq!(run.step(1000.0 + ANSWER_MS), Command::End { unanswered: vec![Rank(2)] });
    let report = run.end(1200.0).report;
    assert_eq!(report.status, Status::Stopped);
    assert_eq!(report.findings.iter().map(|finding| &*finding.text.id).collect::<Vec<_>>(), ["time-limit"]);
}

#[test]
fn an_hour_asleep_does_not_use_up_the_time_limit() {
    let mut run = Run::new(&Request { ranks: 1, time_limit_ms: Some(3500.0), ..Request::default() }, 0.0);
    assert_eq!(run.step(3_600_000.0), Command::WaitUntil(3_601_000.0));
    assert_eq!(run.step(3_601_000.0), Command::WaitUntil(3_601_500.0));
    assert_eq!(run.step(3_601_500.0), Command::SendStop(vec![Rank(0)]));
}

#[test]
fn after_an_error_the_others_get_a_grace_and_the_same_mistake_is_one_finding() {
    let mut run = start(3);
    run.hear(Rank(2), mistake("note", Severity::Note, 2, 4), 1.0);
    for (rank, now) in [(2, 10.0), (0, 20.0)] {
        run.hear(Rank(rank), mistake("null", Severity::Error, rank, 7), now);
        run.hear(Rank(rank), mistake("null", Severity::Error, rank, 7), now);
        run.hear(Rank(rank), Event::Ended { exit_code: None }, now);
        assert_eq!(run.step(now), Command::WaitUntil(10.0 + GRACE_MS));
    }
    run.hear(Rank(1), mistake("null", Severity::Error, 1, 9), 30.0);
    assert_eq!(run.step(10.0 + GRACE_MS), Command::SendStop(vec![Rank(1)]));
    let findings = run.end(500.0).report.findings;
    let places = |finding: &Finding| finding.places.iter().map(|place| (place.rank.unwrap().0, place.line)).collect();
    assert_eq!(
        findings.iter().map(places).collect::<Vec<Vec<_>>>(),
        [vec![(0, 7), (2, 7)], vec![(1, 9)], vec![(2, 4)]]
    );
    assert_eq!(findings[0].text.arguments[0].1, crate::finding::Argument::Number(0));
}

#[test]
fn a_flood_of_output_is_cut_at_the_limit_and_stops_the_run() {
    let mut run = start(2);
    for _ in 0..3 {
        run.hear(Rank(1), print(&vec![b'x'; limits::OUTPUT / 2 + 1]), 1.0);
    }
    assert_eq!(run.step(1.0), Command::SendStop(vec![Rank(0), Rank(1)]));
    let report = run.end(2.0).report;
    assert_eq!(report.ranks[1].stdout.len(), limits::OUTPUT);
    assert_eq!(report.findings.iter().map(|finding| finding.kind).collect::<Vec<_>>(), [Kind::Limit]);
}

#[test]
fn many_notes_do_not_crowd_out_an_error() {
    let mut run = start(1);
    for line in 0..1000 {
        run.hear(Rank(0), mistake("note", Severity::Note, 0, line), 1.0);
    }
    run.lose(Rank(0), JobProblem::WorkerDied { reason: "gone".into() }.at(Vec::new()), 2.0);
    let findings = run.end(2.0).report.findings;
    assert_eq!((findings.len(), &*findings[0].text.id), (limits::FINDINGS + 1, "worker-died"));
    assert_eq!(findings[0].places[0].rank, Some(Rank(0)));
}
