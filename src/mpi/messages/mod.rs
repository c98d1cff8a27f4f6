//! Messages between processes: the small layer that point-to-point calls and collectives rest on.
//!
//! Data always travels at once. A sender that must not run ahead waits for a `Matched` reply.
//! The program's messages have tags from 0; those inside collectives have negative ones.

mod matching;
mod order;
mod peers;
mod pieces;
mod wire;

pub use matching::Pattern;
pub use order::{Knowledge, Order, Stamp, Stream};
pub use wire::{Header, Kind, Payload, stop_frame};

use super::remarks::{Remark, Remarks};
use super::{Action, Mistake, Operation, Process, Rank, RankSet, Status};
use crate::cluster::Time;
use crate::finding::Problem;
use crate::transport::Link;
use futures::channel::oneshot;
use matching::{Label, Posted, Unexpected};
use peers::Peers;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

/// A longer message is not buffered: its send waits for the receive, as on a cluster.
pub const EAGER_LIMIT: usize = 64 << 10;

/// In the `site` of a frame: its annex has remarks.
const HAS_REMARKS: u32 = 1 << 31;

pub struct Messages {
    link: Rc<dyn Link>,
    unexpected: RefCell<Unexpected<Arrival>>,
    posted: RefCell<Posted<Receive>>,
    /// By serial, the messages whose senders wait to hear of a match.
    unmatched: RefCell<BTreeMap<u64, (Rank, Rc<Operation>)>>,
    cancelling: RefCell<BTreeMap<u64, Rc<Operation>>>,
    serials: Cell<u64>,
    pub peers: Peers,
    /// Changes whenever a frame goes to a peer or comes from one.
    pub frames: Cell<u64>,
    /// How many of the program's own messages have arrived here.
    pub program_messages_arrived: Cell<u64>,
    /// The job asked this rank to end.
    pub stopped: Cell<bool>,
    /// What the ranks tell each other in `MPI_Finalize` is for the lab's checks, and takes no simulated time.
    pub is_finalizing: Cell<bool>,
    pub order: RefCell<Order>,
}

#[derive(Clone, Copy, Debug)]
pub struct Envelope {
    pub from: Rank,
    pub header: Header,
    pub bytes: u64,
}

pub struct Arrival {
    pub envelope: Envelope,
    pub payload: Payload,
    /// Whoever takes or probes the message learns this.
    sender_knew: Option<Rc<Knowledge>>,
    remarks: Vec<Remark>,
}

impl Arrival {
    pub(in crate::mpi) fn tell(&self, operation: &Operation) {
        self.remarks.iter().for_each(|remark| operation.remarks.borrow_mut().add(remark.clone()));
    }
}

pub struct Receive {
    pub operation: Rc<Operation>,
    /// Where a collective takes the message; without it, the message goes to the operation's buffer.
    pub to_task: Option<oneshot::Sender<Payload>>,
}

impl Messages {
    pub fn new(link: Rc<dyn Link>, rank: Rank, ranks: u32) -> Messages {
        Messages {
            link,
            unexpected: RefCell::default(),
            posted: RefCell::default(),
            unmatched: RefCell::default(),
            cancelling: RefCell::default(),
            serials: Cell::default(),
            peers: Peers::new(ranks),
            frames: Cell::default(),
            program_messages_arrived: Cell::default(),
            stopped: Cell::default(),
            is_finalizing: Cell::default(),
            order: Order::new(rank).into(),
        }
    }

    pub fn listen(&self) {
        self.link.listen();
    }

    pub fn has_flushed(&self, to: &RankSet) -> bool {
        to.iter().all(|rank| self.link.has_flushed(rank.index()))
    }

    pub fn largest_from_job(&self) -> usize {
        self.link.largest_at_once()
    }

    /// The messages that have arrived and that nothing has asked for, oldest first.
    pub fn unexpected(&self) -> Vec<Envelope> {
        self.unexpected.borrow().iter().map(|arrival| arrival.envelope).collect()
    }

    pub fn peek(&self, pattern: Pattern) -> Option<Envelope> {
        self.unexpected.borrow().peek(pattern).inspect(|arrival| self.learn_from(arrival)).map(|it| it.envelope)
    }

    /// Whom an incomplete operation waits for. For a wildcard, any one of them is enough.
    pub fn waits_on(&self, operation: &Operation) -> RankSet {
        match (&operation.action, &operation.communicator) {
            (Action::Send { to, .. }, _) => RankSet::of(*to),
            (Action::Receive { from, .. } | Action::Probe { from, .. }, Some(communicator)) => {
                from.map_or_else(|| communicator.peers().set(), RankSet::of)
            }
            _ => {
                let unmatched = self.unmatched.borrow();
                let silent = unmatched.values().filter(|(_, other)| other.id == operation.id).map(|&(peer, _)| peer);
                operation.receiving_from.get().into_iter().chain(silent).collect()
            }
        }
    }

    /// Whether the bytes that were sent for `operation` have left.
    pub fn has_sent(&self, operation: &Operation) -> bool {
        self.link.has_reached(operation.departure.get()) && self.has_flushed(&operation.sent_to.borrow())
    }

    /// A simulated network takes the time for `timed_bytes`, or else none. Gives when they will have left.
    pub fn transmit(&self, to: Rank, mut header: Header, mut payload: Payload, timed_bytes: Option<usize>) -> Time {
        header.has_news = self.order.borrow_mut().write_news(to, &mut payload.annex);
        self.peers.of(to).frames_sent.update(|count| count + 1);
        self.frames.update(|count| count + 1);
        self.link.send_timed(to.index(), header.frame(payload), timed_bytes.filter(|_| !self.is_finalizing.get()))
    }

    /// What `peer` did before it sent the frame in hand happened before what this process does next.
    pub fn follow(&self, peer: Rank) {
        let order = &mut *self.order.borrow_mut();
        order.heard_from(peer).inspect(|knew| order.learn(knew));
    }

    fn learn_from(&self, arrival: &Arrival) {
        arrival.sender_knew.iter().for_each(|knew| self.order.borrow_mut().learn(knew));
    }

    fn reply(&self, to: Rank, kind: Kind, serial: u64) {
        self.transmit(to, Header::bare(kind, serial), Payload::default(), (kind != Kind::Matched).then_some(0));
    }

    fn stop_expecting_match(&self, serial: u64) {
        if let Some((_, operation)) = self.unmatched.borrow_mut().remove(&serial) {
            operation.replies_due.update(|due| due - 1);
        }
    }
}

impl Process {
    /// Sends a message for `operation`. Fills in the header's serial and site.
    pub fn send_message(&self, operation: &Rc<Operation>, to: Rank, mut header: Header, mut payload: Payload) {
        header.serial = self.messages.serials.replace(self.messages.serials.get() + 1);
        header.site = operation.described_at.site;
        operation.last_serial.set(header.serial);
        self.messages.peers.of(to).messages_sent.update(|count| count + u64::from(header.tag >= 0));
        // A simulated network never holds a frame back.
        if self.settings.nodes.is_none() {
            operation.sent_to.borrow_mut().insert(to);
        }
        if header.kind == Kind::Synchronous {
            operation.replies_due.update(|due| due + 1);
            self.messages.unmatched.borrow_mut().insert(header.serial, (to, operation.clone()));
        }
        let envelope = Envelope { from: self.settings.rank, header, bytes: payload.len() as u64 };
        self.observers().for_each(|observer| observer.sent(self, operation, to, &envelope, &payload));
        let relays = matches!(
            operation.action,
            Action::Collective { root: Some(_), .. } | Action::Collective { op: Some(_), .. }
        );
        if operation.remarks.borrow_mut().write(to, relays, &mut payload.annex) {
            header.site |= HAS_REMARKS;
        }
        let bytes = payload.len();
        operation.departure.set(self.messages.transmit(to, header, payload, Some(bytes)));
    }

    /// Takes the first waiting message that `pattern` accepts, for `operation`.
    pub fn take_message(&self, operation: &Operation, pattern: Pattern) -> Option<Arrival> {
        let arrival = self.messages.unexpected.borrow_mut().take(pattern, |_| true)?;
        self.acknowledge(operation, &arrival);
        Some(arrival)
    }

    /// For a receive that found no waiting message.
    pub fn post_receive(&self, pattern: Pattern, receive: Receive) {
        self.messages.posted.borrow_mut().push(pattern, receive.operation.id, receive);
    }

    pub fn withdraw_receive(&self, pattern: Pattern, operation: &Operation) {
        if self.messages.posted.borrow_mut().withdraw(pattern, operation.id).is_some() {
            operation.finish(Ok(Status::CANCELLED));
        }
    }

    /// Asks the receiver to drop the operation's message, if it has not been matched.
    pub fn recall_message(&self, operation: &Rc<Operation>, to: Rank, pattern: Pattern) {
        let serial = operation.last_serial.get();
        if self.messages.cancelling.borrow_mut().insert(serial, operation.clone()).is_none() {
            operation.replies_due.update(|due| due + 1);
            let header = Header {
                context: pattern.context,
                tag: pattern.tag.unwrap_or(0),
                ..Header::bare(Kind::Cancel, serial)
            };
            self.messages.transmit(to, header, Payload::default(), Some(0));
        }
    }

    /// Handles one frame, if one has arrived.
    pub(super) fn receive_frame(&self) -> bool {
        let Some((sender, frame)) = self.messages.link.receive() else { return false };
        if sender < self.settings.ranks as usize {
            self.messages.peers.of(Rank(sender as u32)).frames_received.update(|count| count + 1);
            self.messages.frames.update(|count| count + 1);
        }
        let Some((mut header, mut payload)) = Header::split(frame) else { return true };
        let from = Rank(sender as u32);
        if header.has_news {
            self.messages.order.borrow_mut().read_news(from, &mut payload.annex);
        }
        match header.kind {
            Kind::Message | Kind::Synchronous | Kind::Ready => {
                let remarks =
                    if header.site & HAS_REMARKS == 0 { Vec::new() } else { Remarks::read(&mut payload.annex) };
                header.site &= !HAS_REMARKS;
                let envelope = Envelope { from, header, bytes: payload.len() as u64 };
                let sender_knew = self.messages.order.borrow().heard_from(from);
                self.sort(Arrival { envelope, payload, sender_knew, remarks });
            }
            Kind::Matched => {
                self.messages.follow(from);
                self.messages.stop_expecting_match(header.serial);
            }
            Kind::Cancel => {
                let pattern = Pattern { context: header.context, from: Some(from), tag: Some(header.tag) };
                let is_it = |arrival: &Arrival| arrival.envelope.header.serial == header.serial;
                let dropped = self.messages.unexpected.borrow_mut().take(pattern, is_it).is_some();
                self.messages.reply(from, if dropped { Kind::Cancelled } else { Kind::NotCancelled }, header.serial);
            }
            Kind::Cancelled | Kind::NotCancelled => {
                let Some(operation) = self.messages.cancelling.borrow_mut().remove(&header.serial) else { return true };
                operation.replies_due.update(|due| due - 1);
                if header.kind == Kind::Cancelled {
                    self.messages.stop_expecting_match(header.serial);
                    operation.finish(Ok(Status::CANCELLED));
                }
            }
            Kind::OneSided => self.serve_window(from, header.context, &payload),
            Kind::File => self.files.store.hear(header.serial, &payload),
            Kind::Stop => self.messages.stopped.set(true),
        }
        true
    }

    fn sort(&self, arrival: Arrival) {
        let Envelope { from, header, .. } = arrival.envelope;
        let label = Label { context: header.context, from, tag: header.tag };
        self.messages.program_messages_arrived.update(|count| count + u64::from(header.tag >= 0));
        let receive = self.messages.posted.borrow_mut().take(label);
        let Some(Receive { operation, to_task }) = receive else {
            if header.kind == Kind::Ready {
                let places = vec![self.surroundings.place(from, header.site)];
                self.report(Mistake::ReadySendTooEarly { sender: from.0 }.at(places), self.call.origin.get());
            }
            return self.messages.unexpected.borrow_mut().push(label, arrival);
        };
        self.acknowledge(&operation, &arrival);
        match to_task {
            Some(task) => drop(task.send(arrival.payload)),
            None => self.deliver(&operation, &arrival),
        }
    }

    fn acknowledge(&self, operation: &Operation, arrival: &Arrival) {
        let envelope = &arrival.envelope;
        self.messages.learn_from(arrival);
        arrival.tell(operation);
        if envelope.header.kind == Kind::Synchronous {
            operation.sent_to.borrow_mut().insert(envelope.from);
            self.messages.reply(envelope.from, Kind::Matched, envelope.header.serial);
        }
        self.observers().for_each(|observer| observer.matched(self, operation, envelope));
    }
}
