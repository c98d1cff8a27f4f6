//! Where a class's files are dropped or chosen. `www/page/class.js` is the other half.

use crate::say;
use crate::text;
use crate::ui::components::Page;
use crate::ui::components::controls::button;
use crate::ui::components::icon::Icon;
use crate::ui::services::class;
use crate::ui::state::Action;
use crate::ui::state::class::ClassAction;
use js_sys::Promise;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use yew::prelude::*;

#[wasm_bindgen(js_namespace = page_glue)]
extern "C" {
    /// Gives the pairs of a path and a file that the event brings.
    #[wasm_bindgen(js_name = filesIn)]
    fn files_in(event: &Event) -> Promise;
    #[wasm_bindgen(js_name = clickOn)]
    fn click_on(id: &str);
}

pub fn intake(page: &Page) -> Html {
    let classroom = &page.state.classroom;
    let Some(lesson) = classroom.lesson.clone().filter(|_| classroom.exercise().is_some()) else {
        return html! { <p>{ page.say("class-no-exercise") }</p> };
    };
    let about = say!(page.wording, "class-drop", title = &lesson.prose.title);
    let (source, send) = (classroom.origin.lesson.clone(), page.send.clone());
    let onchange = Callback::from(move |event: Event| {
        let (files, source, lesson, send) = (files_in(&event), source.clone(), lesson.clone(), send.clone());
        spawn_local(async move {
            let pile = match JsFuture::from(files).await {
                Ok(files) => class::gather(source, lesson, files.unchecked_into()).await,
                Err(_) => Err(text!("class-empty")),
            };
            match pile {
                Ok(pile) => class::start(pile, 0, &send),
                Err(fault) => send.emit(Action::Class(ClassAction::Stop(Some(fault)))),
            }
        });
    });
    let choose = |id: &'static str, icon| button(page.say(id), (move |_| click_on(id)).into()).icon(icon).view();
    html! {
        <div class="actions intake" {onchange}>
            <p>{ about }</p>
            { choose("class-files", Icon::UPLOAD) }{ choose("class-folder", Icon::FOLDER) }
            <input id="class-files" type="file" multiple=true hidden=true />
            <input id="class-folder" type="file" webkitdirectory=true hidden=true />
        </div>
    }
}
