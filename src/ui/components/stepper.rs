//! Time: previous, play, next, the scrubber and the timeline.

use super::Page;
use super::controls::{self, button};
use super::figure::Figure;
use super::icon::Icon;
use super::outdated::outdated;
use super::visits::{iterations, visit_stepper};
use crate::picture::variables::Moment;
use crate::picture::{Chart, Focus, Pick, Subject};
use crate::say;
use crate::ui::state::{Action, ViewerAction};
use yew::prelude::*;

pub fn stepper(page: &Page) -> Html {
    if let Some(stepper) = visit_stepper(page) {
        return stepper;
    }
    let Some(recording) = page.state.run.recording.as_ref().filter(|recording| !recording.steps.is_empty()) else {
        return Html::default();
    };
    let viewer = &page.state.viewer;
    let (step, steps) = (viewer.focus.step, recording.steps.len());
    let go = |step: usize| Action::Viewer(ViewerAction::Pick(Pick::Step(step)));
    let (play, icon) = if viewer.is_playing { ("pause", Icon::PAUSE) } else { ("play", Icon::PLAY) };
    let position = say!(page.wording, "step-of", step = step + 1, steps = steps);
    let scrub = page.send.reform(move |event: InputEvent| go(controls::value(&event).parse().unwrap_or(step)));
    html! {
        <div class="stepper">
            { button(page.say("previous"), page.on(go(step.saturating_sub(1)))).icon(Icon::PREVIOUS).class("previous").enabled(step > 0).view() }
            { button(page.say(play), page.on(Action::Viewer(ViewerAction::TogglePlaying))).icon(icon).class("play").view() }
            { button(page.say("next"), page.on(go(step + 1))).icon(Icon::NEXT).class("next").enabled(step + 1 < steps).view() }
            <input type="range" min="0" max={(steps - 1).to_string()} value={step.to_string()} oninput={scrub}
                aria-label={page.say("step")} aria-valuetext={position.clone()} />
            { iterations(page, recording, Moment::Step(step)) }
            <span class="position">{ position }</span>
        </div>
    }
}

pub fn timeline(page: &Page) -> Html {
    let Some(recording) = page.state.run.recording.as_ref().filter(|recording| !recording.steps.is_empty()) else {
        return Html::default();
    };
    let viewer = &page.state.viewer;
    let focus = Focus { pick: None, zoom: viewer.timeline_zoom, ..viewer.focus };
    let subject = Subject::Run(recording.clone(), Chart::Timeline(viewer.axis), focus);
    html! { <div class="card time">{ outdated(page, page.state.is_outdated()) }<Figure {subject} wording={page.wording.clone()} send={page.send.clone()} /></div> }
}
