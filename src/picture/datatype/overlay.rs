//! Lays a call's items over its buffer: each element in the colour, and with the number, of its item.

use crate::mpi::Rank;
use crate::picture::buffers::{Area, Content};
use crate::picture::geometry::{Rect, at};
use crate::picture::shape::{Font, Shape, colour};
use crate::picture::{Picture, Sheet, values};
use crate::say;
use crate::trace::TypeMap;

const MOST_LINES: u64 = 12;
const MOST_LISTED: usize = 8;
const CELL_HEIGHT: f64 = 28.0;
const FONT: Font = Font::Code(12.5);

/// One instance of the datatype in the buffer.
struct Item {
    /// In bytes from the buffer argument.
    start: i64,
    peer: Option<Rank>,
    elements: Vec<u32>,
}

pub fn draw(sheet: &Sheet, area: &Area, map: &TypeMap, picture: &mut Picture) {
    let items = items(area, map);
    if area.buffer.element_type.is_none() {
        return records(sheet, area, &items, picture);
    }
    let widest = FONT.width(&"0".repeat(area.longest)).max(20.0);
    let left = if area.columns.is_some() { area.row_label_width() + 4.0 } else { 8.0 };
    let fitting = |pitch: f64| (((sheet.width - left) / pitch) as u64).max(1);
    let columns = area.columns.filter(|&columns| columns <= fitting(widest + 7.0)).unwrap_or(fitting(widest + 18.0));
    let pitch = (widest + 18.0).min((sheet.width - left) / columns as f64);
    let is_matrix = area.columns == Some(columns);
    let (top, line_height) = (picture.height + 16.0, CELL_HEIGHT + if is_matrix { 4.0 } else { 22.0 });
    let shown = area.length.min(columns * if is_matrix { MOST_LINES } else { MOST_LINES / 3 });
    let mut badges = Vec::new();
    for position in 0..shown {
        let (line, column) = (position / columns, position % columns);
        let rect = Rect::new(left + column as f64 * pitch, top + line as f64 * line_height, pitch - 4.0, CELL_HEIGHT);
        let label = if is_matrix { area.column_label(column) } else { area.subscript(position) };
        if (line == 0 || !is_matrix) && Font::INDEX.width(&label) <= pitch {
            picture.add(Shape::text(at(rect.centre().x, rect.y - 11.0), Font::INDEX, "middle muted", label));
        }
        if is_matrix && column == 0 {
            picture.add(Shape::text(
                at(rect.x - 9.0, rect.centre().y),
                Font::INDEX,
                "end muted",
                area.row_label(position),
            ));
        }
        let Content::Recorded(element) = area.content(position) else {
            picture.add(Shape::rect(rect, 5.0, if area.is_cut() { "unrecorded" } else { "gap" }));
            continue;
        };
        let number = items.iter().position(|item| item.elements.contains(&(element as u32)));
        let text = area.values().get(element).map(|value| area.written(value, FONT.room(rect.width - 2.0)));
        let has_moved =
            area.parts().any(|part| part.elements.iter().take(part.moved as usize).any(|&at| at as usize == element));
        let value = Shape::text(rect.centre(), FONT, "middle value", text.filter(|_| has_moved).unwrap_or_default());
        let Some(number) = number else {
            picture.add(Shape::rect(rect, 5.0, "empty"));
            continue;
        };
        picture.add(Shape::group("item", vec![Shape::rect(rect, 5.0, "box"), value]).of(Rank(number as u32)));
        if items[number].elements.first() == Some(&(element as u32)) {
            badges.push(Shape::badge(at(rect.x + 1.0, rect.y + 1.0), 7.0, Rank(number as u32)));
        }
    }
    picture.shapes.extend(badges);
    picture.height = top + shown.div_ceil(columns) as f64 * line_height - (line_height - CELL_HEIGHT);
    let entry =
        |(number, item): (usize, &Item)| (format!("box {}", colour(Rank(number as u32))), caption(sheet, number, item));
    let mut legend: Vec<(String, String)> = items.iter().take(MOST_LISTED).enumerate().map(entry).collect();
    if shown < area.length {
        legend.push((
            "unrecorded".into(),
            say!(sheet.wording, "datatype-rest", count = values::grouped(area.length - shown)),
        ));
    }
    picture.add_legend(&legend.iter().map(|(class, text)| (class.as_str(), text.clone())).collect::<Vec<_>>());
}

/// An item of several types is one element, and gets a line of its own.
fn records(sheet: &Sheet, area: &Area, items: &[Item], picture: &mut Picture) {
    for (number, item) in items.iter().take(MOST_LISTED).enumerate() {
        let held = item.elements.iter().filter_map(|&element| area.values().get(element as usize)).take(8);
        let held: Vec<_> = held.cloned().collect();
        let text = match (held.as_slice(), FONT.room(sheet.width - 28.0)) {
            ([record], room) => area.notation.short(record, room),
            (_, room) => area.notation.list(&held, item.elements.len() as u64, room),
        };
        let rect = Rect::new(1.0, picture.height + 18.0, FONT.width(&text) + 20.0, CELL_HEIGHT);
        picture.add(Shape::text(at(1.0, rect.y - 10.0), Font::SMALL, "muted", caption(sheet, number, item)));
        let children = vec![Shape::rect(rect, 5.0, "box"), Shape::text(at(11.0, rect.centre().y), FONT, "value", text)];
        picture.add(Shape::group("item", children).of(Rank(number as u32)));
        picture.height = rect.bottom() + 6.0;
    }
}

fn caption(sheet: &Sheet, number: usize, item: &Item) -> String {
    let caption = say!(sheet.wording, "datatype-item", number = number, start = item.start);
    item.peer.map_or(caption.clone(), |peer| format!("{caption} ({})", sheet.wording.ranks(&[peer])))
}

fn items(area: &Area, map: &TypeMap) -> Vec<Item> {
    let per_item = (map.size / area.buffer.element_size.max(1)).max(1) as usize;
    let is_shared_out = area.parts().count() > 1;
    let of_part = |part: &crate::trace::Part| {
        let item = |(nth, elements): (usize, &[u32])| Item {
            start: part.displacement + nth as i64 * map.extent,
            peer: part.peer.filter(|_| is_shared_out),
            elements: elements.to_vec(),
        };
        part.elements.chunks(per_item).enumerate().map(item).collect::<Vec<_>>()
    };
    area.parts().flat_map(of_part).collect()
}
