//! Says where the selected cell came from or went, with its arithmetic.

use super::Scene;
use super::area::{Area, Content, Side};
use super::exchange::{Element, Fate, chooses};
use super::selection::Selection;
use crate::mpi::abi::Trait;
use crate::picture::{Picture, Reveal, Token, values};
use crate::say;
use crate::trace::Value;

/// Of one value in a formula. A lone value, such as a Python object, gets far more.
const OPERAND_ROOM: usize = 24;
/// Of one among so many that all their digits would fill the screen.
const CROWDED_ROOM: usize = 11;
const MOST_UNCROWDED: usize = 8;
const VALUE_ROOM: usize = 400;

pub fn write(scene: &Scene, picture: &mut Picture) {
    let wording = scene.sheet.wording;
    let selection = scene.selection.as_ref().filter(|_| scene.sheet.focus.reveal != Reveal::Nothing);
    let Some(selection) = selection else {
        let is_hidden = scene.sheet.focus.reveal == Reveal::Nothing;
        return picture.explain(say!(wording, if is_hidden { "explain-predict" } else { "explain-no-elements" }));
    };
    let area = &scene.exchange.areas[selection.area];
    let mut writer = Writer { scene, picture };
    match selection.element {
        Some(element) if area.is_out_of_bounds(element.index) => {
            let name = writer.name(element);
            picture.explain(say!(wording, "explain-out-of-bounds", name = name));
        }
        Some(element) if area.side == Side::Before => writer.sent(element, selection),
        Some(element) => writer.received(element),
        None => {
            let id =
                if area.content(selection.position) == Content::Gap { "explain-gap" } else { "explain-unrecorded" };
            let name = area.element_name(selection.position, wording);
            picture.explain(say!(wording, id, name = name));
        }
    }
    if let Some(text) = &area.text {
        picture.explain(say!(wording, "explain-text", text = text.replace('\n', "\\n").replace('`', "'")));
    }
}

struct Writer<'a> {
    scene: &'a Scene<'a>,
    picture: &'a mut Picture,
}

impl Writer<'_> {
    fn sent(&mut self, element: Element, selection: &Selection) {
        let (exchange, wording) = (&self.scene.exchange, self.scene.sheet.wording);
        let formula = vec![Token::plain(self.name(element) + " = "), self.operand(element, VALUE_ROOM, true)];
        self.picture.explanation.formulas.push(formula);
        let Some(&first) = selection.related.first() else {
            let id = match exchange.fate(element) {
                Fate::Untouched => "explain-gap",
                _ if exchange.areas[element.area].call.traits.has(Trait::OnFile) => "explain-to-file",
                _ if self.scene.sheet.has_many_ranks() => "explain-goes-out-of-view",
                _ => "explain-goes-nowhere",
            };
            return self.picture.explain(say!(wording, id, name = self.name(element)));
        };
        let ranks: Vec<_> = selection.related.iter().map(|&destination| exchange.rank(destination)).collect();
        let is_combined = exchange.operation(first.area).is_some();
        let id = if is_combined { "explain-goes-into" } else { "explain-goes-to" };
        self.picture.explain(say!(wording, id, name = self.name(first), ranks = wording.ranks(&ranks)));
        if self.scene.sheet.has_many_ranks() && exchange.areas[element.area].call.collective.is_some() {
            self.picture.explain(say!(wording, "explain-only-in-view"));
        }
        if is_combined {
            self.received(first);
        }
    }

    fn received(&mut self, element: Element) {
        let (exchange, wording) = (&self.scene.exchange, self.scene.sheet.wording);
        let area = &exchange.areas[element.area];
        let (name, sources) = (self.name(element), exchange.sources(element));
        let old = area
            .buffer
            .before
            .get(element.index)
            .map(|value| area.notation.short(value, OPERAND_ROOM))
            .unwrap_or_default();
        match (exchange.fate(element), exchange.operation(element.area), sources.as_slice()) {
            (Fate::Unknown, ..) => self.picture.explain(say!(wording, "explain-never-arrived", name = name)),
            (Fate::Untouched, ..) => self.picture.explain(say!(wording, "explain-untouched", name = name, old = old)),
            (_, Some(operation), _) if self.has_operands_out_of_view(element, &sources) => {
                self.combined_of_many(element, operation)
            }
            (_, Some(operation), [_, _, ..]) => self.combined(element, operation, &sources),
            (fate, ..) => {
                let origin = if let Fate::From(rank) = fate { Some(rank) } else { None };
                let value = Token { rank: origin, ..self.operand(element, VALUE_ROOM, true) };
                self.picture.explanation.formulas.push(vec![Token::plain(format!("{name} = ")), value]);
                let (to, from) = (area.rank().0, origin.unwrap_or_default().0);
                self.picture.explain(match (sources.first(), origin) {
                    (Some(&source), _) if from == to => {
                        say!(wording, "explain-own", rank = to, source = self.name(source))
                    }
                    (Some(&source), _) => {
                        say!(wording, "explain-copied", to = to, from = from, source = self.name(source))
                    }
                    (None, _) if area.call.traits.has(Trait::OnFile) => say!(wording, "explain-from-file"),
                    (None, Some(_)) if from == to => say!(wording, "explain-in-place", rank = to),
                    (None, Some(_)) => say!(wording, "explain-source-unrecorded", from = from),
                    (None, None) => say!(wording, "explain-sources-unrecorded"),
                });
            }
        }
    }

    fn combined(&mut self, element: Element, operation: &str, sources: &[Element]) {
        let (exchange, wording) = (&self.scene.exchange, self.scene.sheet.wording);
        let winners = exchange.winners(element);
        let short_name = values::without_prefix(operation);
        let (open, between, close) = punctuation(operation);
        let is_number = exchange.value(element).and_then(values::number).is_some();
        let room = if is_number && sources.len() > MOST_UNCROWDED { CROWDED_ROOM } else { OPERAND_ROOM };
        let mut formula = vec![Token::plain(format!("{} = {open}", self.name(element)))];
        for (nth, &source) in sources.iter().enumerate() {
            formula.extend((nth > 0).then(|| Token::plain(&between)));
            formula.push(self.operand(source, room, winners.first() == Some(&source)));
        }
        let owner = winners.first().map(|&winner| exchange.rank(winner));
        formula.extend([
            Token::plain(format!("{close} = ")),
            Token { rank: owner, ..self.operand(element, VALUE_ROOM, true) },
        ]);
        self.picture.explanation.formulas.push(formula);
        let Area { buffer, call, notation, .. } = exchange.areas[element.area];
        let is_object = call.spelling.is_some() && buffer.element_type.is_none() && buffer.type_map.is_none();
        if operation.starts_with("MPI_B") && !is_object {
            self.bits(element, operation, sources);
        }

        let ranks =
            |elements: &[Element]| wording.ranks(&elements.iter().map(|&at| exchange.rank(at)).collect::<Vec<_>>());
        if call.name.to_lowercase().ends_with("scan") {
            let id = if call.name.to_lowercase().ends_with("exscan") { "explain-exscan" } else { "explain-scan" };
            self.picture.explain(say!(wording, id, rank = call.rank.0, ranks = ranks(sources)));
        }
        // Of a Python object only its text is known, in which a pair's value and index cannot be told apart.
        let pair = exchange.value(element).and_then(|value| values::located(buffer, value));
        let is_unread_pair = operation.ends_with("LOC") && pair.is_none();
        let rule = format!("explain-{}-{}", if is_unread_pair { "pair" } else { "op" }, short_name.to_lowercase());
        let is_sum_of_numbers = is_number && matches!(short_name, "SUM" | "PROD");
        let id = match winners.len() {
            2.. if pair.is_some() && operation.ends_with("LOC") => "explain-tie-index",
            2.. => "explain-tie",
            // Python's `and` and `or` give one of their operands, and its `+` also joins lists.
            0 if sign(operation).is_none() || (is_object && !is_sum_of_numbers) => "explain-op-user",
            _ => &rule,
        };
        let result = pair.or(exchange.value(element).map(|value| (value, value)));
        let (value, index) =
            result.map(|(value, index)| (notation.full(value), notation.full(index))).unwrap_or_default();
        let (ranks, rank) = (ranks(if winners.is_empty() { sources } else { &winners }), owner.unwrap_or_default().0);
        self.picture.explain(say!(
            wording,
            id,
            ranks = ranks,
            rank = rank,
            value = value,
            index = index,
            op = operation
        ));
    }

    fn has_operands_out_of_view(&self, element: Element, drawn: &[Element]) -> bool {
        let Scene { sheet, exchange, .. } = self.scene;
        let is_collective = exchange.areas[element.area].call.collective.is_some();
        sheet.has_many_ranks() && is_collective && exchange.operands(element).len() > drawn.len().max(1)
    }

    /// An ellipsis stands for the operands that are not drawn.
    fn combined_of_many(&mut self, element: Element, operation: &str) {
        let (exchange, wording) = (&self.scene.exchange, self.scene.sheet.wording);
        let (operands, (open, between, close)) = (exchange.operands(element), punctuation(operation));
        let mut terms: Vec<_> = operands.iter().map(|operand| operand.drawn).collect();
        terms.dedup();
        let mut formula = vec![Token::plain(format!("{} = {open}", self.name(element)))];
        for (nth, term) in terms.into_iter().enumerate() {
            formula.extend((nth > 0).then(|| Token::plain(&between)));
            formula.push(term.map_or(Token::plain("…"), |source| self.operand(source, CROWDED_ROOM, false)));
        }
        formula.extend([
            Token::plain(format!("{close} = ")),
            Token { rank: None, ..self.operand(element, VALUE_ROOM, true) },
        ]);
        self.picture.explanation.formulas.push(formula);
        let ranks = |keep: &dyn Fn(Option<&Value>) -> bool| -> Vec<_> {
            operands.iter().filter(|operand| keep(operand.value)).map(|operand| operand.rank).collect()
        };
        self.picture.explain(say!(
            wording,
            "explain-op-many",
            op = operation,
            ranks = wording.ranks(&ranks(&|_| true))
        ));
        let holders = ranks(&|value| value == exchange.value(element));
        if chooses(Some(operation)) && !holders.is_empty() {
            self.picture.explain(say!(wording, "explain-chosen-from", ranks = wording.ranks(&holders)));
        }
    }

    /// The operands in binary, one beneath the other as on paper.
    fn bits(&mut self, result: Element, operation: &str, sources: &[Element]) {
        let exchange = &self.scene.exchange;
        let type_bits = (8 * exchange.areas[result.area].buffer.element_size).clamp(8, 64) as u32;
        let pattern = |element: Element| {
            exchange.value(element).and_then(values::integer).unwrap_or(0) as u64 & (u64::MAX >> (64 - type_bits))
        };
        let used = sources.iter().map(|&source| u64::BITS - pattern(source).leading_zeros()).max().unwrap_or(0);
        let nibbles = |bits: u64| {
            let nibbles = (0..used.div_ceil(4).max(1)).rev().map(|nibble| format!("{:04b}", bits >> (4 * nibble) & 15));
            nibbles.collect::<Vec<_>>().join(" ")
        };
        for (nth, &source) in sources.iter().enumerate() {
            let (sign, rank) = (sign(operation).filter(|_| nth > 0).unwrap_or(" "), exchange.rank(source));
            let line = format!("{}  {}", nibbles(pattern(source)), self.scene.sheet.wording.ranks(&[rank]));
            let line = Token { text: line, rank: Some(rank), strong: false };
            self.picture.explanation.formulas.push(vec![Token::plain(format!("{sign} ")), line]);
        }
        let line = Token { text: nibbles(pattern(result)), rank: None, strong: true };
        self.picture.explanation.formulas.push(vec![Token::plain("= "), line]);
    }

    fn operand(&self, element: Element, room: usize, strong: bool) -> Token {
        let exchange = &self.scene.exchange;
        let area = &exchange.areas[element.area];
        let word = |value: &Value| match area.text {
            Some(_) => format!("'{}' ({})", values::character(value), values::full(value)),
            None => area.notation.short(value, room),
        };
        Token { text: exchange.value(element).map_or("?".into(), word), rank: Some(exchange.rank(element)), strong }
    }

    fn name(&self, element: Element) -> String {
        let area = &self.scene.exchange.areas[element.area];
        area.element_name(area.position(element.index).unwrap_or(0), self.scene.sheet.wording)
    }
}

/// What stands before, between and after the operands.
fn punctuation(operation: &str) -> (String, String, &'static str) {
    match sign(operation) {
        Some(sign) => (String::new(), format!(" {sign} "), ""),
        None => (format!("{}( ", values::without_prefix(operation)), ", ".to_owned(), " )"),
    }
}

/// How C writes an operation, if it has a sign for it.
fn sign(operation: &str) -> Option<&'static str> {
    Some(match operation {
        "MPI_SUM" => "+",
        "MPI_PROD" => "×",
        "MPI_LAND" => "&&",
        "MPI_LOR" => "||",
        "MPI_LXOR" => "xor",
        "MPI_BAND" => "&",
        "MPI_BOR" => "|",
        "MPI_BXOR" => "^",
        _ => return None,
    })
}
