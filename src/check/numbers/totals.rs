//! Sums and products of signed integers that do not fit their type.
//!
//! A partial result may wrap although the whole is right, so only the whole is judged. Each rank tells the others of
//! its few operands that are large, and with those the wrapped result has only one true value.

use super::problem::NumberProblem;
use crate::finding::Problem;
use crate::mpi::datatype::{Basic, Class, Representation};
use crate::mpi::op::{Op, Predefined};
use crate::mpi::remarks::{Remark, Says};
use crate::mpi::{Action, Operation, Process, Share};
use std::collections::BTreeMap;

const MOST_OPERANDS: usize = 16;

fn subject(operation: &Operation, share: &Share) -> Option<(Predefined, &'static Basic)> {
    let Action::Collective { op: Some(op), .. } = &operation.action else { return None };
    let Op::Predefined(op @ (Predefined::Sum | Predefined::Prod)) = **op else { return None };
    let basic = share.region.datatype.basic()?;
    (basic.representation == Representation::Signed && matches!(basic.class, Class::Integer | Class::OtherInteger))
        .then_some((op, basic))
}

fn greatest(basic: &Basic) -> i64 {
    i64::MAX >> (64 - 8 * basic.size)
}

/// The first integers in `packed` that are `wanted`, with their indices.
fn select(packed: &[u8], basic: &Basic, wanted: impl Fn(i64) -> bool) -> Vec<(u64, i64)> {
    fn sized<const SIZE: usize>(packed: &[u8], wanted: impl Fn(i64) -> bool) -> Vec<(u64, i64)> {
        let value = |bytes: &[u8; SIZE]| {
            let mut wide = [0; 8];
            wide[8 - SIZE..].copy_from_slice(bytes);
            i64::from_le_bytes(wide) >> (64 - 8 * SIZE)
        };
        (0..).zip(packed.as_chunks().0.iter().map(value)).filter(|&(_, it)| wanted(it)).take(MOST_OPERANDS).collect()
    }
    match basic.size {
        1 => sized::<1>(packed, wanted),
        2 => sized::<2>(packed, wanted),
        4 => sized::<4>(packed, wanted),
        _ => sized::<8>(packed, wanted),
    }
}

pub fn large_operands(mpi: &Process, operation: &Operation, share: &Share) -> Option<Says> {
    let ((op, basic), comm) = (subject(operation, share)?, operation.communicator.as_ref()?);
    let harmless = greatest(basic).unsigned_abs() / comm.group.len() as u64;
    let is_large = |value: i64| if op == Predefined::Sum { value.unsigned_abs() > harmless } else { value != 1 };
    let elements = select(&share.region.read(mpi).ok()?, basic, is_large);
    let last = elements.last()?.0;
    Some(Says::Large { judged: if elements.len() < MOST_OPERANDS { u64::MAX } else { last + 1 }, elements })
}

pub fn check(mpi: &Process, operation: &Operation, share: &Share, remarks: &[&Remark]) -> Option<()> {
    let (op, basic) = subject(operation, share)?;
    let (mut operands, mut end) = (BTreeMap::<u64, Vec<i64>>::new(), share.region.count);
    for remark in remarks.iter().filter(|remark| share.senders.contains(remark.from)) {
        if let Says::Large { elements, judged } = &remark.says {
            elements.iter().for_each(|&(index, value)| operands.entry(index).or_default().push(value));
            end = end.min(*judged);
        }
    }
    let (index, exact, wrapped) = operands.range(..end).find_map(|(&index, large)| {
        let &(_, wrapped) = select(&share.region.part(index as i64, 1).read(mpi).ok()?, basic, |_| true).first()?;
        let exact = if op == Predefined::Sum { Some(true_sum(large, wrapped, basic.size)) } else { product(large) };
        let fits = exact.is_some_and(|exact| (!i128::from(greatest(basic))..=greatest(basic).into()).contains(&exact));
        (!fits).then_some((index, exact, wrapped))
    })?;
    let problem = NumberProblem::ReductionOverflows {
        function: operation.described_at.function.name,
        op: op.name(),
        datatype: basic.name,
        index: (share.region.count > 1).then_some(index),
        exact: exact.map(|exact| exact.to_string()),
        wrapped: wrapped.to_string(),
    };
    mpi.report(problem.at(Vec::new()), operation.described_at);
    Some(())
}

/// The other operands together fit the type, so they are what the result lacks.
fn true_sum(large: &[i64], wrapped: i64, size: u8) -> i128 {
    let (known, unused_bits) = (large.iter().map(|&it| i128::from(it)).sum::<i128>(), 128 - 8 * u32::from(size));
    known + ((i128::from(wrapped) - known) << unused_bits >> unused_bits)
}

/// `None` if it needs more than 128 bits.
fn product(factors: &[i64]) -> Option<i128> {
    let first = i128::from(!factors.contains(&0));
    factors.iter().try_fold(first, |product, &factor| product.checked_mul(factor.into()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(500))]

        #[test]
        fn the_large_operands_and_the_wrapped_result_give_the_sum(operands in prop::collection::vec((any::<i32>(), 0..6u32), 1..20)) {
            let operands: Vec<i64> = operands.iter().map(|(value, shift)| i64::from(value >> shift)).collect();
            let harmless = i64::from(i32::MAX) / operands.len() as i64;
            let large: Vec<i64> = operands.iter().copied().filter(|it| it.abs() > harmless).collect();
            let sum: i64 = operands.iter().sum();
            prop_assert_eq!(true_sum(&large, (sum as i32).into(), 4), i128::from(sum));
        }
    }
}
