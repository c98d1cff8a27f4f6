//! Writes the guest's module, section by section.

use super::LowerError;
use super::code::{Code, rewrite};
use super::emit::{Body, Narrow};
use super::helpers::{Helper, Helpers, stored_bytes};
use super::module::{Linked, constant};
use crate::program::CodeMap;
use crate::program::layout::{MODULE_NAME, RESET_EXPORT, RESUME_EXPORT, SHARED_PAGES};
use crate::toolchain::c::debug::DebugInfo;
use wasm_encoder::reencode::Reencode;
use wasm_encoder::{
    BranchHint, BranchHints, CodeSection, ConstExpr, DataCountSection, DataSection, ElementSection, ExportKind,
    ExportSection, FunctionSection, GlobalSection, GlobalType, ImportSection, MemoryType, Module, NameSection,
    StartSection, TableSection, TableType, TagSection, TypeSection, ValType,
};
use wasmparser::{ElementKind, ExternalKind};

pub fn write(linked: &Linked, debug: &mut DebugInfo) -> Result<(Vec<u8>, CodeMap), LowerError> {
    let helpers = Helpers::after(linked);
    let Code { bodies, loop_copies, globals: added, is_recursive, thread_overflow } = rewrite(linked, debug, &helpers)?;

    let mut module = Module::new();
    write_declarations(&mut module, linked, loop_copies)?;
    module.section(&globals(linked, &added, thread_overflow.is_some())?).section(&exports(
        linked,
        &helpers,
        is_recursive,
    )?);
    module.section(&StartSection { function_index: helpers.index(Helper::Start) }).section(&elements(linked)?);
    module.section(&DataCountSection { count: linked.data.len() as u32 });
    module.section(&branch_hints(linked.imported_functions(), &bodies));
    let mut code_map = write_code(&mut module, &bodies);
    code_map.stack_overflow = helpers.index(Helper::Overflow);
    (code_map.thread_overflow, code_map.is_recursive) = (thread_overflow, is_recursive);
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

fn write_declarations(module: &mut Module, linked: &Linked, loop_copies: usize) -> Result<(), LowerError> {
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
    for _ in 0..loop_copies {
        functions.function(types.len());
    }
    types.ty().function([], [ValType::I32]);

    let mut imports = ImportSection::new();
    for import in &linked.imports {
        imports.import(import.module, import.name, Narrow.entity_type(import.ty)?);
    }
    let maximum = Some(SHARED_PAGES.into());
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

fn globals(linked: &Linked, added: &[ValType], threads: bool) -> Result<GlobalSection, LowerError> {
    let mut globals = GlobalSection::new();
    for (index, mut global) in (0..).zip(linked.globals.iter().cloned()) {
        global.ty.mutable |= Some(index) == linked.locals_base && threads;
        Narrow.parse_global(&mut globals, global)?;
    }
    let mutable = |val_type| GlobalType { val_type, mutable: true, shared: false };
    for value in Helpers::initial_globals(linked) {
        globals.global(mutable(ValType::I64), &ConstExpr::i64_const(value));
    }
    for &kind in added {
        let zero = match kind {
            ValType::I32 => ConstExpr::i32_const(0),
            ValType::I64 => ConstExpr::i64_const(0),
            ValType::F32 => ConstExpr::f32_const(0.0.into()),
            ValType::F64 => ConstExpr::f64_const(0.0.into()),
            ValType::V128 => ConstExpr::v128_const(0),
            ValType::Ref(reference) => ConstExpr::ref_null(reference.heap_type),
        };
        globals.global(mutable(kind), &zero);
    }
    Ok(globals)
}

fn exports(linked: &Linked, helpers: &Helpers, is_recursive: bool) -> Result<ExportSection, LowerError> {
    let mut exports = ExportSection::new();
    for export in linked.exports.iter().filter(|export| export.kind != ExternalKind::Memory) {
        Narrow.parse_export(&mut exports, *export)?;
    }
    exports.export(RESET_EXPORT, ExportKind::Func, helpers.index(Helper::Reset));
    if is_recursive {
        exports.export(RESUME_EXPORT, ExportKind::Func, helpers.index(Helper::ResumeCall));
    }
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

pub fn branch_hints(first_function: u32, bodies: &[Body]) -> BranchHints {
    let mut hints = BranchHints::new();
    for (function, body) in (first_function..).zip(bodies).filter(|(_, body)| !body.rare.is_empty()) {
        let unlikely = |&branch_func_offset| BranchHint { branch_func_offset, branch_hint_value: 0 };
        hints.function_hints(function, body.rare.iter().map(unlikely));
    }
    hints
}

pub fn write_code(module: &mut Module, bodies: &[Body]) -> CodeMap {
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
