//! Links, iframes and SCORM packages of what is on the page.

use super::{desk, labelled, tick, verdict};
use crate::course::files::{Content, Files};
use crate::course::link::{Link, Source};
use crate::course::{embed, formats};
use crate::finding::Text;
use crate::language::Engine;
use crate::ui::browser::download;
use crate::ui::components::controls::{Button, button, value};
use crate::ui::components::icon::Icon;
use crate::ui::components::{Page, prose};
use crate::ui::services::browser;
use crate::ui::state::classroom::DeskAction;
use crate::ui::state::{Action, State};
use futures::FutureExt;
use futures::future::LocalBoxFuture;
use serde_json::json;
use yew::prelude::*;

pub fn share(page: &Page) -> Html {
    let (state, classroom) = (page.state, &page.state.classroom);
    let shares_answer = classroom.desk.shares_answer;
    let has_answer = classroom.exercise().is_some() && state.link().work.is_some();
    let link = state.handout(shares_answer).map(|link| match address(state, &link, false) {
        Ok(address) => copyable(page, "share-link", address),
        Err(refusal) => html! { <p>{ page.wording.text(&refusal) }</p> },
    });
    html! {
        <>
            <p>{ page.say("share-about") }</p>
            { secrets(page) }
            if has_answer { { tick(page.say("share-answer"), shares_answer, page.on(desk(DeskAction::ToggleAnswer))) } }
            { link.unwrap_or_default() }
            { downloads(page) }
        </>
    }
}

/// Says whether what is handed out holds the exercise's solution.
fn secrets(page: &Page) -> Html {
    let classroom = &page.state.classroom;
    let is_program = classroom.exercise().is_some_and(|exercise| exercise.rules().is_some());
    let say = |id| html! { <p>{ page.say(id) }</p> };
    let note = match (&classroom.origin.lesson, classroom.teachers_copy(), &classroom.desk.students_copy) {
        (Some(Source::BuiltIn(_)), ..) if is_program => say("share-built-in"),
        (_, None, _) => return Html::default(),
        (Some(Source::Address(_)), ..) => html! { <div class="verdict">{ say("share-hosted-solution") }</div> },
        (.., None) => say("share-preparing"),
        (.., Some(Ok(_))) => say("share-students-copy"),
        (.., Some(Err(_))) => Html::default(),
    };
    let failure = classroom.teachers_copy().and(classroom.desk.students_copy.as_ref()).and_then(|it| it.as_ref().err());
    html! {
        <div class="secrets" role="status">
            { note }
            if let Some(failure) = failure {
                <div class="verdict">{ say("share-no-copy") }{ verdict::explanation(page, failure, true) }</div>
            }
        </div>
    }
}

fn downloads(page: &Page) -> Html {
    let classroom = &page.state.classroom;
    let (Some(teachers), Some(prose)) = (classroom.teachers_copy(), classroom.prose()) else { return Html::default() };
    let stem: Vec<_> =
        prose.title.split(|letter: char| !letter.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
    let offer = |id, ending: &str, files: Option<Files>| {
        let (name, is_ready) = (format!("{}-{ending}.zip", stem.join("-")), files.is_some());
        let zip = move || formats::lesson_zip(files.clone().unwrap_or_default()).boxed_local();
        saver(page, id, name, Box::new(zip)).enabled(is_ready).view()
    };
    html! {
        <>
            <h3>{ page.say("copies") }</h3>
            <p>{ page.say("copies-about") }</p>
            <div class="actions">
                { offer("copy-teacher", "teacher", Some(teachers.clone())) }
                { offer("copy-students", "students", classroom.desk.students_copy.clone().and_then(Result::ok)) }
            </div>
        </>
    }
}

type Zip = Box<dyn Fn() -> LocalBoxFuture<'static, Result<Content, Text>>>;

fn saver(page: &Page, id: &str, name: String, zip: Zip) -> Button {
    let send = page.send.clone();
    let save = move |_| {
        let (archive, name, send) = (zip(), name.clone(), send.clone());
        wasm_bindgen_futures::spawn_local(async move {
            match archive.await {
                Ok(archive) => download(&name, &archive),
                Err(reason) => send.emit(Action::alert(reason)),
            }
        });
    };
    button(page.say(id), save.into()).icon(Icon::DOWNLOAD)
}

pub fn embed(page: &Page) -> Html {
    let classroom = &page.state.classroom;
    let is_exercise = classroom.exercise().is_some();
    // A teacher who has just tried an exercise out must not publish the answer.
    let Some(link) = page.state.handout(false) else { return secrets(page) };
    let address = match address(page.state, &link, true) {
        Ok(address) => address,
        Err(refusal) => return html! { <p>{ page.wording.text(&refusal) }</p> },
    };
    let course_page = &classroom.desk.course_page;
    let is_faulty = !course_page.trim().is_empty() && browser::origin_of(course_page.trim()).is_none();
    let type_in = page.send.reform(|event: InputEvent| desk(DeskAction::SetCoursePage(value(&event))));
    let title = classroom.prose().map_or("MPI Lab", |prose| &prose.title).to_owned();
    let code = embed::iframe(&address, &title);
    let package = embed::Scorm { address, title, language: classroom.catalogue.language.clone(), is_exercise };
    let zip = Box::new(move || formats::scorm_zip(package.clone()).boxed_local());
    html! {
        <>
            <p>{ page.say(if is_exercise { "embed-about-exercise" } else { "embed-about" }) }</p>
            { secrets(page) }
            { labelled(page, "embed-origin", course_page, 0, type_in) }
            if is_faulty { <p class="verdict">{ prose::message(&page.say("embed-bad-origin")) }</p> }
            { copyable(page, "embed-code", code) }
            <h3>{ page.say("scorm") }</h3>
            <p>{ prose::message(&page.say("scorm-about")) }</p>
            <div class="actions">{ saver(page, "scorm-download", "mpilab-scorm.zip".into(), zip).view() }</div>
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
    let has_settings = !is_embed || state.classroom.exercise().is_none();
    let (cluster, threads) = if has_settings { state.machine_in_address() } else { (None, None) };
    json!({
        "ranks": has_settings.then_some(state.ranks),
        "cluster": cluster,
        "threads": threads,
        "code": shows_python.then_some("python"),
        "lang": browser::parameter("lang"),
        "embed": is_embed.then_some(1),
        "origin": browser::origin_of(state.classroom.desk.course_page.trim()).filter(|_| is_embed),
        "course": browser::parameter("course").filter(|_| !is_embed),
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
    let (taken, id, [label, copy, copied]) = (use_state(|| None), props.id, props.words.clone());
    let (set, text, is_copied) = (taken.setter(), props.text.clone(), taken.as_ref() == Some(&props.text));
    html! {
        <>
            <label for={id}>{ label }</label>
            <textarea {id} rows="4" readonly=true spellcheck="false" value={props.text.clone()} />
            <div class="actions">
                { button(copy, Callback::from(move |_| set.set(browser::copy(id).then(|| text.clone())))).class("primary").view() }
                <p role="status">{ if is_copied { copied } else { String::new() } }</p>
            </div>
        </>
    }
}
