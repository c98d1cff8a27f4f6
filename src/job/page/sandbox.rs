//! A hidden frame whose content security policy keeps its workers off the network.
//!
//! Without headers of our own, a policy binds only workers that start from a blob, so the page fetches what they need.

use crate::assets;
use crate::job::channel::property;
use futures::channel::oneshot;
use gloo_events::EventListener;
use js_sys::{Array, Function, Reflect, Uint8Array, WebAssembly};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, BlobPropertyBag, HtmlIFrameElement, Response, Window, Worker, WorkerOptions};

const POLICY: &str = "default-src 'none'; script-src 'wasm-unsafe-eval'; worker-src blob:";

/// Dropping it ends its workers.
pub struct Sandbox {
    frame: HtmlIFrameElement,
    pub runner: JsValue,
    script: Blob,
}

impl Sandbox {
    pub async fn open() -> Result<Sandbox, JsValue> {
        let window = web_sys::window().ok_or("no window")?;
        let [bindings, glue, wasm] = ["runner.bindgen.js", "worker.js", "runner.wasm"];
        let (bindings, glue, wasm) =
            futures::try_join!(download(&window, bindings), download(&window, glue), download(&window, wasm))?;
        let runner = JsFuture::from(WebAssembly::compile(&wasm)).await?;
        let kind = BlobPropertyBag::new();
        kind.set_type("text/javascript");
        let parts = Array::of4(&bindings, &"\n;".into(), &glue, &"\n;worker_glue.start(wasm_bindgen);".into());
        let script = Blob::new_with_u8_array_sequence_and_options(&parts, &kind)?;

        let document = window.document().ok_or("no document")?;
        let frame: HtmlIFrameElement = document.create_element("iframe")?.unchecked_into();
        frame.set_attribute("style", "display: none")?;
        frame.set_srcdoc(&format!(r#"<meta http-equiv="Content-Security-Policy" content="{POLICY}">"#));
        let (loaded, load) = oneshot::channel();
        let _listener = EventListener::once(&frame, "load", move |_| _ = loaded.send(()));
        // The body's children are the interface's.
        document.document_element().ok_or("no root element")?.append_child(&frame)?;
        let sandbox = Sandbox { frame, runner, script };
        let _ = load.await;
        Ok(sandbox)
    }

    /// The frame's own `URL` and `Worker` give the worker the frame's policy.
    pub fn start_worker(&self, name: &str) -> Result<Worker, JsValue> {
        let inside = self.frame.content_window().ok_or("the frame has no window")?;
        let urls = property(&inside, "URL");
        let address = property(&urls, "createObjectURL").unchecked_into::<Function>().call1(&urls, &self.script)?;
        let options = WorkerOptions::new();
        options.set_name(name);
        let constructor: Function = property(&inside, "Worker").unchecked_into();
        let worker: Worker = Reflect::construct(&constructor, &Array::of2(&address, &options))?.unchecked_into();
        worker.post_message(&self.runner)?;
        Ok(worker)
    }
}

impl Drop for Sandbox {
    fn drop(&mut self) {
        self.frame.remove();
    }
}

async fn download(window: &Window, asset: &str) -> Result<Uint8Array, JsValue> {
    let response: Response = JsFuture::from(window.fetch_with_str(&assets::url(asset))).await?.unchecked_into();
    if !response.ok() {
        return Err(format!("{asset}: HTTP {}", response.status()).into());
    }
    Ok(Uint8Array::new(&JsFuture::from(response.array_buffer()?).await?))
}
