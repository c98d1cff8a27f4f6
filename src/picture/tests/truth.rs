//! Every number, index and arrow of a picture, read from where it stands, agrees with the run.

use super::marks::{Mark, marks};
use super::programs::{Program, Run, programs};
use crate::picture::geometry::{Point, Rect};
use crate::picture::*;
use crate::testing::seeded;
use crate::trace::{Buffer, Role, Value};
use proptest::prelude::*;
use std::collections::{BTreeMap, BTreeSet};

/// A buffer as the reader finds it: the cells that stand together, under a name and beside a rank.
struct Drawn<'a> {
    rank: usize,
    buffer: &'a Buffer,
    /// Each with its pick.
    cells: Vec<(Rect, Pick)>,
    frame: Rect,
}

struct Reader<'a> {
    run: &'a Run,
    picture: &'a Picture,
    marks: Vec<Mark>,
}

/// Exactly, or marked as rounded and with the right sign and first digit.
fn agrees(text: &str, value: &Value) -> bool {
    let &Value::Number(number) = value else { return false };
    match text.strip_prefix('≈') {
        Some(rounded) => rounded.parse().is_ok_and(|rounded: f64| (0.66..1.34).contains(&(rounded / number))),
        None => text.parse() == Ok(number),
    }
}

fn shown(buffer: &Buffer) -> &[Value] {
    if buffer.role == Role::Send { &buffer.before } else { &buffer.after }
}

fn distance(rect: Rect, point: Point) -> f64 {
    // An arrow stops short of the labels of a matrix's rows, so its height says more than how far to the side it is.
    ((point.x - point.x.clamp(rect.x, rect.right())) / 5.0).hypot(point.y - point.y.clamp(rect.y, rect.bottom()))
}

fn least<T>(items: impl Iterator<Item = T>, cost: impl Fn(&T) -> f64) -> Option<T> {
    items.min_by(|left, right| cost(left).total_cmp(&cost(right)))
}

impl<'a> Reader<'a> {
    fn texts(&self, class: &'static str) -> impl Iterator<Item = &Mark> + Clone {
        self.marks.iter().filter(move |mark| mark.is_text() && mark.has(class))
    }

    fn in_cell(&self, pick: Pick, class: &'static str) -> Option<&Mark> {
        self.texts(class).find(|mark| mark.target.is_some_and(|target| self.picture.targets[target].1 == pick))
    }

    /// The nearest such text on the left of `rect`, and level with it.
    fn beside(&self, rect: Rect, class: &'static str) -> Option<&Mark> {
        let is_level = |mark: &&Mark| (mark.rect.centre().y - rect.centre().y).abs() < 3.0 && mark.rect.x < rect.x;
        least(self.texts(class).filter(|mark| mark.target.is_none()).filter(is_level), |mark| -mark.rect.x)
    }

    fn buffers(&self) -> Vec<Drawn<'a>> {
        let mut areas: BTreeMap<usize, Vec<(Rect, Pick)>> = BTreeMap::new();
        for target in self.marks.iter().filter(|mark| mark.has("cell") && mark.has("value")).filter_map(|it| it.target)
        {
            let cell @ (_, Pick::Cell { area, .. }) = self.picture.targets[target] else { continue };
            areas.entry(area).or_default().push(cell);
        }
        areas.into_iter().map(|(area, cells)| self.buffer(area, cells)).collect()
    }

    fn buffer(&self, area: usize, cells: Vec<(Rect, Pick)>) -> Drawn<'a> {
        // The bins of a strip are targets too, but no cell is as low as they are.
        let is_own = |(rect, pick): &&(Rect, Pick)| {
            matches!(pick, Pick::Cell { area: other, .. } if *other == area) && rect.height == cells[0].0.height
        };
        let all: Vec<Rect> = self.picture.targets.iter().filter(is_own).map(|&(rect, _)| rect).collect();
        let frame = all.iter().copied().reduce(Rect::joined).unwrap();
        let rank = self.beside(all[0], "badge").expect("a rank").number();
        let is_result = self.in_cell(cells[0].1, "after").is_some();
        let is_over = |mark: &&Mark| {
            mark.has("halo")
                && (0.0..80.0).contains(&(frame.y - mark.rect.y))
                && (-1.0..70.0).contains(&(frame.x - mark.rect.x))
        };
        let heading = self.marks.iter().skip_while(|mark| mark.text != if is_result { "AFTER" } else { "BEFORE" });
        let caption =
            least(self.texts("name").filter(is_over), |mark| distance(mark.rect, Point { x: frame.x, y: frame.y }));
        let name = heading
            .into_iter()
            .nth(1)
            .filter(|mark| mark.has("name") && !mark.has("halo"))
            .or(caption)
            .expect("a name");
        let calls = self.run.recording.report.calls.iter().filter(|call| call.rank.index() == rank);
        let buffer = calls.flat_map(|call| &call.buffers).find(|buffer| buffer.name.as_ref() == Some(&name.text));
        let buffer = buffer.filter(|buffer| (buffer.role == Role::Recv) == is_result);
        Drawn { rank, buffer: buffer.unwrap_or_else(|| panic!("`{}` on rank {rank}", name.text)), cells, frame }
    }

    /// What the labels above and beside a cell call it, if the nearest line of them has one for it.
    fn subscript(&self, drawn: &Drawn, cell: Rect) -> Option<String> {
        let is_above =
            |mark: &&Mark| mark.rect.y < cell.y && (drawn.frame.x..drawn.frame.right()).contains(&(mark.rect.x + 1.0));
        let labels = self.texts("index").filter(is_above);
        let line = least(labels.clone(), |mark| -mark.rect.y)?.rect.y;
        let label = labels
            .into_iter()
            .find(|mark| mark.rect.y == line && (cell.x..cell.right()).contains(&(mark.rect.x + 1.0)))?;
        let row = self.beside(cell, "line").filter(|mark| mark.rect.right() > drawn.frame.x - 9.0);
        Some(match (row, label.text.starts_with('+')) {
            (Some(row), true) => format!("[{}]", row.number() + label.number()),
            (Some(row), false) => row.text.clone() + &label.text,
            (None, _) => label.text.clone(),
        })
    }

    /// Gives the cells whose element the labels name, each with its index in the buffer.
    fn check_cells(&self, drawn: &Drawn) -> Vec<(Rect, Pick, usize)> {
        let mut named = Vec::new();
        for &(rect, pick) in &drawn.cells {
            let text = &self.in_cell(pick, "value").unwrap().text;
            let Some(subscript) = self.subscript(drawn, rect) else {
                assert!(shown(drawn.buffer).iter().any(|value| agrees(text, value)), "{text} on rank {}", drawn.rank);
                continue;
            };
            let name = format!("{}{subscript}", drawn.buffer.name.as_ref().unwrap());
            let element = drawn.buffer.before.iter().position(|old| self.run.home(old).element() == name);
            let element = element.unwrap_or_else(|| panic!("{name} on rank {} is not in the call", drawn.rank));
            let value = &shown(drawn.buffer)[element];
            assert!(agrees(text, value), "{name} on rank {} is {value:?}, not {text}", drawn.rank);
            if let Some(badge) = self.in_cell(pick, "badge") {
                assert_eq!(badge.number(), self.run.home(value).rank, "the disc on {name}");
            }
            named.push((rect, pick, element));
        }
        named
    }

    /// "to rank 2" and "→2" stand by values that rank 2 got, and "from rank 2" and "←2" by values of rank 2.
    fn check_peers(&self, drawn: &Drawn, cell: Rect, value: &Value) {
        let is_beneath = |mark: &&Mark| {
            (0.0..14.0).contains(&(mark.rect.y - cell.bottom()))
                && (cell.x..cell.right()).contains(&mark.rect.centre().x)
        };
        let is_after = |mark: &&Mark| distance(cell, Point { x: mark.rect.x, y: mark.rect.centre().y }) < 1.2;
        for peer in self.texts("part").filter(is_beneath).chain(self.texts("peer").filter(is_after)).map(Mark::number) {
            let calls = self.run.recording.report.calls.iter().filter(|call| call.rank.index() == peer);
            let mut received = calls.flat_map(|call| &call.buffers).filter(|buffer| buffer.role == Role::Recv);
            let is_right = match drawn.buffer.role {
                Role::Send => received.any(|it| it.after.contains(value) || it.length > it.after.len() as u64),
                Role::Recv => self.run.home(value).rank == peer,
            };
            assert!(is_right, "{value:?} on rank {} has nothing to do with rank {peer}", drawn.rank);
        }
    }

    /// Where each buffer has arrows of its own, they are exactly those from the homes of its values.
    fn check_arrows(&self, buffers: &[Drawn]) {
        let is_whole = |drawn: &Drawn| drawn.cells.len() as u64 == drawn.buffer.length;
        let areas: BTreeSet<_> = self
            .picture
            .targets
            .iter()
            .map(|(_, pick)| format!("{pick:?}").split(',').next().map(String::from))
            .collect();
        if self.texts("hub").next().is_some()
            || !buffers.iter().all(is_whole)
            || buffers.len() < areas.len()
            || buffers.is_empty()
        {
            return;
        }
        let name = |drawn: &Drawn| (drawn.rank, drawn.buffer.name.clone().unwrap());
        let on = |role: Role| buffers.iter().filter(move |drawn| drawn.buffer.role == role);
        let mut drawn = Vec::new();
        for arrow in self.marks.iter().filter(|mark| mark.has("link")) {
            let shaft = arrow.strokes[..arrow.strokes.len() - 1].concat();
            let (tip, ends) = (arrow.strokes[arrow.strokes.len() - 1][1], [shaft[0], shaft[shaft.len() - 1]]);
            let tail = least(ends.into_iter(), |end| -(end.x - tip.x).hypot(end.y - tip.y)).unwrap();
            let nearest = |role, point| name(least(on(role), |drawn| distance(drawn.frame, point)).unwrap());
            drawn.push((nearest(Role::Send, tail), nearest(Role::Recv, tip)));
        }
        let homes = |to: &Drawn| to.buffer.after.iter().map(|value| self.run.home(value).clone()).collect::<Vec<_>>();
        let moves =
            on(Role::Recv).flat_map(|to| homes(to).into_iter().map(move |home| ((home.rank, home.name), name(to))));
        drawn.sort();
        assert_eq!(drawn, Vec::from_iter(moves.collect::<BTreeSet<_>>()));
    }

    /// Each round has the arrows of its messages, and a chip has the values of a message that starts or ends at it.
    fn check_rounds(&self, step: &Step) {
        let calls = || self.run.recording.calls_of(step);
        let sent = calls().flat_map(|call| call.sent.iter().map(|message| (call.rank.index(), message)));
        let sent: Vec<_> = sent.filter(|(from, message)| *from != message.peer.index()).collect();
        let rank = |y: f64| self.texts("badge").find(|mark| (mark.rect.centre().y - y).abs() < 2.0).map(Mark::number);
        let round =
            |x: f64| self.picture.targets.iter().find(|(rect, _)| (rect.x..=rect.right()).contains(&x)).map(|it| it.1);
        let shafts = self.marks.iter().filter(|mark| mark.has("link")).flat_map(|mark| mark.strokes.iter().step_by(2));
        let arrows: Vec<_> =
            shafts.map(|shaft| (round((shaft[0].x + shaft[1].x) / 2.0), rank(shaft[0].y), rank(shaft[1].y))).collect();
        let labelled = |rank: usize| self.texts("badge").map(Mark::number).find(|&other| other == rank);
        assert_eq!(arrows.len(), sent.len());
        for &(from, message) in &sent {
            let arrow = (Some(Pick::Round(message.round)), labelled(from), labelled(message.peer.index()));
            assert!(arrows.contains(&arrow), "{arrow:?}");
        }
        for chip in self.texts("chip") {
            let (round, lane) = (round(chip.rect.centre().x), rank(chip.rect.centre().y).expect("a rank"));
            let listed: Vec<&str> = chip.text.trim_end_matches([' ', '…']).split_terminator(", ").collect();
            let lists = |values: &[Value], length: u64| {
                listed.iter().zip(values).all(|(text, value)| agrees(text, value))
                    && chip.text.ends_with('…') == ((listed.len() as u64) < length)
            };
            let mut messages = sent
                .iter()
                .filter(|(from, it)| round == Some(Pick::Round(it.round)) && [*from, it.peer.index()].contains(&lane));
            let mut results =
                calls().filter(|call| round.is_none() && call.rank.index() == lane).flat_map(|call| &call.buffers);
            let is_right =
                messages.any(|(_, it)| lists(&it.values, it.length)) || results.any(|it| lists(&it.after, it.length));
            assert!(is_right, "{} on rank {lane} in {round:?}", chip.text);
        }
    }
}

/// Gives how many cells had labels that could be checked.
fn check(program: Program, room: Size, zoom: i32) -> usize {
    let (run, wording, mut checked) = (&program.run(), Wording::english(), 0);
    for (number, step) in run.recording.steps.iter().enumerate() {
        let focus = Focus { step: number, zoom, ..Focus::default() };
        let drawn =
            |chart, pick| draw(&Subject::Run(run.recording.clone(), chart, Focus { pick, ..focus }), room, &wording);
        if Chart::Rounds.suits(&run.recording, step) {
            let picture = &drawn(Chart::Rounds, None);
            Reader { run, picture, marks: marks(picture) }.check_rounds(step);
        }
        let picture = &drawn(Chart::Buffers, None);
        let reader = Reader { run, picture, marks: marks(picture) };
        let buffers = reader.buffers();
        reader.check_arrows(&buffers);
        for (nth, buffer) in buffers.iter().enumerate() {
            let named = reader.check_cells(buffer);
            named
                .iter()
                .for_each(|&(rect, _, element)| reader.check_peers(buffer, rect, &shown(buffer.buffer)[element]));
            checked += named.len();
            let Some(&(_, pick, element)) = named.last().filter(|_| nth + 2 >= buffers.len()) else { continue };
            let (value, explanation) = (&shown(buffer.buffer)[element], drawn(Chart::Buffers, Some(pick)).explanation);
            let (formula, home) = (&explanation.formulas[0], run.home(value));
            assert!(formula[0].text.starts_with(&format!("{} = ", run.home(&buffer.buffer.before[element]).element())));
            assert_eq!(formula.last().unwrap().text.parse().map(Value::Number).as_ref(), Ok(value));
            assert_eq!(formula.last().unwrap().rank.map(|rank| rank.index()), Some(home.rank));
            let is_copy = explanation.sentences[0].contains("got this from");
            assert!(!is_copy || explanation.sentences[0].contains(&format!("`{}`", home.element())), "{explanation:?}");
        }
    }
    checked
}

#[test]
fn the_reader_finds_the_label_of_every_cell_of_a_plain_picture() {
    let program = Program { ranks: 4, count: 3, ..Program::default() };
    assert_eq!(check(program, Size { width: 1200.0, height: 420.0 }, 0), 12);
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn every_number_index_and_arrow_agrees_with_the_run(program in programs(), width in 300.0..1300.0, zoom in 0..2) {
        check(program, Size { width, height: 420.0 }, zoom);
    }
}
