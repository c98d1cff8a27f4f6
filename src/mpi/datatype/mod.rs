//! Datatypes (chapter 4). A type is a tree as small as its description, however many elements it has.

pub mod arrays;
pub mod constructors;
pub mod packing;
mod predefined;
pub mod queries;
mod region;
mod signature;
mod walk;

pub use predefined::{BYTE, Basic, Class, Representation};
pub use region::Region;
pub use signature::{Difference, Signature};

use super::abi::{Aint, HandleKind, Object, Properties};
use super::constants::ERR_TYPE;
use super::{Mistake, Process, Result};
use std::cell::{Cell, OnceCell};
use std::rc::Rc;

/// Bounds the recursion over a type.
const DEEPEST: u32 = 200;

pub struct Datatype {
    pub shape: Shape,
    /// Bytes of data.
    pub size: u64,
    pub bounds: Bounds,
    pub signature: Signature,
    /// How the program built it; `None` for predefined types and the inner parts of arrays.
    pub recipe: Option<Recipe>,
    /// Its name in `mpi.h`.
    pub predefined: Option<&'static str>,
    pub committed: Cell<bool>,
    pub properties: Properties,
    /// The data of one instance is one run of bytes, in message order.
    dense: bool,
    basic_elements: u64,
    alignment: i64,
    depth: u32,
    /// What [`Self::element`] gives, unless that is the type itself.
    element: Option<Rc<Datatype>>,
    /// Where in a message each piece ends, once someone has asked.
    piece_ends: OnceCell<Vec<u64>>,
}

pub enum Shape {
    Basic(&'static Basic),
    /// `count` copies of `block`, `stride` bytes apart.
    Strided {
        count: u64,
        stride: i64,
        block: Piece,
    },
    Pieces(Vec<Piece>),
}

/// `count` instances of `inner`, an extent apart.
#[derive(Clone)]
pub struct Piece {
    pub offset: i64,
    pub count: u64,
    pub inner: Rc<Datatype>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Bounds {
    pub lower: i64,
    pub upper: i64,
    /// Of the data alone.
    pub true_lower: i64,
    pub true_upper: i64,
    /// Set by a marker or by resizing, and so inherited by the types built from this one.
    marked_lower: bool,
    marked_upper: bool,
}

/// The arguments of a constructor, as `MPI_Type_get_contents` gives them back.
#[derive(Clone)]
pub struct Recipe {
    pub combiner: i32,
    pub integers: Vec<i32>,
    pub addresses: Vec<Aint>,
    pub datatypes: Vec<Rc<Datatype>>,
}

impl Object for Datatype {
    const KIND: HandleKind = HandleKind {
        number: 3,
        c_name: "MPI_Datatype",
        null: "MPI_DATATYPE_NULL",
        error_class: ERR_TYPE,
        free: Some("MPI_Type_free"),
        predefined: predefined::all,
    };

    fn properties(&self) -> Option<&Properties> {
        Some(&self.properties)
    }
}

impl Datatype {
    pub fn strided(count: u64, stride: i64, length: u64, inner: &Rc<Datatype>) -> Result<Datatype> {
        Datatype::of(Shape::Strided { count, stride, block: Piece::new(0, length, inner) })
    }

    pub fn pieces(pieces: Vec<Piece>) -> Result<Datatype> {
        Datatype::of(Shape::Pieces(pieces))
    }

    /// Like [`Self::pieces`], padded as a C compiler pads a struct.
    pub fn record(fields: Vec<Piece>) -> Result<Datatype> {
        let is_record = fields.iter().filter(|field| field.size() > 0).count() > 1;
        let mut record = Datatype::pieces(fields)?;
        if !record.bounds.marked_upper {
            record.bounds.upper += (-record.extent()).rem_euclid(record.alignment);
        }
        // A struct of scalars is one element, but blocks of one derived type are still that type's elements.
        if is_record && record.shape.pieces().iter().all(|field| field.inner.predefined.is_some()) {
            record.element = None;
        }
        Ok(record)
    }

    pub fn resized(mut self, lower: i64, extent: i64) -> Result<Datatype> {
        let (lower, upper) = (bounded(lower.into())?, bounded(i128::from(lower) + i128::from(extent))?);
        self.bounds = Bounds { lower, upper, marked_lower: true, marked_upper: true, ..self.bounds };
        Ok(self)
    }

    pub fn extent(&self) -> i64 {
        self.bounds.upper - self.bounds.lower
    }

    /// What a picture shows as one cell: a basic type, a pair or a struct.
    pub fn element(self: &Rc<Self>) -> &Rc<Datatype> {
        self.element.as_ref().unwrap_or(self)
    }

    pub fn basic(&self) -> Option<&'static Basic> {
        if let Shape::Basic(basic) = self.shape { Some(basic) } else { None }
    }

    /// The first half of a predefined pair such as `MPI_LONG_INT`.
    pub fn value_of_pair(&self) -> Option<&'static Basic> {
        self.predefined.and(self.shape.pieces().first())?.inner.basic()
    }

    /// What the program calls it.
    pub fn name(&self, mpi: &Process) -> String {
        let label = self.predefined.map(String::from).or_else(|| self.properties.label(mpi));
        label.unwrap_or_else(|| self.construction(mpi))
    }

    /// Whether `count` instances are one run of bytes, in message order.
    pub fn is_contiguous(&self, count: u64) -> bool {
        self.dense && (count <= 1 || self.extent() == self.size as i64)
    }

    /// Bytes of data in `count` instances.
    #[inline]
    pub fn size_of(&self, count: u64) -> u64 {
        // WebAssembly finds an overflow only through a slow 128-bit product.
        #[cold]
        #[inline(never)]
        fn large(size: u64, count: u64) -> u64 {
            size.saturating_mul(count)
        }
        if (self.size | count) >> u32::BITS == 0 { self.size * count } else { large(self.size, count) }
    }

    fn of(shape: Shape) -> Result<Datatype> {
        let (copies, last_shift) = match shape {
            Shape::Strided { count, stride, .. } => (i128::from(count), (i128::from(count) - 1) * i128::from(stride)),
            _ => (1, 0),
        };
        let pieces = || shape.pieces().iter().filter(|piece| piece.count > 0 && copies > 0);
        let with_data = || pieces().filter(|piece| piece.inner.size > 0);
        let total = |of: fn(&Datatype) -> u64| {
            let sum = pieces().map(|piece| i128::from(piece.count) * i128::from(of(&piece.inner)));
            bounded(sum.fold(0, i128::saturating_add).saturating_mul(copies)).map(|total| total as u64)
        };
        let (size, basic_elements) = (total(|inner| inner.size)?, total(|inner| inner.basic_elements)?);
        let depth = shape.pieces().iter().map(|piece| piece.inner.depth + 1).max().unwrap_or(0);
        if depth > DEEPEST {
            return Err(Mistake::TypeTooLarge.into());
        }
        let bounds = Bounds::around(&pieces().collect::<Vec<_>>(), last_shift)?;

        let mut next = bounds.true_lower;
        let dense = bounds.true_upper - bounds.true_lower == size as i64
            && last_shift >= 0
            && with_data().all(|piece| {
                let follows = piece.offset.saturating_add(piece.inner.bounds.true_lower) == next;
                next += piece.size() as i64;
                follows && piece.inner.is_contiguous(piece.count)
            });
        let mut elements = with_data().map(|piece| piece.inner.element());
        let element = elements.next().filter(|first| elements.all(|other| Rc::ptr_eq(first, other))).cloned();
        Ok(Datatype {
            size,
            bounds,
            signature: Signature::of(&with_data().collect::<Vec<_>>()),
            recipe: None,
            predefined: None,
            committed: Cell::new(false),
            properties: Properties::default(),
            dense,
            basic_elements,
            alignment: with_data().map(|piece| piece.inner.alignment).max().unwrap_or(1),
            depth,
            element,
            piece_ends: OnceCell::new(),
            shape,
        })
    }
}

impl Shape {
    pub fn pieces(&self) -> &[Piece] {
        match self {
            Shape::Basic(_) => &[],
            Shape::Strided { block, .. } => std::slice::from_ref(block),
            Shape::Pieces(pieces) => pieces,
        }
    }
}

impl Piece {
    pub fn new(offset: i64, count: u64, inner: &Rc<Datatype>) -> Piece {
        Piece { offset, count, inner: inner.clone() }
    }

    pub fn size(&self) -> u64 {
        self.inner.size_of(self.count)
    }
}

impl Bounds {
    /// Of `pieces` together with a copy of them that is shifted by `shift` bytes.
    fn around(pieces: &[&Piece], shift: i128) -> Result<Bounds> {
        // The outermost value of `edge`, towards `side` -1 or 1, among the pieces that `counts`.
        let outermost = |side: i128, edge: fn(&Bounds) -> i64, counts: &dyn Fn(&Datatype) -> bool| {
            let edges = pieces.iter().filter(|piece| counts(&piece.inner)).map(|piece| {
                let last = (i128::from(piece.count) - 1) * i128::from(piece.inner.extent());
                let first = i128::from(piece.offset) + i128::from(edge(&piece.inner.bounds));
                side * first + (side * last).max(0) + (side * shift).max(0)
            });
            bounded(side * edges.max().unwrap_or(0))
        };
        let marked_lower = pieces.iter().any(|piece| piece.inner.bounds.marked_lower);
        let marked_upper = pieces.iter().any(|piece| piece.inner.bounds.marked_upper);
        let occupies = |inner: &Datatype| inner.size > 0 || inner.bounds.marked_lower || inner.bounds.marked_upper;
        Ok(Bounds {
            lower: outermost(-1, |of| of.lower, &|inner| {
                if marked_lower { inner.bounds.marked_lower } else { occupies(inner) }
            })?,
            upper: outermost(1, |of| of.upper, &|inner| {
                if marked_upper { inner.bounds.marked_upper } else { occupies(inner) }
            })?,
            true_lower: outermost(-1, |of| of.true_lower, &|inner| inner.size > 0)?,
            true_upper: outermost(1, |of| of.true_upper, &|inner| inner.size > 0)?,
            marked_lower,
            marked_upper,
        })
    }
}

/// Keeps sizes and offsets so small that a few of them can be added.
fn bounded(value: i128) -> Result<i64> {
    if value.unsigned_abs() < 1 << 60 { Ok(value as i64) } else { Err(Mistake::TypeTooLarge.into()) }
}
