//! One buffer on one side of the picture, as a row of positions.

use super::naming::Naming;
use crate::mpi::Rank;
use crate::picture::Recording;
use crate::picture::recording::RequestId;
use crate::picture::shape::Font;
use crate::picture::values::{self, Notation};
use crate::say;
use crate::trace::{Buffer, Call, Part, Role, Value, subscripts};
use crate::wording::Wording;

/// Gaps are drawn while the memory that a picture's buffers span has no more elements than this, or is mostly data.
const MOST_WITH_GAPS: u64 = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    Before,
    After,
}

impl Side {
    pub const BOTH: [Side; 2] = [Side::Before, Side::After];

    pub fn of(role: Role) -> Side {
        if role == Role::Send { Side::Before } else { Side::After }
    }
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
    pub request: RequestId,
    pub call: &'a Call,
    pub buffer: &'a Buffer,
    pub side: Side,
    /// How many positions there are.
    pub length: u64,
    /// The length of a matrix's rows.
    pub columns: Option<u64>,
    /// What the elements spell, if they are characters.
    pub text: Option<String>,
    pub notation: Notation,
    /// How many characters its longest value has in a cell.
    pub longest: usize,
    naming: Naming<'a>,
    /// Of each recorded element, ascending.
    positions: Vec<u64>,
    /// The array index of position 0, where positions follow memory; `None` where gaps are left out.
    first_index: Option<i64>,
}

impl<'a> Area<'a> {
    /// `peers` is how many areas share the picture.
    pub fn new(recording: &'a Recording, request: RequestId, buffer: &'a Buffer, side: Side, peers: usize) -> Area<'a> {
        let call = recording.call(request.call);
        let mut area = Area {
            request,
            call,
            buffer,
            side,
            length: buffer.length,
            columns: None,
            text: None,
            notation: Notation::of(buffer),
            longest: 0,
            naming: Naming::new(call, buffer),
            positions: Vec::new(),
            first_index: None,
        };
        if area.follow_memory(MOST_WITH_GAPS / peers.max(1) as u64).is_none() {
            area.close_gaps();
        }
        if buffer.element_type.as_deref() == Some("MPI_CHAR") {
            area.text = values::spelt(area.values());
        }
        area.longest = area.longest_of(area.values());
        area
    }

    /// As a cell of `room` characters shows it.
    pub fn written(&self, value: &Value, room: usize) -> String {
        if self.text.is_some() { values::character(value) } else { self.notation.brief(value, room) }
    }

    pub fn longest_of(&self, values: &[Value]) -> usize {
        let different = values.chunk_by(|left, right| left == right).filter_map(<[Value]>::first);
        different.map(|value| self.written(value, usize::MAX).chars().count()).max().unwrap_or(0)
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
        let side = self.side;
        self.buffer.parts.iter().filter(move |part| Side::of(part.role) == side)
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
            .map(|(array, offset)| array.start as i64 + offset.div_euclid(*element_extent as i64));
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
            (None, Content::Recorded(element)) => self.element_index(element).or(Some(position as i64)),
            (None, _) => None,
        }
    }

    /// "[7]", or "[1][3]" in a matrix.
    pub fn subscript(&self, position: u64) -> String {
        self.index(position).map_or("[…]".into(), |index| subscripts(self.naming.shape, index).concat())
    }

    /// The name that the indices belong to: `grid` for the argument `&grid[1][0]`.
    pub fn name(&self) -> Option<&'a str> {
        self.naming.name
    }

    /// What stands above its cells. Indices that would mean other elements after the program's name count in "buffer".
    pub fn title(&self, wording: &Wording) -> String {
        match self.name() {
            Some(name) if self.is_array() && self.naming.stem.is_none() => say!(wording, "name-buffer-at", name = name),
            name => name.unwrap_or_default().to_owned(),
        }
    }

    /// "best[2]", or just "total" for a single value.
    pub fn element_name(&self, position: u64, wording: &Wording) -> String {
        let (name, subscript) = match self.is_array() {
            true => (self.naming.stem.as_deref(), self.subscript(position)),
            false => (self.name(), String::new()),
        };
        name.map_or_else(|| say!(wording, "unnamed-buffer"), str::to_owned) + &subscript
    }

    /// The memory that the call covers: "u[0]", "u[1] … u[4]", or "u" for all of it.
    pub fn covered(&self, wording: &Wording) -> String {
        let whole = self.name().map_or_else(|| say!(wording, "unnamed-buffer"), str::to_owned);
        let (Some(&first), Some(&last)) = (self.positions.first(), self.positions.last()) else { return whole };
        let is_all = self.naming.start == 0 && self.buffer.shape.iter().product::<u64>() == self.buffer.length;
        let name = |position| self.element_name(position, wording);
        match self.buffer.length {
            _ if is_all || self.naming.stem.is_none() => whole,
            1 => name(first),
            _ if !self.is_cut() => format!("{} … {}", name(first), name(last)),
            length if self.buffer.type_map.is_none() => format!("{} … {}", name(first), name(first + length - 1)),
            _ => format!("{} …", name(first)),
        }
    }

    pub fn is_array(&self) -> bool {
        self.length > 1 || self.buffer.window_of.is_some() || self.naming.is_in_array
    }

    /// For a line of a matrix, all subscripts but the last. Where only the datatype makes rows of a flat array, the
    /// index of the line's first element.
    pub fn row_label(&self, position: u64) -> String {
        let mut subscripts = subscripts(self.naming.shape, self.index(position).unwrap_or(0));
        subscripts.truncate(self.naming.shape.len().max(2) - 1);
        subscripts.concat()
    }

    pub fn row_label_width(&self) -> f64 {
        let most = subscripts(self.naming.shape, self.index(self.length.saturating_sub(1)).unwrap_or(0));
        let inner = self.naming.shape.iter().skip(1).rev().skip(1).map(|length| format!("[{}]", length - 1));
        Font::INDEX.width(&most.into_iter().take(1).chain(inner).collect::<String>()) + 8.0
    }

    /// What completes a row's label.
    pub fn column_label(&self, column: u64) -> String {
        if self.naming.shape.len() > 1 { format!("[{column}]") } else { format!("+{column}") }
    }

    /// `None` if the element does not lie on the grid of an array.
    fn element_index(&self, element: usize) -> Option<i64> {
        let (offset, extent) = (*self.buffer.offsets.get(element)?, self.buffer.element_extent as i64);
        (offset.checked_rem(extent)? == 0).then(|| offset / extent + self.naming.start)
    }

    fn row_length(&self) -> Option<u64> {
        match *self.naming.shape {
            [_, .., columns] if columns > 1 && self.buffer.element_type.is_some() => Some(columns),
            _ => None,
        }
    }

    fn follow_memory(&mut self, room: u64) -> Option<()> {
        let buffer = self.buffer;
        let indices: Vec<i64> = (0..buffer.before.len()).map(|at| self.element_index(at)).collect::<Option<_>>()?;
        let start = self.naming.start;
        let mut first = indices.first().map_or(start, |&first| first.min(start));
        let mut span = indices.last().map_or(0, |last| last.abs_diff(first) + 1).max(buffer.length);
        let is_mostly_data = span <= buffer.length.saturating_mul(2) && (buffer.type_map.is_none() || !self.is_cut());
        if !(span <= room.max(12) || is_mostly_data) || !indices.is_sorted_by(|left, right| left < right) {
            return None;
        }
        self.columns =
            stride(buffer).filter(|&columns| first == start && span > columns && self.naming.shape.len() < 2);
        if let (Some(columns), Ok(from)) = (self.row_length(), u64::try_from(first)) {
            let (whole, end) = (self.naming.shape.iter().product(), (from + span).next_multiple_of(columns));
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
        let in_parts = self.length.min(self.buffer.parts.iter().fold(0, |all, part| part.moved.saturating_add(all)));
        let unrecorded_per_part = in_parts.saturating_sub(recorded) / firsts().count().max(1) as u64;
        let mut starts: Vec<usize> = firsts().map(|&element| element as usize).collect();
        starts.sort_unstable();
        let parts_passed = |element: usize| starts.partition_point(|&start| start <= element).saturating_sub(1) as u64;
        self.positions = (0..recorded).map(|at| at + parts_passed(at as usize) * unrecorded_per_part).collect();
        self.length = self.length.max(recorded);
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
