//! Saves the student's work and place after each change, and makes links of the work.

use super::opening::Opening;
use super::{Dialog, Task};
use crate::course::link::{Link, Work};
use crate::course::notebook::{Bookmark, Draft, Export};
use crate::text;
use crate::ui::state::{Effect, State};

impl State {
    pub fn work(&self) -> Work {
        let project = &self.project;
        Work {
            files: project.files.iter().map(|file| (file.name.clone(), file.bytes.clone())).collect(),
            open: project.file().map(|file| file.name.clone()).unwrap_or_default(),
            ranks: Some(self.ranks),
            cluster: self.machine.cluster,
            threads: self.machine.threads,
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

    /// Whether the work differs from what was opened.
    pub fn is_changed(&self) -> bool {
        !self.project.files.is_empty() && !self.work().has_same_content(&self.original())
    }

    pub(super) fn keep_draft(&mut self) {
        if self.project.files.is_empty() {
            return;
        }
        let is_edited = !self.work().has_same_content(&self.classroom.saved);
        if is_edited {
            self.save_draft();
            if !std::mem::replace(&mut self.classroom.has_edited, true) {
                self.classroom.tasks.push(Task::AskToPersist);
            }
        }
        let bookmark = self.bookmark();
        if is_edited || bookmark != self.classroom.bookmark {
            self.classroom.notebook.leave_bookmark(&bookmark, !self.is_embedded);
            self.classroom.bookmark = bookmark;
        }
    }

    fn bookmark(&self) -> Bookmark {
        let classroom = &self.classroom;
        Bookmark {
            lesson: classroom.origin.name().map(String::from),
            draft: classroom.notebook.current().map(String::from),
            open: self.project.file().map(|file| file.name.clone()).unwrap_or_default(),
            ranks: Some(self.ranks),
            cluster: self.machine.cluster,
            threads: self.machine.threads,
            mode: self.mode,
            breakpoints: self.breakpoints(),
            language: Some(classroom.catalogue.language.clone()).filter(|language| !language.is_empty()),
        }
    }

    /// Work that came in a link would otherwise be nowhere but in the address.
    pub(super) fn save_linked_work(&mut self) {
        let is_linked = self.classroom.origin.name().is_none() && self.shown_submission().is_none();
        if is_linked && self.classroom.notebook.current().is_none() {
            self.save_draft();
        }
    }

    /// Opens another version of the open work, or other work.
    pub(super) fn open_draft(&mut self, opening: Opening) -> Option<Effect> {
        // An untouched copy of the original would pass for the latest version.
        let is_other = opening.draft.as_deref() != self.classroom.notebook.current();
        if is_other && opening.link.shares_lesson(&self.classroom.origin) && self.is_untouched_copy(&opening.link) {
            self.classroom.notebook.delete_current();
        }
        self.open(opening)
    }

    fn is_untouched_copy(&self, wanted: &Link) -> bool {
        !self.is_changed() && (self.classroom.origin == *wanted || self.classroom.origin.work.is_none())
    }

    /// Imported work on the open lesson takes the place of its starter.
    pub(super) fn import(&mut self, export: &[u8]) -> Option<Effect> {
        let (starter, work, classroom) = (self.starter(), self.work(), &mut self.classroom);
        let added = Export::read(export).and_then(|export| classroom.notebook.import(export));
        classroom.read_progress();
        classroom.dialog = added.is_ok().then(|| Dialog::MyWork(classroom.notebook.drafts()));
        let outcome = added.as_ref().map_or_else(Clone::clone, |added| text!("imported", count = added.len()));
        classroom.alert = Some(outcome.into());

        let is_begun = |work: &Work| !work.has_same_content(&starter);
        let fits = |draft: &Draft| draft.origin.shares_lesson(&classroom.origin) && is_begun(&draft.work);
        let draft =
            added.ok()?.into_iter().filter(fits).max_by_key(|draft| draft.saved_ms).filter(|_| !is_begun(&work))?;
        let alert = classroom.alert.clone();
        self.open_draft(Opening { link: draft.origin, draft: Some(draft.id), alert, ..Opening::default() })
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
