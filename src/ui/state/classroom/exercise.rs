//! The student's attempt at the open exercise.

use super::Task;
use crate::course::lesson::{Case, Exercise};
use crate::course::link::Work;
use crate::course::marking::prediction::Question;
use crate::course::marking::{Trial, Verdict};
use crate::finding::Choice;
use crate::job::{Report, Status};
use crate::request::Request;
use crate::ui::state::{Action, Effect, RunAction, State};

#[derive(Default)]
pub struct Attempt {
    /// How many are on show.
    pub hints: usize,
    pub verdict: Option<Verdict>,
    /// What it is about: the program, or a prediction's answers.
    marked: Work,
    pub is_marking: bool,
    pub question: Option<Question>,
    pub answers: Vec<String>,
    /// Whether each cell was right at the last check; `None` for one that has changed since.
    pub cells: Vec<Option<bool>>,
    /// A prediction's picture is on show, which gives the answer away.
    pub is_revealed: bool,
}

impl Attempt {
    pub(super) fn with(answers: Vec<String>) -> Attempt {
        Attempt { answers, ..Attempt::default() }
    }

    pub(super) fn answer(&mut self, cell: usize, answer: String) {
        self.answers.resize(self.answers.len().max(cell + 1), String::new());
        self.answers[cell] = answer;
        self.cells.get_mut(cell).map(Option::take);
    }
}

impl State {
    /// The results of the run must stay hidden.
    pub fn is_predicting(&self) -> bool {
        matches!(self.classroom.exercise(), Some(Exercise::Predict { .. })) && !self.classroom.attempt.is_revealed
    }

    pub fn is_verdict_outdated(&self) -> bool {
        let attempt = &self.classroom.attempt;
        attempt.verdict.is_some() && attempt.marked != self.answer()
    }

    /// What Check answer would mark. The exercise brings its own settings.
    fn answer(&self) -> Work {
        if let Some(Exercise::Predict { .. }) = self.classroom.exercise() {
            return Work { answers: self.classroom.attempt.answers.clone(), ..Work::default() };
        }
        let (files, open) = self.program();
        Work { files, open: open.unwrap_or_default(), ..Work::default() }
    }

    pub(super) fn ask_question(&mut self, report: &Report) {
        let Some(Exercise::Predict { call }) = self.classroom.exercise() else { return };
        match Question::new(report, call) {
            Ok(question) => self.classroom.attempt.question = Some(question),
            Err(failure) => {
                self.classroom.attempt.marked = self.answer();
                self.classroom.attempt.verdict = Some(Verdict::unmarked(failure));
                self.classroom.attempt.is_revealed = report.status != Status::Finished;
            }
        }
    }

    pub(super) fn check(&mut self) -> Option<Effect> {
        if let Exercise::Predict { .. } = self.classroom.exercise()? {
            let attempt = &mut self.classroom.attempt;
            let question = attempt.question.as_ref().filter(|_| !attempt.is_revealed)?;
            let verdict = question.mark(&attempt.answers);
            attempt.cells = question.check(&attempt.answers).into_iter().map(Some).collect();
            attempt.is_revealed = verdict.has_passed();
            self.classroom.attempt.marked = self.answer();
            self.give_verdict(verdict);
            return None;
        }
        self.algorithm = None;
        // Marking takes the place of a run, and so has its progress bar and its Stop button.
        let Some(Effect::Run { ticket, .. }) = self.apply_to_run(RunAction::Start) else { return None };
        self.classroom.attempt.marked = self.answer();
        self.classroom.tasks.push(Task::Mark { ticket, work: self.classroom.attempt.marked.clone() });
        (self.classroom.attempt.verdict, self.classroom.attempt.is_marking) = (None, true);
        Some(Effect::Stop)
    }

    /// Runs the program as marking does. The page's own options stay as they are.
    pub(in crate::ui::state) fn run_case(&mut self, case: Case, schedule: Vec<Choice>) -> Option<Effect> {
        let seconds = self.classroom.exercise()?.rules()?.seconds;
        let request = self.classroom.lesson.as_ref()?.request(&self.answer(), &case);
        self.algorithm = None;
        let Some(Effect::Run { ticket, .. }) = self.apply_to_run(RunAction::Start) else { return None };
        self.run.printed = Some(Report::without_run(Status::Stopped, case.ranks, Vec::new()));
        self.run.started.case = Some(case);
        let time_limit_ms = Some(f64::from(seconds) * 1000.0);
        Some(Effect::Run { ticket, request: Request { open: self.program().1, schedule, time_limit_ms, ..request } })
    }

    /// The case that the run on show was made on, in place of the page's options.
    pub fn case_on_show(&self) -> Option<&Case> {
        self.run.recorded.case.as_ref()
    }

    pub(super) fn end_marking(&mut self, ticket: u32, verdict: Option<Verdict>, Trial { case, report }: Trial) {
        self.classroom.attempt.is_marking = false;
        if !self.run.is_current(ticket) {
            return;
        }
        self.run.started.case = Some(case);
        self.apply(Action::Run(RunAction::Ended(ticket, Box::new(report))));
        verdict.into_iter().for_each(|verdict| self.give_verdict(verdict));
    }

    fn give_verdict(&mut self, verdict: Verdict) {
        let classroom = &mut self.classroom;
        if let (Some(percent), Some(name)) = (verdict.percent(), classroom.lesson_name().map(String::from)) {
            // A teacher's try is no progress.
            if let Some(Err(refusal)) = (!classroom.is_trial()).then(|| classroom.notebook.score(&name, percent)) {
                classroom.alert = Some(refusal.into());
            }
            if verdict.has_passed() && classroom.changeable_exercise().is_some() {
                classroom.notebook.note_passed(&name, classroom.version);
            }
            classroom.read_progress();
            classroom.tasks.push(Task::Announce(verdict.clone()));
        }
        classroom.attempt.verdict = Some(verdict);
    }
}
