//! Runs clang and the linker, which are one WebAssembly module, through `www/compiler/llvm.js`.

use crate::toolchain::c::llvm::{Llvm, Outcome};
use crate::toolchain::c::wasi::{Files, Memory, Process};
use wasm_bindgen::prelude::*;
use web_sys::Blob;

#[wasm_bindgen(js_namespace = compiler_glue)]
extern "C" {
    #[derive(Clone)]
    pub type WasmLlvm;
    #[wasm_bindgen(catch, js_name = loadLlvm)]
    async fn load_llvm(module: &Blob) -> Result<JsValue, JsValue>;
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(method, catch)]
    fn start(this: &WasmLlvm, serve: &mut dyn FnMut(String, Vec<f64>) -> u16) -> Result<(), JsValue>;
    /// Of its memory, in bytes.
    #[wasm_bindgen(method)]
    pub fn size(this: &WasmLlvm) -> f64;
    #[wasm_bindgen(method, js_name = read)]
    fn read_memory(this: &WasmLlvm, address: u32, into: &mut [u8]);
    #[wasm_bindgen(method, js_name = write)]
    fn write_memory(this: &WasmLlvm, address: u32, bytes: &[u8]);
}

impl WasmLlvm {
    pub async fn load(module: &Blob) -> Result<WasmLlvm, JsValue> {
        Ok(load_llvm(module).await?.unchecked_into())
    }
}

impl Llvm for WasmLlvm {
    fn run(&self, command: &[String], files: &mut Files) -> Outcome {
        // The module picks the tool by its second argument.
        let mut process = Process::new(&[&["llvm".into()], command].concat(), files);
        let ended = self.start(&mut |function, arguments| {
            process.call(self, &function, &arguments.into_iter().map(|argument| argument as i64).collect::<Vec<_>>())
        });
        Outcome { output: process.output, crash: ended.as_ref().err().map(describe) }
    }
}

impl Memory for WasmLlvm {
    fn read(&self, address: u64, into: &mut [u8]) {
        self.read_memory(address as u32, into);
    }

    fn write(&self, address: u64, bytes: &[u8]) {
        self.write_memory(address as u32, bytes);
    }
}

pub fn describe(error: &JsValue) -> String {
    error
        .dyn_ref::<js_sys::Error>()
        .map(|error| error.message().into())
        .or_else(|| error.as_string())
        .unwrap_or_default()
}
