//! The Buffers picture: what each rank sent, and what it holds once the step is over.

mod area;
mod cells;
mod counts;
mod exchange;
mod explain;
mod grid;
mod heat;
mod labels;
mod layout;
mod links;
mod selection;
mod summary;

pub(super) use area::{Area, Content, Side};
pub(super) use summary::{call_names, line_fact};

use super::{Pick, Picture, Reveal, Sheet};
use exchange::Exchange;
use layout::Layout;
use selection::Selection;

/// What the parts of the picture are drawn from.
struct Scene<'a> {
    sheet: &'a Sheet<'a>,
    exchange: Exchange<'a>,
    layout: Layout<'a>,
    selection: Option<Selection>,
}

/// `None` for a step that has no buffers.
pub(super) fn draw(sheet: &Sheet) -> Option<Picture> {
    let exchange = Exchange::new(sheet.recording, sheet.step);
    if exchange.areas.is_empty() {
        return None;
    }
    let is_wanted = sheet.focus.reveal != Reveal::Nothing || sheet.focus.pick.is_some();
    let selection = Selection::new(&exchange, sheet.focus.pick).filter(|_| is_wanted);
    let anchors = selection.as_ref().map_or(vec![0; exchange.areas.len()], |selection| selection.anchors(&exchange));
    let sheet = &Sheet { width: magnified_width(sheet, &exchange, &anchors), ..*sheet };
    let scene = Scene { sheet, layout: Layout::new(sheet, &exchange, &anchors), exchange, selection };

    let mut picture = Picture::titled(call_names(sheet), sheet.width);
    picture.height = scene.layout.height;
    labels::draw(&scene, &mut picture);
    links::draw(&scene, &mut picture);
    let legend = [heat::draw(&scene, &anchors, &mut picture), cells::draw(&scene, &mut picture)].concat();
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
        picture.next = (position + 1 < scene.exchange.areas[area].length).then(|| cell(position + 1));
    }
    Some(picture)
}

/// A small exchange is laid out on a narrower sheet, which the page then stretches to fill its room.
fn magnified_width(sheet: &Sheet, exchange: &Exchange, anchors: &[u64]) -> f64 {
    const MOST_HEIGHT: f64 = 320.0;
    let fits = |&factor: &f64| {
        let layout = Layout::new(&Sheet { width: sheet.width / factor, ..*sheet }, exchange, anchors);
        layout.is_roomy() && layout.height * factor <= MOST_HEIGHT
    };
    sheet.width / [1.3, 1.2, 1.1].into_iter().find(|factor| exchange.areas.len() <= 12 && fits(factor)).unwrap_or(1.0)
}
