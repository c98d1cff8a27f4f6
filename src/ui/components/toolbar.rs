//! The top bar: lesson, rank count, Run and how the run is going.

use super::Page;
use super::cluster::cluster_button;
use super::controls::{button, group};
use super::field::Field;
use super::icon::Icon;
use crate::job::{Mode, Progress, Status};
use crate::picture::duration;
use crate::ui::browser;
use crate::ui::classroom::components as classroom;
use crate::ui::state::{Action, Notice, RunAction};
use crate::{limits, say};
use yew::prelude::*;

pub fn toolbar(page: &Page) -> Html {
    let state = page.state;
    // Run and Stop take each other's place, so the second half of a double click would undo the first.
    let on_single_click = |action: RunAction| {
        let send = page.on(Action::Run(action));
        Callback::from(move |click: MouseEvent| {
            if click.detail() < 2 {
                send.emit(());
            }
        })
    };
    let run = match state.run.progress {
        Some(_) => button(page.say("stop"), on_single_click(RunAction::Stop)).icon(Icon::STOP).class("primary stop"),
        None => button(page.say("run"), on_single_click(RunAction::Start))
            .icon(Icon::PLAY)
            .class("primary run")
            .hint(page.say("run-hint")),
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
        button(page.say(id), page.on(Action::SetRanks(to)))
            .only_icon(icon)
            .enabled((1..=limits::RANKS).contains(&to))
            .view()
    };
    let on_enter = page.send.reform(move |text: Option<String>| {
        let Some(text) = text else { return Action::Notify(None) };
        text.parse().map_or(Action::Notify(Some(Notice::BadRanks { text, most: limits::RANKS })), Action::SetRanks)
    });
    html! {
        <div class="ranks">
            <label for="ranks">{ page.say("ranks") }</label>
            <div class="choice">
                { change("fewer-ranks", Icon::MINUS, ranks - 1) }
                <Field id="ranks" value={ranks.to_string()} {on_enter} is_number=true />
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
