//! `mpilab.mark`, which graders call.

use super::announcing::outcome;
use super::loading;
use crate::course::formats;
use crate::course::language::ENGLISH;
use crate::course::lesson::{Fault, Lesson};
use crate::course::link::Source;
use crate::course::marking::submission::{mark_submission, prove};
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
    let call = move |lesson, files| future_to_promise(mark(lab.runner(), lesson, files));
    let call = Closure::<dyn Fn(JsValue, JsValue) -> Promise>::new(call).into_js_value();
    Reflect::get(&js_sys::global(), &"mpilab".into()).and_then(|api| Reflect::set(&api, &"mark".into(), &call)).ok();
}

/// Without `files` it marks the exercise's own solutions or answers, to prove the exercise sound.
async fn mark(
    run: impl Fn(Request) -> LocalBoxFuture<'static, Report>,
    lesson: JsValue,
    files: JsValue,
) -> Result<JsValue, JsValue> {
    let (lesson, wording) = (read_lesson(&lesson).await?, Wording::english());
    let exercise = lesson.settings.exercise.as_ref().ok_or_else(|| refusal(text!("lesson-no-exercise")))?;
    let run = |request| run(request).boxed_local();
    let verdict = match files.is_undefined() {
        true => prove(&lesson, exercise, &run).await,
        false => match formats::unwrapped(read(&files, FILES)?).await.map_err(refusal)? {
            Ok(files) => mark_submission(&lesson, exercise, files, &run).await,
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
    lesson.map_err(refusal)
}

fn read<T: DeserializeOwned>(value: &JsValue, rule: &str) -> Result<T, JsValue> {
    let json = JSON::stringify(value)?.as_string().unwrap_or_default();
    serde_json::from_slice(json.as_bytes()).map_err(|_| js_sys::TypeError::new(&format!("mpilab.mark: {rule}")).into())
}

fn refusal(fault: impl Into<Fault>) -> JsValue {
    js_sys::Error::new(&fault.into().worded(&Wording::english())).into()
}
