//! A one-line input whose text counts once it is entered. Redraws of the page leave what is being typed alone.

use super::controls;
use web_sys::HtmlInputElement;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub id: &'static str,
    pub value: String,
    /// Gets `None` for Escape.
    pub on_enter: Callback<Option<String>>,
    /// A field for a number stays on the page; any other appears to be filled in at once, and takes the focus.
    #[prop_or_default]
    pub is_number: bool,
}

#[component]
pub fn Field(props: &Props) -> Html {
    let node = use_node_ref();
    let (input, is_number) = (node.clone(), props.is_number);
    use_effect_with(props.value.clone(), move |value| {
        if let Some(input) = input.cast::<HtmlInputElement>() {
            input.set_value(value);
            if !is_number && input.focus().is_ok() {
                input.select();
            }
        }
    });
    let on_enter = props.on_enter.clone();
    let onkeydown = move |event: KeyboardEvent| match event.key().as_str() {
        "Enter" if !is_number => on_enter.emit(Some(controls::value(&event))),
        "Escape" => on_enter.emit(None),
        _ => {}
    };
    let onchange = is_number.then(|| props.on_enter.reform(|event: Event| Some(controls::value(&event))));
    let onblur = (!is_number).then(|| props.on_enter.reform(|event: FocusEvent| Some(controls::value(&event))));
    let inputmode = is_number.then_some("numeric");
    html! { <input ref={node} id={props.id} {inputmode} autocomplete="off" spellcheck="false" {onkeydown} {onchange} {onblur} /> }
}
