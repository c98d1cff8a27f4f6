//! Loads the parts that the first picture does not need, and recovers from a failure to.

use super::bundle::{fetch, settled};
use super::url;
use crate::finding::Text;
use crate::text;
use js_sys::{Promise, Reflect};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{HtmlElement, RequestCache, RequestInit, Response};

/// Runs the script `NAME.js`, unless `NAME_glue` is there already.
pub async fn load_glue(name: &str) -> Result<(), JsValue> {
    let is_loaded =
        || Reflect::get(&js_sys::global(), &format!("{name}_glue").into()).is_ok_and(|glue| glue.is_object());
    if !is_loaded() {
        let document = web_sys::window().and_then(|window| window.document()).ok_or("no document")?;
        let script: HtmlElement = document.create_element("script")?.unchecked_into();
        script.set_attribute("src", &url(&format!("{name}.js")))?;
        let ended = Promise::new(&mut |resolve, reject| {
            script.set_onload(Some(&resolve));
            script.set_onerror(Some(&reject));
        });
        document.document_element().ok_or("no root element")?.append_child(&script)?;
        JsFuture::from(ended).await?;
    }
    // A damaged script loads, too.
    is_loaded().then_some(()).ok_or(JsValue::NULL)
}

/// Keeps what a worker has loaded for use without a network. The page notes its own downloads itself.
pub fn keep_offline(names: &[&str]) {
    #[wasm_bindgen(js_namespace = page_glue)]
    extern "C" {
        #[wasm_bindgen(js_name = keepAssets)]
        fn keep_assets(addresses: Vec<String>);
    }
    keep_assets(names.iter().map(|name| url(name)).collect());
}

/// For assets that could not be used: replaces the browser's copies, which would fail every retry if they are
/// damaged, and gives what to tell the reader.
pub async fn fetch_afresh(names: &[&str]) -> Text {
    let options = RequestInit::new();
    options.set_cache(RequestCache::Reload);
    for name in names {
        let Ok(response) = settled::<Response>(fetch(&url(name), &options)).await else { break };
        if matches!(response.status(), 404 | 410) {
            return text!("release-replaced");
        }
        // A copy counts only once all of it has been read.
        if let Ok(body) = response.blob() {
            JsFuture::from(body).await.ok();
        }
    }
    text!("fetch-offline")
}
