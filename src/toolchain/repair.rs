//! Prepares a second try for code that works with gcc on x86-64, but not with clang on WebAssembly.

use super::diagnostics::{Diagnostic, Position};
use super::link::ODD_MAIN;
use std::collections::BTreeSet;
use std::ops::Range;

#[derive(Debug, Default, PartialEq)]
pub struct Repair {
    /// Lines to compile before the source.
    pub prelude: BTreeSet<String>,
    edits: Vec<(Range<usize>, String)>,
}

/// Library functions for which an adapter cannot mend the guess `int f()`: they return a double, or take 0 for NULL.
const PROTOTYPES: [(&str, &str); 7] = [
    ("atof", "double atof(const char *);"),
    ("difftime", "double difftime(long, long);"),
    ("drand48", "double drand48(void);"),
    ("erand48", "double erand48(unsigned short *);"),
    ("omp_get_wtime", "double omp_get_wtime(void);"),
    ("strtod", "double strtod(const char *, char **);"),
    ("time", "long time(long *);"),
];

impl Repair {
    /// The errors that it answers become warnings.
    pub fn plan(file: &str, text: &str, diagnostics: &mut [Diagnostic]) -> Repair {
        let mut repair = Repair::default();
        for diagnostic in diagnostics {
            let here = diagnostic.place.as_ref().is_some_and(|place| place.file == file);
            let range = diagnostic.ranges.first().filter(|_| here).and_then(|range| offsets(text, range));
            if repair.declare(diagnostic).or_else(|| repair.edit(diagnostic, text, range?)).is_some() {
                diagnostic.is_error = false;
            }
        }
        repair
    }

    pub fn is_empty(&self) -> bool {
        *self == Repair::default()
    }

    /// Lines keep their numbers.
    pub fn apply(&self, text: &str) -> String {
        let mut edits: Vec<_> = self.edits.iter().collect();
        edits.sort_by_key(|(range, _)| (range.start, range.end));
        edits.dedup();
        let mut edited = String::new();
        let mut done = 0;
        for (range, replacement) in edits {
            edited.extend([text.get(done..range.start).unwrap_or_default(), replacement]);
            done = range.end;
        }
        edited + &text[done..]
    }

    fn declare(&mut self, diagnostic: &Diagnostic) -> Option<()> {
        let name = diagnostic.quoted()?;
        let was_guessed = diagnostic.notes.iter().any(|note| note.message.starts_with("previous implicit declaration"));
        let line = if diagnostic.is_implicit_declaration() {
            PROTOTYPES.iter().find(|(known, _)| *known == name)?.1.into()
        } else if diagnostic.message.starts_with("conflicting types") && was_guessed {
            // gcc lets a function that was called before its definition turn out to be void.
            format!("void {name}();")
        } else if name == "main" && diagnostic.message.contains("parameter of 'main'") {
            format!("#define main {ODD_MAIN}")
        } else {
            return None;
        };
        self.prelude.insert(line);
        Some(())
    }

    fn edit(&mut self, diagnostic: &Diagnostic, text: &str, range: Range<usize>) -> Option<()> {
        if diagnostic.message.starts_with("variable-sized object may not be initialized") {
            // g++ takes `int a[n] = {0};`.
            let equals = range.end + text[range.end..].find('=')?;
            let end = equals + text[equals..].find([';', '\n'])?;
            let value = text[equals + 1..end].trim_matches(['{', '}', ' ']);
            let declaration = text[..range.start].rsplit([';', '\n', ',']).next()?.split('[').next()?;
            let name = declaration.trim_end().rsplit([' ', '\t', '*']).next()?;
            let clear = format!("; __builtin_memset({name}, 0, sizeof {name})");
            ["", "0", "0.0", "0.", "0.0f", "false"].contains(&value).then(|| self.edits.push((equals..end, clear)))
        } else {
            // On x86-64 each argument has 8 bytes to itself. Here `%d` for a `size_t` would shift all that follow.
            let cast = format!("({})(", integer_for_integer(&diagnostic.message)?);
            self.edits.extend([(range.start..range.start, cast), (range.end..range.end, ")".into())]);
            Some(())
        }
    }
}

/// The type that a format wants, if both it and the argument's type travel in integer registers and differ in size.
fn integer_for_integer(message: &str) -> Option<&'static str> {
    let (wanted, given) = message.split_once(" the argument has ").or_else(|| message.split_once(" argument has "))?;
    let plain = |text: &str| text.rsplit('\'').nth(1).map(String::from);
    let (wanted, given) = (plain(wanted)?, plain(given)?);
    let is_floating = |name: &str| !name.contains('*') && (name.contains("double") || name.contains("float"));
    let is_wide = |name: &str| name.contains("long") || name.contains('*');
    let is_scanned = wanted.contains('*') && wanted != "void *";
    if is_floating(&wanted) || is_floating(&given) || is_scanned || is_wide(&wanted) == is_wide(&given) {
        return None;
    }
    // x86-64 clears the upper half of a register that is given an int.
    Some(if is_wide(&wanted) { "unsigned long)(unsigned" } else { "int)(long" })
}

fn offsets(text: &str, [from, to]: &[Position; 2]) -> Option<Range<usize>> {
    let offset = |(line, column): &Position| {
        text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum::<usize>() + column.saturating_sub(1)
    };
    Some(offset(from)..offset(to)).filter(|range| text.get(range.clone()).is_some())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::toolchain::diagnostics::parse;
    use crate::toolchain::project::tests::project;

    fn repaired(wanted: &str, given: &str) -> String {
        let text = "\nprintf(\"%d\", a + b);";
        let output = format!(
            "a.c:2:14:{{2:14-2:19}}{{2:9-2:11}}: warning: format specifies type {wanted} but the argument has type {given} [-Wformat]"
        );
        Repair::plan("a.c", text, &mut parse(&output, &project(&[("a.c", text)]))).apply(text)
    }

    #[test]
    fn an_integer_of_the_wrong_size_is_cast() {
        assert_eq!(repaired("'int'", "'size_t' (aka 'unsigned long')"), "\nprintf(\"%d\", (int)(long)(a + b));");
        assert_eq!(repaired("'long'", "'int'"), "\nprintf(\"%d\", (unsigned long)(unsigned)(a + b));");
    }

    #[test]
    fn what_is_also_wrong_on_a_cluster_stays() {
        for (wanted, given) in
            [("'int'", "'double'"), ("'double'", "'int'"), ("'int *'", "'int'"), ("'long'", "'long long'")]
        {
            assert_eq!(repaired(wanted, given), "\nprintf(\"%d\", a + b);");
        }
    }
}
