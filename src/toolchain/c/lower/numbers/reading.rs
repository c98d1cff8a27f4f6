//! Goes through a function's operand stack, and tells where values that may be unset come from and go.
//!
//! On the way it adds what needs no more than that: births, signed arithmetic and draws.

use super::callees::{Callee, Callees};
use super::flags::{Cell, Event, Holder, Purpose, Story};
use super::patch::{Patch, Side};
use super::signed;
use crate::program::layout::GRANULE;
use crate::program::{Arithmetic, Operator};
use crate::toolchain::c::debug::Birth;
use crate::toolchain::c::lower::function::{Address, Function, Placed};
use crate::toolchain::c::lower::slots::shape;
use std::collections::BTreeMap;
use std::ops::Range;
use wasm_encoder::{Instruction, Instruction::*};
use wasmparser::ValType;

pub struct Subject {
    /// In a header's function, only what goes straight from a load to its use or to a store is followed.
    pub is_own: bool,
    pub has_result: bool,
    pub frame_pointer: Option<u32>,
    pub stack_pointer: u32,
    pub births: Vec<Birth>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Fact {
    #[default]
    Unknown,
    Constant(i64),
    /// The stack pointer, or an address below it.
    Stack {
        is_lowered: bool,
    },
    /// This far from the frame pointer.
    Frame(i64),
    /// The shadow of the granule that is so many from the frame pointer.
    Shadow(i64),
    /// The result of a step that stirs bits.
    Mixed,
}

#[derive(Clone, Copy, Default)]
struct Operand {
    fact: Fact,
    /// Where it was read from, and how often that had been assigned to by then.
    source: Option<(Cell, u32)>,
    /// Some of its bits were replaced, as in a store to a bit-field.
    is_masked: bool,
}

struct Reader<'a, 'h> {
    subject: &'a Subject,
    callees: &'a Callees,
    patch: &'a mut Patch<'h>,
    story: Story,
    at: usize,
    site: u32,
    stack: Vec<Operand>,
    /// What each local holds, and how many steps set it.
    locals: Vec<(Operand, u32)>,
    versions: Vec<u32>,
    frame_pointer: Option<u32>,
    /// The part of the frame that the sanitizer guards, and the local with the address of its shadow.
    guarded: Range<i64>,
    shadow_local: Option<u32>,
    /// The first call or label after the prologue.
    first_of_body: Option<usize>,
    /// The offsets of the guarded variables that come into scope, which parameters do not.
    declared: Vec<i64>,
    slots: BTreeMap<i64, Cell>,
    /// The slots stored to since the last call, which may be its variadic arguments.
    stored: Vec<i64>,
    escaped: Vec<i64>,
    /// The step and the size of a check whose access is still to come, and whether that is a store.
    check: Option<(usize, u64, bool)>,
}

pub fn read(function: &Function, subject: &Subject, callees: &Callees, patch: &mut Patch) -> Story {
    let (story, stack, versions, guarded, shadow_local, first_of_body, declared, slots, stored, escaped, check) =
        Default::default();
    let (frame_pointer, locals) = (subject.frame_pointer, vec![(Operand::default(), 0); function.locals.len()]);
    let (at, site) = (0, 0);
    let mut reader = Reader {
        subject,
        callees,
        patch,
        story,
        at,
        site,
        stack,
        locals,
        versions,
        frame_pointer,
        guarded,
        shadow_local,
        first_of_body,
        declared,
        slots,
        stored,
        escaped,
        check,
    };
    for step in &function.steps {
        if let LocalSet(local) | LocalTee(local) = step.instruction {
            reader.locals.get_mut(local as usize).into_iter().for_each(|(_, sets)| *sets += 1);
        }
    }
    reader.name_locals(function.parameters);
    for (at, step) in function.steps.iter().enumerate() {
        (reader.at, reader.site) = (at, step.site);
        reader.step(step, at + 1 == function.steps.len());
    }
    reader.finish()
}

impl Reader<'_, '_> {
    /// A local that is set once stands for its operand. The others need cells.
    fn name_locals(&mut self, parameters: usize) {
        for local in (0..self.locals.len()).filter(|_| self.subject.is_own) {
            let holder = match self.locals[local].1 {
                0 if local < parameters => Holder::Parameter(local as u32),
                2.. => Holder::Temporary,
                _ => continue,
            };
            self.locals[local].0 = self.new_cell(holder);
        }
    }

    fn pass_prologue(&mut self) {
        if self.site != 0 && self.shadow_local.is_some() {
            self.first_of_body.get_or_insert(self.at);
        }
    }

    /// The code that names a guarded variable to a hook.
    fn naming(&self, birth: &Birth) -> Option<[Instruction<'static>; 3]> {
        let granule = (birth.offset - self.guarded.start) / GRANULE as i64;
        Some([LocalGet(self.shadow_local?), I32Const(granule as i32), I32Const(birth.size as i32)])
    }

    fn finish(mut self) -> Story {
        for birth in self.subject.births.iter().filter(|it| !it.is_scalar && self.guarded.contains(&it.offset)) {
            if let Some((step, code)) =
                self.first_of_body.zip(self.naming(birth)).filter(|_| !self.declared.contains(&birth.offset))
            {
                self.patch.add(step, Side::Before, code.into_iter().chain([Call(self.patch.hooks.receive)]));
            }
        }
        for birth in self.subject.births.iter().filter(|birth| birth.is_scalar) {
            let bytes = birth.offset..birth.offset + birth.size as i64;
            if !self.guarded.contains(&birth.offset) && !self.escaped.iter().any(|it| bytes.contains(it)) {
                // A `long double` is kept in two halves.
                for offset in bytes.step_by(8) {
                    let cell = self.slot(offset);
                    self.story.cells[cell] = Holder::Variable { offset: offset as u64, birth: birth.site };
                }
            }
        }
        self.story
    }

    fn step(&mut self, step: &Placed, is_last: bool) {
        let Some((takes, gives)) = step.arity else { return self.control(&step.instruction, is_last) };
        let mut operands = self.stack.split_off(self.stack.len().saturating_sub(takes as usize));
        operands.splice(0..0, vec![Operand::default(); takes as usize - operands.len()]);
        let result = match (step.address, &step.instruction, &operands[..]) {
            (Address::OnTop, load, &[address]) => self.load(load, address),
            (Address::Beneath(_), store, &[address, value]) => self.store(store, address, value),
            (_, &Call(callee), _) => self.call(self.callees.get(callee), &operands, gives),
            (_, CallIndirect { .. }, [.., callee]) => self.used([*callee], Purpose::Follow),
            (_, &(LocalSet(local) | LocalTee(local)), &[value]) => self.set_local(local, value),
            (_, instruction, _) => self.compute(instruction, &operands),
        };
        self.stack.extend(std::iter::repeat_n(result, gives as usize));
    }

    fn control(&mut self, instruction: &Instruction, is_last: bool) {
        self.pass_prologue();
        // A label may open between a check and its access, and a `try` may close around the check alone.
        self.check.take_if(|_| !matches!(instruction, Block(_) | Try(_) | Delegate(_)));
        match instruction {
            If(_) | BrIf(_) | BrTable(..) => {
                let condition = self.stack.pop();
                self.used(condition, Purpose::Compare);
            }
            Return | End
                if (is_last || matches!(instruction, Return)) && self.subject.has_result && self.subject.is_own =>
            {
                let result = self.stack.pop().and_then(|result| self.cell_of(result));
                self.tell(Event::Return(result));
            }
            _ => self.stack.clear(),
        }
    }

    fn compute(&mut self, instruction: &Instruction, operands: &[Operand]) -> Operand {
        let known = |fact| Operand { fact, ..Operand::default() };
        match (instruction, operands) {
            (&I32Const(value), _) => known(Fact::Constant(value.into())),
            (&I64Const(value), _) => known(Fact::Constant(value)),
            (&LocalGet(local), _) if Some(local) == self.frame_pointer => known(Fact::Frame(0)),
            (&LocalGet(local), _) => self.get_local(local),
            (&GlobalGet(global), _) if global == self.subject.stack_pointer => known(Fact::Stack { is_lowered: false }),
            (Drop | GlobalSet(_), _) => Operand::default(),
            (_, &[value]) if is_conversion(instruction) => match value.fact {
                Fact::Mixed => value,
                _ => Operand { fact: Fact::Unknown, ..value },
            },
            (_, &[left, right]) => self.combine(instruction, left, right),
            (I32Eqz | I64Eqz, _) => self.used(operands.iter().copied(), Purpose::Compare),
            (Select, &[.., condition]) => self.used([condition], Purpose::Compare),
            _ => self.used(operands.iter().copied(), Purpose::Compute),
        }
    }

    fn combine(&mut self, instruction: &Instruction, left: Operand, right: Operand) -> Operand {
        let is_symmetric = matches!(instruction, I64Add | I32And | I64And | I32Or | I64Or);
        let (left, right) = if is_symmetric && constant(left).is_some() { (right, left) } else { (left, right) };
        let with = |fact| Operand { fact, ..left };
        let is_loaded = left.source.is_some_and(|(cell, _)| matches!(self.story.cells[cell], Holder::Load { .. }));
        match (instruction, left.fact, constant(right)) {
            (I64Add | I64Or, Fact::Frame(offset), Some(more)) => with(Fact::Frame(offset.wrapping_add(more))),
            (I64Add | I64Or, Fact::Shadow(granule), Some(more)) => with(Fact::Shadow(granule.wrapping_add(more))),
            (I64Sub, Fact::Stack { .. }, Some(_)) => with(Fact::Stack { is_lowered: true }),
            (I64ShrU, Fact::Frame(offset), Some(3)) if self.guarded.is_empty() => {
                self.guarded = offset..offset + 1;
                with(Fact::Shadow(offset / GRANULE as i64))
            }
            // The address of a member, a bit-field, or a narrow value made wide.
            (I64Add | I32ShrS | I32ShrU | I64ShrS | I64ShrU, _, Some(_)) => with(Fact::Unknown),
            (I32Shl | I64Shl, _, Some(_)) => with(Fact::Mixed),
            (I32And | I64And | I32Or | I64Or, _, Some(_)) if is_loaded => {
                Operand { is_masked: true, ..with(Fact::Unknown) }
            }
            (I32And | I64And, _, Some(1 | 0xff | 0xffff | 0xffff_ffff)) => with(Fact::Unknown),
            (I32Or | I64Or, ..) if left.is_masked || right.is_masked => {
                Operand { fact: Fact::Unknown, ..if left.is_masked { left } else { right } }
            }
            // The library keeps bits in words that it never cleared.
            (I32And | I64And | I32Or | I64Or | I32Xor | I64Xor, ..) if !self.subject.is_own => Operand::default(),
            (I32Xor | I64Xor, ..) => Operand { fact: Fact::Mixed, ..self.used([left, right], Purpose::Compute) },
            (I64Add, ..) => self.used([left, right], Purpose::Follow),
            _ => self.used([left, right], Purpose::Compare),
        }
    }

    fn get_local(&mut self, local: u32) -> Operand {
        match self.locals.get(local as usize).copied().unwrap_or_default() {
            (Operand { source: Some((cell, _)), .. }, 2..) => self.read_cell(cell),
            (operand, _) => operand,
        }
    }

    fn set_local(&mut self, local: u32, value: Operand) -> Operand {
        match value.fact {
            Fact::Stack { is_lowered: true } => _ = self.frame_pointer.get_or_insert(local),
            Fact::Shadow(granule) if granule * GRANULE as i64 == self.guarded.start => {
                _ = self.shadow_local.get_or_insert(local)
            }
            _ => {}
        }
        match self.locals.get_mut(local as usize) {
            _ if Some(local) == self.frame_pointer => return Operand { fact: Fact::Frame(0), ..Operand::default() },
            Some((held, 1)) => *held = value,
            Some(&mut (Operand { source: Some((cell, _)), .. }, _)) => {
                self.escape(value);
                self.assign(cell, value);
            }
            _ => {}
        }
        value
    }

    fn load(&mut self, instruction: &Instruction, address: Operand) -> Operand {
        let Some((offset, size, _)) = shape(instruction) else { return Operand::default() };
        if let Some(slot) = self.slot_at(address, offset) {
            let cell = self.subject.is_own.then(|| self.slot(slot));
            return cell.map(|cell| self.read_cell(cell)).unwrap_or_default();
        }
        self.used([Operand { fact: Fact::Unknown, ..address }], Purpose::Follow);
        match self.check.take() {
            Some((check, checked, false)) if checked == size => {
                self.new_cell(Holder::Load { check, load: self.at, size })
            }
            _ => Operand::default(),
        }
    }

    fn store(&mut self, instruction: &Instruction, address: Operand, value: Operand) -> Operand {
        let Some((offset, size, _)) = shape(instruction) else { return Operand::default() };
        self.escape(value);
        if let Fact::Shadow(granule) = address.fact {
            let allows = constant(value).is_some_and(|bytes| (bytes >> (8 * (size - 1))) as u8 <= 7);
            self.set_shadow(granule + offset as i64, size as i64, allows);
        } else if let Some(slot) = self.slot_at(address, offset) {
            if self.subject.is_own {
                let cell = self.slot(slot);
                self.assign(cell, value);
                self.stored.push(slot);
            }
        } else {
            self.used([Operand { fact: Fact::Unknown, ..address }], Purpose::Follow);
            let check = self.check.take().filter(|&(_, checked, is_store)| is_store && checked == size);
            if let Some(cell) = self.cell_of(value) {
                let check = check.map(|(check, ..)| check).filter(|_| !value.is_masked);
                self.tell(Event::Store { cell, check, size });
            }
        }
        Operand::default()
    }

    fn call(&mut self, callee: Callee, operands: &[Operand], gives: u32) -> Operand {
        let (at, hooks) = (self.at, self.patch.hooks);
        self.check = None;
        if !matches!(callee, Callee::SetsShadow { .. }) {
            self.pass_prologue();
        }
        match (callee, operands) {
            (Callee::Check { size, is_store }, _) => {
                self.check = Some((at, size, is_store));
                return self.used(operands.iter().copied(), Purpose::Follow);
            }
            (Callee::SetsShadow { allows }, &[Operand { fact: Fact::Shadow(granule), .. }, count]) => {
                self.set_shadow(granule, constant(count).unwrap_or(0), allows);
                return Operand::default();
            }
            (Callee::Signed(arithmetic), &[left, right]) => return self.signed(arithmetic, [left, right]),
            (Callee::Allocates, _) if self.site != 0 => {
                let block = self.patch.scratch(wasm_encoder::ValType::I64, 0);
                let code = [LocalTee(block), LocalGet(block), I32Const(self.site as i32), Call(hooks.allocate)];
                self.patch.add(at, Side::After, code);
            }
            (Callee::Seeds, _) if self.site != 0 => self.patch.add(at, Side::After, [Call(hooks.seed)]),
            (Callee::Draws(kind), _) => self.draw(kind),
            _ => {}
        }
        let stored = std::mem::take(&mut self.stored);
        match callee {
            _ if !self.subject.is_own => return Operand::default(),
            Callee::Lenient => {}
            Callee::Own => {
                let cells: Vec<_> = operands.iter().map(|operand| self.cell_of(*operand)).collect();
                for (position, cell) in (0..).zip(cells).filter_map(|(position, cell)| Some((position, cell?))) {
                    self.tell(Event::Pass { cell, position });
                }
            }
            _ => {
                self.used(operands.iter().copied(), Purpose::Follow);
                if let Some(&Operand { fact: Fact::Frame(start), .. }) = operands.last() {
                    self.use_variadic(start, &stored);
                }
            }
        }
        operands.iter().for_each(|operand| self.escape(*operand));
        if callee == Callee::Own && gives == 1 {
            self.new_cell(Holder::Result { call: at })
        } else {
            Operand::default()
        }
    }

    /// They lie side by side from `start`, in slots that belong to no variable.
    fn use_variadic(&mut self, start: i64, stored: &[i64]) {
        let is_named = |slot: &i64| self.subject.births.iter().any(|birth| birth.offset == *slot);
        let slots = (start..).step_by(8).take_while(|slot| stored.contains(slot) && !is_named(slot));
        for slot in slots.collect::<Vec<_>>() {
            let cell = self.slot(slot);
            self.story.use_at_once(cell);
        }
    }

    fn signed(&mut self, arithmetic: Arithmetic, operands: [Operand; 2]) -> Operand {
        let constants = operands.map(constant);
        let has_factor =
            arithmetic.operator == Operator::Multiply && constants.into_iter().flatten().any(signed::is_mixing_factor);
        let mixes = has_factor || operands.iter().any(|operand| operand.fact == Fact::Mixed);
        let code = signed::code(Arithmetic { mixes, ..arithmetic }, constants, self.patch);
        self.patch.add(self.at, Side::Instead, code);
        Operand { fact: if mixes { Fact::Mixed } else { Fact::Unknown }, ..self.used(operands, Purpose::Compute) }
    }

    fn draw(&mut self, kind: ValType) {
        let (kind, widen) = match kind {
            ValType::I32 => (wasm_encoder::ValType::I32, Some(I64ExtendI32S)),
            ValType::I64 => (wasm_encoder::ValType::I64, None),
            ValType::F64 => (wasm_encoder::ValType::F64, Some(I64ReinterpretF64)),
            _ => return,
        };
        let value = self.patch.scratch(kind, 0);
        let code = [LocalTee(value), LocalGet(value)].into_iter().chain(widen).chain([Call(self.patch.hooks.draw)]);
        self.patch.add(self.at, Side::After, code);
    }

    /// A guarded variable comes into scope with the step that allows its last granule, and nothing outside it.
    fn set_shadow(&mut self, first: i64, count: i64, allows: bool) {
        let (granule, end) = (GRANULE as i64, (first + count) * GRANULE as i64);
        self.guarded.end = self.guarded.end.max(end);
        let ends_here =
            |it: &&Birth| it.offset <= first * granule && it.offset + it.size.next_multiple_of(GRANULE) as i64 == end;
        let birth = self.subject.births.iter().find(ends_here).filter(|_| allows);
        if let Some((birth, code)) = birth.and_then(|birth| Some((birth, self.naming(birth)?))) {
            self.declared.push(birth.offset);
            let hook = [I32Const(birth.site as i32), Call(self.patch.hooks.declare)];
            self.patch.add(self.at, Side::After, code.into_iter().chain(hook));
        }
    }

    fn slot_at(&self, address: Operand, offset: u64) -> Option<i64> {
        let Fact::Frame(start) = address.fact else { return None };
        Some(start.wrapping_add(offset as i64)).filter(|slot| !self.guarded.contains(slot))
    }

    fn slot(&mut self, offset: i64) -> Cell {
        let cell = self.slots.get(&offset).copied().unwrap_or_else(|| self.add_cell(Holder::Temporary));
        *self.slots.entry(offset).or_insert(cell)
    }

    fn escape(&mut self, operand: Operand) {
        if let Fact::Frame(offset) = operand.fact {
            self.escaped.push(offset);
        }
    }

    fn assign(&mut self, to: Cell, value: Operand) {
        let from = self.cell_of(value);
        self.versions[to] += 1;
        self.tell(Event::Copy { to, from });
    }

    /// Gives the result of an operation on them, which is set.
    fn used(&mut self, operands: impl IntoIterator<Item = Operand>, purpose: Purpose) -> Operand {
        for operand in operands {
            self.escape(operand);
            self.cell_of(operand).into_iter().for_each(|cell| self.tell(Event::Use { cell, purpose }));
        }
        Operand::default()
    }

    fn cell_of(&self, operand: Operand) -> Option<Cell> {
        operand.source.filter(|&(cell, version)| self.versions[cell] == version).map(|(cell, _)| cell)
    }

    fn read_cell(&self, cell: Cell) -> Operand {
        Operand { source: Some((cell, self.versions[cell])), ..Operand::default() }
    }

    fn add_cell(&mut self, holder: Holder) -> Cell {
        self.story.cells.push(holder);
        self.versions.push(0);
        self.versions.len() - 1
    }

    fn new_cell(&mut self, holder: Holder) -> Operand {
        let cell = self.add_cell(holder);
        self.read_cell(cell)
    }

    fn tell(&mut self, event: Event) {
        self.story.events.push((self.at, event));
    }
}

fn constant(operand: Operand) -> Option<i64> {
    if let Fact::Constant(value) = operand.fact { Some(value) } else { None }
}

/// An assignment between two types is still a copy.
fn is_conversion(instruction: &Instruction) -> bool {
    matches!(
        instruction,
        I32WrapI64
            | I64ExtendI32S
            | I64ExtendI32U
            | I32Extend8S
            | I32Extend16S
            | I64Extend8S
            | I64Extend16S
            | I64Extend32S
            | F32DemoteF64
            | F64PromoteF32
            | F32ConvertI32S
            | F64ConvertI32S
            | F32ConvertI64S
            | F64ConvertI64S
            | I32ReinterpretF32
            | I64ReinterpretF64
            | F32ReinterpretI32
            | F64ReinterpretI64
    )
}
