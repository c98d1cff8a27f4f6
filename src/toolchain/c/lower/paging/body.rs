//! Translates the addresses of one function.
//!
//! Each load and store has an entry in the rank's cache, with the page that it last used. While it stays in that page,
//! translating takes a subtraction, a comparison and an addition.

use super::access::Access;
use super::helpers::{CACHE, FRAME, Helper, Indices, at, left_in_page};
use crate::program::CodeMap;
use crate::program::paging::{ENTRIES, ENTRY_BYTES, HALF_CACHE, NO_FRAME, PAGE_BYTES, Service};
use crate::toolchain::c::lower::LowerError;
use crate::toolchain::c::lower::emit::Body;
use crate::toolchain::c::lower::function::Address;
use wasm_encoder::BlockType::{self, Empty};
use wasm_encoder::reencode::Reencode;
use wasm_encoder::{Encode, Function, InstructionSink, ValType, ValType::I32};
use wasmparser::{FunctionBody, Operator};

/// Added to an address, a larger offset could wrap around instead of leading out of the memory.
const LARGEST_OFFSET: u32 = i32::MAX as u32;

/// What an added local holds.
#[derive(Clone, Copy, PartialEq)]
enum Scratch {
    Cache,
    Address,
    InPage,
    Length,
    Value(ValType),
}

pub struct Rewriter<'a> {
    indices: Indices,
    code: &'a CodeMap,
    /// The loads and the stores so far. Instructions that lie far apart may share an entry.
    accesses: [u32; 2],
    first_scratch: u32,
    scratch: Vec<Scratch>,
    body: Body,
}

impl<'a> Rewriter<'a> {
    pub fn new(indices: Indices, code: &'a CodeMap) -> Self {
        Rewriter { indices, code, accesses: [0; 2], first_scratch: 0, scratch: Vec::new(), body: Body::default() }
    }

    /// `rare` has the offsets of its `if`s that are seldom entered.
    pub fn rewrite(&mut self, body: &FunctionBody, parameters: u32, rare: &[u32]) -> Result<Body, LowerError> {
        let mut locals = Vec::new();
        for group in body.get_locals_reader()? {
            let (count, kind) = group?;
            locals.push((count, self.indices.val_type(kind)?));
        }
        self.first_scratch = parameters + locals.iter().map(|(count, _)| count).sum::<u32>();

        let (start, mut operators) = (body.range().start, body.get_operators_reader()?);
        let sites = &self.code.sites[self.code.sites.partition_point(|&(offset, _)| u64::from(offset) < start)..];
        let (mut sites, mut rare) = (sites.iter().peekable(), rare.iter().peekable());
        while !operators.eof() {
            let (operator, offset) = operators.read_with_offset()?;
            let here = self.body.bytes.len() as u32;
            while let Some(&(_, site)) = sites.next_if(|&&(from, _)| u64::from(from) <= offset) {
                self.body.sites.push((here, site));
            }
            self.body.rare.extend(rare.next_if(|&&at| start + u64::from(at) == offset).map(|_| here));
            let bytes = (offset - start) as usize..(operators.original_position() - start) as usize;
            self.step(operator, &body.as_bytes()[bytes])?;
        }
        if !self.body.sites.is_empty() {
            self.body.sites.push((self.body.bytes.len() as u32, 0));
        }
        Ok(self.finish(locals))
    }

    fn finish(&mut self, mut locals: Vec<(u32, ValType)>) -> Body {
        let cache = self.scratch.contains(&Scratch::Cache).then(|| self.local(Scratch::Cache));
        locals.extend(self.scratch.drain(..).map(|it| (1, if let Scratch::Value(kind) = it { kind } else { I32 })));
        let mut function = Function::new(locals);
        if let Some(cache) = cache {
            function.instructions().global_get(CACHE).local_set(cache);
        }
        let (head, Body { bytes, mut sites, mut rare }) = (function.byte_len() as u32, std::mem::take(&mut self.body));
        sites.iter_mut().map(|(offset, _)| offset).chain(&mut rare).for_each(|offset| *offset += head);
        Body { bytes: [function.into_raw_body(), bytes].concat(), sites, rare }
    }

    fn code(&mut self) -> InstructionSink<'_> {
        InstructionSink::new(&mut self.body.bytes)
    }

    fn local(&mut self, scratch: Scratch) -> u32 {
        let position = self.scratch.iter().position(|&it| it == scratch).unwrap_or_else(|| {
            self.scratch.push(scratch);
            self.scratch.len() - 1
        });
        self.first_scratch + position as u32
    }

    fn step(&mut self, operator: Operator, bytes: &[u8]) -> Result<(), LowerError> {
        let mut indices = self.indices;
        match operator {
            Operator::Call { .. }
            | Operator::ReturnCall { .. }
            | Operator::RefFunc { .. }
            | Operator::GlobalGet { .. }
            | Operator::GlobalSet { .. } => indices.instruction(operator)?.encode(&mut self.body.bytes),
            Operator::MemoryCopy { .. } => _ = self.code().call(indices.helper(Helper::Copy)),
            Operator::MemoryFill { .. } => _ = self.code().call(indices.helper(Helper::Fill)),
            Operator::MemoryInit { data_index, .. } => self.initialise(data_index),
            Operator::MemorySize { .. } => {
                self.code().global_get(CACHE).i32_const(0).call(indices.service(Service::Grow));
            }
            Operator::MemoryGrow { .. } => {
                let more = self.local(Scratch::Length);
                self.code().local_set(more).global_get(CACHE).local_get(more).call(indices.service(Service::Grow));
            }
            _ => match Access::of(bytes)? {
                Some(access) => self.translate(&access),
                None => self.body.bytes.extend_from_slice(bytes),
            },
        }
        Ok(())
    }

    fn translate(&mut self, access: &Access) {
        let (&Access { offset, size, writes, .. }, indices) = (access, self.indices);
        let [cache, address, in_page] = [Scratch::Cache, Scratch::Address, Scratch::InPage].map(|it| self.local(it));
        let value = match access.address {
            Address::Beneath(kind) => Some(self.local(Scratch::Value(kind))),
            _ => None,
        };
        let count = &mut self.accesses[usize::from(writes)];
        let entry = u32::from(writes) * HALF_CACHE + std::mem::replace(count, *count + 1) % ENTRIES * ENTRY_BYTES;
        let perform = |rewriter: &mut Self| {
            value.into_iter().for_each(|value| _ = rewriter.code().local_get(value));
            access.encode(&mut rewriter.body.bytes);
        };

        value.into_iter().for_each(|value| _ = self.code().local_set(value));
        match offset {
            0 => {}
            1..=LARGEST_OFFSET => _ = self.code().i32_const(offset as i32).i32_add(),
            _ => _ = self.code().drop().i32_const(NO_FRAME as i32),
        }
        self.code().local_tee(address).local_get(cache).i32_load(at(entry)).i32_sub().local_tee(in_page);
        self.code().i32_const((PAGE_BYTES - size) as i32).i32_gt_u();
        // A store that went to the relay needs a further step, which the usual path must not pay for.
        let is_apart = writes && size > 1;
        self.body.rare.push(self.body.bytes.len() as u32);
        self.code().if_(if is_apart { Empty } else { BlockType::Result(I32) });
        self.code().local_get(address).i32_const(size as i32).i32_const(entry as i32);
        self.code().call(indices.helper(Helper::Miss { writes }));
        if is_apart {
            perform(self);
            self.code().local_get(address).i32_const(size as i32).call(indices.helper(Helper::PassOn));
        }
        self.code().else_().local_get(in_page).local_get(cache).i32_load(at(entry + FRAME)).i32_add();
        if is_apart {
            perform(self);
        }
        self.code().end();
        if !is_apart {
            perform(self);
        }
    }

    /// `memory.init`, a page at a time.
    fn initialise(&mut self, segment: u32) {
        let locals = [Scratch::Address, Scratch::Value(I32), Scratch::Length, Scratch::InPage];
        let [to, from, length, step] = locals.map(|it| self.local(it));
        let find = self.indices.helper(Helper::Find { writes: true });
        let code = &mut self.code();
        code.local_set(length).local_set(from).local_set(to).loop_(Empty).local_get(length).if_(Empty);
        left_in_page(code, to).local_tee(step).local_get(length).local_get(step).local_get(length).i32_lt_u().select();
        code.local_set(step).local_get(to).call(find).local_get(from).local_get(step).memory_init(0, segment);
        for local in [to, from] {
            code.local_get(local).local_get(step).i32_add().local_set(local);
        }
        code.local_get(length).local_get(step).i32_sub().local_set(length).br(1).end().end();
    }
}
