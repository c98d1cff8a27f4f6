//! Which line and column of the student's files each instruction came from.

use super::Unit;
use super::entry::Entry;
use crate::toolchain::normal_path;
use gimli::{AttributeValue, ColumnType, UnitRef, constants as dwarf};
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// An index in the sorted paths of the student's files.
    pub file: u32,
    pub line: u32,
    /// In bytes, from 1; 0 where unknown.
    pub column: u32,
}

#[derive(Default)]
pub struct Lines {
    /// Sorted, and only for code on the student's own lines.
    rows: Vec<(Range<u64>, Position)>,
    /// The code that was inlined for calls on those lines, outer calls first.
    inlined: Vec<(Range<u64>, Position)>,
    /// Where the prologue of each function ends, sorted.
    bodies: Vec<u64>,
    /// Where each function starts that has lines in any file.
    pub starts: std::collections::BTreeSet<u64>,
}

impl Lines {
    pub fn read(units: &[Unit], paths: &[&str], is_optimised: bool) -> gimli::Result<Lines> {
        let (mut rows, mut inlined, mut bodies) = (Vec::new(), Vec::new(), Vec::new());
        let (mut starts, mut is_start) = (std::collections::BTreeSet::new(), true);
        for &unit in units {
            let Some(program) = unit.line_program.clone() else { continue };
            let files = own_files(unit, paths)?;
            if is_optimised {
                read_inlined(unit, &files, &mut inlined)?;
            }
            let (mut program, mut open) = (program.rows(), None);
            while let Some((_, row)) = program.next_row()? {
                starts.extend(std::mem::replace(&mut is_start, row.end_sequence()).then(|| row.address()));
                if let Some((start, position)) = open.take().filter(|&(start, _)| start < row.address()) {
                    rows.push((start..row.address(), position));
                }
                bodies.extend(row.prologue_end().then_some(row.address()));
                let file = files.get(row.file_index() as usize).copied().flatten();
                if let (Some(file), Some(line), false) = (file, row.line(), row.end_sequence()) {
                    let column = if let ColumnType::Column(column) = row.column() { column.get() as u32 } else { 0 };
                    open = Some((row.address(), Position { file, line: line.get() as u32, column }));
                }
            }
        }
        rows.sort_by_key(|(code, _)| code.start);
        bodies.sort_unstable();
        Ok(Lines { rows, inlined, bodies, starts })
    }

    /// A function's code after its prologue.
    pub fn body_of(&self, code: &Range<u64>) -> Range<u64> {
        let next = self.bodies.get(self.bodies.partition_point(|&start| start < code.start));
        next.copied().filter(|start| code.contains(start)).unwrap_or(code.start)..code.end
    }

    pub fn positions_in(&self, code: Range<u64>) -> impl Iterator<Item = Position> {
        let rows = &self.rows[self.rows.partition_point(|(row, _)| row.end <= code.start)..];
        rows.iter().take_while(move |(row, _)| row.start < code.end).map(|(_, position)| *position)
    }

    /// Of a library's code that was inlined: the student's call that it stands for.
    pub fn inlined_at(&self, address: u64) -> Option<Position> {
        self.inlined.iter().rfind(|(code, _)| code.contains(&address)).map(|(_, position)| *position)
    }

    /// The position of the first instruction in `code` that has one.
    pub fn first_in(&self, code: Range<u64>) -> Option<Position> {
        let (row, position) = self.rows.get(self.rows.partition_point(|(row, _)| row.end <= code.start))?;
        (row.start < code.end).then_some(*position)
    }
}

fn read_inlined(unit: Unit, files: &[Option<u32>], into: &mut Vec<(Range<u64>, Position)>) -> gimli::Result<()> {
    let mut entries = unit.unit.entries();
    while let Some(entry) = entries.next_dfs()? {
        if let Some(AttributeValue::FileIndex(number)) = entry.attr_value(dwarf::DW_AT_call_file)
            && let Some(&Some(file)) = files.get(number as usize)
        {
            let entry = Entry { unit, entry: entry.clone() };
            let line = entry.number(dwarf::DW_AT_call_line).unwrap_or_default() as u32;
            into.extend(entry.code()?.into_iter().map(|code| (code, Position { file, line, column: 0 })));
        }
    }
    Ok(())
}

/// For each file number of a unit, its index in `paths` if it is the student's.
pub fn own_files(unit: UnitRef<super::Reader>, paths: &[&str]) -> gimli::Result<Vec<Option<u32>>> {
    let Some(header) = unit.line_program.as_ref().map(|program| program.header()) else { return Ok(Vec::new()) };
    let working_directory = unit.comp_dir.map(|it| it.to_string_lossy()).unwrap_or_default();
    let wanted: Vec<_> = paths.iter().map(|path| resolve(&[&working_directory, path])).collect();
    let mut files = Vec::new();
    for number in 0..=header.file_names().len() as u64 {
        let Some(file) = header.file(number) else {
            files.push(None);
            continue;
        };
        let directory = file.directory(header).map(|it| unit.attr_string(it)).transpose()?;
        let directory = directory.map(|it| it.to_string_lossy()).unwrap_or_default();
        let path = resolve(&[&working_directory, &directory, &unit.attr_string(file.path_name())?.to_string_lossy()]);
        files.push(wanted.iter().position(|it| *it == path).map(|index| index as u32));
    }
    Ok(files)
}

/// The path that is reached by following `paths` one after the other.
fn resolve(paths: &[&str]) -> String {
    normal_path(&paths[paths.iter().rposition(|path| path.starts_with('/')).unwrap_or(0)..].join("/"))
}
