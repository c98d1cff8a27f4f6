//! Downloads large assets, which come as gzip pieces, and keeps them in the browser's cache.

use futures::future::try_join_all;
use js_sys::{Array, Promise, Reflect, Uint8Array};
use serde::{Deserialize, Serialize};
use std::cell::Cell;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, Cache, CacheStorage, ReadableStreamDefaultReader, RequestCache, RequestInit, Response};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Bundle {
    pub name: String,
    pub pieces: Vec<Piece>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Piece {
    pub url: String,
    /// Its length as served.
    pub packed: u64,
    /// Its length once inflated.
    pub size: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum DownloadError {
    /// No answer, or one that broke off.
    DownloadCut {
        url: String,
    },
    /// A release has replaced the one that this page belongs to.
    DownloadGone {
        url: String,
    },
    DownloadRefused {
        url: String,
        status: u16,
    },
    DownloadDamaged {
        url: String,
    },
}

/// The content of each bundle. `on_progress` hears the bytes done and in all, unless the cache has everything.
pub async fn download(bundles: &[&Bundle], on_progress: &dyn Fn(u64, u64)) -> Result<Vec<Blob>, DownloadError> {
    let _turn = Turn::wait().await;
    let mut found = Vec::new();
    let mut total = 0;
    for bundle in bundles {
        let shelf = Shelf::open(bundle).await;
        let mut kept = Vec::new();
        for piece in &bundle.pieces {
            let content = shelf.get(piece).await;
            total += if content.is_none() { piece.packed } else { 0 };
            kept.push((piece, content));
        }
        found.push((shelf, kept));
    }
    let done = Cell::new(0);
    let on_bytes = |count: u64| {
        done.set(done.get() + count);
        on_progress(done.get().min(total), total);
    };
    try_join_all(found.into_iter().map(async |(shelf, kept)| {
        let parts = try_join_all(kept.into_iter().map(async |(piece, content)| match content {
            Some(content) => Ok(content),
            None => Ok(shelf.put(piece, fetch_piece(piece, &on_bytes).await?).await),
        }));
        Ok(Blob::new_with_blob_sequence(&parts.await?.into_iter().collect::<Array>()).unwrap_throw())
    }))
    .await
}

/// Whether [`download`] would find all of these in the cache.
pub async fn are_kept(bundles: impl Iterator<Item = &Bundle>) -> bool {
    for bundle in bundles {
        let shelf = Shelf::open(bundle).await;
        for piece in &bundle.pieces {
            if shelf.get(piece).await.is_none() {
                return false;
            }
        }
    }
    true
}

/// The files of a bundle that holds several: a line of JSON with their names and lengths, then their bytes.
pub fn unpack(archive: &[u8]) -> Option<Vec<(String, &[u8])>> {
    places(archive)?.into_iter().map(|(name, bytes)| Some((name, archive.get(bytes)?))).collect()
}

/// Where each file lies in such a bundle, of which the first line is enough.
pub fn places(archive: &[u8]) -> Option<Vec<(String, std::ops::Range<usize>)>> {
    let mut end = archive.iter().position(|&byte| byte == b'\n')? + 1;
    let index: Vec<(String, usize)> = serde_json::from_slice(&archive[..end]).ok()?;
    let mut take = |length| {
        end += length;
        end - length..end
    };
    Some(index.into_iter().map(|(name, length)| (name, take(length))).collect())
}

async fn fetch_piece(piece: &Piece, on_bytes: &dyn Fn(u64)) -> Result<Blob, DownloadError> {
    let url = || piece.url.clone();
    let cut = |_| DownloadError::DownloadCut { url: url() };
    let options = RequestInit::new();
    // The HTTP cache would hand a damaged piece to every retry.
    options.set_cache(if Shelf::storage().is_some() { RequestCache::NoStore } else { RequestCache::NoCache });
    let response: Response = settled(fetch(&piece.url, &options)).await.map_err(cut)?;
    match response.status() {
        200 => {}
        404 | 410 => return Err(DownloadError::DownloadGone { url: url() }),
        status => return Err(DownloadError::DownloadRefused { url: url(), status }),
    }
    let packed = read_body(&response, on_bytes).await.map_err(cut)?;
    // gzip checks its own length and checksum.
    let content = inflate(&packed).await.ok().filter(|content| content.size() == piece.size as f64);
    content.ok_or_else(|| DownloadError::DownloadDamaged { url: url() })
}

async fn read_body(response: &Response, on_bytes: &dyn Fn(u64)) -> Result<Blob, JsValue> {
    let reader = ReadableStreamDefaultReader::new(&response.body().ok_or(JsValue::NULL)?)?;
    let chunks = Array::new();
    while let Ok(chunk) = Reflect::get(&JsFuture::from(reader.read()).await?, &"value".into())?.dyn_into::<Uint8Array>()
    {
        on_bytes(chunk.length().into());
        chunks.push(&chunk);
    }
    Blob::new_with_u8_array_sequence(&chunks)
}

async fn inflate(packed: &Blob) -> Result<Blob, JsValue> {
    let inflated = packed.stream().pipe_through(DecompressionStream::new("gzip").unchecked_ref());
    settled(Response::new_with_opt_readable_stream(Some(&inflated))?.blob()?).await
}

/// The inflated pieces of one bundle in the Cache API. Storage may be blocked or full, which only costs time.
struct Shelf(Option<Cache>);

impl Shelf {
    fn storage() -> Option<CacheStorage> {
        Reflect::get(&js_sys::global(), &"caches".into()).ok()?.dyn_into().ok()
    }

    /// Also removes the pieces of earlier releases.
    async fn open(bundle: &Bundle) -> Shelf {
        let open = async {
            let (site, _) = bundle.pieces.first()?.url.rsplit_once('/')?;
            let cache: Cache = settled(Shelf::storage()?.open(&format!("mpilab {site}/{}", bundle.name))).await.ok()?;
            for request in settled::<Array>(cache.keys()).await.ok()? {
                let url = request.unchecked_into::<web_sys::Request>().url();
                if bundle.pieces.iter().all(|piece| piece.url != url) {
                    JsFuture::from(cache.delete_with_str(&url)).await.ok()?;
                }
            }
            Some(cache)
        };
        Shelf(open.await)
    }

    async fn get(&self, piece: &Piece) -> Option<Blob> {
        let response: Response = settled(self.0.as_ref()?.match_with_str(&piece.url)).await.ok()?;
        settled::<Blob>(response.blob().ok()?).await.ok().filter(|content| content.size() == piece.size as f64)
    }

    async fn put(&self, piece: &Piece, content: Blob) -> Blob {
        if let (Some(cache), Ok(response)) = (&self.0, Response::new_with_opt_blob(Some(&content))) {
            JsFuture::from(cache.put_with_str(&piece.url, &response)).await.ok();
        }
        content
    }
}

/// While this lives, the site's other tabs and frames wait, and then find the download in the cache.
struct Turn {
    _held: futures::channel::oneshot::Sender<()>,
}

impl Turn {
    async fn wait() -> Turn {
        let (held, released) = futures::channel::oneshot::channel();
        let (grant, granted) = futures::channel::oneshot::channel();
        let hold = Closure::once_into_js(move || {
            grant.send(()).ok();
            wasm_bindgen_futures::future_to_promise(async { Ok(released.await.is_ok().into()) })
        });
        // Locks are missing or refused just where the cache is too.
        if let Ok(request) = request_lock("mpilab download", &hold) {
            futures::future::select(granted, JsFuture::from(request)).await;
        }
        Turn { _held: held }
    }
}

pub(super) async fn settled<T: JsCast>(promise: Promise) -> Result<T, JsValue> {
    JsFuture::from(promise).await?.dyn_into()
}

#[wasm_bindgen]
extern "C" {
    pub(super) fn fetch(url: &str, options: &RequestInit) -> Promise;
    #[wasm_bindgen(catch, js_namespace = ["navigator", "locks"], js_name = request)]
    fn request_lock(name: &str, hold: &JsValue) -> Result<Promise, JsValue>;

    type DecompressionStream;
    #[wasm_bindgen(constructor)]
    fn new(format: &str) -> DecompressionStream;
}
