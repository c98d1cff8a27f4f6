//! The words around the cells: headings, ranks, groups, indices and parts.

use super::Scene;
use super::area::{Area, Side};
use super::grid::{Density, Grid, PART_LABEL_HEIGHT};
use super::layout::{CAPTION_HEIGHT, Group, Row};
use crate::picture::geometry::{Rect, at};
use crate::picture::shape::{Font, Shape};
use crate::picture::{Picture, Reveal};
use crate::say;

pub fn draw(scene: &Scene, picture: &mut Picture) {
    for group in &scene.layout.groups {
        frame(scene, group, picture);
        group.rows.iter().for_each(|row| rank(scene, group, row, picture));
    }
    heading(scene, Side::Before, picture);
    heading(scene, Side::After, picture);
    for (area, grid) in scene.exchange.areas.iter().zip(&scene.layout.grids) {
        caption(scene, area, grid, picture);
        indices(area, grid, picture);
        parts(scene, area, grid, picture);
    }
}

fn heading(scene: &Scene, side: Side, picture: &mut Picture) {
    let (wording, layout) = (scene.sheet.wording, &scene.layout);
    let column = layout.column(side);
    if scene.exchange.areas.iter().all(|area| area.side != side) {
        return;
    }
    let id = match side {
        Side::Before => "heading-before",
        Side::After if scene.sheet.focus.reveal == Reveal::OldValues => "heading-old",
        Side::After => "heading-after",
    };
    let (word, font) = (say!(wording, id), Font::Words(11.5));
    let place = at(column.x, column.y + 9.0);
    let name_place = place.moved(font.width(&word) + 8.0, 0.0);
    picture.add(Shape::text(place, font, "heading", word));
    let end = if side == Side::Before && !layout.is_stacked { layout.after.x - 8.0 } else { picture.width };
    if let Some(area) = scene.exchange.areas.iter().find(|area| area.side == side && !column.has_captions) {
        picture.add(Shape::text(
            name_place,
            Font::NAME,
            "bold",
            Font::NAME.clip(&name(scene, area), end - name_place.x),
        ));
    }
}

fn name(scene: &Scene, area: &Area) -> String {
    let name = area.name().unwrap_or_default().to_owned();
    match area.side {
        Side::Before if area.is_in_place() && area.buffer.window_of.is_some() => {
            say!(scene.sheet.wording, "name-window", name = name)
        }
        Side::Before if area.is_in_place() => say!(scene.sheet.wording, "name-in-place", name = name),
        _ => name,
    }
}

fn caption(scene: &Scene, area: &Area, grid: &Grid, picture: &mut Picture) {
    let column = scene.layout.column(area.side);
    if column.has_captions {
        let (place, font) = (at(column.x, grid.frame.y - CAPTION_HEIGHT / 2.0 - 2.0), Font::Code(11.5));
        picture.add(Shape::text(place, font, "bold halo", font.clip(&name(scene, area), column.width.max(124.0))));
    }
    if area.length == 0 {
        let place = at(column.x, grid.frame.centre().y);
        picture.add(Shape::text(place, Font::SMALL, "muted", say!(scene.sheet.wording, "no-elements")));
    }
}

fn frame(scene: &Scene, group: &Group, picture: &mut Picture) {
    let Some(communicator) = group.communicator else { return };
    let wording = scene.sheet.wording;
    let title = say!(wording, "group-title", name = &communicator.name, ranks = wording.ranks(&communicator.members));
    for &frame in &group.frames {
        picture.add(Shape::rect(frame, 10.0, "group"));
        let title = Font::SMALL.clip(&title, frame.width - 20.0);
        picture.add(Shape::text(at(frame.x + 10.0, frame.y + 14.0), Font::SMALL, "muted bold", title));
    }
}

fn rank(scene: &Scene, group: &Group, row: &Row, picture: &mut Picture) {
    let Scene { sheet, layout, .. } = scene;
    let style = layout.before.style;
    let call = sheet.calls().find(|call| call.rank == row.rank);
    let is_root = call.is_some_and(|call| call.root == Some(row.rank));
    let local = group.communicator.and_then(|group| group.members.iter().position(|&member| member == row.rank));
    let note = match (is_root, local) {
        (true, _) => Some(say!(sheet.wording, "root")),
        (false, Some(local)) if !layout.is_stacked => Some(say!(sheet.wording, "rank-in-group", rank = local)),
        _ => None,
    };
    for y in [row.before_y, row.after_y.filter(|_| layout.is_stacked)].into_iter().flatten() {
        picture.add_rank_label(sheet, y, style.height, row.rank);
        if let Some(note) = note.as_ref().filter(|_| style.density != Density::Dense) {
            let font = Font::Words(10.5);
            let place = at((sheet.label_width() - 9.0).max(font.width(note)), y + 19.0);
            picture.add(Shape::text(place, font, "end muted", note));
        }
    }
    let is_said = group.rows.len() > 8
        && group.rows.iter().find(|row| row.after.is_none()).is_some_and(|first| first.rank != row.rank);
    if !layout.is_stacked && !is_said && row.after.is_none() && call.is_some_and(|call| call.root.is_some()) {
        idle_result(scene, group, row, is_root, picture);
    }
}

/// Says why a rank of a rooted collective has nothing on the right.
fn idle_result(scene: &Scene, group: &Group, row: &Row, is_root: bool, picture: &mut Picture) {
    let layout = &scene.layout;
    let Some(result) = group.rows.iter().find_map(|row| row.after).map(|area| &layout.grids[area]) else { return };
    let Some(y) = row.after_y.filter(|_| !super::links::taps(group, layout, Side::After)) else { return };
    let words = say!(scene.sheet.wording, if is_root { "root-keeps" } else { "only-root-receives" });
    let width = result.frame.width.max(Font::SMALL.width(&words) + 16.0);
    if width > layout.after.width + 8.0 {
        return;
    }
    let rect = Rect::new(layout.after.x, y - layout.after.style.height / 2.0, width, layout.after.style.height);
    picture.add(Shape::rect(rect, 6.0, "empty"));
    picture.add(Shape::text(rect.centre(), Font::SMALL, "middle muted", words));
}

fn indices(area: &Area, grid: &Grid, picture: &mut Picture) {
    let mut free_from = f64::MIN;
    for (nth, (position, cell)) in (grid.first..).zip(&grid.cells).enumerate() {
        let (line, column) = (nth / grid.columns, nth % grid.columns);
        if column == 0 {
            free_from = f64::MIN;
        }
        if grid.is_matrix && column == 0 {
            let label = area.row_label(position);
            picture.add(Shape::text(at(cell.x - 5.0, cell.centre().y), Font::INDEX, "end muted", label));
        }
        if !grid.has_indices || (grid.is_matrix && line > 0) {
            continue;
        }
        let label = if grid.is_matrix { format!("[{column}]") } else { area.subscript(position) };
        let width = Font::INDEX.width(&label);
        let x = (cell.centre().x - width / 2.0).max(grid.frame.x).min(picture.width - width);
        if x >= free_from {
            free_from = x + width + 3.0;
            picture.add(Shape::text(at(x, cell.y - 10.0), Font::INDEX, "muted", label));
        }
    }
}

/// Underlines each part in the colour of the rank at its other end, and names that rank.
fn parts(scene: &Scene, area: &Area, grid: &Grid, picture: &mut Picture) {
    let id = if area.side == Side::Before { "part-to" } else { "part-from" };
    for run in &grid.runs {
        let line = Rect::new(run.rect.x + 1.0, run.rect.bottom() + 2.5, run.rect.width - 2.0, 3.0);
        picture.add(Shape::rect(line, 1.5, "solid").of(run.peer));
        if run.is_last {
            let wordings = [&format!("{id}-rank"), id].map(|id| say!(scene.sheet.wording, id, rank = run.peer.0));
            let fitting = wordings.into_iter().find(|label| Font::SMALL.width(label) <= run.rect.width + 2.0);
            let place = at(run.rect.centre().x, line.bottom() + PART_LABEL_HEIGHT / 2.0);
            let label = fitting.unwrap_or_else(|| run.peer.0.to_string());
            picture.add(Shape::text(place, Font::SMALL, "middle ink bold", label).of(run.peer));
        }
    }
}
