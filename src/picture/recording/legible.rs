//! Rewrites the `char` fields of structs as the text that they hold. The report itself gives their codes.

use crate::picture::values;
use crate::trace::{Block, Buffer, Value};

pub fn spell_out(buffer: &mut Buffer) {
    let Some(map) = buffer.type_map.as_ref().filter(|_| buffer.element_type.is_none()) else { return };
    if map.blocks.iter().any(is_text) {
        for value in buffer.before.iter_mut().chain(&mut buffer.after) {
            visit(value, &mut Fields { blocks: &map.blocks, passed: 0 });
        }
    }
}

/// Follows a struct's values through the blocks of its type.
struct Fields<'a> {
    blocks: &'a [Block],
    /// How many values of the first block lie behind.
    passed: u64,
}

fn visit(value: &mut Value, fields: &mut Fields) {
    let Some(block) = fields.blocks.first() else { return };
    let is_plain = |value: &Value| !matches!(value, Value::Fields(_));
    let left = block.count.saturating_sub(fields.passed);
    let (count, text) = match value {
        Value::Fields(inner) if inner.iter().all(is_plain) && inner.len() as u64 <= left => {
            let is_empty = inner.first() == Some(&Value::Number(0.0));
            let text = values::spelt(inner).or(is_empty.then(String::new)).map(|text| format!("\"{text}\""));
            // A long array was cut short, and is taken to fill its block.
            (if inner.len() >= crate::trace::LONGEST_FIELD { left } else { inner.len() as u64 }, text)
        }
        Value::Fields(inner) => return inner.iter_mut().for_each(|value| visit(value, fields)),
        ref plain => (1, values::spelt(std::slice::from_ref(plain)).map(|text| format!("'{text}'"))),
    };
    if let Some(text) = text.filter(|_| is_text(block)) {
        *value = Value::Text(text.replace('\n', "\\n"));
    }
    fields.passed += count;
    if fields.passed >= block.count {
        *fields = Fields { blocks: &fields.blocks[1..], passed: 0 };
    }
}

fn is_text(block: &Block) -> bool {
    block.datatype == "MPI_CHAR"
}
