//! Links the objects with the libraries, and explains what the linker refuses.

mod adapters;
mod libraries;
mod object;

pub use libraries::Libraries;

use super::build::Llvm;
use super::problem::{BuildProblem, place};
use super::project::Project;
use super::wasi::Files;
use super::{commands, scan, standard};
use crate::check::{Finding, Problem};
use crate::limits::MEMORY_PER_RANK;
use adapters::Adapters;
use object::{Object, parse_signature};
use std::rc::Rc;
use wasmparser::FuncType;

/// The name under which a `main` with parameters that clang refuses is compiled.
pub const ODD_MAIN: &str = "mpilab_odd_main";
/// clang renames a `main` that takes `argc` and `argv`.
const MAINS: [&str; 3] = ["__main_argc_argv", "main", ODD_MAIN];
const ADAPTERS: &str = "/.build/adapters.o";
const LIBRARY: &str = "/.build/needed.a";
const OUTPUT: &str = "/.build/program.wasm";

/// `objects` are those of the project's units, in their order.
pub fn link(
    project: &Project,
    objects: Vec<Rc<Vec<u8>>>,
    libraries: &Libraries,
    llvm: &dyn Llvm,
    files: &mut Files,
) -> Result<Rc<Vec<u8>>, Vec<Finding>> {
    let damaged =
        |error: wasmparser::Error| vec![BuildProblem::CompilerGaveUp { reason: error.to_string() }.anywhere()];
    let read = |objects: Vec<Rc<Vec<u8>>>| objects.into_iter().map(Object::read).collect::<Result<Vec<_>, _>>();
    let mut objects = read(objects).map_err(damaged)?;
    let mut adapters = Adapters::default();
    let (main, signature) = find_main(project, &objects).map_err(|finding| vec![*finding])?;
    adapters.add_entry(main, signature, main != ODD_MAIN);

    let [runtime, library_paths] = commands::runtime(project);
    let runtime_objects =
        read(runtime.iter().filter_map(|path| files.get(path).cloned()).collect()).map_err(damaged)?;
    let needs = objects.iter().chain(&runtime_objects).flat_map(|object| &object.needs);
    files.insert(LIBRARY, libraries.needed_archive(&library_paths, needs));
    let inputs =
        [(0..objects.len()).map(object_path).collect(), runtime, vec![ADAPTERS.into(), LIBRARY.into()]].concat();

    let mut run = |objects: &[Object], adapters: &Adapters| {
        inputs.iter().zip(objects).for_each(|(path, object)| files.insert(path, object.bytes.clone()));
        files.insert(ADAPTERS, adapters.object());
        (llvm.run(&commands::link(project.mode, &inputs, OUTPUT), files), files.remove(OUTPUT))
    };
    let (mut outcome, mut linked) = run(&objects, &adapters);
    let mismatches = mismatches(&outcome.output, &objects);
    if linked.is_some() && !mismatches.is_empty() {
        for object in &mut objects {
            object
                .redirect(|name, guessed| {
                    let (_, real) = mismatches.iter().find(|(other, real)| other == name && real != guessed)?;
                    Some(adapters.add(name, guessed.clone(), real.clone()))
                })
                .map_err(damaged)?;
        }
        (outcome, linked) = run(&objects, &adapters);
    }
    match (linked, outcome.crash) {
        (_, Some(reason)) => Err(vec![crash_problem(&outcome.output, reason).anywhere()]),
        (Some(linked), None) => Ok(linked),
        (None, None) => {
            Err(outcome.output.split("wasm-ld: ").filter_map(|message| explain(project, files, message)).collect())
        }
    }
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

fn object_path(unit: usize) -> String {
    format!("/.build/{unit}.o")
}

/// The unit whose object a message names.
fn unit_in<'a>(project: &'a Project, message: &str) -> Option<(&'a str, &'a str)> {
    let (_, (name, _)) = project.units.iter().enumerate().find(|(unit, _)| message.contains(&object_path(*unit)))?;
    Some((name, project.texts.get(name)?))
}

fn find_main(project: &Project, objects: &[Object]) -> Result<(&'static str, FuncType), Box<Finding>> {
    let main_in = |object: &Object| MAINS.into_iter().find_map(|name| Some((name, object.defined.get(name)?.clone())));
    let found = project.units.iter().zip(objects).filter_map(|((file, _), object)| Some((file, main_in(object)?)));
    match &found.collect::<Vec<_>>()[..] {
        [] => {
            Err(BuildProblem::NoMain.at(project.units.iter().take(1).map(|(file, _)| place(file, 0)).collect()).into())
        }
        [(_, main)] => Ok(main.clone()),
        several => {
            let line = |file: &str| scan::line_defining(project.texts.get(file)?, "main");
            let places = several.iter().map(|(file, _)| place(file, line(file).unwrap_or(0)));
            Err(BuildProblem::SeveralMains.at(places.collect()).into())
        }
    }
}

/// Each function that is called with another signature than it has, and the one that it has.
fn mismatches(output: &str, objects: &[Object]) -> Vec<(String, FuncType)> {
    let read = |message: &str| {
        let mut lines = message.lines();
        let name = lines.next()?;
        let mut sides = lines.filter_map(|line| line.strip_prefix(">>> defined as ")?.split_once(" in "));
        let in_library = sides
            .find(|(_, file)| file.starts_with(LIBRARY) || file.starts_with(commands::SYSROOT))
            .and_then(|(text, _)| parse_signature(text));
        Some((name.to_owned(), objects.iter().find_map(|object| object.defined.get(name).cloned()).or(in_library)?))
    };
    output.split("function signature mismatch: ").skip(1).filter_map(read).collect()
}

/// Whether the C library's headers declare a function, and the program does not.
fn is_in_c_library(name: &str, project: &Project, files: &Files) -> bool {
    let declares = |text: &str| text.lines().any(|line| scan::declares(line, name));
    let mut headers =
        files.below(&format!("{}/include/c", commands::SYSROOT)).map(|bytes| String::from_utf8_lossy(bytes));
    !project.texts.values().any(|text| declares(text)) && headers.any(|text| declares(&text))
}

fn explain(project: &Project, files: &Files, message: &str) -> Option<Finding> {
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
