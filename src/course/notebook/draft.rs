//! One version of a student's work, as it is stored.

use crate::course::files::Files;
use crate::course::link::{Link, Work};
use crate::limits;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Draft {
    pub id: String,
    /// What was opened. Work on a link is thus apart from work on the lesson that it shows.
    pub origin: Link,
    /// The lesson's untranslated title; empty without a lesson.
    pub title: String,
    pub saved_ms: u64,
    pub work: Work,
    /// The sizes of the files that are stored apart, by name. `work` lacks them until the draft is completed.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub large: BTreeMap<String, usize>,
}

impl Draft {
    pub fn lacking(&self) -> Vec<&str> {
        self.large.keys().filter(|name| !self.work.files.contains_key(*name)).map(String::as_str).collect()
    }

    pub(super) fn is_sound(&self) -> bool {
        self.work.is_sound() || (self.work.files.is_empty() && !self.large.is_empty())
    }

    /// Takes the largest files out, until the rest is small enough for local storage.
    pub(super) fn take_large(&mut self) -> Files {
        let (files, mut large) = (&mut self.work.files, Files::new());
        while files.values().map(|content| content.len()).sum::<usize>() > limits::DRAFT_FILES {
            let largest = files.iter().max_by_key(|(_, content)| content.len()).map(|(name, _)| name.clone());
            large.extend(largest.and_then(|name| files.remove_entry(&name)));
        }
        self.large = large.iter().map(|(name, content)| (name.clone(), content.len())).collect();
        large
    }

    pub(super) fn key_of(&self, name: &str) -> String {
        format!("{}/{name}", self.id)
    }
}
