//! The postMessage transport: each frame is one message on a channel that outlives the run.

use super::Link;
use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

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

pub struct PostedLink<P> {
    pub ports: P,
    pub mailbox: Rc<Mailbox>,
    pub run: u32,
    pub me: usize,
}

impl<P> PostedLink<P> {
    pub fn has_mail(&self) -> bool {
        self.mailbox.with_frames(self.run, |frames| !frames.is_empty())
    }
}

impl<P: Ports> Link for PostedLink<P> {
    fn send(&self, to: usize, head: &[u8], body: &[u8]) {
        if to == self.me {
            return self.mailbox.with_frames(self.run, |frames| frames.push_back((to, [head, body].concat())));
        }
        let label: Label = [self.run, self.me as u32];
        self.ports.post(to, [head, body, bytemuck::bytes_of(&label)]);
    }

    fn receive(&self) -> Option<(usize, Vec<u8>)> {
        self.mailbox.with_frames(self.run, VecDeque::pop_front)
    }

    fn has_flushed(&self, _to: usize) -> bool {
        true
    }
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
        let link = |run, me: usize| PostedLink { ports: &mailboxes[..], mailbox: mailboxes[me].clone(), run, me };
        link(2, 0).send(1, b"ear", b"ly");
        mailboxes[1].discard(1);
        link(1, 0).send(1, b"la", b"te");
        link(2, 0).send(1, b"", b"");
        let receiver = link(2, 1);
        receiver.send(1, b"my", b"self");
        let frames: Vec<_> = std::iter::from_fn(|| receiver.receive()).collect();
        assert_eq!(frames, [(0, b"early".to_vec()), (0, Vec::new()), (1, b"myself".to_vec())]);
        assert!(!receiver.has_mail());
        mailboxes[1].discard(2);
        assert!(!link(1, 1).has_mail());
    }
}
