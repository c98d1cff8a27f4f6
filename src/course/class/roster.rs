//! Sorts the files of a download or a folder by student, without reading them.

pub use super::naming::{Account, Student};

use super::naming::{Named, name_before_canvas};
use crate::course::files::zip::{self, Packed, is_zip};
use crate::course::files::{Content, Files, is_export, is_visible, too_large, unwrapped};
use crate::finding::Text;
use crate::language::{is_code, is_source};
use crate::{limits, text};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// A file that has yet to be read. A path that ends in a slash is a folder.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub path: String,
    /// Which of the teacher's files holds it, and where.
    pub source: usize,
    pub bytes: Range<u64>,
    pub packed: Option<Packed>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Submission {
    pub student: Student,
    /// Under the student's own names.
    pub entries: Vec<Entry>,
    /// A file that marking needs did not fit.
    pub is_too_large: bool,
}

/// Of a zip of `length` bytes that ends in `tail`; `None` if it is damaged.
pub fn group_zip(tail: &[u8], length: u64) -> Option<Vec<Submission>> {
    let entry = |(path, bytes, packed)| Entry { path, source: 0, bytes, packed: Some(packed) };
    Some(group(zip::list(tail, length)?.into_iter().map(entry).collect()))
}

/// In the order of the names.
pub fn group(mut entries: Vec<Entry>) -> Vec<Submission> {
    entries.retain(|entry| is_visible(entry.path.trim_end_matches('/')));
    entries.sort_by(|left, right| left.path.cmp(&right.path));
    let first = entries.first().map(|entry| entry.path.clone()).unwrap_or_default();
    let outer = first.find('/').map(|end| &first[..=end]).filter(|folder| {
        Named::by_site(folder, true).is_none() && entries.iter().all(|entry| entry.path.starts_with(folder))
    });
    let split = |entry: &Entry| {
        let path = &entry.path[outer.map_or(0, str::len)..];
        path.split_once('/').map_or((path.to_owned(), None), |(top, rest)| (top.to_owned(), Some(rest.to_owned())))
    };
    // Names such as "lab_2024_01_ann.c" only look like Canvas's, which gives no two files one number.
    let tops = entries.iter().map(split).filter_map(|(top, rest)| Named::by_site(&top, rest.is_some()));
    let mut numbers = BTreeSet::new();
    let is_canvas = tops.filter_map(|named| named.attachment).all(|number| numbers.insert(number));

    let mut found: BTreeMap<(Option<Account>, String), Submission> = BTreeMap::new();
    for (entry, (top, rest)) in entries.iter().map(|entry| (entry, split(entry))).filter(|(_, path)| !path.0.is_empty())
    {
        let named = Named::by_site(&top, rest.is_some()).filter(|named| is_canvas || named.attachment.is_none());
        let Named { student, file, .. } = named.unwrap_or_else(|| Named::plain(&top, rest.is_some()));
        let key = (student.account.clone(), student.name.clone());
        let own = &mut found.entry(key).or_insert(Submission { student, ..Submission::default() }).entries;
        let file = rest.unwrap_or(file);
        own.extend(is_visible(&file).then(|| Entry { path: file, ..entry.clone() }));
    }
    let mut submissions: Vec<Submission> = found.into_values().map(|it| it.with_own_names().fitted()).collect();
    submissions.sort_by_cached_key(|submission| submission.student.name.to_lowercase());
    submissions
}

impl Entry {
    fn size(&self) -> u64 {
        let stored = self.bytes.end.saturating_sub(self.bytes.start);
        self.packed.as_ref().map_or(stored, |packed| packed.size.max(stored))
    }
}

impl Submission {
    /// Canvas turns a second upload of "grid.h" into "grid-1.h", which the student's other files do not know. A header or
    /// data file then gets both names, and a source, which may be there only once, its earlier one.
    fn with_own_names(mut self) -> Submission {
        if !matches!(self.student.account, Some(Account::Canvas(_))) {
            return self;
        }
        for index in 0..self.entries.len() {
            let entry = self.entries[index].clone();
            let is_free = |path: &String| self.entries.iter().all(|other| other.path != *path);
            match name_before_canvas(&entry.path).filter(is_free) {
                Some(path) if is_source(&path) => self.entries[index].path = path,
                Some(path) if !is_zip(&path) && !is_export(&path) => self.entries.push(Entry { path, ..entry }),
                _ => {}
            }
        }
        self
    }

    /// A large report or picture beside the program does not cost the mark.
    fn fitted(mut self) -> Submission {
        let is_needed = |path: &str| is_code(path) || is_zip(path) || is_export(path);
        self.entries.sort_by_key(|entry| (!is_needed(&entry.path), entry.size()));
        let mut room = limits::LESSON as u64;
        self.entries.retain(|entry| {
            let left = room.checked_sub(entry.size());
            self.is_too_large |= left.is_none() && is_needed(&entry.path);
            room = left.unwrap_or(room);
            left.is_some()
        });
        self
    }

    /// The student's files, from the `bytes` of each entry; `None` for those that could not be read.
    pub fn files(&self, stored: Vec<Option<Content>>) -> Result<Files, Text> {
        if self.is_too_large {
            return Err(too_large());
        }
        let mut files = Files::new();
        for (Entry { path, packed, .. }, stored) in self.entries.iter().zip(stored) {
            let content = stored.and_then(|stored| match packed {
                Some(packed) => packed.unpack_record(&stored),
                None => Some(stored),
            });
            files.insert(path.clone(), content.ok_or_else(|| text!("class-file-unreadable", name = path))?);
        }
        unwrapped(files)
    }
}
