//! Records a rank's call stack and variables: at MPI calls, at breakpoints, and where it fails or is stopped.
//!
//! A compiled guest's are read from its memory. An interpreter describes its own, when it is asked to.

mod budget;
mod containers;
mod described;
mod reader;
mod stack;

pub use described::Described;

use super::reporter::Reporter;
use crate::finding::Finding;
use crate::mpi::abi::Trait;
use crate::mpi::{Observer, Process, Settings};
use crate::request::Breakpoint;
use crate::trace::Event;
use crate::trace::variables::{Insight, Occasion, Stack};
use budget::Budget;
use reader::Reader;
use stack::Position;
use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;

/// A program that throws more C++ exceptions than this uses them to steer, and must not pay for each.
const WATCHED_THROWS: u32 = 100;

pub struct Inspector {
    reporter: Rc<Reporter>,
    /// The breakpoints that an interpreter must watch itself.
    pub breakpoints: Vec<Breakpoint>,
    steps: RefCell<Budget>,
    stops: RefCell<Budget>,
    has_failed_poll: Cell<bool>,
    has_told_end: Cell<bool>,
    /// How many C++ exceptions there were, and the site and the stack of the latest.
    throws: Cell<u32>,
    thrown: Cell<Option<(u32, Stack)>>,
    /// The sites of an interpreter that have made a call, and those of them that made one which is more than local.
    called: RefCell<[BTreeSet<u32>; 2]>,
    /// Where an interpreter that is stopped leaves its stack, as JSON that a NUL ends.
    last_words: RefCell<Option<Range<u64>>>,
    awaits_last_words: Cell<bool>,
}

impl Inspector {
    pub fn new(reporter: Rc<Reporter>, settings: &Settings, breakpoints: Vec<Breakpoint>) -> Inspector {
        // One rank is enough to tell where a compiled program's breakpoints are.
        for (breakpoint, line) in reporter.objects.program.scopes.breakpoints.iter().filter(|_| settings.rank.0 == 0) {
            reporter.push(Event::Variables(Insight::Breakpoint(breakpoint.clone(), *line)));
        }
        let (steps, stops) = (Budget::for_steps(settings.ranks).into(), Budget::for_stops(settings.ranks).into());
        Inspector {
            reporter,
            breakpoints,
            steps,
            stops,
            has_failed_poll: Cell::default(),
            has_told_end: Cell::default(),
            throws: Cell::default(),
            thrown: Cell::default(),
            called: RefCell::default(),
            last_words: RefCell::default(),
            awaits_last_words: Cell::default(),
        }
    }

    pub fn tell(&self, insight: Insight) {
        self.reporter.push(Event::Variables(insight));
    }

    /// Counts a visit to the breakpoint at `site`, and gives how many values of each variable to record, if any.
    pub fn visit(&self, mpi: &Process, site: u32) -> Option<usize> {
        let program = &self.reporter.objects.program;
        let known = program.known_site(site)?;
        let Some(elements) = self.stops.borrow_mut().stop(known.file, known.line) else {
            self.tell(Insight::Cut(Breakpoint { file: program.files[known.file as usize].clone(), line: known.line }));
            return None;
        };
        self.look(mpi, Position { site, is_exact: true }, Occasion::Breakpoint, elements);
        self.reporter.call_returned();
        Some(elements)
    }

    /// The same for a method of mpi4py that is about to run.
    pub fn step(&self, site: u32) -> Option<usize> {
        let [called, communicating] = &*self.called.borrow();
        (communicating.contains(&site) || !called.contains(&site)).then(|| self.steps.borrow_mut().step(site))?
    }

    /// How many values of each variable a rank's last stack gets.
    pub fn last_elements(&self) -> usize {
        self.stops.borrow().most_elements()
    }

    pub fn hear(&self, mpi: &Process, described: Described, occasion: Occasion) {
        self.keep(described.into_stack(mpi, occasion));
        match occasion {
            Occasion::Computing => self.reporter.flush(),
            _ => self.reporter.call_returned(),
        }
    }

    /// The rank has computed for long, and may be killed without a further word.
    pub fn computing(&self, mpi: &Process, site: u32) {
        let elements = self.steps.borrow().most_elements();
        self.look(mpi, Position { site, is_exact: true }, Occasion::Computing, elements);
    }

    /// The current call has found an error, or is the last of a rank that is stopped.
    pub fn end(&self, mpi: &Process) {
        let site = mpi.call.origin.get().site;
        self.look_last(mpi, Position { site, is_exact: true });
        self.keep(self.thrown.take().filter(|(at, _)| *at == site && !self.has_told_end.get()).map(|(_, stack)| stack));
    }

    /// Tells whether this exception is still watched.
    pub fn throwing(&self, mpi: &Process) -> bool {
        let (site, is_watched) =
            (mpi.call.origin.get().site, self.throws.replace(self.throws.get() + 1) < WATCHED_THROWS);
        let read = || self.read(mpi, Position { site, is_exact: true }, Occasion::End, self.last_elements());
        self.thrown.set(is_watched.then(read).flatten().map(|stack| (site, stack)));
        is_watched
    }

    /// The lowering foresees only a division by zero, and leaves the site of that in the record.
    pub fn trapped(&self, mpi: &Process, trap: &Finding) {
        let (program, place) = (&self.reporter.objects.program, trap.places.first());
        let is_foreseen = trap.text.id == "division-by-zero";
        let is_there = |&site: &u32| {
            let known = &program.sites[site as usize];
            known.scope != 0
                && place.is_some_and(|it| it.line == known.line && it.file == program.files[known.file as usize])
        };
        let site =
            (1..program.sites.len() as u32).find(is_there).filter(|_| !is_foreseen && trap.text.id != "stack-full");
        self.look_last(mpi, Position { site: site.unwrap_or(0), is_exact: is_foreseen });
    }

    pub fn expect_last_words(&self, at: Range<u64>) {
        self.last_words.replace(Some(at));
    }

    /// The rank ends without exiting. Tells whether it is an interpreter that has yet to describe where it is.
    pub fn stopped(&self, mpi: &Process) -> bool {
        self.end(mpi);
        self.awaits_last_words.set(self.last_words.borrow().is_some() && !self.has_told_end.get());
        self.awaits_last_words.get()
    }

    /// After the guest has left. Tells whether the rank's end had waited for this.
    pub fn hear_last_words(&self, mpi: &Process) -> bool {
        let Some(at) = self.last_words.take().filter(|_| self.awaits_last_words.take()) else { return false };
        let bytes = mpi.read_bytes("words", at.start, at.end - at.start).ok();
        let json = bytes.iter().flat_map(|bytes| bytes.split(|&byte| byte == 0)).next();
        if let Some(Ok(described)) = json.map(serde_json::from_slice::<Described>) {
            self.keep(described.into_stack(mpi, Occasion::End));
        }
        true
    }

    fn look_last(&self, mpi: &Process, position: Position) {
        if !self.has_told_end.get() {
            self.look(mpi, position, Occasion::End, self.last_elements());
        }
    }

    fn look(&self, mpi: &Process, position: Position, occasion: Occasion, elements: usize) {
        self.keep(self.read(mpi, position, occasion, elements));
    }

    /// `None` for an interpreter.
    fn read(&self, mpi: &Process, position: Position, occasion: Occasion, elements: usize) -> Option<Stack> {
        let objects = Some(&self.reporter.objects).filter(|objects| objects.program.scopes.innermost != 0)?;
        stack::stack(&mut Reader::new(mpi, objects, elements), position, occasion)
    }

    fn look_at_call(&self, mpi: &Process, occasion: fn(u64) -> Occasion) {
        let origin = mpi.call.origin.get();
        let elements = self.steps.borrow_mut().step(origin.site);
        if let Some(elements) = elements {
            self.look(mpi, Position { site: origin.site, is_exact: true }, occasion(origin.index), elements);
        }
    }

    fn keep(&self, stack: Option<Stack>) {
        let Some(stack) = stack else { return };
        match stack.occasion {
            Occasion::Call(_) | Occasion::Poll(_) => self.steps.borrow_mut().spend(&stack),
            Occasion::Breakpoint => self.stops.borrow_mut().spend(&stack),
            Occasion::End => self.has_told_end.set(true),
            Occasion::Computing => {}
        }
        self.tell(Insight::Stack(Box::new(stack)));
    }
}

impl Observer for Inspector {
    fn entered(&self, mpi: &Process) {
        let origin = mpi.call.origin.get();
        let is_local = origin.function.is(Trait::Local);
        if self.reporter.objects.program.script.is_some() {
            self.called.borrow_mut()[usize::from(!is_local)].insert(origin.site);
        } else if !is_local && !origin.function.is(Trait::Polls) {
            self.look_at_call(mpi, Occasion::Call);
        }
    }

    /// Only a poll that finds something is a step, and that is not known before.
    fn returned(&self, mpi: &Process) {
        let polls = mpi.call.origin.get().function.is(Trait::Polls) && self.reporter.objects.program.script.is_none();
        if !self.has_failed_poll.take() && polls {
            self.look_at_call(mpi, Occasion::Poll);
        }
    }

    fn poll_failed(&self, _: &Process) {
        self.has_failed_poll.set(true);
    }
}
