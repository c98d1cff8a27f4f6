//! Where the areas and their labels stand under one plan. `rows` and `tiles` make the two kinds.

use super::area::{Area, Side};
use super::exchange::Exchange;
use super::grid::{self, Grid, Room};
use super::groups::{Group, Row};
use super::style::{Density, Style};
use crate::picture::Sheet;
use crate::picture::geometry::{Point, Rect};
use crate::picture::shape::Font;

pub const HEADING_HEIGHT: f64 = 30.0;

/// What every layout of a step is made from.
#[derive(Clone, Copy)]
pub struct Material<'a> {
    pub exchange: &'a Exchange<'a>,
    pub groups: &'a [Group<'a>],
    /// For each area, a position that must be on show.
    pub anchors: &'a [u64],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plan {
    pub arrangement: Arrangement,
    pub density: Density,
    pub scale: f64,
    /// Where many ranks have long buffers, each is only a strip.
    pub is_bare: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Arrangement {
    /// A row per rank, with arrows from before to after. So many groups stand side by side.
    Rows { panes: usize },
    /// All that is sent above, and all that is received below, with as many ranks in a line as fit.
    Tiles,
}

pub struct Layout {
    pub plan: Plan,
    /// By side.
    pub columns: [Column; 2],
    /// For each area of the exchange.
    pub grids: Vec<Grid>,
    /// For each group, how far it stands to the right of the columns.
    pub shifts: Vec<f64>,
    /// Each with the room that it has.
    pub headings: Vec<(Side, Rect)>,
    /// Each with its group.
    pub frames: Vec<(usize, Rect)>,
    pub seats: Vec<Seat>,
    pub width: f64,
    pub height: f64,
}

#[derive(Clone, Copy)]
pub struct Column {
    pub x: f64,
    pub width: f64,
    pub style: Style,
    /// Its areas differ in name, so each says which it is.
    pub has_captions: bool,
    caption_width: f64,
    lines: usize,
}

/// Where a rank is named: the middle of its disc.
pub struct Seat {
    pub group: usize,
    pub row: Row,
    pub centre: Point,
}

impl Material<'_> {
    pub fn row_count(&self) -> usize {
        self.groups.iter().map(|group| group.rows.len()).sum()
    }
}

impl Column {
    /// As wide as it would like to be.
    pub fn new(sheet: &Sheet, exchange: &Exchange, side: Side, plan: Plan) -> Column {
        let areas = exchange.on(side);
        let titles: Vec<String> = areas.clone().map(|area| area.title(sheet.wording)).collect();
        let has_captions = titles.windows(2).any(|pair| pair[0] != pair[1]);
        let caption = |(area, title): (&Area, &String)| Font::NAME.width(title) + 76.0 * f64::from(area.is_in_place());
        let captions = areas.clone().zip(&titles).filter(|_| has_captions).map(caption);
        let caption_width = captions.fold(0.0, f64::max).min(170.0);
        let lines = match areas.clone().count() {
            3.. if plan.is_bare => 0,
            count => (12 / count.max(1)).clamp(1, 6),
        };
        let style = Style::new(areas, plan.density, sheet.focus.reveal);
        Column { x: 0.0, width: 0.0, style, has_captions, caption_width, lines }.with_cells(exchange, side, style.width)
    }

    pub fn with_cells(self, exchange: &Exchange, side: Side, cell_width: f64) -> Column {
        let style = self.style.widened(cell_width);
        let width = exchange.on(side).map(|area| style.natural_width(area)).fold(self.caption_width, f64::max);
        Column { style, width: width.max(cell_width), ..self }
    }

    pub fn is_bare(&self) -> bool {
        self.lines == 0
    }

    pub fn caption_height(&self) -> f64 {
        if self.has_captions { self.style.density.index_height() + 1.0 } else { 0.0 }
    }
}

impl Layout {
    /// With grids that have yet to be placed. `per_line` tells for each side how many areas stand side by side.
    pub fn unplaced(material: Material, plan: Plan, columns: [Column; 2], per_line: [usize; 2]) -> Layout {
        let Material { exchange, groups, anchors } = material;
        let mut grids: Vec<Grid> = exchange.areas.iter().map(|_| Grid::default()).collect();
        let rows = material.row_count();
        for (group, side) in groups.iter().flat_map(|group| Side::BOTH.map(|side| (group, side))) {
            let (Column { width, style, lines, .. }, step) = (columns[side as usize], per_line[side as usize]);
            let areas: Vec<usize> = group.areas(side).collect();
            let plain = |nth: usize| {
                let area = &exchange.areas[*areas.get(nth)?];
                (area.columns.is_none() && !area.is_cut() && style.natural_width(area) <= width).then_some(area)
            };
            // Labels that would only repeat those straight above or below are left out: indices, for a whole line.
            let repeats_indices = |nth: usize| {
                let above = plain(nth).zip(nth.checked_sub(step).and_then(plain)).filter(|_| rows > 3);
                above.is_some_and(|(own, above)| shares_indices(own, above))
            };
            let repeats: Vec<bool> = (0..areas.len()).map(repeats_indices).collect();
            for (nth, &index) in areas.iter().enumerate() {
                let has_indices = repeats[nth - nth % step..].iter().take(step).any(|repeats| !repeats);
                let below = plain(nth).zip(plain(nth + step)).filter(|_| rows > 6);
                let has_parts = below.is_none_or(|(own, below)| peers(own) != peers(below));
                let room = Room { width, lines, has_indices, has_parts, anchor: anchors[index] };
                grids[index] = Grid::new(&exchange.areas[index], &style, room);
            }
        }
        let (headings, frames, seats) = Default::default();
        Layout {
            plan,
            columns,
            grids,
            shifts: vec![0.0; groups.len()],
            headings,
            frames,
            seats,
            width: 0.0,
            height: 0.0,
        }
    }

    pub fn column(&self, side: Side) -> &Column {
        &self.columns[side as usize]
    }

    /// Puts areas side by side, each at its `x`, with their first cells level.
    /// Gives the middle of those cells, and the bottom of it all.
    pub fn place_line(&mut self, areas: &[(usize, Side, f64)], top: f64) -> (f64, f64) {
        let to_middle = |grid: &Grid| grid.cells.first().unwrap_or(&grid.frame).centre().y;
        let half = self.plan.density.cell_height() / 2.0;
        let drops =
            areas.iter().map(|&(area, side, _)| self.column(side).caption_height() + to_middle(&self.grids[area]));
        let middle = top + drops.fold(half, f64::max);
        let mut bottom = middle + half;
        for &(area, _, x) in areas {
            let grid = &mut self.grids[area];
            grid.move_to(x, middle - to_middle(grid));
            bottom = bottom.max(grid.frame.bottom());
        }
        (middle, bottom)
    }
}

fn shares_indices(own: &Area, above: &Area) -> bool {
    above.is_array()
        && above.length >= own.length
        && (0..own.length).all(|position| own.index(position) == above.index(position))
        && [0, own.length.saturating_sub(1)].iter().all(|&end| own.subscript(end) == above.subscript(end))
}

fn peers(area: &Area) -> Vec<Option<crate::mpi::Rank>> {
    grid::peers(area, 0..area.length)
}
