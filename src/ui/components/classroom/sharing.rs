//! Links, iframes and SCORM packages of what is on the page.

use crate::course::link::Link;
use crate::course::{embed, formats};
use crate::finding::Text;
use crate::language::Engine;
use crate::ui::browser::download;
use crate::ui::components::controls::{Button, button};
use crate::ui::components::icon::Icon;
use crate::ui::components::{Page, prose};
use crate::ui::services::browser;
use crate::ui::state::{Action, State};
use serde_json::json;
use yew::prelude::*;

pub fn share(page: &Page) -> Html {
    match address(page.state, &page.state.link(), false) {
        Ok(address) => html! { <><p>{ page.say("share-about") }</p>{ copyable(page, "share-link", address) }</> },
        Err(refusal) => html! { <p>{ page.wording.text(&refusal) }</p> },
    }
}

pub fn embed(page: &Page) -> Html {
    let classroom = &page.state.classroom;
    let is_exercise = classroom.exercise().is_some();
    // A teacher who has just tried an exercise out must not publish the answer.
    let link = if is_exercise { Link { work: None, ..classroom.origin.clone() } } else { page.state.link() };
    let address = match address(page.state, &link, true) {
        Ok(address) => address,
        Err(refusal) => return html! { <p>{ page.wording.text(&refusal) }</p> },
    };
    let title = classroom.prose().map_or("MPI Lab", |prose| &prose.title).to_owned();
    let code = embed::iframe(&address, &title);
    let package = embed::Scorm { address, title, language: classroom.catalogue.language.clone(), is_exercise };
    let send = page.send.clone();
    let save = Callback::from(move |_| {
        let (package, send) = (package.clone(), send.clone());
        wasm_bindgen_futures::spawn_local(async move {
            match formats::scorm_zip(package).await {
                Ok(archive) => download("mpilab-scorm.zip", &archive),
                Err(reason) => send.emit(Action::alert(reason)),
            }
        });
    });
    html! {
        <>
            <p>{ page.say(if is_exercise { "embed-about-exercise" } else { "embed-about" }) }</p>
            { copyable(page, "embed-code", code) }
            <h3>{ page.say("scorm") }</h3>
            <p>{ prose::message(&page.say("scorm-about")) }</p>
            <div class="actions">{ button(page.say("scorm-download"), save).icon(Icon::DOWNLOAD).view() }</div>
        </>
    }
}

/// Takes the work along, as a tab of its own does not share an embed's storage.
pub fn new_tab_button(page: &Page) -> Button {
    let (link, parameters, send) = (page.state.link(), parameters(page.state, false), page.send.clone());
    let open = move |_| match address_with(&link, parameters.clone()) {
        Ok(address) => browser::open_tab(&address),
        Err(refusal) => send.emit(Action::alert(refusal)),
    };
    button(page.say("new-tab"), open.into()).icon(Icon::NEW_TAB).hint(page.say("new-tab"))
}

fn address(state: &State, link: &Link, is_embed: bool) -> Result<String, Text> {
    address_with(link, parameters(state, is_embed))
}

/// A link leaves the language to its reader's browser, unless the page's own address chose one.
fn parameters(state: &State, is_embed: bool) -> serde_json::Value {
    let shows_python =
        state.classroom.lesson.is_some() && state.project.file().is_some_and(|file| Engine::Python.runs(&file.name));
    json!({
        "ranks": (!is_embed || state.classroom.exercise().is_none()).then_some(state.ranks),
        "code": shows_python.then_some("python"),
        "lang": browser::parameter("lang"),
        "embed": is_embed.then_some(1),
    })
}

fn address_with(link: &Link, mut parameters: serde_json::Value) -> Result<String, Text> {
    parameters["lesson"] = link.name().into();
    let fragment = if link.name().is_some() { String::new() } else { link.to_fragment()? };
    Ok(browser::address_with(&parameters.to_string(), &fragment))
}

fn copyable(page: &Page, id: &'static str, text: String) -> Html {
    html! { <Copyable {id} {text} words={[id, "copy", "copied"].map(|id| page.say(id))} /> }
}

#[derive(PartialEq, Properties)]
struct Props {
    id: &'static str,
    text: String,
    /// The field's label, the button's, and what to say afterwards.
    words: [String; 3],
}

#[component]
fn Copyable(props: &Props) -> Html {
    let (is_copied, id, [label, copy, copied]) = (use_state(|| false), props.id, props.words.clone());
    let set = is_copied.setter();
    html! {
        <>
            <label for={id}>{ label }</label>
            <textarea {id} rows="4" readonly=true spellcheck="false" value={props.text.clone()} />
            <div class="actions">
                { button(copy, Callback::from(move |_| set.set(browser::copy(id)))).class("primary").view() }
                <p role="status">{ if *is_copied { copied } else { String::new() } }</p>
            </div>
        </>
    }
}
