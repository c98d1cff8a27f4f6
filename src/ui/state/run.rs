//! The run under way, the last one's recording, and the sweep over rank counts.

use super::{Effect, File, Language, Notice, State};
use crate::check::Choice;
use crate::course::link::Work;
use crate::job::{Mode, Printed, Progress, RankOutput, Report, Request, Status};
use crate::picture::{Recording, Sweep};
use crate::toolchain::python::likeliest_start;
use std::rc::Rc;

/// A program that took less than this runs again by itself when the rank count changes.
const CHEAP_MS: f64 = 1500.0;
/// A sweep keeps the best of this many runs, as the first also warms the browser's compiler up.
const SWEEP_REPEATS: usize = 2;

#[derive(Default)]
pub struct Run {
    /// Tells the current run from earlier ones, whose late news is ignored.
    ticket: u32,
    /// `None` when nothing runs.
    pub progress: Option<Progress>,
    /// What the ranks have printed so far, until the report brings all of it.
    pub printed: Option<Vec<RankOutput>>,
    pub recording: Option<Rc<Recording>>,
    /// The recording was made when the site was built.
    pub is_replayed: bool,
    pub sweep: Option<Sweep>,
    /// The runs that the sweep has yet to finish, the current one last.
    sweep_plan: Vec<Request>,
    started_files: Vec<File>,
    started_with: (Work, Mode),
    recorded_files: Vec<File>,
}

#[derive(Clone, Debug)]
pub enum RunAction {
    Start,
    /// With the wildcard matches that make a race fail.
    StartSchedule(Vec<Choice>),
    StartSweep {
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
        self.sweep_plan.clear();
    }

    pub(in crate::ui) fn is_current(&self, ticket: u32) -> bool {
        ticket == self.ticket
    }

    pub fn output(&self) -> &[RankOutput] {
        self.printed
            .as_ref()
            .or(self.recording.as_ref().map(|recording| &recording.report.ranks))
            .map_or(&[], |ranks| ranks)
    }

    /// Whether the recording's line numbers still hold for `file`.
    pub fn has_recorded(&self, file: &File) -> bool {
        self.recorded_files.iter().any(|recorded| recorded.name == file.name && recorded.bytes == file.bytes)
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
        self.printed.iter_mut().for_each(|ranks| Printed::add_to(ranks, &news));
    }

    fn continue_sweep(&mut self, ranks: u32, report: &Report) -> Option<Effect> {
        let has_worked = report.status == Status::Finished && report.ranks.iter().all(|rank| rank.exit_code == Some(0));
        let times = &mut self.sweep.as_mut()?.times;
        let earlier = times.pop_if(|(earlier, _)| *earlier == ranks).and_then(|(_, time)| time);
        times.push((ranks, has_worked.then(|| report.timings.run_ms.min(earlier.unwrap_or(f64::MAX)))));
        self.sweep_plan.retain(|request| has_worked || request.ranks != ranks);
        Some(self.launch(self.sweep_plan.last()?.clone()))
    }
}

impl State {
    pub(in crate::ui) fn apply_to_run(&mut self, action: RunAction) -> Option<Effect> {
        match action {
            RunAction::Start => return self.start(Vec::new()),
            RunAction::StartSchedule(schedule) => return self.start(schedule),
            RunAction::StartSweep { cores } => return self.start_sweep(cores),
            RunAction::Stop => {
                // A sweep's run has no report worth showing; any other has its output so far.
                if !std::mem::take(&mut self.run.sweep_plan).is_empty() {
                    (self.run.ticket, self.run.progress) = (self.run.ticket + 1, None);
                }
                return Some(Effect::Stop);
            }
            RunAction::Progressed(ticket, _) | RunAction::Ended(ticket, _) if ticket != self.run.ticket => {}
            RunAction::Progressed(_, progress) => self.run.advance(progress),
            RunAction::Ended(_, report) => {
                (self.run.ticket, self.run.progress, self.run.printed) = (self.run.ticket + 1, None, None);
                match self.run.sweep_plan.pop() {
                    Some(request) => return self.run.continue_sweep(request.ranks, &report),
                    None => self.record(*report),
                }
            }
        }
        None
    }

    /// The files have changed since the run that is on show.
    pub fn is_outdated(&self) -> bool {
        let files = &self.project.files;
        self.run.recording.is_some()
            && (files.len() != self.run.recorded_files.len() || !files.iter().all(|file| self.run.has_recorded(file)))
    }

    /// What Run would start is already being fetched or compiled.
    pub(super) fn is_preparing_this_run(&self) -> bool {
        matches!(self.run.progress, Some(Progress::Queued | Progress::Downloading { .. } | Progress::Compiling))
            && self.run.sweep_plan.is_empty()
            && self.run.started_with == (self.work(), self.mode)
    }

    pub(super) fn is_cheap_to_repeat(&self) -> bool {
        let was_quick = self.run.recording.as_ref().is_some_and(|recording| recording.report.timings.run_ms < CHEAP_MS);
        (was_quick && !self.is_outdated()) || self.runs_by_itself()
    }

    /// What the Run button would run.
    pub fn request(&self) -> Result<Request, Notice> {
        let project = &self.project;
        let words = |text: &String| shlex::split(text).ok_or_else(|| Notice::UnclosedQuote { text: text.clone() });
        let files = project.files_to_run().map(|file| (file.name.clone(), file.bytes.to_vec())).collect();
        // Lessons come in two languages, and the open file decides which one runs.
        let python = project.leading_file().filter(|file| file.language() == Some(Language::Python));
        Ok(Request {
            main: python.and_then(|file| likeliest_start(&files, Some(&file.name))).cloned(),
            files,
            flags: words(&project.flags)?,
            args: words(&project.arguments)?,
            stdin: project.stdin.clone(),
            ranks: self.ranks,
            mode: self.mode,
            algorithm: self.algorithm,
            ..Request::default()
        })
    }

    fn checked_request(&mut self) -> Option<Request> {
        self.notice.take_if(|notice| matches!(notice, Notice::UnclosedQuote { .. }));
        self.request().map_err(|notice| self.notice = Some(notice)).ok()
    }

    fn start(&mut self, schedule: Vec<Choice>) -> Option<Effect> {
        let request = Request { schedule, ..self.checked_request()? };
        self.run.sweep_plan.clear();
        self.run.is_replayed = false;
        self.run.started_files = self.project.files.clone();
        self.run.started_with = (self.work(), self.mode);
        self.run.printed = Some(vec![RankOutput::default(); self.ranks as usize]);
        self.viewer.is_playing = false;
        Some(self.run.launch(request))
    }

    fn start_sweep(&mut self, cores: u32) -> Option<Effect> {
        let request = Request { mode: Mode::Fast, ..self.checked_request()? };
        let counts = Sweep::rank_counts(cores, self.ranks).into_iter().rev();
        self.run.sweep_plan =
            counts.flat_map(|ranks| vec![Request { ranks, ..request.clone() }; SWEEP_REPEATS]).collect();
        (self.run.sweep, self.run.printed) = (Some(Sweep { cores, times: Vec::new() }), None);
        Some(self.run.launch(self.run.sweep_plan.last()?.clone()))
    }

    fn record(&mut self, report: Report) {
        if self.run.recorded_files != self.run.started_files {
            self.run.sweep = None;
        }
        self.run.recorded_files = self.run.started_files.clone();
        self.notice.take_if(|notice| matches!(notice, Notice::MistakenLanguage { .. } | Notice::PastedFortran { .. }));
        let has_compiled = report.status != Status::NotCompiled;
        let earlier = self.run.recording.replace(Rc::new(Recording::new(report)));
        self.look_at_new_run(earlier.as_deref());
        if let Some(notice) = (!has_compiled).then(|| self.project.language_notice()).flatten() {
            self.notice = Some(notice);
        }
    }
}
