//! The form in which a teacher makes an exercise, and the bar above the teacher's copy.

use super::{act, desk, labelled, tick, verdict};
use crate::course::plan::PlannedCase;
use crate::toolchain::source_text;
use crate::ui::components::controls::{self, button};
use crate::ui::components::icon::Icon;
use crate::ui::components::{Page, prose};
use crate::ui::state::Action;
use crate::ui::state::classroom::{ClassroomAction, DeskAction, Dialog, Field};
use yew::prelude::*;

pub fn form(page: &Page) -> Html {
    let state = &page.state.classroom.desk;
    let plan = &state.plan;
    let (question, clear) = (page.say("plan-clear-question"), page.on(desk(DeskAction::Clear)));
    let clear = move |click: MouseEvent| {
        if web_sys::window().is_some_and(|window| window.confirm_with_message(&question) == Ok(true)) {
            clear.emit(click);
        }
    };
    let cases: Html = plan.cases.iter().enumerate().map(|(index, planned)| case(page, index, planned)).collect();
    let outcome = match &state.failure {
        _ if state.is_busy => prose::message(&page.say("plan-checking")),
        Some(failure) => html! { <div class="verdict">{ verdict::explanation(page, failure, true) }</div> },
        None => Html::default(),
    };
    html! {
        <div class="plan">
            <div>
                <p>{ page.say("plan-blanks") }</p>
                <div class="blanks">{ for plan.code.iter().map(|(name, content)| lines(page, name, content)) }</div>
            </div>
            <div>
                { field(page, "plan-title", Field::Title, &plan.title, 0) }
                { field(page, "plan-text", Field::Text, &plan.text, 3) }
                { field(page, "plan-hints", Field::Hints, &plan.hints, 1) }
                <ol aria-label={page.say("cases")}>{ cases }</ol>
                { button(page.say("plan-add-case"), page.on(desk(DeskAction::AddCase))).icon(Icon::PLUS).view() }
                <div class="row">
                    { field(page, "plan-tolerance", Field::Tolerance, &plan.tolerance, 0) }
                    { field(page, "plan-require", Field::Require, &plan.require, 0) }
                </div>
                { tick(page.say("plan-balanced"), plan.balanced, page.on(desk(DeskAction::ToggleBalanced))) }
            </div>
            <div class="actions">
                { act(page, "plan-try", ClassroomAction::Desk(DeskAction::Try)).class("primary").enabled(!state.is_busy).view() }
                { button(page.say("plan-clear"), clear.into()).view() }
                <div role="status">{ outcome }</div>
            </div>
        </div>
    }
}

fn lines(page: &Page, name: &str, content: &[u8]) -> Html {
    let (plan, text) = (&page.state.classroom.desk.plan, source_text(content));
    let line = |(line, number): (&str, u32)| {
        let file = name.to_owned();
        let toggle = move |click: MouseEvent| desk(DeskAction::ToggleBlank(file.clone(), number, click.shift_key()));
        tick(format!("{number:>3}  {line}"), plan.is_blank(name, number), page.send.reform(toggle))
    };
    html! { <fieldset><legend>{ name }</legend>{ for text.lines().zip(1..).map(line) }</fieldset> }
}

fn case(page: &Page, index: usize, case: &PlannedCase) -> Html {
    let remove = act(page, "plan-remove-case", ClassroomAction::Desk(DeskAction::RemoveCase(index)));
    html! {
        <li class="row">
            { field(page, "ranks", Field::Ranks(index), &case.ranks, 0) }
            { field(page, "arguments", Field::Arguments(index), &case.arguments, 0) }
            { field(page, "plan-stdin", Field::Stdin(index), &case.stdin, 1) }
            { field(page, "plan-weight", Field::Weight(index), &case.weight, 0) }
            { tick(page.say("plan-hidden"), case.hidden, page.on(desk(DeskAction::ToggleHidden(index)))) }
            { remove.only_icon(Icon::DELETE).class("quiet").ignoring_double_clicks().view() }
        </li>
    }
}

fn field(page: &Page, id: &'static str, field: Field, value: &str, rows: u32) -> Html {
    let type_in = move |event: InputEvent| desk(DeskAction::Type(field, controls::value(&event)));
    labelled(page, id, value, rows, page.send.reform(type_in))
}

pub fn teachers_bar(page: &Page) -> Html {
    let classroom = &page.state.classroom;
    if !classroom.is_at_desk() {
        return Html::default();
    }
    let show = |id, dialog| act(page, id, ClassroomAction::ShowDialog(Some(dialog))).view();
    let solution = Action::Classroom(ClassroomAction::OpenSolution);
    html! {
        <div class="actions teachers-bar">
            <p>{ page.say("teachers-copy-about") }</p>
            if classroom.is_trial() {
                { show("plan-edit", Dialog::Plan) }
                { button(page.say("plan-edit-solution"), page.on(solution)).view() }
            }
            { show("hand-out", Dialog::Share) }
        </div>
    }
}
