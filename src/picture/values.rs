//! Values, sizes and times as short texts.

use crate::say;
use crate::trace::{Buffer, Value};
use crate::wording::Wording;

/// Stands before a number that is not exact.
pub const ROUNDED: char = '≈';
/// Of a rounded number's fraction or mantissa.
const SIGNIFICANT_DIGITS: usize = 4;
const MOST_LISTED: usize = 64;
const SIZES: [(f64, &str); 4] =
    [(1e9, "unit-gigabytes"), (1e6, "unit-megabytes"), (1e3, "unit-kilobytes"), (1.0, "unit-bytes")];
const DURATIONS: [(f64, &str); 3] = [(1e3, "unit-seconds"), (1.0, "unit-milliseconds"), (1e-3, "unit-microseconds")];

/// How the values of a buffer are written.
#[derive(Clone, Copy, Debug, Default)]
pub struct Notation {
    /// Otherwise a number that a `float` can hold is taken for one, and 0.1 does not read 0.10000000149011612.
    is_double: bool,
}

/// Every digit of a value whose type is not known.
pub fn full(value: &Value) -> String {
    Notation::default().full(value)
}

impl Notation {
    pub const DOUBLE: Notation = Notation { is_double: true };

    pub fn of(buffer: &Buffer) -> Notation {
        Notation { is_double: buffer.element_type.as_ref().is_some_and(|name| name.contains("DOUBLE")) }
    }

    /// Every digit of a value.
    pub fn full(self, value: &Value) -> String {
        match *value {
            Value::Number(number) if number == 0.0 && number.is_sign_negative() => "-0".into(),
            Value::Number(number) if number.fract() == 0.0 && number.abs() < 1e16 => (number as i64).to_string(),
            Value::Number(number) if !self.is_double && f64::from(number as f32) == number => {
                format!("{:?}", number as f32)
            }
            Value::Number(number) => format!("{number:?}"),
            Value::Text(ref text) => printable(text),
            Value::Unset => "?".into(),
            Value::Fields(ref fields) => {
                format!("({})", fields.iter().map(|field| self.full(field)).collect::<Vec<_>>().join(", "))
            }
        }
    }

    /// A value in at most `room` characters. What is not exact is marked, and no number loses its sign or its size.
    pub fn short(self, value: &Value, room: usize) -> String {
        let text = self.full(value);
        match (value, number(value)) {
            _ if text.chars().nth(room).is_none() => text,
            (Value::Fields(fields), _) if room > 2 => format!("({})", self.list(fields, fields.len() as u64, room - 2)),
            (_, Some(number)) => rounded(number, matches!(value, Value::Number(_)), room).unwrap_or_else(|| "…".into()),
            _ => cut(&text, room),
        }
    }

    /// As in a cell with at most `room` characters. However wide it is, a long fraction is rounded.
    pub fn brief(self, value: &Value, room: usize) -> String {
        let most = match (integer(value), number(value)) {
            (Some(_), _) => "-2147483648".len(),
            (None, Some(_)) => "-0.015625".len(),
            (None, None) => 26,
        };
        self.short(value, room.min(most))
    }

    /// The first of `length` values in at most `room` characters, and an ellipsis for all that are left out.
    pub fn list(self, values: &[Value], length: u64, room: usize) -> String {
        let more = |listed: usize| if (listed as u64) < length { " …" } else { "" };
        let (mut list, mut listed) = (String::new(), 0);
        for value in values.iter().take(MOST_LISTED) {
            let left = room.saturating_sub(more(listed + 1).chars().count());
            let longer = match listed {
                0 => self.brief(value, left),
                _ => format!("{list}, {}", self.brief(value, usize::MAX)),
            };
            if longer == "…" || longer.chars().count() > left {
                break;
            }
            (list, listed) = (longer, listed + 1);
        }
        (list + more(listed)).trim_start().to_owned()
    }
}

/// `is_exact` is false where `number` is only the nearest `f64` to the value.
fn rounded(number: f64, is_exact: bool, room: usize) -> Option<String> {
    let is_large = number.abs() >= 1000.0;
    let whole = is_large.then(|| format!("{number:.0}"));
    let nearby = (0..SIGNIFICANT_DIGITS).rev().filter_map(|decimals| format!("{number:.decimals$e}").parse().ok());
    let nearby = nearby.filter(|near: &f64| near.is_finite() && (*near != 0.0 || is_exact)).flat_map(|near| {
        let fixed = (!is_large && near.abs() >= 0.001).then(|| near.to_string());
        fixed.into_iter().chain([format!("{near:e}")])
    });
    let marked = |text: String| if is_exact && text.parse() == Ok(number) { text } else { format!("{ROUNDED}{text}") };
    whole.into_iter().filter(|_| number.is_finite()).chain(nearby).map(marked).find(|text| text.chars().count() <= room)
}

/// The start of `text` and an ellipsis, in `room` characters. It never ends inside a number, whose start would read as
/// a smaller one.
pub fn cut(text: &str, room: usize) -> String {
    let end = text.char_indices().nth(room.saturating_sub(1)).map_or(text.len(), |(end, _)| end);
    let (kept, rest) = text.split_at(end);
    let is_numeric = |character: char| character.is_ascii_digit() || "+-.e".contains(character);
    let before_number = kept.trim_end_matches(is_numeric);
    let splits_number = rest.starts_with(is_numeric) && kept[before_number.len()..].contains(char::is_numeric);
    format!("{}…", if splits_number { before_number } else { kept })
}

/// `text` with an escape for each character that cannot be seen, or that XML forbids.
pub fn printable(text: &str) -> String {
    let mut printable = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\n' | '\r' | '\t' => printable.extend(character.escape_default()),
            '\u{fffe}' | '\u{ffff}' => printable += &format!("\\u{:x}", u32::from(character)),
            _ if character.is_control() => printable += &format!("\\x{:02x}", u32::from(character)),
            _ => printable.push(character),
        }
    }
    printable
}

pub fn number(value: &Value) -> Option<f64> {
    match value {
        Value::Number(number) => Some(*number),
        Value::Text(text) => text.parse().ok(),
        Value::Fields(_) | Value::Unset => None,
    }
}

/// What a shade stands for: a finite number, or the first of a struct.
pub fn magnitude(value: &Value) -> Option<f64> {
    match value {
        Value::Fields(fields) => magnitude(fields.first()?),
        other => number(other).filter(|number| number.is_finite()),
    }
}

pub fn integer(value: &Value) -> Option<i128> {
    match value {
        Value::Number(number) => (number.fract() == 0.0).then_some(*number as i128),
        Value::Text(text) => text.parse().ok(),
        Value::Fields(_) | Value::Unset => None,
    }
}

/// The value and the index of an element of `MPI_DOUBLE_INT` or its kin.
pub fn located<'a>(buffer: &Buffer, value: &'a Value) -> Option<(&'a Value, &'a Value)> {
    const PAIRS: [&str; 6] =
        ["MPI_2INT", "MPI_SHORT_INT", "MPI_LONG_INT", "MPI_FLOAT_INT", "MPI_DOUBLE_INT", "MPI_LONG_DOUBLE_INT"];
    let Value::Fields(fields) = value else { return None };
    let [value, index] = fields.as_slice() else { return None };
    PAIRS.contains(&buffer.element_type.as_deref()?).then_some((value, index))
}

/// What `char` values spell, up to their first zero. `None` if they are small numbers rather than text.
pub fn spelt(values: &[Value]) -> Option<String> {
    let bytes = values.iter().map_while(integer).map(|code| code as u8).take_while(|&byte| byte != 0);
    let text = String::from_utf8(bytes.collect()).ok()?;
    let is_text = !text.is_empty() && text.chars().all(|character| !character.is_control() || character == '\n');
    is_text.then_some(text)
}

pub fn character(value: &Value) -> String {
    match integer(value).map(|code| code as u8) {
        Some(0) => "\\0".into(),
        Some(b'\n') => "\\n".into(),
        Some(b' ') => "␣".into(),
        Some(byte) if byte.is_ascii_graphic() => char::from(byte).into(),
        _ => "·".into(),
    }
}

/// 10000000 as "10 000 000", which reads the same in every language.
pub fn grouped(count: u64) -> String {
    match count {
        ..10_000 => count.to_string(),
        10_000..1_000_000 => format!("{}\u{202f}{:03}", count / 1000, count % 1000),
        _ => {
            let millions = count / 1_000_000;
            format!("{}\u{202f}{:03}\u{202f}{:03}", grouped(millions), count / 1000 % 1000, count % 1000)
        }
    }
}

pub fn size(wording: &Wording, bytes: u64) -> String {
    measure(wording, bytes as f64, &SIZES, roughly)
}

pub fn duration(wording: &Wording, milliseconds: f64) -> String {
    measure(wording, milliseconds, &DURATIONS, roughly)
}

/// With enough digits to check by pencil, as the next two.
pub fn exact_duration(wording: &Wording, milliseconds: f64) -> String {
    measure(wording, significant(milliseconds), &DURATIONS, significant)
}

pub fn exact_size(wording: &Wording, bytes: f64) -> String {
    measure(wording, significant(bytes), &SIZES, significant)
}

pub fn rate(wording: &Wording, bytes_a_second: f64) -> String {
    say!(wording, "unit-rate", size = exact_size(wording, bytes_a_second))
}

/// To three digits.
pub fn significant(number: f64) -> f64 {
    format!("{number:.2e}").parse().unwrap_or(number)
}

fn roughly(number: f64) -> f64 {
    if number < 10.0 { (number * 10.0).round() / 10.0 } else { number.round() }
}

/// `units` go from the largest to the smallest.
fn measure(wording: &Wording, amount: f64, units: &[(f64, &str)], round: fn(f64) -> f64) -> String {
    let Some(&(unit, id)) = units.iter().find(|(unit, _)| amount >= *unit).or(units.last()) else {
        return String::new();
    };
    say!(wording, id, amount = round(amount / unit))
}

/// "MPI_Reduce" or "comm.Reduce" as "Reduce".
pub fn without_prefix(name: &str) -> &str {
    name.strip_prefix("MPI_").or(name.rsplit('.').next()).unwrap_or(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_exact_or_marked_and_keeps_its_sign_and_size() {
        let cases = [
            (1500.0, 4, "1500"),
            (1499.0, 3, "…"),
            (-250.0, 3, "…"),
            (37.5, 3, "≈38"),
            (-0.25, 4, "…"),
            (1.0 / 3.0, 9, "≈0.3333"),
            (123_456_789.0, 6, "≈1.2e8"),
            (-0.000_012_34, 6, "≈-1e-5"),
            (12_345.6, 6, "≈12346"),
            (1e12, 5, "1e12"),
            (-0.0, 5, "-0"),
        ];
        for (number, room, expected) in cases {
            assert_eq!(Notation::default().short(&Value::Number(number), room), expected);
        }
    }

    #[test]
    fn a_double_that_came_from_a_float_shows_its_own_digits() {
        let tenth = Value::Number(0.1_f32.into());
        assert_eq!([full(&tenth), Notation { is_double: true }.full(&tenth)], ["0.1", "0.10000000149011612"]);
    }

    #[test]
    fn a_text_is_not_cut_inside_a_number() {
        let short = |text: &str, room| Notation::default().short(&Value::Text(text.into()), room);
        assert_eq!(
            [short("{'name': 'Ω'}", 5), short("[1, 2500]", 7), short("a\u{1}b", 6)],
            ["{'na…", "[1, …", r"a\x01b"]
        );
    }

    #[test]
    fn a_list_says_when_it_leaves_values_out() {
        let values = [10_000.0, 2.0, 3.0, 4.0].map(Value::Number);
        let lists = [2, 6, 7, 10, 14].map(|room| Notation::default().list(&values, 4, room));
        assert_eq!(lists, ["…", "1e4 …", "10000 …", "10000, 2 …", "10000, 2, 3, 4"]);
        assert_eq!(Notation::default().list(&values, 5, 40), "10000, 2, 3, 4 …");
    }

    #[test]
    fn characters_are_text_only_if_they_spell_some() {
        let values = |bytes: &[u8]| bytes.iter().map(|&byte| Value::Number((byte as i8).into())).collect::<Vec<_>>();
        assert_eq!(spelt(&values("hé\0\x01".as_bytes())).as_deref(), Some("hé"));
        assert_eq!(spelt(&values(&[1, 0, 1])), None);
    }
}
