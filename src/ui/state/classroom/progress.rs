//! The course in the menu, the lab's or a teacher's, and how far the student has come in it.

use super::Classroom;
use crate::course::lesson::Lesson;
use crate::course::link::{Link, Source};
use std::rc::Rc;

pub struct Listed {
    pub link: Link,
    pub title: String,
    pub is_exercise: bool,
    pub is_passed: bool,
}

impl Classroom {
    pub fn menu(&self) -> Vec<Listed> {
        match &self.syllabus {
            Some(syllabus) => syllabus.lessons.iter().map(|(link, lesson)| self.listed(link, lesson)).collect(),
            None => self.catalogue.course.iter().map(|entry| self.listed(&Link::named(&entry.id), &None)).collect(),
        }
    }

    fn listed(&self, link: &Link, lesson: &Option<Rc<Lesson>>) -> Listed {
        let entry = self.catalogue.course.iter().find(|entry| Some(&*entry.id) == link.built_in());
        let name = name_of(link, lesson).unwrap_or_default();
        let (title, is_exercise) = match (entry, lesson) {
            (Some(entry), _) => (&*entry.title, entry.is_exercise),
            (_, Some(lesson)) => {
                (&*lesson.prose_in(&self.catalogue.language).title, lesson.settings.exercise.is_some())
            }
            _ => (name, false),
        };
        Listed { link: link.clone(), title: title.into(), is_exercise, is_passed: self.has_passed(name) }
    }

    pub fn has_passed(&self, name: &str) -> bool {
        self.scores.get(name) == Some(&100) && !self.lapsed.contains(name)
    }

    /// Names the open lesson in scores and in messages to a course page.
    pub fn lesson_name(&self) -> Option<&str> {
        name_of(&self.origin, &self.lesson)
    }

    /// The open exercise, if a teacher can change it and a student has it open.
    pub(super) fn changeable_exercise(&self) -> Option<&str> {
        self.lesson_name().filter(|_| self.exercise().is_some() && self.origin.built_in().is_none() && !self.is_trial())
    }

    pub(super) fn read_progress(&mut self) {
        (self.scores, self.lapsed) = (self.notebook.scores(), self.notebook.lapsed());
    }
}

fn name_of<'a>(link: &'a Link, lesson: &'a Option<Rc<Lesson>>) -> Option<&'a str> {
    match link.lesson.as_ref()? {
        Source::BuiltIn(name) | Source::Address(name) => Some(name),
        Source::Files(_) => Some(&lesson.as_ref()?.prose.title),
    }
}
