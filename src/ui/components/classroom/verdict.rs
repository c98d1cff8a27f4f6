//! What Check answer found: the result of each case, and what was expected and what came.

use super::act;
use crate::course::marking::{CaseResult, Difference, Failure};
use crate::ui::components::outdated::outdated;
use crate::ui::components::{Page, prose};
use crate::ui::state::classroom::ClassroomAction;
use crate::{say, text};
use yew::prelude::*;

pub fn outcome(page: &Page) -> Html {
    let attempt = &page.state.classroom.attempt;
    let Some(verdict) = &attempt.verdict else {
        return if attempt.is_marking {
            html! { <p class="muted">{ page.say("marking") }</p> }
        } else {
            Html::default()
        };
    };
    let (right, total) = (verdict.right, verdict.total);
    let is_weighted = verdict.cases.iter().any(|result| result.case.weight != 1);
    let (class, headline) = match (verdict.percent(), &attempt.question) {
        (None, _) => ("verdict unmarked", page.say("verdict-unmarked")),
        (Some(100), None) => ("verdict passed", page.say("verdict-passed")),
        (Some(100), Some(_)) => ("verdict passed", page.say("verdict-predicted")),
        (Some(_), None) if is_weighted => {
            ("verdict failed", say!(page.wording, "verdict-points", right = right, total = total))
        }
        (Some(_), None) => ("verdict failed", say!(page.wording, "verdict-cases", right = right, total = total)),
        (Some(_), Some(_)) => ("verdict failed", say!(page.wording, "verdict-cells", right = right, total = total)),
    };
    let details = match &verdict.failure {
        _ if total > 0 && !verdict.cases.is_empty() => cases(page, &verdict.cases),
        // The findings of the student's own run follow the card in full.
        Some(failure) => explanation(page, failure, total == 0),
        None => Html::default(),
    };
    let is_outdated = page.state.is_verdict_outdated();
    let (class, headline) = match is_outdated {
        true => ("verdict outdated", page.say("verdict-outdated")),
        false => (class, headline),
    };
    html! { <div {class}><p>{ outdated(page, is_outdated) }<strong>{ headline }</strong></p>{ details }</div> }
}

pub fn explanation(page: &Page, failure: &Failure, has_cause: bool) -> Html {
    html! {
        <>
            <p>{ prose::message(&failure.headline(page.wording)) }</p>
            if let Some(cause) = failure.cause(page.wording).filter(|_| has_cause) { <p>{ prose::message(&cause) }</p> }
            { failure.difference.as_ref().map(|difference| table(page, difference)).unwrap_or_default() }
        </>
    }
}

/// One failure is shown in full: that of the run on show, or else the first.
fn cases(page: &Page, results: &[CaseResult]) -> Html {
    let on_show = results.iter().position(|result| Some(&result.case) == page.state.case_on_show());
    let detailed = on_show.or(results.iter().position(|result| result.failure.is_some()));
    let row = |(index, CaseResult { case, failure }): (usize, &CaseResult)| {
        let outcome =
            Failure { case: Some(case.clone().into()), ..failure.clone().unwrap_or(text!("case-right").into()) };
        let remarks = [
            (case.weight != 1).then(|| say!(page.wording, "case-weight", weight = case.weight)),
            case.hidden.then(|| page.say("plan-hidden")),
            (on_show == Some(index)).then(|| page.say("case-on-show")),
        ];
        let remarks: Vec<_> = remarks.into_iter().flatten().collect();
        let run = act(page, "case-run", ClassroomAction::RunCase(case.clone()));
        html! {
            <li>
                <span aria-hidden="true">{ if failure.is_some() { "✗" } else { "✓" } }</span>
                <p>{ prose::message(&outcome.headline(page.wording)) }{ " " }<small>{ remarks.join(" · ") }</small></p>
                if failure.is_some() { { run.enabled(page.state.run.progress.is_none()).view() } }
                if let Some(difference) = outcome.difference.as_ref().filter(|_| detailed == Some(index)) {
                    { table(page, difference) }
                }
            </li>
        }
    };
    html! { <ol class="cases" aria-label={page.say("cases")}>{ for results.iter().enumerate().map(row) }</ol> }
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
