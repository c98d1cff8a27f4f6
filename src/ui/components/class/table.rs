//! The table of a class: a row for each student, and a column for each case.

use crate::course::marking::row::{Row, case_title, gist};
use crate::say;
use crate::ui::components::controls::button;
use crate::ui::components::{Page, prose};
use crate::ui::services::class;
use crate::ui::state::Action;
use crate::ui::state::class::Pile;
use crate::wording::Wording;
use futures::FutureExt;
use std::rc::Rc;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

pub fn table(page: &Page, pile: &Rc<Pile>) -> Html {
    let head = |id: &str| html! { <th scope="col">{ page.say(id) }</th> };
    let row = |(index, row): (usize, &Rc<Row>)| {
        html! { <StudentRow {index} row={row.clone()} pile={pile.clone()} wording={page.wording.clone()} send={page.send.clone()} /> }
    };
    html! {
        <table>
            <thead><tr>{ for ["class-student", "class-score", "class-cases", "class-findings"].map(head) }</tr></thead>
            <tbody>{ for page.state.class.rows.iter().enumerate().map(row) }</tbody>
        </table>
    }
}

#[derive(Properties)]
struct Props {
    index: usize,
    row: Rc<Row>,
    pile: Rc<Pile>,
    wording: Rc<Wording>,
    send: Callback<Action>,
}

/// A row is worded once, and not again for each student after it.
impl PartialEq for Props {
    fn eq(&self, other: &Props) -> bool {
        Rc::ptr_eq(&self.row, &other.row) && self.wording == other.wording
    }
}

#[component]
fn StudentRow(Props { index, row, pile, wording, send }: &Props) -> Html {
    let show = |case: Option<usize>| {
        let (index, row, pile, send) = (*index, row.clone(), pile.clone(), send.clone());
        Callback::from(move |_| {
            let send = send.clone();
            spawn_local(class::show(pile.clone(), index, row.clone(), case).map(move |action| send.emit(action)));
        })
    };
    let (cases, score) = (&row.verdict.cases, row.verdict.percent());
    let first = cases.iter().position(|case| case.failure.is_some()).or((!cases.is_empty()).then_some(0));
    let name = button(row.student.name.clone(), show(first)).class("student").enabled(row.answer.is_some());
    let cases = cases.iter().enumerate().filter(|_| score.is_some()).map(|(index, result)| {
        let (sign, class, outcome) = match result.failure {
            Some(_) => ('✗', "failed", "class-case-failed"),
            None => ('✓', "passed", "class-case-passed"),
        };
        let hint = format!("{} · {}", case_title(&result.case, index + 1, false, wording), say!(wording, outcome));
        button(format!("{}{sign}", index + 1), show(Some(index))).class(class).hint(hint).view()
    });
    let mistake = |failure| html! { <p>{ prose::message(&gist(failure, wording)) }</p> };
    html! {
        <tr>
            <th scope="row">{ name.view() }</th>
            <td>{ score.map_or_else(|| say!(wording, "class-not-marked"), |score| format!("{score} %")) }</td>
            <td>{ for cases }</td>
            <td>{ for row.mistakes().into_iter().map(mistake) }</td>
        </tr>
    }
}
