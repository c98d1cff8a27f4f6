//! A function as a list of steps, each with its place in the student's source.

use super::module::Linked;
use super::{LowerError, callbacks};
use crate::toolchain::debug::{Callee, DebugInfo};
use wasmparser::{BinaryReader, FunctionBody, Operator, ValType};

/// Browsers refuse a function with more.
const MOST_LOCALS: u64 = 50_000;

pub struct Function<'a> {
    pub parameters: usize,
    /// The parameters come first.
    pub locals: Vec<ValType>,
    pub steps: Vec<Step<'a>>,
}

#[derive(Clone)]
pub struct Step<'a> {
    pub operator: Operator<'a>,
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

impl<'a> Function<'a> {
    pub fn read(
        index: u32,
        body: &FunctionBody<'a>,
        linked: &Linked,
        debug: &mut DebugInfo,
    ) -> Result<Self, LowerError> {
        let mut locals = linked.signature(index)?.params().to_vec();
        let parameters = locals.len();
        for group in body.get_locals_reader()? {
            let (count, kind) = group?;
            if locals.len() as u64 + u64::from(count) > MOST_LOCALS {
                return Err(LowerError::Unsupported("a function this large"));
            }
            locals.extend(std::iter::repeat_n(kind, count as usize));
        }

        let range = body.range();
        let is_own = debug.has_lines(range.start - linked.code_start..range.end - linked.code_start);
        let mut operators = body.get_operators_reader()?;
        let mut steps = Vec::with_capacity(body.as_bytes().len() / 2);
        while !operators.eof() {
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
            steps.push(Step { operator, address, site });
        }
        let function = Function { parameters, locals, steps };
        match linked.function_names.get(&index) {
            Some(&callbacks::GATE) => callbacks::adapt(function, linked, debug),
            _ => Ok(function),
        }
    }
}

/// Goes by the opcode, since the binary format keeps loads and stores together.
fn address_of(mut instruction: BinaryReader) -> Result<Address, LowerError> {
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
        0xfe => return Err(LowerError::Unsupported("atomic instructions")),
        _ => Address::None,
    })
}
