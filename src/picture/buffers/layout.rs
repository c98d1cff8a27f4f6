//! Places the areas: a row per rank with before and after side by side, or one above the other on a phone.

use super::area::{Area, Side};
use super::exchange::Exchange;
use super::grid::{Density, Grid, Room, Style};
use crate::mpi::Rank;
use crate::picture::geometry::Rect;
use crate::picture::shape::Font;
use crate::picture::{Sheet, values};
use crate::trace::{Call, CollectiveKey, CommunicatorInfo};

pub const CAPTION_HEIGHT: f64 = 17.0;
const HEADING_HEIGHT: f64 = 32.0;
const LEAST_MIDDLE: f64 = 64.0;

const MOST_MIDDLE: f64 = 190.0;

pub struct Layout<'a> {
    pub is_stacked: bool,
    pub before: Column,
    pub after: Column,
    /// For each area of the exchange.
    pub grids: Vec<Grid>,
    pub groups: Vec<Group<'a>>,
    pub height: f64,
}

#[derive(Clone, Copy)]
pub struct Column {
    pub x: f64,
    /// Of its heading.
    pub y: f64,
    pub width: f64,
    pub style: Style,
    /// Its areas differ in name or call, so each says which it is.
    pub has_captions: bool,
    lines: usize,
}

/// The ranks of one collective, or all ranks where messages go from one to another.
pub struct Group<'a> {
    pub collective: Option<CollectiveKey>,
    /// A one-sided call that combines has a before and an after of its own, as others change the same window.
    accumulation: Option<usize>,
    /// Only where it is not all ranks.
    pub communicator: Option<&'a CommunicatorInfo>,
    pub rows: Vec<Row>,
    /// One, or one for each side where they are stacked.
    pub frames: Vec<Rect>,
}

#[derive(Clone, Copy)]
pub struct Row {
    pub rank: Rank,
    pub before: Option<usize>,
    pub after: Option<usize>,
    /// The middle of its first line of cells on each side; the same, unless the sides are stacked.
    pub before_y: Option<f64>,
    pub after_y: Option<f64>,
}

impl<'a> Layout<'a> {
    /// `anchors` has, for each area, a position that must be on show.
    pub fn new(sheet: &Sheet<'a>, exchange: &Exchange<'a>, anchors: &[u64]) -> Layout<'a> {
        let groups = groups(sheet, exchange);
        let rows = groups.iter().map(|group| group.rows.len()).sum();
        let is_stacked = sheet.is_narrow() && !fits_side_by_side(sheet, exchange);
        let (before, after) = columns(sheet, exchange, rows, is_stacked);
        let mut layout = Layout { is_stacked, before, after, grids: Vec::new(), groups, height: 0.0 };
        for (index, (area, &anchor)) in exchange.areas.iter().zip(anchors).enumerate() {
            let Column { width, style, lines, .. } = *layout.column(area.side);
            let mut drawn = layout.groups.iter().flat_map(|group| &group.rows);
            let first_drawn = drawn.find_map(|row| if area.side == Side::Before { row.before } else { row.after });
            let is_like_earlier = first_drawn.is_some_and(|first| {
                first != index
                    && exchange.areas[first].index(0) == area.index(0)
                    && exchange.areas[first].length >= area.length
            });
            let is_one_line = style.natural_width(area) <= width && area.columns.is_none();
            let has_indices = !(is_like_earlier && is_one_line && rows > 3);
            layout.grids.push(Grid::new(area, &style, Room { width, lines, has_indices, anchor }));
        }
        if layout.is_stacked {
            layout.place(&[Side::Before]);
            layout.height += 48.0;
            layout.after.y = layout.height;
            layout.place(&[Side::After]);
        } else {
            layout.place(&[Side::Before, Side::After]);
        }
        layout
    }

    pub fn column(&self, side: Side) -> &Column {
        if side == Side::Before { &self.before } else { &self.after }
    }

    /// Whether every buffer has cells of full size, and none wraps.
    pub fn is_roomy(&self) -> bool {
        let is_one_line = |grid: &Grid| grid.heat.is_none() && (grid.is_matrix || grid.cells.len() <= grid.columns);
        !self.is_stacked && self.before.style.density == Density::Roomy && self.grids.iter().all(is_one_line)
    }

    fn place(&mut self, sides: &[Side]) {
        let (before, after) = (self.before, self.after);
        let row_count: usize = self.groups.iter().map(|group| group.rows.len()).sum();
        let spacing = match row_count {
            _ if self.is_stacked && row_count <= 16 => 12.0,
            0..=4 => 22.0,
            5..=16 if self.groups.iter().any(|group| group.communicator.is_some()) => 18.0,
            5..=16 => 12.0,
            _ => 4.0,
        };
        let mut y = self.height + HEADING_HEIGHT;
        for group in &mut self.groups {
            let top = y;
            y += if group.communicator.is_some() { 32.0 } else { 0.0 };
            for row in &mut group.rows {
                let areas = [(Side::Before, row.before, before), (Side::After, row.after, after)];
                let shown = areas.into_iter().filter(|(side, ..)| sides.contains(side));
                let areas: Vec<(usize, Column)> = shown.filter_map(|(_, area, column)| Some((area?, column))).collect();
                if areas.is_empty() && self.is_stacked {
                    continue;
                }
                let middle = y + place_row(&mut self.grids, &areas, y, before.style.height);
                row.before_y = row.before_y.or(sides.contains(&Side::Before).then_some(middle));
                row.after_y = sides.contains(&Side::After).then_some(middle);
                let bottoms = areas.iter().map(|&(area, _)| self.grids[area].frame.bottom());
                y = bottoms.fold(middle + before.style.height / 2.0, f64::max) + spacing;
            }
            y += if group.communicator.is_some() { 16.0 } else { 8.0 } - spacing;
            group.frames.push(Rect::new(1.0, top, after.x + after.width + 5.0, y - top));
            y += 16.0;
        }
        self.height = y - 16.0;
    }
}

/// Lines up the first cells of a row's areas, and gives the distance from `top` to their middle.
fn place_row(grids: &mut [Grid], areas: &[(usize, Column)], top: f64, empty_height: f64) -> f64 {
    let to_middle = |grid: &Grid| grid.cells.first().unwrap_or(&grid.frame).centre().y;
    let captioned = |column: &Column| if column.has_captions { CAPTION_HEIGHT } else { 0.0 };
    let drops = areas.iter().map(|(area, column)| captioned(column) + to_middle(&grids[*area]));
    let drop = drops.fold(empty_height / 2.0, f64::max);
    for (area, column) in areas {
        let y = top + drop - to_middle(&grids[*area]);
        grids[*area].move_to(column.x, y);
    }
    drop
}

fn groups<'a>(sheet: &Sheet<'a>, exchange: &Exchange<'a>) -> Vec<Group<'a>> {
    let mut groups: Vec<Group> = Vec::new();
    let areas =
        exchange.areas.iter().enumerate().map(|(index, area)| (area.call, area.rank(), Some((index, area.side))));
    let is_drawn = |call: &&Call| {
        call.collective.is_some() && exchange.areas.iter().any(|area| area.call.collective == call.collective)
    };
    let bystanders = sheet.calls().filter(is_drawn).map(|call| (call, call.rank, None));
    for (call, rank, area) in bystanders.chain(areas) {
        let is_part = |communicator: &&CommunicatorInfo| communicator.members.len() < sheet.recording.lanes.len();
        let communicator = call.collective.and(sheet.recording.communicator(call)).filter(is_part);
        let accumulation =
            area.map(|(area, _)| exchange.areas[area].id).filter(|_| call.op.is_some() && call.collective.is_none());
        let known = groups
            .iter()
            .position(|group| (group.collective, group.accumulation) == (call.collective, accumulation))
            .unwrap_or(groups.len());
        if known == groups.len() {
            groups.push(Group {
                collective: call.collective,
                accumulation,
                communicator,
                rows: Vec::new(),
                frames: Vec::new(),
            });
        }
        let order =
            |rank: Rank| (communicator.and_then(|it| it.members.iter().position(|&member| member == rank)), rank);
        let rows = &mut groups[known].rows;
        let has_room = |row: &Row| match area {
            Some((_, Side::Before)) => row.before.is_none(),
            Some((_, Side::After)) => row.after.is_none(),
            None => true,
        };
        let place = rows.iter().position(|row| row.rank == rank && has_room(row)).unwrap_or_else(|| {
            let place = rows.partition_point(|row| order(row.rank) <= order(rank));
            rows.insert(place, Row { rank, before: None, after: None, before_y: None, after_y: None });
            place
        });
        match area {
            Some((area, Side::Before)) => rows[place].before = Some(area),
            Some((area, Side::After)) => rows[place].after = Some(area),
            None => {}
        }
    }
    groups
}

fn fits_side_by_side(sheet: &Sheet, exchange: &Exchange) -> bool {
    let width = |side: Side| {
        wish(&exchange.areas.iter().filter(|area| area.side == side).collect::<Vec<_>>(), Density::Medium).width
    };
    sheet.label_width() + width(Side::Before) + least_middle(exchange) + width(Side::After) + 14.0 <= sheet.width
}

fn least_middle(exchange: &Exchange) -> f64 {
    let operations = exchange.areas.iter().filter_map(|area| area.call.op.as_deref());
    let pill = |operation| (Font::NAME.width(values::without_prefix(operation)) + 76.0).min(MOST_MIDDLE);
    operations.map(pill).fold(LEAST_MIDDLE, f64::max)
}

/// Takes the largest cells at which nothing wraps, and shares the width out by need.
fn columns(sheet: &Sheet, exchange: &Exchange, rows: usize, is_stacked: bool) -> (Column, Column) {
    let (left, least_middle) = (sheet.label_width() + 4.0, least_middle(exchange));
    let room = sheet.width - left - 10.0;
    let side = |side: Side| exchange.areas.iter().filter(|area| area.side == side).collect::<Vec<_>>();
    let (senders, receivers) = (side(Side::Before), side(Side::After));
    let wishes = |density| (wish(&senders, density), wish(&receivers, density));
    let fits = |(before, after): &(Column, Column)| match is_stacked {
        true => before.width.max(after.width) <= room,
        false => before.width + least_middle + after.width <= room,
    };
    let has_matrix = exchange.areas.iter().any(|area| area.columns.is_some_and(|columns| area.length > 4 * columns));
    let densities: &[Density] = match rows {
        0..=16 if has_matrix => &[Density::Medium, Density::Dense],
        0..=6 => &[Density::Roomy, Density::Medium],
        7..=16 => &[Density::Medium],
        _ => &[Density::Dense],
    };
    let is_long = exchange.areas.iter().any(|area| area.is_cut());
    let fallback = if is_long || rows > 16 { densities[0] } else { Density::Medium };
    let (mut before, mut after) =
        densities.iter().map(|&density| wishes(density)).find(fits).unwrap_or_else(|| wishes(fallback));
    if is_stacked {
        return (Column { x: left, width: room, ..before }, Column { x: left, width: room, ..after });
    }
    let shared = room - least_middle;
    before.width = before.width.min((shared / 2.0).max(shared - after.width));
    after.width = after.width.min(shared - before.width);
    before.x = left;
    after.x = left + before.width + (room - before.width - after.width).min(MOST_MIDDLE);
    after.width = left + room - after.x;
    (before, after)
}

fn wish(areas: &[&Area], density: Density) -> Column {
    let style = Style::new(areas, density);
    let has_captions = areas.windows(2).any(|pair| pair[0].name() != pair[1].name());
    // The heading before may reach into the middle; a caption may not, as arrows pass there.
    let words = |area: &Area| match (has_captions, area.side) {
        (true, _) => Font::NAME.width(area.name().unwrap_or("")) + if area.is_in_place() { 76.0 } else { 0.0 },
        (false, Side::Before) => 0.0,
        (false, Side::After) => Font::NAME.width(area.name().unwrap_or("")) + 54.0,
    };
    let width = areas.iter().map(|area| style.natural_width(area).max(words(area).min(170.0))).fold(50.0, f64::max);
    Column { x: 0.0, y: 0.0, width, style, has_captions, lines: (12 / areas.len().max(1)).clamp(1, 6) }
}
