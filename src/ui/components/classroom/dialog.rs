//! The dialog that Share, Embed and My work open.

use super::{act, my_work, planning, sharing};
use crate::ui::components::Page;
use crate::ui::components::icon::Icon;
use crate::ui::services::browser;
use crate::ui::state::Action;
use crate::ui::state::classroom::{ClassroomAction, Dialog};
use gloo_events::EventListener;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

pub fn dialog_buttons(page: &Page) -> Html {
    let open = |id, icon, dialog| act(page, id, ClassroomAction::ShowDialog(Some(dialog))).icon(icon).class("extra");
    let my_work = open("my-work", Icon::FOLDER, Dialog::MyWork(Vec::new()));
    let buttons = match page.state.is_embedded {
        true => vec![my_work, sharing::new_tab_button(page).class("extra new-tab")],
        false => vec![open("share", Icon::LINK, Dialog::Share), open("embed", Icon::EMBED, Dialog::Embed), my_work],
    };
    buttons.into_iter().map(|button| button.view()).collect()
}

pub fn dialog(page: &Page) -> Html {
    let (title, content) = match &page.state.classroom.dialog {
        None => return Html::default(),
        Some(Dialog::Share) => ("share", sharing::share(page)),
        Some(Dialog::Embed) => ("embed", sharing::embed(page)),
        Some(Dialog::Class) => ("class-title", crate::ui::components::class::class_dialog(page)),
        Some(Dialog::Plan) => ("plan", planning::form(page)),
        Some(Dialog::MyWork(drafts)) => ("my-work", my_work::my_work(page, drafts)),
    };
    let close = ClassroomAction::ShowDialog(None);
    html! {
        <Modal on_close={page.on(Action::Classroom(close.clone()))}>
            <div class="dialog-bar">
                <h2 id="dialog-title">{ page.say(title) }</h2>
                { act(page, "close", close).only_icon(Icon::CLOSE).class("quiet").view() }
            </div>
            { content }
        </Modal>
    }
}

#[derive(PartialEq, Properties)]
struct Props {
    on_close: Callback<()>,
    children: Html,
}

/// The browser keeps the focus inside, and closes it on Escape.
#[component]
fn Modal(props: &Props) -> Html {
    let node = use_node_ref();
    let (element, on_close) = (node.clone(), props.on_close.clone());
    use_effect_with((), move |()| {
        let opener =
            web_sys::window().and_then(|window| window.document()?.active_element()?.dyn_into::<HtmlElement>().ok());
        let listener = element.cast::<Element>().map(|dialog| {
            browser::show_modal(&dialog);
            EventListener::new(&dialog, "close", move |_| on_close.emit(()))
        });
        move || {
            drop(listener);
            // The rest of the page takes no focus until the dialog is gone.
            wasm_bindgen_futures::spawn_local(async move { opener.iter().for_each(|opener| drop(opener.focus())) });
        }
    });
    html! { <dialog ref={node} aria-labelledby="dialog-title">{ props.children.clone() }</dialog> }
}
