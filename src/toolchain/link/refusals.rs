//! Explains what the linker refuses, and why a tool crashed.

use super::object_path;
use crate::check::{Finding, Problem};
use crate::limits::MEMORY_PER_RANK;
use crate::toolchain::problem::{BuildProblem, place};
use crate::toolchain::project::Project;
use crate::toolchain::wasi::Files;
use crate::toolchain::{commands, scan, standard};

pub fn explain(project: &Project, files: &Files, message: &str) -> Option<Finding> {
    let message = message.strip_prefix("error: ")?;
    let symbol = |label: &str| message.lines().next()?.split_once(label).map(|(_, name)| name.to_owned());
    let mut places = Vec::new();
    let mut locate = |line: &str, name: &str, find: fn(&str, &str) -> Option<u32>| {
        // Of `Grid::step(int)`, the source has `step`.
        let word = name.split(['(', '<', '[']).next().and_then(|name| name.rsplit([':', ' ']).next()).unwrap_or(name);
        places.extend(unit_in(project, line).map(|(file, text)| place(file, find(text, word).unwrap_or(0))));
    };
    let problem = if let Some(name) = symbol("undefined symbol: ") {
        locate(message, &name, scan::line_using);
        if standard::has(&name) {
            BuildProblem::UnsupportedMpiName { name }
        } else if is_in_c_library(&name, project, files) {
            BuildProblem::UnsupportedLibrary { name }
        } else {
            BuildProblem::UndefinedSymbol { name }
        }
    } else if let Some(name) = symbol("duplicate symbol: ") {
        message.lines().for_each(|line| locate(line, &name, scan::line_defining));
        BuildProblem::DuplicateSymbol { name }
    } else if message.contains("memory too") {
        too_large()
    } else {
        BuildProblem::CompilerError { message: message.trim().into() }
    };
    Some(problem.at(places))
}

pub fn crash_problem(output: &str, reason: String) -> BuildProblem {
    if ["out of memory", "No space left", "bad_alloc", "length_error", "SmallVector"]
        .iter()
        .any(|sign| output.contains(sign))
    {
        return too_large();
    }
    let said = output
        .lines()
        .find(|line| ["ERROR", "Assertion", "not yet implemented"].iter().any(|sign| line.contains(sign)));
    BuildProblem::CompilerGaveUp { reason: said.map_or(reason, String::from) }
}

fn too_large() -> BuildProblem {
    BuildProblem::StaticDataTooLarge { mebibytes: MEMORY_PER_RANK >> 20 }
}

/// The unit whose object a message names.
fn unit_in<'a>(project: &'a Project, message: &str) -> Option<(&'a str, &'a str)> {
    let (_, (name, _)) = project.units.iter().enumerate().find(|(unit, _)| message.contains(&object_path(*unit)))?;
    Some((name, project.texts.get(name)?))
}

/// Whether the C library's headers declare a function, and the program does not.
fn is_in_c_library(name: &str, project: &Project, files: &Files) -> bool {
    let declares = |text: &str| text.lines().any(|line| scan::declares(line, name));
    let mut headers =
        files.below(&format!("{}/include/c", commands::SYSROOT)).map(|bytes| String::from_utf8_lossy(bytes));
    !project.texts.values().any(|text| declares(text)) && headers.any(|text| declares(&text))
}
