//! The form of a study, its progress, and its plot.

use super::controls::{self, Button, button, group, select};
use super::figure::Figure;
use super::icon::Icon;
use super::outdated::outdated;
use super::{Page, prose};
use crate::job::Lab;
use crate::picture::Subject;
use crate::picture::study::Kind;
use crate::say;
use crate::ui::browser;
use crate::ui::state::study::{COLLECTIVES, Channel, Field, StudyAction, table};
use crate::ui::state::{Action, RunAction};
use yew::prelude::*;

fn act(page: &Page, id: &str, action: StudyAction) -> Button {
    button(page.say(id), page.on(Action::Study(action)))
}

pub fn study(page: &Page) -> Html {
    let studies = &page.state.run.studies;
    let kind = studies.form.kind;
    let kinds = [Kind::Strong, Kind::Weak, Kind::PingPong, Kind::Collective]
        .map(|other| act(page, other.id(), StudyAction::Choose(other)).pressed(other.id() == kind.id()));
    let start = match studies.progress() {
        Some(_) => button(page.say("stop"), page.on(Action::Run(RunAction::Stop))).icon(Icon::STOP),
        None => {
            let start = page.on(Action::Run(RunAction::StartStudy { cores: Lab::cores() }));
            let start = button(page.say(if kind == Kind::Strong { "sweep-start" } else { "study-start" }), start);
            start.icon(Icon::PLAY).enabled(page.state.run.progress.is_none())
        }
    };
    let shown = studies.shown();
    let note = match (&studies.fault, studies.progress()) {
        (Some(fault), _) => html! { <p class="fault" role="alert">{ prose::message(&page.wording.text(fault)) }</p> },
        (_, Some((done, count))) => {
            let label = say!(page.wording, "study-progress", done = done, count = count);
            html! { <p class="muted"><progress max={count.to_string()} value={done.to_string()} aria-label={label.clone()} />{ label }</p> }
        }
        _ if shown.is_empty() => html! { <p class="muted">{ page.say(&format!("{}-idea", kind.id())) }</p> },
        _ => Html::default(),
    };
    let subject = Subject::Studies(shown.clone(), studies.form.look());
    html! {
        <section class="study" aria-label={page.say("study")}>
            <div class="entries">
                <h2>{ page.say("study") }</h2>
                { group("choice", page.say("study"), kinds) }
            </div>
            <div class="entries">{ fields(page) }{ start.ignoring_double_clicks().class("start").view() }{ note }</div>
            if !shown.is_empty() {
                <div class="figure-tools">{ looks(page) }{ outdated(page, page.state.is_study_outdated()) }</div>
                <Figure {subject} wording={page.wording.clone()} send={page.send.clone()} />
            }
        </section>
    }
}

fn fields(page: &Page) -> Vec<Html> {
    let (form, setup) = (&page.state.run.studies.form, page.state.setup_for_study().unwrap_or_default());
    let planner = page.state.planner(&setup, Lab::cores());
    let field = |id, label, field| {
        let type_in = page.send.reform(move |text| Action::Study(StudyAction::Type(field, text)));
        controls::entry(id, page.say(label), form.text(field).into(), planner.usual(field), false, type_in)
    };
    let menu = |id, names: Vec<String>, chosen, action: fn(usize) -> StudyAction| {
        let menu = select(id, page.say(id), names, chosen, page.send.reform(move |nth| Action::Study(action(nth))));
        html! { <label>{ page.say(id) }{ menu }</label> }
    };
    let is_given = |field| !form.text(field).trim().is_empty();
    let counts = if form.kind.is_scaling() && is_given(Field::Threads) { "study-cores" } else { "ranks" };
    let (counts, bytes) =
        (field("study-counts", counts, Field::Counts), || field("study-sizes", "study-bytes", Field::Sizes));
    if form.kind == Kind::PingPong {
        return vec![bytes()];
    }
    if !form.kind.is_scaling() {
        let (names, axes) = (COLLECTIVES.map(|it| it.0.into()), ["ranks", "study-message-size"].map(|id| page.say(id)));
        let axis = |nth| StudyAction::Choose([Kind::Collective, Kind::CollectiveBySize][nth]);
        let call = menu("study-call", names.into(), form.collective, StudyAction::SetCollective);
        return vec![call, menu("study-against", axes.into(), form.kind.is_over_sizes().into(), axis), counts, bytes()];
    }
    let sizes =
        field("study-sizes", if form.kind == Kind::Weak { "study-size-per-core" } else { "study-sizes" }, Field::Sizes);
    let mut fields = vec![counts, field("study-threads", "threads", Field::Threads), sizes];
    if is_given(Field::Sizes) {
        let channels = Channel::ALL.map(|(_, id)| page.say(id)).into();
        fields.push(menu("study-channel", channels, form.channel as usize, |nth| {
            StudyAction::SetChannel(Channel::ALL[nth].0)
        }));
        fields.push(field("study-pattern", "study-pattern", Field::Pattern));
        let powers = ["n", "n²", "n³"].map(String::from).into();
        fields.extend(
            (form.kind == Kind::Weak).then(|| menu("study-growth", powers, form.growth, StudyAction::SetGrowth)),
        );
    }
    // Yew matches a list from its end, so a new field would take the place of the one that is being typed in.
    fields.resize(6, Html::default());
    fields
}

fn looks(page: &Page) -> Html {
    let studies = &page.state.run.studies;
    let (look, shown) = (studies.form.look(), studies.shown());
    let measures = studies.form.kind.measures().iter().enumerate();
    let measures =
        measures.map(|(nth, &it)| act(page, it.id(), StudyAction::SetMeasure(nth)).pressed(it == look.measure));
    let log = act(page, "study-log", StudyAction::ToggleLog).pressed(look.is_log);
    let keep = act(page, "study-keep", StudyAction::ToggleKept).hint(page.say("study-keep-hint"));
    let drop = (shown.len() > 1).then(|| act(page, "study-drop", StudyAction::DropOthers));
    let save = button("CSV".into(), Callback::from(move |_| browser::download("study.csv", table(&shown).as_bytes())));
    let save = save.icon(Icon::DOWNLOAD).hint(page.say("study-csv"));
    let versions = [Some(keep.pressed(studies.is_newest_kept())), drop, Some(save)].into_iter().flatten();
    html! { <>{ group("tools", page.say("picture-controls"), measures.chain([log])) }{ group("tools", page.say("study-keep"), versions) }</> }
}
