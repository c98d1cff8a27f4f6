//! Compares a student's run with the solution's: the calls made, what each rank received, and what it printed.

use super::Failure;
use crate::course::lesson::Rules;
use crate::job::Report;
use crate::mpi::{Rank, Role};
use crate::picture::full_value;
use crate::text;
use crate::trace::{Buffer, Call, Value};
use std::collections::VecDeque;

/// Another order of additions must not fail a student, even in single precision.
const TOLERANCE: f64 = 1e-5;
/// The cells or lines that a difference shows.
const SHOWN: usize = 24;
/// How far ahead a receive is looked for, so that marking takes no longer than the run.
const REORDERING: usize = 256;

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

pub fn runs(rules: &Rules, expected: &Report, found: &Report) -> Result<(), Failure> {
    let (wanted, used) = (data_movers(expected), data_movers(found));
    let is_allowed = |name: &str| wanted.contains(&name) || rules.allow.iter().any(|allowed| allowed == name);
    if let Some(call) = found.calls.iter().find(|call| !call.buffers.is_empty() && !is_allowed(&call.name)) {
        return Err(text!("mark-other-call", name = call.name, line = call.line).into());
    }
    // Where other functions are allowed, the solution's are one way among several.
    let missing =
        wanted.iter().copied().find(|name| !used.contains(name)).filter(|_| rules.allow.is_empty() || used.is_empty());
    if let Some(name) = missing.or(unmet_requirement(rules, found)) {
        return Err(text!("mark-missing-call", name = name).into());
    }
    (0..expected.ranks.len() as u32).try_for_each(|rank| receipts(Rank(rank), expected, found))?;
    if rules.compares_output { output(expected, found) } else { Ok(()) }
}

pub fn unmet_requirement<'a>(rules: &'a Rules, report: &Report) -> Option<&'a str> {
    rules.require.iter().map(String::as_str).find(|name| report.calls.iter().all(|call| call.name != *name))
}

fn data_movers(report: &Report) -> Vec<&str> {
    let mut names = Vec::new();
    for call in report.calls.iter().filter(|call| !call.buffers.is_empty()) {
        if !names.contains(&&*call.name) {
            names.push(&*call.name);
        }
    }
    names
}

struct Receipt<'a> {
    call: &'a Call,
    buffer: &'a Buffer,
    values: Vec<&'a Value>,
}

fn receipts_of(rank: Rank, report: &Report) -> impl Iterator<Item = Receipt<'_>> {
    let calls = report.calls.iter().filter(move |call| call.rank == rank);
    let buffers = calls.flat_map(|call| call.buffers.iter().map(move |buffer| (call, buffer)));
    buffers.filter(|(_, buffer)| buffer.role == Role::Recv).map(|(call, buffer)| {
        // A receive may offer more room than its message fills.
        let mut is_filled = vec![false; buffer.after.len()];
        for &index in buffer.parts.iter().flat_map(|part| part.elements.iter().take(part.moved as usize)) {
            is_filled.get_mut(index as usize).into_iter().for_each(|is_filled| *is_filled = true);
        }
        let values = buffer.after.iter().zip(is_filled).filter_map(|(value, is_filled)| is_filled.then_some(value));
        Receipt { call, buffer, values: values.collect() }
    })
}

/// A rank must receive all that it does in the solution, in any order and through any allowed call.
fn receipts(rank: Rank, expected: &Report, found: &Report) -> Result<(), Failure> {
    let mut candidates: VecDeque<Receipt> = receipts_of(rank, found).collect();
    let mut first_missing = None;
    for wanted in receipts_of(rank, expected) {
        let is_same = |receipt: &Receipt| {
            receipt.values.len() == wanted.values.len()
                && receipt.values.iter().zip(&wanted.values).all(|(left, right)| is_close(left, right))
        };
        // Working in place leaves out what a rank gives to itself.
        let is_own = || wanted.buffer.sources.iter().flatten().all(|&(source, _)| source == rank);
        match candidates.iter().take(REORDERING).position(is_same) {
            Some(index) => drop(candidates.remove(index)),
            None if wanted.values.is_empty() => {}
            None if is_own() && candidates.iter().take(REORDERING).all(|other| other.call.name != wanted.call.name) => {
            }
            None => first_missing = first_missing.or(Some(wanted)),
        }
    }
    let Some(wanted) = first_missing else { return Ok(()) };
    let nearest = candidates.iter().min_by_key(|receipt| receipt.call.name != wanted.call.name);
    let reason = match nearest {
        Some(Receipt { call, .. }) => text!("mark-wrong-cells", rank = rank.0, name = call.name, line = call.line),
        None => text!("mark-nothing-received", rank = rank.0),
    };
    let values = nearest.map_or(&[][..], |receipt| &receipt.values);
    let difference = difference(&wanted.values, values, |left, right| is_close(left, right), |value| full_value(value));
    Err(Failure { difference: difference.map(Box::new), ..reason.into() })
}

fn output(expected: &Report, found: &Report) -> Result<(), Failure> {
    let lines = |text: &str| -> Vec<String> {
        let lines = text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
        lines.filter(|line| !line.is_empty()).collect()
    };
    for (rank, (expected, found)) in expected.ranks.iter().zip(&found.ranks).enumerate() {
        if let Some(difference) = difference(&lines(&expected.stdout), &lines(&found.stdout), String::eq, String::clone)
        {
            let difference = Some(Box::new(Difference { is_output: true, ..difference }));
            return Err(Failure { difference, ..text!("mark-wrong-output", rank = rank).into() });
        }
    }
    Ok(())
}

/// The page of items that holds the first difference, if there is one.
fn difference<T>(
    expected: &[T],
    found: &[T],
    is_same: fn(&T, &T) -> bool,
    word: fn(&T) -> String,
) -> Option<Difference> {
    let length = expected.len().max(found.len());
    let differs =
        |index: usize| !expected.get(index).zip(found.get(index)).is_some_and(|(left, right)| is_same(left, right));
    let start = (0..length).find(|&index| differs(index))? / SHOWN * SHOWN;
    let pair = |index| Pair {
        expected: expected.get(index).map(word),
        found: found.get(index).map(word),
        differs: differs(index),
    };
    Some(Difference { is_output: false, start, pairs: (start..length).take(SHOWN).map(pair).collect() })
}

fn is_close(left: &Value, right: &Value) -> bool {
    match (left, right) {
        (Value::Number(left), Value::Number(right)) if left.fract() != 0.0 || right.fract() != 0.0 => {
            (left - right).abs() <= TOLERANCE * left.abs().max(right.abs())
        }
        (Value::Fields(left), Value::Fields(right)) => {
            left.len() == right.len() && left.iter().zip(right).all(|(left, right)| is_close(left, right))
        }
        _ => left == right,
    }
}
