//! The postMessage transport: each frame is one message on a channel that outlives the run.

use super::{BYTES_TO_QUEUE_A_FRAME, Wire};
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

/// A browser queues messages without limit, so a sender stays at most this far ahead of what its peer has taken.
const WINDOW: u64 = 16 << 20;
const LARGEST_AT_ONCE: usize = 4 << 20;
/// Beside the sender in a label: the message holds no frame, but the weight of those that its sender has taken.
const RECEIPT: usize = 1 << 16;

/// The channels from one endpoint to the others.
pub trait Ports {
    /// Sends the joined `parts` as one message.
    fn post(&self, to: usize, parts: [&[u8]; 3]);
}

/// The messages that have reached a worker. A peer may start the next run sooner, or send late in the last one.
#[derive(Default)]
pub struct Mailbox(RefCell<Vec<Run>>);

struct Run {
    number: u32,
    frames: VecDeque<(usize, Vec<u8>)>,
}

/// The run and the sender, which end each message.
type Label = [u32; 2];

impl Mailbox {
    pub fn deliver(&self, mut message: Vec<u8>) {
        let Some(&label) = message.last_chunk::<{ size_of::<Label>() }>() else { return };
        message.truncate(message.len() - label.len());
        let [number, from]: Label = bytemuck::cast(label);
        self.with_frames(number, |frames| frames.push_back((from as usize, message)));
    }

    /// Drops the frames of `run` and of those before it.
    pub fn discard(&self, run: u32) {
        self.0.borrow_mut().retain(|kept| kept.number > run);
    }

    fn with_frames<T>(&self, number: u32, action: impl FnOnce(&mut VecDeque<(usize, Vec<u8>)>) -> T) -> T {
        let runs = &mut *self.0.borrow_mut();
        let index = runs.iter().position(|run| run.number == number).unwrap_or_else(|| {
            runs.push(Run { number, frames: VecDeque::new() });
            runs.len() - 1
        });
        action(&mut runs[index].frames)
    }
}

pub struct PostedWire<P> {
    ports: P,
    mailbox: Rc<Mailbox>,
    run: u32,
    me: usize,
    /// By peer, the weight of the frames for which no receipt has come, and for which none has gone.
    sent: Vec<Cell<u64>>,
    taken: Vec<Cell<u64>>,
}

impl<P: Ports> PostedWire<P> {
    pub fn new(ports: P, mailbox: Rc<Mailbox>, run: u32, me: usize) -> PostedWire<P> {
        let counters = vec![Cell::new(0); crate::limits::RANKS as usize + 1];
        PostedWire { ports, mailbox, run, me, sent: counters.clone(), taken: counters }
    }

    fn post(&self, to: usize, from: usize, head: &[u8], body: &[u8]) {
        let label: Label = [self.run, from as u32];
        self.ports.post(to, [head, body, bytemuck::bytes_of(&label)]);
    }
}

impl<P: Ports> Wire for PostedWire<P> {
    fn send(&self, to: usize, head: &[u8], body: &[u8]) {
        self.sent[to].update(|sent| sent + weight(head.len() + body.len()));
        self.post(to, self.me, head, body);
    }

    fn receive(&self) -> Option<Vec<u8>> {
        loop {
            let (from, frame) = self.mailbox.with_frames(self.run, VecDeque::pop_front)?;
            if from & RECEIPT != 0 {
                self.sent[from - RECEIPT].update(|sent| sent - bytemuck::pod_read_unaligned::<u64>(&frame));
                continue;
            }
            self.taken[from].update(|taken| taken + weight(frame.len()));
            if self.taken[from].get() > WINDOW / 2 {
                self.post(from, self.me | RECEIPT, bytemuck::bytes_of(&self.taken[from].take()), &[]);
            }
            return Some(frame);
        }
    }

    fn has_flushed(&self, to: usize) -> bool {
        self.sent[to].get() <= WINDOW
    }

    fn largest_at_once(&self) -> usize {
        LARGEST_AT_ONCE
    }
}

fn weight(length: usize) -> u64 {
    (length + BYTES_TO_QUEUE_A_FRAME) as u64
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Ports for &[Rc<Mailbox>] {
        fn post(&self, to: usize, parts: [&[u8]; 3]) {
            self[to].deliver(parts.concat());
        }
    }

    #[test]
    fn a_run_sees_its_own_frames_alone_also_those_that_came_early() {
        let mailboxes: [Rc<Mailbox>; 2] = Default::default();
        let link = |run, me: usize| PostedWire::new(&mailboxes[..], mailboxes[me].clone(), run, me);
        link(2, 0).send(1, b"ear", b"ly");
        mailboxes[1].discard(1);
        link(1, 0).send(1, b"la", b"te");
        link(2, 0).send(1, b"", b"");
        let receiver = link(2, 1);
        let frames: Vec<_> = std::iter::from_fn(|| receiver.receive()).collect();
        assert_eq!(frames, [b"early".to_vec(), Vec::new()]);
        mailboxes[1].discard(2);
        assert_eq!(link(1, 1).receive(), None);
    }

    #[test]
    fn a_sender_that_is_far_ahead_waits_for_a_receipt() {
        let mailboxes: [Rc<Mailbox>; 2] = Default::default();
        let [sender, receiver] = [0, 1].map(|me| PostedWire::new(&mailboxes[..], mailboxes[me].clone(), 1, me));
        let frames = (1..).find(|_| {
            sender.send(1, &[], &[7; 1 << 16]);
            !sender.has_flushed(1)
        });
        assert_eq!(frames, Some(256));
        assert_eq!(std::iter::from_fn(|| receiver.receive()).count(), 256);
        assert_eq!((sender.receive(), sender.has_flushed(1)), (None, true));
    }
}
