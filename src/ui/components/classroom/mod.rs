//! The classroom's parts of the page, which the shell and the toolbar place.

mod alert;
mod course;
mod dialog;
mod exercise;
mod my_work;
mod prediction;
mod sharing;

pub use alert::alert;
pub use course::{language_menu, lesson_menu, lesson_text};
pub use dialog::{dialog, dialog_buttons};
pub use exercise::exercise;
pub use my_work::keeping;

use crate::ui::components::Page;
use crate::ui::components::controls::{Button, button};
use crate::ui::state::Action;
use crate::ui::state::classroom::ClassroomAction;

/// A button that is labelled by the message `id` and sends `action`.
fn act(page: &Page, id: &str, action: ClassroomAction) -> Button {
    button(page.say(id), page.on(Action::Classroom(action)))
}
