//! The TOML at the top of a lesson: its files, how it runs and how it is marked.

use super::{Document, Fault, solved_file};
use crate::course::files::is_file_name;
use crate::finding::Text;
use crate::language::is_source;
use crate::toolchain::mend_pasted_characters;
use crate::{limits, text};
use serde::{Deserialize, Serialize};
use std::ops::{Range, RangeInclusive};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

const FORMAT: u32 = 1;
const FOR_ALL: [&str; 8] = ["format", "exercise", "files", "ranks", "args", "stdin", "flags", "view"];
const FOR_PREDICTIONS: [&str; 1] = ["call"];
const FOR_PROGRAMS: [&str; 6] = ["solutions", "cases", "allow", "require", "output", "seconds"];
const FOR_CASES: [&str; 3] = ["ranks", "args", "stdin"];
const VIEWS: [&str; 6] = ["buffers", "messages", "datatype", "requests", "performance", "output"];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// What the student sees, each with the offset at which the document names it.
    pub files: Vec<(String, usize)>,
    pub solutions: Vec<(String, usize)>,
    /// How Run runs it.
    pub usual: Case,
    pub flags: Vec<String>,
    pub view: Option<String>,
    pub exercise: Option<Exercise>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Case {
    pub ranks: u32,
    pub args: Vec<String>,
    pub stdin: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Exercise {
    /// The student fills in what each rank's first call of this function receives.
    Predict {
        call: String,
    },
    Complete(Rules),
    Fix(Rules),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    /// Never empty.
    pub cases: Vec<Case>,
    /// Functions that may move data, besides those that the solution uses.
    pub allow: Vec<String>,
    pub require: Vec<String>,
    pub compares_output: bool,
    pub seconds: u32,
}

impl Settings {
    pub(super) fn read(document: &Document, range: Range<usize>) -> Result<Settings, Fault> {
        let start = range.start;
        let toml = &document.text[range];
        let parsed = DeTable::parse(toml).map_err(|error| match first_pasted_character(toml) {
            Some((offset, character)) => {
                let code = format!("U+{:04X}", u32::from(character));
                document.fault(start + offset, text!("lesson-pasted-character", character = character, code = code))
            }
            None => {
                let offset = start + error.span().map_or(0, |span| span.start);
                document.fault(offset, text!("lesson-bad-toml", reason = error.message()))
            }
        })?;
        let table = Table { document, start, entries: parsed.get_ref() };
        let format = table.needed("format", table.number("format", 1..=u32::MAX)?)?;
        if format > FORMAT {
            return Err(table.fault_at("format", text!("format-too-new", format = format)));
        }
        let sort = table.choice("exercise", &["predict", "complete", "fix"])?;
        let further: &[&str] = match sort.as_deref() {
            None => &[],
            Some("predict") => &FOR_PREDICTIONS,
            Some(_) => &FOR_PROGRAMS,
        };
        table.admit(&[&FOR_ALL[..], further].concat())?;

        let files = table.needed("files", table.file_names("files")?)?;
        if !files.iter().any(|(name, _)| is_source(name)) {
            return Err(table.fault_at("files", text!("lesson-no-program")));
        }
        let solutions = table.file_names("solutions")?.unwrap_or_default();
        for (name, offset) in &solutions {
            if !solved_file(name).is_some_and(|solved| files.iter().any(|(name, _)| *name == solved)) {
                return Err(document.fault(*offset, text!("lesson-stray-solution", name = name)));
            }
        }
        let usual = table.case(&Case { ranks: 4, args: Vec::new(), stdin: String::new() })?;
        let exercise = match sort.as_deref() {
            None => None,
            Some("predict") => Some(Exercise::Predict { call: table.needed("call", table.word("call")?)? }),
            Some(sort) => {
                table.needed("solutions", solutions.first())?;
                let rules = table.rules(&usual)?;
                Some(if sort == "fix" { Exercise::Fix(rules) } else { Exercise::Complete(rules) })
            }
        };
        let (flags, view) = (table.words("flags")?.unwrap_or_default(), table.choice("view", &VIEWS)?);
        Ok(Settings { files, solutions, usual, flags, view, exercise })
    }
}

struct Table<'a> {
    document: &'a Document<'a>,
    /// The offset in the document that spans count from.
    start: usize,
    entries: &'a DeTable<'a>,
}

impl<'a> Table<'a> {
    fn rules(&self, usual: &Case) -> Result<Rules, Fault> {
        let tables = self.list("cases", "[{ ranks = 2 }, { ranks = 5 }]", DeValue::as_table)?;
        let mut cases = Vec::new();
        for (entries, _) in self.needed("cases", tables.filter(|tables| !tables.is_empty()))? {
            let table = Table { entries, ..*self };
            table.admit(&FOR_CASES)?;
            cases.push(table.case(usual)?);
        }
        Ok(Rules {
            cases,
            allow: self.functions("allow")?,
            require: self.functions("require")?,
            compares_output: self.value("output", "false", DeValue::as_bool)?.unwrap_or(true),
            seconds: self.number("seconds", 1..=600)?.unwrap_or(10),
        })
    }

    fn case(&self, usual: &Case) -> Result<Case, Fault> {
        Ok(Case {
            ranks: self.number("ranks", 1..=limits::RANKS)?.unwrap_or(usual.ranks),
            args: self.words("args")?.unwrap_or_else(|| usual.args.clone()),
            stdin: self.word("stdin")?.unwrap_or_else(|| usual.stdin.clone()),
        })
    }

    fn admit(&self, known: &[&str]) -> Result<(), Fault> {
        let Some(key) = self.entries.keys().find(|key| !known.contains(&&**key.get_ref())) else { return Ok(()) };
        Err(self.fault(key.span(), text!("lesson-unknown-setting", name = key.get_ref(), known = known.join(", "))))
    }

    fn needed<T>(&self, name: &str, value: Option<T>) -> Result<T, Fault> {
        value.ok_or_else(|| self.fault_at(name, text!("lesson-missing-setting", name = name)))
    }

    fn number(&self, name: &str, range: RangeInclusive<u32>) -> Result<Option<u32>, Fault> {
        let read =
            |value: &DeValue| value.as_integer().map(|number| u32::from_str_radix(number.as_str(), number.radix()));
        let Some(number) = self.value(name, &range.start().to_string(), read)? else { return Ok(None) };
        let outside = || text!("lesson-out-of-range", name = name, least = range.start(), most = range.end());
        number.ok().filter(|number| range.contains(number)).map(Some).ok_or_else(|| self.fault_at(name, outside()))
    }

    fn word(&self, name: &str) -> Result<Option<String>, Fault> {
        self.value(name, "\"…\"", |value| value.as_str().map(String::from))
    }

    fn choice(&self, name: &str, choices: &[&str]) -> Result<Option<String>, Fault> {
        match self.word(name)? {
            Some(word) if !choices.contains(&&*word) => {
                Err(self
                    .fault_at(name, text!("lesson-bad-choice", name = name, word = word, choices = choices.join(", "))))
            }
            word => Ok(word),
        }
    }

    fn words(&self, name: &str) -> Result<Option<Vec<String>>, Fault> {
        let words =
            self.list(name, "[\"…\", \"…\"]", |value| value.as_str().filter(|word| !word.contains('\0')))?;
        Ok(words.map(|words| words.into_iter().map(|(word, _)| word.into()).collect()))
    }

    fn functions(&self, name: &str) -> Result<Vec<String>, Fault> {
        let names =
            self.list(name, "[\"MPI_Reduce\"]", |value| value.as_str().filter(|word| word.starts_with("MPI_")))?;
        Ok(names.into_iter().flatten().map(|(word, _)| word.into()).collect())
    }

    fn file_names(&self, name: &str) -> Result<Option<Vec<(String, usize)>>, Fault> {
        self.list(name, "[\"main.c\", \"data/input.txt\"]", |value| {
            value.as_str().filter(|name| is_file_name(name) && !name.contains('\\')).map(String::from)
        })
    }

    /// Each item with its offset in the document.
    fn list<T>(
        &self,
        name: &str,
        example: &str,
        read: fn(&'a DeValue<'a>) -> Option<T>,
    ) -> Result<Option<Vec<(T, usize)>>, Fault> {
        let item = |item: &'a Spanned<DeValue<'a>>| {
            let value = read(item.get_ref()).ok_or_else(|| self.fault(item.span(), bad_value(name, example)))?;
            Ok((value, self.start + item.span().start))
        };
        self.value(name, example, DeValue::as_array)?.map(|items| items.iter().map(item).collect()).transpose()
    }

    fn value<T>(&self, name: &str, example: &str, read: fn(&'a DeValue<'a>) -> Option<T>) -> Result<Option<T>, Fault> {
        let Some(value) = self.entries.get(name) else { return Ok(None) };
        read(value.get_ref()).map(Some).ok_or_else(|| self.fault(value.span(), bad_value(name, example)))
    }

    fn fault_at(&self, name: &str, text: Text) -> Fault {
        self.fault(self.entries.get(name).map_or(0..0, Spanned::span), text)
    }

    fn fault(&self, span: Range<usize>, text: Text) -> Fault {
        self.document.fault(self.start + span.start, text)
    }
}

/// With its offset. TOML's comments and strings are written like Python's.
fn first_pasted_character(toml: &str) -> Option<(usize, char)> {
    let mended = mend_pasted_characters("settings.py", toml);
    let mut plain = mended.chars();
    toml.char_indices().find(|&(_, character)| plain.next() != Some(character))
}

fn bad_value(name: &str, example: &str) -> Text {
    text!("lesson-bad-value", name = name, example = example)
}
