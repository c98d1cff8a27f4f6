//! What the picture of a Python program says differently.

use super::Picture;
use crate::trace::Buffer;
use crate::wording::in_python;

const MOST_SHAPES: usize = 3;

pub fn respelled(mut picture: Picture) -> Picture {
    let Picture { title, facts, explanation, description, .. } = &mut picture;
    for text in [title].into_iter().chain(facts).chain(&mut explanation.sentences).chain(description) {
        *text = in_python(text);
    }
    picture
}

/// For each array a fact such as "mine: float64 (3, 4) / (2, 4)".
pub fn arrays<'a>(buffers: impl Iterator<Item = &'a Buffer>) -> Vec<String> {
    let mut arrays: Vec<(String, Vec<&[u64]>)> = Vec::new();
    for buffer in buffers {
        let Some(dtype) = &buffer.dtype else { continue };
        let label = buffer.name.as_ref().map_or_else(|| dtype.clone(), |name| format!("{name}: {dtype}"));
        match arrays.iter_mut().find(|(known, _)| *known == label) {
            Some((_, shapes)) if shapes.contains(&&*buffer.shape) => {}
            Some((_, shapes)) => shapes.push(&buffer.shape),
            None => arrays.push((label, vec![&buffer.shape])),
        }
    }
    let fact = |(label, shapes): (String, Vec<&[u64]>)| {
        let more = (shapes.len() > MOST_SHAPES).then(|| "…".to_owned());
        let shapes: Vec<String> = shapes.into_iter().take(MOST_SHAPES).map(as_tuple).chain(more).collect();
        format!("{label} {}", shapes.join(" / "))
    };
    arrays.into_iter().map(fact).collect()
}

fn as_tuple(shape: &[u64]) -> String {
    let lengths: Vec<String> = shape.iter().map(u64::to_string).collect();
    format!("({}{})", lengths.join(", "), if shape.len() == 1 { "," } else { "" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_array_is_named_once_with_its_shapes() {
        let array = |name: &str, shape: &[u64]| Buffer {
            name: Some(name.into()),
            dtype: Some("int64".into()),
            shape: shape.into(),
            ..Buffer::default()
        };
        let buffers = [array("all", &[7]), array("mine", &[3, 4]), array("mine", &[2, 4]), array("mine", &[2, 4])];
        assert_eq!(arrays(buffers.iter()), ["all: int64 (7,)", "mine: int64 (3, 4) / (2, 4)"]);
    }
}
