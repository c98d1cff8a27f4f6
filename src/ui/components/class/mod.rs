//! The dialog in which a teacher marks a class, and the line above a submission that was opened from it.

mod intake;
mod table;

use super::controls::{button, value};
use super::icon::Icon;
use super::{Page, prose};
use crate::course::class::gradebook::Download;
use crate::course::formats;
use crate::course::marking::row::{case_title, common_mistakes, explanation, failed_cases, gist};
use crate::say;
use crate::ui::services::class;
use crate::ui::state::Action;
use crate::ui::state::class::{ClassAction, Pile, USUAL_MAXIMUM};
use crate::ui::state::classroom::{ClassroomAction, Dialog};
use std::rc::Rc;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

/// Lines in each list of the summary.
const MOST_MET: usize = 5;

pub fn class_button(page: &Page) -> Html {
    button(page.say("class-title"), show_dialog(page)).view()
}

fn show_dialog(page: &Page) -> Callback<MouseEvent> {
    page.on(Action::Classroom(ClassroomAction::ShowDialog(Some(Dialog::Class))))
}

pub fn class_dialog(page: &Page) -> Html {
    let class = &page.state.class;
    let fault = class.fault.as_ref().map(|fault| prose::message(&page.wording.text(fault)));
    let marks = class
        .pile
        .as_ref()
        .map(|pile| Html::from_iter([progress(page, pile), summary(page), table::table(page, pile)]));
    html! {
        <div class="class">
            { intake::intake(page) }
            <p role="alert" class="error">{ fault.unwrap_or_default() }</p>
            { marks.unwrap_or_default() }
        </div>
    }
}

fn progress(page: &Page, pile: &Rc<Pile>) -> Html {
    let class = &page.state.class;
    let (done, total) = (class.rows.len(), pile.submissions.len());
    let count = |score: Option<u32>| class.rows.iter().filter(|row| row.verdict.percent() == score).count();
    let (title, passed, unmarked) = (&pile.lesson.prose.title, count(Some(100)), count(None));
    let status = say!(
        page.wording,
        "class-progress",
        title = title,
        done = done,
        total = total,
        passed = passed,
        unmarked = unmarked
    );
    let (send, rest) = (page.send.clone(), pile.clone());
    let mut controls = vec![
        match class.is_marking() {
            true => button(page.say("class-stop"), page.on(Action::Class(ClassAction::Stop(None)))).icon(Icon::STOP),
            false => button(page.say("class-go-on"), (move |_| class::start(rest.clone(), done, &send)).into()),
        }
        .view(),
    ];
    if done == total {
        controls.clear();
    }
    if !class.is_marking() {
        controls.extend(downloads(page, pile));
    }
    html! {
        <>
            <p role="status"><strong>{ status }</strong></p>
            <progress aria-label={page.say("class-title")} max={total.to_string()} value={done.to_string()} />
            <div class="actions">{ controls }</div>
        </>
    }
}

fn downloads(page: &Page, pile: &Pile) -> Vec<Html> {
    let (class, mut controls) = (&page.state.class, Vec::new());
    let maximum = class.maximum();
    for (download, label) in [
        (Download::Marks, "class-marks"),
        (Download::Feedback, "class-feedback"),
        (Download::Canvas, "class-canvas"),
        (Download::Moodle(maximum.unwrap_or_default()), "class-moodle"),
    ] {
        if !class.rows.iter().any(|row| download.covers(&row.student)) {
            continue;
        }
        let (rows, wording, send) = (class.rows.clone(), page.wording.clone(), page.send.clone());
        let title = pile.lesson.prose.title.clone();
        let save = move |_| {
            let records = rows.iter().map(|row| row.record(&title, &wording)).collect();
            let (content, send) = (formats::class_download(download, title.clone(), records), send.clone());
            spawn_local(async move {
                match content.await {
                    Ok(content) => crate::ui::browser::download(download.file_name(), &content),
                    Err(fault) => send.emit(Action::Class(ClassAction::Stop(Some(fault)))),
                }
            });
        };
        let is_ready = download != Download::Moodle(0);
        controls.push(button(page.say(label), save.into()).icon(Icon::DOWNLOAD).enabled(is_ready).view());
        if let Download::Moodle(_) = download {
            let oninput = page.send.reform(|event: InputEvent| Action::Class(ClassAction::SetMaximum(value(&event))));
            let typed = class.maximum.clone().unwrap_or(USUAL_MAXIMUM.to_string());
            controls.push(html! { <label>{ page.say("class-maximum") }<input type="number" min="1" value={typed} {oninput} /></label> });
        }
    }
    controls
}

fn summary(page: &Page) -> Html {
    let rows = page.state.class.rows.iter().map(|row| &**row);
    let cases = failed_cases(rows.clone()).into_iter().take(MOST_MET);
    let cases = cases.map(|(number, case, students)| (students, case_title(case, number, false, page.wording)));
    let mistakes = common_mistakes(rows).into_iter().take(MOST_MET);
    let mistakes = mistakes.map(|mistake| (mistake.students, gist(mistake.example, page.wording)));
    let list = |id: &str, lines: Vec<(usize, String)>| {
        let line = |(students, text): &(usize, String)| html! { <li><b>{ format!("{students} ×") }</b><span>{ prose::message(text) }</span></li> };
        html! { if !lines.is_empty() { <div><h3>{ page.say(id) }</h3><ul>{ for lines.iter().map(line) }</ul></div> } }
    };
    html! { <div class="summary">{ list("class-failed-cases", cases.collect()) }{ list("class-mistakes", mistakes.collect()) }</div> }
}

pub fn shown_submission(page: &Page) -> Html {
    let Some(shown) = page.state.shown_submission() else { return Html::default() };
    let mut lines = vec![say!(page.wording, "class-shown", name = &shown.row.student.name)];
    if let Some((index, result)) = shown.case.and_then(|index| Some((index, shown.row.verdict.cases.get(index)?))) {
        lines.push(case_title(&result.case, index + 1, false, page.wording));
        // The run shows its own findings in full.
        let failure = result.failure.iter().filter(|failure| failure.finding.is_none());
        lines.extend(failure.flat_map(|failure| explanation(failure, page.wording)));
    }
    html! {
        <div class="alert submission" role="status">
            <p>{ prose::message(&lines.join(" · ")) }</p>
            { button(page.say("class-back"), show_dialog(page)).view() }
            { button(page.say("class-home"), page.on(Action::Class(ClassAction::GoHome))).view() }
        </div>
    }
}
