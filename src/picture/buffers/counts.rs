//! The counts and displacements of a v or w collective, as the arrays that the program passed.

use super::Scene;
use super::area::Area;
use crate::mpi::abi::Trait;
use crate::picture::Picture;
use crate::picture::geometry::{Rect, at};
use crate::picture::shape::{Font, Shape};
use crate::say;

const LINE_HEIGHT: f64 = 20.0;

pub fn draw(scene: &Scene, picture: &mut Picture) {
    let is_uneven = |area: &&Area| area.call.traits.has(Trait::Varied) && area.parts().count() > 1;
    let selected = scene.selection.as_ref().map(|selection| &scene.exchange.areas[selection.area]);
    let Some(area) = selected.into_iter().chain(&scene.exchange.areas).find(is_uneven) else { return };
    let wording = scene.sheet.wording;
    let extent = area.buffer.type_map.as_ref().map_or(area.buffer.element_extent as i64, |map| map.extent);
    let unit = if area.call.traits.has(Trait::InBytes) || extent == 0 { 1 } else { extent };
    let view = scene.sheet.in_view();
    let in_view = area.parts().filter(|part| part.peer.is_none_or(|peer| view.contains(&peer.0)));
    let entries: Vec<_> = in_view.map(|part| (part.peer, [part.count as i64, part.displacement / unit])).collect();

    let names = ["counts-count", "counts-displacement"].map(|id| say!(wording, id));
    let left = names.iter().map(|name| Font::SMALL.width(name)).fold(0.0, f64::max) + 22.0;
    let widths = entries.iter().flat_map(|(_, numbers)| numbers).map(|number| Font::NAME.width(&number.to_string()));
    let pitch = widths.fold(20.0, f64::max) + 12.0;
    let per_line = (((picture.width - left - 8.0) / pitch) as usize).max(1);
    let title = say!(wording, "counts-title", name = area.buffer.name.as_deref().unwrap_or(""), rank = area.rank().0);
    picture.add(Shape::text(
        at(1.0, picture.height + 16.0),
        Font::STRONG,
        "muted",
        Font::STRONG.clip(&title, picture.width - 2.0),
    ));
    picture.height += 28.0;
    for line in entries.chunks(per_line) {
        let panel = Rect::new(1.0, picture.height, left + line.len() as f64 * pitch + 4.0, 3.0 * LINE_HEIGHT + 8.0);
        let y = |row: usize| panel.y + 5.0 + (row as f64 + 0.5) * LINE_HEIGHT;
        picture.add(Shape::rect(panel, 8.0, "group"));
        for (row, name) in [say!(wording, "rank-word")].iter().chain(&names).enumerate() {
            picture.add(Shape::text(at(11.0, y(row)), Font::SMALL, "muted", name));
        }
        for (column, (peer, numbers)) in line.iter().enumerate() {
            let x = left + (column as f64 + 0.5) * pitch;
            picture.shapes.extend(peer.map(|peer| Shape::badge(at(x, y(0)), 8.5, peer)));
            for (row, number) in numbers.iter().enumerate() {
                picture.add(Shape::text(at(x, y(row + 1)), Font::NAME, "middle count", number.to_string()));
            }
        }
        picture.height = panel.bottom() + 4.0;
    }
    for (peer, [count, displacement]) in entries {
        let rank = peer.unwrap_or_default().0;
        picture.description.push(say!(
            wording,
            "describe-part",
            rank = rank,
            count = count,
            displacement = displacement
        ));
    }
}
