//! Finds the includes at the top of a source, which can be compiled once and used for every edit below them.
//!
//! The precompiled header holds exactly the source's own directives, in order, so it cannot change the meaning.

use super::scan::{blanked, directive, included_name};

#[derive(Debug, PartialEq)]
pub struct Preamble {
    /// The directives, without comments.
    pub header: String,
    /// The source with spaces in their place.
    pub rest: String,
}

/// Takes the leading includes, and the macros between them.
pub fn split(source: &str) -> Option<Preamble> {
    let code = blanked(source, false);
    let is_simple = |line: &&str| {
        let known = line.trim().is_empty() || included_name(line).is_some() || directive(line, "define").is_some();
        known && !line.trim_end().ends_with('\\')
    };
    let lines: Vec<&str> = code.split_inclusive('\n').take_while(is_simple).collect();
    let lines = &lines[..=lines.iter().rposition(|line| included_name(line).is_some())?];
    let length = lines.iter().map(|line| line.len()).sum();
    // Only the directives go, so that a comment that opens on the last line stays whole.
    let kept = source.char_indices().take_while(|(at, _)| *at < length).map(|(at, character)| {
        let is_directive = code.as_bytes().get(at).is_some_and(|byte| !byte.is_ascii_whitespace());
        if is_directive { ' ' } else { character }
    });
    Some(Preamble {
        header: lines
            .iter()
            .map(|line| line.trim())
            .filter(|line| !line.is_empty())
            .flat_map(|line| [line, "\n"])
            .collect(),
        rest: kept.chain(source[length..].chars()).collect(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_ends_at_the_last_leading_include() {
        let preamble =
            split("// é\n#define A 1\n#include <a> /* x\ny */\n#define B 2\nint i;\n#include <b>\n").unwrap();
        assert_eq!(preamble.header, "#define A 1\n#include <a>\n");
        assert_eq!(preamble.rest, "// é\n           \n             /* x\ny */\n#define B 2\nint i;\n#include <b>\n");
    }

    #[test]
    fn a_condition_or_a_continued_line_ends_it() {
        assert_eq!(split("#ifdef X\n#include <a>\n#endif\n"), None);
        assert_eq!(split("#include <a>\n#define B \\\n#include <b>\n").unwrap().header, "#include <a>\n");
    }
}
