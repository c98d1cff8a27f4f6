//! Fetches all of the lab for use without a network. `www/page/offline.js` keeps the files.

use crate::finding::Text;
use crate::ui::state::classroom::{ClassroomAction, Offline};
use crate::{assets, text};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use yew::Callback;

#[wasm_bindgen(js_namespace = page_glue)]
extern "C" {
    /// Gives "impossible", "partly", "wholly", or "earlier" if it was an earlier release that was wholly kept.
    #[wasm_bindgen(js_name = startKeeping)]
    async fn start_keeping() -> JsValue;
    /// Gives whether the browser had room, also for the bundles.
    #[wasm_bindgen(js_name = keepFiles, catch)]
    async fn keep_files() -> Result<JsValue, JsValue>;
}

pub fn start(send: Callback<ClassroomAction>) {
    spawn_local(async move {
        send.emit(match start_keeping().await.as_string().as_deref() {
            Some("partly") => ClassroomAction::SetOffline(Offline::Possible),
            Some("wholly") => ClassroomAction::SetOffline(Offline::Ready),
            Some("earlier") => ClassroomAction::KeepOffline,
            _ => ClassroomAction::SetOffline(Offline::Impossible),
        });
    });
}

pub fn keep_everything(send: Callback<ClassroomAction>) {
    let set = send.reform(ClassroomAction::SetOffline);
    spawn_local(
        async move { set.emit(fetch_everything(&set).await.map_or_else(Offline::Failed, |()| Offline::Ready)) },
    );
}

async fn fetch_everything(set: &Callback<Offline>) -> Result<(), Text> {
    let bundles = assets::bundles();
    let tell =
        |done: u64, total: u64| set.emit(Offline::Fetching { percent: (99 * done).checked_div(total).unwrap_or(0) });
    let fetched = assets::download(&bundles.iter().collect::<Vec<_>>(), &tell).await;
    match (fetched.is_ok(), keep_files().await.map(|had_room| had_room.is_truthy())) {
        (true, Ok(true)) => Ok(()),
        (true, Ok(false)) => Err(text!("offline-no-room")),
        _ if super::browser::is_outdated().await => Err(text!("release-replaced")),
        _ => Err(text!("fetch-offline")),
    }
}
