//! The Messages picture: how a collective was done, round by round.

use super::buffers::{call_names, line_fact};
use super::geometry::{Rect, at};
use super::shape::{Font, Shape, arrow, colour};
use super::{Pick, Picture, Sheet, Token, values};
use crate::mpi::Rank;
use crate::say;
use crate::trace::{Call, Message, Role, Value};

const HEADING_HEIGHT: f64 = 28.0;
const CHIP_FONT: Font = Font::Code(11.5);
const LISTED_MESSAGES: usize = 6;
/// Beyond this the values would hide the arrows; the explanation still lists them.
const MOST_CHIPS: usize = 100;

/// A message and its sender.
type Sent<'a> = (Rank, &'a Message);

struct Round<'a> {
    number: u32,
    messages: Vec<Sent<'a>>,
}

struct Lanes<'a> {
    sheet: &'a Sheet<'a>,
    calls: Vec<&'a Call>,
    pitch: f64,
    /// 0 where the messages' values are not drawn.
    chip_width: f64,
}

pub fn draw(sheet: &Sheet) -> Picture {
    let wording = sheet.wording;
    let mut picture = Picture::titled(call_names(sheet), sheet.width);
    let mut calls: Vec<&Call> = sheet.calls().filter(|call| call.collective.is_some()).collect();
    calls.sort_by_key(|call| call.collective);
    let rounds = rounds(&calls);
    let messages = || rounds.iter().flat_map(|round| &round.messages);
    let Some(first) = rounds.first() else {
        picture.explain(say!(wording, if calls.is_empty() { "rounds-not-collective" } else { "rounds-none" }));
        return picture;
    };
    let bytes = values::size(wording, messages().map(|(_, message)| message.bytes).sum());
    picture.facts = vec![
        say!(wording, "fact-messages", count = messages().count()),
        say!(wording, "fact-rounds", count = rounds.len()),
        bytes,
    ];
    picture.facts.extend(line_fact(sheet));

    let pitch = (260.0 / calls.len() as f64).clamp(if calls.len() > 16 { 19.0 } else { 30.0 }, 58.0);
    let has_results = !sheet.is_narrow() && calls.iter().any(|call| result(call).is_some());
    let room = sheet.width - sheet.label_width() - 4.0;
    let columns = rounds.len() + usize::from(has_results);
    let column_width = (room / columns as f64).clamp(36.0, 300.0);
    let widest = messages()
        .take(MOST_CHIPS)
        .map(|(_, message)| CHIP_FONT.width(&brief(&message.values, 40)) + 14.0)
        .fold(0.0, f64::max);
    let has_chips = column_width >= 76.0 && messages().count() <= MOST_CHIPS && widest > 14.0;
    let lanes =
        Lanes { sheet, calls, pitch, chip_width: if has_chips { widest.min(column_width * 0.58) } else { 0.0 } };
    picture.width = sheet.width.max(sheet.label_width() + columns as f64 * column_width + 4.0);
    picture.height = HEADING_HEIGHT + lanes.calls.len() as f64 * pitch + 4.0;

    let picked = rounds.iter().position(|round| sheet.focus.pick == Some(Pick::Round(round.number))).unwrap_or(0);
    let column = |nth: usize| {
        Rect::new(
            sheet.label_width() + nth as f64 * column_width,
            0.0,
            column_width - 4.0,
            HEADING_HEIGHT + lanes.calls.len() as f64 * pitch,
        )
    };
    for (nth, round) in rounds.iter().enumerate() {
        let title = if column_width >= 76.0 { say!(wording, "round", number = nth + 1) } else { (nth + 1).to_string() };
        let title = Shape::text(at(column(nth).centre().x, 14.0), Font::SMALL, "middle heading", title);
        let shape = Shape::group(
            "round",
            vec![Shape::rect(column(nth), 8.0, if nth == picked { "band" } else { "group" }), title],
        );
        picture.add_target(shape, column(nth), Pick::Round(round.number));
    }
    lanes.rules(column(columns - 1).right(), &mut picture);
    for (nth, round) in rounds.iter().enumerate() {
        lanes.messages(round, column(nth), &mut picture);
        let sentence = |&(from, message): &Sent| format!("{} → {}", from.0, message.peer.0);
        let list = round.messages.iter().take(48).map(sentence).collect::<Vec<_>>().join(", ");
        picture.description.push(say!(wording, "describe-round", number = nth + 1, list = list));
    }
    if has_results {
        lanes.results(column(rounds.len()), &mut picture);
    }
    let round = rounds.get(picked).unwrap_or(first);
    picture.picked = Some(Pick::Round(round.number));
    explain(sheet, round, picked + 1, &mut picture);
    picture
}

fn rounds<'a>(calls: &[&'a Call]) -> Vec<Round<'a>> {
    let mut rounds: Vec<Round> = Vec::new();
    for call in calls {
        for message in call.sent.iter().filter(|message| message.peer != call.rank) {
            let place = rounds.partition_point(|round| round.number < message.round);
            if rounds.get(place).is_none_or(|round| round.number != message.round) {
                rounds.insert(place, Round { number: message.round, messages: Vec::new() });
            }
            rounds[place].messages.push((call.rank, message));
        }
    }
    rounds
}

impl Lanes<'_> {
    fn y(&self, rank: Rank) -> f64 {
        let lane = self.calls.iter().position(|call| call.rank == rank).unwrap_or(0);
        HEADING_HEIGHT + (lane as f64 + 0.5) * self.pitch
    }

    fn rules(&self, right: f64, picture: &mut Picture) {
        for call in &self.calls {
            let y = self.y(call.rank);
            picture.add_rank_label(self.sheet, y, self.pitch - 2.0, call.rank);
            picture.add(Shape::line(at(self.sheet.label_width(), y), at(right, y), "rule"));
            if call.root == Some(call.rank) && self.pitch > 40.0 {
                let place = at(self.sheet.label_width() - 9.0, y + 19.0);
                picture.add(Shape::text(place, Font::Words(10.5), "end muted", say!(self.sheet.wording, "root")));
            }
        }
    }

    /// A sender's values stand where its arrows start; where it sends different ones, they stand where each ends.
    fn messages(&self, round: &Round, column: Rect, picture: &mut Picture) {
        let by_sender = || round.messages.chunk_by(|left, right| left.0 == right.0);
        let is_uniform = |sent: &[Sent]| sent.iter().all(|(_, message)| message.values == sent[0].1.values);
        let is_sole = |peer: Rank| round.messages.iter().filter(|(_, message)| message.peer == peer).count() == 1;
        let at_start = self.chip_width > 0.0 && by_sender().all(is_uniform);
        let at_end =
            self.chip_width > 0.0 && !at_start && round.messages.iter().all(|(_, message)| is_sole(message.peer));
        let start = column.x + 6.0 + if at_start { self.chip_width } else { 0.0 };
        let end = column.right() - 6.0 - if at_end { self.chip_width } else { 0.0 };
        // One path for each colour keeps a ring of 48 ranks to a few hundred shapes.
        let mut paths: Vec<(Rank, String)> = Vec::new();
        for &(from, message) in &round.messages {
            let commands = arrow(at(start, self.y(from)), at(end, self.y(message.peer)));
            match paths.iter_mut().find(|(rank, _)| colour(*rank) == colour(from)) {
                Some((_, path)) => path.push_str(&commands),
                None => paths.push((from, commands)),
            }
        }
        picture.shapes.extend(paths.into_iter().map(|(rank, path)| Shape::path(path, "link").of(rank)));
        for &(from, message) in by_sender().filter(|_| at_start).filter_map(<[Sent]>::first) {
            picture.add(self.chip(column.x + 6.0, from, self.chip_width, &message.values).of(from));
        }
        for &(from, message) in round.messages.iter().filter(|_| at_end) {
            picture.add(self.chip(end, message.peer, self.chip_width, &message.values).of(from));
        }
    }

    fn results(&self, column: Rect, picture: &mut Picture) {
        let heading = Font::SMALL.clip(&say!(self.sheet.wording, "round-result"), column.width);
        picture.add(Shape::text(at(column.x + 4.0, 14.0), Font::SMALL, "heading", heading));
        for (call, values) in self.calls.iter().filter_map(|call| Some((call, result(call)?))) {
            let width = (CHIP_FONT.width(&brief(values, 40)) + 14.0).min(column.width);
            picture.add(self.chip(column.x + 2.0, call.rank, width, values));
        }
    }

    fn chip(&self, x: f64, lane: Rank, width: f64, values: &[Value]) -> Shape {
        let height = (self.pitch - 3.0).min(24.0);
        let rect = Rect::new(x, self.y(lane) - height / 2.0, width, height);
        let text = Shape::text(rect.centre(), CHIP_FONT, "middle value", brief(values, CHIP_FONT.room(width - 8.0)));
        Shape::group("chip", vec![Shape::rect(rect, 5.0, "box"), text])
    }
}

fn result(call: &Call) -> Option<&[Value]> {
    let buffer = call.buffers.iter().find(|buffer| buffer.role == Role::Recv && !buffer.after.is_empty())?;
    Some(&buffer.after)
}

/// As many whole values as fit into `room` characters.
fn brief(values: &[Value], room: usize) -> String {
    let listed = |count: usize| {
        values::list(values, count, |value| values::short(value, room.clamp(3, 12))).replace(", …", " …")
    };
    let fitting = (1..=values.len().min(8)).rev().map(listed).find(|text| text.chars().count() <= room);
    fitting.or_else(|| values.first().map(|value| values::short(value, room))).unwrap_or_default()
}

fn explain(sheet: &Sheet, round: &Round, number: usize, picture: &mut Picture) {
    let wording = sheet.wording;
    for &(from, message) in round.messages.iter().take(LISTED_MESSAGES) {
        let size = values::size(wording, message.bytes);
        let route = say!(wording, "round-message", from = from.0, to = message.peer.0, size = size);
        let carried = Token { text: brief(&message.values, 64), rank: Some(from), strong: true };
        picture.explanation.formulas.push(vec![Token::plain(route + "  "), carried]);
    }
    let unlisted = round.messages.len().saturating_sub(LISTED_MESSAGES);
    picture.explain(say!(wording, "explain-round", number = number, count = round.messages.len(), unlisted = unlisted));
}
