//! The arrows from senders to receivers.

use super::Scene;
use super::area::Side;
use super::grid::Grid;
use super::groups::Group;
use super::layout::{Arrangement, Layout};
use super::style::Density;
use super::tiles::MIDDLE_HEIGHT;
use crate::mpi::Rank;
use crate::picture::geometry::{Point, Rect, at};
use crate::picture::shape::{Font, Shape, arrow, arrowhead, curve};
use crate::picture::{Picture, Reveal, values};
use std::ops::Range;

/// Where all send to all, more arrows than this are a tangle, and go through one hub instead.
const MOST_CROSSING: usize = 16;
/// Between an arrow and its cells.
const CLEARANCE: f64 = 7.0;

pub fn draw(scene: &Scene, picture: &mut Picture) {
    if scene.layout.plan.arrangement == Arrangement::Tiles {
        return downwards(scene, picture);
    }
    for (group, shift) in scene.groups.iter().zip(&scene.layout.shifts) {
        let [before, after] = scene.layout.columns;
        let middle = shift + before.x + before.width..shift + after.x;
        // What an accumulate fetches is the window's old value, which does not pass through its operation.
        let is_fetched = |&to: &usize| group.collective.is_none() && scene.exchange.suppliers[to].len() == 1;
        for to in group.areas(Side::After).filter(is_fetched) {
            direct(scene, group, middle.start, scene.exchange.suppliers[to][0], to, picture);
        }
        let receivers = || group.areas(Side::After).filter(|to| !is_fetched(to));
        let pairs: Vec<(usize, usize)> =
            receivers().flat_map(|to| scene.exchange.suppliers[to].iter().map(move |&from| (from, to))).collect();
        let operation = receivers().find_map(|area| scene.exchange.operation(area));
        let is_tangled = pairs.len() > MOST_CROSSING.max(2 * group.rows.len());
        match (operation, pairs.first()) {
            (_, None) => {}
            (Some(operation), Some(&(first, _))) => {
                // Across an intercommunicator each side gets what the other side gave.
                let shares_first = |(_, to): &&(usize, usize)| {
                    group.collective.is_none() || scene.exchange.suppliers[*to].contains(&first)
                };
                let (own, other): (Vec<_>, Vec<_>) = pairs.iter().partition(shares_first);
                let drop = if other.is_empty() { 0.0 } else { 20.0 };
                through_hub(scene, &own, operation, &middle, -drop, picture);
                through_hub(scene, &other, operation, &middle, drop, picture);
            }
            (None, Some(&(from, _))) if is_tangled => {
                through_hub(scene, &pairs, &scene.exchange.areas[from].call.name, &middle, 0.0, picture)
            }
            (None, _) => pairs.iter().for_each(|&(from, to)| direct(scene, group, middle.start, from, to, picture)),
        }
    }
}

/// Whether arrows reach the parts of the one area on `side` from above and below, as in a scatter or gather.
pub fn taps(group: &Group, layout: &Layout, side: Side) -> bool {
    let mut areas = group.areas(side);
    let Some(grid) = areas.next().filter(|_| areas.next().is_none()).map(|area| &layout.grids[area]) else {
        return false;
    };
    let parts = grid.parts();
    grid.heat.is_none() && parts.len() > 1 && parts.windows(2).all(|pair| pair[0].1.right() <= pair[1].1.x)
}

/// The height at which an arrow meets the side of `grid`: that of `peer`'s part, where there are several lines.
fn level_for(grid: &Grid, peer: Rank) -> f64 {
    let parts = if grid.cells.len() > grid.columns { grid.parts() } else { Vec::new() };
    let Some(place) = parts.iter().position(|&(other, _)| other == peer) else { return grid.body().centre().y };
    // Parts that lie side by side share their height out.
    let own = parts[place].1;
    let beside = |parts: &[(Rank, Rect)]| parts.iter().filter(|(_, other)| other.y == own.y).count() as f64;
    own.y + own.height * (beside(&parts[..place]) + 1.0) / (beside(&parts) + 1.0)
}

/// `edge` is where the space between the sides begins.
fn direct(scene: &Scene, group: &Group, edge: f64, from: usize, to: usize, picture: &mut Picture) {
    let Scene { layout, exchange, .. } = scene;
    let (sender, receiver) = (exchange.areas[from].rank(), exchange.areas[to].rank());
    let start = at(exit(&layout.grids[from]).x, level_for(&layout.grids[from], receiver));
    let end = at(entry(&layout.grids[to]).x, level_for(&layout.grids[to], sender));
    let part = |area: usize, side: Side, peer: Rank| {
        let part = layout.grids[area].parts().into_iter().find(|&(other, _)| other == peer);
        part.map(|(_, rect)| rect).filter(|_| taps(group, layout, side))
    };
    let outgoing =
        part(from, Side::Before, receiver).filter(|part| sender != receiver || part.right() + CLEARANCE < start.x);
    let incoming = part(to, Side::After, sender).filter(|part| sender != receiver || part.x - CLEARANCE > end.x);
    let commands = match (outgoing, incoming) {
        (Some(part), _) => {
            format!("{}{}", tap(end, part, start.x, layout.plan.density).0, arrowhead(end.moved(-1.0, 0.0), end))
        }
        (_, Some(part)) => {
            let (commands, tail, tip) = tap(start, part, end.x, layout.plan.density);
            format!("{commands}{}", arrowhead(tail, tip))
        }
        _ => {
            // Arrows keep to the space between the sides, clear of the longer buffers in other rows.
            let edge = at(start.x.max(edge), start.y);
            format!("M{start}L{edge}{}{}", curve(edge, end), arrowhead(end.moved(-1.0, 0.0), end))
        }
    };
    let is_scatter = exchange.areas[from].parts().count() > 1 && exchange.suppliers[to].len() == 1;
    let owner = if is_scatter { receiver } else { sender };
    picture.add(Shape::path(commands, "link").of(owner).marked("strong", is_lit(scene, from) && is_lit(scene, to)));
}

/// A path from `far` that turns to meet `part` from above or below, and its last two points.
/// Within a row it passes over the other parts, which begin at `edge`.
fn tap(far: Point, part: Rect, edge: f64, density: Density) -> (String, Point, Point) {
    let x = part.centre().x;
    let top = at(x, part.y - density.index_height() - 1.0);
    let is_level = (part.y..part.bottom()).contains(&far.y);
    let tip = if far.y > part.bottom() { at(x, part.bottom() + density.part_height() + 1.0) } else { top };
    let corner = at(x, if is_level { top.y - 11.0 } else { far.y });
    let level = at(edge, corner.y);
    let radius = (corner.y - tip.y).abs().min(18.0);
    let approach = if is_level { curve_either_way(far, level) } else { format!("M{far}") };
    let (from, to) = (corner.towards(at(far.x, corner.y), radius), corner.towards(tip, radius));
    (format!("{approach}L{from}Q{corner} {to}L{tip}"), corner, tip)
}

fn curve_either_way(from: Point, to: Point) -> String {
    let middle = (from.x + to.x) / 2.0;
    format!("M{from}C{} {} {to}", at(middle, from.y), at(middle, to.y))
}

fn through_hub(
    scene: &Scene,
    pairs: &[(usize, usize)],
    name: &str,
    middle: &Range<f64>,
    drop: f64,
    picture: &mut Picture,
) {
    if pairs.is_empty() {
        return;
    }
    let Scene { layout, exchange, .. } = scene;
    let areas = 0..exchange.areas.len();
    let senders: Vec<usize> = areas.clone().filter(|area| pairs.iter().any(|(from, _)| from == area)).collect();
    let receivers: Vec<usize> = areas.filter(|area| pairs.iter().any(|(_, to)| to == area)).collect();
    let heights = senders.iter().map(|&area| exit(&layout.grids[area]).y);
    let (top, bottom) = (heights.clone().fold(f64::MAX, f64::min), heights.fold(0.0, f64::max));
    // The middle of a zoomed picture may be off the screen.
    let level = ((top + bottom) / 2.0).min(top + scene.sheet.height / 2.0);
    let centre = at((middle.start + middle.end) / 2.0, level + drop);
    let hub = pill(centre, name, middle.end - middle.start - 16.0);
    let winner = scene.selection.as_ref().and_then(|selection| exchange.winners(selection.element?).first().copied());
    for area in senders {
        let is_strong = is_lit(scene, area) && winner.is_none_or(|winner| winner.area == area);
        let path = Shape::path(curve(exit(&layout.grids[area]), at(hub.0.x, centre.y)), "link");
        picture.add(path.of(exchange.areas[area].rank()).marked("strong", is_strong));
    }
    for area in receivers {
        let end = entry(&layout.grids[area]);
        let commands = curve(at(hub.0.right(), centre.y), end.moved(-5.0, 0.0)) + &arrow(end.moved(-5.0, 0.0), end);
        picture.add(Shape::path(commands, "link").marked("strong", is_lit(scene, area)));
    }
    picture.add(hub.1);
}

/// One arrow from all tiles above to all below.
fn downwards(scene: &Scene, picture: &mut Picture) {
    let [_, (_, heading)] = scene.layout.headings[..] else { return };
    let Some(&sender) = scene.exchange.suppliers.iter().flatten().next() else { return };
    let call = scene.exchange.areas[sender].call;
    let top = at(scene.layout.width / 2.0, heading.y - MIDDLE_HEIGHT + 6.0);
    let name = call.op.as_ref().unwrap_or(&call.name);
    let (rect, _) = pill(top, name, top.x - 30.0);
    picture.add(Shape::path(arrow(top, top.moved(0.0, MIDDLE_HEIGHT + 8.0)), "link strong"));
    picture.add(pill(top.moved(rect.width / 2.0 + 12.0, 18.0), name, top.x - 30.0).1);
}

fn pill(centre: Point, name: &str, room: f64) -> (Rect, Shape) {
    let font = Font::Code(12.0);
    let name = font.clip(values::without_prefix(name), room - 12.0);
    let rect = Rect::around(centre, font.width(&name) + 20.0, 28.0);
    (rect, Shape::group("hub", vec![Shape::rect(rect, 14.0, ""), Shape::text(centre, font, "middle bold", name)]))
}

fn exit(grid: &Grid) -> Point {
    at(grid.body().right() + CLEARANCE, grid.body().centre().y)
}

fn entry(grid: &Grid) -> Point {
    at(grid.frame.x - CLEARANCE, grid.body().centre().y)
}

fn is_lit(scene: &Scene, area: usize) -> bool {
    scene.sheet.focus.reveal != Reveal::Nothing
        && scene.selection.as_ref().is_some_and(|selection| selection.involves(area))
}
