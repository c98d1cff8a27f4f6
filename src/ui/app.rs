//! The root component: owns the state, and carries out what the reducer asks for.

use super::browser;
use super::components::{Page, download_for_cluster, shell};
use super::services::Services;
use super::state::{Action, Effect, ProjectAction, RunAction, State, ViewerAction};
use crate::job::Lab;
use crate::wording::Wording;
use gloo_events::EventListener;
use gloo_timers::callback::{Interval, Timeout};
use std::rc::Rc;
use yew::prelude::*;

/// How long Play stays on a step: its animation, and time to read it.
const STEP_MS: u32 = 1800;
/// A pause in typing that is worth compiling in.
const PAUSE_MS: u32 = 400;

pub fn start() {
    console_error_panic_hook::set_once();
    yew::Renderer::<App>::new().render();
}

struct App {
    state: State,
    wording: Rc<Wording>,
    lab: Lab,
    classroom: Services,
    /// Always the same one, so that components can tell that their properties have not changed.
    send: Callback<Action>,
    player: Option<Interval>,
    typing: Option<Timeout>,
    _listeners: Vec<EventListener>,
}

impl Component for App {
    type Message = Action;
    type Properties = ();

    fn create(context: &Context<App>) -> App {
        let (lab, send) = (Lab::default(), context.link().callback(|action| action));
        let (mut state, wording) = (State::new(), Rc::new(Wording::english()));
        let classroom = Services::start(&mut state, lab.clone(), send.clone());
        App { state, wording, lab, classroom, _listeners: browser::listen(&send), send, player: None, typing: None }
    }

    fn update(&mut self, _: &Context<App>, action: Action) -> bool {
        match action {
            Action::DownloadForCluster => download_for_cluster(&self.page(), self.lab.compiler().clone()),
            Action::CompileAhead => self.compile_ahead(),
            Action::Project(ProjectAction::Edit { .. }) => {
                let send = self.send.clone();
                self.typing = Some(Timeout::new(PAUSE_MS, move || send.emit(Action::CompileAhead)));
            }
            _ => {}
        }
        self.apply(action);
        true
    }

    fn view(&self, _: &Context<App>) -> Html {
        shell(&self.page())
    }
}

impl App {
    fn page(&self) -> Page<'_> {
        Page { state: &self.state, wording: &self.wording, send: &self.send }
    }

    fn compile_ahead(&self) {
        let (lab, Ok(request)) = (self.lab.clone(), self.state.request()) else { return };
        wasm_bindgen_futures::spawn_local(async move {
            lab.warm_up(&request);
            lab.compiler().compile_if_idle(&request).await
        });
    }

    fn apply(&mut self, action: Action) {
        let was_running = self.state.run.progress.is_some() && !matches!(action, Action::Run(RunAction::Ended(..)));
        let effect = self.state.apply(action);
        if effect.is_some() && was_running {
            self.lab.stop();
        }
        if let Some(Effect::Run { ticket, request }) = effect {
            let (lab, send) = (self.lab.clone(), self.send.reform(Action::Run));
            wasm_bindgen_futures::spawn_local(async move {
                let on_progress = send.reform(move |progress| RunAction::Progressed(ticket, progress));
                let report = lab.run(request, move |progress| on_progress.emit(progress)).await;
                send.emit(RunAction::Ended(ticket, Box::new(report)));
            });
        }
        self.classroom.follow(&mut self.state, &mut self.wording);
        let send = self.send.clone();
        let start = || Interval::new(STEP_MS, move || send.emit(Action::Viewer(ViewerAction::Tick)));
        self.player = self.state.viewer.is_playing.then(|| self.player.take().unwrap_or_else(start));
    }
}
