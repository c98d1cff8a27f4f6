//! All that the page shows, and the one function that changes it. Makes no DOM calls.

pub mod class;
pub mod classroom;
mod file;
mod inspecting;
mod lines;
mod machine;
mod project;
mod ranks;
mod run;
#[cfg(test)]
mod scaling_tests;
mod setup;
pub mod study;
#[cfg(test)]
mod tests;
mod viewer;

pub use file::File;
pub use inspecting::{InspectAction, Inspecting};
pub use machine::{Asked, Machine, MachineAction};
pub use project::{Project, ProjectAction};
pub use ranks::{RanksAction, parse_ranks};
pub use run::{Run, RunAction};
pub use setup::Setup;
pub use viewer::{Track, View, Viewer, ViewerAction};

use crate::finding::Text;
use crate::language::Language;
use crate::limits;
use crate::request::{Algorithm, Mode, Request};
use class::{Class, ClassAction};
use classroom::{Classroom, ClassroomAction};
use serde::Serialize;
use study::StudyAction;

const DEFAULT_RANKS: u32 = 4;

#[derive(Default)]
pub struct State {
    pub class: Class,
    pub classroom: Classroom,
    pub project: Project,
    pub ranks: u32,
    /// What the field holds, until it is entered.
    pub typed_ranks: Option<String>,
    pub machine: Machine,
    pub mode: Mode,
    pub algorithm: Option<Algorithm>,
    pub run: Run,
    pub viewer: Viewer,
    pub inspecting: Inspecting,
    pub notice: Option<Notice>,
    pub is_embedded: bool,
    pub shows_options: bool,
    /// Else it is by rank.
    pub shows_output_by_time: bool,
    /// The picture has the whole page, for a projector.
    pub is_enlarged: bool,
}

#[derive(Clone, Debug)]
pub enum Action {
    Class(ClassAction),
    Classroom(ClassroomAction),
    Machine(MachineAction),
    Ranks(RanksAction),
    SetMode(Mode),
    SetAlgorithm(Option<Algorithm>),
    ToggleOptions,
    ShowOutputByTime(bool),
    ToggleEnlarged,
    /// The root component carries it out, since it needs the browser and the wording.
    DownloadForCluster,
    /// Likewise, since it needs the compiler.
    CompileAhead,
    Notify(Option<Notice>),
    Project(ProjectAction),
    Run(RunAction),
    Study(StudyAction),
    Viewer(ViewerAction),
    Inspect(InspectAction),
}

impl Action {
    /// A line that stays until it is dismissed.
    pub fn alert(text: Text) -> Action {
        Action::Classroom(ClassroomAction::Alert(Some(text.into())))
    }
}

/// What the page must do outside the state.
#[derive(Clone, Debug, PartialEq)]
#[allow(clippy::large_enum_variant, reason = "there is one at a time, and it is mostly a run")]
pub enum Effect {
    /// Ends any earlier run. Its progress and report come back as actions that carry `ticket`.
    Run {
        ticket: u32,
        request: Request,
    },
    Stop,
}

/// A line about the page itself, as opposed to a finding about the program.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum Notice {
    BadRanks { text: String, most: u32 },
    TooManyForThisComputer { most: u32 },
    BadCores { text: String, least: String, most: String },
    BadFigure { figure: &'static str, text: String, least: String, most: String },
    BadThreads { text: String, most: u32 },
    BadCluster { text: String, names: String },
    BadFileName { name: String },
    FileNameTaken { name: String },
    FilesRemoved { names: Vec<String> },
    FilesReplaced { names: Vec<String> },
    FileUnreadable { name: String },
    FileTooLarge { name: String, megabytes: usize },
    MistakenLanguage { name: String, language: Language },
    PastedFortran { name: String },
    UnclosedQuote { text: String },
    PictureNotSaved,
    Exported { name: String },
    ExportedRenaming { name: String, changes: Vec<String> },
    NotExported { reason: String },
}

impl Notice {
    pub fn too_large(name: String) -> Notice {
        Notice::FileTooLarge { name, megabytes: limits::UPLOAD >> 20 }
    }
}

impl State {
    /// With nothing open yet.
    pub fn new() -> State {
        State { ranks: DEFAULT_RANKS, ..State::default() }
    }

    pub fn apply(&mut self, action: Action) -> Option<Effect> {
        let effect = self.reduce(action);
        let effect = self.follow_in_class(effect);
        self.follow_in_classroom(effect)
    }

    fn reduce(&mut self, action: Action) -> Option<Effect> {
        match action {
            Action::Class(action) => return self.apply_to_class(action),
            Action::Classroom(action) => return self.apply_to_classroom(action),
            Action::Run(RunAction::Start) if self.is_predicting() => {
                return self.apply_to_classroom(ClassroomAction::Check);
            }
            Action::Run(RunAction::StartSchedule(schedule)) if self.case_on_show().is_some() => {
                return self.run_case(self.case_on_show()?.clone(), schedule);
            }
            // Starting again would also start the download of the compiler again.
            Action::Run(RunAction::Start) if self.is_preparing_this_run() => {}
            Action::Ranks(action) => return self.apply_to_ranks(action),
            Action::Machine(action) => self.apply_to_machine(action),
            Action::SetMode(mode) => self.mode = mode,
            Action::SetAlgorithm(algorithm) => return self.try_algorithm(algorithm),
            Action::ToggleOptions => self.shows_options ^= true,
            Action::ShowOutputByTime(is_by_time) => self.shows_output_by_time = is_by_time,
            Action::ToggleEnlarged => self.is_enlarged ^= true,
            Action::DownloadForCluster | Action::CompileAhead => {}
            Action::Notify(notice) => self.notice = notice,
            Action::Project(action) => self.apply_to_project(action),
            Action::Run(action) => return self.apply_to_run(action),
            Action::Study(action) => self.run.studies.apply(action),
            Action::Viewer(action) => self.apply_to_viewer(action),
            Action::Inspect(action) => return self.apply_to_inspecting(action),
        }
        None
    }

    /// Forgets all about the project before it.
    pub(super) fn start_afresh(&mut self, project: Project) {
        self.project = project;
        (self.viewer, self.algorithm, self.notice, self.typed_ranks) = Default::default();
        self.inspecting = Inspecting::default();
        self.run.forget();
    }
}
