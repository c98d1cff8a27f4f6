//! What the ranks printed, by rank or by time, and the files that the program wrote.

use super::controls::{button, group};
use super::hidden::hidden;
use super::icon::Icon;
use super::outdated::outdated;
use super::{Page, printed};
use crate::job::{Portion, Report};
use crate::mpi::Rank;
use crate::picture::colour;
use crate::say;
use crate::ui::browser;
use crate::ui::state::Action;
use crate::ui::transcript::{self, Excerpt};
use yew::prelude::*;

/// Of all ranks together. More would slow the page down; a button downloads the whole.
const MOST_BYTES_SHOWN: usize = 48_000;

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
                { orders(page) }
            </div>
            <div class={classes!("console-text", page.state.shows_output_by_time.then_some("from-end"))} tabindex="0">{ rows(page) }</div>
        </section>
    }
}

pub fn output(page: &Page) -> Html {
    html! { <>{ orders(page) }{ rows(page) }</> }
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
    ranks.retain(|(rank, portions)| !portions.is_empty() || exit(page, report, *rank).is_some());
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
    ranks.into_iter().map(show).collect()
}

fn by_time(page: &Page, report: &Report) -> Vec<Html> {
    let Excerpt { head, left_out, tail } = Excerpt::of(report, &Vec::from_iter(&report.portions), MOST_BYTES_SHOWN);
    let rows = |lines: &[Portion]| {
        let mut printer = printed::Printer::new(page, report);
        let turns = lines.chunk_by(|line, next| line.rank == next.rank);
        turns.map(|lines| row(page, lines[0].rank, printer.text(lines))).collect::<Vec<_>>()
    };
    let ranks = (0..report.ranks.len() as u32).map(Rank);
    let exits = ranks.filter_map(|rank| Some(row(page, rank, exit(page, report, rank)?)));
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
    let run = &page.state.run;
    let download = run.recording.clone().filter(|_| run.printed.is_none()).map(|recording| {
        let download = move |_| {
            let name = rank.map_or("output.txt".into(), |rank| format!("rank-{}.txt", rank.0));
            browser::download(&name, transcript::whole(&recording.report, rank).as_bytes());
        };
        button(page.say("output-download"), download.into()).icon(Icon::DOWNLOAD).view()
    });
    html! { <p class="gap">{ say!(page.wording, "output-left-out", bytes = left_out) }{ download.unwrap_or_default() }</p> }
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
    html! { <div class="written"><span class="muted">{ page.say("files-written") }</span>{ group("places", page.say("files-written"), buttons) }</div> }
}
