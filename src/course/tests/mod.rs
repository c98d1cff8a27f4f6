//! The course's formats and marking. `tests/browser/course.test.mjs` runs the lessons themselves.

mod class;
mod formats;
mod lessons;
mod marking;
mod translations;

use super::files::Files;
use super::lesson::Lesson;
use std::fs;

pub fn files(entries: &[(&str, &str)]) -> Files {
    entries.iter().map(|&(name, text)| (name.into(), text.into())).collect()
}

fn names_in(folder: &str) -> Vec<String> {
    let mut names: Vec<_> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn lesson_files(id: &str) -> Files {
    let read =
        |name: String| (name.clone(), fs::read(format!("assets/lessons/{id}/{name}")).unwrap().as_slice().into());
    names_in(&format!("assets/lessons/{id}")).into_iter().map(read).collect()
}

pub fn built_in(id: &str) -> Lesson {
    Lesson::read(&lesson_files(id)).unwrap_or_else(|fault| panic!("{id}: {fault:?}"))
}

fn course() -> Vec<String> {
    fs::read_to_string("assets/lessons/course.txt").unwrap().split_whitespace().map(String::from).collect()
}
