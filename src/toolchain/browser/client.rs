//! The page's handle on the compiler. It answers from memory or from the site where it can, and else asks the worker.

use super::{Order, Reply, prebuilt_name};
use crate::assets;
use crate::finding::{Kind, Problem};
use crate::language::Engine;
use crate::limits::COMPILE_TIME_MS;
use crate::progress::Progress;
use crate::request::Request;
use crate::toolchain::c::problem::BuildProblem;
use crate::toolchain::c::project::Project;
use crate::toolchain::recent::Recent;
use crate::toolchain::{Compiled, python};
use futures::channel::mpsc;
use futures::future::{Either, pending, select};
use futures::lock::Mutex;
use futures::{FutureExt, StreamExt};
use gloo_events::EventListener;
use gloo_timers::future::TimeoutFuture;
use js_sys::{Array, Uint8Array};
use std::cell::RefCell;
use std::pin::pin;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::{ErrorEvent, MessageEvent};

const WORKER_FILES: [&str; 3] = ["compiler.js", "compiler.bindgen.js", "compiler.wasm"];

/// Clones share one worker, which starts on first need.
#[derive(Clone)]
pub struct Compiler(Rc<Shared>);

struct Shared {
    /// Whoever compiles takes the worker out, and puts it back if it is still sound.
    worker: Mutex<Option<Worker>>,
    recent: RefCell<Recent<Compiled>>,
}

impl Default for Compiler {
    fn default() -> Compiler {
        Compiler(Rc::new(Shared { worker: Mutex::new(None), recent: RefCell::new(Recent::new(32 << 20)) }))
    }
}

impl Compiler {
    /// Dropping the future stops the compiler.
    pub async fn compile(&self, request: &Request, on_progress: impl Fn(Progress)) -> Compiled {
        if request.engine() == Engine::Python {
            return python::compile(request);
        }
        let mut project = match Project::new(request) {
            Ok(project) => project,
            Err(finding) => return Compiled::failed(*finding),
        };
        loop {
            let compiled = self.build(project.clone(), &on_progress).await;
            if !project.add_included(request, &compiled.missing) {
                return compiled;
            }
        }
    }

    async fn build(&self, project: Project, on_progress: &impl Fn(Progress)) -> Compiled {
        let key = project.key();
        let remembered = || self.0.recent.borrow_mut().get(key);
        if let Some(compiled) = remembered() {
            return compiled;
        }
        // If this fails, the compiler can still do the job or say what is wrong.
        if let Some(compiled) = assets::decoded(&prebuilt_name(&project)).await {
            return self.remember(key, compiled);
        }
        on_progress(Progress::Compiling);
        let mut slot = self.0.worker.lock().await;
        if let Some(compiled) = remembered() {
            return compiled;
        }
        let reply = async {
            let mut worker = slot.take().map_or_else(Worker::start, Ok)?;
            Ok::<_, BuildProblem>((worker.ask(&Order::new(project, assets::bundle), on_progress).await?, worker))
        };
        match reply.await {
            Ok((Reply::Built { compiled, bloated }, worker)) => {
                assets::keep_offline(&WORKER_FILES);
                *slot = (!bloated).then_some(worker);
                self.remember(key, *compiled)
            }
            Ok((Reply::Failed(finding), _)) => Compiled::failed(*finding),
            Ok((Reply::Progress(_), _)) => unreachable!("`ask` passes progress on"),
            Err(problem @ BuildProblem::CompilerDidNotStart { .. }) => {
                let reason = assets::fetch_afresh(&WORKER_FILES).await;
                let gone = assets::DownloadError::DownloadGone { url: assets::url("compiler.js") };
                Compiled::failed(if reason.id == "release-replaced" { gone.at(Vec::new()) } else { problem.anywhere() })
            }
            Err(problem) => Compiled::failed(problem.anywhere()),
        }
    }

    /// Compiles what the student is still typing, so that Run finds it done. It downloads nothing, and joins no queue.
    pub async fn compile_if_idle(&self, request: &Request) {
        let Ok(project) = Project::new(request) else { return };
        let is_loaded = |worker: &Worker| worker.has_cpp || !project.has_cpp();
        let Some(is_loaded) = self.0.worker.try_lock().map(|slot| slot.as_ref().is_some_and(is_loaded)) else { return };
        let order = Order::new(project, assets::bundle);
        if is_loaded || assets::are_kept(order.sysroots.iter().chain([&order.clang])).await {
            self.compile(request, |_| {}).await;
        }
    }

    /// The sources that are not linked. Only a project with several needs the compiler for this.
    pub async fn left_out(&self, request: &Request) -> Vec<String> {
        match Project::new(request).is_ok_and(|project| project.sources().count() > 1) {
            true => self.compile(request, |_| {}).await.left_out,
            false => Vec::new(),
        }
    }

    /// Ends the worker, unless it is busy.
    pub fn rest(&self) {
        self.0.worker.try_lock().map(|mut worker| worker.take());
    }

    fn remember(&self, key: u64, compiled: Compiled) -> Compiled {
        let size = compiled.executable.as_ref().map_or(0, |executable| executable.wasm.len());
        // Memory that ran out may be there the next time.
        if compiled.findings.iter().all(|finding| finding.kind != Kind::Limit) {
            self.0.recent.borrow_mut().insert(key, size, compiled.clone());
        }
        compiled
    }
}

/// The bundle that holds the program of `request`, if the build compiled it.
pub fn prebuilt_name_for(request: &Request) -> Option<String> {
    Some(prebuilt_name(&Project::new(request).ok()?))
}

struct Worker {
    worker: web_sys::Worker,
    /// An error is the reason for which the worker died.
    replies: mpsc::UnboundedReceiver<Result<Reply, String>>,
    has_cpp: bool,
    _listeners: [EventListener; 2],
}

impl Worker {
    fn start() -> Result<Worker, BuildProblem> {
        let worker = web_sys::Worker::new(&assets::url("compiler.js")).map_err(did_not_start)?;
        let (sender, replies) = mpsc::unbounded();
        let listeners = ["message", "error"].map(|kind| {
            let sender = sender.clone();
            EventListener::new(&worker, kind, move |event| drop(sender.unbounded_send(read_reply(event))))
        });
        let addresses: Array =
            ["compiler.bindgen.js", "compiler.wasm"].into_iter().map(assets::url).map(JsValue::from).collect();
        worker.post_message(&addresses).map_err(did_not_start)?;
        Ok(Worker { worker, replies, has_cpp: false, _listeners: listeners })
    }

    async fn ask(&mut self, order: &Order, on_progress: impl Fn(Progress)) -> Result<Reply, BuildProblem> {
        let bytes = postcard::to_stdvec(order).unwrap_throw();
        self.worker.post_message(&Uint8Array::from(&bytes[..])).map_err(did_not_start)?;
        self.has_cpp |= order.project.has_cpp();
        let mut compiling = false;
        loop {
            // A download may take as long as it needs.
            let limit =
                if compiling { TimeoutFuture::new(COMPILE_TIME_MS).left_future() } else { pending().right_future() };
            let Either::Left((Some(reply), _)) = select(self.replies.next(), pin!(limit)).await else {
                return Err(BuildProblem::CompilingTooLong { seconds: (COMPILE_TIME_MS / 1000).into() });
            };
            match reply {
                Ok(Reply::Progress(progress)) => {
                    compiling = progress == Progress::Compiling;
                    on_progress(progress);
                }
                Ok(reply) => return Ok(reply),
                Err(reason) if compiling => return Err(BuildProblem::CompilerGaveUp { reason }),
                Err(reason) => return Err(BuildProblem::CompilerDidNotStart { reason }),
            }
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}

fn read_reply(event: &web_sys::Event) -> Result<Reply, String> {
    let Some(message) = event.dyn_ref::<MessageEvent>() else {
        // A script that did not load gives a bare event.
        return Err(event.dyn_ref().map_or_else(|| assets::url("compiler.js"), ErrorEvent::message));
    };
    match message.data().as_string() {
        Some(reason) => Err(reason),
        None => postcard::from_bytes(&Uint8Array::new(&message.data()).to_vec()).map_err(|error| error.to_string()),
    }
}

fn did_not_start(error: JsValue) -> BuildProblem {
    BuildProblem::CompilerDidNotStart { reason: super::llvm::describe(&error) }
}
