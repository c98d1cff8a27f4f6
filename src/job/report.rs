//! The result of a run.

use crate::check::Finding;
use crate::trace::{Call, CommunicatorInfo};
use crate::transport::Transport;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    pub status: Status,
    pub transport: Transport,
    pub ranks: Vec<RankOutput>,
    pub findings: Vec<Finding>,
    /// By rank, then by index.
    pub calls: Vec<Call>,
    /// Some rank made more calls than were recorded.
    pub calls_cut: bool,
    pub communicators: Vec<CommunicatorInfo>,
    /// The files that the program created or changed.
    pub written: BTreeMap<String, Contents>,
    pub timings: Timings,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Finished,
    Stopped,
    #[default]
    NotCompiled,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RankOutput {
    pub stdout: String,
    pub stderr: String,
    pub exit_code: Option<i32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Timings {
    pub compile_ms: f64,
    pub run_ms: f64,
}

impl Report {
    /// The report of a program that never started, or whose ranks told nothing.
    pub fn without_run(status: Status, ranks: u32, findings: Vec<Finding>) -> Report {
        Report {
            status,
            transport: Transport::default(),
            ranks: vec![RankOutput::default(); ranks as usize],
            findings,
            calls: Vec::new(),
            calls_cut: false,
            communicators: Vec::new(),
            written: BTreeMap::new(),
            timings: Timings::default(),
        }
    }
}

/// A file's bytes. JSON has them in base64.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Contents(pub Vec<u8>);

impl Serialize for Contents {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if to.is_human_readable() {
            to.serialize_str(&BASE64_STANDARD.encode(&self.0))
        } else {
            to.serialize_bytes(&self.0)
        }
    }
}

impl<'de> Deserialize<'de> for Contents {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Contents, D::Error> {
        match from.is_human_readable() {
            true => BASE64_STANDARD.decode(String::deserialize(from)?).map(Contents).map_err(de::Error::custom),
            false => serde_bytes::deserialize(from).map(Contents),
        }
    }
}
