//! The datatypes of `mpi.h`, with their sizes on 64-bit Linux.

use super::{Bounds, Datatype, Piece, Shape, Signature};
use crate::mpi::Settings;
use crate::mpi::abi::{Handle, Handles, Properties, Unmade};
use std::any::Any;
use std::cell::Cell;
use std::rc::Rc;

pub const BYTE: Handle<Datatype> = Handle::predefined(1);

#[derive(Debug, PartialEq, Eq)]
pub struct Basic {
    pub name: &'static str,
    pub representation: Representation,
    pub size: u8,
    pub class: Class,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Representation {
    Signed,
    Unsigned,
    Real,
    Complex,
}

/// Decides which reductions apply (section 5.9.2).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Integer,
    /// Fortran's integers, `MPI_AINT` and its kin, which have no logical operations.
    OtherInteger,
    Character,
    Logical,
    Number,
    Byte,
    Packed,
    Marker,
}

macro_rules! basics {
    ($($class:ident $representation:ident: $($name:ident $size:literal),+;)+) => {
        &[$($(Basic {
            name: concat!("MPI_", stringify!($name)),
            representation: Representation::$representation,
            size: $size,
            class: Class::$class,
        }),+),+]
    };
}

pub static BASICS: &[Basic] = basics! {
    Byte Unsigned: BYTE 1;
    Packed Unsigned: PACKED 1;
    Character Signed: CHAR 1, WCHAR 4, CHARACTER 1;
    Integer Signed: SIGNED_CHAR 1, SHORT 2, INT 4, LONG 8, LONG_LONG 8, INT8_T 1, INT16_T 2, INT32_T 4, INT64_T 8;
    Integer Unsigned: UNSIGNED_CHAR 1, UNSIGNED_SHORT 2, UNSIGNED 4, UNSIGNED_LONG 8, UNSIGNED_LONG_LONG 8,
        UINT8_T 1, UINT16_T 2, UINT32_T 4, UINT64_T 8;
    OtherInteger Signed: AINT 8, OFFSET 8, COUNT 8, INTEGER 4, INTEGER1 1, INTEGER2 2, INTEGER4 4, INTEGER8 8;
    Logical Unsigned: C_BOOL 1, CXX_BOOL 1, LOGICAL 4;
    Number Real: FLOAT 4, DOUBLE 8, LONG_DOUBLE 16, REAL 4, DOUBLE_PRECISION 8, REAL4 4, REAL8 8, REAL16 16;
    Number Complex: C_FLOAT_COMPLEX 8, C_DOUBLE_COMPLEX 16, C_LONG_DOUBLE_COMPLEX 32, CXX_FLOAT_COMPLEX 8,
        CXX_DOUBLE_COMPLEX 16, CXX_LONG_DOUBLE_COMPLEX 32, COMPLEX 8, DOUBLE_COMPLEX 16, COMPLEX8 8, COMPLEX16 16,
        COMPLEX32 32;
    Marker Unsigned: LB 0, UB 0;
};

const PAIRS: &[(&str, &str, &str)] = &[
    ("MPI_FLOAT_INT", "MPI_FLOAT", "MPI_INT"),
    ("MPI_DOUBLE_INT", "MPI_DOUBLE", "MPI_INT"),
    ("MPI_LONG_INT", "MPI_LONG", "MPI_INT"),
    ("MPI_2INT", "MPI_INT", "MPI_INT"),
    ("MPI_SHORT_INT", "MPI_SHORT", "MPI_INT"),
    ("MPI_LONG_DOUBLE_INT", "MPI_LONG_DOUBLE", "MPI_INT"),
    ("MPI_2INTEGER", "MPI_INTEGER", "MPI_INTEGER"),
    ("MPI_2REAL", "MPI_REAL", "MPI_REAL"),
    ("MPI_2DOUBLE_PRECISION", "MPI_DOUBLE_PRECISION", "MPI_DOUBLE_PRECISION"),
];

pub fn all(_: &Settings) -> Vec<(&'static str, Rc<dyn Any>)> {
    let unmade: Rc<dyn Any> = Rc::new(Unmade(make));
    let names = BASICS.iter().map(|basic| basic.name).chain(PAIRS.iter().map(|&(name, ..)| name));
    names.map(|name| (name, unmade.clone())).collect()
}

fn make(handles: &Handles, slot: usize) -> Rc<dyn Any> {
    let (name, datatype) = match (slot - 1).checked_sub(BASICS.len()).map(|pair| PAIRS[pair]) {
        None => (BASICS[slot - 1].name, leaf(slot - 1)),
        Some((name, value, index)) => {
            let find =
                |wanted| handles.predefined::<Datatype>(BASICS.iter().position(|basic| basic.name == wanted)? + 1);
            let [value, index] = [value, index].map(|wanted| find(wanted).expect("listed above"));
            let fields = vec![Piece::new(0, 1, &value), Piece::new(value.size.max(index.size) as i64, 1, &index)];
            (name, Datatype::record(fields).expect("pairs are small"))
        }
    };
    let properties = Properties::predefined(name, Handle::<Datatype>::predefined(slot).0);
    Rc::new(Datatype { predefined: Some(name), committed: Cell::new(true), element: None, properties, ..datatype })
}

fn leaf(id: usize) -> Datatype {
    let basic = &BASICS[id];
    let size = i64::from(basic.size);
    let (marked_lower, marked_upper) = (basic.name == "MPI_LB", basic.name == "MPI_UB");
    Datatype {
        shape: Shape::Basic(basic),
        size: size as u64,
        bounds: Bounds { lower: 0, upper: size, true_lower: 0, true_upper: size, marked_lower, marked_upper },
        signature: Signature::basic(id as u8),
        recipe: None,
        predefined: None,
        committed: Cell::default(),
        properties: Properties::default(),
        dense: true,
        basic_elements: u64::from(size > 0),
        // The guests align a `long double` to 8 bytes.
        alignment: (basic.scalar_size() as i64).clamp(1, 8),
        depth: 0,
        piece_ends: Default::default(),
        element: None,
    }
}

impl Basic {
    /// The size of one number: half of a complex one.
    pub fn scalar_size(&self) -> usize {
        usize::from(self.size) / if self.representation == Representation::Complex { 2 } else { 1 }
    }

    /// Stands for bytes of any meaning.
    pub fn is_untyped(&self) -> bool {
        matches!(self.class, Class::Byte | Class::Packed)
    }
}
