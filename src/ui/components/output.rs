//! What each rank printed, and the files that the program wrote. What comes after the current step is paler.

use super::Page;
use super::controls::{button, group};
use super::icon::Icon;
use crate::job::RankOutput;
use crate::mpi::Rank;
use crate::picture::colour;
use crate::say;
use crate::ui::browser;
use yew::prelude::*;

/// Of all ranks together. More would slow the page down; a button downloads the whole.
const MOST_BYTES_SHOWN: usize = 48_000;

/// The output beneath the editor.
pub fn console(page: &Page) -> Html {
    if page.state.run.recording.is_none() && page.state.run.progress.is_none() {
        return Html::default();
    }
    html! {
        <section class="console" tabindex="0" aria-label={page.say("view-output")}>
            <h2>{ page.say("view-output") }</h2>
            { output(page) }
        </section>
    }
}

pub fn output(page: &Page) -> Html {
    let has_news = |(_, rank): &(usize, &RankOutput)| {
        !rank.stdout.is_empty() || !rank.stderr.is_empty() || rank.exit_code.is_some_and(|code| code != 0)
    };
    let ranks: Vec<_> = page.state.run.output().iter().enumerate().filter(has_news).collect();
    let room = MOST_BYTES_SHOWN / ranks.len().max(1);
    html! {
        <div class="output">
            { written(page) }
            if ranks.is_empty() { <p class="muted">{ page.say("output-none") }</p> }
            { for ranks.into_iter().map(|(number, output)| rank(page, number, output, room)) }
        </div>
    }
}

fn rank(page: &Page, number: usize, output: &RankOutput, room: usize) -> Html {
    let (run, wording) = (&page.state.run, page.wording);
    let is_live = run.printed.is_some();
    // A running program shows its latest lines, and an ended one its first.
    let shown = |text: &'_ str| match is_live {
        true => text[text.ceil_char_boundary(text.len().saturating_sub(room))..].to_owned(),
        false => text[..text.floor_char_boundary(room)].to_owned(),
    };
    let (stdout, stderr) = (shown(&output.stdout), shown(&output.stderr));
    let recording = run.recording.clone().filter(|_| !is_live);
    let so_far = recording.as_ref().and_then(|recording| recording.printed_by(number, page.state.viewer.focus.step));
    let (past, future) = stdout.split_at(stdout.floor_char_boundary(so_far.unwrap_or(usize::MAX)));
    let total = output.stdout.len() + output.stderr.len();
    let rest = recording.filter(|_| stdout.len() + stderr.len() < total).map(|recording| {
        let download = move |_| {
            let RankOutput { stdout, stderr, .. } = &recording.report.ranks[number];
            browser::download(&format!("rank-{number}.txt"), [stdout.as_str(), stderr].concat().as_bytes());
        };
        button(say!(wording, "output-download", bytes = total), download.into()).icon(Icon::DOWNLOAD).view()
    });
    let exit = output.exit_code.filter(|&code| code != 0).map(|code| say!(wording, "output-exit-code", code = code));
    html! {
        <div class={classes!("rank-output", colour(Rank(number as u32)))}>
            <span class="rank"><span class="word">{ page.say("rank-word") }</span>{ " " }<span class="badge">{ number }</span></span>
            <div>
                <pre>
                    <span class="past">{ past }</span>
                    <span class="future" title={page.say("output-later")}>{ future }</span>
                    <span class="stderr">{ stderr }</span>
                </pre>
                if let Some(exit) = exit { <p class="stderr">{ exit }</p> }
                { rest.unwrap_or_default() }
            </div>
        </div>
    }
}

fn written(page: &Page) -> Html {
    let Some(recording) = page.state.run.recording.as_ref().filter(|recording| !recording.report.written.is_empty())
    else {
        return Html::default();
    };
    let buttons = recording.report.written.keys().map(|name| {
        let (recording, path) = (recording.clone(), name.clone());
        let download = Callback::from(move |_| browser::download(&path, &recording.report.written[&path].0));
        button(name.clone(), download).icon(Icon::DOWNLOAD)
    });
    html! { <div class="written"><span class="muted">{ page.say("files-written") }</span>{ group("places", page.say("files-written"), buttons) }</div> }
}
