//! The top bar: lesson, rank count, Run and how the run is going.

use super::Page;
use super::cluster::cluster_button;
use super::controls::{button, group, value};
use super::icon::Icon;
use super::machine::machine_button;
use crate::job::Status;
use crate::picture::duration;
use crate::progress::Progress;
use crate::request::Mode;
use crate::ui::browser;
use crate::ui::components::classroom;
use crate::ui::state::{Action, RanksAction, RunAction, parse_ranks};
use crate::{limits, say};
use wasm_bindgen::closure::Closure;
use yew::prelude::*;

pub fn toolbar(page: &Page) -> Html {
    let state = page.state;
    let act = |id, action| button(page.say(id), page.on(Action::Run(action))).ignoring_double_clicks();
    let run = match state.run.progress {
        Some(_) => act("stop", RunAction::Stop).icon(Icon::STOP).class("primary stop"),
        None => act("run", RunAction::Start).icon(Icon::PLAY).class("primary run").hint(page.say("run-hint")),
    };
    let modes = [(Mode::Check, "mode-check"), (Mode::Fast, "mode-fast")].map(|(mode, id)| {
        button(page.say(id), page.on(Action::SetMode(mode)))
            .pressed(state.mode == mode)
            .hint(page.say(&format!("{id}-hint")))
    });
    let theme = button(page.say("theme"), Callback::from(|_| browser::toggle_theme()))
        .only_icon(Icon::THEME)
        .class("quiet theme");
    html! {
        <header class="toolbar">
            <div class="identity">
                <h1><span class="logo" aria-hidden="true" />{ "MPI Lab" }</h1>
                { classroom::lesson_menu(page) }
            </div>
            <div class="launch">
                { ranks(page) }
                { machine_button(page) }
                { run.view() }
                { group("choice modes", page.say("mode"), modes) }
                <p class="status" role="status">{ status(page) }</p>
            </div>
            <div class="extras">{ classroom::dialog_buttons(page) }{ cluster_button(page) }{ classroom::language_menu(page) }{ theme.view() }</div>
            { progress_bar(page) }
        </header>
    }
}

fn ranks(page: &Page) -> Html {
    let ranks = page.state.ranks;
    let change = |id, icon, to: u32| {
        button(page.say(id), page.on(Action::Ranks(RanksAction::Set(to))))
            .only_icon(icon)
            .enabled((1..=limits::SIMULATED_RANKS).contains(&to))
            .view()
    };
    let (send, typed) = (page.send.reform(Action::Ranks), page.state.typed_ranks.clone());
    let oninput = send.reform(|event: InputEvent| RanksAction::Type(value(&event)));
    let is_invalid = typed.as_deref().is_some_and(|text| parse_ranks(text).is_err());
    let escape = send.clone();
    let onkeydown = move |event: KeyboardEvent| {
        if event.key() == "Escape" {
            escape.emit(RanksAction::Set(ranks));
        }
    };
    let onchange = move |event: Event| {
        send.emit(RanksAction::Type(value(&event)));
        // A run that started as the field loses the focus would turn Run into Stop before the click arrives.
        let send = send.clone();
        browser::after_any_click(&Closure::once_into_js(move || send.emit(RanksAction::Enter)));
    };
    html! {
        <div class="ranks">
            <label for="ranks">{ page.say("ranks") }</label>
            <div class="choice">
                { change("fewer-ranks", Icon::MINUS, ranks - 1) }
                <input id="ranks" value={typed.unwrap_or_else(|| ranks.to_string())} inputmode="numeric" autocomplete="off"
                    aria-invalid={is_invalid.then_some("true")} {oninput} {onchange} {onkeydown} />
                { change("more-ranks", Icon::PLUS, ranks + 1) }
            </div>
        </div>
    }
}

fn status(page: &Page) -> String {
    let (state, wording) = (page.state, page.wording);
    match (&state.run.progress, &state.run.recording) {
        (Some(Progress::Queued), _) => page.say("status-queued"),
        (Some(Progress::Downloading { done, .. }), _) => {
            say!(wording, "status-downloading", megabytes = done / 1_000_000)
        }
        (Some(Progress::Compiling), _) => page.say("status-compiling"),
        (Some(Progress::TryingSchedules), _) => page.say("status-trying-schedules"),
        (Some(_), _) => page.say("status-running"),
        (None, None) => String::new(),
        (None, Some(_)) if state.is_outdated() => page.say("status-outdated"),
        (None, Some(_)) if state.run.is_replayed => page.say("status-replayed"),
        (None, Some(recording)) => match recording.report.status {
            Status::Finished if let Some(time) = recording.report.timings.simulated_ms => {
                say!(wording, "status-simulated", time = duration(wording, time))
            }
            Status::Finished => {
                say!(wording, "status-finished", time = duration(wording, recording.report.timings.run_ms))
            }
            Status::Stopped => page.say("status-stopped"),
            Status::NotCompiled => page.say("status-not-compiled"),
        },
    }
}

fn progress_bar(page: &Page) -> Html {
    let Some(progress) = &page.state.run.progress else { return Html::default() };
    let percent = match progress {
        Progress::Downloading { done, total } => (100 * done).checked_div(*total),
        _ => None,
    };
    html! {
        <div class={classes!("progress", percent.is_none().then_some("endless"))} role="progressbar" aria-label={status(page)}
            aria-valuenow={percent.map(|percent| percent.to_string())} style={percent.map(|percent| format!("width:{percent}%"))} />
    }
}
