//! The page's side: loads the module on first need, and gives it orders.

use super::Order;
use crate::assets;
use crate::course::class::gradebook::{Download, Record};
use crate::course::class::roster::{Entry, Submission};
use crate::course::embed::Scorm;
use crate::course::files::{Content, Files};
use crate::course::lesson::{Fault, Lesson};
use crate::course::plan::Plan;
use crate::finding::Text;
use crate::request::Request;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

pub async fn read_lesson(files: Files) -> Result<Lesson, Fault> {
    ask(Order::ReadLesson(files)).await?
}

/// The plan goes as JSON, which the page already writes to store it.
pub async fn write_lesson(plan: Plan, data: Files) -> Result<Lesson, Fault> {
    ask(Order::WriteLesson { plan: serde_json::to_string(&plan).unwrap_or_default(), data }).await?
}

pub async fn lesson_zip(files: Files) -> Result<Content, Text> {
    ask(Order::LessonZip { files, unix_seconds: unix_seconds() }).await?
}

/// The files to fetch beside a lesson's document.
pub async fn needed_files(name: String, document: Content, language: String) -> Result<Vec<String>, Text> {
    ask(Order::NeededFiles { name, document, language }).await
}

/// As `files::unwrapped`. The outer error is the lab's fault, and the inner one that of the files.
pub async fn unwrapped(given: Files) -> Result<Result<Files, Text>, Text> {
    ask(Order::Unwrap(given)).await
}

pub async fn class_in(entries: Vec<Entry>) -> Result<Vec<Submission>, Text> {
    ask(Order::ClassIn(entries)).await
}

/// As `roster::group_zip`, with errors as for `unwrapped`.
pub async fn class_in_zip(name: String, tail: Content, length: u64) -> Result<Result<Vec<Submission>, Text>, Text> {
    ask(Order::ClassInZip { name, tail, length }).await
}

/// As `Submission::files`, with errors as for `unwrapped`.
pub async fn files_of(submission: Submission, stored: Vec<Option<Content>>) -> Result<Result<Files, Text>, Text> {
    ask(Order::FilesOf(submission, stored)).await
}

pub async fn class_download(download: Download, title: String, records: Vec<Record>) -> Result<Content, Text> {
    ask(Order::ClassDownload { download, title, records, unix_seconds: unix_seconds() }).await?
}

/// The outer error is the lab's fault, and the inner one that of the program.
pub async fn cluster_zip(request: Request, left_out: Vec<String>) -> Result<Result<Content, Text>, Text> {
    ask(Order::ClusterZip { request, left_out, unix_seconds: unix_seconds() }).await
}

pub async fn scorm_zip(package: Scorm) -> Result<Content, Text> {
    ask(Order::ScormZip { package, unix_seconds: unix_seconds() }).await?
}

/// Now, on the clock that is furthest behind: a zip's times have no zone, and `make` warns of one in the future.
fn unix_seconds() -> i64 {
    (js_sys::Date::now() / 1000.0) as i64 - 12 * 3600
}

async fn ask<Answer: DeserializeOwned>(order: Order) -> Result<Answer, Text> {
    match deliver(order).await.ok().and_then(|answer| postcard::from_bytes(&answer).ok()) {
        Some(answer) => Ok(answer),
        None => Err(assets::fetch_afresh(&["formats.js", "formats.wasm"]).await),
    }
}

async fn deliver(order: Order) -> Result<Vec<u8>, JsValue> {
    assets::load_glue("formats").await?;
    let module = JsFuture::from(start(&assets::url("formats.wasm"))?).await?;
    module.unchecked_into::<Module>().serve(&postcard::to_stdvec(&order).map_err(JsError::from)?)
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = formats_glue)]
    fn start(address: &str) -> Result<js_sys::Promise, JsValue>;

    type Module;
    #[wasm_bindgen(method, catch)]
    fn serve(this: &Module, order: &[u8]) -> Result<Vec<u8>, JsValue>;
}
