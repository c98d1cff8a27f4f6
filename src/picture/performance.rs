//! Where the time of a run on this computer went.

use super::geometry::{Rect, at};
use super::shape::{Font, Shape};
use super::{Picture, Sheet, values};
use crate::mpi::Rank;
use crate::mpi::abi::Trait;
use crate::say;

/// Each rank's time between `MPI_Init` and `MPI_Finalize`, split into its own work and its time inside MPI.
pub fn load(sheet: &Sheet) -> Picture {
    let Sheet { recording, wording, .. } = sheet;
    let mut shares = vec![(0.0, 0.0); recording.lanes.len()];
    for pair in recording.report.calls.windows(2).filter(|pair| pair[0].rank == pair[1].rank) {
        let (call, end) = (&pair[1], recording.end_ms(&pair[1]));
        if let Some((computing, inside)) =
            shares.get_mut(call.rank.0 as usize).filter(|_| !call.traits.has(Trait::Initialises))
        {
            *computing += (call.start_ms - recording.end_ms(&pair[0])).max(0.0);
            *inside += if call.name == "MPI_Finalize" { 0.0 } else { end - call.start_ms };
        }
    }
    let mut picture = Picture::titled(say!(wording, "load-title"), sheet.width);
    picture.facts.extend(sheet.simulated_fact());
    let longest = shares.iter().map(|(computing, inside)| computing + inside).fold(1e-3, f64::max);
    let (left, pitch) = (sheet.label_width(), (240.0 / shares.len() as f64).clamp(19.0, 32.0));
    let scale = (sheet.width - left - 120.0) / longest;
    for (rank, &(computing, inside)) in (0..).map(Rank).zip(&shares) {
        let y = picture.height + pitch / 2.0;
        let own = Rect::new(left, y - pitch * 0.34, computing * scale, pitch * 0.68);
        let waiting = Rect { x: own.right(), width: inside * scale, ..own };
        let [computing, inside] = [computing, inside].map(|time| values::duration(wording, time));
        picture.add_rank_label(sheet, y, pitch - 2.0, rank);
        picture.add(Shape::rect(waiting, 2.0, "waiting").of(rank));
        picture.add(Shape::rect(own, 2.0, "solid").of(rank));
        picture.add(Shape::text(at(waiting.right() + 8.0, y), Font::SMALL, "muted", format!("{computing} + {inside}")));
        picture.description.push(say!(wording, "describe-load", rank = rank.0, computing = computing, inside = inside));
        picture.height += pitch;
    }
    picture.add_legend(&[("solid", say!(wording, "legend-computing")), ("waiting", say!(wording, "legend-waiting"))]);
    picture
}
