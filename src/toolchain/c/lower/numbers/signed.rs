//! The code for a signed operation: its result wraps, as with gcc -O0, and an overflow is reported.

use super::patch::Patch;
use crate::program::{Arithmetic, Operator};
use wasm_encoder::{BlockType::Empty, Instruction, Instruction::*, ValType};

/// The factors of hashes and congruential generators are odd, and at least this.
const LEAST_MIXING_FACTOR: i64 = 31;

pub fn is_mixing_factor(factor: i64) -> bool {
    factor >= LEAST_MIXING_FACTOR && factor % 2 == 1
}

/// It takes the operands from the stack. `constants` has those of them that are known.
pub fn code(arithmetic: Arithmetic, constants: [Option<i64>; 2], patch: &mut Patch) -> Vec<Instruction<'static>> {
    let Arithmetic { operator, is_wide, .. } = arithmetic;
    let kind = if is_wide { ValType::I64 } else { ValType::I32 };
    let [left, right] = [0, 1].map(|number| patch.scratch(kind, number));
    let [narrow, wide] = match operator {
        Operator::Add => [I32Add, I64Add],
        Operator::Subtract => [I32Sub, I64Sub],
        Operator::Multiply => [I32Mul, I64Mul],
    };
    let result = [LocalGet(left), LocalGet(right), if is_wide { wide.clone() } else { narrow }];
    let widened = [left, right].map(|local| [LocalGet(local)].into_iter().chain((!is_wide).then_some(I64ExtendI32S)));
    let widened: Vec<_> = widened.into_iter().flatten().collect();

    let mut code = vec![LocalSet(right), LocalSet(left)];
    match (constants, operator) {
        ([_, Some(constant)], _) => code.extend(is_outside(left, safe(arithmetic, constant), arithmetic)),
        ([Some(constant), _], Operator::Add | Operator::Multiply) => {
            code.extend(is_outside(right, safe(arithmetic, constant), arithmetic))
        }
        _ if !is_wide => {
            let exact = patch.scratch(ValType::I64, 0);
            code.extend(widened.iter().cloned().chain([wide, LocalTee(exact), LocalGet(exact), I64Extend32S, I64Ne]));
        }
        // Small factors cannot overflow, and the hook looks closer at the others.
        (_, Operator::Multiply) => {
            code.extend([LocalGet(left), I64Const(1 << 31), I64Add, LocalGet(right), I64Const(1 << 31), I64Add]);
            code.extend([I64Or, I64Const(u32::MAX.into()), I64GtU]);
        }
        _ => {
            let moves_down = if operator == Operator::Add { I64LtS } else { I64GtS };
            code.extend(result.clone());
            code.extend([LocalGet(left), I64LtS, LocalGet(right), I64Const(0), moves_down, I32Ne]);
        }
    }
    code.extend([If(Empty)].into_iter().chain(widened));
    code.extend([I32Const(arithmetic.packed()), Call(patch.hooks.overflow), End].into_iter().chain(result));
    code
}

/// The least and the greatest left operand that do not overflow with this right one.
fn safe(arithmetic: Arithmetic, constant: i64) -> (i128, i128) {
    let ((least, most), constant) = (arithmetic.bounds(), i128::from(constant));
    let (low, high) = match arithmetic.operator {
        Operator::Add => (least - constant, most - constant),
        Operator::Subtract => (least + constant, most + constant),
        Operator::Multiply if constant > 0 => (least / constant, most / constant),
        Operator::Multiply if constant < 0 => (most / constant, least / constant),
        Operator::Multiply => (least, most),
    };
    (low.max(least), high.min(most))
}

fn is_outside(local: u32, (low, high): (i128, i128), arithmetic: Arithmetic) -> Vec<Instruction<'static>> {
    let (least, most) = arithmetic.bounds();
    let constant = |value: i128| if arithmetic.is_wide { I64Const(value as i64) } else { I32Const(value as i32) };
    let [above, below, minus, beyond] =
        if arithmetic.is_wide { [I64GtS, I64LtS, I64Sub, I64GtU] } else { [I32GtS, I32LtS, I32Sub, I32GtU] };
    match (low == least, high == most) {
        (true, _) => vec![LocalGet(local), constant(high), above],
        (_, true) => vec![LocalGet(local), constant(low), below],
        _ => vec![LocalGet(local), constant(low), minus, constant(high - low), beyond],
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(500))]

        #[test]
        fn the_safe_operands_are_exactly_those_that_fit(bits in 0..7i32, constant: i64, shift in 0..64u32) {
            let Some(arithmetic) = Arithmetic::unpacked(bits) else { return Ok(()) };
            let constant = constant >> if arithmetic.is_wide { shift } else { shift.max(32) };
            let ((low, high), (least, most)) = (safe(arithmetic, constant), arithmetic.bounds());
            for operand in [low - 1, low, high, high + 1].into_iter().filter(|it| (least..=most).contains(it)) {
                let fits = (least..=most).contains(&arithmetic.exact(operand as i64, constant));
                prop_assert_eq!(fits, (low..=high).contains(&operand));
            }
        }
    }
}
