//! Runs a program again with the other match of a wildcard, to learn whether that race can do harm.

use super::Outcome;
use crate::check::ranks::Race;
use crate::finding::{Finding, Kind, Severity};
use crate::job::{Report, Status};
use crate::limits;
use crate::request::Request;

/// A rerun may take twice as long as the first run, and this much more.
const SLACK_MS: f64 = 1000.0;
/// A race between equals seldom matters, so it is tried only if the program is this quick.
const QUICK_MS: f64 = 300.0;

/// The first run's report stays as it is, but for the findings about races.
pub struct Retrials {
    report: Report,
    /// The most suspect first, each with the error that its schedule led to.
    races: Vec<(Race, Option<Finding>)>,
    /// The race that is being tried.
    current: Option<usize>,
    tried: usize,
    until_ms: f64,
}

impl Retrials {
    pub fn after(first: Outcome, wall_ms: f64) -> Retrials {
        let races = first.races.into_iter().map(|race| (race, None)).collect();
        Retrials { report: first.report, races, current: None, tried: 0, until_ms: wall_ms + limits::RERUN_MS }
    }

    /// The next run to make of the program in `first`.
    pub fn next(&mut self, first: &Request, wall_ms: f64) -> Option<Request> {
        let run_ms = self.report.timings.run_ms;
        let went_well = self.report.status == Status::Finished && failure(&self.report).is_none();
        if !went_well || !first.schedule.is_empty() || self.tried == limits::RERUNS || wall_ms + run_ms > self.until_ms
        {
            return None;
        }
        let is_worth_it = |race: &Race| (!race.is_symmetric || run_ms < QUICK_MS) && !self.has_failed(race);
        let (index, schedule) = (self.current.map_or(0, |current| current + 1)..self.races.len())
            .filter(|&index| is_worth_it(&self.races[index].0))
            .find_map(|index| Some((index, self.races[index].0.schedule.clone()?)))?;
        (self.current, self.tried) = (Some(index), self.tried + 1);
        Some(Request { schedule, time_limit_ms: Some(2.0 * run_ms + SLACK_MS), ..first.clone() })
    }

    /// A run that left its schedule proves nothing: holding the wildcard back may itself have caused its error.
    pub fn judge(&mut self, rerun: &Outcome) {
        if let (Some(index), true) = (self.current, rerun.has_followed_schedule) {
            self.races[index].1 = failure(&rerun.report).cloned();
        }
    }

    /// One finding for each line with a wildcard.
    pub fn into_report(mut self) -> Report {
        self.races.sort_by_key(|(_, failure)| failure.is_none());
        for (index, (race, failure)) in self.races.iter().enumerate() {
            if !self.races[..index].iter().any(|(earlier, _)| earlier.has_wildcard_of(race)) {
                self.report.findings.push(failure.as_ref().map_or_else(|| race.as_note(), |it| race.as_warning(it)));
            }
        }
        self.report.findings.sort_by_key(|finding| finding.severity);
        self.report
    }

    fn has_failed(&self, race: &Race) -> bool {
        self.races.iter().any(|(other, failure)| failure.is_some() && other.has_wildcard_of(race))
    }
}

/// An error that is the program's own.
fn failure(report: &Report) -> Option<&Finding> {
    let mut errors = report.findings.iter().filter(|finding| finding.severity == Severity::Error);
    errors.find(|finding| !matches!(finding.kind, Kind::Limit | Kind::Unsupported))
}
