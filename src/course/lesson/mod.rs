//! Reads a lesson: a Markdown document that opens with its settings, and the files that it names.
//! `docs/lesson-format.md` is the format.

mod copy;
mod markdown;
mod prose;
mod rules;
mod settings;

pub use markdown::Node;
pub use prose::Prose;
pub use rules::{Case, Functions, Method, Rules, TOLERANCE, Variation, Way};
pub use settings::{Exercise, Settings};

use super::files::{Content, Files};
use super::link::Work;
use crate::finding::Text;
use crate::language::{Engine, is_code, is_source};
use crate::request::Request;
use crate::text;
use crate::toolchain::source_text;
use serde::{Deserialize, Serialize};

pub const DOCUMENT: &str = "lesson.md";
const FENCE: &str = "+++";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lesson {
    pub settings: Settings,
    pub prose: Prose,
    /// The name of the file that holds both.
    pub document: String,
    /// Each with its language.
    translations: Vec<(String, Prose)>,
    /// All that it was read from, so that a link can carry it.
    pub files: Files,
}

/// Why something could not be opened.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fault {
    /// The file, and the line from 1.
    pub place: Option<(String, usize)>,
    pub text: Text,
}

impl From<Text> for Fault {
    fn from(text: Text) -> Fault {
        Fault { place: None, text }
    }
}

impl Fault {
    pub fn worded(&self, wording: &crate::wording::Wording) -> String {
        let place = self.place.as_ref().map(|(file, line)| format!("{file}:{line}: "));
        place.unwrap_or_default() + &wording.text(&self.text)
    }
}

/// The text of a Markdown file. Its parts are found by offset, so that a fault can name its line.
struct Document<'a> {
    name: &'a str,
    text: String,
}

impl<'a> Document<'a> {
    fn new(name: &'a str, content: &Content) -> Document<'a> {
        // On a Mac keyboard, the key that is held for # also turns the space after it into a no-break space.
        Document { name, text: source_text(content).replace("#\u{a0}", "# ") }
    }

    fn fault(&self, offset: usize, text: Text) -> Fault {
        let line = self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
        Fault { place: Some((self.name.into(), line)), text }
    }

    /// Where the settings lie, and where the prose starts.
    fn parts(&self) -> Option<(std::ops::Range<usize>, usize)> {
        let mut lines = lines_with_offsets(&self.text).skip_while(|(_, line)| line.trim().is_empty());
        let (start, opening) = lines.next().filter(|(_, line)| line.trim() == FENCE)?;
        let (end, closing) = lines.find(|(_, line)| line.trim() == FENCE)?;
        Some((start + opening.len()..end, end + closing.len()))
    }

    fn settings(&self) -> Result<(Settings, usize), Fault> {
        let (settings, prose) = self.parts().ok_or_else(|| self.fault(0, text!("lesson-no-settings")))?;
        Ok((Settings::read(self, settings)?, prose))
    }
}

fn lines_with_offsets(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split_inclusive('\n').scan(0, |next, line| Some((std::mem::replace(next, *next + line.len()), line)))
}

impl Lesson {
    /// Its document is `lesson.md` or, failing that, the Markdown file that has settings.
    pub fn read(given: &Files) -> Result<Lesson, Fault> {
        let markdown = given.iter().filter(|(name, _)| name.to_ascii_lowercase().ends_with(".md"));
        let documents = markdown.map(|(name, content)| Document::new(name, content));
        let document = documents.min_by_key(|document| (document.name != DOCUMENT, document.parts().is_none()));
        let document = document.ok_or(text!("lesson-no-document"))?;
        let (settings, start) = document.settings()?;
        let prose = Prose::read(&document, start)?;

        let mut files = Files::from([(document.name.into(), document.text.as_str().into())]);
        for (name, offset) in settings.files.iter().chain(&settings.solutions).chain(&settings.expected) {
            let missing = || document.fault(*offset, text!("lesson-missing-file", name = name));
            let content = given.get(name).ok_or_else(missing)?;
            files.insert(
                name.clone(),
                if is_code(name) { source_text(content).as_str().into() } else { content.clone() },
            );
        }

        let mut translations = Vec::new();
        for (name, content) in given {
            let Some(language) = name.strip_prefix(stem(document.name)).and_then(language_of) else { continue };
            let translation = Document::new(name, content);
            let translated = Prose::read(&translation, 0)?;
            if translated.hints.len() != prose.hints.len() {
                let counts = text!("lesson-hint-count", found = translated.hints.len(), wanted = prose.hints.len());
                return Err(translation.fault(0, counts));
            }
            translations.push((language.to_owned(), translated));
            files.insert(name.clone(), translation.text.as_str().into());
        }
        Ok(Lesson { settings, prose, document: document.name.into(), translations, files })
    }

    /// The files to fetch beside a document. `read` then says what is wrong or missing.
    pub fn needs(name: &str, content: &Content, language: &str) -> Vec<String> {
        let Ok((settings, _)) = Document::new(name, content).settings() else { return Vec::new() };
        let translation = (language != super::language::ENGLISH).then(|| format!("{}.{language}.md", stem(name)));
        let named = settings.files.into_iter().chain(settings.solutions).chain(settings.expected);
        named.map(|(name, _)| name).chain(translation).collect()
    }

    pub fn prose_in(&self, language: &str) -> &Prose {
        self.translations.iter().find(|(other, _)| other == language).map_or(&self.prose, |(_, prose)| prose)
    }

    /// What a student starts from. The open file is the first program, or the first in Python if that is preferred.
    pub fn starter(&self, preferred: Engine) -> Work {
        let names = || self.settings.files.iter().map(|(name, _)| name);
        let open = names()
            .filter(|name| is_source(name))
            .min_by_key(|name| preferred != Engine::default() && !preferred.runs(name));
        let usual = &self.settings.usual;
        Work {
            files: names().filter_map(|name| Some((name.clone(), self.files.get(name)?.clone()))).collect(),
            open: open.cloned().unwrap_or_default(),
            ranks: Some(usual.ranks),
            cluster: usual.cluster,
            threads: usual.threads,
            arguments: command_line(&usual.args),
            flags: command_line(&self.settings.flags),
            stdin: usual.stdin.clone(),
            answers: Vec::new(),
        }
    }

    /// The starter with each solution in place of its file; `None` if this language has none.
    pub fn solution(&self, engine: Engine) -> Option<Work> {
        let mut work = self.starter(engine);
        let solved =
            self.settings.solutions.iter().filter_map(|(name, _)| Some((solved_file(name)?, self.files.get(name)?)));
        let solved: Files = solved.map(|(name, content)| (name, content.clone())).collect();
        let is_solved = solved.keys().any(|name| !is_source(name) || engine.runs(name));
        work.files.extend(solved);
        (is_solved && work.engine() == engine).then_some(work)
    }

    /// The name of the solution that replaces `file`.
    pub fn solution_of(&self, file: &str) -> Option<&str> {
        let mut names = self.settings.solutions.iter().map(|(name, _)| name.as_str());
        names.find(|name| solved_file(name).is_some_and(|solved| solved == file))
    }

    /// Runs the open file of `work` on `case`.
    pub fn request(&self, work: &Work, case: &Case) -> Request {
        Request {
            files: work.files.iter().map(|(name, content)| (name.clone(), content.to_vec())).collect(),
            open: Engine::Python.runs(&work.open).then(|| work.open.clone()),
            flags: self.settings.flags.clone(),
            ranks: case.ranks,
            cluster: case.cluster,
            threads: case.threads,
            args: case.args.clone(),
            stdin: case.stdin.clone(),
            ..Request::default()
        }
    }

    /// The run that the lesson opens with.
    pub fn first_run(&self) -> Request {
        self.request(&self.starter(Engine::Compiled), &self.settings.usual)
    }
}

/// As the page's fields for arguments and flags hold them.
pub fn command_line(words: &[String]) -> String {
    shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default()
}

/// "sum.solution.c" solves "sum.c".
fn solved_file(solution: &str) -> Option<String> {
    solution.rsplit_once(".solution.").map(|(stem, extension)| format!("{stem}.{extension}"))
}

fn stem(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// Of an ending such as ".fr.md".
fn language_of(ending: &str) -> Option<&str> {
    let language = ending.strip_prefix('.')?.strip_suffix(".md")?;
    (2..=3).contains(&language.split('-').next()?.len()).then_some(language)
}
