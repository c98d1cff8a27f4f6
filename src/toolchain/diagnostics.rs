//! Reads clang's diagnostics, and turns them into findings on the student's lines.

use super::problem::{BuildProblem, place};
use super::project::Project;
use super::standard;
use crate::check::{Finding, Place, Problem, Text};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Diagnostic {
    pub is_error: bool,
    pub message: String,
    /// The warning's option, such as `-Wformat`.
    pub option: String,
    /// `None` outside the student's files.
    pub place: Option<Place>,
    /// The source ranges that clang would underline.
    pub ranges: Vec<[Position; 2]>,
    /// Its notes, and the includes that led to it.
    pub notes: Vec<Diagnostic>,
}

/// A line and a column in bytes, both from 1.
pub type Position = (usize, usize);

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
    let (place, ranges) = locate(location.trim_start_matches(": "), project);
    let with_option = text.strip_suffix(']').and_then(|text| text.rsplit_once(" [-W"));
    let (message, option) = with_option.map_or((text, String::new()), |(message, name)| (message, format!("-W{name}")));
    let is_error = level.ends_with("error");
    Some((level, Diagnostic { is_error, message: message.into(), option, place, ranges, notes: Vec::new() }))
}

/// Reads `file:line`, `file:line:column` or `file:line:column:{line:column-line:column}…`.
fn locate(location: &str, project: &Project) -> (Option<Place>, Vec<[Position; 2]>) {
    let (location, ranges) = location.rsplit_once(":{").unwrap_or((location, ""));
    let position =
        |text: &str| text.split_once(':').and_then(|(line, column)| line.parse().ok().zip(column.parse().ok()));
    let range = |text: &str| text.split_once('-').and_then(|(from, to)| Some([position(from)?, position(to)?]));
    let place = location.match_indices(':').find_map(|(end, _)| {
        let line = location[end + 1..].split(':').next()?.parse().ok()?;
        Some(place(project.file_at(&location[..end])?, line))
    });
    (place, ranges.split(['{', '}']).filter_map(range).collect())
}

/// One wrong use of a template gives many errors in the library's headers; the first says it best.
pub fn findings(diagnostics: &[Diagnostic]) -> Vec<Finding> {
    let mut findings: Vec<Finding> = Vec::new();
    // `pasted` names those characters.
    for diagnostic in diagnostics.iter().filter(|diagnostic| diagnostic.option != "-Wunicode-whitespace") {
        let finding = diagnostic.finding();
        // clang does not repeat the way from the student's line to an error in the same instantiation.
        let has_origin = diagnostic.notes.iter().any(|note| note.place.is_some() && !note.message.is_empty());
        let is_echo = |earlier: &Finding| {
            earlier.severity == finding.severity
                && finding.places.first().is_none_or(|first| !has_origin || earlier.places.contains(first))
        };
        if diagnostic.place.is_some() || !findings.iter().any(is_echo) {
            findings.push(finding);
        }
    }
    findings
}

impl Diagnostic {
    /// The first name that the message quotes.
    pub fn quoted(&self) -> Option<&str> {
        self.message.split('\'').nth(1)
    }

    pub fn is_implicit_declaration(&self) -> bool {
        self.option == "-Wimplicit-function-declaration"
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
        match name {
            _ if self.is_implicit_declaration() => BuildProblem::UndeclaredFunction { name: name.into() },
            "MPI" if is_unknown => BuildProblem::UnsupportedCppBindings,
            _ if is_unknown && standard::has(name) => BuildProblem::UnsupportedMpiName { name: name.into() },
            _ if self.message.ends_with("' file not found") && standard::is_library_header(name) => {
                BuildProblem::UnsupportedLibrary { name: name.into() }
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
    use crate::check::{Kind, Severity};
    use crate::toolchain::project::tests::project;

    fn findings(output: &str) -> Vec<Finding> {
        let project = project(&[("my: 1.c", ""), ("inc/a.h", "")]);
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
    fn a_name_of_the_standard_is_unsupported_and_a_typo_an_error() {
        let kind = |name| findings(&format!("my: 1.c:1:2: error: unknown type name '{name}'"))[0].kind;
        assert_eq!((kind("MPI_Session"), kind("MPI_Comn")), (Kind::Unsupported, Kind::CompileError));
    }
}
