//! A line about a lesson, a link or the drafts, which stays until it is dismissed.

use super::{act, my_work};
use crate::ui::components::controls::button;
use crate::ui::components::icon::Icon;
use crate::ui::components::{Page, prose};
use crate::ui::services::browser;
use crate::ui::state::classroom::ClassroomAction;
use yew::prelude::*;

pub fn alert(page: &Page) -> Html {
    let classroom = &page.state.classroom;
    let content = classroom.alert.as_ref().map(|fault| {
        let way_on = match fault.text.id.as_str() {
            "storage-blocked" | "storage-full" => Some(my_work::export_button(page)),
            "started-over" => classroom.set_aside.clone().map(|draft| {
                act(page, "undo", ClassroomAction::OpenDraft(classroom.origin.clone(), draft)).ignoring_double_clicks()
            }),
            "release-replaced" | "fetch-offline" => {
                Some(button(page.say("reload"), Callback::from(|_| browser::reload())))
            }
            _ => None,
        };
        html! {
            <div class="alert">
                <p>{ prose::message(&fault.worded(page.wording)) }</p>
                { way_on.map(|button| button.view()).unwrap_or_default() }
                { act(page, "dismiss", ClassroomAction::Alert(None)).only_icon(Icon::CLOSE).class("quiet").view() }
            </div>
        }
    });
    html! { <div role="alert">{ content.unwrap_or_default() }</div> }
}
