//! Buttons, choices and tabs that all parts of the page share.

use super::icon::Icon;
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

pub struct Button {
    label: String,
    on_click: Callback<MouseEvent>,
    class: &'static str,
    icon: Option<Icon>,
    shows_label: bool,
    hint: Option<String>,
    is_pressed: Option<bool>,
    is_enabled: bool,
}

pub fn button(label: String, on_click: Callback<MouseEvent>) -> Button {
    Button { label, on_click, class: "", icon: None, shows_label: true, hint: None, is_pressed: None, is_enabled: true }
}

impl Button {
    pub fn class(self, class: &'static str) -> Button {
        Button { class, ..self }
    }

    pub fn icon(self, icon: Icon) -> Button {
        Button { icon: Some(icon), ..self }
    }

    /// The label becomes the tooltip.
    pub fn only_icon(self, icon: Icon) -> Button {
        Button { icon: Some(icon), shows_label: false, hint: Some(self.label.clone()), ..self }
    }

    pub fn hint(self, hint: String) -> Button {
        Button { hint: Some(hint), ..self }
    }

    pub fn pressed(self, is_pressed: bool) -> Button {
        Button { is_pressed: Some(is_pressed), ..self }
    }

    pub fn enabled(self, is_enabled: bool) -> Button {
        Button { is_enabled, ..self }
    }

    /// For a button whose click puts something else under the pointer, which a double click would then hit.
    pub fn ignoring_double_clicks(self) -> Button {
        let on_click = self.on_click;
        let on_first = move |click: MouseEvent| {
            if click.detail() < 2 {
                on_click.emit(click);
            }
        };
        Button { on_click: on_first.into(), ..self }
    }

    /// A button that is off stays focusable: Next would otherwise drop the keyboard's focus at the last step.
    pub fn view(self) -> Html {
        html! {
            <button type="button" class={self.class} title={self.hint} onclick={self.is_enabled.then_some(self.on_click)}
                aria-pressed={self.is_pressed.map(truth)} aria-disabled={(!self.is_enabled).then_some("true")}>
                { self.icon.map(Icon::view).unwrap_or_default() }
                <span class={if self.shows_label { "label" } else { "unseen" }}>{ self.label }</span>
            </button>
        }
    }
}

/// Buttons that belong together, such as a choice of one among a few.
pub fn group(class: &'static str, label: String, buttons: impl IntoIterator<Item = Button>) -> Html {
    let buttons: Html = buttons.into_iter().map(Button::view).collect();
    html! { <div {class} role="group" aria-label={label}>{ buttons }</div> }
}

pub fn select(
    class: &'static str,
    label: String,
    options: Vec<String>,
    chosen: usize,
    on_choose: Callback<usize>,
) -> Html {
    let onchange = on_choose.reform(move |event: Event| {
        let menu: HtmlSelectElement = event.target_unchecked_into();
        let wanted = menu.selected_index() as usize;
        // The choice shows once the state has it, since it may fail.
        menu.set_selected_index(chosen as i32);
        wanted
    });
    // A browser ignores `selected` on an option that the reader has chosen before, so a change makes a new one.
    let option = |(index, text): (usize, String)| {
        html! {
            <option key={2 * index + usize::from(index == chosen)} selected={index == chosen}>{ text }</option>
        }
    };
    html! { <select {class} aria-label={label} {onchange}>{ for options.into_iter().enumerate().map(option) }</select> }
}

/// A short field beneath its label. `usual` shows while it is empty.
pub fn entry(
    id: &'static str,
    label: String,
    text: String,
    usual: String,
    is_bad: bool,
    on_type: Callback<String>,
) -> Html {
    let oninput = on_type.reform(|event: InputEvent| value(&event));
    html! {
        <label>
            { label }
            <input {id} value={text} placeholder={usual} aria-invalid={is_bad.then_some("true")} autocomplete="off" spellcheck="false" {oninput} />
        </label>
    }
}

/// Arrow keys move among the tabs, as the ARIA pattern has it.
pub fn tabs(label: String, names: Vec<String>, chosen: usize, on_choose: Callback<usize>) -> Html {
    let count = names.len();
    let choose = on_choose.clone();
    let onkeydown = move |event: KeyboardEvent| {
        let next = match event.key().as_str() {
            "ArrowLeft" => (chosen + count - 1) % count,
            "ArrowRight" => (chosen + 1) % count,
            "Home" => 0,
            "End" => count - 1,
            _ => return,
        };
        event.prevent_default();
        choose.emit(next);
        let list = event.target_unchecked_into::<HtmlElement>().parent_element();
        let tab = list.and_then(|list| list.query_selector(&format!(":scope > :nth-child({})", next + 1)).ok()?);
        tab.map(|tab| tab.unchecked_into::<HtmlElement>().focus());
    };
    let tab = |(index, name): (usize, String)| {
        html! {
            <button type="button" role="tab" aria-selected={truth(index == chosen)} tabindex={if index == chosen { "0" } else { "-1" }}
                onclick={on_choose.reform(move |_| index)}>{ name }</button>
        }
    };
    html! { <div class="tabs" role="tablist" aria-label={label} {onkeydown}>{ for names.into_iter().enumerate().map(tab) }</div> }
}

/// The value of the input or text area that an event happened in.
pub fn value(event: &Event) -> String {
    event.target_unchecked_into::<HtmlInputElement>().value()
}

pub fn truth(value: bool) -> &'static str {
    if value { "true" } else { "false" }
}
