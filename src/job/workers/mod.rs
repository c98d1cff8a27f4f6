//! The runner's two roles: the job worker, and the rank workers that it starts.

mod executable;
pub mod gate;
mod job;
mod pool;
mod rank;
mod waiting;

use super::channel::property;

/// The runner's `main`.
pub fn start() {
    console_error_panic_hook::set_once();
    match property(&js_sys::global(), "name").as_string().as_deref() {
        Some("rank") => rank::start(),
        _ => job::start(),
    }
}

fn own_port() -> crate::transport::Port {
    wasm_bindgen::JsCast::unchecked_into(js_sys::global())
}
