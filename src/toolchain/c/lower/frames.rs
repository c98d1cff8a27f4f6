//! Lets the runtime see the call stack and the variables, and stops at breakpoints.
//!
//! Each of the student's functions that can reach the runtime puts a record on its stack, linked to its caller's; see
//! `program::scopes`. So the frames are found on any stack. A variable that lives in a local is written back to its
//! frame before a call, but in a loop of checked accesses only once a check has failed.

use super::callers::{CallGraph, Callers};
use super::emit::UNALIGNED;
use super::function::{Address, Function, Placed};
use super::globals::Globals;
use super::module::Linked;
use super::polls::Pollers;
use super::slots::{Promoted, shape};
use crate::program::scopes::{CALLER_WORD, CountedLoop, FRAME_WORD, SITE_WORD, WORD};
use crate::toolchain::c::debug::{DebugInfo, Stopping};
use std::collections::{BTreeMap, BTreeSet};
use wasm_encoder::{BlockType::Empty, Instruction, Instruction::*, MemArg, ValType};

/// In `gate.c`. The function tells whether its breakpoint has had enough visits.
pub const INNERMOST: &str = "mpilab_frame";
pub const BREAKPOINT: &str = "mpilab_breakpoint";
/// With more variables to write at each check that may fail, the code would grow too much.
const MOST_DEFERRED: usize = 16;
const STACK_ALIGNMENT: u64 = 16;

pub struct Frames {
    innermost: u64,
    breakpoint: u32,
    /// All that may reach the runtime, or the student's code.
    watched: Callers,
    /// All that may lead to a step or a stop. The loops around them count their iterations.
    shown: Callers,
    stoppings: Vec<Stopping>,
}

impl Frames {
    /// `None` for a module without the gate's part of this.
    pub fn new(linked: &Linked, graph: &CallGraph, own: &BTreeSet<u32>, debug: &mut DebugInfo) -> Option<Frames> {
        let (innermost, breakpoint) = (linked.variable(INNERMOST).ok()?, linked.function_named(BREAKPOINT).ok()?);
        let stoppings = debug.place_breakpoints();
        debug.scopes().innermost = innermost;
        let stops = |index: &u32| {
            let routine = debug.routine_at(linked.code_of(*index).start);
            stoppings.iter().any(|stopping| Some(stopping.routine) == routine)
        };
        let mpi = linked.function_names.iter().filter(|(_, name)| name.trim_start_matches('P').starts_with("MPI_"));
        Some(Frames {
            innermost,
            breakpoint,
            watched: graph.callers_of((0..linked.imported_functions()).chain(own.iter().copied())),
            shown: graph.callers_of(mpi.map(|(&index, _)| index).chain(own.iter().copied().filter(stops))),
            stoppings,
        })
    }

    /// `address` is where the function's code starts.
    #[expect(clippy::too_many_arguments, reason = "each is the result of another pass")]
    pub fn add_to(
        &self,
        function: &mut Function,
        address: u64,
        promoted: Promoted,
        unset: &BTreeMap<u64, u32>,
        pollers: &Pollers,
        linked: &Linked,
        debug: &mut DebugInfo,
        globals: &mut Globals,
    ) {
        let Some(routine) = debug.routine_at(address) else { return };
        let stops = self.stops(function, routine, debug);
        let steps = &function.steps;
        let is_seen = |at: usize| self.watched.are_called_by(&steps[at].instruction) || divisor(steps, at).is_some();
        if stops.is_empty() && !(0..steps.len()).any(is_seen) {
            return;
        }
        let constant = |step: &Placed| if let I64Const(number) = step.instruction { Some(number as u64) } else { None };
        let offsets =
            steps.iter().filter_map(|step| shape(&step.instruction).map(|(offset, ..)| offset).or(constant(step)));
        debug.note_unused(routine, &offsets.chain(promoted.slots.iter().map(|slot| slot.offset)).collect());
        let loops = self.loops(function, &stops, pollers, routine, debug);
        let described = &mut debug.scopes().routines[routine];
        described.unset_words = unset.keys().copied().zip(described.words..).collect();
        described.words += unset.len() as u32;
        let own_bytes = (u64::from(described.words) * WORD).next_multiple_of(STACK_ALIGNMENT);

        let record = function.add_local(ValType::I64);
        let frame_pointer = debug.scalar_slots(address).map(|(pointer, _)| pointer).filter(|_| !promoted.is_frameless);
        // Where nothing was left of the frame, the record has room for it.
        let (base, start) = frame_pointer.map_or((record, own_bytes), |pointer| (pointer, 0));
        let end = promoted.slots.iter().filter(|_| frame_pointer.is_none()).map(|slot| slot.offset + slot.bytes).max();
        let size = (own_bytes + end.unwrap_or(0)).next_multiple_of(STACK_ALIGNMENT) as i64;
        let values = promoted.slots.iter().map(|slot| {
            (slot.local, (slot.offset, store(base, start + slot.offset, [LocalGet(slot.local)], slot.kind, slot.bytes)))
        });
        let flags = debug.scopes().routines[routine]
            .unset_words
            .iter()
            .map(|&(offset, word)| (unset[&offset], (offset, set_word(record, word, [LocalGet(unset[&offset])]))));
        let copies = values.chain(flags).collect();

        let mut writer = Writer {
            frames: self,
            debug,
            record,
            copies,
            dirty: unset.values().copied().collect(),
            site: 0,
            lagging: BTreeSet::new(),
            steps: Vec::new(),
        };
        writer.open(size, linked.stack_pointer, frame_pointer.is_none().then_some(own_bytes));
        writer.rewrite(function, Body { stops, loops, frame_pointer, size }, linked, globals);
        let Writer { steps, lagging, .. } = writer;
        (function.steps, debug.scopes().routines[routine].lagging) = (steps, lagging.into_iter().collect());
    }

    /// The steps before which the function stops.
    fn stops(&self, function: &Function, routine: usize, debug: &mut DebugInfo) -> BTreeSet<usize> {
        let mut stops = BTreeSet::new();
        for stopping in self.stoppings.iter().filter(|stopping| stopping.routine == routine) {
            let candidates = function.steps.iter().enumerate().filter_map(|(at, step)| {
                let site = debug.site(step.site).filter(|site| site.scope != 0 && site.file == stopping.file)?;
                // These stand where the compiler needs them, whichever line they name.
                let is_label =
                    matches!(step.instruction, Block(_) | Loop(_) | Try(_) | Catch(_) | CatchAll | Delegate(_) | End);
                (site.line >= stopping.line && !is_label).then_some((site.line, at))
            });
            if let Some((line, at)) = candidates.min() {
                debug.scopes().breakpoints[stopping.breakpoint].1.get_or_insert(line);
                stops.insert(at);
            }
        }
        stops
    }

    /// Each loop, by the step that opens it.
    fn loops(
        &self,
        function: &Function,
        stops: &BTreeSet<usize>,
        pollers: &Pollers,
        routine: usize,
        debug: &mut DebugInfo,
    ) -> BTreeMap<usize, LoopFacts> {
        let (mut open, mut ends) = (Vec::new(), BTreeMap::new());
        for (at, step) in function.steps.iter().enumerate() {
            match step.instruction {
                Loop(_) => open.push(Some(at)),
                Block(_) | If(_) | Try(_) => open.push(None),
                End | Delegate(_) => ends.extend(open.pop().flatten().map(|start| (start, at))),
                _ => {}
            }
        }
        let facts = |(start, end): (usize, usize)| {
            let steps = &function.steps[start..end];
            let is_shown =
                |at: &usize| stops.contains(at) || self.shown.are_called_by(&function.steps[*at].instruction);
            let mut sites: BTreeSet<u32> = (start..end).filter(is_shown).map(|at| function.steps[at].site).collect();
            // A count would make each turn of a polling loop look new to the deadlock checker.
            let counts = !sites.is_empty() && !steps.iter().any(|step| pollers.are_called_by(&step.instruction));
            let branches = steps.iter().filter(|step| counts && matches!(step.instruction, Br(_) | BrIf(_)));
            let line = branches.filter_map(|step| debug.site(step.site)).map(|site| site.line).min();
            let word = line.map(|line| {
                // The line of a `for` also has the code that comes before the loop.
                let is_inside = |site: &u32| debug.site(*site).is_some_and(|site| site.line != line);
                sites.extend(steps.iter().map(|step| step.site).filter(is_inside));
                let described = &mut debug.scopes().routines[routine];
                described.loops.push(CountedLoop { line, word: described.words, sites: sites.into_iter().collect() });
                described.words += 1;
                described.words - 1
            });
            (start, LoopFacts { assigned: steps.iter().filter_map(assigned).collect(), word })
        };
        ends.into_iter().map(facts).collect()
    }
}

struct LoopFacts {
    assigned: Vec<u32>,
    /// Where it counts its iterations.
    word: Option<u32>,
}

struct Body {
    stops: BTreeSet<usize>,
    loops: BTreeMap<usize, LoopFacts>,
    frame_pointer: Option<u32>,
    /// Of the record.
    size: i64,
}

/// Follows which locals hold something newer than their memory, and writes them back where that may be read.
struct Writer<'a, 'b, 'c> {
    frames: &'b Frames,
    debug: &'b DebugInfo<'c>,
    record: u32,
    /// For each local that stands for memory: the offset of its variable in the frame, and the code that writes it.
    copies: BTreeMap<u32, (u64, Vec<Placed<'a>>)>,
    dirty: BTreeSet<u32>,
    /// The latest that has a scope.
    site: u32,
    lagging: BTreeSet<u64>,
    steps: Vec<Placed<'a>>,
}

impl<'a> Writer<'a, '_, '_> {
    /// `frame` is where in the record the function's variables lie, if they do.
    fn open(&mut self, size: i64, stack_pointer: u32, frame: Option<u64>) {
        let (record, innermost) = (self.record, I64Const(self.frames.innermost as i64));
        self.add([GlobalGet(stack_pointer), I64Const(size), I64Sub, LocalTee(record), GlobalSet(stack_pointer)]);
        self.steps.extend(set_word(record, CALLER_WORD, [innermost, I32Load(UNALIGNED)]));
        self.steps.extend(set_word(record, SITE_WORD, [I32Const(0)]));
        if let Some(start) = frame {
            self.steps.extend(set_word(
                record,
                FRAME_WORD,
                [LocalGet(record), I32WrapI64, I32Const(start as i32), I32Add],
            ));
        }
        self.set_innermost([LocalGet(record), I32WrapI64]);
    }

    fn rewrite(&mut self, function: &mut Function<'a>, mut body: Body, linked: &Linked, globals: &mut Globals) {
        let (steps, record) = (std::mem::take(&mut function.steps), self.record);
        let spare = [ValType::I32, ValType::I64, ValType::I64].map(|kind| function.add_local(kind));
        // For each open label: what is dirty on the branches to its end, and whether it is a loop.
        let mut labels: Vec<(BTreeSet<u32>, bool)> = Vec::new();
        for (at, step) in steps.iter().enumerate() {
            if self.debug.site(step.site).is_some_and(|site| site.scope != 0) {
                self.site = step.site;
            }
            if body.stops.contains(&at) {
                let enough = globals.add(ValType::I32);
                self.add([GlobalGet(enough), I32Eqz]);
                self.seldom(&[Call(self.frames.breakpoint), GlobalSet(enough)]);
            }
            let is_in_loop = || labels.iter().any(|&(_, is_loop)| is_loop);
            let facts = body.loops.remove(&at);
            match step.instruction {
                Call(callee) if linked.checked_size(callee).is_some() => {
                    let stale = self.stale();
                    match is_in_loop() && stale.len() <= MOST_DEFERRED {
                        true => self.defer(&stale),
                        false => self.write_back(),
                    }
                }
                _ if self.frames.watched.are_called_by(&step.instruction) => {
                    self.write_back();
                    self.tell_site();
                }
                // Otherwise each of many seldom calls would write the same variables.
                If(_) if step.is_rare && (!is_in_loop() || self.stale().len() > MOST_DEFERRED) => self.write_back(),
                // These can trap without a word to the runtime.
                Call(_) | CallIndirect { .. } if is_in_loop() => self.note_lag(&self.stale()),
                Call(_) | CallIndirect { .. } | Unreachable | Loop(_) => self.write_back(),
                GlobalSet(global)
                    if global == linked.stack_pointer && !matches!(steps[at.saturating_sub(1)].instruction, I64Add) =>
                {
                    self.write_back()
                }
                Return => self.close(body.size, linked.stack_pointer),
                End if labels.is_empty() => self.close(body.size, linked.stack_pointer),
                _ => {}
            }
            if let Some(kind) = divisor(&steps, at) {
                let (spare, is_zero) = if kind == ValType::I32 { (spare[0], I32Eqz) } else { (spare[1], I64Eqz) };
                self.add([LocalTee(spare), LocalGet(spare), is_zero]);
                self.seldom(&[]);
            }
            if let Some(word) = self.debug.array_word(step.site).filter(|_| marks_array(step, linked)) {
                self.add([LocalSet(spare[2]), LocalTee(spare[1]), LocalGet(spare[2])]);
                self.steps.extend(set_word(record, word, [LocalGet(spare[1]), I32WrapI64]));
            }
            let counter = facts.as_ref().and_then(|facts| facts.word);
            self.steps.extend(counter.into_iter().flat_map(|word| set_word(record, word, [I32Const(0)])));
            self.steps.push(step.clone());
            if let Some(word) = counter {
                let count = I32Load(MemArg { offset: u64::from(word) * WORD, ..UNALIGNED });
                self.steps.extend(set_word(record, word, [LocalGet(record), count, I32Const(1), I32Add]));
            }
            // A prologue that aligns the frame sets its pointer twice.
            if let Some(pointer) = assigned(step).filter(|&local| Some(local) == body.frame_pointer) {
                self.steps.extend(set_word(record, FRAME_WORD, [LocalGet(pointer), I32WrapI64]));
            }
            let written = assigned(step).into_iter().chain(facts.into_iter().flat_map(|facts| facts.assigned));
            self.dirty.extend(written.filter(|local| self.copies.contains_key(local)));
            self.follow(&step.instruction, &mut labels);
        }
    }

    /// Carries what is dirty along the branches.
    fn follow(&mut self, instruction: &Instruction, labels: &mut Vec<(BTreeSet<u32>, bool)>) {
        let mut reach = |depth: u32| {
            let label = labels.iter_mut().rev().nth(depth as usize).filter(|(_, is_loop)| !is_loop);
            label.into_iter().for_each(|(dirty, _)| dirty.extend(&self.dirty));
        };
        match instruction {
            Br(depth) | BrIf(depth) => reach(*depth),
            BrTable(depths, other) => depths.iter().chain([other]).copied().for_each(reach),
            Else | Catch(_) | CatchAll => reach(0),
            _ => {}
        }
        match instruction {
            Block(_) | Try(_) | Loop(_) => labels.push((BTreeSet::new(), matches!(instruction, Loop(_)))),
            If(_) => labels.push((self.dirty.clone(), false)),
            Else => self.dirty = labels.last().map(|(dirty, _)| dirty.clone()).unwrap_or_default(),
            End | Delegate(_) => self.dirty.extend(labels.pop().into_iter().flat_map(|(dirty, _)| dirty)),
            Br(_) | BrTable(..) | Return | Unreachable => self.dirty.clear(),
            // The functions that the exception left have not taken their records back.
            Catch(_) | CatchAll => {
                self.dirty.extend(self.copies.keys());
                self.set_innermost([LocalGet(self.record), I32WrapI64]);
            }
            _ => {}
        }
    }

    /// The dirty locals of the variables that can be seen from here.
    fn stale(&self) -> Vec<u32> {
        self.dirty.iter().copied().filter(|local| self.debug.sees_slot(self.site, self.copies[local].0)).collect()
    }

    fn write_back(&mut self) {
        for local in self.stale() {
            self.steps.extend_from_slice(&self.copies[&local].1);
            self.dirty.remove(&local);
        }
    }

    /// Writes them only if the check that follows fails.
    fn defer(&mut self, locals: &[u32]) {
        let steps = locals.iter().flat_map(|local| &self.copies[local].1);
        self.steps.extend(steps.map(|step| Placed { is_rare: true, ..step.clone() }));
        self.note_lag(locals);
    }

    fn note_lag(&mut self, locals: &[u32]) {
        self.lagging.extend(locals.iter().map(|local| self.copies[local].0));
    }

    /// If the operand is not 0, makes the variables visible and goes on with `code`.
    fn seldom(&mut self, code: &[Instruction<'a>]) {
        let dirty = self.dirty.clone();
        self.steps.push(Placed::seldom(If(Empty), self.site));
        self.write_back();
        self.tell_site();
        self.add(code.iter().cloned().chain([End]));
        self.dirty = dirty;
    }

    fn tell_site(&mut self) {
        self.steps.extend(set_word(self.record, SITE_WORD, [I32Const(self.site as i32)]));
    }

    fn close(&mut self, size: i64, stack_pointer: u32) {
        self.set_innermost([
            LocalGet(self.record),
            I32Load(MemArg { offset: u64::from(CALLER_WORD) * WORD, ..UNALIGNED }),
        ]);
        self.add([LocalGet(self.record), I64Const(size), I64Add, GlobalSet(stack_pointer)]);
    }

    fn set_innermost(&mut self, value: [Instruction<'a>; 2]) {
        self.add([I64Const(self.frames.innermost as i64)]);
        self.steps.extend(value.map(placed));
        self.steps.push(Placed { address: Address::Beneath(ValType::I32), ..placed(I32Store(UNALIGNED)) });
    }

    fn add(&mut self, code: impl IntoIterator<Item = Instruction<'a>>) {
        self.steps.extend(code.into_iter().map(|instruction| Placed::plain(instruction, self.site)));
    }
}

/// Whether it hands the start and the size of a variable-length array to the sanitizer.
fn marks_array(step: &Placed, linked: &Linked) -> bool {
    matches!(step.instruction, Call(callee) if linked.function_names.get(&callee) == Some(&"__asan_alloca_poison"))
}

fn assigned(step: &Placed) -> Option<u32> {
    if let LocalSet(local) | LocalTee(local) = step.instruction { Some(local) } else { None }
}

/// The type of the divisor, if this step divides by something that may be zero.
fn divisor(steps: &[Placed], at: usize) -> Option<ValType> {
    let kind = match steps[at].instruction {
        I32DivS | I32DivU | I32RemS | I32RemU => ValType::I32,
        I64DivS | I64DivU | I64RemS | I64RemU => ValType::I64,
        _ => return None,
    };
    (!matches!(steps[..at].last()?.instruction, I32Const(1..) | I64Const(1..))).then_some(kind)
}

fn placed(instruction: Instruction) -> Placed {
    let address = if matches!(instruction, I32Load(_)) { Address::OnTop } else { Address::None };
    Placed { address, ..Placed::plain(instruction, 0) }
}

fn set_word<'a>(record: u32, word: u32, value: impl IntoIterator<Item = Instruction<'a>>) -> Vec<Placed<'a>> {
    store(record, u64::from(word) * WORD, value, ValType::I32, WORD)
}

/// Stores `value` at an offset from the address in a local.
fn store<'a>(
    base: u32,
    offset: u64,
    value: impl IntoIterator<Item = Instruction<'a>>,
    kind: ValType,
    bytes: u64,
) -> Vec<Placed<'a>> {
    let at = MemArg { offset, ..UNALIGNED };
    let instruction = match (kind, bytes) {
        (ValType::I32, 1) => I32Store8(at),
        (ValType::I32, 2) => I32Store16(at),
        (ValType::I32, _) => I32Store(at),
        (ValType::F32, _) => F32Store(at),
        (ValType::F64, _) => F64Store(at),
        _ => I64Store(at),
    };
    let operands = [LocalGet(base)].into_iter().chain(value).map(placed);
    operands.chain([Placed { address: Address::Beneath(kind), ..placed(instruction) }]).collect()
}
