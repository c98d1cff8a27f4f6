//! How the page, the job worker and the rank workers talk: postcard bytes, followed by what only a browser can copy.

use super::Report;
use crate::finding::Finding;
use crate::language::Engine;
use crate::mpi::Rank;
use crate::progress::Progress;
use crate::request::Request;
use crate::toolchain::Executable;
use crate::transport::{Placement, Port, Transport};
use js_sys::{Array, Uint8Array};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;
use web_sys::MessageEvent;

#[derive(Serialize, Deserialize)]
pub enum ToJob {
    WarmUp { workers: usize, transport: Transport },
    Run(Box<Order>),
    Stop,
    WorkerFailed(WorkerId, String),
}

#[derive(Serialize, Deserialize)]
pub struct Order {
    pub request: Request,
    pub transport: Transport,
    pub executable: Executable,
    pub cores: usize,
    /// Of those, what the browser needs to carry the messages. Workers must not spin on them.
    pub relay_cores: usize,
}

#[derive(Serialize, Deserialize)]
pub enum FromJob {
    Progress(Progress),
    Report(Box<Report>),
    /// With the port that it is to talk on. Workers that start workers hang in Firefox while a debugger is attached.
    StartWorker(WorkerId),
    EndWorker(WorkerId),
}

/// Tells apart the workers that have had one index.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct WorkerId {
    pub index: usize,
    pub serial: u32,
    pub engine: Engine,
}

#[derive(Serialize, Deserialize)]
pub enum ToRank {
    /// Have room for so many guests.
    Seat(usize),
    /// With a port for each of these workers.
    Connect(Vec<usize>),
    /// With the guest's module and, on that transport, the shared memory.
    Start(Box<Start>),
}

#[derive(Serialize, Deserialize)]
pub struct Start {
    pub run: u32,
    pub transport: Transport,
    pub placement: Placement,
    pub worker: usize,
    /// The machine has a core for each worker.
    pub has_core: bool,
    pub launch: crate::guest::Launch,
}

#[derive(Serialize, Deserialize)]
pub enum FromRank {
    /// For so many guests.
    Ready(usize),
    Events(Vec<(Rank, Vec<crate::trace::Event>)>),
    /// The run's last events. The worker has let go of the shared memory.
    Done {
        rank: Rank,
        events: Vec<crate::trace::Event>,
        is_reusable: bool,
    },
    /// The browser gave no memory for a guest, which has not started.
    NoRoom(String),
    /// The browser cannot host a guest of this language at all.
    Unfit(String),
    /// The runtime cannot go on, nor end the run itself.
    Broke(Rank, Finding),
}

/// `copied` and `moved` follow the message in this order.
pub fn send(port: &Port, message: &impl Serialize, copied: &[&JsValue], moved: &[JsValue]) {
    let bytes = postcard::to_stdvec(message).expect("the lab's own types can be serialised");
    let parts: Array =
        [&Uint8Array::from(&bytes[..]).into()].into_iter().chain(copied.iter().copied()).chain(moved).collect();
    port.post(&parts, &moved.iter().collect());
}

/// The message, and what follows it.
pub fn open<T: DeserializeOwned>(data: JsValue) -> Option<(T, Vec<JsValue>)> {
    let mut parts = data.dyn_into::<Array>().ok()?.into_iter();
    // On the page the bytes are of the hidden frame's realm, where `instanceof` fails.
    let message = postcard::from_bytes(&parts.next()?.unchecked_into::<Uint8Array>().to_vec()).ok()?;
    Some((message, parts.collect()))
}

/// The handler lives as long as the port does.
pub fn listen(port: &Port, mut handle: impl FnMut(JsValue) + 'static) {
    let handler = Closure::<dyn FnMut(MessageEvent)>::new(move |event: MessageEvent| handle(event.data()));
    port.set_onmessage(&handler.into_js_value());
}

/// Calls `handle` when the worker fails to start or throws.
pub fn listen_for_failure(worker: &web_sys::Worker, mut handle: impl FnMut(String) + 'static) {
    let handler = Closure::<dyn FnMut(web_sys::Event)>::new(move |event: web_sys::Event| {
        // It becomes a finding, and need not be an uncaught error of the frame too.
        event.prevent_default();
        handle(property(&event, "message").as_string().unwrap_or_else(|| event.type_()));
    });
    worker.set_onerror(Some(handler.into_js_value().unchecked_ref()));
}

pub fn can_suspend() -> bool {
    property(&property(&js_sys::global(), "WebAssembly"), "Suspending").is_function()
}

/// `undefined` where there is none.
pub fn property(object: &JsValue, name: &str) -> JsValue {
    js_sys::Reflect::get(object, &name.into()).unwrap_or_default()
}

/// What JavaScript threw, as text.
pub fn reason(thrown: &JsValue) -> String {
    property(thrown, "message").as_string().or(thrown.as_string()).unwrap_or_else(|| format!("{thrown:?}"))
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn since_origin_ms() -> f64;
}

/// Since 1970, steady, and the same in all workers.
pub fn wall_ms() -> f64 {
    thread_local! {
        static ORIGIN_MS: f64 = property(&property(&js_sys::global(), "performance"), "timeOrigin").as_f64().unwrap_or(0.0);
    }
    ORIGIN_MS.with(|origin| origin + since_origin_ms())
}
