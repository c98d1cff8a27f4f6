//! One small component per file. Most are plain functions of the [`Page`], which keeps the download small.

pub mod chooser;
mod class;
mod classroom;
mod cluster;
pub mod controls;
mod drawing;
mod editor;
mod field;
mod figure;
mod file_tabs;
mod findings;
mod hidden;
mod hover;
pub mod icon;
mod machine;
mod notice;
mod options;
pub mod outdated;
mod output;
mod preview;
mod printed;
pub mod prose;
mod shell;
mod source;
mod stage;
mod stepper;
mod study;
mod threads;
mod toolbar;
mod variables;
mod visits;

pub use cluster::download_for_cluster;
pub use shell::shell;

use super::state::{Action, State};
use crate::wording::Wording;
use std::rc::Rc;
use yew::Callback;

/// What a component is drawn from, and how it answers.
pub struct Page<'a> {
    pub state: &'a State,
    pub wording: &'a Rc<Wording>,
    pub send: &'a Callback<Action>,
}

impl Page<'_> {
    /// A message without variables.
    pub fn say(&self, id: &str) -> String {
        self.wording.say(id, &[])
    }

    /// A handler that sends `action`, whatever the event.
    pub fn on<Event: 'static>(&self, action: Action) -> Callback<Event> {
        self.send.reform(move |_| action.clone())
    }
}
