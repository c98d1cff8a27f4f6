//! Fills a `program::Scopes`: the student's functions and variables, and what each instruction can see of them.

use super::Unit;
use super::entry::{Entry, Location, Reference};
use super::layouts::Layouts;
use super::lines::{Lines, Position, own_files};
use super::types::Types;
use super::variables::{Declaration, Variables};
use crate::program::scopes::{Declared, FIRST_FREE_WORD, Home, Routine, Scope, Scopes};
use crate::request::Breakpoint;
use gimli::constants as dwarf;
use std::collections::HashMap;

#[derive(Default)]
pub struct ScopeReader {
    /// Its routines are in the order of [`Variables::subprograms`], and so are their variables. Copies follow.
    pub scopes: Scopes,
    numbers: HashMap<Scope, u32>,
    /// The instructions of one position lie in one scope, and follow each other.
    latest: Option<(usize, Position, u32)>,
}

/// A function's share of a breakpoint: it stops before the first instruction from `line` on.
pub struct Stopping {
    /// An index in [`Scopes::breakpoints`].
    pub breakpoint: usize,
    pub routine: usize,
    pub file: u32,
    pub line: u32,
}

impl ScopeReader {
    pub fn read(units: &[Unit], paths: &[&str], variables: &Variables, types: &Types) -> gimli::Result<ScopeReader> {
        let mut own = Vec::new();
        for &unit in units {
            own.extend(Some((unit, own_files(unit, paths)?)).filter(|(_, files)| files.iter().any(Option::is_some)));
        }
        let entry = |reference: Reference| reference.entry(units.iter().copied());
        let (mut layouts, mut scopes) = (Layouts::new(own), Scopes::default());
        for global in variables.globals.iter().filter(|global| !global.name.is_empty()) {
            scopes.globals.push(declared(global, &entry(global.reference)?, &mut layouts)?);
        }
        scopes.globals.retain(|global| global.home != Home::Unknown);
        let names = variables.subprograms.iter().map(|function| names_of(&entry(function.reference)?));
        let names = names.collect::<gimli::Result<Vec<_>>>()?;
        for (function, (name, _)) in variables.subprograms.iter().zip(&names) {
            let name = shown_name(name, &names);
            let mut routine = Routine { name, words: FIRST_FREE_WORD, ..Routine::default() };
            for variable in function.variables.iter().chain(&function.copies) {
                let mut declared = declared(variable, &entry(variable.reference)?, &mut layouts)?;
                if types.has_variable_length(variable.c_type) && !types.is_scalar(variable.c_type) {
                    declared.home = Home::BehindWord(routine.words);
                    routine.words += 1;
                }
                routine.variables.push(declared);
            }
            scopes.routines.push(routine);
        }
        scopes.layouts = layouts.all;
        Ok(ScopeReader { scopes, ..ScopeReader::default() })
    }

    /// The number of an instruction's scope. It is 0 in a prologue, where the parameters are not yet in their places.
    pub fn scope_at(&mut self, address: u64, position: Position, variables: &Variables, lines: &Lines) -> u32 {
        let Some(routine) = variables.index_at(address) else { return 0 };
        if let Some((.., number)) = self.latest.filter(|latest| (latest.0, latest.1) == (routine, position)) {
            return number;
        }
        let function = &variables.subprograms[routine];
        if address < lines.body_of(&function.code).start {
            return 0;
        }
        let visible = (0..)
            .zip(function.variables.iter().chain(&function.copies))
            .filter(|(_, variable)| variable.is_visible_at(address));
        let scope = Scope { routine: routine as u32, variables: visible.map(|(index, _)| index).collect() };
        let number = *self.numbers.entry(scope).or_insert_with_key(|scope| {
            self.scopes.scopes.push(scope.clone());
            self.scopes.scopes.len() as u32
        });
        self.latest = Some((routine, position, number));
        number
    }

    /// A breakpoint on a line without code moves down to the next that has some, but not into another function.
    pub fn place(
        &mut self,
        breakpoints: &[Breakpoint],
        paths: &[String],
        variables: &Variables,
        lines: &Lines,
    ) -> Vec<Stopping> {
        self.scopes.breakpoints = breakpoints.iter().map(|breakpoint| (breakpoint.clone(), None)).collect();
        let mut all = Vec::new();
        for (index, breakpoint) in breakpoints.iter().enumerate() {
            let Some(file) = paths.iter().position(|path| *path == breakpoint.file) else { continue };
            let next = variables.subprograms.iter().enumerate().filter_map(|(routine, function)| {
                let own = lines.positions_in(lines.body_of(&function.code)).filter(|it| it.file as usize == file);
                let line = own.map(|it| it.line).filter(|&line| line >= breakpoint.line).min()?;
                let begins = lines.positions_in(function.code.clone()).map(|it| it.line).min()?;
                let heading = variables.headings.iter().find(|(start, _)| *start == function.code.start);
                let stopping = Stopping { breakpoint: index, routine, file: file as u32, line };
                (heading.map_or(begins, |&(_, line)| line.min(begins)) <= breakpoint.line).then_some(stopping)
            });
            let next: Vec<Stopping> = next.collect();
            let nearest = next.iter().map(|stopping| stopping.line).min();
            all.extend(next.into_iter().filter(|stopping| Some(stopping.line) == nearest));
        }
        all
    }
}

fn declared<'a>(variable: &Declaration, entry: &Entry<'a>, layouts: &mut Layouts<'a>) -> gimli::Result<Declared> {
    let home = match variable.location {
        Location::Address(address) => Home::Address(address),
        Location::Frame { object, offset } => Home::Frame((object as u64).wrapping_add(offset.unwrap_or(0))),
        Location::Behind(offset) => Home::BehindFrame(offset),
        Location::Unknown => entry.constant().map_or(Home::Unknown, Home::Constant),
    };
    let line = if entry.tag() == dwarf::DW_TAG_formal_parameter { 0 } else { variable.line };
    Ok(Declared {
        name: variable.name.clone(),
        type_name: layouts.spelling(entry)?,
        layout: layouts.of(entry)?,
        line,
        home,
    })
}

/// The name in the source, and that of the symbol. A method has both in its class.
fn names_of(function: &Entry) -> gimli::Result<(String, String)> {
    let declaration = function.follow(dwarf::DW_AT_specification)?;
    let named = declaration.as_ref().unwrap_or(function);
    let name = named.name()?.unwrap_or_default();
    let symbol = named.entry.attr_value(dwarf::DW_AT_linkage_name).map(|it| named.unit.attr_string(it)).transpose()?;
    Ok((name.clone(), symbol.map_or(name, |it| it.to_string_lossy().into_owned())))
}

/// clang names an OpenMP region after the symbol of its function. It calls the region through another function, which
/// gets no name here, so that no stack shows it.
fn shown_name(name: &str, all: &[(String, String)]) -> String {
    let Some((symbol, rest)) = name.split_once(".omp") else { return name.into() };
    let body = format!("{symbol}.omp_outlined_debug__");
    if !rest.contains("_debug__") && all.iter().any(|(other, _)| other.starts_with(&body)) {
        return String::new();
    }
    let outer = all.iter().find(|(_, other)| other == symbol).map_or("", |(outer, _)| outer);
    format!("{outer} #pragma omp").trim_start().into()
}
