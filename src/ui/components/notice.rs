//! A passing line about the page itself.

use super::controls::button;
use super::icon::Icon;
use super::{Page, prose};
use crate::finding::Text;
use crate::ui::state::{Action, Notice, ProjectAction};
use yew::prelude::*;

pub fn notice(page: &Page) -> Html {
    let content = page.state.notice.as_ref().map(|notice| {
        let act = |label, action| Some(button(label, page.on(Action::Project(action))).ignoring_double_clicks().view());
        let way_on = match *notice {
            Notice::FilesRemoved { .. } | Notice::FilesReplaced { .. } => act(page.say("undo"), ProjectAction::Restore),
            Notice::MistakenLanguage { language, .. } => {
                act(page.say("change-language"), ProjectAction::SetLanguage(language))
            }
            _ => None,
        };
        html! {
            <div class="notice">
                <p>{ prose::message(&page.wording.text(&Text::of(notice))) }</p>
                { way_on.unwrap_or_default() }
                { button(page.say("dismiss"), page.on(Action::Notify(None))).only_icon(Icon::CLOSE).class("quiet").view() }
            </div>
        }
    });
    html! { <div class="notices" role="alert">{ content.unwrap_or_default() }</div> }
}
