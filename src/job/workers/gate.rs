//! What a guest of any language imports from module `mpilab`, and how it is entered.
//!
//! `src/bin/runner.rs` exports the four functions, and the guest calls those exports with no JavaScript between.

use super::waiting::Waiter;
use crate::check::Finding;
use crate::guest::Runtime;
use crate::job::channel::property;
use crate::transport::Transport;
use js_sys::{Function, Object, Promise, Reflect};
use std::cell::RefCell;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

#[wasm_bindgen(js_namespace = WebAssembly)]
extern "C" {
    type Suspending;
    #[wasm_bindgen(constructor)]
    fn new(function: &JsValue) -> Suspending;
    fn promising(function: &Function) -> Function;
}

thread_local! {
    static OPEN: RefCell<Option<(Runtime, Waiter)>> = const { RefCell::new(None) };
    static SUSPEND: JsValue = Closure::<dyn Fn() -> JsValue>::new(wait).into_js_value();
}

fn with_open<T>(action: impl FnOnce(&Runtime, &Waiter) -> T) -> T {
    OPEN.with_borrow(|open| {
        let (runtime, waiter) = open.as_ref().expect("a guest runs only while the gate is open");
        action(runtime, waiter)
    })
}

pub fn call(function: u32, site: u32, arguments: [i64; 13]) -> i64 {
    with_open(|runtime, _| runtime.call(function, site, arguments))
}

pub fn resume(value: i64) -> i64 {
    with_open(|runtime, _| runtime.resume(value))
}

pub fn callback_argument(index: u32) -> i64 {
    with_open(|runtime, _| runtime.callback_argument(index))
}

/// Blocks on shared memory. Over postMessage it gives a promise, on which the guest is suspended.
pub fn wait() -> JsValue {
    with_open(|runtime, waiter| waiter.wait(runtime.patience_ms()))
}

pub(super) fn imports(transport: Transport) -> Result<Object, JsValue> {
    let (imports, exports) = (Object::new(), wasm_bindgen::exports());
    for name in ["call", "resume", "callback_argument", "wait"] {
        Reflect::set(&imports, &name.into(), &property(&exports, &format!("mpilab_{name}")))?;
    }
    if transport == Transport::PostMessage {
        Reflect::set(&imports, &"wait".into(), &SUSPEND.with(Suspending::new))?;
    }
    Ok(imports)
}

pub(super) fn open(runtime: Runtime, waiter: Waiter) {
    OPEN.set(Some((runtime, waiter)));
}

/// Runs a guest's export until it returns or throws.
pub(super) async fn enter(export: &Function, transport: Transport) -> Result<JsValue, JsValue> {
    match transport {
        Transport::SharedMemory => export.call0(&JsValue::UNDEFINED),
        Transport::PostMessage => JsFuture::from(Promise::from(promising(export).call0(&JsValue::UNDEFINED)?)).await,
    }
}

/// Whether an exception has cut a call short inside the runtime, which is then beyond use.
pub(super) fn is_jammed() -> bool {
    OPEN.with(|open| open.try_borrow_mut().is_err())
}

pub(super) fn close(fault: Option<Finding>) {
    if let Some((runtime, _)) = OPEN.take() {
        runtime.end(fault);
    }
}
