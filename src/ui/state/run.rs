//! The run under way, the last one's recording, and the runs of a study.

use super::study::{COLLECTIVES, Planner, Studies};
use super::{Effect, File, Notice, Setup, State};
use crate::course::files::Files;
use crate::course::lesson::Case;
use crate::finding::Choice;
use crate::job::{Report, Status};
use crate::language::Engine;
use crate::picture::Recording;
use crate::picture::study::{Kind, Study};
use crate::progress::Progress;
use crate::request::{Mode, Request};
use std::rc::Rc;

/// A program that took less than this runs again by itself when the rank count changes.
const CHEAP_MS: f64 = 1500.0;

#[derive(Default)]
pub struct Run {
    /// Tells the current run from earlier ones, whose late news is ignored.
    ticket: u32,
    /// `None` when nothing runs.
    pub progress: Option<Progress>,
    /// What the ranks have printed so far, until the report brings all of it.
    pub printed: Option<Report>,
    pub recording: Option<Rc<Recording>>,
    /// The recording was made when the site was built.
    pub is_replayed: bool,
    pub studies: Studies,
    pub(super) started: Start,
    pub(super) recorded: Start,
}

/// The page as it was when a run started.
#[derive(Clone, Default)]
pub(super) struct Start {
    pub setup: Setup,
    pub files: Vec<File>,
    /// An exercise's case, which ran in place of the setup's settings.
    pub case: Option<Case>,
}

#[derive(Clone, Debug)]
pub enum RunAction {
    Start,
    /// With the wildcard matches that make a race fail.
    StartSchedule(Vec<Choice>),
    StartStudy {
        cores: u32,
    },
    Stop,
    Progressed(u32, Progress),
    Ended(u32, Box<Report>),
}

impl Run {
    pub(super) fn forget(&mut self) {
        *self = Run { ticket: self.ticket + 1, ..Run::default() };
    }

    /// Ignores all further news of the run under way.
    pub(in crate::ui) fn abandon(&mut self) {
        (self.ticket, self.progress, self.printed) = (self.ticket + 1, None, None);
        self.studies.stop();
    }

    pub(in crate::ui) fn is_current(&self, ticket: u32) -> bool {
        ticket == self.ticket
    }

    /// What holds the output on show.
    pub fn output(&self) -> Option<&Report> {
        self.printed.as_ref().or(self.recording.as_ref().map(|recording| &recording.report))
    }

    /// For a run that an exercise makes in place of the one that was started.
    pub(in crate::ui) fn restate(&mut self, files: Files, settings: Request) {
        let Start { setup, files: started, .. } = &mut self.started;
        started.retain(|file| files.get(&file.name) == Some(&file.bytes));
        let open = setup.settings.open.take();
        *setup = Setup { files, settings: Request { open, files: Default::default(), ..settings } };
    }

    fn launch(&mut self, request: Request) -> Effect {
        self.ticket += 1;
        self.progress = Some(Progress::Compiling);
        Effect::Run { ticket: self.ticket, request }
    }

    fn advance(&mut self, progress: Progress) {
        let Progress::Printed(news) = progress else {
            self.progress = Some(progress);
            return;
        };
        self.printed.iter_mut().for_each(|report| report.add_printed(&news));
    }

    fn launch_next_of_study(&mut self) -> Option<Effect> {
        Some(self.launch(self.studies.next_run()?.request()))
    }
}

impl State {
    pub(in crate::ui) fn apply_to_run(&mut self, action: RunAction) -> Option<Effect> {
        match action {
            RunAction::Start => return self.start(Vec::new()),
            RunAction::StartSchedule(schedule) => return self.start(schedule),
            RunAction::StartStudy { cores } => return self.start_study(cores),
            RunAction::Stop => {
                // Entering a count that was just typed would start another run.
                self.enter_ranks().ok();
                // A study's run has no report worth showing; any other has its output so far.
                if self.run.studies.stop() {
                    (self.run.ticket, self.run.progress) = (self.run.ticket + 1, None);
                }
                return Some(Effect::Stop);
            }
            RunAction::Progressed(ticket, _) | RunAction::Ended(ticket, _) if ticket != self.run.ticket => {}
            RunAction::Progressed(_, progress) => self.run.advance(progress),
            RunAction::Ended(_, report) => {
                (self.run.ticket, self.run.progress, self.run.printed) = (self.run.ticket + 1, None, None);
                let studies = &mut self.run.studies;
                // A program that does not compile ends its study, and shows why.
                if studies.next_run().is_some() && !(report.status == Status::NotCompiled && studies.runs_program()) {
                    studies.add(&report);
                    return self.run.launch_next_of_study();
                }
                studies.stop();
                self.record(*report);
            }
        }
        None
    }

    /// What Run would start is already being fetched or compiled.
    pub(super) fn is_preparing_this_run(&self) -> bool {
        matches!(self.run.progress, Some(Progress::Queued | Progress::Downloading { .. } | Progress::Compiling))
            && self.run.studies.next_run().is_none()
            && self.typed_ranks.is_none()
            && (self.mode == Mode::Fast || self.inspecting.started == self.breakpoints())
            && self.run.started.case.is_none()
            && self.has_setup(&self.run.started.setup)
    }

    pub(super) fn is_cheap_to_repeat(&self) -> bool {
        let was_quick = self.run.recording.as_ref().is_some_and(|recording| recording.report.timings.run_ms < CHEAP_MS);
        (was_quick && self.has_setup(&self.run.recorded.setup.on(self.ranks))) || self.runs_by_itself()
    }

    /// `None`, with a notice, if a setting is faulty.
    fn note_start(&mut self) -> Option<Setup> {
        self.notice.take_if(|notice| matches!(notice, Notice::UnclosedQuote { .. }));
        let setup = self.enter_ranks().and_then(|()| self.setup()).map_err(|notice| self.notice = Some(notice)).ok()?;
        self.run.started = Start { setup: setup.clone(), files: self.project.files.clone(), case: None };
        Some(setup)
    }

    fn start(&mut self, schedule: Vec<Choice>) -> Option<Effect> {
        let breakpoints = if self.mode == Mode::Check { self.breakpoints() } else { Vec::new() };
        let request = Request { schedule, breakpoints, ..self.note_start()?.request() };
        self.inspecting.started = request.breakpoints.clone();
        self.run.studies.stop();
        self.run.printed = Some(Report::without_run(Status::Stopped, self.ranks, Vec::new()));
        self.viewer.is_playing = false;
        Some(self.run.launch(request))
    }

    /// With the setup that a study would start from. `cores` are those of this computer.
    pub fn planner<'a>(&'a self, setup: &'a Setup, cores: u32) -> Planner<'a> {
        let engine = self.project.leading_file().and_then(|file| Engine::of(&file.name)).unwrap_or_default();
        Planner { form: &self.run.studies.form, setup, ranks: self.ranks, engine, cores }
    }

    fn start_study(&mut self, cores: u32) -> Option<Effect> {
        self.note_start()?;
        let setup = self.setup_for_study()?;
        let runs = self.planner(&setup, cores).runs();
        let studies = &mut self.run.studies;
        studies.fault = runs.as_ref().err().cloned();
        let name = match studies.form.kind {
            Kind::Strong | Kind::Weak => self.project.leading_file().map_or("", |file| &file.name),
            Kind::PingPong => "",
            Kind::Collective | Kind::CollectiveBySize => COLLECTIVES[studies.form.collective].0,
        };
        let (kind, cluster) = (studies.form.kind, setup.settings.cluster);
        studies.begin(Study { kind, name: name.into(), cluster, cores, ..Study::default() }, setup, runs.ok()?);
        self.run.printed = None;
        self.run.launch_next_of_study()
    }

    fn record(&mut self, report: Report) {
        (self.run.recorded, self.run.is_replayed) = (self.run.started.clone(), false);
        self.notice.take_if(|notice| matches!(notice, Notice::MistakenLanguage { .. } | Notice::PastedFortran { .. }));
        let has_compiled = report.status != Status::NotCompiled;
        let mut recording = Recording::new(report);
        recording.files = self.run.recorded.setup.files.iter().map(|(name, it)| (name.clone(), it.0.clone())).collect();
        let earlier = self.run.recording.replace(Rc::new(recording));
        self.leave_variables_of_error();
        self.look_at_new_run(earlier.as_deref());
        self.inspect_new_run();
        if let Some(notice) = (!has_compiled).then(|| self.project.language_notice()).flatten() {
            self.notice = Some(notice);
        }
    }
}
