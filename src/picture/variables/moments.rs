//! Which stacks belong together: those of a step, of one visit to a breakpoint, or of the end of a failed run.

use crate::picture::Recording;
use crate::trace::Call;
use crate::trace::variables::Stack;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Moment {
    Step(usize),
    /// An index in [`Recording::visits`].
    Visit(usize),
    End,
}

/// Where in a loop a step or a visit lies.
#[derive(Debug, Default, PartialEq)]
pub struct Iteration {
    /// Of the loops around it, outer ones first. Empty if they were not counted.
    pub counts: Vec<u32>,
    /// How often the line was reached before.
    pub nth: usize,
    /// The step or visit that is on the same line in the iteration before, and after.
    pub previous: Option<usize>,
    pub next: Option<usize>,
}

/// In the order of their ranks, with one for each rank at most.
pub fn stacks_at(recording: &Recording, moment: Moment) -> Vec<&Stack> {
    let inspection = &recording.report.variables;
    let mut stacks: Vec<&Stack> = match moment {
        Moment::Step(step) => {
            let calls = recording.steps.get(step).into_iter().flat_map(|step| recording.calls_of(step));
            calls.filter_map(|call| inspection.at_call(call.rank, call.index)).collect()
        }
        Moment::Visit(visit) => recording
            .visits
            .get(visit)
            .iter()
            .flat_map(|visit| &visit.stops)
            .map(|&stop| &inspection.stops[stop])
            .collect(),
        Moment::End => inspection.ends.iter().collect(),
    };
    stacks.dedup_by_key(|stack| stack.rank);
    stacks
}

/// For the first rank that takes part. `None` if that is in no loop, and reaches the line only once.
pub fn iteration(recording: &Recording, moment: Moment) -> Option<Iteration> {
    let inspection = &recording.report.variables;
    // Each time that the line is reached: its step or visit, and its stack if that was recorded.
    let (current, times): (usize, Vec<(usize, Option<&Stack>)>) = match moment {
        Moment::Step(step) => {
            let first = recording.calls_of(recording.steps.get(step)?).next()?;
            let is_alike = |call: &Call| (call.line, &call.name, &call.file) == (first.line, &first.name, &first.file);
            let lane = recording.lanes.get(first.rank.index())?.iter().filter(|&&call| is_alike(recording.call(call)));
            let time = |&call: &usize| {
                Some((recording.ties[call].step?, inspection.at_call(first.rank, recording.call(call).index)))
            };
            (step, lane.filter_map(time).collect())
        }
        Moment::Visit(visit) => {
            let line = recording.visits.get(visit)?.line;
            let alike = recording.visits.iter().enumerate().filter(|(_, other)| other.line == line);
            (visit, alike.map(|(index, other)| (index, inspection.stops.get(other.stops[0]))).collect())
        }
        Moment::End => return None,
    };
    let nth = times.iter().position(|&(index, _)| index == current)?;
    let (here, counts) = (times[nth].1, counts_in(times[nth].1));
    // A function may be called twice in each iteration, and the second call leads to the next second call.
    let is_counterpart = |&&(_, other): &&(usize, Option<&Stack>)| match here.zip(other) {
        Some((here, other)) if !counts.is_empty() => {
            here.frames.iter().map(|frame| frame.line).eq(other.frames.iter().map(|frame| frame.line))
                && (here.rank != other.rank || counts_in(Some(other)) != counts)
        }
        _ => true,
    };
    let previous = times[..nth].iter().rfind(is_counterpart).map(|&(index, _)| index);
    let next = times[nth + 1..].iter().find(is_counterpart).map(|&(index, _)| index);
    (!counts.is_empty() || times.len() > 1).then_some(Iteration { counts, nth, previous, next })
}

fn counts_in(stack: Option<&Stack>) -> Vec<u32> {
    let frames = stack.into_iter().flat_map(|stack| stack.frames.iter().rev());
    frames.flat_map(|frame| &frame.loops).map(|&(_, count)| count).collect()
}
