//! What a finding is, before it has words.

use crate::rank::Rank;
use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub kind: Kind,
    pub severity: Severity,
    pub bearing: Bearing,
    /// What happened. Its Fluent message may have a `.help` attribute.
    pub text: Text,
    /// Further sentences, such as each side of a disagreement.
    pub details: Vec<Text>,
    /// The first place is where the mistake shows.
    pub places: Vec<Place>,
    /// Who waits for whom, in a deadlock.
    pub waits: Vec<Wait>,
    /// Of a race: the wildcard matches with which the program fails.
    pub schedule: Vec<Choice>,
}

/// An enum of things that one detector can find.
///
/// Derive `Serialize` with `#[serde(tag = "id", rename_all = "kebab-case")]`: the variant names
/// the Fluent message, and its fields are that message's variables.
pub trait Problem: Serialize {
    fn class(&self) -> (Kind, Severity);

    fn bearing(&self) -> Bearing {
        Bearing::Independent
    }

    fn at(&self, places: Vec<Place>) -> Finding {
        let (kind, severity) = self.class();
        Finding {
            kind,
            severity,
            bearing: self.bearing(),
            text: Text::of(self),
            details: Vec::new(),
            places,
            waits: Vec::new(),
            schedule: Vec::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    CompileError,
    CompileWarning,
    ProgramError,
    InvalidArgument,
    BufferTooSmall,
    BufferType,
    BufferOverlap,
    PendingBuffer,
    MessageMismatch,
    CollectiveMismatch,
    Deadlock,
    NeedsBuffering,
    MessageRace,
    UnreceivedMessage,
    UnfinishedRequest,
    Leak,
    Lifecycle,
    UnsetValue,
    Overflow,
    OneSided,
    ThreadRace,
    Limit,
    Unsupported,
    /// Legal, but seldom what was meant.
    Misunderstanding,
    /// An MPI-1 name that later standards removed.
    OldName,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Severity {
    Error,
    Warning,
    Note,
}

/// How a finding bears on the others of its run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Bearing {
    Independent,
    /// One rank's side of a mistake. Another finding of its kind tells it better.
    Partial,
    /// Harmless while the program copes with it, but an error if the program then fails.
    MayCauseFailure,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Place {
    pub rank: Option<Rank>,
    pub file: String,
    /// From 1; 0 where the line is unknown.
    pub line: u32,
    /// The `index` of this rank's call that the finding is about.
    pub call: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wait {
    pub rank: Rank,
    /// The MPI function that it is stuck in; `None` for a rank that has ended.
    pub function: Option<String>,
    pub on: Vec<Rank>,
}

/// One use of `MPI_ANY_SOURCE`, and the sender that it matches.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    pub rank: Rank,
    /// Counts the rank's wildcards from 0.
    pub wildcard: u32,
    pub source: Rank,
}

/// A Fluent message and the values of its variables.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Text {
    pub id: String,
    pub arguments: Vec<(String, Argument)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Argument {
    Number(i64),
    Word(String),
}

impl Text {
    /// Reads an enum that is serialised as [`Problem`] describes.
    /// A list becomes "a, b, c", and `None` the word "none", which a message can select on.
    pub fn of(data: &(impl Serialize + ?Sized)) -> Text {
        let Ok(Value::Object(mut fields)) = serde_json::to_value(data) else {
            unreachable!("a text is an internally tagged enum")
        };
        let id = fields.remove("id").map(word).unwrap_or_default();
        let argument = |value: Value| value.as_i64().map_or_else(|| Argument::Word(word(value)), Argument::Number);
        Text { id, arguments: fields.into_iter().map(|(name, value)| (name, argument(value))).collect() }
    }

    /// Sets a variable unless it has a value.
    pub fn set_default(&mut self, name: &str, value: &str) {
        if self.arguments.iter().all(|(other, _)| other != name) {
            self.arguments.push((name.into(), Argument::Word(value.into())));
        }
    }
}

fn word(value: Value) -> String {
    match value {
        Value::String(text) => text,
        Value::Null => "none".into(),
        Value::Array(items) => items.into_iter().map(word).collect::<Vec<_>>().join(", "),
        other => other.to_string(),
    }
}

/// `text!("lesson-missing-file", name = name)` is a message that has yet to be worded.
#[macro_export]
macro_rules! text {
    ($id:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::finding::text($id, &[$((stringify!($name), &$value)),*])
    };
}

#[doc(hidden)]
pub fn text(id: &str, variables: &[(&str, &dyn std::fmt::Display)]) -> Text {
    let argument = |word: String| {
        // Plural rules need numbers, but a name such as "007" must stay as it is.
        let number = word.parse().ok().filter(|number: &i64| number.to_string() == word);
        number.map_or(Argument::Word(word), Argument::Number)
    };
    let arguments = variables.iter().map(|(name, value)| ((*name).into(), argument(value.to_string())));
    Text { id: id.into(), arguments: arguments.collect() }
}
