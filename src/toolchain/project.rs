//! Picks from a request what the compiler needs: the sources, the headers and the flags.

use super::flags::Flags;
use super::problem::BuildProblem;
use super::text::{for_compiler, source_text};
use super::wasi::normal_path;
use crate::check::Finding;
use crate::job::{Mode, Request};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// Equal projects compile to equal programs.
#[derive(Clone, Debug, Hash, Serialize, Deserialize)]
pub struct Project {
    /// By their names in the request. Data stays out, unless the compiler has asked for it.
    pub files: BTreeMap<String, Vec<u8>>,
    /// The source whose `main` runs, where several may have one.
    pub main: Option<String>,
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
        let has_source = request.files.keys().any(|name| Language::of(name).is_some());
        // Courses ship one exercise in several languages, side by side.
        if !has_source {
            let foreign = request.files.keys().find_map(|file| Some((file.clone(), foreign_language(file)?)));
            return Err(Box::new(match foreign {
                Some((file, language)) => {
                    BuildProblem::UnsupportedLanguage { file: file.clone(), language }.on(&file, 0)
                }
                None => BuildProblem::NoSource { files: request.files.keys().cloned().collect() }.anywhere(),
            }));
        }
        let flags = Flags::parse(&request.flags).map_err(|problem| problem.anywhere())?;
        let mut project = Project { files: BTreeMap::new(), main: None, flags, mode: request.mode };
        project.add(request, |name| Language::of(name).is_some() || is_header(name));
        if let Some((file, _)) = project.sources().find(|(name, _)| project.files[*name].contains(&0)) {
            return Err(BuildProblem::NotText { file: file.into() }.on(file, 0).into());
        }
        project.main = request.main.clone().or(request.open.clone()).filter(|_| project.sources().count() > 1);
        Ok(project)
    }

    /// Adds the files that these `#include` lines may name, and tells whether there were any.
    pub fn add_included(&mut self, request: &Request, included: &[String]) -> bool {
        let before = self.files.len();
        self.add(request, |file| included.iter().any(|name| may_be_named(file, name)));
        self.files.len() > before
    }

    fn add(&mut self, request: &Request, is_wanted: impl Fn(&str) -> bool) {
        let wanted = request.files.iter().filter(|(name, _)| is_wanted(name));
        self.files.extend(wanted.map(|(name, bytes)| (name.clone(), for_compiler(bytes))));
    }

    pub fn key(&self) -> u64 {
        super::fingerprint(self)
    }

    pub fn sources(&self) -> impl Iterator<Item = (&str, Language)> {
        self.files.keys().filter_map(|name| Some((name.as_str(), Language::of(name)?)))
    }

    pub fn has_cpp(&self) -> bool {
        self.sources().any(|(_, language)| language == Language::Cpp)
    }

    pub fn texts(&self) -> BTreeMap<String, String> {
        self.files.iter().map(|(name, bytes)| (name.clone(), source_text(bytes))).collect()
    }

    /// Lets `#include` search the folders above its files, so that a project needs no `-I` for its own layout.
    pub fn include_flags(&self) -> Vec<String> {
        let above = |name: &String| {
            let path = normal_path(name);
            path.match_indices('/').map(|(end, _)| path[..end].to_owned()).chain([".".into()]).collect::<Vec<_>>()
        };
        let folders: BTreeSet<String> = self.files.keys().filter(|_| self.files.len() > 1).flat_map(above).collect();
        folders.iter().flat_map(|folder| [format!("-iquote{folder}"), format!("-idirafter{folder}")]).collect()
    }

    /// The request's name for a path that a tool printed; `None` for the toolchain's own files.
    pub fn file_at(&self, path: &str) -> Option<&str> {
        let path = normal_path(path);
        self.files.keys().find(|name| normal_path(name) == path).map(String::as_str)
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
    fn data_joins_the_project_when_the_compiler_asks_for_it() {
        let request = request(&[("main.c", ""), ("lib/t.inc", ""), ("data.txt", "")]);
        let (mut project, missing) = (Project::new(&request).unwrap(), ["t.inc".to_owned()]);
        assert!(project.add_included(&request, &missing) && !project.add_included(&request, &missing));
        assert!(project.files.keys().eq(["lib/t.inc", "main.c"]));
    }

    #[test]
    fn a_binary_file_is_no_source() {
        assert_eq!(Project::new(&request(&[("a.c", "\x7fELF\0“")])).unwrap_err().text.id, "not-text");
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
