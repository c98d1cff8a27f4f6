//! Tells the job what a waiting rank waits for. The clock only decides when; the proof is the job's.

use super::{label, spot};
use crate::mpi::abi::Form;
use crate::mpi::{Action, Operation, Process, RankSet};
use crate::trace::evidence::{Counts, Evidence, Need, NeedKind, Stall, Wanted};

/// Most waits are over sooner, and cost the job nothing.
pub const STALL_AFTER_MS: f64 = 25.0;
const MOST_UNRECEIVED: usize = 64;

#[derive(Default)]
pub struct Stalling {
    /// The call that waits, and since when nothing has been told of it.
    call: Option<u64>,
    since_ms: f64,
    /// [`frames`] at the last stall that was told of this call.
    told: Option<u64>,
}

impl Stalling {
    pub fn idle(&mut self, mpi: &Process, wall_ms: f64, tell: &dyn Fn(Evidence)) -> f64 {
        if mpi.call.awaited.borrow().operations.is_empty() {
            return f64::INFINITY;
        }
        let call = Some(mpi.call.origin.get().index);
        if self.call != call {
            *self = Stalling { call, since_ms: wall_ms, told: None };
        }
        if self.told.is_some() && self.told == Some(frames(mpi)) {
            return f64::INFINITY;
        }
        if wall_ms < self.since_ms + STALL_AFTER_MS {
            return self.since_ms + STALL_AFTER_MS - wall_ms;
        }
        (self.since_ms, self.told) = (wall_ms, Some(frames(mpi)));
        let awaited = mpi.call.awaited.borrow();
        let mut needs = Vec::new();
        awaited.operations.iter().for_each(|operation| add_need(&mut needs, mpi, operation));
        tell(Evidence::Stall(Box::new(describe(mpi, needs, awaited.any, false))));
        f64::INFINITY
    }
}

/// Changes whenever a frame comes or goes.
pub fn frames(mpi: &Process) -> u64 {
    mpi.messages.frames.get()
}

pub fn sent(mpi: &Process) -> Counts {
    mpi.messages.peers.counts(|peer| &peer.frames_sent).collect()
}

pub fn describe(mpi: &Process, needs: Vec<Need>, any: bool, is_polling: bool) -> Stall {
    let unreceived = mpi.messages.unexpected().into_iter().take(MOST_UNRECEIVED);
    Stall {
        call: spot(mpi, mpi.call.origin.get()),
        is_polling,
        threads: mpi.call.threads.borrow().clone(),
        needs,
        any,
        sent: sent(mpi),
        received: mpi.messages.peers.counts(|peer| &peer.frames_received).collect(),
        unreceived: unreceived.map(|one| (label(&one), mpi.surroundings.place(one.from, one.header.site))).collect(),
    }
}

/// Keeps one need for each set of peers, however many requests there are.
pub fn add_need(needs: &mut Vec<Need>, mpi: &Process, operation: &Operation) {
    if mpi.is_complete(operation) {
        return;
    }
    // Room in the transport comes without a frame, so the counts could not show that such a wait is over.
    let waits_on = if operation.needs_no_frame() { RankSet::default() } else { mpi.messages.waits_on(operation) };
    let bytes = || operation.buffers.iter().flat_map(|buffer| &buffer.shares).map(|share| share.region.size()).sum();
    let (kind, depends_on): (_, RankSet) = match (&operation.action, &operation.communicator) {
        (&Action::Send { mode, .. }, _) => (NeedKind::Send { bytes: bytes(), mode }, waits_on.clone()),
        (&Action::Receive { from, tag } | &Action::Probe { from, tag, .. }, Some(comm)) => {
            (NeedKind::Receive(Wanted { context: comm.context, from, tag }), waits_on.clone())
        }
        // A peer takes part in a nonblocking collective while it waits for something else.
        (Action::Collective { .. }, Some(comm)) if operation.origin.function.form == Form::Nonblocking => {
            (NeedKind::Collective, comm.everyone().set())
        }
        (Action::Collective { .. }, _) if operation.origin.index == mpi.call.origin.get().index => {
            (NeedKind::Collective, waits_on.clone())
        }
        _ => (NeedKind::Other, mpi.world().group.set()),
    };
    // A wildcard's own rank cannot send while it waits, and is no news to the reader.
    let others = waits_on.without(&RankSet::of(mpi.settings.rank));
    let waits_on = if others.is_empty() { waits_on } else { others };
    if !needs.iter().any(|known| known.waits_on == waits_on && known.depends_on == depends_on) {
        let is_renumbered = operation.communicator.as_ref().is_some_and(|comm| comm.peers().is_renumbered());
        needs.push(Need { kind, started: spot(mpi, operation.described_at), is_renumbered, waits_on, depends_on });
    }
}
