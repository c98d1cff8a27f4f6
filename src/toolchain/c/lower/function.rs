//! A function as a list of steps, each with its place in the student's source.

use super::LowerError;
use super::atomics::Atomic;
use super::emit::Narrow;
use super::module::Linked;
use crate::toolchain::c::debug::{Callee, DebugInfo};
use wasm_encoder::reencode::Reencode;
use wasm_encoder::{Instruction, ValType};
use wasmparser::{
    BinaryReader, BlockType, ContType, FrameKind, FuncType, FunctionBody, ModuleArity, Operator, RefType, SubType,
};

/// Browsers refuse a function with more.
const MOST_LOCALS: u64 = 50_000;

pub struct Function<'a> {
    pub parameters: usize,
    /// The parameters come first.
    pub locals: Vec<ValType>,
    pub steps: Vec<Placed<'a>>,
}

#[derive(Clone)]
pub struct Placed<'a> {
    pub instruction: Instruction<'a>,
    /// How many operands it takes and gives; `None` where control flows, and for added steps.
    pub arity: Option<(u32, u32)>,
    /// An `if` that is seldom entered. Any other such step runs only if the next of the sanitizer's checks fails.
    pub is_rare: bool,
    pub address: Address,
    /// 0 outside the student's own files.
    pub site: u32,
}

/// Where on the operand stack an instruction finds its address.
#[derive(Clone, Copy, PartialEq)]
pub enum Address {
    None,
    OnTop,
    Beneath(ValType),
}

impl<'a> Placed<'a> {
    /// An added instruction that has no address.
    pub fn plain(instruction: Instruction<'a>, site: u32) -> Self {
        Placed { instruction, arity: None, is_rare: false, address: Address::None, site }
    }

    /// The same, in code whose `if`s are seldom entered.
    pub fn seldom(instruction: Instruction<'a>, site: u32) -> Self {
        Placed { is_rare: matches!(instruction, Instruction::If(_)), ..Placed::plain(instruction, site) }
    }

    pub fn has_address(&self) -> bool {
        self.address != Address::None
    }
}

impl<'a> Function<'a> {
    pub fn add_local(&mut self, kind: ValType) -> u32 {
        self.locals.push(kind);
        self.locals.len() as u32 - 1
    }

    pub fn first_site(&self) -> u32 {
        self.steps.iter().map(|step| step.site).find(|&site| site != 0).unwrap_or(0)
    }

    pub fn read(
        index: u32,
        body: &FunctionBody<'a>,
        linked: &Linked,
        debug: &mut DebugInfo,
    ) -> Result<Self, LowerError> {
        let mut locals = Narrow.val_types(linked.signature(index)?.params().to_vec())?;
        let parameters = locals.len();
        for group in body.get_locals_reader()? {
            let (count, kind) = group?;
            if locals.len() as u64 + u64::from(count) > MOST_LOCALS {
                return Err(LowerError::Unsupported("a function this large"));
            }
            locals.extend(std::iter::repeat_n(Narrow.val_type(kind)?, count as usize));
        }

        let is_own = debug.has_lines(linked.code_of(index));
        let mut operators = body.get_operators_reader()?;
        let mut steps = Vec::with_capacity(body.as_bytes().len() / 2);
        while !operators.eof() {
            if let Some(atomic) = Atomic::read(operators.get_binary_reader())? {
                let (_, offset) = operators.read_with_offset()?;
                let site = if is_own { debug.site_at(offset - linked.code_start, None) } else { 0 };
                linked.has_atomics.update(|has_atomics| has_atomics || !atomic.only_reads());
                atomic.append_to(&mut steps, &mut locals, site);
                continue;
            }
            let address = address_of(operators.get_binary_reader())?;
            let (operator, offset) = operators.read_with_offset()?;
            let site = match operator {
                _ if !is_own => 0,
                Operator::Call { function_index } => {
                    let parameters = linked.signature(function_index)?.params().len();
                    let callee = linked.function_names.get(&function_index).map(|name| Callee { name, parameters });
                    debug.site_at(offset - linked.code_start, callee)
                }
                _ => debug.site_at(offset - linked.code_start, None),
            };
            let arity = arity(&operator, linked);
            steps.push(Placed { instruction: Narrow.instruction(operator)?, arity, is_rare: false, address, site });
        }
        Ok(Function { parameters, locals, steps })
    }
}

fn arity(operator: &Operator, linked: &Linked) -> Option<(u32, u32)> {
    let of = |signature: &FuncType, more| (signature.params().len() as u32 + more, signature.results().len() as u32);
    match *operator {
        Operator::Call { function_index } => Some(of(linked.signature(function_index).ok()?, 0)),
        Operator::CallIndirect { type_index, .. } => Some(of(linked.types.get(type_index as usize)?, 1)),
        Operator::Block { .. } | Operator::Loop { .. } | Operator::If { .. } | Operator::Try { .. } => None,
        Operator::Return => None,
        _ => operator.operator_arity(&NoLabels),
    }
}

/// Knows nothing, so that only instructions of fixed arity have one.
struct NoLabels;

impl ModuleArity for NoLabels {
    fn sub_type_at(&self, _: u32) -> Option<&SubType> {
        None
    }
    fn tag_type_arity(&self, _: u32) -> Option<(u32, u32)> {
        None
    }
    fn type_index_of_function(&self, _: u32) -> Option<u32> {
        None
    }
    fn func_type_of_cont_type(&self, _: &ContType) -> Option<&FuncType> {
        None
    }
    fn sub_type_of_ref_type(&self, _: &RefType) -> Option<&SubType> {
        None
    }
    fn control_stack_height(&self) -> u32 {
        0
    }
    fn label_block(&self, _: u32) -> Option<(BlockType, FrameKind)> {
        None
    }
}

/// Goes by the opcode, since the binary format keeps loads and stores together.
pub fn address_of(mut instruction: BinaryReader) -> Result<Address, LowerError> {
    Ok(match instruction.read_u8()? {
        0x28..=0x35 => Address::OnTop,
        0x36 | 0x3a | 0x3b => Address::Beneath(ValType::I32),
        0x37 | 0x3c..=0x3e => Address::Beneath(ValType::I64),
        0x38 => Address::Beneath(ValType::F32),
        0x39 => Address::Beneath(ValType::F64),
        0xfd => match instruction.read_var_u32()? {
            0..=10 | 92 | 93 => Address::OnTop,
            11 | 84..=91 => Address::Beneath(ValType::V128),
            _ => Address::None,
        },
        _ => Address::None,
    })
}
