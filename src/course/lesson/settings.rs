//! The TOML at the top of a lesson: its files, how it runs and how it is marked.

use super::rules::{Case, Functions, Method, Rules, TOLERANCE, Variation, Way};
use super::{Document, Fault, solved_file};
use crate::cluster::Cluster;
use crate::course::files::is_file_name;
use crate::finding::Text;
use crate::language::is_source;
use crate::mpi::abi::Form;
use crate::mpi::names::NAMES;
use crate::toolchain::mend_pasted_characters;
use crate::{limits, text};
use serde::{Deserialize, Serialize};
use std::ops::{Range, RangeInclusive};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

const FORMAT: u32 = 2;
const FOR_ALL: [&str; 8] = ["format", "exercise", "files", "ranks", "args", "stdin", "flags", "view"];
const FOR_ALL_SINCE_FORMAT_2: [&str; 2] = ["cluster", "threads"];
/// The second came with format 2.
const FOR_PREDICTIONS: [&str; 2] = ["call", "given"];
const FOR_PROGRAMS: [&str; 6] = ["solutions", "cases", "allow", "require", "output", "seconds"];
const SINCE_FORMAT_2: [&str; 9] = [
    "expected",
    "tolerance",
    "balanced",
    "communicates",
    "only",
    "most_calls",
    "nonblocking_sends",
    "derived_type",
    "forbid",
];
const FOR_CASES: [&str; 3] = ["ranks", "args", "stdin"];
const FOR_CASES_SINCE_FORMAT_2: [&str; 5] = ["weight", "hidden", "vary", "cluster", "threads"];
const VIEWS: [&str; 8] =
    ["buffers", "variables", "messages", "datatype", "requests", "performance", "output", "threads"];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// What the student sees, each with the offset at which the document names it.
    pub files: Vec<(String, usize)>,
    pub solutions: Vec<(String, usize)>,
    /// In a students' copy, the file that holds the solutions' results.
    pub expected: Option<(String, usize)>,
    /// How Run runs it.
    pub usual: Case,
    pub flags: Vec<String>,
    pub view: Option<String>,
    /// A prediction shows what the ranks give, and which is the root.
    pub shows_given: bool,
    pub exercise: Option<Exercise>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Exercise {
    /// The student fills in what each rank's first call of this function receives.
    Predict {
        call: String,
    },
    Complete(Rules),
    Fix(Rules),
    /// Any calls and any division of the work will do.
    Assignment(Rules),
}

impl Exercise {
    /// `None` for a prediction.
    pub fn rules(&self) -> Option<&Rules> {
        match self {
            Exercise::Predict { .. } => None,
            Exercise::Complete(rules) | Exercise::Fix(rules) | Exercise::Assignment(rules) => Some(rules),
        }
    }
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
        let sort = table.choice("exercise", &["predict", "complete", "fix", "assignment"][..2 + format as usize])?;
        let further: &[&str] = match sort.as_deref() {
            None => &[],
            Some("predict") => &FOR_PREDICTIONS[..format as usize],
            Some(_) if format == 1 => &FOR_PROGRAMS,
            Some(_) => &[&FOR_PROGRAMS[..], &SINCE_FORMAT_2].concat(),
        };
        table.admit(&[&FOR_ALL[..], if format > 1 { &FOR_ALL_SINCE_FORMAT_2 } else { &[] }, further].concat())?;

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
        let usual = table.case(&Case::default(), table.number("ranks", 1..=limits::SIMULATED_RANKS)?)?;
        let expected =
            table.value("expected", "\"expected.json\"", |value| value.as_str().filter(|name| is_file_name(name)))?;
        let expected = expected.map(|name| (name.to_owned(), start + table.span_of("expected").start));
        let exercise = match sort.as_deref() {
            None => None,
            Some("predict") => Some(Exercise::Predict { call: table.needed("call", table.word("call")?)? }),
            Some(sort) => {
                table.needed("solutions", solutions.first().or(expected.as_ref()))?;
                let rules = table.rules(&usual, format, sort != "assignment")?;
                Some(match sort {
                    "complete" => Exercise::Complete(rules),
                    "fix" => Exercise::Fix(rules),
                    _ => Exercise::Assignment(rules),
                })
            }
        };
        let (flags, view) = (table.words("flags")?.unwrap_or_default(), table.choice("view", &VIEWS)?);
        let shows_given = table.switch("given")?.unwrap_or(true);
        Ok(Settings { files, solutions, expected, usual, flags, view, shows_given, exercise })
    }
}

struct Table<'a> {
    document: &'a Document<'a>,
    /// The offset in the document that spans count from.
    start: usize,
    entries: &'a DeTable<'a>,
}

impl<'a> Table<'a> {
    fn rules(&self, usual: &Case, format: u32, communicates: bool) -> Result<Rules, Fault> {
        let tables = self.list("cases", "[{ ranks = 2 }, { ranks = 5 }]", DeValue::as_table)?;
        let (mut cases, mut variations) = (Vec::new(), Vec::new());
        for (entries, _) in self.needed("cases", tables.filter(|tables| !tables.is_empty()))? {
            let table = Table { entries, ..*self };
            table.admit(&[&FOR_CASES[..], if format > 1 { &FOR_CASES_SINCE_FORMAT_2 } else { &[] }].concat())?;
            let ranks = table.ranks()?;
            let case = table.case(usual, ranks.map(|(least, _)| least))?;
            variations.push(Variation {
                most_ranks: ranks.map_or(case.ranks, |(_, most)| most),
                numbers: table.varied(&case)?,
            });
            cases.push(case);
        }
        let fraction = |value: &DeValue| decimal(value).filter(|number| (0.0..1.0).contains(number));
        Ok(Rules {
            cases,
            variations,
            method: self.method(format)?,
            compares_output: self.switch("output")?.unwrap_or(true),
            tolerance: self.value("tolerance", "1e-6", fraction)?.unwrap_or(TOLERANCE),
            balanced: self.switch("balanced")?.unwrap_or(false),
            communicates: self.switch("communicates")?.unwrap_or(communicates),
            seconds: self.number("seconds", 1..=600)?.unwrap_or(10),
        })
    }

    fn method(&self, format: u32) -> Result<Method, Fault> {
        let way = |value: &DeValue| Way::ALL.into_iter().find(|way| value.as_str() == Some(way.word()));
        let only = self.list("only", r#"["collective", "point-to-point", "one-sided"]"#, way)?;
        let mut only: Vec<Way> = only.into_iter().flatten().map(|(way, _)| way).collect();
        let allow = self.functions("allow", format)?;
        let allowed = NAMES.iter().filter(|it| allow.iter().flat_map(|all| &all.named).any(|name| name == it.name));
        only.extend(allowed.filter_map(|function| match function.chapter {
            "Collectives" | "Topologies" => Some(Way::Collective),
            "Point-to-point" | "Requests" => Some(Way::PointToPoint),
            "One-sided communication" => Some(Way::OneSided),
            _ => None,
        }));
        Ok(Method {
            only: Way::ALL.into_iter().filter(|way| only.contains(way)).collect(),
            follows_solution: format == 1 || !allow.is_empty(),
            most_calls: self.number("most_calls", 1..=1000)?,
            nonblocking_sends: self.switch("nonblocking_sends")?.unwrap_or(false),
            derived_type: self.switch("derived_type")?.unwrap_or(false),
            require: self.functions("require", format)?,
            forbid: self.functions("forbid", format)?,
        })
    }

    fn case(&self, usual: &Case, ranks: Option<u32>) -> Result<Case, Fault> {
        Ok(Case {
            ranks: ranks.unwrap_or(usual.ranks),
            args: self.words("args")?.unwrap_or_else(|| usual.args.clone()),
            stdin: self.word("stdin")?.unwrap_or_else(|| usual.stdin.clone()),
            cluster: self.cluster()?.unwrap_or(usual.cluster),
            threads: self.number("threads", 1..=limits::THREADS)?.or(usual.threads),
            weight: self.number("weight", 1..=1000)?.map_or(1, |weight| weight as u16),
            hidden: self.switch("hidden")?.unwrap_or(false),
        })
    }

    /// A machine's name or its figures. `false` is this computer.
    fn cluster(&self) -> Result<Option<Option<Cluster>>, Fault> {
        let entries = match self.entries.get("cluster").map(Spanned::get_ref) {
            None => return Ok(None),
            Some(DeValue::Boolean(is_simulated)) => return Ok(Some(is_simulated.then_some(Cluster::DEFAULT))),
            Some(DeValue::String(_)) => {
                let name = self.choice("cluster", &Cluster::NAMED.map(|(name, _)| name))?;
                return Ok(name.map(|name| Cluster::named(&name)));
            }
            Some(DeValue::Table(entries)) => entries,
            Some(_) => return Err(self.fault_at("cluster", bad_value("cluster", "{ latencyUs = 50 }"))),
        };
        let (table, mut cluster) = (Table { entries, ..*self }, Cluster::DEFAULT);
        table.admit(&cluster.figures().map(|(name, ..)| name))?;
        for (nth, (name, usual, least, most)) in cluster.figures().into_iter().enumerate() {
            let read = if nth == 0 { |value| decimal(value).filter(|cores| cores.fract() == 0.0) } else { decimal };
            let value = table.value(name, &usual.to_string(), read)?.unwrap_or(usual);
            let outside = || text!("lesson-out-of-range", name = name, least = least, most = most);
            cluster = cluster.with_figure(nth, value).ok_or_else(|| table.fault_at(name, outside()))?;
        }
        Ok(Some(Some(cluster)))
    }

    /// The least and the most of a case.
    fn ranks(&self) -> Result<Option<(u32, u32)>, Fault> {
        if !self.entries.get("ranks").is_some_and(|value| value.get_ref().is_array()) {
            return Ok(self.number("ranks", 1..=limits::SIMULATED_RANKS)?.map(|ranks| (ranks, ranks)));
        }
        self.value("ranks", "[2, 8]", |value| {
            let (least, most) =
                bounds(value).filter(|&(least, most)| least >= 1 && most <= limits::SIMULATED_RANKS.into())?;
            Some((least as u32, most as u32))
        })
    }

    fn varied(&self, case: &Case) -> Result<Vec<(String, i64, i64)>, Fault> {
        let read = |value: &DeValue| -> Option<Vec<_>> {
            let entries = value.as_table()?.iter();
            entries
                .map(|(name, it)| bounds(it.get_ref()).map(|(least, most)| (name.get_ref().to_string(), least, most)))
                .collect()
        };
        let numbers = self.value("vary", "{ n = [1, 100] }", read)?.unwrap_or_default();
        let is_used = |name: &str| case.args.iter().chain([&case.stdin]).any(|it| it.contains(&format!("{{{name}}}")));
        match numbers.iter().find(|(name, ..)| !is_used(name)) {
            Some((name, ..)) => Err(self.fault_at("vary", text!("lesson-unused-number", name = format!("{{{name}}}")))),
            None => Ok(numbers),
        }
    }

    fn switch(&self, name: &str) -> Result<Option<bool>, Fault> {
        self.value(name, "false", DeValue::as_bool)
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

    fn functions(&self, name: &str, format: u32) -> Result<Vec<Functions>, Fault> {
        let entries =
            self.list(name, "[\"MPI_Reduce\"]", |value| value.as_str().filter(|word| word.starts_with("MPI_")))?;
        let read = |(entry, offset): (&str, usize)| {
            let named: Vec<String> = entry.split('|').map(|name| name.trim().into()).collect();
            let mut forms = named.clone();
            for name in &named {
                let Some(function) = NAMES.iter().find(|function| function.name == name) else {
                    if format == 1 || ["MPI_Wtime", "MPI_Wtick"].contains(&name.as_str()) {
                        continue;
                    }
                    return Err(self.document.fault(offset, text!("lesson-unknown-function", name = name)));
                };
                // Whoever names the nonblocking or the persistent form means that one.
                if !matches!(function.form, Form::Nonblocking | Form::Persistent) {
                    forms.extend(
                        NAMES.iter().filter(|it| it.plain_name == function.plain_name).map(|it| it.name.into()),
                    );
                }
            }
            Ok(Functions { named, forms })
        };
        entries.into_iter().flatten().map(read).collect()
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
        self.fault(self.span_of(name), text)
    }

    fn span_of(&self, name: &str) -> Range<usize> {
        self.entries.get(name).map_or(0..0, Spanned::span)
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

fn decimal(value: &DeValue) -> Option<f64> {
    let whole = || value.as_integer().filter(|number| number.radix() == 10).map(|number| number.as_str());
    value.as_float().map(|number| number.as_str()).or_else(whole)?.parse().ok()
}

/// Of `[least, most]`.
fn bounds(value: &DeValue) -> Option<(i64, i64)> {
    let whole = |item: &Spanned<DeValue>| {
        item.get_ref().as_integer().and_then(|number| i64::from_str_radix(number.as_str(), number.radix()).ok())
    };
    let [least, most] = &value.as_array()?[..] else { return None };
    Some((whole(least)?, whole(most)?)).filter(|(least, most)| least <= most)
}

fn bad_value(name: &str, example: &str) -> Text {
    text!("lesson-bad-value", name = name, example = example)
}
