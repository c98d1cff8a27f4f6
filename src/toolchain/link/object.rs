//! Reads the functions of an object file, and renames those that it imports.

use std::collections::BTreeMap;
use std::rc::Rc;
use wasm_encoder::reencode::{Reencode, RoundtripReencoder};
use wasm_encoder::{ImportSection, Module, RawSection};
use wasmparser::{FuncType, KnownCustom, Linking, Parser, Payload, Result, SymbolFlags, SymbolInfo, TypeRef, ValType};

pub struct Object {
    pub bytes: Rc<Vec<u8>>,
    /// The functions that other objects can call.
    pub defined: BTreeMap<String, FuncType>,
    types: Vec<FuncType>,
}

impl Object {
    pub fn read(bytes: Rc<Vec<u8>>) -> Result<Object> {
        let (mut types, mut functions, mut symbols) = (Vec::new(), Vec::new(), Vec::new());
        for payload in Parser::new(0).parse_all(&bytes) {
            match payload? {
                Payload::TypeSection(section) => types = section.into_iter_err_on_gc_types().collect::<Result<_>>()?,
                Payload::ImportSection(section) => {
                    for import in section.into_imports() {
                        if let TypeRef::Func(index) = import?.ty {
                            functions.push(index);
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
        let definition = |symbol: SymbolInfo| {
            let SymbolInfo::Func { flags, index, name } = symbol else { return None };
            let signature = types.get(*functions.get(index as usize)? as usize)?;
            let is_shared = !flags.intersects(SymbolFlags::UNDEFINED | SymbolFlags::BINDING_LOCAL);
            Some((name.filter(|_| is_shared)?.to_owned(), signature.clone()))
        };
        let defined = symbols.into_iter().filter_map(definition).collect();
        Ok(Object { bytes, defined, types })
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
