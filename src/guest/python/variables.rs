//! Passes what the interpreter says of its variables to the inspector, and its wishes back.

use super::MethodCalls;
use super::news::{News, VariableNews};
use crate::guest::Guest;
use crate::guest::variables::Inspector;
use crate::limits;
use crate::trace::variables::{Insight, Occasion};
use serde_json::{Value, json};
use std::ops::Range;

pub fn settings(inspector: &Inspector) -> Value {
    let limits = json!({ "frames": limits::FRAMES, "lastElements": inspector.last_elements() });
    json!({ "breakpoints": inspector.breakpoints, "limits": limits })
}

/// Gives back the news that is about more than variables, and how many values of each variable are wanted now.
pub fn hear(guest: &Guest, steps: &MethodCalls, news: News, bytes: Range<i64>) -> (Option<News>, usize) {
    let (Some(inspector), mpi) = (&guest.inspector, &guest.mpi) else { return (Some(news), 0) };
    let news = match news {
        News::Variables(news) => news,
        News::Begin(ref begin) => {
            let elements = inspector.step(begin.site);
            return (Some(news), elements.unwrap_or(0));
        }
        other => return (Some(other), 0),
    };
    match news {
        VariableNews::LastWords => inspector.expect_last_words(bytes.start as u64..bytes.end as u64),
        VariableNews::Breakpoint(asked, line) => inspector.tell(Insight::Breakpoint(asked, line)),
        VariableNews::Visit(site) => return (None, inspector.visit(mpi, site).unwrap_or(0)),
        VariableNews::AtStep(stack) => inspector.hear(mpi, stack, Occasion::Call(steps.index().unwrap_or(u64::MAX))),
        VariableNews::AtBreakpoint(stack) => inspector.hear(mpi, stack, Occasion::Breakpoint),
        VariableNews::AtEnd(stack) => inspector.hear(mpi, stack, Occasion::End),
        VariableNews::Computing(stack) => inspector.hear(mpi, stack, Occasion::Computing),
    }
    (None, 0)
}
