//! Decides from the ranks' counts of work whether a program divides it.

use super::flow;
use crate::finding::Text;
use crate::job::Report;
use crate::text;
use serde::{Deserialize, Serialize};

/// A rank that does this share of the work has been spared nothing.
const NEARLY_ALL: f64 = 0.9;

#[derive(Clone, Copy)]
pub struct Load {
    has_own_parts: bool,
    busiest: usize,
    most: f64,
    total: f64,
}

/// How the solution divides one case.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Division {
    total: f64,
    /// The share of the whole work that an answer's busiest rank must stay below.
    limit: f64,
    /// The whole work is that of a run on one rank. It is not where each rank brings work of its own.
    is_fixed: bool,
}

impl Load {
    pub fn of(report: &Report) -> Load {
        let work = || report.ranks.iter().map(|rank| rank.work);
        let (busiest, most) = work().enumerate().max_by_key(|&(_, work)| work).unwrap_or_default();
        Load {
            has_own_parts: flow::has_own_parts(report),
            busiest,
            most: most as f64,
            total: work().map(|work| work as f64).sum(),
        }
    }
}

impl Division {
    /// `alone` is the solution on one rank. `None` if the solution itself does not divide this case.
    pub fn new(load: Load, alone: Option<Load>) -> Option<Division> {
        let alone = alone.map(|alone| alone.total).filter(|&alone| load.most < NEARLY_ALL * alone);
        let share = load.most / alone.unwrap_or(load.total).min(load.total).max(1.0);
        // An answer must gain a quarter of what the solution gains. That leaves room for uneven parts and for setting up.
        let limit = 1.0 - (1.0 - share) / 4.0;
        (load.most > 0.0 && share < NEARLY_ALL).then_some(Division {
            total: load.total,
            limit,
            is_fixed: alone.is_some(),
        })
    }

    /// Whether only the answer's own run on one rank can tell how much work there is.
    pub fn needs_lone_run(&self, load: Load, is_same_language: bool) -> bool {
        let is_like_solution = is_same_language && (load.total - self.total).abs() <= self.total / 10.0;
        self.is_fixed && !is_like_solution && !load.has_own_parts && load.most < self.limit * load.total
    }

    /// `alone` is the answer on one rank, if that was run and ended well.
    pub fn check(&self, load: Load, alone: Option<Load>, is_same_language: bool) -> Result<(), Text> {
        if load.total == 0.0 {
            return Err(text!("mark-no-work"));
        }
        if load.most >= self.limit * load.total {
            let percent = (100.0 * load.most / load.total) as u32;
            return Err(text!("mark-one-rank-works", rank = load.busiest, percent = percent));
        }
        // A loop that skips the other ranks' turns counts as many as one that repeats them, but gives a part of its own.
        if load.has_own_parts {
            return Ok(());
        }
        // A manager without workers does nothing on one rank, and then the solution is the measure.
        let alone = alone.map(|alone| alone.total).filter(|&alone| 2.0 * alone >= load.most);
        let whole = alone.or((self.is_fixed && is_same_language).then_some(self.total));
        match whole.filter(|whole| load.most >= self.limit * whole) {
            Some(whole) => {
                Err(text!("mark-work-repeated", rank = load.busiest, percent = (100.0 * load.most / whole) as u32))
            }
            None => Ok(()),
        }
    }
}
