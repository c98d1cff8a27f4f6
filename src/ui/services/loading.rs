//! Fetches lessons and catalogues.

use super::browser;
use crate::course::files::{Content, Files, too_large};
use crate::course::formats;
use crate::course::language::Catalogue;
use crate::course::lesson::{DOCUMENT, Fault, Lesson};
use crate::course::link::{Link, Source};
use crate::course::syllabus::Syllabus;
use crate::finding::Text;
use crate::toolchain::source_text;
use crate::{assets, limits, text};
use futures::future::join_all;
use js_sys::Uint8Array;
use std::rc::Rc;

const NOT_FOUND: u16 = 404;

pub fn catalogue_name(language: &str) -> String {
    format!("catalogue-{language}.json")
}

pub async fn catalogue(language: &str) -> Result<Catalogue, Text> {
    let name = catalogue_name(language);
    match fetch(&assets::url(&name), None).await.ok().and_then(|content| serde_json::from_slice(&content).ok()) {
        Some(catalogue) => Ok(catalogue),
        None => Err(assets::fetch_afresh(&[&name]).await),
    }
}

pub async fn lesson(source: &Source, language: &str) -> Result<Lesson, Fault> {
    match source {
        Source::Files(files) => formats::read_lesson(files.clone()).await,
        Source::BuiltIn(id) => Ok(built_in(id, language).await?),
        Source::Address(folder) if folder.ends_with('/') => hosted(&format!("{folder}{DOCUMENT}"), language).await,
        Source::Address(address) => hosted(address, language).await,
    }
}

/// A lesson that cannot be fetched stays in the menu, and says why when it is opened.
pub async fn syllabus(address: &str, language: &str) -> Result<Syllabus, Fault> {
    let content = fetch(address, None).await.map_err(|refusal| refusal.text(address))?;
    let mut syllabus = Syllabus::read(address, &source_text(&content), &|line| browser::resolve(line, address))?;
    let load = async |(link, loaded): &mut (Link, Option<Rc<Lesson>>)| {
        if let Some(source) = link.lesson.as_ref().filter(|_| link.built_in().is_none()) {
            *loaded = lesson(source, language).await.ok().map(Rc::new);
        }
    };
    join_all(syllabus.lessons.iter_mut().map(&load)).await;
    Ok(syllabus)
}

/// From files as people choose them: perhaps zipped, and in a folder.
pub async fn handed_in(files: Files) -> Result<Lesson, Fault> {
    formats::read_lesson(formats::unwrapped(files).await??).await
}

/// The build has read it.
async fn built_in(id: &str, language: &str) -> Result<Lesson, Text> {
    let name = format!("lessons/{}.{language}", js_sys::encode_uri_component(id));
    let content = fetch(&assets::url(&name), None).await;
    if matches!(content, Err(Refusal::Status(NOT_FOUND))) && !browser::is_outdated().await {
        return Err(text!("unknown-lesson", name = id));
    }
    match content.ok().and_then(|content| postcard::from_bytes(&content).ok()) {
        Some(lesson) => Ok(lesson),
        None => Err(assets::fetch_afresh(&[&name]).await),
    }
}

async fn hosted(address: &str, language: &str) -> Result<Lesson, Fault> {
    let content = fetch(address, None).await.map_err(|refusal| refusal.text(address))?;
    if content.starts_with(b"PK\x03\x04") {
        return handed_in([("lesson.zip".into(), content)].into()).await;
    }
    let name = browser::file_name(address).filter(|name| name.ends_with(".md")).unwrap_or(DOCUMENT.into());
    let needed = formats::needed_files(name.clone(), content.clone(), language.into()).await?;
    let fetched = join_all(needed.iter().map(|name| fetch(address, Some(name)))).await;
    let mut files = Files::from([(name, content)]);
    for (name, content) in needed.into_iter().zip(fetched) {
        match content {
            Ok(content) => drop(files.insert(name, content)),
            Err(Refusal::TooLarge) => return Err(too_large().into()),
            // The reader names the line that asks for it.
            Err(_) => {}
        }
    }
    formats::read_lesson(files).await
}

enum Refusal {
    Unreachable,
    Status(u16),
    TooLarge,
}

impl Refusal {
    fn text(self, address: &str) -> Text {
        match self {
            Refusal::Unreachable => text!("fetch-unreachable", address = address),
            Refusal::Status(status) => text!("fetch-refused", address = address, status = status),
            Refusal::TooLarge => too_large(),
        }
    }
}

/// The file at `address`, or the one named `beside` in its folder.
async fn fetch(address: &str, beside: Option<&str>) -> Result<Content, Refusal> {
    let answer = browser::fetch_file(address, beside, limits::LESSON).await.map_err(|_| Refusal::Unreachable)?;
    match answer.as_f64() {
        Some(status) => Err(Refusal::Status(status as u16)),
        None if answer.is_null() => Err(Refusal::TooLarge),
        None => Ok(Content(Uint8Array::new(&answer).to_vec().into())),
    }
}
