//! One buffer on one side of the picture, as a row of positions.

use crate::mpi::Rank;
use crate::picture::values;
use crate::trace::{Buffer, Call, Part, Role, Value};

/// Gaps are drawn while the memory that a picture's buffers span has no more elements than this, or is mostly data.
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
    /// `peers` is how many areas share the picture.
    pub fn new(id: usize, call: &'a Call, buffer: &'a Buffer, side: Side, peers: usize) -> Area<'a> {
        let (length, positions) = (buffer.length, Vec::new());
        let mut area = Area { id, call, buffer, side, length, columns: None, text: None, positions, first_index: None };
        if area.follow_memory(MOST_WITH_GAPS / peers.max(1) as u64).is_none() {
            area.close_gaps();
        }
        if buffer.element_type.as_deref() == Some("MPI_CHAR") {
            area.text = values::spelt(area.values());
        }
        area
    }

    /// Whose memory it is.
    pub fn rank(&self) -> Rank {
        self.buffer.window_of.unwrap_or(self.call.rank)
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

    /// Where the stretch of recorded elements around `position` begins; 0 if it is in none.
    pub fn start_of_run(&self, position: u64) -> u64 {
        let earlier = self.positions[..self.recorded(0, position + 1).end].iter().rev();
        earlier
            .zip((0..=position).rev())
            .take_while(|(known, wanted)| *known == wanted)
            .last()
            .map_or(0, |(_, start)| start)
    }

    /// Whether an element lies past the end of the variable that the buffer starts in.
    pub fn is_out_of_bounds(&self, element: usize) -> bool {
        let Buffer { array, offsets, shape, element_extent, .. } = self.buffer;
        let index = array
            .as_ref()
            .zip(offsets.get(element))
            .map(|((_, start), offset)| *start as i64 + offset.div_euclid(*element_extent as i64));
        index.is_some_and(|index| !(0..shape.iter().product::<u64>() as i64).contains(&index))
    }

    /// The rank at the other end of a position that was not recorded, going by the parts' displacements.
    pub fn peer_at(&self, position: u64) -> Option<Rank> {
        let start = |part: &Part| part.elements.iter().min().and_then(|&first| self.position(first as usize));
        self.parts().find(|part| start(part).is_some_and(|start| (start..start + part.moved).contains(&position)))?.peer
    }

    /// The recorded elements whose positions lie in `from..to`.
    pub fn recorded(&self, from: u64, to: u64) -> std::ops::Range<usize> {
        self.positions.partition_point(|&known| known < from)..self.positions.partition_point(|&known| known < to)
    }

    /// Counts elements as the program would.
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

    /// The name that the indices belong to: `grid` for the argument `&grid[1][0]`.
    pub fn name(&self) -> Option<&'a str> {
        array(self.buffer).map(|(name, _)| name).or(self.buffer.name.as_deref())
    }

    /// "best[2]", or just "total" for a single value.
    pub fn element_name(&self, position: u64, unnamed: &str) -> String {
        let (name, subscript) = (self.name().unwrap_or(unnamed), self.subscript(position));
        match name {
            _ if !self.is_array() => name.to_owned(),
            _ if name.replace("->", "").contains([' ', '+', '-', '*']) => format!("({name}){subscript}"),
            _ if name.ends_with(']') && self.buffer.shape.len() == 1 && self.call.spelling.is_none() => {
                format!("(&{name}){subscript}")
            }
            _ => format!("{name}{subscript}"),
        }
    }

    pub fn is_array(&self) -> bool {
        self.length > 1 || self.buffer.window_of.is_some() || array(self.buffer).is_some()
    }

    /// "[2]" for a line of a matrix.
    pub fn row_label(&self, position: u64) -> String {
        format!("[{}]", self.index(position).unwrap_or(0) / self.columns.unwrap_or(1) as i64)
    }

    fn follow_memory(&mut self, room: u64) -> Option<()> {
        let buffer = self.buffer;
        let indices: Vec<i64> = (0..buffer.before.len()).map(|at| element_index(buffer, at)).collect::<Option<_>>()?;
        let start = array(buffer).map_or(0, |(_, start)| start);
        let mut first = indices.first().map_or(start, |&first| first.min(start));
        let mut span = indices.last().map_or(0, |last| last.abs_diff(first) + 1).max(buffer.length);
        let is_mostly_data = span <= buffer.length.saturating_mul(2) && (buffer.type_map.is_none() || !self.is_cut());
        if !(span <= room.max(12) || is_mostly_data) || !indices.is_sorted_by(|left, right| left < right) {
            return None;
        }
        self.columns = stride(buffer).filter(|&columns| first == 0 && span > columns);
        if let (Some(columns), Ok(from)) = (row_length(buffer), u64::try_from(first)) {
            let (whole, end) = (buffer.shape.iter().product(), (from + span).next_multiple_of(columns));
            // A derived type picks a pattern out of a matrix, which shows best against all of it.
            let is_whole = buffer.type_map.is_some() && (end..=room.min(100)).contains(&whole);
            let rows = if is_whole { 0..whole } else { from / columns * columns..end };
            self.columns = Some(columns).filter(|_| rows.end - rows.start > columns);
            if self.columns.is_some() {
                (first, span) = (rows.start as i64, rows.end - rows.start);
            }
        }
        self.positions = indices.iter().map(|index| index.abs_diff(first)).collect();
        (self.first_index, self.length) = (Some(first), span);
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
    (offset.checked_rem(extent)? == 0).then(|| offset / extent + array(buffer).map_or(0, |(_, start)| start))
}

/// The array to count in and where the buffer starts in it, unless the program knows the buffer by another name.
fn array(buffer: &Buffer) -> Option<(&str, i64)> {
    let (variable, start) = buffer.array.as_ref().filter(|_| buffer.shape.iter().any(|&length| length > 1))?;
    let named = buffer.name.as_ref()?.split(['[', '+', ' ']).next();
    (named == Some(variable) || (buffer.shape.len() > 1 && *start > 0)).then_some((variable, *start as i64))
}

fn row_length(buffer: &Buffer) -> Option<u64> {
    match buffer.shape.as_slice() {
        [_, .., columns] if *columns > 1 && buffer.element_type.is_some() => Some(*columns),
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
