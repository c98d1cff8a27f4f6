//! The page's frame: code on the left, picture on the right, time below.

use super::{Page, file_tabs, findings, notice, options, output, prose, source, stage, stepper, toolbar};
use crate::ui::state::View;
use yew::prelude::*;

pub fn shell(page: &Page) -> Html {
    let state = page.state;
    let lesson = state.open().map(|lesson| html! { <div class="lesson">{ prose::markdown(&lesson.text) }</div> });
    let has_console = state.viewer.view != View::Output || state.run.recording.is_none();
    html! {
        <div class={classes!("lab", state.is_embedded.then_some("embedded"), state.is_enlarged.then_some("enlarged"))}>
            { toolbar::toolbar(page) }
            <main>
                <section class="work" aria-label={page.say("region-program")}>
                    { lesson.unwrap_or_default() }
                    { file_tabs::file_tabs(page) }
                    { options::options(page) }
                    { source::source(page) }
                    { if has_console { output::console(page) } else { Html::default() } }
                </section>
                <section class="results" aria-label={page.say("region-results")}>
                    <div class="scroller">
                        { findings::findings(page) }
                        { stage::stage(page) }
                    </div>
                    { stepper::stepper(page) }
                </section>
            </main>
            { notice::notice(page) }
        </div>
    }
}
