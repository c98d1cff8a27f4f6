use super::*;
use crate::course::lesson::DOCUMENT;
use crate::course::tests::{built_in, files};
use crate::ui::state::{Action, ProjectAction, RunAction};

/// Carries out the loading that `action` asks for. A lesson's first run is given as an ordinary one.
pub fn act(state: &mut State, action: ClassroomAction) -> Option<Effect> {
    let effect = state.apply(Action::Classroom(action));
    match state.classroom.tasks.pop() {
        Some(Task::Load(Source::BuiltIn(id))) => {
            let lesson =
                (id != "nope").then(|| Rc::new(built_in(&id))).ok_or(text!("unknown-lesson", name = id).into());
            act(state, ClassroomAction::Loaded(state.classroom.visit, lesson))
        }
        Some(Task::Read(files)) => act(state, ClassroomAction::Read(Lesson::read(&files).map(|lesson| lesson.files))),
        Some(Task::FirstRun { ticket, request, .. }) => Some(Effect::Run { ticket, request }),
        _ => effect,
    }
}

pub fn arrive_at(address: Address) -> (State, Option<Effect>) {
    let mut state = State::new();
    let effect = act(&mut state, ClassroomAction::Arrive(address));
    (state, effect)
}

pub fn open(state: &mut State, name: &str) -> Option<Effect> {
    act(state, ClassroomAction::Open(Link::named(name), None))
}

pub fn edit(state: &mut State, text: &str) {
    let id = state.project.file().unwrap().id;
    state.apply(Action::Project(ProjectAction::Edit { id, text: text.into() }));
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
    let effect = act(&mut state, ClassroomAction::Arrive(Address { fragment, ..Address::default() }));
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
    assert_eq!(state.request().unwrap().main, None);
    state.apply(Action::Project(ProjectAction::Show(1)));
    assert_eq!(state.request().unwrap().main.as_deref(), Some("reduce.py"));
    open(&mut state, "fix-ring");
    assert_eq!(state.request().unwrap().main.as_deref(), Some("ring.py"));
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
