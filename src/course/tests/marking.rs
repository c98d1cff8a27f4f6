use super::{built_in, files};
use crate::course::files::Files;
use crate::course::lesson::Exercise;
use crate::course::link::Link;
use crate::course::marking::submission::work_in;
use crate::course::marking::{Verdict, mark};
use crate::course::notebook::Notebook;
use crate::job::{RankOutput, Report, Status};
use crate::language::Engine;
use crate::mpi::{Rank, Role};
use crate::request::Request;
use crate::trace::{Buffer, Call, Part, Value};
use futures::FutureExt;

/// Rank 0 receives each list of values from rank 1 through its function, and prints `stdout`.
fn report(receipts: &[(&str, &[f64])], stdout: &str) -> Report {
    let call = |&(name, values): &(&str, &[f64])| {
        let (moved, elements) = (values.len() as u64, (0..values.len() as u32).collect());
        let buffer = Buffer {
            role: Role::Recv,
            after: values.iter().copied().map(Value::Number).collect(),
            sources: vec![vec![(Rank(1), 0)]; values.len()],
            parts: vec![Part { role: Role::Recv, moved, elements, ..Part::default() }],
            ..Buffer::default()
        };
        Call { name: name.into(), buffers: vec![buffer], ..Call::default() }
    };
    let ranks = vec![RankOutput { stdout: stdout.into(), exit_code: Some(0), ..RankOutput::default() }];
    Report { ranks, calls: receipts.iter().map(call).collect(), ..Report::without_run(Status::Finished, 0, Vec::new()) }
}

fn verdict(id: &str, solution: &Report, student: impl Fn(&Request) -> Report) -> Option<Verdict> {
    let lesson = built_in(id);
    let Some(Exercise::Complete(rules) | Exercise::Fix(rules)) = &lesson.settings.exercise else { panic!() };
    let work = lesson.starter(Engine::Compiled);
    let run = |request: Request| {
        let is_student = request.files[&work.open] == *work.files[&work.open].0;
        std::future::ready(if is_student { student(&request) } else { solution.clone() }).boxed_local()
    };
    mark(&lesson, rules, &work, &run).now_or_never().unwrap().0
}

#[test]
fn only_the_right_calls_with_the_right_values_pass() {
    let solution = report(&[("MPI_Reduce", &[0.3, 7.0])], "sum 7\n");
    let attempts = [
        (report(&[("MPI_Reduce", &[0.1 + 0.2, 7.0])], "\nsum   7"), None),
        (report(&[], "sum 7\n"), Some("mark-missing-call")),
        (report(&[("MPI_Recv", &[0.3, 7.0])], "sum 7\n"), Some("mark-other-call")),
        (report(&[("MPI_Reduce", &[0.0, 0.0])], "sum 7\n"), Some("mark-wrong-cells")),
        (report(&[("MPI_Reduce", &[0.3])], "sum 7\n"), Some("mark-wrong-cells")),
        (report(&[("MPI_Reduce", &[0.3, 7.0])], "sum 8\n"), Some("mark-wrong-output")),
    ];
    for (attempt, reason) in attempts {
        let verdict = verdict("complete-reduce", &solution, |_| attempt.clone()).unwrap();
        assert_eq!(verdict.percent(), Some(if reason.is_none() { 100 } else { 0 }));
        assert_eq!(verdict.failure.map(|failure| failure.reason.id).as_deref(), reason);
    }
}

#[test]
fn the_first_failing_case_shows_its_differing_cells() {
    let solution = report(&[("MPI_Reduce", &[1.0, 2.0])], "");
    let student = |request: &Request| report(&[("MPI_Reduce", &[1.0, if request.ranks == 4 { 2.0 } else { 9.0 }])], "");
    let verdict = verdict("complete-reduce", &solution, student).unwrap();
    assert_eq!(verdict.percent(), Some(33));
    let failure = verdict.failure.unwrap();
    let pairs = failure.difference.unwrap().pairs;
    assert_eq!(failure.case.unwrap().ranks, 2);
    assert_eq!((pairs[0].differs, pairs[1].differs, pairs[1].found.as_deref()), (false, true, Some("9")));
}

#[test]
fn allowed_calls_may_bring_the_values_in_another_order() {
    let solution = report(&[("MPI_Sendrecv", &[1.0]), ("MPI_Sendrecv", &[2.0])], "");
    let reordered = |_: &Request| report(&[("MPI_Irecv", &[2.0]), ("MPI_Recv", &[1.0])], "");
    assert!(verdict("complete-halo", &solution, reordered).unwrap().has_passed());
    let half = verdict("complete-halo", &solution, |_| report(&[("MPI_Sendrecv", &[1.0])], "")).unwrap();
    assert_eq!(half.failure.unwrap().reason.id, "mark-nothing-received");
}

#[test]
fn stop_and_a_broken_solution_give_no_score() {
    let mut solution = report(&[], "");
    assert_eq!(verdict("fix-ring", &solution, |_| Report::without_run(Status::Stopped, 1, Vec::new())), None);
    solution.ranks[0].exit_code = Some(1);
    assert_eq!(verdict("fix-ring", &solution, |_| report(&[], "")).unwrap().percent(), None);
}

#[test]
fn the_students_program_is_found_in_whatever_was_handed_in() {
    let lesson = built_in("complete-reduce");
    let found = |files: Files| {
        let work = work_in(&lesson, lesson.settings.exercise.as_ref().unwrap(), files).map_err(|text| text.id)?;
        Ok::<_, String>((work.open, work.files.into_keys().collect::<Vec<_>>().join(" ")))
    };
    assert_eq!(
        found(files(&[("ann_123_dice-1.c", "MPI_Init")])),
        Ok(("ann_123_dice-1.c".into(), "ann_123_dice-1.c".into()))
    );
    assert_eq!(found(files(&[("report.pdf", "")])), Err("submission-no-program".into()));

    let (mut notebook, mut work) = (Notebook::default(), lesson.starter(Engine::Compiled));
    assert_eq!(
        found([("a.json".into(), notebook.export().now_or_never().unwrap().0.as_slice().into())].into()),
        Err("submission-no-draft".into())
    );
    work.files.insert("dice.py".into(), "import mpi4py".into());
    notebook.save(&Link::named("complete-reduce"), &lesson.prose.title, work).unwrap();
    // Starting over afterwards does not cost the mark.
    notebook.turn_to(None);
    notebook.save(&Link::named("complete-reduce"), &lesson.prose.title, lesson.starter(Engine::Compiled)).unwrap();
    assert_eq!(
        found([("a.json".into(), notebook.export().now_or_never().unwrap().0.as_slice().into())].into()).unwrap().0,
        "dice.py"
    );
}
