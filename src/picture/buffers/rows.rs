//! Lays out a row per rank, with before and after side by side and room for arrows between them.

use super::area::{Area, Side};
use super::exchange::Exchange;
use super::groups::{Group, Row};
use super::layout::{Column, HEADING_HEIGHT, Layout, Material, Plan, Seat};
use super::style::Density;
use crate::picture::geometry::{Rect, at};
use crate::picture::shape::Font;
use crate::picture::{Sheet, values};
use crate::say;

const LEAST_MIDDLE: f64 = 64.0;
const MOST_MIDDLE: f64 = 190.0;
/// What a heading, or the words for a rank that gets nothing, would like.
const WORDS_WIDTH: f64 = 170.0;
const WIDEST_STRETCHED_CELL: f64 = 72.0;
const RIGHT_MARGIN: f64 = 10.0;

pub fn layout(sheet: &Sheet, material: Material, plan: Plan, panes: usize) -> Layout {
    let pane = sheet.width / panes as f64;
    let label_width = label_width(sheet, material, plan.density);
    let columns = columns(sheet, material, plan, label_width + 4.0, pane);
    let mut layout = Layout::unplaced(material, plan, columns, [1, 1]);
    let [before, after] = columns;
    let right = after.x + after.width + RIGHT_MARGIN;
    let spacing = spacing(material, plan.density);
    let (title, padding) = if plan.density.is_tight() { (24.0, 6.0) } else { (30.0, 14.0) };
    let mut top = HEADING_HEIGHT - if material.groups[0].communicator.is_some() { 8.0 } else { 0.0 };
    for (number, group) in material.groups.iter().enumerate() {
        let shift = (number % panes) as f64 * pane;
        if number < panes {
            layout.headings.push((Side::Before, Rect::new(shift + before.x, 0.0, after.x - before.x - 8.0, 18.0)));
            layout.headings.push((Side::After, Rect::new(shift + after.x, 0.0, right - after.x, 18.0)));
        } else if number % panes == 0 {
            top = layout.height + padding;
        }
        let mut y = top + if group.communicator.is_some() { title } else { 0.0 };
        for &row in &group.rows {
            let area = |side| Some((row.area(side)?, side, shift + columns[side as usize].x));
            let (middle, bottom) = layout.place_line(&Side::BOTH.into_iter().filter_map(area).collect::<Vec<_>>(), y);
            layout.seats.push(Seat { group: number, row, centre: at(shift + label_width - 21.0, middle) });
            y = bottom + spacing;
        }
        y += padding - spacing;
        layout.shifts[number] = shift;
        layout.frames.push((number, Rect::new(shift + 1.0, top, right - 5.0, y - top)));
        layout.width = layout.width.max(shift + right);
        layout.height = layout.height.max(y);
    }
    layout
}

/// What is said of a rank beside its number.
pub fn note(sheet: &Sheet, group: &Group, row: &Row) -> Option<String> {
    let local =
        || group.communicator?.local_rank(row.rank).map(|local| say!(sheet.wording, "rank-in-group", rank = local));
    row.is_root.then(|| say!(sheet.wording, "root")).or_else(local)
}

/// A note stands beneath its disc or, in tight rows, before it.
fn label_width(sheet: &Sheet, material: Material, density: Density) -> f64 {
    let notes = material.groups.iter().flat_map(|group| group.rows.iter().filter_map(|row| note(sheet, group, row)));
    let beside = if density.is_tight() { 40.0 } else { 14.0 };
    let inset = if material.groups.iter().any(|group| group.communicator.is_some()) { 6.0 } else { 0.0 };
    notes.map(|note| Font::SMALL.width(&note) + beside).fold(sheet.label_width() + inset, f64::max)
}

fn spacing(material: Material, density: Density) -> f64 {
    match material.row_count() {
        0..=6 if density.is_tight() => 7.0,
        _ if density.is_tight() => 2.5,
        0..=4 => 22.0,
        _ if material.groups.iter().any(|group| group.communicator.is_some()) => 16.0,
        _ => 12.0,
    }
}

fn least_middle<'a>(exchange: &Exchange<'a>) -> f64 {
    // Where all send to all, the hub has the call's name.
    let is_shared = exchange.suppliers.iter().filter(|suppliers| suppliers.len() > 4).count() > 1;
    let hub = |area: &Area<'a>| area.call.op.as_deref().or(is_shared.then_some(&area.call.name));
    let operations = exchange.areas.iter().filter_map(hub);
    let pill = |operation| {
        (Font::NAME.width(values::without_prefix(operation)) + if is_shared { 60.0 } else { 76.0 }).min(MOST_MIDDLE)
    };
    operations.map(pill).fold(LEAST_MIDDLE, f64::max)
}

/// Shares the width out by need. Where there are many rows, what is left over widens the cells and the middle.
fn columns(sheet: &Sheet, material: Material, plan: Plan, left: f64, pane: f64) -> [Column; 2] {
    let (exchange, room) = (material.exchange, pane - left - RIGHT_MARGIN);
    let mut columns = Side::BOTH.map(|side| Column::new(sheet, exchange, side, plan));
    let is_tall = material.row_count() > 6;
    let most_middle = if is_tall { MOST_MIDDLE.max(room * 0.26) } else { MOST_MIDDLE };
    let stretch = (room - most_middle) / (columns[0].width + columns[1].width);
    if is_tall && stretch > 1.0 {
        columns = Side::BOTH.map(|side| {
            let (column, cell) = (columns[side as usize], columns[side as usize].style.width);
            column.with_cells(exchange, side, (cell * stretch).min(WIDEST_STRETCHED_CELL).floor().max(cell))
        });
    }
    let [mut before, mut after] = columns;
    let shared = room - least_middle(exchange);
    before.width = before.width.max(50.0).min((shared / 2.0).max(shared - after.width.max(50.0)));
    after.width = after.width.max(50.0).min(shared - before.width);
    let spare = shared - before.width - after.width;
    let for_words = (WORDS_WIDTH - after.width).min(spare / 2.0).max(0.0);
    before.x = left;
    after.x = left + before.width + (room - before.width - after.width - for_words).min(most_middle);
    after.width = after.width.max(WORDS_WIDTH).min(left + room - after.x);
    [before, after]
}
