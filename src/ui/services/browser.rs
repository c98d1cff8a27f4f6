//! What the classroom needs from the browser. `www/page/classroom.js` is the other half.

use crate::ui::state::classroom::Address;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = page_glue)]
extern "C" {
    pub fn parameter(name: &str) -> Option<String>;
    #[wasm_bindgen(js_name = setParameter)]
    pub fn set_parameter(name: &str, value: Option<&str>);
    fn fragment() -> String;
    /// As JSON, as `replace_address` takes it.
    #[wasm_bindgen(js_name = bookmarkInHistory)]
    fn bookmark_in_history() -> String;
    #[wasm_bindgen(js_name = addToHistory)]
    pub fn add_to_history();
    /// `parameters` is a JSON object. Others stay as they are.
    #[wasm_bindgen(js_name = replaceAddress)]
    pub fn replace_address(parameters: &str, fragment: &str, bookmark: &str);
    /// The lab's address with the `parameters` of a JSON object, and no others.
    #[wasm_bindgen(js_name = addressWith)]
    pub fn address_with(parameters: &str, fragment: &str) -> String;
    /// `address` as it counts from `base`, or as it is if it is none.
    pub fn resolve(address: &str, base: &str) -> String;
    /// `None` for what is no http or https address.
    #[wasm_bindgen(js_name = originOf)]
    pub fn origin_of(address: &str) -> Option<String>;
    pub fn languages() -> Vec<String>;
    #[wasm_bindgen(js_name = setLanguage)]
    pub fn set_language(language: &str);
    #[wasm_bindgen(js_name = formatTime)]
    pub fn format_time(milliseconds: f64) -> String;
    #[wasm_bindgen(js_name = fileName)]
    pub fn file_name(address: &str) -> Option<String>;
    /// Gives the bytes, the status of a refusal, or null past `most` bytes.
    #[wasm_bindgen(js_name = fetchFile, catch)]
    pub async fn fetch_file(address: &str, beside: Option<&str>, most: usize) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(js_name = tellParent)]
    pub fn tell_parent(json: &str);
    #[wasm_bindgen(js_name = warnBeforeLeaving)]
    pub fn warn_before_leaving(warns: bool);
    #[wasm_bindgen(js_name = showModal)]
    pub fn show_modal(dialog: &web_sys::Element);
    #[wasm_bindgen(js_name = whenOutOfSight)]
    pub fn when_out_of_sight(then: &JsValue);
    /// Once the page is redrawn.
    #[wasm_bindgen(js_name = focusIfLost)]
    pub fn focus_if_lost(selector: &str);
    /// Likewise.
    #[wasm_bindgen(js_name = scrollTo)]
    pub fn scroll_to(selector: &str);
    /// Copies the text of the field with this id.
    pub fn copy(id: &str) -> bool;
    #[wasm_bindgen(js_name = openTab)]
    pub fn open_tab(address: &str);
    pub fn reload();
    #[wasm_bindgen(js_name = isOutdated)]
    async fn ask_if_outdated() -> JsValue;
}

/// Whether the site now has another release than this page's.
pub async fn is_outdated() -> bool {
    ask_if_outdated().await.is_truthy()
}

pub fn address() -> Address {
    let [lesson, ranks, cluster, threads, embed, code] =
        ["lesson", "ranks", "cluster", "threads", "embed", "code"].map(parameter);
    Address {
        lesson,
        ranks,
        cluster,
        threads,
        embed,
        code,
        fragment: fragment(),
        bookmark: serde_json::from_str(&bookmark_in_history()).ok(),
    }
}
