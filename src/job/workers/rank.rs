//! A rank worker: it runs its ranks of one run after another.

use super::host::GuestHost;
use super::outbox::{Outbox, tell_job};
use super::paged::{OnFull, Whereabouts};
use super::waiting::{Alarm, Waiter};
use super::{gate, home};
use crate::finding::{Finding, Place, Problem};
use crate::guest::{Launch, Runtime, innermost_site, trap_finding};
use crate::job::channel::{self, FromRank, Start, ToRank, property, reason};
use crate::job::{JobProblem, Scheduler, Simulation, Turns};
use crate::limits;
use crate::mpi::Rank;
use crate::trace::Event;
use crate::transport::{
    Layout, Link, Mailbox, Network, Node, Port, PostedWire, SHARED_BYTES, SharedBuffer, SharedWire, Transport, Wire,
};
use futures::future::try_join_all;
use futures::lock::Mutex;
use js_sys::{ArrayBuffer, TypeError, Uint8Array, WebAssembly};
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};

/// A wasm memory never shrinks, so a worker whose runtime has grown beyond this is replaced.
const RETIRE_AT_BYTES: usize = 64 << 20;

struct RankWorker {
    /// By seat.
    hosts: RefCell<Vec<Rc<GuestHost>>>,
    adding: Mutex<()>,
    /// By worker.
    ports: RefCell<Vec<Option<Port>>>,
    mailbox: Rc<Mailbox>,
    alarm: Rc<Alarm>,
}

thread_local! {
    static PANIC: RefCell<Option<String>> = const { RefCell::new(None) };
    /// Given up when the runtime has no memory left, so that it can still say so.
    static SPARE: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

pub fn start() {
    SPARE.set(Vec::with_capacity(1 << 20));
    let print = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        PANIC.set(Some(panic.to_string()));
        print(panic);
    }));
    let (ports, alarm) = (vec![None; limits::RANKS as usize].into(), Alarm::new(gate::end_rest).unwrap_throw());
    let (hosts, adding, mailbox) = Default::default();
    let worker = Rc::new(RankWorker { hosts, adding, ports, mailbox, alarm });
    channel::listen(&home(), move |data| worker.hear(data));
}

impl RankWorker {
    /// From the job or from a peer.
    fn hear(self: &Rc<Self>, data: JsValue) {
        if data.is_instance_of::<ArrayBuffer>() {
            self.mailbox.deliver(Uint8Array::new(&data).to_vec());
            return self.alarm.frame_arrived();
        }
        let worker = self.clone();
        match channel::open(data) {
            Some((ToRank::Seat(seats), _)) => spawn_local(async move {
                tell_job(&match worker.add_seats(seats).await {
                    Ok(()) => FromRank::Ready(seats),
                    Err(thrown) if thrown.is_instance_of::<TypeError>() => FromRank::Unfit(reason(&thrown)),
                    Err(thrown) => FromRank::NoRoom(reason(&thrown)),
                });
            }),
            Some((ToRank::Connect(peers), ports)) => {
                peers.into_iter().zip(ports).for_each(|(peer, port)| self.connect(peer, port.unchecked_into()));
            }
            Some((ToRank::Start(start), attached)) => {
                spawn_local(async move { worker.run(*start, &attached[0], &attached[1]).await });
            }
            None => {}
        }
    }

    async fn add_seats(&self, seats: usize) -> Result<(), JsValue> {
        let _one_at_a_time = self.adding.lock().await;
        let first = self.hosts.borrow().len();
        for seat in first..seats {
            let host = GuestHost::new(seat).await?;
            self.hosts.borrow_mut().push(Rc::new(host));
        }
        Ok(())
    }

    fn connect(self: &Rc<Self>, peer: usize, port: Port) {
        let worker = self.clone();
        channel::listen(&port, move |data| worker.hear(data));
        if let Some(old) = self.ports.borrow_mut()[peer].replace(port) {
            old.close();
        }
    }

    async fn run(&self, mut start: Start, guest: &JsValue, shared: &JsValue) {
        let ranks: Vec<Rank> = start.placement.ranks_of(start.worker).map(|rank| Rank(rank as u32)).collect();
        let (outbox, stdin) = (Rc::new(Outbox::new(ranks.len())), std::mem::take(&mut start.launch.stdin));
        let hosts = match start.launch.program.is_paged {
            true => self.hosts.borrow()[0].share(ranks.len(), when_memory_is_full(&start.launch, outbox.clone())),
            false => self.hosts.borrow()[..ranks.len()].to_vec(),
        };
        let (wire, waiter) = self.join(&start, shared);
        let runtimes = |link: &dyn Fn(usize) -> Rc<dyn Link>| {
            let runtime = |(seat, &rank): (usize, &Rank)| {
                let stdin = if rank.0 == 0 { stdin.clone() } else { Vec::new() };
                let launch = Launch { rank, stdin, ..start.launch.clone() };
                Runtime::new(launch, hosts[seat].memory(), link(seat), outbox.host_of(rank))
            };
            ranks.iter().enumerate().map(runtime).collect::<Vec<_>>().into_iter()
        };
        let scheduler: Box<dyn Scheduler> = match start.launch.cluster.zip(start.launch.nodes()) {
            Some((cluster, nodes)) => {
                let (network, outbox) = (Network::new(wire, cluster, nodes, ranks.len()), outbox.clone());
                Box::new(Simulation::new(
                    network.clone(),
                    runtimes(&|seat| network.link(seat)),
                    Box::new(move || outbox.send()),
                ))
            }
            None => {
                let node = Node::new(wire, start.placement, start.worker);
                Box::new(Turns::new(node.clone(), runtimes(&|seat| node.link(seat))))
            }
        };
        let first_turns: Vec<_> = (0..ranks.len()).map(gate::turn).map(JsFuture::from).collect();
        gate::open(scheduler, waiter);

        let suspends = ranks.len() > 1 || start.transport == Transport::PostMessage;
        let guests = first_turns.into_iter().enumerate().map(async |(seat, first_turn)| {
            let _ = first_turn.await;
            let thrown = hosts[seat].run(guest, seat, suspends).await.err();
            let fault = thrown.map(|thrown| fault_of(&thrown, &start.launch, ranks[seat])).transpose();
            fault.map(gate::leave).map_err(|finding| FromRank::Broke(ranks[seat], finding))
        });
        let ended = try_join_all(guests).await;
        outbox.send();
        if let Err(broke) = ended {
            return tell_job(&broke);
        }
        let (rank, mut events) = outbox.take_last_events();
        events.splice(0..0, gate::close().map(|profile| Event::Profile(profile.into())));
        self.mailbox.discard(start.run);
        let is_reusable =
            hosts.iter().all(|host| host.is_reusable()) && std::arch::wasm32::memory_size(0) << 16 <= RETIRE_AT_BYTES;
        tell_job(&FromRank::Done { rank, events, is_reusable });
        if is_reusable {
            hosts.iter().for_each(|host| host.reset());
        }
    }

    fn join(&self, start: &Start, shared: &JsValue) -> (Rc<dyn Wire>, Waiter) {
        match start.transport {
            Transport::SharedMemory => {
                let (shared, layout) =
                    (SharedBuffer::new(shared.unchecked_ref()), Layout::new(start.placement.workers, SHARED_BYTES));
                let wire = Rc::new(SharedWire::new(shared, layout, start.worker, start.has_core));
                (wire.clone(), Waiter::Blocks(wire))
            }
            Transport::PostMessage => {
                let wire = PostedWire::new(self.ports.borrow().clone(), self.mailbox.clone(), start.run, start.worker);
                (Rc::new(wire), Waiter::Suspends { alarm: self.alarm.clone(), has_core: start.has_core })
            }
        }
    }
}

/// Why a guest threw. An `Err` if the worker cannot go on.
fn fault_of(thrown: &JsValue, launch: &Launch, rank: Rank) -> Result<Finding, Finding> {
    if gate::is_jammed() {
        SPARE.take();
    }
    let stack = property(thrown, "stack").as_string().unwrap_or_default();
    let fault = trap_finding(&launch.program, rank, &reason(thrown), &stack);
    if !gate::is_jammed() {
        return Ok(fault);
    }
    let here = vec![fault.places.first().cloned().unwrap_or(Place { rank: Some(rank), ..Place::default() })];
    Err(match PANIC.take() {
        Some(reason) => JobProblem::WorkerDied { reason }.at(here),
        // Rust traps without a panic when it gets no memory. Anything else is the guest's deep recursion.
        None if thrown.is_instance_of::<WebAssembly::RuntimeError>() => JobProblem::RuntimeOutOfMemory.at(here),
        None => fault,
    })
}

/// One worker has all paged ranks, so their seats are their numbers.
fn when_memory_is_full(launch: &Launch, outbox: Rc<Outbox>) -> OnFull {
    let (program, ranks) = (launch.program.clone(), launch.ranks);
    Box::new(move |seat, whereabouts, bytes| {
        let site = match whereabouts {
            Whereabouts::Computing(stack) => innermost_site(&program, &stack),
            Whereabouts::Calling(site) => site,
        };
        let (rank, mebibytes) = (Rank(seat as u32), bytes.div_ceil(1 << 20));
        let problem =
            JobProblem::MemoryFull { ranks, mebibytes, each: (10 * mebibytes / u64::from(ranks)) as f64 / 10.0 };
        outbox.send();
        tell_job(&FromRank::Broke(rank, problem.at(vec![program.place(rank, site)])));
    })
}
