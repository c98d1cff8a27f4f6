//! The page's handle on the compiler and the job worker.

mod api;
mod job_worker;
mod python;
mod recorded;
mod sandbox;

pub use recorded::{record_ahead, recorded_report};

use super::channel::{Order, ToJob, can_suspend, property, wall_ms};
use super::{JobProblem, Report, Status};
use crate::finding::{Finding, Problem};
use crate::language::Engine;
use crate::limits;
use crate::progress::Progress;
use crate::request::{Request, TransportChoice};
use crate::toolchain::Compiler;
use crate::transport::Transport;
use futures::FutureExt;
use futures::channel::oneshot;
use futures::future::{Either, Shared, select};
use futures::lock::Mutex;
use gloo_events::EventListener;
use job_worker::JobWorker;
use std::cell::RefCell;
use std::pin::pin;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;

/// Clones share one compiler and one pool of workers. Nothing is loaded before it is needed.
#[derive(Clone, Default)]
pub struct Lab(Rc<Parts>);

#[derive(Default)]
struct Parts {
    compiler: Compiler,
    job: Mutex<Option<Rc<JobWorker>>>,
    /// Closes when the latest run has ended.
    last_turn: RefCell<Option<oneshot::Receiver<()>>>,
    /// One for each run under way, which stops when it is dropped.
    permits: RefCell<Vec<oneshot::Sender<()>>>,
}

/// Resolves once Stop is pressed.
type StopSignal = Shared<oneshot::Receiver<()>>;

impl Lab {
    /// Compiles and runs `request`. Runs that overlap take turns.
    pub async fn run(&self, request: Request, on_progress: impl Fn(Progress) + 'static) -> Report {
        let refuse =
            |problem: JobProblem, ranks| Report::without_run(Status::Stopped, ranks, vec![problem.at(Vec::new())]);
        let limit = request.engine().most_ranks();
        if request.ranks > limit {
            return refuse(JobProblem::TooManyRanks { ranks: request.ranks, limit }, 0);
        }
        let transport = match choose_transport(&request) {
            Ok(transport) => transport,
            Err(problem) => return refuse(problem, request.ranks),
        };
        let stop = self.stop_signal();
        let (turn, next_turn) = oneshot::channel::<()>();
        let previous_turn = self.0.last_turn.replace(Some(next_turn));
        let (lab, (answer, report)) = (self.clone(), oneshot::channel());
        // A task of its own, so that the turn lasts as long as the run even if the caller loses interest.
        spawn_local(async move {
            if let Some(mut previous) = previous_turn
                && previous.try_recv().is_ok()
            {
                on_progress(Progress::Queued);
                let _ = previous.await;
            }
            let report = lab.take_turn(request, transport, stop, &on_progress).await;
            drop(turn);
            let _ = answer.send(Report { transport, ..report });
        });
        report.await.expect("the task always answers")
    }

    pub fn cores() -> u32 {
        web_sys::window().map_or(1, |window| window.navigator().hardware_concurrency() as u32)
    }

    /// Ends the current run and those that wait for their turn. Each still gives its report.
    pub fn stop(&self) {
        self.0.permits.take();
    }

    fn stop_signal(&self) -> StopSignal {
        let (permit, stop) = oneshot::channel();
        self.0.permits.borrow_mut().retain(|permit| !permit.is_canceled());
        self.0.permits.borrow_mut().push(permit);
        stop.shared()
    }

    /// Starts the workers for `request`, so that its run does not wait for them. Python's need a large download.
    pub fn warm_up(&self, request: &Request) {
        let (lab, ranks) = (self.clone(), request.ranks.min(limits::RANKS) as usize);
        let workers = match request.may_share_workers() {
            _ if request.simulated().is_some() => 1,
            true => ranks.min(Lab::cores() as usize),
            false => ranks,
        };
        let (Ok(transport), Engine::Compiled) = (choose_transport(request), request.engine()) else { return };
        spawn_local(async move {
            // The run reports a failure when it meets it again.
            if let Ok(job) = lab.job().await {
                job.send(&ToJob::WarmUp { workers, transport });
            }
        });
    }

    /// Ends the workers, unless they are busy. The next run starts new ones.
    pub fn rest(&self) {
        if self.0.permits.borrow().iter().all(oneshot::Sender::is_canceled) {
            self.0.job.try_lock().map(|mut job| job.take());
            self.0.compiler.rest();
        }
    }

    /// For compiling while the student types.
    pub fn compiler(&self) -> &Compiler {
        &self.0.compiler
    }

    /// Defines `window.mpilab.run` and `window.mpilab.stop`, and ends the workers when the page is left.
    pub fn publish(&self) {
        api::publish(self);
        // A page in the back-forward cache would keep its workers' memories, which the next page needs.
        let lab = self.clone();
        let leave = move |_: &_| {
            lab.stop();
            lab.rest();
        };
        EventListener::new(js_sys::global().unchecked_ref(), "pagehide", leave).forget();
    }

    async fn take_turn(
        &self,
        request: Request,
        transport: Transport,
        stop: StopSignal,
        tell: &dyn Fn(Progress),
    ) -> Report {
        let ranks = request.ranks;
        let stopped = |findings| Report::without_run(Status::Stopped, ranks, findings);
        let engine = request.engine();
        self.warm_up(&request);
        let started_ms = wall_ms();
        let compiling = self.0.compiler.compile(&request, tell);
        let Some(compiled) = unless_stopped(&stop, compiling).await else { return stopped(Vec::new()) };
        let compile_ms = wall_ms() - started_ms;
        let is_only_program = compiled.programs.len() == 1 && compiled.executable.is_some();
        let start_alike = Vec::from_iter(request.files_of(engine).filter(|_| is_only_program).cloned());
        let mut report = match compiled.executable {
            None => Report::without_run(Status::NotCompiled, ranks, Vec::new()),
            Some(executable) => match unless_stopped(&stop, self.job_for(engine, tell)).await {
                None => stopped(Vec::new()),
                Some(Err(finding)) => stopped(vec![finding]),
                Some(Ok(job)) => {
                    let (cores, relay_cores) = (Lab::cores() as usize, relay_cores(transport));
                    job.run(Order { request, transport, executable, cores, relay_cores }, stop, tell).await
                }
            },
        };
        report.start_alike.extend(start_alike);
        report.findings.extend(compiled.findings);
        report.findings.sort_by_key(|finding| finding.severity);
        report.timings.compile_ms = compile_ms;
        report
    }

    async fn job_for(&self, engine: Engine, tell: &dyn Fn(Progress)) -> Result<Rc<JobWorker>, Finding> {
        let job = self.job().await.map_err(|problem| problem.at(Vec::new()))?;
        if engine == Engine::Python {
            job.provide_python(tell).await?;
        }
        Ok(job)
    }

    async fn job(&self) -> Result<Rc<JobWorker>, JobProblem> {
        let mut job = self.0.job.lock().await;
        let started = match job.as_ref() {
            Some(job) if job.is_alive() => return Ok(job.clone()),
            Some(_) => JobWorker::restart().await?,
            None => JobWorker::start().await?,
        };
        Ok(job.insert(Rc::new(started)).clone())
    }
}

impl PartialEq for Lab {
    fn eq(&self, other: &Lab) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

async fn unless_stopped<T>(stop: &StopSignal, work: impl Future<Output = T>) -> Option<T> {
    match select(stop.clone(), pin!(work)).await {
        Either::Left(_) => None,
        Either::Right((result, _)) => Some(result),
    }
}

/// Firefox's messages between workers need other threads, and take 1.7 times as long while workers spin on all cores.
fn relay_cores(transport: Transport) -> usize {
    let agent = web_sys::window().and_then(|window| window.navigator().user_agent().ok()).unwrap_or_default();
    if transport == Transport::PostMessage && agent.contains("Firefox") { 2 } else { 0 }
}

fn choose_transport(request: &Request) -> Result<Transport, JobProblem> {
    // WebKitGTK has no shared memory even on an isolated page.
    let can_share =
        ["crossOriginIsolated", "SharedArrayBuffer"].iter().all(|it| property(&js_sys::global(), it).is_truthy());
    let cannot_suspend = !can_suspend() && !request.engine().can_unwind();
    match request.transport {
        _ if request.simulated().is_some() && cannot_suspend => Err(JobProblem::PythonCannotWait),
        TransportChoice::Auto | TransportChoice::SharedMemory if can_share => Ok(Transport::SharedMemory),
        TransportChoice::SharedMemory => Err(JobProblem::NoSharedMemory),
        _ if cannot_suspend => Err(JobProblem::PythonCannotWait),
        _ => Ok(Transport::PostMessage),
    }
}
