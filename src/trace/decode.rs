//! Reads packed bytes as the values that a datatype says they are.

use super::Value;
use crate::mpi::Datatype;
use crate::mpi::datatype::{Basic, Representation, Shape};
use crate::mpi::remarks::Hole;
use bytemuck::pod_read_unaligned;
use rustc_apfloat::ieee::{Double, Quad};
use rustc_apfloat::{Float, FloatConvert};

/// An array inside a struct is cut to this many values.
pub const LONGEST_FIELD: usize = 64;

/// The whole elements in `packed`.
pub fn values<'a>(element: &'a Datatype, packed: &'a [u8]) -> impl Iterator<Item = Value> {
    packed.chunks_exact(usize::try_from(element.size).unwrap_or(usize::MAX).max(1)).map(|bytes| value(element, bytes))
}

fn value(datatype: &Datatype, mut packed: &[u8]) -> Value {
    let field = |inner: &Datatype, bytes: &[u8]| match bytes.len() as u64 == inner.size {
        true => value(inner, bytes),
        false => Value::Fields(values(inner, bytes).take(LONGEST_FIELD).collect()),
    };
    match &datatype.shape {
        Shape::Basic(basic) if basic.representation == Representation::Complex => {
            Value::Fields(packed.chunks_exact(basic.scalar_size()).map(|part| number(basic, part)).collect())
        }
        Shape::Basic(basic) => number(basic, packed),
        Shape::Strided { block, .. } => field(&block.inner, packed),
        Shape::Pieces(pieces) => {
            let pieces = pieces.iter().filter(|piece| piece.size() > 0).take(LONGEST_FIELD);
            Value::Fields(
                pieces
                    .map_while(|piece| Some(field(&piece.inner, packed.split_off(..piece.size() as usize)?)))
                    .collect(),
            )
        }
    }
}

fn number(basic: &Basic, bytes: &[u8]) -> Value {
    scalar(basic.representation, bytes)
}

/// An integer, or a real number of 4, 8 or 16 bytes.
pub fn scalar(representation: Representation, bytes: &[u8]) -> Value {
    match (representation, bytes.len()) {
        (Representation::Signed | Representation::Unsigned, _) => {
            let negative = representation == Representation::Signed && bytes.last().is_some_and(|&top| top >= 0x80);
            let integer = bytes.iter().rev().fold(-i128::from(negative), |high, &byte| high << 8 | i128::from(byte));
            if integer.unsigned_abs() < 1 << f64::MANTISSA_DIGITS {
                Value::Number(integer as i64 as f64)
            } else {
                Value::Text(integer.to_string())
            }
        }
        (_, 4) => real(pod_read_unaligned::<f32>(bytes).into()),
        (_, 8) => real(pod_read_unaligned(bytes)),
        _ => {
            let (wide, mut inexact) = (Quad::from_bits(pod_read_unaligned(bytes)), false);
            let narrow: Double = wide.convert(&mut inexact).value;
            if inexact && wide.is_finite() {
                Value::Text(format!("{wide:.21}"))
            } else {
                real(f64::from_bits(narrow.to_bits() as u64))
            }
        }
    }
}

fn real(number: f64) -> Value {
    if number.is_finite() { Value::Number(number) } else { Value::Text(number.to_string().to_lowercase()) }
}

/// The same, for packed data with holes.
pub fn values_around(element: &Datatype, packed: &[u8], holes: &[Hole]) -> Vec<Value> {
    fn blank(value: &mut Value, mask: &Value) {
        match (value, mask) {
            (Value::Fields(fields), Value::Fields(masks)) => {
                fields.iter_mut().zip(masks).for_each(|(it, mask)| blank(it, mask))
            }
            (_, Value::Number(0.0)) => {}
            (value, _) => *value = Value::Unset,
        }
    }
    let (mut all, end): (Vec<Value>, _) = (values(element, packed).collect(), packed.len() as u64);
    let mut mask = vec![0; if holes.is_empty() { 0 } else { packed.len() }];
    holes.iter().for_each(|hole| mask[hole.bytes.start.min(end) as usize..hole.bytes.end.min(end) as usize].fill(0xff));
    all.iter_mut().zip(values(element, &mask)).for_each(|(value, mask)| blank(value, &mask));
    all
}
