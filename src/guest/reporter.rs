//! Sends a rank's events to the job: at once while they are few, in batches when they flood.
//!
//! A rank that spins can only be killed, and what it has not sent by then is lost.

use super::clock::Clock;
use crate::check::memory::{Objects, Storage};
use crate::cluster::CALL;
use crate::finding::{Finding, Place, Severity};
use crate::limits;
use crate::mpi::abi::Raw;
use crate::mpi::io::store::FileRequest;
use crate::mpi::{Rank, Surroundings};
use crate::progress::Stream;
use crate::trace::{Buffer, Event, Recorder, Scene};
use futures::future::LocalBoxFuture;
use std::cell::{Cell, OnceCell, RefCell};
use std::collections::HashSet;
use std::rc::{Rc, Weak};

const LARGEST_BATCH: usize = 1024;
/// One job checks all ranks, and a browser would queue their events for it without limit.
const MOST_AHEAD: usize = 16 * LARGEST_BATCH;
const LARGEST_OUTPUT: usize = 16 << 10;
/// Writes that wait to be sent count as one, with one time, if they lie this close together.
const JOINED_MS: f64 = 1.0;

/// The worker, as a rank sees it.
pub trait Host {
    /// Since 1970.
    fn wall_ms(&self) -> f64;
    fn report(&self, events: Vec<Event>);
}

pub struct Reporter {
    pub host: Rc<dyn Host>,
    pub objects: Rc<Objects>,
    pub started_ms: f64,
    pub(super) clock: Rc<Clock>,
    pub(super) recorder: OnceCell<Weak<Recorder>>,
    events: RefCell<Vec<Event>>,
    /// Events sent since the rank last waited for the job.
    ahead: Cell<usize>,
    most_ahead: usize,
    printed: Cell<u32>,
    /// The message and lines of each finding so far, so that a loop reports a mistake once.
    found: RefCell<HashSet<(String, Vec<u32>)>>,
    /// The current call has found an error.
    pub(super) has_erred: Cell<bool>,
    for_output: Allowance,
    for_calls: Allowance,
}

impl Reporter {
    pub fn new(host: Rc<dyn Host>, objects: Rc<Objects>, started_ms: f64, clock: Rc<Clock>, ranks: u32) -> Reporter {
        let (recorder, events, ahead, printed, found) = Default::default();
        let (for_output, for_calls) = (Allowance::new(2000.0, 1.0), Allowance::new(32.0, 20.0));
        let most_ahead = MOST_AHEAD * limits::RANKS as usize / ranks.max(limits::RANKS) as usize;
        Reporter {
            has_erred: Cell::new(false),
            host,
            objects,
            started_ms,
            clock,
            most_ahead,
            recorder,
            events,
            ahead,
            printed,
            found,
            for_output,
            for_calls,
        }
    }

    pub fn push(&self, event: Event) {
        self.events.borrow_mut().push(event);
    }

    pub fn print(&self, stream: Stream, bytes: Vec<u8>) {
        if stream == Stream::Stdout {
            self.printed.update(|printed| printed.saturating_add(bytes.len() as u32));
        }
        let mut events = self.events.borrow_mut();
        let (mut waiting, wall_ms) = (bytes.len(), self.host.wall_ms());
        let (at_ms, joined_ms) = self.clock.simulated().map_or((wall_ms, JOINED_MS), |it| (it.time().ms(), CALL.ms()));
        match events.last_mut() {
            Some(Event::Output(last, earlier, since_ms)) if *last == stream && at_ms < *since_ms + joined_ms => {
                waiting += earlier.len();
                earlier.extend(bytes);
            }
            _ => events.push(Event::Output(stream, bytes, at_ms)),
        }
        drop(events);
        self.flush_if(waiting > LARGEST_OUTPUT, &self.for_output, wall_ms);
    }

    pub fn call_returned(&self) {
        if self.has_news() {
            self.flush_if(false, &self.for_calls, self.host.wall_ms());
        }
    }

    pub fn has_news(&self) -> bool {
        !self.events.borrow().is_empty() || self.recorder().is_some_and(|recorder| recorder.has_news())
    }

    pub fn flush(&self) {
        let mut events = self.recorder().map(|recorder| recorder.take_events()).unwrap_or_default();
        events.append(&mut self.events.borrow_mut());
        if !events.is_empty() {
            self.ahead.update(|ahead| ahead + events.len());
            self.host.report(events);
        }
    }

    /// Whether the rank must now let the job catch up. If so, the count starts again.
    pub fn must_wait_for_job(&self) -> bool {
        let is_far_ahead = self.ahead.get() > self.most_ahead;
        if is_far_ahead {
            self.ahead.set(0);
        }
        is_far_ahead
    }

    fn flush_if(&self, is_large: bool, allowance: &Allowance, wall_ms: f64) {
        if is_large || self.events.borrow().len() > LARGEST_BATCH || allowance.spend(wall_ms) {
            self.flush();
        }
    }

    fn recorder(&self) -> Option<Rc<Recorder>> {
        self.recorder.get()?.upgrade()
    }
}

impl Surroundings for Reporter {
    fn place(&self, rank: Rank, site: u32) -> Place {
        self.objects.program.place(rank, site)
    }

    fn argument_name(&self, site: u32, position: usize) -> Option<String> {
        self.objects
            .program
            .sites
            .get(site as usize)?
            .argument_names
            .get(position)
            .filter(|name| !name.is_empty())
            .cloned()
    }

    fn object_at(&self, address: u64) -> Option<std::ops::Range<u64>> {
        let is_live = |storage: &Storage| !matches!(storage, Storage::OutOfScope | Storage::Freed { .. });
        self.objects.containing(address).filter(|object| is_live(&object.storage)).map(|object| object.bytes)
    }

    fn simulated_moment(&self, site: u32, is_idle: &dyn Fn() -> bool) -> Option<LocalBoxFuture<'_, ()>> {
        let clock = self.clock.simulated()?;
        Some(Box::pin(clock.poll(site, is_idle())))
    }

    fn has_atomics(&self) -> bool {
        self.objects.program.has_atomics
    }

    fn ask_files(&self, ticket: Option<u64>, request: FileRequest) {
        self.push(Event::File { ticket, request });
        self.flush_if(ticket.is_some(), &self.for_output, self.host.wall_ms());
    }

    fn report(&self, finding: Finding) {
        if self
            .found
            .borrow_mut()
            .insert((finding.text.id.clone(), finding.places.iter().map(|place| place.line).collect()))
        {
            self.has_erred.update(|has| has || finding.severity == Severity::Error);
            self.push(Event::Finding(finding));
        }
    }
}

impl Scene for Reporter {
    fn elapsed_ms(&self) -> f64 {
        self.clock.simulated().map_or_else(|| self.host.wall_ms() - self.started_ms, |clock| clock.time().ms())
    }

    fn message_ms(&self) -> f64 {
        self.clock.simulated().map_or_else(|| self.elapsed_ms(), |clock| clock.network_time().ms())
    }

    fn printed(&self) -> u32 {
        self.printed.get()
    }

    fn locate(&self, buffer: &mut Buffer, site: u32, argument: Raw) {
        super::locate::locate(&self.objects, buffer, site, argument);
    }

    fn last_line(&self, site: u32) -> u32 {
        self.objects.program.sites.get(site as usize).map_or(0, |site| site.last_line.max(site.line))
    }
}

/// Allows a burst, and then one every `interval_ms`.
struct Allowance {
    burst: f64,
    interval_ms: f64,
    spent_until_ms: Cell<f64>,
}

impl Allowance {
    fn new(burst: f64, interval_ms: f64) -> Allowance {
        Allowance { burst, interval_ms, spent_until_ms: Cell::new(f64::MIN) }
    }

    fn spend(&self, wall_ms: f64) -> bool {
        let until = self.spent_until_ms.get().max(wall_ms - self.burst * self.interval_ms) + self.interval_ms;
        if until <= wall_ms {
            self.spent_until_ms.set(until);
        }
        until <= wall_ms
    }
}
