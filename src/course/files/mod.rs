//! Sets of named files: their JSON form, and how they are found in what people hand in.

pub mod zip;

use crate::finding::Text;
use crate::toolchain::source_text;
use crate::{limits, text};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;
use std::collections::BTreeMap;
use std::ops::Deref;
use std::rc::Rc;

pub type Files = BTreeMap<String, Content>;

/// In JSON a string or, where the bytes are not UTF-8, `{"base64": …}`.
#[derive(Clone, Debug, Default, Eq)]
pub struct Content(pub Rc<[u8]>);

/// Each keystroke compares all files with their saved copies, and `Rc` would read through a large one every time.
impl PartialEq for Content {
    fn eq(&self, other: &Content) -> bool {
        Rc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}

impl Deref for Content {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl From<&[u8]> for Content {
    fn from(bytes: &[u8]) -> Content {
        Content(bytes.into())
    }
}

impl From<&str> for Content {
    fn from(text: &str) -> Content {
        text.as_bytes().into()
    }
}

impl Serialize for Content {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match str::from_utf8(&self.0) {
            _ if !to.is_human_readable() => to.serialize_bytes(&self.0),
            Ok(text) => to.serialize_str(text),
            Err(_) => to.collect_map([("base64", BASE64_STANDARD.encode(&self.0))]),
        }
    }
}

impl<'de> Deserialize<'de> for Content {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Content, D::Error> {
        if !from.is_human_readable() {
            return <&[u8]>::deserialize(from).map(Content::from);
        }
        let value = Value::deserialize(from)?;
        let binary = || Some(Content(BASE64_STANDARD.decode(value.get("base64")?.as_str()?).ok()?.into()));
        value.as_str().map(Content::from).or_else(binary).ok_or_else(|| Error::custom("a file is not text or base64"))
    }
}

/// A relative path that stays inside its folder.
pub fn is_file_name(name: &str) -> bool {
    !name.split('/').any(|part| ["", ".", ".."].contains(&part)) && !name.contains(char::is_control)
}

/// `wanted`, or else the first of "a-2.c", "a-3.c" and so on that is not taken.
pub fn free_name(wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let (stem, extension) = split_extension(wanted);
    let mut names = std::iter::once(wanted.to_owned()).chain((2..).map(|number| format!("{stem}-{number}{extension}")));
    names.find(|name| !is_taken(name)).unwrap_or_default()
}

/// The extension keeps its dot.
pub fn split_extension(name: &str) -> (&str, &str) {
    name.split_at(name.rfind('.').unwrap_or(name.len()))
}

pub fn starts_mpi(source: &[u8]) -> bool {
    source_text(source).contains("MPI_Init")
}

/// Whether a file may hold exported work.
pub fn is_export(name: &str) -> bool {
    name.to_ascii_lowercase().ends_with(".json")
}

/// A file that its owner sees, and not one that a system or a tool has added.
pub fn is_visible(name: &str) -> bool {
    let is_hidden = |part: &str| part.starts_with('.') || ["__MACOSX", "Thumbs.db", "desktop.ini"].contains(&part);
    is_file_name(name) && !name.split('/').any(is_hidden)
}

/// Opens zips, and leaves out hidden files, macOS's additions and any folder that holds all the rest.
pub fn unwrapped(given: Files) -> Result<Files, Text> {
    let (mut files, mut room) = (Files::new(), limits::LESSON);
    for (name, content) in given {
        if zip::is_zip(&name) {
            files.extend(zip::unzip(&name, &content.0, &mut room)?);
        } else {
            room = room.checked_sub(content.0.len()).ok_or_else(too_large)?;
            files.insert(name, content);
        }
    }
    files.retain(|name, _| is_visible(name));
    let first = files.keys().next().cloned().unwrap_or_default();
    let folders = first.match_indices('/').map(|(end, _)| &first[..=end]);
    let shared = folders.take_while(|folder| files.keys().all(|name| name.starts_with(folder))).last().unwrap_or("");
    Ok(files.into_iter().map(|(name, content)| (name[shared.len()..].to_owned(), content)).collect())
}

pub fn too_large() -> Text {
    text!("files-too-large", megabytes = limits::LESSON >> 20)
}
