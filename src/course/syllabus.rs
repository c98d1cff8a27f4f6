//! A teacher's own course: a text file with a title, and one lesson on each line.

use super::lesson::{Fault, Lesson};
use super::link::Link;
use crate::text;
use std::rc::Rc;

/// Every lesson is fetched for the menu.
const MOST_LESSONS: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub struct Syllabus {
    pub title: String,
    /// Never empty. A lesson that is built in, or that could not be fetched, has only its link.
    pub lessons: Vec<(Link, Option<Rc<Lesson>>)>,
}

impl Syllabus {
    /// A line is a link from Share, or else a `lesson` parameter. `resolve` makes an address absolute.
    pub fn read(name: &str, text: &str, resolve: &dyn Fn(&str) -> String) -> Result<Syllabus, Fault> {
        let fault = |line, text| Fault { place: Some((name.into(), line)), text };
        let mut lines = text.lines().map(str::trim).zip(1..).filter(|(line, _)| !line.is_empty());
        let title = lines.next().and_then(|(line, _)| line.strip_prefix("# "));
        let (title, mut lessons) = (title.ok_or_else(|| fault(1, text!("lesson-no-title")))?.into(), Vec::new());
        for (line, number) in lines.filter(|(line, _)| !line.starts_with('#')) {
            let link = match line.split_once('#').and_then(|(_, fragment)| Link::from_fragment(fragment)) {
                Some(link) => Link { work: None, ..link.map_err(|text| fault(number, text))? },
                None if Link::named(line).built_in().is_some() => Link::named(line),
                None => Link::named(&resolve(line)),
            };
            lessons.push((link, None));
        }
        if !(1..=MOST_LESSONS).contains(&lessons.len()) {
            return Err(fault(1, text!("course-length", most = MOST_LESSONS)));
        }
        Ok(Syllabus { title, lessons })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::course::link::Source;
    use crate::course::tests::files;

    fn read(text: &str) -> Result<Syllabus, Fault> {
        Syllabus::read("course.txt", text, &|line| format!("https://a.example/{line}"))
    }

    #[test]
    fn a_line_is_a_name_an_address_or_a_link() {
        let shared = Link { lesson: Some(Source::Files(files(&[("lesson.md", "")]))), work: None };
        let fragment = shared.to_fragment().unwrap();
        let course =
            read(&format!("\n# MPI\r\n\nreduce\n# later\n sum.zip \nhttps://lab.example/#{fragment}")).unwrap();
        let links: Vec<_> = course.lessons.into_iter().map(|(link, _)| link).collect();
        assert_eq!(course.title, "MPI");
        assert_eq!(links, [Link::named("reduce"), Link::named("https://a.example/sum.zip"), shared]);
    }

    #[test]
    fn a_fault_has_its_line() {
        for (text, line, id) in
            [("reduce", 1, "lesson-no-title"), ("# MPI", 1, "course-length"), ("# MPI\n\nx#v1.eJy", 3, "link-cut")]
        {
            let fault = read(text).unwrap_err();
            assert_eq!((fault.place.unwrap().1, fault.text.id.as_str()), (line, id));
        }
    }
}
