//! The compiler's worker: loads what an order needs, and builds it.

use super::llvm::{WasmLlvm, describe};
use super::{Order, Reply, prebuilt_name};
use crate::assets::{self, Bundle, DownloadError};
use crate::finding::{Finding, Kind, Problem, Severity};
use crate::progress::Progress;
use crate::request::Request;
use crate::toolchain::c::build::Toolchain;
use crate::toolchain::c::problem::BuildProblem;
use crate::toolchain::c::project::Project;
use js_sys::{Function, Uint8Array};
use std::cell::Cell;
use std::collections::BTreeMap;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

/// In bytes. Only a huge static array takes the worker there.
const BLOATED: f64 = 600e6;

struct Loaded {
    llvm: WasmLlvm,
    toolchain: Toolchain,
    sysroots: Vec<String>,
}

thread_local!(static LOADED: Cell<Option<Loaded>> = const { Cell::new(None) });

/// Answers one order of the page, which sends the next only after the last reply.
pub async fn serve(order: &[u8], post: &Function) -> Result<(), JsError> {
    let send = |reply: Reply| {
        let bytes = postcard::to_stdvec(&reply).unwrap_throw();
        post.call1(&JsValue::NULL, &Uint8Array::from(&bytes[..])).unwrap_throw();
    };
    send(build(&postcard::from_bytes(order)?, &|progress| send(Reply::Progress(progress))).await);
    Ok(())
}

/// Compiles a lesson while the site is built. Returns the name and the content of its bundle.
pub async fn compile_ahead(files: JsValue, bundles: JsValue) -> Result<(String, Vec<u8>), JsError> {
    let files: BTreeMap<String, serde_bytes::ByteBuf> = serde_wasm_bindgen::from_value(files)?;
    let bundles: BTreeMap<String, Bundle> = serde_wasm_bindgen::from_value(bundles)?;
    let files = files.into_iter().map(|(name, content)| (name, content.into_vec())).collect();
    let refused = |finding: Box<Finding>| JsError::new(&format!("{:?}", finding.text));
    let project = Project::new(&Request { files, ..Request::default() }).map_err(refused)?;
    let name = prebuilt_name(&project);
    match build(&Order::new(project, |name| bundles.get(name).cloned()), &|_| {}).await {
        Reply::Built { compiled, .. } => Ok((name, postcard::to_stdvec(&compiled)?)),
        Reply::Failed(finding) => Err(refused(finding)),
        Reply::Progress(_) => unreachable!("progress goes to the callback"),
    }
}

async fn build(order: &Order, on_progress: &dyn Fn(Progress)) -> Reply {
    let mut loaded = match load(LOADED.take(), order, on_progress).await {
        Ok(loaded) => loaded,
        Err(finding) => return Reply::Failed(finding),
    };
    on_progress(Progress::Compiling);
    let compiled = loaded.toolchain.build(&order.project);
    let size = (core::arch::wasm32::memory_size::<0>() as f64 * 65536.0) + loaded.llvm.size();
    LOADED.set(Some(loaded));
    Reply::Built { compiled: compiled.into(), bloated: size > BLOATED }
}

async fn load(loaded: Option<Loaded>, order: &Order, on_progress: &dyn Fn(Progress)) -> Result<Loaded, Box<Finding>> {
    let is_missing = |bundle: &&Bundle| !loaded.as_ref().is_some_and(|loaded| loaded.sysroots.contains(&bundle.name));
    let sysroots: Vec<&Bundle> = order.sysroots.iter().filter(is_missing).collect();
    let wanted: Vec<&Bundle> = sysroots.iter().copied().chain(loaded.is_none().then_some(&order.clang)).collect();
    let mut contents = Vec::new();
    if !wanted.is_empty() {
        let on_bytes = |done, total| on_progress(Progress::Downloading { done, total });
        contents = assets::download(&wanted, &on_bytes).await.map_err(|error| error.at(Vec::new()))?;
    }
    let did_not_start = |error: JsValue| BuildProblem::CompilerDidNotStart { reason: describe(&error) }.anywhere();
    let mut loaded = match loaded {
        Some(loaded) => loaded,
        None => {
            let llvm = WasmLlvm::load(&contents.pop().unwrap_throw()).await.map_err(did_not_start)?;
            Loaded { toolchain: Toolchain::new(Box::new(llvm.clone())), llvm, sysroots: Vec::new() }
        }
    };
    for (bundle, content) in sysroots.into_iter().zip(contents) {
        let archive = Uint8Array::new(&JsFuture::from(content.array_buffer()).await.map_err(did_not_start)?).to_vec();
        for (path, bytes) in assets::unpack(&archive).ok_or_else(|| did_not_start(bundle.name.as_str().into()))? {
            loaded.toolchain.install(&path, bytes);
        }
        loaded.sysroots.push(bundle.name.clone());
    }
    Ok(loaded)
}

impl Problem for DownloadError {
    fn class(&self) -> (Kind, Severity) {
        (Kind::Unsupported, Severity::Error)
    }
}
