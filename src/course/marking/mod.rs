//! Marks a program by running it beside the solution, on each of the exercise's cases.

mod compare;
pub mod prediction;
pub mod submission;

pub use compare::Difference;

use super::lesson::{Case, Lesson, Rules};
use super::link::Work;
use crate::finding::{Finding, Kind, Severity, Text};
use crate::job::{Report, Status};
use crate::request::Request;
use crate::wording::Wording;
use crate::{say, text};
use futures::future::LocalBoxFuture;

pub type Runner<'a> = &'a dyn Fn(Request) -> LocalBoxFuture<'a, Report>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Verdict {
    /// Cases of a program, or cells of a prediction.
    pub right: usize,
    /// 0 if it could not be marked, which is not the student's doing.
    pub total: usize,
    /// The first.
    pub failure: Option<Failure>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Failure {
    pub case: Option<Case>,
    pub reason: Text,
    pub finding: Option<Box<Finding>>,
    pub difference: Option<Box<Difference>>,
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

impl Verdict {
    pub fn unmarked(failure: impl Into<Failure>) -> Verdict {
        Verdict { right: 0, total: 0, failure: Some(failure.into()) }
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

/// With the student's run on the case that failed, or else on the first. Stop leaves no verdict.
pub async fn mark(lesson: &Lesson, rules: &Rules, work: &Work, run: Runner<'_>) -> (Option<Verdict>, Trial) {
    let run = |work: &Work, case: &Case| {
        run(Request { time_limit_ms: Some(f64::from(rules.seconds) * 1000.0), ..lesson.request(work, case) })
    };
    let solution = lesson.solution(work.engine());
    let (mut verdict, mut shown) = (Verdict { total: rules.cases.len(), ..Verdict::default() }, None);
    for case in &rules.cases {
        let found = Trial { case: case.clone(), report: run(work, case).await };
        let outcome = match (&solution, mistake(&found.report)) {
            _ if was_stopped(&found.report) => return (None, found),
            (None, _) => return (Some(Verdict::unmarked(text!("mark-other-language"))), found),
            (_, Some(failure)) if has_kind(&failure, Kind::Unsupported) => {
                return (Some(Verdict::unmarked(Failure { reason: text!("mark-lab-failed"), ..failure })), found);
            }
            (_, Some(failure)) => Err(failure),
            (Some(solution), None) => {
                let expected = run(solution, case).await;
                if was_stopped(&expected) {
                    return (None, found);
                }
                let lacking = compare::unmet_requirement(rules, &expected);
                let lacking = lacking.map(|name| text!("mark-solution-lacks-call", name = name).into());
                if let Some(failure) = mistake(&expected).map(|failure| blame_solution(lesson, failure)).or(lacking) {
                    return (Some(Verdict::unmarked(Failure { case: Some(case.clone()), ..failure })), found);
                }
                compare::runs(rules, &expected, &found.report)
            }
        };
        // The other cases would fail in the same way, and an endless program would take its time in each.
        let is_hopeless = found.report.status == Status::NotCompiled
            || outcome.as_ref().is_err_and(|failure| has_kind(failure, Kind::Limit));
        match outcome {
            Ok(()) => (verdict.right, shown) = (verdict.right + 1, shown.or(Some(found))),
            Err(_) if verdict.failure.is_some() => {}
            Err(failure) => {
                (verdict.failure, shown) = (Some(Failure { case: Some(case.clone()), ..failure }), Some(found))
            }
        }
        if is_hopeless {
            break;
        }
    }
    (Some(verdict), shown.expect("an exercise has a case"))
}

fn was_stopped(report: &Report) -> bool {
    report.status == Status::Stopped && report.findings.iter().all(|finding| finding.severity != Severity::Error)
}

fn has_kind(failure: &Failure, kind: Kind) -> bool {
    failure.finding.as_ref().is_some_and(|finding| finding.kind == kind)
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
