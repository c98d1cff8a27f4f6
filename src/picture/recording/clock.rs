//! Logical time: puts each call in the first column that its rank's earlier calls and its messages allow.
//!
//! A rank has one lane. The calls that its threads made at the same time get an order in which none waits for a later one.

use super::Recording;
use crate::trace::{Call, CollectiveKey};
use std::collections::HashMap;

/// So far ahead in a lane are the calls of other threads looked for.
const MOST_AT_ONCE: usize = 64;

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
    lanes: Vec<Vec<usize>>,
    /// For each rank, how many calls of its lane have ended.
    ended: Vec<usize>,
    spans: Vec<Option<Span>>,
    meetings: HashMap<CollectiveKey, Meeting>,
}

pub fn wind(recording: &mut Recording) {
    let (ranks, calls) = (recording.lanes.len(), recording.ties.len());
    let lanes = recording.lanes.clone();
    let mut clock =
        Clock { recording, lanes, ended: vec![0; ranks], spans: vec![None; calls], meetings: HashMap::new() };
    for key in recording.report.calls.iter().filter_map(meeting_of) {
        clock.meetings.entry(key).or_default().absent += 1;
    }
    clock.run();
    let Clock { spans, lanes, .. } = clock;
    recording.lanes = lanes;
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
        let has_threads = self.recording.report.calls.iter().any(|call| call.thread != 0);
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
                let (rank, call) = has_threads.then(|| self.bring_forward()).flatten().unwrap_or((waiting, call));
                self.end(rank, self.earliest_end(call).unwrap_or(self.spans[call].unwrap_or_default().first));
            }
        }
    }

    /// Starts the call that really ended first, and those that it waited for, ahead of what other threads were in.
    fn bring_forward(&mut self) -> Option<(usize, usize)> {
        let recording = self.recording;
        let end_ms = |call: usize| recording.end_ms(recording.call(call));
        let mut under_way: Vec<(usize, usize)> = Vec::new();
        for (rank, lane) in self.lanes.iter().enumerate() {
            let (mut first_end_ms, mut threads) = (f64::INFINITY, Vec::new());
            for &call in lane[self.ended[rank]..].iter().take(MOST_AT_ONCE) {
                let Call { thread, start_ms, .. } = *recording.call(call);
                if !threads.contains(&thread) && start_ms <= first_end_ms {
                    first_end_ms = first_end_ms.min(end_ms(call));
                    under_way.push((rank, call));
                }
                threads.push(thread);
            }
        }
        let (rank, first) = *under_way.iter().min_by(|one, other| end_ms(one.1).total_cmp(&end_ms(other.1)))?;
        let senders: Vec<usize> =
            recording.awaited_by(first).filter_map(|it| Some(recording.sender(it)?.call)).collect();
        let meetings: Vec<CollectiveKey> = self.awaited_meetings(first).collect();
        let is_needed =
            |call| senders.contains(&call) || meeting_of(recording.call(call)).is_some_and(|it| meetings.contains(&it));
        for &(other, call) in under_way.iter().filter(|&&(other, call)| other != rank && is_needed(call)) {
            self.put_first(other, call);
        }
        self.put_first(rank, first);
        Some((rank, first))
    }

    /// The call takes the place of the rank's current one, which starts again later.
    fn put_first(&mut self, rank: usize, call: usize) -> Option<()> {
        let current = self.current(rank)?;
        let rest = &mut self.lanes[rank][self.ended[rank]..];
        let place = rest.iter().position(|&other| other == call)?;
        rest[..=place].rotate_right(1);
        let column = self.spans[current].take()?.first;
        if let Some(meeting) = meeting_of(self.recording.call(current)).and_then(|key| self.meetings.get_mut(&key)) {
            meeting.absent += 1;
        }
        self.start(rank, column);
        Some(())
    }

    fn awaited_meetings(&self, call: usize) -> impl Iterator<Item = CollectiveKey> {
        let recording = self.recording;
        let itself = (!recording.call(call).nonblocking).then_some(call);
        let awaited = recording.ties[call].completes.iter().map(|request| request.call).chain(itself);
        awaited.filter_map(|call| meeting_of(recording.call(call)))
    }

    fn current(&self, rank: usize) -> Option<usize> {
        self.lanes[rank].get(self.ended[rank]).copied()
    }

    /// `None` while a call that this one waits for has not started.
    fn earliest_end(&self, call: usize) -> Option<u32> {
        let mut column = self.spans[call]?.first;
        let recording = self.recording;
        for sender in recording.awaited_by(call).filter_map(|awaited| recording.sender(awaited)) {
            column = column.max(self.spans[sender.call]?.first);
        }
        for meeting in self.awaited_meetings(call).filter_map(|key| self.meetings.get(&key)) {
            column = column.max((meeting.absent == 0).then_some(meeting.column)?);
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::job::{Report, Status};
    use crate::mpi::Rank;
    use crate::trace::{Message, Request, Route};

    /// Each of two ranks has two calls that overlap, on two threads.
    fn overlapping(call: impl Fn(u32, u32) -> Call) -> Recording {
        let mut report = Report::without_run(Status::Finished, 2, Vec::new());
        for (rank, thread) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let (start_ms, end_ms) = (f64::from(thread), Some(f64::from(5 + thread)));
            let index = thread.into();
            report.calls.push(Call { rank: Rank(rank), index, thread, start_ms, end_ms, ..call(rank, thread) });
        }
        Recording::new(report)
    }

    #[test]
    fn no_receive_ends_before_its_send_starts() {
        let recording = overlapping(|rank, thread| {
            let peer = Rank(1 - rank);
            let route = [Route::From { rank: Some(peer), tag: Some(0) }, Route::To { rank: peer, tag: 0 }];
            let route = route[thread as usize];
            let request = Request { route, communicator: None, first_buffer: 0, serial: Some(0), completed_by: None };
            let message = Message { peer, serial: 0, bytes: 4, round: 0, time_ms: 2.0, values: Vec::new(), length: 0 };
            Call { requests: vec![request], sent: vec![message], ..Call::default() }
        });
        let span = |call: usize| recording.ties[call].span;
        assert!(span(0).last >= span(3).first && span(2).last >= span(1).first);
    }

    #[test]
    fn collectives_that_ranks_began_in_different_orders_each_get_one_column() {
        let key = |rank, thread| CollectiveKey { communicator: u64::from(rank != thread), sequence: 0 };
        let recording = overlapping(|rank, thread| Call { collective: Some(key(rank, thread)), ..Call::default() });
        assert_eq!([0, 3, 1, 2].map(|call| recording.ties[call].span.last), [0, 0, 1, 1]);
    }
}
