//! The browser's storage. `www/page/storage.js` is the other half.

use crate::course::files::Content;
use crate::course::storage::Storage;
use crate::finding::Text;
use crate::text;
use crate::ui::state::classroom::{ClassroomAction, Keeping};
use futures::FutureExt;
use futures::future::LocalBoxFuture;
use js_sys::{Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use yew::Callback;

#[wasm_bindgen(js_namespace = page_glue)]
extern "C" {
    #[wasm_bindgen(js_name = storageKeys)]
    fn storage_keys() -> Vec<String>;
    #[wasm_bindgen(js_name = getLarge)]
    fn get_large(key: &str) -> Promise;
    #[wasm_bindgen(js_name = setLarge)]
    fn set_large(key: &str, content: Option<Uint8Array>) -> Promise;
    /// Gives "persistent", "likely" or "doubtful".
    #[wasm_bindgen(js_name = keeping)]
    async fn ask_about_keeping(asks_to_persist: bool) -> JsValue;
}

pub async fn keeping(asks_to_persist: bool) -> Keeping {
    match ask_about_keeping(asks_to_persist).await.as_string().as_deref() {
        Some("persistent") => Keeping::Persistent,
        Some("likely") => Keeping::Likely,
        _ => Keeping::Doubtful,
    }
}

pub struct BrowserStorage {
    pub send: Callback<ClassroomAction>,
}

/// Even asking for it throws where it is blocked, as it often is in an iframe.
pub fn local_storage() -> Option<web_sys::Storage> {
    web_sys::window()?.local_storage().ok()?
}

impl Storage for BrowserStorage {
    fn keys(&self) -> Vec<String> {
        local_storage().map(|_| storage_keys()).unwrap_or_default()
    }

    fn get(&self, key: &str) -> Option<String> {
        local_storage()?.get_item(key).ok()?
    }

    fn set(&self, key: &str, value: &str) -> Result<(), Text> {
        local_storage().ok_or(text!("storage-blocked"))?.set_item(key, value).map_err(|_| text!("storage-full"))
    }

    fn remove(&self, key: &str) {
        local_storage().map(|storage| storage.remove_item(key));
    }

    fn get_large(&self, key: &str) -> LocalBoxFuture<'static, Option<Content>> {
        let content =
            |bytes: Result<JsValue, _>| Some(Content(bytes.ok()?.dyn_into::<Uint8Array>().ok()?.to_vec().into()));
        JsFuture::from(get_large(key)).map(content).boxed_local()
    }

    fn set_large(&self, key: &str, content: Option<&Content>) {
        let written = JsFuture::from(set_large(key, content.map(|content| Uint8Array::from(&**content))));
        let (send, is_removal) = (self.send.clone(), content.is_none());
        spawn_local(async move {
            if written.await.is_err() && !is_removal {
                let refusal = if local_storage().is_some() { text!("storage-full") } else { text!("storage-blocked") };
                send.emit(ClassroomAction::Alert(Some(refusal.into())));
            }
        });
    }

    fn now_ms(&self) -> u64 {
        js_sys::Date::now() as u64
    }

    fn unique_name(&self) -> String {
        format!("{:x}-{:x}", self.now_ms(), (js_sys::Math::random() * f64::from(u32::MAX)) as u32)
    }
}
