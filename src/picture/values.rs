//! Values, sizes and times as short texts.

use crate::say;
use crate::trace::{Buffer, Value};
use crate::wording::Wording;

/// Every digit of a value.
pub fn full(value: &Value) -> String {
    match value {
        Value::Number(number) if number.fract() == 0.0 && number.abs() < 1e16 => (*number as i64).to_string(),
        // A `float` of 0.1 would otherwise read 0.10000000149011612.
        Value::Number(number) if f64::from(*number as f32) == *number => format!("{:?}", *number as f32),
        Value::Number(number) => format!("{number:?}"),
        Value::Text(text) => text.clone(),
        Value::Fields(fields) => format!("({})", list(fields, fields.len(), full)),
    }
}

/// A value in at most `room` characters. A number loses decimals before anything is cut off.
pub fn short(value: &Value, room: usize) -> String {
    let text = match value {
        Value::Fields(fields) => {
            let field = |field: &Value| short(field, if number(field).is_some() { 7 } else { room });
            format!("({})", list(fields, room / 2 + 1, field))
        }
        other => full(other),
    };
    if text.chars().nth(room).is_none() {
        return text;
    }
    let cut = || text.chars().take(room.saturating_sub(1)).chain(['…']).collect();
    number(value).and_then(|number| rounded(number, room)).unwrap_or_else(cut)
}

fn rounded(number: f64, room: usize) -> Option<String> {
    let fits = |text: &String| text.len() <= room;
    let decimals = (0..room.min(4)).rev();
    let fixed = decimals.clone().map(|decimals| format!("{number:.decimals$}")).find(fits);
    let scientific = || decimals.clone().map(|decimals| format!("{number:.decimals$e}")).find(fits);
    fixed.filter(|_| number.abs() >= 0.01).or_else(scientific)
}

/// The first `most` values, with commas.
pub fn list(values: &[Value], most: usize, word: impl Fn(&Value) -> String) -> String {
    let more = (values.len() > most).then(|| "…".to_owned());
    values.iter().take(most).map(word).chain(more).collect::<Vec<_>>().join(", ")
}

pub fn number(value: &Value) -> Option<f64> {
    match value {
        Value::Number(number) => Some(*number),
        Value::Text(text) => text.parse().ok(),
        Value::Fields(_) => None,
    }
}

pub fn integer(value: &Value) -> Option<i128> {
    match value {
        Value::Number(number) => (number.fract() == 0.0).then_some(*number as i128),
        Value::Text(text) => text.parse().ok(),
        Value::Fields(_) => None,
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
    let units = [(1e9, "unit-gigabytes"), (1e6, "unit-megabytes"), (1e3, "unit-kilobytes"), (1.0, "unit-bytes")];
    measure(wording, bytes as f64, &units)
}

pub fn duration(wording: &Wording, milliseconds: f64) -> String {
    measure(wording, milliseconds, &[(1e3, "unit-seconds"), (1.0, "unit-milliseconds"), (1e-3, "unit-microseconds")])
}

/// `units` go from the largest to the smallest.
fn measure(wording: &Wording, amount: f64, units: &[(f64, &str)]) -> String {
    let Some(&(unit, id)) = units.iter().find(|(unit, _)| amount >= *unit).or(units.last()) else {
        return String::new();
    };
    let steps = if amount < 10.0 * unit { 10.0 } else { 1.0 };
    say!(wording, id, amount = (amount / unit * steps).round() / steps)
}

/// "MPI_Reduce" or "comm.Reduce" as "Reduce".
pub fn without_prefix(name: &str) -> &str {
    name.strip_prefix("MPI_").or(name.rsplit('.').next()).unwrap_or(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_lose_decimals_but_never_their_magnitude() {
        let cases = [(1.0 / 3.0, "0.333"), (123_456_789.0, "1.2e8"), (-0.000_012_34, "-1e-5"), (12_345.6, "12346")];
        for (number, expected) in cases {
            assert_eq!(short(&Value::Number(number), 5), expected);
        }
        assert_eq!(short(&Value::Text("{'name': 'Ω'}".into()), 5), "{'na…");
    }

    #[test]
    fn characters_are_text_only_if_they_spell_some() {
        let values = |bytes: &[u8]| bytes.iter().map(|&byte| Value::Number((byte as i8).into())).collect::<Vec<_>>();
        assert_eq!(spelt(&values("hé\0\x01".as_bytes())).as_deref(), Some("hé"));
        assert_eq!(spelt(&values(&[1, 0, 1])), None);
    }
}
