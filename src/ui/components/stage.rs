//! The card with the views of a run.

use super::controls::{self, button, group, tabs};
use super::figure::Figure;
use super::hidden::hidden;
use super::icon::Icon;
use super::outdated::outdated;
use super::{Page, output, study, threads, variables};
use crate::job::Status;
use crate::mpi::{Family, Method, Rank};
use crate::picture::{Chart, Focus, Recording, Subject, has_threads};
use crate::request::{Algorithm, Mode};
use crate::say;
use crate::ui::state::{Action, View, ViewerAction};
use std::rc::Rc;
use yew::prelude::*;

pub fn stage(page: &Page) -> Html {
    let state = page.state;
    let Some(recording) =
        state.run.recording.as_ref().filter(|recording| recording.report.status != Status::NotCompiled)
    else {
        let id = match (&state.run.progress, &state.run.recording) {
            (Some(_), _) => "stage-running",
            (None, Some(_)) => "stage-not-compiled",
            (None, None) => "stage-empty",
        };
        return html! { <div class="card stage">{ outdated(page, state.is_outdated() && state.run.progress.is_none()) }<p class="placeholder">{ page.say(id) }</p></div> };
    };
    let view = state.viewer.view;
    let chosen = View::ALL.iter().position(|&(other, _)| other == view).unwrap_or(0);
    // The last tab is only for programs with threads.
    let count = View::ALL.len() - usize::from(view != View::Threads && !has_threads(recording));
    let names: Vec<String> = View::ALL[..count].iter().map(|(_, id)| page.say(id)).collect();
    let show = page.send.reform(|index: usize| Action::Viewer(ViewerAction::Show(View::ALL[index].0)));
    let enlarge = button(page.say("enlarge"), page.on(Action::ToggleEnlarged)).only_icon(Icon::ENLARGE);
    let content = match view.chart() {
        None if view == View::Output => output::output(page),
        None if view == View::Variables => variables::variables(page, recording),
        None if view == View::Threads => threads::threads(page, recording),
        None => performance(page, recording),
        Some(_) if recording.steps.is_empty() => {
            let id = if state.recorded_mode() == Mode::Fast { "stage-fast" } else { "stage-no-calls" };
            html! { <p class="placeholder">{ page.say(id) }</p> }
        }
        Some(Chart::Rounds | Chart::Datatype) if let Some(hidden) = hidden(page) => hidden,
        Some(chart) => html! {
            <>
                if chart == Chart::Rounds { { algorithms(page, recording) } }
                { figure(page, Subject::Run(recording.clone(), chart, state.viewer.focus)) }
            </>
        },
    };
    html! {
        <div class={classes!("card", "stage", (state.is_outdated() || state.run.progress.is_some()).then_some("outdated"))}>
            { outdated(page, state.is_outdated() && view != View::Performance) }
            <div class="stage-bar">
                { tabs(page.say("views"), names.clone(), chosen, show) }
                if recording.has_many_ranks() && view != View::Performance { { look_at(page, recording) } }
                { enlarge.class("quiet enlarge").pressed(state.is_enlarged).view() }
            </div>
            <div class="view" role="tabpanel" aria-label={names[chosen].clone()}>
                { content }
                if recording.report.calls_cut { <p class="muted">{ say!(page.wording, "calls-cut", count = recording.report.calls.len()) }</p> }
            </div>
        </div>
    }
}

fn figure(page: &Page, subject: Subject) -> Html {
    let take = if page.state.viewer.view == View::Buffers { page.state.viewer.take } else { 0 };
    html! { <Figure {subject} {take} wording={page.wording.clone()} send={page.send.clone()} /> }
}

fn algorithms(page: &Page, recording: &Recording) -> Html {
    let step = recording.steps.get(page.state.viewer.focus.step);
    let Some(call) = step.and_then(|step| recording.calls_of(step).find(|call| call.collective.is_some())) else {
        return Html::default();
    };
    let id = |algorithm| match algorithm {
        Algorithm::Linear => "algorithm-linear",
        Algorithm::BinomialTree => "algorithm-binomial-tree",
        Algorithm::Ring => "algorithm-ring",
        Algorithm::RecursiveDoubling => "algorithm-recursive-doubling",
    };
    let (offered, method) = (call.family.unwrap_or(Family::Pairs).algorithms(), call.method);
    let used = method.map_or(Some(Algorithm::Linear), Method::algorithm);
    // Only the simulated cluster has defaults other than the linear algorithm.
    let has_default = recording.report.profile.is_some();
    let chosen = used.filter(|used| offered.contains(used) && (page.state.algorithm.is_some() || !has_default));
    let choice = |algorithm: Option<Algorithm>| {
        let name = page.say(algorithm.map_or("algorithm-default", id));
        button(name, page.on(Action::SetAlgorithm(algorithm))).pressed(algorithm == chosen)
    };
    let choices = has_default.then_some(None).into_iter().chain(offered.iter().copied().map(Some));
    let name = used.filter(|_| chosen.is_none()).map(|used| page.say(id(used)) + " · ");
    let idea = match method {
        Some(Method::ScatterAllgather) => "algorithm-scatter-allgather",
        Some(Method::Rabenseifner) => "algorithm-rabenseifner",
        Some(Method::RecursiveHalving) => "algorithm-recursive-halving",
        _ => used.map_or("algorithm-bruck", id),
    };
    html! {
        <div class="algorithms">
            { group("choice", page.say("algorithm"), choices.map(choice)) }
            <p class="muted">{ name.unwrap_or_default() + &page.say(&format!("{idea}-idea")) }</p>
        </div>
    }
}

fn performance(page: &Page, recording: &Rc<Recording>) -> Html {
    let Focus { rank, zoom, .. } = page.state.viewer.focus;
    let charts: &[Chart] = match recording.profile() {
        Some(_) => &[Chart::Load, Chart::Lines, Chart::CriticalPath, Chart::Traffic],
        None if recording.steps.is_empty() => &[],
        None if recording.has_many_ranks() => &[Chart::Traffic],
        None => &[Chart::Traffic, Chart::Load],
    };
    let chart = |&chart| figure(page, Subject::Run(recording.clone(), chart, Focus { rank, zoom, ..Focus::default() }));
    html! {
        <>
            { study::study(page) }
            <div class="figure-tools spent">
                <h2>{ page.say("spent") }</h2>
                { outdated(page, page.state.is_outdated()) }
                if recording.profile().is_some() { { look_at(page, recording) } }
            </div>
            if recording.report.profile.is_none() { <p class="muted">{ page.say("spent-needs-cluster") }</p> }
            { for charts.iter().map(chart) }
        </>
    }
}

/// The field for the rank that the pictures and the output turn to.
fn look_at(page: &Page, recording: &Recording) -> Html {
    let value = page.state.viewer.focus.rank.map(|rank| rank.0.to_string()).unwrap_or_default();
    let choose =
        |event: InputEvent| Action::Viewer(ViewerAction::LookAt(controls::value(&event).parse().ok().map(Rank)));
    html! {
        <label class="look-at">
            { page.say("look-at") }
            <input type="number" min="0" max={(recording.report.ranks.len() - 1).to_string()} {value} oninput={page.send.reform(choose)} />
        </label>
    }
}
