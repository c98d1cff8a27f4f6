//! Keeps drafts and scores. Each has a storage key of its own, so that two tabs never undo each other's writes.

use super::link::{Link, Work};
use super::storage::{Memory, Storage};
use crate::check::Text;
use crate::toolchain::source_text;
use crate::{limits, text};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const FORMAT: u32 = 1;
const DRAFTS: &str = "mpilab/v1/draft/";
const SCORES: &str = "mpilab/v1/score/";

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
}

/// The file that Export writes.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Export {
    mpilab: u32,
    pub drafts: Vec<Draft>,
    /// The best percentage, by exercise.
    scores: BTreeMap<String, u32>,
}

impl Export {
    pub fn read(bytes: &[u8]) -> Result<Export, Text> {
        #[derive(Deserialize)]
        struct Header {
            mpilab: u32,
        }
        let (json, unreadable) = (source_text(bytes), |error| text!("export-unreadable", reason = error));
        match serde_json::from_str::<Header>(&json).map_err(unreadable)?.mpilab {
            FORMAT => serde_json::from_str(&json).map_err(unreadable),
            format => Err(text!("format-too-new", format = format)),
        }
    }
}

pub struct Notebook {
    storage: Box<dyn Storage>,
    /// What the storage refused. It lasts as long as the page, and can be exported.
    unsaved: BTreeMap<String, String>,
    /// The id of the draft that this tab writes to, and what the tab last knew it to hold.
    current: Option<(String, String)>,
}

impl Notebook {
    pub fn new(storage: Box<dyn Storage>) -> Notebook {
        Notebook { storage, unsaved: BTreeMap::new(), current: None }
    }

    /// The latest first.
    pub fn drafts(&self) -> Vec<Draft> {
        let mut drafts: Vec<Draft> = Vec::new();
        for (_, json) in self.entries(DRAFTS) {
            let Some(draft) = serde_json::from_str(&json).ok().filter(|draft: &Draft| draft.work.is_sound()) else {
                continue;
            };
            drafts.insert(drafts.partition_point(|other| other.saved_ms > draft.saved_ms), draft);
        }
        drafts
    }

    /// Turns to the `wanted` draft of `origin`, or else to its latest.
    pub fn resume(&mut self, origin: &Link, wanted: Option<&str>) -> Option<Work> {
        let drafts = self.drafts().into_iter().filter(|draft| draft.origin == *origin);
        let draft = drafts.min_by_key(|draft| Some(&*draft.id) != wanted);
        self.current = draft.as_ref().and_then(|draft| Some((draft.id.clone(), self.get(&key(&draft.id))?)));
        draft.map(|draft| draft.work)
    }

    /// The next save makes a new draft, and the current one stays as it is.
    pub fn turn_page(&mut self) {
        self.current = None;
    }

    pub fn current(&self) -> Option<&str> {
        self.current.as_ref().map(|(id, _)| id.as_str())
    }

    pub fn has_unsaved(&self) -> bool {
        !self.unsaved.is_empty()
    }

    /// The error is what the student should be told.
    pub fn save(&mut self, origin: &Link, title: &str, mut work: Work) -> Result<(), Text> {
        let is_changed_elsewhere =
            self.current.as_ref().is_some_and(|(id, known)| self.get(&key(id)).is_some_and(|stored| stored != *known));
        let id = self.current.take().filter(|_| !is_changed_elsewhere).map(|(id, _)| id);
        let id = id.unwrap_or_else(|| self.storage.unique_name());
        let large = work.files.extract_if(.., |_, content| content.len() > limits::DRAFT_FILE);
        let large: Vec<String> = large.map(|(name, _)| name).collect();
        let draft = Draft { id, origin: origin.clone(), title: title.into(), saved_ms: self.storage.now_ms(), work };
        let json = serde_json::to_string(&draft).unwrap_or_default();
        self.current = Some((draft.id.clone(), json.clone()));
        self.set(key(&draft.id), json)?;
        if is_changed_elsewhere {
            return Err(text!("draft-forked"));
        }
        if large.is_empty() {
            return Ok(());
        }
        Err(text!("draft-without-files", names = large.join(", "), kilobytes = limits::DRAFT_FILE >> 10))
    }

    pub fn delete(&mut self, id: &str) {
        self.storage.remove(&key(id));
        self.unsaved.remove(&key(id));
        // There may be room now.
        self.unsaved.retain(|key, value| self.storage.set(key, value).is_err());
    }

    pub fn scores(&self) -> BTreeMap<String, u32> {
        let mut scores = BTreeMap::new();
        scores.extend(
            self.entries(SCORES)
                .into_iter()
                .filter_map(|(exercise, score)| Some((exercise, score.parse::<u32>().ok()?))),
        );
        scores
    }

    /// Only the best score counts.
    pub fn score(&mut self, exercise: &str, percent: u32) -> Result<(), Text> {
        let best = self.scores().get(exercise).map_or(percent, |&earlier| earlier.max(percent));
        self.set(format!("{SCORES}{exercise}"), best.to_string())
    }

    pub fn export(&self) -> Vec<u8> {
        serde_json::to_vec(&Export { mpilab: FORMAT, drafts: self.drafts(), scores: self.scores() }).unwrap_or_default()
    }

    /// Adds to what is there, and replaces nothing. Gives the number of new drafts.
    pub fn import(&mut self, export: Export) -> Result<usize, Text> {
        let (known, mut added, mut outcome) = (self.drafts(), 0, Ok(()));
        for mut draft in export.drafts.into_iter().filter(|draft| draft.work.is_sound()) {
            if !known.iter().any(|known| known.origin == draft.origin && known.work == draft.work) {
                draft.id = self.storage.unique_name();
                outcome = outcome.and(self.set(key(&draft.id), serde_json::to_string(&draft).unwrap_or_default()));
                added += 1;
            }
        }
        for (exercise, percent) in export.scores {
            outcome = outcome.and(self.score(&exercise, percent.min(100)));
        }
        outcome.map(|()| added)
    }

    /// By what follows `prefix` in their keys.
    fn entries(&self, prefix: &str) -> Vec<(String, String)> {
        let stored = self.storage.keys().into_iter().filter(|key| !self.unsaved.contains_key(key));
        let keys = stored.chain(self.unsaved.keys().cloned());
        keys.filter_map(|key| Some((key.strip_prefix(prefix)?.to_owned(), self.get(&key)?))).collect()
    }

    fn get(&self, key: &str) -> Option<String> {
        self.unsaved.get(key).cloned().or_else(|| self.storage.get(key))
    }

    fn set(&mut self, key: String, value: String) -> Result<(), Text> {
        self.unsaved.remove(&key);
        self.storage.set(&key, &value).inspect_err(|_| drop(self.unsaved.insert(key, value)))
    }
}

fn key(id: &str) -> String {
    format!("{DRAFTS}{id}")
}

impl Default for Notebook {
    fn default() -> Notebook {
        Notebook::new(Box::new(Memory::default()))
    }
}
