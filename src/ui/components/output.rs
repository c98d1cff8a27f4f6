//! What the ranks printed, by rank or by time, and the files that the program wrote.

use super::controls::{button, group};
use super::hidden::hidden;
use super::icon::Icon;
use super::outdated::outdated;
use super::preview::Previews;
use super::{Page, printed};
use crate::job::{Portion, Report};
use crate::mpi::Rank;
use crate::picture::colour;
use crate::ui::browser;
use crate::ui::state::{Action, ViewerAction};
use crate::ui::transcript::{self, Excerpt};
use crate::{limits, say};
use yew::prelude::*;

/// Of all ranks together. More would slow the page down; a button downloads the whole.
const MOST_BYTES_SHOWN: usize = 48_000;
/// Where many ranks take turns, each line is a row of its own.
const MOST_BYTES_OF_MANY: usize = 3000;
const MOST_RANKS_SHOWN: usize = limits::RANKS as usize;

/// The output beneath the editor.
pub fn console(page: &Page) -> Html {
    if page.state.run.recording.is_none() && page.state.run.progress.is_none() {
        return Html::default();
    }
    html! {
        <section class="console" aria-label={page.say("view-output")}>
            <div class="console-bar">
                <h2>{ page.say("view-output") }</h2>
                { outdated(page, page.state.is_output_outdated()) }
                { simulated(page) }
                { orders(page) }
            </div>
            <div class={classes!("console-text", page.state.shows_output_by_time.then_some("from-end"))} tabindex="0">{ rows(page) }</div>
        </section>
    }
}

pub fn output(page: &Page) -> Html {
    html! { <><div class="figure-tools spent">{ simulated(page) }{ orders(page) }</div>{ rows(page) }</> }
}

/// The program may print what it has read from its clock.
fn simulated(page: &Page) -> Html {
    let is_simulated = page.state.run.output().is_some_and(|report| report.timings.simulated_ms.is_some());
    html! { if is_simulated { <span class="simulated-mark">{ page.say("output-simulated") }</span> } }
}

fn orders(page: &Page) -> Html {
    if page.state.run.output().is_none_or(|report| report.portions.is_empty()) {
        return Html::default();
    }
    let orders = [(false, "output-by-rank"), (true, "output-by-time")].map(|(is_by_time, id)| {
        button(page.say(id), page.on(Action::ShowOutputByTime(is_by_time)))
            .pressed(page.state.shows_output_by_time == is_by_time)
    });
    group("tools orders", page.say("output-order"), orders)
}

fn rows(page: &Page) -> Html {
    if let Some(hidden) = hidden(page) {
        return hidden;
    }
    let by = if page.state.shows_output_by_time { by_time } else { by_rank };
    let rows = page.state.run.output().map(|report| by(page, report)).unwrap_or_default();
    html! {
        <div class="output">
            { written(page) }
            if rows.is_empty() { <p class="muted">{ page.say("output-none") }</p> }
            { rows }
        </div>
    }
}

fn by_rank(page: &Page, report: &Report) -> Vec<Html> {
    let mut ranks: Vec<_> = (0..report.ranks.len() as u32).map(|rank| (Rank(rank), Vec::new())).collect();
    report.portions.iter().for_each(|portion| ranks[portion.rank.index()].1.push(portion));
    ranks.retain(|(rank, portions)| {
        !portions.is_empty() || report.ranks[rank.index()].exit_code.is_some_and(|code| code != 0)
    });
    // Of many ranks, those from the reader's on.
    let first = ranks.partition_point(|(rank, _)| Some(*rank) < page.state.viewer.focus.rank);
    let first = if ranks.len() > MOST_RANKS_SHOWN { first.min(ranks.len() - 1) } else { 0 };
    let later = ranks.split_off(ranks.len().min(first + MOST_RANKS_SHOWN));
    let earlier: Vec<_> = ranks.drain(..first).collect();
    let room = MOST_BYTES_SHOWN / ranks.len().max(1);
    let show = |(rank, portions): (Rank, Vec<&Portion>)| {
        let Excerpt { head, left_out, tail } = Excerpt::of(report, &portions, room);
        let text = |lines: &[Portion]| printed::Printer::new(page, report).text(lines);
        let content = html! {
            <>
                { text(&head) }
                if left_out > 0 { { gap(page, left_out, Some(rank)) }{ text(&tail) } }
                { exit(page, report, rank).unwrap_or_default() }
            </>
        };
        row(page, rank, content)
    };
    let before = other_ranks(page, &earlier, earlier.len().saturating_sub(MOST_RANKS_SHOWN));
    before.into_iter().chain(ranks.into_iter().map(show)).chain(other_ranks(page, &later, 0)).collect()
}

/// Stands for `ranks`, and leads to the `nth` of them.
fn other_ranks(page: &Page, ranks: &[(Rank, Vec<&Portion>)], nth: usize) -> Option<Html> {
    let go = page.on(Action::Viewer(ViewerAction::LookAt(Some(ranks.get(nth)?.0))));
    let (first, last) = (ranks.first()?.0.0, ranks.last()?.0.0);
    let label = say!(page.wording, "output-other-ranks", count = ranks.len(), first = first, last = last);
    Some(html! { <p class="gap">{ button(label, go).view() }{ download(page, None) }</p> })
}

fn by_time(page: &Page, report: &Report) -> Vec<Html> {
    let has_many = report.ranks.len() > MOST_RANKS_SHOWN
        && report.portions.chunk_by(|one, next| one.rank == next.rank).nth(MOST_RANKS_SHOWN).is_some();
    let room = if has_many { MOST_BYTES_OF_MANY } else { MOST_BYTES_SHOWN };
    let Excerpt { head, left_out, tail } = Excerpt::of(report, &Vec::from_iter(&report.portions), room);
    let rows = |lines: &[Portion]| {
        let mut printer = printed::Printer::new(page, report);
        let turns = lines.chunk_by(|line, next| line.rank == next.rank);
        turns.map(|lines| row(page, lines[0].rank, printer.text(lines))).collect::<Vec<_>>()
    };
    let ranks = (0..report.ranks.len() as u32).map(Rank);
    let exits = ranks.filter_map(|rank| Some(row(page, rank, exit(page, report, rank)?))).take(MOST_RANKS_SHOWN);
    let gap = (left_out > 0).then(|| gap(page, left_out, None));
    rows(&head).into_iter().chain(gap).chain(rows(&tail)).chain(exits).collect()
}

fn row(page: &Page, rank: Rank, content: Html) -> Html {
    html! {
        <div class={classes!("rank-output", colour(rank))}>
            <span class="rank"><span class="word">{ page.say("rank-word") }</span>{ " " }<span class="badge">{ rank.0 }</span></span>
            <div>{ content }</div>
        </div>
    }
}

fn exit(page: &Page, report: &Report, rank: Rank) -> Option<Html> {
    let code = report.ranks[rank.index()].exit_code.filter(|&code| code != 0)?;
    Some(html! { <p class="stderr">{ say!(page.wording, "output-exit-code", code = code) }</p> })
}

/// Stands for the middle of one rank's output, or of all.
fn gap(page: &Page, left_out: usize, rank: Option<Rank>) -> Html {
    html! { <p class="gap">{ say!(page.wording, "output-left-out", bytes = left_out) }{ download(page, rank) }</p> }
}

fn download(page: &Page, rank: Option<Rank>) -> Html {
    let run = &page.state.run;
    let download = run.recording.clone().filter(|_| run.printed.is_none()).map(|recording| {
        let download = move |_| {
            let name = rank.map_or("output.txt".into(), |rank| format!("rank-{}.txt", rank.0));
            browser::download(&name, transcript::whole(&recording.report, rank).as_bytes());
        };
        button(page.say("output-download"), download.into()).icon(Icon::DOWNLOAD).view()
    });
    download.unwrap_or_default()
}

fn written(page: &Page) -> Html {
    let run = &page.state.run;
    let ended = run.recording.as_ref().filter(|_| run.printed.is_none());
    let Some(recording) = ended.filter(|recording| !recording.report.written.is_empty()) else {
        return Html::default();
    };
    let buttons = recording.report.written.keys().map(|name| {
        let (recording, path) = (recording.clone(), name.clone());
        let download = Callback::from(move |_| browser::download(&path, &recording.report.written[&path].0));
        button(name.clone(), download).icon(Icon::DOWNLOAD)
    });
    html! {
        <>
            <Previews recording={recording.clone()} wording={page.wording.clone()} />
            <div class="written"><span class="muted">{ page.say("files-written") }</span>{ group("places", page.say("files-written"), buttons) }</div>
        </>
    }
}
