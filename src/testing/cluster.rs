//! Runs ranks in one thread. A seed decides which rank goes on next, and when each frame arrives.

use super::{Random, TestGuest};
use crate::finding::{Choice, Finding, Severity};
use crate::guest::{Host, Launch};
use crate::job::FileSystem;
use crate::mpi::Rank;
use crate::request::{Algorithm, Mode};
use crate::trace::{Call, Event, link_sources};
use crate::transport::{Frame, Link};
use futures::FutureExt;
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

#[derive(Clone, Copy, Debug, Default)]
pub struct Cluster {
    pub ranks: usize,
    pub seed: u64,
    pub algorithm: Option<Algorithm>,
    pub mode: Mode,
    pub shares_workers: bool,
    /// The ranks lie on the nodes of the simulated cluster, and take its algorithms.
    pub has_nodes: bool,
}

pub struct Outcome<T> {
    /// `None` for a rank that an error stopped, or that waits for ever.
    pub results: Vec<Option<T>>,
    pub findings: Vec<Finding>,
    pub calls: Vec<Call>,
    /// All that the ranks told, in order.
    pub events: Vec<(Rank, Event)>,
}

#[derive(Default)]
struct Network {
    /// By sender and receiver.
    in_flight: RefCell<BTreeMap<(usize, usize), Channel>>,
    arrived: RefCell<BTreeMap<usize, Inbox>>,
    events: RefCell<Vec<(Rank, Event)>>,
    clock_ms: Cell<f64>,
    files: RefCell<Option<FileSystem>>,
}

type Channel = VecDeque<Frame>;
/// Frames with their senders.
type Inbox = VecDeque<(usize, Frame)>;

struct Endpoint(usize, Rc<Network>);

impl Cluster {
    pub fn of(ranks: usize) -> Cluster {
        Cluster { ranks, ..Cluster::default() }
    }

    /// Runs `program` on each rank, between `MPI_Init` and `MPI_Finalize`.
    pub fn run<T>(self, program: impl AsyncFn(&TestGuest) -> T) -> Outcome<T> {
        self.run_under(&[], program)
    }

    pub fn run_under<T>(self, schedule: &[Choice], program: impl AsyncFn(&TestGuest) -> T) -> Outcome<T> {
        const PATIENCE: usize = 3;
        let (network, mut random) = (Rc::new(Network::default()), Random(self.seed));
        let guests: Vec<TestGuest> = (0..self.ranks).map(|rank| self.guest(rank, schedule, &network)).collect();
        let whole = async |guest: &TestGuest| {
            guest.call("MPI_Init", &[]).await;
            let result = program(guest).await;
            guest.call("MPI_Finalize", &[]).await;
            result
        };
        let mut running: Vec<_> = guests.iter().map(|guest| whole(guest).boxed_local().fuse()).collect();
        let mut results: Vec<Option<T>> = guests.iter().map(|_| None).collect();
        // How often each rank has run since something last reached it.
        let mut idle = vec![0; self.ranks];
        loop {
            let runnable: Vec<usize> = (0..self.ranks).filter(|&rank| idle[rank] < PATIENCE).collect();
            let in_flight = network.in_flight.borrow().len();
            if runnable.is_empty() && in_flight == 0 {
                break;
            }
            let choice = random.below(runnable.len() + in_flight);
            let Some(&rank) = runnable.get(choice) else {
                idle[network.deliver(choice - runnable.len())] = 0;
                continue;
            };
            idle[rank] = if guests[rank].is_busy() { 0 } else { idle[rank] + 1 };
            if let Poll::Ready(result) = running[rank].poll_unpin(&mut Context::from_waker(Waker::noop())) {
                results[rank] = Some(result);
            }
        }
        guests.iter().for_each(TestGuest::end);
        Outcome::new(results, network.events.take())
    }

    fn guest(self, rank: usize, schedule: &[Choice], network: &Rc<Network>) -> TestGuest {
        let (ranks, Cluster { mode, algorithm, shares_workers, .. }) = (self.ranks as u32, self);
        let launch = Launch { rank: Rank(rank as u32), ranks, mode, algorithm, pointer_size: 8, ..Launch::default() };
        let launch = Launch { cluster: self.has_nodes.then(Default::default), ..launch };
        let endpoint = Rc::new(Endpoint(rank, network.clone()));
        TestGuest::new(Launch { schedule: schedule.to_vec(), shares_workers, ..launch }, endpoint.clone(), endpoint)
    }
}

impl<T> Outcome<T> {
    fn new(results: Vec<Option<T>>, events: Vec<(Rank, Event)>) -> Outcome<T> {
        let (mut findings, mut calls) = (Vec::new(), BTreeMap::new());
        for (_, event) in events.iter().cloned() {
            match event {
                Event::Finding(finding) => findings.push(finding),
                Event::Call(call) => drop(calls.insert((call.rank, call.index), *call)),
                _ => {}
            }
        }
        let mut calls: Vec<Call> = calls.into_values().collect();
        link_sources(&mut calls);
        Outcome { results, findings, calls, events }
    }

    /// The message ids of the errors and warnings.
    pub fn alarms(&self) -> Vec<&str> {
        let alarms = self.findings.iter().filter(|finding| finding.severity != Severity::Note);
        alarms.map(|finding| finding.text.id.as_str()).collect()
    }

    /// The results of a run that must have gone well.
    #[track_caller]
    pub fn finished(self) -> Vec<T> {
        assert!(self.alarms().is_empty(), "{:?}", self.findings);
        self.results.into_iter().map(|result| result.expect("every rank finishes")).collect()
    }
}

impl Network {
    /// Delivers the next frame of the `index`th busy channel, and tells to whom.
    fn deliver(&self, index: usize) -> usize {
        let mut in_flight = self.in_flight.borrow_mut();
        let (&(from, to), frames) = in_flight.iter_mut().nth(index).unwrap();
        self.arrived.borrow_mut().entry(to).or_default().push_back((from, frames.pop_front().unwrap()));
        if frames.is_empty() {
            in_flight.remove(&(from, to));
        }
        to
    }
}

impl Host for Endpoint {
    /// Time passes so quickly that ranks often report a stall which is over a moment later.
    fn wall_ms(&self) -> f64 {
        self.1.clock_ms.replace(self.1.clock_ms.get() + 30.0)
    }

    fn report(&self, events: Vec<Event>) {
        let (Endpoint(rank, network), job) = (self, Endpoint(crate::limits::SIMULATED_RANKS as usize, self.1.clone()));
        for event in events {
            network.events.borrow_mut().push((Rank(*rank as u32), event.clone()));
            let Event::File { ticket, request } = event else { continue };
            let mut files = network.files.borrow_mut();
            let files = files.get_or_insert_with(|| FileSystem::new(&BTreeMap::new()));
            files.frame_for(Rank(*rank as u32), ticket, request).into_iter().for_each(|frame| job.send(*rank, frame));
        }
    }
}

impl Link for Endpoint {
    fn send(&self, to: usize, frame: Frame) {
        self.1.in_flight.borrow_mut().entry((self.0, to)).or_default().push_back(frame);
    }

    fn listen(&self) {}

    fn receive(&self) -> Option<(usize, Frame)> {
        self.1.arrived.borrow_mut().get_mut(&self.0)?.pop_front()
    }

    fn has_flushed(&self, _: usize) -> bool {
        true
    }

    fn largest_at_once(&self) -> usize {
        4 << 20
    }
}
