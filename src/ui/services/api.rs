//! `mpilab.mark` and `mpilab.markClass`, which graders call.

use super::announcing::outcome;
use super::{class, loading};
use crate::course::formats;
use crate::course::language::ENGLISH;
use crate::course::lesson::{Fault, Lesson};
use crate::course::link::Source;
use crate::course::marking::answers::answers_in;
use crate::course::marking::submission::Examiner;
use crate::course::marking::{CaseResult, Verdict};
use crate::job::{Lab, Report};
use crate::request::Request;
use crate::text;
use crate::wording::Wording;
use futures::FutureExt;
use futures::future::LocalBoxFuture;
use js_sys::{JSON, Promise, Reflect};
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::future_to_promise;

const LESSON: &str =
    r#"`lesson` must be { builtIn: "name" }, { address: "https://…" } or { files: { "lesson.md": … } }"#;
const FILES: &str = r#"`files` must be an object that maps each file's name to a string or to { base64: "…" }"#;

pub fn publish(lab: &Lab) {
    let lab = lab.clone();
    let one = move |lesson, files, _| future_to_promise(mark(lab.clone(), lab.runner(), lesson, files));
    let all = |lesson, files, options| future_to_promise(mark_class(lesson, files, options));
    let api = Reflect::get(&js_sys::global(), &"mpilab".into()).unwrap_or_default();
    type Call = Closure<dyn Fn(JsValue, JsValue, JsValue) -> Promise>;
    for (name, call) in [("mark", Call::new(one)), ("markClass", Call::new(all))] {
        Reflect::set(&api, &name.into(), &call.into_js_value()).ok();
    }
}

async fn mark_class(lesson: JsValue, files: JsValue, options: JsValue) -> Result<JsValue, JsValue> {
    let is_pair = |pair: JsValue| Reflect::get_u32(&pair, 1).is_ok_and(|file| file.is_instance_of::<web_sys::Blob>());
    let files = files.dyn_into::<js_sys::Array>().ok().filter(|files| files.iter().all(is_pair));
    let files =
        files.ok_or_else(|| js_sys::TypeError::new("mpilab.markClass: `files` must be pairs of a path and a Blob"))?;
    class::mark_for_script(read_lesson(&lesson).await?, files, options).await.map_err(refusal)
}

/// Without `files` it marks the exercise's own solutions or answers, to prove the exercise sound.
async fn mark(
    lab: Lab,
    run: impl Fn(Request) -> LocalBoxFuture<'static, Report>,
    lesson: JsValue,
    files: JsValue,
) -> Result<JsValue, JsValue> {
    let (lesson, wording) = (read_lesson(&lesson).await?, Wording::english());
    let examiner = Examiner::new(&lesson);
    let run = |request| run(request).boxed_local();
    let verdict = match files.is_undefined() {
        true => examiner.prove(&run).await,
        false => match formats::unwrapped(read(&files, FILES)?).await.map_err(refusal)? {
            Ok(files) => match answers_in(&lesson, files, &class::survey(&lab)).await {
                Ok(answers) => examiner.best(&answers, &run).await.0,
                Err(reason) => Verdict::unmarked(reason),
            },
            Err(reason) => Verdict::unmarked(reason),
        },
    };
    let mut result = outcome(&verdict, &wording);
    result["cases"] = verdict.cases.iter().map(|case| case_outcome(case, &wording)).collect();
    JSON::parse(&result.to_string())
}

fn case_outcome(CaseResult { case, failure }: &CaseResult, wording: &Wording) -> serde_json::Value {
    let verdict = Verdict { failure: failure.clone(), ..Verdict::default() };
    let mut result = serde_json::to_value(case).unwrap_or_default();
    result["passed"] = failure.is_none().into();
    result["message"] = outcome(&verdict, wording)["message"].take();
    result
}

async fn read_lesson(lesson: &JsValue) -> Result<Lesson, JsValue> {
    let lesson = match read(lesson, LESSON)? {
        Source::Files(files) => loading::handed_in(files).await,
        source => loading::lesson(&source, ENGLISH).await,
    };
    let lesson = lesson.map_err(refusal)?;
    if lesson.settings.exercise.is_some() { Ok(lesson) } else { Err(refusal(text!("lesson-no-exercise"))) }
}

fn read<T: DeserializeOwned>(value: &JsValue, rule: &str) -> Result<T, JsValue> {
    let json = JSON::stringify(value)?.as_string().unwrap_or_default();
    serde_json::from_slice(json.as_bytes()).map_err(|_| js_sys::TypeError::new(&format!("mpilab.mark: {rule}")).into())
}

fn refusal(fault: impl Into<Fault>) -> JsValue {
    js_sys::Error::new(&fault.into().worded(&Wording::english())).into()
}
