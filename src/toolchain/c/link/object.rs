//! Reads the symbols of an object file, and renames the functions that it imports.

use std::collections::BTreeMap;
use std::rc::Rc;
use wasm_encoder::reencode::{Reencode, RoundtripReencoder};
use wasm_encoder::{ImportSection, Module, RawSection};
use wasmparser::{FuncType, KnownCustom, Linking, Parser, Payload, Result, SymbolFlags, SymbolInfo, TypeRef, ValType};

pub struct Object {
    pub bytes: Rc<Vec<u8>>,
    /// The functions that other objects can call.
    pub defined: BTreeMap<String, FuncType>,
    /// The functions and data that it has for others, and that it wants from them.
    pub provides: Vec<String>,
    pub needs: Vec<String>,
    pub types: Vec<FuncType>,
    /// By index, as they were read. A function that it defines has the index of its body.
    pub symbols: Vec<(String, Option<usize>)>,
}

impl Object {
    pub fn read(bytes: Rc<Vec<u8>>) -> Result<Object> {
        let (mut types, mut functions, mut symbols) = (Vec::new(), Vec::new(), Vec::new());
        let (mut imported_functions, mut other_imports) = (Vec::new(), Vec::new());
        for payload in Parser::new(0).parse_all(&bytes) {
            match payload? {
                Payload::TypeSection(section) => types = section.into_iter_err_on_gc_types().collect::<Result<_>>()?,
                Payload::ImportSection(section) => {
                    for import in section.into_imports() {
                        let import = import?;
                        if let TypeRef::Func(index) = import.ty {
                            functions.push(index);
                            imported_functions.push(import.name);
                        } else {
                            other_imports.push(import.name.to_owned());
                        }
                    }
                }
                Payload::FunctionSection(section) => functions.extend(section.into_iter().collect::<Result<Vec<_>>>()?),
                Payload::CustomSection(section) => {
                    let KnownCustom::Linking(linking) = section.as_known() else { continue };
                    for subsection in linking {
                        if let Linking::SymbolTable(table) = subsection? {
                            symbols = table.into_iter().collect::<Result<_>>()?;
                        }
                    }
                }
                _ => {}
            }
        }
        let (mut defined, mut provides, mut needs) = (BTreeMap::new(), Vec::new(), other_imports);
        let mut all = Vec::new();
        for symbol in symbols {
            let body = match symbol {
                SymbolInfo::Func { index, .. } => (index as usize).checked_sub(imported_functions.len()),
                _ => None,
            };
            let (flags, name, function) = match symbol {
                SymbolInfo::Func { flags, index, name } => {
                    (flags, name.or(imported_functions.get(index as usize).copied()), functions.get(index as usize))
                }
                SymbolInfo::Data { flags, name, .. } => (flags, Some(name), None),
                SymbolInfo::Global { flags, name, .. } | SymbolInfo::Event { flags, name, .. } => (flags, name, None),
                SymbolInfo::Section { flags, .. } | SymbolInfo::Table { flags, .. } => (flags, None, None),
            };
            all.push((name.unwrap_or_default().to_owned(), body));
            let Some(name) = name.filter(|_| !flags.contains(SymbolFlags::BINDING_LOCAL)) else { continue };
            if !flags.contains(SymbolFlags::UNDEFINED) {
                provides.push(name.to_owned());
                let signature = function.and_then(|index| types.get(*index as usize));
                defined.extend(signature.map(|signature| (name.to_owned(), signature.clone())));
            } else if !flags.contains(SymbolFlags::BINDING_WEAK) {
                needs.push(name.to_owned());
            }
        }
        Ok(Object { bytes, defined, provides, needs, types, symbols: all })
    }

    pub fn symbols(&self) -> impl Iterator<Item = &str> {
        self.symbols.iter().map(|(name, _)| name.as_str())
    }

    /// An undefined symbol takes its name from its import, and relocations count from the start of their own
    /// section, so nothing else has to change.
    pub fn redirect(&mut self, mut new_name: impl FnMut(&str, &FuncType) -> Option<String>) -> Result<()> {
        let mut module = Module::new();
        for payload in Parser::new(0).parse_all(&self.bytes) {
            let payload = payload?;
            if let Payload::ImportSection(section) = payload {
                let mut imports = ImportSection::new();
                for import in section.into_imports() {
                    let import = import?;
                    let signature =
                        if let TypeRef::Func(index) = import.ty { self.types.get(index as usize) } else { None };
                    let name = signature.and_then(|signature| new_name(import.name, signature));
                    let Ok(entity) = RoundtripReencoder.entity_type(import.ty) else { return Ok(()) };
                    imports.import(import.module, name.as_deref().unwrap_or(import.name), entity);
                }
                module.section(&imports);
            } else if let Some((id, range)) = payload.as_section() {
                module.section(&RawSection { id, data: &self.bytes[range.start as usize..range.end as usize] });
            }
        }
        self.bytes = module.finish().into();
        Ok(())
    }
}

/// Reads the linker's `(i32, i64) -> void`.
pub fn parse_signature(text: &str) -> Option<FuncType> {
    let types = |list: &str| -> Option<Vec<ValType>> {
        let names = list.split([',', ' ', '(', ')']).filter(|name| !["", "void"].contains(name));
        let known = [ValType::I32, ValType::I64, ValType::F32, ValType::F64];
        names.map(|name| known.into_iter().find(|kind| kind.to_string() == name)).collect()
    };
    let (parameters, results) = text.split_once(" -> ")?;
    Some(FuncType::new(types(parameters)?, types(results)?))
}
