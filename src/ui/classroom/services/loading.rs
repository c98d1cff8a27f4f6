//! Fetches lessons, catalogues and recorded runs.

use super::browser;
use crate::check::Text;
use crate::course::files::{Content, Files, too_large, unwrapped};
use crate::course::language::Catalogue;
use crate::course::lesson::{DOCUMENT, Fault, Lesson};
use crate::course::link::Source;
use crate::{assets, limits, text};
use futures::future::join_all;
use js_sys::Uint8Array;

const NOT_FOUND: u16 = 404;

pub fn catalogue_name(language: &str) -> String {
    format!("catalogue-{language}.json")
}

pub async fn catalogue(language: &str) -> Result<Catalogue, Text> {
    let address = assets::url(&catalogue_name(language));
    let content = fetch(&address, None).await.map_err(|refusal| refusal.of_own_file(&address))?;
    serde_json::from_slice(&content.0).map_err(|_| text!("fetch-unreachable", address = address))
}

pub async fn lesson(source: &Source, language: &str) -> Result<Lesson, Fault> {
    let address = match source {
        Source::Files(files) => return Lesson::read(files),
        Source::BuiltIn(id) => assets::url(&format!("lessons/{}/{DOCUMENT}", js_sys::encode_uri_component(id))),
        Source::Address(folder) if folder.ends_with('/') => format!("{folder}{DOCUMENT}"),
        Source::Address(address) => address.clone(),
    };
    let content = match (fetch(&address, None).await, source) {
        (Ok(content), _) => content,
        (Err(Refusal::Status(NOT_FOUND)), Source::BuiltIn(id)) if !browser::is_outdated().await => {
            return Err(text!("unknown-lesson", name = id).into());
        }
        (Err(refusal), Source::BuiltIn(_)) => return Err(refusal.of_own_file(&address).into()),
        (Err(refusal), _) => return Err(refusal.of_foreign_file(&address).into()),
    };
    if content.0.starts_with(b"PK\x03\x04") {
        return Lesson::read(&unwrapped([("lesson.zip".into(), content)].into())?);
    }
    let name = browser::file_name(&address).filter(|name| name.ends_with(".md")).unwrap_or(DOCUMENT.into());
    let needed = Lesson::needs(&name, &content, language);
    let fetched = join_all(needed.iter().map(|name| fetch(&address, Some(name)))).await;
    let mut files = Files::from([(name, content)]);
    for (name, content) in needed.into_iter().zip(fetched) {
        match content {
            Ok(content) => drop(files.insert(name, content)),
            Err(refusal) if matches!(source, Source::BuiltIn(_)) && !name.ends_with(".md") => {
                return Err(refusal.of_own_file(&name).into());
            }
            Err(Refusal::TooLarge) => return Err(too_large().into()),
            // The reader names the line that asks for it.
            Err(_) => {}
        }
    }
    Lesson::read(&files)
}

enum Refusal {
    Unreachable,
    Status(u16),
    TooLarge,
}

impl Refusal {
    fn of_own_file(self, address: &str) -> Text {
        match self {
            Refusal::Status(NOT_FOUND) => text!("release-replaced"),
            Refusal::Unreachable => text!("fetch-offline"),
            other => other.of_foreign_file(address),
        }
    }

    fn of_foreign_file(self, address: &str) -> Text {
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
