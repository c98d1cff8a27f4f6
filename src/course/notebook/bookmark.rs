//! Where the reader was. It is no part of a draft, so that looking around in one tab never clashes with another.

use super::Notebook;
use crate::cluster::Cluster;
use crate::course::link::Link;
use crate::request::{Breakpoint, Mode};
use serde::{Deserialize, Serialize};

/// A draft's id follows. With none, it is the key of the page as it was last left.
const BOOKMARKS: &str = "mpilab/v1/bookmark/";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Bookmark {
    /// As in the address. What has no such name has a draft.
    pub lesson: Option<String>,
    pub draft: Option<String>,
    /// The file in the editor.
    pub open: String,
    pub ranks: Option<u32>,
    pub cluster: Option<Cluster>,
    pub threads: Option<u32>,
    pub mode: Mode,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub breakpoints: Vec<Breakpoint>,
    pub language: Option<String>,
}

impl Notebook {
    /// Storage that refuses it costs no work, so nobody is told.
    pub fn leave_bookmark(&self, bookmark: &Bookmark, is_last: bool) {
        let json = serde_json::to_string(bookmark).unwrap_or_default();
        for draft in bookmark.draft.as_deref().into_iter().chain(is_last.then_some("")) {
            self.storage.set(&key(draft), &json).ok();
        }
    }

    pub fn last_bookmark(&self) -> Option<Bookmark> {
        self.bookmark_of("")
    }

    pub fn bookmark_of(&self, draft: &str) -> Option<Bookmark> {
        serde_json::from_str(&self.storage.get(&key(draft))?).ok()
    }

    /// What was open there.
    pub fn link_at(&self, bookmark: &Bookmark) -> Option<Link> {
        let of_draft = || Some(self.draft(bookmark.draft.as_ref()?)?.origin);
        bookmark.lesson.as_deref().map(Link::named).or_else(of_draft)
    }
}

pub(super) fn key(draft: &str) -> String {
    format!("{BOOKMARKS}{draft}")
}
