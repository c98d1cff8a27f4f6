//! Reads the parts of the linker's module.

use super::LowerError;
use crate::program::layout::{GLOBAL_BASE, MAXIMUM_PAGES, PAGE};
use std::cell::Cell;
use std::collections::HashMap;
use std::ops::Range;
use wasmparser::{
    ConstExpr, Data, Element, ElementItems, ElementKind, Export, ExternalKind, FuncType, FunctionBody, Global, Import,
    KnownCustom, Name, Operator, Parser, Payload, TableType, TagType, TypeRef,
};

pub const SITE_VARIABLE: &str = "mpilab_site";
pub const DIGEST_VARIABLE: &str = "mpilab_digest";
pub const WORK_VARIABLE: &str = "mpilab_work";

#[derive(Default)]
pub struct Linked<'a> {
    pub types: Vec<FuncType>,
    /// Without the memory.
    pub imports: Vec<Import<'a>>,
    /// The type of every function, imported ones first.
    pub function_types: Vec<u32>,
    pub tables: Vec<TableType>,
    pub tags: Vec<TagType>,
    pub globals: Vec<Global<'a>>,
    pub exports: Vec<Export<'a>>,
    pub start: Option<u32>,
    pub elements: Vec<Element<'a>>,
    pub bodies: Vec<FunctionBody<'a>>,
    pub data: Vec<Data<'a>>,
    pub custom_sections: HashMap<&'a str, &'a [u8]>,
    pub function_names: HashMap<u32, &'a str>,
    /// The offset that DWARF addresses count from.
    pub code_start: u64,
    /// The memory that globals and stack need.
    pub pages: u64,
    /// The index of the global.
    pub stack_pointer: u32,
    pub stack_top: u64,
    /// The index of the global that points to the thread-local variables.
    pub locals_base: Option<u32>,
    /// Whether a function that has been read so far had an atomic instruction that does more than read.
    pub has_atomics: Cell<bool>,
    pub site_address: u64,
    pub digest_address: u64,
    pub work_address: u64,
}

impl<'a> Linked<'a> {
    /// Of any module.
    pub fn sections(wasm: &'a [u8]) -> Result<Self, LowerError> {
        let mut linked = Linked::default();
        for payload in Parser::new(0).parse_all(wasm) {
            linked.take(payload?)?;
        }
        if linked.function_types.len() < linked.bodies.len() {
            return Err(LowerError::Missing("the types of its functions"));
        }
        Ok(linked)
    }

    pub fn parse(wasm: &'a [u8]) -> Result<Self, LowerError> {
        let mut linked = Linked::sections(wasm)?;
        if linked.pages > MAXIMUM_PAGES.into() {
            return Err(LowerError::Unsupported("more global variables than fit in a rank's memory"));
        }
        (linked.site_address, linked.digest_address) =
            (linked.variable(SITE_VARIABLE)?, linked.variable(DIGEST_VARIABLE)?);
        linked.work_address = linked.variable(WORK_VARIABLE)?;
        linked.stack_top = linked.address_in(linked.stack_pointer).ok_or(LowerError::Missing("a stack"))?;
        Ok(linked)
    }

    pub fn imported_functions(&self) -> u32 {
        (self.function_types.len() - self.bodies.len()) as u32
    }

    pub fn signature(&self, function: u32) -> Result<&FuncType, LowerError> {
        let index = self.function_types.get(function as usize);
        index.and_then(|&index| self.types.get(index as usize)).ok_or(LowerError::Missing("a function's type"))
    }

    pub fn function_named(&self, name: &'static str) -> Result<u32, LowerError> {
        let named = self.function_names.iter().find(|(_, other)| **other == name);
        named.map(|(&index, _)| index).ok_or(LowerError::Missing(name))
    }

    /// The size of the access, if `function` is the sanitizer's check of a load or a store.
    pub fn checked_size(&self, function: u32) -> Option<u64> {
        let name = self.function_names.get(&function)?.strip_prefix("__asan_")?.strip_suffix("_noabort")?;
        name.trim_start_matches(char::is_alphabetic).parse().ok().filter(|size| (1..=16).contains(size))
    }

    /// Whether it is one of the sanitizer's functions, whose calls are no part of the program.
    pub fn is_check(&self, function: u32) -> bool {
        let is_hook = self.function_names.get(&function).is_some_and(|name| name.starts_with("mpilab_seldom_"));
        is_hook || self.checked_size(function).is_some()
    }

    /// The addresses of a function's code, as debug information counts them; none for an imported one.
    pub fn code_of(&self, function: u32) -> Range<u64> {
        let body = function.checked_sub(self.imported_functions()).and_then(|it| self.bodies.get(it as usize));
        body.map_or(0..0, |body| body.range().start - self.code_start..body.range().end - self.code_start)
    }

    /// Each index of the table, with its function.
    pub fn function_pointers(&self) -> Result<Vec<(u64, u32)>, LowerError> {
        let mut pointers = Vec::new();
        for element in &self.elements {
            if let (ElementKind::Active { offset_expr, .. }, ElementItems::Functions(functions)) =
                (&element.kind, &element.items)
            {
                pointers.extend((u64::from(constant(offset_expr)? as u32)..).zip(all(functions.clone())?));
            }
        }
        Ok(pointers)
    }

    pub fn variable(&self, name: &'static str) -> Result<u64, LowerError> {
        let export = self.exports.iter().find(|it| it.name == name && it.kind == ExternalKind::Global);
        export.and_then(|it| self.address_in(it.index)).ok_or(LowerError::Missing(name))
    }

    fn address_in(&self, global: u32) -> Option<u64> {
        let address = constant(&self.globals.get(global as usize)?.init_expr).ok()?;
        (GLOBAL_BASE..=self.pages * PAGE).contains(&address).then_some(address)
    }

    fn take(&mut self, payload: Payload<'a>) -> Result<(), LowerError> {
        match payload {
            Payload::TypeSection(types) => self.types = all(types.into_iter_err_on_gc_types())?,
            Payload::ImportSection(imports) => {
                for import in all(imports.into_imports())? {
                    match import.ty {
                        TypeRef::Memory(memory) => self.pages = memory.initial,
                        TypeRef::Func(signature) => {
                            self.function_types.push(signature);
                            self.imports.push(import);
                        }
                        TypeRef::Tag(_) => self.imports.push(import),
                        _ => return Err(LowerError::Unsupported("an imported table or global")),
                    }
                }
            }
            Payload::FunctionSection(functions) => self.function_types.extend(all(functions)?),
            Payload::TableSection(tables) => self.tables = all(tables)?.iter().map(|table| table.ty).collect(),
            Payload::MemorySection(memories) => self.pages = all(memories)?.first().map_or(0, |it| it.initial),
            Payload::TagSection(tags) => self.tags = all(tags)?,
            Payload::GlobalSection(globals) => self.globals = all(globals)?,
            Payload::ExportSection(exports) => self.exports = all(exports)?,
            Payload::StartSection { func, .. } => self.start = Some(func),
            Payload::ElementSection(elements) => self.elements = all(elements)?,
            Payload::CodeSectionStart { unchecked_range, .. } => self.code_start = unchecked_range.start,
            Payload::CodeSectionEntry(body) => self.bodies.push(body),
            Payload::DataSection(data) => self.data = all(data)?,
            Payload::CustomSection(section) => {
                self.custom_sections.insert(section.name(), section.data());
                if let KnownCustom::Name(names) = section.as_known() {
                    all(names)?.into_iter().try_for_each(|names| self.take_names(names))?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn take_names(&mut self, names: Name<'a>) -> Result<(), LowerError> {
        match names {
            Name::Function(names) => self.function_names.extend(all(names)?.iter().map(|it| (it.index, it.name))),
            Name::Global(names) => {
                let names = all(names)?;
                let named = |name| names.iter().find(|it| it.name == name).map(|it| it.index);
                (self.stack_pointer, self.locals_base) = (named("__stack_pointer").unwrap_or(0), named("__tls_base"));
            }
            _ => {}
        }
        Ok(())
    }
}

pub fn constant(expression: &ConstExpr) -> Result<u64, LowerError> {
    match expression.get_operators_reader().read()? {
        Operator::I64Const { value } => Ok(value as u64),
        Operator::I32Const { value } => Ok(u64::from(value as u32)),
        _ => Err(LowerError::Unsupported("position-independent code")),
    }
}

fn all<T>(items: impl IntoIterator<Item = wasmparser::Result<T>>) -> wasmparser::Result<Vec<T>> {
    let mut all = Vec::new();
    for item in items {
        all.push(item?);
    }
    Ok(all)
}
