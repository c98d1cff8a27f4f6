//! Links the objects with the libraries.

mod adapters;
mod guards;
mod libraries;
mod object;
mod places;
mod refusals;
mod regions;

pub use libraries::Libraries;

use super::commands;
use super::leniency::ODD_MAIN;
use super::llvm::{Llvm, Outcome, crash_problem};
use super::problem::{BuildProblem, place};
use super::project::Project;
use super::unit::Remembered;
use super::wasi::Files;
use crate::finding::{Finding, Problem};
use adapters::{Adapters, can_adapt};
use object::{Object, parse_signature};
use std::rc::Rc;
use wasmparser::FuncType;

/// clang renames a `main` that takes `argc` and `argv`.
const MAINS: [&str; 3] = ["__main_argc_argv", "main", ODD_MAIN];
/// LLVM moves the body of a `main` without parameters here.
const MAIN_WITHOUT_PARAMETERS: &str = "__original_main";
const ADAPTERS: &str = "/.build/adapters.o";
const REGIONS: &str = "/.build/regions.o";
const LIBRARY: &str = "/.build/needed.a";
const OUTPUT: &str = "/.build/program.wasm";

/// LLVM adds this to the name of a function for a call in the same file that does not fit its signature.
const UNFIT_CALL: &str = "_bitcast_invalid";

pub struct Linker<'a> {
    pub llvm: &'a dyn Llvm,
    pub files: &'a mut Files,
    pub libraries: &'a Libraries,
    pub remembered: &'a mut Remembered,
    pub project: &'a Project,
}

/// The project's objects and their sources, side by side.
struct Units<'a> {
    sources: Vec<&'a str>,
    objects: Vec<Object>,
}

impl Linker<'_> {
    pub fn link(&mut self, compiled: Vec<(&str, Rc<Vec<u8>>)>) -> Result<Rc<Vec<u8>>, Vec<Finding>> {
        let (sources, objects) = compiled.into_iter().unzip();
        let mut units = Units { sources, objects: read(objects)? };
        guards::guard_calls(&mut units.objects, self.libraries).map_err(damaged)?;
        let mut adapters = Adapters::default();
        let (main, signature) = self.find_main(&units).map_err(|finding| vec![*finding])?;
        adapters.add_entry(main, signature, main != ODD_MAIN);

        let [runtime, library_paths] = commands::runtime(self.project);
        let runtime_objects = read(runtime.iter().filter_map(|path| self.files.get(path).cloned()).collect())?;
        let needs = units.objects.iter().chain(&runtime_objects).flat_map(|object| &object.needs);
        self.files.insert(LIBRARY, self.libraries.needed_archive(&library_paths, needs));
        self.files.insert(REGIONS, regions::caller_of_regions(&units.objects));
        let objects = (0..units.objects.len()).map(object_path).collect();
        let inputs = [objects, runtime, vec![ADAPTERS.into(), REGIONS.into(), LIBRARY.into()]].concat();
        let command = commands::link(self.project.mode, &inputs, OUTPUT);

        let (mut outcome, mut linked) = self.run(&command, &units, &adapters);
        let mismatches = mismatches(&outcome.text(), &units.objects);
        if linked.is_some() && self.adapt(&mut units, &mismatches, &mut adapters)? {
            (outcome, linked) = self.run(&command, &units, &adapters);
        }
        match (linked, crash_problem(&outcome)) {
            (_, Some(problem)) => Err(vec![problem.anywhere()]),
            (Some(wasm), None) => Ok(wasm),
            (None, None) => {
                let (with_symbols, _) = self.run(&[command, vec!["--no-demangle".into()]].concat(), &units, &adapters);
                Err(self.explain(&units, &outcome.text(), &with_symbols.text()))
            }
        }
    }

    fn run(&mut self, command: &[String], units: &Units, adapters: &Adapters) -> (Outcome, Option<Rc<Vec<u8>>>) {
        for (unit, object) in units.objects.iter().enumerate() {
            self.files.insert(&object_path(unit), object.bytes.clone());
        }
        self.files.insert(ADAPTERS, adapters.object());
        (self.llvm.run(command, self.files), self.files.remove(OUTPUT))
    }

    /// Sends each call with a wrong signature through an adapter, and tells whether there was one.
    fn adapt(
        &self,
        units: &mut Units,
        mismatches: &[(String, FuncType)],
        adapters: &mut Adapters,
    ) -> Result<bool, Vec<Finding>> {
        let mut refused = Vec::new();
        for (source, object) in units.sources.iter().zip(&mut units.objects) {
            let mut unfit: Vec<String> =
                object.symbols().filter(|it| it.contains(UNFIT_CALL)).map(Into::into).collect();
            if !mismatches.is_empty() {
                let through_adapter = |name: &str, guessed: &FuncType| {
                    let (_, real) = mismatches.iter().find(|(other, real)| other == name && real != guessed)?;
                    if !can_adapt(guessed, real) {
                        unfit.push(name.trim_start_matches(guards::PREFIX).into());
                    }
                    Some(adapters.add(name, guessed.clone(), real.clone()))
                };
                object.redirect(through_adapter).map_err(damaged)?;
            }
            refused.extend(unfit.iter().map(|symbol| {
                let name = symbol.split(UNFIT_CALL).next().unwrap_or(symbol).trim_start_matches(".L").into();
                let call = places::of_use(self.project, object, |used| used == symbol);
                BuildProblem::MustBeDeclared { name }.at(vec![call.unwrap_or(place(source, 0))])
            }));
        }
        if refused.is_empty() { Ok(!mismatches.is_empty()) } else { Err(refused) }
    }

    fn find_main(&self, units: &Units) -> Result<(&'static str, FuncType), Box<Finding>> {
        let all = units.sources.iter().zip(&units.objects);
        match &all.filter_map(|(source, object)| Some((source, object, main_in(object)?))).collect::<Vec<_>>()[..] {
            [] => Err(BuildProblem::NoMain.at(units.sources.iter().take(1).map(|it| place(it, 0)).collect()).into()),
            [(_, object, main)] => Ok((main, object.defined[*main].clone())),
            several => {
                let places = several.iter().map(|(source, object, main)| {
                    let defined = |name| places::of_definition(self.project, object, name);
                    defined(main).or_else(|| defined(MAIN_WITHOUT_PARAMETERS)).unwrap_or(place(source, 0))
                });
                Err(BuildProblem::SeveralMains.at(places.collect()).into())
            }
        }
    }
}

pub fn has_main(object: Rc<Vec<u8>>) -> bool {
    Object::read(object).is_ok_and(|object| main_in(&object).is_some())
}

fn main_in(object: &Object) -> Option<&'static str> {
    MAINS.into_iter().find(|name| object.defined.contains_key(*name))
}

fn read(objects: Vec<Rc<Vec<u8>>>) -> Result<Vec<Object>, Vec<Finding>> {
    objects.into_iter().map(Object::read).collect::<Result<_, _>>().map_err(damaged)
}

fn damaged(error: wasmparser::Error) -> Vec<Finding> {
    vec![BuildProblem::CompilerGaveUp { reason: error.to_string() }.anywhere()]
}

fn object_path(unit: usize) -> String {
    format!("/.build/{unit}.o")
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
