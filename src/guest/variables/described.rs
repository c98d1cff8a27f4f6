//! Takes the stack of a Python guest, as `mpilab_guest/variables.py` describes it.

use crate::mpi::Process;
use crate::trace::variables::{Content, Frame, Missing, Occasion, Stack, Variable};
use serde::Deserialize;
use serde_json::Value as Json;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Described {
    frames: Vec<DescribedFrame>,
    globals: Vec<Vec<DescribedVariable>>,
    is_cut: bool,
}

#[derive(Deserialize)]
struct DescribedFrame {
    function: String,
    file: String,
    line: u32,
    variables: Vec<DescribedVariable>,
    globals: usize,
    loops: Vec<(u32, u32)>,
}

/// Its name, its type and its content.
type DescribedVariable = (String, String, Json);

impl Described {
    pub fn into_stack(self, mpi: &Process, occasion: Occasion) -> Option<Stack> {
        let variables = |all: Vec<DescribedVariable>| -> Vec<Variable> {
            all.into_iter()
                .map(|(name, type_name, json)| Variable { name, type_name, content: content(mpi, &json) })
                .collect()
        };
        let frame = |DescribedFrame { function, file, line, variables: own, globals, loops }| Frame {
            function,
            file,
            line,
            variables: variables(own),
            globals,
            loops,
        };
        let frames: Vec<Frame> = self.frames.into_iter().map(frame).collect();
        let globals = self.globals.into_iter().map(variables).collect();
        frames.first()?;
        Some(Stack {
            rank: mpi.settings.rank,
            thread: mpi.call.origin.get().thread,
            occasion,
            frames,
            globals,
            is_cut: self.is_cut,
        })
    }
}

/// What JSON has no form for is an array that starts with a word for its kind.
fn content(mpi: &Process, json: &Json) -> Content {
    let length = |json: &Json| json.as_u64().unwrap_or_default();
    match (json, json[0].as_str(), json.as_array().and_then(|parts| parts.get(1..)).unwrap_or_default()) {
        (Json::Null, ..) => Content::Unset,
        (&Json::Bool(truth), ..) => Content::Named(u8::from(truth).into(), if truth { "True" } else { "False" }.into()),
        (Json::Number(number), ..) => match number.as_f64() {
            Some(exact) if number.is_f64() || exact.abs() < (1u64 << f64::MANTISSA_DIGITS) as f64 => {
                Content::Number(exact)
            }
            _ => Content::Word(number.to_string()),
        },
        (Json::String(word), ..) => Content::Word(word.clone()),
        (_, Some("text"), [Json::String(text), Json::Bool(is_cut)]) => Content::Text(text.clone(), *is_cut),
        (_, Some("list"), [Json::Array(items), all]) => {
            Content::List(items.iter().map(|item| content(mpi, item)).collect(), length(all))
        }
        (_, Some("single"), [inner]) => single(content(mpi, inner)),
        (_, Some("map"), [Json::Array(entries), all]) => {
            let entry = |pair: &Json| (content(mpi, &pair[0]), content(mpi, &pair[1]));
            Content::Map(entries.iter().map(entry).collect(), length(all))
        }
        (_, Some("fields"), [Json::Array(fields)]) => {
            let field = |pair: &Json| (pair[0].as_str().unwrap_or_default().into(), content(mpi, &pair[1]));
            Content::Fields(fields.iter().map(field).collect())
        }
        (_, Some("handle"), [bits]) => {
            Content::Word(mpi.handles.spell(bits.as_i64().unwrap_or_default()).replacen("MPI_", "MPI.", 1))
        }
        _ => Content::Missing(Missing::NotRecorded),
    }
}

fn single(content: Content) -> Content {
    match content {
        Content::Number(number) => Content::Single(number as f32),
        Content::List(items, length) => Content::List(items.into_iter().map(single).collect(), length),
        other => other,
    }
}
