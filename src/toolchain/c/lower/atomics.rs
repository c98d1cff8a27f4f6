//! Turns atomic instructions into plain ones. Threads switch only at ticks and calls, so nothing can come between.

use super::LowerError;
use super::emit::UNALIGNED;
use super::function::{Address, Placed};
use wasm_encoder::{Instruction, Instruction::*, MemArg, ValType};
use wasmparser::BinaryReader;

const PREFIX: u8 = 0xfe;
const FENCE: u32 = 0x03;
/// From here on, each operation has an opcode for each of `WIDTHS`.
const FIRST_LOAD: u32 = 0x10;

type Access = fn(MemArg) -> Instruction<'static>;

/// The type, its load and store, and the bits that they move.
const WIDTHS: [(ValType, Access, Access, u32); 7] = [
    (ValType::I32, I32Load, I32Store, 32),
    (ValType::I64, I64Load, I64Store, 64),
    (ValType::I32, I32Load8U, I32Store8, 8),
    (ValType::I32, I32Load16U, I32Store16, 16),
    (ValType::I64, I64Load8U, I64Store8, 8),
    (ValType::I64, I64Load16U, I64Store16, 16),
    (ValType::I64, I64Load32U, I64Store32, 32),
];

#[derive(Clone, Copy)]
pub enum Atomic {
    Fence,
    Access { operation: u32, width: usize, offset: u64 },
}

const LOAD: u32 = 0;
const STORE: u32 = 1;
const EXCHANGE: u32 = 7;
const COMPARE_EXCHANGE: u32 = 8;

impl Atomic {
    /// The instruction at the reader, if it is atomic.
    pub fn read(mut instruction: BinaryReader) -> Result<Option<Atomic>, LowerError> {
        if instruction.read_u8()? != PREFIX {
            return Ok(None);
        }
        let (opcode, widths) = (instruction.read_var_u32()?, WIDTHS.len() as u32);
        match opcode.checked_sub(FIRST_LOAD).map(|index| (index / widths, (index % widths) as usize)) {
            None if opcode == FENCE => Ok(Some(Atomic::Fence)),
            Some((operation @ ..=COMPARE_EXCHANGE, width)) => {
                let (_alignment, offset) = (instruction.read_var_u32()?, instruction.read_var_u64()?);
                Ok(Some(Atomic::Access { operation, width, offset: offset.min(u32::MAX.into()) }))
            }
            _ => Err(LowerError::Unsupported("WebAssembly's own instructions to wait and notify")),
        }
    }

    /// The guard of a function's static variable is read so too, in any C++ program.
    pub fn only_reads(self) -> bool {
        matches!(self, Atomic::Access { operation: LOAD, .. })
    }

    pub fn append_to(self, steps: &mut Vec<Placed>, locals: &mut Vec<ValType>, site: u32) {
        let Atomic::Access { operation, width, offset } = self else { return };
        let ((kind, load, store, bits), argument) = (WIDTHS[width], MemArg { offset, ..UNALIGNED });
        let step =
            |instruction, takes, gives| Placed { arity: Some((takes, gives)), ..Placed::plain(instruction, site) };
        let load = Placed { address: Address::OnTop, ..step(load(argument), 1, 1) };
        let store = Placed { address: Address::Beneath(kind), ..step(store(argument), 2, 0) };
        if let LOAD | STORE = operation {
            return steps.push(if operation == LOAD { load } else { store });
        }
        let [address, old, given, expected] = [0, 1, 2, 3].map(|nth| locals.len() as u32 + nth);
        locals.extend([ValType::I64, kind, kind, kind]);
        let (get, set) = (|local| step(LocalGet(local), 0, 1), |local| step(LocalSet(local), 1, 0));
        let binary = |narrow, wide| step(if kind == ValType::I32 { narrow } else { wide }, 2, 1);
        steps.push(set(given));
        steps.extend((operation == COMPARE_EXCHANGE).then(|| set(expected)));
        steps.extend([set(address), get(address), load, set(old), get(address)]);
        match operation {
            EXCHANGE => steps.push(get(given)),
            COMPARE_EXCHANGE => {
                let mask = u64::MAX >> (64 - bits);
                let mask = step(if kind == ValType::I32 { I32Const(mask as i32) } else { I64Const(mask as i64) }, 0, 1);
                steps.extend([get(given), get(old), get(old), get(expected), mask, binary(I32And, I64And)]);
                steps.extend([binary(I32Eq, I64Eq), step(Select, 3, 1)]);
            }
            _ => {
                let all = [(I32Add, I64Add), (I32Sub, I64Sub), (I32And, I64And), (I32Or, I64Or), (I32Xor, I64Xor)];
                let (narrow, wide) = all[(operation - STORE - 1) as usize].clone();
                steps.extend([get(old), get(given), binary(narrow, wide)]);
            }
        }
        steps.extend([store, get(old)]);
    }
}
