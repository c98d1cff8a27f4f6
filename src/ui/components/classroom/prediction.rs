//! The buffers of one call, with a field for each cell that it fills.

use crate::course::marking::prediction::{Cells, Row};
use crate::picture::{colour, full_value};
use crate::say;
use crate::trace::Value;
use crate::ui::components::{Page, controls};
use crate::ui::services::browser;
use crate::ui::state::Action;
use crate::ui::state::classroom::ClassroomAction;
use yew::prelude::*;

pub fn prediction(page: &Page) -> Html {
    let attempt = &page.state.classroom.attempt;
    let Some(question) = &attempt.question else {
        return html! { if attempt.verdict.is_none() { <p class="muted">{ page.say("predict-waiting") }</p> } };
    };
    let shows_given = page.state.classroom.lesson.as_ref().is_none_or(|lesson| lesson.settings.shows_given);
    let mut next = 0;
    let rows = question.rows.iter().map(|row| {
        let given = cells(
            page,
            row.given.as_ref().filter(|_| shows_given),
            if shows_given { "predict-gives-nothing" } else { "predict-gives-unseen" },
            &mut |_, _, value| html! { <span class="given">{ full_value(value) }</span> },
        );
        let asked = cells(page, row.asked.as_ref(), "predict-gets-nothing", &mut |name, place, value| {
            next += 1;
            field(page, row, &format!("{name}[{place}]"), next - 1, matches!(value, Value::Fields(_)))
        });
        html! {
            <div class={classes!("predict-row", colour(row.rank))}>
                <p class="rank">
                    { page.say("rank-word") }{ " " }{ row.rank.0 }
                    if shows_given && question.root == Some(row.rank) { <small>{ page.say("predict-root") }</small> }
                </p>
                { given }
                <span class="towards" aria-hidden="true">{ "→" }</span>
                { asked }
            </div>
        }
    });
    let rows: Html = rows.collect();
    html! {
        <div class="prediction">
            <p class="call"><code>{ &question.call }</code>{ " " }<code class="muted">{ question.op.clone().unwrap_or_default() }</code></p>
            <div class="predict-row heads" aria-hidden="true">
                <span /><span>{ page.say("predict-before") }</span><span /><span>{ page.say("predict-after") }</span>
            </div>
            { rows }
        </div>
    }
}

fn cells(page: &Page, cells: Option<&Cells>, otherwise: &str, cell: &mut dyn FnMut(&str, i64, &Value) -> Html) -> Html {
    let Some(Cells { name, values }) = cells else { return html! { <p class="nothing">{ page.say(otherwise) }</p> } };
    let slot = |(place, value): &(i64, Value)| html! { <span class="slot"><small>{ format!("[{place}]") }</small>{ cell(name, *place, value) }</span> };
    let slots: Html = values.iter().map(slot).collect();
    html! { <div class="slots"><code>{ name }</code>{ slots }</div> }
}

fn field(page: &Page, row: &Row, name: &str, index: usize, is_pair: bool) -> Html {
    let attempt = &page.state.classroom.attempt;
    let is_right = attempt.cells.get(index).copied().flatten();
    let oninput = page
        .send
        .reform(move |event: InputEvent| Action::Classroom(ClassroomAction::Answer(index, controls::value(&event))));
    let send = page.send.clone();
    let onkeydown = move |event: KeyboardEvent| {
        if event.key() == "Enter" && !event.is_composing() {
            send.emit(Action::Classroom(ClassroomAction::Check));
            // A right answer replaces the fields by the picture.
            browser::focus_if_lost(".exercise .check");
        }
    };
    html! {
        <>
            <input class={classes!(is_pair.then_some("pair"), is_right.map(|is_right| if is_right { "right" } else { "wrong" }))}
                value={attempt.answers.get(index).cloned().unwrap_or_default()} autocomplete="off" spellcheck="false"
                aria-label={say!(page.wording, "predict-cell", rank = row.rank.0, cell = name)}
                aria-invalid={is_right.map(|is_right| controls::truth(!is_right))} {oninput} {onkeydown} />
            if let Some(is_right) = is_right { <span class="tick" aria-hidden="true">{ if is_right { "✓" } else { "✗" } }</span> }
        </>
    }
}
