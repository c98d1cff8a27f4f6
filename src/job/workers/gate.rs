//! What a guest of any language imports from module `mpilab`, and how it is entered.
//!
//! `src/bin/runner.rs` exports these functions, and the guest calls those exports with no JavaScript between.

use super::waiting::Waiter;
use crate::finding::Finding;
use crate::guest::Occasion;
use crate::job::channel::property;
use crate::job::{Next, Scheduler};
use crate::trace::profile::Profile;
use js_sys::{Function, Object, Promise, Reflect};
use std::cell::{Cell, RefCell};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

#[wasm_bindgen(js_namespace = WebAssembly)]
extern "C" {
    fn promising(function: &Function) -> Function;
}

#[wasm_bindgen(js_namespace = worker_glue)]
extern "C" {
    /// Resolves when the seat is next woken.
    pub(super) fn turn(seat: usize) -> Promise;
    fn wake(seat: usize);
    /// An import that calls `wait` and suspends its guest until the seat is woken.
    fn suspending(seat: usize, wait: &JsValue) -> JsValue;
}

thread_local! {
    static OPEN: RefCell<Option<(Box<dyn Scheduler>, Waiter)>> = const { RefCell::new(None) };
    /// All guests are suspended, and the worker is back in its event loop.
    static IS_RESTING: Cell<bool> = const { Cell::new(false) };
}

fn with_open<T>(action: impl FnOnce(&dyn Scheduler, &Waiter) -> T) -> T {
    OPEN.with_borrow(|open| {
        let (turns, waiter) = open.as_ref().expect("a guest runs only while the gate is open");
        action(&**turns, waiter)
    })
}

pub fn call(function: u32, site: u32, arguments: [i64; 13]) -> i64 {
    with_open(|turns, _| turns.stepped(turns.runtime().call(function, site, arguments)))
}

pub fn resume(value: i64) -> i64 {
    with_open(|turns, _| turns.stepped(turns.runtime().resume(value)))
}

pub fn callback_argument(index: u32) -> i64 {
    with_open(|turns, _| turns.runtime().callback_argument(index))
}

pub fn count(site: u32, operations: u64, occasion: usize) {
    let occasion = [Occasion::Tick, Occasion::Call, Occasion::Poll][occasion.min(2)];
    with_open(|turns, _| turns.runtime().clock().simulated().map(|clock| clock.count(site, operations, occasion)));
}

/// Whether the guest must now call `wait`, so that its neighbours can run.
pub fn tick(site: u32) -> bool {
    with_open(|turns, _| turns.tick(site))
}

pub fn deepen() {
    with_open(|turns, _| turns.deepen());
}

/// Where a guest has its worker to itself on shared memory, the next turn is its own, and this returns at that time.
pub fn wait() {
    with_open(|turns, _| turns.wait());
    pass_turn();
}

fn pass_turn() {
    with_open(|turns, waiter| {
        loop {
            match turns.next() {
                Next::Turn(seat) => return wake(seat),
                Next::Rest(patience_ms) if waiter.rest(patience_ms) => turns.rested(),
                Next::Rest(_) => return IS_RESTING.set(true),
                Next::Over => return,
            }
        }
    });
}

/// From the event loop: a message has come, or the alarm has rung.
pub(super) fn end_rest() {
    if IS_RESTING.take() {
        with_open(|turns, _| turns.rested());
        pass_turn();
    }
}

pub(super) fn imports(seat: usize, suspends: bool) -> Result<Object, JsValue> {
    let (imports, exports) = (Object::new(), wasm_bindgen::exports());
    for name in ["call", "resume", "callback_argument", "count", "tick", "deepen", "wait", "pause"] {
        let waits = matches!(name, "wait" | "pause");
        let export = property(&exports, &format!("mpilab_{}", if waits { "wait" } else { name }));
        Reflect::set(&imports, &name.into(), &if suspends && waits { suspending(seat, &export) } else { export })?;
    }
    Ok(imports)
}

/// Wakes the first seat.
pub(super) fn open(turns: Box<dyn Scheduler>, waiter: Waiter) {
    OPEN.set(Some((turns, waiter)));
    pass_turn();
}

/// Runs a guest's export until it returns or throws.
pub(super) async fn enter(export: &Function, suspends: bool) -> Result<JsValue, JsValue> {
    match suspends {
        false => export.call0(&JsValue::UNDEFINED),
        true => JsFuture::from(Promise::from(promising(export).call0(&JsValue::UNDEFINED)?)).await,
    }
}

/// Whether an exception has cut a call short inside the runtime, which is then beyond use.
pub(super) fn is_jammed() -> bool {
    OPEN.with(|open| open.try_borrow_mut().is_err())
}

/// The guest whose turn it is has ended.
pub(super) fn leave(fault: Option<Finding>) {
    with_open(|turns, _| turns.leave(fault));
    pass_turn();
}

pub(super) fn close() -> Option<Profile> {
    OPEN.take()?.0.profile()
}
