//! A tiny module that copies between a worker's own memory and the shared one.
//!
//! JavaScript copies shared memory word by word, which takes up to four times as long where cores share no cache.

use wasm_encoder::{
    CodeSection, ExportKind, ExportSection, Function, FunctionSection, ImportSection, MemoryType, Module, TypeSection,
    ValType,
};

const OWN: u32 = 0;
const SHARED: u32 = 1;

/// Its `read` and `write` are like those of `OuterBytes` in `www/worker.js`.
pub fn module() -> Vec<u8> {
    let (mut types, mut imports, mut functions) = (TypeSection::new(), ImportSection::new(), FunctionSection::new());
    let (mut exports, mut code) = (ExportSection::new(), CodeSection::new());
    types.ty().function([ValType::I32; 3], []);
    for (name, shared) in [("own", false), ("shared", true)] {
        let memory = MemoryType { minimum: 0, maximum: Some(1 << 16), memory64: false, shared, page_size_log2: None };
        imports.import("memories", name, memory);
    }
    // The first parameter is an address in the shared memory, and the second one in the worker's own.
    let address_in = |memory| u32::from(memory == OWN);
    for (name, to, from) in [("read", OWN, SHARED), ("write", SHARED, OWN)] {
        let mut body = Function::new([]);
        body.instructions()
            .local_get(address_in(to))
            .local_get(address_in(from))
            .local_get(2)
            .memory_copy(to, from)
            .end();
        exports.export(name, ExportKind::Func, functions.len());
        functions.function(0);
        code.function(&body);
    }
    let mut module = Module::new();
    module.section(&types).section(&imports).section(&functions).section(&exports).section(&code);
    module.finish()
}
