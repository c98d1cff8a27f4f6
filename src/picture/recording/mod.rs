//! A report, indexed for drawing. A call is named by its index in `Report::calls`.

mod clock;
mod legible;
mod steps;

pub use clock::Span;
pub use steps::Step;

use crate::check::Place;
use crate::job::Report;
use crate::mpi::Rank;
use crate::trace::{Call, CommunicatorInfo};
use std::collections::HashMap;

pub struct Recording {
    pub report: Report,
    pub steps: Vec<Step>,
    /// For each rank, its calls that are part of a step.
    pub(super) lanes: Vec<Vec<usize>>,
    /// For each call.
    pub(super) ties: Vec<Ties>,
}

/// How one call hangs together with the others.
#[derive(Clone, Debug, Default)]
pub(super) struct Ties {
    pub step: Option<usize>,
    pub span: Span,
    /// The calls that sent what this one received, apart from a collective's inner messages.
    pub senders: Vec<usize>,
    pub receivers: Vec<usize>,
    /// The nonblocking calls that this one completes.
    pub completes: Vec<usize>,
    pub completed_by: Option<usize>,
}

impl Recording {
    pub fn new(mut report: Report) -> Recording {
        report.calls.iter_mut().flat_map(|call| &mut call.buffers).for_each(legible::spell_out);
        let ties = vec![Ties::default(); report.calls.len()];
        let mut recording = Recording { report, ties, steps: Vec::new(), lanes: Vec::new() };
        recording.tie_messages();
        recording.tie_requests();
        recording.fill_lanes();
        clock::wind(&mut recording);
        steps::gather(&mut recording);
        recording
    }

    pub fn calls_of<'a>(&'a self, step: &'a Step) -> impl Iterator<Item = &'a Call> + use<'a> {
        step.calls.iter().map(|&call| self.call(call))
    }

    /// The step that a finding's place lies in: that of its call, or else the last on its line.
    pub fn step_at(&self, place: &Place) -> Option<usize> {
        let rank = place.rank?;
        let on_line = |&&call: &&usize| self.call(call).line == place.line && self.call(call).file == place.file;
        let call = match place.call {
            Some(index) => self.find(rank, index)?,
            None => *self.lanes.get(rank.0 as usize)?.iter().rfind(on_line)?,
        };
        self.ties[call].step
    }

    /// How many bytes `rank` has printed once `step` is over; `None` if it prints no more.
    pub fn printed_by(&self, rank: usize, step: usize) -> Option<usize> {
        let next = self.lanes.get(rank)?.iter().find(|&&call| self.ties[call].step > Some(step))?;
        Some(self.call(*next).printed as usize)
    }

    pub(super) fn call(&self, call: usize) -> &Call {
        &self.report.calls[call]
    }

    pub(super) fn communicator(&self, call: &Call) -> Option<&CommunicatorInfo> {
        self.report.communicators.iter().find(|communicator| Some(communicator.id) == call.communicator)
    }

    /// The call itself, and those that it completes: all whose messages it may have to wait for.
    pub(super) fn awaited_by(&self, call: usize) -> impl Iterator<Item = usize> {
        let itself = (!self.call(call).nonblocking).then_some(call);
        itself.into_iter().chain(self.ties[call].completes.iter().copied())
    }

    /// When the call returned or, if it never did, when the run ended.
    pub(super) fn end_ms(&self, call: &Call) -> f64 {
        call.end_ms.unwrap_or(self.report.timings.run_ms).max(call.start_ms)
    }

    fn find(&self, rank: Rank, index: u64) -> Option<usize> {
        self.report.calls.binary_search_by_key(&(rank, index), |call| (call.rank, call.index)).ok()
    }

    fn tie_messages(&mut self) {
        let calls = || self.report.calls.iter().enumerate();
        let mut senders = HashMap::new();
        for (sender, call) in calls().filter(|(_, call)| call.collective.is_none()) {
            senders.extend(call.sent.iter().map(|message| ((call.rank, message.serial), sender)));
        }
        for (receiver, call) in calls() {
            for &sender in call.received.iter().filter_map(|message| senders.get(&(message.peer, message.serial))) {
                self.ties[receiver].senders.push(sender);
                self.ties[sender].receivers.push(receiver);
            }
        }
    }

    fn tie_requests(&mut self) {
        for (start, call) in self.report.calls.iter().enumerate() {
            if let Some(end) = call.completed_by.and_then(|index| self.find(call.rank, index)) {
                self.ties[start].completed_by = Some(end);
                self.ties[end].completes.push(start);
            }
        }
    }

    /// Leaves out local calls such as `MPI_Comm_rank`, which would only be in the reader's way.
    fn fill_lanes(&mut self) {
        const LANDMARKS: [&str; 5] = ["MPI_Probe", "MPI_Mprobe", "MPI_Win_lock", "MPI_Win_lock_all", "MPI_Finalize"];
        self.lanes = vec![Vec::new(); self.report.ranks.len()];
        for (index, call) in self.report.calls.iter().enumerate() {
            let communicates = call.collective.is_some() || !call.sent.is_empty() || !call.received.is_empty();
            let has_data = !call.buffers.is_empty() || call.nonblocking || !self.ties[index].completes.is_empty();
            let is_shown = communicates || has_data || call.end_ms.is_none() || LANDMARKS.contains(&&*call.name);
            if let Some(lane) = self.lanes.get_mut(call.rank.0 as usize).filter(|_| is_shown) {
                lane.push(index);
            }
        }
    }
}

/// A recording is never copied or changed, and comparing two in full would take too long for each redraw.
impl PartialEq for Recording {
    fn eq(&self, other: &Recording) -> bool {
        std::ptr::eq(self, other)
    }
}
