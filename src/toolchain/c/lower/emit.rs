//! Writes one function's instructions for a 32-bit memory.

use super::function::{Address, Function, Placed};
use super::helpers::{Helper, Helpers};
use super::module::Linked;
use crate::program::layout::GRANULE;
use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{BlockType, Encode, Instruction, InstructionSink, MemArg, MemArgTarget, ValType};

#[derive(Default)]
pub struct Body {
    pub bytes: Vec<u8>,
    /// Each offset in `bytes` at which the site changes, and the new site.
    pub sites: Vec<(u32, u32)>,
    /// The offsets of the `if`s that are seldom entered.
    pub rare: Vec<u32>,
}

pub fn emit(function: Function, linked: &Linked, helpers: &Helpers) -> Body {
    let mut locals: Vec<(u32, ValType)> = Vec::new();
    for &local in function.locals.iter().skip(function.parameters) {
        match locals.last_mut() {
            Some((count, kind)) if *kind == local => *count += 1,
            _ => locals.push((1, local)),
        }
    }
    locals.extend(SCRATCH.map(|kind| (1, kind)));
    let bytes = wasm_encoder::Function::new(locals).into_raw_body();
    let scratch = function.locals.len() as u32;
    let mut emitter = Emitter {
        linked,
        helpers,
        scratch,
        deferred: Vec::new(),
        is_unwinding: false,
        body: Body { bytes, ..Body::default() },
    };

    let (mut site, mut follows_addition) = (0, false);
    for step in function.steps {
        if step.is_rare && !matches!(step.instruction, Instruction::If(_)) {
            emitter.deferred.push(step);
            continue;
        }
        if step.site != site {
            site = step.site;
            emitter.body.sites.push((emitter.body.bytes.len() as u32, site));
        }
        let is_addition = matches!(step.instruction, Instruction::I64Add);
        emitter.step(step, follows_addition);
        follows_addition = is_addition;
    }
    if site != 0 {
        emitter.body.sites.push((emitter.body.bytes.len() as u32, 0));
    }
    emitter.body
}

/// Locals that every function gains, to reach beneath the top of the operand stack.
const SCRATCH: [ValType; 6] = [ValType::I32, ValType::I64, ValType::F32, ValType::F64, ValType::V128, ValType::I32];
const FIRST_I32: u32 = 0;
const FIRST_I64: u32 = 1;
const SECOND_I32: u32 = 5;
pub const UNALIGNED: MemArg = MemArg { offset: 0, align: 0, target: MemArgTarget::Memory(0), ordering: None };

struct Emitter<'a> {
    linked: &'a Linked<'a>,
    helpers: &'a Helpers,
    scratch: u32,
    /// What runs only if the next check fails.
    deferred: Vec<Placed<'a>>,
    /// A handler has begun, and has yet to restore the stack pointer.
    is_unwinding: bool,
    body: Body,
}

impl Emitter<'_> {
    fn code(&mut self) -> InstructionSink<'_> {
        InstructionSink::new(&mut self.body.bytes)
    }

    fn step(&mut self, step: Placed, follows_addition: bool) {
        let (first, second) = (self.scratch + FIRST_I32, self.scratch + SECOND_I32);
        let helpers = self.helpers;
        match step.address {
            Address::None => {}
            Address::OnTop => _ = self.code().i32_wrap_i64(),
            Address::Beneath(kind) => {
                let value = self.scratch + SCRATCH.iter().position(|&it| it == kind).unwrap_or_default() as u32;
                self.code().local_set(value).i32_wrap_i64().local_get(value);
            }
        }
        match step.instruction {
            Instruction::Call(function_index) => match self.linked.checked_size(function_index) {
                Some(size) => {
                    self.inline_check(function_index, size, step.site);
                    return;
                }
                None => self.store_site(step.site),
            },
            Instruction::CallIndirect { .. } | Instruction::ReturnCallIndirect { .. } => {
                self.store_site(step.site);
                if self.linked.tables.iter().any(|table| table.table64) {
                    self.code().i32_wrap_i64();
                }
            }
            Instruction::MemorySize(_) => {
                self.code().global_get(helpers.pages);
                return;
            }
            Instruction::MemoryGrow(_) => {
                self.code().call(helpers.index(Helper::Grow));
                return;
            }
            Instruction::MemoryCopy { .. } => {
                self.code().i32_wrap_i64().local_set(second).i32_wrap_i64().local_set(first);
                self.code().i32_wrap_i64().local_get(first).local_get(second);
            }
            Instruction::MemoryFill(_) => {
                self.code().i32_wrap_i64().local_set(second).local_set(first);
                self.code().i32_wrap_i64().local_get(first).local_get(second);
            }
            Instruction::MemoryInit { .. } => {
                self.code().local_set(second).local_set(first).i32_wrap_i64().local_get(first).local_get(second);
            }
            Instruction::If(_) if step.is_rare => return self.rarely(),
            Instruction::Catch(_) | Instruction::CatchAll => self.is_unwinding = true,
            Instruction::Rethrow(_) => self.is_unwinding = false,
            // An addition only ever gives stack back.
            Instruction::GlobalSet(global_index) if global_index == self.linked.stack_pointer && !follows_addition => {
                let pointer = self.scratch + FIRST_I64;
                self.code().local_tee(pointer).global_set(global_index);
                self.code().local_get(pointer).global_get(helpers.stack_mark).i64_lt_s();
                self.rarely();
                self.code().call(helpers.index(Helper::DeepenStack)).end();
                if std::mem::take(&mut self.is_unwinding) {
                    self.code().call(helpers.index(Helper::Unwound));
                }
                return;
            }
            _ => {}
        }
        step.instruction.encode(&mut self.body.bytes);
    }

    /// Opens an `if` whose call should cost the usual path no registers.
    fn rarely(&mut self) {
        self.body.rare.push(self.body.bytes.len() as u32);
        self.code().if_(BlockType::Empty);
    }

    fn store_site(&mut self, site: u32) {
        if site != 0 {
            let address = self.linked.site_address as i32;
            self.code().i32_const(address).i32_const(site as i32).i32_store(UNALIGNED);
        }
    }

    /// Calls the check only if the shadow does not plainly allow the access.
    fn inline_check(&mut self, check: u32, size: u64, site: u32) {
        let (address, shadow) = (self.scratch + FIRST_I64, self.scratch + FIRST_I32);
        // The check of a load that is only copied tells whether the value is unset; see `numbers/`.
        let result = self.linked.signature(check).is_ok_and(|it| !it.results().is_empty());
        let result = result.then_some(self.scratch + SECOND_I32);
        result.into_iter().for_each(|result| _ = self.code().i32_const(0).local_set(result));
        // Cut to 32 bits, an address far outside the memory could pass for one inside. It gets the null pointer's shadow.
        self.code().local_tee(address).i32_wrap_i64().i32_const(0);
        self.code().local_get(address).i64_const(1 << 31).i64_lt_u().select();
        self.code().i32_const(GRANULE.ilog2() as i32).i32_shr_u();
        if size > GRANULE {
            self.code().i32_load16_s(UNALIGNED);
        } else {
            self.code().i32_load8_s(UNALIGNED);
        }
        // A positive shadow byte counts the usable bytes at the start of its granule, as it does for every lone `int`.
        let may_be_partial = size < GRANULE;
        if may_be_partial {
            self.code().local_tee(shadow).if_(BlockType::Empty);
            self.code().local_get(address).i32_wrap_i64().i32_const(GRANULE as i32 - 1).i32_and();
            self.code().i32_const(size as i32).i32_add().local_get(shadow).i32_gt_s();
        }
        self.rarely();
        self.store_site(site);
        self.code().local_get(address);
        std::mem::take(&mut self.deferred).into_iter().for_each(|step| self.step(step, false));
        self.code().call(check);
        result.into_iter().for_each(|result| _ = self.code().local_set(result));
        self.code().end();
        if may_be_partial {
            self.code().end();
        }
        result.into_iter().for_each(|result| _ = self.code().local_get(result));
    }
}

/// Copies types and instructions, with offsets that a 32-bit memory accepts.
pub struct Narrow;

impl Reencode for Narrow {
    type Error = std::convert::Infallible;

    fn mem_arg(&mut self, argument: wasmparser::MemArg) -> Result<MemArg, Error> {
        Ok(MemArg { offset: argument.offset.min(u32::MAX.into()), align: argument.align.into(), ..UNALIGNED })
    }
}
