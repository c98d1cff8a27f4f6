//! All that the page shows, and the one function that changes it. Makes no DOM calls.

mod address;
mod project;
mod run;
#[cfg(test)]
mod tests;
mod viewer;

pub use address::Address;
pub use project::{File, Language, Project, ProjectAction};
pub use run::{Run, RunAction};
pub use viewer::{View, Viewer, ViewerAction};

use crate::course::Lesson;
use crate::job::{Mode, Request};
use crate::limits;
use crate::mpi::Algorithm;
use serde::Serialize;
use std::collections::BTreeMap;

const DEFAULT_RANKS: u32 = 4;

#[derive(Default)]
pub struct State {
    pub lessons: Vec<Lesson>,
    /// The `id` of the open lesson; `None` for the student's own program.
    pub lesson: Option<String>,
    pub project: Project,
    /// The work on the lessons that are not open.
    shelf: BTreeMap<Option<String>, Project>,
    pub ranks: u32,
    pub mode: Mode,
    pub algorithm: Algorithm,
    pub run: Run,
    pub viewer: Viewer,
    pub notice: Option<Notice>,
    pub is_embedded: bool,
    pub shows_options: bool,
    /// The picture has the whole page, for a projector.
    pub is_enlarged: bool,
}

#[derive(Clone, Debug)]
pub enum Action {
    Arrive(Address),
    OpenLesson(Option<String>),
    SetRanks(u32),
    SetMode(Mode),
    SetAlgorithm(Algorithm),
    ToggleOptions,
    ToggleEnlarged,
    /// The root component carries it out, since it needs the browser and the wording.
    DownloadForCluster,
    Notify(Option<Notice>),
    Project(ProjectAction),
    Run(RunAction),
    Viewer(ViewerAction),
}

/// What the page must do outside the state.
#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    /// Ends any earlier run. Its progress and report come back as actions that carry `ticket`.
    Run {
        ticket: u32,
        request: Request,
        /// The build's own run of this request will do, if there is one.
        may_replay: bool,
    },
    Stop,
}

/// A line about the page itself, as opposed to a finding about the program.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum Notice {
    UnknownLesson { name: String },
    BadRanks { text: String, most: u32 },
    BadFileName { name: String },
    FileNameTaken { name: String },
    FilesRemoved { names: Vec<String> },
    FileUnreadable { name: String },
    FileTooLarge { name: String, megabytes: usize },
    UnclosedQuote { text: String },
    PictureNotSaved,
    Exported { name: String },
    NotExported { reason: String },
}

impl State {
    pub fn new(lessons: Vec<Lesson>) -> State {
        State { lessons, project: Project::starter(), ranks: DEFAULT_RANKS, ..State::default() }
    }

    pub fn apply(&mut self, action: Action) -> Option<Effect> {
        match action {
            Action::Arrive(address) => return self.arrive(address),
            Action::OpenLesson(id) => return self.open_lesson(id),
            Action::SetRanks(ranks) => return self.set_ranks(ranks),
            Action::SetMode(mode) => self.mode = mode,
            Action::SetAlgorithm(algorithm) => {
                self.algorithm = algorithm;
                return self.apply_to_run(RunAction::Start);
            }
            Action::ToggleOptions => self.shows_options ^= true,
            Action::ToggleEnlarged => self.is_enlarged ^= true,
            Action::DownloadForCluster => {}
            Action::Notify(notice) => self.notice = notice,
            Action::Project(action) => self.apply_to_project(action),
            Action::Run(action) => return self.apply_to_run(action),
            Action::Viewer(action) => self.apply_to_viewer(action),
        }
        None
    }

    pub fn open(&self) -> Option<&Lesson> {
        self.lessons.iter().find(|lesson| Some(&lesson.id) == self.lesson.as_ref())
    }

    fn open_lesson(&mut self, id: Option<String>) -> Option<Effect> {
        let left = std::mem::replace(&mut self.lesson, id);
        self.shelf.insert(left, std::mem::take(&mut self.project));
        let fresh = self.open().map_or_else(Project::starter, |lesson| Project::of(lesson.files.clone()));
        self.project = self.shelf.remove(&self.lesson).unwrap_or(fresh);
        (self.viewer, self.algorithm, self.notice) = Default::default();
        self.run.forget();
        // Only an unchanged lesson runs without the compiler, and is known to end soon.
        let runs_at_once = self.lesson.is_some() && self.project.is_pristine();
        if runs_at_once { self.apply_to_run(RunAction::Start) } else { Some(Effect::Stop) }
    }

    fn set_ranks(&mut self, ranks: u32) -> Option<Effect> {
        if !(1..=limits::RANKS).contains(&ranks) {
            self.notice = Some(Notice::BadRanks { text: ranks.to_string(), most: limits::RANKS });
            return None;
        }
        self.ranks = ranks;
        self.notice.take_if(|notice| matches!(notice, Notice::BadRanks { .. }));
        if self.is_cheap_to_repeat() { self.apply_to_run(RunAction::Start) } else { None }
    }
}
