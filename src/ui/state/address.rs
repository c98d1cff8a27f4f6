//! What the page's address asks for.

use super::{Effect, Notice, State};
use crate::limits;

/// The parameters of `index.html?lesson=reduce&ranks=4&embed=1`, as they were written.
#[derive(Clone, Debug, Default)]
pub struct Address {
    pub lesson: Option<String>,
    pub ranks: Option<String>,
    pub embed: Option<String>,
}

impl State {
    /// A faulty parameter gets a notice and its default.
    pub(super) fn arrive(&mut self, address: Address) -> Option<Effect> {
        let mut notice = None;
        self.is_embedded = address.embed.is_some_and(|embed| embed != "0");
        if let Some(text) = address.ranks {
            match text.parse() {
                Ok(ranks @ 1..=limits::RANKS) => self.ranks = ranks,
                _ => notice = Some(Notice::BadRanks { text, most: limits::RANKS }),
            }
        }
        let named = self.lessons.iter().find(|lesson| Some(&lesson.id) == address.lesson.as_ref());
        if let (None, Some(name)) = (named, address.lesson) {
            notice = Some(Notice::UnknownLesson { name });
        }
        let effect = self.open_lesson(named.or(self.lessons.first()).map(|lesson| lesson.id.clone()));
        self.notice = notice;
        effect
    }
}
