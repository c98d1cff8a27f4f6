//! Lines of output in their colours. What comes after the current step is paler.

use super::Page;
use crate::job::{Portion, Report};
use crate::mpi::Rank;
use crate::progress::Stream;
use crate::ui::transcript::{Colour, Style, Terminal};
use std::collections::BTreeMap;
use yew::prelude::*;

pub struct Printer<'a> {
    page: &'a Page<'a>,
    report: &'a Report,
    /// By rank: how much it has printed by the current step, and a terminal for each stream.
    ranks: BTreeMap<Rank, (usize, [Terminal; 2])>,
}

impl<'a> Printer<'a> {
    pub fn new(page: &'a Page<'a>, report: &'a Report) -> Printer<'a> {
        Printer { page, report, ranks: BTreeMap::new() }
    }

    pub fn text(&mut self, lines: &[Portion]) -> Html {
        let (page, state) = (self.page, self.page.state);
        let recording = state.run.recording.as_ref().filter(|_| state.run.printed.is_none());
        let mut stretches: Vec<((&str, Style), String)> = Vec::new();
        for line in lines {
            let (so_far, terminals) = self.ranks.entry(line.rank).or_insert_with(|| {
                let so_far = recording.and_then(|run| run.printed_by(line.rank.index(), state.viewer.focus.step));
                (so_far.unwrap_or(usize::MAX), Default::default())
            });
            let text = self.report.text_of(line);
            let (past, future) = text.split_at(text.floor_char_boundary(so_far.saturating_sub(line.bytes.start)));
            let parts: &[_] = match line.stream {
                Stream::Stdout => &[("past", past), ("future", future)],
                Stream::Stderr => &[("stderr", text)],
            };
            for &(class, text) in parts {
                for (style, text) in terminals[line.stream as usize].read(text) {
                    match stretches.last_mut().filter(|(look, _)| *look == (class, style)) {
                        Some((_, last)) => last.push_str(text),
                        None => stretches.push(((class, style), text.into())),
                    }
                }
            }
        }
        let span = |((class, style), text): ((&'static str, Style), String)| {
            let title = (class == "future").then(|| page.say("output-later"));
            html! { <span {class} {title} style={css(style)}>{ text }</span> }
        };
        html! { <pre>{ for stretches.into_iter().map(span) }</pre> }
    }
}

fn css(style: Style) -> Option<String> {
    let colour = |colour, role| match colour {
        Colour::Named(number) => format!("var(--ansi-{role}-{number})"),
        Colour::Exact([red, green, blue]) => format!("rgb({red} {green} {blue})"),
    };
    let (ink, ground) = (style.ink.map(|ink| colour(ink, "ink")), style.ground.map(|ground| colour(ground, "ground")));
    let (ink, ground) = match style.is_inverse {
        true => (ground.or(Some("var(--paper)".into())), ink.or(Some("var(--text)".into()))),
        false => (ink, ground),
    };
    let rules = [
        ink.map(|ink| format!("color:{ink};")),
        ground.map(|ground| format!("background:{ground};")),
        style.is_bold.then(|| "font-weight:700;".into()),
        style.is_faint.then(|| "opacity:0.75;".into()),
        style.is_italic.then(|| "font-style:italic;".into()),
        style.is_underlined.then(|| "text-decoration:underline;".into()),
    ];
    Some(rules.into_iter().flatten().collect()).filter(|css: &String| !css.is_empty())
}
