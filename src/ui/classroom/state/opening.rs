//! Opens a lesson, a link or a draft.

use super::{Attempt, Dialog, Task};
use crate::course::files::{Files, is_python};
use crate::course::lesson::{Exercise, Fault, Lesson};
use crate::course::link::{Link, Source, Work};
use crate::course::notebook::Export;
use crate::job::{Progress, Report};
use crate::ui::state::{Action, Effect, Notice, Project, RunAction, State, View};
use crate::{limits, text};
use std::rc::Rc;

/// It has the picture that best shows what the lab is for.
const FIRST_LESSON: &str = "reduce";

/// The parts of `index.html?lesson=reduce&ranks=4&embed=1#v1.…`, as they were written.
#[derive(Clone, Debug, Default)]
pub struct Address {
    pub lesson: Option<String>,
    pub ranks: Option<String>,
    pub embed: Option<String>,
    pub code: Option<String>,
    pub fragment: String,
    /// The id of the draft that this tab had open before a reload.
    pub draft: Option<String>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Opening {
    pub link: Link,
    pub draft: Option<String>,
    pub ranks: Option<u32>,
    /// What to say once it is open.
    pub alert: Option<Fault>,
    pub notice: Option<Notice>,
}

impl State {
    /// A faulty parameter gets a notice and its default.
    pub(super) fn arrive(&mut self, address: Address) -> Option<Effect> {
        self.is_embedded = address.embed.is_some_and(|embed| embed != "0");
        self.classroom.prefers_python = address.code.is_some_and(|code| code == "python");
        let mut opening = Opening { draft: address.draft, ..Opening::default() };
        if let Some(text) = address.ranks {
            opening.ranks = text.parse().ok().filter(|ranks| (1..=limits::RANKS).contains(ranks));
            opening.notice = opening.ranks.is_none().then_some(Notice::BadRanks { text, most: limits::RANKS });
        }
        let named = || Ok(Link::named(address.lesson.as_deref().unwrap_or(FIRST_LESSON)));
        match Link::from_fragment(&address.fragment).unwrap_or_else(named) {
            Ok(link) => self.open(Opening { link, ..opening }),
            Err(text) => self.fail_to_open(text.into()),
        }
    }

    pub(super) fn open(&mut self, opening: Opening) -> Option<Effect> {
        let classroom = &mut self.classroom;
        let has_both = |lesson: &Rc<Lesson>| lesson.starter(true).open != lesson.starter(false).open;
        if classroom.lesson.as_ref().is_some_and(has_both) {
            classroom.prefers_python = self.project.file().is_some_and(|file| is_python(&file.name));
        }
        classroom.visit += 1;
        classroom.dialog = None;
        let source = opening.link.lesson.clone();
        classroom.opening = Some(opening);
        match source {
            None => self.finish_opening(None),
            Some(source) => {
                classroom.tasks.push(Task::Load(source));
                self.run.abandon();
                self.run.progress = Some(Progress::Running);
                Some(Effect::Stop)
            }
        }
    }

    pub(super) fn open_files(&mut self, files: Files) {
        let classroom = &mut self.classroom;
        classroom.dialog = None;
        let is_export = |name: &str| files.len() == 1 && name.to_ascii_lowercase().ends_with(".json");
        let Some((_, export)) = files.iter().find(|(name, _)| is_export(name)) else {
            return classroom.tasks.push(Task::Read(files));
        };
        let added = Export::read(export).and_then(|export| classroom.notebook.import(export));
        classroom.dialog = added.is_ok().then(|| Dialog::MyWork(classroom.notebook.drafts()));
        classroom.alert = Some(added.map_or_else(|refusal| refusal, |count| text!("imported", count = count)).into());
        classroom.scores = classroom.notebook.scores();
    }

    pub(super) fn open_own_lesson(&mut self, files: Files) -> Option<Effect> {
        let link = Link { lesson: Some(Source::Files(files)), work: None };
        let alert = link.to_fragment().err().map(|_| text!("lesson-too-long-for-link").into());
        self.open(Opening { link, alert, ..Opening::default() })
    }

    /// What was open stays. An empty page gets the first lesson or, failing that, an empty program.
    pub(super) fn fail_to_open(&mut self, fault: Fault) -> Option<Effect> {
        let failed = self.classroom.opening.take().unwrap_or_default();
        self.run.abandon();
        if !self.project.files.is_empty() {
            self.classroom.alert = Some(fault);
            return None;
        }
        let link =
            if failed.link.built_in() == Some(FIRST_LESSON) { Link::default() } else { Link::named(FIRST_LESSON) };
        self.open(Opening { link, alert: failed.alert.or(Some(fault)), ..Opening::default() })
    }

    pub(super) fn finish_opening(&mut self, lesson: Option<Rc<Lesson>>) -> Option<Effect> {
        let classroom = &mut self.classroom;
        let opening = classroom.opening.take()?;
        classroom.keeps_address = opening.alert.is_some() && self.project.files.is_empty();
        (classroom.origin, classroom.lesson, classroom.alert) = (opening.link, lesson, opening.alert);
        classroom.scores = classroom.notebook.scores();
        let draft = classroom.notebook.resume(&classroom.origin, opening.draft.as_deref());
        let effect = self.begin(draft.unwrap_or_else(|| self.original()), opening.ranks);
        self.notice = opening.notice;
        effect
    }

    /// The work so far stays among the drafts.
    pub(super) fn start_over(&mut self) -> Option<Effect> {
        self.classroom.visit += 1;
        self.classroom.notebook.turn_page();
        let open = self.work().open;
        let original = self.original();
        let effect =
            self.begin(if original.files.contains_key(&open) { Work { open, ..original } } else { original }, None);
        self.save_draft();
        self.classroom.alert.get_or_insert(text!("started-over").into());
        effect
    }

    /// The work as it came, before any draft.
    pub fn original(&self) -> Work {
        self.classroom.origin.work.clone().unwrap_or_else(|| self.starter())
    }

    /// The work as the lesson has it.
    pub fn starter(&self) -> Work {
        let own = || Work {
            files: [("main.c".into(), include_str!("../../../../assets/starter/main.c").into())].into(),
            ..Work::default()
        };
        self.classroom.lesson.as_ref().map_or_else(own, |lesson| lesson.starter(self.classroom.prefers_python))
    }

    /// Only an unchanged lesson is known to end soon. An exercise's starter would only fetch the compiler to fail.
    pub fn runs_by_itself(&self) -> bool {
        self.classroom.lesson.is_some()
            && !matches!(self.classroom.exercise(), Some(Exercise::Complete(_) | Exercise::Fix(_)))
            && self.work().files == self.starter().files
    }

    fn begin(&mut self, mut work: Work, ranks: Option<u32>) -> Option<Effect> {
        let starter = self.starter();
        let is_prediction = matches!(self.classroom.exercise(), Some(Exercise::Predict { .. }));
        self.classroom.attempt = Attempt::with(std::mem::take(&mut work.answers));
        self.ranks = ranks.or(work.ranks).or(starter.ranks).unwrap_or(self.ranks);
        self.start_afresh(Project::of(work, &starter.files));
        self.classroom.saved = self.work();

        let Some(lesson) = self.classroom.lesson.clone() else { return Some(Effect::Stop) };
        let view = lesson.settings.view.as_ref().map(|view| format!("view-{view}"));
        self.viewer.view =
            View::ALL.iter().find(|(_, id)| Some(*id) == view.as_deref()).map_or(View::Buffers, |view| view.0);
        if !is_prediction && !self.runs_by_itself() {
            return Some(Effect::Stop);
        }
        let Some(Effect::Run { ticket, request }) = self.apply_to_run(RunAction::Start) else {
            return Some(Effect::Stop);
        };
        // A question is about the program as its author wrote it. That run is also sure to have been recorded.
        let is_usual = is_prediction || self.classroom.cannot_run;
        let request = if is_usual { lesson.first_run() } else { request };
        self.ranks = request.ranks;
        self.classroom.tasks.push(Task::FirstRun { ticket, request });
        Some(Effect::Stop)
    }

    pub(super) fn end_first_run(&mut self, ticket: u32, report: Box<Report>, is_recorded: bool) {
        self.ask_question(&report);
        self.run.is_replayed |= is_recorded && self.run.is_current(ticket);
        self.apply(Action::Run(RunAction::Ended(ticket, report)));
    }
}
