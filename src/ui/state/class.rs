//! The class that is being marked. It outlasts the dialog, and whatever is opened meanwhile.

use super::classroom::ClassroomAction;
use super::{Effect, RunAction, State};
use crate::course::class::roster::Submission;
use crate::course::files::Content;
use crate::course::lesson::{Lesson, command_line};
use crate::course::link::{Link, Source, Work};
use crate::course::marking::row::Row;
use crate::finding::Text;
use futures::future::{AbortHandle, LocalBoxFuture};
use std::ops::Range;
use std::rc::Rc;

/// What Moodle gives a new assignment.
pub const USUAL_MAXIMUM: u32 = 100;

/// Reads a part of one of the teacher's files. They stay on disk, so that a large class needs no more memory.
pub type Reader = Box<dyn Fn(usize, Range<u64>) -> LocalBoxFuture<'static, Option<Content>>>;

/// A class's submissions, and the exercise that they answer.
pub struct Pile {
    pub source: Option<Source>,
    pub lesson: Rc<Lesson>,
    pub submissions: Vec<Submission>,
    pub read: Reader,
}

impl std::fmt::Debug for Pile {
    fn fmt(&self, to: &mut std::fmt::Formatter) -> std::fmt::Result {
        to.write_str("Pile")
    }
}

#[derive(Default)]
pub struct Class {
    pub pile: Option<Rc<Pile>>,
    /// One for each of the first submissions.
    pub rows: Vec<Rc<Row>>,
    /// While it is being marked.
    marking: Option<AbortHandle>,
    pub fault: Option<Text>,
    /// Of the assignment in Moodle, as it was typed.
    pub maximum: Option<String>,
    shown: Option<Shown>,
    /// What the teacher had open before the first submission, with the id of its draft.
    home: Option<(Link, Option<String>)>,
}

/// A submission in the editor.
pub struct Shown {
    pub row: Rc<Row>,
    /// An index among the row's cases.
    pub case: Option<usize>,
    link: Link,
    has_started: bool,
}

#[derive(Clone, Debug)]
pub enum ClassAction {
    /// Marking starts or goes on, and can be ended with the handle.
    Marking(Rc<Pile>, AbortHandle),
    Marked(Rc<Row>),
    /// With the reason, if something went wrong.
    Stop(Option<Text>),
    SetMaximum(String),
    /// A row's answer, at one of its cases.
    Show(Rc<Row>, Option<usize>, Box<Work>),
    GoHome,
}

impl Class {
    pub fn is_marking(&self) -> bool {
        self.marking.is_some()
    }

    /// `None` if what was typed is no whole number from 1.
    pub fn maximum(&self) -> Option<u32> {
        self.maximum.as_ref().map_or(Some(USUAL_MAXIMUM), |typed| typed.trim().parse().ok().filter(|&it| it > 0))
    }

    fn stop(&mut self) {
        self.marking.take().iter().for_each(AbortHandle::abort);
    }
}

impl State {
    pub fn shown_submission(&self) -> Option<&Shown> {
        self.class.shown.as_ref().filter(|shown| shown.link == self.classroom.origin)
    }

    pub(super) fn apply_to_class(&mut self, action: ClassAction) -> Option<Effect> {
        let class = &mut self.class;
        match action {
            ClassAction::Marking(pile, handle) => {
                class.stop();
                if !class.pile.as_ref().is_some_and(|earlier| Rc::ptr_eq(earlier, &pile)) {
                    class.rows.clear();
                }
                (class.pile, class.marking, class.fault) = (Some(pile), Some(handle), None);
            }
            ClassAction::Marked(row) => class.rows.push(row),
            ClassAction::Stop(fault) => {
                class.stop();
                class.fault = fault;
            }
            ClassAction::SetMaximum(typed) => class.maximum = Some(typed),
            ClassAction::Show(row, case, work) => return self.show_submission(row, case, *work),
            ClassAction::GoHome => {
                return self.apply_to_classroom(match self.class.home.clone()? {
                    (link, Some(draft)) => ClassroomAction::OpenDraft(link, draft),
                    (link, None) => ClassroomAction::Open(link),
                });
            }
        }
        None
    }

    /// It opens as work in a link does, and so apart from the teacher's own drafts.
    fn show_submission(&mut self, row: Rc<Row>, case: Option<usize>, mut work: Work) -> Option<Effect> {
        if self.shown_submission().is_none() {
            self.class.home =
                Some((self.classroom.origin.clone(), self.classroom.notebook.current().map(String::from)));
        }
        if let Some(case) = case.and_then(|index| row.verdict.cases.get(index)).map(|result| &result.case) {
            (work.ranks, work.arguments, work.stdin) = (Some(case.ranks), command_line(&case.args), case.stdin.clone());
            (work.cluster, work.threads) = (case.cluster, case.threads);
        }
        let link = Link { lesson: self.class.pile.as_ref()?.source.clone(), work: Some(work) };
        self.class.shown = Some(Shown { row, case, link: link.clone(), has_started: case.is_none() });
        self.apply_to_classroom(ClassroomAction::Open(link))
    }

    /// Follows every action: runs a submission's case once it is open.
    pub(super) fn follow_in_class(&mut self, effect: Option<Effect>) -> Option<Effect> {
        let is_open = self.shown_submission().is_some() && !self.classroom.is_loading();
        match self.class.shown.as_mut().filter(|shown| is_open && !shown.has_started) {
            Some(shown) => shown.has_started = true,
            None => return effect,
        }
        self.apply_to_run(RunAction::Start).or(effect)
    }
}
