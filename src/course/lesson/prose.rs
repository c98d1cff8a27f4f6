//! The part of a lesson that is read, and that a translation replaces: title, text and hints.

use super::{Document, Fault, lines_with_offsets};
use crate::text;
use pulldown_cmark::{Event, Parser};

/// Invisible where the file is shown as plain Markdown, and the same in every language.
const HINT: &str = "<!--hint-->";
/// The page draws nested elements by recursion.
const DEEPEST_NESTING: usize = 32;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Prose {
    pub title: String,
    /// Markdown that opens with the title.
    pub text: String,
    pub hints: Vec<String>,
}

impl Prose {
    pub(super) fn read(document: &Document, start: usize) -> Result<Prose, Fault> {
        if let Some(offset) = document.text.find([char::REPLACEMENT_CHARACTER, '\0']) {
            return Err(document.fault(offset, text!("lesson-not-unicode")));
        }
        let rest = &document.text[start..];
        let (offset, first) = lines_with_offsets(rest).find(|(_, line)| !line.trim().is_empty()).unwrap_or_default();
        let title =
            first.trim().strip_prefix("# ").ok_or_else(|| document.fault(start + offset, text!("lesson-no-title")))?;

        let mut starts = vec![(0, 0)];
        for (offset, line) in lines_with_offsets(rest) {
            if line.split_whitespace().collect::<String>().eq_ignore_ascii_case(HINT) {
                starts.push((offset, offset + line.len()));
            }
        }
        let mut parts = Vec::new();
        for (index, &(_, from)) in starts.iter().enumerate() {
            let part = &rest[from..starts.get(index + 1).map_or(rest.len(), |&(end, _)| end)];
            if let Some(offset) = too_deep(part) {
                return Err(document.fault(start + from + offset, text!("lesson-too-deep", most = DEEPEST_NESTING)));
            }
            parts.push(part.trim_matches('\n').to_owned());
        }
        Ok(Prose { title: title.trim().into(), text: parts.remove(0), hints: parts })
    }
}

fn too_deep(markdown: &str) -> Option<usize> {
    let mut depth = 0;
    Parser::new(markdown).into_offset_iter().find_map(|(event, range)| {
        match event {
            Event::Start(_) => depth += 1,
            Event::End(_) => depth -= 1,
            _ => {}
        }
        (depth > DEEPEST_NESTING).then_some(range.start)
    })
}
