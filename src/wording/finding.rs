//! A finding in words, as `mpilab.run` reports it and as a compiler would print it.

use super::Wording;
use super::python::in_python;
use crate::finding::{Choice, Finding, Kind, Place, Severity, Text, Wait};
use crate::language::Engine;
use crate::rank::{Rank, rank_ranges};
use crate::say;
use serde::Serialize;
use std::collections::BTreeSet;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct WordedFinding {
    pub kind: Kind,
    pub severity: Severity,
    /// The first line is the headline; each detail follows on a line of its own.
    pub message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub help: Option<String>,
    pub places: Vec<Place>,
    pub waits: Vec<Wait>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub schedule: Vec<Choice>,
    /// All of the above for a terminal, without a final newline.
    pub text: String,
}

impl Wording {
    pub fn finding(&self, finding: &Finding) -> WordedFinding {
        let is_python = finding.places.first().is_some_and(|place| Engine::Python.runs(&place.file));
        // The messages named `python-…` quote the program.
        let respell = |text: &Text, sentence: String| match is_python && !text.id.starts_with("python-") {
            true => in_python(&sentence),
            false => sentence,
        };
        let help_for = |text: &Text| {
            let for_python = Text { id: format!("{}-python", text.id), ..text.clone() };
            let help = if is_python && self.has(&for_python.id) { self.text(&for_python) } else { self.help(text)? };
            Some(respell(text, help))
        };
        let texts = || std::iter::once(&finding.text).chain(&finding.details);
        let message = texts().map(|text| respell(text, self.text(text))).collect::<Vec<_>>().join("\n");
        let mut helps: Vec<String> = Vec::new();
        for help in texts().filter_map(help_for) {
            if !help.is_empty() && !helps.contains(&help) {
                helps.push(help);
            }
        }
        let help = (!helps.is_empty()).then(|| helps.join("\n"));
        WordedFinding {
            text: self.for_terminal(finding, &message, help.as_deref()),
            kind: finding.kind,
            severity: finding.severity,
            message,
            help,
            places: finding.places.clone(),
            waits: finding.waits.clone(),
            schedule: finding.schedule.clone(),
        }
    }

    pub fn severity(&self, severity: Severity) -> String {
        let id = match severity {
            Severity::Error => "severity-error",
            Severity::Warning => "severity-warning",
            Severity::Note => "severity-note",
        };
        say!(self, id)
    }

    /// "main.c:13, ranks 0–2", leaving out what is unknown.
    pub fn place(&self, place: &Place, ranks: &[Rank]) -> String {
        let line = if place.line == 0 { place.file.clone() } else { format!("{}:{}", place.file, place.line) };
        let ranks = if ranks.is_empty() { String::new() } else { self.ranks(ranks) };
        [line, ranks].into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
    }

    /// "rank 3" or "ranks 0–2, 5".
    pub fn ranks(&self, ranks: &[Rank]) -> String {
        let ranks = BTreeSet::from_iter(ranks.iter().copied());
        say!(self, "rank-list", count = ranks.len(), list = rank_ranges(ranks))
    }

    fn for_terminal(&self, finding: &Finding, message: &str, help: Option<&str>) -> String {
        let places = places_by_line(&finding.places);
        let mut places = places.iter().map(|(place, ranks)| self.place(place, ranks));
        let mut lines = message.lines();
        let (headline, first_place) = (lines.next().unwrap_or_default(), places.next().unwrap_or_default());
        let first = format!("{}: {headline}        {first_place}", self.severity(finding.severity));
        let mut text = vec![first.trim_end().to_owned()];
        text.extend(lines.map(str::to_owned));
        text.extend(places.map(|place| say!(self, "finding-also-at", place = place)));
        text.extend(help.map(|help| say!(self, "finding-help", help = help.replace('\n', "\n    "))));
        text.join("\n  ")
    }
}

/// Each source line once, in the order of first mention, with the ranks that were there.
pub fn places_by_line(places: &[Place]) -> Vec<(&Place, Vec<Rank>)> {
    let mut lines: Vec<(&Place, Vec<Rank>)> = Vec::new();
    for place in places {
        match lines.iter_mut().find(|(known, _)| known.line == place.line && known.file == place.file) {
            Some((_, ranks)) => ranks.extend(place.rank),
            None => lines.push((place, Vec::from_iter(place.rank))),
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::finding::Argument;

    #[test]
    fn a_finding_reads_like_a_compilers() {
        let source =
            "past = MPI_Scatter reads past `{ $name }`\n  .help = the count is per rank.\nholds = It holds 10.";
        let wording = Wording::translated("en".parse().unwrap(), source.into());
        let place = |rank, line| Place { rank: Some(Rank(rank)), file: "main.c".into(), line, call: None };
        let worded = wording.finding(&Finding {
            bearing: crate::finding::Bearing::Independent,
            kind: Kind::BufferTooSmall,
            severity: Severity::Error,
            text: Text { id: "past".into(), arguments: vec![("name".into(), Argument::Word("values".into()))] },
            details: vec![Text { id: "holds".into(), arguments: Vec::new() }],
            places: vec![place(0, 13), place(1, 12), place(2, 12), place(3, 12), place(5, 12)],
            waits: Vec::new(),
            schedule: Vec::new(),
        });
        assert_eq!(worded.message, "MPI_Scatter reads past `values`\nIt holds 10.");
        assert_eq!(worded.help.as_deref(), Some("the count is per rank."));
        let lines = [
            "error: MPI_Scatter reads past `values`        main.c:13, rank 0",
            "  It holds 10.",
            "  see also main.c:12, ranks 1–3, 5",
            "  help: the count is per rank.",
        ];
        assert_eq!(worded.text, lines.join("\n"));
    }
}
