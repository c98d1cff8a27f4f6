//! A one-line input that appears to be filled in at once. Its text counts when it is entered.

use super::controls;
use web_sys::HtmlInputElement;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub id: &'static str,
    pub value: String,
    /// Gets `None` for Escape.
    pub on_enter: Callback<Option<String>>,
}

#[component]
pub fn Field(props: &Props) -> Html {
    let node = use_node_ref();
    let input = node.clone();
    use_effect_with(props.value.clone(), move |value| {
        if let Some(input) = input.cast::<HtmlInputElement>() {
            input.set_value(value);
            if input.focus().is_ok() {
                input.select();
            }
        }
    });
    let on_enter = props.on_enter.clone();
    let onkeydown = move |event: KeyboardEvent| match event.key().as_str() {
        "Enter" => on_enter.emit(Some(controls::value(&event))),
        "Escape" => on_enter.emit(None),
        _ => {}
    };
    let onblur = props.on_enter.reform(|event: FocusEvent| Some(controls::value(&event)));
    html! { <input ref={node} id={props.id} autocomplete="off" spellcheck="false" {onkeydown} {onblur} /> }
}
