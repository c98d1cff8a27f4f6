//! The Datatype picture: the memory map of one item of a type, and where the call's items lie in the buffer.

mod map;
mod overlay;

use super::buffers::{Area, Side};
use super::caption::line_fact;
use super::geometry::at;
use super::shape::{Font, Shape};
use super::{Picture, Sheet, Token};
use crate::say;
use crate::trace::{Block, Buffer, TypeMap};

const MOST_TYPES: usize = 3;

pub fn draw(sheet: &Sheet) -> Picture {
    let wording = sheet.wording;
    let areas = one_area_of_each_type(sheet);
    let names: Vec<&str> = areas.iter().map(|area| area.buffer.datatype.as_str()).collect();
    let mut picture = Picture::titled(names.join(", "), sheet.width);
    if areas.is_empty() {
        picture.title = say!(wording, "view-datatype");
        picture.explain(say!(wording, "datatype-none"));
    }
    for area in &areas {
        let map = area.buffer.type_map.clone().unwrap_or_else(|| predefined(area.buffer));
        let (name, size, extent, bound) = (&area.buffer.datatype, map.size, map.extent, map.lower_bound);
        add_heading(&mut picture, &say!(wording, "datatype-one", name = name));
        map::draw(sheet, &map, &mut picture);
        let buffer = area.name().map_or_else(|| say!(wording, "unnamed-buffer"), str::to_owned);
        add_heading(&mut picture, &say!(wording, "datatype-in", name = buffer, rank = area.rank().0));
        overlay::draw(sheet, area, &map, &mut picture);
        if area.buffer.type_map.is_some() {
            picture.explanation.formulas.push(vec![
                Token { strong: true, ..Token::plain(name) },
                Token::plain(format!(" = {}", map.construction)),
            ]);
        }
        let reach = map.blocks.iter().map(|block| block.offset + block.bytes as i64).max().unwrap_or(0);
        let id = match size as i64 {
            _ if reach > bound + extent => "explain-type-interleaves",
            size if size < extent => "explain-type-gaps",
            _ => "explain-type-dense",
        };
        picture.explain(say!(wording, id, name = name, size = size, extent = extent));
        picture.description.push(say!(
            wording,
            "describe-type",
            name = name,
            size = size,
            extent = extent,
            bound = bound
        ));
        let blocks = map.blocks.iter().take(32);
        picture.description.extend(blocks.map(|block| {
            say!(wording, "describe-block", offset = block.offset, count = block.count, datatype = &block.datatype)
        }));
        let left_out = map::left_out(&map);
        if !left_out.is_empty() {
            picture.explain(say!(wording, "explain-left-out-members", name = name, list = left_out.join(", ")));
        }
        if areas.len() == 1 {
            picture.facts = vec![
                say!(wording, "fact-size", bytes = size),
                say!(wording, "fact-extent", bytes = extent),
                say!(wording, "fact-lower-bound", bytes = bound),
            ];
        }
    }
    picture.facts.extend(line_fact(sheet));
    picture
}

/// The derived types of the step or, where it has none, its first predefined one.
fn one_area_of_each_type<'a>(sheet: &Sheet<'a>) -> Vec<Area<'a>> {
    let recording = sheet.recording;
    let buffers = recording.requests_in(sheet.step).flat_map(|id| recording.buffers(id).iter().map(move |it| (id, it)));
    let has_derived = buffers.clone().any(|(_, buffer)| buffer.type_map.is_some());
    let layout = |buffer: &'a Buffer| buffer.type_map.as_ref().map(|map| (&map.construction, map.extent, &map.blocks));
    let mut areas: Vec<Area> = Vec::new();
    for (id, buffer) in buffers.filter(|(_, buffer)| buffer.type_map.is_some() == has_derived) {
        if areas.len() < MOST_TYPES && areas.iter().all(|area| layout(area.buffer) != layout(buffer)) {
            areas.push(Area::new(recording, id, buffer, Side::of(buffer.role), 1));
        }
    }
    areas
}

fn predefined(buffer: &Buffer) -> TypeMap {
    let block = Block { offset: 0, count: 1, bytes: buffer.element_size, datatype: buffer.datatype.clone() };
    TypeMap {
        size: buffer.element_size,
        extent: buffer.element_extent as i64,
        blocks: vec![block],
        ..TypeMap::default()
    }
}

fn add_heading(picture: &mut Picture, heading: &str) {
    let font = Font::Bold(13.0);
    let y = picture.height + if picture.height > 0.0 { 24.0 } else { 9.0 };
    picture.add(Shape::text(at(1.0, y), font, "", font.clip(heading, picture.width - 1.0)));
    picture.height = y + 14.0;
}
