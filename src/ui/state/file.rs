//! One file of the project, and what its name and text say about it.

use super::lines::{LineNames, edited};
use crate::course::files::{Content, starts_mpi};
use crate::language::{Language, is_code, is_header};
use crate::toolchain::{self, source_text};
use std::sync::atomic::{AtomicU32, Ordering};

/// Larger files are kept and run as they are, but would make the editor crawl.
const MOST_EDITABLE_BYTES: usize = 4 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    /// Outlives renaming and editing, so that the editor can keep each file's undo history.
    pub id: u32,
    pub name: String,
    pub bytes: Content,
    /// It came with the lab, and nobody has changed it.
    pub(super) is_pristine: bool,
    pub(super) lines: LineNames,
    /// Their lines, sorted.
    pub breakpoints: Vec<u32>,
}

impl File {
    pub fn new(name: String, bytes: Vec<u8>) -> File {
        static NEXT_ID: AtomicU32 = AtomicU32::new(0);
        let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
        File {
            id,
            name,
            bytes: Content(bytes.into()),
            is_pristine: false,
            lines: LineNames::default(),
            breakpoints: Vec::new(),
        }
    }

    pub(super) fn edit(&mut self, text: &str) {
        let (bytes, lines) = edited(&self.bytes, &self.lines, text);
        let moved =
            self.breakpoints.iter().filter_map(|&line| lines.find(&self.lines, line as usize - 1)).collect::<Vec<_>>();
        self.breakpoints.clear();
        moved.into_iter().for_each(|index| self.toggle_breakpoint(index as u32 + 1));
        (self.bytes, self.lines, self.is_pristine) = (Content(bytes.into()), lines, false);
    }

    pub(super) fn toggle_breakpoint(&mut self, line: u32) {
        match self.breakpoints.binary_search(&line) {
            Ok(at) => _ = self.breakpoints.remove(at),
            Err(at) if line > 0 && is_code(&self.name) => self.breakpoints.insert(at, line),
            Err(_) => {}
        }
    }

    /// The number that a line of an `earlier` version has now; `None` if it is gone. Line 0 stands for the whole file.
    pub(super) fn line_from(&self, earlier: &File, line: u32) -> Option<u32> {
        if line == 0 || self.bytes == earlier.bytes {
            return Some(line);
        }
        let index = self.lines.find(&earlier.lines, line as usize - 1).filter(|_| self.id == earlier.id)?;
        Some(index as u32 + 1)
    }

    /// Going by its name. `None` for a header or for data.
    pub fn language(&self) -> Option<Language> {
        Language::of(&self.name)
    }

    /// The editor would damage data that is not UTF-8 text. Code with a zero byte is UTF-16.
    pub fn is_editable(&self) -> bool {
        let is_text = || str::from_utf8(&self.bytes).is_ok_and(|text| !text.contains('\0'));
        self.bytes.len() <= MOST_EDITABLE_BYTES && (is_code(&self.name) || is_text())
    }

    pub(super) fn is_program(&self) -> bool {
        match self.language() {
            // Whether it is only a module, the run finds from the import statements.
            Some(Language::Python) => !self.bytes.is_empty(),
            language => language.is_some() && (starts_mpi(&self.bytes) || self.defines_main()),
        }
    }

    fn defines_main(&self) -> bool {
        toolchain::defines_main(&source_text(&self.bytes))
    }

    /// The language of the MPI program that it holds, if its name says otherwise.
    pub(super) fn mistaken_language(&self) -> Option<Language> {
        let is_includable = is_header(&self.name);
        let text = (self.bytes.len() <= MOST_EDITABLE_BYTES && !is_includable).then(|| source_text(&self.bytes))?;
        let has_line = |starts: &[&str]| text.lines().any(|line| starts.iter().any(|start| line.starts_with(start)));
        let evident = match () {
            () if has_line(&["from mpi4py", "import mpi4py"]) => Language::Python,
            () if !has_line(&["#include"]) || !text.contains("MPI_Init") => return None,
            () if has_line(&["using namespace", "#include <iostream>"]) || text.contains("std::") => Language::Cpp,
            () if self.language() == Some(Language::Cpp) => return None,
            () => Language::C,
        };
        (self.language() != Some(evident)).then_some(evident)
    }

    pub(super) fn holds_fortran(&self) -> bool {
        let starts_mpi = |line: &str| line.trim_start().to_ascii_lowercase().starts_with("call mpi_init");
        self.language().is_some() && source_text(&self.bytes).lines().any(starts_mpi)
    }
}
