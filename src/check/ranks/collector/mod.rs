//! Watches one rank for the checker in the job.

mod polling;
mod stall;
mod steering;

use crate::finding::Choice;
use crate::mpi::abi::Trait;
use crate::mpi::messages::Envelope;
use crate::mpi::op::Op;
use crate::mpi::{Action, Observer, Operation, Origin, Process, Rank, RankSet, Result, Role, Status};
use crate::trace::CollectiveKey;
use crate::trace::evidence::{
    Amount, At, Communication, CommunicationKind, Completion, Contribution, Evidence, Label, Spot, Wanted,
};
use polling::Polling;
use stall::Stalling;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use steering::Steering;

pub struct Collector {
    tell: Box<dyn Fn(Evidence)>,
    wall_ms: Box<dyn Fn() -> f64>,
    /// By site and function.
    spots: RefCell<BTreeMap<(u32, &'static str), u32>>,
    steering: RefCell<Steering>,
    stalling: RefCell<Stalling>,
    polling: RefCell<Polling>,
}

impl Collector {
    /// The guest keeps all its state in its memory from `state_address` on. Without one, it compares its states itself.
    pub fn new(
        rank: Rank,
        schedule: &[Choice],
        state_address: Option<u64>,
        wall_ms: impl Fn() -> f64 + 'static,
        tell: impl Fn(Evidence) + 'static,
    ) -> Collector {
        Collector {
            tell: Box::new(tell),
            wall_ms: Box::new(wall_ms),
            spots: RefCell::default(),
            steering: Steering::new(rank, schedule).into(),
            stalling: RefCell::default(),
            polling: Polling::new(state_address).into(),
        }
    }

    /// The rank has waited in vain, and is about to sleep again. Gives how long it may before this must be called again.
    pub fn idle(&self, mpi: &Process) -> f64 {
        self.stalling.borrow_mut().idle(mpi, (self.wall_ms)(), &*self.tell)
    }

    /// The guest read a clock, a file or random bytes, so a loop of polls may end by itself.
    pub fn saw_outside(&self) {
        self.polling.borrow_mut().reset();
    }

    /// Whether a guest that compares its own states should do so now.
    pub fn wants_proof(&self) -> bool {
        self.polling.borrow().wants_proof()
    }

    pub fn hear_proof(&self, is_idle: bool) {
        self.polling.borrow_mut().hear_proof(is_idle);
    }

    pub fn leave(&self, mpi: &Process) {
        (self.tell)(Evidence::Left(stall::sent(mpi)));
    }

    fn at(&self, mpi: &Process, origin: Origin) -> At {
        let spots = &mut *self.spots.borrow_mut();
        let next = spots.len() as u32;
        let spot = *spots.entry((origin.site, origin.function.name)).or_insert_with(|| {
            (self.tell)(Evidence::Spot(Box::new(spot(mpi, origin))));
            next
        });
        At { spot, call: origin.index }
    }

    fn step(&self, mpi: &Process, operation: &Operation, origin: Origin, kind: CommunicationKind) {
        (self.tell)(Evidence::Communication(Communication { operation: operation.id, at: self.at(mpi, origin), kind }));
    }

    fn post(&self, mpi: &Process, operation: &Operation, wanted: Wanted) {
        let wildcard = self.steering.borrow_mut().post(operation.id, wanted);
        if mpi.settings.checking {
            self.step(mpi, operation, operation.described_at, CommunicationKind::Receive { wanted, wildcard });
        }
    }

    fn join(&self, mpi: &Process, operation: &Operation, key: CollectiveKey, members: RankSet) {
        let Action::Collective { root, op, .. } = &operation.action else { return };
        let amounts = amounts(mpi, operation, &members);
        let received = amounts.iter().filter(|amount| amount.role == Role::Recv && amount.bytes > 0);
        // One without data, such as a barrier, is there to hear from everyone.
        let mut needs = if operation.buffers.is_empty() { members.clone() } else { RankSet::default() };
        received.for_each(|amount| needs.add_all(&amount.peers));
        self.step(
            mpi,
            operation,
            operation.origin,
            CommunicationKind::Collective { key, members: members.clone(), needs },
        );
        let op_is_predefined = matches!(op.as_deref(), Some(Op::Predefined(_)));
        let (at, op) = (self.at(mpi, operation.origin), op.as_ref().map(|op| op.name(mpi)));
        (self.tell)(Evidence::Contribution(Box::new(Contribution {
            at,
            key,
            members,
            root: *root,
            op,
            op_is_predefined,
            amounts,
        })));
    }
}

impl Observer for Collector {
    fn choose_source(&self) -> Option<Rank> {
        self.steering.borrow_mut().choose()
    }

    fn starting(&self, mpi: &Process, operation: &Rc<Operation>) -> Result {
        if !matches!(operation.action, Action::Probe { .. }) {
            self.polling.borrow_mut().reset();
        }
        match (&operation.action, &operation.communicator) {
            (&Action::Receive { from, tag }, Some(comm)) => {
                self.post(mpi, operation, Wanted { context: comm.context, from, tag })
            }
            (&Action::Collective { sequence, .. }, Some(comm)) if mpi.settings.checking => {
                self.join(
                    mpi,
                    operation,
                    CollectiveKey { communicator: comm.context, sequence },
                    comm.everyone().set(),
                );
            }
            _ => {}
        }
        Ok(())
    }

    fn sent(&self, mpi: &Process, operation: &Operation, to: Rank, envelope: &Envelope, _: &[u8]) {
        if let (Action::Send { mode, .. }, true) = (&operation.action, mpi.settings.checking) {
            let (serial, label, bytes) = (envelope.header.serial, label(envelope), envelope.bytes);
            self.step(
                mpi,
                operation,
                operation.described_at,
                CommunicationKind::Send { to, serial, label, bytes, mode: *mode },
            );
        }
    }

    fn matched(&self, mpi: &Process, operation: &Operation, envelope: &Envelope) {
        let takes = match operation.action {
            Action::Receive { .. } => true,
            Action::Probe { from, tag, takes } => {
                self.post(mpi, operation, Wanted { context: envelope.header.context, from, tag });
                takes
            }
            _ => return,
        };
        self.steering.borrow_mut().matched(operation.id, &label(envelope), &*self.tell);
        if mpi.settings.checking {
            let matched = CommunicationKind::Matched { from: envelope.from, serial: envelope.header.serial, takes };
            (self.tell)(Evidence::Communication(Communication {
                operation: operation.id,
                at: At::default(),
                kind: matched,
            }));
        }
    }

    fn completed(&self, mpi: &Process, operation: &Rc<Operation>, status: Option<&Status>) {
        if status.is_none() && matches!(operation.action, Action::Probe { .. }) {
            return self.steering.borrow_mut().forget_choice();
        }
        self.polling.borrow_mut().reset();
        let is_followed = matches!(
            operation.action,
            Action::Send { .. } | Action::Receive { .. } | Action::Probe { .. } | Action::Collective { .. }
        );
        if mpi.settings.checking && is_followed {
            let origin = mpi.call.origin.get();
            let how = match status {
                None if !operation.is_finished() => Completion::Freed,
                None | Some(Status { cancelled: true, .. }) => Completion::Dropped,
                Some(_) if origin.function.is(Trait::Polls) || origin.function.is(Trait::TakesAny) => {
                    Completion::Noticed
                }
                Some(_) => Completion::Awaited,
            };
            self.step(mpi, operation, origin, CommunicationKind::Completed(how));
        }
    }

    fn repeats_one_poll(&self, mpi: &Process) -> bool {
        self.polling.borrow().repeats_one_poll(mpi)
    }

    fn poll_failed(&self, mpi: &Process) {
        if let Some(stall) = self.polling.borrow_mut().poll_failed(mpi, &*self.wall_ms) {
            (self.tell)(Evidence::Stall(Box::new(stall)));
        }
    }
}

fn spot(mpi: &Process, origin: Origin) -> Spot {
    Spot { function: origin.function.name.to_owned(), place: mpi.place_of(origin) }
}

fn label(envelope: &Envelope) -> Label {
    Label { context: envelope.header.context, from: envelope.from, tag: envelope.header.tag }
}

/// Shares that differ only in their peer become one amount.
fn amounts(mpi: &Process, operation: &Operation, members: &RankSet) -> Vec<Amount> {
    let (mut amounts, mut known) = (Vec::new(), BTreeMap::new());
    for share in operation.buffers.iter().flat_map(|buffer| &buffer.shares) {
        let (role, lane, region) = (share.role, share.lane, &share.region);
        let index = *known.entry((role as u8, lane, region.count, Rc::as_ptr(&region.datatype))).or_insert_with(|| {
            let (datatype, signature) = (region.datatype.name(mpi), region.datatype.signature.clone());
            let (peers, count, bytes) = (RankSet::default(), region.count, region.size());
            amounts.push(Amount { role, peers, lane, count, bytes, datatype, signature });
            amounts.len() - 1
        });
        let peers = &mut amounts[index].peers;
        peers.add_all(if (share.peer, role) == (None, Role::Send) { members } else { &share.senders });
        share.peer.into_iter().for_each(|peer| _ = peers.insert(peer));
    }
    amounts
}
