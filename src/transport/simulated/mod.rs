//! The network of the simulated cluster, and its one queue of events in order of time.
//!
//! A message takes its link's latency plus its bytes over the bandwidth. A rank sends the bytes of one message at a
//! time, and receives those of one at a time. Latencies overlap.

mod path;
#[cfg(test)]
mod tests;

use super::node::unpack;
use super::{Frame, Link, Present, Wire};
use crate::cluster::{Cluster, Nodes, Time};
use crate::rank::Rank;
pub use path::Hop;
use path::Path;
use std::cell::{Cell, RefCell};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::rc::Rc;

pub struct Network {
    cluster: Cluster,
    nodes: Nodes,
    /// From the job, whose frames take no time.
    wire: Rc<dyn Wire>,
    now: Cell<Time>,
    state: RefCell<State>,
}

#[derive(Default)]
struct State {
    events: BinaryHeap<Reverse<Event>>,
    serials: u64,
    ports: Vec<Port>,
    pairs: Vec<Pair>,
    /// By sender and receiver, an index in `pairs`, from 1.
    pair_numbers: Vec<u32>,
}

/// At the same time frames come before turns, and lower ranks first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Event {
    time: Time,
    is_turn: bool,
    rank: u32,
    serial: u64,
    what: What,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum What {
    /// The first byte of a pair's message reaches the receiver, and the others take so long.
    Head {
        pair: u32,
        duration: Time,
    },
    Arrival {
        pair: u32,
    },
    /// The rank has asked whether its bytes have left, and now they have.
    Departure,
    Alarm,
}

#[derive(Default)]
struct Port {
    inbox: VecDeque<(usize, Frame)>,
    is_closed: bool,
    sends_until: Time,
    receives_until: Time,
    departure_due: Option<Time>,
    /// The messages to or from the rank that are on their way, and for how long there were any up to `counted_at`.
    under_way: u32,
    busy: Time,
    counted_at: Time,
    /// What led to the rank's own time, to what it is handling now, and to its latest send.
    own_path: Path,
    path: Path,
    send_path: Path,
}

struct Pair {
    from: usize,
    to: usize,
    messages: u64,
    bytes: u64,
    under_way: VecDeque<Transit>,
}

struct Transit {
    frame: Frame,
    sent: Time,
    is_free: bool,
    path: Path,
}

/// What has just happened to a rank.
#[derive(Clone, Copy, PartialEq)]
pub enum Woken {
    ByNetwork(usize),
    ByAlarm(usize),
}

struct Endpoint(Rc<Network>, usize);

impl Network {
    pub fn new(wire: Rc<dyn Wire>, cluster: Cluster, nodes: Nodes, ranks: usize) -> Rc<Network> {
        let ports = (0..ranks).map(|_| Port::default()).collect();
        let state = State { ports, pair_numbers: vec![0; ranks * ranks], ..State::default() };
        Rc::new(Network { cluster, nodes, wire, now: Cell::default(), state: state.into() })
    }

    pub fn link(self: &Rc<Self>, rank: usize) -> Rc<dyn Link> {
        Rc::new(Endpoint(self.clone(), rank))
    }

    pub fn machine(&self) -> (Cluster, Nodes) {
        (self.cluster, self.nodes)
    }

    pub fn now(&self) -> Time {
        self.now.get()
    }

    pub fn set_alarm(&self, rank: usize, time: Time) {
        self.state.borrow_mut().schedule(time.max(self.now()), rank, What::Alarm);
    }

    /// Moves the time on to the next event that concerns a rank. `None` if nothing more will happen.
    pub fn advance(&self) -> Option<Woken> {
        let state = &mut *self.state.borrow_mut();
        loop {
            let Reverse(Event { time, rank, what, .. }) = state.events.pop()?;
            let (rank, port) = (rank as usize, &mut state.ports[rank as usize]);
            self.now.set(time);
            match what {
                What::Head { pair, duration } => {
                    let receiver = &mut state.ports[state.pairs[pair as usize].to];
                    receiver.receives_until = receiver.receives_until.max(time) + duration;
                    let arrival = receiver.receives_until;
                    state.schedule(arrival, rank, What::Arrival { pair });
                }
                What::Arrival { pair } => return Some(Woken::ByNetwork(state.deliver(pair as usize, time))),
                What::Departure => {
                    port.departure_due.take_if(|due| *due <= time);
                    port.path = port.send_path.clone();
                    return Some(Woken::ByNetwork(rank));
                }
                What::Alarm => {
                    port.path = port.own_path.clone();
                    return Some(Woken::ByAlarm(rank));
                }
            }
        }
    }

    /// Takes in the job's frames, and gives the ranks that they are for.
    pub fn listen(&self) -> Vec<usize> {
        let state = &mut *self.state.borrow_mut();
        let frames = std::iter::from_fn(|| self.wire.receive()).flat_map(unpack);
        let deliver = |(from, to, frame)| {
            state.ports.get_mut(to).filter(|port: &&mut Port| !port.is_closed)?.inbox.push_back((from, frame));
            Some(to)
        };
        frames.filter_map(deliver).collect()
    }

    /// The rank's program goes on, because of what last woke it.
    pub fn resume(&self, rank: usize) {
        let port = &mut self.state.borrow_mut().ports[rank];
        port.own_path = port.path.clone();
    }

    /// The rank has ended, so its frames are dropped.
    pub fn close(&self, rank: usize) {
        let port = &mut self.state.borrow_mut().ports[rank];
        (port.is_closed, port.inbox) = (true, VecDeque::new());
    }

    /// The sender, the receiver, the messages and the bytes of each pair that had any.
    pub fn traffic(&self) -> Vec<(Rank, Rank, u64, u64)> {
        let state = self.state.borrow();
        let pairs = state.pair_numbers.iter().filter_map(|number| state.pairs.get(number.checked_sub(1)? as usize));
        let row = |pair: &Pair| (Rank(pair.from as u32), Rank(pair.to as u32), pair.messages, pair.bytes);
        pairs.filter(|pair| pair.messages > 0).map(row).collect()
    }

    /// The messages that led to the rank's own time, and whether the later ones are left out.
    pub fn path_of(&self, rank: usize) -> (Vec<Hop>, bool) {
        self.state.borrow().ports[rank].own_path.hops()
    }
}

impl State {
    fn schedule(&mut self, time: Time, rank: usize, what: What) {
        self.serials += 1;
        let is_turn = matches!(what, What::Departure | What::Alarm);
        self.events.push(Reverse(Event { time, is_turn, rank: rank as u32, serial: self.serials, what }));
    }

    fn pair(&mut self, from: usize, to: usize) -> usize {
        let number = &mut self.pair_numbers[from * self.ports.len() + to];
        if *number == 0 {
            self.pairs.push(Pair { from, to, messages: 0, bytes: 0, under_way: VecDeque::new() });
            *number = self.pairs.len() as u32;
        }
        *number as usize - 1
    }

    /// The pair's next frame, and the free ones that waited behind it. Gives the receiver.
    fn deliver(&mut self, pair: usize, now: Time) -> usize {
        let Pair { from, to, ref mut under_way, .. } = self.pairs[pair];
        let count = 1 + under_way.iter().skip(1).take_while(|transit| transit.is_free).count();
        for Transit { frame, sent, is_free, path } in under_way.drain(..count) {
            if !is_free {
                [from, to].into_iter().for_each(|rank| _ = self.ports[rank].count_busy(now, -1));
            }
            let port = &mut self.ports[to];
            port.path = path.then(Hop { from: Rank(from as u32), to: Rank(to as u32), sent, arrived: now });
            port.inbox.extend((!port.is_closed).then_some((from, frame)));
        }
        // There can be a million pairs.
        if under_way.is_empty() {
            *under_way = VecDeque::new();
        }
        to
    }
}

impl Port {
    fn count_busy(&mut self, now: Time, change: i32) -> Time {
        if self.under_way > 0 {
            self.busy = self.busy + (now - self.counted_at);
        }
        (self.counted_at, self.under_way) = (now, self.under_way.saturating_add_signed(change));
        self.busy
    }
}

impl Link for Endpoint {
    fn send(&self, to: usize, frame: Frame) {
        let bytes = frame.body.len();
        self.send_timed(to, frame, Some(bytes));
    }

    fn send_timed(&self, to: usize, frame: Frame, bytes: Option<usize>) -> Time {
        let (Endpoint(network, from), now) = (self, self.0.now());
        let (from, state) = (*from, &mut *network.state.borrow_mut());
        let (index, path) = (state.pair(from, to), state.ports[from].path.clone());
        let pair = &mut state.pairs[index];
        pair.under_way.reserve_exact(usize::from(pair.under_way.is_empty()));
        pair.under_way.push_back(Transit { frame, sent: now, is_free: bytes.is_none(), path: path.clone() });
        let Some(bytes) = bytes else {
            if pair.under_way.len() == 1 {
                state.schedule(now, from, What::Arrival { pair: index as u32 });
            }
            return now;
        };
        (pair.messages, pair.bytes) = (pair.messages + 1, pair.bytes + bytes as u64);
        let is_local = network.nodes.of(Rank(from as u32)) == network.nodes.of(Rank(to as u32));
        let (latency, duration) = network.cluster.message_times(is_local, bytes);
        [from, to].into_iter().for_each(|rank| _ = state.ports[rank].count_busy(now, 1));
        let port = &mut state.ports[from];
        let start = port.sends_until.max(now);
        (port.sends_until, port.send_path) = (start + duration, path);
        state.schedule(start + latency, from, What::Head { pair: index as u32, duration });
        start + duration
    }

    fn has_reached(&self, departure: Time) -> bool {
        let has_reached = departure <= self.0.now();
        if !has_reached {
            let state = &mut *self.0.state.borrow_mut();
            let due = &mut state.ports[self.1].departure_due;
            if due.is_none_or(|due| departure < due) {
                *due = Some(departure);
                state.schedule(departure, self.1, What::Departure);
            }
        }
        has_reached
    }

    fn present(&self) -> Option<Box<dyn Present>> {
        Some(Box::new(Endpoint(self.0.clone(), self.1)))
    }

    fn listen(&self) {}

    fn receive(&self) -> Option<(usize, Frame)> {
        self.0.state.borrow_mut().ports[self.1].inbox.pop_front()
    }

    fn has_flushed(&self, _: usize) -> bool {
        true
    }

    /// The simulation stands still while a rank waits for the job, so there is one answer at a time.
    fn largest_at_once(&self) -> usize {
        self.0.wire.largest_at_once() / 2
    }
}

impl Present for Endpoint {
    fn now(&self) -> Time {
        self.0.now()
    }

    fn busy(&self) -> Time {
        self.0.state.borrow_mut().ports[self.1].count_busy(self.0.now(), 0)
    }
}
