//! The names of all functions, for modules that must not carry their code.

use super::CHAPTERS;
use super::abi::Form;

#[derive(Clone, Copy)]
pub struct Name {
    pub name: &'static str,
    pub plain_name: &'static str,
    pub form: Form,
    pub chapter: &'static str,
}

pub static NAMES: [Name; list::<0>().1] = list().0;

/// The first `N`, and how many there are.
const fn list<const N: usize>() -> ([Name; N], usize) {
    let mut names = [Name { name: "", plain_name: "", form: Form::Plain, chapter: "" }; N];
    let (mut chapters, mut count) = (CHAPTERS, 0);
    while let [(chapter, lists), rest @ ..] = chapters {
        let mut lists = *lists;
        while let [functions, rest @ ..] = lists {
            let mut functions = *functions;
            while let [function, rest @ ..] = functions {
                let (plain_name, mut nth) = (function.declaration.name, 0);
                while nth <= function.also.len() {
                    let (name, form) = if nth == 0 { (plain_name, Form::Plain) } else { function.also[nth - 1] };
                    if count < N {
                        names[count] = Name { name, plain_name, form, chapter };
                    }
                    (count, nth) = (count + 1, nth + 1);
                }
                functions = rest;
            }
            lists = rest;
        }
        chapters = rest;
    }
    (names, count)
}
