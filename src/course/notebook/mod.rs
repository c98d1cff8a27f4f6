//! Keeps drafts and scores. Each has a storage key of its own, so that two tabs never undo each other's writes.

mod bookmark;
mod draft;
mod export;
mod versions;

pub use bookmark::Bookmark;
pub use draft::Draft;
pub use export::Export;
pub use versions::version;

use super::files::Files;
use super::link::{Link, Work};
use super::plan::Plan;
use super::storage::{Memory, Storage};
use crate::finding::Text;
use crate::text;
use std::collections::BTreeMap;
use std::rc::Rc;

const DRAFTS: &str = "mpilab/v1/draft/";
const SCORES: &str = "mpilab/v1/score/";
const PLAN: &str = "mpilab/v1/plan";

pub struct Notebook {
    storage: Rc<dyn Storage>,
    /// What the storage refused. It lasts as long as the page, and can be exported.
    unsaved: BTreeMap<String, String>,
    /// The draft that this tab writes to, as the tab last knew it to be stored, and its large files.
    current: Option<(Draft, Files)>,
}

impl Notebook {
    pub fn new(storage: Rc<dyn Storage>) -> Notebook {
        Notebook { storage, unsaved: BTreeMap::new(), current: None }
    }

    /// The latest first.
    pub fn drafts(&self) -> Vec<Draft> {
        let mut drafts: Vec<Draft> = Vec::new();
        for draft in self.entries(DRAFTS).into_iter().filter_map(|(_, json)| read(&json)) {
            drafts.insert(drafts.partition_point(|other| other.saved_ms > draft.saved_ms), draft);
        }
        drafts
    }

    /// The `wanted` draft of `origin`, or else its latest.
    pub fn find(&self, origin: &Link, wanted: Option<&str>) -> Option<Draft> {
        self.drafts().into_iter().filter(|draft| draft.origin == *origin).min_by_key(|draft| Some(&*draft.id) != wanted)
    }

    /// With those of its large files that the browser still has.
    pub fn completed(&self, mut draft: Draft) -> impl Future<Output = Draft> + use<> {
        let storage = self.storage.clone();
        async move {
            for name in draft.large.keys() {
                let content = storage.get_large(&draft.key_of(name)).await;
                draft.work.files.extend(content.map(|content| (name.clone(), content)));
            }
            draft
        }
    }

    /// Saves go to this draft from now on. With `None` the next save makes a new one.
    pub fn turn_to(&mut self, draft: Option<Draft>) {
        self.current = draft.map(|mut draft| {
            let large = draft.work.files.extract_if(.., |name, _| draft.large.contains_key(name)).collect();
            (draft, large)
        });
    }

    pub fn current(&self) -> Option<&str> {
        self.current.as_ref().map(|(draft, _)| draft.id.as_str())
    }

    pub fn has_unsaved(&self) -> bool {
        !self.unsaved.is_empty()
    }

    /// The error is what the student should be told.
    pub fn save(&mut self, origin: &Link, title: &str, work: Work) -> Result<(), Text> {
        let stored = self.current().and_then(|id| self.draft(id));
        let known = self.current.take().filter(|(known, _)| stored.as_ref() == Some(known));
        let is_changed_elsewhere = stored.is_some() && known.is_none();
        let (id, earlier) =
            known.map_or_else(|| (self.storage.unique_name(), Files::new()), |(old, large)| (old.id, large));
        let (origin, title, saved_ms) = (origin.clone(), title.into(), self.storage.now_ms());
        let mut draft = Draft { id, origin, title, saved_ms, work, large: BTreeMap::new() };
        let large = draft.take_large();
        let written = self.write(&draft, &large, &earlier);
        self.current = Some((draft, large));
        written.and(if is_changed_elsewhere { Err(text!("draft-forked")) } else { Ok(()) })
    }

    /// Unless another tab has changed it.
    pub fn delete_current(&mut self) {
        if let Some((known, _)) = self.current.take().filter(|(known, _)| self.draft(&known.id).as_ref() == Some(known))
        {
            self.delete(&known.id);
        }
    }

    pub fn delete(&mut self, id: &str) {
        if let Some(draft) = self.draft(id) {
            draft.large.keys().for_each(|name| self.storage.set_large(&draft.key_of(name), None));
        }
        self.storage.remove(&key(id));
        self.storage.remove(&bookmark::key(id));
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

    /// The exercise that a teacher is making.
    pub fn plan(&self) -> Plan {
        self.get(PLAN).and_then(|json| serde_json::from_slice(json.as_bytes()).ok()).unwrap_or_default()
    }

    pub fn save_plan(&mut self, plan: &Plan) -> Result<(), Text> {
        self.set(PLAN.into(), serde_json::to_string(plan).unwrap_or_default())
    }

    fn draft(&self, id: &str) -> Option<Draft> {
        read(&self.get(&key(id))?)
    }

    /// Of its `large` files, only those are written that differ from the `earlier` ones.
    fn write(&mut self, draft: &Draft, large: &Files, earlier: &Files) -> Result<(), Text> {
        let gone = earlier.keys().filter(|name| !large.contains_key(*name));
        for name in large.keys().chain(gone).filter(|name| large.get(*name) != earlier.get(*name)) {
            self.storage.set_large(&draft.key_of(name), large.get(name));
        }
        self.set(key(&draft.id), serde_json::to_string(draft).unwrap_or_default())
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

fn read(json: &str) -> Option<Draft> {
    serde_json::from_str(json).ok().filter(Draft::is_sound)
}

fn key(id: &str) -> String {
    format!("{DRAFTS}{id}")
}

impl Default for Notebook {
    fn default() -> Notebook {
        Notebook::new(Rc::new(Memory::default()))
    }
}
