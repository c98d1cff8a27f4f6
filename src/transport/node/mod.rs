//! The ranks of one worker: frames among them change hands, and those for other workers take the wire.

mod parcel;
#[cfg(test)]
mod tests;

pub(super) use parcel::unpack;

use super::{BYTES_TO_QUEUE_A_FRAME, Frame, Link, Placement, Wire};
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

/// A rank keeps its worker while it sends, so it must wait once its neighbour has this much to read.
const FULL_INBOX: usize = 1 << 20;
/// Frames for one worker travel together up to this size, since each message costs as much as copying this does.
const FULL_PARCEL: usize = 32 << 10;

/// A rank's seat is its index among the ranks of its worker.
pub struct Node {
    wire: Rc<dyn Wire>,
    placement: Placement,
    first: usize,
    inboxes: Vec<Inbox>,
    /// Frames that have not left yet, and the worker that they are for.
    parcel: RefCell<Vec<u8>>,
    parcel_for: Cell<usize>,
    /// A bit for each seat that has got a frame since [`Self::take_news`].
    news: Cell<u64>,
    /// Seats, each with a rank to which its frames had not been flushed when it asked.
    held_up: RefCell<Vec<(usize, usize)>>,
}

#[derive(Default)]
struct Inbox {
    frames: RefCell<VecDeque<(usize, Frame)>>,
    weight: Cell<usize>,
    is_closed: Cell<bool>,
}

struct Seat(Rc<Node>, usize);

impl Node {
    pub fn new(wire: Rc<dyn Wire>, placement: Placement, worker: usize) -> Rc<Node> {
        let (first, (parcel, parcel_for, news, held_up)) = (placement.ranks_of(worker).start, Default::default());
        let inboxes = placement.ranks_of(worker).map(|_| Inbox::default()).collect();
        Rc::new(Node { wire, placement, first, inboxes, parcel, parcel_for, news, held_up })
    }

    pub fn link(self: &Rc<Self>, seat: usize) -> Rc<dyn Link> {
        Rc::new(Seat(self.clone(), seat))
    }

    /// As [`Link::listen`].
    pub fn listen(&self) {
        self.dispatch();
        while let Some(parcel) = self.wire.receive() {
            unpack(parcel).for_each(|(from, to, frame)| self.deliver(from, to, frame));
        }
    }

    /// Sends the frames that wait for company. Whoever drives the ranks calls it after each step of theirs.
    pub fn dispatch(&self) {
        self.dispatch_with(&[]);
    }

    /// A bit for each seat that has got a frame, or room that it asked for, since the last call.
    pub fn take_news(&self) -> u64 {
        self.held_up.borrow_mut().retain(|&(seat, to)| {
            let has_flushed = self.has_flushed(to);
            self.news.update(|news| news | u64::from(has_flushed) << seat);
            !has_flushed
        });
        self.news.take()
    }

    /// The seat's rank has ended, so its frames are dropped.
    pub fn close(&self, seat: usize) {
        let inbox = &self.inboxes[seat];
        inbox.is_closed.set(true);
        inbox.frames.take();
        inbox.weight.take();
    }

    fn dispatch_with(&self, last_body: &[u8]) {
        let mut parcel = self.parcel.borrow_mut();
        if !parcel.is_empty() {
            self.wire.send(self.parcel_for.get(), &parcel, last_body);
            parcel.clear();
        }
    }

    fn send_away(&self, from: usize, to: usize, frame: &Frame) {
        if self.parcel_for.get() != self.placement.worker_of(to) {
            self.dispatch();
            self.parcel_for.set(self.placement.worker_of(to));
        }
        parcel::announce(&mut self.parcel.borrow_mut(), from, to, frame);
        if self.placement.shares_workers() && self.parcel.borrow().len() + frame.body.len() < FULL_PARCEL {
            self.parcel.borrow_mut().extend_from_slice(&frame.body);
        } else {
            self.dispatch_with(&frame.body);
        }
    }

    fn inbox_of(&self, rank: usize) -> Option<&Inbox> {
        self.inboxes.get(rank.checked_sub(self.first)?)
    }

    fn deliver(&self, from: usize, to: usize, frame: Frame) {
        if let Some(inbox) = self.inbox_of(to).filter(|inbox| !inbox.is_closed.get()) {
            inbox.weight.update(|so_far| so_far + weight(&frame));
            inbox.frames.borrow_mut().push_back((from, frame));
            self.news.update(|news| news | 1 << (to - self.first));
        }
    }

    fn has_flushed(&self, to: usize) -> bool {
        match self.inbox_of(to) {
            Some(inbox) => inbox.weight.get() <= FULL_INBOX,
            None => {
                self.dispatch();
                self.wire.has_flushed(self.placement.worker_of(to))
            }
        }
    }
}

impl Link for Seat {
    fn send(&self, to: usize, frame: Frame) {
        let (node, from) = (&self.0, self.0.first + self.1);
        if node.inbox_of(to).is_some() { node.deliver(from, to, frame) } else { node.send_away(from, to, &frame) }
    }

    fn listen(&self) {
        self.0.listen();
    }

    fn receive(&self) -> Option<(usize, Frame)> {
        let inbox = &self.0.inboxes[self.1];
        self.0.news.update(|news| news & !(1 << self.1));
        inbox.frames.borrow_mut().pop_front().inspect(|(_, frame)| inbox.weight.update(|all| all - weight(frame)))
    }

    fn has_flushed(&self, to: usize) -> bool {
        let (Seat(node, seat), has_flushed) = (self, self.0.has_flushed(to));
        if !has_flushed && !node.held_up.borrow().contains(&(*seat, to)) {
            node.held_up.borrow_mut().push((*seat, to));
        }
        has_flushed
    }

    fn largest_at_once(&self) -> usize {
        self.0.wire.largest_at_once() / self.0.inboxes.len()
    }
}

fn weight(frame: &Frame) -> usize {
    frame.body.len() + BYTES_TO_QUEUE_A_FRAME
}
