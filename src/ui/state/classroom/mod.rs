//! The classroom's part of the page's state. What needs the browser is left as a [`Task`].

mod drafts;
mod exercise;
mod opening;
mod progress;
mod setting;
#[cfg(test)]
pub(in crate::ui) mod tests;

pub use exercise::Attempt;
pub use opening::Address;
pub use progress::Listed;
pub use setting::{Desk, DeskAction, Field};

use crate::course::files::Files;
use crate::course::language::Catalogue;
use crate::course::lesson::{Case, Exercise, Fault, Lesson, Prose};
use crate::course::link::{Link, Source, Work};
use crate::course::marking::{Trial, Verdict};
use crate::course::notebook::{Bookmark, Draft, Notebook};
use crate::course::plan::Plan;
use crate::course::syllabus::Syllabus;
use crate::finding::Text;
use crate::job::Report;
use crate::language::Engine;
use crate::request::Request;
use crate::ui::state::{Effect, State};
use opening::Opening;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

#[derive(Default)]
pub struct Classroom {
    pub catalogue: Catalogue,
    /// A teacher's course, which takes the place of the catalogue's.
    pub syllabus: Option<Syllabus>,
    /// What is open.
    pub origin: Link,
    pub lesson: Option<Rc<Lesson>>,
    /// Of `lesson`.
    version: u32,
    pub desk: Desk,
    /// Counts what was opened, so that late news about something else is ignored.
    pub visit: u32,
    opening: Option<Opening>,
    /// The page's address could not be opened. It stays, so that its author can mend the cause and reload.
    pub keeps_address: bool,
    pub engine: Engine,
    pub attempt: Attempt,
    pub notebook: Notebook,
    /// The work as it was opened or last saved.
    saved: Work,
    /// What the last save had to say, which is said only once.
    save_outcome: Option<Text>,
    /// The student has changed something on this page.
    has_edited: bool,
    /// As it was last stored.
    pub bookmark: Bookmark,
    /// The id of the draft that Start over left.
    pub set_aside: Option<String>,
    pub keeping: Keeping,
    pub scores: BTreeMap<String, u32>,
    /// The exercises that have changed since they were passed.
    pub lapsed: BTreeSet<String>,
    pub dialog: Option<Dialog>,
    pub alert: Option<Fault>,
    pub offline: Offline,
    pub tasks: Vec<Task>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Dialog {
    Share,
    Embed,
    Class,
    /// The form for a new exercise.
    Plan,
    /// With the drafts as they were when it opened.
    MyWork(Vec<Draft>),
}

/// How sure the browser is to keep the drafts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Keeping {
    /// It has promised to.
    Persistent,
    /// It may delete them when the disk is full. Also stands for a doubt that the reader has dismissed.
    #[default]
    Likely,
    /// WebKit forgets them after a week without a visit, and several browsers forget a frame's when they close.
    Doubtful,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Offline {
    #[default]
    Impossible,
    Possible,
    Fetching {
        percent: u64,
    },
    Ready,
    Failed(Text),
}

#[derive(Clone, Debug)]
pub enum ClassroomAction {
    Arrive(Box<Address>),
    /// At an address that names a course.
    ArriveInCourse(Box<Address>, Result<Syllabus, Fault>),
    Desk(DeskAction),
    OpenSolution,
    /// With its latest draft, if it has one.
    Open(Link),
    /// With the id of one of its drafts.
    OpenDraft(Link, String),
    /// A lesson's files, or exported work.
    OpenFiles(Files),
    /// The files that [`Task::Read`] found to be a lesson.
    Read(Result<Files, Fault>),
    Loaded(u32, Result<Rc<Lesson>, Fault>),
    Completed(u32, Box<Draft>),
    /// The report of [`Task::FirstRun`], and whether it was recorded when the site was built.
    FirstRunEnded {
        visit: u32,
        ticket: u32,
        report: Box<Report>,
        is_recorded: bool,
    },
    StartOver,
    DeleteDraft(String),
    Export,
    Check,
    RunCase(Case),
    Marked {
        visit: u32,
        ticket: u32,
        verdict: Option<Verdict>,
        trial: Box<Trial>,
    },
    Answer(usize, String),
    NextHint,
    Reveal,
    ShowDialog(Option<Dialog>),
    Alert(Option<Fault>),
    ChooseLanguage(String),
    /// With the open lesson, fetched again with its translation.
    Translated(Box<Catalogue>, Option<(u32, Rc<Lesson>)>),
    KeepOffline,
    SetOffline(Offline),
    SetKeeping(Keeping),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Task {
    Load(Source),
    /// Fetch the draft's large files.
    Complete(Box<Draft>),
    /// So that Back returns to what was open before.
    AddToHistory,
    AskToPersist,
    /// Files that were chosen as a lesson.
    Read(Files),
    /// The build's own run of this request will do, if there is one.
    FirstRun {
        ticket: u32,
        request: Request,
    },
    Mark {
        ticket: u32,
        work: Work,
    },
    /// Bring the verdict into view, and tell the page that embeds the lab.
    Announce(Verdict),
    /// With the exercise's data files.
    WriteLesson(Box<Plan>, Files),
    CopyForStudents(Files),
    Export,
    Translate(String),
    KeepOffline,
}

impl Classroom {
    pub fn prose(&self) -> Option<&Prose> {
        Some(self.lesson.as_ref()?.prose_in(&self.catalogue.language))
    }

    pub fn exercise(&self) -> Option<&Exercise> {
        self.lesson.as_ref()?.settings.exercise.as_ref()
    }

    pub fn is_loading(&self) -> bool {
        self.opening.is_some()
    }

    /// What is being opened, or else what is open.
    pub fn destination(&self) -> &Link {
        self.opening.as_ref().map_or(&self.origin, |opening| &opening.link)
    }
}

impl State {
    pub(in crate::ui) fn apply_to_classroom(&mut self, action: ClassroomAction) -> Option<Effect> {
        use ClassroomAction::*;
        let classroom = &mut self.classroom;
        match action {
            Arrive(address) => return self.arrive(*address),
            ArriveInCourse(address, syllabus) => return self.arrive_in_course(*address, syllabus),
            Desk(action) => return self.apply_to_desk(action),
            OpenSolution => return self.open_solution(),
            Open(link) => return self.open(Opening { link, ..Opening::default() }),
            OpenDraft(link, id) => return self.open_draft(Opening { link, draft: Some(id), ..Opening::default() }),
            OpenFiles(files) => return self.open_files(files),
            Read(Ok(files)) => return self.open_own_lesson(files),
            Read(Err(fault)) => classroom.alert = Some(fault),
            Loaded(visit, _) | Completed(visit, _) | FirstRunEnded { visit, .. } | Marked { visit, .. }
                if visit != classroom.visit => {}
            Loaded(_, Ok(lesson)) => return self.look_for_draft(Some(lesson)),
            Completed(_, draft) => return self.finish_opening(Some(*draft)),
            Loaded(_, Err(fault)) => return self.fail_to_open(fault),
            FirstRunEnded { ticket, report, is_recorded, .. } => self.end_first_run(ticket, report, is_recorded),
            StartOver => return self.start_over(),
            DeleteDraft(id) => {
                classroom.notebook.delete(&id);
                classroom.dialog = Some(Dialog::MyWork(classroom.notebook.drafts()));
            }
            Export => {
                self.save_linked_work();
                self.classroom.tasks.push(Task::Export);
            }
            Check => return self.check(),
            RunCase(case) => return self.run_case(case, Vec::new()),
            Marked { ticket, verdict, trial, .. } => self.end_marking(ticket, verdict, *trial),
            Answer(cell, answer) => classroom.attempt.answer(cell, answer),
            NextHint => classroom.attempt.hints += 1,
            Reveal => classroom.attempt.is_revealed = true,
            ShowDialog(Some(Dialog::MyWork(_))) => classroom.dialog = Some(Dialog::MyWork(classroom.notebook.drafts())),
            ShowDialog(dialog @ Some(Dialog::Share | Dialog::Embed)) => {
                classroom.dialog = dialog;
                classroom.prepare_handout();
            }
            ShowDialog(dialog @ Some(Dialog::Plan)) => {
                classroom.dialog = dialog;
                self.take_up_plan();
            }
            ShowDialog(dialog) => classroom.dialog = dialog,
            Alert(alert) => (classroom.alert, classroom.dialog) = (alert, None),
            ChooseLanguage(language) => classroom.tasks.push(Task::Translate(language)),
            Translated(catalogue, lesson) => {
                classroom.catalogue = *catalogue;
                if let Some((_, lesson)) = lesson.filter(|(visit, _)| *visit == classroom.visit) {
                    classroom.lesson = Some(lesson);
                }
            }
            KeepOffline => {
                classroom.offline = Offline::Fetching { percent: 0 };
                classroom.tasks.push(Task::KeepOffline);
            }
            SetOffline(offline) => classroom.offline = offline,
            SetKeeping(keeping) => classroom.keeping = keeping,
        }
        None
    }

    /// Follows every action: keeps the draft, and holds back a run that this page cannot make.
    pub(in crate::ui) fn follow_in_classroom(&mut self, effect: Option<Effect>) -> Option<Effect> {
        self.keep_draft();
        effect
    }
}
