//! Hosts the guests that the C and C++ toolchain makes: a new instance for each run, all in one memory.

use super::{gate, object};
use crate::job::channel::{can_suspend, property};
use crate::job::pager::Frames;
use crate::mpi::Memory;
use crate::program::layout::{INITIAL_PAGES, PAGE, RESET_EXPORT, SHARED_PAGES};
use crate::transport::OuterBytes;
use js_sys::{Function, Object, Promise, Uint8Array, WebAssembly};
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

#[wasm_bindgen(js_namespace = worker_glue)]
extern "C" {
    pub type Executable;
    #[wasm_bindgen(constructor, catch)]
    fn new(
        module: &JsValue,
        memory: &WebAssembly::Memory,
        gate: &Object,
        seat: usize,
        suspends: bool,
    ) -> Result<Executable, JsValue>;
    #[wasm_bindgen(method, js_name = run)]
    fn start(this: &Executable) -> Promise;
    #[wasm_bindgen(method, getter)]
    pub fn exports(this: &Executable) -> JsValue;

    /// A `WebAssembly.Memory`, whose `grow` may throw.
    type Growing;
    #[wasm_bindgen(method, catch)]
    fn grow(this: &Growing, pages: u32) -> Result<u32, JsValue>;
}

/// A memory that has grown by more than this is not worth keeping.
const RETIRE_AT_GROWTH: u64 = 32 << 20;

/// What a memory that paged guests fill grows by, if the browser has no more to give at once.
const SMALLEST_GROWTH: u32 = 256;

impl Executable {
    /// An `Err` is what the guest threw.
    pub async fn run(&self) -> Result<JsValue, JsValue> {
        JsFuture::from(self.start()).await
    }
}

pub struct ExecutableHost {
    memory: WebAssembly::Memory,
    bytes: Rc<OuterBytes>,
    /// Of the instance that has used the memory since its last reset.
    exports: RefCell<JsValue>,
}

impl ExecutableHost {
    pub fn new() -> Result<ExecutableHost, JsValue> {
        let size = object([("initial", INITIAL_PAGES.into()), ("maximum", SHARED_PAGES.into())]);
        let memory = WebAssembly::Memory::new(&size)?;
        Ok(ExecutableHost { bytes: Rc::new(OuterBytes::new(&memory)), memory, exports: RefCell::default() })
    }

    pub fn memory(&self) -> Rc<dyn Memory> {
        self.bytes.clone()
    }

    /// An `Err` is what the guest threw.
    pub async fn run(&self, module: &JsValue, seat: usize, suspends: bool) -> Result<JsValue, JsValue> {
        let guest = self.instantiate(module, seat, suspends, |_| Ok(()))?;
        self.exports.replace(guest.exports());
        guest.run().await
    }

    pub fn instantiate(
        &self,
        module: &JsValue,
        seat: usize,
        suspends: bool,
        add_imports: impl FnOnce(&Object) -> Result<(), JsValue>,
    ) -> Result<Executable, JsValue> {
        let suspends = suspends && can_suspend();
        let imports = gate::imports(seat, suspends)?;
        add_imports(&imports)?;
        Executable::new(module, &self.memory, &imports, seat, suspends)
    }

    /// Zeroes what paged guests have used.
    pub fn clear(&self, bytes: u64) {
        Uint8Array::new(&self.memory.buffer()).fill(0, 0, bytes as u32);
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

impl Frames for ExecutableHost {
    fn bytes(&self) -> &dyn Memory {
        &*self.bytes
    }

    fn grow(&self) -> bool {
        let pages = (self.bytes().size() / PAGE) as u32;
        let mut steps = [pages / 2, SMALLEST_GROWTH].into_iter().map(|more| more.min(SHARED_PAGES - pages));
        steps.any(|more| more > 0 && self.memory.unchecked_ref::<Growing>().grow(more).is_ok())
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
