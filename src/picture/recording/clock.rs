//! Logical time: puts each call in the first column that its rank's earlier calls and its messages allow.

use super::Recording;
use crate::trace::{Call, CollectiveKey};
use std::collections::HashMap;

/// The columns in which a call starts and ends. It waits in all but the last.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Span {
    pub first: u32,
    pub last: u32,
}

/// The calls of one collective: how many have yet to start, and the latest start so far.
#[derive(Default)]
struct Meeting {
    absent: usize,
    column: u32,
}

struct Clock<'a> {
    recording: &'a Recording,
    /// For each rank, how many calls of its lane have ended.
    ended: Vec<usize>,
    spans: Vec<Option<Span>>,
    meetings: HashMap<CollectiveKey, Meeting>,
}

pub fn wind(recording: &mut Recording) {
    let (ranks, calls) = (recording.lanes.len(), recording.ties.len());
    let mut clock = Clock { recording, ended: vec![0; ranks], spans: vec![None; calls], meetings: HashMap::new() };
    for key in recording.report.calls.iter().filter_map(meeting_of) {
        clock.meetings.entry(key).or_default().absent += 1;
    }
    clock.run();
    let spans = clock.spans;
    for (ties, span) in recording.ties.iter_mut().zip(spans) {
        ties.span = span.unwrap_or_default();
    }
}

/// `MPI_Finalize` is collective over all ranks, though it names no communicator.
fn meeting_of(call: &Call) -> Option<CollectiveKey> {
    const FINALIZE: CollectiveKey = CollectiveKey { communicator: u64::MAX, sequence: u32::MAX };
    call.collective.or((call.name == "MPI_Finalize").then_some(FINALIZE))
}

impl Clock<'_> {
    fn run(&mut self) {
        let ranks = 0..self.ended.len();
        ranks.clone().for_each(|rank| self.start(rank, 0));
        while let Some((waiting, call)) = ranks.clone().find_map(|rank| Some((rank, self.current(rank)?))) {
            let mut has_moved = false;
            for rank in ranks.clone() {
                while let Some(column) = self.current(rank).and_then(|call| self.earliest_end(call)) {
                    self.end(rank, column);
                    has_moved = true;
                }
            }
            // A collective that did not synchronise can leave all ranks waiting here, though they did not in the run.
            if !has_moved {
                self.end(waiting, self.spans[call].unwrap_or_default().first);
            }
        }
    }

    fn current(&self, rank: usize) -> Option<usize> {
        self.recording.lanes[rank].get(self.ended[rank]).copied()
    }

    /// `None` while a call that this one waits for has not started.
    fn earliest_end(&self, call: usize) -> Option<u32> {
        let mut column = self.spans[call]?.first;
        let recording = self.recording;
        for sender in recording.awaited_by(call).filter_map(|awaited| recording.sender(awaited)) {
            column = column.max(self.spans[sender.call]?.first);
        }
        let itself = (!recording.call(call).nonblocking).then_some(call);
        for awaited in recording.ties[call].completes.iter().map(|request| request.call).chain(itself) {
            if let Some(meeting) = meeting_of(recording.call(awaited)).and_then(|key| self.meetings.get(&key)) {
                column = column.max((meeting.absent == 0).then_some(meeting.column)?);
            }
        }
        Some(column)
    }

    fn start(&mut self, rank: usize, column: u32) {
        let Some(call) = self.current(rank) else { return };
        self.spans[call] = Some(Span { first: column, last: column });
        if let Some(meeting) = meeting_of(self.recording.call(call)).and_then(|key| self.meetings.get_mut(&key)) {
            meeting.absent -= 1;
            meeting.column = meeting.column.max(column);
        }
    }

    fn end(&mut self, rank: usize, column: u32) {
        if let Some(span) = self.current(rank).and_then(|call| self.spans[call].as_mut()) {
            span.last = column;
        }
        self.ended[rank] += 1;
        self.start(rank, column + 1);
    }
}
