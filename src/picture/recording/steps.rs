//! Joins the ranks' calls into steps: a whole collective, or a send with its receive.

use super::Recording;
use crate::trace::CollectiveKey;
use std::collections::HashMap;

/// Calls that belong in one picture.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Step {
    /// In the order of their ranks.
    pub calls: Vec<usize>,
    /// The logical column in which the last of them ends.
    pub(in crate::picture) column: u32,
}

pub fn gather(recording: &mut Recording) {
    let mut groups = partners(recording);
    groups.sort_by_key(|group| group.column);
    let mut steps: Vec<Step> = Vec::new();
    for simultaneous in groups.chunk_by(|left, right| left.column == right.column) {
        steps.extend(join_alike(recording, simultaneous));
    }
    for (number, step) in steps.iter_mut().enumerate() {
        step.calls.sort_unstable();
        step.calls.iter().for_each(|&call| recording.ties[call].step = Some(number));
    }
    recording.steps = steps;
}

/// Each collective's calls, and each set of calls that messages connect.
fn partners(recording: &Recording) -> Vec<Step> {
    let mut groups: Vec<Vec<usize>> = Vec::new();
    let mut collectives: HashMap<CollectiveKey, usize> = HashMap::new();
    let mut is_placed = vec![false; recording.ties.len()];
    for &call in recording.lanes.iter().flatten() {
        if let Some(key) = recording.call(call).collective {
            let group = *collectives.entry(key).or_insert(groups.len());
            groups.resize(groups.len().max(group + 1), Vec::new());
            groups[group].push(call);
        } else if !is_placed[call] {
            groups.push(connected(recording, call, &mut is_placed));
        }
    }
    let column = |calls: &[usize]| calls.iter().map(|&call| recording.ties[call].span.last).max().unwrap_or(0);
    groups.into_iter().map(|calls| Step { column: column(&calls), calls }).collect()
}

/// Follows messages from `first`, but into no loop's next turn: a pipeline would become a single step.
fn connected(recording: &Recording, first: usize, is_placed: &mut [bool]) -> Vec<usize> {
    let mut calls = vec![first];
    is_placed[first] = true;
    let mut visited = 0;
    while let Some(&call) = calls.get(visited) {
        visited += 1;
        for partner in recording.requests_of(call).filter_map(|request| Some(recording.partner(request)?.call)) {
            if !is_placed[partner]
                && recording.call(partner).collective.is_none()
                && !repeats(recording, &calls, partner)
            {
                is_placed[partner] = true;
                calls.push(partner);
            }
        }
    }
    calls
}

/// Joins groups that run the same lines side by side, such as one broadcast in each row of a grid.
fn join_alike(recording: &Recording, groups: &[Step]) -> Vec<Step> {
    let is_within = |part: &Step, whole: &Step| {
        part.calls.iter().all(|&call| whole.calls.iter().any(|&other| is_same_code(recording, call, other)))
    };
    let mut steps: Vec<Step> = Vec::new();
    for group in groups {
        let is_alike = |step: &&mut Step| {
            (is_within(group, step) || is_within(step, group))
                && !group.calls.iter().any(|&call| repeats(recording, &step.calls, call))
        };
        match steps.iter_mut().find(is_alike) {
            Some(step) => step.calls.extend(&group.calls),
            None => steps.push(group.clone()),
        }
    }
    steps
}

fn repeats(recording: &Recording, calls: &[usize], call: usize) -> bool {
    let rank = recording.call(call).rank;
    calls.iter().any(|&other| recording.call(other).rank == rank && is_same_code(recording, call, other))
}

fn is_same_code(recording: &Recording, left: usize, right: usize) -> bool {
    let (left, right) = (recording.call(left), recording.call(right));
    left.line == right.line && left.name == right.name && left.file == right.file
}
