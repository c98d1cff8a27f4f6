//! Picks from a request what the compiler needs: the sources, what they include, and the flags.

use super::flags::Flags;
use super::problem::BuildProblem;
use super::scan;
use super::text::source_text;
use super::wasi::normal_path;
use crate::check::Finding;
use crate::job::{Mode, Request};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// Equal projects compile to equal programs.
#[derive(Clone, Debug, Hash, Serialize, Deserialize)]
pub struct Project {
    /// The sources and the files that they include, by their names in the request.
    pub texts: BTreeMap<String, String>,
    /// The sources that are compiled on their own.
    pub units: Vec<(String, Language)>,
    pub flags: Flags,
    pub mode: Mode,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Language {
    C,
    Cpp,
}

impl Language {
    /// As for gcc, a capital `.C` is C++.
    pub fn of(file: &str) -> Option<Language> {
        match file.rsplit_once('.')?.1 {
            "c" => Some(Language::C),
            other => ["c", "cc", "cp", "cpp", "cxx", "c++"].contains(&&*other.to_lowercase()).then_some(Language::Cpp),
        }
    }
}

impl Project {
    pub fn new(request: &Request) -> Result<Project, Box<Finding>> {
        let sources = || request.files.keys().filter_map(|name| Some((name.clone(), Language::of(name)?)));
        if let Some((file, language)) = request.files.keys().find_map(|file| Some((file, foreign_language(file)?))) {
            // Courses ship one exercise in several languages, side by side.
            if sources().next().is_none() {
                return Err(BuildProblem::UnsupportedLanguage { file: file.clone(), language }.on(file, 0).into());
            }
        }
        let flags = Flags::parse(&request.flags).map_err(|problem| problem.anywhere())?;
        let mut texts = BTreeMap::new();
        let mut included = BTreeSet::new();
        let mut wanted: Vec<String> = sources().map(|(name, _)| name).collect();
        // A header's name may come from a macro, so all headers take part.
        wanted.extend(request.files.keys().filter(|name| is_header(name)).cloned());
        while let Some(name) = wanted.pop() {
            let Some(bytes) = request.files.get(&name).filter(|_| !texts.contains_key(&name)) else { continue };
            let text = source_text(bytes);
            for header in scan::included_names(&text) {
                let matching = request.files.keys().filter(|file| **file != name && may_be_named(file, header));
                wanted.extend(matching.clone().cloned());
                included.extend(matching);
            }
            texts.insert(name, text);
        }
        let units: Vec<_> = sources().filter(|(name, _)| !included.contains(name)).collect();
        if units.is_empty() {
            return Err(BuildProblem::NoSource { files: request.files.keys().cloned().collect() }.anywhere().into());
        }
        Ok(Project { texts, units, flags, mode: request.mode })
    }

    pub fn key(&self) -> u64 {
        super::fingerprint(self)
    }

    pub fn has_cpp(&self) -> bool {
        self.units.iter().any(|(_, language)| *language == Language::Cpp)
    }

    pub fn uses_openmp(&self) -> bool {
        self.flags.openmp || self.openmp_use().is_some()
    }

    /// The first place that needs OpenMP.
    pub fn openmp_use(&self) -> Option<(&str, u32)> {
        self.texts.iter().find_map(|(name, text)| Some((name.as_str(), scan::openmp_line(text)?)))
    }

    /// The files that are only included, which every unit may depend on.
    pub fn headers(&self) -> Vec<(&String, &String)> {
        self.texts.iter().filter(|(name, _)| self.units.iter().all(|(unit, _)| unit != *name)).collect()
    }

    pub fn includes_own_file(&self, text: &str) -> bool {
        scan::included_names(text).any(|header| self.texts.keys().any(|file| may_be_named(file, header)))
    }

    /// Lets `#include` search the folders above the headers, so that a project needs no `-I` for its own layout.
    pub fn include_flags(&self) -> Vec<String> {
        let above = |name: &String| {
            let path = normal_path(name);
            path.match_indices('/').map(|(end, _)| path[..end].to_owned()).chain([".".into()]).collect::<Vec<_>>()
        };
        let folders: BTreeSet<String> = self.headers().into_iter().flat_map(|(name, _)| above(name)).collect();
        folders.iter().flat_map(|folder| [format!("-iquote{folder}"), format!("-idirafter{folder}")]).collect()
    }

    /// The request's name for a path that a tool printed; `None` for the toolchain's own files.
    pub fn file_at(&self, path: &str) -> Option<&str> {
        let path = normal_path(path);
        self.texts.keys().find(|name| normal_path(name) == path).map(String::as_str)
    }
}

fn extension(file: &str) -> String {
    file.rsplit_once('.').map_or_else(String::new, |(_, extension)| extension.to_lowercase())
}

pub fn is_header(file: &str) -> bool {
    ["h", "hh", "hpp", "hxx", "h++"].contains(&&*extension(file))
}

fn may_be_named(file: &str, included: &str) -> bool {
    format!("/{}", normal_path(file)).ends_with(&format!("/{}", normal_path(included)))
}

pub fn foreign_language(file: &str) -> Option<&'static str> {
    match &*extension(file) {
        "f" | "for" | "ftn" | "f77" | "f90" | "f95" | "f03" | "f08" | "f18" => Some("Fortran"),
        "cu" => Some("CUDA"),
        "java" => Some("Java"),
        "jl" => Some("Julia"),
        _ => None,
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;
    use crate::check::Kind;

    pub fn request(files: &[(&str, &str)]) -> Request {
        let files = files.iter().map(|(name, text)| (name.to_string(), text.as_bytes().to_vec())).collect();
        Request { files, ranks: 2, ..Request::default() }
    }

    pub fn project(files: &[(&str, &str)]) -> Project {
        Project::new(&request(files)).unwrap()
    }

    #[test]
    fn extensions_give_the_language_as_for_gcc() {
        assert_eq!(Language::of("a b.c"), Some(Language::C));
        for name in ["a.C", "a.cc", "a.CPP", "πρόγραμμα.cxx"] {
            assert_eq!(Language::of(name), Some(Language::Cpp));
        }
        assert_eq!(["a.h", "c", "a.csv"].map(Language::of), [None; 3]);
    }

    #[test]
    fn an_included_source_is_no_unit() {
        let project =
            project(&[("main.c", "#include \"lib/part.c\""), ("lib/part.c", "# include <t.inc>"), ("t.inc", "")]);
        assert_eq!(project.units, [("main.c".into(), Language::C)]);
        assert_eq!(project.texts.len(), 3);
    }

    #[test]
    fn the_key_follows_headers_but_not_data() {
        let key = |header, data| project(&[("a.c", ""), ("a.h", header), ("a.txt", data)]).key();
        assert_eq!(key("1", "1"), key("1", "2"));
        assert_ne!(key("1", "1"), key("2", "1"));
    }

    #[test]
    fn fortran_is_unsupported_and_a_text_file_no_source() {
        let kind = |name| Project::new(&request(&[(name, "")])).unwrap_err().kind;
        assert_eq!((kind("pi.F90"), kind("pi.txt")), (Kind::Unsupported, Kind::CompileError));
    }
}
