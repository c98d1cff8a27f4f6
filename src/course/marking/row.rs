//! How one student fared, in words, and what the class as a whole met most.

use super::{Failure, Verdict};
use crate::course::class::gradebook::Record;
use crate::course::class::roster::Student;
use crate::course::lesson::{Case, command_line};
use crate::say;
use crate::wording::Wording;

/// Characters of a student's text in one line of feedback. A program may print megabytes without a break.
const LINE: usize = 400;

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub student: Student,
    pub verdict: Verdict,
    /// Which of the submission's answers was marked; `None` if it has none.
    pub answer: Option<usize>,
}

/// One kind of mistake, with the number of students who made it and the first that was met.
pub struct Mistake<'a> {
    pub students: usize,
    pub example: &'a Failure,
}

impl Row {
    /// The first of each kind.
    pub fn mistakes(&self) -> Vec<&Failure> {
        let mut kinds: Vec<&Failure> = Vec::new();
        for failure in self.verdict.failure.iter().chain(self.verdict.cases.iter().flat_map(|case| &case.failure)) {
            if failure.reason.id != "mark-not-tried" && !kinds.iter().any(|other| is_alike(other, failure)) {
                kinds.push(failure);
            }
        }
        kinds
    }

    pub fn record(&self, title: &str, wording: &Wording) -> Record {
        let Row { student, verdict, .. } = self;
        let score = verdict.percent();
        let mut lines = vec![title.to_owned(), student.name.clone()];
        lines.push(match score {
            Some(score) => say!(wording, "class-feedback-score", score = score),
            None => say!(wording, "class-not-marked"),
        });
        for (result, number) in verdict.cases.iter().zip(1..).filter(|_| score.is_some()) {
            lines.extend([String::new(), case_title(&result.case, number, result.case.hidden, wording)]);
            match &result.failure {
                None => lines.push(say!(wording, "class-case-passed")),
                // The sentences about a failure quote inputs and expected values.
                Some(_) if result.case.hidden => lines.push(say!(wording, "class-case-failed")),
                Some(failure) => lines.extend(explanation(failure, wording)),
            }
        }
        if verdict.cases.is_empty() || score.is_none() {
            lines.extend(verdict.failure.iter().flat_map(|failure| explanation(failure, wording)));
        }
        let reason =
            verdict.failure.iter().flat_map(|failure| [Some(failure.headline(wording)), failure.cause(wording)]);
        let reason = reason.flatten().map(clipped).collect::<Vec<_>>().join(" ");
        Record { student: student.clone(), score, reason, feedback: lines }
    }
}

/// Counts from 1.
pub fn case_title(case: &Case, number: usize, is_secret: bool, wording: &Wording) -> String {
    if is_secret {
        return say!(wording, "class-case-hidden", number = number);
    }
    let input = [command_line(&case.args), case.stdin.trim().replace('\n', " ")].join(" ");
    clipped(match input.trim() {
        "" => say!(wording, "class-case", number = number, ranks = case.ranks),
        input => say!(wording, "class-case-with-input", number = number, ranks = case.ranks, input = input),
    })
}

/// What went wrong, where, and the first value that differs.
pub fn explanation(failure: &Failure, wording: &Wording) -> Vec<String> {
    let help = failure.finding.as_ref().and_then(|finding| wording.help(&finding.text));
    // The reason itself quotes a line of output.
    let cells = failure.difference.as_ref().filter(|difference| !difference.is_output);
    let pair = cells.and_then(|difference| difference.pairs.iter().find(|pair| pair.differs));
    let value = |value: &Option<String>| clipped(value.clone().unwrap_or("–".into()));
    let lines = [
        Some(wording.text(&failure.reason)),
        failure.cause(wording),
        help,
        pair.map(|pair| say!(wording, "class-expected", value = value(&pair.expected))),
        pair.map(|pair| say!(wording, "class-found", value = value(&pair.found))),
    ];
    lines.into_iter().flatten().map(clipped).collect()
}

/// In one sentence. A finding leads with its kind, as the manual lists it.
pub fn gist(failure: &Failure, wording: &Wording) -> String {
    let kind = failure.finding.as_ref().and_then(|finding| serde_json::to_value(finding.kind).ok());
    clipped(match (kind.as_ref().and_then(|kind| kind.as_str()), failure.cause(wording)) {
        (Some(kind), Some(cause)) => format!("`{kind}` {cause}"),
        _ => wording.text(&failure.reason),
    })
}

/// The most common first. A student counts once for each kind.
pub fn common_mistakes<'a>(rows: impl Iterator<Item = &'a Row>) -> Vec<Mistake<'a>> {
    let mut mistakes: Vec<Mistake> = Vec::new();
    for failure in rows.flat_map(Row::mistakes) {
        let at = mistakes.iter().position(|mistake| is_alike(mistake.example, failure));
        let mut mistake = at.map_or(Mistake { students: 0, example: failure }, |at| mistakes.remove(at));
        mistake.students += 1;
        mistakes.insert(mistakes.partition_point(|other| other.students >= mistake.students), mistake);
    }
    mistakes
}

/// Each case that somebody failed, with its number from 1 and how many did. The most failed comes first.
pub fn failed_cases<'a>(rows: impl Iterator<Item = &'a Row> + Clone) -> Vec<(usize, &'a Case, usize)> {
    let marked = rows.filter(|row| row.verdict.percent().is_some()).map(|row| &row.verdict.cases);
    let mut cases: Vec<(usize, &Case, usize)> = Vec::new();
    for (index, result) in marked.clone().next().into_iter().flatten().enumerate() {
        let count = marked.clone().filter(|cases| cases.get(index).is_some_and(|it| it.failure.is_some())).count();
        cases.insert(cases.partition_point(|other| other.2 >= count), (index + 1, &result.case, count));
    }
    cases.retain(|case| case.2 > 0);
    cases
}

fn is_alike(left: &Failure, right: &Failure) -> bool {
    match (&left.finding, &right.finding) {
        (Some(left), Some(right)) => left.kind == right.kind,
        (None, None) => left.reason.id == right.reason.id,
        _ => false,
    }
}

fn clipped(mut text: String) -> String {
    if let Some((end, _)) = text.char_indices().nth(LINE) {
        text.replace_range(end.., "…");
    }
    text
}
