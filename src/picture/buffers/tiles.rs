//! Lays out all that is sent above all that is received, with as many ranks in a line as fit.

use super::NARROWEST;
use super::area::{Area, Side};
use super::layout::{Column, HEADING_HEIGHT, Layout, Material, Plan, Seat};
use crate::mpi::Rank;
use crate::picture::Sheet;
use crate::picture::flow::Flow;
use crate::picture::geometry::{Rect, at};

/// Between the two sides, for the arrow that names the call.
pub const MIDDLE_HEIGHT: f64 = 30.0;
/// Of the note that names the other end of a message.
const PEER_WIDTH: f64 = 38.0;
const WIDEST_STRIP: f64 = 160.0;
const TITLE_HEIGHT: f64 = 22.0;
const NARROWEST_FRAME: f64 = 140.0;

/// The measures that the tiles of one side share.
#[derive(Clone, Copy)]
struct Tiling {
    side: Side,
    column: Column,
    /// From a tile's edge to its cells.
    label_width: f64,
    pitch: f64,
    per_line: usize,
}

pub fn layout(sheet: &Sheet, material: Material, plan: Plan) -> Layout {
    let tilings = Side::BOTH.map(|side| Tiling::new(sheet, material, plan, side));
    let mut layout = Layout::unplaced(material, plan, tilings.map(|it| it.column), tilings.map(|it| it.per_line));
    for tiling in tilings.into_iter().filter(|tiling| material.exchange.on(tiling.side).next().is_some()) {
        layout.height += if layout.headings.is_empty() { 0.0 } else { MIDDLE_HEIGHT };
        layout.headings.push((tiling.side, Rect::new(1.0, layout.height, 0.0, 18.0)));
        tiling.place(sheet, material, &mut layout);
    }
    let used = layout.frames.iter().map(|(_, frame)| frame.right() + 1.0).fold(NARROWEST, f64::max);
    layout.width = used.min(sheet.width);
    // The arrow between the sides stands in the middle.
    layout.headings.iter_mut().for_each(|(_, heading)| heading.width = layout.width / 2.0 - 8.0);
    layout
}

/// No arrow joins two tiles, so each names the other end of its message.
pub fn peer(area: &Area) -> Option<Rank> {
    area.parts().next()?.peer.filter(|_| area.call.collective.is_none())
}

impl Tiling {
    fn new(sheet: &Sheet, material: Material, plan: Plan, side: Side) -> Tiling {
        let mut column = Column::new(sheet, material.exchange, side, plan);
        let (label_width, gap) = if plan.density.is_tight() { (24.0, 10.0) } else { (31.0, 16.0) };
        let note = if material.exchange.on(side).any(|area| peer(area).is_some()) { PEER_WIDTH } else { 0.0 };
        let room = sheet.width - 14.0;
        let widest = room - label_width - note;
        let strip = ((room + gap) / 4.0 - label_width - note - gap).clamp(column.style.width, WIDEST_STRIP);
        column.width = column.width.min(if column.is_bare() { strip } else { widest });
        let pitch = label_width + column.width + note + gap;
        let most = material.groups.iter().map(|group| group.areas(side).count()).max().unwrap_or(0);
        // Lines of equal length, so that the eye can count them.
        let fitting = (((room + gap + 0.5) / pitch) as usize).max(1);
        let per_line = most.div_ceil(most.div_ceil(fitting).max(1)).max(1);
        Tiling { side, column, label_width, pitch, per_line }
    }

    fn place(&self, sheet: &Sheet, material: Material, layout: &mut Layout) {
        let spacing = if layout.plan.density.is_tight() { 4.0 } else { 10.0 };
        let mut flow = Flow::new(at(1.0, layout.height + HEADING_HEIGHT - 8.0), sheet.width - 2.0, 6.0);
        for (number, group) in material.groups.iter().enumerate() {
            let tiles: Vec<_> = group.rows.iter().filter_map(|&row| Some((row, row.area(self.side)?))).collect();
            if tiles.is_empty() {
                continue;
            }
            let is_framed = group.communicator.is_some();
            let width = tiles.len().min(self.per_line) as f64 * self.pitch + 2.0;
            let width = width.max(if is_framed { NARROWEST_FRAME } else { 0.0 }).min(sheet.width - 2.0);
            let corner = flow.place(width);
            let x = |nth: usize| corner.x + 5.0 + nth as f64 * self.pitch;
            let mut y = corner.y + if is_framed { TITLE_HEIGHT } else { 0.0 } + 2.0;
            for line in tiles.chunks(self.per_line) {
                let areas =
                    line.iter().enumerate().map(|(nth, &(_, area))| (area, self.side, x(nth) + self.label_width));
                let (middle, bottom) = layout.place_line(&areas.collect::<Vec<_>>(), y);
                let centre = |nth: usize| at(x(nth) + self.label_width / 2.0 - 4.0, middle);
                let seat = |(nth, &(row, _))| Seat { group: number, row, centre: centre(nth) };
                layout.seats.extend(line.iter().enumerate().map(seat));
                y = bottom + spacing;
            }
            layout.frames.push((number, Rect::new(corner.x, corner.y, width, y - corner.y)));
            flow.reach(y);
        }
        layout.height = flow.bottom;
    }
}
