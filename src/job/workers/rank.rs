//! A rank worker: it runs one rank of one run after another.

use super::host::GuestHost;
use super::waiting::{Alarm, Waiter};
use super::{gate, home};
use crate::check::{Place, Problem};
use crate::guest::{Host, Runtime, trap_finding};
use crate::job::JobProblem;
use crate::job::channel::{self, FromRank, Start, ToRank, now_ms, property, reason};
use crate::limits;
use crate::trace::Event;
use crate::transport::{Layout, Link, Mailbox, Port, PostedLink, SHARED_BYTES, SharedBuffer, SharedLink, Transport};
use js_sys::{ArrayBuffer, Uint8Array};
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;

/// A wasm memory never shrinks, so a worker whose runtime has grown beyond this is replaced.
const RETIRE_AT_BYTES: usize = 64 << 20;

struct RankWorker {
    host: GuestHost,
    /// By rank.
    ports: RefCell<Vec<Option<Port>>>,
    mailbox: Rc<Mailbox>,
    alarm: Rc<Alarm>,
}

thread_local! {
    static PANIC: RefCell<Option<String>> = const { RefCell::new(None) };
}

pub fn start() {
    let print = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        PANIC.set(Some(panic.to_string()));
        print(panic);
    }));
    // Messages wait at the port until the worker listens.
    spawn_local(async {
        match RankWorker::new().await {
            Ok(worker) => {
                channel::listen(&home(), move |data| worker.hear(data));
                tell_job(&FromRank::Ready);
            }
            Err(thrown) => tell_job(&FromRank::NoRoom(reason(&thrown))),
        }
    });
}

impl RankWorker {
    async fn new() -> Result<Rc<RankWorker>, JsValue> {
        let ports = RefCell::new(vec![None; limits::RANKS as usize]);
        Ok(Rc::new(RankWorker { host: GuestHost::new().await?, ports, mailbox: Rc::default(), alarm: Alarm::new()? }))
    }

    /// From the job or from a peer.
    fn hear(self: &Rc<Self>, data: JsValue) {
        if data.is_instance_of::<ArrayBuffer>() {
            self.mailbox.deliver(Uint8Array::new(&data).to_vec());
            return self.alarm.ring();
        }
        match channel::open(data) {
            Some((ToRank::Connect(peers), ports)) => {
                peers.into_iter().zip(ports).for_each(|(peer, port)| self.connect(peer, port.unchecked_into()));
            }
            Some((ToRank::Start(start), attached)) => {
                let worker = self.clone();
                spawn_local(async move { worker.run(*start, &attached[0], &attached[1]).await });
            }
            None => {}
        }
    }

    fn connect(self: &Rc<Self>, peer: usize, port: Port) {
        let worker = self.clone();
        channel::listen(&port, move |data| worker.hear(data));
        if let Some(old) = self.ports.borrow_mut()[peer].replace(port) {
            old.close();
        }
    }

    async fn run(&self, start: Start, guest: &JsValue, shared: &JsValue) {
        let (link, waiter) = self.join(&start, shared);
        let (rank, program) = (start.launch.rank, start.launch.program.clone());
        let reporter = Rc::new(Reporter::default());
        gate::open(Runtime::new(start.launch, self.host.memory(), link, reporter.clone()), waiter);
        let thrown = self.host.run(guest, start.transport).await.err();
        let fault = thrown.as_ref().map(|thrown| {
            let stack = property(thrown, "stack").as_string().unwrap_or_default();
            trap_finding(&program, rank, &reason(thrown), &stack)
        });
        if let Some(fault) = fault.clone().filter(|_| gate::is_jammed()) {
            let here = || vec![fault.places.first().cloned().unwrap_or(Place { rank: Some(rank), ..Place::default() })];
            return tell_job(&FromRank::Broke(match PANIC.take() {
                Some(reason) => JobProblem::WorkerDied { reason }.at(here()),
                // Rust traps without a panic when it gets no memory. Anything else is the guest's deep recursion.
                None if thrown.is_some_and(|thrown| thrown.is_instance_of::<js_sys::WebAssembly::RuntimeError>()) => {
                    JobProblem::RuntimeOutOfMemory.at(here())
                }
                None => fault,
            }));
        }
        gate::close(fault);
        self.mailbox.discard(start.run);
        let is_reusable = self.host.is_reusable() && std::arch::wasm32::memory_size(0) << 16 <= RETIRE_AT_BYTES;
        tell_job(&FromRank::Done { events: reporter.last_events.take(), is_reusable });
        if is_reusable {
            self.host.reset();
        }
    }

    fn join(&self, start: &Start, shared: &JsValue) -> (Rc<dyn Link>, Waiter) {
        let me = start.launch.rank.0 as usize;
        match start.transport {
            Transport::SharedMemory => {
                let layout = Layout::new(start.launch.ranks as usize, SHARED_BYTES);
                let link =
                    Rc::new(SharedLink::new(SharedBuffer::new(shared.unchecked_ref()), layout, me, start.has_core));
                (link.clone(), Waiter::Blocks(link))
            }
            Transport::PostMessage => {
                let ports = self.ports.borrow().clone();
                let link = Rc::new(PostedLink::new(ports, self.mailbox.clone(), start.run, me));
                (link.clone(), Waiter::Suspends(link, self.alarm.clone()))
            }
        }
    }
}

#[derive(Default)]
struct Reporter {
    /// Held back until the worker is free, because the job may start the next run as soon as it hears of the end.
    last_events: RefCell<Vec<Event>>,
}

impl Host for Reporter {
    fn now_ms(&self) -> f64 {
        now_ms()
    }

    fn report(&self, events: Vec<Event>) {
        if events.iter().any(|event| matches!(event, Event::Ended { .. })) {
            self.last_events.borrow_mut().extend(events);
        } else {
            tell_job(&FromRank::Events(events));
        }
    }
}

fn tell_job(message: &FromRank) {
    channel::send(&home(), message, &[], &[]);
}
