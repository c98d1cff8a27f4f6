//! The file that carries all drafts and scores to another browser, or to a teacher.

use super::{Draft, Notebook};
use crate::course::files::Files;
use crate::finding::Text;
use crate::toolchain::source_text;
use crate::{limits, text};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const FORMAT: u32 = 1;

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

impl Notebook {
    /// The file, and the names of what it leaves out: past the limit it could be neither imported nor marked.
    pub fn export(&self) -> impl Future<Output = (Vec<u8>, Vec<String>)> + use<> {
        let mut export = Export { mpilab: FORMAT, drafts: self.drafts(), scores: self.scores() };
        let storage = self.storage.clone();
        async move {
            let (mut room, mut left_out) = (limits::LESSON.saturating_sub(json(&export).len()), Vec::new());
            for draft in &mut export.drafts {
                for (name, size) in std::mem::take(&mut draft.large) {
                    let content = if size <= room { storage.get_large(&draft.key_of(&name)).await } else { None };
                    match content.map(|content| (json(&content).len(), content)) {
                        Some((length, content)) if length <= room => {
                            room -= length;
                            draft.work.files.insert(name, content);
                        }
                        _ => left_out.push(name),
                    }
                }
            }
            (json(&export), left_out)
        }
    }

    /// Adds to what is there, and replaces nothing. Gives the new drafts.
    pub fn import(&mut self, export: Export) -> Result<Vec<Draft>, Text> {
        let (known, mut added, mut outcome) = (self.drafts(), Vec::new(), Ok(()));
        for mut draft in export.drafts.into_iter().filter(|draft| draft.work.is_sound()) {
            let large = draft.take_large();
            let is_same = |known: &Draft| {
                let has_same_large =
                    known.large == draft.large && (large.is_empty() || known.saved_ms == draft.saved_ms);
                known.origin == draft.origin && known.work == draft.work && has_same_large
            };
            if !known.iter().any(is_same) {
                draft.id = self.storage.unique_name();
                outcome = outcome.and(self.write(&draft, &large, &Files::new()));
                added.push(draft);
            }
        }
        for (exercise, percent) in export.scores {
            outcome = outcome.and(self.score(&exercise, percent.min(100)));
        }
        outcome.map(|()| added)
    }
}

fn json(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(value).unwrap_or_default()
}
