//! Reads clang's diagnostics, and turns them into findings on the student's lines.

use super::headers;
use super::pasted::Pasted;
use super::problem::{BuildProblem, place};
use super::project::Project;
use super::standard;
use crate::finding::{Finding, Place, Problem, Severity, Text};
use crate::toolchain::source_text;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Diagnostic {
    pub is_error: bool,
    pub message: String,
    /// The warning's option, such as `-Wformat`.
    pub option: String,
    /// `None` outside the student's files.
    pub place: Option<Place>,
    /// What stands there, up to the end of the line.
    pointed_at: String,
    /// Where clang points, and then where each range starts that it would underline.
    positions: Vec<Position>,
    /// Its notes, and the includes that led to it.
    pub notes: Vec<Diagnostic>,
}

/// A line and a column in bytes, both from 1.
type Position = (usize, usize);

const NOTES_SHOWN: usize = 3;
const LONGEST_MESSAGE: usize = 600;

pub fn parse(output: &str, project: &Project) -> Vec<Diagnostic> {
    let mut diagnostics: Vec<Diagnostic> = Vec::new();
    let mut included_from = None;
    for line in output.lines() {
        if let Some(location) = line.strip_prefix("In file included from ") {
            included_from = locate(location.trim_end_matches(':'), project).0.or(included_from);
        } else if let Some((level, mut diagnostic)) = parse_line(line, project) {
            let include = included_from.take().map(|place| Diagnostic { place: Some(place), ..Diagnostic::default() });
            match diagnostics.last_mut() {
                Some(last) if level == "note" => last.notes.push(diagnostic),
                _ if diagnostic.message.starts_with("too many errors") => {}
                _ => {
                    diagnostic.notes.extend(include);
                    diagnostics.push(diagnostic);
                }
            }
        }
    }
    let all = diagnostics.clone();
    for diagnostic in &mut diagnostics {
        diagnostic.is_error |= diagnostic.format_of_another_kind().is_some() || diagnostic.loses_a_pointer(&all);
    }
    diagnostics
}

fn parse_line(line: &str, project: &Project) -> Option<(&'static str, Diagnostic)> {
    let line = format!(": {line}");
    let splits =
        ["fatal error", "error", "warning", "note"].map(|level| (level, line.split_once(&format!(": {level}: "))));
    let (level, (location, text)) = splits
        .into_iter()
        .filter_map(|(level, split)| Some((level, split?)))
        .min_by_key(|(_, (before, _))| before.len())?;
    let (place, positions) = locate(location.trim_start_matches(": "), project);
    let pointed_at =
        place.as_ref().zip(positions.first()).and_then(|(place, &at)| text_at(&project.files[&place.file], at));
    let with_option = text.strip_suffix(']').and_then(|text| text.rsplit_once(" [-W"));
    let (message, option) = with_option.map_or((text, String::new()), |(message, name)| (message, format!("-W{name}")));
    let (is_error, pointed_at) = (level.ends_with("error"), pointed_at.unwrap_or_default());
    Some((
        level,
        Diagnostic { is_error, message: message.into(), option, place, pointed_at, positions, notes: Vec::new() },
    ))
}

/// Reads `file:line`, `file:line:column` or `file:line:column:{line:column-line:column}…`.
fn locate(location: &str, project: &Project) -> (Option<Place>, Vec<Position>) {
    let (location, ranges) = location.rsplit_once(":{").unwrap_or((location, ""));
    let position =
        |text: &str| text.split_once(':').and_then(|(line, column)| line.parse().ok().zip(column.parse().ok()));
    let found = location.match_indices(':').find_map(|(end, _)| {
        let line = location[end + 1..].split(':').next()?.parse().ok()?;
        Some((place(project.file_at(&location[..end])?, line), position(&location[end + 1..])))
    });
    let (place, caret) = found.unzip();
    let starts = ranges.split(['{', '}']).filter_map(|range| position(range.split_once('-')?.0));
    (place, caret.flatten().into_iter().chain(starts).collect())
}

fn text_at(file: &[u8], (line, column): Position) -> Option<String> {
    Some(source_text(file.split(|&byte| byte == b'\n').nth(line.checked_sub(1)?)?.get(column.checked_sub(1)?..)?))
}

/// One wrong use of a template gives many errors in the library's headers; the first says it best.
pub fn findings(diagnostics: &[Diagnostic]) -> Vec<Finding> {
    let (pasted, others): (Vec<_>, Vec<_>) = diagnostics.iter().partition(|it| it.pasted().is_some());
    let mut findings = pasted_findings(&pasted);
    // The compiler's other messages follow from such a character.
    if findings.iter().any(|finding| finding.severity == Severity::Error) {
        return findings;
    }
    for diagnostic in others {
        let finding = diagnostic.finding();
        // clang does not repeat the way from the student's line to an error in the same instantiation.
        let has_origin = diagnostic.notes.iter().any(|note| note.place.is_some() && !note.message.is_empty());
        let is_echo = |earlier: &Finding| {
            earlier.severity == finding.severity
                && finding.places.first().is_none_or(|first| !has_origin || earlier.places.contains(first))
        };
        let is_repeated = findings.iter().any(|earlier| headers::says_all_of(earlier, &finding));
        if !is_repeated && (diagnostic.place.is_some() || !findings.iter().any(is_echo)) {
            findings.push(finding);
        }
    }
    findings
}

/// One for each sort of character, on its first lines.
fn pasted_findings(diagnostics: &[&Diagnostic]) -> Vec<Finding> {
    const LINES_MARKED: usize = 10;
    let mut findings: Vec<Finding> = Vec::new();
    for diagnostic in diagnostics {
        let Some((pasted, place)) = diagnostic.pasted().zip(diagnostic.place.clone()) else { continue };
        let finding = pasted.problem().at(vec![place]);
        match findings.iter_mut().find(|known| known.text == finding.text) {
            Some(known) if known.places.len() == LINES_MARKED || known.places.ends_with(&finding.places) => {}
            Some(known) => known.places.extend(finding.places),
            None => findings.push(finding),
        }
    }
    findings
}

/// The registers in which x86-64 passes a value of this type, which clang gives as `'size_t' (aka 'unsigned long')`.
fn registers_for(quoted_type: &str) -> Option<&'static str> {
    const INTEGER_WORDS: [&str; 9] = ["char", "short", "int", "long", "unsigned", "bool", "_Bool", "wchar_t", "enum"];
    Some(match quoted_type.rsplit('\'').nth(1)?.trim_start_matches("const ").trim_start_matches("volatile ") {
        "float" | "double" => "floating",
        "long double" => "none",
        name if name.starts_with("_Complex") => "several",
        name if name.contains(['*', '[']) || name.ends_with("nullptr_t") => "integer",
        name if name.split(' ').any(|word| INTEGER_WORDS.contains(&word)) => "integer",
        _ => "several",
    })
}

impl Diagnostic {
    /// The first name that the message quotes.
    pub fn quoted(&self) -> Option<&str> {
        self.message.split('\'').nth(1)
    }

    pub fn is_implicit_declaration(&self) -> bool {
        self.option == "-Wimplicit-function-declaration"
    }

    pub fn is_main_without_type(&self) -> bool {
        self.message.starts_with("a type specifier is required") && self.pointed_at.starts_with("main")
    }

    pub fn is_not_constant(&self) -> bool {
        self.message == "initializer element is not a compile-time constant"
    }

    pub fn is_at_the_place_of(&self, other: &Diagnostic) -> bool {
        (&self.place, self.positions.first(), &self.option) == (&other.place, other.positions.first(), &other.option)
    }

    pub fn missing_file(&self) -> Option<&str> {
        self.message.strip_prefix('\'')?.strip_suffix("' file not found")
    }

    fn pasted(&self) -> Option<Pasted> {
        Pasted::of(self.pointed_at.chars().next()?)
    }

    /// The type that a format wants and the argument's, if x86-64 would look in the wrong place for it.
    fn format_of_another_kind(&self) -> Option<[&str; 2]> {
        let types = self.message.strip_prefix("format specifies type ")?.split_once(" but the argument has ")?;
        let written = [types.0, types.1].map(|quoted| quoted.split('\'').nth(1).unwrap_or_default());
        (registers_for(types.0)? != registers_for(types.1)?).then_some(written)
    }

    /// Whether the `int` that was guessed for this call is used as a pointer. A cluster's addresses do not fit in it.
    fn loses_a_pointer(&self, all: &[Diagnostic]) -> bool {
        let wants_pointer = |other: &&Diagnostic| match &*other.option {
            "-Wint-conversion" => other.message.contains("integer to pointer"),
            "-Wformat" => other.quoted().is_some_and(|wanted| wanted.ends_with('*')),
            option => option.starts_with("-Wint-to-"),
        };
        let file = |diagnostic: &Diagnostic| diagnostic.place.as_ref().map(|place| place.file.clone());
        let is_about_the_call = |other: &Diagnostic| {
            file(other) == file(self) && self.positions.first().is_some_and(|call| other.positions.contains(call))
        };
        self.is_implicit_declaration() && all.iter().filter(wants_pointer).any(is_about_the_call)
    }

    /// An error inside a library header shows where the student's code led to it.
    fn finding(&self) -> Finding {
        let notes = self.notes.iter().filter(|note| note.place.is_some() && !note.message.starts_with("expanded from"));
        let (includes, notes): (Vec<_>, Vec<_>) = notes.partition(|note| note.message.is_empty());
        let first = self.place.clone().or_else(|| notes.iter().chain(&includes).find_map(|note| note.place.clone()));
        let mut finding = self.problem().at(first.into_iter().collect());
        for note in notes.into_iter().take(NOTES_SHOWN) {
            finding.details.push(Text::of(&BuildProblem::CompilerNote { message: readable(&note.message) }));
            finding.places.extend(note.place.clone().filter(|place| !finding.places.contains(place)));
        }
        finding
    }

    fn problem(&self) -> BuildProblem {
        let name = self.quoted().unwrap_or_default();
        let is_unknown =
            ["use of undeclared identifier", "unknown type name"].iter().any(|start| self.message.starts_with(start));
        let calls_the_library = self.message.starts_with("constexpr variable")
            && self.notes.iter().any(|note| note.message.starts_with("non-constexpr function"));
        match name {
            _ if self.is_implicit_declaration() && self.is_error => BuildProblem::MustBeDeclared { name: name.into() },
            _ if let Some([wanted, given]) = self.format_of_another_kind() => {
                BuildProblem::FormatOfAnotherKind { wanted: wanted.into(), given: given.into() }
            }
            _ if self.message == "variable-sized object may not be initialized" => {
                BuildProblem::InitialisedVariableArray
            }
            _ if self.is_error && (self.is_not_constant() || calls_the_library) => {
                BuildProblem::ConstantFromCall { message: readable(&self.message) }
            }
            _ if self.is_implicit_declaration() => BuildProblem::UndeclaredFunction { name: name.into() },
            "MPI" if is_unknown => BuildProblem::UnsupportedCppBindings,
            _ if is_unknown && standard::has(name) => BuildProblem::UnsupportedMpiName { name: name.into() },
            _ if self.missing_file().is_some_and(standard::is_library_header) => {
                BuildProblem::UnsupportedLibrary { name: name.into() }
            }
            _ if let Some(header) = headers::needed_by(&self.message) => {
                BuildProblem::NeedsHeader { header: header.into() }
            }
            _ if let Some((header, name)) = headers::having_name_in(self.place.as_ref(), &self.message) => {
                BuildProblem::NameOfHeader {
                    message: readable(self.message.split(';').next().unwrap_or_default()),
                    name,
                    header,
                }
            }
            _ if self.is_error => BuildProblem::CompilerError { message: readable(&self.message) },
            _ => BuildProblem::CompilerWarning { message: readable(&self.message) },
        }
    }
}

/// Findings put code between backticks, where clang uses apostrophes. Templates make messages endless.
fn readable(message: &str) -> String {
    let characters: Vec<char> = format!(" {message} ").chars().collect();
    let is_quote = |around: &[char]| around[1] == '\'' && !(around[0].is_alphanumeric() && around[2].is_alphanumeric());
    let marked = characters.windows(3).map(|around| if is_quote(around) { '`' } else { around[1] });
    marked.take(LONGEST_MESSAGE).chain((characters.len() > LONGEST_MESSAGE + 2).then_some('…')).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::finding::{Kind, Severity};
    use crate::toolchain::c::project::tests::project;

    fn findings(output: &str) -> Vec<Finding> {
        let project = project(&[("my: 1.c", "\n\n\n\u{a0}b = ‘c;"), ("inc/a.h", "")]);
        super::findings(&parse(output, &project))
    }

    #[test]
    fn a_diagnostic_lands_on_its_file_and_line() {
        let found = findings("my: 1.c:7:3:{7:3-7:9}: error: isn't 'x'\n./inc/a.h:2:1: note: here\n1 error generated.");
        let mut expected = BuildProblem::CompilerError { message: "isn't `x`".into() }.on("my: 1.c", 7);
        expected.places.push(place("inc/a.h", 2));
        expected.details.push(Text::of(&BuildProblem::CompilerNote { message: "here".into() }));
        assert_eq!(found, [expected]);
    }

    #[test]
    fn an_error_in_a_library_header_lands_on_the_line_that_led_there() {
        let include = "In file included from my: 1.c:1:\n/.toolchain/include/c++/vector:90:2: error: bad\n";
        assert_eq!(findings(include)[0].places, [place("my: 1.c", 1)]);
        assert_eq!(findings(&format!("{include}my: 1.c:12:5: note: requested here"))[0].places, [place("my: 1.c", 12)]);
    }

    #[test]
    fn a_warning_that_mentions_an_error_stays_a_warning() {
        let found = findings("my: 1.c:1:2: warning: oh: error: no [-W#warnings]");
        assert_eq!((found[0].kind, found[0].severity), (Kind::CompileWarning, Severity::Warning));
    }

    #[test]
    fn a_pasted_character_is_named_in_place_of_its_consequences() {
        let found = findings("my: 1.c:4:1: warning: space\nmy: 1.c:4:7: error: unexpected\nmy: 1.c:5:1: error: more");
        assert!(found.iter().map(|finding| &finding.text.id).eq(["pasted-space", "pasted-character"]));
    }

    #[test]
    fn a_format_is_an_error_only_where_x86_64_would_read_another_register() {
        let kind = |wanted, given| {
            let message = format!("format specifies type {wanted} but the argument has {given} [-Wformat]");
            findings(&format!("my: 1.c:1:2: warning: {message}"))[0].kind
        };
        for given in ["type 'size_t' (aka 'unsigned long')", "type 'struct P *'", "underlying type 'unsigned int'"] {
            assert_eq!((kind("'int'", given), kind("'double'", given)), (Kind::CompileWarning, Kind::CompileError));
        }
        for given in ["type 'Best'", "type 'long double'", "type '_Complex double'"] {
            assert_eq!((kind("'int'", given), kind("'double'", given)), (Kind::CompileError, Kind::CompileError));
        }
    }

    #[test]
    fn a_name_of_the_standard_is_unsupported_and_a_typo_an_error() {
        let kind = |name| findings(&format!("my: 1.c:1:2: error: unknown type name '{name}'"))[0].kind;
        assert_eq!((kind("MPI_Session"), kind("MPI_Comn")), (Kind::Unsupported, Kind::CompileError));
    }
}
