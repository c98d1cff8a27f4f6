//! Builds a project: compiles each unit, links, and lowers the result.

use super::commands::{self, SYSROOT, words};
use super::diagnostics::{self, Diagnostic};
use super::link::Libraries;
use super::problem::BuildProblem;
use super::project::{Language, Project};
use super::recent::Recent;
use super::repair::Attempt;
use super::wasi::{Files, normal_path};
use super::{Compiled, Executable, fingerprint, link, lower, pasted, preamble, sums};
use crate::check::{Finding, Kind, Severity};
use crate::job::Mode;
use std::rc::Rc;

/// Runs clang or the linker.
pub trait Llvm {
    fn run(&self, command: &[String], files: &mut Files) -> Outcome;
}

pub struct Outcome {
    pub output: String,
    /// Why the tool did not end by itself.
    pub crash: Option<String>,
}

pub struct Toolchain {
    llvm: Box<dyn Llvm>,
    files: Files,
    libraries: Libraries,
    units: Recent<Unit>,
    /// `None` for one that must be compiled in place, because it has diagnostics.
    preambles: Recent<Option<Rc<Vec<u8>>>>,
}

/// A compiled source.
#[derive(Clone)]
struct Unit {
    object: Option<Rc<Vec<u8>>>,
    findings: Vec<Finding>,
    /// The source as compiled, which the debug information describes.
    text: String,
}

const OUTPUT: &str = "/.build/output";
const PRELUDE: &str = "/.build/prelude.h";
const PRECOMPILED: &str = "/.build/preamble.pch";
const INTERMEDIATE: &str = "/.build/intermediate.ll";
const ATTEMPTS: usize = 4;
const FINDINGS_SHOWN: usize = 100;

impl Toolchain {
    pub fn new(llvm: Box<dyn Llvm>) -> Toolchain {
        Toolchain {
            llvm,
            files: Files::default(),
            libraries: Libraries::default(),
            units: Recent::new(16 << 20),
            preambles: Recent::new(96 << 20),
        }
    }

    /// Adds a header or library to the toolchain's own files.
    pub fn install(&mut self, path: &str, content: &[u8]) {
        match format!("{SYSROOT}/{path}") {
            path if path.ends_with(".a") => self.libraries.add(path, content),
            path => self.files.insert(&path, content.to_vec()),
        }
    }

    pub fn build(&mut self, project: &Project) -> Compiled {
        for (name, text) in &project.texts {
            self.files.insert(name, text.clone().into_bytes());
        }
        let units: Vec<Unit> =
            project.units.iter().map(|(name, language)| self.unit(project, name, *language)).collect();
        let mut findings: Vec<Finding> = units.iter().flat_map(|unit| unit.findings.clone()).collect();
        let executable = self.executable(project, units).map_err(|errors| findings.extend(errors)).ok();
        self.files.keep_only(SYSROOT);
        Compiled { findings: shown(project, findings, executable.is_some()), executable }
    }

    fn executable(&mut self, project: &Project, units: Vec<Unit>) -> Result<Executable, Vec<Finding>> {
        let objects = units.iter().map(|unit| unit.object.clone()).collect::<Option<_>>().ok_or_else(Vec::new)?;
        let linked = link::link(project, objects, &self.libraries, &*self.llvm, &mut self.files)?;
        let mut sources = project.texts.clone();
        sources.extend(project.units.iter().zip(units).map(|((name, _), unit)| (name.clone(), unit.text)));
        lower::lower(&linked, &sources, project.mode)
            .map_err(|error| vec![BuildProblem::UnsupportedFeature { message: error.to_string() }.anywhere()])
    }

    fn unit(&mut self, project: &Project, name: &str, language: Language) -> Unit {
        let text = project.texts.get(name).cloned().unwrap_or_default();
        let job = UnitJob { project, name, language, command: commands::compile(project, language) };
        let key = fingerprint(&(&job.command, name, &text, project.headers()));
        self.units.get(key).unwrap_or_else(|| {
            let unit = self.compile_and_repair(&job, text);
            if let Some(object) = &unit.object {
                self.units.insert(key, object.len(), unit.clone());
            }
            unit
        })
    }

    /// The warnings are those about the source as the student wrote it.
    fn compile_and_repair(&mut self, job: &UnitJob, text: String) -> Unit {
        let mut unit = Unit { object: None, findings: Vec::new(), text: text.clone() };
        // No hint may come between an OpenMP directive and its loops.
        let takes_hints = job.project.mode == Mode::Fast && !job.project.uses_openmp();
        let mut attempt = Attempt::first(if takes_hints { sums::with_hints(&text) } else { text }, job.language);
        for round in 0..ATTEMPTS {
            let (object, mut diagnostics, crash) = self.compile(job, &attempt);
            let next = if round + 1 < ATTEMPTS { attempt.repaired(job.name, &mut diagnostics) } else { None };
            diagnostics.retain(|diagnostic| round == 0 || (diagnostic.is_error && unit.object.is_none()));
            unit.findings.extend(diagnostics::findings(&diagnostics).into_iter().chain(crash));
            if object.is_some() {
                (unit.object, unit.text) = (object, attempt.text);
            }
            let Some(next) = next else { break };
            attempt = next;
        }
        unit
    }

    fn compile(&mut self, job: &UnitJob, attempt: &Attempt) -> (Option<Rc<Vec<u8>>>, Vec<Diagnostic>, Option<Finding>) {
        let mut options: Vec<String> = attempt.flags.iter().cloned().collect();
        let mut text = attempt.text.clone();
        if !attempt.prelude.is_empty() {
            self.files.insert(
                PRELUDE,
                attempt.prelude.iter().flat_map(|line| line.bytes().chain(*b"\n")).collect::<Vec<u8>>(),
            );
            options.extend(words(&["-include", PRELUDE]));
        } else if let Some(preamble) = preamble::split(&text).filter(|_| job.language == Language::Cpp)
            && let Some(precompiled) = self.precompile(job, preamble.header)
        {
            self.files.insert(PRECOMPILED, precompiled);
            options.extend(words(&["-fno-validate-pch -include-pch", PRECOMPILED]));
            text = preamble.rest;
        }
        self.files.insert(job.name, text.into_bytes());
        let (object, outcome) = self.emit_object(job, options);
        let crash = outcome.crash.map(|reason| link::crash_problem(&outcome.output, reason).on(job.name, 0));
        (object, diagnostics::parse(&outcome.output, job.project), crash)
    }

    fn emit_object(&mut self, job: &UnitJob, mut options: Vec<String>) -> (Option<Rc<Vec<u8>>>, Outcome) {
        let has_common_symbols = job.project.flags.common_variables || job.project.uses_openmp();
        options.push(if has_common_symbols { "-emit-llvm" } else { "-emit-obj" }.into());
        let (emitted, mut outcome) =
            self.clang([job.command.clone(), options, commands::input(job.name, job.language)]);
        let Some(code) = emitted.as_ref().filter(|_| has_common_symbols) else { return (emitted, outcome) };
        // OpenMP's locks are common symbols, on which the code generator crashes. Weak ones merge just as well.
        self.files.insert(INTERMEDIATE, String::from_utf8_lossy(code).replace(" = common ", " = weak ").into_bytes());
        let (object, last) =
            self.clang([commands::generate_code(job.project.mode, job.language), words(&[INTERMEDIATE])]);
        outcome.output += &last.output;
        (object, Outcome { crash: last.crash, ..outcome })
    }

    fn precompile(&mut self, job: &UnitJob, header: String) -> Option<Rc<Vec<u8>>> {
        // Beside the unit, so that its includes find the same files.
        let path = normal_path(&format!("{}/../.preamble", job.name));
        let own_headers = job.project.includes_own_file(&header).then(|| job.project.headers());
        let key = fingerprint(&(&job.command, &path, &header, own_headers));
        self.files.insert(&path, header.into_bytes());
        self.preambles.get(key).unwrap_or_else(|| {
            let options = words(&["-emit-pch -fpch-instantiate-templates"]);
            let (precompiled, outcome) =
                self.clang([job.command.clone(), options, commands::input(&path, job.language)]);
            let precompiled = precompiled.filter(|_| outcome.output.is_empty());
            self.preambles.insert(key, precompiled.as_ref().map_or(0, |bytes| bytes.len()), precompiled.clone());
            precompiled
        })
    }

    fn clang<const N: usize>(&mut self, parts: [Vec<String>; N]) -> (Option<Rc<Vec<u8>>>, Outcome) {
        let command = [parts.concat(), words(&["-fno-temp-file -o", OUTPUT])].concat();
        let outcome = self.llvm.run(&command, &mut self.files);
        (self.files.remove(OUTPUT).filter(|bytes| !bytes.is_empty() && outcome.crash.is_none()), outcome)
    }
}

struct UnitJob<'a> {
    project: &'a Project,
    name: &'a str,
    language: Language,
    command: Vec<String>,
}

/// Errors come first. A header's warnings appear once, however many units include it.
fn shown(project: &Project, mut findings: Vec<Finding>, built: bool) -> Vec<Finding> {
    let mut pasted: Vec<Finding> = project.texts.iter().flat_map(|(name, text)| pasted::findings(name, text)).collect();
    // In a program that builds, they stand in code that the preprocessor skips.
    pasted.retain(|finding| !built || finding.severity != Severity::Error);
    if pasted.iter().any(|finding| finding.severity == Severity::Error) {
        findings.clear();
    }
    findings.splice(0..0, pasted);
    if let Some((file, line)) = project.openmp_use().filter(|_| built) {
        findings.push(BuildProblem::OneOpenmpThread.on(file, line));
    }
    findings.retain(|finding| finding.kind != Kind::CompileWarning || !project.flags.hides_warnings);
    findings.sort_by_key(|finding| finding.severity);
    let mut shown = Vec::new();
    for finding in findings {
        if shown.len() < FINDINGS_SHOWN && !shown.contains(&finding) {
            shown.push(finding);
        }
    }
    shown
}
