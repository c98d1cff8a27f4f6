//! A table of who sent how much to whom. Of many ranks, a cell holds several.

use super::geometry::{Rect, at};
use super::shades::{self, Shades};
use super::shape::{Font, Shape};
use super::{Pick, Picture, Sheet, values};
use crate::mpi::Rank;
use crate::say;
use crate::trace::profile::Traffic;
use std::ops::Range;

/// Cells on a side.
const MOST_CELLS: u32 = 64;
/// Ranks on a side once the reader has zoomed in.
const ZOOMED: u32 = 32;
const MOST_LISTED: usize = 8;

struct Table {
    ranks: Range<u32>,
    /// The ranks of a row or a column.
    group: u32,
    side: usize,
    first: Rect,
}

impl Table {
    fn index(&self, rank: Rank) -> Option<usize> {
        self.ranks.contains(&rank.0).then(|| ((rank.0 - self.ranks.start) / self.group) as usize)
    }

    fn rank(&self, index: usize) -> Rank {
        Rank(self.ranks.start + index as u32 * self.group)
    }

    fn cell(&self, from: usize, to: usize) -> Rect {
        self.first.moved(to as f64 * self.first.width, from as f64 * self.first.height)
    }

    /// The part in which these ranks send to each other.
    fn square(&self, ranks: Range<u32>) -> Rect {
        let cells = |rank: u32| {
            f64::from(rank.clamp(self.ranks.start, self.ranks.end) - self.ranks.start) / f64::from(self.group)
        };
        let (Rect { x, y, width, height }, start, side) =
            (self.first, cells(ranks.start), cells(ranks.end) - cells(ranks.start));
        Rect::new(x + start * width, y + start * height, side * width, side * height)
    }
}

pub fn draw(sheet: &Sheet) -> Picture {
    let (Sheet { recording, wording, .. }, count) = (sheet, sheet.rank_count());
    let profile = recording.profile();
    let recorded = if profile.is_none() { recorded(sheet) } else { Vec::new() };
    let traffic = profile.map_or(&recorded, |profile| &profile.traffic);
    let chosen = sheet.focus.rank.unwrap_or_default().0.min(count.saturating_sub(1));
    let first = chosen / ZOOMED * ZOOMED;
    let ranks =
        if sheet.has_many_ranks() && sheet.focus.zoom > 0 { first..(first + ZOOMED).min(count) } else { 0..count };
    let group = (ranks.len() as u32).div_ceil(MOST_CELLS).next_power_of_two();
    let (side, left) = (ranks.len().div_ceil(group as usize).max(1), 48.0);
    let width = ((sheet.width - left - 16.0) / side as f64).min(if side > 8 { 56.0 } else { 72.0 });
    let height =
        width.min(if side > 8 { 20.0 } else { 32.0 }).min((sheet.height - 40.0).clamp(320.0, 480.0) / side as f64);
    let table = Table { ranks, group, side, first: Rect::new(left, 42.0, width, height) };
    let mut bytes = vec![0; side * side];
    for pair in traffic {
        if let (Some(from), Some(to)) = (table.index(pair.from), table.index(pair.to)) {
            bytes[from * side + to] += pair.bytes;
        }
    }

    let mut picture = Picture::titled(say!(wording, "traffic-title"), sheet.width);
    let (messages, total) = traffic.iter().fold((0, 0), |sum, pair| (sum.0 + pair.messages, sum.1 + pair.bytes));
    picture.facts = vec![say!(wording, "fact-messages", count = messages), values::size(wording, total)];
    picture.zooms.1 = sheet.has_many_ranks().into();
    headings(sheet, &table, &mut picture);
    let (most, mut shades) = (bytes.iter().copied().max().unwrap_or(0), Shades::default());
    for (from, row) in bytes.chunks(side).enumerate() {
        let sent = || row.iter().copied().enumerate().filter(|(_, amount)| *amount > 0);
        for (to, amount) in sent() {
            let rect = table.cell(from, to);
            if sheet.has_many_ranks() {
                shades.add(rect, shades::level(amount as f64 / most as f64));
                continue;
            }
            let strength = format!("{}%", 12 + amount * 43 / most);
            picture.add(Shape::rect(rect.grown(-height / 20.0), height / 8.0, "amount").with("fill-opacity", strength));
            if width >= 44.0 && height >= 11.0 {
                picture.add(Shape::text(rect.centre(), Font::SMALL, "middle", values::size(wording, amount)));
            }
        }
        if !sheet.has_many_ranks() {
            picture.description.push(describe(sheet, from as u32, sent().collect(), usize::MAX));
        }
    }
    picture.shapes.extend(shades.shapes("amount"));
    picture.height = table.cell(side, 0).y + 2.0;
    let mut legend = Vec::from_iter(
        (most > 0).then(|| ("amount", say!(wording, "legend-traffic", most = values::size(wording, most)))),
    );
    if let Some(nodes) = profile.map(|profile| profile.nodes) {
        let each = nodes.ranks_per_node;
        if each >= group {
            let firsts = (table.ranks.start / each * each..table.ranks.end).step_by(each as usize);
            picture.shapes.extend(firsts.map(|first| Shape::rect(table.square(first..first + each), 0.0, "window")));
            legend.push(("window", say!(wording, "legend-node", count = each.min(count))));
        }
        let between: u64 = traffic.iter().filter(|it| nodes.of(it.from) != nodes.of(it.to)).map(|it| it.bytes).sum();
        picture.facts.push(say!(wording, "fact-between-nodes", size = values::size(wording, between)));
    }
    picture.add_legend(&legend);
    if sheet.has_many_ranks() {
        for index in 0..side {
            let row = table.cell(index, 0).joined(table.cell(index, side - 1));
            picture.add_target(Shape::rect(row, 0.0, "spot"), row, Pick::Rank(table.rank(index)));
        }
        picture.picked = table.index(Rank(chosen)).map(|index| Pick::Rank(table.rank(index)));
        picture
            .explanation
            .sentences
            .extend((group > 1).then(|| say!(wording, "explain-traffic-groups", count = group)));
        let own = traffic.iter().filter(|pair| pair.from.0 == chosen && pair.bytes > 0);
        picture.explain(describe(sheet, chosen, own.map(|pair| (pair.to.index(), pair.bytes)).collect(), MOST_LISTED));
        picture.description = picture.explanation.sentences.clone();
    }
    picture
}

/// The program's data in the recorded calls.
fn recorded(sheet: &Sheet) -> Vec<Traffic> {
    let calls = sheet.recording.report.calls.iter().filter(|call| !call.buffers.is_empty());
    let sent = calls.flat_map(|call| {
        call.sent.iter().map(|it| Traffic { from: call.rank, to: it.peer, messages: 1, bytes: it.bytes })
    });
    sent.filter(|message| message.to.0 < sheet.rank_count()).collect()
}

fn headings(sheet: &Sheet, table: &Table, picture: &mut Picture) {
    let Rect { x: left, width, height, .. } = table.first;
    picture.add(Shape::text(at(left, 8.0), Font::STRONG, "heading", say!(sheet.wording, "traffic-to")));
    picture.add(Shape::text(at(0.0, 18.0), Font::STRONG, "heading", say!(sheet.wording, "traffic-from")));
    picture.add(Shape::rect(table.cell(0, 0).joined(table.cell(table.side - 1, table.side - 1)), 4.0, "group"));
    let every = match sheet.has_many_ranks() {
        true => ((34.0 / width).max(19.0 / height).ceil() as usize).next_power_of_two(),
        false => (19.0 / height).ceil() as usize,
    };
    for index in (0..table.side).step_by(every) {
        let centre = table.cell(index, index).centre();
        picture.add(Shape::badge(at(centre.x, 31.0), 9.0, table.rank(index)));
        picture.add(Shape::badge(at(left - 19.0, centre.y), 9.0, table.rank(index)));
    }
}

/// Of more than `most` receivers, it names those that got most.
fn describe(sheet: &Sheet, rank: u32, mut sent: Vec<(usize, u64)>, most: usize) -> String {
    if sent.len() > most {
        sent.sort_unstable_by_key(|&(to, amount)| (u64::MAX - amount, to));
    }
    let listed = sent.iter().take(most).map(|&(to, amount)| format!("{to}: {}", values::size(sheet.wording, amount)));
    let list: Vec<_> = listed.chain((sent.len() > most).then(|| "…".into())).collect();
    say!(sheet.wording, "describe-traffic", rank = rank, count = sent.len(), list = list.join(", "))
}
