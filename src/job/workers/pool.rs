//! The rank workers and their channels, kept from run to run. The worker in slot N is worker N of every placement.

use super::{home, object};
use crate::job::channel::{self, FromJob, FromRank, Start, ToRank, WorkerId, reason};
use crate::language::Engine;
use crate::transport::{
    Layout, Link, Node, Placement, Port, PostedWire, SHARED_BYTES, SharedBuffer, SharedWire, Transport, Wire,
};
use js_sys::{Uint8Array, WebAssembly};
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::MessageChannel;

/// Chromium allows 125 wasm memories. A worker has one for its runtime, and one for each seat.
const MOST_MEMORIES: usize = 112;

/// An `Err` is the worker's failure.
pub type News = Result<FromRank, String>;

pub struct Pool {
    on_news: Rc<dyn Fn(WorkerId, News)>,
    slots: Vec<Option<Slot>>,
    engine: Engine,
    /// The workers of the other engine.
    parked: Vec<Option<Slot>>,
    workers_started: u32,
    runs: u32,
    shared: Option<WebAssembly::Memory>,
}

struct Slot {
    id: WorkerId,
    port: Port,
    seats: usize,
    ready_seats: usize,
    /// It has a channel to every other worker for which this holds.
    is_connected: bool,
}

impl Pool {
    pub fn new(on_news: impl Fn(WorkerId, News) + 'static) -> Pool {
        let (slots, engine, parked, workers_started, runs, shared) = Default::default();
        Pool { on_news: Rc::new(on_news), slots, engine, parked, workers_started, runs, shared }
    }

    /// Chooses the engine of the next run.
    pub fn serve(&mut self, engine: Engine) {
        if std::mem::replace(&mut self.engine, engine) != engine {
            std::mem::swap(&mut self.slots, &mut self.parked);
        }
    }

    /// Starts the workers, seats and channels that such a run lacks.
    pub fn provide(&mut self, placement: Placement, transport: Transport) -> Result<(), String> {
        self.slots.resize_with(self.slots.len().max(placement.workers), || None);
        self.make_room(placement);
        for index in 0..placement.workers {
            let mut slot = match self.slots[index].take() {
                Some(slot) => slot,
                None => self.start_worker(index).map_err(|thrown| reason(&thrown))?,
            };
            if slot.seats < placement.ranks_of(index).len() {
                slot.seats = placement.ranks_of(index).len();
                channel::send(&slot.port, &ToRank::Seat(slot.seats), &[], &[]);
            }
            self.slots[index] = Some(slot);
        }
        match transport {
            Transport::PostMessage => self.connect(placement.workers),
            Transport::SharedMemory if self.shared.is_some() => Ok(()),
            Transport::SharedMemory => shared_memory().map(|shared| self.shared = Some(shared)),
        }
        .map_err(|thrown| reason(&thrown))
    }

    /// Ends all but the first `workers`, and gives back the pages of shared memory that runs have touched.
    pub fn shrink(&mut self, workers: usize) {
        self.slots.truncate(workers);
        self.parked.clear();
        self.shared = None;
    }

    pub fn is_ready(&self, placement: Placement) -> bool {
        let ready_seats = |index: usize| self.slots[index].as_ref().map_or(0, |slot| slot.ready_seats);
        (0..placement.workers).all(|index| ready_seats(index) >= placement.ranks_of(index).len())
    }

    /// Takes note of the news. Gives the worker's index, unless it has been replaced since.
    pub fn hear(&mut self, from: WorkerId, news: &News) -> Option<usize> {
        let is_parked = from.engine != self.engine;
        let place = if is_parked { &mut self.parked } else { &mut self.slots }.get_mut(from.index)?;
        let slot = place.as_mut().filter(|slot| slot.id == from)?;
        match news {
            Ok(FromRank::Ready(seats)) => slot.ready_seats = *seats,
            Ok(FromRank::Events(..) | FromRank::Done { is_reusable: true, .. }) => {}
            Ok(FromRank::Done { .. } | FromRank::NoRoom(_) | FromRank::Unfit(_) | FromRank::Broke(..)) => *place = None,
            Err(_) if is_parked => *place = None,
            Err(_) => self.terminate(from.index),
        }
        Some(from.index).filter(|_| !is_parked)
    }

    /// A busy worker may run on for seconds, so the next run gets other shared memory.
    pub fn terminate(&mut self, index: usize) {
        self.slots[index] = None;
        self.shared = None;
    }

    /// Starts a run on ready workers, and gives the job's end of its transport.
    pub fn launch(&mut self, mut start: Start, guest: &JsValue) -> Rc<dyn Link> {
        self.runs += 1;
        start.run = self.runs;
        let (placement, workers) = (start.placement, start.placement.workers);
        let port = |slot: &Option<Slot>| slot.as_ref().map(|slot| slot.port.clone());
        let ports: Vec<Option<Port>> = self.slots.iter().take(workers).map(port).collect();
        let (wire, shared): (Rc<dyn Wire>, JsValue) = match (start.transport, &self.shared) {
            (Transport::SharedMemory, Some(shared)) => {
                let layout = Layout::new(workers, SHARED_BYTES);
                Uint8Array::new(&shared.buffer()).fill(0, 0, layout.control_bytes() as u32);
                (Rc::new(SharedWire::new(SharedBuffer::new(shared), layout, workers, false)), shared.clone().into())
            }
            _ => (Rc::new(PostedWire::new(ports.clone(), Rc::default(), self.runs, workers)), JsValue::NULL),
        };
        let mut message = ToRank::Start(Box::new(start));
        for port in ports.iter().flatten() {
            channel::send(port, &message, &[guest, &shared], &[]);
            if let ToRank::Start(start) = &mut message {
                start.worker += 1;
                start.launch.stdin.clear();
            }
        }
        Node::new(wire, placement, workers).link(0)
    }

    /// Ends workers that hold memories which the run does not need: the other language's, and then from the last.
    fn make_room(&mut self, placement: Placement) {
        let memories = |seats: usize| seats + usize::from(seats > 0);
        let held = |slot: &Option<Slot>| memories(slot.as_ref().map_or(0, |slot| slot.seats));
        let needed = |index| if index < placement.workers { memories(placement.ranks_of(index).len()) } else { 0 };
        let mut total: usize = self.slots.iter().enumerate().map(|(index, slot)| held(slot).max(needed(index))).sum();
        if total + self.parked.iter().map(held).sum::<usize>() > MOST_MEMORIES {
            self.parked.clear();
        }
        for (index, slot) in self.slots.iter_mut().enumerate().rev() {
            if total > MOST_MEMORIES && held(slot) > needed(index) {
                total -= held(&slot.take()) - needed(index);
            }
        }
    }

    fn start_worker(&mut self, index: usize) -> Result<Slot, JsValue> {
        let channel = MessageChannel::new()?;
        self.workers_started += 1;
        let id = WorkerId { index, serial: self.workers_started, engine: self.engine };
        let port = channel.port1().unchecked_into();
        let on_news = self.on_news.clone();
        channel::listen(&port, move |data| {
            on_news(id, channel::open(data).map(|(message, _)| message).ok_or("unreadable message".into()));
        });
        channel::send(&home(), &FromJob::StartWorker(id), &[], &[channel.port2().into()]);
        Ok(Slot { id, port, seats: 0, ready_seats: 0, is_connected: false })
    }

    fn connect(&mut self, workers: usize) -> Result<(), JsValue> {
        let mut gifts = vec![(Vec::new(), Vec::new()); self.slots.len()];
        for index in 0..workers {
            if self.slots[index].as_ref().is_none_or(|slot| slot.is_connected) {
                continue;
            }
            for peer in
                (0..self.slots.len()).filter(|&peer| self.slots[peer].as_ref().is_some_and(|slot| slot.is_connected))
            {
                let channel = MessageChannel::new()?;
                for (owner, other, port) in [(index, peer, channel.port1()), (peer, index, channel.port2())] {
                    gifts[owner].0.push(other);
                    gifts[owner].1.push(port.into());
                }
            }
            self.slots[index].iter_mut().for_each(|slot| slot.is_connected = true);
        }
        for (slot, (peers, ports)) in self.slots.iter().zip(gifts) {
            if let Some(slot) = slot.as_ref().filter(|_| !peers.is_empty()) {
                channel::send(&slot.port, &ToRank::Connect(peers), &[], &ports);
            }
        }
        Ok(())
    }
}

/// A wasm memory, so that the transport's copier can reach it.
fn shared_memory() -> Result<WebAssembly::Memory, JsValue> {
    let pages = JsValue::from(SHARED_BYTES >> 16);
    WebAssembly::Memory::new(&object([("initial", pages.clone()), ("maximum", pages), ("shared", JsValue::TRUE)]))
}

impl Drop for Slot {
    fn drop(&mut self) {
        self.port.close();
        channel::send(&home(), &FromJob::EndWorker(self.id), &[], &[]);
    }
}
