use super::*;
use crate::job::{RankOutput, Report, Status, Timings};
use crate::ui::classroom::state::Address;
use crate::ui::classroom::state::tests::{arrive_at, edit, open};

fn arrived() -> (State, Option<Effect>) {
    arrive_at(Address::default())
}

fn files(state: &State) -> Vec<(&str, &[u8])> {
    state.project.files.iter().map(|file| (file.name.as_str(), &*file.bytes)).collect()
}

fn end(state: &mut State, effect: Option<Effect>, run_ms: f64) -> Option<Effect> {
    let Some(Effect::Run { ticket, request, .. }) = effect else { panic!("nothing runs") };
    let ranks = vec![RankOutput { exit_code: Some(0), ..RankOutput::default() }; request.ranks as usize];
    let timings = Timings { run_ms, ..Timings::default() };
    let report = Report { ranks, timings, ..Report::without_run(Status::Finished, 0, Vec::new()) };
    state.apply(Action::Run(RunAction::Ended(ticket, Box::new(report))))
}

#[test]
fn the_report_of_an_abandoned_run_is_ignored() {
    let (mut state, first) = arrived();
    open(&mut state, "scatter");
    end(&mut state, first, 1.0);
    assert!(state.run.recording.is_none() && state.run.progress.is_some());
}

#[test]
fn an_upload_replaces_the_lessons_program_but_loses_no_edit() {
    let (mut state, _) = arrived();
    let upload = |text: &str| Action::Project(ProjectAction::Upload(vec![("a.c".into(), text.into())]));
    state.apply(upload("MPI_Init 1"));
    edit(&mut state, "edited");
    state.apply(upload("MPI_Init 2"));
    state.apply(Action::Project(ProjectAction::Restore));
    assert_eq!(files(&state), [("a.c", &b"MPI_Init 2"[..]), ("a-2.c", &b"edited"[..])]);
}

#[test]
fn a_taken_or_impossible_name_is_refused() {
    for name in ["reduce.c", "../up.c", " "] {
        let (mut state, _) = arrived();
        state.apply(Action::Project(ProjectAction::Add));
        state.apply(Action::Project(ProjectAction::Rename(Some(name.into()))));
        assert_eq!(state.project.file().unwrap().name, "new.c");
        assert!(state.notice.is_some());
    }
}

#[test]
fn arguments_are_split_as_a_shell_would() {
    let (mut state, _) = arrived();
    state.apply(Action::Project(ProjectAction::SetArguments("-n 'two words'".into())));
    assert_eq!(state.request().unwrap().args, ["-n", "two words"]);
    state.apply(Action::Project(ProjectAction::SetArguments("'open".into())));
    assert_eq!(state.apply(Action::Run(RunAction::Start)), None);
    assert_eq!(state.notice, Some(Notice::UnclosedQuote { text: "'open".into() }));
}

#[test]
fn a_sweep_keeps_the_best_time_of_each_rank_count() {
    let (mut state, _) = arrived();
    let mut effect = state.apply(Action::Run(RunAction::StartSweep { cores: 2 }));
    for time in [90.0, 80.0, 40.0, 45.0, 50.0, 50.0, 61.0, 60.0] {
        effect = end(&mut state, effect, time);
    }
    assert_eq!(effect, None);
    assert_eq!(state.run.sweep.unwrap().times, [(1, Some(80.0)), (2, Some(40.0)), (3, Some(50.0)), (4, Some(60.0))]);
}

#[test]
fn python_pasted_over_c_gets_its_language_though_the_name_is_taken() {
    let mut state = State::default();
    state.apply(Action::Project(ProjectAction::Upload(vec![("a.c".into(), vec![]), ("a.py".into(), vec![])])));
    edit(&mut state, "import mpi4py");
    state.apply(Action::Project(ProjectAction::SetLanguage(Language::Python)));
    assert_eq!(state.request().unwrap().main.as_deref(), Some("a-2.py"));
}

fn upload(state: &mut State, name: &str, bytes: impl Into<Vec<u8>>) {
    state.apply(Action::Project(ProjectAction::Upload(vec![(name.into(), bytes.into())])));
}

fn what_runs(state: &State) -> (Option<String>, String) {
    let Request { main, files, .. } = state.request().unwrap();
    (main, files.into_keys().collect::<Vec<_>>().join(" "))
}

#[test]
fn the_lessons_program_never_runs_in_place_of_the_students() {
    let wide: Vec<u8> = "\u{feff}MPI_Init".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let uploads = [
        ("wide.c", wide, None, "wide.c"),
        ("serial.c", "int main() {}".into(), None, "serial.c"),
        ("pi.f90", "program pi".into(), None, "pi.f90"),
        ("plain.py", "print(1)".into(), Some("plain.py"), "plain.py reduce.c reduce.py"),
        ("data.txt", "1 2".into(), None, "data.txt reduce.c reduce.py"),
    ];
    for (name, bytes, main, files) in uploads {
        let (mut state, _) = arrived();
        upload(&mut state, name, bytes);
        assert_eq!(what_runs(&state), (main.map(String::from), files.into()));
    }
    let (mut state, _) = arrived();
    edit(&mut state, "int main() {}");
    assert_eq!(what_runs(&state).0, None);
    open(&mut state, "scatter");
    state.apply(Action::Project(ProjectAction::Add));
    edit(&mut state, "int main() {}");
    assert_eq!(what_runs(&state), (None, "new.c scatter.py".into()));
}

#[test]
fn an_open_module_does_not_take_the_place_of_its_program() {
    let mut state = State::default();
    upload(&mut state, "solve.py", "import helper");
    upload(&mut state, "helper.py", "from mpi4py import MPI");
    assert_eq!(what_runs(&state).0.as_deref(), Some("solve.py"));
}

#[test]
fn a_program_under_another_languages_name_is_told_so() {
    let c = "#include <mpi.h>\nint main() { MPI_Init(0, 0); }";
    let mistaken = |name: &str, language| Some(Notice::MistakenLanguage { name: name.into(), language });
    let cases = [
        ("a.c.txt", c.to_owned(), mistaken("a.c.txt", Language::C)),
        ("a.c", format!("#include <iostream>\n{c}"), mistaken("a.c", Language::Cpp)),
        ("a.c", "from mpi4py import MPI".into(), mistaken("a.c", Language::Python)),
        ("a.c", "  CALL MPI_INIT(ierr)".into(), Some(Notice::PastedFortran { name: "a.c".into() })),
        ("a.cpp", c.into(), None),
        ("a.h", c.into(), None),
    ];
    for (name, text, notice) in cases {
        let mut state = State::default();
        upload(&mut state, name, text);
        assert_eq!(state.notice, notice);
    }
}

#[test]
fn the_upload_limit_holds_for_all_files_together() {
    let mut state = State::default();
    for name in ["a.bin", "a.bin", "b.bin"] {
        upload(&mut state, name, vec![0; limits::UPLOAD / 2 + 1]);
    }
    assert_eq!((state.project.files.len(), state.notice), (1, Some(Notice::too_large("b.bin".into()))));
}
