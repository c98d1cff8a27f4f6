//! The words around the cells: headings, ranks, groups, indices and parts.

use super::area::{Area, Side};
use super::grid::Grid;
use super::layout::{Arrangement, Seat};
use super::{Scene, links, rows, tiles};
use crate::picture::canvas::Word;
use crate::picture::caption::group_title;
use crate::picture::geometry::{Rect, at};
use crate::picture::shape::{Font, Shape};
use crate::picture::{Picture, Reveal};
use crate::say;

/// Gives the entries that the labels add to the legend.
pub fn draw(scene: &Scene, picture: &mut Picture) -> Vec<(&'static str, String)> {
    let Scene { sheet, layout, groups, .. } = scene;
    for &(group, frame) in &layout.frames {
        if let Some(communicator) = groups[group].communicator {
            picture.add_frame(frame, &group_title(sheet.wording, communicator));
        }
    }
    layout.seats.iter().for_each(|seat| rank(scene, seat, picture));
    layout.headings.iter().for_each(|&(side, room)| heading(scene, side, room, picture));
    let mut has_bare_numbers = false;
    for (area, grid) in scene.exchange.areas.iter().zip(&layout.grids) {
        caption(scene, area, grid, picture);
        indices(scene, area, grid, picture);
        has_bare_numbers |= parts(scene, area, grid, picture);
    }
    Vec::from_iter(has_bare_numbers.then(|| ("part", say!(sheet.wording, "legend-part"))))
}

fn heading(scene: &Scene, side: Side, room: Rect, picture: &mut Picture) {
    let Some(area) = scene.exchange.on(side).next() else { return };
    let id = match side {
        Side::Before => "heading-before",
        Side::After if scene.sheet.focus.reveal == Reveal::OldValues => "heading-old",
        Side::After => "heading-after",
    };
    let font = Font::Bold(11.5);
    let word = font.clip(&say!(scene.sheet.wording, id), room.width);
    let place = at(room.x, room.centre().y);
    let name_place = place.moved(font.width(&word) + 8.0, 0.0);
    picture.add(Shape::text(place, font, "heading", word));
    if !scene.layout.column(side).has_captions {
        let name = Font::NAME.clip(&name(scene, area), room.right() - name_place.x);
        picture.add(Shape::text(name_place, Font::NAME, "bold name", name));
    }
}

fn name(scene: &Scene, area: &Area) -> String {
    let name = area.title(scene.sheet.wording);
    match area.side {
        Side::Before if area.is_in_place() && area.buffer.window_of.is_some() => {
            say!(scene.sheet.wording, "name-window", name = name)
        }
        Side::Before if area.is_in_place() => say!(scene.sheet.wording, "name-in-place", name = name),
        _ => name,
    }
}

fn caption(scene: &Scene, area: &Area, grid: &Grid, picture: &mut Picture) {
    let (column, wording) = (scene.layout.column(area.side), scene.sheet.wording);
    let (left, level) = (grid.frame.x, grid.cells.first().unwrap_or(&grid.frame).centre().y);
    if column.has_captions {
        let (place, font) = (at(left, grid.frame.y - column.caption_height() / 2.0 - 1.0), Font::Code(11.5));
        picture.add(Shape::text(place, font, "bold halo name", font.clip(&name(scene, area), column.width)));
    }
    if area.length == 0 {
        let words = Some(say!(wording, "no-elements")).filter(|words| Font::SMALL.width(words) <= column.width);
        picture.add(Shape::text(at(left, level), Font::SMALL, "muted", words.as_deref().unwrap_or("–")));
    }
    if let Some(peer) = tiles::peer(area).filter(|_| scene.layout.plan.arrangement == Arrangement::Tiles) {
        let note = format!("{}{}", if area.side == Side::Before { '→' } else { '←' }, peer.0);
        picture.add(Shape::text(at(grid.frame.right() + 5.0, level), Font::Code(12.5), "ink bold peer", note).of(peer));
    }
}

fn rank(scene: &Scene, seat: &Seat, picture: &mut Picture) {
    let Scene { sheet, layout, groups, .. } = scene;
    let (density, rank) = (layout.plan.density, seat.row.rank);
    if layout.plan.arrangement == Arrangement::Tiles {
        return picture.add_badge(seat.centre, density.cell_height(), rank, None);
    }
    let (note, word) = (rows::note(sheet, &groups[seat.group], &seat.row), say!(sheet.wording, "rank-word"));
    let before = match &note {
        Some(note) if density.is_tight() => Some(Word::Note(note)),
        _ => (!sheet.is_narrow()).then_some(Word::Rank(&word)),
    };
    picture.add_badge(seat.centre, density.cell_height(), rank, before);
    if let Some(note) = note.as_ref().filter(|_| !density.is_tight()) {
        picture.add(Shape::text(seat.centre.moved(12.0, 19.0), Font::Words(10.5), "end muted", note));
    }
    idle_result(scene, seat, picture);
}

/// Says why a rank of a rooted collective has nothing on the right. Among many, only the first says it.
fn idle_result(scene: &Scene, seat: &Seat, picture: &mut Picture) {
    let (layout, group) = (&scene.layout, &scene.groups[seat.group]);
    let mut idle = group.rows.iter().filter(|row| row.area(Side::After).is_none());
    let says_it = idle.by_ref().take(if group.rows.len() > 8 { 1 } else { 8 }).any(|row| row.rank == seat.row.rank);
    let is_rooted = group.rows.iter().any(|row| row.is_root);
    let Some(result) = group.areas(Side::After).next().map(|area| &layout.grids[area]) else { return };
    let after = layout.column(Side::After);
    let words = say!(scene.sheet.wording, if seat.row.is_root { "root-keeps" } else { "only-root-receives" });
    let (width, height) = (result.frame.width.max(Font::SMALL.width(&words) + 12.0), after.style.height);
    if says_it && is_rooted && width <= after.width + 4.0 && !links::taps(group, layout, Side::After) {
        let rect = Rect::new(result.frame.x, seat.centre.y - height / 2.0, width, height);
        picture.add(Shape::rect(rect, 6.0, "empty"));
        picture.add(Shape::text(rect.centre(), Font::SMALL, "middle muted", words));
    }
}

/// An index stands over the middle of its cell or, if it is wider, from its left edge on.
fn indices(scene: &Scene, area: &Area, grid: &Grid, picture: &mut Picture) {
    let column = scene.layout.column(area.side);
    let (rise, right) = (column.style.density.index_height() / 2.0 + 1.5, grid.frame.x + column.width + 3.0);
    let mut free_from = f64::MIN;
    for (nth, (position, cell)) in (grid.first..).zip(&grid.cells).enumerate() {
        let (line, column) = (nth / grid.columns, nth % grid.columns);
        if column == 0 {
            free_from = f64::MIN;
        }
        if grid.is_matrix && column == 0 {
            let label = area.row_label(position);
            picture.add(Shape::text(at(cell.x - 6.0, cell.centre().y), Font::INDEX, "end muted line", label));
        }
        if !grid.has_indices || (grid.is_matrix && line > 0) {
            continue;
        }
        let label = if grid.is_matrix { area.column_label(column as u64) } else { area.subscript(position) };
        let width = Font::INDEX.width(&label);
        let x = (cell.centre().x - width / 2.0).max(cell.x);
        if x >= free_from && x + width <= right {
            free_from = x + width + 1.5;
            picture.add(Shape::text(at(x, cell.y - rise), Font::INDEX, "muted index", label));
        }
    }
}

/// Underlines each part in the colour of the rank at its other end, and names that rank.
/// Tells whether there was room only for its number.
fn parts(scene: &Scene, area: &Area, grid: &Grid, picture: &mut Picture) -> bool {
    let id = if area.side == Side::Before { "part-to" } else { "part-from" };
    let labelled = || grid.runs.iter().filter(|run| run.is_last);
    let label = |id: &str, rank: u32| say!(scene.sheet.wording, id, rank = rank);
    let fits = |id: &str| labelled().all(|run| Font::STRONG.width(&label(id, run.peer.0)) + 2.0 <= run.rect.width);
    let wording = [format!("{id}-rank"), id.to_owned()].into_iter().find(|id| fits(id));
    for run in &grid.runs {
        let line = Rect::new(run.rect.x + 1.0, run.rect.bottom() + 2.0, run.rect.width - 2.0, 3.0);
        picture.add(Shape::rect(line, 1.5, "solid").of(run.peer));
    }
    for run in labelled() {
        let text = wording.as_ref().map_or_else(|| run.peer.0.to_string(), |id| label(id, run.peer.0));
        let place = at(run.rect.centre().x, run.rect.bottom() + scene.layout.plan.density.part_height() / 2.0 + 3.0);
        picture.add(Shape::text(place, Font::STRONG, "middle ink part", text).of(run.peer));
    }
    wording.is_none()
}
