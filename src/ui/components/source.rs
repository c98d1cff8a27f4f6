//! The open file, with the lines that the findings and the current step point at.

use super::Page;
use super::editor::{Diagnostic, Editor, Mark};
use crate::job::Progress;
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
                diagnostics={diagnostics(page, file)} marks={marks(page, file)} {should_wait} send={page.send.clone()} />
            { data.map(|text| html! { <p class="placeholder">{ text }</p> }).unwrap_or_default() }
        </div>
    }
}

/// `None` once the file has been edited: the editor then moves the ones that it has along with the text.
fn diagnostics(page: &Page, file: &File) -> Option<Vec<Diagnostic>> {
    let Some(recording) = &page.state.run.recording else { return Some(Vec::new()) };
    let findings = page.state.run.has_recorded(file).then_some(&recording.report.findings)?;
    let mut diagnostics = Vec::new();
    for finding in findings {
        for (place, _) in places_by_line(&finding.places).into_iter().filter(|(place, _)| place.file == file.name) {
            diagnostics.push(Diagnostic {
                line: place.line,
                severity: finding.severity,
                message: page.wording.text(&finding.text),
            });
        }
    }
    Some(diagnostics)
}

/// The editor scrolls to the first.
fn marks(page: &Page, file: &File) -> Vec<Mark> {
    let state = page.state;
    let Some(recording) = state.run.recording.as_ref().filter(|_| state.run.has_recorded(file)) else {
        return Vec::new();
    };
    let step = recording.steps.get(state.viewer.focus.step);
    let calls = step.into_iter().flat_map(|step| recording.calls_of(step)).filter(|call| call.file == file.name);
    let mut marks: Vec<Mark> =
        calls.map(|call| Mark { first: call.line, last: call.last_line.max(call.line), severity: None }).collect();
    if let Some((finding, shown)) = state.selected_finding() {
        let places = shown.into_iter().chain(&finding.places).filter(|place| place.file == file.name);
        let found = places.map(|place| Mark { first: place.line, last: place.line, severity: Some(finding.severity) });
        let at = if state.viewer.has_left_finding { marks.len() } else { 0 };
        marks.splice(at..at, found);
    }
    marks.dedup();
    marks
}
