//! What the ranks' variables held: at MPI calls, at breakpoints, and where a failed run ended.

use crate::rank::Rank;
use crate::request::Breakpoint;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Inspection {
    /// At MPI calls, by rank and then by the call's index.
    pub steps: Vec<Stack>,
    /// At breakpoints, by rank and then in order of time.
    pub stops: Vec<Stack>,
    /// Where each rank was that an error ended, or that was stopped. By rank.
    pub ends: Vec<Stack>,
    /// Each breakpoint that the run knew, and the line on which it stops, unless it has no code to stop at.
    pub breakpoints: Vec<(Breakpoint, Option<u32>)>,
    /// The lines that some rank visited more often than was recorded.
    pub cut: Vec<Breakpoint>,
}

/// What a rank tells the job of its variables.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Insight {
    Stack(Box<Stack>),
    Breakpoint(Breakpoint, Option<u32>),
    Cut(Breakpoint),
}

/// One rank at one moment.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stack {
    pub rank: Rank,
    /// 0 for the main thread.
    pub thread: u32,
    pub occasion: Occasion,
    /// The innermost first. There is at least one.
    pub frames: Vec<Frame>,
    /// A compiled program has one set, and a Python program one for each module.
    pub globals: Vec<Vec<Variable>>,
    /// There are further frames around these.
    pub is_cut: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Occasion {
    /// Before the MPI call with this index.
    Call(u64),
    /// After such a call, which polled and found something.
    Poll(u64),
    Breakpoint,
    /// At the rank's first error, or in the call in which it was stopped.
    End,
    /// In the middle of computing, shortly before the rank was killed.
    Computing,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    pub function: String,
    pub file: String,
    pub line: u32,
    pub variables: Vec<Variable>,
    /// An index in [`Stack::globals`].
    pub globals: usize,
    /// The loops around the line whose iterations were counted, outer ones first: their line, and the count from 1.
    pub loops: Vec<(u32, u32)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Variable {
    pub name: String,
    pub type_name: String,
    pub content: Content,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Content {
    Unset,
    Number(f64),
    /// A `float`, which is written with fewer digits.
    Single(f32),
    /// A number that has a name, such as an enumerator, `true` or `'a'`.
    Named(f64, String),
    /// Anything else that is written in one piece: `NULL`, a handle, an address, a number that JSON cannot hold.
    Word(String),
    /// A string, and whether there is more of it.
    Text(String, bool),
    /// The first elements, and how many there are.
    List(Vec<Content>, u64),
    /// The same for keys and their values.
    Map(Vec<(Content, Content)>, u64),
    Fields(Vec<(String, Content)>),
    Missing(Missing),
}

/// Why there is no value to show.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Missing {
    /// A pointer leads to a block that was freed.
    Freed,
    /// It leads to a variable whose block has ended.
    OutOfScope,
    /// It lies past the limits of the record, or the lab cannot read it.
    NotRecorded,
}

impl Inspection {
    pub fn hear(&mut self, insight: Insight) {
        match insight {
            Insight::Stack(stack) => match stack.occasion {
                Occasion::Call(_) | Occasion::Poll(_) => self.steps.push(*stack),
                Occasion::Breakpoint => self.stops.push(*stack),
                Occasion::End | Occasion::Computing => {
                    match self.ends.binary_search_by_key(&stack.rank, |it| it.rank) {
                        Ok(at) if self.ends[at].occasion == Occasion::End => {}
                        Ok(at) => self.ends[at] = *stack,
                        Err(at) => self.ends.insert(at, *stack),
                    }
                }
            },
            Insight::Breakpoint(asked, line) if !self.breakpoints.iter().any(|(known, _)| *known == asked) => {
                self.breakpoints.push((asked, line));
            }
            Insight::Cut(line) if !self.cut.contains(&line) => self.cut.push(line),
            Insight::Breakpoint(..) | Insight::Cut(_) => {}
        }
    }

    /// Puts everything in order. `has_exited` tells whether a rank went on to its end.
    pub fn finish(mut self, has_exited: impl Fn(Rank) -> bool) -> Inspection {
        self.steps.sort_by_key(|stack| (stack.rank, stack.call()));
        self.stops.sort_by_key(|stack| stack.rank);
        self.ends.retain(|stack| stack.occasion == Occasion::End || !has_exited(stack.rank));
        self
    }

    pub fn at_call(&self, rank: Rank, index: u64) -> Option<&Stack> {
        let at = self.steps.binary_search_by_key(&(rank, Some(index)), |stack| (stack.rank, stack.call()));
        at.ok().map(|at| &self.steps[at])
    }
}

impl Stack {
    /// The index of its MPI call.
    pub fn call(&self) -> Option<u64> {
        if let Occasion::Call(index) | Occasion::Poll(index) = self.occasion { Some(index) } else { None }
    }

    /// The variables that a frame can see: its own, and then the globals that they do not hide.
    pub fn seen_from<'a>(&'a self, frame: &'a Frame) -> impl Iterator<Item = &'a Variable> {
        let globals = self.globals.get(frame.globals).into_iter().flatten();
        frame.variables.iter().chain(globals.filter(|global| frame.variables.iter().all(|own| own.name != global.name)))
    }
}

impl Content {
    /// How many values it holds.
    pub fn weight(&self) -> usize {
        1 + match self {
            Content::List(items, _) => items.iter().map(Content::weight).sum(),
            Content::Map(entries, _) => entries.iter().map(|(key, value)| key.weight() + value.weight()).sum(),
            Content::Fields(fields) => fields.iter().map(|(_, field)| field.weight()).sum(),
            Content::Text(text, _) => text.len() / 16,
            _ => 0,
        }
    }
}
