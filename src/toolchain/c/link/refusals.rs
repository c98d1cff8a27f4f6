//! Explains what the linker refuses, and why a tool crashed.

use super::{Linker, Units, object_path, places};
use crate::finding::{Finding, Problem};
use crate::language::Language;
use crate::toolchain::c::problem::{BuildProblem, place, too_large};
use crate::toolchain::c::standard;
use crate::toolchain::c::unit::UnitCompiler;

impl Linker<'_> {
    /// The linker said `readable` with the names of the source, and `with_symbols` with those of the objects.
    pub(super) fn explain(&mut self, units: &Units, readable: &str, with_symbols: &str) -> Vec<Finding> {
        let errors = |output| str::split(output, "wasm-ld: ").filter_map(|message| message.strip_prefix("error: "));
        errors(readable).zip(errors(with_symbols)).map(|(message, raw)| self.refusal(units, message, raw)).collect()
    }

    fn refusal(&mut self, units: &Units, message: &str, with_symbols: &str) -> Finding {
        let named = |label: &str| {
            let name_in = |text: &str| text.lines().next()?.split_once(label).map(|(_, name)| name.to_owned());
            name_in(message).zip(name_in(with_symbols))
        };
        let all = units.sources.iter().zip(&units.objects).enumerate();
        let mut culprits = all.filter(|(unit, _)| message.contains(&object_path(*unit))).map(|(_, unit)| unit);
        if let Some((name, symbol)) = named("undefined symbol: ") {
            let Some((source, object)) = culprits.next() else {
                return BuildProblem::UnsupportedLibrary { name }.anywhere();
            };
            let first_use = places::of_use(self.project, object, |used| used == symbol).unwrap_or(place(source, 0));
            self.undefined(source, name).at(vec![first_use])
        } else if let Some((name, symbol)) = named("duplicate symbol: ") {
            let places = culprits.map(|(source, object)| {
                places::of_definition(self.project, object, &symbol).unwrap_or(place(source, 0))
            });
            BuildProblem::DuplicateSymbol { name }.at(places.collect())
        } else if message.contains("memory too") {
            too_large().anywhere()
        } else {
            BuildProblem::CompilerError { message: message.trim().into() }.anywhere()
        }
    }

    fn undefined(&mut self, source: &str, name: String) -> BuildProblem {
        let Linker { llvm, files, remembered, project, .. } = self;
        let is_identifier = name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
        match Language::of(source) {
            _ if standard::has(&name) => BuildProblem::UnsupportedMpiName { name },
            Some(language) if is_identifier => {
                UnitCompiler { llvm: *llvm, files, remembered, project, name: source, language }
                    .explain_undefined(&name)
            }
            _ => BuildProblem::UndefinedSymbol { name },
        }
    }
}
