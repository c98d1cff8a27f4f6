//! Turns signed sums, differences and products into calls, by which the lowering knows them from those that may wrap.
//!
//! Only in check mode does `__zero.h` declare the functions. With `-fwrapv`, clang calls no operation signed.

use super::values::{CALL, Type, Values};
use crate::program::Arithmetic;
use std::collections::HashMap;

const BINARY: u64 = 2;
const NO_SIGNED_WRAP: u64 = 1 << 1;
const NAMES_ITS_TYPE: u64 = 1 << 15;

/// By name, the number of each function's value and that of its type.
#[derive(Default)]
pub struct Signed(HashMap<Arithmetic, (usize, u64)>);

impl Signed {
    pub fn declare(&mut self, name: &[u8], value: usize, signature: u64) {
        self.0.extend(Arithmetic::of_function(name).map(|arithmetic| (arithmetic, (value, signature))));
    }

    /// The call that stands for an instruction, if that is signed arithmetic.
    pub fn call_for(&self, record: &[u64], known: &Values) -> Option<Vec<u64>> {
        let &[BINARY, left, right, operator, flags] = record else { return None };
        let is_wide = match known.values.get(known.values.len().checked_sub(left.try_into().ok()?)?)? {
            Type::Int32 => false,
            Type::Int64 => true,
            _ => return None,
        };
        // LLVM numbers the operators in the same order.
        let operator = *Arithmetic::OPERATORS.get(operator as usize).filter(|_| flags & NO_SIGNED_WRAP != 0)?;
        let &(function, signature) = self.0.get(&Arithmetic { operator, is_wide, mixes: false })?;
        Some(vec![CALL, 0, NAMES_ITS_TYPE, signature, (known.values.len() - function) as u64, left, right])
    }
}
