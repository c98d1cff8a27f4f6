//! A run's output as the page shows it: in whole lines, and without its middle if it is long.

mod ansi;

pub use ansi::{Colour, Style, Terminal};

use crate::job::{Portion, Report};
use crate::mpi::Rank;
use std::collections::BTreeMap;

/// What a change of rank costs beside the text, in bytes: it takes a row with the rank's name.
const ROW_COST: usize = 32;

/// Each portion is one line.
#[derive(Debug, Default)]
pub struct Excerpt {
    pub head: Vec<Portion>,
    /// In bytes.
    pub left_out: usize,
    pub tail: Vec<Portion>,
}

impl Excerpt {
    /// About `room` bytes of `portions`, which are in order of time.
    pub fn of(report: &Report, portions: &[&Portion], room: usize) -> Excerpt {
        let total = length(portions.iter().copied());
        let whole = fitting(report, portions.iter().copied(), room, false);
        if length(&whole) == total {
            return Excerpt { head: lines(report, &whole), ..Excerpt::default() };
        }
        let head = fitting(report, portions.iter().copied(), room / 2, false);
        let mut tail = fitting(report, portions.iter().copied().rev(), room / 2, true);
        tail.reverse();
        let [mut head, mut tail] = [head, tail].map(|part| lines(report, &part));
        // Part of a line could pass for a wrong value.
        if head.len() > 1 {
            head.retain(|line| report.text_of(line).ends_with('\n'));
        }
        if tail.len() > 1 {
            let before = |line: &Portion| report.text_of(&Portion { bytes: 0..line.bytes.start, ..line.clone() });
            tail.retain(|line| line.bytes.start == 0 || before(line).ends_with('\n'));
        }
        Excerpt { left_out: total.saturating_sub(length(&head) + length(&tail)), head, tail }
    }
}

/// All that one rank printed, or all that all printed with the rank before each line.
pub fn whole(report: &Report, rank: Option<Rank>) -> String {
    let lines = lines(report, report.portions.iter().filter(|portion| rank.is_none_or(|rank| portion.rank == rank)));
    let text = |line: &Portion| match rank {
        Some(_) => report.text_of(line).to_owned(),
        None => format!("[{}] {}\n", line.rank.0, report.text_of(line).trim_end_matches('\n')),
    };
    lines.iter().map(text).collect()
}

/// A line stands where it began, so that ranks that print at once do not break each other's lines.
fn lines<'a>(report: &Report, portions: impl IntoIterator<Item = &'a Portion>) -> Vec<Portion> {
    let (mut lines, mut unfinished) = (Vec::<Portion>::new(), BTreeMap::new());
    for portion in portions {
        let (writer, mut end) = ((portion.rank, portion.stream as usize), portion.bytes.start);
        for piece in report.text_of(portion).split_inclusive('\n') {
            let line = unfinished.remove(&writer).unwrap_or_else(|| {
                lines.push(Portion { bytes: end..end, ..portion.clone() });
                lines.len() - 1
            });
            end += piece.len();
            lines[line].bytes.end = end;
            if !piece.ends_with('\n') {
                unfinished.insert(writer, line);
            }
        }
    }
    lines
}

/// The first of `portions` that fit, and as much of the next as fits.
fn fitting<'a>(
    report: &Report,
    portions: impl Iterator<Item = &'a Portion>,
    mut room: usize,
    is_backwards: bool,
) -> Vec<Portion> {
    let mut taken: Vec<Portion> = Vec::new();
    for portion in portions {
        let is_new_row = taken.last().is_some_and(|last| last.rank != portion.rank);
        room = room.saturating_sub(if is_new_row { ROW_COST } else { 0 });
        let (text, start) = (report.text_of(portion), portion.bytes.start);
        if text.len() > room {
            let bytes = match is_backwards {
                false => start..start + text.floor_char_boundary(room),
                true => start + text.ceil_char_boundary(text.len() - room)..portion.bytes.end,
            };
            taken.push(Portion { bytes, ..portion.clone() });
            break;
        }
        room -= text.len();
        taken.push(portion.clone());
    }
    taken
}

fn length<'a>(portions: impl IntoIterator<Item = &'a Portion>) -> usize {
    portions.into_iter().map(|portion| portion.bytes.len()).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::job::Status;
    use crate::progress::Printed;
    use crate::progress::Stream::{self, Stderr, Stdout};

    fn shown(writes: &[(u32, Stream, &str)], room: usize) -> (String, usize, String) {
        let mut report = Report::without_run(Status::Finished, 2, Vec::new());
        for &(rank, stream, text) in writes {
            report.add_printed(&[Printed { rank: Rank(rank), stream, text: text.into() }]);
        }
        let Excerpt { head, left_out, tail } = Excerpt::of(&report, &Vec::from_iter(&report.portions), room);
        let text = |lines: Vec<Portion>| lines.iter().map(|line| report.text_of(line)).collect();
        (text(head), left_out, text(tail))
    }

    #[test]
    fn lines_stay_whole_and_errors_stand_in_place() {
        let writes =
            [(0, Stdout, "a "), (1, Stdout, "x "), (0, Stdout, "b\n"), (0, Stderr, "oh\n"), (1, Stdout, "y\nz")];
        assert_eq!(shown(&writes, 1000), ("a b\nx y\noh\nz".into(), 0, String::new()));
    }

    #[test]
    fn long_output_keeps_its_first_and_last_lines() {
        let numbers: String = (100..200).map(|number| format!("{number}\n")).collect();
        assert_eq!(shown(&[(0, Stdout, &numbers)], 20), ("100\n101\n".into(), 384, "198\n199\n".into()));
        assert_eq!(shown(&[(0, Stdout, "αβγδεζηθ")], 10), ("αβ".into(), 8, "ηθ".into()));
    }
}
