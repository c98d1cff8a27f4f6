//! Lets a guest wait in a browser that can neither block a worker nor suspend a stack.
//!
//! To wait, the guest returns from all its functions, and each saves its locals and the call that it was in. To go on,
//! its entry is called again, and each function restores its locals and jumps to that call. `www/worker/guest.js`
//! drives this.

mod body;

use super::LowerError;
use super::callers::{CallGraph, Callee};
use super::module::Linked;
use super::sections::write_code;
use crate::program::layout::{RESUME_EXPORT, SAVED_EXPORT, SAVED_FRAMES, UNWINDING_EXPORT};
use crate::toolchain::Executable;
use body::{Context, rewrite};
use wasm_encoder::reencode::{Reencode, RoundtripReencoder};
use wasm_encoder::{ConstExpr, ExportKind, ExportSection, GlobalSection, GlobalType, Module, RawSection, ValType};
use wasmparser::{Parser, Payload, ValidPayload, Validator, WasmFeatures};

/// The values of the exported global.
const UNWINDING: i32 = 1;
const REWINDING: i32 = 2;

pub fn make_unwindable(executable: &Executable) -> Result<Executable, LowerError> {
    let (wasm, mut program) = (&executable.wasm, executable.program.clone());
    let guest = Linked::sections(wasm)?;
    let import = |name| (0..).zip(&guest.imports).find(|(_, import)| import.name == name).map(|(index, _)| index);
    let mut graph = CallGraph::read(&guest)?;
    if let Some((import, export)) =
        import("on_fresh_stack").zip(guest.exports.iter().find(|it| it.name == RESUME_EXPORT))
    {
        graph.add(Callee::Function(import), Callee::Function(export.index));
    }
    let state = guest.globals.len() as u32;
    let waiting = graph.callers_of(import("wait").into_iter().chain(import("hand_over")));
    let context = Context { waiting, state, top: state + 1, code: &program.code };

    let mut validator = Validator::new_with_features(WasmFeatures::all());
    let (mut module, mut bodies, mut sites) = (Module::new(), Vec::new(), Vec::new());
    for payload in Parser::new(0).parse_all(wasm) {
        let payload = payload?;
        if let ValidPayload::Func(function, body) = validator.payload(&payload)? {
            bodies.push(rewrite(
                function,
                &body,
                guest.signature(guest.imported_functions() + bodies.len() as u32)?,
                &context,
            )?);
            if bodies.len() == guest.bodies.len() {
                sites = write_code(&mut module, &bodies).sites;
            }
        }
        match payload {
            Payload::GlobalSection(section) => {
                let mut globals = GlobalSection::new();
                RoundtripReencoder.parse_global_section(&mut globals, section)?;
                for value in [0, SAVED_FRAMES.start as i32] {
                    let kind = GlobalType { val_type: ValType::I32, mutable: true, shared: false };
                    globals.global(kind, &ConstExpr::i32_const(value));
                }
                module.section(&globals);
            }
            Payload::ExportSection(section) => {
                let mut exports = ExportSection::new();
                RoundtripReencoder.parse_export_section(&mut exports, section)?;
                exports.export(SAVED_EXPORT, ExportKind::Global, context.top);
                module.section(exports.export(UNWINDING_EXPORT, ExportKind::Global, state));
            }
            // Branch hints have offsets that no longer hold.
            Payload::CustomSection(section) if section.name() != "name" => {}
            Payload::CodeSectionStart { .. } => {}
            other => {
                if let Some((id, range)) = other.as_section() {
                    module.section(&RawSection { id, data: &wasm[range.start as usize..range.end as usize] });
                }
            }
        }
    }
    program.code.sites = sites;
    Ok(Executable { wasm: module.finish(), program })
}
