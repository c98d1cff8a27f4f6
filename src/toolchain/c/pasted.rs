//! The characters that slides and word processors put in place of those that code needs.

use super::problem::BuildProblem;
use super::tokens::{is_comment, pieces, quoted_length};
use crate::language::Engine;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pasted {
    character: char,
    /// Its Unicode name.
    name: &'static str,
    plain: &'static str,
}

const PASTED: [(char, &str, &str); 26] = [
    ('\u{a0}', "no-break space", " "),
    ('\u{2002}', "en space", " "),
    ('\u{2003}', "em space", " "),
    ('\u{2009}', "thin space", " "),
    ('\u{202f}', "narrow no-break space", " "),
    ('\u{3000}', "ideographic space", " "),
    ('\u{ad}', "soft hyphen", ""),
    ('\u{200b}', "zero width space", ""),
    ('\u{feff}', "zero width no-break space", ""),
    ('“', "left double quotation mark", "\""),
    ('”', "right double quotation mark", "\""),
    ('„', "double low-9 quotation mark", "\""),
    ('«', "left-pointing double angle quotation mark", "\""),
    ('»', "right-pointing double angle quotation mark", "\""),
    ('″', "double prime", "\""),
    ('‘', "left single quotation mark", "'"),
    ('’', "right single quotation mark", "'"),
    ('‐', "hyphen", "-"),
    ('–', "en dash", "-"),
    ('—', "em dash", "--"),
    ('−', "minus sign", "-"),
    ('∗', "asterisk operator", "*"),
    ('…', "horizontal ellipsis", "..."),
    ('ﬁ', "latin small ligature fi", "fi"),
    ('ﬂ', "latin small ligature fl", "fl"),
    ('\u{37e}', "greek question mark", ";"),
];

/// The source with each such character made plain. Comments and well-formed strings keep theirs.
pub fn mend_pasted_characters(file: &str, source: &str) -> String {
    let mut mended = String::with_capacity(source.len());
    let mut done = 0;
    for (at, pasted) in in_code(file, source) {
        mended.extend([&source[done..at], pasted.plain]);
        done = at + pasted.character.len_utf8();
    }
    mended + &source[done..]
}

fn in_code(file: &str, source: &str) -> Vec<(usize, Pasted)> {
    let mut found: Vec<(usize, Pasted)> =
        source.char_indices().filter_map(|(at, character)| Some((at, Pasted::of(character)?))).collect();
    if !found.is_empty() {
        let texts = match Engine::of(file).unwrap_or_default() {
            Engine::Compiled => c_texts(source),
            Engine::Python => python_texts(source),
        };
        found
            .retain(|(at, _)| texts.get(texts.partition_point(|text| text.end <= *at)).is_none_or(|it| it.start > *at));
    }
    found
}

/// Where the comments and strings are.
fn c_texts(source: &str) -> Vec<Range<usize>> {
    let offset = |text: &str| text.as_ptr().addr() - source.as_ptr().addr();
    let texts = pieces(source).filter(|piece| is_comment(piece) || piece.contains(['"', '\'']));
    texts.map(|text| offset(text)..offset(text) + text.len()).collect()
}

fn python_texts(source: &str) -> Vec<Range<usize>> {
    let (mut texts, mut done) = (Vec::new(), 0);
    while let Some(start) = source[done..].find(['#', '"', '\'']).map(|start| done + start) {
        let rest = &source[start..];
        let length = match (rest.get(..3), rest.as_bytes()[0]) {
            (Some(quotes @ ("\"\"\"" | "'''")), _) => rest[3..].find(quotes).map(|end| end + 6),
            (_, b'#') => rest.find('\n'),
            (_, quote) => quoted_length(rest, quote.into()),
        };
        done = start + length.unwrap_or(rest.len());
        texts.push(start..done);
    }
    texts
}

impl Pasted {
    pub fn of(wanted: char) -> Option<Pasted> {
        let (character, name, plain) = PASTED.into_iter().find(|(character, ..)| *character == wanted)?;
        Some(Pasted { character, name, plain })
    }

    /// clang takes odd spaces, but gcc does not.
    pub fn problem(&self) -> BuildProblem {
        let (name, code) = (self.name.into(), format!("U+{:04X}", u32::from(self.character)));
        match self.plain {
            " " => BuildProblem::PastedSpace { name, code },
            "" => BuildProblem::PastedCharacter { name, code, plain: "none".into() },
            plain => BuildProblem::PastedCharacter { name, code, plain: plain.into() },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn code_is_mended_and_text_is_kept() {
        let source = "x\u{a0}= –1; puts(“hi”); puts(\"l’été – “ok”\"); // it’s";
        assert_eq!(mend_pasted_characters("a.c", source), "x = -1; puts(\"hi\"); puts(\"l’été – “ok”\"); // it’s");
        let kept = "'''it’s\n–''' # it’s\n";
        assert_eq!(mend_pasted_characters("a.py", &format!("{kept}\u{a0}a // –b")), format!("{kept} a // -b"));
    }
}
