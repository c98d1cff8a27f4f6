//! The job worker: it drives one [`Run`] at a time on the pool, with the browser's clock and timers.

use super::home;
use super::pool::{News, Pool};
use crate::finding::Problem;
use crate::guest::Launch;
use crate::job::channel::{self, FromJob, FromRank, Order, Start, ToJob, WorkerId, can_suspend, reason, wall_ms};
use crate::job::{Command, JobProblem, Outcome, Report, Retrials, Run, Status};
use crate::language::Engine;
use crate::limits;
use crate::mpi::{Rank, stop_frame};
use crate::progress::{Printed, Progress};
use crate::request::Request;
use crate::toolchain::c::lower::{LowerError, make_paged, make_unwindable};
use crate::trace::Event;
use crate::transport::{Placement, Transport};
use futures::StreamExt;
use futures::channel::mpsc::{self, UnboundedReceiver, UnboundedSender};
use gloo_timers::callback::Timeout;
use js_sys::{Uint8Array, WebAssembly};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};

/// Browsers cap the number of wasm memories, and free those of a terminated worker only after some seconds.
const RETRY_FOR_MS: f64 = 10_000.0;
const RETRY_EVERY_MS: f64 = 250.0;
/// Other labs in the browser's process share its cap on memories, so a pool that is not used shrinks.
const SHRINK_AFTER_MS: u32 = 120_000;
/// Browsers fire a longer timer at once.
const LONGEST_TIMER_MS: f64 = 1e9;

enum Input {
    Page(ToJob),
    Rank(WorkerId, News),
    Alarm,
    /// Nothing has run for long, since a run on so many workers.
    Idle(usize),
}

struct Job {
    pool: Pool,
    inputs: UnboundedReceiver<Input>,
    sender: UnboundedSender<Input>,
    alarm: Option<(f64, Timeout)>,
    /// The last guest, whose optimised code serves the next run of the same program.
    compiled: Option<(Vec<u8>, JsValue)>,
    was_stopped: bool,
}

pub fn start() {
    let (sender, inputs) = mpsc::unbounded();
    let (from_page, from_ranks) = (sender.clone(), sender.clone());
    channel::listen(&home(), move |data| {
        let _ =
            from_page.unbounded_send(match channel::open(data).expect("the page and the runner are of one build") {
                (ToJob::WorkerFailed(id, reason), _) => Input::Rank(id, Err(reason)),
                (message, _) => Input::Page(message),
            });
    });
    let pool = Pool::new(move |id, news| _ = from_ranks.unbounded_send(Input::Rank(id, news)));
    spawn_local(Job { pool, inputs, sender, alarm: None, compiled: None, was_stopped: false }.serve());
}

impl Job {
    async fn serve(mut self) {
        let mut _idle_timer = None;
        while let Some(input) = self.inputs.next().await {
            match input {
                Input::Page(ToJob::WarmUp { workers, transport }) => {
                    self.pool.serve(Engine::Compiled);
                    _ = self.pool.provide(Placement::apart(workers), transport);
                }
                Input::Page(ToJob::Run(mut order)) => {
                    self.pool.serve(order.executable.program.engine());
                    self.was_stopped = false;
                    let report = self.report(&mut order).await.unwrap_or_else(|problem| {
                        Report::without_run(Status::Stopped, order.request.ranks, vec![problem.at(Vec::new())])
                    });
                    tell_page(&FromJob::Report(Box::new(report)));
                    // The next run meets a failure again, and reports it.
                    let _ = self.pool.provide(memories(&order), order.transport);
                    let (sender, idle) = (self.sender.clone(), Input::Idle(placement(&order).workers));
                    _idle_timer = Some(Timeout::new(SHRINK_AFTER_MS, move || _ = sender.unbounded_send(idle)));
                }
                Input::Idle(workers) => self.pool.shrink(workers),
                Input::Rank(id, news) => _ = self.pool.hear(id, &news),
                Input::Alarm => self.alarm = None,
                Input::Page(_) => {}
            }
        }
    }

    async fn report(&mut self, order: &mut Order) -> Result<Report, JobProblem> {
        let must_suspend = order.transport == Transport::PostMessage || placement(order).shares_workers();
        let must_unwind = (must_suspend || order.executable.program.threads.is_some()) && !can_suspend();
        let refused = |error: LowerError| JobProblem::GuestRefused { reason: error.to_string() };
        let mut guest = match order.executable.program.engine() {
            Engine::Compiled => {
                if must_unwind {
                    order.executable = make_unwindable(&order.executable).map_err(refused)?;
                }
                if is_paged(order) {
                    order.executable = make_paged(&order.executable).map_err(refused)?;
                }
                self.compile(&order.executable.wasm).await?
            }
            Engine::Python => JsValue::NULL,
        };
        tell_page(&FromJob::Progress(Progress::Running));
        if !self.wait_for_workers(order).await? {
            return Ok(Report::without_run(Status::Stopped, order.request.ranks, Vec::new()));
        }
        let show = |printed| tell_page(&FromJob::Progress(Progress::Printed(printed)));
        let mut outcome = self.run(order, &order.request, &guest, show).await;
        // Ranks that have asked for too much may well use little of it, and only paging can tell.
        if outcome.asked_for_too_much && can_be_paged(order) {
            order.executable = make_paged(&order.executable).map_err(refused)?;
            guest = self.compile(&order.executable.wasm).await?;
            if self.wait_for_workers(order).await? {
                outcome = self.run(order, &order.request, &guest, drop).await;
            }
        }
        let mut retrials = Retrials::after(outcome, wall_ms());
        while let Some(request) = retrials.next(&order.request, wall_ms()) {
            tell_page(&FromJob::Progress(Progress::TryingSchedules));
            if !self.wait_for_workers(order).await.unwrap_or(false) {
                break;
            }
            retrials.judge(&self.run(order, &request, &guest, drop).await);
        }
        Ok(retrials.into_report())
    }

    async fn compile(&mut self, wasm: &[u8]) -> Result<JsValue, JobProblem> {
        if let Some((_, module)) = self.compiled.as_ref().filter(|(known, _)| known == wasm) {
            return Ok(module.clone());
        }
        let module = JsFuture::from(WebAssembly::compile(&Uint8Array::from(wasm))).await;
        let module = module.map_err(|thrown| JobProblem::GuestRefused { reason: reason(&thrown) })?;
        self.compiled = Some((wasm.to_vec(), module.clone()));
        Ok(module)
    }

    /// False if Stop came first.
    async fn wait_for_workers(&mut self, order: &Order) -> Result<bool, JobProblem> {
        let (placement, mut give_up_ms) = (memories(order), None);
        while !self.was_stopped {
            let reason = match self.pool.provide(placement, order.transport) {
                Ok(()) if self.pool.is_ready(placement) => return Ok(true),
                Ok(()) => match self.next_news(f64::INFINITY).await {
                    Some((_, Ok(FromRank::NoRoom(reason)) | Err(reason))) => reason,
                    Some((_, Ok(FromRank::Unfit(reason)))) => return Err(JobProblem::GuestRefused { reason }),
                    _ => continue,
                },
                Err(reason) => reason,
            };
            if wall_ms() > *give_up_ms.get_or_insert(wall_ms() + RETRY_FOR_MS) {
                return Err(JobProblem::NoRoomToStart { ranks: order.request.ranks, reason });
            }
            let retry_ms = wall_ms() + RETRY_EVERY_MS;
            while wall_ms() < retry_ms && !self.was_stopped {
                self.next_news(retry_ms).await;
            }
        }
        Ok(false)
    }

    async fn run(&mut self, order: &Order, request: &Request, guest: &JsValue, show: impl Fn(Vec<Printed>)) -> Outcome {
        let started_ms = wall_ms();
        let (mut run, placement) = (Run::new(request, started_ms), placement(order));
        let link = self.pool.launch(start_of(order, request, started_ms), guest);
        loop {
            if self.was_stopped {
                run.stop_at(started_ms);
            }
            match run.step(wall_ms()) {
                Command::Show(printed) => show(printed),
                Command::SendStop(ranks) => ranks.iter().for_each(|rank| link.send(rank.index(), stop_frame())),
                Command::Reply(rank, frame) => link.send(rank.index(), frame),
                Command::End { unanswered } => {
                    unanswered.into_iter().for_each(|rank| self.pool.terminate(placement.worker_of(rank.index())));
                    return run.end(wall_ms());
                }
                Command::WaitUntil(time_ms) => {
                    link.listen();
                    if let Some((worker, news)) = self.next_news(time_ms).await
                        && worker < placement.workers
                    {
                        pass_on(&mut run, placement.ranks_of(worker).map(|rank| Rank(rank as u32)), news);
                    }
                }
            }
        }
    }

    /// `None` if something else happened first, or `until_ms` has come.
    async fn next_news(&mut self, until_ms: f64) -> Option<(usize, News)> {
        if self.alarm.as_ref().map_or(f64::INFINITY, |&(time_ms, _)| time_ms) > until_ms {
            let (sender, delay_ms) = (self.sender.clone(), (until_ms - wall_ms()).ceil().min(LONGEST_TIMER_MS));
            self.alarm =
                Some((until_ms, Timeout::new(delay_ms as u32, move || _ = sender.unbounded_send(Input::Alarm))));
        }
        match self.inputs.next().await? {
            Input::Rank(id, news) => return Some((self.pool.hear(id, &news)?, news)),
            Input::Alarm => self.alarm = None,
            Input::Idle(_) => {}
            Input::Page(message) => self.was_stopped |= matches!(message, ToJob::Stop),
        }
        None
    }
}

/// `news` comes from the worker of `ranks`.
fn pass_on(run: &mut Run, ranks: impl Iterator<Item = Rank>, news: News) {
    let wall_ms = wall_ms();
    let mut hear = |rank, events: Vec<Event>| events.into_iter().for_each(|event| run.hear(rank, event, wall_ms));
    match news {
        Ok(FromRank::Events(batches)) => batches.into_iter().for_each(|(rank, events)| hear(rank, events)),
        Ok(FromRank::Done { rank, events, .. }) => hear(rank, events),
        Ok(FromRank::Broke(culprit, finding)) => {
            run.lose(culprit, finding, wall_ms);
            ranks.for_each(|rank| run.hear(rank, Event::Ended { exit_code: None }, wall_ms));
        }
        Ok(FromRank::NoRoom(reason) | FromRank::Unfit(reason)) | Err(reason) => {
            let finding = JobProblem::WorkerDied { reason }.at(Vec::new());
            ranks.for_each(|rank| run.lose(rank, finding.clone(), wall_ms));
        }
        Ok(FromRank::Ready(_)) => {}
    }
}

fn placement(Order { request, cores, .. }: &Order) -> Placement {
    match request.may_share_workers() && can_suspend() {
        _ if request.simulated().is_some() => Placement { ranks: request.ranks as usize, workers: 1 },
        true => Placement::on_cores(request.ranks as usize, *cores),
        false => Placement::apart(request.ranks as usize),
    }
}

fn can_be_paged(Order { request, executable, .. }: &Order) -> bool {
    executable.program.engine() == Engine::Compiled && request.simulated().is_some()
}

/// Browsers have too few memories to give one to each rank of a large run.
fn is_paged(order: &Order) -> bool {
    order.executable.program.is_paged || can_be_paged(order) && order.request.ranks > limits::RANKS
}

/// The seats that the pool must provide. All paged ranks share the memory of one.
fn memories(order: &Order) -> Placement {
    if is_paged(order) { Placement::apart(1) } else { placement(order) }
}

/// What the first worker is told.
fn start_of(order: &Order, request: &Request, started_ms: f64) -> Start {
    let (Order { transport, executable, cores, relay_cores, .. }, placement) = (order, placement(order));
    let launch = Launch {
        threads: request.threads.unwrap_or(crate::request::DEFAULT_THREADS),
        variables: request.variables(),
        cluster: request.simulated(),
        breakpoints: request.breakpoints.clone(),
        rank: Rank(0),
        ranks: request.ranks,
        mode: request.mode,
        algorithm: request.algorithm,
        shares_workers: placement.shares_workers() && request.simulated().is_none(),
        args: ["./a.out".to_owned()].into_iter().chain(request.args.iter().cloned()).collect(),
        stdin: request.stdin.clone().into_bytes(),
        pointer_size: executable.program.engine().pointer_size(),
        started_ms,
        schedule: request.schedule.clone(),
        spoil: request.spoil.map(u8::from),
        program: executable.program.clone().into(),
    };
    let has_core = placement.workers + relay_cores <= *cores;
    Start { run: 0, transport: *transport, placement, worker: 0, has_core, launch }
}

fn tell_page(message: &FromJob) {
    channel::send(&home(), message, &[], &[]);
}
