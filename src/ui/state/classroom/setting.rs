//! A teacher makes an exercise of the program on the page, and hands it out.

use super::opening::Opening;
use super::{Classroom, Dialog, Task};
use crate::course::files::Files;
use crate::course::lesson::Lesson;
use crate::course::link::{Link, Source};
use crate::course::marking::Failure;
use crate::course::notebook::version;
use crate::course::plan::{Plan, PlannedCase};
use crate::language::{Engine, is_code, is_header};
use crate::toolchain::source_text;
use crate::ui::state::{Effect, File, State};
use std::collections::BTreeSet;

#[derive(Default)]
pub struct Desk {
    pub plan: Plan,
    /// The line whose box was clicked last, where a click with Shift starts from.
    anchor: Option<(String, u32)>,
    /// The plan is being written and checked.
    pub is_busy: bool,
    pub failure: Option<Failure>,
    /// The lesson that was last chosen from the disk.
    pub(super) chosen: Files,
    /// Of the open lesson. `None` while it is being made.
    pub students_copy: Option<Result<Files, Failure>>,
    /// What `students_copy` is made from.
    copied: Files,
    /// Whether Share adds the work on the page to an exercise.
    pub shares_answer: bool,
    /// The course page that an embed reports to, as it was typed.
    pub course_page: String,
}

#[derive(Clone, Copy, Debug)]
pub enum Field {
    Title,
    Text,
    Hints,
    Tolerance,
    Require,
    Ranks(usize),
    Arguments(usize),
    Stdin(usize),
    Weight(usize),
}

#[derive(Clone, Debug)]
pub enum DeskAction {
    Type(Field, String),
    /// A file, its line, and whether all lines from the last click on follow.
    ToggleBlank(String, u32, bool),
    ToggleHidden(usize),
    ToggleBalanced,
    AddCase,
    RemoveCase(usize),
    Clear,
    Try,
    /// With the plan that it was written from.
    Written(Box<Plan>, Result<Box<Lesson>, Failure>),
    /// The teacher's copy, and the students'.
    Copied(Files, Result<Files, Failure>),
    ToggleAnswer,
    SetCoursePage(String),
}

impl Classroom {
    /// The open lesson's files, if they hold what students should not get.
    pub fn teachers_copy(&self) -> Option<&Files> {
        let lesson = self.lesson.as_ref().filter(|_| self.origin.built_in().is_none())?;
        let has_hidden_case = self.exercise()?.rules()?.cases.iter().any(|case| case.hidden);
        (has_hidden_case || !lesson.settings.solutions.is_empty()).then_some(&lesson.files)
    }

    /// The open lesson was written from the plan.
    pub fn is_trial(&self) -> bool {
        self.lesson.is_some() && self.desk.plan.tried == Some(self.version)
    }

    /// A student who follows a link to a teacher's copy is not told what it holds.
    pub fn is_at_desk(&self) -> bool {
        self.teachers_copy().is_some_and(|files| self.is_trial() || *files == self.desk.chosen)
    }

    pub(super) fn prepare_handout(&mut self) {
        let files = self.teachers_copy().cloned();
        self.desk.shares_answer = files.is_none();
        let desk = &mut self.desk;
        let is_known = |files: &Files| *files == desk.copied && !matches!(desk.students_copy, Some(Err(_)));
        if let Some(files) = files.filter(|files| !is_known(files)) {
            (desk.copied, desk.students_copy) = (files.clone(), None);
            self.tasks.push(Task::CopyForStudents(files));
        }
    }
}

impl State {
    pub(super) fn apply_to_desk(&mut self, action: DeskAction) -> Option<Effect> {
        let (first_case, data) = (self.case_on_page(), self.work().files);
        let desk = &mut self.classroom.desk;
        let plan = &mut desk.plan;
        match action {
            DeskAction::Type(field, text) => *field_of(plan, field)? = text,
            DeskAction::ToggleBlank(file, line, is_range) => {
                let is_blank = !plan.is_blank(&file, line);
                let anchor = desk.anchor.replace((file.clone(), line)).filter(|(other, _)| is_range && *other == file);
                let (from, lines) = (anchor.map_or(line, |(_, from)| from), plan.blanks.entry(file).or_default());
                for line in from.min(line)..=from.max(line) {
                    let _ = if is_blank { lines.insert(line) } else { lines.remove(&line) };
                }
            }
            DeskAction::ToggleHidden(index) => plan.cases.get_mut(index)?.hidden ^= true,
            DeskAction::ToggleBalanced => plan.balanced ^= true,
            DeskAction::AddCase => plan.cases.push(plan.cases.last().cloned().unwrap_or(first_case)),
            DeskAction::RemoveCase(index) => drop((index < plan.cases.len()).then(|| plan.cases.remove(index))),
            DeskAction::Clear => {
                let Plan { code, open, flags, origin, tried, .. } = std::mem::take(plan);
                *plan = Plan { code, open, flags, origin, tried, cases: vec![first_case], ..Plan::default() };
            }
            DeskAction::Try => {
                (desk.is_busy, desk.failure) = (true, None);
                let (plan, mut data) = (Box::new(plan.clone()), data);
                data.retain(|name, _| !is_code(name));
                self.classroom.tasks.push(Task::WriteLesson(plan, data));
                return None;
            }
            DeskAction::Written(written, outcome) => {
                desk.is_busy = false;
                match outcome {
                    // The teacher has gone on meanwhile.
                    _ if *written != *plan || self.classroom.dialog != Some(Dialog::Plan) => {}
                    Ok(lesson) => {
                        plan.tried = Some(version(&lesson));
                        self.save_plan();
                        return self.open_own_lesson(lesson.files);
                    }
                    Err(failure) => desk.failure = Some(failure),
                }
                return None;
            }
            DeskAction::Copied(from, copy) => {
                if from == desk.copied {
                    desk.students_copy = Some(copy);
                }
                return None;
            }
            DeskAction::ToggleAnswer => {
                desk.shares_answer ^= true;
                return None;
            }
            DeskAction::SetCoursePage(address) => {
                desk.course_page = address;
                return None;
            }
        }
        desk.failure = None;
        self.save_plan();
        None
    }

    /// The program on the page becomes the solution, unless it is a teacher's try at the plan's own exercise.
    pub(super) fn take_up_plan(&mut self) {
        self.classroom.desk.plan = self.classroom.notebook.plan();
        self.classroom.desk.failure = None;
        if self.classroom.is_trial() {
            return;
        }
        let (mut work, first_case) = (self.work(), self.case_on_page());
        let leader = self.program().1.unwrap_or(work.open);
        let engine = Engine::of(&leader).unwrap_or_default();
        // The same program in the other language would give the answer away.
        work.files.retain(|name, _| engine.runs(name) || (engine == Engine::Compiled && is_header(name)));
        let (origin, plan) = (&self.classroom.origin, &mut self.classroom.desk.plan);
        for (name, lines) in &mut plan.blanks {
            let both = plan.code.get(name).zip(work.files.get(name));
            *lines = both.map(|(before, now)| followed(lines, before, now)).unwrap_or_default();
        }
        (plan.code, plan.open, plan.flags, plan.origin) = (work.files, leader, work.flags, origin.clone());
        (plan.cluster, plan.threads) = (work.cluster, work.threads);
        if plan.cases.is_empty() {
            plan.cases.push(first_case);
        }
        self.save_plan();
    }

    /// Leaves a try at the exercise for the program that it was made of.
    pub(super) fn open_solution(&mut self) -> Option<Effect> {
        self.open(Opening { link: self.classroom.desk.plan.origin.clone(), ..Opening::default() })
    }

    /// What Share or Embed hands out. `None` while there is no students' copy to put in the teacher's place.
    pub fn handout(&self, has_work: bool) -> Option<Link> {
        let (classroom, mut link) = (&self.classroom, self.link());
        if classroom.exercise().is_some() && !has_work {
            link.work = None;
        }
        if let (Some(Source::Files(files)), Some(_)) = (&mut link.lesson, classroom.teachers_copy()) {
            *files = classroom.desk.students_copy.clone()?.ok()?;
        }
        Some(link)
    }

    fn case_on_page(&self) -> PlannedCase {
        let (arguments, stdin) = (self.project.arguments.clone(), self.project.stdin.clone());
        PlannedCase { ranks: self.ranks.to_string(), arguments, stdin, weight: "1".into(), hidden: false }
    }

    fn save_plan(&mut self) {
        let classroom = &mut self.classroom;
        if let Err(refusal) = classroom.notebook.save_plan(&classroom.desk.plan) {
            classroom.alert = Some(refusal.into());
        }
    }
}

fn field_of(plan: &mut Plan, field: Field) -> Option<&mut String> {
    Some(match field {
        Field::Title => &mut plan.title,
        Field::Text => &mut plan.text,
        Field::Hints => &mut plan.hints,
        Field::Tolerance => &mut plan.tolerance,
        Field::Require => &mut plan.require,
        Field::Ranks(index) => &mut plan.cases.get_mut(index)?.ranks,
        Field::Arguments(index) => &mut plan.cases.get_mut(index)?.arguments,
        Field::Stdin(index) => &mut plan.cases.get_mut(index)?.stdin,
        Field::Weight(index) => &mut plan.cases.get_mut(index)?.weight,
    })
}

/// Where blank `lines` are after an edit. What was written between two of them is blank too.
fn followed(lines: &BTreeSet<u32>, before: &[u8], now: &[u8]) -> BTreeSet<u32> {
    let earlier = File::new(String::new(), before.to_vec());
    let mut file = earlier.clone();
    file.edit(&source_text(now));
    let mut moved = BTreeSet::new();
    for &line in lines {
        let Some(to) = file.line_from(&earlier, line) else { continue };
        let from = moved.last().copied().filter(|_| lines.contains(&(line - 1))).unwrap_or(to);
        moved.extend(from.min(to)..=to);
    }
    moved
}
