//! The work on lesson files and zips, which the page hands to a module of its own, `src/bin/formats.rs`.
//!
//! Markdown, TOML and zip would be a fifth of a first visit, and the build has already read the lab's own lessons.

#[cfg(target_arch = "wasm32")]
mod client;

#[cfg(target_arch = "wasm32")]
pub use client::*;

use super::class::gradebook::{self, Download, Record};
use super::class::roster::{self, Entry, Submission};
use super::cluster;
use super::embed::Scorm;
use super::files::{self, zip};
use super::files::{Content, Files};
use super::lesson::Lesson;
use super::plan::Plan;
use crate::finding::Text;
use crate::request::Request;
use crate::text;
use postcard::to_stdvec;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Serialize, Deserialize)]
enum Order {
    ReadLesson(Files),
    WriteLesson { plan: String, data: Files },
    LessonZip { files: Files, unix_seconds: i64 },
    NeededFiles { name: String, document: Content, language: String },
    Unwrap(Files),
    ClassIn(Vec<Entry>),
    ClassInZip { name: String, tail: Content, length: u64 },
    FilesOf(Submission, Vec<Option<Content>>),
    ClassDownload { download: Download, title: String, records: Vec<Record>, unix_seconds: i64 },
    ClusterZip { request: Request, left_out: Vec<String>, unix_seconds: i64 },
    ScormZip { package: Scorm, unix_seconds: i64 },
}

/// Both the order and its answer are postcard bytes.
pub fn serve(order: &[u8]) -> postcard::Result<Vec<u8>> {
    match postcard::from_bytes(order)? {
        Order::ReadLesson(files) => to_stdvec(&Lesson::read(&files)),
        Order::WriteLesson { plan, data } => {
            to_stdvec(&serde_json::from_str::<Plan>(&plan).map_err(|_| postcard::Error::SerdeDeCustom)?.lesson(data))
        }
        Order::LessonZip { files, unix_seconds } => to_stdvec(&zipped(
            files.into_iter().map(|(name, content)| (name, content.to_vec())).collect(),
            unix_seconds,
        )),
        Order::NeededFiles { name, document, language } => to_stdvec(&Lesson::needs(&name, &document, &language)),
        Order::Unwrap(given) => to_stdvec(&files::unwrapped(given)),
        Order::ClassIn(entries) => to_stdvec(&roster::group(entries)),
        Order::ClassInZip { name, tail, length } => {
            to_stdvec(&roster::group_zip(&tail, length).ok_or(text!("zip-damaged", name = name)))
        }
        Order::FilesOf(submission, stored) => to_stdvec(&submission.files(stored)),
        Order::ClassDownload { download, title, records, unix_seconds } => to_stdvec(&match download {
            Download::Marks => Ok(gradebook::marks(&records).as_str().into()),
            Download::Moodle(maximum) => Ok(gradebook::moodle(&records, maximum).as_str().into()),
            Download::Canvas => Ok(gradebook::canvas(&records, &title).as_str().into()),
            Download::Feedback => zipped(gradebook::feedback(&records), unix_seconds),
        }),
        Order::ClusterZip { request, left_out, unix_seconds } => {
            let files = cluster::export(&request, &left_out).map_err(|finding| finding.text);
            to_stdvec(&files.and_then(|files| zipped(files, unix_seconds)))
        }
        Order::ScormZip { package, unix_seconds } => to_stdvec(&zipped(package.files(), unix_seconds)),
    }
}

fn zipped(files: BTreeMap<String, Vec<u8>>, unix_seconds: i64) -> Result<Content, Text> {
    let archive = zip::zip(&files, unix_seconds).map_err(|error| text!("zip-not-written", reason = error))?;
    Ok(archive.as_slice().into())
}
