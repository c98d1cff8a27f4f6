//! What a rank worker runs its guests in.

use super::executable::ExecutableHost;
use super::python::PythonHost;
use crate::mpi::Memory;
use std::rc::Rc;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = worker_glue, js_name = pythonParts)]
    fn python_parts() -> JsValue;
}

pub enum GuestHost {
    Executables(ExecutableHost),
    Python(PythonHost),
}

impl GuestHost {
    pub async fn new(seat: usize) -> Result<GuestHost, JsValue> {
        match python_parts() {
            parts if parts.is_null() => ExecutableHost::new().map(GuestHost::Executables),
            parts => PythonHost::new(&parts, seat).await.map(GuestHost::Python),
        }
    }

    pub fn memory(&self) -> Rc<dyn Memory> {
        match self {
            GuestHost::Executables(host) => host.memory(),
            GuestHost::Python(host) => host.memory(),
        }
    }

    /// An `Err` is what the guest threw.
    pub async fn run(&self, module: &JsValue, seat: usize, suspends: bool) -> Result<JsValue, JsValue> {
        match self {
            GuestHost::Executables(host) => host.run(module, seat, suspends).await,
            GuestHost::Python(host) => host.run().await,
        }
    }

    pub fn is_reusable(&self) -> bool {
        match self {
            GuestHost::Executables(host) => host.is_reusable(),
            GuestHost::Python(host) => host.is_reusable(),
        }
    }

    pub fn reset(&self) {
        match self {
            GuestHost::Executables(host) => host.reset(),
            GuestHost::Python(host) => host.reset(),
        }
    }
}
