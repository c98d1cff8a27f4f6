//! What a rank worker runs its guests in.

use super::executable::ExecutableHost;
use super::paged::{OnFull, PagedHost};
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
    Executables(Rc<ExecutableHost>),
    Paged(PagedHost),
    Python(PythonHost),
}

impl GuestHost {
    pub async fn new(seat: usize) -> Result<GuestHost, JsValue> {
        match python_parts() {
            parts if parts.is_null() => ExecutableHost::new().map(Rc::new).map(GuestHost::Executables),
            parts => PythonHost::new(&parts, seat).await.map(GuestHost::Python),
        }
    }

    /// Hosts for so many paged guests, which all use this one's memory.
    pub fn share(&self, seats: usize, on_full: OnFull) -> Vec<Rc<GuestHost>> {
        let GuestHost::Executables(host) = self else { unreachable!("only compiled guests are paged") };
        PagedHost::seats(host.clone(), seats, on_full).map(GuestHost::Paged).map(Rc::new).collect()
    }

    pub fn memory(&self) -> Rc<dyn Memory> {
        match self {
            GuestHost::Executables(host) => host.memory(),
            GuestHost::Paged(host) => Rc::new(host.clone()),
            GuestHost::Python(host) => host.memory(),
        }
    }

    /// An `Err` is what the guest threw.
    pub async fn run(&self, module: &JsValue, seat: usize, suspends: bool) -> Result<JsValue, JsValue> {
        match self {
            GuestHost::Executables(host) => host.run(module, seat, suspends).await,
            GuestHost::Paged(host) => host.run(module, suspends).await,
            GuestHost::Python(host) => host.run().await,
        }
    }

    pub fn is_reusable(&self) -> bool {
        match self {
            GuestHost::Executables(host) => host.is_reusable(),
            GuestHost::Paged(host) => host.is_reusable(),
            GuestHost::Python(host) => host.is_reusable(),
        }
    }

    pub fn reset(&self) {
        match self {
            GuestHost::Executables(host) => host.reset(),
            GuestHost::Paged(host) => host.reset(),
            GuestHost::Python(host) => host.reset(),
        }
    }
}
