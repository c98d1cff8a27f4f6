//! The variables of all ranks side by side, with the call stack.

use super::controls::{self, button, group, truth};
use super::hidden::hidden;
use super::outdated::outdated;
use super::{Page, prose};
use crate::finding::Kind;
use crate::mpi::Rank;
use crate::picture::variables::{Grid, Group, Moment, Row, Table, grid, spelled, stacks_at};
use crate::picture::{Recording, Reveal, colour};
use crate::rank::rank_ranges;
use crate::request::Mode;
use crate::say;
use crate::trace::variables::{Content, Occasion, Stack};
use crate::ui::state::{Action, InspectAction, Track, View};
use yew::prelude::*;

/// With more ranks, those that agree are grouped.
const MOST_COLUMNS: usize = 8;
/// Characters: in all the columns of a row, in a cell of a grid, and in a value that is shown in full.
const ROW_ROOM: usize = 76;
const CELL_ROOM: usize = 9;
const FULL_ROOM: usize = 4000;
const LONGEST_RANK_LIST: usize = 24;

pub fn variables(page: &Page, recording: &Recording) -> Html {
    if page.state.recorded_mode() == Mode::Fast {
        return html! { <p class="placeholder">{ page.say("variables-fast") }</p> };
    }
    let (inspection, moment) = (&recording.report.variables, page.state.moment());
    let tracks = [
        (Track::Steps, "variables-at-steps", true),
        (Track::Breakpoints, "variables-at-breakpoints", !recording.visits.is_empty()),
        (Track::End, "variables-at-end", !inspection.ends.is_empty()),
    ];
    let tracks = tracks.into_iter().filter(|&(.., is_offered)| is_offered).map(|(track, id, _)| {
        button(page.say(id), page.on(Action::Inspect(InspectAction::Follow(track))))
            .pressed(track == page.state.inspecting.track)
    });
    let choice = if tracks.clone().count() > 1 {
        group("choice", page.say("variables-moment"), tracks)
    } else {
        Html::default()
    };
    hidden(page).unwrap_or_else(|| panel(page, recording, moment, choice))
}

/// Beside any other view of a run that failed: above it after a deadlock, whose calls moved no data, and else beneath.
pub fn last_variables(page: &Page, is_above: bool) -> Html {
    let state = page.state;
    let mut findings = state.run.recording.iter().flat_map(|recording| &recording.report.findings);
    if is_above != findings.any(|finding| finding.kind == Kind::Deadlock) {
        return Html::default();
    }
    let is_wanted = state.viewer.view != View::Variables && state.viewer.focus.reveal != Reveal::Nothing;
    match state.run.recording.as_ref().filter(|recording| is_wanted && !recording.report.variables.ends.is_empty()) {
        Some(recording) => html! {
            <div class="card last-variables">{ outdated(page, state.is_outdated()) }{ panel(page, recording, Moment::End, Html::default()) }</div>
        },
        None => Html::default(),
    }
}

fn panel(page: &Page, recording: &Recording, moment: Moment, choice: Html) -> Html {
    let stacks = stacks_at(recording, moment);
    let notes: Html = notes(page, recording, moment, &stacks)
        .iter()
        .map(|note| html! { <p class="muted">{ prose::message(note) }</p> })
        .collect();
    html! {
        <section class="variables">
            <header><h2>{ prose::message(&title(page, recording, moment, &stacks)) }</h2>{ choice }</header>
            { notes }
            if !stacks.is_empty() { { table(page, &Table::new(&stacks, page.wording)) } }
        </section>
    }
}

fn title(page: &Page, recording: &Recording, moment: Moment, stacks: &[&Stack]) -> String {
    match (moment, stacks.first()) {
        (Moment::Step(step), _) if let Some(step) = recording.steps.get(step) => {
            let mut names = Vec::new();
            for call in recording.calls_of(step) {
                names.extend(Some(format!("`{}`", call.spelled())).filter(|name| !names.contains(name)));
            }
            let has_returned = stacks.iter().any(|stack| matches!(stack.occasion, Occasion::Poll(_)));
            say!(
                page.wording,
                if has_returned { "variables-after" } else { "variables-before" },
                calls = names.join(", ")
            )
        }
        (Moment::Visit(visit), Some(stack)) => {
            say!(page.wording, "variables-visit", line = stack.frames[0].line, visit = recording.visits[visit].nth + 1)
        }
        (Moment::End, _) => page.say("variables-end"),
        _ => page.say("view-variables"),
    }
}

/// What is not shown, and why.
fn notes(page: &Page, recording: &Recording, moment: Moment, stacks: &[&Stack]) -> Vec<String> {
    let (wording, inspection, mut notes) = (page.wording, &recording.report.variables, Vec::new());
    let has_stack = |rank: &Rank| stacks.binary_search_by_key(rank, |stack| stack.rank).is_ok();
    let mut about = |id: &str, ranks: Vec<Rank>| {
        notes.extend((!ranks.is_empty()).then(|| say!(wording, id, ranks = wording.ranks(&ranks))))
    };
    let absent = (0..recording.report.ranks.len() as u32).map(Rank).filter(|rank| !has_stack(rank));
    match moment {
        Moment::Step(step) => {
            let calls = recording.steps.get(step).into_iter().flat_map(|step| recording.calls_of(step));
            about("variables-unrecorded", calls.map(|call| call.rank).filter(|rank| !has_stack(rank)).collect());
        }
        Moment::Visit(_) => about("variables-no-visit", absent.collect()),
        Moment::End => {
            let (exited, lost) = absent.partition(|rank| recording.report.ranks[rank.index()].exit_code.is_some());
            about("variables-exited", exited);
            about("variables-lost", lost);
            about(
                "variables-computing",
                stacks.iter().filter(|it| it.occasion == Occasion::Computing).map(|it| it.rank).collect(),
            );
        }
    }
    about("variables-deep", stacks.iter().filter(|stack| stack.is_cut).map(|stack| stack.rank).collect());
    if page.state.viewer.view != View::Variables {
        return notes;
    }
    for (breakpoint, placed) in &inspection.breakpoints {
        let is_visited = |line: u32| {
            let mut frames = recording.visits.iter().map(|visit| &inspection.stops[visit.stops[0]].frames[0]);
            frames.any(|frame| frame.line == line && frame.file == breakpoint.file)
        };
        let (asked, line) = (breakpoint.line, placed.unwrap_or(breakpoint.line));
        let is_cut = inspection.cut.iter().any(|cut| cut.line == line && cut.file == breakpoint.file);
        let remarks = [
            ("variables-no-code", placed.is_none()),
            ("variables-moved", line != asked),
            ("variables-never", placed.is_some() && !is_visited(line)),
            ("variables-cut", is_cut && matches!(moment, Moment::Visit(_))),
        ];
        notes.extend(
            remarks
                .into_iter()
                .filter(|&(_, applies)| applies)
                .map(|(id, _)| say!(wording, id, asked = asked, line = line)),
        );
    }
    if page.state.has_new_breakpoints() && page.state.run.progress.is_none() {
        notes.push(page.say("variables-run-again"));
    } else if page.state.breakpoints().is_empty() && moment != Moment::End {
        notes.push(page.say("variables-hint"));
    }
    notes
}

fn table(page: &Page, table: &Table) -> Html {
    let (ranks, inspecting) = (&table.ranks, &page.state.inspecting);
    let chosen = (ranks.len() > MOST_COLUMNS)
        .then(|| ranks.partition_point(|rank| rank.0 < inspecting.rank).min(ranks.len() - 1));
    let columns = if chosen.is_some() { 2 } else { ranks.len() };
    let line = |class: &'static str, head: Html, row: &Row| {
        html! { <tr class={classes!(class, row.differs().then_some("differs"))}><th scope="row">{ head }</th>{ cells(page, row, ranks, chosen) }</tr> }
    };
    let mut lines = Vec::new();
    for section in &table.sections {
        lines.push(line("function", section.heading.name.as_ref().into(), &section.heading));
        lines.extend(section.loops.iter().map(|row| line("loop", row.name.as_ref().into(), row)));
        for row in &section.rows {
            let key = Some((section.depth, row.name.to_string()));
            let is_open = inspecting.opened == key;
            let head = html! {
                <button type="button" aria-expanded={truth(is_open)} onclick={page.on(Action::Inspect(InspectAction::Open(key.filter(|_| !is_open))))}>
                    <b>{ row.name.as_ref() }</b><small title={row.type_name.to_owned()}>{ row.type_name }</small>
                    if row.differs() { <i title={page.say("variables-differs")}>{ "≠" }</i> }
                </button>
            };
            lines.push(line("variable", head, row));
            lines.extend(is_open.then(|| html! { <tr><td colspan={(columns + 1).to_string()}>{ in_full(page, row, ranks, chosen) }</td></tr> }));
        }
    }
    let heads: Html = match chosen {
        None => ranks
            .iter()
            .map(|&rank| html! { <th scope="col">{ page.say("rank-word") }{ " " }{ badge(&[rank]) }</th> })
            .collect(),
        Some(chosen) => {
            let current = ranks[chosen].0;
            let choose = move |event: Event| {
                Action::Inspect(InspectAction::ChooseRank(controls::value(&event).parse().unwrap_or(current)))
            };
            html! {
                <>
                    <th scope="col" class="all">{ page.say("variables-all-ranks") }</th>
                    <th scope="col"><label>{ page.say("rank-word") }{ " " }<input type="number" min="0" value={current.to_string()} onchange={page.send.reform(choose)} /></label></th>
                </>
            }
        }
    };
    html! { <div class="sheet"><table><thead><tr><td />{ heads }</tr></thead><tbody>{ lines }</tbody></table></div> }
}

/// `chosen` is the one of many ranks that has a column.
fn cells(page: &Page, row: &Row, ranks: &[Rank], chosen: Option<usize>) -> Html {
    let cell =
        |class: &'static str, span: usize, inner: Html| html! { <td {class} colspan={span.to_string()}>{ inner }</td> };
    let single = |column: usize, columns: usize| match &row.cells[column] {
        Some(content) => cell(colour(ranks[column]), 1, value(page, content, (ROW_ROOM / columns - 2).max(CELL_ROOM))),
        None => cell("", 1, Html::default()),
    };
    match (chosen, row.cells.iter().all(|cell| *cell == row.cells[0])) {
        (_, true) => {
            let shared = row.cells[0].as_ref().map(|content| value(page, content, ROW_ROOM));
            cell("shared", chosen.map_or(ranks.len(), |_| 2), shared.unwrap_or_default())
        }
        (None, false) => (0..ranks.len()).map(|column| single(column, ranks.len())).collect(),
        (Some(chosen), false) => {
            let (groups, others) = row.groups(ranks);
            let group = |Group { ranks, content }| html! { <span class="group">{ badge(&ranks) }{ value(page, content, ROW_ROOM / 3) }</span> };
            let groups = groups.into_iter().map(group).chain(more(page, &others)).collect();
            [cell("groups", 1, groups), single(chosen, 4)].into_iter().collect()
        }
    }
}

fn in_full(page: &Page, row: &Row, ranks: &[Rank], chosen: Option<usize>) -> Html {
    let (mut groups, mut others) = row.groups(ranks);
    // Each rank that has a column gets its value in full too.
    let columns = chosen.map_or(0..ranks.len(), |chosen| chosen..chosen + 1);
    for (rank, content) in columns.filter_map(|column| Some((ranks[column], row.cells[column].as_deref()?))) {
        if let Ok(at) = others.binary_search(&rank) {
            groups.push(Group { ranks: vec![others.remove(at)], content });
        }
    }
    let group = |Group { ranks, content }| {
        let shown = grid(content).map_or_else(|| value(page, content, FULL_ROOM), |grid| elements(page, grid));
        html! { <div>{ badge(&ranks) }<div>{ shown }</div></div> }
    };
    html! { <div class="in-full">{ groups.into_iter().map(group).chain(more(page, &others)).collect::<Html>() }</div> }
}

fn elements(page: &Page, Grid { rows, cut_from }: Grid) -> Html {
    let columns = rows.iter().map(|(_, cells)| cells.len()).max().unwrap_or(0);
    let room = if columns > 1 { CELL_ROOM.max(ROW_ROOM / columns) } else { FULL_ROOM };
    let line = |head: String, cells: Html| html! { <tr><th>{ head }</th>{ cells }</tr> };
    let row = |(first, cells): (usize, &[Content])| {
        line(format!("[{first}]"), cells.iter().map(|cell| html! { <td>{ value(page, cell, room) }</td> }).collect())
    };
    let head =
        (columns > 1).then(|| line(String::new(), (0..columns).map(|column| html! { <th>{ column }</th> }).collect()));
    let size = cut_from.map(|lengths| lengths.iter().map(u64::to_string).collect::<Vec<_>>().join(" × "));
    html! {
        <>
            <table>{ head.into_iter().chain(rows.into_iter().map(row)).collect::<Html>() }</table>
            if let Some(size) = size { <p class="muted">{ say!(page.wording, "variables-first-of", size = size) }</p> }
        </>
    }
}

fn value(page: &Page, content: &Content, room: usize) -> Html {
    let text = spelled(content, room, page.wording);
    let is_word = matches!(content, Content::Missing(_))
        || text == page.say("variables-unset") && !matches!(content, Content::Named(..));
    html! { <span class={if is_word { "value absent" } else { "value" }}>{ text }</span> }
}

fn more(page: &Page, others: &[Rank]) -> Option<Html> {
    (!others.is_empty())
        .then(|| html! { <span class="muted">{ say!(page.wording, "variables-others", count = others.len()) }</span> })
}

fn badge(ranks: &[Rank]) -> Html {
    let list = rank_ranges(ranks.iter().copied());
    let start = list.char_indices().find(|&(at, letter)| at > LONGEST_RANK_LIST && letter == ',');
    let text = start.map_or(list.clone(), |(end, _)| format!("{}, … ({})", &list[..end], ranks.len()));
    html! { <span class={classes!("badge", (ranks.len() == 1).then(|| colour(ranks[0])))} title={list}>{ text }</span> }
}
