//! The classroom's parts of the page, which the shell and the toolbar place.

mod alert;
mod course;
mod dialog;
mod exercise;
mod my_work;
mod planning;
mod prediction;
mod sharing;
mod verdict;

pub use alert::alert;
pub use course::{language_menu, lesson_menu, lesson_text};
pub use dialog::{dialog, dialog_buttons};
pub use exercise::exercise;
pub use my_work::keeping;

use crate::ui::components::Page;
use crate::ui::components::controls::{Button, button};
use crate::ui::state::Action;
use crate::ui::state::classroom::{ClassroomAction, DeskAction};
use yew::prelude::*;

/// A button that is labelled by the message `id` and sends `action`.
fn act(page: &Page, id: &str, action: ClassroomAction) -> Button {
    button(page.say(id), page.on(Action::Classroom(action)))
}

fn desk(action: DeskAction) -> Action {
    Action::Classroom(ClassroomAction::Desk(action))
}

/// A field that is labelled and named by the message `id`. With `rows` it takes several lines.
fn labelled(page: &Page, id: &'static str, value: &str, rows: u32, oninput: Callback<InputEvent>) -> Html {
    let value = value.to_owned();
    let field = match rows {
        0 => html! { <input name={id} {value} autocomplete="off" {oninput} /> },
        _ => html! { <textarea name={id} rows={rows.to_string()} {value} {oninput} /> },
    };
    html! { <label class="field">{ page.say(id) }{ field }</label> }
}

fn tick(label: String, checked: bool, onclick: Callback<MouseEvent>) -> Html {
    html! { <label class="tickbox"><input type="checkbox" {checked} {onclick} />{ label }</label> }
}
