//! The project's files as tabs, and what can be done to them.

use super::Page;
use super::chooser::chooser;
use super::controls::{button, group, select, tabs};
use super::field::Field;
use super::icon::Icon;
use crate::language::Language;
use crate::ui::browser;
use crate::ui::state::{Action, File, ProjectAction};
use yew::prelude::*;

pub fn file_tabs(page: &Page) -> Html {
    let project = &page.state.project;
    let Some(file) = project.file() else { return Html::default() };
    let send = page.send.reform(Action::Project);
    let names = if project.is_renaming {
        html! {
            <div class="rename">
                <label for="file-name">{ page.say("file-name") }</label>
                <Field id="file-name" value={file.name.clone()} on_enter={send.reform(ProjectAction::Rename)} />
            </div>
        }
    } else {
        let names = project.files.iter().map(|file| file.name.clone()).collect();
        tabs(page.say("files"), names, project.active, send.reform(ProjectAction::Show))
    };
    let upload = page.send.clone();
    let (choose, input) =
        chooser("upload", page.say("file-upload"), true, (move |chosen| browser::upload(chosen, &upload)).into());
    let saved = file.clone();
    let act = |id, action| button(page.say(id), page.on(Action::Project(action)));
    let buttons = [
        act("file-add", ProjectAction::Add).ignoring_double_clicks().only_icon(Icon::PLUS),
        choose.only_icon(Icon::UPLOAD),
        button(page.say("file-download"), Callback::from(move |_| browser::download(&saved.name, &saved.bytes)))
            .only_icon(Icon::DOWNLOAD),
        act("file-rename", ProjectAction::StartRenaming).only_icon(Icon::RENAME),
        act("file-delete", ProjectAction::Delete)
            .ignoring_double_clicks()
            .only_icon(Icon::DELETE)
            .enabled(project.files.len() > 1),
        button(page.say("options"), page.on(Action::ToggleOptions))
            .icon(Icon::OPTIONS)
            .hint(page.say("options-hint"))
            .class("labelled")
            .pressed(page.state.shows_options),
    ];
    html! {
        <div class="file-bar">
            { names }
            { languages(page, file) }
            { group("tools", page.say("file-tools"), buttons) }
            { input }
        </div>
    }
}

/// For a student who pastes C++ or Python over a C program.
fn languages(page: &Page, file: &File) -> Html {
    let Some(chosen) = Language::ALL.iter().position(|&(language, _)| Some(language) == file.language()) else {
        return Html::default();
    };
    let names = Language::ALL.iter().map(|&(_, name)| name.to_owned()).collect();
    let choose = page.send.reform(|index: usize| Action::Project(ProjectAction::SetLanguage(Language::ALL[index].0)));
    select("languages", page.say("file-language"), names, chosen, choose)
}
