//! The way through the course: the lesson menu, the open lesson's text, and the language menu.

use super::act;
use crate::course::link::Link;
use crate::say;
use crate::ui::components::controls::{group, select};
use crate::ui::components::icon::Icon;
use crate::ui::components::{Page, prose};
use crate::ui::state::Action;
use crate::ui::state::classroom::{ClassroomAction, Listed};
use yew::prelude::*;

pub fn lesson_menu(page: &Page) -> Html {
    let classroom = &page.state.classroom;
    let (mut number, mut choices) = (0, Vec::new());
    let mut offer = |Listed { link, title, is_exercise, is_passed }| {
        number += usize::from(!is_exercise);
        let label = match (is_exercise, is_passed) {
            (false, _) => format!("{number} · {title}"),
            (true, true) => format!("\u{2003}✓ {}", say!(page.wording, "menu-exercise-passed", title = title)),
            (true, false) => format!("\u{2003}{}", say!(page.wording, "menu-exercise", title = title)),
        };
        choices.push((label, link));
    };
    classroom.menu().into_iter().for_each(&mut offer);
    choices.push((page.say("own-program"), Link::default()));
    let chosen = choices.iter().position(|(_, link)| link == classroom.destination()).unwrap_or(choices.len());
    if chosen == choices.len() {
        let title = classroom.prose().map_or_else(|| page.say("shared-program"), |prose| prose.title.clone());
        let is_passed = classroom.lesson_name().is_some_and(|name| classroom.has_passed(name));
        choices.push((if is_passed { format!("✓ {title}") } else { title }, classroom.origin.clone()));
    }
    let (labels, links): (Vec<_>, Vec<_>) = choices.into_iter().unzip();
    let open =
        move |index: usize| Action::Classroom(ClassroomAction::Open(links.get(index).cloned().unwrap_or_default()));
    select("lessons", page.say("lesson"), labels, chosen, page.send.reform(open))
}

pub fn lesson_text(page: &Page) -> Html {
    let (state, classroom) = (page.state, &page.state.classroom);
    let start_over = state.is_changed().then(|| {
        act(page, "start-over", ClassroomAction::StartOver)
            .icon(Icon::REPLAY)
            .hint(page.say("start-over-hint"))
            .class("start-over")
    });
    let buttons: Vec<_> = start_over.into_iter().chain(next_button(page)).collect();
    let tools =
        if buttons.is_empty() { Html::default() } else { group("tools lesson-tools", page.say("lesson"), buttons) };
    match classroom.prose() {
        Some(prose) => html! {
            <section class="lesson" tabindex="0" aria-label={page.say("lesson")} key={classroom.visit}>
                { prose::markdown(&prose.text) }
                { tools }
            </section>
        },
        None => html! { <div class="own-tools">{ tools }</div> },
    }
}

/// An embed shows one lesson only.
pub(super) fn next_button(page: &Page) -> Option<crate::ui::components::controls::Button> {
    let classroom = &page.state.classroom;
    let mut rest = classroom.menu().into_iter().skip_while(|entry| entry.link.lesson != classroom.origin.lesson);
    let next = rest.nth(1).filter(|_| !page.state.is_embedded)?;
    let id = if next.is_exercise { "next-exercise" } else { "next-lesson" };
    Some(
        act(page, id, ClassroomAction::Open(next.link))
            .ignoring_double_clicks()
            .icon(Icon::NEXT)
            .class("onward")
            .hint(next.title),
    )
}

pub fn language_menu(page: &Page) -> Html {
    let catalogue = &page.state.classroom.catalogue;
    let (tags, names): (Vec<_>, Vec<_>) = catalogue.languages.iter().cloned().unzip();
    let Some(chosen) = tags.iter().position(|tag| *tag == catalogue.language) else { return Html::default() };
    let choose = move |index: usize| {
        Action::Classroom(ClassroomAction::ChooseLanguage(tags.get(index).cloned().unwrap_or_default()))
    };
    select("page-language", page.say("page-language"), names, chosen, page.send.reform(choose))
}
