//! The Buffers picture: what each rank sent, and what it holds once the step is over.

mod area;
mod cells;
mod counts;
mod exchange;
mod explain;
mod fit;
mod grid;
mod groups;
mod heat;
mod labels;
mod layout;
mod links;
mod naming;
mod rows;
mod selection;
mod style;
mod summary;
mod tiles;

pub(super) use area::{Area, Content, Side};

use super::caption::call_names;
use super::{Pick, Picture, Reveal, Sheet};
use exchange::Exchange;
use groups::Group;
use layout::{Layout, Material};
use selection::Selection;

/// Each zoom beyond the full layout magnifies it by this, where there is no strip to look into.
const MAGNIFICATION: f64 = 1.4;
const MAGNIFICATIONS: i32 = 2;
/// A picture leaves out the width that it does not need, but keeps this much for its legend and its counts.
const NARROWEST: f64 = 600.0;

/// What the parts of the picture are drawn from.
struct Scene<'a> {
    sheet: &'a Sheet<'a>,
    exchange: &'a Exchange<'a>,
    groups: &'a [Group<'a>],
    layout: Layout,
    selection: Option<Selection>,
}

/// `None` for a step that has no buffers.
pub(super) fn draw(sheet: &Sheet) -> Option<Picture> {
    let exchange = &Exchange::new(sheet.recording, sheet.step);
    if exchange.areas.is_empty() {
        return None;
    }
    let is_wanted = sheet.focus.reveal != Reveal::Nothing || sheet.focus.pick.is_some();
    let selection = Selection::new(exchange, sheet.focus.pick).filter(|_| is_wanted);
    let anchors = selection.as_ref().map_or(vec![0; exchange.areas.len()], |selection| selection.anchors(exchange));
    let groups = &groups::groups(sheet, exchange);
    let material = Material { exchange, groups, anchors: &anchors };
    let fitting = fit::fitting(sheet, material);
    // The first zoom undoes what was given up to make the picture fit.
    let to_full = i32::from(fit::is_reduced(sheet, &fitting));
    let layout = if to_full > 0 && sheet.focus.zoom > 0 { fit::full(sheet, material) } else { fitting };
    let scene = Scene { sheet: &fit::scaled(sheet, layout.plan.scale), exchange, groups, layout, selection };

    let mut picture = Picture::titled(call_names(sheet), scene.layout.width.max(NARROWEST).min(scene.sheet.width));
    (picture.height, picture.scale) = (scene.layout.height, scene.layout.plan.scale);
    let zoom = (sheet.focus.zoom - to_full).max(0);
    match heat::zooms(&scene) {
        0 => {
            picture.zooms.1 = to_full + MAGNIFICATIONS;
            picture.scale *= MAGNIFICATION.powi(zoom.min(MAGNIFICATIONS));
        }
        zooms => picture.zooms.1 = to_full + zooms,
    }
    let mut legend = labels::draw(&scene, &mut picture);
    links::draw(&scene, &mut picture);
    legend.extend(heat::draw(&scene, &anchors, zoom, &mut picture));
    legend.extend(cells::draw(&scene, &mut picture));
    if !legend.is_empty() {
        picture.add_legend(&legend);
    }
    counts::draw(&scene, &mut picture);
    explain::write(&scene, &mut picture);
    summary::write(&scene, &mut picture);
    if let Some(Selection { area, position, .. }) = scene.selection {
        let cell = |position| Pick::Cell { area, position };
        picture.picked = Some(cell(position));
        picture.previous = position.checked_sub(1).map(cell);
        picture.next = (position + 1 < exchange.areas[area].length).then(|| cell(position + 1));
    }
    Some(picture)
}
