//! Writes the guest's module, section by section.

use super::LowerError;
use super::emit::{Body, Narrow, emit};
use super::function::Function;
use super::helpers::{Helper, Helpers, stored_bytes};
use super::module::{Linked, constant};
use super::polls::Pollers;
use crate::guest::CodeMap;
use crate::guest::layout::{MAXIMUM_PAGES, MODULE_NAME, RESET_EXPORT};
use crate::job::Mode;
use crate::toolchain::debug::DebugInfo;
use wasm_encoder::reencode::Reencode;
use wasm_encoder::{
    CodeSection, ConstExpr, DataCountSection, DataSection, ElementSection, ExportKind, ExportSection, FunctionSection,
    GlobalSection, GlobalType, ImportSection, MemoryType, Module, NameSection, StartSection, TableSection, TableType,
    TagSection, TypeSection, ValType,
};
use wasmparser::{ElementKind, ExternalKind};

pub fn write(linked: &Linked, debug: &mut DebugInfo, mode: Mode) -> Result<(Vec<u8>, CodeMap), LowerError> {
    let helpers = Helpers::after(linked);
    // Unoptimised code keeps all its variables in memory.
    let pollers = if mode == Mode::Fast { Pollers::find(linked)? } else { Pollers::default() };
    let mut bodies = Vec::new();
    for (index, body) in (linked.imported_functions()..).zip(&linked.bodies) {
        let function = pollers.add_digests(index, Function::read(index, body, linked, debug)?, linked);
        bodies.push(emit(function, linked, &helpers)?);
    }
    for helper in Helper::ALL {
        bodies.push(Body { bytes: helpers.body(helper, linked)?, ..Body::default() });
    }

    let mut module = Module::new();
    write_declarations(&mut module, linked)?;
    module.section(&globals(linked)?).section(&exports(linked, &helpers)?);
    module.section(&StartSection { function_index: helpers.index(Helper::Start) }).section(&elements(linked)?);
    module.section(&DataCountSection { count: linked.data.len() as u32 });
    let mut code_map = write_code(&mut module, &bodies);
    code_map.stack_overflow = helpers.index(Helper::DeepenStack);
    code_map.out_of_memory = helpers.index(Helper::Start);
    // Segments are passive because the memory may have to grow before they fit.
    let mut data = DataSection::new();
    for segment in &linked.data {
        data.passive(stored_bytes(segment).iter().copied());
    }
    let mut names = NameSection::new();
    names.module(MODULE_NAME);
    module.section(&data).section(&names);
    Ok((module.finish(), code_map))
}

fn write_declarations(module: &mut Module, linked: &Linked) -> Result<(), LowerError> {
    let (mut types, mut functions) = (TypeSection::new(), FunctionSection::new());
    for signature in &linked.types {
        types.ty().func_type(&Narrow.func_type(signature.clone())?);
    }
    for &signature in linked.function_types.iter().skip(linked.imported_functions() as usize) {
        functions.function(signature);
    }
    for helper in Helper::ALL {
        functions.function(types.len());
        types.ty().function(helper.signature().to_vec(), helper.signature().to_vec());
    }

    let mut imports = ImportSection::new();
    for import in &linked.imports {
        imports.import(import.module, import.name, Narrow.entity_type(import.ty)?);
    }
    let maximum = Some(MAXIMUM_PAGES.into());
    let memory = MemoryType { minimum: 0, maximum, memory64: false, shared: false, page_size_log2: None };
    imports.import("env", "memory", memory);

    let mut tables = TableSection::new();
    for &table in &linked.tables {
        tables.table(TableType { table64: false, ..Narrow.table_type(table)? });
    }
    let mut tags = TagSection::new();
    for &tag in &linked.tags {
        tags.tag(Narrow.tag_type(tag)?);
    }
    module.section(&types).section(&imports).section(&functions).section(&tables).section(&tags);
    Ok(())
}

fn globals(linked: &Linked) -> Result<GlobalSection, LowerError> {
    let mut globals = GlobalSection::new();
    for global in &linked.globals {
        Narrow.parse_global(&mut globals, global.clone())?;
    }
    for value in Helpers::initial_globals(linked) {
        let kind = GlobalType { val_type: ValType::I64, mutable: true, shared: false };
        globals.global(kind, &ConstExpr::i64_const(value));
    }
    Ok(globals)
}

fn exports(linked: &Linked, helpers: &Helpers) -> Result<ExportSection, LowerError> {
    let mut exports = ExportSection::new();
    for export in linked.exports.iter().filter(|export| export.kind != ExternalKind::Memory) {
        Narrow.parse_export(&mut exports, *export)?;
    }
    exports.export(RESET_EXPORT, ExportKind::Func, helpers.index(Helper::Reset));
    Ok(exports)
}

fn elements(linked: &Linked) -> Result<ElementSection, LowerError> {
    let mut elements = ElementSection::new();
    for element in &linked.elements {
        match &element.kind {
            ElementKind::Active { table_index, offset_expr } => {
                let offset = ConstExpr::i32_const(constant(offset_expr)? as i32);
                elements.active(*table_index, &offset, Narrow.element_items(element.items.clone())?);
            }
            _ => Narrow.parse_element(&mut elements, element.clone())?,
        }
    }
    Ok(elements)
}

fn write_code(module: &mut Module, bodies: &[Body]) -> CodeMap {
    let (mut code, mut sites) = (CodeSection::new(), Vec::new());
    for body in bodies {
        let start = (code.raw(&body.bytes).byte_len() - body.bytes.len()) as u32;
        sites.extend(body.sites.iter().map(|&(offset, site)| (start + offset, site)));
    }
    // Stack traces count from the start of the module.
    let start = (module.section(&code).as_slice().len() - code.byte_len()) as u32;
    sites.iter_mut().for_each(|(offset, _)| *offset += start);
    CodeMap { sites, ..CodeMap::default() }
}
