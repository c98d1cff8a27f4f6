//! What to run, and how.

use crate::cluster::Cluster;
use crate::environment;
use crate::finding::Choice;
use crate::language::Engine;
use crate::limits;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::num::NonZeroU8;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Request {
    /// Sources, headers and data, by path.
    pub files: BTreeMap<String, Vec<u8>>,
    /// The Python file to start, or the source whose `main` runs, where there are several.
    pub main: Option<String>,
    /// Without `main`: the file in the editor. It starts, unless it is only a part of another program.
    pub open: Option<String>,
    pub flags: Vec<String>,
    pub ranks: u32,
    pub args: Vec<String>,
    pub stdin: String,
    pub mode: Mode,
    pub transport: TransportChoice,
    pub time_limit_ms: Option<f64>,
    /// `None` leaves it to the lab.
    pub algorithm: Option<Algorithm>,
    /// As `OMP_NUM_THREADS`. `None` is [`DEFAULT_THREADS`].
    pub threads: Option<u32>,
    /// As asked for. [`Request::simulated`] says what the run gets.
    pub cluster: Option<Cluster>,
    pub breakpoints: Vec<Breakpoint>,
    /// Wildcards that must match a certain source, as a finding about a race gives them.
    pub schedule: Vec<Choice>,
    /// Whatever arrives from another rank is overwritten with this byte, to show whether a result depends on it.
    pub spoil: Option<NonZeroU8>,
}

pub const DEFAULT_THREADS: u32 = 4;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Breakpoint {
    pub file: String,
    pub line: u32,
}

impl Request {
    /// The machine whose clock the run reads, unless it is this computer.
    pub fn simulated(&self) -> Option<Cluster> {
        self.cluster.or((self.ranks > limits::RANKS).then_some(Cluster::DEFAULT))
    }

    /// The environment variables that its flags set, as `NAME=value`. Of two with one name, the later counts.
    pub fn variables(&self) -> Vec<String> {
        let variables: BTreeMap<&str, &str> = self.flags.iter().filter_map(|flag| environment::setting(flag)).collect();
        variables.into_iter().map(|(name, value)| format!("{name}={value}")).collect()
    }

    /// What runs it. Lessons come in two languages side by side, and then the file to start or the open one decides.
    pub fn engine(&self) -> Engine {
        let mut named = [&self.main, &self.open].into_iter().flatten().filter_map(|name| Engine::of(name));
        let has = |engine| self.files_of(engine).next().is_some();
        match named.any(|engine| engine == Engine::Python) || (has(Engine::Python) && !has(Engine::Compiled)) {
            true => Engine::Python,
            false => Engine::Compiled,
        }
    }

    pub fn files_of(&self, engine: Engine) -> impl Iterator<Item = &String> {
        self.files.keys().filter(move |name| Engine::of(name) == Some(engine))
    }

    /// Handing a core to another worker costs a hundred times what a turn within a worker does. But check mode draws
    /// each rank's real times, and whoever has chosen an algorithm wants to compare it with others, on ranks that are
    /// all alike.
    pub fn may_share_workers(&self) -> bool {
        self.mode == Mode::Fast && self.algorithm.is_none()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mode {
    #[default]
    Check,
    Fast,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TransportChoice {
    #[default]
    Auto,
    SharedMemory,
    PostMessage,
}

/// How collectives move their data.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Algorithm {
    /// Fewest sleeps, so the quickest where each rank has a worker and there are more of them than cores.
    #[default]
    Linear,
    BinomialTree,
    Ring,
    RecursiveDoubling,
}
