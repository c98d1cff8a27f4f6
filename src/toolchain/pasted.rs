//! The characters that slides and word processors put in place of those that code needs.

use super::problem::BuildProblem;
use super::python::is_python;
use super::scan::{blanked, blanked_python};
use crate::check::Finding;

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

/// One finding for each sort of character, on its first lines. clang takes odd spaces, but gcc does not.
pub fn findings(file: &str, source: &str) -> Vec<Finding> {
    const LINES_MARKED: usize = 10;
    let mut findings: Vec<(Pasted, Finding)> = Vec::new();
    let (mut line, mut counted) = (1, 0);
    for (at, pasted) in in_code(file, source) {
        line += source[counted..at].matches('\n').count() as u32;
        counted = at;
        let finding = pasted.problem().on(file, line);
        match findings.iter_mut().find(|(other, _)| *other == pasted) {
            Some((_, known)) if known.places.len() == LINES_MARKED || known.places.ends_with(&finding.places) => {}
            Some((_, known)) => known.places.extend(finding.places),
            None => findings.push((pasted, finding)),
        }
    }
    findings.into_iter().map(|(_, finding)| finding).collect()
}

fn in_code(file: &str, source: &str) -> Vec<(usize, Pasted)> {
    let code = match () {
        () if source.is_ascii() => String::new(),
        () if is_python(file) => blanked_python(source),
        () => blanked(source, true),
    };
    let pasted = |wanted: char| PASTED.into_iter().find(|(character, ..)| *character == wanted);
    let found = code.char_indices().filter(|(_, character)| !character.is_ascii());
    found
        .filter_map(|(at, found)| pasted(found).map(|(character, name, plain)| (at, Pasted { character, name, plain })))
        .collect()
}

impl Pasted {
    fn problem(&self) -> BuildProblem {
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

    #[test]
    fn each_sort_is_named_once_with_its_lines() {
        let found = findings("a.c", "\u{a0}\u{a0}a;\n// “\n\u{a0}b = ‘c;");
        let lines: Vec<Vec<u32>> =
            found.iter().map(|found| found.places.iter().map(|place| place.line).collect()).collect();
        assert_eq!(lines, [vec![1, 3], vec![3]]);
        assert_eq!((&*found[0].text.id, &*found[1].text.id), ("pasted-space", "pasted-character"));
    }
}
