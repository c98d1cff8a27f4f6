//! Every function that a guest can call, numbered.

use super::{Guest, files, openmp, python, sanitizer, system, threads};
use crate::mpi::abi::{Declaration, Function};
use crate::mpi::{self, Process};
use std::sync::LazyLock;

pub struct Entry {
    pub declaration: Declaration,
    pub chapter: &'static str,
    pub body: Body,
}

#[derive(Clone, Copy)]
pub enum Body {
    Mpi(&'static Function<Process>),
    System(&'static Function<Guest>),
}

/// The lab's own functions, and those of MPI that need a clock.
const SYSTEM: &[&[Function<Guest>]] = &[
    system::FUNCTIONS,
    sanitizer::FUNCTIONS,
    super::races::FUNCTIONS,
    super::numbers::FUNCTIONS,
    files::descriptors::FUNCTIONS,
    files::paths::FUNCTIONS,
    openmp::FUNCTIONS,
    super::png::FUNCTIONS,
    python::FUNCTIONS,
    threads::calls::FUNCTIONS,
];

/// A function's id is its index.
pub static CATALOGUE: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let system = SYSTEM
        .iter()
        .copied()
        .flatten()
        .map(|function| ("Environment", function.declaration, function.also, Body::System(function)));
    let standard = mpi::CHAPTERS.iter().flat_map(|&(chapter, lists)| {
        lists
            .iter()
            .copied()
            .flatten()
            .map(move |function| (chapter, function.declaration, function.also, Body::Mpi(function)))
    });
    let forms = system.chain(standard).flat_map(|(chapter, plain, also, body)| {
        let others = also.iter().map(move |&(name, form)| Declaration { name, form, ..plain });
        [plain].into_iter().chain(others).map(move |declaration| (chapter, declaration, body))
    });
    (0..)
        .zip(forms)
        .map(|(id, (chapter, declaration, body))| Entry {
            declaration: Declaration { id, ..declaration },
            chapter,
            body,
        })
        .collect()
});

pub fn find(name: &str) -> Option<&'static Declaration> {
    CATALOGUE.iter().map(|entry| &entry.declaration).find(|declaration| declaration.name == name)
}
