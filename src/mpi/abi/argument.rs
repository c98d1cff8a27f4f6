//! Arguments that are passed by value.

use super::CType;
use crate::mpi::constants::{ANY_TAG, ERR_TAG, IN_PLACE, LARGEST_TAG};
use crate::mpi::{Mistake, Process, Result};
use std::ops::RangeInclusive;

pub trait Argument: Sized {
    const C_TYPE: CType;

    fn decode(mpi: &Process, raw: Raw) -> Result<Self>;
}

/// An argument as the guest passed it.
#[derive(Clone, Copy, Debug)]
pub struct Raw {
    pub value: i64,
    pub position: usize,
    /// Its name in the standard.
    pub name: &'static str,
}

impl Raw {
    pub fn next(values: &mut impl Iterator<Item = (usize, i64)>, name: &'static str) -> Raw {
        let (position, value) = values.next().unwrap_or_default();
        Raw { value, position, name: name.trim_start_matches('_') }
    }

    pub fn address(self) -> u64 {
        self.value as u64
    }
}

/// An integer or pointer that can also lie in the guest's memory.
pub trait Scalar: Copy {
    const C_NAME: &'static str;
    const WIDTH: Width;

    fn from_word(word: i64) -> Self;
    fn word(self) -> i64;
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Width {
    Bytes(u64),
    /// As wide as a pointer, and signed.
    Offset,
    Pointer,
}

macro_rules! scalars {
    ($($kind:ty: $c_name:literal, $width:expr, $from_word:expr, $word:expr;)*) => {$(
        impl Scalar for $kind {
            const C_NAME: &'static str = $c_name;
            const WIDTH: Width = $width;

            fn from_word(word: i64) -> Self {
                $from_word(word)
            }

            fn word(self) -> i64 {
                $word(self)
            }
        }

        impl Argument for $kind {
            const C_TYPE: CType = CType::value($c_name);

            fn decode(_: &Process, raw: Raw) -> Result<Self> {
                Ok(Self::from_word(raw.value))
            }
        }
    )*};
}

#[derive(Clone, Copy, Debug)]
pub struct Aint(pub i64);

#[derive(Clone, Copy, Debug)]
pub struct Count(pub i64);

#[derive(Clone, Copy, Debug)]
pub struct Offset(pub i64);

scalars! {
    i32: "int", Width::Bytes(4), |word| word as i32, i64::from;
    bool: "int", Width::Bytes(4), |word| word as i32 != 0, i64::from;
    i64: "long long", Width::Bytes(8), |word| word, |word| word;
    f64: "double", Width::Bytes(8), |word| f64::from_bits(word as u64), |number: f64| number.to_bits() as i64;
    Aint: "MPI_Aint", Width::Offset, Aint, |Aint(word)| word;
    Count: "MPI_Count", Width::Bytes(8), Count, |Count(word)| word;
    Offset: "MPI_Offset", Width::Bytes(8), Offset, |Offset(word)| word;
}

/// An `int` that knows its name, for arguments that can be wrong.
#[derive(Clone, Copy, Debug)]
pub struct Int {
    pub value: i32,
    pub name: &'static str,
}

impl Argument for Int {
    const C_TYPE: CType = CType::value("int");

    fn decode(_: &Process, raw: Raw) -> Result<Int> {
        Ok(Int { value: raw.value as i32, name: raw.name })
    }
}

impl Int {
    pub fn count(self) -> Result<u64> {
        let Int { value, name: argument } = self;
        u64::try_from(value).map_err(|_| Mistake::NegativeCount { argument, value: value.into() }.into())
    }

    pub fn length(self) -> Result<usize> {
        self.count().map(|count| count as usize)
    }

    pub fn within(self, range: RangeInclusive<i64>) -> Result<i64> {
        let (value, (low, high)) = (i64::from(self.value), range.clone().into_inner());
        if range.contains(&value) {
            Ok(value)
        } else {
            Err(Mistake::OutOfRange { argument: self.name, value, low, high }.into())
        }
    }

    pub fn index_in(self, length: usize) -> Result<usize> {
        self.within(0..=length as i64 - 1).map(|index| index as usize)
    }

    pub fn rank_in(self, size: usize) -> Result<usize> {
        let Int { value, name: argument } = self;
        self.index_in(size).map_err(|_| Mistake::BadRank { argument, value, size, last: size as i64 - 1 }.into())
    }

    pub fn tag(self) -> Result<i32> {
        let Int { value, name: argument } = self;
        match value {
            0..=LARGEST_TAG => Ok(value),
            ANY_TAG => Err(Mistake::MisplacedWildcard { argument, wildcard: "MPI_ANY_TAG", class: ERR_TAG }.into()),
            _ => Err(Mistake::BadTag { argument, value, largest: LARGEST_TAG }.into()),
        }
    }

    pub fn tag_or_any(self) -> Result<Option<i32>> {
        if self.value == ANY_TAG { Ok(None) } else { self.tag().map(Some) }
    }

    pub fn none_of<T>(self, choices: &'static str) -> Result<T> {
        Err(Mistake::NotOneOf { argument: self.name, value: self.value.into(), choices }.into())
    }
}

/// The address of a data buffer. [`Process::region`] joins it with its count and datatype.
#[derive(Clone, Copy, Debug)]
pub struct Buffer<const WRITABLE: bool>(pub Raw);

pub type Source = Buffer<false>;
pub type Target = Buffer<true>;

impl<const WRITABLE: bool> Argument for Buffer<WRITABLE> {
    const C_TYPE: CType = CType::pointer("void", WRITABLE);

    fn decode(_: &Process, raw: Raw) -> Result<Self> {
        Ok(Buffer(raw))
    }
}

impl<const WRITABLE: bool> Buffer<WRITABLE> {
    pub fn is_in_place(self) -> bool {
        self.0.address() == IN_PLACE
    }
}

/// An index in the guest's function table.
#[derive(Clone, Copy, Debug)]
pub struct FunctionPointer(pub Raw);

impl FunctionPointer {
    pub fn required(self) -> Result<u64> {
        if self.0.value == 0 {
            Err(Mistake::NullPointer { argument: self.0.name }.into())
        } else {
            Ok(self.0.address())
        }
    }
}

/// Names the argument type for one of the function types of `mpi.h`.
macro_rules! function_pointer {
    ($($name:ident = $c_name:literal;)+) => {$(
        pub struct $name(pub $crate::mpi::abi::FunctionPointer);

        impl $crate::mpi::abi::Argument for $name {
            const C_TYPE: $crate::mpi::abi::CType = $crate::mpi::abi::CType::pointer($c_name, true);

            fn decode(_: &$crate::mpi::Process, raw: $crate::mpi::abi::Raw) -> $crate::mpi::Result<Self> {
                Ok($name($crate::mpi::abi::FunctionPointer(raw)))
            }
        }
    )+};
}
pub(crate) use function_pointer;
