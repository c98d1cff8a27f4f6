//! Adds the flags that follow unset values outside guarded memory, wherever a value can be unset at all.

use super::patch::{Patch, Side};
use crate::toolchain::c::lower::function::Placed;
use crate::toolchain::c::lower::slots::shape;
use std::collections::BTreeMap;
use wasm_encoder::{BlockType::Empty, Instruction, Instruction::*, ValType};

/// An index in [`Story::cells`].
pub type Cell = usize;

/// What holds a value.
#[derive(Clone, Copy)]
pub enum Holder {
    Variable {
        offset: u64,
        birth: u32,
    },
    /// A slot or a local of the compiler's own.
    Temporary,
    Parameter(u32),
    /// The steps of a checked load.
    Load {
        check: usize,
        load: usize,
        size: u64,
    },
    Result {
        call: usize,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Compare,
    Compute,
    /// As an address, or by a library.
    Follow,
}

#[derive(Clone, Copy)]
pub enum Event {
    Copy {
        to: Cell,
        from: Option<Cell>,
    },
    Use {
        cell: Cell,
        purpose: Purpose,
    },
    /// With a check, the memory becomes unset. Without one, it is only kept from getting the pattern.
    Store {
        cell: Cell,
        check: Option<usize>,
        size: u64,
    },
    Pass {
        cell: Cell,
        position: u32,
    },
    Return(Option<Cell>),
}

#[derive(Default)]
pub struct Story {
    pub cells: Vec<Holder>,
    /// In the order of their steps.
    pub events: Vec<(usize, Event)>,
}

impl Story {
    /// What was last copied to a slot is an argument of a library's function.
    pub fn use_at_once(&mut self, slot: Cell) {
        let last = self.events.iter_mut().rfind(|(_, event)| matches!(*event, Event::Copy { to, .. } if to == slot));
        if let Some((_, event)) = last
            && let Event::Copy { from: Some(cell), .. } = *event
        {
            *event = Event::Use { cell, purpose: Purpose::Follow };
        }
    }
}

/// The globals through which a call hands over an unset value.
#[derive(Clone, Copy)]
pub struct Passing {
    /// The birth of one argument, and above it one more than its position.
    pub argument: u32,
    pub result: u32,
}

const POSITION_SHIFT: i32 = 16;

/// The cells that may be unset at some step. The flags of all others are 0 there.
#[derive(Clone, Copy, Default, PartialEq)]
struct Doubts([u128; 2]);

impl Doubts {
    const ALL: Doubts = Doubts([u128::MAX; 2]);

    /// There is always doubt about a cell without a bit.
    fn has(self, bit: usize) -> bool {
        self.0.get(bit / 128).is_none_or(|bits| bits >> (bit % 128) & 1 == 1)
    }

    fn set(&mut self, bit: usize, is_doubtful: bool) {
        if let Some(bits) = self.0.get_mut(bit / 128) {
            *bits = *bits & !(1 << (bit % 128)) | u128::from(is_doubtful) << (bit % 128);
        }
    }

    fn join(&mut self, other: Doubts) {
        self.0 = [self.0[0] | other.0[0], self.0[1] | other.0[1]];
    }
}

struct Flags<'a, 'h> {
    story: &'a Story,
    steps: &'a [Placed<'a>],
    passing: Passing,
    patch: &'a mut Patch<'h>,
    /// By cell.
    bits: Vec<usize>,
    locals: Vec<Option<u32>>,
    /// For each load: whether its check reports it, since its value is used, and whether it may be followed.
    fates: Vec<(bool, bool)>,
}

/// Gives the flags of the variables, by their offset in the frame.
pub fn add(steps: &[Placed], story: &Story, passing: Passing, patch: &mut Patch) -> BTreeMap<u64, u32> {
    let (mut numbers, count) = (0.., story.cells.len());
    let is_passing = |holder: &Holder| matches!(holder, Holder::Load { .. } | Holder::Result { .. });
    let bit_of = |holder| if is_passing(holder) { usize::MAX } else { numbers.next().unwrap_or(usize::MAX) };
    let bits = story.cells.iter().map(bit_of).collect();
    let mut flags =
        Flags { story, steps, passing, patch, bits, locals: vec![None; count], fates: vec![(false, false); count] };
    flags.settle_loads();
    let (doubts, variables) = flags.enter();
    let mut at_loops = BTreeMap::new();
    while flags.walk(doubts, &mut at_loops, false) {}
    flags.walk(doubts, &mut at_loops, true);
    flags.fill_passing();
    variables
}

impl Flags<'_, '_> {
    fn settle_loads(&mut self) {
        for (_, event) in &self.story.events {
            let (cell, is_used, is_followed) = match *event {
                Event::Use { cell, purpose } => (cell, true, purpose == Purpose::Follow),
                Event::Copy { from: Some(cell), .. } | Event::Pass { cell, .. } | Event::Return(Some(cell)) => {
                    (cell, false, true)
                }
                _ => continue,
            };
            if let Holder::Load { .. } = self.story.cells[cell] {
                self.fates[cell] = (self.fates[cell].0 || is_used, self.fates[cell].1 || is_followed);
            }
        }
    }

    /// The code at the start of the function.
    fn enter(&mut self) -> (Doubts, BTreeMap<u64, u32>) {
        let (mut doubts, mut variables, mut taking) = (Doubts::default(), BTreeMap::new(), Vec::new());
        let argument = self.passing.argument;
        for (cell, holder) in self.story.cells.iter().enumerate() {
            match *holder {
                Holder::Variable { offset, birth } => {
                    let flag = self.flag(cell);
                    variables.insert(offset, flag);
                    self.patch.add(0, Side::Before, [I32Const(birth as i32), LocalSet(flag)]);
                }
                Holder::Parameter(position) => {
                    taking.extend([GlobalGet(argument), I32Const((1 << POSITION_SHIFT) - 1), I32And, I32Const(0)]);
                    taking.extend([
                        GlobalGet(argument),
                        I32Const(POSITION_SHIFT),
                        I32ShrU,
                        I32Const(position as i32 + 1),
                    ]);
                    taking.extend([I32Eq, Select, LocalSet(self.flag(cell))]);
                }
                _ => continue,
            }
            doubts.set(self.bits[cell], true);
        }
        if !taking.is_empty() {
            let code = [GlobalGet(argument), If(Empty)].into_iter().chain(taking);
            self.patch.add(0, Side::Before, code.chain([I32Const(0), GlobalSet(argument), End]));
        }
        (doubts, variables)
    }

    /// Goes through the function once, and tells whether it has learnt more about the start of a loop.
    fn walk(&mut self, mut doubts: Doubts, at_loops: &mut BTreeMap<usize, Doubts>, writes: bool) -> bool {
        // For each open label: the step that opened it, and the doubts on the ways to it.
        let mut labels: Vec<(usize, Doubts)> = Vec::new();
        let (mut events, mut has_learnt) = (self.story.events.iter().peekable(), false);
        for (at, step) in self.steps.iter().enumerate() {
            while let Some(&(_, event)) = events.next_if(|(step, _)| *step == at) {
                self.follow(at, event, &mut doubts, writes);
            }
            let mut branch = |depth: u32| labels.iter_mut().rev().nth(depth as usize).map(|(_, it)| it.join(doubts));
            match &step.instruction {
                Br(depth) | BrIf(depth) => _ = branch(*depth),
                BrTable(depths, other) => depths.iter().chain([other]).for_each(|&depth| _ = branch(depth)),
                Catch(_) | CatchAll | Else => doubts = Doubts::ALL,
                Block(_) | Try(_) => labels.push((at, Doubts::default())),
                If(_) => labels.push((at, doubts)),
                Loop(_) => {
                    doubts.join(*at_loops.entry(at).or_default());
                    labels.push((at, doubts));
                }
                End | Delegate(_) => match labels.pop() {
                    Some((start, arriving)) if at_loops.contains_key(&start) => {
                        has_learnt |= at_loops.insert(start, arriving) != Some(arriving);
                    }
                    label => label.into_iter().for_each(|(_, arriving)| doubts.join(arriving)),
                },
                _ => {}
            }
            if matches!(step.instruction, Br(_) | BrTable(..) | Return | Unreachable) {
                doubts = Doubts::default();
            }
        }
        has_learnt
    }

    fn follow(&mut self, at: usize, event: Event, doubts: &mut Doubts, writes: bool) {
        let before = *doubts;
        let doubtful = |cell: Cell| Some(cell).filter(|&cell| before.has(self.bits[cell]) && !self.fates[cell].0);
        let event = match event {
            Event::Copy { to, from } => {
                let from = from.and_then(doubtful);
                doubts.set(self.bits[to], from.is_some());
                from.or(doubtful(to)).map(|_| Event::Copy { to, from })
            }
            Event::Use { cell, .. } => {
                doubts.set(self.bits[cell], false);
                doubtful(cell).map(|_| event)
            }
            Event::Store { cell, .. } | Event::Pass { cell, .. } => doubtful(cell).map(|_| event),
            Event::Return(cell) => Some(Event::Return(cell.and_then(doubtful))),
        };
        event.filter(|_| writes).into_iter().for_each(|event| self.write(at, event));
    }

    fn write(&mut self, at: usize, event: Event) {
        let Passing { argument, result } = self.passing;
        let code = match event {
            Event::Copy { to, from } => vec![self.birth_of(from), LocalSet(self.flag(to))],
            Event::Return(cell) => vec![self.birth_of(cell), GlobalSet(result)],
            Event::Use { cell, .. } => {
                let flag = self.flag(cell);
                vec![
                    LocalGet(flag),
                    If(Empty),
                    LocalGet(flag),
                    Call(self.patch.hooks.uses),
                    I32Const(0),
                    LocalSet(flag),
                    End,
                ]
            }
            Event::Pass { cell, position } => {
                let (flag, position) = (self.flag(cell), I32Const((position as i32 + 1) << POSITION_SHIFT));
                vec![LocalGet(flag), If(Empty), LocalGet(flag), position, I32Or, GlobalSet(argument), End]
            }
            Event::Store { cell, check, size } => {
                let flag = self.flag(cell);
                let Some(check) = check.filter(|_| size >= 4) else { return };
                let (address, store) = (self.patch.scratch(ValType::I64, 2), Call(self.patch.hooks.store));
                self.patch.add(check, Side::Before, [LocalTee(address)]);
                let code =
                    [LocalGet(flag), If(Empty), LocalGet(address), I32Const(size as i32), LocalGet(flag), store, End];
                return self.patch.add(at, Side::After, code);
            }
        };
        self.patch.add(at, Side::Before, code);
    }

    /// Gives each load its check, and sets the flags of loads and results that anything reads.
    fn fill_passing(&mut self) {
        // What goes straight to a store gets its pattern there.
        let mut is_held = vec![false; self.story.cells.len()];
        for (_, event) in &self.story.events {
            match *event {
                Event::Store { check: Some(_), size: 4.., .. }
                | Event::Copy { from: None, .. }
                | Event::Return(None) => {}
                Event::Store { cell, .. } | Event::Use { cell, .. } | Event::Pass { cell, .. } => is_held[cell] = true,
                Event::Copy { from: Some(cell), .. } | Event::Return(Some(cell)) => is_held[cell] = true,
            }
        }
        for (cell, holder) in self.story.cells.iter().enumerate() {
            let (hooks, (is_used, is_followed)) = (self.patch.hooks, self.fates[cell]);
            let which = |size: u64| size.ilog2() as usize + usize::from(size == 8 && is_followed);
            match (*holder, self.locals[cell]) {
                (Holder::Load { check, size, .. }, _) if is_used => {
                    self.patch.add(check, Side::Instead, [Call(hooks.using[which(size)])])
                }
                (Holder::Load { check, load, size }, Some(flag)) => {
                    self.patch.add(check, Side::Instead, [Call(hooks.carrying[which(size)]), LocalSet(flag)]);
                    // An unset value is 0 while it is outside memory.
                    if is_held[cell] {
                        let zero = zero_of(&self.steps[load].instruction);
                        self.patch.add(load, Side::After, [zero, LocalGet(flag), I32Eqz, Select]);
                    }
                }
                (Holder::Result { call }, Some(flag)) => {
                    self.patch.add(call, Side::After, [GlobalGet(self.passing.result), LocalSet(flag)])
                }
                _ => {}
            }
        }
    }

    fn birth_of(&mut self, cell: Option<Cell>) -> Instruction<'static> {
        cell.map_or(I32Const(0), |cell| LocalGet(self.flag(cell)))
    }

    fn flag(&mut self, cell: Cell) -> u32 {
        *self.locals[cell].get_or_insert_with(|| self.patch.add_local(ValType::I32))
    }
}

fn zero_of(load: &Instruction) -> Instruction<'static> {
    match (load, shape(load)) {
        (I64Load8S(_) | I64Load8U(_) | I64Load16S(_) | I64Load16U(_) | I64Load32S(_) | I64Load32U(_), _) => I64Const(0),
        (_, Some((.., ValType::I64))) => I64Const(0),
        (_, Some((.., ValType::F32))) => F32Const(0.0.into()),
        (_, Some((.., ValType::F64))) => F64Const(0.0.into()),
        _ => I32Const(0),
    }
}
