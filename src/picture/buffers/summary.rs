//! A step in words: its title, its facts, and the text that stands for its picture.

use super::Scene;
use super::area::{Area, Side};
use crate::picture::{Picture, Reveal, Sheet, values};
use crate::say;

const DESCRIBED_VALUES: usize = 16;

pub fn write(scene: &Scene, picture: &mut Picture) {
    let Scene { sheet, exchange, .. } = scene;
    let wording = sheet.wording;
    picture.facts.extend(amount(scene));
    let first = |fact: &dyn Fn(&crate::trace::Call) -> Option<String>| {
        let facts = distinct(sheet.calls().filter_map(fact));
        (1..=3).contains(&facts.len()).then(|| facts.join(" / "))
    };
    picture.facts.extend(first(&|call| call.op.clone()));
    picture.facts.extend(first(&|call| call.root.map(|root| say!(wording, "fact-root", rank = root.0))));
    picture.facts.extend(first(&|call| call.tag.map(|tag| say!(wording, "fact-tag", tag = tag))));
    picture.facts.extend(line_fact(sheet));
    picture.facts.extend(crate::picture::python::arrays(exchange.areas.iter().map(|area| area.buffer)));

    let buffers = exchange.areas.iter().map(|area| describe(scene, area));
    picture.description.splice(0..0, buffers);
    let is_pending =
        |area: &Area| area.side == Side::After && area.call.nonblocking && sheet.step.calls.contains(&area.id);
    if let Some(area) = exchange.areas.iter().find(|area| is_pending(area)) {
        let is_one_sided = area.call.one_sided_suppliers(area.buffer).is_some();
        picture.explain(say!(wording, if is_one_sided { "explain-one-sided" } else { "explain-nonblocking" }));
    }
    if let Some(area) = exchange.areas.iter().filter(|area| area.is_cut()).max_by_key(|area| area.buffer.length) {
        let [recorded, length] = [area.buffer.before.len() as u64, area.buffer.length].map(values::grouped);
        picture.explain(say!(wording, "explain-cut", recorded = recorded, length = length));
    }
    if exchange.left_out > 0 {
        picture.explain(say!(wording, "explain-left-out", count = exchange.left_out));
    }
}

/// "MPI_Reduce", or "MPI_Send → MPI_Recv".
pub fn call_names(sheet: &Sheet) -> String {
    let sends =
        |call: &&crate::trace::Call| call.collective.is_none() && call.received.is_empty() && !call.sent.is_empty();
    let calls = sheet.calls().filter(sends).chain(sheet.calls());
    let between = if sheet.calls().any(|call| sends(&call)) { " → " } else { ", " };
    distinct(calls.map(|call| call.spelled().to_owned())).join(between)
}

pub fn line_fact(sheet: &Sheet) -> Option<String> {
    let mut lines = distinct(sheet.calls().filter(|call| call.line > 0).map(|call| call.line.to_string()));
    lines.sort_by_key(|line| line.parse::<u32>().ok());
    (!lines.is_empty()).then(|| say!(sheet.wording, "fact-lines", count = lines.len(), list = lines.join(", ")))
}

/// "4 × MPI_INT", with a range where the counts differ.
fn amount(scene: &Scene) -> Option<String> {
    let first = scene.exchange.areas.iter().find(|area| area.side == Side::Before).or(scene.exchange.areas.first())?;
    let alike = |area: &&Area| area.side == first.side && area.buffer.datatype == first.buffer.datatype;
    let counts = || scene.exchange.areas.iter().filter(alike).flat_map(Area::parts).map(|part| part.count);
    let (least, most) = (counts().min()?, counts().max()?);
    let count = distinct([least, most].into_iter().map(values::grouped)).join("–");
    let is_shared_out = scene.exchange.areas.iter().any(|area| area.parts().count() > 1);
    let id = if is_shared_out { "fact-amount-each" } else { "fact-amount" };
    Some(say!(scene.sheet.wording, id, count = count, datatype = &first.buffer.datatype))
}

fn describe(scene: &Scene, area: &Area) -> String {
    let wording = scene.sheet.wording;
    let (id, shown) = match (area.side, scene.sheet.focus.reveal) {
        (Side::Before, _) => ("describe-before", area.values()),
        (Side::After, Reveal::OldValues) => ("describe-old", area.buffer.before.as_slice()),
        (Side::After, Reveal::Nothing) => ("describe-hidden", &[][..]),
        (Side::After, _) if area.values().len() < area.buffer.before.len() => ("describe-never-arrived", &[][..]),
        (Side::After, _) => ("describe-after", area.values()),
    };
    let values = match area.text.as_ref().filter(|_| id != "describe-old") {
        Some(text) => format!("\"{text}\""),
        None if shown.is_empty() => say!(wording, "no-elements"),
        None => values::list(shown, DESCRIBED_VALUES, |value| values::short(value, 40)),
    };
    let name = area.name().map_or_else(|| say!(wording, "unnamed-buffer"), str::to_owned);
    say!(wording, id, rank = area.rank().0, name = name, values = values)
}

fn distinct(texts: impl Iterator<Item = String>) -> Vec<String> {
    let mut distinct = Vec::new();
    for text in texts {
        if !distinct.contains(&text) {
            distinct.push(text);
        }
    }
    distinct
}
