//! The page's frame: code on the left, picture on the right, time below.

use super::{
    Page, class, file_tabs, findings, machine, notice, options, output, source, stage, stepper, toolbar, variables,
};
use crate::ui::components::classroom;
use crate::ui::state::View;
use yew::prelude::*;

pub fn shell(page: &Page) -> Html {
    let state = page.state;
    let has_console = (state.viewer.view != View::Output || state.run.recording.is_none()) && !state.is_predicting();
    html! {
        <div class={classes!("lab", state.is_embedded.then_some("embedded"), state.is_enlarged.then_some("enlarged"), state.is_predicting().then_some("predicting"))}>
            { toolbar::toolbar(page) }
            { machine::machine_panel(page) }
            { classroom::alert(page) }
            { class::shown_submission(page) }
            <main>
                <section class="work" aria-label={page.say("region-program")}>
                    { classroom::lesson_text(page) }
                    { file_tabs::file_tabs(page) }
                    { options::options(page) }
                    { source::source(page) }
                    { classroom::keeping(page) }
                    { if has_console { output::console(page) } else { Html::default() } }
                </section>
                <section class="results" aria-label={page.say("region-results")}>
                    <div class="scroller">
                        { classroom::exercise(page) }
                        if !state.is_predicting() { { findings::findings(page) }{ variables::last_variables(page, true) }{ stage::stage(page) }{ variables::last_variables(page, false) }{ stepper::timeline(page) } }
                    </div>
                    if !state.is_predicting() { { stepper::stepper(page) } }
                </section>
            </main>
            { notice::notice(page) }
            { classroom::dialog(page) }
        </div>
    }
}
