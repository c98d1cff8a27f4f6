//! The card of an exercise: its Check button, the verdict, and the hints.

use super::{act, course, prediction};
use crate::course::lesson::Exercise;
use crate::course::marking::{Difference, Verdict};
use crate::say;
use crate::ui::components::outdated::outdated;
use crate::ui::components::{Page, prose};
use crate::ui::state::classroom::ClassroomAction;
use yew::prelude::*;

pub fn exercise(page: &Page) -> Html {
    let classroom = &page.state.classroom;
    let (Some(exercise), Some(prose), attempt) = (classroom.exercise(), classroom.prose(), &classroom.attempt) else {
        return Html::default();
    };
    let (title, note) = match exercise {
        Exercise::Predict { .. } => ("sort-predict", String::new()),
        Exercise::Complete(rules) => ("sort-complete", say!(page.wording, "check-cases", cases = rules.cases.len())),
        Exercise::Assignment(rules) => {
            ("sort-assignment", say!(page.wording, "check-cases", cases = rules.cases.len()))
        }
        Exercise::Fix(rules) => ("sort-fix", say!(page.wording, "check-cases", cases = rules.cases.len())),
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
            { if page.state.is_predicting() { prediction::prediction(page) } else { Html::default() } }
            <div class="actions">{ for buttons.into_iter().flatten().map(|button| button.view()) }</div>
            <div class="outcome" role="status">{ outcome(page) }</div>
            <div class="hints" aria-live="polite">
                if shown > 0 { <ol aria-label={page.say("hints")}>{ for prose.hints[..shown].iter().map(hint) }</ol> }
            </div>
        </section>
    }
}

fn outcome(page: &Page) -> Html {
    let attempt = &page.state.classroom.attempt;
    let Some(verdict) = &attempt.verdict else {
        return if attempt.is_marking {
            html! { <p class="muted">{ page.say("marking") }</p> }
        } else {
            Html::default()
        };
    };
    let (right, total) = (verdict.right, verdict.total);
    let (class, headline) = match (verdict.percent(), &attempt.question) {
        (None, _) => ("verdict unmarked", page.say("verdict-unmarked")),
        (Some(100), None) => ("verdict passed", page.say("verdict-passed")),
        (Some(100), Some(_)) => ("verdict passed", page.say("verdict-predicted")),
        (Some(_), None) => ("verdict failed", say!(page.wording, "verdict-cases", right = right, total = total)),
        (Some(_), Some(_)) => ("verdict failed", say!(page.wording, "verdict-cells", right = right, total = total)),
    };
    let details = verdict.failure.as_ref().map(|failure| {
        // The findings of the student's own run follow the card in full.
        let cause = failure.cause(page.wording).filter(|_| total == 0);
        html! {
            <>
                <p>{ prose::message(&failure.headline(page.wording)) }</p>
                if let Some(cause) = cause { <p>{ prose::message(&cause) }</p> }
                { failure.difference.as_ref().map(|difference| table(page, difference)).unwrap_or_default() }
            </>
        }
    });
    let is_outdated = page.state.is_verdict_outdated();
    let (class, headline) = match is_outdated {
        true => ("verdict outdated", page.say("verdict-outdated")),
        false => (class, headline),
    };
    html! { <div {class}><p>{ outdated(page, is_outdated) }<strong>{ headline }</strong></p>{ details.unwrap_or_default() }</div> }
}

/// Cells lie side by side, as in the pictures, and lines of output one below the other.
fn table(page: &Page, difference: &Difference) -> Html {
    let cell = |value: &Option<String>, differs: bool| {
        html! {
            <td class={classes!(differs.then_some("differs"))}>
                if differs { <span aria-hidden="true">{ "✗ " }</span><span class="unseen">{ page.say("cell-differs") }{ " " }</span> }
                { value.as_deref().unwrap_or("–") }
            </td>
        }
    };
    let pairs = || difference.pairs.iter().zip(difference.start..);
    let head = |scope: &'static str, text: String| html! { <th {scope}>{ text }</th> };
    let (yours, wanted) = (page.say("difference-yours"), page.say("difference-wanted"));
    let rows: Vec<Vec<Html>> = if difference.is_output {
        let heads = vec![head("col", page.say("difference-line")), head("col", yours), head("col", wanted)];
        let lines = pairs().map(|(pair, line)| {
            vec![head("row", (line + 1).to_string()), cell(&pair.found, pair.differs), cell(&pair.expected, false)]
        });
        [heads].into_iter().chain(lines).collect()
    } else {
        let mut rows = vec![vec![html! { <td /> }], vec![head("row", yours)], vec![head("row", wanted)]];
        for (pair, index) in pairs() {
            let column =
                [head("col", format!("[{index}]")), cell(&pair.found, pair.differs), cell(&pair.expected, false)];
            rows.iter_mut().zip(column).for_each(|(row, cell)| row.push(cell));
        }
        rows
    };
    let rows = rows.into_iter().map(|row| html! { <tr>{ row }</tr> });
    html! {
        <div class={classes!("difference", difference.is_output.then_some("lines"))} tabindex="0" role="group" aria-label={page.say("difference")}>
            <table><tbody>{ for rows }</tbody></table>
        </div>
    }
}
