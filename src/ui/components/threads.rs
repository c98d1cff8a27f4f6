//! The view of a rank's threads, with the choice of the rank and of what to show.

use super::Page;
use super::controls::select;
use super::figure::Figure;
use crate::mpi::Rank;
use crate::picture::{Chart, Recording, Subject, has_threads, loop_name};
use crate::say;
use crate::ui::state::{Action, ViewerAction};
use std::rc::Rc;
use yew::prelude::*;

pub fn threads(page: &Page, recording: &Rc<Recording>) -> Html {
    if !has_threads(recording) {
        return html! { <p class="placeholder">{ page.say("team-none") }</p> };
    }
    let (viewer, ranks) = (&page.state.viewer, recording.report.ranks.len() as u32);
    let rank = viewer.team.0.min(Rank(ranks - 1));
    let loops = recording.report.teamwork.get(rank.index()).map_or(&[][..], |teamwork| &teamwork.loops);
    let nth = viewer.team.1.min(loops.len());
    let name = |index: usize| {
        let (shown, name) = (&loops[index], loop_name(&loops[index], page.wording));
        match loops[..index].iter().filter(|other| (other.line, &other.file) == (shown.line, &shown.file)).count() {
            0 => name,
            earlier => say!(page.wording, "team-loop-again", name = name, run = earlier + 1),
        }
    };
    let names = (0..loops.len()).map(name).chain([page.say("team-lanes")]).collect();
    let rank_names = (0..ranks).map(|rank| page.wording.ranks(&[Rank(rank)])).collect();
    let choose_rank =
        page.send.reform(move |index: usize| Action::Viewer(ViewerAction::ShowTeam(Rank(index as u32), nth)));
    let choose_loop = page.send.reform(move |nth| Action::Viewer(ViewerAction::ShowTeam(rank, nth)));
    let subject = Subject::Run(recording.clone(), Chart::Team(rank, nth), viewer.focus);
    html! {
        <>
            <div class="algorithms">
                { select("team-rank", page.say("team-rank"), rank_names, rank.index(), choose_rank) }
                { select("team-loop", page.say("team-shown"), names, nth, choose_loop) }
            </div>
            <Figure {subject} wording={page.wording.clone()} send={page.send.clone()} />
        </>
    }
}
