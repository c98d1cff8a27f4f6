//! Writes the function through which the OpenMP library calls the body of a parallel region.
//!
//! clang makes each body a function with one word for each variable that it uses, and WebAssembly traps unless a call
//! has exactly that many. So the function has a case for each such number in the program's objects.

use super::object::Object;
use std::borrow::Cow;
use std::collections::BTreeSet;
use wasm_encoder::{
    BlockType, CodeSection, CustomSection, Encode, Function, FunctionSection, ImportSection, LinkingSection, MemArg,
    MemArgTarget, MemoryType, Module, SymbolTable, TypeSection, ValType,
};

/// In `assets/guest/libc/openmp/regions.c`: it takes the body, the address of its words, and how many they are.
const CALL_REGION: &str = "mpilab_call_region";
const FORKS: [&str; 2] = ["__kmpc_fork_call", "__kmpc_fork_teams"];
const CODE_SECTION_INDEX: u32 = 3;
const TYPE_INDEX_RELOCATION: u8 = 6;
/// An indirect call through table 0, whose type has the five bytes that the linker overwrites.
const CALL_INDIRECT: [u8; 7] = [0x11, 0x80, 0x80, 0x80, 0x80, 0x00, 0x00];

pub fn caller_of_regions(objects: &[Object]) -> Vec<u8> {
    let forking = objects.iter().filter(|object| object.needs.iter().any(|name| FORKS.contains(&name.as_str())));
    let is_body = |it: &&wasmparser::FuncType| {
        it.results().is_empty()
            && it.params().len() >= 2
            && it.params().iter().all(|&it| it == wasmparser::ValType::I64)
    };
    let counts: BTreeSet<usize> =
        forking.flat_map(|object| &object.types).filter(is_body).map(|it| it.params().len()).collect();

    let (mut types, mut body, mut calls) = (TypeSection::new(), Function::new([]), Vec::new());
    types.ty().function([ValType::I64, ValType::I64, ValType::I32], []);
    for &count in &counts {
        types.ty().function(vec![ValType::I64; count], []);
        body.instructions().local_get(2).i32_const(count as i32).i32_eq().if_(BlockType::Empty);
        for word in 0..count as u64 {
            let at = MemArg { offset: 8 * word, align: 3, target: MemArgTarget::Memory(0), ordering: None };
            body.instructions().local_get(1).i64_load(at);
        }
        body.instructions().local_get(0);
        calls.push(body.byte_len() + 1);
        body.raw(CALL_INDIRECT).instructions().return_().end();
    }
    body.instructions().unreachable().end();

    let (mut imports, mut code, mut relocations) = (ImportSection::new(), CodeSection::new(), Vec::new());
    // The linker tells a wasm64 object by its memory.
    let memory = MemoryType { minimum: 0, maximum: None, memory64: true, shared: false, page_size_log2: None };
    imports.import("env", "__linear_memory", memory);
    // One byte counts the section's functions.
    let start = 1 + code.function(&body).byte_len() - body.byte_len();
    [CODE_SECTION_INDEX, calls.len() as u32].iter().for_each(|number| number.encode(&mut relocations));
    for (signature, call) in (1u32..).zip(calls) {
        relocations.push(TYPE_INDEX_RELOCATION);
        [(start + call) as u32, signature].iter().for_each(|number| number.encode(&mut relocations));
    }
    let mut module = Module::new();
    module.section(&types).section(&imports).section(FunctionSection::new().function(0)).section(&code);
    module.section(LinkingSection::new().symbol_table(SymbolTable::new().function(0, 0, Some(CALL_REGION))));
    module.section(&CustomSection { name: "reloc.CODE".into(), data: Cow::Owned(relocations) });
    module.finish()
}
