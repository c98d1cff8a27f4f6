//! The page's end of the job worker. It makes a report even if that worker fails.

use super::StopSignal;
use super::sandbox::Sandbox;
use crate::check::Problem;
use crate::job::channel::{self, FromJob, Order, ToJob, reason};
use crate::job::{JobProblem, Progress, Report, Status};
use crate::trace::Stream;
use futures::channel::mpsc::{self, UnboundedReceiver};
use futures::lock::Mutex;
use futures::{FutureExt, StreamExt, select_biased};
use gloo_timers::future::TimeoutFuture;
use std::cell::Cell;
use std::pin::pin;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::Worker;

/// A job worker that has not reported this long after Stop is replaced.
const PATIENCE_AFTER_STOP_MS: u32 = 5000;

pub struct JobWorker {
    worker: Worker,
    /// An `Err` is the worker's failure.
    messages: Mutex<UnboundedReceiver<Result<FromJob, String>>>,
    is_alive: Rc<Cell<bool>>,
    _sandbox: Sandbox,
}

impl JobWorker {
    pub async fn start() -> Result<JobWorker, JobProblem> {
        let not_loaded = |thrown| JobProblem::RunnerNotLoaded { reason: reason(&thrown) };
        let sandbox = Sandbox::open().await.map_err(not_loaded)?;
        let worker = sandbox.start_worker("job").map_err(not_loaded)?;
        channel::send(worker.unchecked_ref(), &ToJob::Begin, &[&sandbox.runner], &[]);
        let (sender, messages) = mpsc::unbounded();
        let is_alive = Rc::new(Cell::new(true));
        let (failures, lives) = (sender.clone(), is_alive.clone());
        channel::listen_for_failure(&worker, move |reason| {
            lives.set(false);
            let _ = failures.unbounded_send(Err(reason));
        });
        channel::listen(worker.unchecked_ref(), move |data| {
            let _ = sender
                .unbounded_send(channel::open(data).map(|(message, _)| message).ok_or("unreadable message".into()));
        });
        Ok(JobWorker { worker, messages: Mutex::new(messages), is_alive, _sandbox: sandbox })
    }

    pub fn is_alive(&self) -> bool {
        self.is_alive.get()
    }

    pub fn send(&self, message: &ToJob) {
        channel::send(self.worker.unchecked_ref(), message, &[], &[]);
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
                    keep_output(&mut so_far, &progress);
                    tell(progress);
                }
                Some(Err(reason)) => break so_far.findings.push(JobProblem::WorkerDied { reason }.at(Vec::new())),
                None => break,
            }
        }
        self.is_alive.set(false);
        self.worker.terminate();
        so_far
    }
}

fn keep_output(report: &mut Report, progress: &Progress) {
    let Progress::Printed(portions) = progress else { return };
    for printed in portions {
        let Some(rank) = report.ranks.get_mut(printed.rank.0 as usize) else { continue };
        match printed.stream {
            Stream::Stdout => rank.stdout += &printed.text,
            Stream::Stderr => rank.stderr += &printed.text,
        }
    }
}
