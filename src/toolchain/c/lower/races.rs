//! Follows each checked access with the quick test of the race checker, in a program that can start threads.
//!
//! The test only asks whether the same epoch has made the same access. `assets/guest/libc/races/records.c` does the rest.

use super::emit::UNALIGNED;
use super::function::{Address, Function, Placed};
use super::module::Linked;
use crate::program::layout::GRANULE;
use crate::program::races::{GROWTH, PAGE, Record};
use wasm_encoder::{BlockType::Empty, Instruction, Instruction::*, MemArg, ValType};

/// The linker keeps it only for code that starts a thread.
const START: &str = "mpilab_race_start";
const STATE: &str = "mpilab_races";
const ACCESS: &str = "mpilab_race_access";
const UPDATE: &str = "mpilab_race_update";
pub const EXPORTS: [&str; 3] = [STATE, ACCESS, UPDATE];

/// The fields of `struct Races`.
const NOW: u64 = 0;
const END: u64 = 8;
const TABLE: u64 = 12;
/// Each half of a granule has the record of a read, and then that of a write.
const HALF: u64 = GRANULE / 2;
const RECORD: u64 = size_of::<Record>() as u64;

#[derive(Clone, Copy)]
pub struct Races {
    state: u64,
    access: u32,
    update: u32,
}

impl Races {
    pub fn find(linked: &Linked) -> Option<Races> {
        linked.function_named(START).ok()?;
        let (access, update) = (linked.function_named(ACCESS).ok()?, linked.function_named(UPDATE).ok()?);
        Some(Races { state: linked.variable(STATE).ok()?, access, update })
    }

    /// For a function as it was read. Where the check of a store leads to a load, the two are one atomic update.
    pub fn mark_updates(&self, function: &mut Function, linked: &Linked) {
        let (mut steps, mut store) = (Vec::with_capacity(function.steps.len()), None);
        for step in std::mem::take(&mut function.steps) {
            match (&step.instruction, step.address) {
                (&Call(callee), _) => {
                    store = checked(callee, linked).filter(|&(_, is_write)| is_write).map(|it| (steps.len(), it.0));
                }
                (_, Address::Beneath(_)) => store = None,
                (_, Address::OnTop) => {
                    if let Some((at, size)) = store.take() {
                        let check: &Placed = &steps[at];
                        let with = |instruction, arity| Placed { instruction, arity: Some(arity), ..check.clone() };
                        let call = [with(I32Const(size as i32), (0, 1)), with(Call(self.update), (2, 0))];
                        steps.splice(at..=at, call);
                    }
                }
                _ => {}
            }
            steps.push(step);
        }
        function.steps = steps;
    }

    pub fn add_to(&self, function: &mut Function, linked: &Linked) {
        let access_of =
            |step: &Placed| if let Call(callee) = step.instruction { checked(callee, linked) } else { None };
        if !function.steps.iter().any(|step| access_of(step).is_some()) {
            return;
        }
        let address = function.add_local(ValType::I64);
        for step in std::mem::take(&mut function.steps) {
            let (access, site) = (access_of(&step), step.site);
            function.steps.extend(access.map(|_| Placed::plain(LocalTee(address), site)));
            function.steps.push(step);
            let Some((size, is_write)) = access else { continue };
            for offset in (0..size).step_by(GRANULE as usize) {
                let further = [LocalGet(address), I64Const(GRANULE as i64), I64Add, LocalSet(address)];
                let test = self.test(address, size.min(GRANULE), is_write);
                function.steps.extend(further.into_iter().filter(|_| offset > 0).chain(test).map(|instruction| {
                    let is_load = matches!(instruction, I64Load(_) | I64Load32U(_));
                    let address = if is_load { Address::OnTop } else { Address::None };
                    Placed { address, ..Placed::plain(instruction, site) }
                }));
            }
        }
    }

    fn test<'a>(&self, address: u32, size: u64, is_write: bool) -> Vec<Instruction<'a>> {
        let number = |value: u64| I64Const(value as i64);
        let field = |offset| number(self.state + offset);
        let (bytes, kind) = ((1 << size) - 1, if is_write { Record::IS_WRITE } else { 0 });
        let mut code = vec![Block(Empty), LocalGet(address), field(END), I64Load32U(UNALIGNED), I64GeU, BrIf(0)];
        // A page without records leads to the lowest addresses, which hold nothing like one.
        code.extend([field(TABLE), I64Load32U(UNALIGNED), LocalGet(address), number(PAGE.ilog2().into()), I64ShrU]);
        code.extend([number(2), I64Shl, I64Add, I64Load32U(UNALIGNED)]);
        code.extend([LocalGet(address), number(PAGE - HALF), I64And, number(GROWTH.ilog2().into()), I64Shl, I64Add]);
        code.push(I64Load(MemArg { offset: if is_write { RECORD } else { 0 }, ..UNALIGNED }));
        code.extend([field(NOW), I64Load(UNALIGNED), I64Xor, number(Record::MOMENT | Record::IS_ATOMIC | kind)]);
        code.push(number(bytes));
        if size < GRANULE {
            code.extend([LocalGet(address), number(GRANULE - 1), I64And, I64Shl]);
        }
        code.extend([I64Or, I64And, I64Eqz, BrIf(0)]);
        code.extend([LocalGet(address), I32WrapI64, I32Const((bytes | kind) as i32), Call(self.access), End]);
        code
    }
}

/// Whether the program does more with atomic operations than load, going by the calls that stand for them in check mode.
pub fn calls_atomics(linked: &Linked) -> bool {
    linked.function_names.values().any(|name| name.starts_with("__tsan_atomic") && !name.ends_with("_load"))
}

/// The size of the access that this function of the sanitizer checks, and whether it is a store.
fn checked(function: u32, linked: &Linked) -> Option<(u64, bool)> {
    Some((linked.checked_size(function)?, linked.function_names.get(&function)?.starts_with("__asan_store")))
}
