//! The open file, with the lines that the findings and the current step point at.

use super::Page;
use super::editor::{Diagnostic, Editor, Mark};
use super::hover::Hover;
use crate::picture::distinct;
use crate::picture::variables::{Moment, stacks_at};
use crate::progress::Progress;
use crate::say;
use crate::ui::state::File;
use crate::wording::places_by_line;
use yew::prelude::*;

pub fn source(page: &Page) -> Html {
    let Some(file) = page.state.project.file() else { return Html::default() };
    // The editor stays on the page beside a data file, as it holds the other files' undo history.
    let data =
        (!file.is_editable()).then(|| say!(page.wording, "file-is-data", name = &file.name, bytes = file.bytes.len()));
    let run = &page.state.run;
    let should_wait = run.recording.is_none() && run.progress == Some(Progress::Compiling);
    html! {
        <div class="source">
            <Editor file={file.is_editable().then(|| file.clone())} label={say!(page.wording, "editor-label", name = &file.name)}
                diagnostics={diagnostics(page, file)} marks={marks(page, file)} hover={Hover::of(page)} {should_wait} send={page.send.clone()} />
            { data.map(|text| html! { <p class="placeholder">{ text }</p> }).unwrap_or_default() }
        </div>
    }
}

/// Where a line of the run on show now stands in `file`.
fn line_in(page: &Page, file: &File, name: &str, line: u32) -> Option<u32> {
    page.state.line_now(name, line).filter(|(found, _)| found.id == file.id).map(|(_, line)| line)
}

fn diagnostics(page: &Page, file: &File) -> Vec<Diagnostic> {
    let mut diagnostics = Vec::new();
    for finding in page.state.run.recording.iter().flat_map(|recording| &recording.report.findings) {
        let places = places_by_line(&finding.places).into_iter();
        for line in places.filter_map(|(place, _)| line_in(page, file, &place.file, place.line)) {
            diagnostics.push(Diagnostic {
                line,
                severity: finding.severity,
                message: page.wording.text(&finding.text),
            });
        }
    }
    diagnostics
}

/// The editor scrolls to the first.
fn marks(page: &Page, file: &File) -> Vec<Mark> {
    let state = page.state;
    let Some(recording) = &state.run.recording else { return Vec::new() };
    let mark = |name: &str, first: u32, last: u32, severity| {
        let first = line_in(page, file, name, first)?;
        Some(Mark { first, last: line_in(page, file, name, last).unwrap_or(0).max(first), severity })
    };
    let calls = recording.steps.get(state.viewer.focus.step).into_iter().flat_map(|step| recording.calls_of(step));
    let lines: Vec<_> = match state.moment() {
        Moment::Step(_) => calls.map(|call| (call.line, call.last_line, &call.file)).collect(),
        other => {
            stacks_at(recording, other).iter().map(|it| &it.frames[0]).map(|it| (it.line, it.line, &it.file)).collect()
        }
    };
    let lines = distinct(lines.into_iter()).into_iter();
    let mut marks: Vec<Mark> = lines.filter_map(|(first, last, name)| mark(name, first, last, None)).collect();
    if let Some((finding, shown)) = state.selected_finding() {
        let places = shown.into_iter().chain(&finding.places);
        let lines = distinct(places.map(|place| (place.line, &place.file))).into_iter();
        let found = lines.filter_map(|(line, name)| mark(name, line, line, Some(finding.severity)));
        let at = if state.viewer.has_left_finding { marks.len() } else { 0 };
        marks.splice(at..at, found);
    }
    marks.dedup();
    marks
}
