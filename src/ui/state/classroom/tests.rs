use super::*;
use crate::course::lesson::DOCUMENT;
use crate::course::storage::Memory;
use crate::course::tests::{built_in, files};
use crate::job::Status;
use crate::request::Mode;
use crate::text;
use crate::ui::state::{Action, ProjectAction, RanksAction, RunAction};
use futures::FutureExt;

/// Carries out the loading that `action` asks for. A lesson's first run is given as an ordinary one.
pub fn act(state: &mut State, action: ClassroomAction) -> Option<Effect> {
    let effect = state.apply(Action::Classroom(action));
    state.classroom.tasks.retain(|task| !matches!(task, Task::AskToPersist | Task::AddToHistory));
    match state.classroom.tasks.pop() {
        Some(Task::Load(Source::BuiltIn(id))) => {
            let lesson =
                (id != "nope").then(|| Rc::new(built_in(&id))).ok_or(text!("unknown-lesson", name = id).into());
            act(state, ClassroomAction::Loaded(state.classroom.visit, lesson))
        }
        Some(Task::Read(files)) => act(state, ClassroomAction::Read(Lesson::read(&files).map(|lesson| lesson.files))),
        Some(Task::Complete(draft)) => {
            let draft = state.classroom.notebook.completed(*draft).now_or_never().unwrap();
            act(state, ClassroomAction::Completed(state.classroom.visit, Box::new(draft)))
        }
        Some(Task::FirstRun { ticket, request, .. }) => Some(Effect::Run { ticket, request }),
        _ => effect,
    }
}

pub fn arrive_at(address: Address) -> (State, Option<Effect>) {
    visit(&Memory::default(), address)
}

fn visit(storage: &Memory, address: Address) -> (State, Option<Effect>) {
    let mut state = State::new();
    state.classroom.notebook = Notebook::new(Rc::new(storage.clone()));
    let effect = act(&mut state, ClassroomAction::Arrive(address.into()));
    (state, effect)
}

pub fn open(state: &mut State, name: &str) -> Option<Effect> {
    act(state, ClassroomAction::Open(Link::named(name)))
}

pub fn edit(state: &mut State, text: &str) {
    let id = state.project.file().unwrap().id;
    state.apply(Action::Project(ProjectAction::Edit { id, text: text.into() }));
}

fn lesson(name: &str) -> Address {
    Address { lesson: Some(name.into()), ..Address::default() }
}

fn exported(state: &mut State) -> Files {
    act(state, ClassroomAction::Export);
    [("work.json".into(), state.classroom.notebook.export().now_or_never().unwrap().0.as_slice().into())].into()
}

fn shown(state: &State) -> &str {
    str::from_utf8(&state.project.file().unwrap().bytes).unwrap()
}

#[test]
fn a_faulty_address_is_named_and_the_first_lesson_runs() {
    let addresses = [
        (Address { lesson: Some("nope".into()), ..Address::default() }, "unknown-lesson"),
        (Address { fragment: "v1.eJy".into(), ..Address::default() }, "link-cut"),
    ];
    for (address, id) in addresses {
        let (state, effect) = arrive_at(address);
        assert_eq!(state.classroom.alert.unwrap().text.id, id);
        assert!(state.classroom.keeps_address);
        assert!(matches!(effect, Some(Effect::Run { request, .. }) if request == built_in("reduce").first_run()));
    }
}

#[test]
fn a_draft_outlasts_other_lessons_a_link_to_its_own_and_starting_over() {
    let (mut state, _) = arrive_at(Address::default());
    edit(&mut state, "theirs");
    let fragment = state.link().to_fragment().unwrap();
    edit(&mut state, "mine");
    open(&mut state, "own");
    let effect = act(&mut state, ClassroomAction::Arrive(Address { fragment, ..Address::default() }.into()));
    assert_eq!((shown(&state), effect), ("theirs", Some(Effect::Stop)));
    edit(&mut state, "theirs, changed");
    open(&mut state, "reduce");
    assert_eq!(shown(&state), "mine");

    act(&mut state, ClassroomAction::StartOver);
    open(&mut state, "reduce");
    assert!(shown(&state).contains("MPI_Reduce"));
    let drafts = state.classroom.notebook.drafts();
    assert_eq!(drafts.iter().filter(|draft| draft.work.files["reduce.c"] == "mine".into()).count(), 1);
}

#[test]
fn the_open_file_decides_the_language_also_of_the_next_lesson() {
    let (mut state, _) = arrive_at(Address::default());
    assert_eq!(state.request().unwrap().open, None);
    state.apply(Action::Project(ProjectAction::Show(1)));
    assert_eq!(state.request().unwrap().open.as_deref(), Some("reduce.py"));
    open(&mut state, "fix-ring");
    assert_eq!(state.request().unwrap().open.as_deref(), Some("ring.py"));
    assert!(state.classroom.notebook.drafts().is_empty());
}

#[test]
fn a_prediction_asks_about_the_authors_program_and_run_does_not_reveal_it() {
    let address = Address { lesson: Some("predict-reduce".into()), ranks: Some("1".into()), ..Address::default() };
    let (mut state, effect) = arrive_at(address);
    assert!(matches!(effect, Some(Effect::Run { request, .. }) if request.ranks == 3));
    assert_eq!(state.apply(Action::Run(RunAction::Start)), None);
    assert!(state.is_predicting());
}

#[test]
fn a_faulty_lesson_file_leaves_the_open_work_alone() {
    let (mut state, _) = arrive_at(Address::default());
    edit(&mut state, "mine");
    act(&mut state, ClassroomAction::OpenFiles(files(&[(DOCUMENT, "# No settings")])));
    assert_eq!(state.classroom.alert.as_ref().unwrap().place, Some((DOCUMENT.into(), 1)));
    assert_eq!(shown(&state), "mine");
}

#[test]
fn coming_back_opens_what_was_left_unless_the_address_names_something_else() {
    let storage = Memory::default();
    let place = |state: &State| (state.classroom.origin.clone(), state.work(), state.mode);
    for (name, is_edited) in [("scatter", false), ("maxloc", true), ("own", true)] {
        let (mut state, _) = visit(&storage, lesson(name));
        if is_edited {
            let data = vec![b'1'; crate::limits::DRAFT_FILES + 1];
            state.apply(Action::Project(ProjectAction::Upload(vec![("z.txt".into(), data)])));
        }
        state.apply(Action::Project(ProjectAction::Show(usize::from(name != "own"))));
        state.apply(Action::Ranks(RanksAction::Set(7)));
        state.apply(Action::SetMode(Mode::Fast));
        let (embed, _) = visit(&storage, Address { embed: Some("1".into()), ..Address::default() });
        assert_eq!(embed.classroom.origin, Link::named("reduce"));
        assert!(place(&visit(&storage, Address::default()).0) == place(&state), "{name}");
        assert_eq!(place(&visit(&storage, lesson(name)).0) == place(&state), is_edited, "{name}");
    }
}

#[test]
fn work_from_a_link_is_saved_and_exported_before_any_edit() {
    let (mut sender, _) = arrive_at(lesson("fix-ring"));
    edit(&mut sender, "solved");
    for embed in [None, Some("1".into())] {
        let (storage, fragment) = (Memory::default(), sender.link().to_fragment().unwrap());
        let (mut state, _) = visit(&storage, Address { fragment, embed: embed.clone(), ..Address::default() });
        assert_eq!(shown(&visit(&storage, Address::default()).0) == "solved", embed.is_none());
        let export = crate::course::notebook::Export::read(&exported(&mut state)["work.json"]).unwrap();
        assert_eq!(Vec::from_iter(export.drafts.iter().map(|draft| &draft.work)), [&sender.work()]);
    }
}

#[test]
fn work_that_an_import_or_undo_brings_back_stays_ahead_of_the_starter() {
    let (mut before, _) = arrive_at(lesson("fix-ring"));
    edit(&mut before, "solved");
    let storage = Memory::default();
    let (mut state, _) = visit(&storage, lesson("fix-ring"));
    act(&mut state, ClassroomAction::StartOver);
    act(&mut state, ClassroomAction::OpenFiles(exported(&mut before)));
    assert_eq!([shown(&state), shown(&visit(&storage, lesson("fix-ring")).0)], ["solved"; 2]);

    act(&mut state, ClassroomAction::StartOver);
    assert!(shown(&state).contains("MPI_Init"));
    let undo = ClassroomAction::OpenDraft(Link::named("fix-ring"), state.classroom.set_aside.clone().unwrap());
    act(&mut state, undo);
    assert_eq!([shown(&state), shown(&visit(&storage, lesson("fix-ring")).0)], ["solved"; 2]);

    edit(&mut state, "newer");
    edit(&mut before, "other");
    act(&mut state, ClassroomAction::OpenFiles(exported(&mut before)));
    assert_eq!((shown(&state), state.classroom.notebook.drafts().len()), ("newer", 2));
}

#[test]
fn a_verdict_belongs_to_the_program_that_was_checked() {
    let (mut state, _) = arrive_at(lesson("fix-ring"));
    edit(&mut state, "right");
    state.apply(Action::SetMode(Mode::Fast));
    state.classroom.tasks.clear();
    state.apply(Action::Classroom(ClassroomAction::Check));
    let Some(Task::Mark { ticket, .. }) = state.classroom.tasks.pop() else { panic!("nothing is marked") };
    edit(&mut state, "broken while it was checked");
    let case = crate::course::lesson::Case { ranks: 5, args: vec!["9".into()], ..Default::default() };
    let trial = Box::new(Trial { report: Report::without_run(Status::Finished, case.ranks, Vec::new()), case });
    let verdict = Some(Verdict { right: 1, total: 1, ..Verdict::default() });
    let visit = state.classroom.visit;
    act(&mut state, ClassroomAction::Marked { visit, ticket, verdict, trial });
    let outdated = |state: &State| (state.is_verdict_outdated(), state.is_outdated());
    assert_eq!(outdated(&state), (true, true));
    edit(&mut state, "right");
    assert_eq!(outdated(&state), (false, false));
    state.apply(Action::Project(ProjectAction::SetArguments("10".into())));
    assert_eq!(outdated(&state), (false, true));
    state.apply(Action::Project(ProjectAction::Show(1)));
    assert_eq!(outdated(&state), (true, true));
}
