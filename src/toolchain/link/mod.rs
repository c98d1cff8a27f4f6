//! Links the objects with the libraries.

mod adapters;
mod guards;
mod libraries;
mod object;
mod refusals;

pub use libraries::Libraries;
pub use refusals::crash_problem;

use super::build::Llvm;
use super::problem::{BuildProblem, place};
use super::project::Project;
use super::wasi::Files;
use super::{commands, scan};
use crate::check::{Finding, Problem};
use adapters::Adapters;
use object::{Object, parse_signature};
use refusals::explain;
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
    guards::guard_calls(&mut objects, libraries).map_err(damaged)?;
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

fn object_path(unit: usize) -> String {
    format!("/.build/{unit}.o")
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
