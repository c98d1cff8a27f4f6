//! Stands in for whatever would give the result away while a class predicts it.

use super::Page;
use super::controls::button;
use crate::picture::Reveal;
use crate::ui::state::{Action, ViewerAction};
use yew::prelude::*;

/// `None` while the result is on show.
pub fn hidden(page: &Page) -> Option<Html> {
    let show = button(page.say("show-result"), page.on(Action::Viewer(ViewerAction::Reveal(Reveal::Result))));
    (page.state.viewer.focus.reveal == Reveal::Nothing)
        .then(|| html! { <p class="muted result-hidden">{ page.say("result-hidden") }{ " " }{ show.view() }</p> })
}
