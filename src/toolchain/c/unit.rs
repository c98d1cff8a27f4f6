//! Compiles one source to an object, and remembers the result for as long as the files that it read stay the same.

use super::bitcode;
use super::commands::{self, words};
use super::diagnostics::{self, Diagnostic};
use super::leniency::Attempt;
use super::llvm::{Llvm, Outcome, crash_problem};
use super::preamble::{self, Preamble};
use super::problem::BuildProblem;
use super::project::Project;
use super::stack_usage;
use super::wasi::{Files, Lookups, normal_path};
use crate::finding::Finding;
use crate::language::Language;
use crate::toolchain::fingerprint;
use crate::toolchain::recent::Recent;
use std::rc::Rc;

#[derive(Clone)]
pub struct Unit {
    pub object: Option<Rc<Vec<u8>>>,
    pub findings: Vec<Finding>,
    /// The names in `#include` lines that led to no file.
    pub missing: Vec<String>,
    pub lookups: Lookups,
    /// The bytes of all its functions' frames together, if each has a fixed size.
    pub frames: Option<u64>,
}

pub struct Remembered {
    units: Recent<Unit>,
    preambles: Recent<Option<Preamble>>,
    /// `None` for a header that must be compiled in place, because it has diagnostics.
    precompiled: Recent<(Option<Rc<Vec<u8>>>, Lookups)>,
}

impl Default for Remembered {
    fn default() -> Remembered {
        Remembered { units: Recent::new(16 << 20), preambles: Recent::new(1 << 20), precompiled: Recent::new(96 << 20) }
    }
}

pub struct UnitCompiler<'a> {
    pub llvm: &'a dyn Llvm,
    pub files: &'a mut Files,
    pub remembered: &'a mut Remembered,
    pub project: &'a Project,
    pub name: &'a str,
    pub language: Language,
}

const OUTPUT: &str = "/.build/output";
const PRELUDE: &str = "/.build/prelude.h";
const PRECOMPILED: &str = "/.build/preamble.pch";
const BITCODE: &str = "/.build/unit.bc";
/// Starts the symbol of the function through which C++ reaches a `thread_local` object. In a `catch` block clang leaves
/// such a call unmarked, and LLVM would take it for dead code.
const THREAD_LOCAL_WRAPPER: &[u8] = b"_ZTW";
const ATTEMPTS: usize = 4;

impl UnitCompiler<'_> {
    pub fn unit(&mut self) -> Unit {
        let key = fingerprint(&(self.command(), self.name));
        if let Some(unit) = self.remembered.units.find(key, |unit| self.files.are_as_in(&unit.lookups)) {
            return unit;
        }
        self.files.take_lookups();
        let unit = self.compile();
        if let Some(object) = &unit.object {
            self.remembered.units.insert(key, object.len(), unit.clone());
        }
        unit
    }

    /// The warnings are those of the first attempt, and the errors those of the last.
    fn compile(&mut self) -> Unit {
        let (mut attempt, mut shown, mut round) = (Attempt::default(), Vec::<Diagnostic>::new(), 0);
        let (bitcode, outcome) = loop {
            let (bitcode, outcome) = self.translate(&attempt);
            let mut said = diagnostics::parse(&outcome.text(), self.project);
            round += 1;
            let next = if round < ATTEMPTS { attempt.next(&mut said) } else { None };
            said.retain(|diagnostic| if diagnostic.is_error { next.is_none() } else { round == 1 });
            shown.retain(|earlier| !said.iter().any(|error| error.is_at_the_place_of(earlier)));
            shown.extend(said);
            match next {
                Some(next) => attempt = next,
                None => break (bitcode, outcome),
            }
        };
        let is_sound = shown.iter().all(|diagnostic| !diagnostic.is_error);
        let (object, outcome) = bitcode.filter(|_| is_sound).map_or((None, outcome), |bitcode| {
            let (object, outcome) = self.generate_code(&bitcode);
            shown.extend(diagnostics::parse(&outcome.text(), self.project));
            (object, outcome)
        });
        let mut findings = diagnostics::findings(&shown);
        findings.extend(crash_problem(&outcome).map(|problem| problem.on(self.name, 0)));
        let missing = shown.iter().filter_map(Diagnostic::missing_file).map(String::from).collect();
        let frames = self.files.remove(stack_usage::PATH).and_then(|report| stack_usage::sum_of_frames(&report));
        Unit { object, findings, missing, frames, lookups: self.files.take_lookups() }
    }

    fn translate(&mut self, attempt: &Attempt) -> (Option<Rc<Vec<u8>>>, Outcome) {
        let mut options: Vec<String> = attempt.flags.iter().cloned().collect();
        if !attempt.prelude.is_empty() {
            let lines = attempt.prelude.iter().flat_map(|line| line.bytes().chain(*b"\n"));
            self.files.insert(PRELUDE, lines.collect::<Vec<u8>>());
            options.extend(words(&["-include", PRELUDE]));
        } else if self.language == Language::Cpp
            && options.is_empty()
            && let Some(Preamble { header, length }) = self.preamble()
            && let Some(precompiled) = self.precompile(header)
        {
            self.files.insert(PRECOMPILED, precompiled);
            options.extend(words(&["-fno-validate-pch -include-pch", PRECOMPILED]));
            options.push(format!("-preamble-bytes={length},1"));
        }
        self.clang([self.command(), options, words(&[bitcode::FLAGS]), commands::input(self.name, self.language)])
    }

    fn generate_code(&mut self, bitcode: &[u8]) -> (Option<Rc<Vec<u8>>>, Outcome) {
        let Some(adjusted) = bitcode::adjust(bitcode, self.project.counts_operations) else {
            return (None, Outcome { output: Vec::new(), crash: Some("unknown bitcode".into()) });
        };
        self.files.insert(BITCODE, adjusted);
        let has_wrapper = self.language == Language::Cpp
            && bitcode.windows(THREAD_LOCAL_WRAPPER.len()).any(|name| name == THREAD_LOCAL_WRAPPER);
        let keeps_calls = if has_wrapper { "-mllvm -disable-cleanups" } else { "" };
        self.clang([commands::generate_code(self.project.mode, self.language), words(&[keeps_calls, BITCODE])])
    }

    fn preamble(&mut self) -> Option<Preamble> {
        let ask = |compiler: &mut Self, action: &str, path: &str| {
            compiler.clang([words(&["clang -cc1", action]), commands::input(path, Language::Cpp)]).1
        };
        let directives = ask(self, "-print-preamble", self.name).output;
        let key = fingerprint(&directives);
        self.remembered.preambles.get(key).unwrap_or_else(|| {
            self.files.insert(preamble::LISTED, directives.clone());
            let preamble = preamble::split(&directives, &ask(self, "-dump-raw-tokens", preamble::LISTED).text());
            self.remembered.preambles.insert(key, directives.len(), preamble.clone());
            preamble
        })
    }

    fn precompile(&mut self, header: Vec<u8>) -> Option<Rc<Vec<u8>>> {
        // Beside the unit, so that its includes find the same files.
        let path = normal_path(&format!("{}/../.preamble", self.name));
        let key = fingerprint(&(self.command(), &path, &header));
        self.files.insert(&path, header);
        let of_unit = self.files.take_lookups();
        let known = self.remembered.precompiled.find(key, |(_, lookups)| self.files.are_as_in(lookups));
        let (precompiled, mut lookups) = known.unwrap_or_else(|| {
            let options = words(&["-emit-pch -fpch-instantiate-templates"]);
            let (precompiled, outcome) = self.clang([self.command(), options, commands::input(&path, self.language)]);
            let made = (precompiled.filter(|_| outcome.output.is_empty()), self.files.take_lookups());
            self.remembered.precompiled.insert(key, made.0.as_ref().map_or(0, |bytes| bytes.len()), made.clone());
            made
        });
        // The header is the lab's own file, and is gone by the next build.
        lookups.remove(&path);
        lookups.extend(of_unit);
        self.files.note_lookups(lookups);
        precompiled
    }

    /// The finding for a name that the linker lacks, going by where the compiler first meets it.
    pub fn explain_undefined(&mut self, name: &str) -> BuildProblem {
        self.files.insert(PRELUDE, format!("#pragma GCC poison {name}\n").into_bytes());
        let options = words(&["-Eonly -w -include", PRELUDE]);
        let (_, outcome) = self.clang([self.command(), options, commands::input(self.name, self.language)]);
        let first = diagnostics::parse(&outcome.text(), self.project).into_iter().next();
        // Only an include leads to the library's headers.
        match first.is_some_and(|first| first.place.is_none() && !first.notes.is_empty()) {
            true => BuildProblem::UnsupportedLibrary { name: name.into() },
            false => BuildProblem::UndefinedSymbol { name: name.into() },
        }
    }

    fn command(&self) -> Vec<String> {
        commands::compile(self.project, self.language)
    }

    fn clang<const N: usize>(&mut self, parts: [Vec<String>; N]) -> (Option<Rc<Vec<u8>>>, Outcome) {
        let command = [parts.concat(), words(&["-fno-temp-file -o", OUTPUT])].concat();
        let outcome = self.llvm.run(&command, self.files);
        (self.files.remove(OUTPUT).filter(|bytes| !bytes.is_empty() && outcome.crash.is_none()), outcome)
    }
}
