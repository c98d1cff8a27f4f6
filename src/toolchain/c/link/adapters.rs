//! Writes functions that pass a call on with another signature.
//!
//! On x86-64 a call with a guessed or wrong prototype mostly works, because arguments sit in registers of one size.
//! WebAssembly traps instead. An adapter widens, narrows, drops or makes up each value, as those registers would.

use std::borrow::Cow;
use wasm_encoder::{
    CodeSection, CustomSection, Encode, EntityType, Function, FunctionSection, ImportSection, Instruction,
    LinkingSection, MemoryType, Module, SymbolTable, TypeSection,
};
use wasmparser::FuncType;
use wasmparser::ValType::{self, F32, F64, I32, I64};

#[derive(Default)]
pub struct Adapters(Vec<Adapter>);

struct Adapter {
    name: String,
    called_as: FuncType,
    target: String,
    real: FuncType,
    passes_result: bool,
}

/// What `assets/guest/libc/start.c` calls.
const ENTRY: &str = "mpilab_main";
const CODE_SECTION_INDEX: u32 = 3;
const FUNCTION_INDEX_RELOCATION: u8 = 0;
/// A call whose index has the five bytes that the linker overwrites.
const CALL: [u8; 6] = [0x10, 0x80, 0x80, 0x80, 0x80, 0x00];

impl Adapters {
    /// Lets the start-up code call a `main` of any shape.
    pub fn add_entry(&mut self, main: &str, real: FuncType, passes_result: bool) {
        let called_as = FuncType::new([I32, I64, I64], [I32]);
        self.0.push(Adapter { name: ENTRY.into(), called_as, target: main.into(), real, passes_result });
    }

    /// Returns the adapter's name.
    pub fn add(&mut self, target: &str, called_as: FuncType, real: FuncType) -> String {
        let name = format!("{target}.adapter{}", self.0.len());
        self.0.push(Adapter { name: name.clone(), called_as, target: target.into(), real, passes_result: true });
        name
    }

    /// Of `n` adapters, function and symbol `i` is a target, and `n + i` its adapter.
    pub fn object(&self) -> Vec<u8> {
        let count = self.0.len() as u32;
        let (mut types, mut imports, mut functions) =
            (TypeSection::new(), ImportSection::new(), FunctionSection::new());
        let (mut code, mut symbols, mut relocations) = (CodeSection::new(), SymbolTable::new(), Vec::new());
        // The linker tells a wasm64 object by its memory.
        let memory = MemoryType { minimum: 0, maximum: None, memory64: true, shared: false, page_size_log2: None };
        imports.import("env", "__linear_memory", memory);
        [CODE_SECTION_INDEX, count].iter().for_each(|number| number.encode(&mut relocations));
        for (index, adapter) in (0..).zip(&self.0) {
            for signature in [&adapter.real, &adapter.called_as] {
                types.ty().function(signature.params().iter().map(encoded), signature.results().iter().map(encoded));
            }
            imports.import("env", &adapter.target, EntityType::Function(2 * index));
            symbols.function(SymbolTable::WASM_SYM_UNDEFINED, index, None);
            functions.function(2 * index + 1);
            let (body, call_end) = adapter.body();
            code.function(&body);
            let offset = encoded_length(count) + code.byte_len() - (body.byte_len() - call_end) - (CALL.len() - 1);
            relocations.push(FUNCTION_INDEX_RELOCATION);
            [offset as u32, index].iter().for_each(|number| number.encode(&mut relocations));
        }
        for (index, adapter) in (count..).zip(&self.0) {
            symbols.function(0, index, Some(&adapter.name));
        }
        let mut module = Module::new();
        module.section(&types).section(&imports).section(&functions).section(&code);
        module.section(LinkingSection::new().symbol_table(&symbols));
        module.section(&CustomSection { name: "reloc.CODE".into(), data: Cow::Owned(relocations) });
        module.finish()
    }
}

/// Not where x86-64 would take a floating-point number from a register that holds something else.
pub fn can_adapt(called_as: &FuncType, real: &FuncType) -> bool {
    let floats = |kinds: &[ValType]| kinds.iter().copied().filter(|kind| !is_integer(kind)).collect::<Vec<_>>();
    let is_result_lost = !real.results().is_empty() && floats(called_as.results()) != floats(real.results());
    floats(called_as.params()).starts_with(&floats(real.params()))
        && (called_as.results().is_empty() || !is_result_lost)
}

fn is_integer(kind: &ValType) -> bool {
    matches!(kind, I32 | I64)
}

impl Adapter {
    /// The body, and where in it the call ends.
    fn body(&self) -> (Function, usize) {
        let mut body = Function::new([]);
        // Integers and floating-point numbers each fill their own registers, in order.
        let (mut integers, mut floats): (Vec<_>, Vec<_>) =
            self.called_as.params().iter().enumerate().rev().partition(|(_, kind)| is_integer(kind));
        for wanted in self.real.params() {
            let given = if is_integer(wanted) { integers.pop() } else { floats.pop() };
            if let Some((local, _)) = given {
                body.instruction(&Instruction::LocalGet(local as u32));
            }
            convert(&mut body, given.map(|(_, kind)| kind), Some(wanted));
        }
        let call_end = body.raw(CALL).byte_len();
        let passed = self.real.results().first().filter(|_| self.passes_result);
        if passed.is_none() {
            convert(&mut body, self.real.results().first(), None);
        }
        convert(&mut body, passed, self.called_as.results().first());
        body.instruction(&Instruction::End);
        (body, call_end)
    }
}

/// Turns the value on the stack, if any, into the wanted one, if any. What cannot be carried over is 0.
fn convert(body: &mut Function, given: Option<&ValType>, wanted: Option<&ValType>) {
    let instruction = match (given, wanted) {
        _ if given == wanted => return,
        // Writing half of a register clears the other half.
        (Some(I32), Some(I64)) => Instruction::I64ExtendI32U,
        (Some(I64), Some(I32)) => Instruction::I32WrapI64,
        (Some(_), _) => {
            body.instruction(&Instruction::Drop);
            return convert(body, None, wanted);
        }
        (None, Some(I32)) => Instruction::I32Const(0),
        (None, Some(I64)) => Instruction::I64Const(0),
        (None, Some(F32)) => Instruction::F32Const(0.0.into()),
        (None, Some(F64)) => Instruction::F64Const(0.0.into()),
        (None, _) => Instruction::V128Const(0),
    };
    body.instruction(&instruction);
}

fn encoded(kind: &ValType) -> wasm_encoder::ValType {
    match kind {
        I32 => wasm_encoder::ValType::I32,
        I64 => wasm_encoder::ValType::I64,
        F32 => wasm_encoder::ValType::F32,
        F64 => wasm_encoder::ValType::F64,
        _ => wasm_encoder::ValType::V128,
    }
}

fn encoded_length(number: u32) -> usize {
    let mut bytes = Vec::new();
    number.encode(&mut bytes);
    bytes.len()
}
