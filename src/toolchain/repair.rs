//! Prepares a second try for code that works with gcc on x86-64, but not with clang on WebAssembly.

use super::diagnostics::{Diagnostic, Position};
use super::link::ODD_MAIN;
use super::project::Language;
use super::scan::blanked;
use std::collections::BTreeSet;
use std::ops::Range;

/// A source, and what it needs to compile.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Attempt {
    /// Edits keep the lines' numbers.
    pub text: String,
    /// Lines to compile before it.
    pub prelude: BTreeSet<String>,
    pub flags: BTreeSet<String>,
}

type Edit = (Range<usize>, String);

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

const FOLDED_BY_GCC: &str = "acos asin atan atan2 cbrt ceil cos exp fabs floor log log10 log2 pow sin sqrt tan";

impl Attempt {
    /// g++ takes a `main` without a result type, after which clang's errors make no sense.
    pub fn first(text: String, language: Language) -> Attempt {
        let code = blanked(&text, true);
        let is_bare = |at: &usize| {
            let before = code[..*at].trim_end();
            let after_directive = before.lines().next_back().is_none_or(|line| line.starts_with('#'));
            code[at + "\nmain".len()..].trim_start().starts_with('(')
                && (after_directive || before.ends_with([';', '}']))
        };
        let bare = code.match_indices("\nmain").map(|(at, _)| at).filter(is_bare).filter(|_| language == Language::Cpp);
        Attempt { text: edited(&text, bare.map(|at| (at + 1..at + 1, "int ".into())).collect()), ..Attempt::default() }
    }

    /// The next attempt, if there is something to mend and no error is left. Errors that it answers become warnings.
    pub fn repaired(&self, file: &str, diagnostics: &mut [Diagnostic]) -> Option<Attempt> {
        let mut next = self.clone();
        let mut edits = Vec::new();
        // Beside an error, a warning may be its mere consequence.
        let has_errors = diagnostics.iter().any(|diagnostic| diagnostic.is_error);
        for diagnostic in diagnostics.iter_mut() {
            let here = diagnostic.place.as_ref().is_some_and(|place| place.file == file);
            let is_sure = diagnostic.is_error || (!has_errors && diagnostic.ranges.len() == 2);
            let range =
                diagnostic.ranges.first().filter(|_| here && is_sure).and_then(|range| offsets(&self.text, range));
            let edit = range.and_then(|range| edits_for(&diagnostic.message, &self.text, range, &edits));
            let setting = next.adjust(diagnostic).filter(|_| next != *self);
            diagnostic.is_error &= edit.is_none() && setting.is_none();
            edits.extend(edit.into_iter().flatten());
        }
        next.text = edited(&self.text, edits);
        Some(next).filter(|next| next != self && diagnostics.iter().all(|diagnostic| !diagnostic.is_error))
    }

    fn adjust(&mut self, diagnostic: &Diagnostic) -> Option<bool> {
        let name = diagnostic.quoted()?;
        let is_noted = |start: &str| diagnostic.notes.iter().any(|note| note.message.starts_with(start));
        let is_its_own_rival = diagnostic.notes.last().is_some_and(|note| note.place == diagnostic.place);
        Some(if diagnostic.is_implicit_declaration() {
            self.prelude.insert(PROTOTYPES.iter().find(|(known, _)| *known == name)?.1.into())
        } else if diagnostic.message.starts_with("conflicting types") && is_noted("previous implicit declaration") {
            // gcc lets a function that was called before its definition turn out to be void.
            self.prelude.insert(format!("void {name}();"))
        } else if name == "main" && diagnostic.message.contains("parameter of 'main'") {
            self.prelude.insert(format!("#define main {ODD_MAIN}"))
        } else if diagnostic.message.ends_with("as different kind of symbol") && is_its_own_rival {
            // A variable such as `index` or `round`, where no header declares the function.
            self.flags.insert(format!("-fno-builtin-{name}"))
        } else {
            return None;
        })
    }
}

fn edits_for(message: &str, text: &str, range: Range<usize>, earlier: &[Edit]) -> Option<Vec<Edit>> {
    if message.starts_with("variable-sized object may not be initialized") {
        clear_array(text, range).map(|edit| vec![edit])
    } else if message.starts_with("initializer element is not a compile-time constant") {
        initialise_at_start(text, range, earlier)
    } else if message.starts_with("constexpr variable") && calls_only_folded(&text[range.clone()]) == Some(true) {
        let keyword = text[..range.start].rfind("constexpr")?;
        Some(vec![(keyword..keyword + "constexpr".len(), "const".into())])
    } else {
        // On x86-64 each argument has 8 bytes to itself. Here `%d` for a `size_t` would shift all that follow.
        let cast = format!("({})(", integer_for_integer(message)?);
        Some(vec![(range.start..range.start, cast), (range.end..range.end, ")".into())])
    }
}

/// g++ takes `int a[n] = {0};`.
fn clear_array(text: &str, length: Range<usize>) -> Option<Edit> {
    let equals = length.end + text[length.end..].find('=')?;
    let end = equals + text[equals..].find([';', '\n'])?;
    let value = text[equals + 1..end].trim_matches(['{', '}', ' ']);
    let name = last_word(text[..length.start].rsplit([';', '\n', ',']).next()?.split('[').next()?)?;
    let clear = format!("; __builtin_memset({name}, 0, sizeof {name})");
    ["", "0", "0.0", "0.", "0.0f", "false"].contains(&value).then_some((equals..end, clear))
}

/// gcc works out `const double PI = 4 * atan(1);` while it compiles. Here a constructor does, before `main`.
fn initialise_at_start(text: &str, culprit: Range<usize>, earlier: &[Edit]) -> Option<Vec<Edit>> {
    let code = blanked(text, true);
    let start = code[..culprit.start].rfind([';', '\n']).map_or(0, |before| before + 1);
    let end = culprit.end + code[culprit.end..].find(';')?;
    let (declaration, value) = code[start..end].split_once('=')?;
    let is_global = code[..start].matches('{').count() == code[..start].matches('}').count();
    let is_set = |word: &str| earlier.iter().any(|(_, setter)| setter.contains(&format!(" mpilab_set_{word}(")));
    let is_constant = calls_only_folded(value).unwrap_or_else(|| value.split(is_separator).any(is_set));
    let name = last_word(declaration).filter(|_| is_global && is_constant && !value.contains(['=', '{']))?;
    let variable = declaration.replace("const ", "");
    let setter = format!("{variable}; __attribute__((constructor)) static void mpilab_set_{name}(void) {{ {name} ");
    Some(vec![(start..start + declaration.len(), setter), (end..end + 1, "; }".into())])
}

/// `None` if the expression calls nothing.
fn calls_only_folded(expression: &str) -> Option<bool> {
    let called = expression.split_inclusive('(').filter_map(|before| last_word(before.strip_suffix('(')?));
    called.map(|name| FOLDED_BY_GCC.split(' ').any(|known| known == name)).min()
}

fn is_separator(character: char) -> bool {
    !character.is_alphanumeric() && character != '_'
}

fn last_word(text: &str) -> Option<&str> {
    text.trim_end().rsplit(is_separator).next().filter(|word| !word.is_empty())
}

fn edited(text: &str, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|(range, _)| (range.start, range.end));
    edits.dedup();
    let mut edited = String::new();
    let mut done = 0;
    for (range, replacement) in edits {
        edited.extend([text.get(done..range.start).unwrap_or_default(), &replacement]);
        done = range.end;
    }
    edited + &text[done..]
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
        let first = Attempt { text: text.into(), ..Attempt::default() };
        first.repaired("a.c", &mut parse(&output, &project(&[("a.c", text)]))).unwrap_or(first).text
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
