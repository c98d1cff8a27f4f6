//! The predefined operations on packed elements, which need not be aligned.

use super::Predefined;
use crate::mpi::Datatype;
use crate::mpi::datatype::{Class, Representation};
use bytemuck::{Pod, Zeroable};
use rustc_apfloat::Float;
use rustc_apfloat::ieee::Quad;
use std::cmp::Ordering;
use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Sub};

/// Sets `right[i]` to `left[i] op right[i]`.
pub type Kernel = fn(left: &[u8], right: &mut [u8]);

/// `None` where the standard does not define the operation for the datatype.
pub fn find(op: Predefined, datatype: &Datatype) -> Option<Kernel> {
    use {Class::*, Predefined::*, Representation::*};
    datatype.predefined?;
    match op {
        Replace => return Some(|left, right| right.copy_from_slice(left)),
        NoOp => return Some(|_, _| {}),
        _ => {}
    }
    let Some(basic) = datatype.basic() else {
        let [value, index] = datatype.shape.pieces() else { return None };
        let (value, index) = (value.inner.basic()?, index.inner.basic()?);
        return match (value.representation, value.size, index.representation) {
            (Signed, 2, _) => location::<i16, i32>(op),
            (Signed, 4, _) => location::<i32, i32>(op),
            (Signed, 8, _) => location::<i64, i32>(op),
            (Real, 4, Signed) => location::<f32, i32>(op),
            (Real, 8, Signed) => location::<f64, i32>(op),
            (Real, 16, Signed) => location::<LongDouble, i32>(op),
            (Real, 4, Real) => location::<f32, f32>(op),
            (Real, 8, Real) => location::<f64, f64>(op),
            _ => None,
        };
    };
    let defined = match op {
        Max | Min | Sum | Prod => matches!(basic.class, Integer | OtherInteger | Character | Number),
        Land | Lor | Lxor => matches!(basic.class, Integer | OtherInteger | Character | Logical),
        Band | Bor | Bxor => matches!(basic.class, Integer | OtherInteger | Character | Byte),
        _ => false,
    };
    match (basic.representation, basic.size) {
        _ if !defined => None,
        (Signed, 1) => integer::<i8>(op),
        (Signed, 2) => integer::<i16>(op),
        (Signed, 4) => integer::<i32>(op),
        (Signed, 8) => integer::<i64>(op),
        (Unsigned, 1) => integer::<u8>(op),
        (Unsigned, 2) => integer::<u16>(op),
        (Unsigned, 4) => integer::<u32>(op),
        (Unsigned, 8) => integer::<u64>(op),
        (Real, 4) => real::<f32>(op),
        (Real, 8) => real::<f64>(op),
        (Real, 16) => real::<LongDouble>(op),
        (Complex, 8) => complex::<f32>(op),
        (Complex, 16) => complex::<f64>(op),
        (Complex, 32) => complex::<LongDouble>(op),
        _ => None,
    }
}

macro_rules! kernel {
    ($kind:ty, $combine:expr) => {
        Some(|left, right| each::<$kind>(left, right, $combine))
    };
}

#[cfg_attr(target_arch = "wasm32", target_feature(enable = "simd128"))]
fn each<T: Pod>(left: &[u8], right: &mut [u8], combine: impl Fn(T, T) -> T) {
    for (a, b) in left.chunks_exact(size_of::<T>()).zip(right.chunks_exact_mut(size_of::<T>())) {
        let result = combine(bytemuck::pod_read_unaligned(a), bytemuck::pod_read_unaligned(b));
        b.copy_from_slice(bytemuck::bytes_of(&result));
    }
}

fn real<T: Arithmetic>(op: Predefined) -> Option<Kernel> {
    match op {
        Predefined::Max => kernel!(T, |a, b| if a > b { a } else { b }),
        Predefined::Min => kernel!(T, |a, b| if a < b { a } else { b }),
        Predefined::Sum => kernel!(T, T::plus),
        Predefined::Prod => kernel!(T, T::times),
        _ => None,
    }
}

fn integer<T: Arithmetic + Bits>(op: Predefined) -> Option<Kernel> {
    match op {
        Predefined::Land => kernel!(T, |a, b| (a != T::zeroed() && b != T::zeroed()).into()),
        Predefined::Lor => kernel!(T, |a, b| (a != T::zeroed() || b != T::zeroed()).into()),
        Predefined::Lxor => kernel!(T, |a, b| ((a != T::zeroed()) != (b != T::zeroed())).into()),
        Predefined::Band => kernel!(T, |a, b| a & b),
        Predefined::Bor => kernel!(T, |a, b| a | b),
        Predefined::Bxor => kernel!(T, |a, b| a ^ b),
        _ => real::<T>(op),
    }
}

fn complex<T: Arithmetic>(op: Predefined) -> Option<Kernel> {
    match op {
        Predefined::Sum => real::<T>(op),
        Predefined::Prod => {
            kernel!([T; 2], |[a, b], [c, d]| [a.times(c).minus(b.times(d)), a.times(d).plus(b.times(c))])
        }
        _ => None,
    }
}

fn location<V: Arithmetic, I: Arithmetic>(op: Predefined) -> Option<Kernel> {
    /// Keeps the pair whose value is `wanted` against the other's and, on a tie, the smaller index.
    fn keep<V: Arithmetic, I: Arithmetic>(left: &[u8], right: &mut [u8], wanted: Ordering) {
        let size = size_of::<V>() + size_of::<I>();
        let fields = |pair: &[u8]| -> (V, I) {
            let (value, index) = pair.split_at(size_of::<V>());
            (bytemuck::pod_read_unaligned(value), bytemuck::pod_read_unaligned(index))
        };
        for (a, b) in left.chunks_exact(size).zip(right.chunks_exact_mut(size)) {
            let ((u, i), (v, j)) = (fields(a), fields(b));
            if u.partial_cmp(&v) == Some(wanted) || (u == v && i < j) {
                b.copy_from_slice(a);
            }
        }
    }
    match op {
        Predefined::Maxloc => Some(|left, right| keep::<V, I>(left, right, Ordering::Greater)),
        Predefined::Minloc => Some(|left, right| keep::<V, I>(left, right, Ordering::Less)),
        _ => None,
    }
}

trait Arithmetic: Pod + PartialOrd {
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
}

macro_rules! arithmetic {
    ($($kind:ty),+: $plus:expr, $minus:expr, $times:expr) => {$(
        impl Arithmetic for $kind {
            #[inline]
            fn plus(self, other: Self) -> Self {
                $plus(self, other)
            }

            #[inline]
            fn minus(self, other: Self) -> Self {
                $minus(self, other)
            }

            #[inline]
            fn times(self, other: Self) -> Self {
                $times(self, other)
            }
        }
    )+};
}

arithmetic!(i8, i16, i32, i64, u8, u16, u32, u64: Self::wrapping_add, Self::wrapping_sub, Self::wrapping_mul);
arithmetic!(f32, f64: Add::add, Sub::sub, Mul::mul);
arithmetic!(LongDouble: |a, b| Self::by(a, b, Add::add), |a, b| Self::by(a, b, Sub::sub), |a, b| Self::by(a, b, Mul::mul));

trait Bits: From<bool> + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> {}

impl<T: From<bool> + BitAnd<Output = T> + BitOr<Output = T> + BitXor<Output = T>> Bits for T {}

/// IEEE binary128, which is the guests' `long double`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
struct LongDouble(u128);

impl LongDouble {
    fn by(self, other: Self, operation: fn(Quad, Quad) -> rustc_apfloat::StatusAnd<Quad>) -> Self {
        LongDouble(operation(Quad::from_bits(self.0), Quad::from_bits(other.0)).value.to_bits())
    }
}

impl PartialEq for LongDouble {
    fn eq(&self, other: &Self) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

impl PartialOrd for LongDouble {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Quad::from_bits(self.0).partial_cmp(&Quad::from_bits(other.0))
    }
}
