//! Marks a class in the browser, for the dialog and for `mpilab.markClass` alike.

use crate::course::class::gradebook::{Download, Record};
use crate::course::class::roster::{Entry, Submission};
use crate::course::files::Content;
use crate::course::files::zip::{DIRECTORY_BYTES, is_zip};
use crate::course::formats;
use crate::course::lesson::Lesson;
use crate::course::link::{Source, Work};
use crate::course::marking::Verdict;
use crate::course::marking::answers::answers_in;
use crate::course::marking::row::Row;
use crate::course::marking::submission::Examiner;
use crate::finding::Text;
use crate::job::Lab;
use crate::request::Request;
use crate::text;
use crate::toolchain::Compiled;
use crate::ui::state::Action;
use crate::ui::state::class::{ClassAction, Pile, Reader};
use crate::wording::Wording;
use futures::FutureExt;
use futures::future::{LocalBoxFuture, abortable, join};
use js_sys::{Array, Function, Object, Reflect, Uint8Array};
use std::ops::Range;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::Blob;
use yew::Callback;

/// A lab apart from the page's, so that Run and Stop there change no mark. Its workers end with it.
#[derive(Default)]
struct OwnLab(Lab);

impl Drop for OwnLab {
    fn drop(&mut self) {
        self.0.stop();
    }
}

pub fn survey(lab: &Lab) -> impl Fn(Request) -> LocalBoxFuture<'static, Compiled> {
    |request| {
        let compiler = lab.compiler().clone();
        async move { compiler.compile(&request, |_| {}).await }.boxed_local()
    }
}

/// `files` holds a pair of a path and a `Blob` for each file. One zip alone is the whole class.
pub async fn gather(source: Option<Source>, lesson: Rc<Lesson>, files: Array) -> Result<Rc<Pile>, Text> {
    let (mut entries, mut blobs) = (Vec::new(), Vec::new());
    for (source, pair) in files.iter().map(JsCast::unchecked_into::<Array>).enumerate() {
        let (path, blob) = (pair.get(0).as_string().unwrap_or_default(), pair.get(1).unchecked_into::<Blob>());
        entries.push(Entry { path, source, bytes: 0..blob.size() as u64, packed: None });
        blobs.push(blob);
    }
    let read: Reader = Box::new(move |source, bytes| read(blobs[source].clone(), bytes).boxed_local());
    let submissions = match &entries[..] {
        [Entry { path, bytes, .. }] if is_zip(path) && !path.contains('/') => {
            let tail = read(0, bytes.end.saturating_sub(DIRECTORY_BYTES)..bytes.end).await;
            let tail = tail.ok_or_else(|| text!("class-file-unreadable", name = path))?;
            formats::class_in_zip(path.clone(), tail, bytes.end).await??
        }
        _ => formats::class_in(entries).await?,
    };
    if submissions.is_empty() {
        return Err(text!("class-empty"));
    }
    Ok(Rc::new(Pile { source, lesson, submissions, read }))
}

async fn read(blob: Blob, bytes: Range<u64>) -> Option<Content> {
    let part = blob.slice_with_f64_and_f64(bytes.start as f64, bytes.end as f64).ok()?;
    Some(Content(Uint8Array::new(&JsFuture::from(part.array_buffer()).await.ok()?).to_vec().into()))
}

async fn answers(pile: &Pile, submission: &Submission, lab: &Lab) -> Result<Vec<Work>, Text> {
    let mut stored = Vec::new();
    for entry in &submission.entries {
        stored.push((pile.read)(entry.source, entry.bytes.clone()).await);
    }
    let files = formats::files_of(submission.clone(), stored).await??;
    answers_in(&pile.lesson, files, &survey(lab)).await
}

/// Marks the submissions after the first `done`. Each compiles while the one before it runs.
async fn mark(pile: &Pile, done: usize, tell: &dyn Fn(Row)) {
    let (own, lesson) = (OwnLab::default(), &*pile.lesson);
    let (lab, run, examiner) = (&own.0, own.0.runner(), Examiner::new(lesson));
    let run = |request| run(request).boxed_local();
    let prepare = async |index: usize| {
        let answers = answers(pile, pile.submissions.get(index)?, lab).await;
        if let Some(request) = answers.as_ref().ok().and_then(|answers| examiner.first_request(answers)) {
            survey(lab)(request).await;
        }
        Some(answers)
    };
    let mut next = prepare(done).await;
    for (index, submission) in pile.submissions.iter().enumerate().skip(done) {
        let Some(answers) = next else { return };
        let marking = async {
            let (verdict, answer) = match answers {
                Ok(answers) => examiner.best(&answers, &run).await,
                Err(reason) => (Verdict::unmarked(reason), None),
            };
            tell(Row { student: submission.student.clone(), verdict, answer });
        };
        next = join(marking, prepare(index + 1)).await.1;
    }
}

pub fn start(pile: Rc<Pile>, done: usize, send: &Callback<Action>) {
    let (tell, marked) = (send.reform(Action::Class), pile.clone());
    let (marking, handle) = abortable(async move {
        mark(&marked, done, &|row| tell.emit(ClassAction::Marked(Rc::new(row)))).await;
        tell.emit(ClassAction::Stop(None));
    });
    send.emit(Action::Class(ClassAction::Marking(pile, handle)));
    spawn_local(marking.map(drop));
}

/// Reads the submission again, since only its marks were kept.
pub async fn show(pile: Rc<Pile>, index: usize, row: Rc<Row>, case: Option<usize>) -> Action {
    let answers = answers(&pile, &pile.submissions[index], &OwnLab::default().0).await;
    let gone = || text!("class-file-unreadable", name = row.student.submission);
    match answers.and_then(|answers| answers.into_iter().nth(row.answer.unwrap_or_default()).ok_or_else(gone)) {
        Ok(work) => Action::Class(ClassAction::Show(row, case, Box::new(work))),
        Err(reason) => Action::alert(reason),
    }
}

/// `mpilab.markClass`, which `docs/marking-a-class.md` describes. Gives the downloads by their names.
pub async fn mark_for_script(lesson: Lesson, files: Array, options: JsValue) -> Result<JsValue, Text> {
    let option = |name: &str| Reflect::get(&options, &name.into()).unwrap_or_default();
    let (pile, wording) = (gather(None, Rc::new(lesson), files).await?, Wording::english());
    let (title, records) = (&pile.lesson.prose.title, std::cell::RefCell::new(Vec::<Record>::new()));
    let on_row = option("onRow").dyn_into::<Function>().ok();
    let tell = |row: Row| {
        let record = row.record(title, &wording);
        let bytes = Uint8Array::from(&postcard::to_stdvec(&record).unwrap_or_default()[..]);
        if let Some(on_row) = &on_row {
            on_row.call3(&JsValue::NULL, &(&record.student.submission).into(), &record.score.into(), &bytes).ok();
        }
        records.borrow_mut().push(record);
    };
    let earlier = option("earlier").dyn_into::<Array>().unwrap_or_default();
    for (bytes, Submission { student, .. }) in earlier.iter().zip(&pile.submissions) {
        match postcard::from_bytes(&Uint8Array::new(&bytes).to_vec()) {
            Ok(record) => records.borrow_mut().push(record),
            Err(_) => {
                let verdict = Verdict::unmarked(text!("mark-lab-failed"));
                tell(Row { student: student.clone(), verdict, answer: None });
            }
        }
    }
    mark(&pile, earlier.length() as usize, &tell).await;

    let (records, downloads) = (records.into_inner(), Object::new());
    let maximum = option("maximum").as_f64().map_or(crate::ui::state::class::USUAL_MAXIMUM, |it| it as u32);
    for download in [Download::Marks, Download::Moodle(maximum), Download::Canvas, Download::Feedback] {
        if records.iter().any(|record| download.covers(&record.student)) {
            let content = formats::class_download(download, title.clone(), records.clone()).await?;
            Reflect::set(&downloads, &download.file_name().into(), &Uint8Array::from(&content[..])).ok();
        }
    }
    Ok(downloads.into())
}
