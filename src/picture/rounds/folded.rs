//! The rounds of a collective on many ranks: the pattern of all messages, and in colour those of one rank.

use super::{CHOICE_HEIGHT, HEADING_HEIGHT, LISTED_MESSAGES, Round, carried_by};
use crate::mpi::Rank;
use crate::picture::fold::Fold;
use crate::picture::geometry::{Rect, at};
use crate::picture::shape::{Font, Shape, arrow};
use crate::picture::values::Notation;
use crate::picture::{Pick, Picture, Sheet};
use crate::say;
use std::fmt::Write;

/// With less room for each, several rounds share a column.
const NARROWEST_COLUMN: f64 = 28.0;

pub fn draw(sheet: &Sheet, rounds: &[Round], notation: Notation, picture: &mut Picture) {
    let (wording, view) = (sheet.wording, sheet.in_view());
    let chosen = sheet.focus.rank.filter(|rank| view.contains(&rank.0)).unwrap_or(Rank(view.start));
    let thin = ((sheet.height - CHOICE_HEIGHT - HEADING_HEIGHT - 160.0) / 33.0).clamp(4.0, 10.0).floor();
    let fold = Fold::new(sheet, HEADING_HEIGHT, 18.0, thin);
    let (left, right, rows) = (sheet.label_width(), sheet.width - 2.0, fold.rows.len());
    let row_of: Vec<usize> = (0..sheet.rank_count()).map(|rank| fold.row_of(Rank(rank))).collect();
    let each = rounds.len().div_ceil(((right - left) / NARROWEST_COLUMN) as usize);
    let width = ((right - left) / rounds.len().div_ceil(each) as f64).min(300.0);
    let is_picked = |rounds: &[Round]| sheet.focus.pick == Some(Pick::Round(rounds[0].number));
    let picked = rounds.chunks(each).position(is_picked).unwrap_or(0);
    let (mut pattern, mut strong, mut free_from) = (String::new(), Vec::new(), 0.0);
    for (nth, column) in rounds.chunks(each).enumerate() {
        let rect = Rect::new(left + nth as f64 * width, 1.0, width - 3.0, fold.bottom() + 2.0);
        let mut children = vec![Shape::rect(rect, 6.0, if nth == picked { "band" } else { "group" })];
        let number = (nth * each + 1).to_string();
        let half = Font::STRONG.width(&number) / 2.0;
        if rect.centre().x - half >= free_from && rect.centre().x + half <= sheet.width {
            free_from = rect.centre().x + half + 6.0;
            children.push(Shape::text(at(rect.centre().x, 14.0), Font::STRONG, "middle heading", number));
        }
        picture.add_target(Shape::group("round", children), rect, Pick::Round(column[0].number));
        // For each pair of rows, whether it has a line yet, and whether it has an arrow.
        let mut is_drawn = vec![[false; 2]; rows * rows];
        for &(from, message) in column.iter().flat_map(|round| &round.messages) {
            let (Some(&start), Some(&end)) = (row_of.get(from.index()), row_of.get(message.peer.index())) else {
                continue;
            };
            let is_chosen = from == chosen || message.peer == chosen;
            if !std::mem::replace(&mut is_drawn[start * rows + end][usize::from(is_chosen)], true) {
                let (start, end) =
                    (at(rect.x + 3.0, fold.rows[start].middle()), at(rect.right() - 3.0, fold.rows[end].middle()));
                match is_chosen {
                    true => strong.push(arrow(start, end)),
                    false => _ = write!(pattern, "M{start}L{end}"),
                }
            }
        }
    }
    fold.add_labels(sheet, left, picture);
    picture.add(Shape::path(pattern, "link hair"));
    picture.add(Shape::path(strong.concat(), "link strong").of(chosen));
    fold.add_targets(true, left - 2.0, picture);
    picture.height = fold.bottom() + 8.0;

    let column = rounds.chunks(each).nth(picked).unwrap_or(rounds);
    let messages = || column.iter().flat_map(|round| &round.messages);
    let own = messages().filter(|(from, message)| *from == chosen || message.peer == chosen);
    let listed = own.take(LISTED_MESSAGES).map(|&sent| carried_by(sheet, notation, sent));
    picture.explanation.formulas.extend(listed);
    picture.picked = Some(Pick::Round(column[0].number));
    let (first, last) = (picked * each + 1, picked * each + column.len());
    let numbers = if first == last { first.to_string() } else { format!("{first}–{last}") };
    picture.explain(say!(wording, "explain-round-many", number = numbers, count = messages().count(), rank = chosen.0));
    picture.description = picture.explanation.sentences.clone();
}
