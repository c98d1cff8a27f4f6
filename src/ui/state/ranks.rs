//! The rank count. It counts as soon as it is typed, and a short program runs again once it is entered.

use super::{Effect, Notice, RunAction, State};
use crate::limits;

#[derive(Clone, Debug)]
pub enum RanksAction {
    Set(u32),
    Type(String),
    /// The typing has ended.
    Enter,
}

pub fn parse_ranks(text: &str) -> Result<u32, Notice> {
    let ranks = text.trim().parse().ok().filter(|ranks| (1..=limits::SIMULATED_RANKS).contains(ranks));
    ranks.ok_or_else(|| Notice::BadRanks { text: text.into(), most: limits::SIMULATED_RANKS })
}

impl State {
    pub(super) fn apply_to_ranks(&mut self, action: RanksAction) -> Option<Effect> {
        self.notice.take_if(|notice| matches!(notice, Notice::BadRanks { .. }));
        match action {
            RanksAction::Set(ranks) => self.typed_ranks = Some(ranks.to_string()),
            RanksAction::Type(text) => {
                match parse_ranks(&text) {
                    Ok(ranks) => self.ranks = ranks,
                    Err(_) if text.is_empty() => {}
                    Err(notice) => self.notice = Some(notice),
                }
                self.typed_ranks = Some(text);
                return None;
            }
            RanksAction::Enter => {}
        }
        self.typed_ranks.as_ref()?;
        self.enter_ranks().map_err(|notice| self.notice = Some(notice)).ok()?;
        let should_run = !self.has_setup(&self.run.started.setup) && self.is_cheap_to_repeat();
        if should_run { self.apply_to_run(RunAction::Start) } else { None }
    }

    /// Bad text stays in the field.
    pub(super) fn enter_ranks(&mut self) -> Result<(), Notice> {
        self.ranks = self.typed_ranks.as_deref().map_or(Ok(self.ranks), parse_ranks)?;
        self.typed_ranks = None;
        Ok(())
    }
}
