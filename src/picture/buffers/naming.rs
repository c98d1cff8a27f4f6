//! What the program would call each element of a buffer.

use crate::trace::{Array, Buffer, Call};

/// Indices come from the buffer's address and the types around it. Only the name before them is the program's text.
pub struct Naming<'a> {
    /// Of the array that the indices count in, or else of the buffer argument.
    pub name: Option<&'a str>,
    /// What a subscript follows. `None` where any of the program's names would make it mean another element.
    pub stem: Option<String>,
    /// The index of the buffer argument.
    pub start: i64,
    /// Empty where the elements are counted in one row.
    pub shape: &'a [u64],
    /// Even a lone element needs its subscript.
    pub is_in_array: bool,
}

impl<'a> Naming<'a> {
    pub fn new(call: &Call, buffer: &'a Buffer) -> Naming<'a> {
        let (name, is_python) = (buffer.name.as_deref(), call.spelling.is_some());
        // In C the report calls both `rows[1]` and `&u[1]` by the element that they name.
        let is_element = !is_python && name.is_some_and(|name| name.ends_with(']'));
        let stem = name.filter(|_| !is_element && !buffer.is_recast).map(enclosed);
        let shape = if is_python && !buffer.is_recast { &buffer.shape[..] } else { &[] };
        let from_argument = Naming { name, stem, start: 0, shape, is_in_array: false };
        let Some(array) = buffer.array.as_ref().filter(|_| buffer.shape.iter().any(|&length| length > 1)) else {
            return from_argument;
        };
        let in_array = Naming {
            name: Some(&array.name),
            stem: Some(stem_of(array)),
            start: array.start as i64,
            shape: &buffer.shape,
            is_in_array: true,
        };
        let is_nested = buffer.shape.len() > 1 || array.merged > 0;
        let is_spelled = name.and_then(|name| name.strip_prefix(&array.name)).is_some_and(|rest| !continues(rest));
        match from_argument.stem {
            _ if is_spelled => in_array,
            // A variable's name holds for ever, but pointers to the heap are swapped and passed on.
            ref stem if !array.is_allocated && (is_nested || stem.is_none()) => in_array,
            stem if is_nested => Naming { name, stem: stem.filter(|_| array.start == 0), ..in_array },
            ref stem => Naming { is_in_array: stem.is_some(), ..from_argument },
        }
    }
}

/// Whether `rest` carries on the identifier before it.
fn continues(rest: &str) -> bool {
    rest.starts_with(|character: char| character.is_alphanumeric() || character == '_')
}

/// Dimensions of unknown length are counted through, from the first element.
fn stem_of(array: &Array) -> String {
    match array.merged {
        0 => enclosed(&array.name),
        merged => format!("(&{}{})", array.name, "[0]".repeat(merged + 1)),
    }
}

fn enclosed(name: &str) -> String {
    let outside_brackets = name.split(['[', ']']).step_by(2).collect::<String>().replace("->", "");
    if outside_brackets.contains([' ', '+', '-', '*']) { format!("({name})") } else { name.to_owned() }
}
