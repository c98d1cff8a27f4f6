//! Carries out the classroom's tasks in the browser.

mod announcing;
mod api;
pub(super) mod browser;
pub(super) mod class;
mod loading;
mod offline;
mod setting;
mod storage;
mod translating;

use crate::course::language::{self, Catalogue};
use crate::course::lesson::Exercise;
use crate::course::link::Link;
use crate::course::marking::mark;
use crate::course::notebook::{Bookmark, Notebook};
use crate::job::{Lab, recorded_report};
use crate::language::Engine;
use crate::picture::Recording;
use crate::progress::Progress;
use crate::request::Request;
use crate::ui::state::classroom::{Address, ClassroomAction, DeskAction, Task};
use crate::ui::state::{Action, RunAction, State};
use crate::wording::Wording;
use crate::{limits, text};
use futures::FutureExt;
use gloo_events::EventListener;
use std::rc::Rc;
use translating::Translator;
use wasm_bindgen::closure::Closure;
use wasm_bindgen_futures::spawn_local;
use yew::Callback;

pub struct Services {
    lab: Lab,
    send: Callback<Action>,
    translator: Translator,
    /// The language of the page's `Wording`.
    worded: String,
    /// The visit that the course page was told of, and that the fragment was made for.
    visit: Option<(u32, String)>,
    written: Option<(u32, Bookmark, Engine)>,
    announced_run: Option<Rc<Recording>>,
    _history_listener: Option<EventListener>,
}

impl Services {
    /// Also sends the action that opens the page's address.
    pub fn start(state: &mut State, lab: Lab, send: Callback<Action>) -> Services {
        let tell = send.reform(Action::Classroom);
        state.classroom.notebook = Notebook::new(Rc::new(storage::BrowserStorage { send: tell.clone() }));
        let (address, arrive) = (browser::address(), tell.reform(|to: Address| ClassroomAction::Arrive(to.into())));
        let language = address.bookmark(&state.classroom.notebook).and_then(|bookmark| bookmark.language);
        let course = browser::parameter("course").filter(|_| !address.is_embed());
        if course.is_none() {
            arrive.emit(address.clone());
        }
        let on_move = move |_: &_| {
            let address = browser::address();
            // Back and Forward bring a bookmark, and a pasted link a fragment. Each has its own settings.
            if address.bookmark.is_some() || Link::from_fragment(&address.fragment).is_some() {
                arrive.emit(Address { ranks: None, cluster: None, threads: None, ..address });
            }
        };
        let services = Services {
            translator: Translator::start(language, tell),
            worded: language::ENGLISH.into(),
            _history_listener: web_sys::window().map(|window| EventListener::new(&window, "popstate", on_move)),
            lab,
            send,
            visit: None,
            written: None,
            announced_run: None,
        };
        if let Some(course) = course {
            let language = services.translator.language();
            services.answer(async move {
                ClassroomAction::ArriveInCourse(Box::new(address), loading::syllabus(&course, &language).await)
            });
        }
        services.answer(storage::keeping(false).map(ClassroomAction::SetKeeping));
        services
    }

    /// Follows every action.
    pub fn follow(&mut self, state: &mut State, wording: &mut Rc<Wording>) {
        let Catalogue { language, messages, .. } = &mut state.classroom.catalogue;
        if !language.is_empty() && *language != self.worded {
            *wording = Rc::new(Wording::translated(language.parse().unwrap_or_default(), std::mem::take(messages)));
            browser::set_language(language);
            self.worded = language.clone();
        }
        for task in std::mem::take(&mut state.classroom.tasks) {
            self.perform(task, state, wording);
        }
        browser::warn_before_leaving(state.classroom.notebook.has_unsaved() || state.class.is_marking());
        if !state.classroom.is_loading() && !state.project.files.is_empty() {
            self.follow_visit(state);
            self.write_address(state);
            self.announce_run(state, wording);
        }
    }

    fn perform(&mut self, task: Task, state: &State, wording: &Wording) {
        let (classroom, lab) = (&state.classroom, self.lab.clone());
        let (visit, progress) = (classroom.visit, self.send.clone());
        let run = move |ticket: u32, request: Request, shows_output: bool| {
            let (lab, send) = (lab.clone(), progress.clone());
            let tell = move |progress| match progress {
                Progress::Printed(_) if !shows_output => {}
                progress => send.emit(Action::Run(RunAction::Progressed(ticket, progress))),
            };
            async move { lab.run(request, tell).await }.boxed_local()
        };
        match task {
            Task::Load(source) => {
                let (language, catalogue) = (self.translator.language(), self.translator.arrival.clone());
                self.answer(async move {
                    let lesson = loading::lesson(&source, &language).await;
                    catalogue.await;
                    ClassroomAction::Loaded(visit, lesson.map(Rc::new))
                });
            }
            Task::Complete(draft) => {
                let completed = classroom.notebook.completed(*draft);
                self.answer(completed.map(move |draft| ClassroomAction::Completed(visit, Box::new(draft))));
            }
            Task::AddToHistory => browser::add_to_history(),
            Task::AskToPersist => self.answer(storage::keeping(true).map(ClassroomAction::SetKeeping)),
            Task::Read(files) => {
                self.answer(async { ClassroomAction::Read(loading::handed_in(files).await.map(|lesson| lesson.files)) })
            }
            Task::FirstRun { ticket, request } => self.answer(async move {
                let recorded = recorded_report(&request).await;
                let is_recorded = recorded.is_some();
                let report = match recorded {
                    Some(report) => report,
                    None => run(ticket, request, true).await,
                };
                ClassroomAction::FirstRunEnded { visit, ticket, report: Box::new(report), is_recorded }
            }),
            Task::Mark { ticket, work } => {
                let (
                    Some(lesson),
                    Some(Exercise::Complete(rules) | Exercise::Fix(rules) | Exercise::Assignment(rules)),
                ) = (classroom.lesson.clone(), classroom.exercise().cloned())
                else {
                    return;
                };
                self.answer(async move {
                    let (verdict, trial) = mark(&lesson, &rules, &work, &|request| run(ticket, request, false)).await;
                    ClassroomAction::Marked { visit, ticket, verdict, trial: Box::new(trial) }
                });
            }
            Task::Announce(verdict) => {
                browser::scroll_to(".exercise .outcome");
                announcing::marked(state, &verdict, wording);
            }
            Task::WriteLesson(plan, data) => {
                let written = setting::write(self.lab.clone(), (*plan).clone(), data);
                self.answer(async { ClassroomAction::Desk(DeskAction::Written(plan, written.await)) });
            }
            Task::CopyForStudents(files) => {
                let lab = self.lab.clone();
                self.answer(async {
                    let copy = setting::copy(lab, &files).await;
                    ClassroomAction::Desk(DeskAction::Copied(files, copy))
                });
            }
            Task::Export => {
                let (export, send) = (classroom.notebook.export(), self.send.clone());
                spawn_local(export.map(move |(file, left_out)| {
                    crate::ui::browser::download("mpilab-work.json", &file);
                    if !left_out.is_empty() {
                        let (names, megabytes) = (left_out.join(", "), limits::LESSON >> 20);
                        send.emit(Action::alert(text!("export-without-files", names = names, megabytes = megabytes)));
                    }
                }));
            }
            Task::Translate(language) => {
                self.translator.choose(language, classroom.origin.lesson.clone().map(|source| (visit, source)))
            }
            Task::KeepOffline => offline::keep_everything(self.send.reform(Action::Classroom)),
        }
    }

    fn answer(&self, work: impl Future<Output = ClassroomAction> + 'static) {
        let send = self.send.clone();
        spawn_local(work.map(move |action| send.emit(Action::Classroom(action))));
    }

    fn follow_visit(&mut self, state: &State) {
        let classroom = &state.classroom;
        if self.visit.is_none() {
            // A script that waits for `mpilab` then finds the lesson open.
            self.lab.publish();
            api::publish(&self.lab);
            if state.is_embedded {
                // Ten embeds share one process, in which Chromium allows only 125 wasm memories.
                let lab = self.lab.clone();
                browser::when_out_of_sight(&Closure::<dyn Fn()>::new(move || lab.rest()).into_js_value());
            }
            offline::start(self.send.reform(Action::Classroom));
        }
        if self.visit.as_ref().is_none_or(|(visit, _)| *visit != classroom.visit) {
            if self.visit.is_some() {
                browser::focus_if_lost(".lesson");
            }
            let fragment = classroom.origin.name().is_none().then(|| classroom.origin.to_fragment().ok()).flatten();
            self.visit = Some((classroom.visit, fragment.unwrap_or_default()));
            announcing::ready(state);
        }
    }

    /// So that a reload finds the same place.
    fn write_address(&mut self, state: &State) {
        let classroom = &state.classroom;
        let now = (classroom.visit, classroom.bookmark.clone(), classroom.engine);
        let Some((_, fragment)) = self.visit.as_ref().filter(|_| !classroom.keeps_address) else { return };
        if self.written.as_ref() != Some(&now) {
            let code = (classroom.engine == Engine::Python).then_some("python");
            let bookmark = serde_json::to_string(&classroom.bookmark).unwrap_or_default();
            let (cluster, threads) = state.machine_in_address();
            let parameters = serde_json::json!({
                "lesson": classroom.origin.name(), "ranks": state.ranks, "cluster": cluster, "threads": threads, "code": code,
            });
            browser::replace_address(&parameters.to_string(), fragment, &bookmark);
            self.written = Some(now);
        }
    }

    fn announce_run(&mut self, state: &State, wording: &Wording) {
        let is_new = |recording: &&Rc<Recording>| self.announced_run.as_ref() != Some(recording);
        let Some(recording) = state.run.recording.as_ref().filter(is_new) else { return };
        self.announced_run = Some(recording.clone());
        if state.is_embedded && !state.is_predicting() {
            announcing::ran(state, &recording.report, wording);
        }
    }
}
