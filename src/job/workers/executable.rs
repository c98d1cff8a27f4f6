//! Hosts the guests that the C and C++ toolchain makes: a new instance for each run, all in one memory.

use super::{gate, object};
use crate::job::channel::{can_suspend, property};
use crate::mpi::Memory;
use crate::program::layout::{INITIAL_PAGES, MAXIMUM_PAGES, PAGE, RESET_EXPORT};
use crate::transport::OuterBytes;
use js_sys::{Function, Object, Promise, WebAssembly};
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

#[wasm_bindgen(js_namespace = worker_glue)]
extern "C" {
    type Executable;
    #[wasm_bindgen(constructor, catch)]
    fn new(
        module: &JsValue,
        memory: &WebAssembly::Memory,
        gate: &Object,
        seat: usize,
        suspends: bool,
    ) -> Result<Executable, JsValue>;
    #[wasm_bindgen(method)]
    fn run(this: &Executable) -> Promise;
}

/// A memory that has grown by more than this is not worth keeping.
const RETIRE_AT_GROWTH: u64 = 32 << 20;

pub struct ExecutableHost {
    memory: WebAssembly::Memory,
    bytes: Rc<OuterBytes>,
    /// Of the instance that has used the memory since its last reset.
    exports: RefCell<JsValue>,
}

impl ExecutableHost {
    pub fn new() -> Result<ExecutableHost, JsValue> {
        let size = object([("initial", INITIAL_PAGES.into()), ("maximum", MAXIMUM_PAGES.into())]);
        let memory = WebAssembly::Memory::new(&size)?;
        Ok(ExecutableHost { bytes: Rc::new(OuterBytes::new(&memory)), memory, exports: RefCell::default() })
    }

    pub fn memory(&self) -> Rc<dyn Memory> {
        self.bytes.clone()
    }

    /// An `Err` is what the guest threw.
    pub async fn run(&self, module: &JsValue, seat: usize, suspends: bool) -> Result<JsValue, JsValue> {
        let suspends = suspends && can_suspend();
        let guest = Executable::new(module, &self.memory, &gate::imports(seat, suspends)?, seat, suspends)?;
        self.exports.replace(property(&guest, "exports"));
        JsFuture::from(guest.run()).await
    }

    /// Not if the memory has grown much, or the guest failed before it had the export that resets it.
    pub fn is_reusable(&self) -> bool {
        self.exports.borrow().is_object() && self.memory().size() <= u64::from(INITIAL_PAGES) * PAGE + RETIRE_AT_GROWTH
    }

    pub fn reset(&self) {
        if let Ok(reset) = property(&self.exports.take(), RESET_EXPORT).dyn_into::<Function>() {
            // The exception fails the worker, so that a memory which is not clean is never used again.
            reset.call0(&JsValue::UNDEFINED).unwrap_throw();
        }
    }
}

impl Memory for OuterBytes {
    fn size(&self) -> u64 {
        OuterBytes::size(self).into()
    }

    fn read(&self, address: u64, into: &mut [u8]) {
        OuterBytes::read(self, address as usize, into);
    }

    fn write(&self, address: u64, bytes: &[u8]) {
        OuterBytes::write(self, address as usize, bytes);
    }

    fn append(&self, address: u64, length: usize, to: &mut Vec<u8>) {
        OuterBytes::append(self, address as usize, length, to);
    }
}
