//! The runner's two roles: the job worker, and its rank workers.

mod executable;
pub mod gate;
mod host;
mod job;
mod outbox;
pub mod paged;
mod pool;
mod python;
mod rank;
mod waiting;

use super::channel::property;
use crate::transport::Port;
use js_sys::{Object, Reflect};
use wasm_bindgen::prelude::*;

/// The runner's `main`.
pub fn start() {
    console_error_panic_hook::set_once();
    match property(&js_sys::global(), "name").as_string().as_deref() {
        Some("rank") => rank::start(),
        _ => job::start(),
    }
}

#[wasm_bindgen(js_namespace = worker_glue)]
extern "C" {
    /// Leads from the job worker to the page, and from a rank worker to the job worker.
    fn home() -> Port;
}

fn object<const N: usize>(properties: [(&str, JsValue); N]) -> Object {
    let object = Object::new();
    for (name, value) in properties {
        let _ = Reflect::set(&object, &name.into(), &value);
    }
    object
}
