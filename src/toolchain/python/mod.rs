//! Picks the Python program from a request. The ranks compile it themselves.

mod in_step;

use super::{Compiled, Executable, Language, source_text};
use crate::check::{Kind, Problem, Severity};
use crate::guest::python::{Script, Source};
use crate::guest::{Program, Site};
use crate::job::Request;
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Serialize)]
#[serde(tag = "id", rename = "python-main-missing")]
struct MainMissing<'a> {
    name: &'a str,
}

impl Problem for MainMissing<'_> {
    fn class(&self) -> (Kind, Severity) {
        (Kind::CompileError, Severity::Error)
    }
}

/// `None` unless the request is for a Python program.
pub fn compile(request: &Request) -> Option<Compiled> {
    let main = main_file(request)?;
    if !request.files.contains_key(main) {
        return Some(Compiled::failed(MainMissing { name: main }.at(Vec::new())));
    }
    let (mut program, mut sources) = (Program { sites: vec![Site::default()], ..Program::default() }, Vec::new());
    // A place without a site names the first file.
    let others = python_files(request).filter(|&name| name != main);
    for (file, name) in (0..).zip([main].into_iter().chain(others)) {
        let (text, first_site) = (source_text(&request.files[name]), program.sites.len() as u32);
        let lines = (1..=text.split('\n').count() as u32).map(|line| Site { file, line, ..Site::default() });
        program.sites.extend(lines.flat_map(|site| [site.clone(), site]));
        program.files.push(name.clone());
        sources.push(Source { name: name.clone(), text, first_site });
    }
    program.moves_in_step = in_step::moves_in_step(sources.iter().map(|source| &*source.text));
    program.script = Some(Script { main: main.clone(), sources });
    Some(Compiled { executable: Some(Executable { wasm: Vec::new(), program }), findings: Vec::new() })
}

/// The file that the request names, or, where there is no C or C++, the one that looks most like the start.
pub fn main_file(request: &Request) -> Option<&String> {
    if let Some(main) = request.main.as_ref().filter(|main| is_python(main)) {
        return Some(main);
    }
    if request.files.keys().any(|name| Language::of(name).is_some()) {
        return None;
    }
    likeliest_start(&request.files, None)
}

/// A Python file that no other imports, and of those the `preferred`.
pub fn likeliest_start<'a>(files: &'a BTreeMap<String, Vec<u8>>, preferred: Option<&String>) -> Option<&'a String> {
    let python = files.iter().filter(|(name, _)| is_python(name));
    let texts: Vec<(&String, String)> = python.map(|(name, bytes)| (name, source_text(bytes))).collect();
    let is_imported = |name: &str| {
        let module = name[..name.len() - ".py".len()].trim_end_matches("/__init__").rsplit('/').next();
        let others = texts.iter().filter(|(other, _)| *other != name);
        others.flat_map(|(_, text)| imported_words(text)).any(|word| Some(word) == module)
    };
    let demerits = |(name, text): &&(&String, String)| {
        (is_imported(name), Some(*name) != preferred, *name != "main.py", !text.contains("mpi4py"))
    };
    texts.iter().min_by_key(demerits).map(|&(name, _)| name)
}

fn python_files(request: &Request) -> impl Iterator<Item = &String> {
    request.files.keys().filter(|name| is_python(name))
}

pub fn is_python(name: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, extension)| extension.eq_ignore_ascii_case("py"))
}

fn imported_words(text: &str) -> impl Iterator<Item = &str> {
    let imports =
        text.lines().map(str::trim_start).filter(|line| line.starts_with("import ") || line.starts_with("from "));
    imports.flat_map(|line| line.split(|letter: char| !letter.is_alphanumeric() && letter != '_'))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mpi::Rank;

    fn request(files: &[(&str, &str)]) -> Request {
        let files = files.iter().map(|&(name, text)| (name.into(), text.into())).collect();
        Request { files, ..Request::default() }
    }

    #[test]
    fn the_start_is_the_file_that_no_other_imports() {
        let project =
            request(&[("grid.py", "from mpi4py import MPI"), ("solve.py", "import sys, grid"), ("a.txt", "")]);
        assert_eq!(main_file(&project).unwrap(), "solve.py");
        assert_eq!(main_file(&Request { main: Some("grid.py".into()), ..project }).unwrap(), "grid.py");
        assert_eq!(main_file(&request(&[("main.c", ""), ("plot.py", "")])), None);
    }

    #[test]
    fn each_line_of_each_file_has_two_sites() {
        let program = compile(&request(&[("a.py", "x = 1\n"), ("b.py", "import a\r\n\r\npass")])).unwrap();
        let program = program.executable.unwrap().program;
        let first_of_a = program.script.as_ref().unwrap().sources[1].first_site;
        let places = [1, 2, 6, first_of_a].map(|site| program.place(Rank(0), site)).map(|at| (at.file, at.line));
        assert_eq!(
            places,
            [("b.py", 1), ("b.py", 1), ("b.py", 3), ("a.py", 1)].map(|(file, line)| (file.into(), line))
        );
    }

    #[test]
    fn a_start_that_is_not_among_the_files_is_an_error() {
        let compiled = compile(&Request { main: Some("b.py".into()), ..request(&[("a.py", "")]) }).unwrap();
        assert!(compiled.executable.is_none());
        assert_eq!(compiled.findings[0].kind, Kind::CompileError);
    }
}
