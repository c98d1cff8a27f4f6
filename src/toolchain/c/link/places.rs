//! Finds where an object uses or defines a symbol, from its relocations and its debug information.

use super::object::Object;
use crate::finding::Place;
use crate::toolchain::c::debug::DebugInfo;
use crate::toolchain::c::project::Project;
use std::collections::HashMap;
use std::ops::Range;
use wasmparser::{KnownCustom, Parser, Payload, RelocationEntry, RelocationType};

/// The first line that uses such a symbol.
pub fn of_use(project: &Project, object: &Object, is_wanted: impl Fn(&str) -> bool) -> Option<Place> {
    let (code, texts) = (Code::read(object).ok()?, project.texts());
    let debug = DebugInfo::read(&code.sections, &texts, project.mode).ok()?;
    let wanted = code.relocations.iter().filter(|entry| {
        let symbol = object.symbols.get(entry.index as usize);
        entry.ty != RelocationType::TypeIndexLeb && symbol.is_some_and(|(name, _)| is_wanted(name))
    });
    let places = wanted.filter_map(|entry| debug.place_of_code(entry.offset.into()..u64::from(entry.offset) + 1));
    places.min_by_key(|place| place.line)
}

/// Only check mode has the lines of variables.
pub fn of_definition(project: &Project, object: &Object, symbol: &str) -> Option<Place> {
    let (code, texts) = (Code::read(object).ok()?, project.texts());
    let debug = DebugInfo::read(&code.sections, &texts, project.mode).ok()?;
    match object.symbols.iter().find(|(name, _)| name == symbol)? {
        (_, Some(body)) => debug.place_of_function(code.bodies.get(*body)?.clone()),
        (name, None) => debug.place_of_global(name),
    }
}

/// Offsets count from the start of the code section, as in debug information.
#[derive(Default)]
struct Code<'a> {
    sections: HashMap<&'a str, &'a [u8]>,
    bodies: Vec<Range<u64>>,
    relocations: Vec<RelocationEntry>,
}

impl Code<'_> {
    fn read(object: &Object) -> wasmparser::Result<Code<'_>> {
        let (mut code, mut start) = (Code::default(), 0);
        for payload in Parser::new(0).parse_all(&object.bytes) {
            match payload? {
                Payload::CodeSectionStart { unchecked_range, .. } => start = unchecked_range.start,
                Payload::CodeSectionEntry(body) => {
                    code.bodies.push(body.range().start - start..body.range().end - start)
                }
                Payload::CustomSection(section) => match section.as_known() {
                    KnownCustom::Reloc(list) if section.name() == "reloc.CODE" => {
                        code.relocations = list.entries().into_iter().collect::<Result<_, _>>()?;
                    }
                    _ => drop(code.sections.insert(section.name(), section.data())),
                },
                _ => {}
            }
        }
        Ok(code)
    }
}
