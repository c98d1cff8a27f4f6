//! One buffer on one side of the picture, as a row of positions.

use crate::picture::values;
use crate::trace::{Buffer, Call, Part, Role, Value};

/// Gaps are drawn while the memory that a call spans has no more elements than this, or is mostly data.
const MOST_WITH_GAPS: u64 = 400;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Before,
    After,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Content {
    /// With its index in the buffer's `before`.
    Recorded(usize),
    /// Memory between the elements that the call covers.
    Gap,
    Unrecorded,
}

pub struct Area<'a> {
    /// The index of `call` in the recording.
    pub id: usize,
    pub call: &'a Call,
    pub buffer: &'a Buffer,
    pub side: Side,
    /// How many positions there are.
    pub length: u64,
    /// The length of a matrix's rows.
    pub columns: Option<u64>,
    /// What the elements spell, if they are characters.
    pub text: Option<String>,
    /// Of each recorded element, ascending.
    positions: Vec<u64>,
    /// The array index of position 0, where positions follow memory; `None` where gaps are left out.
    first_index: Option<i64>,
}

impl<'a> Area<'a> {
    pub fn new(id: usize, call: &'a Call, buffer: &'a Buffer, side: Side) -> Area<'a> {
        let (length, positions) = (buffer.length, Vec::new());
        let mut area = Area { id, call, buffer, side, length, columns: None, text: None, positions, first_index: None };
        if area.follow_memory().is_none() {
            area.close_gaps();
        }
        if buffer.element_type.as_deref() == Some("MPI_CHAR") {
            area.text = values::spelt(area.values());
        }
        area
    }

    pub fn values(&self) -> &'a [Value] {
        match self.side {
            Side::Before => &self.buffer.before,
            Side::After => &self.buffer.after,
        }
    }

    /// The parts that leave this area, or arrive in it.
    pub fn parts(&self) -> impl Iterator<Item = &'a Part> + use<'a> {
        let role = if self.side == Side::Before { Role::Send } else { Role::Recv };
        self.buffer.parts.iter().filter(move |part| part.role == role)
    }

    pub fn is_cut(&self) -> bool {
        self.buffer.length > self.buffer.before.len() as u64
    }

    pub fn is_in_place(&self) -> bool {
        self.buffer.role == Role::Recv && self.buffer.parts.iter().any(|part| part.role == Role::Send)
    }

    pub fn content(&self, position: u64) -> Content {
        match self.positions.binary_search(&position) {
            Ok(element) => Content::Recorded(element),
            Err(_) if self.is_cut() => Content::Unrecorded,
            Err(_) => Content::Gap,
        }
    }

    pub fn position(&self, element: usize) -> Option<u64> {
        self.positions.get(element).copied()
    }

    /// The recorded elements whose positions lie in `from..to`.
    pub fn recorded(&self, from: u64, to: u64) -> std::ops::Range<usize> {
        self.positions.partition_point(|&known| known < from)..self.positions.partition_point(|&known| known < to)
    }

    /// Counts elements from the buffer argument, as the program would.
    pub fn index(&self, position: u64) -> Option<i64> {
        match (self.first_index, self.content(position)) {
            (Some(first), _) => Some(first + position as i64),
            (None, Content::Recorded(element)) => element_index(self.buffer, element).or(Some(position as i64)),
            (None, _) => None,
        }
    }

    /// "[7]", or "[1][3]" in a matrix.
    pub fn subscript(&self, position: u64) -> String {
        match (self.index(position), row_length(self.buffer)) {
            (Some(index @ 0..), Some(columns)) => format!("[{}][{}]", index as u64 / columns, index as u64 % columns),
            (Some(index), _) => format!("[{index}]"),
            (None, _) => "[…]".into(),
        }
    }

    /// "best[2]", or just "total" for a single value.
    pub fn element_name(&self, position: u64, unnamed: &str) -> String {
        let name = self.buffer.name.as_deref().unwrap_or(unnamed);
        let subscript = self.subscript(position);
        match name {
            _ if self.length == 1 => name.to_owned(),
            _ if self.buffer.shape.len() > 1 && name.ends_with(']') => {
                format!("{name} + {}", self.index(position).unwrap_or(0))
            }
            _ if name.contains(|character: char| " +-*[(".contains(character)) && !name.contains("->") => {
                format!("({}{name}){subscript}", if name.ends_with(']') { "&" } else { "" })
            }
            _ => format!("{name}{subscript}"),
        }
    }

    fn follow_memory(&mut self) -> Option<()> {
        let buffer = self.buffer;
        let indices: Vec<i64> = (0..buffer.before.len()).map(|at| element_index(buffer, at)).collect::<Option<_>>()?;
        let first = indices.first().copied().unwrap_or(0).min(0);
        let span = indices.last().map_or(0, |last| (last - first + 1) as u64).max(buffer.length);
        let is_mostly_data = span <= 2 * buffer.length && (buffer.type_map.is_none() || !self.is_cut());
        if !(span <= MOST_WITH_GAPS || is_mostly_data) || !indices.is_sorted_by(|left, right| left < right) {
            return None;
        }
        self.positions = indices.iter().map(|index| (index - first) as u64).collect();
        self.first_index = Some(first);
        self.columns = row_length(buffer).or_else(|| stride(buffer)).filter(|&columns| first == 0 && span > columns);
        self.length = span.next_multiple_of(row_length(buffer).and(self.columns).unwrap_or(1));
        Some(())
    }

    /// In a cut buffer each part's recorded elements stand where that part begins.
    fn close_gaps(&mut self) {
        let recorded = self.buffer.before.len() as u64;
        let firsts = || self.parts().filter_map(|part| part.elements.iter().min());
        let unrecorded_per_part = self.length.saturating_sub(recorded) / firsts().count().max(1) as u64;
        let mut starts: Vec<usize> = firsts().map(|&element| element as usize).collect();
        starts.sort_unstable();
        let parts_passed = |element: usize| starts.partition_point(|&start| start <= element).saturating_sub(1) as u64;
        self.positions = (0..recorded).map(|at| at + parts_passed(at as usize) * unrecorded_per_part).collect();
        self.length = self.length.max(recorded);
    }
}

/// `None` if the element does not lie on the grid of an array.
fn element_index(buffer: &Buffer, element: usize) -> Option<i64> {
    let (offset, extent) = (*buffer.offsets.get(element)?, buffer.element_extent as i64);
    (offset.checked_rem(extent)? == 0).then(|| offset / extent)
}

fn row_length(buffer: &Buffer) -> Option<u64> {
    match buffer.shape.as_slice() {
        [_, .., columns] if *columns > 1 => Some(*columns),
        _ => None,
    }
}

/// A type whose blocks are evenly spaced treats a flat array as a matrix.
fn stride(buffer: &Buffer) -> Option<u64> {
    let blocks = &buffer.type_map.as_ref()?.blocks;
    let mut distances = blocks.windows(2).map(|pair| pair[1].offset - pair[0].offset);
    let first = distances.next().filter(|&first| distances.all(|distance| distance == first))?;
    let columns = u64::try_from(first).ok()?.checked_div(buffer.element_extent)?;
    (buffer.element_type.is_some() && columns >= 4).then_some(columns)
}
