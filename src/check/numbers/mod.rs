//! Wrong numbers: values that nothing has set, integers that overflow, and ranks that draw the same random numbers.

mod arrays;
mod draws;
mod problem;
mod totals;
mod words;

pub use arrays::Arrays;
pub use draws::{Draws, Stream};

use crate::check::memory::Objects;
use crate::finding::{Place, Problem, Text};
use crate::mpi::abi::Raw;
use crate::mpi::op::{Op, Predefined};
use crate::mpi::remarks::{Birth, Hole, Remark, Says};
use crate::mpi::{Action, Observer, Operation, Process, Result, Role, Share, Status, UnsetBytes};
use crate::program::{Arithmetic, Operator};
use crate::trace::Evidence;
use problem::{Detail, Made, NumberProblem};
use std::cell::RefCell;
use std::collections::HashSet;
use std::rc::Rc;
use words::Words;

/// Of one buffer. The receiver takes the rest for set.
const MOST_HOLES: usize = 4096;

pub struct NumberChecker {
    objects: Rc<Objects>,
    words: Rc<Words>,
    pub arrays: Rc<Arrays>,
    pub draws: Draws,
    reported: RefCell<HashSet<Birth>>,
}

/// The part that must see a completed operation before the recorder does.
pub struct Arrivals(pub Rc<NumberChecker>);

impl NumberChecker {
    pub fn new(objects: Rc<Objects>, mpi: &Process, tell: impl Fn(Evidence) + 'static) -> NumberChecker {
        let words = Rc::new(Words::new(objects.clone(), mpi.settings.rank));
        let arrays = Rc::new(Arrays::new(objects.clone(), mpi.settings.ranks));
        match &objects.program {
            _ if !mpi.settings.checking => {}
            program if program.script.is_some() => mpi.memory.follow(arrays.clone()),
            program if program.is_sanitized => mpi.memory.follow(words.clone()),
            _ => {}
        }
        NumberChecker { objects, words, arrays, draws: Draws::new(tell), reported: RefCell::default() }
    }

    /// A C program computes with a value of this birth, compares it or prints it.
    pub fn used(&self, mpi: &Process, birth: u16) {
        let origin = mpi.call.origin.get();
        let site = self.objects.program.known_site(origin.site).filter(|site| site.pointees.is_empty());
        let expression = site.and_then(|site| site.argument_names.first()).cloned();
        if let Some(birth) = self.words.birth(birth) {
            self.report(
                mpi,
                NumberProblem::UnsetUsed { expression },
                birth,
                Place { call: None, ..mpi.place_of(origin) },
            );
        }
    }

    /// A Python program prints these numbers.
    pub fn printed(&self, mpi: &Process, site: u32, packed: &[u8], size: usize, is_real: bool) {
        if let Some(hole) = self.arrays.holes_among(packed, size, is_real).first() {
            self.report(mpi, NumberProblem::UnsetPrinted, hole.birth, mpi.surroundings.place(mpi.settings.rank, site));
        }
    }

    pub fn overflowed(&self, mpi: &Process, arithmetic: Arithmetic, left: i64, right: i64) {
        let (exact, (least, most)) = (arithmetic.exact(left, right), arithmetic.bounds());
        if (least..=most).contains(&exact) {
            return;
        }
        let operator = match arithmetic.operator {
            Operator::Add => '+',
            Operator::Subtract => '-',
            Operator::Multiply => '*',
        };
        let (held, wrapped) = if arithmetic.is_wide { ("long", exact as i64) } else { ("int", (exact as i32).into()) };
        let (sum, exact, wrapped) = (format!("{left} {operator} {right}"), exact.to_string(), wrapped.to_string());
        let problem = match arithmetic.mixes {
            true => NumberProblem::MixingOverflows { sum, held },
            false => NumberProblem::ArithmeticOverflows { sum, held, exact, wrapped },
        };
        let origin = mpi.call.origin.get();
        mpi.report(problem.at(vec![Place { call: None, ..mpi.place_of(origin) }]), origin);
    }

    /// One unset variable leads to many uses, of which the first says it all.
    fn report(&self, mpi: &Process, problem: NumberProblem, birth: Birth, place: Place) {
        if !self.reported.borrow_mut().insert(birth) {
            return;
        }
        let program = &self.objects.program;
        let holder = program.known_site(birth.site).and_then(|site| site.holder.as_ref());
        let (name, made) = match holder {
            _ if program.script.is_some() => (self.arrays.name_of(birth.site), Made::Empty),
            Some(holder) if program.sites[birth.site as usize].is_declaration => {
                (Some(holder.name.clone()), Made::Declared)
            }
            _ => (holder.map(|holder| holder.name.clone()), Made::Allocated),
        };
        let born = program.place(birth.rank, birth.site);
        let mut details = vec![Text::of(&Detail::UnsetSince { name, made, rank: birth.rank.0, line: born.line })];
        if let Some(rank) = place.rank.filter(|&rank| rank != birth.rank) {
            details.push(Text::of(&Detail::UnsetTravelled { rank: rank.0 }));
        }
        let mut finding = problem.at(vec![place, born]);
        finding.details = details;
        mpi.report(finding, mpi.call.origin.get());
    }

    fn check_operand(&self, mpi: &Process, operation: &Operation, share: &Share, holes: &[Hole], is_own_op: bool) {
        let (region, origin) = (&share.region, operation.described_at);
        // The program's own operation may leave a part of its operands alone.
        let is_whole = holes.iter().map(|hole| hole.bytes.end - hole.bytes.start).sum::<u64>() == region.size();
        if let Some(hole) = holes.first().filter(|_| is_whole || !is_own_op) {
            let variable = || self.objects.containing(region.argument.address())?.name;
            let name =
                mpi.name_of(origin, region.argument).or_else(variable).unwrap_or_else(|| region.argument.name.into());
            let unit = region.datatype.element().size.max(1);
            let index = (region.size() > unit).then(|| (hole.bytes.start + region.displacement.unsigned_abs()) / unit);
            let (function, rank) = (origin.function.name, mpi.settings.rank.0);
            self.report(
                mpi,
                NumberProblem::UnsetReduced { function, name, index, rank },
                hole.birth,
                mpi.place_of(origin),
            );
        }
        clear(mpi, &region.runs(region.size()), holes);
    }
}

/// Makes the holes 0, since their pattern would lead to further findings.
fn clear(mpi: &Process, runs: &[std::ops::Range<u64>], holes: &[Hole]) {
    for (bytes, _) in words::places_of(runs, holes) {
        mpi.memory.write(bytes.start, &vec![0; (bytes.end - bytes.start) as usize]);
    }
}

/// `Some` if the operation computes with what it is given, and then whether it does so with the program's function.
fn combines(operation: &Operation) -> Option<bool> {
    match &operation.action {
        Action::Collective { op: Some(op), .. } | Action::OneSided { op: Some(op) } => match **op {
            Op::Predefined(Predefined::Replace | Predefined::NoOp) => None,
            Op::Predefined(_) => Some(false),
            Op::User { .. } => Some(true),
        },
        Action::Local => operation.origin.function.parameters.iter().any(|it| it.name == "op").then_some(true),
        _ => None,
    }
}

fn shares(operation: &Operation, role: Role) -> impl Iterator<Item = &Share> {
    operation
        .buffers
        .iter()
        .flat_map(|it| &it.shares)
        .filter(move |share| share.role == role && share.region.size() > 0)
}

impl Observer for NumberChecker {
    fn entered(&self, mpi: &Process) {
        self.draws.entered(mpi);
    }

    fn accessing(&self, mpi: &Process, argument: Raw, address: u64, length: u64, role: Role) -> Result {
        let origin = mpi.call.origin.get();
        let Some(parameter) = origin.function.parameters.get(argument.position).filter(|_| role == Role::Send) else {
            return Ok(());
        };
        if origin.function.is_mpi() && !["void", "char", "MPI_Status"].contains(&parameter.c_type.name) {
            let bytes = address..address.saturating_add(length);
            let runs = std::slice::from_ref(&bytes);
            let holes = self.words.holes(runs);
            // An unset handle gets the finding of a bad one.
            if let Some(hole) = holes.first().filter(|_| ["int", "MPI_Aint"].contains(&parameter.c_type.name)) {
                let name = mpi.name_of(origin, argument).unwrap_or_else(|| argument.name.into());
                self.report(
                    mpi,
                    NumberProblem::UnsetArgument { function: origin.function.name, name },
                    hole.birth,
                    mpi.place_of(origin),
                );
            }
            clear(mpi, runs, &holes);
        }
        Ok(())
    }

    fn starting(&self, mpi: &Process, operation: &Rc<Operation>) -> Result {
        if matches!(operation.action, Action::NoPeer(_)) {
            return Ok(());
        }
        let (combines, is_compiled) = (combines(operation), self.objects.program.is_sanitized);
        for share in shares(operation, Role::Send) {
            let remark = |says| Remark { from: mpi.settings.rank, to: share.peer, lane: share.lane, says };
            // In Python, the pattern itself tells all.
            if combines.is_some() || is_compiled {
                let mut holes = share.region.holes(mpi, u64::MAX);
                match combines {
                    _ if holes.is_empty() => {}
                    Some(is_own_op) => self.check_operand(mpi, operation, share, &holes, is_own_op),
                    None => {
                        holes.truncate(MOST_HOLES);
                        operation.remarks.borrow_mut().add(remark(Says::Holes(holes)));
                    }
                }
            }
            totals::large_operands(mpi, operation, share)
                .into_iter()
                .for_each(|says| operation.remarks.borrow_mut().add(remark(says)));
        }
        self.draws.starting(mpi, operation, shares(operation, Role::Send));
        Ok(())
    }

    fn accumulated_onto(&self, mpi: &Process, hole: &Hole, caller: Place) {
        self.report(mpi, NumberProblem::UnsetAccumulated { rank: mpi.settings.rank.0 }, hole.birth, caller);
    }
}

impl Observer for Arrivals {
    fn completed(&self, mpi: &Process, operation: &Rc<Operation>, status: Option<&Status>) {
        let (remarks, me) = (operation.remarks.borrow(), mpi.settings.rank);
        let mut mine = remarks.iter().filter(|remark| remark.to.is_none_or(|to| to == me)).peekable();
        if status.is_none_or(|status| status.cancelled) || mine.peek().is_none() {
            return;
        }
        let mine: Vec<&Remark> = mine.collect();
        let is_message = matches!(operation.action, Action::Receive { .. } | Action::ReceiveTaken);
        for share in shares(operation, Role::Recv) {
            for remark in mine.iter().filter(|it| is_message || share.peer == Some(it.from) && share.lane == it.lane) {
                if let Says::Holes(holes) = &remark.says {
                    self.0.words.mark(&share.region.runs(share.region.size()), holes);
                }
            }
            totals::check(mpi, operation, share, &mine);
        }
    }
}
