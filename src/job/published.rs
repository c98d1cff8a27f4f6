//! The report as `mpilab.run` gives it, and `docs/api.md` describes it.
//!
//! What only the pictures need stays out: a driver such as Playwright copies every field of 100,000 calls.

use super::published_stops::PublishedStops;
use super::report::Contents;
use super::{RankOutput, Report, Status};
use crate::mpi::{Rank, Role};
use crate::trace::profile::{Leg, LineTimes, Profile};
use crate::trace::{Buffer, Call, CommunicatorInfo, Value};
use crate::transport::Transport;
use crate::wording::{WordedFinding, Wording};
use serde::Serialize;
use std::collections::BTreeMap;

pub fn published<'a>(report: &'a Report, wording: &Wording) -> impl Serialize + use<'a> {
    let Report {
        status,
        transport,
        ranks,
        findings,
        calls,
        calls_cut,
        input_ended,
        communicators,
        written,
        timings,
        ..
    } = report;
    let findings = findings.iter().map(|finding| wording.finding(finding)).collect();
    let calls = calls.iter().map(PublishedCall::of).collect();
    PublishedReport {
        status,
        transport,
        ranks,
        findings,
        calls,
        calls_cut,
        input_ended,
        communicators,
        written,
        stops: PublishedStops::of(&report.variables),
        timings: PublishedTimings {
            compile_ms: timings.compile_ms,
            run_ms: timings.run_ms,
            simulated_ms: timings.simulated_ms,
        },
        profile: report.profile.as_ref().map(|Profile { lines, critical_path, critical_path_cut, .. }| {
            PublishedProfile { lines, critical_path, critical_path_cut: *critical_path_cut }
        }),
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PublishedReport<'a> {
    status: &'a Status,
    transport: &'a Transport,
    ranks: &'a [RankOutput],
    findings: Vec<WordedFinding>,
    calls: Vec<PublishedCall<'a>>,
    calls_cut: &'a bool,
    input_ended: &'a bool,
    communicators: &'a [CommunicatorInfo],
    written: &'a BTreeMap<String, Contents>,
    #[serde(flatten)]
    stops: PublishedStops<'a>,
    timings: PublishedTimings,
    #[serde(skip_serializing_if = "Option::is_none")]
    profile: Option<PublishedProfile<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PublishedTimings {
    compile_ms: f64,
    run_ms: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    simulated_ms: Option<f64>,
}

/// Without the traffic, which can have a million rows.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PublishedProfile<'a> {
    lines: &'a [Vec<LineTimes>],
    critical_path: &'a [Leg],
    critical_path_cut: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PublishedCall<'a> {
    rank: Rank,
    name: &'a str,
    file: &'a str,
    line: u32,
    last_line: u32,
    buffers: Vec<PublishedBuffer<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PublishedBuffer<'a> {
    role: Role,
    name: Option<&'a str>,
    r#type: &'a str,
    before: &'a [Value],
    after: &'a [Value],
    #[serde(skip_serializing_if = "Option::is_none")]
    sources: Option<&'a [Vec<(Rank, u32)>]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shape: Option<&'a [u64]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    window_of: Option<Rank>,
}

impl PublishedCall<'_> {
    fn of(call: &Call) -> PublishedCall<'_> {
        let Call { rank, ref name, ref file, line, last_line, .. } = *call;
        PublishedCall {
            rank,
            name,
            file,
            line,
            last_line,
            buffers: call.buffers.iter().map(PublishedBuffer::of).collect(),
        }
    }
}

impl PublishedBuffer<'_> {
    fn of(buffer: &Buffer) -> PublishedBuffer<'_> {
        PublishedBuffer {
            role: buffer.role,
            name: buffer.name.as_deref(),
            r#type: &buffer.datatype,
            before: &buffer.before,
            after: &buffer.after,
            sources: (buffer.role == Role::Recv).then_some(&buffer.sources),
            length: Some(buffer.length).filter(|&length| length > buffer.before.len() as u64),
            shape: (buffer.shape.len() > 1).then_some(&buffer.shape),
            window_of: buffer.window_of,
        }
    }
}
