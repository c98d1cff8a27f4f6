//! Marks a program by its results and by the exercise's stated rules. `docs/lesson-format.md` says when a case passes.

pub mod answers;
mod balance;
mod expected;
mod flow;
mod marker;
mod method;
mod output;
pub mod prediction;
pub mod row;
pub mod submission;

pub use marker::{Marker, mark, students_copy};

use super::lesson::{Case, Lesson};
use crate::finding::{Finding, Kind, Severity, Text};
use crate::job::{Report, Status};
use crate::request::Request;
use crate::wording::Wording;
use crate::{say, text};
use futures::future::LocalBoxFuture;

pub type Runner<'a> = &'a dyn Fn(Request) -> LocalBoxFuture<'a, Report>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Verdict {
    /// The weights of a program's cases, or cells of a prediction.
    pub right: usize,
    /// 0 if it could not be marked, which is not the student's doing.
    pub total: usize,
    /// The first.
    pub failure: Option<Failure>,
    /// One for each case of a program that could be marked.
    pub cases: Vec<CaseResult>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CaseResult {
    pub case: Case,
    pub failure: Option<Failure>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Failure {
    pub case: Option<Box<Case>>,
    pub reason: Text,
    pub finding: Option<Box<Finding>>,
    pub difference: Option<Box<Difference>>,
}

/// Cells or lines, side by side.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Difference {
    pub is_output: bool,
    /// The index of the first of `pairs`.
    pub start: usize,
    pub pairs: Vec<Pair>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Pair {
    pub expected: Option<String>,
    pub found: Option<String>,
    pub differs: bool,
}

/// A run of the student's program on one case.
#[derive(Clone, Debug)]
pub struct Trial {
    pub case: Case,
    pub report: Report,
}

impl From<Text> for Failure {
    fn from(reason: Text) -> Failure {
        Failure { reason, ..Failure::default() }
    }
}

impl CaseResult {
    fn new(case: &Case, failure: Option<Failure>) -> CaseResult {
        CaseResult { case: case.clone(), failure: failure.map(|it| Failure { case: Some(case.clone().into()), ..it }) }
    }
}

impl Verdict {
    fn of(cases: Vec<CaseResult>) -> Verdict {
        let weight = |result: &CaseResult| usize::from(result.case.weight);
        Verdict {
            right: cases.iter().filter(|result| result.failure.is_none()).map(weight).sum(),
            total: cases.iter().map(weight).sum(),
            failure: cases.iter().find_map(|result| result.failure.clone()),
            cases,
        }
    }

    pub fn unmarked(failure: impl Into<Failure>) -> Verdict {
        Verdict { failure: Some(failure.into()), ..Verdict::default() }
    }

    /// Rounded down, so that 100 means passed.
    pub fn percent(&self) -> Option<u32> {
        (100 * self.right).checked_div(self.total).map(|percent| percent as u32)
    }

    pub fn has_passed(&self) -> bool {
        self.percent() == Some(100)
    }
}

impl Failure {
    /// With the page of `pairs` that holds the first difference.
    fn showing(reason: Text, is_output: bool, pairs: Vec<Pair>) -> Failure {
        let start = pairs.iter().position(|pair| pair.differs).unwrap_or(0) / output::SHOWN * output::SHOWN;
        let pairs = pairs.into_iter().skip(start).take(output::SHOWN).collect();
        Failure { difference: Some(Box::new(Difference { is_output, start, pairs })), ..reason.into() }
    }

    fn has_kind(&self, kind: Kind) -> bool {
        self.finding.as_ref().is_some_and(|finding| finding.kind == kind)
    }

    /// On which case, and why.
    pub fn headline(&self, wording: &Wording) -> String {
        let Some(case) = &self.case else { return wording.text(&self.reason) };
        let input = [super::lesson::command_line(&case.args), case.stdin.trim().replace('\n', " ")].join(" ");
        let case = match input.trim() {
            "" => say!(wording, "mark-case", ranks = case.ranks),
            input => say!(wording, "mark-case-with-input", ranks = case.ranks, input = input),
        };
        format!("{case} {}", wording.text(&self.reason))
    }

    /// The finding, with its file and line.
    pub fn cause(&self, wording: &Wording) -> Option<String> {
        let finding = self.finding.as_ref()?;
        let place = finding.places.first().map(|place| wording.place(place, &[])).filter(|place| !place.is_empty());
        Some(place.map(|place| place + ": ").unwrap_or_default() + &wording.text(&finding.text))
    }
}

fn was_stopped(report: &Report) -> bool {
    report.status == Status::Stopped && report.findings.iter().all(|finding| finding.severity != Severity::Error)
}

/// What is wrong with a run on its own. Warnings count, as such a program can fail on a cluster.
pub fn mistake(report: &Report) -> Option<Failure> {
    let findings = report
        .findings
        .iter()
        .filter(|finding| finding.severity != Severity::Note && finding.kind != Kind::CompileWarning);
    if let Some(finding) = findings.min_by_key(|finding| finding.severity) {
        let reason = match (report.status, finding.severity) {
            (Status::NotCompiled, _) => text!("mark-not-compiled"),
            (_, Severity::Warning) => text!("mark-lucky"),
            _ => text!("mark-error"),
        };
        return Some(Failure { finding: Some(Box::new(finding.clone())), ..reason.into() });
    }
    let rank = report.ranks.iter().position(|rank| rank.exit_code != Some(0))?;
    Some(text!("mark-exit-code", rank = rank).into())
}

fn blame_solution(lesson: &Lesson, mut failure: Failure) -> Failure {
    // A solution runs under the name of the file that it replaces, but its author must find the line.
    for place in failure.finding.iter_mut().flat_map(|finding| &mut finding.places) {
        place.file = lesson.solution_of(&place.file).unwrap_or(&place.file).to_owned();
    }
    if failure.finding.is_some() { Failure { reason: text!("mark-solution-failed"), ..failure } } else { failure }
}
