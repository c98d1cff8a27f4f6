//! What the solution gives on one case: all that marking needs of it, and that a students' copy records.

use super::balance::Division;
use super::output::{self, Printout};
use super::{Failure, flow, method};
use crate::course::lesson::{Case, Rules, Way};
use crate::finding::Kind;
use crate::job::Report;
use crate::language::Engine;
use crate::text;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Expected {
    pub engine: Engine,
    pub case: Case,
    /// By rank, as the next two. Empty where the output is not compared.
    printed: Vec<Printout>,
    /// Whose data the rank's result needs.
    pub senders: Vec<Vec<usize>>,
    /// Empty where the output or the files show the result.
    received: Vec<Vec<Vec<f64>>>,
    /// Of a solution that prints nothing.
    written: Vec<(String, String)>,
    pub ways: Vec<Way>,
    pub division: Option<Division>,
    /// A second run has shown which numbers change.
    pub is_steady: bool,
    /// Whether the output changes when the messages are spoilt, once that has been tried.
    pub needs_messages: Option<bool>,
}

impl Expected {
    pub fn new(rules: &Rules, engine: Engine, case: &Case, report: &Report) -> Expected {
        let has_race = report.findings.iter().any(|finding| finding.kind == Kind::MessageRace);
        let compared = report.ranks.iter().filter(|_| rules.compares_output);
        let printed: Vec<_> = compared.map(|rank| Printout::new(&rank.stdout, has_race)).collect();
        let prints = |rank: usize| printed.get(rank).is_some_and(|printout| !printout.lines.is_empty());
        let is_silent = !(0..printed.len()).any(prints);
        let written: Vec<_> =
            report.written.iter().filter(|_| is_silent).map(|(name, file)| (name.clone(), as_text(&file.0))).collect();

        let mut senders = flow::senders(report);
        let shows_result = !written.is_empty() || (0..senders.len()).any(|it| prints(it) && !senders[it].is_empty());
        if shows_result {
            senders.iter_mut().enumerate().filter(|(rank, _)| !prints(*rank)).for_each(|(_, list)| list.clear());
        }
        let takes = |way: &Way| report.calls.iter().any(|call| method::way_of(call) == Some(*way));
        Expected {
            engine,
            case: case.clone(),
            received: if shows_result || !is_silent && !rules.communicates {
                Vec::new()
            } else {
                flow::receipts(report)
            },
            printed,
            senders,
            written,
            ways: Way::ALL.into_iter().filter(takes).collect(),
            division: None,
            is_steady: false,
            needs_messages: None,
        }
    }

    /// Whether a rank that prints has received data.
    pub fn prints_what_arrives(&self) -> bool {
        self.printed
            .iter()
            .zip(&self.senders)
            .any(|(printed, senders)| !printed.lines.is_empty() && !senders.is_empty())
    }

    pub fn steady(&mut self, again: &Report, tolerance: f64) {
        self.printed.iter_mut().zip(&again.ranks).for_each(|(printed, rank)| printed.steady(&rank.stdout, tolerance));
        self.is_steady = true;
    }

    /// With `by_any_rank` the lines may come from other ranks than in the solution.
    pub fn compare_output(&self, report: &Report, tolerance: f64, by_any_rank: bool) -> Result<(), Failure> {
        let found: Vec<&str> = report.ranks.iter().map(|rank| rank.stdout.as_str()).collect();
        output::compare(&self.printed, &found, tolerance).or_else(|failure| {
            let mut all = Printout::default();
            for printout in &self.printed {
                all.unsteady.extend(printout.unsteady.iter().map(|(line, place)| (all.lines.len() + line, *place)));
                all.lines.extend_from_slice(&printout.lines);
                all.in_any_order |= printout.in_any_order;
            }
            let is_right = by_any_rank && output::compare(&[all], &[&found.join("\n")], tolerance).is_ok();
            if is_right { Ok(()) } else { Err(failure) }
        })
    }

    /// The result, where it is not printed.
    pub fn compare_data(&self, report: &Report, tolerance: f64) -> Result<(), Failure> {
        for (name, text) in &self.written {
            let found = report.written.get(name).map(|file| as_text(&file.0)).unwrap_or_default();
            output::compare(&[Printout::new(text, false)], &[&found], tolerance)
                .map_err(|failure| Failure { reason: text!("mark-wrong-file", name = name), ..failure })?;
        }
        flow::compare(&self.received, report, tolerance)
    }
}

/// Other bytes than text are whole numbers, sixteen to a line.
fn as_text(file: &[u8]) -> String {
    match str::from_utf8(file) {
        Ok(text) => text.into(),
        Err(_) => file.chunks(16).map(|bytes| format!("{bytes:?}\n")).collect(),
    }
}
