//! Marks what a student handed in by its best answer, and proves an exercise sound.

use super::prediction::Question;
use super::{Failure, Marker, Runner, Verdict, blame_solution};
use crate::course::lesson::{Exercise, Lesson};
use crate::course::link::Work;
use crate::language::Engine;
use crate::request::Request;
use crate::text;
use std::cell::OnceCell;

/// Marks any number of submissions of one exercise. The exercise's own programs run only for the first.
pub struct Examiner<'a> {
    lesson: &'a Lesson,
    /// `None` for a prediction.
    marker: Option<Marker>,
    question: OnceCell<Result<Question, Failure>>,
}

impl Examiner<'_> {
    pub fn new(lesson: &Lesson) -> Examiner<'_> {
        let rules = lesson.settings.exercise.as_ref().and_then(Exercise::rules);
        Examiner { lesson, marker: rules.map(|rules| Marker::new(lesson, rules)), question: OnceCell::new() }
    }

    /// What `best` will compile first.
    pub fn first_request(&self, answers: &[Work]) -> Option<Request> {
        let work = answers.first().filter(|_| self.marker.is_some())?;
        Some(Request { open: Some(work.open.clone()), ..self.lesson.request(work, &self.lesson.settings.usual) })
    }

    /// With the index of its answer. Of equal ones the first counts.
    pub async fn best(&self, answers: &[Work], run: Runner<'_>) -> (Verdict, Option<usize>) {
        let mut best = (Verdict::unmarked(text!("submission-no-program")), None);
        for (index, answer) in answers.iter().enumerate() {
            let Some(verdict) = self.mark(answer, run).await else { return (stopped(), None) };
            if best.1.is_none() || verdict.right > best.0.right {
                best = (verdict, Some(index));
            }
            if best.0.has_passed() {
                break;
            }
        }
        best
    }

    /// Passes if the exercise is sound: its question can be asked, or each solution passes and each starter fails.
    pub async fn prove(&self, run: Runner<'_>) -> Verdict {
        let (lesson, sound) = (self.lesson, Verdict { right: 1, total: 1, ..Verdict::default() });
        if self.marker.is_none() {
            return self.question(run).await.as_ref().map_or_else(|it| Verdict::unmarked(it.clone()), |_| sound);
        }
        for engine in Engine::ALL {
            let Some(solution) = lesson.solution(engine) else { continue };
            for (work, is_solution) in [(solution, true), (lesson.starter(engine), false)] {
                let verdict = self.mark(&work, run).await.unwrap_or_else(stopped);
                match (verdict.percent(), is_solution) {
                    (Some(100), false) => return Verdict::unmarked(text!("mark-starter-passes", name = work.open)),
                    (Some(100), true) | (Some(_), false) => {}
                    (None, _) => return verdict,
                    (Some(_), true) => {
                        return Verdict::unmarked(blame_solution(lesson, verdict.failure.unwrap_or_default()));
                    }
                }
            }
        }
        sound
    }

    /// Stop leaves no verdict.
    async fn mark(&self, work: &Work, run: Runner<'_>) -> Option<Verdict> {
        match &self.marker {
            Some(marker) => marker.mark(work, run).await.0,
            None => Some(match self.question(run).await {
                Ok(question) => question.mark(&work.answers),
                Err(failure) => Verdict::unmarked(failure.clone()),
            }),
        }
    }

    async fn question(&self, run: Runner<'_>) -> &Result<Question, Failure> {
        if let Some(question) = self.question.get() {
            return question;
        }
        let question = match &self.lesson.settings.exercise {
            Some(Exercise::Predict { call }) => Question::new(&run(self.lesson.first_run()).await, call),
            _ => Err(text!("lesson-no-exercise").into()),
        };
        self.question.get_or_init(|| question)
    }
}

fn stopped() -> Verdict {
    Verdict::unmarked(text!("mark-stopped"))
}
