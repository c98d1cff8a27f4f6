//! A button that opens the browser's dialog for choosing files.

use super::controls::{Button, button};
use crate::ui::browser;
use web_sys::HtmlInputElement;
use yew::prelude::*;

/// The button, and the hidden input that it clicks.
pub fn chooser(
    id: &'static str,
    label: String,
    multiple: bool,
    on_choose: Callback<Vec<web_sys::File>>,
) -> (Button, Html) {
    let node = NodeRef::default();
    let input = node.clone();
    let choose = Callback::from(move |_| input.cast::<HtmlInputElement>().iter().for_each(|input| input.click()));
    let onchange = on_choose.reform(|event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        let chosen = browser::files_of(input.files());
        // Otherwise choosing the same file again would do nothing.
        input.set_value("");
        chosen
    });
    (button(label, choose), html! { <input ref={node} {id} type="file" {multiple} hidden=true {onchange} /> })
}
