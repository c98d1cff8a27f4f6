//! Chooses the most readable layout that fits the sheet.

use super::layout::{Arrangement, Layout, Material, Plan};
use super::style::Density::{self, Dense, Low, Medium, Roomy};
use super::{rows, tiles};
use crate::picture::Sheet;

/// So many rows are never strips. If they fit in no form, they keep their size, and the reader scrolls.
const FEW_ROWS: usize = 6;
/// So many ranks always have values that can be read.
const READABLE_RANKS: usize = 16;
/// Kept free for the legend.
const LEGEND_HEIGHT: f64 = 24.0;
const NARROWEST_SHEET: f64 = 240.0;
/// It leaves room for a short name.
const NARROWEST_HEADING: f64 = 90.0;
const MOST_PANES: usize = 4;
/// Each with its scale.
const ROW_SIZES: [(Density, f64); 10] = [
    (Roomy, 1.5),
    (Roomy, 1.3),
    (Roomy, 1.15),
    (Roomy, 1.0),
    (Medium, 1.15),
    (Medium, 1.0),
    (Low, 1.3),
    (Low, 1.15),
    (Low, 1.0),
    (Dense, 1.0),
];
const TILE_SIZES: [(Density, f64); 7] =
    [(Roomy, 1.0), (Medium, 1.0), (Low, 1.0), (Dense, 1.0), (Dense, 0.9), (Dense, 0.8), (Dense, 0.7)];

/// What is wrong with a layout, the gravest fault first.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
struct Faults {
    /// In pixels of the page; with few rows, only whether there is any.
    overflow: f64,
    is_bare: bool,
    hides_cells: bool,
    breaks_matrix: bool,
}

/// The first plan without faults, or else that with the slightest.
pub fn fitting(sheet: &Sheet, material: Material) -> Layout {
    let mut best: Option<(Faults, Layout)> = None;
    for plan in plans(sheet, material) {
        let layout = lay_out(sheet, material, plan);
        let Some(faults) = faults(sheet, material, &layout) else { continue };
        if faults == Faults::default() {
            return layout;
        }
        best = best.filter(|(least, _)| *least <= faults).or(Some((faults, layout)));
    }
    best.map_or_else(|| lay_out(sheet, material, plan(Arrangement::Tiles, Dense, 1.0)), |(_, layout)| layout)
}

/// With cells of full size and, if the width allows, with arrows, however high that makes it.
pub fn full(sheet: &Sheet, material: Material) -> Layout {
    let layout = lay_out(sheet, material, plan(Arrangement::Rows { panes: 1 }, Medium, 1.0));
    if is_usable(sheet, material, &layout) {
        layout
    } else {
        lay_out(sheet, material, plan(Arrangement::Tiles, Medium, 1.0))
    }
}

/// Whether [`full`] would show more.
pub fn is_reduced(sheet: &Sheet, layout: &Layout) -> bool {
    layout.plan.density.is_tight() || (layout.plan.arrangement == Arrangement::Tiles && !sheet.is_narrow())
}

/// `sheet` as a layout of this scale sees it.
pub fn scaled<'a>(sheet: &Sheet<'a>, scale: f64) -> Sheet<'a> {
    Sheet { width: (sheet.width / scale).floor(), height: sheet.height / scale, ..*sheet }
}

fn plan(arrangement: Arrangement, density: Density, scale: f64) -> Plan {
    Plan { arrangement, density, scale, is_bare: false }
}

/// From the most readable to the smallest.
fn plans(sheet: &Sheet, material: Material) -> Vec<Plan> {
    let is_few = material.row_count() <= FEW_ROWS;
    let least_scale = if sheet.in_view().len() <= READABLE_RANKS || is_few { 0.9 } else { 0.7 };
    let in_rows = ROW_SIZES.into_iter().filter(|&(density, scale)| suits_rows(sheet, material, density, scale));
    let in_panes = |(density, scale)| {
        (1..=material.groups.len().min(MOST_PANES)).map(move |panes| plan(Arrangement::Rows { panes }, density, scale))
    };
    let in_tiles = TILE_SIZES.map(|(density, scale)| plan(Arrangement::Tiles, density, scale));
    let mut plans: Vec<Plan> = in_rows.flat_map(in_panes).collect();
    plans.extend(in_tiles);
    if !is_few {
        let bare = [plan(Arrangement::Rows { panes: 1 }, Low, 1.0)].into_iter().chain(in_tiles);
        plans.extend(bare.filter(|plan| plan.density.is_tight()).map(|plan| Plan { is_bare: true, ..plan }));
    }
    plans.retain(|plan| plan.scale >= least_scale && sheet.width / plan.scale >= NARROWEST_SHEET);
    plans
}

/// Rules out early what would be ugly or could never fit.
fn suits_rows(sheet: &Sheet, material: Material, density: Density, scale: f64) -> bool {
    let (rows, areas) = (material.row_count(), &material.exchange.areas);
    let rows_in_a_pane = rows / material.groups.len().min(MOST_PANES);
    match density {
        // Magnifying is not worth the words that a narrow sheet leaves out.
        _ if scaled(sheet, scale).is_narrow() != sheet.is_narrow() => false,
        _ if rows > FEW_ROWS => rows_in_a_pane as f64 * density.cell_height() * scale < sheet.height,
        Roomy => areas.iter().all(|area| area.columns.is_none_or(|columns| area.length <= 4 * columns)),
        Medium => scale == 1.0,
        // On a phone, large tiles are easier to read than small rows.
        Low | Dense => scale == 1.0 && !sheet.is_narrow(),
    }
}

fn lay_out(sheet: &Sheet, material: Material, plan: Plan) -> Layout {
    let sheet = &scaled(sheet, plan.scale);
    match plan.arrangement {
        Arrangement::Rows { panes } => rows::layout(sheet, material, plan, panes),
        Arrangement::Tiles => tiles::layout(sheet, material, plan),
    }
}

/// Cells that are large, or have little room beside them, are only worth it if no line has to wrap.
fn is_usable(sheet: &Sheet, material: Material, layout: &Layout) -> bool {
    let Plan { arrangement, density, scale, is_bare } = layout.plan;
    let is_squeezed = matches!(arrangement, Arrangement::Rows { panes } if panes > 1 || sheet.is_narrow());
    let is_large = density == Roomy || scale > 1.0;
    let may_cut = !is_squeezed && scale == 1.0;
    if is_squeezed && layout.headings.iter().any(|(_, room)| room.width < NARROWEST_HEADING) {
        return false;
    }
    let mut grids = material.exchange.areas.iter().zip(&layout.grids);
    grids.all(|(area, grid)| {
        let keeps_shape = grid.keeps_shape(area) && (grid.heat.is_none() || is_bare || (area.is_cut() && may_cut));
        grid.frame.width <= layout.column(area.side).width + 0.5 && (keeps_shape || !(is_squeezed || is_large))
    })
}

/// `None` for a layout that is not to be used at all.
fn faults(sheet: &Sheet, material: Material, layout: &Layout) -> Option<Faults> {
    let Plan { density, scale, is_bare, .. } = layout.plan;
    let is_few = material.row_count() <= FEW_ROWS;
    let legend = LEGEND_HEIGHT * if sheet.is_narrow() { 2.0 } else { 1.0 };
    // A small picture is magnified only as far as leaves the timeline in sight.
    let room = if is_few && scale > 1.0 { sheet.height * 0.7 } else { sheet.height };
    let overflow = ((layout.height + legend) * scale - room).max(0.0);
    let is_too_large = overflow > 0.0 && (density == Roomy || scale > 1.0);
    let mut grids = material.exchange.areas.iter().zip(&layout.grids);
    let faults = Faults {
        overflow: if is_few { overflow.ceil().min(1.0) } else { overflow },
        is_bare,
        hides_cells: grids.clone().any(|(area, grid)| grid.heat.is_some() && !area.is_cut()),
        breaks_matrix: grids.any(|(area, grid)| area.columns.is_some() && !grid.is_matrix),
    };
    (!is_too_large && is_usable(sheet, material, layout)).then_some(faults)
}
