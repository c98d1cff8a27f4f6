//! The variables that the student's files declare: their types, scopes and locations.

use super::Unit;
use super::entry::{Entry, Location, Reference};
use super::lines::{Lines, own_files};
use super::types::{Type, Types};
use gimli::constants as dwarf;
use std::ops::Range;

pub struct Declaration {
    pub reference: Reference,
    pub name: String,
    pub c_type: Type,
    /// An index in the sorted paths of the student's files.
    pub file: Option<u32>,
    pub line: u32,
    pub location: Location,
    /// The code that can see it; `None` for a global.
    pub scope: Option<Vec<Range<u64>>>,
}

/// A function with its variables, inner ones after outer ones.
pub struct Subprogram {
    pub reference: Reference,
    pub code: Range<u64>,
    /// The local that the locations in its frame count from.
    pub frame_pointer: Option<u32>,
    pub variables: Vec<Declaration>,
    /// A thread's own copies of variables, which OpenMP makes without a line.
    pub copies: Vec<Declaration>,
}

#[derive(Default)]
pub struct Variables {
    /// Sorted by their code.
    pub subprograms: Vec<Subprogram>,
    pub globals: Vec<Declaration>,
    /// Where the code of each function starts, and the line of its name, on which it may have no code.
    pub headings: Vec<(u64, u32)>,
}

impl Variables {
    pub fn read(units: &[Unit], paths: &[&str], lines: &Lines, types: &mut Types) -> gimli::Result<Variables> {
        let mut variables = Variables::default();
        for &unit in units {
            let files = own_files(unit, paths)?;
            if files.iter().any(Option::is_some) {
                variables.read_unit(unit, &files, lines, types)?;
            }
        }
        variables.subprograms.sort_by_key(|function| function.code.start);
        Ok(variables)
    }

    fn read_unit(&mut self, unit: Unit, files: &[Option<u32>], lines: &Lines, types: &mut Types) -> gimli::Result<()> {
        // The functions and blocks around the current entry: depth, code, and index in `subprograms`.
        let mut scopes: Vec<(isize, Vec<Range<u64>>, Option<usize>)> = Vec::new();
        // Between these two of its own variables, clang lists a counter that serves only to test a parallel loop's bounds.
        let (bounds, mut is_at_bounds) = ([".omp.iv", ".omp.lb"], false);
        let mut entries = unit.unit.entries();
        while let Some(entry) = entries.next_dfs()? {
            let depth = entry.depth();
            scopes.truncate(scopes.partition_point(|(outer, ..)| *outer < depth));
            let function = scopes.last().and_then(|(.., function)| *function);
            match entry.tag() {
                dwarf::DW_TAG_subprogram if entry.has_attr(dwarf::DW_AT_declaration) => {
                    scopes.push((depth, vec![], None))
                }
                dwarf::DW_TAG_subprogram => {
                    let entry = Entry { unit, entry: entry.clone() };
                    let (mut code, frame_pointer) = (entry.code()?, entry.frame_pointer()?);
                    code.retain(|code| lines.first_in(code.clone()).is_some());
                    let line = entry.number(dwarf::DW_AT_decl_line);
                    self.headings.extend(code.first().zip(line).map(|(code, line)| (code.start, line as u32)));
                    let function = code.first().map(|_| self.subprograms.len());
                    self.subprograms.extend(code.first().map(|it| Subprogram {
                        reference: entry.reference(),
                        code: it.clone(),
                        frame_pointer,
                        variables: vec![],
                        copies: vec![],
                    }));
                    scopes.push((depth, code, function));
                }
                dwarf::DW_TAG_lexical_block => {
                    scopes.push((depth, Entry { unit, entry: entry.clone() }.code()?, function))
                }
                dwarf::DW_TAG_variable | dwarf::DW_TAG_formal_parameter if scopes.is_empty() || function.is_some() => {
                    let scope = scopes.last().map(|(_, code, _)| code.clone());
                    let entry = Entry { unit, entry: entry.clone() };
                    let (found, name) = (declaration(&entry, scope, files, types)?, entry.name()?.unwrap_or_default());
                    is_at_bounds = name == bounds[0] || is_at_bounds && name != bounds[1];
                    let copy = |it: Declaration| {
                        if is_at_bounds { Declaration { location: Location::Unknown, ..it } } else { it }
                    };
                    let is_copy = found.as_ref().is_some_and(|it| it.file.is_none() && it.name != "this");
                    match function {
                        Some(function) if is_copy => self.subprograms[function].copies.extend(found.map(copy)),
                        Some(function) => self.subprograms[function].variables.extend(found),
                        None => self.globals.extend(found),
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    pub fn index_at(&self, address: u64) -> Option<usize> {
        let after = self.subprograms.partition_point(|function| function.code.start <= address);
        after.checked_sub(1).filter(|&index| self.subprograms[index].code.contains(&address))
    }

    pub fn subprogram_at(&self, address: u64) -> Option<&Subprogram> {
        self.index_at(address).map(|index| &self.subprograms[index])
    }

    /// The local variables that the instruction at `address` can see, outer ones first.
    pub fn locals_at(&self, address: u64) -> impl DoubleEndedIterator<Item = &Declaration> {
        let locals = self.subprogram_at(address).into_iter().flat_map(|function| &function.variables);
        locals.filter(move |local| local.is_visible_at(address))
    }
}

fn declaration(
    entry: &Entry,
    scope: Option<Vec<Range<u64>>>,
    files: &[Option<u32>],
    types: &mut Types,
) -> gimli::Result<Option<Declaration>> {
    let name = entry.name()?.unwrap_or_default();
    let file = entry.number(dwarf::DW_AT_decl_file).and_then(|file| files.get(file as usize).copied().flatten());
    // The compiler's other variables have names that no program may use.
    let is_named = entry.has(dwarf::DW_AT_artificial) && !name.is_empty() && !name.starts_with(['.', '_']);
    if !entry.has(dwarf::DW_AT_type) || (file.is_none() && name != "this" && !(is_named && scope.is_some())) {
        return Ok(None);
    }
    let line = entry.number(dwarf::DW_AT_decl_line).unwrap_or_default() as u32;
    let (reference, location) = (entry.reference(), entry.location()?);
    Ok(Some(Declaration { reference, name, c_type: types.of(entry)?, file, line, location, scope }))
}

impl Declaration {
    pub fn is_visible_at(&self, address: u64) -> bool {
        self.scope.iter().flatten().any(|code| code.contains(&address))
    }
}

impl Subprogram {
    /// Its variables by their offset from the part of the frame that the sanitizer guards.
    /// Those outside that part never have their address taken.
    pub fn guarded_offsets(&self) -> impl Iterator<Item = (u64, &Declaration)> {
        // Where the guarded part starts the frame, the compiler adds the two offsets up.
        let start = self.variables.iter().find_map(|variable| match variable.location {
            Location::Frame { object, offset: Some(_) } => Some(object),
            _ => None,
        });
        self.variables.iter().filter_map(move |variable| match variable.location {
            Location::Frame { offset: Some(offset), .. } => Some((offset, variable)),
            Location::Frame { object, offset: None } if start.is_none() => Some((object as u64, variable)),
            _ => None,
        })
    }
}
