//! Turns signed sums, differences and products into calls, by which the lowering knows them from those that may wrap.
//!
//! Only in check mode does `__zero.h` declare the functions. With `-fwrapv`, clang calls no operation signed.

use super::operations::successors;
use super::values::{CALL, Type, Values};
use crate::program::Arithmetic;
use std::collections::{HashMap, HashSet};

const BINARY: u64 = 2;
const NO_SIGNED_WRAP: u64 = 1 << 1;
const NAMES_ITS_TYPE: u64 = 1 << 15;

#[derive(Default)]
pub struct Signed {
    /// The number of each function's value, and that of its type.
    functions: HashMap<Arithmetic, (usize, u64)>,
    block: u64,
    /// The blocks that are reached without an exception. A plain call in a handler would be taken for dead code.
    plain_blocks: HashSet<u64>,
}

impl Signed {
    pub fn declare(&mut self, name: &[u8], value: usize, signature: u64) {
        self.functions.extend(Arithmetic::of_function(name).map(|arithmetic| (arithmetic, (value, signature))));
    }

    pub fn begin_function(&mut self) {
        (self.block, self.plain_blocks) = (0, [0].into());
    }

    /// The call that stands for the next instruction, if that is signed arithmetic.
    pub fn call_for(&mut self, record: &[u64], known: &Values) -> Option<Vec<u64>> {
        let is_plain = |signed: &Signed| signed.plain_blocks.contains(&signed.block);
        if let Some(successors) = successors(record) {
            if is_plain(self) {
                self.plain_blocks.extend(successors);
            }
            self.block += 1;
        }
        let &[BINARY, left, right, operator, flags] = record else { return None };
        is_plain(self).then_some(())?;
        let is_wide = match known.values.get(known.values.len().checked_sub(left.try_into().ok()?)?)? {
            Type::Int32 => false,
            Type::Int64 => true,
            _ => return None,
        };
        // LLVM numbers the operators in the same order.
        let operator = *Arithmetic::OPERATORS.get(operator as usize).filter(|_| flags & NO_SIGNED_WRAP != 0)?;
        let &(function, signature) = self.functions.get(&Arithmetic { operator, is_wide, mixes: false })?;
        Some(vec![CALL, 0, NAMES_ITS_TYPE, signature, (known.values.len() - function) as u64, left, right])
    }
}
