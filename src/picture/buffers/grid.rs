//! Arranges one area's cells in lines.

use super::area::{Area, Content};
use super::style::{Density, Style};
use crate::mpi::Rank;
use crate::picture::geometry::{Point, Rect, at};
use std::ops::Range;

const HEAT_HEIGHT: f64 = 14.0;

/// Where an area's cells are. Boxes are relative to the grid's corner until `move_to`.
#[derive(Debug, Default)]
pub struct Grid {
    pub frame: Rect,
    /// The first position that is drawn; the others follow it.
    pub first: u64,
    pub cells: Vec<Rect>,
    pub columns: usize,
    pub is_matrix: bool,
    pub has_indices: bool,
    /// The strip that stands for all of a buffer too long to draw.
    pub heat: Option<Rect>,
    pub runs: Vec<Run>,
}

/// Neighbouring cells that go to, or come from, the same rank.
#[derive(Debug)]
pub struct Run {
    pub peer: Rank,
    pub rect: Rect,
    /// The part's last run on show, which carries its label.
    pub is_last: bool,
}

/// The room that an area gets.
#[derive(Clone, Copy)]
pub struct Room {
    pub width: f64,
    /// With none, a buffer that does not fit into one line is only a strip.
    pub lines: usize,
    pub has_indices: bool,
    /// Whether to underline the parts, and name the ranks at their other ends.
    pub has_parts: bool,
    /// The position that must be on show.
    pub anchor: u64,
}

impl Grid {
    pub fn new(area: &Area, style: &Style, room: Room) -> Grid {
        let fits = style.natural_width(area) <= room.width + 0.5;
        if room.lines == 0 && (!fits || area.is_cut() || area.columns.is_some()) {
            let frame = Rect::new(0.0, 0.0, room.width, style.height);
            return Grid { frame, heat: Some(frame), first: room.anchor, columns: 1, ..Grid::default() };
        }
        let is_matrix = area.columns.is_some() && fits;
        let mut columns = columns(area, style, room.width, is_matrix);
        let lines = area.length.div_ceil(columns);
        let most_lines = if is_matrix { room.lines * 2 } else { room.lines.max(1) } as u64;
        let mut grid = Grid { is_matrix, has_indices: room.has_indices && area.is_array(), ..Grid::default() };
        let (mut shown, mut y) = (area.length, 0.0);
        if lines > most_lines || area.is_cut() {
            columns = if is_matrix { columns } else { columns.min(area.length.max(1)) };
            shown = columns * if is_matrix { most_lines.min(4) } else { 1 };
            let anchor = room.anchor.min(area.length.saturating_sub(1));
            let start = if area.is_cut() && !is_matrix { area.start_of_run(anchor) } else { 0 };
            grid.first = start + (anchor - start) / shown * shown;
            let labels = if style.density == Density::Roomy { style.density.index_height() } else { 0.0 };
            grid.heat = Some(Rect::new(0.0, labels, room.width, HEAT_HEIGHT));
            grid.has_indices = true;
            y = labels + HEAT_HEIGHT + 12.0;
        }
        grid.columns = columns as usize;
        let positions = grid.first..area.length.min(grid.first + shown);
        let peers = if room.has_parts { peers(area, positions) } else { positions.map(|_| None).collect() };
        grid.place(&peers, style, at(if is_matrix { area.row_label_width() } else { 0.0 }, y));
        grid
    }

    /// Whether all its cells stand in one line, or in the lines of a matrix.
    pub fn keeps_shape(&self, area: &Area) -> bool {
        self.is_matrix || (area.columns.is_none() && self.cells.len() <= self.columns)
    }

    pub fn cell(&self, position: u64) -> Option<Rect> {
        self.cells.get(usize::try_from(position.checked_sub(self.first)?).ok()?).copied()
    }

    /// The box around the cells, without their labels.
    pub fn body(&self) -> Rect {
        self.cells.iter().copied().reduce(Rect::joined).unwrap_or(self.frame)
    }

    /// The box around the cells that go to, or come from, each rank.
    pub fn parts(&self) -> Vec<(Rank, Rect)> {
        let mut parts: Vec<(Rank, Rect)> = Vec::new();
        for run in &self.runs {
            match parts.iter_mut().find(|(peer, _)| *peer == run.peer) {
                Some((_, rect)) => *rect = rect.joined(run.rect),
                None => parts.push((run.peer, run.rect)),
            }
        }
        parts
    }

    pub fn move_to(&mut self, x: f64, y: f64) {
        let runs = self.runs.iter_mut().map(|run| &mut run.rect);
        for rect in self.cells.iter_mut().chain(&mut self.heat).chain(runs).chain([&mut self.frame]) {
            *rect = rect.moved(x, y);
        }
    }

    /// `peers` has an entry for each cell.
    fn place(&mut self, peers: &[Option<Rank>], style: &Style, corner: Point) {
        let Point { x: left, mut y } = corner;
        for (line, line_peers) in peers.chunks(self.columns).enumerate() {
            if self.has_indices && (line == 0 || !self.is_matrix) {
                y += style.density.index_height();
            }
            let mut below: f64 = 0.0;
            for run in line_peers.chunk_by(|left, right| left == right) {
                let start = self.cells.len();
                let x = |cell: usize| left + (cell % self.columns) as f64 * style.pitch();
                self.cells
                    .extend((start..start + run.len()).map(|cell| Rect::new(x(cell), y, style.width, style.height)));
                if let Some(&Some(peer)) = run.first() {
                    let is_last = !peers[self.cells.len()..].contains(&Some(peer));
                    let rect = Rect::new(x(start), y, run.len() as f64 * style.pitch() - style.gap, style.height);
                    self.runs.push(Run { peer, rect, is_last });
                    below = below.max(if is_last { style.density.part_height() } else { 5.0 });
                }
            }
            y += style.height + style.gap + below;
        }
        let width = self.cells.iter().chain(&self.heat).map(|rect| rect.right()).fold(style.width, f64::max);
        self.frame = Rect::new(0.0, 0.0, width, (y - style.gap).max(style.height));
    }
}

/// Lines break between parts where they can.
fn columns(area: &Area, style: &Style, width: f64, is_matrix: bool) -> u64 {
    let fitting = (((width + style.gap + 0.5) / style.pitch()) as u64).max(1);
    let part = area.parts().next().map_or(1, |part| part.moved.max(1));
    match area.columns {
        Some(columns) if is_matrix => columns,
        _ if area.length <= fitting => fitting,
        _ if area.parts().count() > 1 && part <= fitting => {
            area.length.div_ceil(area.length.div_ceil(fitting / part * part)).next_multiple_of(part)
        }
        _ => area.length.div_ceil(area.length.div_ceil(fitting)),
    }
}

/// The rank at the other end of each position, where the area is shared out among several.
pub fn peers(area: &Area, positions: Range<u64>) -> Vec<Option<Rank>> {
    let mut by_element = vec![None; area.buffer.before.len()];
    let mut is_shared_out = area.parts().count() > 1;
    for part in area.parts() {
        for &element in &part.elements {
            if let Some(peer) = by_element.get_mut(element as usize) {
                is_shared_out &= std::mem::replace(peer, part.peer).is_none();
            }
        }
    }
    let peer = |position: u64| match area.content(position) {
        Content::Recorded(element) if is_shared_out => by_element[element],
        _ => None,
    };
    positions.map(peer).collect()
}
