//! CodeMirror, through `www/editor.js`. It loads after the first picture, and a plain field stands in until then.

use super::controls;
use super::hover::Hover;
use crate::assets;
use crate::finding::Severity;
use crate::language::{Language, is_header};
use crate::toolchain::source_text;
use crate::ui::state::{Action, File, InspectAction, ProjectAction};
use gloo_timers::future::TimeoutFuture;
use serde::Serialize;
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlTextAreaElement};
use yew::prelude::*;

/// Time for the first picture to be drawn, which Yew may spread over several tasks.
const HEAD_START_MS: u32 = 30;

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    /// `None` hides the editor.
    pub file: Option<File>,
    pub label: String,
    pub diagnostics: Vec<Diagnostic>,
    pub marks: Vec<Mark>,
    pub hover: Option<Hover>,
    /// The first picture is on its way, and should have the network to itself.
    pub should_wait: bool,
    pub send: Callback<Action>,
}

#[derive(Clone, PartialEq, Serialize)]
pub struct Diagnostic {
    pub line: u32,
    pub severity: Severity,
    pub message: String,
}

/// Lines to highlight: the current call's, or with a severity a finding's.
#[derive(Clone, PartialEq, Serialize)]
pub struct Mark {
    pub first: u32,
    pub last: u32,
    pub severity: Option<Severity>,
}

#[wasm_bindgen(js_namespace = editor_glue)]
extern "C" {
    #[wasm_bindgen(js_name = Editor)]
    type CodeMirror;
    #[wasm_bindgen(constructor, js_class = Editor)]
    fn new(parent: &Element, on_edit: &JsValue, on_toggle: &JsValue, texts_of: &JsValue) -> CodeMirror;
    #[wasm_bindgen(method, js_class = Editor)]
    fn open(this: &CodeMirror, id: u32, source: &str, language: &str, label: &str);
    #[wasm_bindgen(method, js_class = Editor)]
    fn diagnose(this: &CodeMirror, json: &str);
    #[wasm_bindgen(method, js_class = Editor)]
    fn mark(this: &CodeMirror, json: &str, should_scroll: bool);
    #[wasm_bindgen(method, js_class = Editor, js_name = showBreakpoints)]
    fn show_breakpoints(this: &CodeMirror, lines: &[u32]);
    #[wasm_bindgen(method, js_class = Editor, js_name = takeFocus)]
    fn take_focus(this: &CodeMirror, from: u32, to: u32);
}

#[derive(Default)]
pub struct Editor {
    node: NodeRef,
    stand_in: NodeRef,
    is_requested: bool,
    is_loaded: bool,
    /// Of the stand-in, if that had the focus when it left.
    selection: Option<(u32, u32)>,
    code_mirror: Option<CodeMirror>,
    shown: Option<Props>,
    /// The latest, for CodeMirror to ask.
    hover: Rc<RefCell<Option<Hover>>>,
}

impl Component for Editor {
    /// CodeMirror has loaded.
    type Message = ();
    type Properties = Props;

    fn create(_: &Context<Editor>) -> Editor {
        Editor::default()
    }

    fn update(&mut self, _: &Context<Editor>, (): ()) -> bool {
        let focused = self.stand_in.cast::<HtmlTextAreaElement>().filter(|field| field.matches(":focus") == Ok(true));
        self.selection = focused.and_then(|field| field.selection_start().ok()?.zip(field.selection_end().ok()?));
        self.is_loaded = true;
        true
    }

    fn view(&self, context: &Context<Editor>) -> Html {
        let props = context.props();
        let stand_in = props.file.as_ref().filter(|_| !self.is_loaded).map(|&File { id, ref bytes, .. }| {
            let edit = move |event: InputEvent| Action::Project(ProjectAction::Edit { id, text: controls::value(&event) });
            html! {
                <textarea ref={self.stand_in.clone()} class="plain-editor" aria-label={props.label.clone()} spellcheck="false"
                    value={source_text(bytes)} oninput={props.send.reform(edit)} />
            }
        });
        let is_hidden = props.file.is_none() || !self.is_loaded;
        html! { <>{ stand_in.unwrap_or_default() }<div class="editor" ref={self.node.clone()} hidden={is_hidden} /></> }
    }

    fn rendered(&mut self, context: &Context<Editor>, _: bool) {
        let props = context.props();
        if !props.should_wait && !std::mem::replace(&mut self.is_requested, true) {
            wasm_bindgen_futures::spawn_local(load(context.link().callback(|()| ()), props.send.clone()));
        }
        let (Some(parent), Some(file), true) = (self.node.cast::<Element>(), &props.file, self.is_loaded) else {
            return;
        };
        let editor = self.code_mirror.get_or_insert_with(|| {
            let send = props.send.clone();
            let on_edit = move |id: u32, text: String| send.emit(Action::Project(ProjectAction::Edit { id, text }));
            let (send, hover) = (props.send.clone(), self.hover.clone());
            let on_toggle = move |id: u32, line: u32| send.emit(Action::Inspect(InspectAction::Toggle { id, line }));
            let texts_of = move |name: String| hover.borrow().as_ref().map(|it| it.texts(&name)).unwrap_or_default();
            CodeMirror::new(
                &parent,
                &Closure::<dyn Fn(u32, String)>::new(on_edit).into_js_value(),
                &Closure::<dyn Fn(u32, u32)>::new(on_toggle).into_js_value(),
                &Closure::<dyn Fn(String) -> Vec<String>>::new(texts_of).into_js_value(),
            )
        });
        self.hover.replace(props.hover.clone());
        let shown = self
            .shown
            .replace(props.clone())
            .filter(|shown| shown.file.as_ref().is_some_and(|shown| shown.id == file.id));
        if shown.as_ref().is_none_or(|shown| shown.file != props.file || shown.label != props.label) {
            editor.open(file.id, &source_text(&file.bytes), language(file), &props.label);
            editor.show_breakpoints(&file.breakpoints);
        }
        let is_edited = shown.as_ref().is_some_and(|shown| shown.file != props.file);
        if is_edited || shown.as_ref().is_none_or(|shown| shown.diagnostics != props.diagnostics) {
            editor.diagnose(&serde_json::to_string(&props.diagnostics).unwrap_or_default());
        }
        if is_edited || shown.is_none_or(|shown| shown.marks != props.marks) {
            editor.mark(&serde_json::to_string(&props.marks).unwrap_or_default(), !is_edited);
        }
        if let Some((from, to)) = self.selection.take() {
            editor.take_focus(from, to);
        }
    }
}

async fn load(on_load: Callback<()>, send: Callback<Action>) {
    TimeoutFuture::new(HEAD_START_MS).await;
    if assets::load_glue("editor").await.is_err() {
        let reason = assets::fetch_afresh(&["editor.js"]).await;
        if assets::load_glue("editor").await.is_err() {
            return send.emit(Action::alert(reason));
        }
    }
    on_load.emit(());
}

fn language(file: &File) -> &'static str {
    match file.language() {
        Some(Language::C) => "c",
        Some(Language::Cpp) => "cpp",
        Some(Language::Python) => "python",
        None if is_header(&file.name) => "cpp",
        None => "text",
    }
}
