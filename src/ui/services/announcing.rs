//! The messages to a course page that embeds the lab. `docs/embedding.md` lists them.

use super::browser;
use crate::course::marking::Verdict;
use crate::job::{RankOutput, Report};
use crate::ui::state::State;
use crate::wording::Wording;
use serde_json::json;

pub fn ready(state: &State) {
    announce(state, "mpilab:ready", json!({}));
}

pub fn ran(state: &State, report: &Report, wording: &Wording) {
    let Report { status, ranks, findings, .. } = report;
    let findings: Vec<_> = findings.iter().map(|finding| wording.finding(finding)).collect();
    let printed =
        |rank: &RankOutput| json!({ "stdout": rank.stdout, "stderr": rank.stderr, "exitCode": rank.exit_code });
    let ranks: Vec<_> = ranks.iter().map(printed).collect();
    announce(state, "mpilab:ran", json!({ "status": status, "ranks": ranks, "findings": findings }));
}

pub fn marked(state: &State, verdict: &Verdict, wording: &Wording) {
    announce(state, "mpilab:marked", outcome(verdict, wording));
}

/// Tells the course page that the address names in `origin`.
fn announce(state: &State, kind: &str, mut message: serde_json::Value) {
    message["type"] = kind.into();
    message["version"] = 1.into();
    message["lesson"] = state.classroom.lesson_name().into();
    browser::tell_parent(&message.to_string());
}

/// As course pages and `./x grade` get a verdict.
pub fn outcome(verdict: &Verdict, wording: &Wording) -> serde_json::Value {
    let lines = verdict.failure.iter().flat_map(|failure| [Some(failure.headline(wording)), failure.cause(wording)]);
    json!({
        "passed": verdict.has_passed(),
        "score": verdict.percent(),
        "message": lines.flatten().collect::<Vec<_>>().join(" "),
    })
}
