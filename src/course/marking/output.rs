//! Compares what two programs printed, as words and numbers.

use super::{Failure, Pair};
use crate::text;
use serde::{Deserialize, Serialize};

/// The lines or cells that a difference shows.
pub const SHOWN: usize = 24;
const QUOTED_LETTERS: usize = 160;
/// Beside a number this many times as large, a number is that one's rounding error.
const NOISE: f64 = 1e-13;

/// What one rank must print.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Printout {
    pub lines: Vec<String>,
    /// The line, and the place among its words and numbers, of each number that changes from run to run.
    pub unsteady: Vec<(usize, usize)>,
    pub in_any_order: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Token<'a> {
    Word(&'a str),
    Whole(i128),
    /// With the value of its last digit.
    Fraction(f64, f64),
    AnyNumber,
}

struct Line<'a> {
    text: &'a str,
    tokens: Vec<Token<'a>>,
}

impl Printout {
    pub fn new(text: &str, in_any_order: bool) -> Printout {
        Printout { lines: lines(text).map(String::from).collect(), unsteady: Vec::new(), in_any_order }
    }

    /// Leaves open what a second run of the solution printed differently, such as a time.
    pub fn steady(&mut self, again: &str, tolerance: f64) {
        let (mut first, mut second): (Vec<&str>, Vec<&str>) =
            (self.lines.iter().map(String::as_str).collect(), lines(again).collect());
        let is_same_order = first == second;
        first.sort_unstable();
        second.sort_unstable();
        if first == second {
            self.in_any_order |= !is_same_order;
            return;
        }
        for (index, (line, other)) in self.lines.iter().zip(lines(again)).enumerate() {
            let (line, other) = (Line::new(line), Line::new(other));
            let pairs = line.tokens.iter().zip(&other.tokens).enumerate().filter(|_| line.is_like(&other));
            let changed = pairs.filter(|(_, (left, right))| !left.admits(right, tolerance, 0.0));
            self.unsteady.extend(changed.map(|(place, _)| (index, place)));
        }
    }

    /// Without the lines that hold no result, but only a time.
    fn wanted(&self) -> Vec<Line<'_>> {
        let mut lines: Vec<Line> = self.lines.iter().map(|line| Line::new(line)).collect();
        for &(line, place) in &self.unsteady {
            if let Some(token) = lines.get_mut(line).and_then(|line| line.tokens.get_mut(place)) {
                *token = Token::AnyNumber;
            }
        }
        lines.retain(|line| !line.tokens.contains(&Token::AnyNumber) || line.numbers().next().is_some());
        lines
    }
}

/// Each rank must print its lines. It may print others too, unless they read like a result and give another one.
pub fn compare(expected: &[Printout], found: &[&str], tolerance: f64) -> Result<(), Failure> {
    let wanted: Vec<Vec<Line>> = expected.iter().map(Printout::wanted).collect();
    for (rank, (own, found)) in wanted.iter().zip(found).enumerate() {
        let found: Vec<Line> = lines(found).map(Line::new).collect();
        let (missing, spare) = pair_up(own, &found, expected[rank].in_any_order, tolerance);
        let reason = match missing {
            Some(line) => match spare.iter().find(|other| line.is_like(other)).or(spare.first()) {
                Some(other) => text!("mark-wrong-line", rank = rank, expected = line.quoted(), found = other.quoted()),
                None => text!("mark-missing-line", rank = rank, expected = line.quoted()),
            },
            None => {
                let results = if own.is_empty() { shapes(wanted.iter().flatten()) } else { shapes(own.iter()) };
                let is_repeated =
                    |line: &Line| own.is_empty() && wanted.iter().flatten().any(|it| it.admits(line, tolerance));
                let is_rival = |line: &&&Line| {
                    // A bare fraction may be a time, and a rank without a result may print any bare number.
                    let has_fraction = line.tokens.iter().any(|token| matches!(token, Token::Fraction(..)));
                    let is_telling = line.has_words() || !own.is_empty() && !has_fraction;
                    is_telling && results.iter().any(|result| result.is_like(line)) && !is_repeated(line)
                };
                let Some(rival) = spare.iter().find(is_rival) else { continue };
                text!("mark-spare-line", rank = rank, found = rival.quoted())
            }
        };
        return Err(Failure::showing(reason, true, side_by_side(own, &found, tolerance)));
    }
    Ok(())
}

pub fn numbers_in(text: &str) -> Vec<f64> {
    Line::new(text).numbers().collect()
}

/// The first wanted line that was not printed, and the printed lines that were not wanted.
fn pair_up<'a>(
    wanted: &'a [Line],
    found: &'a [Line],
    in_any_order: bool,
    tolerance: f64,
) -> (Option<&'a Line<'a>>, Vec<&'a Line<'a>>) {
    let (mut is_taken, mut next, mut missing) = (vec![false; found.len()], 0, None);
    for line in wanted {
        let Some(index) = (next..found.len()).find(|&index| !is_taken[index] && line.admits(&found[index], tolerance))
        else {
            missing = Some(line);
            break;
        };
        is_taken[index] = true;
        next = if in_any_order && index > next { next } else { index + 1 };
    }
    (missing, found.iter().zip(is_taken).filter(|(_, is_taken)| !is_taken).map(|(line, _)| line).collect())
}

/// One line of each of the first few shapes that hold a number.
fn shapes<'a>(lines: impl Iterator<Item = &'a Line<'a>>) -> Vec<&'a Line<'a>> {
    let mut shapes: Vec<&Line> = Vec::new();
    for line in lines.filter(|line| line.numbers().next().is_some()) {
        if shapes.len() < SHOWN && !shapes.iter().any(|shape| shape.is_like(line)) {
            shapes.push(line);
        }
    }
    shapes
}

/// Lines that are like no result are left out, as they would shift the others.
fn side_by_side(wanted: &[Line], found: &[Line], tolerance: f64) -> Vec<Pair> {
    let results = shapes(wanted.iter());
    let mut shown: Vec<&Line> = found.iter().filter(|line| results.iter().any(|it| it.is_like(line))).collect();
    if shown.len() < wanted.len().max(1) {
        shown = found.iter().collect();
    }
    let pair = |index: usize| Pair {
        expected: wanted.get(index).map(Line::quoted),
        found: shown.get(index).map(|line| line.quoted()),
        differs: !wanted.get(index).zip(shown.get(index)).is_some_and(|(line, other)| line.admits(other, tolerance)),
    };
    (0..wanted.len().max(shown.len().min(wanted.len() + SHOWN))).map(pair).collect()
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty())
}

impl<'a> Line<'a> {
    fn new(text: &'a str) -> Line<'a> {
        let (mut tokens, mut rest) = (Vec::new(), text.trim_start());
        while let Some(first) = rest.chars().next() {
            let (token, length) = number(rest).unwrap_or_else(|| {
                let is_end = |letter: char| !letter.is_ascii_alphabetic();
                let length = rest.find(is_end).unwrap_or(rest.len()).max(first.len_utf8());
                (Token::Word(&rest[..length]), length)
            });
            tokens.push(token);
            rest = rest[length..].trim_start();
        }
        Line { text, tokens }
    }

    fn numbers(&self) -> impl Iterator<Item = f64> {
        self.tokens.iter().filter_map(Token::value)
    }

    fn has_words(&self) -> bool {
        self.tokens.iter().any(|token| matches!(token, Token::Word(_)))
    }

    fn quoted(&self) -> String {
        match self.text.char_indices().nth(QUOTED_LETTERS) {
            Some((end, _)) => format!("{}…", &self.text[..end]),
            None => self.text.into(),
        }
    }

    /// The same but for its numbers.
    fn is_like(&self, other: &Line) -> bool {
        self.agrees(other, |left, right| match (left, right) {
            (Token::Word(_), _) | (_, Token::Word(_)) => left.admits(right, 0.0, 0.0),
            _ => true,
        })
    }

    fn admits(&self, found: &Line, tolerance: f64) -> bool {
        let fractions = self.tokens.iter().filter(|token| matches!(token, Token::Fraction(..)));
        let noise = NOISE * fractions.filter_map(Token::value).fold(0.0, |most: f64, value| most.max(value.abs()));
        self.agrees(found, |left, right| left.admits(right, tolerance, noise))
    }

    fn agrees(&self, other: &Line, is_same: impl Fn(&Token, &Token) -> bool) -> bool {
        self.tokens.len() == other.tokens.len() && self.tokens.iter().zip(&other.tokens).all(|(a, b)| is_same(a, b))
    }
}

impl Token<'_> {
    fn value(&self) -> Option<f64> {
        match *self {
            Token::Whole(number) => Some(number as f64),
            Token::Fraction(number, _) => Some(number),
            Token::Word(_) | Token::AnyNumber => None,
        }
    }

    fn admits(&self, found: &Token, tolerance: f64, noise: f64) -> bool {
        let rounding = match (*self, *found) {
            (Token::Word(left), Token::Word(right)) => return left.eq_ignore_ascii_case(right),
            (Token::Whole(left), Token::Whole(right)) => return left == right,
            (Token::AnyNumber, _) => return found.value().is_some(),
            // More digits than the solution prints are right if they round to its own.
            (Token::Fraction(_, last), Token::Fraction(_, finer)) if finer < last => last / 2.0,
            _ => 0.0,
        };
        self.value().zip(found.value()).is_some_and(|(left, right)| {
            (left - right).abs() <= rounding.max(noise) || is_close(left, right, tolerance)
        })
    }
}

pub fn is_close(left: f64, right: f64, tolerance: f64) -> bool {
    left == right || (left - right).abs() <= tolerance * left.abs()
}

/// The number that `text` starts with, and its length.
fn number(text: &str) -> Option<(Token<'static>, usize)> {
    let bytes = text.as_bytes();
    let digits = |from: usize| from + bytes.iter().skip(from).take_while(|byte| byte.is_ascii_digit()).count();
    let signed = |from: usize| from + usize::from(matches!(bytes.get(from), Some(b'+' | b'-')));
    let whole = Some(digits(signed(0))).filter(|&end| end > signed(0))?;
    let decimals = if bytes.get(whole) == Some(&b'.') { digits(whole + 1) - whole - 1 } else { 0 };
    let mut end = if decimals > 0 { whole + 1 + decimals } else { whole };
    let mut power = 0_i32;
    if matches!(bytes.get(end), Some(b'e' | b'E')) && digits(signed(end + 1)) > signed(end + 1) {
        let start = end + 1;
        end = digits(signed(start));
        power = text[start..end].parse().ok()?;
    }
    let token = match text[..end].parse() {
        Ok(number) => Token::Whole(number),
        // `%g` writes a round number so, and that tells nothing of how many digits were kept.
        Err(_) if decimals == 0 => Token::Fraction(text[..end].parse().ok()?, 0.0),
        Err(_) => Token::Fraction(text[..end].parse().ok()?, 10_f64.powi(power.saturating_sub(decimals as i32))),
    };
    Some((token, end))
}
