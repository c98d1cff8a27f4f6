//! The part of a lesson that is read, and that a translation replaces: title, text and hints.

use super::markdown::{self, DEEPEST_NESTING, Node};
use super::{Document, Fault, lines_with_offsets};
use crate::text;
use serde::{Deserialize, Serialize};

/// Invisible where the file is shown as plain Markdown, and the same in every language.
const HINT: &str = "<!--hint-->";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Prose {
    pub title: String,
    /// It opens with the title.
    pub text: Vec<Node>,
    pub hints: Vec<Vec<Node>>,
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
            let too_deep = text!("lesson-too-deep", most = DEEPEST_NESTING);
            parts.push(markdown::parse(part).map_err(|offset| document.fault(start + from + offset, too_deep))?);
        }
        Ok(Prose { title: title.trim().into(), text: parts.remove(0), hints: parts })
    }
}
