//! Where a run's bytes and time went.

use super::geometry::{Rect, at};
use super::shape::{Font, Shape};
use super::{Picture, Sheet, values};
use crate::mpi::Rank;
use crate::mpi::abi::Trait;
use crate::say;

/// A table of who sent how much of the program's data to whom.
pub fn traffic(sheet: &Sheet) -> Picture {
    let Sheet { recording, wording, .. } = sheet;
    let ranks = recording.lanes.len();
    let mut bytes = vec![0; ranks * ranks];
    let mut messages = 0;
    for call in recording.report.calls.iter().filter(|call| !call.buffers.is_empty()) {
        for message in call.sent.iter().filter(|message| (message.peer.0 as usize) < ranks) {
            bytes[call.rank.0 as usize * ranks + message.peer.0 as usize] += message.bytes;
            messages += 1;
        }
    }
    let mut picture = Picture::titled(say!(wording, "traffic-title"), sheet.width);
    picture.facts = vec![say!(wording, "fact-messages", count = messages), values::size(wording, bytes.iter().sum())];
    let (left, most) = (48.0, bytes.iter().copied().max().unwrap_or(0));
    let width = ((sheet.width - left - 4.0) / ranks as f64).min(if ranks > 8 { 56.0 } else { 72.0 });
    let height = width.min(if ranks > 8 { 20.0 } else { 32.0 }).min(480.0 / ranks as f64);
    let cell = |from: usize, to: usize| Rect::new(left + to as f64 * width, 42.0 + from as f64 * height, width, height);
    picture.add(Shape::text(at(left, 8.0), Font::STRONG, "heading", say!(wording, "traffic-to")));
    picture.add(Shape::text(at(0.0, 29.0), Font::STRONG, "heading", say!(wording, "traffic-from")));
    picture.add(Shape::rect(cell(0, 0).joined(cell(ranks - 1, ranks - 1)), 4.0, "group"));
    for rank in (0..ranks).step_by((19.0 / height).ceil() as usize) {
        picture.add(Shape::badge(at(cell(0, rank).centre().x, 29.0), 9.0, Rank(rank as u32)));
        picture.add(Shape::badge(at(left - 15.0, cell(rank, 0).centre().y), 9.0, Rank(rank as u32)));
    }
    for (from, row) in bytes.chunks(ranks).enumerate() {
        for (to, &amount) in row.iter().enumerate().filter(|(_, amount)| **amount > 0) {
            let (rect, strength) = (cell(from, to).grown(-height / 20.0), 12 + amount * 43 / most);
            picture.add(Shape::rect(rect, height / 8.0, "amount").with("fill-opacity", format!("{strength}%")));
            if width >= 44.0 {
                picture.add(Shape::text(rect.centre(), Font::SMALL, "middle", values::size(wording, amount)));
            }
        }
        let sent = row.iter().enumerate().filter(|(_, amount)| **amount > 0);
        let list: Vec<_> = sent.map(|(to, &amount)| format!("{to}: {}", values::size(wording, amount))).collect();
        picture.description.push(say!(
            wording,
            "describe-traffic",
            rank = from,
            count = list.len(),
            list = list.join(", ")
        ));
    }
    picture.height = cell(ranks, 0).y + 2.0;
    if most > 0 {
        picture.add_legend(&[("amount", say!(wording, "legend-traffic", most = values::size(wording, most)))]);
    }
    picture
}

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
