//! Checks the rules about the method, from what the run's calls did.

use crate::course::lesson::{Functions, Method, Way};
use crate::finding::Text;
use crate::job::Report;
use crate::language::Engine;
use crate::text;
use crate::trace::{Call, Route};

/// `None` for a call that moves no data between ranks, such as a barrier.
pub fn way_of(call: &Call) -> Option<Way> {
    if call.requests.iter().any(|request| request.route != Route::Other) && !call.buffers.is_empty()
        || call.buffers.iter().flat_map(|buffer| &buffer.parts).any(|part| part.serial.is_some())
    {
        Some(Way::PointToPoint)
    } else if call.buffers.iter().any(|buffer| buffer.window_of.is_some()) {
        Some(Way::OneSided)
    } else {
        (call.collective.is_some() && !call.buffers.is_empty()).then_some(Way::Collective)
    }
}

/// `of_solution` are the ways that the solution takes.
pub fn check(method: &Method, of_solution: &[Way], report: &Report, engine: Engine) -> Result<(), Text> {
    let movers = || report.calls.iter().filter_map(|call| Some((call, way_of(call)?)));
    let open = [&method.only[..], if method.follows_solution { of_solution } else { &[] }].concat();
    if let Some((call, way)) = movers().find(|(_, way)| !open.is_empty() && !open.contains(way)) {
        return Err(text!("mark-other-way", name = call.spelled(), line = call.line, way = way.word()));
    }
    let call_of = |functions: &Functions| report.calls.iter().find(|call| functions.forms.contains(&call.name));
    if let Some(call) = method.forbid.iter().find_map(call_of) {
        return Err(text!("mark-forbidden-call", name = call.spelled(), line = call.line));
    }
    if let Some(most) = method.most_calls {
        let mut counts = vec![0; report.ranks.len()];
        for (call, _) in movers() {
            counts[call.rank.index()] += 1;
            if counts[call.rank.index()] > most {
                return Err(text!("mark-too-many-calls", name = call.spelled(), line = call.line, most = most));
            }
        }
    }
    let sends = |call: &Call| call.requests.iter().any(|request| matches!(request.route, Route::To { .. }));
    if let Some(call) = report.calls.iter().find(|call| method.nonblocking_sends && sends(call) && !call.nonblocking) {
        return Err(text!("mark-blocking-send", name = call.spelled(), line = call.line));
    }
    // What is missing from a record that was cut may lie in the rest.
    if let Some(functions) = method.require.iter().find(|functions| !report.calls_cut && call_of(functions).is_none()) {
        return Err(text!("mark-missing-call", name = functions.spelled(engine)));
    }
    let has_derived = || movers().flat_map(|(call, _)| &call.buffers).any(|buffer| buffer.type_map.is_some());
    if method.derived_type && !report.calls_cut && !has_derived() {
        return Err(text!("mark-no-derived-type"));
    }
    Ok(())
}
