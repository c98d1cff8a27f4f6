//! `window.mpilab`: requests from JavaScript, and reports as plain JSON.

use super::Lab;
use crate::cluster::Cluster;
use crate::job::channel::property;
use crate::job::{Report, Status, published};
use crate::limits;
use crate::request::Request;
use crate::toolchain::Compiled;
use crate::wording::Wording;
use futures::FutureExt;
use futures::future::LocalBoxFuture;
use js_sys::{Array, JSON, Object, Promise, Reflect, TypeError};
use serde::de::DeserializeOwned;
use serde_bytes::ByteBuf;
use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::future_to_promise;

const FIELDS: [&str; 14] = [
    "files",
    "ranks",
    "main",
    "flags",
    "args",
    "stdin",
    "mode",
    "transport",
    "timeLimitMs",
    "algorithm",
    "schedule",
    "threads",
    "cluster",
    "breakpoints",
];

impl Lab {
    /// Runs requests until the next Stop, which counts from now on, also before the first run and between two.
    pub fn runner(&self) -> impl Fn(Request) -> LocalBoxFuture<'static, Report> + use<> {
        let (lab, stop) = (self.clone(), self.stop_signal());
        move |request| {
            let (lab, stop) = (lab.clone(), stop.clone());
            let run = async move {
                match stop.now_or_never() {
                    Some(_) => {
                        Report::without_run(Status::Stopped, request.ranks.min(limits::SIMULATED_RANKS), Vec::new())
                    }
                    None => lab.run(request, |_| {}).await,
                }
            };
            run.boxed_local()
        }
    }
}

pub fn publish(lab: &Lab) {
    let (running, stopping) = (lab.clone(), lab.clone());
    // Graders compare these messages, so they do not follow the page's language.
    let wording: Rc<LazyCell<Wording>> = Rc::new(LazyCell::new(Wording::english));
    let run = Closure::<dyn Fn(JsValue) -> Promise>::new(move |request: JsValue| {
        let (run, wording, request) = (running.runner(), wording.clone(), read_request(&request));
        future_to_promise(async move {
            let request = request.map_err(|fault| TypeError::new(&format!("mpilab.run: {fault}")))?;
            let report = run(request).await;
            JSON::parse(&serde_json::to_string(&published(&report, &wording)).map_err(|error| error.to_string())?)
        })
    });
    let stop = Closure::<dyn Fn()>::new(move || stopping.stop());
    let compiler = lab.compiler().clone();
    let survey = Closure::<dyn Fn(JsValue) -> Promise>::new(move |request: JsValue| {
        let (compiler, request) = (compiler.clone(), read_request(&request));
        future_to_promise(async move {
            let request = request.map_err(|fault| TypeError::new(&format!("mpilab.survey: {fault}")))?;
            let Compiled { programs, missing, .. } = compiler.compile(&request, |_| {}).await;
            JSON::parse(&serde_json::json!({ "programs": programs, "missing": missing }).to_string())
        })
    });
    let api = Object::new();
    let _ = Reflect::set(&api, &"survey".into(), &survey.into_js_value());
    let _ = Reflect::set(&api, &"run".into(), &run.into_js_value());
    let _ = Reflect::set(&api, &"stop".into(), &stop.into_js_value());
    let _ = Reflect::set(&js_sys::global(), &"mpilab".into(), &api);
}

fn read_request(request: &JsValue) -> Result<Request, String> {
    if !request.is_object() {
        return Err("the request must be an object with `files` and `ranks`".into());
    }
    let mut names = Object::keys(request.unchecked_ref::<Object>()).into_iter().filter_map(|name| name.as_string());
    if let Some(name) = names.find(|name| !FIELDS.contains(&&**name)) {
        return Err(format!("`{name}` is not a field of a request. These are: {}", FIELDS.join(", ")));
    }
    let files = read_files(&property(request, "files"))?;
    let is_plain = |words: &Vec<String>| !words.iter().any(|word| word.contains('\0'));
    let words = "an array of strings without NUL characters";
    let whole = "a whole number from 1";
    let ranks = field(request, "ranks", whole, |ranks: &f64| *ranks >= 1.0 && ranks.fract() == 0.0)?;
    let algorithms = r#""linear", "binomial-tree", "ring" or "recursive-doubling""#;
    let threads = format!("{whole} to {}", limits::THREADS);
    Ok(Request {
        open: None,
        main: field(request, "main", "the name of one of `files`", |main: &String| files.contains_key(main))?,
        files,
        flags: field(request, "flags", words, is_plain)?.unwrap_or_default(),
        ranks: ranks.ok_or(format!("`ranks` must be {whole}"))? as u32,
        args: field(request, "args", words, is_plain)?.unwrap_or_default(),
        stdin: plain_field(request, "stdin", "a string")?,
        mode: plain_field(request, "mode", r#""check" or "fast""#)?,
        transport: plain_field(request, "transport", r#""auto", "shared-memory" or "post-message""#)?,
        time_limit_ms: field(request, "timeLimitMs", "a number above 0", |time: &f64| *time > 0.0)?,
        algorithm: plain_field(request, "algorithm", algorithms)?,
        schedule: plain_field(request, "schedule", "the `schedule` of a finding")?,
        threads: field(request, "threads", &threads, |threads| (1..=limits::THREADS).contains(threads))?,
        cluster: read_cluster(&property(request, "cluster"))?,
        breakpoints: plain_field(request, "breakpoints", "an array of objects with a `file` and a `line`")?,
        spoil: None,
    })
}

/// Through JSON, whose reader sees the fields that it does not know.
fn read_cluster(cluster: &JsValue) -> Result<Option<Cluster>, String> {
    if let Some(name) = cluster.as_string() {
        let unknown = || format!("`cluster` must be an object with its figures, or one of: {}", Cluster::names());
        return Cluster::named(&name).map(Some).ok_or_else(unknown);
    }
    let Some(text) = JSON::stringify(cluster).ok().and_then(|text| text.as_string()) else { return Ok(None) };
    let cluster: Option<Cluster> = serde_json::from_str(&text).map_err(|error| format!("`cluster`: {error}"))?;
    match cluster.and_then(|cluster| cluster.bad_figure()) {
        Some((name, least, most)) => Err(format!("`cluster.{name}` must be from {least} to {most}")),
        None => Ok(cluster),
    }
}

fn read_files(files: &JsValue) -> Result<BTreeMap<String, Vec<u8>>, String> {
    let entries = if files.is_object() && !Array::is_array(files) {
        Object::entries(files.unchecked_ref())
    } else {
        Array::new()
    };
    if entries.length() == 0 {
        return Err("`files` must be an object that maps at least one file name to its content".into());
    }
    let read = |entry: JsValue| {
        let entry: Array = entry.unchecked_into();
        let (name, content) = (entry.get(0).as_string().unwrap_or_default(), entry.get(1));
        let bytes = match content.as_string() {
            Some(text) => Ok(text.into_bytes()),
            None => serde_wasm_bindgen::from_value(content).map(ByteBuf::into_vec),
        };
        let bytes = bytes.map_err(|_| format!("`files[{name:?}]` must be a string or a Uint8Array"))?;
        Ok((name, bytes))
    };
    entries.into_iter().map(read).collect()
}

/// `None` if the request leaves it out.
fn field<T: DeserializeOwned>(
    request: &JsValue,
    name: &str,
    expected: &str,
    is_valid: impl Fn(&T) -> bool,
) -> Result<Option<T>, String> {
    let value = serde_wasm_bindgen::from_value::<Option<T>>(property(request, name)).ok();
    value.filter(|value| value.as_ref().is_none_or(is_valid)).ok_or_else(|| format!("`{name}` must be {expected}"))
}

fn plain_field<T: DeserializeOwned + Default>(request: &JsValue, name: &str, expected: &str) -> Result<T, String> {
    Ok(field(request, name, expected, |_| true)?.unwrap_or_default())
}
