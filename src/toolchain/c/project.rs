//! Picks from a request what the compiler needs: the sources, the headers and the flags.

use super::flags::Flags;
use super::problem::BuildProblem;
use super::wasi::normal_path;
use crate::finding::Finding;
use crate::language::{Engine, Language, foreign_language, is_header};
use crate::request::{Breakpoint, Mode, Request};
use crate::toolchain::text::{for_compiler, source_text};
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
    /// For the simulated cluster.
    pub counts_operations: bool,
    /// Optimised code has none.
    pub breakpoints: Vec<Breakpoint>,
}

impl Project {
    pub fn new(request: &Request) -> Result<Project, Box<Finding>> {
        let has_source = request.files_of(Engine::Compiled).next().is_some();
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
        let counts_operations = request.simulated().is_some();
        let breakpoints = if request.mode == Mode::Check { request.breakpoints.clone() } else { Vec::new() };
        let mut project =
            Project { files: BTreeMap::new(), main: None, flags, mode: request.mode, counts_operations, breakpoints };
        project.add(request, |name| Engine::Compiled.runs(name) || is_header(name));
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
        crate::toolchain::fingerprint(self)
    }

    pub fn sources(&self) -> impl Iterator<Item = (&str, Language)> {
        let compiled = self.files.keys().filter(|name| Engine::Compiled.runs(name));
        compiled.filter_map(|name| Some((name.as_str(), Language::of(name)?)))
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

fn may_be_named(file: &str, included: &str) -> bool {
    format!("/{}", normal_path(file)).ends_with(&format!("/{}", normal_path(included)))
}

#[cfg(test)]
pub mod tests {
    use super::*;
    use crate::finding::Kind;

    pub fn request(files: &[(&str, &str)]) -> Request {
        let files = files.iter().map(|(name, text)| (name.to_string(), text.as_bytes().to_vec())).collect();
        Request { files, ranks: 2, ..Request::default() }
    }

    pub fn project(files: &[(&str, &str)]) -> Project {
        Project::new(&request(files)).unwrap()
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
