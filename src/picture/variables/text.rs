//! A variable's content as one line of text, or as a grid.

use crate::picture::values::{Notation, cut, printable};
use crate::say;
use crate::trace::Value;
use crate::trace::variables::{Content, Missing};
use crate::wording::Wording;

/// Stands for an element that nothing has set.
const UNSET: &str = "?";
/// Where the elements of a row are wrapped.
const COLUMNS: usize = 10;

/// The elements of a list, or of a list of lists.
pub struct Grid<'a> {
    /// Each with the index of its first element, or of its list.
    pub rows: Vec<(usize, &'a [Content])>,
    /// The length of each dimension, if some elements were not recorded.
    pub cut_from: Option<Vec<u64>>,
}

/// In about `room` characters. An ellipsis stands for all that is left out, and a rounded number is marked.
pub fn spelled(content: &Content, room: usize, wording: &Wording) -> String {
    if is_unset(content) { say!(wording, "variables-unset") } else { written(content, room, true, wording) }
}

/// `None` for what one line shows as well.
pub fn grid(content: &Content) -> Option<Grid<'_>> {
    let Content::List(items, length) = content else { return None };
    let inner = |item| if let &Content::List(ref cells, length) = item { Some((&cells[..], length)) } else { None };
    let is_cut = (items.len() as u64) < *length;
    Some(match items.iter().map(inner).collect::<Option<Vec<_>>>().filter(|rows| !rows.is_empty()) {
        Some(rows) => {
            let is_cut = is_cut || rows.iter().any(|(cells, length)| (cells.len() as u64) < *length);
            let cut_from = is_cut.then(|| vec![*length, rows.iter().map(|&(_, length)| length).max().unwrap_or(0)]);
            Grid { rows: rows.into_iter().map(|(cells, _)| cells).enumerate().collect(), cut_from }
        }
        None => {
            let is_wide = |item: &Content| {
                matches!(item, Content::Fields(_) | Content::Map(..) | Content::Text(..) | Content::List(..))
            };
            let columns = if items.iter().any(is_wide) { 1 } else { COLUMNS };
            Grid {
                rows: (0..).step_by(columns).zip(items.chunks(columns)).collect(),
                cut_from: is_cut.then(|| vec![*length]),
            }
        }
    })
}

fn is_unset(content: &Content) -> bool {
    match content {
        Content::List(items, length) => *length > 0 && items.len() as u64 == *length && items.iter().all(is_unset),
        Content::Fields(fields) => !fields.is_empty() && fields.iter().all(|(_, field)| is_unset(field)),
        other => *other == Content::Unset,
    }
}

/// A number that stands alone keeps all the digits that fit.
fn written(content: &Content, room: usize, is_alone: bool, wording: &Wording) -> String {
    let number = |notation: Notation, number: f64| match is_alone {
        true => notation.short(&Value::Number(number), room),
        false if room > 100 => notation.full(&Value::Number(number)),
        false => notation.brief(&Value::Number(number), usize::MAX),
    };
    let clipped = |text: String| if text.chars().nth(room.max(8)).is_some() { cut(&text, room.max(8)) } else { text };
    let part = |content, room| written(content, room, false, wording);
    match content {
        Content::Unset => UNSET.into(),
        &Content::Number(value) => number(Notation::DOUBLE, value),
        &Content::Single(value) => number(Notation::default(), value.into()),
        Content::Named(_, word) | Content::Word(word) => printable(word),
        Content::Text(text, is_cut) => format!("\"{}\"", clipped(printable(text) + if *is_cut { "…" } else { "" })),
        Content::List(items, length) => listed("[]", items.len(), *length, room, &|at, room| part(&items[at], room)),
        Content::Map(entries, length) => listed("{}", entries.len(), *length, room, &|at, room| {
            format!("{}: {}", part(&entries[at].0, room), part(&entries[at].1, room))
        }),
        Content::Fields(fields) => listed("{}", fields.len(), fields.len() as u64, room, &|at, room| {
            format!("{}: {}", fields[at].0, part(&fields[at].1, room))
        }),
        Content::Missing(Missing::Freed) => say!(wording, "variables-freed"),
        Content::Missing(Missing::OutOfScope) => say!(wording, "variables-out-of-scope"),
        Content::Missing(Missing::NotRecorded) if is_alone => say!(wording, "variables-not-recorded"),
        Content::Missing(Missing::NotRecorded) => "…".into(),
    }
}

/// The first of `length` parts, of which `recorded` are known, between two brackets.
fn listed(brackets: &str, recorded: usize, length: u64, room: usize, part: &dyn Fn(usize, usize) -> String) -> String {
    let (mut parts, mut left) = (Vec::new(), room.saturating_sub(2));
    for at in 0..recorded {
        let text = part(at, left);
        let width = text.chars().count();
        if width > left && at > 0 {
            break;
        }
        left = left.saturating_sub(width + 2);
        parts.push(text);
    }
    parts.extend(((parts.len() as u64) < length).then(|| "…".into()));
    format!("{}{}{}", &brackets[..1], parts.join(", "), &brackets[1..])
}
