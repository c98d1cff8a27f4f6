//! The page's end of the job worker. It starts the rank workers for it, and makes a report even if that worker fails.

use super::StopSignal;
use super::sandbox::Sandbox;
use crate::assets;
use crate::finding::{Finding, Problem};
use crate::job::channel::{self, FromJob, Order, ToJob, WorkerId, reason};
use crate::job::{JobProblem, Report, Status};
use crate::language::Engine;
use crate::progress::Progress;
use crate::transport::Port;
use futures::channel::mpsc::{self, UnboundedReceiver};
use futures::lock::Mutex;
use futures::{FutureExt, StreamExt, select_biased};
use gloo_timers::future::TimeoutFuture;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::pin::pin;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::Worker;

/// A job worker that has not reported this long after Stop is replaced.
const PATIENCE_AFTER_STOP_MS: u32 = 5000;

pub struct JobWorker {
    workers: Rc<Workers>,
    /// An `Err` is the worker's failure.
    messages: Mutex<UnboundedReceiver<Result<FromJob, String>>>,
}

struct Workers {
    job: Worker,
    ranks: RefCell<BTreeMap<WorkerId, Worker>>,
    /// `None` once the job worker has failed.
    sandbox: RefCell<Option<Sandbox>>,
}

impl Workers {
    fn start_rank(&self, id: WorkerId, port: Option<&JsValue>) {
        let job: Port = self.job.clone().unchecked_into();
        let fail = move |reason| channel::send(&job, &ToJob::WorkerFailed(id, reason), &[], &[]);
        match self.sandbox.borrow().as_ref().map(|sandbox| sandbox.start_worker("rank", id.engine, port)) {
            Some(Ok(worker)) => {
                channel::listen_for_failure(&worker, fail);
                self.ranks.borrow_mut().insert(id, worker);
            }
            Some(Err(thrown)) => fail(reason(&thrown)),
            None => {}
        }
    }

    fn end_all(&self) {
        self.ranks.take().values().chain([&self.job]).for_each(Worker::terminate);
        self.sandbox.take();
    }
}

/// The listeners hold the workers too, so they would otherwise live on.
impl Drop for JobWorker {
    fn drop(&mut self) {
        self.workers.end_all();
    }
}

impl JobWorker {
    /// A damaged script shows only as a worker that dies, so its successor gets a fresh copy.
    pub async fn restart() -> Result<JobWorker, JobProblem> {
        assets::fetch_afresh(&Sandbox::ASSETS).await;
        JobWorker::start().await
    }

    pub async fn start() -> Result<JobWorker, JobProblem> {
        let not_loaded = |thrown| JobProblem::RunnerNotLoaded { reason: reason(&thrown) };
        let sandbox = match Sandbox::open().await {
            Ok(sandbox) => sandbox,
            Err(_) => {
                assets::fetch_afresh(&Sandbox::ASSETS).await;
                Sandbox::open().await.map_err(not_loaded)?
            }
        };
        let job = sandbox.start_worker("job", Engine::Compiled, None).map_err(not_loaded)?;
        let workers = Rc::new(Workers { job, ranks: RefCell::default(), sandbox: Some(sandbox).into() });
        let (sender, messages) = mpsc::unbounded();
        let (failures, failed, asked) = (sender.clone(), workers.clone(), workers.clone());
        channel::listen_for_failure(&workers.job, move |reason| {
            failed.end_all();
            let _ = failures.unbounded_send(Err(reason));
        });
        channel::listen(workers.job.unchecked_ref(), move |data| match channel::open(data) {
            Some((FromJob::StartWorker(id), attached)) => asked.start_rank(id, attached.first()),
            Some((FromJob::EndWorker(id), _)) => {
                asked.ranks.borrow_mut().remove(&id).iter().for_each(Worker::terminate)
            }
            other => _ = sender.unbounded_send(other.map(|(message, _)| message).ok_or("unreadable message".into())),
        });
        Ok(JobWorker { workers, messages: Mutex::new(messages) })
    }

    pub fn is_alive(&self) -> bool {
        self.workers.sandbox.borrow().is_some()
    }

    pub fn send(&self, message: &ToJob) {
        channel::send(self.workers.job.unchecked_ref(), message, &[], &[]);
    }

    /// Fetches Python, the first time.
    pub async fn provide_python(&self, tell: &dyn Fn(Progress)) -> Result<(), Finding> {
        if !self.workers.sandbox.borrow().as_ref().is_some_and(Sandbox::has_python) {
            let (script, parts) = super::python::load(tell).await?;
            if let Some(sandbox) = self.workers.sandbox.borrow_mut().as_mut() {
                sandbox.add_python(&script, parts.into()).map_err(super::python::not_loaded)?;
            }
        }
        Ok(())
    }

    pub async fn run(&self, order: Order, stop: StopSignal, tell: &dyn Fn(Progress)) -> Report {
        let mut so_far = Report::without_run(Status::Stopped, order.request.ranks, Vec::new());
        let mut messages = self.messages.lock().await;
        self.send(&ToJob::Run(Box::new(order)));
        let mut gave_up = pin!(
            async {
                let _ = stop.await;
                self.send(&ToJob::Stop);
                TimeoutFuture::new(PATIENCE_AFTER_STOP_MS).await;
            }
            .fuse()
        );
        loop {
            let message = select_biased! {
                message = messages.next() => message,
                () = gave_up => None,
            };
            match message {
                Some(Ok(FromJob::Report(report))) => return *report,
                Some(Ok(FromJob::Progress(progress))) => {
                    if let Progress::Printed(portions) = &progress {
                        so_far.add_printed(portions);
                    }
                    tell(progress);
                }
                Some(Ok(FromJob::StartWorker(_) | FromJob::EndWorker(_))) => {}
                Some(Err(reason)) => break so_far.findings.push(JobProblem::WorkerDied { reason }.at(Vec::new())),
                None => break,
            }
        }
        self.workers.end_all();
        so_far
    }
}
