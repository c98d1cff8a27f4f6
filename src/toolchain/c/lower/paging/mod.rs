//! Lets a guest share one memory with a thousand others, by translating each of its addresses.
//!
//! It can reach only the frames that the pager gives it; see `program/paging.rs` and `job/pager/`.

mod access;
mod body;
mod helpers;

use super::LowerError;
use super::emit::Body;
use super::module::Linked;
use super::sections::{branch_hints, write_code};
use crate::program::paging::{CACHE_IMPORT, PLACE_EXPORT, Service};
use crate::toolchain::Executable;
use helpers::{Helper, Indices};
use std::collections::HashMap;
use wasm_encoder::reencode::Reencode;
use wasm_encoder::{
    ElementSection, EntityType, ExportKind, ExportSection, FunctionSection, GlobalType, ImportSection, Module,
    RawSection, StartSection, TypeSection, ValType,
};
use wasmparser::{BinaryReader, BranchHintSectionReader, Parser, Payload};

const HINTS: &str = "metadata.code.branch_hint";

pub fn make_paged(executable: &Executable) -> Result<Executable, LowerError> {
    let (wasm, mut program) = (&executable.wasm, executable.program.clone());
    let guest = Linked::sections(wasm)?;
    let (mut indices, mut hints) = (Indices::of(&guest), rare_branches(&guest)?);
    let (mut rewriter, mut bodies) = (body::Rewriter::new(indices, &program.code), Vec::new());
    for (index, body) in (guest.imported_functions()..).zip(&guest.bodies) {
        let parameters = guest.signature(index)?.params().len() as u32;
        bodies.push(rewriter.rewrite(body, parameters, &hints.remove(&index).unwrap_or_default())?);
    }
    bodies.extend(Helper::ALL.map(|helper| Body { bytes: indices.body(helper), ..Body::default() }));

    let (mut module, first_type) = (Module::new(), guest.types.len() as u32);
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::TypeSection(section) => {
                let mut types = TypeSection::new();
                indices.parse_type_section(&mut types, section)?;
                let services = Service::ALL.map(|(_, parameters)| (parameters, 1));
                for (parameters, results) in services.into_iter().chain(Helper::ALL.map(Helper::arity)) {
                    types.ty().function(vec![ValType::I32; parameters], vec![ValType::I32; results]);
                }
                module.section(&types);
            }
            Payload::ImportSection(section) => {
                let mut imports = ImportSection::new();
                indices.parse_import_section(&mut imports, section)?;
                for (signature, (name, _)) in (first_type..).zip(Service::ALL) {
                    imports.import("mpilab", name, EntityType::Function(signature));
                }
                let cache = GlobalType { val_type: ValType::I32, mutable: false, shared: false };
                module.section(imports.import("mpilab", CACHE_IMPORT, cache));
            }
            Payload::FunctionSection(section) => {
                let mut functions = FunctionSection::new();
                indices.parse_function_section(&mut functions, section)?;
                let signatures = first_type + Service::ALL.len() as u32..;
                signatures.take(Helper::ALL.len()).for_each(|signature| _ = functions.function(signature));
                module.section(&functions);
            }
            Payload::ExportSection(section) => {
                let mut exports = ExportSection::new();
                indices.parse_export_section(&mut exports, section)?;
                let place = indices.helper(Helper::Find { writes: true });
                module.section(exports.export(PLACE_EXPORT, ExportKind::Func, place));
            }
            Payload::StartSection { func, .. } => {
                module.section(&StartSection { function_index: indices.function(func) });
            }
            Payload::ElementSection(section) => {
                let mut elements = ElementSection::new();
                indices.parse_element_section(&mut elements, section)?;
                module.section(&elements);
            }
            Payload::CustomSection(section) if section.name() == HINTS => {}
            Payload::CodeSectionStart { .. } => {
                module.section(&branch_hints(indices.function(guest.imported_functions()), &bodies));
                program.code.sites = write_code(&mut module, &bodies).sites;
            }
            other => {
                if let Some((id, range)) = other.as_section() {
                    module.section(&RawSection { id, data: &wasm[range.start as usize..range.end as usize] });
                }
            }
        }
    }
    let code = &mut program.code;
    for function in [&mut code.stack_overflow, &mut code.out_of_memory].into_iter().chain(&mut code.thread_overflow) {
        *function = indices.function(*function);
    }
    program.is_paged = true;
    Ok(Executable { wasm: module.finish(), program })
}

/// By function, the offsets of the `if`s that are seldom entered.
fn rare_branches(guest: &Linked) -> Result<HashMap<u32, Vec<u32>>, LowerError> {
    let Some(section) = guest.custom_sections.get(HINTS) else { return Ok(HashMap::new()) };
    let functions = BranchHintSectionReader::new(BinaryReader::new(section, 0))?.into_iter().map(|function| {
        let function = function?;
        let offsets = function.hints.into_iter().map(|hint| Ok(hint?.func_offset));
        Ok((function.func, offsets.collect::<Result<_, LowerError>>()?))
    });
    functions.collect()
}
