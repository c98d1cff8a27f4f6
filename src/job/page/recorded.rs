//! Runs of the lessons that the build made, so that a lesson shows its picture before any worker is loaded.

use crate::assets;
use crate::finding::Kind;
use crate::job::Report;
use crate::job::channel::{self, FromJob, Order, ToJob};
use crate::language::is_code;
use crate::request::Request;
use crate::toolchain::{Compiled, prebuilt_name_for};
use crate::transport::{Port, Transport};
use futures::StreamExt;
use futures::channel::mpsc;
use wasm_bindgen::prelude::*;

/// A program that takes longer is about timing, or never ends. Either way it must run on the reader's machine.
const TIME_LIMIT_MS: f64 = 2000.0;

/// The build's report for `request`, if it made one.
pub async fn recorded_report(request: &Request) -> Option<Report> {
    let plain = Request { files: request.files.clone(), ranks: request.ranks, ..Request::default() };
    // The build's run had no data files.
    let name =
        prebuilt_name_for(request).filter(|_| *request == plain && request.files.keys().all(|name| is_code(name)))?;
    let reports: Vec<Report> = assets::decoded(&format!("{name}-runs")).await?;
    reports.into_iter().find(|report| report.ranks.len() == request.ranks as usize)
}

/// For `tools/build/lessons.mjs`: runs a prebuilt program on a job worker, and gives what `recorded_report` reads.
pub async fn record_ahead(
    job: &Port,
    start_rank: js_sys::Function,
    prebuilt: &[u8],
    counts: &[u32],
) -> Result<Vec<u8>, JsError> {
    let Compiled { executable, findings, .. } = postcard::from_bytes(prebuilt)?;
    let (sender, mut reports) = mpsc::unbounded();
    channel::listen(job, move |data| match channel::open(data) {
        Some((FromJob::StartWorker(_), port)) => _ = start_rank.apply(&JsValue::NULL, &port.into_iter().collect()),
        Some((FromJob::Report(report), _)) => _ = sender.unbounded_send(*report),
        _ => {}
    });
    let mut recorded = Vec::new();
    for (&ranks, executable) in counts.iter().zip(executable.iter().cycle().cloned()) {
        let request = Request { ranks, time_limit_ms: Some(TIME_LIMIT_MS), ..Request::default() };
        channel::send(
            job,
            &ToJob::Run(Box::new(Order {
                request,
                transport: Transport::SharedMemory,
                executable,
                cores: 1,
                relay_cores: 0,
            })),
            &[],
            &[],
        );
        let mut report = reports.next().await.ok_or_else(|| JsError::new("the job worker gave no report"))?;
        if report.findings.iter().any(|finding| matches!(finding.kind, Kind::Limit | Kind::Unsupported)) {
            break;
        }
        report.findings.extend(findings.clone());
        recorded.push(report);
    }
    Ok(postcard::to_stdvec(&recorded)?)
}
