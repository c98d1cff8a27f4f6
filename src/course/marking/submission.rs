//! Marks what a student handed in: sources under any name, or exported work.

use super::prediction::Question;
use super::{Runner, Verdict, blame_solution, mark};
use crate::course::files::{Content, Files, starts_mpi};
use crate::course::lesson::{Exercise, Lesson};
use crate::course::link::Work;
use crate::course::notebook::{Draft, Export};
use crate::finding::Text;
use crate::language::{Engine, is_source};
use crate::text;
use crate::toolchain::source_text;

pub async fn mark_submission(lesson: &Lesson, exercise: &Exercise, files: Files, run: Runner<'_>) -> Verdict {
    let work = match work_in(lesson, exercise, files) {
        Ok(work) => work,
        Err(reason) => return Verdict::unmarked(reason),
    };
    match exercise {
        Exercise::Predict { call } => Question::new(&run(lesson.first_run()).await, call)
            .map_or_else(Verdict::unmarked, |question| question.mark(&work.answers)),
        Exercise::Complete(rules) | Exercise::Fix(rules) | Exercise::Assignment(rules) => {
            mark(lesson, rules, &work, run).await.0.unwrap_or_else(|| Verdict::unmarked(text!("mark-stopped")))
        }
    }
}

/// Passes if the exercise is sound: its question can be asked, or each solution passes and each starter fails.
pub async fn prove(lesson: &Lesson, exercise: &Exercise, run: Runner<'_>) -> Verdict {
    let sound = Verdict { right: 1, total: 1, ..Verdict::default() };
    let rules = match exercise {
        Exercise::Predict { call } => {
            return Question::new(&run(lesson.first_run()).await, call).map_or_else(Verdict::unmarked, |_| sound);
        }
        Exercise::Complete(rules) | Exercise::Fix(rules) | Exercise::Assignment(rules) => rules,
    };
    for engine in Engine::ALL {
        let Some(solution) = lesson.solution(engine) else { continue };
        for (work, is_solution) in [(solution, true), (lesson.starter(engine), false)] {
            let verdict =
                mark(lesson, rules, &work, run).await.0.unwrap_or_else(|| Verdict::unmarked(text!("mark-stopped")));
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

pub(in crate::course) fn work_in(lesson: &Lesson, exercise: &Exercise, files: Files) -> Result<Work, Text> {
    let is_prediction = matches!(exercise, Exercise::Predict { .. });
    if !is_prediction && files.keys().any(|name| is_source(name)) {
        return program(lesson, files, "");
    }
    let Some((_, export)) = files.iter().find(|(name, _)| name.to_ascii_lowercase().ends_with(".json")) else {
        return Err(if is_prediction { text!("submission-no-export") } else { text!("submission-no-program") });
    };
    let drafts = Export::read(export)?.drafts.into_iter().filter(|draft| draft.title == lesson.prose.title);
    // Start over leaves a draft of the starter, and so does opening a link.
    let is_begun = |draft: &Draft| !draft.work.has_same_content(&lesson.starter(Engine::Compiled));
    let work = drafts.max_by_key(|draft| (is_begun(draft), draft.saved_ms)).ok_or(text!("submission-no-draft"))?.work;
    if is_prediction { Ok(work) } else { program(lesson, work.files, &work.open) }
}

/// Chooses the program among `files`, and adds what the exercise provides. The source that was changed counts
/// before the one that is `open`, since a student may well have looked at the other language last.
fn program(lesson: &Lesson, mut files: Files, open: &str) -> Result<Work, Text> {
    let starter = lesson.starter(Engine::Compiled);
    let is_unchanged =
        |content: &Content| starter.files.values().any(|given| *given.0 == *source_text(content).as_bytes());
    let sources = || files.iter().filter(|(name, _)| is_source(name));
    let changed = sources().min_by_key(|(name, content)| (is_unchanged(content), *name != open));
    let engine = changed.and_then(|(name, _)| Engine::of(name)).ok_or(text!("submission-no-program"))?;
    let own = || sources().filter(|(name, _)| engine.runs(name));
    let open = match engine {
        Engine::Python => {
            // Where the starter's name is not among several files, the run finds the start from their imports.
            let named = own().find(|(name, _)| *name == open || own().count() == 1).map(|(name, _)| name.clone());
            named
                .or(Some(lesson.starter(engine).open).filter(|name| engine.runs(name)))
                .or(own().next().map(|it| it.0.clone()))
        }
        Engine::Compiled => {
            own().min_by_key(|(name, content)| (!starts_mpi(content), *name != open)).map(|(name, _)| name.clone())
        }
    };
    let has_main = engine == Engine::Compiled && own().any(|(_, content)| starts_mpi(content));
    for (name, content) in &starter.files {
        // The student's file stands in for the one to be solved, whatever a course site has renamed it to.
        let is_replaced = is_source(name) && (lesson.solution_of(name).is_some() || (has_main && starts_mpi(content)));
        if !is_replaced {
            files.entry(name.clone()).or_insert_with(|| content.clone());
        }
    }
    Ok(Work { files, open: open.unwrap_or_default(), ..starter })
}
