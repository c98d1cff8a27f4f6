//! One item of a datatype along a ruler of bytes: its blocks, its gaps and its extent.

use crate::picture::geometry::{Rect, at};
use crate::picture::shape::{Font, Shape, arrow};
use crate::picture::{Picture, Sheet, values};
use crate::say;
use crate::trace::{Block, Member, TypeMap};
use std::ops::Range;

const BAR_HEIGHT: f64 = 42.0;
const LEAST_WIDTH: f64 = 16.0;
/// Kept free for the faint copy of the next item.
const NEXT_WIDTH: f64 = 40.0;

/// Gives every stretch between two edges some room, so that two bytes of padding show beside a long array.
struct Ruler {
    /// Byte offsets, ascending, and where each is drawn.
    edges: Vec<(i64, f64)>,
}

pub fn draw(sheet: &Sheet, map: &TypeMap, picture: &mut Picture) {
    let wording = sheet.wording;
    let most_blocks = ((sheet.width - NEXT_WIDTH) / (2.6 * LEAST_WIDTH)) as usize;
    let blocks = &map.blocks[..map.blocks.len().min(most_blocks)];
    let is_cut = map.cut || blocks.len() < map.blocks.len();
    let upper_bound = map.lower_bound + map.extent;
    let mut edges: Vec<i64> = blocks.iter().flat_map(|block| [block.offset, end(block)]).collect();
    edges.extend([0, map.lower_bound, upper_bound]);
    let span = edges.iter().copied().min().unwrap_or(0)..edges.iter().copied().max().unwrap_or(0);
    let members = map.record.iter().flat_map(|record| &record.members).filter(|_| !is_cut);
    let member_edges = members.flat_map(|member| [member.bytes.start, member.bytes.end]);
    let is_sent = |offset: i64| blocks.iter().any(|block| (block.offset..end(block)).contains(&offset));
    edges.extend(member_edges.filter(|&edge| span.contains(&edge) && !is_sent(edge)).take(2 * most_blocks));
    let ruler = Ruler::new(edges, sheet.width - NEXT_WIDTH);
    let y = picture.height + 16.0;
    let bar = |from: i64, to: i64| Rect::new(ruler.x(from), y, ruler.x(to) - ruler.x(from), BAR_HEIGHT);

    let data_end = blocks.iter().map(end).max().unwrap_or(0);
    for (from, to) in ruler.edges.windows(2).map(|pair| (pair[0].0, pair[1].0)).filter(|&(from, _)| !is_sent(from)) {
        let (class, name) = match from >= data_end && is_cut {
            true => ("unrecorded", say!(wording, "datatype-more")),
            false => ("empty", skipped(sheet, map, from..to)),
        };
        picture.add(segment(bar(from, to), class, "muted", &name, &values::size(wording, (to - from) as u64)));
    }
    for block in blocks {
        let kind = values::without_prefix(&block.datatype).to_lowercase();
        let name = if block.count == 1 { kind } else { format!("{} × {kind}", block.count) };
        picture.add(
            segment(bar(block.offset, end(block)), "box", "", &name, &values::size(wording, block.bytes))
                .marked("block r0", true),
        );
    }
    let mut free_from = f64::MIN;
    for &(offset, x) in &ruler.edges {
        let width = Font::INDEX.width(&offset.to_string());
        let left = (x - width / 2.0).clamp(0.0, (sheet.width - width).max(0.0));
        if left >= free_from {
            free_from = left + width + 4.0;
            picture.add(Shape::text(at(left, y - 9.0), Font::INDEX, "muted", offset.to_string()));
        }
    }
    extent(
        sheet,
        map,
        bar(map.lower_bound.min(upper_bound), upper_bound.max(map.lower_bound)),
        ruler.x(upper_bound),
        picture,
    );
    picture.add_legend(&[("box r0", say!(wording, "legend-block")), ("empty", say!(wording, "legend-type-gap"))]);
}

/// The named members of a struct that the type does not touch.
pub fn left_out(map: &TypeMap) -> Vec<String> {
    let is_touched = |member: &Member| {
        map.blocks.iter().any(|block| block.offset < member.bytes.end && member.bytes.start < end(block))
    };
    let members = map.record.iter().flat_map(|record| &record.members).filter(|_| !map.cut);
    members.filter(|member| !member.name.is_empty() && !is_touched(member)).map(|it| format!("`{}`", it.name)).collect()
}

/// What lies in bytes that the type skips. Only the struct's declaration can tell padding from a member.
fn skipped(sheet: &Sheet, map: &TypeMap, bytes: Range<i64>) -> String {
    let holds = |outer: &Range<i64>| outer.start <= bytes.start && bytes.end <= outer.end;
    let meets = |member: &&Member| member.bytes.start < bytes.end && bytes.start < member.bytes.end;
    let record = map.record.as_ref().filter(|record| holds(&record.bytes));
    match record.map(|record| record.members.iter().find(meets)) {
        Some(None) => say!(sheet.wording, "datatype-padding"),
        Some(Some(member)) if holds(&member.bytes) && !member.name.is_empty() => member.name.clone(),
        _ => say!(sheet.wording, "datatype-gap"),
    }
}

/// Measures the extent beneath the blocks, and points at where it puts the next item.
fn extent(sheet: &Sheet, map: &TypeMap, span: Rect, next: f64, picture: &mut Picture) {
    let y = span.bottom() + 12.0;
    let (left, right) = (at(span.x, y), at(span.right(), y));
    picture.add(Shape::path(arrow(left, right) + &arrow(right, left), "link"));
    picture.add(Shape::line(at(span.x, span.y), left.moved(0.0, 6.0), "marker"));
    let measure = say!(sheet.wording, "fact-extent", bytes = map.extent);
    let width = Font::STRONG.width(&measure);
    let x = if width + 24.0 < span.width { span.centre().x - width / 2.0 } else { right.x + 10.0 };
    let place = at(x.min(sheet.width - width), y);
    picture.add(Shape::text(place, Font::STRONG, "halo", measure));
    let words = say!(sheet.wording, "datatype-next");
    let fits_right = sheet.width - next >= (Font::STRONG.width(&words) + 8.0).min(next);
    let room = if fits_right { sheet.width - next } else { next } - 8.0;
    picture.add(Shape::path(arrow(at(next, y + 26.0), at(next, span.bottom() + 1.0)), "link strong r1"));
    let (place, class) =
        if fits_right { (at(next + 8.0, y + 21.0), "ink r1") } else { (at(next - 8.0, y + 21.0), "end ink r1") };
    picture.add(Shape::text(place, Font::STRONG, class, Font::STRONG.clip(&words, room)));
    picture.height = y + 30.0;
}

fn segment(rect: Rect, class: &str, text_class: &str, name: &str, size: &str) -> Shape {
    let mut children = vec![Shape::rect(rect.grown(-0.5), 4.0, class)];
    let fits = |text: &str| Font::SMALL.width(text) <= rect.width;
    let (middle, centre) = (format!("middle {text_class}"), rect.centre());
    if fits(name) {
        children.push(Shape::text(centre.moved(0.0, -8.0), Font::SMALL, &middle, name));
    }
    if fits(size) {
        children.push(Shape::text(centre.moved(0.0, 9.0), Font::SMALL, "middle muted", size));
    }
    Shape::group("", children)
}

fn end(block: &Block) -> i64 {
    block.offset + block.bytes as i64
}

impl Ruler {
    fn new(mut offsets: Vec<i64>, width: f64) -> Ruler {
        offsets.sort_unstable();
        offsets.dedup();
        let weights: Vec<f64> = offsets.windows(2).map(|pair| ((pair[1] - pair[0]) as f64).sqrt()).collect();
        let least = (width * 0.7 / weights.len().max(1) as f64).min(52.0);
        let spare = (width - least * weights.len() as f64).min(160.0 * weights.len() as f64)
            / weights.iter().sum::<f64>().max(1.0);
        let mut x = 2.0;
        let places = std::iter::once(x).chain(weights.iter().map(|weight| {
            x += least + spare * weight;
            x
        }));
        Ruler { edges: offsets.into_iter().zip(places).collect() }
    }

    /// `offset` is one of the edges.
    fn x(&self, offset: i64) -> f64 {
        self.edges.iter().find(|edge| edge.0 == offset).map_or(0.0, |edge| edge.1)
    }
}
