//! Where the time of a simulated run went: computing, transferring and waiting, by rank and by source line.

use super::fold::Fold;
use super::geometry::{Rect, at};
use super::shape::{Font, Shape};
use super::{Pick, Picture, Sheet, values};
use crate::mpi::Rank;
use crate::say;
use crate::toolchain::source_text;
use crate::trace::profile::LineTimes;
use std::collections::BTreeMap;

/// The look of each kind of time, and the message that names it.
const KINDS: [(&str, &str); 3] =
    [("solid r2", "legend-computing"), ("crowd r0", "legend-transferring"), ("idle r1", "legend-idle")];
const MOST_LINES: usize = 12;
/// A rank that spends so many times the mean on a line is named.
const UNEVEN: f64 = 1.5;

/// In the order of [`KINDS`].
#[derive(Clone, Copy, Default)]
struct Times([f64; 3]);

impl Times {
    /// The mean over `ranks`.
    fn of<'a>(lines: impl IntoIterator<Item = &'a LineTimes>, ranks: usize) -> Times {
        let add =
            |[a, b, c]: [f64; 3], it: &LineTimes| [a + it.computing_ms, b + it.transferring_ms, c + it.waiting_ms];
        Times(lines.into_iter().fold([0.0; 3], add).map(|time| time / ranks as f64))
    }

    fn total(self) -> f64 {
        self.0.iter().sum()
    }

    fn written(self, sheet: &Sheet) -> [String; 3] {
        self.0.map(|time| values::exact_duration(sheet.wording, time))
    }

    fn described(self, sheet: &Sheet, what: String) -> String {
        let [computing, transferring, waiting] = self.written(sheet);
        say!(
            sheet.wording,
            "describe-spent",
            what = what,
            computing = computing,
            transferring = transferring,
            waiting = waiting
        )
    }

    /// `room` stands for the time `longest`. Gives the bar's right end.
    fn add_bar(self, room: Rect, longest: f64, picture: &mut Picture) -> f64 {
        let mut x = room.x;
        for (time, (class, _)) in self.0.into_iter().zip(KINDS) {
            let part = Rect { x, width: room.width * time / longest, ..room };
            picture.shapes.extend((part.width >= 0.25).then(|| Shape::rect(part, 0.0, class)));
            x = part.right();
        }
        x
    }
}

fn add_legend(sheet: &Sheet, picture: &mut Picture) {
    picture.add_legend(&KINDS.map(|(class, id)| (class, say!(sheet.wording, id))));
}

/// `None` without a profile, as the next.
pub fn by_rank(sheet: &Sheet) -> Option<Picture> {
    let (wording, lines) = (sheet.wording, &sheet.recording.profile()?.lines);
    let times: Vec<Times> = lines.iter().map(|lines| Times::of(lines, 1)).collect();
    let longest = times.iter().map(|times| times.total()).fold(f64::MIN_POSITIVE, f64::max);
    let mut picture = Picture::titled(say!(wording, "spent-ranks-title"), sheet.width);
    picture.facts.extend(sheet.simulated_fact());
    let fold = Fold::new(sheet, 2.0, (240.0 / sheet.in_view().len() as f64).clamp(19.0, 26.0), 4.0);
    let (left, right) = (sheet.label_width(), sheet.width - if sheet.is_narrow() { 4.0 } else { 200.0 });
    fold.add_labels(sheet, right, &mut picture);
    for row in &fold.rows {
        let ranks = lines.get(row.ranks.start as usize..row.ranks.end as usize)?;
        let (mean, height) =
            (Times::of(ranks.iter().flatten(), ranks.len()), if row.is_thin { row.height } else { row.height * 0.68 });
        mean.add_bar(Rect::new(left, row.middle() - height / 2.0, right - left, height), longest, &mut picture);
        if !row.is_thin && !sheet.is_narrow() {
            let text = Font::SMALL.clip(&mean.written(sheet).join(" + "), sheet.width - right - 8.0);
            picture.add(Shape::text(at(right + 8.0, row.middle()), Font::SMALL, "muted", text));
        }
        picture
            .description
            .push(mean.described(sheet, wording.ranks(&row.ranks.clone().map(Rank).collect::<Vec<_>>())));
    }
    if let Some(rank) = sheet.focus.rank {
        let row = &fold.rows[fold.row_of(rank)];
        picture.add(Shape::rect(row.across(1.0, sheet.width - 1.0), 4.0, "window"));
        picture.picked = Some(Pick::Rank(rank));
    }
    fold.add_targets(true, sheet.width, &mut picture);
    picture.height = fold.bottom() + 2.0;
    add_legend(sheet, &mut picture);

    let all = Times::of(lines.iter().flatten(), lines.len());
    let [computing, transferring, waiting] =
        all.0.map(|time| (100.0 * time / all.total().max(f64::MIN_POSITIVE)).round());
    picture.explain(say!(
        wording,
        "explain-spent",
        computing = computing,
        transferring = transferring,
        waiting = waiting
    ));
    let (busiest, most) = times.iter().enumerate().rev().max_by(|one, other| one.1.0[0].total_cmp(&other.1.0[0]))?;
    if most.0[0] > 1.1 * all.0[0] {
        let [most, mean] = [most.0[0], all.0[0]].map(|time| values::exact_duration(wording, time));
        picture.explain(say!(wording, "explain-busiest", rank = busiest, most = most, mean = mean));
    }
    picture.explanation.sentences.extend(sheet.has_many_ranks().then(|| say!(wording, "explain-thin-rows")));
    Some(picture)
}

/// Of the reader's rank, or else the mean of all.
pub fn by_line(sheet: &Sheet) -> Option<Picture> {
    let (wording, all) = (sheet.wording, &sheet.recording.profile()?.lines);
    let chosen = sheet.focus.rank.filter(|rank| rank.index() < all.len());
    let ranks = chosen.map_or(&all[..], |rank| &all[rank.index()..=rank.index()]);
    let mut by_place: BTreeMap<(&str, u32), Vec<(usize, &LineTimes)>> = BTreeMap::new();
    for (rank, times) in ranks.iter().enumerate().flat_map(|(rank, lines)| lines.iter().map(move |it| (rank, it))) {
        by_place.entry((&times.file, times.line)).or_default().push((rank, times));
    }
    let line = |(place, all): (_, Vec<(usize, &LineTimes)>)| {
        let totals = all.iter().map(|&(rank, times)| (rank, Times::of([times], 1).total()));
        let peak = totals.fold((0, 0.0), |most, own| if own.1 > most.1 { own } else { most });
        (place, Times::of(all.into_iter().map(|(_, times)| times), ranks.len()), peak)
    };
    let mut lines: Vec<_> = by_place.into_iter().map(line).collect();
    let means = || lines.iter().map(|(_, times, _)| times.total());
    let (whole, longest) = (means().sum::<f64>(), means().fold(f64::MIN_POSITIVE, f64::max));
    // A serial part is small in the mean, and matters most.
    let mut peaks: Vec<f64> = lines.iter().map(|(.., peak)| peak.1).collect();
    peaks.sort_by(|one, other| other.total_cmp(one));
    let least = peaks.get(MOST_LINES - 1).copied().unwrap_or(0.0).max(whole / 2000.0);
    lines.retain(|(.., peak)| peak.1 >= least);

    let mut picture = Picture::titled(say!(wording, "spent-lines-title"), sheet.width);
    picture.facts.push(chosen.map_or_else(|| say!(wording, "fact-mean"), |rank| wording.ranks(&[rank])));
    picture.facts.extend(sheet.simulated_fact());
    for ((file, line), times, (rank, peak)) in lines.into_iter().take(MOST_LINES) {
        let place =
            if file.is_empty() || line == 0 { say!(wording, "spent-elsewhere") } else { format!("{file}:{line}") };
        let (y, font) = (picture.height + 9.0, Font::Code(11.5));
        let label = Font::STRONG.clip(&place, sheet.width / 2.0);
        let start = Font::STRONG.width(&label) + 8.0;
        picture.add(Shape::text(at(0.0, y), Font::STRONG, "", label));
        picture.add(Shape::text(
            at(start, y),
            font,
            "muted",
            font.clip(&quoted(sheet, file, line), sheet.width - start),
        ));
        let end = times.add_bar(
            Rect::new(1.0, y + 9.0, (sheet.width - 290.0).max(sheet.width * 0.5), 13.0),
            longest,
            &mut picture,
        );
        let share = values::significant(100.0 * times.total() / whole.max(f64::MIN_POSITIVE));
        let amount = format!("{} · {}%", values::exact_duration(wording, times.total()), (share * 10.0).round() / 10.0);
        let uneven = say!(wording, "spent-peak", rank = rank, time = values::exact_duration(wording, peak));
        let amount = if peak > UNEVEN * times.total() { format!("{amount} · {uneven}") } else { amount };
        picture.add(Shape::text(
            at(end + 8.0, y + 15.5),
            Font::SMALL,
            "",
            Font::SMALL.clip(&amount, sheet.width - end - 8.0),
        ));
        picture.description.push(times.described(sheet, place));
        picture.height += 36.0;
    }
    add_legend(sheet, &mut picture);
    picture.explain(say!(wording, "explain-spent-lines"));
    Some(picture)
}

/// The text of a line of the program.
fn quoted(sheet: &Sheet, file: &str, line: u32) -> String {
    let text = sheet.recording.files.iter().find(|(name, _)| name == file).map(|(_, bytes)| source_text(bytes));
    let found = text.as_ref().and_then(|text| text.lines().nth(line.checked_sub(1)? as usize));
    found.unwrap_or_default().trim().replace('\t', " ")
}
