//! Merges the same mistake, made on many ranks or in many iterations, into one finding.

use crate::finding::{Bearing, Finding, Kind, Place, Severity};
use crate::limits;

#[derive(Default)]
pub struct Findings(Vec<Finding>);

impl Findings {
    pub fn add(&mut self, mut new: Finding) {
        let Some(known) = self.0.iter_mut().find(|known| is_same_mistake(known, &new)) else {
            if self.0.iter().filter(|known| known.severity == new.severity).count() < limits::FINDINGS {
                self.0.push(new);
            }
            return;
        };
        // The lowest rank words it, so that the report does not depend on who was first. It may do so again in full.
        if (first_rank(&new), known.details.len()) < (first_rank(known), new.details.len()) {
            std::mem::swap(known, &mut new);
        }
        // Only the places that it had before need a look, and after a swap those are few.
        let had = known.places.len();
        for place in new.places {
            if !known.places[..had].iter().any(|other| other.rank == place.rank && is_same_line(other, &place)) {
                known.places.push(place);
            }
        }
    }

    pub fn has_error(&self, kind: Kind) -> bool {
        self.0.iter().any(|finding| finding.kind == kind && finding.severity == Severity::Error)
    }

    /// The gravest first, and otherwise as they were found.
    pub fn into_sorted(mut self) -> Vec<Finding> {
        let is_whole = |finding: &&Finding| finding.bearing != Bearing::Partial;
        let told: Vec<Kind> = self.0.iter().filter(is_whole).map(|finding| finding.kind).collect();
        self.0.retain(|finding| is_whole(&finding) || !told.contains(&finding.kind));
        if self.has_error(Kind::ProgramError) {
            let causes = self.0.iter_mut().filter(|finding| finding.bearing == Bearing::MayCauseFailure);
            causes.for_each(|finding| finding.severity = Severity::Error);
        }
        self.0.sort_by_key(|finding| finding.severity);
        self.0
    }
}

fn is_same_mistake(one: &Finding, other: &Finding) -> bool {
    let covers = |one: &Finding, other: &Finding| {
        other.places.iter().all(|place| one.places.iter().any(|known| is_same_line(known, place)))
    };
    // These name a feature, and one line can use several.
    let names_a_feature = matches!(one.kind, Kind::Unsupported | Kind::OldName);
    one.text.id == other.text.id
        && one.severity == other.severity
        && (!names_a_feature || one.text == other.text)
        && covers(one, other)
        && covers(other, one)
}

fn is_same_line(one: &Place, other: &Place) -> bool {
    one.line == other.line && one.file == other.file
}

fn first_rank(finding: &Finding) -> Option<u32> {
    Some(finding.places.first()?.rank?.0)
}
