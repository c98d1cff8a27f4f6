//! A hidden frame whose content security policy keeps its workers off the network.
//!
//! Without headers of our own, a policy binds only workers that start from a blob, so the page fetches what they need.

use crate::assets;
use crate::job::channel::property;
use crate::language::Engine;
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
    runner: JsValue,
    text: Blob,
    script: JsValue,
    /// The address of a Python rank's script, and the parts that it boots from.
    python: Option<(JsValue, JsValue)>,
}

impl Sandbox {
    pub const ASSETS: [&str; 3] = ["runner.bindgen.js", "worker.js", "runner.wasm"];

    pub async fn open() -> Result<Sandbox, JsValue> {
        let window = web_sys::window().ok_or("no window")?;
        let [bindings, glue, wasm] = Sandbox::ASSETS.map(|asset| download(&window, asset));
        let (bindings, glue, wasm) = futures::try_join!(bindings, glue, wasm)?;
        let runner = JsFuture::from(WebAssembly::compile(&wasm)).await?;
        let parts = Array::of4(&bindings, &"\n;".into(), &glue, &"\n;worker_glue.start(wasm_bindgen);".into());
        let text = Blob::new_with_u8_array_sequence(&parts)?;

        let document = window.document().ok_or("no document")?;
        let frame: HtmlIFrameElement = document.create_element("iframe")?.unchecked_into();
        frame.set_attribute("style", "display: none")?;
        frame.set_srcdoc(&format!(r#"<meta http-equiv="Content-Security-Policy" content="{POLICY}">"#));
        let (loaded, load) = oneshot::channel();
        let _listener = EventListener::once(&frame, "load", move |_| _ = loaded.send(()));
        // The body's children are the interface's.
        document.document_element().ok_or("no root element")?.append_child(&frame)?;
        let mut sandbox = Sandbox { frame, runner, text, script: JsValue::NULL, python: None };
        let _ = load.await;
        sandbox.script = sandbox.address_of(&Array::of1(&sandbox.text))?;
        Ok(sandbox)
    }

    pub fn has_python(&self) -> bool {
        self.python.is_some()
    }

    pub fn add_python(&mut self, script: &Blob, parts: JsValue) -> Result<(), JsValue> {
        self.python = Some((self.address_of(&Array::of3(script, &"\n;".into(), &self.text))?, parts));
        Ok(())
    }

    /// The worker talks on `port`, or else to the page.
    pub fn start_worker(&self, name: &str, engine: Engine, port: Option<&JsValue>) -> Result<Worker, JsValue> {
        let options = WorkerOptions::new();
        options.set_name(name);
        let python = self.python.clone().filter(|_| engine == Engine::Python);
        let (script, parts) = python.unwrap_or((self.script.clone(), JsValue::NULL));
        let worker: Worker =
            Reflect::construct(&self.inside("Worker")?, &Array::of2(&script, &options))?.unchecked_into();
        worker.post_message_with_transfer(&Array::of2(&self.runner, &parts), &Array::from_iter(port))?;
        Ok(worker)
    }

    fn address_of(&self, texts: &Array) -> Result<JsValue, JsValue> {
        let (kind, urls) = (BlobPropertyBag::new(), self.inside("URL")?);
        kind.set_type("text/javascript");
        let script = Blob::new_with_blob_sequence_and_options(texts, &kind)?;
        property(&urls, "createObjectURL").unchecked_into::<Function>().call1(&urls, &script)
    }

    /// The frame's own `URL` and `Worker` give a worker the frame's policy.
    fn inside(&self, name: &str) -> Result<Function, JsValue> {
        Ok(property(self.frame.content_window().ok_or("the frame has no window")?.as_ref(), name).unchecked_into())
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
