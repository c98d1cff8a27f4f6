//! What the editor shows over a name: its value on each rank, at the moment on show.

use super::Page;
use crate::picture::variables::{Moment, Table, spelled, stacks_at};
use crate::picture::{Recording, Reveal};
use crate::say;
use crate::wording::Wording;
use std::rc::Rc;

/// Characters of a value.
const ROOM: usize = 48;

#[derive(Clone, PartialEq)]
pub struct Hover {
    recording: Rc<Recording>,
    moment: Moment,
    wording: Rc<Wording>,
}

impl Hover {
    /// `None` where the values no longer belong to the text, or would give a result away.
    pub fn of(page: &Page) -> Option<Hover> {
        let state = page.state;
        let is_open = !state.is_outdated() && !state.is_predicting() && state.viewer.focus.reveal != Reveal::Nothing;
        let recording = state.run.recording.clone().filter(|_| is_open)?;
        let is_at_error = !recording.report.variables.ends.is_empty() && !state.viewer.has_left_finding;
        let moment =
            if is_at_error && !matches!(state.moment(), Moment::Visit(_)) { Moment::End } else { state.moment() };
        Some(Hover { recording, moment, wording: page.wording.clone() })
    }

    /// A title, and then the ranks and their value in turn. Empty if no rank sees such a variable.
    pub fn texts(&self, name: &str) -> Vec<String> {
        let (stacks, wording) = (stacks_at(&self.recording, self.moment), &*self.wording);
        let table = Table::new(&stacks, wording);
        let Some((section, row)) = table.find(name) else { return Vec::new() };
        let places = table
            .sections
            .iter()
            .find(|other| other.depth == section.depth.max(1))
            .map(|it| it.heading.groups(&table.ranks).0);
        let places: Vec<String> = places.iter().flatten().map(|place| spelled(place.content, ROOM, wording)).collect();
        let (groups, others) = row.groups(&table.ranks);
        let mut texts = vec![format!("{} {name} · {} · {}", row.type_name, section.heading.name, places.join(", "))];
        texts.extend(
            groups.iter().flat_map(|group| [wording.ranks(&group.ranks), spelled(group.content, ROOM, wording)]),
        );
        texts.extend((!others.is_empty()).then(|| say!(wording, "variables-others", count = others.len())));
        texts
    }
}
