//! The student's drafts and progress, a teacher's own lessons, and offline use.

use super::act;
use crate::course::files::{Content, Files, too_large};
use crate::course::link::{Link, Source};
use crate::course::notebook::Draft;
use crate::ui::browser::content_of;
use crate::ui::components::chooser::chooser;
use crate::ui::components::controls::{Button, button};
use crate::ui::components::icon::Icon;
use crate::ui::components::{Page, prose};
use crate::ui::services::browser;
use crate::ui::state::Action;
use crate::ui::state::classroom::{ClassroomAction, Dialog, Keeping, Offline};
use crate::{limits, say, text};
use wasm_bindgen_futures::spawn_local;
use web_sys::HtmlInputElement;
use yew::prelude::*;

pub fn my_work(page: &Page, drafts: &[Draft]) -> Html {
    let classroom = &page.state.classroom;
    let menu = classroom.menu();
    let exercises = || menu.iter().filter(|entry| entry.is_exercise);
    let passed = exercises().filter(|entry| entry.is_passed).count();
    // An embed shows one lesson only.
    let is_whole = !page.state.is_embedded;
    let drafts: Vec<_> =
        drafts.iter().filter(|draft| is_whole || draft.origin.shares_lesson(&classroom.origin)).collect();
    html! {
        <>
            <p>
                if let Some(syllabus) = &classroom.syllabus { <strong>{ &syllabus.title }</strong><br /> }
                if is_whole { { say!(page.wording, "progress", passed = passed, total = exercises().count()) }{ " " } }
                { page.say("drafts-about") }
            </p>
            if !drafts.is_empty() {
                <ul class="drafts" aria-label={page.say("drafts")}>{ for drafts.iter().map(|draft| entry(page, draft)) }</ul>
            }
            if classroom.keeping != Keeping::Persistent { <p>{ page.say("drafts-may-not-last") }</p> }
            <div class="actions">{ export_button(page).view() }{ opener(page, "import", false) }</div>
            if is_whole {
                <h3>{ page.say("plan") }</h3>
                <p>{ page.say("plan-about") }</p>
                <div class="actions">{ act(page, "plan", ClassroomAction::ShowDialog(Some(Dialog::Plan))).view() }</div>
                <h3>{ page.say("own-lesson") }</h3>
                <p>{ prose::message(&page.say("own-lesson-about")) }</p>
                <div class="actions">{ opener(page, "own-lesson-files", true) }{ crate::ui::components::class::class_button(page) }</div>
                { address_form(page) }
                <h3>{ page.say("offline") }</h3>
                { offline(page) }
            }
        </>
    }
}

/// Beneath the editor, once there is work that the browser may well forget.
pub fn keeping(page: &Page) -> Html {
    if page.state.classroom.keeping != Keeping::Doubtful || !page.state.is_changed() {
        return Html::default();
    }
    let dismiss = act(page, "dismiss", ClassroomAction::SetKeeping(Keeping::Likely)).only_icon(Icon::CLOSE);
    html! { <div class="keeping tools"><p>{ page.say("work-may-not-last") }</p>{ export_button(page).view() }{ dismiss.view() }</div> }
}

pub fn export_button(page: &Page) -> Button {
    button(page.say("export"), page.on(Action::Classroom(ClassroomAction::Export))).icon(Icon::DOWNLOAD)
}

fn entry(page: &Page, draft: &Draft) -> Html {
    let classroom = &page.state.classroom;
    let listed = classroom.catalogue.course.iter().find(|entry| Some(&*entry.id) == draft.origin.built_in());
    let title = match (listed, &draft.origin.work) {
        (Some(entry), _) => entry.title.clone(),
        _ if !draft.title.is_empty() => draft.title.clone(),
        (None, Some(_)) => page.say("shared-program"),
        (None, None) => page.say("own-program"),
    };
    let is_open = classroom.notebook.current() == Some(&draft.id);
    let time = browser::format_time(draft.saved_ms as f64);
    let open = page.on(Action::Classroom(ClassroomAction::OpenDraft(draft.origin.clone(), draft.id.clone())));
    let (question, id, send) = (
        say!(page.wording, "draft-delete-question", title = &title, time = &time),
        draft.id.clone(),
        page.send.clone(),
    );
    let delete = move |_| {
        if web_sys::window().is_some_and(|window| window.confirm_with_message(&question) == Ok(true)) {
            send.emit(Action::Classroom(ClassroomAction::DeleteDraft(id.clone())));
        }
    };
    html! {
        <li>
            { button(title, open).class("draft").view() }
            <span class="muted">{ if is_open { page.say("draft-open") } else { time } }</span>
            { button(page.say("draft-delete"), delete.into()).only_icon(Icon::DELETE).class("quiet").enabled(!is_open).view() }
        </li>
    }
}

fn opener(page: &Page, id: &'static str, multiple: bool) -> Html {
    let send = page.send.clone();
    let open = move |chosen| {
        let send = send.clone();
        let action = |files| Action::Classroom(ClassroomAction::OpenFiles(files));
        spawn_local(async move { send.emit(read(chosen).await.map_or_else(Action::alert, action)) });
    };
    let (button, input) = chooser(id, page.say(id), multiple, open.into());
    html! { <>{ button.icon(Icon::UPLOAD).view() }{ input }</> }
}

async fn read(chosen: Vec<web_sys::File>) -> Result<Files, crate::finding::Text> {
    if chosen.iter().map(|file| file.size()).sum::<f64>() > limits::LESSON as f64 {
        return Err(too_large());
    }
    let mut files = Files::new();
    for file in chosen {
        let content = content_of(&file).await.ok_or_else(|| text!("file-unreadable", name = file.name()))?;
        files.insert(file.name(), Content(content.into()));
    }
    Ok(files)
}

fn address_form(page: &Page) -> Html {
    let node = NodeRef::default();
    let input = node.clone();
    let onsubmit = page.send.reform(move |event: SubmitEvent| {
        event.prevent_default();
        let address = input.cast::<HtmlInputElement>().map(|input| input.value().trim().to_owned()).unwrap_or_default();
        Action::Classroom(ClassroomAction::Open(Link { lesson: Some(Source::Address(address)), work: None }))
    });
    html! {
        <form {onsubmit}>
            <label for="lesson-address">{ page.say("own-lesson-address") }</label>
            <div class="actions">
                <input ref={node} id="lesson-address" type="url" required=true placeholder="https://…/lesson.md" />
                <button type="submit">{ page.say("own-lesson-open") }</button>
            </div>
        </form>
    }
}

fn offline(page: &Page) -> Html {
    let offline = &page.state.classroom.offline;
    let status = match offline {
        Offline::Impossible => return html! { <p>{ page.say("offline-impossible") }</p> },
        Offline::Possible => {
            let pieces = crate::assets::bundles().into_iter().flat_map(|bundle| bundle.pieces);
            say!(
                page.wording,
                "offline-about",
                megabytes = pieces.map(|piece| piece.packed).sum::<u64>().div_ceil(1_000_000)
            )
        }
        Offline::Fetching { percent } => say!(page.wording, "offline-fetching", percent = percent),
        Offline::Ready => page.say("offline-ready"),
        Offline::Failed(reason) => page.wording.text(reason),
    };
    let can_start = matches!(offline, Offline::Possible | Offline::Failed(_));
    html! {
        <div class="actions offline">
            { act(page, "offline-keep", ClassroomAction::KeepOffline).icon(Icon::DOWNLOAD).enabled(can_start).view() }
            <p role="status">{ status }</p>
        </div>
    }
}
