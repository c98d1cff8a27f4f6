//! Runs an answer on each case, and holds it against the solution's result and the exercise's rules.

use super::balance::{Division, Load};
use super::expected::Expected;
use super::{CaseResult, Failure, Runner, Trial, Verdict, blame_solution, flow, method, mistake, was_stopped};
use crate::course::files::Files;
use crate::course::lesson::{Case, Exercise, Lesson, Rules, Way};
use crate::course::link::Work;
use crate::finding::Kind;
use crate::job::{Report, Status};
use crate::language::Engine;
use crate::request::Request;
use crate::text;
use futures::lock::Mutex;
use std::hash::{DefaultHasher, Hasher};
use std::num::NonZeroU8;

/// After so many cases have met a limit, the others are not tried: an endless program would take its time in each.
const LIMITS_MET: usize = 2;
/// Spoilt data can make a program endless. It gets this long, and a few times what its sound run took.
const SPOILT_MS: f64 = 1000.0;

/// Marks any number of answers on the same cases, and runs the solution for the first only.
pub struct Marker {
    lesson: Lesson,
    rules: Rules,
    cases: Vec<Case>,
    known: Mutex<Vec<Expected>>,
}

/// Why a case did not pass.
enum Setback {
    Stopped,
    /// Not the student's doing.
    Unmarked(Failure),
    Failed(Failure),
}

/// What is asked of the solution beyond its first run.
#[derive(Clone, Copy, PartialEq)]
enum Need {
    Result,
    SecondRun,
    SpoiltRun,
}

/// With the student's run on the case that failed, or else on the first. Stop leaves no verdict.
///
/// What varies is drawn from the answer's own text, so no answer can be written for the values that it will get.
pub async fn mark(lesson: &Lesson, rules: &Rules, work: &Work, run: Runner<'_>) -> (Option<Verdict>, Trial) {
    Marker::drawing(lesson, rules, &work.files).mark(work, run).await
}

/// The lesson's files without solutions and hidden cases, and with the expected results in their place.
pub async fn students_copy(files: &Files, run: Runner<'_>) -> Result<Files, Failure> {
    #[cfg(target_arch = "wasm32")]
    let lesson = crate::course::formats::read_lesson(files.clone()).await;
    #[cfg(not(target_arch = "wasm32"))]
    let lesson = Lesson::read(files);
    let lesson = lesson.map_err(|fault| fault.text)?;
    let Some(rules) = lesson.settings.exercise.as_ref().and_then(Exercise::rules) else { return Ok(lesson.files) };

    // The copy must not show the values that a class is marked on.
    let mut marker = Marker::drawing(&lesson, rules, &lesson.starter(Engine::Compiled).files);
    marker.cases.retain(|case| !case.hidden);
    if marker.cases.is_empty() {
        marker.cases.push(lesson.settings.usual.clone());
    }
    let mut recorded = Vec::new();
    for engine in Engine::ALL.into_iter().filter(|&engine| marker.has_results(engine)) {
        for case in &marker.cases {
            let last = if rules.communicates && case.ranks > 1 { Need::SpoiltRun } else { Need::Result };
            let both = async {
                marker.expected(engine, case, Need::SecondRun, run).await?;
                marker.expected(engine, case, last, run).await
            };
            recorded.push(both.await.map_err(|setback| match setback {
                Setback::Stopped => text!("mark-stopped").into(),
                Setback::Unmarked(failure) | Setback::Failed(failure) => failure,
            })?);
        }
    }
    let mut rules = Rules { cases: marker.cases, variations: Vec::new(), ..marker.rules };
    let method = &mut rules.method;
    if std::mem::take(&mut method.follows_solution) {
        let is_open = |way: &Way| method.only.contains(way) || recorded.iter().any(|it| it.ways.contains(way));
        method.only = Way::ALL.into_iter().filter(is_open).collect();
    }
    Ok(lesson.with_results(&rules, serde_json::to_vec(&recorded).unwrap_or_default().as_slice().into()))
}

impl Marker {
    /// What varies is drawn from the lesson's files, so a class gets the same values each time.
    pub fn new(lesson: &Lesson, rules: &Rules) -> Marker {
        Marker::drawing(lesson, rules, &lesson.files)
    }

    fn drawing(lesson: &Lesson, rules: &Rules, seed: &Files) -> Marker {
        let mut hasher = DefaultHasher::new();
        seed.values().for_each(|content| hasher.write(content));
        let recorded = lesson.settings.expected.as_ref().and_then(|(name, _)| lesson.files.get(name));
        let known = recorded.and_then(|file| serde_json::from_slice(file).ok()).unwrap_or_default();
        let cases = rules.drawn(hasher.finish());
        Marker { lesson: lesson.clone(), rules: rules.clone(), cases, known: Mutex::new(known) }
    }

    /// As [`mark`].
    pub async fn mark(&self, work: &Work, run: Runner<'_>) -> (Option<Verdict>, Trial) {
        let engines = [work.engine()].into_iter().chain(Engine::ALL);
        let engine = engines.into_iter().find(|&engine| self.has_results(engine)).unwrap_or_default();
        let (mut results, mut shown) = (Vec::<CaseResult>::new(), None::<Trial>);
        let (mut limits_met, mut uses_messages) = (0, !self.rules.communicates);
        // The cases that gave the right output even with spoilt messages, where the solution does not.
        let mut unmoved = Vec::new();
        for case in &self.cases {
            let is_broken = shown.as_ref().is_some_and(|trial| trial.report.status == Status::NotCompiled);
            if is_broken || limits_met == LIMITS_MET {
                let last = results.last().and_then(|result| result.failure.clone()).filter(|_| is_broken);
                results.push(CaseResult::new(case, Some(last.unwrap_or_else(|| text!("mark-not-tried").into()))));
                continue;
            }
            let trial = Trial { case: case.clone(), report: run(self.request(work, case)).await };
            let outcome = async {
                let expected = self.judge(work, engine, &trial, run).await?;
                if !uses_messages && expected.prints_what_arrives() {
                    uses_messages = self.needs_messages(work, &expected, &trial.report, run).await?;
                    if !uses_messages
                        && self.expected(engine, case, Need::SpoiltRun, run).await?.needs_messages == Some(true)
                    {
                        unmoved.push(results.len());
                    }
                }
                Ok(())
            };
            let failure = match outcome.await {
                Ok(()) => None,
                Err(Setback::Stopped) => return (None, trial),
                Err(Setback::Unmarked(failure)) => return (Some(Verdict::unmarked(failure)), trial),
                Err(Setback::Failed(failure)) => Some(failure),
            };
            limits_met += usize::from(failure.as_ref().is_some_and(|failure| failure.has_kind(Kind::Limit)));
            if shown.is_none() || failure.is_some() && results.iter().all(|result| result.failure.is_none()) {
                shown = Some(trial);
            }
            results.push(CaseResult::new(case, failure));
        }
        // One case can be unmoved by chance, as where the printing rank holds the maximum itself.
        for index in unmoved.into_iter().filter(|_| !uses_messages) {
            results[index] = CaseResult::new(&self.cases[index], Some(text!("mark-messages-unused").into()));
        }
        let (verdict, mut shown) = (Verdict::of(results), shown.expect("an exercise has a case"));
        if let Some(case) = verdict.failure.as_ref().and_then(|it| it.case.as_deref()).filter(|it| **it != shown.case) {
            shown = Trial { case: case.clone(), report: run(self.request(work, case)).await };
        }
        (Some(verdict), shown)
    }

    /// `engine` is that of the solution.
    async fn judge(&self, work: &Work, engine: Engine, trial: &Trial, run: Runner<'_>) -> Result<Expected, Setback> {
        let (rules, Trial { case, report }) = (&self.rules, trial);
        match mistake(report) {
            _ if was_stopped(report) => return Err(Setback::Stopped),
            Some(failure) if failure.has_kind(Kind::Unsupported) => {
                return Err(Setback::Unmarked(Failure { reason: text!("mark-lab-failed"), ..failure }));
            }
            Some(failure) => return Err(Setback::Failed(failure)),
            None => {}
        }
        let mut expected = self.expected(engine, case, Need::Result, run).await?;
        let broken = |reason| Setback::Failed(Failure::from(reason));
        method::check(&rules.method, &expected.ways, report, work.engine()).map_err(broken)?;
        if self.compare_output(&expected, report).is_err() {
            expected = self.expected(engine, case, Need::SecondRun, run).await?;
            self.compare_output(&expected, report).map_err(Setback::Failed)?;
        }
        expected.compare_data(report, rules.tolerance).map_err(Setback::Failed)?;
        if rules.communicates && flow::is_on_record(report) {
            flow::check(&expected.senders, report).map_err(Setback::Failed)?;
        }
        if let Some(division) = expected.division {
            let (load, is_same_language) = (Load::of(report), engine == work.engine());
            let alone = match division.needs_lone_run(load, is_same_language) {
                true => self.alone(work, case, run).await?,
                false => None,
            };
            division.check(load, alone, is_same_language).map_err(broken)?;
        }
        Ok(expected)
    }

    fn compare_output(&self, expected: &Expected, report: &Report) -> Result<(), Failure> {
        let by_any_rank = matches!(self.lesson.settings.exercise, Some(Exercise::Assignment(_)));
        expected.compare_output(report, self.rules.tolerance, by_any_rank)
    }

    /// Whether `work` loses its right output when other values arrive than were sent. `sound` is its usual run.
    async fn needs_messages(
        &self,
        work: &Work,
        expected: &Expected,
        sound: &Report,
        run: Runner<'_>,
    ) -> Result<bool, Setback> {
        if !flow::is_on_record(sound) {
            return Ok(true);
        }
        // The one makes numbers large and the other negative, so that neither a maximum nor a minimum hides both.
        for filler in [0x47, 0xc7] {
            let time_limit_ms = Some(SPOILT_MS + 4.0 * sound.timings.run_ms);
            let request =
                Request { spoil: NonZeroU8::new(filler), time_limit_ms, ..self.request(work, &expected.case) };
            if self.compare_output(expected, &finish(run, request).await?).is_err() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The work of `case` on one rank, if the program can do it there.
    async fn alone(&self, work: &Work, case: &Case, run: Runner<'_>) -> Result<Option<Load>, Setback> {
        let usual = self.request(work, case);
        let mut request = Request { ranks: 1, cluster: usual.simulated(), ..usual };
        request.time_limit_ms = request.time_limit_ms.map(|limit| limit * f64::from(case.ranks));
        let report = finish(run, request).await?;
        Ok(mistake(&report).is_none().then(|| Load::of(&report)))
    }

    fn has_results(&self, engine: Engine) -> bool {
        // Only a lesson with solutions holds the lock while it waits.
        let is_recorded = || self.known.try_lock().is_some_and(|known| known.iter().any(|it| it.engine == engine));
        self.lesson.solution(engine).is_some() || is_recorded()
    }

    async fn expected(&self, engine: Engine, case: &Case, need: Need, run: Runner<'_>) -> Result<Expected, Setback> {
        let unmarked = |failure| Setback::Unmarked(Failure { case: Some(case.clone().into()), ..failure });
        let mut known = self.known.lock().await;
        let is_this = |it: &Expected| {
            (it.engine, it.case.ranks, &it.case.args, &it.case.stdin) == (engine, case.ranks, &case.args, &case.stdin)
                && (it.case.cluster, it.case.threads) == (case.cluster, case.threads)
        };
        let index = known.iter().position(is_this);
        let Some(solution) = self.lesson.solution(engine) else {
            return index.map(|index| known[index].clone()).ok_or_else(|| unmarked(text!("mark-not-recorded").into()));
        };
        let solve = async || {
            let report = finish(run, self.request(&solution, case)).await?;
            mistake(&report).map_or(Ok(report), |failure| Err(unmarked(blame_solution(&self.lesson, failure))))
        };
        if index.is_none() {
            let report = solve().await?;
            let mut expected = Expected::new(&self.rules, engine, case, &report);
            if method::check(&self.rules.method, &expected.ways, &report, engine).is_err() {
                return Err(unmarked(text!("mark-solution-breaks-rule").into()));
            }
            if self.rules.balanced && case.ranks > 1 {
                expected.division = Division::new(Load::of(&report), self.alone(&solution, case, run).await?);
                // With two ranks, a manager has a single worker.
                if expected.division.is_none() && case.ranks > 2 && self.must_divide(case) {
                    return Err(unmarked(text!("mark-solution-unbalanced").into()));
                }
            }
            known.push(expected);
        }
        let index = index.unwrap_or(known.len() - 1);
        let expected = &mut known[index];
        if need != Need::Result && !expected.is_steady {
            let again = solve().await?;
            expected.steady(&again, self.rules.tolerance);
        }
        if need == Need::SpoiltRun && expected.needs_messages.is_none() {
            expected.needs_messages = Some(self.needs_messages(&solution, expected, &solve().await?, run).await?);
        }
        Ok(expected.clone())
    }

    /// The first case on more than two ranks must be one that can be divided. Later ones may be too small.
    fn must_divide(&self, case: &Case) -> bool {
        self.cases.iter().find(|case| case.ranks > 2) == Some(case)
    }

    fn request(&self, work: &Work, case: &Case) -> Request {
        let mut request = self.lesson.request(work, case);
        // Optimised code does not count its work.
        request.flags.retain(|flag| !(self.rules.balanced && flag.starts_with("-O")));
        Request {
            open: Some(work.open.clone()).filter(|open| !open.is_empty()),
            time_limit_ms: Some(f64::from(self.rules.seconds) * 1000.0),
            ..request
        }
    }
}

async fn finish(run: Runner<'_>, request: Request) -> Result<Report, Setback> {
    Some(run(request).await).filter(|report| !was_stopped(report)).ok_or(Setback::Stopped)
}
