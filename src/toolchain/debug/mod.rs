//! Fills a `guest::Program` from DWARF and the source text.

mod lines;

use crate::guest::{CodeMap, Program, Site};
use crate::job::Mode;
use gimli::{Dwarf, EndianSlice, LittleEndian, UnitRef};
use lines::{Lines, Position};
use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

type Reader<'a> = EndianSlice<'a, LittleEndian>;
type Unit<'a> = UnitRef<'a, Reader<'a>>;

pub struct DebugInfo {
    lines: Lines,
    program: Program,
    sites: HashMap<Position, u32>,
}

impl DebugInfo {
    pub fn read(
        sections: &HashMap<&str, &[u8]>,
        sources: &BTreeMap<String, String>,
        _mode: Mode,
    ) -> gimli::Result<Self> {
        let section = |id: gimli::SectionId| sections.get(id.name()).copied().unwrap_or_default();
        let dwarf = Dwarf::load(|id| gimli::Result::Ok(Reader::new(section(id), LittleEndian)))?;
        let (mut headers, mut units) = (dwarf.units(), Vec::new());
        while let Some(header) = headers.next()? {
            units.push(dwarf.unit(header)?);
        }
        let units: Vec<Unit> = units.iter().map(|unit| unit.unit_ref(&dwarf)).collect();
        let paths: Vec<&str> = sources.keys().map(String::as_str).collect();
        let program =
            Program { files: sources.keys().cloned().collect(), sites: vec![Site::default()], ..Program::default() };
        Ok(DebugInfo { lines: Lines::read(&units, &paths)?, program, sites: HashMap::new() })
    }

    /// Whether any of this code stands on a line of the student's files.
    pub fn has_lines(&self, code: Range<u64>) -> bool {
        self.lines.first_in(code).is_some()
    }

    /// The site of the instruction at `address`, which may be a call of `callee`; 0 if it has none.
    pub fn site_at(&mut self, address: u64, _callee: Option<&str>) -> u32 {
        let Some(position) = self.lines.first_in(address..address + 1) else { return 0 };
        let sites = &mut self.program.sites;
        *self.sites.entry(Position { column: 0, ..position }).or_insert_with(|| {
            sites.push(Site { file: position.file, line: position.line, last_line: position.line, ..Site::default() });
            sites.len() as u32 - 1
        })
    }

    pub fn into_program(self, code: CodeMap) -> Program {
        Program { code, ..self.program }
    }
}
