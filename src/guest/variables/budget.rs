//! Decides which visits a rank records, and how much of each variable.

use crate::limits;
use crate::trace::variables::Stack;
use std::collections::BTreeMap;

/// Of one variable, once half of a rank's share is used.
const FEWEST_ELEMENTS: usize = 16;
/// A share has room for so many variables of full length.
const LONG_VARIABLES: usize = 16;
/// The name and the type of a variable take as much room as so many values.
const WEIGHT_OF_A_NAME: usize = 3;

/// One rank's share of the values that may be recorded.
pub struct Budget {
    allowed: usize,
    left: usize,
    elements: usize,
    /// By site or line.
    visits: BTreeMap<(u32, u32), u64>,
}

impl Budget {
    pub fn for_steps(ranks: u32) -> Budget {
        Budget::new(limits::STEP_VALUES / ranks as usize, limits::STEP_ELEMENTS)
    }

    pub fn for_stops(ranks: u32) -> Budget {
        Budget::new(limits::STOP_VALUES / ranks as usize, limits::STOP_ELEMENTS)
    }

    fn new(allowed: usize, elements: usize) -> Budget {
        let elements = elements.min(allowed / LONG_VARIABLES).max(FEWEST_ELEMENTS);
        Budget { allowed, left: allowed, elements, visits: BTreeMap::new() }
    }

    /// How many values of each variable a rank's last stack gets, and its first ones.
    pub fn most_elements(&self) -> usize {
        self.elements
    }

    /// Counts a call from a site. If it is to be recorded, gives the number of values for each variable.
    ///
    /// After the first calls from a site, those with a round number are recorded, so that a long loop is seen throughout.
    pub fn step(&mut self, site: u32) -> Option<usize> {
        let visit = self.count((site, 0));
        let is_round = visit.is_multiple_of(10u64.pow(visit.ilog10()));
        self.room(visit).filter(|_| visit <= limits::STEP_VISITS || is_round)
    }

    /// The same for a breakpoint, which records its first visits without a gap.
    pub fn stop(&mut self, file: u32, line: u32) -> Option<usize> {
        let visit = self.count((file, line));
        self.room(visit).filter(|_| visit <= limits::STOP_VISITS)
    }

    pub fn spend(&mut self, stack: &Stack) {
        let variables = stack.frames.iter().flat_map(|frame| &frame.variables).chain(stack.globals.iter().flatten());
        let weight: usize = variables.map(|variable| WEIGHT_OF_A_NAME + variable.content.weight()).sum();
        self.left = self.left.saturating_sub(weight + WEIGHT_OF_A_NAME * stack.frames.len());
    }

    fn count(&mut self, place: (u32, u32)) -> u64 {
        *self.visits.entry(place).and_modify(|visits| *visits += 1).or_insert(1)
    }

    /// A first visit always finds some, so that no loop takes all from the lines after it.
    fn room(&self, visit: u64) -> Option<usize> {
        let elements = if self.left > self.allowed / 2 { self.elements } else { FEWEST_ELEMENTS };
        (self.left > 0 || visit == 1).then_some(elements)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_loop_is_recorded_at_first_and_then_at_round_numbers() {
        let mut budget = Budget::for_steps(4);
        let late: Vec<u64> =
            (1..=2500).filter(|_| budget.step(7).is_some()).skip(limits::STEP_VISITS as usize).collect();
        assert_eq!(late, [200, 300, 400, 500, 600, 700, 800, 900, 1000, 2000]);
    }

    #[test]
    fn a_spent_share_still_records_the_first_visit_of_each_line() {
        let mut budget = Budget { left: 0, ..Budget::for_stops(1024) };
        assert_eq!([1, 1, 2].map(|line| budget.stop(0, line)), [Some(FEWEST_ELEMENTS), None, Some(FEWEST_ELEMENTS)]);
    }
}
