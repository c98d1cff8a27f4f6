//! Fetches Python for the ranks, which have no network, and compiles its modules once for all of them.

use crate::assets::{self, DownloadError};
use crate::finding::{Finding, Problem};
use crate::job::JobProblem;
use crate::job::channel::reason;
use crate::progress::Progress;
use futures::future::try_join_all;
use js_sys::{Array, Object, Uint8Array, WebAssembly};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::Blob;

/// The list of a bundle's files lies within so many bytes of its start.
const LONGEST_INDEX: i32 = 16 << 10;

/// The script that a Python rank's worker needs beside the runner's, and the parts for `python_glue.boot`.
pub async fn load(tell: &dyn Fn(Progress)) -> Result<(Blob, Object), Finding> {
    let [script, files] = ["python-script", "python"].map(|name| assets::bundle(name).unwrap_or_default());
    let on_progress = |done, total| tell(Progress::Downloading { done, total });
    let blobs = assets::download(&[&script, &files], &on_progress).await;
    let blobs = blobs.map_err(|error: DownloadError| error.at(Vec::new()))?;
    tell(Progress::Compiling);
    Ok((blobs[0].clone(), parts(&blobs[1]).await.map_err(not_loaded)?))
}

pub fn not_loaded(thrown: JsValue) -> Finding {
    JobProblem::RunnerNotLoaded { reason: reason(&thrown) }.at(Vec::new())
}

async fn parts(archive: &Blob) -> Result<Object, JsValue> {
    let start = JsFuture::from(archive.slice_with_i32_and_i32(0, LONGEST_INDEX)?.array_buffer()).await?;
    let places = assets::places(&Uint8Array::new(&start).to_vec()).ok_or("Python's files are missing")?;
    let entries = try_join_all(places.into_iter().map(async |(name, bytes)| {
        let mut part = JsValue::from(archive.slice_with_i32_and_i32(bytes.start as i32, bytes.end as i32)?);
        if name.ends_with(".wasm") {
            let content = JsFuture::from(part.unchecked_ref::<Blob>().array_buffer()).await?;
            part = JsFuture::from(WebAssembly::compile(&content)).await?;
        }
        Ok::<_, JsValue>(Array::of2(&name.into(), &part))
    }));
    Object::from_entries(&entries.await?.into_iter().collect::<Array>())
}
