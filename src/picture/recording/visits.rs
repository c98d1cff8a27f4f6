//! Joins the ranks' stops at breakpoints into visits.

use crate::trace::variables::{Inspection, Stack};
use std::collections::BTreeMap;

/// The same visit of each rank to one line.
#[derive(Clone, Debug, PartialEq)]
pub struct Visit {
    /// Indices in [`Inspection::stops`], in the order of their ranks. There is at least one.
    pub stops: Vec<usize>,
    /// From 0.
    pub nth: usize,
    /// Tells the lines apart.
    pub line: usize,
}

/// In the order in which the slowest rank made them.
pub fn visits(inspection: &Inspection) -> Vec<Visit> {
    // For each line, and each visit to it: the most stops that any rank made before that.
    let mut lines: Vec<(&Stack, Vec<(usize, Visit)>)> = Vec::new();
    let mut index = 0;
    for of_rank in inspection.stops.chunk_by(|one, next| one.rank == next.rank) {
        let mut counts = BTreeMap::new();
        for (earlier, stop) in of_rank.iter().enumerate() {
            let (here, count) = (&stop.frames[0], lines.len());
            let is_here =
                |(first, _): &(&Stack, _)| (first.frames[0].line, &first.frames[0].file) == (here.line, &here.file);
            let line = lines.iter().position(is_here).unwrap_or(count);
            lines.extend((line == count).then_some((stop, Vec::new())));
            let (nth, visits) = (*counts.entry(line).and_modify(|nth| *nth += 1).or_insert(0), &mut lines[line].1);
            visits.extend((nth == visits.len()).then_some((0, Visit { stops: Vec::new(), nth, line })));
            visits[nth].0 = visits[nth].0.max(earlier);
            visits[nth].1.stops.push(index);
            index += 1;
        }
    }
    let ordered = lines.into_iter().flat_map(|(_, visits)| visits).map(|(time, visit)| ((time, visit.line), visit));
    ordered.collect::<BTreeMap<_, _>>().into_values().collect()
}
