//! Checks a call's count and datatype against the array that it is given.

use super::problem::DataProblem;
use crate::mpi::datatype::{Basic, Representation};
use crate::mpi::remarks::Arrangement;
use crate::mpi::{Process, Region, Transfer};
use crate::trace::{self, Buffer, Member, Record, index_in};
use serde::Deserialize;
use std::ops::{ControlFlow, Range};

/// Of a region, so many numbers are compared with the dtype.
const NUMBERS_CHECKED: u64 = 512;

#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Array {
    pub name: Option<String>,
    pub dtype: Option<String>,
    pub shape: Vec<u64>,
    /// Its shape, if its memory does not hold it row by row, and then whether it lies there column by column.
    #[serde(default)]
    other_order: Option<(Vec<u64>, bool)>,
    #[serde(default)]
    item_size: u64,
    /// The offset, kind and size of each number in an element. Empty if it may hold anything.
    fields: Vec<(u64, FieldKind, u64)>,
    #[serde(skip)]
    bytes: Range<i64>,
    /// Of the array that it is a view of, or its own. Empty if unknown.
    #[serde(skip)]
    owner: Range<i64>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
enum FieldKind {
    Integer,
    Real,
    Bool,
    Object,
}

/// The array that a buffer argument points into.
pub fn find(arrays: &[Array], address: i64) -> Option<&Array> {
    let starting = arrays.iter().find(|array| array.bytes.start == address && address != 0);
    starting.or_else(|| arrays.iter().find(|array| array.bytes.contains(&address)))
}

impl Array {
    #[must_use]
    pub fn lying_in(self, bytes: Range<i64>, owner: Range<i64>) -> Array {
        Array { bytes, owner, ..self }
    }

    pub fn arrangement(&self, site: u32) -> Arrangement {
        let (mut shape, is_by_columns) = self.other_order.clone().unwrap_or((self.shape.clone(), false));
        shape.retain(|&length| length != 1);
        Arrangement { name: self.name.clone(), shape, is_by_columns, site }
    }

    /// mpi4py refuses an array with gaps.
    pub fn has_gaps(&self) -> Option<DataProblem<'_>> {
        matches!(self.other_order, Some((_, false))).then(|| DataProblem::ArrayHasGaps { name: self.name.as_deref() })
    }

    /// Adds to `buffer`, which starts at `address`, what the array says of its elements.
    pub fn locate(&self, buffer: &mut Buffer, address: u64) {
        (buffer.name, buffer.dtype, buffer.shape) = (self.name.clone(), self.dtype.clone(), self.shape.clone());
        buffer.is_recast = ![0, buffer.element_extent].contains(&self.item_size);
        // A call may reach beyond a view, and is then not out of bounds.
        let whole = (self.bytes == self.owner).then_some(self.bytes.start as u64..self.bytes.end as u64);
        let start = whole.and_then(|bytes| index_in(buffer, &self.shape, bytes, address));
        buffer.array =
            self.name.clone().zip(start).map(|(name, start)| trace::Array { name, start, ..Default::default() });
        if let Some(map) = buffer.type_map.as_mut().filter(|_| self.fields.len() > 1) {
            let member =
                |&(at, _, size): &(u64, _, u64)| Member { name: String::new(), bytes: at as i64..(at + size) as i64 };
            map.record =
                Some(Record { bytes: 0..self.item_size as i64, members: self.fields.iter().map(member).collect() });
        }
    }

    pub fn wrong_dtype(&self, mpi: &Process, transfer: &Transfer) -> Option<DataProblem<'_>> {
        let region = transfer.shares.iter().map(|share| &share.region).find(|region| region.size() > 0)?;
        let dtype = self.dtype.as_deref().filter(|_| !self.fields.is_empty() && !self.is_described_by(region))?;
        let (name, datatype) = (self.name.as_deref(), region.datatype.name(mpi));
        Some(DataProblem::DtypeDiffers { name, dtype, datatype, matching: datatype_for(dtype) })
    }

    pub fn too_small(&self, transfer: &Transfer) -> Option<DataProblem<'_>> {
        let spans = transfer.shares.iter().map(|share| share.region.span()).filter(|span| !span.is_empty());
        let end = spans.map(|span| span.end).max().filter(|&end| self.owner.start != 0 && end > self.owner.end)?;
        let elements = |end: i64| end.abs_diff(self.bytes.start).div_ceil(self.item_size.max(1));
        let (name, unit) = (self.name.as_deref(), self.dtype.as_deref().unwrap_or("byte"));
        Some(DataProblem::ArrayTooSmall { name, holds: elements(self.bytes.end), needed: elements(end), unit })
    }

    fn is_described_by(&self, region: &Region) -> bool {
        let (start, mut left, mut agrees) = (region.address().wrapping_sub(self.bytes.start), NUMBERS_CHECKED, true);
        region.datatype.for_each_basic(region.count, |offset, basic, count| {
            let size = basic.scalar_size() as u64;
            let numbers = (count.saturating_mul(basic.size.into()) / size.max(1)).clamp(1, left);
            let offsets = (0..numbers).map(|index| start.wrapping_add(offset).wrapping_add((index * size) as i64));
            // A struct of absolute addresses may lead into other arrays.
            let mut inside = offsets.filter(|&offset| (0..self.bytes.end - self.bytes.start).contains(&offset));
            agrees = is_raw(basic) || inside.all(|offset| self.holds(basic, offset as u64));
            left -= numbers;
            if agrees && left > 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        agrees
    }

    fn holds(&self, basic: &Basic, offset: u64) -> bool {
        let is_real = matches!(basic.representation, Representation::Real | Representation::Complex);
        self.fields.iter().any(|&(start, kind, size)| {
            let is_alike = if is_real { kind == FieldKind::Real } else { kind == FieldKind::Integer || size == 1 };
            is_alike && start == offset % self.item_size.max(1) && size == basic.scalar_size() as u64
        })
    }
}

/// Programs copy arrays of any dtype with these.
fn is_raw(basic: &Basic) -> bool {
    basic.size == 0 || basic.is_untyped() || matches!(basic.name, "MPI_CHAR" | "MPI_UNSIGNED_CHAR")
}

fn datatype_for(dtype: &str) -> Option<&'static str> {
    Some(match dtype {
        "bool" => "MPI_C_BOOL",
        "int16" => "MPI_SHORT",
        "int32" => "MPI_INT",
        "int64" => "MPI_LONG",
        "uint16" => "MPI_UNSIGNED_SHORT",
        "uint32" => "MPI_UNSIGNED",
        "uint64" => "MPI_UNSIGNED_LONG",
        "float32" => "MPI_FLOAT",
        "float64" => "MPI_DOUBLE",
        "complex64" => "MPI_C_FLOAT_COMPLEX",
        "complex128" => "MPI_C_DOUBLE_COMPLEX",
        _ => return None,
    })
}
