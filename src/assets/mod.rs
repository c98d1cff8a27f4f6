//! Finds the site's files, whose published names hold a hash. `docs/building.md` lists them.
//!
//! Only the page knows the names; it hands addresses to its workers.

mod bundle;
mod late;

pub use bundle::{Bundle, DownloadError, are_kept, download, places, unpack};
pub use late::{fetch_afresh, keep_offline, load_glue};

use serde::de::DeserializeOwned;
use std::collections::BTreeMap;
use web_sys::Url;

thread_local! {
    static NAMES: BTreeMap<String, String> = listed("assets").unwrap_or_default();
    static BUNDLES: BTreeMap<String, Bundle> = listed("bundles").unwrap_or_default();
}

/// The absolute address of an asset such as `runner.wasm`, or of a file in one such as `lessons/reduce.en`.
pub fn url(name: &str) -> String {
    let (asset, inside) = name.split_at(name.find('/').unwrap_or(name.len()));
    absolute(&NAMES.with(|names| format!("{}{inside}", names.get(asset).map_or(asset, String::as_str))))
}

/// A bundle of postcard bytes; `None` if the site has no such bundle or it cannot be fetched.
pub async fn decoded<T: DeserializeOwned>(name: &str) -> Option<T> {
    let content = download(&[&bundle(name)?], &|_, _| {}).await.ok()?.pop()?;
    let buffer = wasm_bindgen_futures::JsFuture::from(content.array_buffer()).await.ok()?;
    postcard::from_bytes(&js_sys::Uint8Array::new(&buffer).to_vec()).ok()
}

pub fn exists(name: &str) -> bool {
    NAMES.with(|names| names.contains_key(name))
}

pub fn bundles() -> Vec<Bundle> {
    BUNDLES.with(|bundles| bundles.keys().filter_map(|name| bundle(name)).collect())
}

/// A large asset, which [`download`] fetches.
pub fn bundle(name: &str) -> Option<Bundle> {
    let mut bundle = BUNDLES.with(|bundles| bundles.get(name).cloned())?;
    bundle.pieces.iter_mut().for_each(|piece| piece.url = absolute(&piece.url));
    Some(bundle)
}

fn absolute(path: &str) -> String {
    let base = web_sys::window().and_then(|window| window.document()?.base_uri().ok()?).unwrap_or_default();
    Url::new_with_base(path, &base).map_or_else(|_| path.into(), |url| url.href())
}

fn listed<T: DeserializeOwned>(id: &str) -> Option<T> {
    serde_json::from_str(&web_sys::window()?.document()?.get_element_by_id(id)?.text_content()?).ok()
}
