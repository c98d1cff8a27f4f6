//! The browser's shared memory and message ports, as the two transports need them.

use super::{Ports, Shared, copier};
use js_sys::{Array, Int32Array, Uint8Array, WebAssembly};
use wasm_bindgen::prelude::*;

/// Chromium copies a shorter buffer more quickly than it transfers it.
const SHORTEST_TRANSFER: u32 = 2048;

#[wasm_bindgen]
extern "C" {
    /// Bytes outside this module's memory. Defined in `www/worker.js`.
    #[wasm_bindgen(js_namespace = worker_glue)]
    #[derive(Clone)]
    pub type OuterBytes;
    /// `owner` has a `buffer`, as a `WebAssembly.Memory` or a typed array does.
    #[wasm_bindgen(constructor, js_namespace = worker_glue)]
    pub fn new(owner: &JsValue) -> OuterBytes;
    #[wasm_bindgen(method)]
    pub fn size(this: &OuterBytes) -> u32;
    #[wasm_bindgen(method, js_name = read)]
    fn read_to(this: &OuterBytes, offset: usize, to: *mut u8, length: usize);
    #[wasm_bindgen(method, js_name = write)]
    fn write_from(this: &OuterBytes, offset: usize, from: *const u8, length: usize);

    #[wasm_bindgen(js_namespace = worker_glue, js_name = sharedBytes)]
    fn shared_bytes(shared: &WebAssembly::Memory, copier: &[u8]) -> OuterBytes;

    /// A `MessagePort`, a `Worker` or a worker's own scope.
    #[derive(Clone)]
    pub type Port;
    #[wasm_bindgen(method, js_name = postMessage)]
    pub fn post(this: &Port, message: &JsValue, transfer: &Array);
    #[wasm_bindgen(method, js_name = postMessage)]
    fn post_copy(this: &Port, message: &JsValue);
    #[wasm_bindgen(method, setter)]
    pub fn set_onmessage(this: &Port, handler: &JsValue);
    #[wasm_bindgen(method)]
    pub fn close(this: &Port);
}

// Those of js-sys catch exceptions, which costs more than the operations do.
#[wasm_bindgen(js_namespace = Atomics)]
extern "C" {
    fn load(words: &Int32Array, index: usize) -> i32;
    fn store(words: &Int32Array, index: usize, value: i32);
    fn exchange(words: &Int32Array, index: usize, value: i32) -> i32;
    fn or(words: &Int32Array, index: usize, value: i32) -> i32;
    fn wait(words: &Int32Array, index: usize, expected: i32, timeout_ms: f64);
    fn notify(words: &Int32Array, index: usize);
}

impl OuterBytes {
    pub fn read(&self, offset: usize, into: &mut [u8]) {
        self.read_to(offset, into.as_mut_ptr(), into.len());
    }

    pub fn write(&self, offset: usize, bytes: &[u8]) {
        self.write_from(offset, bytes.as_ptr(), bytes.len());
    }

    pub fn append(&self, offset: usize, length: usize, to: &mut Vec<u8>) {
        to.reserve(length);
        self.read_to(offset, to.spare_capacity_mut().as_mut_ptr().cast(), length);
        // SAFETY: the room was reserved, and `read` fills all of it or throws.
        unsafe { to.set_len(to.len() + length) };
    }
}

pub struct SharedBuffer {
    words: Int32Array,
    bytes: OuterBytes,
}

impl SharedBuffer {
    pub fn new(memory: &WebAssembly::Memory) -> SharedBuffer {
        SharedBuffer { words: Int32Array::new(&memory.buffer()), bytes: shared_bytes(memory, &copier::module()) }
    }
}

impl Shared for SharedBuffer {
    fn load(&self, word: usize) -> u32 {
        load(&self.words, word / 4) as u32
    }

    fn store(&self, word: usize, value: u32) {
        store(&self.words, word / 4, value as i32);
    }

    fn swap(&self, word: usize, value: u32) -> u32 {
        exchange(&self.words, word / 4, value as i32) as u32
    }

    fn or(&self, word: usize, bits: u32) -> u32 {
        or(&self.words, word / 4, bits as i32) as u32
    }

    fn wait(&self, word: usize, expected: u32, timeout_ms: f64) {
        wait(&self.words, word / 4, expected as i32, timeout_ms);
    }

    fn notify(&self, word: usize) {
        notify(&self.words, word / 4);
    }

    fn write(&self, address: usize, bytes: &[u8]) {
        self.bytes.write(address, bytes);
    }

    fn append(&self, address: usize, length: usize, to: &mut Vec<u8>) {
        self.bytes.append(address, length, to);
    }
}

/// By endpoint. A frame travels as a bare `ArrayBuffer`.
impl Ports for Vec<Option<Port>> {
    fn post(&self, to: usize, parts: [&[u8]; 3]) {
        let Some(Some(port)) = self.get(to) else { return };
        let length = parts.iter().map(|part| part.len() as u32).sum();
        if length < SHORTEST_TRANSFER {
            return port.post_copy(&Uint8Array::from(&parts.concat()[..]).buffer());
        }
        let message = Uint8Array::new_with_length(length);
        let mut offset = 0;
        for part in parts {
            message.subarray(offset, offset + part.len() as u32).copy_from(part);
            offset += part.len() as u32;
        }
        let buffer = message.buffer();
        port.post(&buffer, &Array::of1(&buffer));
    }
}
