//! A step in words: its title, its facts, and the text that stands for its picture.

use super::Scene;
use super::area::{Area, Side};
use crate::picture::caption::{distinct, line_fact, root_fact, variants, without_peer};
use crate::picture::{Picture, Reveal, values};
use crate::say;

const DESCRIBED_VALUES: usize = 16;

pub fn write(scene: &Scene, picture: &mut Picture) {
    let Scene { sheet, exchange, .. } = scene;
    let wording = sheet.wording;
    picture.facts.extend(amount(scene));
    let tags = exchange.areas.iter().filter_map(|area| sheet.recording.request(area.request).route.tag());
    picture.facts.extend(variants(sheet.calls().filter_map(|call| call.op.clone())));
    picture.facts.extend(root_fact(sheet));
    picture.facts.extend(variants(tags.map(|tag| say!(wording, "fact-tag", tag = tag))));
    picture.facts.extend(line_fact(sheet));
    picture.facts.extend(crate::picture::python::arrays(exchange.areas.iter().map(|area| area.buffer)));

    let buffers = exchange.areas.iter().map(|area| describe(scene, area));
    picture.description.splice(0..0, buffers);
    let is_pending = |area: &Area| {
        area.side == Side::After && area.call.nonblocking && sheet.step.calls.contains(&area.request.call)
    };
    if let Some(area) = exchange.areas.iter().find(|area| is_pending(area)) {
        let is_one_sided = area.call.one_sided_suppliers(area.buffer).is_some();
        picture.explain(say!(wording, if is_one_sided { "explain-one-sided" } else { "explain-nonblocking" }));
    }
    if let Some(area) = exchange.areas.iter().filter(|area| area.is_cut()).max_by_key(|area| area.buffer.length) {
        let [recorded, length] = [area.buffer.before.len() as u64, area.buffer.length].map(values::grouped);
        picture.explain(say!(wording, "explain-cut", recorded = recorded, length = length));
    }
    picture.explanation.sentences.extend(without_peer(sheet));
    if exchange.left_out > 0 {
        picture.explain(say!(wording, "explain-left-out", count = exchange.left_out));
    }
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
        None => {
            let more = (area.buffer.length > shown.len().min(DESCRIBED_VALUES) as u64).then(|| "…".to_owned());
            let listed = shown.iter().take(DESCRIBED_VALUES).map(|value| area.notation.short(value, 40));
            listed.chain(more).collect::<Vec<_>>().join(", ")
        }
    };
    say!(wording, id, rank = area.rank().0, name = area.covered(wording), values = values)
}
