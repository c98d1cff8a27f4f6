//! Quick looks at source text, for the few things that the compiler does not report.

/// The text with its comments blanked, and if `literals` is set also its strings and characters. Offsets stay.
pub fn blanked(text: &str, literals: bool) -> String {
    blanked_by(text, |first, rest, code| match first {
        '/' if rest.starts_with("//") => (until(rest, 2, '\n'), true),
        '/' if rest.starts_with("/*") => (rest[2..].find("*/").map_or(rest.len(), |end| end + 4), true),
        // Between digits, an apostrophe separates thousands.
        '\'' if code.ends_with(|last: char| last.is_ascii_hexdigit()) => (1, false),
        '"' | '\'' => (until(rest, 1, first), literals),
        _ => (first.len_utf8(), false),
    })
}

/// Python with its comments and strings blanked.
pub fn blanked_python(text: &str) -> String {
    blanked_by(text, |first, rest, _| match (first, rest.get(..3)) {
        (_, Some(quotes @ ("\"\"\"" | "'''"))) => (rest[3..].find(quotes).map_or(rest.len(), |end| end + 6), true),
        ('#', _) => (rest.find('\n').unwrap_or(rest.len()), true),
        ('"' | '\'', _) => (until(rest, 1, first), true),
        _ => (first.len_utf8(), false),
    })
}

/// `next` gets a character, the text from there and the result so far. It gives a length, and whether to blank that.
fn blanked_by(text: &str, next: impl Fn(char, &str, &str) -> (usize, bool)) -> String {
    let mut code = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let (length, blank) = next(first, rest, &code);
        let (token, after) = rest.split_at(length);
        match blank {
            true => code.extend(token.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' })),
            false => code.push_str(token),
        }
        rest = after;
    }
    code
}

/// The length up to and with the first unescaped `end` or line end.
fn until(text: &str, from: usize, end: char) -> usize {
    let mut characters = text.char_indices().skip(from);
    while let Some((at, character)) = characters.next() {
        if character == '\\' {
            characters.next();
        } else if character == end || character == '\n' {
            return at + 1;
        }
    }
    text.len()
}

/// What follows the name of a preprocessor directive on this line.
pub fn directive<'a>(line: &'a str, name: &str) -> Option<&'a str> {
    Some(line.trim_start().strip_prefix('#')?.trim_start().strip_prefix(name)?.trim_start())
}

pub fn included_name(line: &str) -> Option<&str> {
    Some(directive(line, "include")?.strip_prefix(['"', '<'])?.split_once(['"', '>'])?.0)
}

pub fn included_names(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter_map(included_name)
}

/// The line of the first OpenMP directive, else of the header.
pub fn openmp_line(text: &str) -> Option<u32> {
    let code = text.contains("omp").then(|| blanked(text, false))?;
    first_line(&code, |line| directive(line, "pragma").is_some_and(|pragma| pragma.starts_with("omp")))
        .or_else(|| first_line(&code, |line| included_name(line) == Some("omp.h")))
}

/// The line that uses `name`: the first indented one that has it, since declarations start at the margin.
pub fn line_using(text: &str, name: &str) -> Option<u32> {
    let code = blanked(text, true);
    first_line(&code, |line| line.starts_with([' ', '\t']) && has_word(line, name))
        .or_else(|| first_line(&code, |line| has_word(line, name)))
}

/// The line that defines `name`: the first at the margin that has it and is no prototype.
pub fn line_defining(text: &str, name: &str) -> Option<u32> {
    let is_declaration = |line: &str| line.starts_with([' ', '\t', '#']) || line.trim_end().ends_with(");");
    first_line(&blanked(text, true), |line| has_word(line, name) && !is_declaration(line) && !has_word(line, "extern"))
}

pub fn defines_main(text: &str) -> bool {
    line_defining(text, "main").is_some()
}

/// Whether this line is a prototype of `name`.
pub fn declares(line: &str, name: &str) -> bool {
    let before = line.strip_suffix(");").and_then(|line| line.split_once('(')).map_or("", |(before, _)| before);
    line.starts_with(char::is_alphabetic) && has_word(before, name)
}

fn first_line(text: &str, wanted: impl Fn(&str) -> bool) -> Option<u32> {
    text.lines().position(wanted).map(|index| index as u32 + 1)
}

fn has_word(line: &str, word: &str) -> bool {
    line.split(|character: char| !character.is_alphanumeric() && character != '_').any(|other| other == word)
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn a_use_is_not_a_comment_a_string_or_a_prototype() {
        let text = "int f(int);\nint main() {\n  // f\n  puts(\"f\\\" f\"); /* f\n f */ off(1'000);\n  f(1);\n}\nint f(int x) {}";
        assert_eq!((line_using(text, "f"), line_defining(text, "f")), (Some(6), Some(8)));
    }

    #[test]
    fn openmp_in_a_comment_does_not_count() {
        assert_eq!(openmp_line("// #pragma omp parallel\n/*\n#include <omp.h> */"), None);
        assert_eq!(openmp_line("#include \"omp.h\"\n # pragma  omp parallel"), Some(2));
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(256))]

        #[test]
        fn blanking_keeps_offsets_and_lines(text in "[/*\"'\\\\\né1 ]{0,24}") {
            let code = blanked(&text, true);
            prop_assert_eq!(code.len(), text.len());
            prop_assert!(code.match_indices('\n').eq(text.match_indices('\n')));
        }
    }
}
