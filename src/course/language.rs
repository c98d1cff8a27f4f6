//! Chooses the page's language, and holds what is loaded for it.

use serde::Deserialize;

pub const ENGLISH: &str = "en";

/// What `tools/build/course.mjs` publishes for each language.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Catalogue {
    pub language: String,
    /// Its Fluent files, joined. English has none here, as it is part of the page.
    pub messages: String,
    /// Every language of the lab, with its name for itself.
    pub languages: Vec<(String, String)>,
    pub course: Vec<Entry>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Entry {
    pub id: String,
    pub title: String,
    pub is_exercise: bool,
}

/// The first of the `wanted` tags that the lab has, whole or without its region: "fr-CA" gets "fr".
pub fn choose(wanted: &[String], has: impl Fn(&str) -> bool) -> String {
    let mut tags =
        wanted.iter().flat_map(|tag| [tag.clone(), tag.split(['-', '_']).next().unwrap_or(tag).to_ascii_lowercase()]);
    tags.find(|tag| has(tag)).unwrap_or_else(|| ENGLISH.into())
}
