//! A step that makes communicators, such as a split: the ranks of each, and the numbers that they get in it.

use super::caption::{call_names, group_title, line_fact};
use super::flow::Flow;
use super::geometry::{Rect, at};
use super::shape::{Font, Shape};
use super::{Picture, Sheet};
use crate::mpi::Rank;
use crate::say;

const TITLE_HEIGHT: f64 = 26.0;
const MEMBER_HEIGHT: f64 = 42.0;
const PADDING: f64 = 8.0;
const MOST_MAGNIFIED: usize = 16;

/// `None` for a step that makes none.
pub fn draw(sheet: &Sheet) -> Option<Picture> {
    let wording = sheet.wording;
    let mut groups: Vec<_> = sheet.calls().filter_map(|call| call.created.as_ref()).collect();
    groups.sort_by_key(|group| (group.members.iter().min(), group.id));
    groups.dedup_by_key(|group| group.id);
    let largest = groups.iter().map(|group| group.members.len()).max()?;
    let scale = if sheet.step.calls.len() <= MOST_MAGNIFIED && !sheet.is_narrow() { 1.3 } else { 1.0 };
    let width = (sheet.width / scale).floor();
    let mut picture = Picture { scale, ..Picture::titled(call_names(sheet), width) };
    picture.facts.extend(line_fact(sheet));
    let local = |rank: usize| say!(wording, "rank-in-group", rank = rank);
    let pitch = Font::SMALL.width(&local(largest - 1)) + 6.0;
    let per_line = (((width - 2.0 - 2.0 * PADDING) / pitch) as usize).max(1);
    let view = sheet.in_view();
    let mut flow = Flow::new(at(1.0, 1.0), width - 2.0, 8.0);
    for group in groups {
        let title = group_title(wording, group);
        let members: Vec<Rank> = group.members.iter().copied().filter(|member| view.contains(&member.0)).collect();
        let inner = (members.len().min(per_line) as f64 * pitch)
            .max(Font::STRONG.width(&title).min(width - 2.0 - 2.0 * PADDING).min(260.0));
        let corner = flow.place(inner + 2.0 * PADDING);
        let height = TITLE_HEIGHT + members.len().div_ceil(per_line) as f64 * MEMBER_HEIGHT;
        picture.add_frame(Rect::new(corner.x, corner.y, inner + 2.0 * PADDING, height), &title);
        flow.reach(corner.y + height);
        let mut numbers = Vec::new();
        for (nth, &member) in members.iter().enumerate() {
            let (line, column) = ((nth / per_line) as f64, (nth % per_line) as f64);
            let centre = corner.moved(PADDING + (column + 0.5) * pitch, TITLE_HEIGHT + line * MEMBER_HEIGHT + 11.0);
            let local = local(group.local_rank(member).unwrap_or(nth));
            picture.add(Shape::badge(centre, 11.0, member));
            picture.add(Shape::text(centre.moved(0.0, 19.0), Font::SMALL, "middle muted", &local));
            numbers.push(format!("{} = {local}", wording.ranks(&[member])));
        }
        picture.description.push(format!("{title} ({})", numbers.join(", ")));
    }
    picture.height = flow.bottom + 1.0;
    picture.explain(say!(wording, "explain-groups"));
    let outsiders = sheet.calls().filter(|call| call.created.is_none() && call.end_ms.is_some());
    let outsiders: Vec<Rank> = outsiders.map(|call| call.rank).collect();
    if !outsiders.is_empty() {
        picture.explain(say!(wording, "explain-no-group", ranks = wording.ranks(&outsiders)));
    }
    Some(picture)
}
