//! CodeMirror, through `www/editor.js`.

use crate::check::Severity;
use crate::toolchain::source_text;
use crate::ui::state::{Action, File, Language, ProjectAction};
use serde::Serialize;
use wasm_bindgen::prelude::*;
use web_sys::Element;
use yew::prelude::*;

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    /// `None` hides the editor.
    pub file: Option<File>,
    pub label: String,
    /// `None` keeps those on show.
    pub diagnostics: Option<Vec<Diagnostic>>,
    pub marks: Vec<Mark>,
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
    fn new(parent: &Element, on_edit: &JsValue) -> CodeMirror;
    #[wasm_bindgen(method, js_class = Editor)]
    fn open(this: &CodeMirror, id: u32, source: &str, language: &str, label: &str);
    #[wasm_bindgen(method, js_class = Editor)]
    fn diagnose(this: &CodeMirror, json: &str);
    #[wasm_bindgen(method, js_class = Editor)]
    fn mark(this: &CodeMirror, json: &str);
}

#[derive(Default)]
pub struct Editor {
    node: NodeRef,
    code_mirror: Option<CodeMirror>,
    shown: Option<Props>,
}

impl Component for Editor {
    type Message = ();
    type Properties = Props;

    fn create(_: &Context<Editor>) -> Editor {
        Editor::default()
    }

    fn view(&self, context: &Context<Editor>) -> Html {
        html! { <div class="editor" ref={self.node.clone()} hidden={context.props().file.is_none()} /> }
    }

    fn rendered(&mut self, context: &Context<Editor>, _: bool) {
        let props = context.props();
        let (Some(parent), Some(file)) = (self.node.cast::<Element>(), &props.file) else { return };
        let editor = self.code_mirror.get_or_insert_with(|| {
            let send = props.send.clone();
            let on_edit = move |id: u32, text: String| send.emit(Action::Project(ProjectAction::Edit { id, text }));
            CodeMirror::new(&parent, &Closure::<dyn Fn(u32, String)>::new(on_edit).into_js_value())
        });
        let shown = self
            .shown
            .replace(props.clone())
            .filter(|shown| shown.file.as_ref().is_some_and(|shown| shown.id == file.id));
        if shown.as_ref().is_none_or(|shown| shown.file != props.file || shown.label != props.label) {
            editor.open(file.id, &source_text(&file.bytes), language(file), &props.label);
        }
        if props.diagnostics.is_some() && shown.as_ref().is_none_or(|shown| shown.diagnostics != props.diagnostics) {
            editor.diagnose(&serde_json::to_string(&props.diagnostics).unwrap_or_default());
        }
        if shown.is_none_or(|shown| shown.marks != props.marks) {
            editor.mark(&serde_json::to_string(&props.marks).unwrap_or_default());
        }
    }
}

fn language(file: &File) -> &'static str {
    match file.language() {
        Some(Language::C) => "c",
        Some(Language::Cpp) => "cpp",
        Some(Language::Python) => "python",
        None if file.name.ends_with(".h") || file.name.ends_with(".hpp") => "cpp",
        None => "text",
    }
}
