//! Steps through the visits to breakpoints, and from one iteration of a loop to the next.

use super::Page;
use super::controls::{self, button};
use super::icon::Icon;
use crate::picture::variables::{Iteration, Moment, iteration};
use crate::picture::{Pick, Recording};
use crate::say;
use crate::ui::state::{Action, InspectAction, ViewerAction};
use yew::prelude::*;

/// Takes the place of the stepper while the variables at breakpoints are on show.
pub fn visit_stepper(page: &Page) -> Option<Html> {
    let (recording, Moment::Visit(visit)) = (page.state.run.recording.as_ref()?, page.state.moment()) else {
        return None;
    };
    let visits = recording.visits.len();
    let go = |visit: usize| Action::Inspect(InspectAction::Visit(visit));
    let position = say!(page.wording, "stop-of", stop = visit + 1, stops = visits);
    let scrub = page.send.reform(move |event: InputEvent| go(controls::value(&event).parse().unwrap_or(visit)));
    Some(html! {
        <div class="stepper">
            { button(page.say("previous"), page.on(go(visit.saturating_sub(1)))).icon(Icon::PREVIOUS).class("previous").enabled(visit > 0).view() }
            { button(page.say("next"), page.on(go(visit + 1))).icon(Icon::NEXT).class("next").enabled(visit + 1 < visits).view() }
            <input type="range" min="0" max={visits.saturating_sub(1).to_string()} value={visit.to_string()} oninput={scrub}
                aria-label={page.say("variables-at-breakpoints")} aria-valuetext={position.clone()} />
            { iterations(page, recording, Moment::Visit(visit)) }
            <span class="position">{ position }</span>
        </div>
    })
}

pub fn iterations(page: &Page, recording: &Recording, moment: Moment) -> Html {
    let Some(Iteration { counts, nth, previous, next }) = iteration(recording, moment) else { return Html::default() };
    let jump = |id: &str, icon, to: Option<usize>| {
        let action = match (moment, to.unwrap_or(0)) {
            (Moment::Visit(_), visit) => Action::Inspect(InspectAction::Visit(visit)),
            (_, step) => Action::Viewer(ViewerAction::Pick(Pick::Step(step))),
        };
        button(page.say(id), page.on(action)).only_icon(icon).enabled(to.is_some()).view()
    };
    let text = match counts.is_empty() {
        true => say!(page.wording, "iteration-uncounted", count = nth + 1),
        false => {
            say!(page.wording, "iteration", counts = counts.iter().map(u32::to_string).collect::<Vec<_>>().join(" › "))
        }
    };
    html! {
        <div class="tools iterations">
            { jump("iteration-previous", Icon::PREVIOUS, previous) }<span>{ text }</span>{ jump("iteration-next", Icon::NEXT, next) }
        </div>
    }
}
