//! Words two accesses that nothing orders, and chooses the advice from how and where they were made.

use super::problem::{Advice, Detail, Guard, RaceProblem};
use super::step::{Construct, Scene};
use crate::check::memory::{Access, Object, Storage};
use crate::finding::{Finding, Problem, Text};
use crate::language::Language;
use crate::program::Program;
use crate::program::races::Record;
use crate::rank::Rank;

pub struct Race {
    /// The earlier in this run, and the later.
    pub sides: [Side; 2],
    pub object: Option<Object>,
    /// The part of it that both touch, such as `grid[2][3].x`.
    pub element: Option<String>,
}

#[derive(Clone, Copy)]
pub struct Side {
    pub record: Record,
    pub scene: Scene,
}

impl Side {
    fn writes(self) -> bool {
        self.record.has(Record::IS_WRITE)
    }

    fn guard(self) -> Guard {
        match self.record {
            record if record.has(Record::IS_ATOMIC) => Guard::Atomic,
            record if record.has(Record::HOLDS_LOCK) => Guard::Locked,
            _ => Guard::Unguarded,
        }
    }

    fn expression(self, program: &Program) -> Option<String> {
        // A call of MPI has several names, of which any could be meant.
        let site = program.known_site(self.record.site()).filter(|site| site.pointees.is_empty())?;
        site.argument_names.first().cloned()
    }
}

impl Race {
    pub fn finding(&self, program: &Program, rank: Rank) -> Finding {
        let [earlier, later] = self.sides;
        let name = self.element.clone().or_else(|| later.expression(program)).or_else(|| earlier.expression(program));
        let variable =
            self.object.as_ref().and_then(|object| object.name.clone()).or(name.clone()).unwrap_or("…".into());
        let team = |side: Side| side.scene.member.map(|(team, _)| team);
        let access = |side: Side| Detail::RacingAccess {
            thread: match side.scene.member {
                Some((_, member)) if team(earlier) == team(later) => member as usize,
                _ => side.scene.thread,
            },
            access: if side.writes() { Access::Write } else { Access::Read },
            name: side.expression(program).or(name.clone()),
            line: program.place(rank, side.record.site()).line,
            construct: side.scene.construct,
            guard: side.guard(),
        };
        let on_one_thread = (earlier.scene.thread == later.scene.thread).then_some(Detail::RacingOnOneThread);
        let details = self.sides.map(access).into_iter().chain(on_one_thread).map(|it| Text::of(&it)).collect();
        let mut places = [later, earlier].map(|side| program.place(rank, side.record.site())).to_vec();
        places.dedup();
        Finding { details, ..RaceProblem::ThreadRace { name, variable, advice: self.advice(program) }.at(places) }
    }

    pub fn advice(&self, program: &Program) -> Advice {
        let [earlier, later] = self.sides;
        let count = |construct| self.sides.iter().filter(|side| side.scene.construct == construct).count();
        let is_guarded = |guard| self.sides.iter().any(|side| side.guard() == guard);
        let is_shared_out =
            |side: Side| matches!(side.scene.construct, Construct::Loop | Construct::Sections | Construct::Single);
        let place = |side: Side| (side.scene.construct, side.scene.shares);
        let is_overwritten = earlier.writes() && later.writes() && earlier.record.site() == later.record.site();
        match () {
            () if is_guarded(Guard::Locked) => Advice::SameLock,
            () if count(Construct::Thread) > 0 && is_guarded(Guard::Atomic) => Advice::AllAtomic,
            () if count(Construct::Thread) > 0 => self.advice_for_threads(program),
            () if count(Construct::Task) == 2 && is_overwritten => self.advice_for_one_construct(),
            () if count(Construct::Task) == 2 => Advice::Depend,
            () if count(Construct::Task) == 1 => Advice::Taskwait,
            () if count(Construct::Single) == 2 => Advice::Nowait,
            () if place(earlier) != place(later) && is_shared_out(earlier) && is_shared_out(later) => Advice::Nowait,
            () if place(earlier) != place(later) => Advice::Barrier,
            () if is_guarded(Guard::Atomic) => Advice::AllAtomic,
            () if count(Construct::Sections) == 2 => Advice::Sections,
            () => self.advice_for_one_construct(),
        }
    }

    /// The later access is its thread's first since the other's. If it writes, the thread had no use for the shared value.
    fn advice_for_one_construct(&self) -> Advice {
        let [earlier, later] = self.sides;
        let storage = self.object.as_ref().map(|object| object.storage);
        let is_whole = self.object.as_ref().is_some_and(|object| object.name.is_some() && object.name == self.element);
        let is_variable = is_whole && matches!(storage, Some(Storage::Global | Storage::Stack));
        // A site tells expressions apart, so this is `x += y` or `x = x + y`.
        let is_one_expression = earlier.record.site() == later.record.site();
        let is_in_loop = later.scene.construct == Construct::Loop;
        match (earlier.writes() && later.writes(), is_variable) {
            (true, true) if storage == Some(Storage::Global) => Advice::Threadprivate,
            (true, true) => Advice::Private,
            (true, false) => Advice::SameElement,
            (false, true) if is_one_expression || (is_in_loop && earlier.writes()) => Advice::Reduction,
            (false, false) if is_one_expression => Advice::Critical,
            _ if is_in_loop => Advice::Dependence,
            _ => Advice::Barrier,
        }
    }

    fn advice_for_threads(&self, program: &Program) -> Advice {
        let [earlier, later] = self.sides;
        let mut orders = [(earlier, later), (later, earlier)].into_iter();
        let is_local = self.object.as_ref().is_some_and(|object| object.storage == Storage::Stack);
        let is_one_expression = earlier.record.site() == later.record.site();
        match orders.find(|(parent, child)| child.scene.parent == Some(parent.scene.thread) && !is_one_expression) {
            Some((parent, child)) if parent.writes() && !child.writes() && is_local => Advice::Argument,
            Some((parent, _)) if !parent.writes() => Advice::Join,
            _ if program.files.iter().any(|file| Language::of(file) == Some(Language::Cpp)) => Advice::MutexInCpp,
            _ => Advice::MutexInC,
        }
    }
}
