//! A CSV file as its first cells, as curves and as a heat map.

use super::bitmap;
use crate::picture::Picture;
use crate::picture::geometry::{Rect, at};
use crate::picture::plot::{curve_colour, share, through};
use crate::picture::shape::{Font, Shape};
use crate::picture::values::significant;

const SHOWN_ROWS: usize = 100;
const SHOWN_COLUMNS: usize = 24;
const MOST_CURVES: usize = 8;
/// Of more points, a curve draws the least and the greatest of each stretch.
const STRETCHES: usize = 600;
const COLD_TO_HOT: [[f64; 3]; 4] =
    [[20.0, 15.0, 70.0], [150.0, 40.0, 120.0], [240.0, 130.0, 50.0], [252.0, 245.0, 160.0]];

#[derive(Debug, Default, PartialEq)]
pub struct Table {
    /// Empty unless the first row is words above numbers.
    pub heading: Vec<String>,
    /// The first rows and columns.
    pub cells: Vec<Vec<String>>,
    pub rows: usize,
    pub columns: usize,
    /// Row by row, if each has a number in every column.
    numbers: Vec<f64>,
}

impl Table {
    pub fn read(text: &str) -> Table {
        let text = text.trim_start_matches('\u{feff}');
        let first_line = text.lines().find(|line| !line.trim().is_empty()).unwrap_or_default();
        let separator = ['\t', ';', ','].into_iter().find(|&it| first_line.contains(it)).unwrap_or(',');
        let mut rows = records(text, separator).peekable();
        let (mut table, mut is_numeric) = (Table::default(), true);
        let has_words = |row: &Vec<String>| row.iter().any(|cell| cell.parse::<f64>().is_err());
        let top = rows.next().unwrap_or_default();
        let is_heading = has_words(&top) && rows.peek().is_some_and(|row| !has_words(row));
        table.columns = top.len();
        let first;
        (table.heading, first) = if is_heading { (top, None) } else { (Vec::new(), Some(top)) };
        for mut row in first.into_iter().chain(rows) {
            let before = table.numbers.len();
            table.numbers.extend(row.iter().filter(|_| is_numeric).map_while(|cell| cell.parse::<f64>().ok()));
            is_numeric &= table.numbers.len() - before == table.columns && row.len() == table.columns;
            (table.rows, table.columns) = (table.rows + 1, table.columns.max(row.len()));
            row.truncate(SHOWN_COLUMNS);
            table.cells.extend((table.rows <= SHOWN_ROWS).then_some(row));
        }
        table.heading.truncate(SHOWN_COLUMNS);
        table.numbers.retain(|_| is_numeric);
        table
    }

    pub fn is_cut(&self) -> bool {
        self.rows > SHOWN_ROWS || self.columns > SHOWN_COLUMNS
    }

    pub fn has_curves(&self) -> bool {
        self.has_heat_map() && self.columns <= MOST_CURVES + 1
    }

    pub fn has_heat_map(&self) -> bool {
        self.rows > 1 && self.numbers.iter().any(|number| number.is_finite())
    }

    /// The least and the greatest number.
    pub fn range(&self) -> (f64, f64) {
        range(self.numbers.iter().copied())
    }

    /// A BMP file with a pixel for each number. One that is not finite is grey.
    pub fn heat_map(&self) -> Vec<u8> {
        let range = self.range();
        let colour = |&number: &f64| {
            let place = share(number, range, false) * (COLD_TO_HOT.len() - 1) as f64;
            let nth = (place as usize).min(COLD_TO_HOT.len() - 2);
            let mix = |channel: usize| {
                COLD_TO_HOT[nth][channel]
                    + (COLD_TO_HOT[nth + 1][channel] - COLD_TO_HOT[nth][channel]) * (place - nth as f64)
            };
            [0, 1, 2].map(|channel| if number.is_finite() { mix(channel) as u8 } else { 128 })
        };
        bitmap::of(self.columns, self.rows, self.numbers.iter().map(colour))
    }

    /// Each column against the first, or a single one against the number of its row.
    pub fn curves(&self, title: String, width: f64) -> Picture {
        let column = |nth: usize| self.numbers[nth..].iter().copied().step_by(self.columns);
        let plotted = usize::from(self.columns > 1)..self.columns;
        let across: Vec<f64> =
            if self.columns > 1 { column(0).collect() } else { (0..self.rows).map(|row| row as f64).collect() };
        let (wide, high) = (range(across.iter().copied()), range(plotted.clone().flat_map(column)));
        let (mut picture, frame) = (Picture::titled(title, width), Rect::new(70.0, 30.0, width - 100.0, 220.0));
        let place = |(x, y)| {
            at(frame.x + frame.width * share(x, wide, false), frame.bottom() - frame.height * share(y, high, false))
        };
        for way in [0.0, 0.25, 0.5, 0.75, 1.0] {
            let (x, y) = (wide.0 + (wide.1 - wide.0) * way, high.0 + (high.1 - high.0) * way);
            let point = place((x, y));
            picture.add(Shape::line(at(frame.x, point.y), at(frame.right(), point.y), "rule"));
            picture.add(Shape::text(at(frame.x - 7.0, point.y), Font::SMALL, "end muted", label(y)));
            picture.add(Shape::text(at(point.x, frame.bottom() + 15.0), Font::SMALL, "middle muted", label(x)));
        }
        let name = |nth: usize, room| {
            Font::STRONG.clip(&self.heading.get(nth).cloned().unwrap_or_else(|| format!("#{}", nth + 1)), room)
        };
        let room = frame.width / plotted.len() as f64;
        for (index, nth) in plotted.clone().enumerate() {
            let points: Vec<(f64, f64)> =
                across.iter().copied().zip(column(nth)).filter(|(x, y)| x.is_finite() && y.is_finite()).collect();
            let drawn = points.chunks(points.len().div_ceil(STRETCHES).max(1)).flat_map(extremes);
            picture.shapes.extend(through(drawn.map(place), &format!("link strong {}", curve_colour(index))));
            let key = at(frame.x + room * index as f64, 10.0);
            picture.add(Shape::mark(key, index));
            picture.add(Shape::text(key.moved(10.0, 0.0), Font::STRONG, "", name(nth, room - 22.0)));
            picture.shapes.extend(points.last().map(|&last| Shape::mark(place(last), index)));
        }
        if self.columns > 1 {
            picture.add(Shape::text(
                at(frame.centre().x, frame.bottom() + 32.0),
                Font::STRONG,
                "middle heading",
                name(0, frame.width),
            ));
        }
        picture.height = frame.bottom() + 40.0;
        picture
    }
}

/// The lowest and the highest point, in their order.
fn extremes(stretch: &[(f64, f64)]) -> [(f64, f64); 2] {
    let by_height = |one: &usize, other: &usize| stretch[*one].1.total_cmp(&stretch[*other].1);
    let (low, high) = ((0..stretch.len()).min_by(by_height), (0..stretch.len()).max_by(by_height));
    [low.min(high), low.max(high)].map(|nth| stretch[nth.unwrap_or_default()])
}

pub fn label(number: f64) -> String {
    if number == 0.0 || (1e-3..1e6).contains(&number.abs()) {
        significant(number).to_string()
    } else {
        format!("{number:.2e}")
    }
}

fn range(numbers: impl Iterator<Item = f64>) -> (f64, f64) {
    let finite = numbers.filter(|number| number.is_finite());
    finite.fold((f64::MAX, f64::MIN), |(least, most), number| (least.min(number), most.max(number)))
}

/// Without empty lines, and without the empty cell that a loop of `"%f,"` leaves at the end.
fn records(text: &str, separator: char) -> impl Iterator<Item = Vec<String>> {
    let mut letters = text.chars().peekable();
    let record = move || {
        letters.peek()?;
        let (mut cells, mut cell, mut is_quoted) = (Vec::new(), String::new(), false);
        while let Some(letter) = letters.next() {
            match letter {
                '"' if is_quoted && letters.next_if_eq(&'"').is_some() => cell.push('"'),
                '"' if is_quoted || cell.trim().is_empty() => is_quoted = !is_quoted,
                '\n' if !is_quoted => break,
                _ if letter == separator && !is_quoted => cells.push(std::mem::take(&mut cell).trim().to_owned()),
                _ => cell.push(letter),
            }
        }
        cells.extend(Some(cell.trim().to_owned()).filter(|last| !last.is_empty()));
        Some(cells)
    };
    std::iter::from_fn(record).filter(|cells| !cells.is_empty())
}
