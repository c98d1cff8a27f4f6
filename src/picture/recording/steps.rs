//! Joins the ranks' calls into steps: a whole collective, or a send with its receive.

use super::Recording;
use crate::mpi::Rank;
use crate::trace::CollectiveKey;
use std::collections::{HashMap, HashSet};

/// Calls that belong in one picture.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Step {
    /// In the order of their ranks.
    pub calls: Vec<usize>,
    /// The logical column in which the last of them ends.
    pub(in crate::picture) column: u32,
}

pub fn gather(recording: &mut Recording) {
    let code = &number_code(recording);
    let mut groups = partners(recording, code);
    groups.sort_by_key(|group| group.column);
    let mut steps: Vec<Step> = Vec::new();
    for simultaneous in groups.chunk_by(|left, right| left.column == right.column) {
        steps.extend(join_alike(recording, code, simultaneous));
    }
    for (number, step) in steps.iter_mut().enumerate() {
        step.calls.sort_unstable();
        step.calls.iter().for_each(|&call| recording.ties[call].step = Some(number));
    }
    recording.steps = steps;
}

/// Each collective's calls, and each set of calls that messages connect.
fn partners(recording: &Recording, code: &[usize]) -> Vec<Step> {
    let mut groups: Vec<Vec<usize>> = Vec::new();
    let mut collectives: HashMap<CollectiveKey, usize> = HashMap::new();
    let mut is_placed = vec![false; recording.ties.len()];
    for &call in recording.lanes.iter().flatten() {
        if let Some(key) = recording.call(call).collective {
            let group = *collectives.entry(key).or_insert(groups.len());
            groups.resize(groups.len().max(group + 1), Vec::new());
            groups[group].push(call);
        } else if !is_placed[call] {
            groups.push(connected(recording, code, call, &mut is_placed));
        }
    }
    let column = |calls: &[usize]| calls.iter().map(|&call| recording.ties[call].span.last).max().unwrap_or(0);
    groups.into_iter().map(|calls| Step { column: column(&calls), calls }).collect()
}

/// Follows messages from `first`, but into no loop's next turn: a pipeline would become a single step.
fn connected(recording: &Recording, code: &[usize], first: usize, is_placed: &mut [bool]) -> Vec<usize> {
    let (mut calls, mut turns) = (vec![first], HashSet::from([turn(recording, code, first)]));
    is_placed[first] = true;
    let mut visited = 0;
    while let Some(&call) = calls.get(visited) {
        visited += 1;
        for partner in recording.requests_of(call).filter_map(|request| Some(recording.partner(request)?.call)) {
            if !is_placed[partner]
                && recording.call(partner).collective.is_none()
                && turns.insert(turn(recording, code, partner))
            {
                is_placed[partner] = true;
                calls.push(partner);
            }
        }
    }
    calls
}

/// Joins groups that run the same lines side by side, such as one broadcast in each row of a grid.
fn join_alike(recording: &Recording, code: &[usize], groups: &[Step]) -> Vec<Step> {
    let is_within = |part: &[usize], whole: &[usize]| part.iter().all(|code| whole.contains(code));
    // Each with its different pieces of code, and its turns.
    let mut steps: Vec<(Step, Vec<usize>, HashSet<Turn>)> = Vec::new();
    for group in groups {
        let mut own: Vec<usize> = group.calls.iter().map(|&call| code[call]).collect();
        own.sort_unstable();
        own.dedup();
        let turns = || group.calls.iter().map(|&call| turn(recording, code, call));
        let alike = steps.iter_mut().find(|(_, other, taken)| {
            (is_within(&own, other) || is_within(other, &own)) && !turns().any(|turn| taken.contains(&turn))
        });
        match alike {
            Some((step, other, taken)) => {
                step.calls.extend(&group.calls);
                taken.extend(turns());
                if own.len() > other.len() {
                    *other = own;
                }
            }
            None => steps.push((group.clone(), own, turns().collect())),
        }
    }
    steps.into_iter().map(|(step, ..)| step).collect()
}

/// A rank and a piece of code. No step has the same one twice.
type Turn = (Rank, usize);

fn turn(recording: &Recording, code: &[usize], call: usize) -> Turn {
    (recording.call(call).rank, code[call])
}

/// For each call, a number that it shares with the calls of the same function on the same line.
fn number_code(recording: &Recording) -> Vec<usize> {
    let mut numbers = HashMap::new();
    let calls = recording.report.calls.iter().enumerate();
    calls.map(|(nth, call)| *numbers.entry((call.line, &call.name, &call.file)).or_insert(nth)).collect()
}
