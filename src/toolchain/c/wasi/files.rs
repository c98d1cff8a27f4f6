//! The files that clang and the linker see. A folder exists while it has a file.

use crate::toolchain::fingerprint;
use std::collections::BTreeMap;
use std::rc::Rc;

#[derive(Default)]
pub struct Files(BTreeMap<String, Rc<Vec<u8>>>, Lookups);

/// The project's paths that a tool has asked for, with a fingerprint of what it found at each.
pub type Lookups = BTreeMap<String, u64>;

/// The toolchain's own files and the tools' outputs lie in these.
const OWN_FOLDERS: [&str; 2] = [".toolchain", ".build"];

impl Files {
    pub fn insert(&mut self, path: &str, content: impl Into<Rc<Vec<u8>>>) {
        self.0.insert(normal_path(path), content.into());
    }

    pub fn remove(&mut self, path: &str) -> Option<Rc<Vec<u8>>> {
        self.0.remove(&normal_path(path))
    }

    pub fn get(&self, path: &str) -> Option<&Rc<Vec<u8>>> {
        self.0.get(&normal_path(path))
    }

    pub fn get_mut(&mut self, path: &str) -> Option<&mut Vec<u8>> {
        self.0.get_mut(&normal_path(path)).map(Rc::make_mut)
    }

    pub fn is_folder(&self, path: &str) -> bool {
        let prefix = normal_path(path) + "/";
        prefix == "/" || self.0.range(prefix.clone()..).next().is_some_and(|(path, _)| path.starts_with(&prefix))
    }

    pub fn note_lookup(&mut self, path: &str) {
        let path = normal_path(path);
        if !path.split('/').next().is_some_and(|top| OWN_FOLDERS.contains(&top)) && !self.1.contains_key(&path) {
            self.1.insert(path.clone(), self.state_of(&path));
        }
    }

    pub fn note_lookups(&mut self, lookups: Lookups) {
        self.1.extend(lookups);
    }

    pub fn take_lookups(&mut self) -> Lookups {
        std::mem::take(&mut self.1)
    }

    pub fn are_as_in(&self, lookups: &Lookups) -> bool {
        lookups.iter().all(|(path, state)| self.state_of(path) == *state)
    }

    fn state_of(&self, path: &str) -> u64 {
        fingerprint(&(self.get(path), self.is_folder(path)))
    }

    pub fn keep_only(&mut self, folder: &str) {
        let prefix = normal_path(folder) + "/";
        self.0.retain(|path, _| path.starts_with(&prefix));
    }
}

/// The one spelling of a path: from the root, which is also the working directory, without `.` and `..`.
pub fn normal_path(path: &str) -> String {
    let mut parts = Vec::new();
    for part in path.split('/') {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}
