use super::*;
use crate::job::{RankOutput, Report, Status, Timings};
use crate::ui::state::classroom::Address;
use crate::ui::state::classroom::tests::{arrive_at, edit, open};

pub(super) fn arrived() -> (State, Option<Effect>) {
    arrive_at(Address::default())
}

fn files(state: &State) -> Vec<(&str, &[u8])> {
    state.project.files.iter().map(|file| (file.name.as_str(), &*file.bytes)).collect()
}

pub(super) fn end(state: &mut State, effect: Option<Effect>, run_ms: f64) -> Option<Effect> {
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
    assert_eq!(files(&state), [("a.c", &b"edited"[..])]);
    state.apply(Action::Project(ProjectAction::Restore));
    assert_eq!(Vec::from_iter(files(&state).into_iter().map(|(name, _)| name)), ["reduce.c", "reduce.py", "a.c"]);
    state.apply(upload("second"));
    edit(&mut state, "second, edited");
    state.apply(Action::Project(ProjectAction::Restore));
    assert_eq!(files(&state)[2..], [("a.c", &b"edited"[..]), ("a-2.c", &b"second, edited"[..])]);
    assert_eq!(state.notice, None);
}

#[test]
fn each_setting_outdates_the_run_and_only_the_programs_outdate_the_study() {
    let changes = [
        (Action::Ranks(RanksAction::Type("5".into())), false),
        (Action::SetMode(Mode::Fast), false),
        (Action::Machine(MachineAction::Simulate(true)), true),
        (Action::Machine(MachineAction::TypeThreads("2".into())), true),
        (Action::Project(ProjectAction::SetArguments("1".into())), true),
        (Action::Project(ProjectAction::SetArguments("'".into())), true),
        (Action::Project(ProjectAction::SetFlags("-DN".into())), true),
        (Action::Project(ProjectAction::SetStdin("1".into())), true),
        (Action::Project(ProjectAction::Show(1)), true),
        (Action::Project(ProjectAction::Upload(vec![("data".into(), Vec::new())])), true),
    ];
    for (change, outdates_study) in changes {
        let (mut state, _) = arrived();
        edit(&mut state, "int main() {}");
        for start in [RunAction::StartStudy { cores: 1 }, RunAction::Start] {
            let mut effect = state.apply(Action::Run(start));
            while effect.is_some() {
                effect = end(&mut state, effect, 1.0);
            }
        }
        assert!(state.run.studies.shown().len() == 1 && !state.is_study_outdated() && !state.is_outdated());
        state.apply(Action::Run(RunAction::Start));
        state.apply(change.clone());
        assert!(state.is_outdated() && state.is_output_outdated(), "{change:?}");
        assert_eq!(state.is_study_outdated(), outdates_study, "{change:?}");
    }
}

#[test]
fn a_study_of_a_program_that_does_not_compile_shows_why() {
    let (mut state, _) = arrived();
    let Some(Effect::Run { ticket, .. }) = state.apply(Action::Run(RunAction::StartStudy { cores: 2 })) else {
        panic!()
    };
    assert_eq!(state.apply(Action::Run(RunAction::Ended(ticket, Box::default()))), None);
    assert!(state.run.studies.shown().is_empty() && state.run.progress.is_none() && !state.is_outdated());
    assert_eq!(state.run.recording.unwrap().report.status, Status::NotCompiled);
}

#[test]
fn a_typed_rank_count_counts_at_once_and_bad_text_stops_the_run() {
    let ranks_of = |effect| if let Some(Effect::Run { request, .. }) = effect { Some(request.ranks) } else { None };
    let (mut state, first) = arrived();
    end(&mut state, first, 1.0);
    assert_eq!(state.apply(Action::Ranks(RanksAction::Type(" 6".into()))), None);
    assert_eq!(ranks_of(state.apply(Action::Run(RunAction::Start))), Some(6));
    assert_eq!(state.apply(Action::Ranks(RanksAction::Enter)), None);
    state.apply(Action::Ranks(RanksAction::Type("7".into())));
    assert_eq!(ranks_of(state.apply(Action::Ranks(RanksAction::Enter))), Some(7));
    for text in ["", "0", "1025", "four", "2.5"] {
        state.apply(Action::Ranks(RanksAction::Type(text.into())));
        assert_eq!(state.apply(Action::Run(RunAction::Start)), None);
        assert_eq!(state.notice, Some(Notice::BadRanks { text: text.into(), most: limits::SIMULATED_RANKS }));
    }
}

#[test]
fn a_line_of_the_run_is_found_after_edits_during_it_and_a_new_name() {
    let (mut state, _) = arrived();
    edit(&mut state, "a\nbug");
    let effect = state.apply(Action::Run(RunAction::Start));
    edit(&mut state, "new\na\nbug");
    end(&mut state, effect, 1.0);
    state.apply(Action::Project(ProjectAction::StartRenaming));
    state.apply(Action::Project(ProjectAction::Rename(Some("b.c".into()))));
    assert_eq!(state.line_now("reduce.c", 2).map(|(file, line)| (&*file.name, line)), Some(("b.c", 3)));
}

#[test]
fn data_that_the_editor_would_damage_is_not_offered_to_it() {
    let is_editable = |name: &str, bytes: &[u8]| File::new(name.into(), bytes.into()).is_editable();
    assert!(is_editable("a.csv", "é\r\n".as_bytes()) && is_editable("a.c", b"// \xe9"));
    assert!(!is_editable("a.csv", b"caf\xe9") && !is_editable("a.bin", b"a\0"));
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
    state.apply(Action::Project(ProjectAction::SetArguments("'closed'".into())));
    assert_eq!(state.notice, None);
}

#[test]
fn python_pasted_over_c_gets_its_language_though_the_name_is_taken() {
    let mut state = State::default();
    state.apply(Action::Project(ProjectAction::Upload(vec![("a.c".into(), vec![]), ("a.py".into(), vec![])])));
    edit(&mut state, "import mpi4py");
    state.apply(Action::Project(ProjectAction::SetLanguage(Language::Python)));
    assert_eq!(state.request().unwrap().open.as_deref(), Some("a-2.py"));
}

fn upload(state: &mut State, name: &str, bytes: impl Into<Vec<u8>>) {
    state.apply(Action::Project(ProjectAction::Upload(vec![(name.into(), bytes.into())])));
}

fn what_runs(state: &State) -> (Option<String>, String) {
    let Request { open, files, .. } = state.request().unwrap();
    (open, files.into_keys().collect::<Vec<_>>().join(" "))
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
    assert_eq!(what_runs(&state), (Some("new.c".into()), "new.c scatter.c scatter.py".into()));
}

#[test]
fn a_look_at_a_module_does_not_outdate_its_programs_result() {
    let mut state = State::default();
    ["other.py", "helper.py", "solve.py"].into_iter().for_each(|name| upload(&mut state, name, "pass"));
    let Some(Effect::Run { ticket, .. }) = state.apply(Action::Run(RunAction::Start)) else { panic!() };
    let report = Report { start_alike: vec!["helper.py".into(), "solve.py".into()], ..Report::default() };
    state.apply(Action::Run(RunAction::Ended(ticket, Box::new(report))));
    state.project.show("helper.py");
    assert!(!state.is_outdated());
    state.project.show("other.py");
    assert!(state.is_outdated());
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
