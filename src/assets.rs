//! Finds the site's files, whose published names hold a hash. `docs/building.md` lists them.

use std::collections::HashMap;
use web_sys::Url;

/// The absolute address of an asset such as `runner.wasm`, or of a file in one such as `lessons/reduce/main.c`.
/// Only the page knows the names; it hands addresses to its workers.
pub fn url(name: &str) -> String {
    thread_local!(static PUBLISHED: HashMap<String, String> = published_names().unwrap_or_default());
    let (asset, inside) = name.split_at(name.find('/').unwrap_or(name.len()));
    let path = PUBLISHED.with(|names| format!("{}{inside}", names.get(asset).map_or(asset, String::as_str)));
    let base = web_sys::window().and_then(|window| window.document()?.base_uri().ok()?).unwrap_or_default();
    Url::new_with_base(&path, &base).map_or(path, |url| url.href())
}

fn published_names() -> Option<HashMap<String, String>> {
    serde_json::from_str(&web_sys::window()?.document()?.get_element_by_id("assets")?.text_content()?).ok()
}
