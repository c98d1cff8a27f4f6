//! Finds data races among a rank's threads, from the order that their synchronisation imposes.
//!
//! The guest records its own accesses (`assets/guest/libc/races/`). This side keeps the clocks, tells the guest what its
//! threads' MPI calls touch, and judges each pair of accesses that the guest finds unordered.

mod clock;
mod order;
mod problem;
mod step;
#[cfg(test)]
mod tests;
mod verdict;

pub use step::Step;

use crate::check::memory::{Object, Objects, runs_of};
use crate::limits;
use crate::mpi::abi::{Raw, Trait};
use crate::mpi::{Action, Observer, Operation, Process, Result, Role, Status};
use crate::program::layout::GLOBAL_BASE;
use crate::program::races::{GROWTH, PAGE, Record};
use order::Order;
use problem::Advice;
use std::cell::{Cell, RefCell};
use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::rc::Rc;
use verdict::{Race, Side};

/// Stands for all messages, since any chain of them may lead from one thread of a rank to another.
const MESSAGES: u64 = 1;
/// Where `struct Racer` has its clock. It starts with the flag for mail.
const CLOCK_IN_RACER: u64 = 4;

pub struct RaceChecker {
    objects: Rc<Objects>,
    /// The bytes that the guest's records may take.
    budget: u64,
    /// The address of the guest's `struct Races`.
    state: Cell<u64>,
    order: RefCell<Order>,
    /// By thread.
    racers: RefCell<HashMap<usize, Racer>>,
    /// Pairs of lines, each with its file.
    reported: RefCell<HashSet<[(u32, u32); 2]>>,
    /// The variables that should be private, for which one finding says all.
    unprivate: RefCell<HashSet<(Option<String>, u32)>>,
}

#[derive(Default)]
struct Racer {
    address: u64,
    /// What its current MPI call has read and written.
    mail: Vec<(Range<u64>, Role)>,
    has_sent: bool,
    has_heard: bool,
}

impl RaceChecker {
    /// `None` unless the program can start threads, and its accesses are checked.
    pub fn new(objects: &Rc<Objects>, ranks: u32) -> Option<RaceChecker> {
        objects.program.threads.as_ref().filter(|_| objects.program.is_sanitized)?;
        let budget = limits::RACE_RECORDS.min(limits::MEMORY / 4 / u64::from(ranks));
        let (state, racers, reported, unprivate) = Default::default();
        let order = RefCell::new(Order::new(budget as usize / 16));
        Some(RaceChecker { objects: objects.clone(), budget, state, order, racers, reported, unprivate })
    }

    /// Gives the number of pages whose accesses the guest may record at a time, and the size of its memory from which
    /// the rest is the program's.
    pub fn attach(&self, state: u64) -> (u64, u64) {
        self.state.set(state);
        (self.budget / (PAGE * GROWTH), GLOBAL_BASE + limits::MEMORY_PER_RANK - limits::RACE_RECORDS)
    }

    /// A release that the guest put off.
    pub fn released(&self, thread: usize, object: u64, epoch: u32) {
        let mut order = self.order.borrow_mut();
        order.catch_up(thread, epoch.min(Record::LAST_EPOCH)).and_then(|()| order.publish(thread, object));
    }

    /// Writes the thread's clock to its `struct Racer`. Gives its moment, and whether accesses can now race.
    pub fn take(&self, mpi: &Process, racer: u64, thread: usize, now: Record, step: Step) -> Option<(Record, bool)> {
        let (mut order, mut racers) = (self.order.borrow_mut(), self.racers.borrow_mut());
        order.catch_up(thread, now.epoch())?;
        let own = racers.entry(thread).or_default();
        own.address = racer;
        if step == Step::Return {
            // Whoever hears of a message may use its buffer again, which the guest has only now recorded.
            order.take(thread, if std::mem::take(&mut own.has_sent) { Step::Release(MESSAGES) } else { Step::Look });
            order.take(thread, if std::mem::take(&mut own.has_heard) { Step::Acquire(MESSAGES) } else { Step::Look });
        }
        order.take(thread, step);
        let (moment, clock) = order.view(thread)?;
        let keeps_clock = matches!(step, Step::Release(_) | Step::Forget(_) | Step::Arrive(_) | Step::CreateTask(_));
        if !keeps_clock || moment.slot() != now.slot() {
            let mut epochs = clock.0.clone();
            epochs.resize(order.slots(), 0);
            let (address, bytes) = (racer.saturating_add(CLOCK_IN_RACER), bytemuck::cast_slice(&epochs));
            mpi.write_bytes("racer", address, bytes).ok()?;
        }
        Some((moment, order.is_parallel()))
    }

    /// The next bytes that the thread's MPI call has read (`Send`) or written.
    pub fn next_mail(&self, thread: usize) -> Option<(Range<u64>, Role)> {
        self.racers.borrow_mut().get_mut(&thread)?.mail.pop()
    }

    /// Judges two unordered accesses at `address`, and tells whether their lines now have a finding.
    pub fn judge(
        &self,
        mpi: &Process,
        address: u64,
        records: [Record; 2],
        element_of: impl FnOnce(&Object) -> Option<String>,
    ) -> bool {
        let program = &self.objects.program;
        let line_of = |record: Record| program.known_site(record.site()).map_or((0, 0), |site| (site.file, site.line));
        let mut lines = records.map(line_of);
        lines.sort_unstable();
        if self.reported.borrow().contains(&lines) {
            return true;
        }
        let object = self.objects.containing(address);
        // The library's own variables, such as `std::cout`, are its own to guard.
        let is_of_library = object.is_none() && self.objects.is_among_globals(address);
        let side = |record| Some(Side { record, scene: self.order.borrow().scene_of(record)? });
        let (Some(earlier), Some(later), false) = (side(records[0]), side(records[1]), is_of_library) else {
            return false;
        };
        let race = Race { sides: [earlier, later], element: object.as_ref().and_then(element_of), object };
        let variable = race.object.as_ref().map(|object| (object.name.clone(), object.line));
        let mut unprivate = self.unprivate.borrow_mut();
        let is_said = variable.as_ref().is_some_and(|variable| unprivate.contains(variable));
        if !is_said || (earlier.scene.construct, earlier.scene.shares) != (later.scene.construct, later.scene.shares) {
            self.reported.borrow_mut().insert(lines);
            unprivate
                .extend(variable.filter(|_| matches!(race.advice(program), Advice::Private | Advice::Threadprivate)));
            mpi.surroundings.report(race.finding(program, mpi.settings.rank));
        }
        true
    }

    /// For the thread that makes the current call, if it can race.
    fn with_caller(&self, mpi: &Process, work: impl FnOnce(&mut Racer)) {
        if self.order.borrow().is_parallel() {
            self.racers.borrow_mut().get_mut(&caller(mpi)).map(work);
        }
    }

    fn post_buffers(&self, mpi: &Process, operation: &Operation, role: Role, bytes: Option<u64>) {
        self.with_caller(mpi, |racer| {
            let shares = operation.buffers.iter().flat_map(|transfer| &transfer.shares);
            for region in shares.filter(|share| share.role == role).map(|share| &share.region) {
                let filled = bytes.and_then(|bytes| bytes.checked_div(region.datatype.size)).unwrap_or(region.count);
                racer
                    .mail
                    .extend(runs_of(&region.part(0, filled.min(region.count))).into_iter().map(|run| (run, role)));
                racer.has_sent |= role == Role::Send;
            }
        });
    }
}

fn caller(mpi: &Process) -> usize {
    mpi.call.origin.get().thread as usize
}

impl Observer for RaceChecker {
    fn entered(&self, mpi: &Process) {
        let (function, mut order) = (mpi.call.origin.get().function, self.order.borrow_mut());
        // A poll must leave the guest's memory as it was, or no loop of polls could be proved to wait.
        if order.is_parallel()
            && !function.is(Trait::Local)
            && !function.is(Trait::Polls)
            && let Ok(now) = mpi.read_bytes("races", self.state.get(), size_of::<Record>() as u64)
        {
            order.catch_up(caller(mpi), Record(bytemuck::pod_read_unaligned(&now)).epoch());
            order.take(caller(mpi), Step::Release(MESSAGES));
        }
    }

    fn accessing(&self, mpi: &Process, _: Raw, address: u64, length: u64, role: Role) -> Result {
        self.with_caller(mpi, |racer| racer.mail.push((address..address.saturating_add(length), role)));
        Ok(())
    }

    fn starting(&self, mpi: &Process, operation: &Rc<Operation>) -> Result {
        self.post_buffers(mpi, operation, Role::Send, None);
        Ok(())
    }

    fn completed(&self, mpi: &Process, operation: &Rc<Operation>, status: Option<&Status>) {
        match (&operation.action, status) {
            (Action::Receive { .. } | Action::ReceiveTaken, Some(status)) => {
                self.post_buffers(mpi, operation, Role::Recv, Some(status.bytes));
            }
            (Action::Collective { .. }, Some(_)) => self.post_buffers(mpi, operation, Role::Recv, None),
            _ => {}
        }
    }

    fn returned(&self, mpi: &Process) {
        self.with_caller(mpi, |racer| {
            racer.has_heard = !mpi.call.origin.get().function.is(Trait::Local);
            if racer.has_heard || !racer.mail.is_empty() {
                mpi.write_bytes("racer", racer.address, &1u32.to_le_bytes()).unwrap_or_default();
            }
        });
    }
}
