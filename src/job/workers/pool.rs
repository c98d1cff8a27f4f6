//! The rank workers and their channels, kept from run to run. The worker in slot N is always rank N.

use super::home;
use crate::job::channel::{self, FromJob, FromRank, Start, ToRank, WorkerId, reason};
use crate::mpi::Rank;
use crate::transport::{Layout, Link, Port, PostedLink, SHARED_BYTES, SharedBuffer, SharedLink, Transport};
use js_sys::{SharedArrayBuffer, Uint8Array};
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::MessageChannel;

/// Each has two wasm memories, of which Chromium allows 125.
const MOST_WORKERS: usize = 56;

/// An `Err` is the worker's failure.
pub type News = Result<FromRank, String>;

pub struct Pool {
    on_news: Rc<dyn Fn(WorkerId, News)>,
    slots: Vec<Option<Slot>>,
    serves_python: bool,
    /// The workers of the other language.
    parked: Vec<Option<Slot>>,
    workers_started: u32,
    runs: u32,
    shared: Option<SharedArrayBuffer>,
}

struct Slot {
    id: WorkerId,
    port: Port,
    is_ready: bool,
    /// It has a channel to every other worker for which this holds.
    is_connected: bool,
}

impl Pool {
    pub fn new(on_news: impl Fn(WorkerId, News) + 'static) -> Pool {
        let (slots, serves_python, parked, workers_started, runs, shared) = Default::default();
        Pool { on_news: Rc::new(on_news), slots, serves_python, parked, workers_started, runs, shared }
    }

    /// Chooses the language of the next run, which has so many `ranks`.
    pub fn serve_python(&mut self, serves_python: bool, ranks: u32) {
        if std::mem::replace(&mut self.serves_python, serves_python) != serves_python {
            std::mem::swap(&mut self.slots, &mut self.parked);
        }
        if self.slots.len().max(ranks as usize) + self.parked.len() > MOST_WORKERS {
            self.parked.clear();
        }
    }

    /// Starts the workers and channels that such a run lacks.
    pub fn provide(&mut self, ranks: u32, transport: Transport) -> Result<(), String> {
        let ranks = ranks as usize;
        self.slots.resize_with(self.slots.len().max(ranks), || None);
        for index in 0..ranks {
            if self.slots[index].is_none() {
                self.slots[index] = Some(self.start_worker(Rank(index as u32)).map_err(|thrown| reason(&thrown))?);
            }
        }
        match transport {
            Transport::PostMessage => self.connect(ranks).map_err(|thrown| reason(&thrown)),
            Transport::SharedMemory => Ok(()),
        }
    }

    /// Ends all workers but the first `ranks`, and gives back the pages of shared memory that runs have touched.
    pub fn shrink(&mut self, ranks: u32) {
        self.slots.truncate(ranks as usize);
        self.parked.clear();
        self.shared = None;
    }

    pub fn is_ready(&self, ranks: u32) -> bool {
        self.slots.iter().take(ranks as usize).flatten().filter(|slot| slot.is_ready).count() == ranks as usize
    }

    /// Takes note of the news. Gives the worker's rank, unless it has been replaced since.
    pub fn hear(&mut self, from: WorkerId, news: &News) -> Option<Rank> {
        let is_parked = from.is_python != self.serves_python;
        let place = if is_parked { &mut self.parked } else { &mut self.slots }.get_mut(from.rank.0 as usize)?;
        let slot = place.as_mut().filter(|slot| slot.id == from)?;
        match news {
            Ok(FromRank::Ready) => slot.is_ready = true,
            Ok(FromRank::Events(_) | FromRank::Done { is_reusable: true, .. }) => {}
            Ok(FromRank::Done { .. } | FromRank::NoRoom(_) | FromRank::Broke(_)) => *place = None,
            Err(_) if is_parked => *place = None,
            Err(_) => self.terminate(from.rank),
        }
        Some(from.rank).filter(|_| !is_parked)
    }

    /// A busy worker may run on for seconds, so the next run gets other shared memory.
    pub fn terminate(&mut self, rank: Rank) {
        self.slots[rank.0 as usize] = None;
        self.shared = None;
    }

    /// Starts a run on ready workers, and gives the job's end of its transport.
    pub fn launch(&mut self, mut start: Start, guest: &JsValue) -> Rc<dyn Link> {
        self.runs += 1;
        start.run = self.runs;
        let (ranks, transport) = (start.launch.ranks as usize, start.transport);
        let port = |slot: &Option<Slot>| slot.as_ref().map(|slot| slot.port.clone());
        let ports: Vec<Option<Port>> = self.slots.iter().take(ranks).map(port).collect();
        let (link, shared): (Rc<dyn Link>, JsValue) = match transport {
            Transport::SharedMemory => {
                let shared = self.shared.get_or_insert_with(|| SharedArrayBuffer::new(SHARED_BYTES as u32));
                let layout = Layout::new(ranks, SHARED_BYTES);
                Uint8Array::new(shared).fill(0, 0, layout.control_bytes() as u32);
                (Rc::new(SharedLink::new(SharedBuffer::new(shared), layout, ranks, false)), shared.clone().into())
            }
            Transport::PostMessage => {
                let link = PostedLink::new(ports.clone(), Rc::default(), self.runs, ranks);
                (Rc::new(link), JsValue::NULL)
            }
        };
        let mut message = ToRank::Start(Box::new(start));
        for port in ports.iter().flatten() {
            channel::send(port, &message, &[guest, &shared], &[]);
            if let ToRank::Start(start) = &mut message {
                start.launch.rank.0 += 1;
                start.launch.stdin.clear();
            }
        }
        link
    }

    fn start_worker(&mut self, rank: Rank) -> Result<Slot, JsValue> {
        let channel = MessageChannel::new()?;
        self.workers_started += 1;
        let id = WorkerId { rank, serial: self.workers_started, is_python: self.serves_python };
        let port = channel.port1().unchecked_into();
        let on_news = self.on_news.clone();
        channel::listen(&port, move |data| {
            on_news(id, channel::open(data).map(|(message, _)| message).ok_or("unreadable message".into()));
        });
        channel::send(&home(), &FromJob::StartWorker(id), &[], &[channel.port2().into()]);
        Ok(Slot { id, port, is_ready: false, is_connected: false })
    }

    fn connect(&mut self, ranks: usize) -> Result<(), JsValue> {
        let mut gifts = vec![(Vec::new(), Vec::new()); self.slots.len()];
        for index in 0..ranks {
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

impl Drop for Slot {
    fn drop(&mut self) {
        self.port.close();
        channel::send(&home(), &FromJob::EndWorker(self.id), &[], &[]);
    }
}
