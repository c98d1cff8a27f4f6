//! Fills a `guest::Program` from DWARF and the source text.

mod births;
mod entry;
mod expression;
mod layouts;
mod lines;
mod scopes;
mod sites;
mod typer;
mod types;
mod variables;

pub use births::Birth;
pub use scopes::Stopping;
pub use sites::Callee;

use super::problem::place;
use super::tokens::{Token, tokenize};
use crate::finding::Place;
use crate::program::scopes::{Home, Scopes};
use crate::program::{CodeMap, Program, Site, Variable};
use crate::request::{Breakpoint, Mode};
use entry::Location;
use gimli::{Dwarf, EndianSlice, LittleEndian, UnitRef};
use lines::Lines;
use scopes::ScopeReader;
use sites::SiteReader;
use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::{Range, RangeInclusive};
use typer::Typer;
use types::Types;
use variables::{Declaration, Variables};

type Reader<'a> = EndianSlice<'a, LittleEndian>;
type Unit<'a> = UnitRef<'a, Reader<'a>>;

/// Addresses here count from the start of the linked module's code.
pub struct DebugInfo<'a> {
    sources: Vec<(&'a str, OnceCell<Vec<Token<'a>>>)>,
    lines: Lines,
    types: Types,
    variables: Variables,
    scopes: ScopeReader,
    pub breakpoints: &'a [Breakpoint],
    program: Program,
    site_numbers: HashMap<Site, u32>,
    /// The variable-length arrays that have their site: their function, and their index among its variables.
    placed_arrays: HashSet<(u64, usize)>,
}

impl<'a> DebugInfo<'a> {
    pub fn read(
        sections: &HashMap<&str, &[u8]>,
        sources: &'a BTreeMap<String, String>,
        mode: Mode,
    ) -> gimli::Result<Self> {
        let section = |id: gimli::SectionId| sections.get(id.name()).copied().unwrap_or_default();
        let dwarf = Dwarf::load(|id| gimli::Result::Ok(Reader::new(section(id), LittleEndian)))?;
        let (mut headers, mut units) = (dwarf.units(), Vec::new());
        while let Some(header) = headers.next()? {
            units.push(dwarf.unit(header)?);
        }
        let units: Vec<Unit> = units.iter().map(|unit| unit.unit_ref(&dwarf)).collect();
        let paths: Vec<&str> = sources.keys().map(String::as_str).collect();
        let (mut types, is_sanitized) = (Types::new(), mode == Mode::Check);
        let lines = Lines::read(&units, &paths, !is_sanitized)?;
        let files = sources.keys().cloned().collect();
        let variables =
            if is_sanitized { Variables::read(&units, &paths, &lines, &mut types)? } else { Variables::default() };
        Ok(DebugInfo {
            sources: sources.values().map(|text| (text.as_str(), OnceCell::new())).collect(),
            scopes: ScopeReader::read(&units, &paths, &variables, &types)?,
            breakpoints: &[],
            variables,
            lines,
            types,
            program: Program { files, sites: vec![Site::default()], is_sanitized, ..Program::default() },
            site_numbers: HashMap::new(),
            placed_arrays: HashSet::new(),
        })
    }

    /// Whether any of this code stands on a line of the student's files.
    pub fn has_lines(&self, code: Range<u64>) -> bool {
        self.lines.first_in(code).is_some()
    }

    /// The first line that any of this code stands on.
    pub fn place_of_code(&self, code: Range<u64>) -> Option<Place> {
        self.lines.first_in(code).map(|position| place(&self.program.files[position.file as usize], position.line))
    }

    pub fn place_of_function(&self, body: Range<u64>) -> Option<Place> {
        let heading = self.variables.headings.iter().find(|(start, _)| body.contains(start));
        self.place_of_code(body).map(|first| Place { line: heading.map_or(first.line, |&(_, line)| line), ..first })
    }

    pub fn place_of_global(&self, name: &str) -> Option<Place> {
        let global = self.variables.globals.iter().find(|global| global.name == name)?;
        Some(place(&self.program.files[global.file? as usize], global.line))
    }

    /// The site of the instruction at `address`, which may be a call; 0 if it has none.
    pub fn site_at(&mut self, address: u64, callee: Option<Callee>) -> u32 {
        let inlined = || callee.as_ref().and_then(|_| self.lines.inlined_at(address));
        let Some(position) = self.lines.first_in(address..address + 1).or_else(inlined) else { return 0 };
        let line = position.line;
        let scope = self.scopes.scope_at(address, position, &self.variables, &self.lines);
        let mut site = Site { file: position.file, line, last_line: line, scope, ..Site::default() };
        if let Some(callee) = callee {
            let (text, tokens) = &self.sources[position.file as usize];
            let tokens = tokens.get_or_init(|| tokenize(text));
            if let Ok(at) = tokens.binary_search_by_key(&(line, position.column), |it| (it.line, it.column)) {
                let is_array = callee.name == "__asan_alloca_poison" && tokens[at].text != "alloca";
                let typer = Typer { types: &mut self.types, variables: &self.variables, address, line };
                SiteReader { typer, tokens, at }.describe(&callee, &mut site);
                if is_array {
                    let last_line = tokens[at..].iter().find(|token| token.text == ";").map_or(line, |end| end.line);
                    site.holder = self.next_array(address, line..=last_line);
                }
            }
        }
        *self.site_numbers.entry(site).or_insert_with_key(|site| {
            self.program.sites.push(site.clone());
            self.program.sites.len() as u32 - 1
        })
    }

    /// A statement makes its variable-length arrays in order, all at the position where it starts.
    fn next_array(&mut self, address: u64, lines: RangeInclusive<u32>) -> Option<Variable> {
        let function = self.variables.subprogram_at(address)?;
        let (_, array) = function.variables.iter().enumerate().find(|(index, variable)| {
            lines.contains(&variable.line)
                && variable.is_visible_at(address)
                && self.types.has_variable_length(variable.c_type)
                && self.placed_arrays.insert((function.code.start, *index))
        })?;
        Some(export(array, &mut self.types))
    }

    /// Lists the variables of the function at `address`. Its frames carry `pointer`, which points to it.
    pub fn add_frame(&mut self, address: u64, pointer: u64) {
        if let Some(function) = self.variables.subprogram_at(address) {
            let variables = function.guarded_offsets().map(|(offset, it)| (offset, export(it, &mut self.types)));
            self.program.frames.insert(pointer, variables.collect());
        }
    }

    pub fn is_unoptimised(&self) -> bool {
        self.program.is_sanitized
    }

    /// For the function at `address`: the local with its frame pointer, and the offsets of its numbers and pointers.
    pub fn scalar_slots(&self, address: u64) -> Option<(u32, Vec<u64>)> {
        let function = self.variables.subprogram_at(address)?;
        let offsets = function.variables.iter().filter_map(|variable| match variable.location {
            Location::Frame { object, offset: None } if self.types.is_scalar(variable.c_type) => Some(object as u64),
            _ => None,
        });
        Some((function.frame_pointer?, offsets.collect()))
    }

    pub fn site(&self, site: u32) -> Option<&Site> {
        self.program.known_site(site)
    }

    pub fn scopes(&mut self) -> &mut Scopes {
        &mut self.scopes.scopes
    }

    /// The index of the function at `address` in [`Scopes::routines`].
    pub fn routine_at(&self, address: u64) -> Option<usize> {
        self.variables.index_at(address)
    }

    /// A variable is never set if its offset in the frame is not among the `numbers` of its function's code.
    pub fn note_unused(&mut self, routine: usize, numbers: &HashSet<u64>) {
        let variables = self.variables.subprograms[routine].variables.iter();
        for (variable, declared) in variables.zip(&mut self.scopes.scopes.routines[routine].variables) {
            if let (Location::Frame { offset: None, .. }, Home::Frame(offset @ 1..)) =
                (variable.location, declared.home)
                && !numbers.contains(&offset)
            {
                declared.home = Home::Unused;
            }
        }
    }

    pub fn place_breakpoints(&mut self) -> Vec<Stopping> {
        self.scopes.place(self.breakpoints, &self.program.files, &self.variables, &self.lines)
    }

    /// Whether a variable that `site` can see needs the bytes at this offset in the frame.
    pub fn sees_slot(&self, site: u32, offset: u64) -> bool {
        self.site(site).is_some_and(|site| self.scopes.scopes.sees_slot(site, offset))
    }

    /// If `site` makes a variable-length array, the word of the record that gets its address.
    pub fn array_word(&self, site: u32) -> Option<u32> {
        self.scopes.scopes.array_word(self.site(site)?)
    }

    pub fn into_program(mut self, code: CodeMap, stack_top: u64) -> Program {
        let locals = self.variables.subprograms.iter().flat_map(|function| &function.variables);
        for variable in self.variables.globals.iter().chain(locals) {
            if let Location::Address(address) = variable.location {
                self.program.globals.insert(address, export(variable, &mut self.types));
            }
        }
        Program { code, stack_top, types: self.types.for_program, scopes: self.scopes.scopes, ..self.program }
    }
}

fn export(variable: &Declaration, types: &mut Types) -> Variable {
    Variable { name: variable.name.clone(), c_type: Some(types.export(variable.c_type)), line: variable.line }
}
