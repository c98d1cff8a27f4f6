//! The work on lesson files and zips, which the page hands to a module of its own, `src/bin/formats.rs`.
//!
//! Markdown, TOML and zip would be a fifth of a first visit, and the build has already read the lab's own lessons.

#[cfg(target_arch = "wasm32")]
mod client;

#[cfg(target_arch = "wasm32")]
pub use client::{cluster_zip, needed_files, read_lesson, scorm_zip, unwrapped};

use super::embed::Scorm;
use super::files::{Content, Files};
use super::lesson::Lesson;
use super::{cluster, files, zip};
use crate::check::Text;
use crate::job::Request;
use crate::text;
use postcard::to_stdvec;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Serialize, Deserialize)]
enum Order {
    ReadLesson(Files),
    NeededFiles { name: String, document: Content, language: String },
    Unwrap(Files),
    ClusterZip(Request),
    ScormZip(Scorm),
}

/// Both the order and its answer are postcard bytes.
pub fn serve(order: &[u8]) -> postcard::Result<Vec<u8>> {
    match postcard::from_bytes(order)? {
        Order::ReadLesson(files) => to_stdvec(&Lesson::read(&files)),
        Order::NeededFiles { name, document, language } => to_stdvec(&Lesson::needs(&name, &document, &language)),
        Order::Unwrap(given) => to_stdvec(&files::unwrapped(given)),
        Order::ClusterZip(request) => {
            to_stdvec(&cluster::export(&request).map_err(|finding| finding.text).and_then(zipped))
        }
        Order::ScormZip(package) => to_stdvec(&zipped(package.files())),
    }
}

fn zipped(files: BTreeMap<String, Vec<u8>>) -> Result<Content, Text> {
    let archive = zip::zip(&files).map_err(|error| text!("zip-not-written", reason = error))?;
    Ok(archive.as_slice().into())
}
