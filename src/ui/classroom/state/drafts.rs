//! Saves the student's work after each change, and makes links of it.

use crate::course::link::{Link, Work};
use crate::ui::state::State;

impl State {
    pub fn work(&self) -> Work {
        let project = &self.project;
        Work {
            files: project.files.iter().map(|file| (file.name.clone(), file.bytes.clone())).collect(),
            open: project.file().map(|file| file.name.clone()).unwrap_or_default(),
            ranks: Some(self.ranks),
            arguments: project.arguments.clone(),
            flags: project.flags.clone(),
            stdin: project.stdin.clone(),
            answers: self.classroom.attempt.answers.clone(),
        }
    }

    /// Opens what is on the page now. An unchanged lesson needs only its name.
    pub fn link(&self) -> Link {
        let (lesson, work) = (self.classroom.origin.lesson.clone(), self.work());
        let is_unchanged = lesson.is_some() && work.has_same_content(&self.starter());
        Link { lesson, work: (!is_unchanged).then_some(work) }
    }

    pub(super) fn keep_draft(&mut self) {
        if !self.project.files.is_empty() && !self.work().has_same_content(&self.classroom.saved) {
            self.save_draft();
        }
    }

    pub(super) fn save_draft(&mut self) {
        let work = self.work();
        let classroom = &mut self.classroom;
        let title = classroom.lesson.as_ref().map_or("", |lesson| &lesson.prose.title);
        let outcome = classroom.notebook.save(&classroom.origin, title, work.clone()).err();
        classroom.saved = work;
        if outcome != classroom.save_outcome {
            classroom.alert.take_if(|alert| alert.text.id.starts_with("storage-"));
            classroom.alert = outcome.clone().map(Into::into).or(classroom.alert.take());
            classroom.save_outcome = outcome;
        }
    }
}
