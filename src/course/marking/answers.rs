//! Finds the answers in what a student handed in: sources under any name, and the drafts of exported work.

use crate::course::files::{Content, Files, is_export};
use crate::course::lesson::{Exercise, Lesson};
use crate::course::link::Work;
use crate::course::notebook::Export;
use crate::finding::Text;
use crate::language::{Engine, is_header, is_source};
use crate::request::Request;
use crate::text;
use crate::toolchain::{Compiled, source_text};
use futures::future::LocalBoxFuture;

/// Compiles a request, and remembers the result for its runs.
pub type Survey<'a> = &'a dyn Fn(Request) -> LocalBoxFuture<'static, Compiled>;

/// At least one, each ready to be marked. The likeliest comes first.
pub async fn answers_in(lesson: &Lesson, files: Files, survey: Survey<'_>) -> Result<Vec<Work>, Text> {
    let is_prediction = matches!(lesson.settings.exercise, Some(Exercise::Predict { .. }));
    let mut versions = drafts_in(lesson, &files, is_prediction);
    if is_prediction {
        return versions;
    }
    if files.keys().any(|name| is_source(name)) {
        let loose = Work { files, ..Work::default() };
        versions = Ok([loose].into_iter().chain(versions.unwrap_or_default()).collect());
    }
    let mut answers = Vec::new();
    for version in versions? {
        for answer in programs_in(lesson, version, survey).await {
            if !answers.contains(&answer) {
                answers.push(answer);
            }
        }
    }
    if answers.is_empty() { Err(text!("submission-no-program")) } else { Ok(answers) }
}

/// The latest first.
fn drafts_in(lesson: &Lesson, files: &Files, is_prediction: bool) -> Result<Vec<Work>, Text> {
    let mut fault = if is_prediction { text!("submission-no-export") } else { text!("submission-no-program") };
    let mut drafts: Vec<(u64, Work)> = Vec::new();
    for (_, export) in files.iter().filter(|(name, _)| is_export(name)) {
        let found = Export::read(export).map(|export| export.drafts);
        fault = found.as_ref().err().cloned().unwrap_or(text!("submission-no-draft"));
        for draft in found.into_iter().flatten().filter(|draft| draft.title == lesson.prose.title) {
            drafts.insert(drafts.partition_point(|other| other.0 > draft.saved_ms), (draft.saved_ms, draft.work));
        }
    }
    // Start over leaves a draft of the starter, and so does opening a link.
    let starter = lesson.starter(Engine::Compiled);
    let is_begun = |work: &Work| work.files != starter.files || !work.answers.is_empty();
    let has_begun = drafts.iter().any(|(_, work)| is_begun(work));
    let works: Vec<Work> =
        drafts.into_iter().map(|(_, work)| work).filter(|work| is_begun(work) == has_begun).collect();
    if works.is_empty() { Err(fault) } else { Ok(works) }
}

/// Each program that the student has worked on, with the files that the exercise provides.
async fn programs_in(lesson: &Lesson, Work { mut files, open, .. }: Work, survey: Survey<'_>) -> Vec<Work> {
    let starter = lesson.starter(Engine::Compiled);
    let is_given = |content: &Content| {
        let text = source_text(content);
        starter.files.values().any(|given| *given.0 == *text.as_bytes())
    };
    let changed: Vec<String> = files.iter().filter(|(_, it)| !is_given(it)).map(|(name, _)| name.clone()).collect();
    let is_in = |engine: Engine, name: &String| engine.runs(name) || (engine == Engine::Compiled && is_header(name));
    let mut engines = Engine::ALL.to_vec();
    if Engine::Python.runs(&open) {
        engines.reverse();
    }
    engines.retain(|&engine| files.keys().any(|name| is_in(engine, name)));
    let is_worked_in = |&engine: &Engine| changed.iter().any(|name| is_in(engine, name));
    if engines.iter().any(is_worked_in) {
        engines.retain(is_worked_in)
    } else {
        engines.truncate(1)
    }

    // The student's source stands in for the one to be solved, whatever a course site has renamed it to.
    let is_task = |name: &str| is_source(name) && lesson.solution_of(name).is_some();
    for (name, content) in starter.files.iter().filter(|(name, _)| !is_task(name)) {
        files.entry(name.clone()).or_insert_with(|| content.clone());
    }
    let whole = Work { files, ..starter.clone() };
    let mut programs = Vec::new();
    for engine in engines {
        let sources: Vec<String> = whole.files.keys().filter(|name| engine.runs(name)).cloned().collect();
        let starts = match engine {
            Engine::Compiled if sources.len() > 1 => compile(lesson, &whole, "", survey).await.programs,
            // The run starts the program that imports a module.
            _ => sources.clone(),
        };
        // Beside an answer in a new file, the untouched starter is no answer. A provided driver may be one.
        let has_own = starts.iter().any(|name| changed.contains(name));
        let mut tried: Vec<&String> = Vec::new();
        for name in starts.iter().filter(|name| changed.contains(name) || !has_own || !is_task(name)) {
            let rank = |name: &String| (!changed.contains(name), *name != open, !is_task(name));
            tried.insert(tried.partition_point(|other| rank(other) <= rank(name)), name);
        }
        if tried.is_empty() {
            tried.extend(sources.first());
        }
        for name in tried {
            let work = Work { open: name.clone(), ..whole.clone() };
            match engine {
                Engine::Compiled if starts.len() > 1 => programs.extend(alone(lesson, work, survey).await),
                _ => programs.push(work),
            }
        }
    }
    programs
}

/// The compiler leaves out the other sources with a `main`. One that does not compile may be another program too.
async fn alone(lesson: &Lesson, work: Work, survey: Survey<'_>) -> Vec<Work> {
    let Compiled { programs, executable, .. } = compile(lesson, &work, &work.open, survey).await;
    let mut bare = work.clone();
    bare.files.retain(|name, _| !programs.contains(name) || *name == work.open);
    if executable.is_some() { vec![work] } else { vec![work, bare] }
}

async fn compile(lesson: &Lesson, work: &Work, open: &str, survey: Survey<'_>) -> Compiled {
    let request = lesson.request(work, &lesson.settings.usual);
    survey(Request { open: (!open.is_empty()).then(|| open.into()), ..request }).await
}
