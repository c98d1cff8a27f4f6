//! Hosts Python guests: one interpreter, whose heap is put back after each run.

use super::gate;
use crate::job::channel::{can_suspend, property};
use crate::mpi::Memory;
use crate::transport::OuterBytes;
use js_sys::{Function, Promise};
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

/// A memory that has grown by more than this is not worth keeping.
const RETIRE_AT_GROWTH: u64 = 64 << 20;

#[wasm_bindgen]
extern "C" {
    /// `www/python/interpreter.js`, which only a Python rank's script includes.
    #[wasm_bindgen(js_namespace = python_glue)]
    fn boot(parts: &JsValue, gate: &JsValue) -> Promise;
}

pub struct PythonHost {
    interpreter: JsValue,
    bytes: Rc<OuterBytes>,
    first_size: u64,
}

impl PythonHost {
    pub async fn new(parts: &JsValue, seat: usize) -> Result<PythonHost, JsValue> {
        // The gate's imports last from run to run, so they are those that serve both transports where both exist.
        let imports = gate::imports(seat, can_suspend())?;
        let interpreter = JsFuture::from(boot(parts, &imports.into())).await?;
        let bytes = Rc::new(OuterBytes::new(&property(&interpreter, "memory")));
        Ok(PythonHost { interpreter, first_size: Memory::size(&*bytes), bytes })
    }

    pub fn memory(&self) -> Rc<dyn Memory> {
        self.bytes.clone()
    }

    /// An `Err` is what the guest threw.
    pub async fn run(&self) -> Result<JsValue, JsValue> {
        gate::enter(property(&self.interpreter, "entry").unchecked_ref(), can_suspend()).await
    }

    pub fn is_reusable(&self) -> bool {
        self.memory().size() <= self.first_size + RETIRE_AT_GROWTH
    }

    pub fn reset(&self) {
        // An exception fails the worker, so that a heap which is not clean is never used again.
        property(&self.interpreter, "reset").unchecked_into::<Function>().call0(&JsValue::UNDEFINED).unwrap_throw();
    }
}
