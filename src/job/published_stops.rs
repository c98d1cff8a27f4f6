//! The variables of a report, as `mpilab.run` gives them.

use crate::mpi::Rank;
use crate::request::Breakpoint;
use crate::trace::variables::{Content, Frame, Inspection, Missing, Stack, Variable};
use serde::{Serialize, Serializer};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PublishedStops<'a> {
    stops: Vec<Stop<'a>>,
    ends: Vec<Stop<'a>>,
    breakpoints: Vec<Placement<'a>>,
}

#[derive(Serialize)]
struct Stop<'a> {
    rank: Rank,
    thread: u32,
    file: &'a str,
    line: u32,
    frames: Vec<PublishedFrame<'a>>,
}

#[derive(Serialize)]
struct PublishedFrame<'a> {
    function: &'a str,
    file: &'a str,
    line: u32,
    iterations: Vec<u32>,
    variables: Vec<PublishedVariable<'a>>,
}

#[derive(Serialize)]
struct PublishedVariable<'a> {
    name: &'a str,
    r#type: &'a str,
    value: Plain<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<&'a str>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    cut: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Placement<'a> {
    file: &'a str,
    line: u32,
    stops_at: Option<u32>,
    cut: bool,
}

struct Plain<'a>(&'a Content);

impl PublishedStops<'_> {
    pub fn of<'a>(Inspection { stops, ends, breakpoints, cut, .. }: &'a Inspection) -> PublishedStops<'a> {
        let placement = |(Breakpoint { file, line }, stops_at): &'a (Breakpoint, Option<u32>)| Placement {
            file,
            line: *line,
            stops_at: *stops_at,
            cut: cut.iter().any(|cut| cut.file == *file && Some(cut.line) == *stops_at),
        };
        let [stops, ends] = [stops, ends].map(|stacks| stacks.iter().map(stop).collect());
        PublishedStops { stops, ends, breakpoints: breakpoints.iter().map(placement).collect() }
    }
}

fn stop<'a>(stack: &'a Stack) -> Stop<'a> {
    let variable = |Variable { name, type_name, content }: &'a Variable| PublishedVariable {
        name,
        r#type: type_name,
        value: Plain(content),
        label: if let Content::Named(_, label) = content { Some(label) } else { None },
        cut: is_cut(content),
    };
    let frame = |frame: &'a Frame| PublishedFrame {
        function: &frame.function,
        file: &frame.file,
        line: frame.line,
        iterations: frame.loops.iter().map(|&(_, count)| count).collect(),
        variables: stack.seen_from(frame).map(variable).collect(),
    };
    let Frame { file, line, .. } = &stack.frames[0];
    Stop { rank: stack.rank, thread: stack.thread, file, line: *line, frames: stack.frames.iter().map(frame).collect() }
}

fn is_cut(content: &Content) -> bool {
    match content {
        Content::Text(_, is_cut) => *is_cut,
        Content::List(items, length) => (items.len() as u64) < *length || items.iter().any(is_cut),
        Content::Map(entries, length) => (entries.len() as u64) < *length || entries.iter().any(|(_, it)| is_cut(it)),
        Content::Fields(fields) => fields.iter().any(|(_, field)| is_cut(field)),
        other => *other == Content::Missing(Missing::NotRecorded),
    }
}

impl Serialize for Plain<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Content::Unset => to.serialize_none(),
            Content::Number(number) | Content::Named(number, _) => to.serialize_f64(*number),
            Content::Single(number) => to.serialize_f64((*number).into()),
            Content::Word(text) | Content::Text(text, _) => to.serialize_str(text),
            Content::List(items, _) => to.collect_seq(items.iter().map(Plain)),
            Content::Map(entries, _) => to.collect_seq(entries.iter().map(|(key, value)| [Plain(key), Plain(value)])),
            Content::Fields(fields) => to.collect_seq(fields.iter().map(|(_, field)| Plain(field))),
            Content::Missing(Missing::Freed) => to.serialize_str("<freed>"),
            Content::Missing(Missing::OutOfScope) => to.serialize_str("<out of scope>"),
            Content::Missing(Missing::NotRecorded) => to.serialize_str("<not recorded>"),
        }
    }
}
