//! The local variables that begin without a value.

use super::entry::Location;
use super::{DebugInfo, export};
use crate::program::{Form, Site};

pub struct Birth {
    /// From the frame pointer.
    pub offset: i64,
    pub size: u64,
    pub is_scalar: bool,
    /// Of its declaration, with the variable as the holder.
    pub site: u32,
}

impl DebugInfo<'_> {
    /// Of the function at `address`.
    pub fn births(&mut self, address: u64) -> Vec<Birth> {
        let variables = self.variables.subprogram_at(address).into_iter().flat_map(|function| &function.variables);
        let mut births = Vec::new();
        for variable in variables {
            let (Location::Frame { object, offset }, Some(file)) = (variable.location, variable.file) else { continue };
            let holder = export(variable, &mut self.types);
            let Some(c_type) = holder.c_type.map(|id| &self.types.for_program[id.0 as usize]) else { continue };
            // A container's constructor sets all that matters.
            if c_type.size > 0 && !matches!(c_type.form, Form::Container) && !holder.name.is_empty() {
                let (size, is_scalar) = (c_type.size, matches!(c_type.form, Form::Scalar(_)));
                let (line, site) = (variable.line, self.program.sites.len() as u32);
                self.program.sites.push(Site {
                    file,
                    line,
                    last_line: line,
                    holder: Some(holder),
                    is_declaration: true,
                    ..Site::default()
                });
                births.push(Birth { offset: object + offset.unwrap_or(0) as i64, size, is_scalar, site });
            }
        }
        births
    }

    /// Whether this code was compiled for the project, from its own files or from a header. Libraries have no lines.
    pub fn is_compiled_here(&self, code: std::ops::Range<u64>) -> bool {
        self.lines.starts.range(code).next().is_some()
    }
}
