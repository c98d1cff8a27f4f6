//! Where the program runs: the button in the top bar, and the panel that it opens.

use super::controls::{self, button, group, select};
use super::icon::Icon;
use super::{Page, prose};
use crate::cluster::Cluster;
use crate::finding::Text;
use crate::request::DEFAULT_THREADS;
use crate::ui::state::{Action, MachineAction};
use yew::prelude::*;

fn name(page: &Page, is_simulated: bool) -> String {
    page.say(if is_simulated { "machine-simulated" } else { "machine-own" })
}

pub fn machine_button(page: &Page) -> Html {
    let is_simulated = page.state.simulated().is_some();
    html! {
        <button type="button" class={classes!("machine-button", is_simulated.then_some("simulated"))} title={page.say("machine-hint")}
            aria-expanded={controls::truth(page.state.machine.is_open)} onclick={page.on(Action::Machine(MachineAction::Toggle))}>
            <span>{ name(page, is_simulated) }</span>{ Icon::OPEN.view() }
        </button>
    }
}

pub fn machine_panel(page: &Page) -> Html {
    let (machine, simulated) = (&page.state.machine, page.state.simulated());
    if !machine.is_open {
        return Html::default();
    }
    let act = |label, action| button(label, page.on(Action::Machine(action)));
    let switch = [false, true]
        .map(|is_on| act(name(page, is_on), MachineAction::Simulate(is_on)).pressed(is_on == simulated.is_some()));
    let (text, fault) = machine.threads_field();
    let type_in = page.send.reform(|text| Action::Machine(MachineAction::TypeThreads(text)));
    let threads =
        controls::entry("threads", page.say("threads"), text, DEFAULT_THREADS.to_string(), fault.is_some(), type_in);
    let fault = machine.fault().map(|fault| prose::message(&page.wording.text(&Text::of(&fault))));
    let about = page.say(if simulated.is_some() { "machine-simulated-idea" } else { "machine-own-idea" });
    html! {
        <section class="machine entries" aria-label={page.say("machine-hint")}>
            { group("choice", page.say("machine-hint"), switch) }
            { simulated.map(|cluster| figures(page, cluster)).unwrap_or_default() }
            { threads }
            <p class={if fault.is_some() { "fault" } else { "muted" }} role="status">{ fault.unwrap_or_else(|| about.into()) }</p>
            { act(page.say("dismiss"), MachineAction::Toggle).only_icon(Icon::CLOSE).class("quiet").view() }
        </section>
    }
}

fn figures(page: &Page, cluster: Cluster) -> Html {
    let chosen = Cluster::NAMED.iter().position(|(_, named)| *named == cluster);
    let names = Cluster::NAMED.map(|(name, _)| name).into_iter().chain(chosen.is_none().then_some("custom"));
    let names = names.map(|name| page.say(&format!("machine-named-{name}"))).collect();
    let choose =
        move |nth: usize| Action::Machine(MachineAction::Choose(Cluster::NAMED.get(nth).map_or(cluster, |it| it.1)));
    let menu = select(
        "machines",
        page.say("machine-named"),
        names,
        chosen.unwrap_or(Cluster::NAMED.len()),
        page.send.reform(choose),
    );
    let field = |(nth, (name, ..)): (usize, (&'static str, f64, f64, f64))| {
        let (text, fault) = page.state.machine.figure(nth);
        let type_in = page.send.reform(move |text| Action::Machine(MachineAction::TypeFigure(nth, text)));
        controls::entry(name, page.say(&format!("figure-{name}")), text, String::new(), fault.is_some(), type_in)
    };
    std::iter::once(menu).chain(cluster.figures().into_iter().enumerate().map(field)).collect()
}
