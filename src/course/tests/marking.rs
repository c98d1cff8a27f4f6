use super::files;
use crate::course::lesson::{Exercise, Lesson};
use crate::course::marking::{Marker, Verdict, mark, students_copy};
use crate::job::{RankOutput, Report, Status};
use crate::language::Engine;
use crate::request::Request;
use futures::FutureExt;
use std::cell::Cell;

fn assignment(settings: &str) -> Lesson {
    let document = format!(
        "+++\nformat = 2\nexercise = 'assignment'\nfiles = ['a.c']\nsolutions = ['a.solution.c']\n{settings}\n+++\n# A"
    );
    Lesson::read(&files(&[("lesson.md", &document), ("a.c", "answer"), ("a.solution.c", "secret")])).unwrap()
}

/// Rank 0 prints `stdout`.
fn printing(request: &Request, stdout: &str) -> Report {
    let mut ranks = vec![RankOutput { exit_code: Some(0), ..RankOutput::default() }; request.ranks as usize];
    ranks[0].stdout = stdout.into();
    Report { ranks, ..Report::without_run(Status::Finished, 0, Vec::new()) }
}

fn is_solution(request: &Request) -> bool {
    request.files["a.c"] == b"secret"
}

fn verdict(lesson: &Lesson, program: impl Fn(&Request) -> Report) -> Option<Verdict> {
    let rules = lesson.settings.exercise.as_ref().and_then(Exercise::rules).unwrap();
    let run = |request: Request| std::future::ready(program(&request)).boxed_local();
    mark(lesson, rules, &lesson.starter(Engine::Compiled), &run).now_or_never().unwrap().0
}

#[test]
fn output_is_compared_as_words_and_numbers() {
    let attempts = [
        ("sum 7\nmean 0.3", "start\n\nSum   7.0\nmean 3.0000001e-1\ntook 0.2 s", None),
        ("pi = 3.14", "pi=3.14159", None),
        ("+0.0", "-0.0\n0.0012", None),
        ("pi = 3.14159", "pi = 3.14", Some("mark-wrong-line")),
        ("pi = 3.14", "pi = 3.15", Some("mark-wrong-line")),
        ("x = 2.5", "x = nan", Some("mark-wrong-line")),
        ("9007199254740993", "9007199254740992", Some("mark-wrong-line")),
        ("-4", "4", Some("mark-wrong-line")),
        ("1\n2", "2\n1", Some("mark-wrong-line")),
        ("1\n2", "1", Some("mark-missing-line")),
        ("sum 7", "sum 6\nsum 7\nsum 8", Some("mark-spare-line")),
    ];
    for (expected, found, reason) in attempts {
        let program = |request: &Request| printing(request, if is_solution(request) { expected } else { found });
        let verdict = verdict(&assignment("cases = [{}]"), program).unwrap();
        assert_eq!(verdict.failure.map(|failure| failure.reason.id).as_deref(), reason, "{found}");
    }
}

#[test]
fn the_solutions_own_times_are_not_compared() {
    for (answer, passes) in [("sum 7 in 0.9 s", true), ("sum 8 in 0.9 s", false)] {
        let clock = Cell::new(0);
        let solution = || format!("sum 7 in 0.{0} s\ntook 0.{0} s", clock.replace(clock.get() + 1));
        let program =
            |request: &Request| printing(request, &if is_solution(request) { solution() } else { answer.into() });
        assert_eq!(verdict(&assignment("cases = [{}]"), program).unwrap().has_passed(), passes);
    }
}

#[test]
fn the_score_is_by_weight_and_a_class_runs_the_solution_once() {
    let (lesson, runs) = (assignment("cases = [{ ranks = 2, weight = 3 }, { ranks = 3 }]"), Cell::new(0));
    let marker = Marker::new(&lesson, lesson.settings.exercise.as_ref().and_then(Exercise::rules).unwrap());
    let run = |request: Request| {
        runs.set(runs.get() + u32::from(is_solution(&request)));
        let stdout = if is_solution(&request) { request.ranks.to_string() } else { "2".into() };
        std::future::ready(printing(&request, &stdout)).boxed_local()
    };
    for _ in 0..3 {
        let (verdict, trial) = marker.mark(&lesson.starter(Engine::Compiled), &run).now_or_never().unwrap();
        let verdict = verdict.unwrap();
        assert_eq!((verdict.percent(), verdict.cases.len(), trial.case.ranks), (Some(75), 2, 3));
        // The failing case is run twice, to see which of its numbers change.
        assert_eq!(runs.get(), 3);
    }
}

#[test]
fn varied_cases_take_every_value_of_their_ranges() {
    let lesson = assignment("cases = [{ ranks = [2, 4], args = ['n={n}'], stdin = '{n}', vary = { n = [-1, 1] } }]");
    let rules = lesson.settings.exercise.as_ref().and_then(Exercise::rules).unwrap();
    let cases = (0..300).flat_map(|seed| rules.drawn(seed));
    let drawn: std::collections::BTreeSet<_> = cases.map(|case| (case.ranks, case.args, case.stdin)).collect();
    let all = (2..=4).flat_map(|ranks| (-1..=1).map(move |n| (ranks, vec![format!("n={n}")], n.to_string())));
    assert_eq!(drawn, all.collect());
}

#[test]
fn a_students_copy_gives_nothing_away_and_can_be_marked() {
    let lesson = assignment(
        "stdin = \"é\\n\\\"\"\ntolerance = 1e-9\nforbid = ['MPI_Bcast | MPI_Send']\n\
         cases = [{ args = ['1'], weight = 2 }, { args = ['secret'], hidden = true }] # secret",
    );
    let run = |request: Request| std::future::ready(printing(&request, &request.args[0])).boxed_local();
    let copy = students_copy(&lesson.files, &run).now_or_never().unwrap().unwrap();
    assert!(copy.values().all(|file| !str::from_utf8(file).unwrap().contains("secret")));
    let copy = Lesson::read(&copy).unwrap();
    let rules = |lesson: &Lesson| lesson.settings.exercise.as_ref().and_then(Exercise::rules).cloned().unwrap();
    let mut open = rules(&lesson);
    open.cases.pop();
    open.variations.pop();
    assert_eq!((rules(&copy), &copy.prose, &copy.settings.usual), (open, &lesson.prose, &lesson.settings.usual));
    for (answer, percent) in [("1", 100), ("2", 0)] {
        assert_eq!(verdict(&copy, |request| printing(request, answer)).unwrap().percent(), Some(percent));
    }
}

#[test]
fn stop_and_a_broken_solution_give_no_score() {
    let lesson = assignment("cases = [{}]");
    assert_eq!(verdict(&lesson, |_| Report::without_run(Status::Stopped, 1, Vec::new())), None);
    let program = |request: &Request| {
        let mut report = printing(request, "");
        report.ranks[0].exit_code = Some(is_solution(request).into());
        report
    };
    assert_eq!(verdict(&lesson, program).unwrap().percent(), None);
}
