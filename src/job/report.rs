//! The result of a run.

use crate::finding::Finding;
use crate::mpi::Rank;
use crate::progress::{Printed, Stream};
use crate::trace::profile::Profile;
use crate::trace::teamwork::Teamwork;
use crate::trace::variables::Inspection;
use crate::trace::{Call, CommunicatorInfo};
use crate::transport::Transport;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::collections::BTreeMap;
use std::ops::Range;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    pub status: Status,
    pub transport: Transport,
    pub ranks: Vec<RankOutput>,
    /// All of the ranks' output, in order of time.
    pub portions: Vec<Portion>,
    pub findings: Vec<Finding>,
    /// By rank, then by index.
    pub calls: Vec<Call>,
    /// Some rank made more calls than were recorded.
    pub calls_cut: bool,
    #[serde(default)]
    pub variables: Inspection,
    /// Rank 0 read to the end of its standard input.
    #[serde(default)]
    pub input_ended: bool,
    pub communicators: Vec<CommunicatorInfo>,
    /// The files that the program created or changed.
    pub written: BTreeMap<String, Contents>,
    pub timings: Timings,
    /// Only of a run on the simulated cluster. All times of its calls and messages are then simulated too.
    pub profile: Option<Profile>,
    /// By rank, what its OpenMP threads did. Empty in fast mode, and without parallel regions.
    #[serde(default)]
    pub teamwork: Vec<Teamwork>,
    /// The files that start the same program as the request's `open`.
    #[serde(default)]
    pub start_alike: Vec<String>,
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
    /// The turns of its loops and recursions, if it exited in check mode. A busy machine does not change them.
    #[serde(default)]
    pub work: u64,
}

/// A stretch of what one rank printed on one stream.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Portion {
    pub rank: Rank,
    pub stream: Stream,
    pub bytes: Range<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Timings {
    pub compile_ms: f64,
    pub run_ms: f64,
    /// When the last rank ended, by the clock of the simulated cluster.
    pub simulated_ms: Option<f64>,
}

impl Report {
    /// The report of a program that never started, or whose ranks told nothing.
    pub fn without_run(status: Status, ranks: u32, findings: Vec<Finding>) -> Report {
        Report { status, ranks: vec![RankOutput::default(); ranks as usize], findings, ..Report::default() }
    }

    pub fn text_of(&self, portion: &Portion) -> &str {
        let RankOutput { stdout, stderr, .. } = &self.ranks[portion.rank.index()];
        &(if portion.stream == Stream::Stdout { stdout } else { stderr })[portion.bytes.clone()]
    }

    /// For a run that is still going.
    pub fn add_printed(&mut self, news: &[Printed]) {
        for &Printed { rank, stream, ref text } in news {
            let Some(RankOutput { stdout, stderr, .. }) = self.ranks.get_mut(rank.index()) else { continue };
            let whole = if stream == Stream::Stdout { stdout } else { stderr };
            self.portions.push(Portion { rank, stream, bytes: whole.len()..whole.len() + text.len() });
            whole.push_str(text);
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
