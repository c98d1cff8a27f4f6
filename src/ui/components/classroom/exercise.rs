//! The card of an exercise: its rules, its Check button, the verdict, and the hints.

use super::verdict::outcome;
use super::{act, course, planning, prediction};
use crate::course::lesson::Exercise;
use crate::course::marking::Verdict;
use crate::language::Engine;
use crate::say;
use crate::ui::components::{Page, prose};
use crate::ui::state::classroom::ClassroomAction;
use yew::prelude::*;

pub fn exercise(page: &Page) -> Html {
    let classroom = &page.state.classroom;
    let (Some(exercise), Some(prose), attempt) = (classroom.exercise(), classroom.prose(), &classroom.attempt) else {
        return Html::default();
    };
    let title = match exercise {
        Exercise::Predict { .. } => "sort-predict",
        Exercise::Complete(_) => "sort-complete",
        Exercise::Fix(_) => "sort-fix",
        Exercise::Assignment(_) => "sort-assignment",
    };
    let note = exercise.rules().map(|rules| say!(page.wording, "check-cases", cases = rules.cases.len()));
    let engine = page.state.project.file().and_then(|file| Engine::of(&file.name)).unwrap_or_default();
    let rules = exercise.rules().map(|rules| rules.stated_in(engine)).unwrap_or_default();
    let rule = |rule| html! { <li>{ prose::message(&page.wording.text(rule)) }</li> };
    let earlier = match classroom.lesson_name().filter(|_| attempt.verdict.is_none() && !classroom.is_trial()) {
        Some(name) if classroom.has_passed(name) => Some(page.say("passed-before")),
        Some(name) if classroom.lapsed.contains(name) => Some(page.say("passed-other-version")),
        _ => None,
    };
    let is_prediction = matches!(exercise, Exercise::Predict { .. });
    let can_check = if is_prediction {
        attempt.question.is_some() && !attempt.is_revealed
    } else {
        page.state.run.progress.is_none()
    };
    let has_passed = attempt.verdict.as_ref().is_some_and(Verdict::has_passed) && !page.state.is_verdict_outdated();
    let shown = attempt.hints.min(prose.hints.len());
    let buttons = [
        Some(act(page, "check-answer", ClassroomAction::Check).class("primary check").enabled(can_check)),
        (!prose.hints.is_empty()).then(|| {
            act(page, if shown == 0 { "hint" } else { "hint-next" }, ClassroomAction::NextHint)
                .class("hint")
                .enabled(shown < prose.hints.len())
        }),
        is_prediction
            .then(|| act(page, "reveal", ClassroomAction::Reveal).class("reveal").enabled(!attempt.is_revealed)),
        course::next_button(page).filter(|_| has_passed),
    ];
    let hint = |text: &Vec<_>| html! { <li>{ prose::markdown(text) }</li> };
    html! {
        <section class="card exercise" aria-label={page.say(title)}>
            <div class="exercise-bar"><h2>{ page.say(title) }</h2><p class="muted">{ note }</p></div>
            { planning::teachers_bar(page) }
            if let Some(earlier) = earlier { <p class="earlier">{ earlier }</p> }
            if !rules.is_empty() { <ul class="rules" aria-label={page.say("exercise-rules")}>{ for rules.iter().map(rule) }</ul> }
            { if page.state.is_predicting() { prediction::prediction(page) } else { Html::default() } }
            <div class="actions">{ for buttons.into_iter().flatten().map(|button| button.view()) }</div>
            <div class="outcome" role="status">{ outcome(page) }</div>
            <div class="hints" aria-live="polite">
                if shown > 0 { <ol aria-label={page.say("hints")}>{ for prose.hints[..shown].iter().map(hint) }</ol> }
            </div>
        </section>
    }
}
