//! What a program is started with: arguments, compiler flags and standard input.

use super::{Page, controls};
use crate::ui::state::{Action, ProjectAction};
use yew::prelude::*;

pub fn options(page: &Page) -> Html {
    if !page.state.shows_options {
        return Html::default();
    }
    let project = &page.state.project;
    let set = |action: fn(String) -> ProjectAction| {
        page.send.reform(move |event: InputEvent| Action::Project(action(controls::value(&event))))
    };
    let line = |id: &'static str, value: &String, example: &'static str, action| {
        html! {
            <label>
                { page.say(id) }
                <input {id} value={value.clone()} placeholder={example} spellcheck="false" oninput={set(action)} />
            </label>
        }
    };
    html! {
        <div class="options">
            { line("arguments", &project.arguments, "1000 data.txt", ProjectAction::SetArguments) }
            { line("flags", &project.flags, "-DN=8 -std=c11", ProjectAction::SetFlags) }
            <label class="whole">
                { page.say("stdin") }
                <textarea id="stdin" rows="2" value={project.stdin.clone()} spellcheck="false" oninput={set(ProjectAction::SetStdin)} />
            </label>
        </div>
    }
}
