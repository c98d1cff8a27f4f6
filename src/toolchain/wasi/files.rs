//! The files that clang and the linker see. A folder exists while it has a file.

use std::collections::BTreeMap;
use std::rc::Rc;

#[derive(Default)]
pub struct Files(BTreeMap<String, Rc<Vec<u8>>>);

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
        normal_path(path).is_empty() || self.below(path).next().is_some()
    }

    pub fn below(&self, folder: &str) -> impl Iterator<Item = &Rc<Vec<u8>>> + use<'_> {
        let prefix = normal_path(folder) + "/";
        self.0
            .range(prefix.clone()..)
            .take_while(move |(path, _)| path.starts_with(&prefix))
            .map(|(_, content)| content)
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
