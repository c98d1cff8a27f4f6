//! A report, indexed for drawing. A call is named by its index in `Report::calls`.

mod clock;
mod legible;
mod steps;
mod visits;

pub use clock::Span;
pub use steps::Step;
pub use visits::Visit;
#[cfg(test)]
pub(super) use visits::visits;

use crate::finding::Place;
use crate::job::Report;
use crate::limits;
use crate::mpi::Rank;
use crate::mpi::abi::Trait;
use crate::trace::profile::Profile;
use crate::trace::{Buffer, Call, CommunicatorInfo, Request, Route};
use std::collections::HashMap;
use std::rc::Rc;

pub struct Recording {
    pub report: Report,
    pub steps: Vec<Step>,
    /// To breakpoints.
    pub visits: Vec<Visit>,
    /// The program's, by name. A picture may quote their lines.
    pub files: Vec<(String, Rc<[u8]>)>,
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
    /// For each of its requests, the one at the other end of its message.
    partners: Vec<Option<RequestId>>,
    /// The requests of earlier calls that this one completes.
    pub completes: Vec<RequestId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct RequestId {
    pub call: usize,
    /// Among the call's requests.
    pub nth: usize,
}

impl Recording {
    pub fn new(mut report: Report) -> Recording {
        report.calls.iter_mut().flat_map(|call| &mut call.buffers).for_each(legible::spell_out);
        let untied = |call: &Call| Ties { partners: vec![None; call.requests.len()], ..Ties::default() };
        let ties = report.calls.iter().map(untied).collect();
        let visits = visits::visits(&report.variables);
        let mut recording = Recording { report, visits, ties, steps: Vec::new(), files: Vec::new(), lanes: Vec::new() };
        recording.tie_messages();
        recording.tie_requests();
        recording.fill_lanes();
        clock::wind(&mut recording);
        steps::gather(&mut recording);
        recording
    }

    /// Too many to draw each of them.
    pub fn has_many_ranks(&self) -> bool {
        self.lanes.len() > limits::RANKS as usize
    }

    /// A simulated run that had to be killed has none.
    pub fn profile(&self) -> Option<&Profile> {
        self.report.profile.as_ref().filter(|profile| !profile.lines.is_empty())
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

    /// The step that has the calls which `step` has in another run of the same program.
    pub fn step_like(&self, other: &Recording, step: usize) -> Option<usize> {
        let first = other.calls_of(other.steps.get(step)?).next()?;
        let is_same = |call: &usize| (&self.call(*call).name, self.call(*call).line) == (&first.name, first.line);
        let lane = other.lanes[first.rank.index()].iter().map(|&call| other.call(call));
        let turn = lane.filter(|call| call.index < first.index && (&call.name, call.line) == (&first.name, first.line));
        let call = self.lanes.get(first.rank.index())?.iter().copied().filter(is_same).nth(turn.count())?;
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

    /// `None` also where its ranks have the numbers that they have in the world.
    pub(super) fn subgroup(&self, id: Option<u64>) -> Option<&CommunicatorInfo> {
        let communicator = self.report.communicators.iter().find(|communicator| Some(communicator.id) == id)?;
        let members = communicator.members.iter().take(communicator.first_group).map(|member| member.index());
        (!members.eq(0..self.lanes.len())).then_some(communicator)
    }

    pub(super) fn request(&self, id: RequestId) -> &Request {
        &self.call(id.call).requests[id.nth]
    }

    pub(super) fn requests_of(&self, call: usize) -> impl Iterator<Item = RequestId> + Clone + use<> {
        (0..self.call(call).requests.len()).map(move |nth| RequestId { call, nth })
    }

    /// Those that its calls start, then those that they complete.
    pub(super) fn requests_in<'a>(&'a self, step: &'a Step) -> impl Iterator<Item = RequestId> + Clone + use<'a> {
        let completed = step.calls.iter().flat_map(|&call| self.ties[call].completes.iter().copied());
        step.calls.iter().flat_map(|&call| self.requests_of(call)).chain(completed)
    }

    pub(super) fn buffers(&self, id: RequestId) -> &[Buffer] {
        let call = self.call(id.call);
        call.buffers.get(call.buffers_of(id.nth)).unwrap_or_default()
    }

    pub(super) fn partner(&self, id: RequestId) -> Option<RequestId> {
        self.ties[id.call].partners[id.nth]
    }

    /// The request that sent what this one received.
    pub(super) fn sender(&self, id: RequestId) -> Option<RequestId> {
        self.partner(id).filter(|_| matches!(self.request(id).route, Route::From { .. }))
    }

    pub(super) fn completer(&self, id: RequestId) -> Option<usize> {
        self.find(self.call(id.call).rank, self.request(id).completed_by?)
    }

    /// The requests that a call may have to wait for: its own if it blocks, and those that it completes.
    pub(super) fn awaited_by(&self, call: usize) -> impl Iterator<Item = RequestId> {
        let blocks = !self.call(call).nonblocking;
        self.requests_of(call).filter(move |_| blocks).chain(self.ties[call].completes.iter().copied())
    }

    /// When the call returned or, if it never did, when the run ended.
    pub(super) fn end_ms(&self, call: &Call) -> f64 {
        let timings = &self.report.timings;
        call.end_ms.or(timings.simulated_ms).unwrap_or(timings.run_ms).max(call.start_ms)
    }

    fn find(&self, rank: Rank, index: u64) -> Option<usize> {
        self.report.calls.binary_search_by_key(&(rank, index), |call| (call.rank, call.index)).ok()
    }

    fn all_requests(&self) -> Vec<RequestId> {
        (0..self.ties.len()).flat_map(|call| self.requests_of(call)).collect()
    }

    fn tie_messages(&mut self) {
        // A message is named by its sender and its serial. The first end to turn up waits here for the other.
        let mut ends = HashMap::new();
        for id in self.all_requests() {
            let sender = match self.request(id).route {
                Route::To { .. } => Some(self.call(id.call).rank),
                Route::From { rank, .. } => rank,
                Route::Nobody(_) | Route::Other => None,
            };
            if let Some(other) = sender.zip(self.request(id).serial).and_then(|message| ends.insert(message, id)) {
                self.ties[id.call].partners[id.nth] = Some(other);
                self.ties[other.call].partners[other.nth] = Some(id);
            }
        }
    }

    fn tie_requests(&mut self) {
        for id in self.all_requests() {
            if let Some(end) = self.completer(id) {
                self.ties[end].completes.push(id);
            }
        }
    }

    /// Leaves out local calls such as `MPI_Comm_rank`, which would only be in the reader's way.
    fn fill_lanes(&mut self) {
        self.lanes = vec![Vec::new(); self.report.ranks.len()];
        for (index, call) in self.report.calls.iter().enumerate() {
            let communicates = call.collective.is_some() || !call.sent.is_empty() || !call.received.is_empty();
            let has_data = !call.buffers.is_empty() || call.nonblocking || !self.ties[index].completes.is_empty();
            let has_no_peer = call.requests.iter().any(|request| matches!(request.route, Route::Nobody(_)));
            let is_shown =
                communicates || has_data || has_no_peer || call.end_ms.is_none() || call.traits.has(Trait::Waits);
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
