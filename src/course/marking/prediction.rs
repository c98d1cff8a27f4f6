//! A question about one call of a run: what the ranks hold before it, and the cells that it fills.

use super::{Failure, Verdict, mistake};
use crate::job::Report;
use crate::mpi::{Rank, Role};
use crate::picture::full_value;
use crate::trace::{Buffer, Value};
use crate::{limits, text};

/// A fraction need be right to three digits only.
const TOLERANCE: f64 = 5e-3;

#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    pub call: String,
    pub op: Option<String>,
    pub root: Option<Rank>,
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub rank: Rank,
    pub given: Option<Cells>,
    pub asked: Option<Cells>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Cells {
    pub name: String,
    /// Each with its place in the buffer, which a datatype's gaps make differ from its place here.
    pub values: Vec<(i64, Value)>,
}

impl Question {
    /// Asks about each rank's first call of `function`.
    pub fn new(report: &Report, function: &str) -> Result<Question, Failure> {
        if super::was_stopped(report) {
            return Err(text!("mark-stopped").into());
        }
        if let Some(failure) = mistake(report) {
            return Err(Failure { reason: text!("predict-program-failed"), ..failure });
        }
        let mut calls: Vec<_> = report.calls.iter().filter(|call| call.name == function).collect();
        calls.dedup_by_key(|call| call.rank);
        let rows = calls.iter().map(|call| {
            let sends = |buffer: &&Buffer| buffer.parts.iter().any(|part| part.role == Role::Send);
            let asked = call.buffers.iter().find(|buffer| buffer.role == Role::Recv);
            Row {
                rank: call.rank,
                given: call.buffers.iter().find(sends).map(|buffer| Cells::new(buffer, &buffer.before)),
                asked: asked.map(|buffer| Cells::new(buffer, &buffer.after)),
            }
        });
        let (op, root) = calls.first().map(|call| (call.op.clone(), call.root)).unwrap_or_default();
        let question = Question { call: function.into(), op, root, rows: rows.collect() };
        let shown = calls
            .iter()
            .flat_map(|call| &call.buffers)
            .fold(0, |cells: u64, buffer| cells.saturating_add(buffer.length));
        if question.wanted().next().is_none() {
            Err(text!("predict-no-call", name = function).into())
        } else if shown > limits::PREDICTED_CELLS as u64 {
            Err(text!("predict-too-large", name = function, most = limits::PREDICTED_CELLS).into())
        } else {
            Ok(question)
        }
    }

    /// Whether each cell is right, row by row.
    pub fn check(&self, answers: &[String]) -> Vec<bool> {
        let is_answered = |(index, value)| answers.get(index).is_some_and(|answer: &String| is_right(answer, value));
        self.wanted().enumerate().map(is_answered).collect()
    }

    pub fn mark(&self, answers: &[String]) -> Verdict {
        let cells = self.check(answers);
        let (right, total) = (cells.iter().filter(|&&is_right| is_right).count(), cells.len());
        let failure = (right < total).then(|| text!("predict-wrong", wrong = total - right).into());
        Verdict { right, total, failure, cases: Vec::new() }
    }

    fn wanted(&self) -> impl Iterator<Item = &Value> {
        self.rows.iter().flat_map(|row| &row.asked).flat_map(|cells| &cells.values).map(|(_, value)| value)
    }
}

impl Cells {
    fn new(buffer: &Buffer, values: &[Value]) -> Cells {
        let places = buffer.offsets.iter().map(|offset| offset.checked_div(buffer.element_extent as i64).unwrap_or(0));
        Cells { name: buffer.name.clone().unwrap_or_default(), values: places.zip(values.iter().cloned()).collect() }
    }
}

/// Takes numbers as people type them: with a decimal comma, a real minus sign, or a Japanese keyboard's wide digits.
fn is_right(answer: &str, value: &Value) -> bool {
    let plain = |letter: char| match letter {
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(letter) - 0xfee0) as u8),
        '−' | '–' | 'ー' => '-',
        '、' => ',',
        _ => letter,
    };
    let answer: String = answer.trim().chars().map(plain).collect();
    let wanted = leaves(value);
    let fits = |given: Vec<&str>| {
        given.len() == wanted.len() && given.iter().zip(&wanted).all(|(word, value)| is_written(word, value))
    };
    answer == full_value(value) || fits(words(&answer, ",")) || fits(words(&answer, ""))
}

fn is_written(word: &str, value: &Value) -> bool {
    match (value, word.trim_end_matches(',').replace(',', ".").parse::<f64>()) {
        (Value::Number(wanted), Ok(number)) if wanted.fract() == 0.0 => number == *wanted,
        (Value::Number(wanted), Ok(number)) => (number - wanted).abs() <= TOLERANCE * wanted.abs(),
        _ => word.trim_end_matches(',') == full_value(value),
    }
}

/// The values in Python's `repr` of an object, or in an answer. Brackets, quotes and the names of types do not count.
fn words<'a>(text: &'a str, also_between: &str) -> Vec<&'a str> {
    let is_between =
        |letter: char| letter.is_whitespace() || "()[]{};:'\"".contains(letter) || also_between.contains(letter);
    let pieces = text.split_inclusive(is_between).filter(|piece| !piece.ends_with('(') && !piece.starts_with("dtype="));
    pieces.map(|piece| piece.trim_end_matches(is_between)).filter(|word| !word.is_empty()).collect()
}

fn leaves(value: &Value) -> Vec<Value> {
    // Past 2⁵³ a whole number is compared digit by digit.
    let leaf = |word: &str| match word.parse::<f64>() {
        Ok(number) if number.abs() < 2f64.powi(53) || word.parse::<i128>().is_err() && number.is_finite() => {
            Value::Number(number)
        }
        _ => Value::Text(word.into()),
    };
    match value {
        Value::Fields(fields) => fields.iter().flat_map(leaves).collect(),
        Value::Text(text) if !words(text, ",").is_empty() => words(text, ",").into_iter().map(leaf).collect(),
        _ => vec![value.clone()],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_python_object_is_compared_by_its_values() {
        let cases = [
            ("np.int64(7)", "7", "64"),
            ("(np.float64(2.5), 1)", "2.5, 1", "2.5"),
            ("array([1, 2], dtype=int32)", "[1, 2]", "2, 1"),
            ("[1.0, 0.30000000000000004]", "1 0.3", "1 0.4"),
            ("'ring'", "ring", "rink"),
            ("{'a': 1}", "{\"a\":1}", "a: 2"),
            ("9007199254740993", "9007199254740993", "9007199254740992"),
            ("[]", "[]", ""),
        ];
        for (repr, right, wrong) in cases {
            let value = Value::Text(repr.into());
            assert!(is_right(repr, &value) && is_right(right, &value) && !is_right(wrong, &value), "{repr}");
        }
    }

    #[test]
    fn answers_are_read_as_people_type_them() {
        let pair = Value::Fields(vec![Value::Number(2.5), Value::Number(1.0)]);
        for answer in ["2.5, 1", "(2.5,1)", "2.5 1", "2,5; 1", "2,5, 1", "２．５、１"] {
            assert!(is_right(answer, &pair), "{answer}");
        }
        for answer in ["", "2.5", "1, 2.5", "2.5, 1, 0", "2,5"] {
            assert!(!is_right(answer, &pair), "{answer}");
        }
        assert!(is_right(" −7 ", &Value::Number(-7.0)) && is_right("0,333", &Value::Number(1.0 / 3.0)));
        assert!(!is_right("1001", &Value::Number(1000.0)) && !is_right("", &Value::Number(0.0)));
    }
}
