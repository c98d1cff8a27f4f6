//! The Messages picture: how a collective was done, round by round.

mod folded;

use super::canvas::NAMED_LANE;
use super::caption::{call_names, group_title, line_fact, root_fact};
use super::geometry::{Rect, at};
use super::shape::{Font, Shape, arrow, colour};
use super::values::{self, Notation};
use super::{Pick, Picture, Sheet, Token};
use crate::mpi::Rank;
use crate::say;
use crate::trace::{Buffer, Call, Message, Role};

const HEADING_HEIGHT: f64 = 28.0;
const GROUP_TITLE_HEIGHT: f64 = 16.0;
/// The page puts the choice of algorithm above this picture.
const CHOICE_HEIGHT: f64 = 46.0;
const CHIP_FONT: Font = Font::Code(11.5);
const CHIP_CHARACTERS: usize = 40;
const LISTED_MESSAGES: usize = 6;
/// Beyond this the values would hide the arrows; the explanation still lists them.
const MOST_CHIPS: usize = 100;
/// The width of a round that has room for values, and that of one which the reader has zoomed in on.
const NARROWEST_WITH_CHIPS: f64 = 60.0;
const ZOOMED_WIDTH: f64 = 120.0;

/// A message and its sender.
type Sent<'a> = (Rank, &'a Message);

struct Round<'a> {
    number: u32,
    messages: Vec<Sent<'a>>,
}

struct Lanes<'a> {
    sheet: &'a Sheet<'a>,
    /// Each with the middle of its lane.
    calls: Vec<(&'a Call, f64)>,
    /// Of each communicator that is not the world, with its height in the picture.
    titles: Vec<(String, f64)>,
    pitch: f64,
    notation: Notation,
    /// 0 where the messages' values are not drawn.
    chip_width: f64,
}

pub fn draw(sheet: &Sheet) -> Picture {
    let wording = sheet.wording;
    let mut picture = Picture::titled(call_names(sheet), sheet.width);
    let mut calls: Vec<&Call> = sheet.calls().filter(|call| call.collective.is_some()).collect();
    if !sheet.has_many_ranks() {
        calls.sort_by_cached_key(|call| {
            let members = sheet.recording.subgroup(call.communicator).map_or(&[][..], |group| &group.members);
            (members.iter().min(), call.collective, members.iter().position(|&member| member == call.rank))
        });
    }
    let mut rounds = rounds(&calls);
    let first_unrecorded = calls.iter().filter_map(|call| call.first_unrecorded_round).min();
    rounds.retain(|round| first_unrecorded.is_none_or(|first| round.number < first));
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
    picture.facts.extend(first_unrecorded.map(|_| say!(wording, "fact-rounds-cut")));
    let root = root_fact(&Sheet { step: &sheet.step_in_view(), ..*sheet });
    picture.facts.extend(root.into_iter().chain(line_fact(sheet)));
    if sheet.has_many_ranks() {
        folded::draw(sheet, &rounds, notation_of(&calls), &mut picture);
        return picture;
    }

    let mut lanes = Lanes::new(sheet, &calls);
    let (room, has_text) = (sheet.width - sheet.label_width() - 6.0, lanes.pitch >= NAMED_LANE);
    let has_results = has_text && !sheet.is_narrow() && calls.iter().any(|call| result(call).is_some());
    let result_width = if has_results { (room / (rounds.len() + 1) as f64).clamp(84.0, 300.0) } else { 0.0 };
    let fitting_width = ((room - result_width) / rounds.len() as f64).min(300.0);
    let width = if sheet.focus.zoom > 0 { fitting_width.max(ZOOMED_WIDTH) } else { fitting_width };
    let is_cramped = fitting_width < ZOOMED_WIDTH || lanes.pitch <= 26.0;
    picture.zooms.1 = i32::from(is_cramped);
    if has_text && width >= NARROWEST_WITH_CHIPS && (messages().count() <= MOST_CHIPS || sheet.focus.zoom > 0) {
        let texts = messages().take(MOST_CHIPS).map(|(_, message)| lanes.carried(message, CHIP_CHARACTERS));
        let widest = texts.map(|text| CHIP_FONT.width(&text)).fold(0.0, f64::max);
        lanes.chip_width = if widest > 0.0 { (widest + 12.0).min(width * 0.58) } else { 0.0 };
    }
    let bottom = lanes.calls.last().map_or(0.0, |(_, y)| y + lanes.pitch / 2.0) + 2.0;
    let left = |nth: usize| sheet.label_width() + nth as f64 * width;
    let column = |nth: usize| Rect::new(left(nth), 1.0, width - (width / 8.0).min(4.0), bottom);
    picture.width = sheet.width.max(left(rounds.len()) + result_width + 4.0);
    picture.height = bottom + 6.0;

    let picked = rounds.iter().position(|round| sheet.focus.pick == Some(Pick::Round(round.number))).unwrap_or(0);
    for (nth, round) in rounds.iter().enumerate() {
        let band = Shape::rect(column(nth), (width / 4.0).min(8.0), if nth == picked { "band" } else { "group" });
        let title = title(sheet, nth, rounds.len(), column(nth), width);
        let shape = Shape::group("round", [band].into_iter().chain(title).collect());
        picture.add_target(shape, column(nth), Pick::Round(round.number));
    }
    lanes.rules(column(rounds.len() - 1).right() + result_width, &mut picture);
    for (nth, round) in rounds.iter().enumerate() {
        lanes.messages(round, column(nth), &mut picture);
        let sentence = |&(from, message): &Sent| format!("{} → {}", from.0, message.peer.0);
        let list = round.messages.iter().map(sentence).collect::<Vec<_>>().join(", ");
        picture.description.push(say!(wording, "describe-round", number = nth + 1, list = list));
    }
    if has_results {
        lanes.results(Rect { width: result_width, ..column(rounds.len()) }, &mut picture);
    }
    let round = rounds.get(picked).unwrap_or(first);
    picture.picked = Some(Pick::Round(round.number));
    lanes.explain(round, picked + 1, &mut picture);
    picture
}

/// "ROUND 3", or only its number, or nothing for some where the rounds are `pitch` apart.
fn title(sheet: &Sheet, nth: usize, rounds: usize, column: Rect, pitch: f64) -> Option<Shape> {
    let named = |number: usize| say!(sheet.wording, "round", number = number);
    let every = ((Font::STRONG.width(&rounds.to_string()) + 8.0) / pitch).ceil() as usize;
    let text =
        if Font::STRONG.width(&named(rounds)) + 4.0 <= column.width { named(nth + 1) } else { (nth + 1).to_string() };
    nth.is_multiple_of(every).then(|| Shape::text(at(column.centre().x, 14.0), Font::STRONG, "middle heading", text))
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

impl<'a> Lanes<'a> {
    /// `calls` has those of each collective together.
    fn new(sheet: &'a Sheet<'a>, calls: &[&'a Call]) -> Lanes<'a> {
        let groups = || calls.chunk_by(|left, right| left.collective == right.collective);
        let subgroup = |group: &[&Call]| sheet.recording.subgroup(group[0].communicator);
        let room = sheet.height - CHOICE_HEIGHT - HEADING_HEIGHT - 8.0;
        let titles = groups().filter_map(subgroup).count() as f64 * GROUP_TITLE_HEIGHT;
        let has_titles = titles <= room / 2.0 || sheet.focus.zoom > 0;
        let widest = (260.0 / calls.len() as f64).clamp(34.0, 58.0);
        let pitch = sheet.pitch(calls.len(), room - if has_titles { titles } else { 0.0 }, widest);
        let notation = notation_of(calls);
        let mut lanes = Lanes { sheet, calls: Vec::new(), titles: Vec::new(), pitch, notation, chip_width: 0.0 };
        let mut top = HEADING_HEIGHT;
        for group in groups() {
            if let Some(subgroup) = subgroup(group).filter(|_| has_titles) {
                lanes.titles.push((group_title(sheet.wording, subgroup), top + GROUP_TITLE_HEIGHT / 2.0 - 1.0));
                top += GROUP_TITLE_HEIGHT;
            }
            lanes.calls.extend(group.iter().enumerate().map(|(nth, &call)| (call, top + (nth as f64 + 0.5) * pitch)));
            top += group.len() as f64 * pitch;
        }
        lanes
    }

    fn y(&self, rank: Rank) -> f64 {
        self.calls.iter().find(|(call, _)| call.rank == rank).map_or(0.0, |&(_, y)| y)
    }

    fn rules(&self, right: f64, picture: &mut Picture) {
        let Sheet { wording, .. } = self.sheet;
        let left = self.sheet.label_width();
        for (nth, &(call, y)) in self.calls.iter().enumerate() {
            picture.add_lane_label(self.sheet, nth, y, self.pitch, call.rank);
            picture.add(Shape::line(at(left, y), at(right, y), "rule"));
            if call.root == Some(call.rank) && self.pitch > 46.0 && !self.sheet.is_narrow() {
                picture.add(Shape::text(
                    at(left - 9.0, y + 19.0),
                    Font::Words(10.5),
                    "end muted",
                    say!(wording, "root"),
                ));
            }
        }
        for (title, y) in &self.titles {
            let title = Font::STRONG.clip(title, right - left - 6.0);
            picture.add(Shape::text(at(left + 6.0, *y), Font::STRONG, "muted halo", title));
        }
    }

    /// A sender's values stand where its arrows start; where it sends different ones, they stand where each ends.
    fn messages(&self, round: &Round, column: Rect, picture: &mut Picture) {
        let by_sender = || round.messages.chunk_by(|left, right| left.0 == right.0);
        let is_uniform = |sent: &[Sent]| {
            sent.iter().all(|(_, message)| (&message.values, message.length) == (&sent[0].1.values, sent[0].1.length))
        };
        let is_sole = |peer: Rank| round.messages.iter().filter(|(_, message)| message.peer == peer).count() == 1;
        let at_start = self.chip_width > 0.0 && by_sender().all(is_uniform);
        let at_end =
            self.chip_width > 0.0 && !at_start && round.messages.iter().all(|(_, message)| is_sole(message.peer));
        let margin = (column.width / 8.0).min(6.0);
        let start = column.x + margin + if at_start { self.chip_width } else { 0.0 };
        let end = column.right() - margin - if at_end { self.chip_width } else { 0.0 };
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
        let chip = |x, lane, message| {
            self.chip(x, lane, self.chip_width, self.carried(message, CHIP_FONT.room(self.chip_width - 4.0)))
        };
        for &(from, message) in by_sender().filter(|_| at_start).filter_map(<[Sent]>::first) {
            picture.add(chip(column.x + margin, from, message).of(from));
        }
        for &(from, message) in round.messages.iter().filter(|_| at_end) {
            picture.add(chip(end, message.peer, message).of(from));
        }
    }

    fn results(&self, column: Rect, picture: &mut Picture) {
        let heading = Font::STRONG.clip(&say!(self.sheet.wording, "round-result"), column.width - 4.0);
        picture.add(Shape::text(at(column.x + 4.0, 14.0), Font::STRONG, "heading", heading));
        for (call, buffer) in self.calls.iter().filter_map(|(call, _)| Some((call, result(call)?))) {
            // Of a buffer that was cut, only the first part's recorded values follow one another.
            let known = buffer.parts.iter().filter(|part| (part.elements.len() as u64) < part.moved);
            let first_gap = known.filter_map(|part| part.elements.iter().max()).min();
            let values = first_gap.and_then(|&last| buffer.after.get(..=last as usize)).unwrap_or(&buffer.after);
            let text = self.notation.list(values, buffer.length, CHIP_FONT.room(column.width - 14.0));
            picture.add(self.chip(column.x + 2.0, call.rank, CHIP_FONT.width(&text) + 12.0, text));
        }
    }

    fn chip(&self, x: f64, lane: Rank, width: f64, text: String) -> Shape {
        let height = (self.pitch - 2.0).min(24.0);
        let rect = Rect::new(x, self.y(lane) - height / 2.0, width, height);
        let text = Shape::text(rect.centre(), CHIP_FONT, "middle value", text);
        Shape::group("chip", vec![Shape::rect(rect, 5.0, "box"), text])
    }

    fn carried(&self, message: &Message, room: usize) -> String {
        self.notation.list(&message.values, message.length, room)
    }

    fn explain(&self, round: &Round, number: usize, picture: &mut Picture) {
        let wording = self.sheet.wording;
        let listed = round.messages.iter().take(LISTED_MESSAGES);
        picture.explanation.formulas.extend(listed.map(|&sent| carried_by(self.sheet, self.notation, sent)));
        let (count, unlisted) = (round.messages.len(), round.messages.len().saturating_sub(LISTED_MESSAGES));
        picture.explain(say!(wording, "explain-round", number = number, count = count, unlisted = unlisted));
    }
}

fn notation_of(calls: &[&Call]) -> Notation {
    calls.iter().flat_map(|call| &call.buffers).next().map(Notation::of).unwrap_or_default()
}

/// A message's line in the explanation.
fn carried_by(sheet: &Sheet, notation: Notation, (from, message): Sent) -> Vec<Token> {
    let size = values::size(sheet.wording, message.bytes);
    let route = say!(sheet.wording, "round-message", from = from.0, to = message.peer.0, size = size);
    let text = notation.list(&message.values, message.length, 64);
    vec![Token::plain(route + "  "), Token { text, rank: Some(from), strong: true }]
}

fn result(call: &Call) -> Option<&Buffer> {
    call.buffers.iter().find(|buffer| buffer.role == Role::Recv && !buffer.after.is_empty())
}
