//! What the page needs from the browser beyond its own elements. `www/page.js` is the other half.

use super::state::{Action, Notice, ProjectAction, RunAction};
use crate::limits;
use crate::picture::Size;
use gloo_events::{EventListener, EventListenerOptions};
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{DragEvent, Element, File, FileList, KeyboardEvent};
use yew::Callback;

#[wasm_bindgen(js_namespace = page_glue)]
extern "C" {
    #[wasm_bindgen(js_name = toggleTheme)]
    pub fn toggle_theme();
    pub fn download(name: &str, bytes: &[u8]);
    /// Calls `then` at once or, if a mouse button is down, after the click that it makes.
    #[wasm_bindgen(js_name = afterAnyClick)]
    pub fn after_any_click(then: &JsValue);
    #[wasm_bindgen(js_name = savePicture, catch)]
    pub async fn save_picture(figure: &Element, name: &str, format: &str) -> Result<(), JsValue>;
    /// Gives the function that ends the watch.
    #[wasm_bindgen(js_name = watchWidth)]
    fn watch_width(element: &Element, on_width: &Closure<dyn Fn(f64)>) -> js_sys::Function;
    #[wasm_bindgen(js_name = revealSelection)]
    pub fn reveal_selection(drawing: &Element);
}

/// Tells an element's width at once and on every change, until it is dropped.
pub struct WidthWatch {
    end: js_sys::Function,
    _on_width: Closure<dyn Fn(f64)>,
}

impl WidthWatch {
    pub fn new(element: &Element, on_width: impl Fn(f64) + 'static) -> WidthWatch {
        let on_width = Closure::new(on_width);
        WidthWatch { end: watch_width(element, &on_width), _on_width: on_width }
    }
}

impl Drop for WidthWatch {
    fn drop(&mut self) {
        self.end.call0(&JsValue::NULL).ok();
    }
}

/// Unlike `innerHeight`, its height stays as it is while a phone's address bar comes and goes.
pub fn window_size() -> Size {
    let root = web_sys::window().and_then(|window| window.document()?.document_element());
    root.map(|root| Size { width: root.client_width().into(), height: root.client_height().into() }).unwrap_or_default()
}

/// Ctrl+Enter runs, and files can be dropped anywhere on the page.
pub fn listen(send: &Callback<Action>) -> Vec<EventListener> {
    let Some(window) = web_sys::window() else { return Vec::new() };
    let listen = |name: &'static str| {
        let send = send.clone();
        EventListener::new_with_options(&window, name, EventListenerOptions::enable_prevent_default(), move |event| {
            let key = event.dyn_ref::<KeyboardEvent>();
            if key.is_some_and(|key| key.key() == "Enter" && (key.ctrl_key() || key.meta_key())) {
                event.prevent_default();
                if !key.is_some_and(KeyboardEvent::repeat) {
                    send.emit(Action::Run(RunAction::Start));
                }
            }
            let dragged = event.dyn_ref::<DragEvent>().and_then(DragEvent::data_transfer);
            if let Some(dragged) = dragged.filter(|dragged| dragged.types().includes(&"Files".into(), 0)) {
                event.prevent_default();
                upload(files_of(dragged.files().filter(|_| name == "drop")), &send);
            }
        })
    };
    ["keydown", "dragover", "drop"].map(listen).into()
}

pub fn files_of(list: Option<FileList>) -> Vec<File> {
    list.iter().flat_map(|list| (0..list.length()).filter_map(|index| list.get(index))).collect()
}

pub async fn content_of(file: &File) -> Option<Vec<u8>> {
    Some(Uint8Array::new(&JsFuture::from(file.array_buffer()).await.ok()?).to_vec())
}

pub fn upload(chosen: Vec<File>, send: &Callback<Action>) {
    let send = send.clone();
    spawn_local(async move {
        let (mut files, mut fault) = (Vec::new(), None);
        let mut room = limits::UPLOAD as f64;
        for file in chosen {
            if file.size() > room {
                fault = Some(Notice::too_large(file.name()));
            } else if let Some(content) = content_of(&file).await {
                room -= file.size();
                files.push((file.name(), content));
            } else {
                fault = Some(Notice::FileUnreadable { name: file.name() });
            }
        }
        if !files.is_empty() {
            send.emit(Action::Project(ProjectAction::Upload(files)));
        }
        if fault.is_some() {
            send.emit(Action::Notify(fault));
        }
    });
}
