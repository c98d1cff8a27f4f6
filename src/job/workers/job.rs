//! The job worker: it drives one [`Run`] at a time on the pool, with the browser's clock and timers.

use super::home;
use super::pool::{News, Pool};
use crate::check::Problem;
use crate::guest::Launch;
use crate::job::channel::{self, FromJob, FromRank, Order, Start, ToJob, WorkerId, now_ms, reason};
use crate::job::{JobProblem, Outcome, Printed, Progress, Report, Request, Retrials, Run, Status, Step};
use crate::mpi::{Rank, stop_frame};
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
    /// Nothing has run for long, since a run on so many ranks.
    Idle(u32),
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
                Input::Page(ToJob::WarmUp { ranks, transport }) => {
                    self.pool.serve_python(false, ranks);
                    _ = self.pool.provide(ranks, transport);
                }
                Input::Page(ToJob::Run(order)) => {
                    self.pool.serve_python(order.executable.program.script.is_some(), order.request.ranks);
                    self.was_stopped = false;
                    let report = self.report(&order).await.unwrap_or_else(|problem| {
                        Report::without_run(Status::Stopped, order.request.ranks, vec![problem.at(Vec::new())])
                    });
                    tell_page(&FromJob::Report(Box::new(report)));
                    // The next run meets a failure again, and reports it.
                    let _ = self.pool.provide(order.request.ranks, order.transport);
                    let (sender, idle) = (self.sender.clone(), Input::Idle(order.request.ranks));
                    _idle_timer = Some(Timeout::new(SHRINK_AFTER_MS, move || _ = sender.unbounded_send(idle)));
                }
                Input::Idle(ranks) => self.pool.shrink(ranks),
                Input::Rank(id, news) => _ = self.pool.hear(id, &news),
                Input::Alarm => self.alarm = None,
                Input::Page(_) => {}
            }
        }
    }

    async fn report(&mut self, order: &Order) -> Result<Report, JobProblem> {
        let guest = match order.executable.program.script {
            Some(_) => JsValue::NULL,
            None => self.compile(&order.executable.wasm).await?,
        };
        tell_page(&FromJob::Progress(Progress::Running));
        if !self.wait_for_workers(order).await? {
            return Ok(Report::without_run(Status::Stopped, order.request.ranks, Vec::new()));
        }
        let show = |printed| tell_page(&FromJob::Progress(Progress::Printed(printed)));
        let mut retrials = Retrials::after(self.run(order, &order.request, &guest, show).await, now_ms());
        while let Some(request) = retrials.next(&order.request, now_ms()) {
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
    async fn wait_for_workers(&mut self, Order { request, transport, .. }: &Order) -> Result<bool, JobProblem> {
        let mut give_up_ms = None;
        while !self.was_stopped {
            let reason = match self.pool.provide(request.ranks, *transport) {
                Ok(()) if self.pool.is_ready(request.ranks) => return Ok(true),
                Ok(()) => match self.next_news(f64::INFINITY).await {
                    Some((_, Ok(FromRank::NoRoom(reason)) | Err(reason))) => reason,
                    _ => continue,
                },
                Err(reason) => reason,
            };
            if now_ms() > *give_up_ms.get_or_insert(now_ms() + RETRY_FOR_MS) {
                return Err(JobProblem::NoRoomToStart { ranks: request.ranks, reason });
            }
            let retry_ms = now_ms() + RETRY_EVERY_MS;
            while now_ms() < retry_ms && !self.was_stopped {
                self.next_news(retry_ms).await;
            }
        }
        Ok(false)
    }

    async fn run(&mut self, order: &Order, request: &Request, guest: &JsValue, show: impl Fn(Vec<Printed>)) -> Outcome {
        let started_ms = now_ms();
        let mut run = Run::new(request, started_ms);
        let link = self.pool.launch(start_of(order, request, started_ms), guest);
        loop {
            if self.was_stopped {
                run.stop_at(started_ms);
            }
            match run.step(now_ms()) {
                Step::Show(printed) => show(printed),
                Step::SendStop(ranks) => ranks.iter().for_each(|rank| link.send(rank.0 as usize, &stop_frame(), &[])),
                Step::Reply(rank, frame) => link.send(rank.index(), &frame, &[]),
                Step::End { unanswered } => {
                    unanswered.into_iter().for_each(|rank| self.pool.terminate(rank));
                    return run.end(now_ms());
                }
                Step::WaitUntil(time_ms) => {
                    if let Some((rank, news)) =
                        self.next_news(time_ms).await.filter(|(rank, _)| rank.0 < order.request.ranks)
                    {
                        pass_on(&mut run, rank, news);
                    }
                }
            }
        }
    }

    /// `None` if something else happened first, or `until_ms` has come.
    async fn next_news(&mut self, until_ms: f64) -> Option<(Rank, News)> {
        if self.alarm.as_ref().map_or(f64::INFINITY, |&(time_ms, _)| time_ms) > until_ms {
            let (sender, delay_ms) = (self.sender.clone(), (until_ms - now_ms()).ceil().min(LONGEST_TIMER_MS));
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

fn pass_on(run: &mut Run, rank: Rank, news: News) {
    let now_ms = now_ms();
    match news {
        Ok(FromRank::Events(events) | FromRank::Done { events, .. }) => {
            events.into_iter().for_each(|event| run.hear(rank, event, now_ms));
        }
        Ok(FromRank::Broke(finding)) => run.lose(rank, finding, now_ms),
        Ok(FromRank::NoRoom(reason)) | Err(reason) => {
            run.lose(rank, JobProblem::WorkerDied { reason }.at(Vec::new()), now_ms)
        }
        Ok(FromRank::Ready) => {}
    }
}

/// What rank 0 is told.
fn start_of(Order { transport, executable, cores, .. }: &Order, request: &Request, started_ms: f64) -> Start {
    let launch = Launch {
        rank: Rank(0),
        ranks: request.ranks,
        mode: request.mode,
        algorithm: request.algorithm,
        args: ["./a.out".to_owned()].into_iter().chain(request.args.iter().cloned()).collect(),
        stdin: request.stdin.clone().into_bytes(),
        pointer_size: if executable.program.script.is_some() { 4 } else { 8 },
        started_ms,
        schedule: request.schedule.clone(),
        program: executable.program.clone(),
    };
    Start { run: 0, transport: *transport, has_core: request.ranks <= *cores, launch }
}

fn tell_page(message: &FromJob) {
    channel::send(&home(), message, &[], &[]);
}
