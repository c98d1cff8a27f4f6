//! What is wrong with the program. The selected finding shows in full.

use super::controls::{button, group, truth};
use super::figure::Figure;
use super::outdated::outdated;
use super::{Page, prose};
use crate::finding::{Finding, Kind, Place, Severity};
use crate::language::Engine;
use crate::mpi::Rank;
use crate::picture::Subject;
use crate::toolchain::{mend_pasted_characters, source_text};
use crate::ui::state::{Action, File, ProjectAction, RunAction, ViewerAction};
use crate::wording::places_by_line;
use yew::prelude::*;

pub fn findings(page: &Page) -> Html {
    let findings = page.state.run.recording.iter().flat_map(|recording| &recording.report.findings).enumerate();
    let is_outdated = page.state.is_outdated();
    let of = |severity| findings.clone().filter(move |(_, finding)| finding.severity == severity);
    let items: Vec<Html> = [Severity::Error, Severity::Warning, Severity::Note]
        .into_iter()
        .flat_map(of)
        .map(|(index, found)| finding(page, index, found, is_outdated))
        .collect();
    if items.is_empty() {
        return Html::default();
    }
    html! { <ul class="findings" aria-label={page.say("findings")}>{ items }</ul> }
}

fn finding(page: &Page, index: usize, finding: &Finding, is_outdated: bool) -> Html {
    let worded = page.wording.finding(finding);
    let (headline, details) = worded.message.split_once('\n').unwrap_or((&worded.message, ""));
    let selected = page.state.viewer.finding.filter(|(selected, _)| *selected == index);
    let select =
        |place: Option<usize>| page.on(Action::Viewer(ViewerAction::SelectFinding(place.map(|place| (index, place)))));
    let lines = places_by_line(&finding.places);
    let class = match finding.severity {
        Severity::Error => "finding error",
        Severity::Warning => "finding warning",
        Severity::Note => "finding note",
    };
    let body = selected.map(|(_, shown)| {
        let places = lines.iter().map(|(place, ranks)| {
            let position = finding.places.iter().position(|other| other == *place);
            button(place_now(page, place, ranks), select(position)).pressed(position == Some(shown))
        });
        let mend = button(page.say("mend-pasted"), page.on(Action::Project(ProjectAction::MendPasted))).class("mend");
        html! {
            <div class="body">
                if !details.is_empty() { <p>{ prose::message(details) }</p> }
                if let Some(help) = &worded.help { <p class="help"><strong>{ page.say("help") }</strong>{ " " }{ prose::message(help) }</p> }
                if can_be_mended(page, finding) { { mend.view() } }
                if !finding.schedule.is_empty() { <p>{ schedule_button(page, finding) }</p> }
                if lines.len() > 1 { { group("places", page.say("finding-places"), places) } }
                if !finding.waits.is_empty() {
                    <Figure subject={Subject::Waits(finding.waits.clone())} wording={page.wording.clone()} send={page.send.clone()} />
                }
            </div>
        }
    });
    html! {
        <li {class}>
            <button type="button" class="headline" aria-expanded={truth(selected.is_some())} onclick={select(selected.is_none().then_some(0))}>
                <span class="severity">{ page.wording.severity(finding.severity) }</span>
                { outdated(page, is_outdated) }
                <span class="what">{ prose::message(headline) }</span>
                <span class="where">{ lines.first().map(|(place, ranks)| place_now(page, place, ranks)).unwrap_or_default() }</span>
            </button>
            { body.unwrap_or_default() }
        </li>
    }
}

/// With the line's number after any edits, or without one if the line is gone.
fn place_now(page: &Page, place: &Place, ranks: &[Rank]) -> String {
    let (file, line) = match page.state.line_now(&place.file, place.line) {
        Some((file, line)) => (file.name.clone(), line),
        None => (place.file.clone(), if page.state.is_outdated() { 0 } else { place.line }),
    };
    page.wording.place(&Place { file, line, ..place.clone() }, ranks)
}

/// Python names a pasted character itself, in a syntax error.
fn can_be_mended(page: &Page, finding: &Finding) -> bool {
    let has_pasted = |file: &File| {
        let text = source_text(&file.bytes);
        mend_pasted_characters(&file.name, &text) != text
    };
    let mut files =
        page.state.project.files.iter().filter(|file| finding.places.iter().any(|place| place.file == file.name));
    let is_about_them = finding.text.id.starts_with("pasted-")
        || (finding.kind == Kind::CompileError && files.clone().any(|file| Engine::Python.runs(&file.name)));
    is_about_them && files.any(has_pasted)
}

/// A schedule fits only the program and the rank count that it was found with.
fn schedule_button(page: &Page, finding: &Finding) -> Html {
    let start = Action::Run(RunAction::StartSchedule(finding.schedule.clone()));
    button(page.say("run-failing-schedule"), page.on(start)).enabled(!page.state.is_outdated()).view()
}
