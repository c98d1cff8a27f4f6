//! Picks the Python program from a request. The ranks compile it themselves.

use super::{Compiled, Executable, source_text};
use crate::finding::{Kind, Problem, Severity};
use crate::language::Engine;
use crate::program::{Program, Script, Site, Source};
use crate::request::Request;
use serde::Serialize;

/// A script that prints the file to start, for a place where the lab is not.
pub const START_FINDER: &[u8] = include_bytes!("../../../assets/guest/python/mpilab_guest/start.py");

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

pub fn compile(request: &Request) -> Compiled {
    let named = [&request.main, &request.open].into_iter().flatten().find(|name| Engine::Python.runs(name));
    let (leader, main) = (named.or(python_files(request).next()).map_or("", String::as_str), certain_start(request));
    if python_files(request).next().is_none() || main.is_some_and(|main| !request.files.contains_key(main)) {
        return Compiled::failed(MainMissing { name: leader }.at(Vec::new()));
    }
    let (mut program, mut sources) = (Program { sites: vec![Site::default()], ..Program::default() }, Vec::new());
    // A place without a site names the first file.
    let mut names = Vec::from_iter(python_files(request));
    names.sort_by_key(|&name| name != leader);
    for (file, name) in (0..).zip(names) {
        let (text, first_site) = (source_text(&request.files[name]), program.sites.len() as u32);
        let lines = (1..=text.split('\n').count() as u32).map(|line| Site { file, line, ..Site::default() });
        program.sites.extend(lines.flat_map(|site| [site.clone(), site]));
        program.files.push(name.clone());
        sources.push(Source { name: name.clone(), text, first_site });
    }
    program.script = Some(Script { main: main.cloned(), open: request.open.clone(), sources });
    Compiled { executable: Some(Executable { wasm: Vec::new(), program }), ..Compiled::default() }
}

/// The file to start, unless that takes a look at the import statements, which `mpilab_guest/start.py` has.
pub fn certain_start(request: &Request) -> Option<&String> {
    let only = || python_files(request).next().filter(|_| python_files(request).count() == 1);
    request.main.as_ref().filter(|main| Engine::Python.runs(main)).or_else(only)
}

fn python_files(request: &Request) -> impl Iterator<Item = &String> {
    request.files_of(Engine::Python)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rank::Rank;

    fn request(files: &[(&str, &str)]) -> Request {
        let files = files.iter().map(|&(name, text)| (name.into(), text.into())).collect();
        Request { files, ..Request::default() }
    }

    #[test]
    fn the_start_is_certain_only_if_it_is_named_or_alone() {
        let project = request(&[("grid.py", ""), ("solve.py", ""), ("a.txt", "")]);
        assert_eq!(certain_start(&Request { open: Some("grid.py".into()), ..project.clone() }), None);
        assert_eq!(certain_start(&Request { main: Some("solve.py".into()), ..project }).unwrap(), "solve.py");
        assert_eq!(certain_start(&request(&[("grid.py", ""), ("a.txt", "")])).unwrap(), "grid.py");
        assert_eq!(request(&[("main.c", ""), ("plot.py", "")]).engine(), Engine::Compiled);
    }

    #[test]
    fn each_line_of_each_file_has_two_sites() {
        let project = request(&[("a.py", "x = 1\n"), ("b.py", "import a\r\n\r\npass")]);
        let program = compile(&Request { main: Some("b.py".into()), ..project });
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
        let compiled = compile(&Request { main: Some("b.py".into()), ..request(&[("a.py", "")]) });
        assert!(compiled.executable.is_none());
        assert_eq!(compiled.findings[0].kind, Kind::CompileError);
    }
}
