//! Opens a lesson, a link or a draft.

use super::{Attempt, Task};
use crate::course::files::Files;
use crate::course::lesson::{Exercise, Fault, Lesson};
use crate::course::link::{Link, Source, Work};
use crate::course::machine;
use crate::course::notebook::{Bookmark, Draft, Notebook, version};
use crate::course::syllabus::Syllabus;
use crate::job::Report;
use crate::language::Engine;
use crate::progress::Progress;
use crate::request::Mode;
use crate::ui::state::{Action, Asked, Effect, Notice, Project, RunAction, State, View, parse_ranks};
use crate::{limits, text};
use std::rc::Rc;

/// It has the picture that best shows what the lab is for.
const FIRST_LESSON: &str = "reduce";

/// The parts of `index.html?lesson=reduce&ranks=4&embed=1#v1.…`, as they were written.
#[derive(Clone, Debug, Default)]
pub struct Address {
    pub lesson: Option<String>,
    pub ranks: Option<String>,
    pub cluster: Option<String>,
    pub threads: Option<String>,
    pub embed: Option<String>,
    pub code: Option<String>,
    pub fragment: String,
    /// Where this entry of the browser's history was left, after a reload or Back.
    pub bookmark: Option<Bookmark>,
}

impl Address {
    /// An address that names nothing leads to where the reader last was.
    pub fn bookmark(&self, notebook: &Notebook) -> Option<Bookmark> {
        let is_bare = self.lesson.is_none() && !self.is_embed() && Link::from_fragment(&self.fragment).is_none();
        self.bookmark.clone().or_else(|| notebook.last_bookmark().filter(|_| is_bare))
    }

    pub fn is_embed(&self) -> bool {
        self.embed.as_ref().is_some_and(|embed| embed != "0")
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Opening {
    pub link: Link,
    pub draft: Option<String>,
    pub ranks: Option<u32>,
    pub asked: Asked,
    /// In place of the draft's own.
    pub bookmark: Option<Bookmark>,
    /// The browser's history has an entry for it already.
    pub is_arrival: bool,
    /// Once it is loaded.
    pub lesson: Option<Rc<Lesson>>,
    /// What to say once it is open.
    pub alert: Option<Fault>,
    pub notice: Option<Notice>,
}

impl State {
    pub(super) fn arrive(&mut self, address: Address) -> Option<Effect> {
        self.arrive_at(address, None)
    }

    /// A faulty parameter gets a notice and its default. `start` takes the place of where the reader last was.
    fn arrive_at(&mut self, address: Address, start: Option<Link>) -> Option<Effect> {
        self.is_embedded = address.is_embed();
        self.classroom.engine =
            if address.code.as_deref() == Some("python") { Engine::Python } else { Engine::Compiled };
        let notebook = &self.classroom.notebook;
        let (bookmark, ranks) = (address.bookmark(notebook), address.ranks.as_deref().map(parse_ranks).transpose());
        let bookmark = bookmark.filter(|_| start.is_none());
        let named = address.lesson.as_deref().map(Link::named).or(start);
        let named = named.or_else(|| notebook.link_at(bookmark.as_ref()?));
        let (asked, refusal) = Asked::read(address.cluster.as_deref(), address.threads.as_deref());
        let opening = Opening {
            draft: bookmark.as_ref().and_then(|bookmark| bookmark.draft.clone()),
            ranks: ranks.clone().unwrap_or_default(),
            asked,
            notice: ranks.err().or(refusal),
            bookmark,
            is_arrival: true,
            ..Opening::default()
        };
        let named = || Ok(named.unwrap_or_else(|| Link::named(FIRST_LESSON)));
        match Link::from_fragment(&address.fragment).unwrap_or_else(named) {
            Ok(link) => self.open(Opening { link, ..opening }),
            Err(text) => self.fail_to_open(text.into()),
        }
    }

    /// An address that names no lesson leads to where the reader left the course, or else to its start.
    pub(super) fn arrive_in_course(&mut self, address: Address, syllabus: Result<Syllabus, Fault>) -> Option<Effect> {
        let (classroom, mut start) = (&mut self.classroom, None);
        let names_place = address.lesson.is_some() || address.bookmark.is_some() || !address.fragment.is_empty();
        if let (Ok(Syllabus { lessons, .. }), false) = (&syllabus, names_place) {
            let left = classroom.notebook.last_bookmark().and_then(|bookmark| classroom.notebook.link_at(&bookmark));
            let is_inside = lessons.iter().any(|(link, _)| Some(link) == left.as_ref());
            start = lessons.first().filter(|_| !is_inside).map(|(link, _)| link.clone());
        }
        classroom.syllabus = syllabus.clone().ok();
        let effect = self.arrive_at(address, start);
        if let Err(fault) = syllabus {
            let classroom = &mut self.classroom;
            *classroom.opening.as_mut().map_or(&mut classroom.alert, |opening| &mut opening.alert) = Some(fault);
        }
        effect
    }

    pub(super) fn open(&mut self, opening: Opening) -> Option<Effect> {
        let classroom = &mut self.classroom;
        let has_both =
            |lesson: &Rc<Lesson>| lesson.starter(Engine::Python).open != lesson.starter(Engine::Compiled).open;
        if classroom.lesson.as_ref().is_some_and(has_both) {
            classroom.engine = self.project.file().and_then(|file| Engine::of(&file.name)).unwrap_or_default();
        }
        classroom.visit += 1;
        (classroom.dialog, self.typed_ranks) = (None, None);
        let source = opening.link.lesson.clone();
        classroom.opening = Some(opening);
        match source {
            None => self.look_for_draft(None),
            Some(source) => self.wait_for(Task::Load(source)),
        }
    }

    fn wait_for(&mut self, task: Task) -> Option<Effect> {
        self.classroom.tasks.push(task);
        self.run.abandon();
        self.run.progress = Some(Progress::Running);
        Some(Effect::Stop)
    }

    pub(super) fn open_files(&mut self, files: Files) -> Option<Effect> {
        self.classroom.dialog = None;
        let is_export = |name: &str| files.len() == 1 && name.to_ascii_lowercase().ends_with(".json");
        if let Some((_, export)) = files.iter().find(|(name, _)| is_export(name)) {
            return self.import(export);
        }
        self.classroom.tasks.push(Task::Read(files));
        None
    }

    pub(super) fn open_own_lesson(&mut self, files: Files) -> Option<Effect> {
        self.classroom.desk.chosen = files.clone();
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

    pub(super) fn look_for_draft(&mut self, lesson: Option<Rc<Lesson>>) -> Option<Effect> {
        let opening = self.classroom.opening.as_mut()?;
        opening.lesson = lesson;
        match self.classroom.notebook.find(&opening.link, opening.draft.as_deref()) {
            Some(draft) if !draft.large.is_empty() => self.wait_for(Task::Complete(Box::new(draft))),
            draft => self.finish_opening(draft),
        }
    }

    pub(super) fn finish_opening(&mut self, draft: Option<Draft>) -> Option<Effect> {
        let (classroom, is_first) = (&mut self.classroom, self.project.files.is_empty());
        let opening = classroom.opening.take()?;
        classroom.keeps_address = opening.alert.is_some() && is_first;
        // An embed's entries would land in the history of its course page.
        if !(is_first || opening.is_arrival || self.is_embedded || opening.link == classroom.origin) {
            classroom.tasks.push(Task::AddToHistory);
        }
        let lacking = draft.as_ref().map(Draft::lacking).filter(|names| !names.is_empty());
        let lacking = lacking.map(|names| text!("draft-without-files", names = names.join(", ")).into());
        (classroom.origin, classroom.lesson, classroom.alert) =
            (opening.link, opening.lesson, lacking.or(opening.alert));
        classroom.version = classroom.lesson.as_deref().map_or(0, version);
        classroom.desk.plan = classroom.notebook.plan();
        if classroom.changeable_exercise().is_some_and(|name| classroom.notebook.note_opened(name, classroom.version)) {
            classroom.alert.get_or_insert(text!("exercise-changed").into());
        }
        classroom.read_progress();
        classroom.notebook.turn_to(draft.clone());

        let bookmark = opening.bookmark.or_else(|| classroom.notebook.bookmark_of(&draft.as_ref()?.id));
        let left = bookmark.as_ref().map(|bookmark| (bookmark.cluster, bookmark.threads));
        let Bookmark { open, ranks, mode, breakpoints, .. } = bookmark.unwrap_or_default();
        let mut work = draft.map(|draft| draft.work).filter(Work::is_sound).unwrap_or_else(|| self.original());
        let left = left.filter(|&(cluster, threads)| machine::is_sound(cluster, threads));
        let (cluster, threads) = left.unwrap_or((work.cluster, work.threads));
        (work.cluster, work.threads) = (opening.asked.cluster.unwrap_or(cluster), opening.asked.threads.or(threads));
        self.mode = mode;
        let ranks = opening.ranks.or(ranks.filter(|ranks| (1..=limits::SIMULATED_RANKS).contains(ranks)));
        let effect = self.begin(work.showing(open), ranks);
        self.restore_breakpoints(breakpoints);
        self.notice = opening.notice;
        // A course page brings its embeds' programs again on each visit.
        if !self.is_embedded {
            self.save_linked_work();
        }
        effect
    }

    /// The work so far stays among the drafts.
    pub(super) fn start_over(&mut self) -> Option<Effect> {
        let classroom = &mut self.classroom;
        classroom.visit += 1;
        classroom.set_aside = classroom.notebook.current().map(String::from);
        classroom.alert = Some(text!("started-over").into());
        classroom.notebook.turn_to(None);
        let effect = self.begin(self.original().showing(self.work().open), None);
        self.save_draft();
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
        self.classroom.lesson.as_ref().map_or_else(own, |lesson| lesson.starter(self.classroom.engine))
    }

    /// Only an unchanged lesson is known to end soon. An exercise's starter would only fetch the compiler to fail.
    pub fn runs_by_itself(&self) -> bool {
        self.classroom.lesson.is_some()
            && !matches!(
                self.classroom.exercise(),
                Some(Exercise::Complete(_) | Exercise::Fix(_) | Exercise::Assignment(_))
            )
            && self.work().files == self.starter().files
    }

    fn begin(&mut self, mut work: Work, ranks: Option<u32>) -> Option<Effect> {
        let starter = self.starter();
        let is_prediction = matches!(self.classroom.exercise(), Some(Exercise::Predict { .. }));
        self.classroom.attempt = Attempt::with(std::mem::take(&mut work.answers));
        self.ranks = ranks.or(work.ranks).or(starter.ranks).unwrap_or(self.ranks);
        self.machine.set(work.cluster, work.threads);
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
        let request = if is_prediction { lesson.first_run() } else { request };
        if is_prediction {
            (self.ranks, self.mode) = (request.ranks, Mode::Check);
            self.machine.set(request.cluster, request.threads);
            self.run.restate(starter.files, request.clone());
        }
        self.classroom.tasks.push(Task::FirstRun { ticket, request });
        Some(Effect::Stop)
    }

    pub(super) fn end_first_run(&mut self, ticket: u32, report: Box<Report>, is_recorded: bool) {
        self.ask_question(&report);
        let is_replayed = is_recorded && self.run.is_current(ticket);
        self.apply(Action::Run(RunAction::Ended(ticket, report)));
        self.run.is_replayed |= is_replayed;
    }
}
