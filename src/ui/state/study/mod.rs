//! Studies: the form, the runs that are still to come, and the results.

mod form;
mod plan;
mod table;

pub use form::{COLLECTIVES, Channel, Field, Form};
pub use plan::Planner;
pub use table::table;

use super::Setup;
use crate::finding::{Severity, Text};
use crate::job::{Report, Status};
use crate::picture::study::{Kind, Sample, Study};
use crate::text;
use std::rc::Rc;

/// On this computer a program gets the best of so many runs, as the first also warms the browser's compiler up.
const REPEATS: usize = 2;
/// Of one kind, beside the newest.
const MOST_KEPT: usize = 3;

#[derive(Default)]
pub struct Studies {
    pub form: Form,
    /// Why the form could not be run.
    pub fault: Option<Text>,
    /// Of all kinds, the newest last.
    results: Vec<Outcome>,
    /// The current run is the last.
    plan: Vec<plan::Run>,
}

struct Outcome {
    study: Rc<Study>,
    /// As its planner had it.
    setup: Setup,
    /// The next study stands beside it, and does not replace it.
    is_kept: bool,
}

#[derive(Clone, Debug)]
pub enum StudyAction {
    Choose(Kind),
    Type(Field, String),
    SetChannel(Channel),
    SetGrowth(usize),
    SetCollective(usize),
    SetMeasure(usize),
    ToggleLog,
    ToggleKept,
    /// Those that stand beside the newest.
    DropOthers,
}

impl Studies {
    pub(super) fn apply(&mut self, action: StudyAction) {
        let newest = self.results.iter().rposition(|outcome| outcome.study.kind == self.form.kind);
        let form = &mut self.form;
        self.fault = None;
        match action {
            StudyAction::Choose(kind) => form.kind = kind,
            StudyAction::Type(field, text) => form.set_text(field, text),
            StudyAction::SetChannel(channel) => form.channel = channel,
            StudyAction::SetGrowth(growth) => form.growth = growth,
            StudyAction::SetCollective(nth) => form.collective = nth,
            StudyAction::SetMeasure(nth) => form.set_measure(nth),
            StudyAction::ToggleLog => form.is_linear ^= true,
            StudyAction::ToggleKept => newest.into_iter().for_each(|nth| self.results[nth].is_kept ^= true),
            StudyAction::DropOthers => {
                let newest = newest.map(|nth| self.results.remove(nth));
                self.results.retain(|other| other.study.kind != form.kind);
                self.results.extend(newest);
            }
        }
    }

    fn of_kind(&self) -> impl DoubleEndedIterator<Item = &Outcome> {
        self.results.iter().filter(|outcome| outcome.study.kind == self.form.kind)
    }

    /// Those of the form's kind, the newest last.
    pub fn shown(&self) -> Vec<Rc<Study>> {
        self.of_kind().map(|outcome| outcome.study.clone()).collect()
    }

    pub fn is_newest_kept(&self) -> bool {
        self.of_kind().next_back().is_some_and(|outcome| outcome.is_kept)
    }

    /// `setup` is what a planner would get now.
    pub(super) fn is_outdated(&self, setup: Option<&Setup>) -> bool {
        self.of_kind().next_back().is_some_and(|newest| match self.form.kind.is_scaling() {
            true => setup != Some(&newest.setup),
            false => setup.is_some_and(|setup| setup.settings.cluster != newest.study.cluster),
        })
    }

    /// How many samples the study under way has, and how many it will have.
    pub fn progress(&self) -> Option<(usize, usize)> {
        let study = &self.results.last().filter(|_| !self.plan.is_empty())?.study;
        Some((study.samples.len(), study.planned))
    }

    /// Its samples so far stay. Tells whether one was under way.
    pub(super) fn stop(&mut self) -> bool {
        let was_running = !std::mem::take(&mut self.plan).is_empty();
        self.results.retain(|outcome| !outcome.study.samples.is_empty());
        was_running
    }

    /// `study` has no samples yet.
    pub(super) fn begin(&mut self, study: Study, setup: Setup, runs: Vec<plan::Run>) {
        let repeats = if study.kind.is_scaling() && study.cluster.is_none() { REPEATS } else { 1 };
        self.results.retain(|other| other.is_kept || other.study.kind != study.kind);
        if self.of_kind().count() > MOST_KEPT
            && let Some(oldest) = self.results.iter().position(|other| other.study.kind == study.kind)
        {
            self.results.remove(oldest);
        }
        self.results.push(Outcome { study: Rc::new(Study { planned: runs.len(), ..study }), setup, is_kept: false });
        self.plan = runs.into_iter().rev().flat_map(|run| vec![run; repeats]).collect();
    }

    pub(super) fn next_run(&self) -> Option<&Setup> {
        self.plan.last().map(|(_, setup)| setup)
    }

    /// Whether the study under way runs the student's program.
    pub(super) fn runs_program(&self) -> bool {
        self.results.last().is_some_and(|outcome| outcome.study.kind.is_scaling())
    }

    /// Takes the report of the current run.
    pub(super) fn add(&mut self, report: &Report) -> Option<()> {
        let (point, _) = self.plan.pop()?;
        let study = Rc::make_mut(&mut self.results.last_mut()?.study);
        let earlier = study.samples.pop_if(|sample| sample.point == point).and_then(|sample| sample.time_ms.ok());
        let time_ms = time_of(report, study.kind).map(|time| time.min(earlier.unwrap_or(time)));
        let is_hopeless = report.status == Status::NotCompiled;
        self.plan.retain(|(other, _)| time_ms.is_ok() || !(is_hopeless || *other == point));
        study.samples.push(Sample { point, time_ms });
        Some(())
    }
}

fn time_of(report: &Report, kind: Kind) -> Result<f64, Text> {
    if let Some(error) = report.findings.iter().find(|finding| finding.severity == Severity::Error) {
        return Err(error.text.clone());
    }
    let failed = report.ranks.iter().position(|rank| rank.exit_code != Some(0));
    if report.status != Status::Finished || failed.is_some() {
        return Err(text!("mark-exit-code", rank = failed.unwrap_or(0)));
    }
    if kind.is_scaling() {
        return Ok(report.timings.simulated_ms.unwrap_or(report.timings.run_ms));
    }
    // The lab's own programs print their seconds. A call is over when its last rank has left it.
    let seconds = report.ranks.iter().filter_map(|rank| rank.stdout.trim().parse::<f64>().ok());
    seconds.reduce(f64::max).filter(|&it| it > 0.0).map(|seconds| seconds * 1e3).ok_or(text!("study-too-short"))
}
