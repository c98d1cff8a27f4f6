//! Builds a project: compiles each source, links, and lowers the result.

use super::commands::SYSROOT;
use super::link::{Libraries, Linker, has_main};
use super::llvm::Llvm;
use super::lower;
use super::problem::BuildProblem;
use super::project::Project;
use super::unit::{Remembered, Unit, UnitCompiler};
use super::wasi::{Files, normal_path};
use crate::finding::{Finding, Kind};
use crate::language::Language;
use crate::toolchain::{Compiled, Executable};

pub struct Toolchain {
    llvm: Box<dyn Llvm>,
    files: Files,
    libraries: Libraries,
    remembered: Remembered,
}

const FINDINGS_SHOWN: usize = 100;

impl Toolchain {
    pub fn new(llvm: Box<dyn Llvm>) -> Toolchain {
        Toolchain { llvm, files: Files::default(), libraries: Libraries::default(), remembered: Remembered::default() }
    }

    /// Adds a header or library to the toolchain's own files.
    pub fn install(&mut self, path: &str, content: &[u8]) {
        match format!("{SYSROOT}/{path}") {
            path if path.ends_with(".a") => self.libraries.add(path, content),
            path => self.files.insert(&path, content.to_vec()),
        }
    }

    pub fn build(&mut self, project: &Project) -> Compiled {
        for (name, content) in &project.files {
            self.files.insert(name, content.clone());
        }
        let mut units: Vec<(&str, Unit)> =
            project.sources().map(|(name, language)| (name, self.compiler(project, name, language).unit())).collect();
        let is_included = |name: &&str| {
            units.iter().any(|(other, unit)| other != name && unit.lookups.contains_key(&normal_path(name)))
        };
        let is_program = |unit: &Unit| unit.object.clone().is_some_and(has_main);
        let chosen = units.iter().find(|(name, unit)| project.main.as_deref() == Some(name) && is_program(unit));
        let is_rival = |name: &&str, unit: &Unit| chosen.is_some_and(|(chosen, _)| chosen != name) && is_program(unit);
        let left_out = units.iter().filter(|(name, unit)| is_included(name) || is_rival(name, unit));
        let left_out: Vec<String> = left_out.map(|(name, _)| name.to_string()).collect();
        let programs =
            units.iter().filter(|(name, unit)| !is_included(name) && unit.object.clone().is_none_or(has_main));
        let programs = programs.map(|(name, _)| name.to_string()).collect();
        let missing = units.iter().flat_map(|(_, unit)| unit.missing.clone()).collect();
        units.retain(|(name, _)| !left_out.iter().any(|other| other == name));

        let mut findings: Vec<Finding> = units.iter().flat_map(|(_, unit)| unit.findings.clone()).collect();
        let (executable, more) = match self.executable(project, units) {
            Ok(executable) => (Some(executable), Vec::new()),
            Err(errors) => (None, errors),
        };
        findings.extend(more);
        self.files.keep_only(SYSROOT);
        Compiled { findings: shown(project, findings), executable, programs, left_out, missing }
    }

    fn executable(&mut self, project: &Project, units: Vec<(&str, Unit)>) -> Result<Executable, Vec<Finding>> {
        let frames: Option<u64> = units.iter().map(|(_, unit)| unit.frames).sum();
        let objects = units.into_iter().map(|(name, unit)| Some((name, unit.object?)));
        let objects: Vec<_> = objects.collect::<Option<_>>().ok_or_else(Vec::new)?;
        let Toolchain { llvm, files, libraries, remembered } = self;
        let linked = Linker { llvm: &**llvm, files, libraries, remembered, project }.link(objects)?;
        lower::lower(&linked, &project.texts(), project.mode, &project.breakpoints)
            .map(|mut executable| {
                if let Some(threads) = &mut executable.program.threads {
                    threads.deepest_stack = frames.filter(|_| !executable.program.code.is_recursive);
                }
                executable
            })
            .map_err(|error| vec![BuildProblem::UnsupportedFeature { message: error.to_string() }.anywhere()])
    }

    fn compiler<'a>(&'a mut self, project: &'a Project, name: &'a str, language: Language) -> UnitCompiler<'a> {
        let Toolchain { llvm, files, remembered, .. } = self;
        UnitCompiler { llvm: &**llvm, files, remembered, project, name, language }
    }
}

/// Errors come first. A header's warnings appear once, however many units include it.
fn shown(project: &Project, mut findings: Vec<Finding>) -> Vec<Finding> {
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
